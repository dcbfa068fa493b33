"""The round and the most used commands, beside the tabs, and the countdowns."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from skyline_desktop.play.panels.hints import HINTS
from skyline_desktop.play.panels.order import countdown_lines
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, label, literal, row, tool, tooltip

_MOST_COUNTDOWNS = 4


class Header(QWidget):
    def __init__(self, fight: OpenFight, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self._basis: object = None
        self.round = label(role="title")
        self.next = button(
            "Next turn", partial(workspace.request, "next_turn"), primary=True, tip=with_key("Next turn", "next_turn")
        )
        self.previous = tool(
            "previous", with_key("Previous turn", "previous_turn"), partial(workspace.request, "previous_turn")
        )
        self.undo = button("", partial(workspace.request, "undo"), icon_name="undo", tip="Undo")
        self._undo_room = 0
        self.redo = tool("redo", "Redo", partial(workspace.request, "redo"))
        self.components = button(
            "Components", partial(workspace.request, "components"), tip="Switch component rules on or off"
        )
        self.options = button(
            "", partial(workspace.request, "options"), icon_name="settings", tip="Name, system and options"
        )
        self.players = tool(
            "screen", with_key("Player window", "player_window"), partial(workspace.request, "player_window")
        )
        for each in (self.next, self.undo, self.components, self.options):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            row(
                self.round,
                self.previous,
                self.next,
                self.undo,
                self.redo,
                self.components,
                self.options,
                self.players,
            )
        )
        fight.updated.connect(self._follow)
        self._follow()

    def fit_to(self, width: int) -> None:
        """Undo says what it would undo, where the window has room. Its width never follows its text."""
        if width >= 1380:
            self._undo_room = 210
        elif width >= 1240:
            self._undo_room = 130
        else:
            self._undo_room = 0
        self.undo.setFixedSize(self._undo_room + 44, self.next.sizeHint().height())
        self._follow()

    def _follow(self) -> None:
        state, history = self._fight.state, self._fight.history
        for control, word, step in ((self.undo, "Undo", history.to_undo), (self.redo, "Redo", history.to_redo)):
            control.setEnabled(step is not None)
            control.setToolTip(tooltip(f"{word}: {step.label}" if step else word))
        undoing = f"Undo: {history.to_undo.label}" if history.to_undo else "Undo"
        self.undo.setText(literal(self.fontMetrics().elidedText(undoing, Qt.TextElideMode.ElideRight, self._undo_room)))
        basis = (state.clock.round, state.options, state.system, bool(state.order))
        if basis == self._basis:
            return
        self._basis = basis
        self.round.setText(f"Round {state.clock.round} " if state.clock.round else "")
        self.next.setText("Next turn  N" if state.clock.round else "Start  N")
        self.next.setEnabled(bool(state.order))
        self.previous.setEnabled(bool(state.clock.round))
        self.components.setText(f"Components: {'on' if state.options.components else 'off'}")
        self.components.setHidden(not HINTS[state.system].has_components)
        self.options.setText(SYSTEM_TITLES[state.system])


class Countdowns(QLabel):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText, indent=6)
        self._fight = fight
        self.setProperty("role", "warning")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        fight.updated.connect(self.follow)

    def follow(self) -> None:
        said = countdown_lines(self._fight.state)
        self.setText("\n".join(said[:_MOST_COUNTDOWNS]))
        self.setToolTip(tooltip("\n".join(said)))
        self.setHidden(not said)
