"""The main window, which only wires the tabs, the menus and the notices together."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from skyline_desktop.statblocks.vocabulary import KINDS, Document
from skyline_desktop.ui.shell.menus import Menus
from skyline_desktop.ui.shell.notices import NoticeBar
from skyline_desktop.ui.shell.open_documents import OpenDocuments
from skyline_desktop.ui.shell.preload import Preload, all_steps
from skyline_desktop.ui.shell.screen import Offer
from skyline_desktop.ui.shell.tabs import Tabs
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import AfterFirstPaint, column

_AFTER_FIRST_PAINT_MS = 150
_USUAL_SIZE, _LEAST_SIZE, _FRAME = QSize(1440, 860), QSize(960, 560), QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.setParent(self)
        self.tabs, self.notices, self.menus = Tabs(self), NoticeBar(self), Menus(self)
        self.open_documents = OpenDocuments(workspace, self.tabs, self)
        layout = column(self.tabs, self.notices, spacing=4)
        layout.setContentsMargins(8, 2, 8, 4)
        layout.setStretch(0, 1)
        middle = QWidget(self)
        middle.setLayout(layout)
        self.setCentralWidget(middle)
        self.setAcceptDrops(True)
        self._own_offers = {action_id: Offer(run) for action_id, run in self._own_actions().items()}

        self.menus.triggered.connect(self.run)
        self.menus.recent.aboutToShow.connect(partial(self.open_documents.fill_recent, self.menus.recent))
        self.tabs.changed.connect(self._follow_screen)
        self.tabs.failed.connect(partial(self.notices.tell, tone="error"))
        workspace.notified.connect(self.notices.tell)
        workspace.offered.connect(self.notices.offer)
        workspace.action_requested.connect(self.run)
        workspace.export_requested.connect(self._export)

        room = self.screen().availableSize() - _FRAME
        self.setMinimumSize(room.boundedTo(_LEAST_SIZE))
        if not self.restoreGeometry(QByteArray.fromBase64(workspace.settings.get("geometry", str, "").encode())):
            self.resize(room.boundedTo(_USUAL_SIZE))
            if room.height() < _USUAL_SIZE.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def start(self, files: Sequence[Path] = ()) -> None:
        self.open_documents.restore(files)
        if problem := self.workspace.settings.problem:
            self.workspace.notify(problem, "warning")
        AfterFirstPaint(self, self.open_documents.offer_recovery, _AFTER_FIRST_PAINT_MS)
        Preload(self, all_steps(), _AFTER_FIRST_PAINT_MS)

    def bring_up_with(self, files: Sequence[Path]) -> None:
        """The user has opened these from outside the app."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.open_documents.open_files(files)

    def _own_actions(self) -> dict[str, Callable[[], object]]:
        open_documents, tabs = self.open_documents, self.tabs
        return {
            "new_encounter": open_documents.new_encounter,
            **{f"new_{kind}": partial(open_documents.new_block, kind) for kind in KINDS},
            "open": open_documents.choose_files,
            "import": partial(open_documents.choose_files, importing=True),
            "export": self._export,
            "print": self._print,
            "quit": self.close,
            "library": partial(tabs.show_tab, open_documents.library),
            "encounters": partial(tabs.show_tab, open_documents.encounters),
            "campaigns": partial(tabs.show_tab, open_documents.campaigns),
            "next_tab": partial(tabs.step, 1),
            "previous_tab": partial(tabs.step, -1),
            **{each: partial(self._in_library, each) for each in ("library_folders", "back_up", "restore_backup")},
            **{each: partial(self._help, each) for each in ("preferences", "manual", "palette", "shortcuts", "about")},
        }

    def offers(self) -> dict[str, Offer]:
        tabs = self.tabs
        closing = {"close_tab": Offer(partial(tabs.close_tab, tabs.bar.currentIndex()), not tabs.front.fixed)}
        return self._own_offers | closing | (tabs.current.offers() if tabs.current else {})

    def run(self, action_id: str) -> None:
        offer = self.offers().get(action_id)
        if offer and offer.enabled:
            offer.run()
        self._follow_screen()

    def _follow_screen(self) -> None:
        self.menus.follow(self.offers())
        # Qt reads "[*]" in a title as the place for a modified mark, unless it is doubled.
        self.setWindowTitle(f"{self.tabs.front.title.replace('[*]', '[*][*]')} – Skyline Desktop")

    def _in_library(self, action_id: str) -> None:
        self.tabs.show_tab(self.open_documents.library)
        self.tabs.screen_of(self.open_documents.library).offers()[action_id].run()

    def _in_hand(self) -> list[Document] | list[Path]:
        found = self.tabs.current.documents() if self.tabs.current else []
        if not found:
            self.workspace.notify("Select a stat block first, in the library or in an encounter.")
        return found

    def _export(self, sources: list[Document] | list[Path] | None = None) -> None:
        from skyline_desktop.ui.exporting.dialog import open_export_dialog

        if sources := sources or self._in_hand():
            open_export_dialog(self.workspace, sources, self)

    def _print(self) -> None:
        from skyline_desktop.ui.exporting.dialog import print_blocks

        if sources := self._in_hand():
            print_blocks(self.workspace, sources, self)

    def _help(self, action_id: str) -> None:
        from skyline_desktop.ui.help import about, manual, palette, preferences

        match action_id:
            case "preferences":
                preferences.Preferences(self.workspace, self).show()
            case "manual":
                (self.findChild(manual.Manual) or manual.Manual(self)).bring_up()
            case "palette":
                palette.Palette(self.offers(), self.run, self).show()
            case "shortcuts":
                palette.ShortcutSheet(self).show()
            case "about":
                about.About(self).show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_documents.open_files(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event to the application."""
        if isinstance(event, QFileOpenEvent):
            self.open_documents.open_file(Path(event.file()))
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        for tab in self.tabs.tabs:
            if tab.screen and not tab.screen.release():
                self.tabs.show_tab(tab)
                event.ignore()
                return
        self.open_documents.remember()
        self.workspace.drafts.flush()
        self.workspace.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        event.accept()
