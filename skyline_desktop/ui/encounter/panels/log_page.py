"""The log, newest first: to search, to export, and to pick a step from that needs fixing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QStackedLayout, QToolButton, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.panels.log import Log
from skyline_desktop.statblocks.vocabulary import capitalized
from skyline_desktop.storage.files import file_stem, write_atomic
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.lines_view import LinesView
from skyline_desktop.ui.encounter.panels.fix_form import FixForm
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, label, named, row, tool

_STEPS_AT_A_TIME = 200


class LogPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._log = Log(fight.history)
        self.form: FixForm | None = None
        self.search = named(QLineEdit(placeholderText="Search the log", clearButtonEnabled=True), "Search the log")
        self.view = LinesView(self._log.line, "Log")
        self.view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.exporter = tool("export", "Export the players' log as Markdown", self.export)
        menu = QMenu(self.exporter)
        menu.addAction("The players' log: only what they saw…", self.export)
        menu.addAction("The GM's log: everything…", partial(self.export, for_gm=True))
        self.exporter.setMenu(menu)
        self.exporter.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        listing = QWidget()
        hint = label("Click a step to fix a mistake in it.", "muted", wrap=True)
        listing.setLayout(column(row(self.search, self.exporter), hint, self.view, spacing=4))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(listing)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._show)
        self.view.clicked.connect(self._fix)
        self._preparing = QTimer(self, interval=1)
        self._preparing.timeout.connect(self._prepare_search)

    def refresh(self) -> None:
        if self._log.refresh():
            self._show()
        if self.form:
            self.form.follow()
        self._preparing.start()

    def _prepare_search(self) -> None:
        """A little at a time, so that the first letter of a search in a long fight is as quick as the next."""
        if not self.isVisible() or self._log.make_searchable(_STEPS_AT_A_TIME):
            self._preparing.stop()

    def _show(self) -> None:
        self.view.show_items(self._log.items(self.search.text()))

    def pick(self) -> None:
        """For the keyboard: the arrows go through the steps, and Enter opens one."""
        self._close_form()
        self.view.setCurrentIndex(self.view.lines.index(0))
        self.view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.view.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._fix(self.view.currentIndex())
        elif self.search.hasFocus() and event.key() == Qt.Key.Key_Down:
            self.pick()
        else:
            event.ignore()

    def _fix(self, index: QModelIndex) -> None:
        if index.isValid() and self.form is None:
            position, _ = self.view.lines.items[index.row()]
            self.form = FixForm(self.fight, position)
            self.form.closed.connect(self._close_form)
            self._stack.setCurrentIndex(self._stack.addWidget(self.form))
            self.form.setFocus()

    def _close_form(self) -> None:
        if form := self.form:
            self.form = None
            self._stack.removeWidget(form)
            form.deleteLater()
            self.fight.leave_entry()

    def export(self, *, for_gm: bool = False) -> None:
        from skyline_desktop.formats.fights.log import PLAYERS_TITLE, log_markdown

        title = self.fight.kept.title
        # An encounter's own title may name a foe that the players have yet to meet.
        suggested = usual_folder() / f"{file_stem(title if for_gm else PLAYERS_TITLE)}.md"
        whose = "the GM's" if for_gm else "the players'"
        name, _ = QFileDialog.getSaveFileName(self, f"Export {whose} log", str(suggested), "Markdown (*.md)")
        if name:
            try:
                write_atomic(Path(name), log_markdown(title, self.fight.history, for_gm=for_gm).encode())
            except SkylineError as error:
                self.workspace.notify(str(error), "error")
            else:
                self.workspace.notify(f"{capitalized(whose)} log is in {name}.")
