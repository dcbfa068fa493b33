"""Opens things into tabs, and remembers them from one run to the next.

Each screen is imported when it is first needed, so that a start waits only for the one in front.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from skyline_desktop.errors import SkylineError, counted, listing
from skyline_desktop.statblocks.reading.documents import new_document
from skyline_desktop.statblocks.vocabulary import KINDS, Document, Kind
from skyline_desktop.storage.campaigns.places import is_exported_campaign
from skyline_desktop.storage.encounters.places import is_encounter, note_encounter
from skyline_desktop.storage.files import PathText
from skyline_desktop.storage.folders import recovery_folder
from skyline_desktop.storage.library.names import is_native
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.shell.screen import Screen
from skyline_desktop.ui.shell.tabs import Tab, Tabs
from skyline_desktop.ui.shell.workspace import Notice, Workspace
from skyline_desktop.ui.widgets import literal

if TYPE_CHECKING:
    from skyline_desktop.storage.library.recovery import RecoveryCopy
    from skyline_desktop.ui.campaigns.screen import CampaignsScreen
    from skyline_desktop.ui.editor.screen import EditorScreen
    from skyline_desktop.ui.encounter.screen import EncounterScreen

_RECENT_FILES = 12
_REMEMBER_AFTER_MS = 700
_FILTER = (
    "Stat blocks and encounters (*.json *.encounter *.campaign *.yaml *.yml *.txt *.md *.xml *.html);;All files (*)"
)


class _OpenFile(msgspec.Struct):
    path: PathText
    title: str = ""
    icon: str = "machine"


class OpenDocuments(QObject):
    def __init__(self, workspace: Workspace, tabs: Tabs, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._tabs, self._window = workspace, tabs, window
        self._last_fight: Tab | None = None
        self._remembered: list[Path] = []
        self._soon = QTimer(self, singleShot=True, interval=_REMEMBER_AFTER_MS)
        self._soon.timeout.connect(self.remember)
        self.library = Tab("Library", "library", self._library_screen, fixed=True)
        self.encounters = Tab("Encounters", "encounter", self._encounters_screen, fixed=True)
        self.campaigns = Tab("Campaigns", "campaign", self._campaigns_screen, fixed=True)
        for tab in (self.library, self.encounters, self.campaigns):
            tabs.add(tab, show=False)
        workspace.open_requested.connect(self.open_file)
        workspace.edit_requested.connect(self.edit)
        workspace.fight_requested.connect(self.fight)
        workspace.screen_requested.connect(self.show_screen)
        workspace.open_titles = self._tabs.titles

    def _library_screen(self) -> Screen:
        from skyline_desktop.ui.library.screen import LibraryScreen

        return LibraryScreen(self._workspace)

    def _encounters_screen(self) -> Screen:
        from skyline_desktop.ui.encounter.encounter_list import EncounterList

        return EncounterList(self._workspace)

    def _campaigns_screen(self) -> Screen:
        return _campaigns_class()(self._workspace)

    def _in_stored_order(self) -> list[Tab]:
        """The settings count the tabs as release 1.0 had them, and then Campaigns."""
        others = [tab for tab in self._tabs.tabs if tab is not self.campaigns and (tab.fixed or tab.path)]
        return [*others, self.campaigns]

    def _screen_for(self, path: Path) -> Screen:
        if is_encounter(path.name):
            return _encounter_class().open(self._workspace, path)
        return _editor_class().open(self._workspace, path)

    def restore(self, files: Sequence[Path]) -> None:
        """Returns to the tabs of the last run. The very first start shows the sample encounters."""
        settings = self._workspace.settings
        for each in settings.get("open_files", list[_OpenFile], []):
            path = Path(each.path)
            icon_name = each.icon if each.icon in (*KINDS, "encounter") else "machine"
            self._tabs.add(Tab(each.title, icon_name, partial(self._screen_for, path), path), show=False)
        front = settings.get("front_tab", int, 1)
        self.open_files(files)
        if self._tabs.current is None:
            tabs = self._in_stored_order()
            self._tabs.show_tab(tabs[front if 0 <= front < len(tabs) else 0])
        self._tabs.listed.connect(self._tabs_changed)
        self._remembered = [tab.path for tab in self._tabs.tabs if tab.path]
        self._tabs_changed()

    def _tabs_changed(self) -> None:
        """Not only on quitting, so that the start after a crash returns here too. Mere switching can wait a moment."""
        front = self._tabs.front
        if front.icon_name == "encounter" and not front.fixed:
            self._last_fight = front
        if [tab.path for tab in self._tabs.tabs if tab.path] == self._remembered:
            self._soon.start()
        else:
            self.remember()

    def remember(self) -> None:
        self._soon.stop()
        self._remembered = [tab.path for tab in self._tabs.tabs if tab.path]
        kept = self._in_stored_order()
        front = self._tabs.front
        recent = self._workspace.settings.get("recent_files", list[PathText], [])
        if front.path:
            recent = list(dict.fromkeys([str(front.path), *recent]))
            # Release 1.0 kept no other record of an encounter outside the data folder.
            for dropped in filter(is_encounter, recent[_RECENT_FILES:]):
                note_encounter(Path(dropped))
            del recent[_RECENT_FILES:]
        self._workspace.remember(
            open_files=[
                _OpenFile(str(tab.path), tab.title.removesuffix(" •"), tab.icon_name) for tab in kept if tab.path
            ],
            front_tab=kept.index(front) if front in kept else 0,
            recent_files=recent,
        )

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in map(Path, self._workspace.settings.get("recent_files", list[PathText], [])):
            menu.addAction(literal(path.name)).triggered.connect(partial(self.open_file, path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def show_screen(self, screen: Screen) -> None:
        self._tabs.add(Tab.of(screen))

    def choose_files(self, *, importing: bool = False) -> None:
        folder = str(usual_folder(self._workspace.settings.get("open_folder", str, "")))
        names, _ = QFileDialog.getOpenFileNames(self._window, "Import" if importing else "Open", folder, _FILTER)
        if names:
            self._workspace.remember(open_folder=str(Path(names[0]).parent))
            self.open_files([Path(name) for name in names], importing=importing)

    def open_file(self, path: Path, _checked: bool = False) -> None:
        self.open_files([path])

    def open_files(self, paths: Sequence[Path], *, importing: bool = False) -> None:
        """Our own files open where they lie; anything else is imported into the library."""
        foreign = []
        for path in (each.resolve() for each in paths):
            if is_exported_campaign(path.name):
                self._tabs.show_tab(self.campaigns)
                if isinstance(self._tabs.current, _campaigns_class()):
                    self._tabs.current.take_in(path)
            elif not is_encounter(path.name) and (importing or not is_native(path.name)):
                foreign.append(path)
            elif tab := next((tab for tab in self._tabs.tabs if tab.path and tab.path.resolve() == path), None):
                self._tabs.show_tab(tab)
            else:
                try:
                    self.show_screen(self._screen_for(path))
                except SkylineError as error:
                    self._workspace.notify(str(error), "error")
        if foreign:
            from skyline_desktop.ui.importing.flow import import_files

            import_files(self._workspace, foreign, self._window)

    def new_block(self, kind: Kind) -> None:
        self.edit(new_document(kind))

    def edit(self, document: Document) -> None:
        self.show_screen(_editor_class().unsaved(self._workspace, document))

    def new_encounter(self) -> None:
        self.show_screen(_encounter_class().empty(self._workspace))

    def fight(self, documents: list[Document], variant: str | None = None) -> None:
        """Adds to the encounter that was last in front, or to a new one."""
        fights = [tab for tab in self._tabs.tabs if tab.icon_name == "encounter" and not tab.fixed]
        if fights:
            self._tabs.show_tab(self._last_fight if self._last_fight in fights else fights[-1])
        if not isinstance(self._tabs.current, _encounter_class()):
            self.show_screen(_encounter_class().empty(self._workspace, documents))
        if isinstance(self._tabs.current, _encounter_class()):
            self._tabs.current.add_blocks(documents, variant)

    def offer_recovery(self) -> None:
        if not any(recovery_folder().glob("*.json")):
            return
        from skyline_desktop.storage.library.recovery import abandoned_copies
        from skyline_desktop.ui.library.upkeep import tell_of_unreadable_copies

        tell_of_unreadable_copies(self._workspace, self._window)
        if copies := abandoned_copies():
            titles = listing(str(copy.document.get("title") or "an untitled stat block")[:40] for copy in copies[:4])
            text = f"{counted(len(copies), 'stat block')} had unsaved edits last time: {titles}."
            choices = (("Recover", partial(self._recover, copies)), ("Discard", partial(self._discard, copies)))
            self._workspace.offered.emit(Notice(text, "warning", choices, "recovery"))

    def _recover(self, copies: "list[RecoveryCopy]") -> None:
        for copy in copies:
            same_file = [tab for tab in self._tabs.tabs if copy.path and tab.path == copy.path]
            self.show_screen(_editor_class().recover(self._workspace, copy))
            for tab in same_file:
                if not (tab.screen and tab.screen.is_modified()):
                    self._tabs.close_tab(self._tabs.tabs.index(tab))

    def _discard(self, copies: "list[RecoveryCopy]") -> None:
        from skyline_desktop.ui.library.upkeep import trash_recovery_copies

        trash_recovery_copies(self._workspace, self._window, [copy.file for copy in copies], self.offer_recovery)


def _campaigns_class() -> "type[CampaignsScreen]":
    from skyline_desktop.ui.campaigns.screen import CampaignsScreen

    return CampaignsScreen


def _editor_class() -> "type[EditorScreen]":
    from skyline_desktop.ui.editor.screen import EditorScreen

    return EditorScreen


def _encounter_class() -> "type[EncounterScreen]":
    from skyline_desktop.ui.encounter.screen import EncounterScreen

    return EncounterScreen
