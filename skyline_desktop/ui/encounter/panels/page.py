"""The stat block, log and loot pages beside the diagram. Each works only while it is in sight."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QTextBrowser, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.engine.model.commands import Command, RollLoot, Use
from skyline_desktop.engine.queries import part_noun
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.panels.log import Log
from skyline_desktop.play.panels.loot import loot_of
from skyline_desktop.storage.files import file_stem, write_atomic
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.lines_view import LinesView
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, named, row, tool

if TYPE_CHECKING:
    from skyline_desktop.engine.model.state import Combatant, Encounter, Template
    from skyline_desktop.formats.sheet import Sheet


class Page(QWidget):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__()
        self.fight, self.workspace = fight, workspace
        fight.updated.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """The encounter is closing."""

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


@lru_cache(maxsize=32)
def _sheet(template: "Template") -> "Sheet":
    from skyline_desktop.formats.sheet import build_sheet

    return build_sheet(template.block, template.figures.system)


class CardPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._basis: object = None
        self._html = ""
        self._shown_id: int | None = None
        self.commands: list[Command] = []
        self.text = named(QTextBrowser(self, openLinks=False), "Stat block")
        self.text.document().setDefaultStyleSheet("p { margin-top: 3px; margin-bottom: 3px; }")
        self.text.document().setDocumentMargin(0)
        self.text.anchorClicked.connect(self._clicked)
        self.setLayout(column(self.text))
        self.setFocusProxy(self.text)

    def refresh(self) -> None:
        from skyline_desktop.drawing.pages.typeset import breakable
        from skyline_desktop.ui.encounter.panels.card_text import card_html

        shown, state = self.fight.shown, self.fight.state
        basis = shown and (shown, state.clock, state.offers, id(colors()))
        if basis == self._basis:
            return
        self._basis, self.commands = basis, []
        html = (
            card_html(shown, state, None if part_noun(shown) == "module" else _sheet(shown.template), self._link)
            if shown
            else ""
        )
        # Two of a pack have the same text, though their links differ.
        if html != self._html:
            scrolled = self.text.verticalScrollBar().value() if shown and shown.id == self._shown_id else 0
            self._html = html
            self.text.setHtml(breakable(html))
            self.text.verticalScrollBar().setValue(scrolled)
        self._shown_id = shown.id if shown else None

    def _link(self, word: str, command: Command) -> str:
        self.commands.append(command)
        look = f"color:{colors().accent.name()};background-color:{colors().raised.name()};text-decoration:none"
        word = word.replace(" ", "&nbsp;")
        return f'<a href="do:{len(self.commands) - 1}" style="{look}"><b>&nbsp;&nbsp;{word}&nbsp;&nbsp;</b></a>'

    def _clicked(self, link: QUrl) -> None:
        self.fight.entry_done.emit()
        command, shown = self.commands[int(link.path())], self.fight.shown
        if isinstance(command, Use) and shown:
            self.fight.use(shown.id, command.action)
        else:
            self.fight.do(command)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._follow()


class LogPage(Page):
    """Newest first."""

    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._log = Log(fight.history)
        self.search = named(
            QLineEdit(self, placeholderText="Search the log", clearButtonEnabled=True), "Search the log"
        )
        self.view = LinesView(self._log.line, "Log", self)
        self.setLayout(column(row(self.search, tool("export", "Export the log as Markdown", self.export)), self.view))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._show)

    def refresh(self) -> None:
        if self._log.refresh():
            self._show()

    def _show(self) -> None:
        self.view.show_items(self._log.items(self.search.text()))

    def export(self) -> None:
        from skyline_desktop.formats.fight_log import log_markdown

        title = self.fight.kept.title
        name, _ = QFileDialog.getSaveFileName(
            self, "Export the log", str(Path.home() / f"{file_stem(title)}.md"), "Markdown (*.md)"
        )
        if name:
            try:
                write_atomic(Path(name), log_markdown(title, self.fight.history).encode())
            except SkylineError as error:
                self.workspace.notify(str(error), "error")
            else:
                self.workspace.notify(f"The log is in {name}.")


class LootPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._haul: list[str] = []
        self._state: Encounter | None = None
        self._shown: Combatant | None = None
        self.roll = button(
            "Roll loot", self._roll, primary=True, tip=with_key("Roll for everything that is down", "loot")
        )
        self.copy = button("Copy", self._copy, icon_name="copy")
        self.view = LinesView(lambda item: item, "Loot", self)
        self.view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setLayout(column(row(self.roll, self.copy, None), self.view))
        self.setFocusProxy(self.copy)

    def refresh(self) -> None:
        state, shown = self.fight.state, self.fight.shown
        # The state itself is held, as the id() of one that is gone can come round again while this page is hidden.
        if state is self._state and shown is self._shown:
            return
        self._state, self._shown = state, shown
        loot = loot_of(self.fight.history, shown)
        self._haul = loot.found
        self.view.show_items(loot.lines)
        self.roll.setEnabled(loot.can_roll)
        self.copy.setEnabled(bool(self._haul))

    def _roll(self) -> None:
        self.fight.do(RollLoot())

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(self._haul) + "\n")
        self.workspace.notify("The loot is on the clipboard.")
