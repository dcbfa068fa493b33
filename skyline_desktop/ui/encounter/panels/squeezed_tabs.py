"""Keeps every tab in sight in a narrow panel."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QTabBar

_SQUEEZED = "QTabBar { font-weight: 400 } QTabBar::tab { margin-right: 1px }"


class SqueezedTabs(QObject):
    """Sets the tabs lighter and closer while they would not fit, which spares the arrows that scroll them."""

    def __init__(self, bar: QTabBar) -> None:
        super().__init__(bar)
        self._bar, self._needed = bar, 0
        bar.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            bar = self._bar
            if not bar.styleSheet():
                self._needed = bar.sizeHint().width()
            wanted = _SQUEEZED if bar.width() < self._needed else ""
            if wanted != bar.styleSheet():
                bar.setStyleSheet(wanted)
        return False
