"""Checks that the rules call for. They wait here, and hold nothing up."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from skyline_desktop.engine.model.commands import Answer
from skyline_desktop.engine.model.state import Prompt
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.widgets import button, label, named, row, tooltip


def answer(fight: Fight, *, dismiss: bool = False, real: int | None = None) -> None:
    """Answers the check that has waited longest."""
    fight.do(Answer(fight.state.prompts[0].id, dismiss, rolls=() if real is None else (real,)))


class PromptBar(QWidget):
    def __init__(self, fight: Fight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self._shown: tuple[Prompt, ...] | None = None
        self.text = label(role="warning")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.real = named(QLineEdit(self, placeholderText="dice"), "The real dice for the check")
        self.real.setToolTip(tooltip("Type what the real dice show, or leave it for ours to roll."))
        self.real.setValidator(QIntValidator(0, 99, self))
        self.real.setFixedWidth(48)
        self.roll = button("Roll", self._roll, tip=with_key("Roll it", "roll_prompt"))
        self.dismiss = button(
            "Dismiss", partial(answer, fight, dismiss=True), tip=with_key("Dismiss it", "dismiss_prompt")
        )
        for each in (self.roll, self.dismiss):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, self.real, self.roll, self.dismiss)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.real.returnPressed.connect(self._roll)
        fight.updated.connect(self._follow)
        self._follow()

    def _roll(self) -> None:
        typed = self.real.text()
        self._fight.entry_done.emit()
        answer(self._fight, real=int(typed) if typed.isdigit() else None)

    def _follow(self) -> None:
        state = self._fight.state
        if state.prompts != self._shown:
            self._shown = state.prompts
            self.real.clear()
            if state.prompts:
                first, *rest = state.prompts
                against = f" ({first.target})" if first.target is not None and not first.ego else ""
                said = (
                    f"{state.combatants[first.combatant].name}: {first.title}{against}"
                    + f", and {len(rest)} more" * bool(rest)
                )
                self.text.setText(said)
                self.text.setToolTip(tooltip(said))
            self.setHidden(not state.prompts)
