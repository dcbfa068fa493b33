"""Checks that the rules call for. They wait here, and hold nothing up."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from skyline_desktop.play import operations
from skyline_desktop.play.panels.entry_bar import waiting_check
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.widgets import button, label, named, row, tooltip


class PromptBar(QWidget):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self.text = label(role="warning")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.real = named(QLineEdit(self, placeholderText="total"), "The player's total for the check")
        self.real.setToolTip(tooltip("Type the player's total, with any bonus, or leave it for us to roll."))
        self.real.setValidator(QIntValidator(0, 99, self))
        self.real.setFixedWidth(48)
        self.roll = button("Roll", self._roll, tip=with_key("Roll it into the preview", "roll_prompt"))
        self.dismiss = button(
            "Dismiss", partial(operations.dismiss_check, fight), tip=with_key("Dismiss it", "dismiss_prompt")
        )
        for each in (self.roll, self.dismiss):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, self.real, self.roll, self.dismiss)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.real.textEdited.connect(self._typed)
        self.real.returnPressed.connect(self._roll)
        fight.updated.connect(self._follow)
        self._follow()

    def _typed(self, text: str) -> None:
        """The rest of it is typed in the entry, above its preview."""
        self.real.clear()
        self._fight.begin("answer", text)

    def _roll(self) -> None:
        self._fight.begin("answer")

    def _follow(self) -> None:
        said = waiting_check(self._fight.state)
        self.text.setText(said)
        self.text.setToolTip(tooltip(said))
        self.setHidden(not said)
