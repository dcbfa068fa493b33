"""Lets Undo and Redo reach the campaign from a text box whose text has been entered."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class UndoKeys(QObject):
    """For every box on the page, as cards and rests come and go. A box keeps the keys while it is being typed in."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)

    def _watch(self, _left: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit) and self._page.isAncestorOf(focused):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        is_typed_in = isinstance(watched, QLineEdit) and watched.isModified() and bool(watched.text())
        return not is_typed_in and any(map(event.matches, _KEYS))
