"""What the screens share, and how they ask the main window for things."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from skyline_desktop.storage.files import PathText, WriteError
from skyline_desktop.storage.settings import Settings
from skyline_desktop.ui.shell.drafts import Drafts

if TYPE_CHECKING:
    from skyline_desktop.ui.shell.library_store import LibraryStore


class Notice(NamedTuple):
    """Something to tell the user without stopping them. A later one with the same ``topic`` replaces it."""

    text: str
    tone: str = "info"
    choices: tuple[tuple[str, Callable[[], object]], ...] = ()
    topic: str = ""


class Workspace(QObject):
    open_requested = Signal(object)
    """A Path: a stat block, an encounter, or anything that can be imported."""
    edit_requested = Signal(object)
    """A Document with no file yet."""
    fight_requested = Signal(object, object)
    """A list of Documents to add to the encounter in hand, or to a new one, and their variant or None."""
    export_requested = Signal(object)
    """A list of Documents, or of Paths to read them from."""
    notified = Signal(str, str)
    """Plain text for the bar that never blocks, and its tone: info, warning or error."""

    offered = Signal(object)
    """A ``Notice`` with buttons."""
    screen_requested = Signal(object)
    """A Screen to show in a new tab."""
    action_requested = Signal(str)
    """An id from the table of actions."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = Settings()
        self.drafts = Drafts(self.settings.get("drafts", dict[str, str], {}), self._remember_drafts, self)
        self.open_titles: Callable[[], list[str]] = list
        """Those of the tabs, some of which have no file yet."""

    @cached_property
    def library(self) -> "LibraryStore":
        """Made on first use, so that a start in a fight doesn't list the library."""
        from skyline_desktop.ui.shell.library_store import LibraryStore

        added = self.settings.get("library_folders", list[PathText], [])
        store = LibraryStore(map(Path, filter(None, added)), self)
        store.folders_chosen.connect(self._remember_folders)
        return store

    def _remember_drafts(self, texts: dict[str, str]) -> None:
        self.remember(drafts=texts)

    def _remember_folders(self) -> None:
        self.remember(library_folders=[str(folder) for folder in self.library.added_folders])

    def notify(self, text: str, tone: str = "info") -> None:
        self.notified.emit(text, tone)

    def request(self, action_id: str, _checked: bool = False) -> None:
        self.action_requested.emit(action_id)

    def remember(self, **changes: object) -> None:
        try:
            self.settings.update(**changes)
        except WriteError as error:
            self.notify(str(error), "warning")
