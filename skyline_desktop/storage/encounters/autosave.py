"""An open encounter that keeps itself on disk, and moves to a new file when its own can't be used."""

from pathlib import Path

from skyline_desktop.engine.history import History
from skyline_desktop.storage.encounters.journal import ENDING, Journal, read_encounter, write_encounter
from skyline_desktop.storage.encounters.records import Line
from skyline_desktop.storage.files import WriteError, free_path, make_folder
from skyline_desktop.storage.folders import encounters_folder


class KeptEncounter:
    def __init__(self, title: str, history: History, journal: Journal | None = None) -> None:
        self.title = title
        self.history = history
        self._journal = journal
        self.unsaved = False
        """The latest actions are in memory only."""
        self.warning = ""
        self.unnamed = False
        """Its title is only the date, until it has an enemy to be named after."""

    @classmethod
    def open(cls, path: Path) -> "KeptEncounter":
        stored = read_encounter(path)
        kept = cls(stored.title, stored.history, stored.journal)
        kept.warning = stored.warning
        return kept

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def record(self, line: Line) -> str:
        """Stores what has just been done to the history. Returns what the user should know, if anything."""
        trouble = ""
        if self._journal and not self.unsaved:
            try:
                self._journal.add(line)
            except WriteError as error:
                trouble = f"{error} "
            else:
                return ""
        recovering = bool(trouble) or self.unsaved
        try:
            self.save_as()
        except WriteError as error:
            self.unsaved = True
            return f"{trouble or f'{error} '}The fight goes on in memory. Save it in another place."
        return f"{trouble}The fight is now kept in {self.path}." if recovering else ""

    def save_as(self, path: Path | None = None) -> None:
        """With no path, under a new name among the user's encounters. Raises ``WriteError``."""
        path = path or free_path(make_folder(encounters_folder()), self.title, ENDING)
        journal = write_encounter(path, self.title, self.history)
        self.close()
        self._journal, self.unsaved = journal, False

    def close(self) -> None:
        if self._journal:
            self._journal.close()
