"""The loot that has been found, and that is still to be rolled for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from skyline_desktop.engine.model.commands import RollLoot
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.play.panels.loot import loot_of
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.lines_view import LinesView
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, row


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
