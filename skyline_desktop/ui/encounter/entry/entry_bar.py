"""The one line where the GM types: damage, and everything else that would otherwise need a dialog."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from skyline_desktop.play import operations
from skyline_desktop.play.composing import attacker_of
from skyline_desktop.play.panels.entry_bar import EntryLabels, complete_type, entry_labels, more_actions
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.actions import ACTIONS
from skyline_desktop.ui.shell.menus import key_text, with_key
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import NameLabel, button, literal, named, row, shortened, tooltip

_KEYS = QKeySequence.StandardKey
_TEXT_KEYS = (
    _KEYS.Copy, _KEYS.Paste, _KEYS.Cut, _KEYS.SelectAll, _KEYS.MoveToNextWord, _KEYS.MoveToPreviousWord,
    _KEYS.SelectNextWord, _KEYS.SelectPreviousWord, _KEYS.DeleteStartOfWord,
)  # fmt: skip


def _is_command(event: QKeyEvent) -> bool:
    held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    return held == Qt.KeyboardModifier.ControlModifier and not any(map(event.matches, _TEXT_KEYS))


class PlayBox(QLineEdit):
    """Leaves Ctrl+Z and the other shortcuts to the encounter, and the arrows to the turn order."""

    def __init__(self, fight: OpenFight, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        named(self, name)
        self._fight = fight
        self.roll_box: QLineEdit | None = None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and _is_command(event):
                return False
            if event.type() == QEvent.Type.KeyPress and self._pressed(event):
                return True
        return super().event(event)

    def _pressed(self, event: QKeyEvent) -> bool:
        fight, key = self._fight, event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            fight.apply()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            fight.move_by(1 if key == Qt.Key.Key_Down else -1)
        elif key == Qt.Key.Key_Tab and self.roll_box:
            return complete_type(fight)
        elif event.text() == "@" and self.roll_box and self.roll_box.isVisible():
            self.roll_box.setFocus()
            self.roll_box.selectAll()
        elif key == Qt.Key.Key_Space and not self.roll_box and self.text():
            # The words after a roll belong to the entry, as in "9@17 fire".
            fight.write(text=f"{fight.typing.text.rstrip()} ")
            fight.enter_entry()
        else:
            return False
        return True


class EntryBar(QWidget):
    def __init__(self, fight: OpenFight, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._workspace = fight, workspace
        self._labels: EntryLabels | None = None
        self.aimed = NameLabel()
        self.box, self.roll = PlayBox(fight, "Entry", self), PlayBox(fight, "Attack roll", self)
        self.box.roll_box = self.roll
        self.box.setMinimumWidth(70)
        self.roll.setPlaceholderText("roll")
        self.roll.setFixedWidth(48)
        self.part_action = button("Tear", self._part_action)
        self.repair = button("Repair", partial(self._workspace.request, "heal"), tip=with_key("Heal or repair", "heal"))
        self.more = button("", self._show_more, icon_name="more", tip="More to do")
        self.more.setFixedWidth(34)
        self.apply = button("Apply ↵", fight.apply, primary=True)
        for each in (self.part_action, self.repair, self.more, self.apply):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.roll.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        layout = row(self.aimed, self.box, self.roll, self.part_action, self.repair, self.more, self.apply)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.box.textEdited.connect(self._typed)
        self.roll.textEdited.connect(self._roll_typed)
        fight.updated.connect(self._follow)
        fight.entry_wanted.connect(self.take_focus)
        self._follow()

    def take_focus(self) -> None:
        self.box.setFocus()
        self.box.end(False)

    def _typed(self, text: str) -> None:
        self._fight.write(text=text)

    def _roll_typed(self, text: str) -> None:
        self._fight.write(roll=text)

    def _part_action(self) -> None:
        if self._labels and self._labels.part_action:
            self._workspace.request(self._labels.part_action)

    def _show_more(self) -> None:
        menu, fight = QMenu(self), self._fight
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        available = operations.available(fight)
        for action_id in more_actions(fight):
            if action_id in available and available[action_id].enabled:
                text = available[action_id].text or ACTIONS[action_id].text
                menu.addAction(f"{text}\t{key_text(action_id)}").triggered.connect(
                    partial(self._workspace.request, action_id)
                )
        attackers, now = menu.addMenu("Attacker"), attacker_of(fight.typing, fight.selection) or ""
        for name in ("", *(fight.state.combatants[each].name for each in fight.state.order)):
            choice = attackers.addAction(literal(shortened(name, 40)) or "Nobody")
            choice.setCheckable(True)
            choice.setChecked(name == now)
            choice.triggered.connect(partial(self._set_attacker, name))
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _set_attacker(self, name: str, _checked: bool = False) -> None:
        self._fight.write(attacker=name)
        self.take_focus()

    def _follow(self) -> None:
        fight = self._fight
        typing = fight.typing
        for box, text in ((self.box, typing.text), (self.roll, typing.roll)):
            if box.text() != text:
                box.setText(text)
        self.apply.setEnabled(fight.pending is not None or fight.proposal.leads_to is not None)
        labels = entry_labels(fight)
        if labels == self._labels:
            return
        self._labels = labels
        self.aimed.setText(shortened(labels.heading, 32))
        self.box.setPlaceholderText(labels.example)
        self.box.setToolTip(tooltip(labels.tip))
        self.roll.setToolTip(tooltip(labels.roll_tip))
        self.roll.setVisible(labels.takes_roll)
        if action_id := labels.part_action:
            self.part_action.setText(action_id.capitalize())
            self.part_action.setToolTip(tooltip(with_key(ACTIONS[action_id].text, action_id)))
        self.part_action.setVisible(labels.part_action is not None)
        self.part_action.setEnabled(labels.is_aiming)
        self.repair.setText(labels.mend)
        self.repair.setVisible(bool(labels.mend))
