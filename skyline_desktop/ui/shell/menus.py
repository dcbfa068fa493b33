"""Turns the table of actions into menus and shortcuts."""

import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.ui.shell.actions import ACTIONS, MENUS, ON_MACOS, ActionSpec
from skyline_desktop.ui.shell.screen import Offer
from skyline_desktop.ui.widgets import literal

_ROLES = {
    "quit": QAction.MenuRole.QuitRole,
    "preferences": QAction.MenuRole.PreferencesRole,
    "about": QAction.MenuRole.AboutRole,
}
_NOT_OFFERED = (False, None, None)


def key_sequences(spec: ActionSpec) -> list[QKeySequence]:
    found = []
    for key in spec.keys:
        if key.startswith("@"):
            found += QKeySequence.keyBindings(QKeySequence.StandardKey[key[1:]])[:1]
        else:
            found += platform_keys(key)
    return found


def platform_keys(key: str) -> list[QKeySequence]:
    """What stands for this key on this computer's keyboard. The first is the one to show."""
    keys = ON_MACOS.get(key, (key,)) if sys.platform == "darwin" else (key,)
    return [QKeySequence(each) for each in keys if each]


def key_text(action_id: str) -> str:
    """The action's first shortcut, as this platform writes it."""
    keys = key_sequences(ACTIONS[action_id])
    return keys[0].toString(QKeySequence.SequenceFormat.NativeText) if keys else ""


def with_key(text: str, action_id: str) -> str:
    key = key_text(action_id)
    return f"{text} ({key})" if key else text


class Menus(QObject):
    triggered = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.actions: dict[str, QAction] = {}
        self._shown: dict[str, tuple[bool, str | None, bool | None]] = {}
        self.recent = QMenu("Open recent", window)
        for title, groups in MENUS.items():
            menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self._add_icons)
            for group in groups:
                if not menu.isEmpty():
                    menu.addSeparator()
                for spec in group:
                    menu.addAction(self._action(spec, window))
                    if spec.id == "open":
                        menu.addMenu(self.recent)

        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)

    def _watch(self, left: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(left, QLineEdit):
            left.removeEventFilter(self)
        if isinstance(focused, QLineEdit):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On X11 a text box would keep Ctrl+E for itself, as another way to the end of its line."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()) in self.actions["export"].shortcuts()

    def _action(self, spec: ActionSpec, window: QMainWindow) -> QAction:
        action = self.actions[spec.id] = QAction(spec.text, window)
        action.setShortcuts(key_sequences(spec))
        action.setCheckable(spec.checkable)
        action.setMenuRole(_ROLES.get(spec.id, QAction.MenuRole.NoRole))
        action.triggered.connect(partial(self._trigger, spec.id))
        return action

    def _trigger(self, action_id: str, _checked: bool = False) -> None:
        # Qt has just flipped the tick by itself, whatever comes of the action.
        self._shown.pop(action_id, None)
        self.triggered.emit(action_id)

    def _add_icons(self) -> None:
        """Left until a menu opens, to spare the start."""
        for spec in ACTIONS.values():
            if spec.icon and not spec.checkable and self.actions[spec.id].icon().isNull():
                self.actions[spec.id].setIcon(icon(spec.icon))

    def follow(self, offers: dict[str, Offer]) -> None:
        for action_id, action in self.actions.items():
            offer = offers.get(action_id)
            wanted = offer[1:] if offer else _NOT_OFFERED
            if wanted != self._shown.get(action_id):
                self._shown[action_id] = enabled, text, checked = wanted
                action.setEnabled(enabled)
                action.setText(literal(text[:70]) if text else ACTIONS[action_id].text)
                action.setChecked(bool(checked))
