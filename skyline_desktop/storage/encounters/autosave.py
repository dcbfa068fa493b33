"""An open encounter that keeps itself on disk. While its file can't be written, a spare copy stands in."""

from contextlib import suppress
from pathlib import Path

from skyline_desktop.engine.history import History, Step
from skyline_desktop.storage.encounters.journal import Journal, SpentError, write_encounter
from skyline_desktop.storage.encounters.last_played import keep_as_last_played, rescue_last_played
from skyline_desktop.storage.encounters.places import ENDING, note_encounter
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.encounters.records import Line, lines_between
from skyline_desktop.storage.files import WriteError, free_path, make_folder, wait_until_readable
from skyline_desktop.storage.folders import encounters_folder, originals_folder


class KeptEncounter:
    def __init__(self, title: str, history: History, journal: Journal | None = None) -> None:
        self.title = title
        self.history = history
        self._journal = journal
        self._spare: Journal | None = None
        self._played = False
        self.trouble = ""
        """Why the encounter's own file lacks the latest actions, if it does."""
        self.unsaved = False
        """The latest actions are in memory only."""
        self.warning = ""
        self.unnamed = False
        """Its title is only the date, until it has an enemy to be named after."""

    @classmethod
    def open(cls, path: Path) -> "KeptEncounter":
        wait_until_readable(path)
        stored = read_encounter(path)
        kept = cls(stored.title, stored.history, stored.journal)
        if stored.warning:
            kept.warning = f"{stored.warning} If you play on, the whole file is first kept in {originals_folder()}."
        with suppress(WriteError):
            if rescued := rescue_last_played(path):
                kept.warning = (
                    f"{path.name} is not as you last played it here. The fight as you left it "
                    f"is under Your encounters, as {rescued.name}. {kept.warning}"
                ).strip()
        note_encounter(path)
        return kept

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def record(self, *lines: Line) -> str:
        """Stores what has just been done to the history. Returns what the user should know, if that is news."""
        self._played = True
        return self._store(lines)

    def record_since(self, steps: list[Step], cursor: int) -> str:
        """Stores a move from that line of play to another, as when steps are brought back."""
        return self.record(*lines_between(steps, cursor, self.history.steps, self.history.cursor))

    def try_again(self) -> str:
        """Brings the encounter's own file up to date, if it can. Returns any news."""
        if self.trouble or (self._journal and self._journal.behind):
            return self._store(())
        return ""

    def _store(self, lines: tuple[Line, ...]) -> str:
        before = (self.trouble, self.unsaved)
        try:
            if self._journal is None:
                self.save_as()
            elif not lines:
                self._journal.catch_up()
            else:
                self._journal.add(*lines)
        except SpentError as error:
            if self._move_home():
                return f"{error} The fight is now kept in {self.path}."
            self.trouble, self.unsaved = str(error), True
        except WriteError as error:
            self.trouble, self.unsaved = str(error), not self._keep_spare(lines)
        else:
            self._settle()
        return "" if (self.trouble, self.unsaved) == before else self._standing()

    def _standing(self) -> str:
        if self.unsaved:
            return f"{self.trouble} The fight goes on in memory. Save it in another place."
        if self._spare:
            return f"{self.trouble} Until it can be, the fight is kept in {self._spare.path}."
        return f"Every action is saved again, in {self.path}."

    def _move_home(self) -> bool:
        try:
            self.save_as()
        except WriteError:
            return False
        return True

    def _keep_spare(self, lines: tuple[Line, ...]) -> bool:
        if self._journal is None:
            return False
        try:
            if self._spare is None:
                self._spare = write_encounter(self._new_path(f"{self.title} spare"), self.title, self.history)
            elif not lines:
                self._spare.catch_up()
            else:
                self._spare.add(*lines)
        except SpentError:
            self._spare = None
            return False
        except WriteError:
            return False
        return True

    def _settle(self) -> None:
        if self._spare:
            # The spare goes only once its contents have reached the drive under their own name.
            if self._journal:
                self._journal.close()
            self._spare.remove()
        self._spare, self.trouble, self.unsaved = None, "", False

    def _new_path(self, title: str) -> Path:
        return free_path(make_folder(encounters_folder()), title, ENDING)

    def save_as(self, path: Path | None = None) -> None:
        """With no path, under a new name among the user's encounters. Raises ``WriteError``."""
        journal = write_encounter(path or self._new_path(self.title), self.title, self.history)
        if self._journal:
            self._journal.close()
        if self._spare and self._spare.path == journal.path:
            self._spare = None
        self._journal, self._played = journal, True
        self._settle()
        note_encounter(journal.path)

    def close(self) -> None:
        for journal in (self._journal, self._spare):
            if journal:
                journal.close()
        if self._journal and self._journal.behind and not self.trouble:
            with suppress(WriteError):
                self._journal.catch_up()
        if self._journal and self._played:
            keep_as_last_played(self._journal.path, self._journal.content)
