"""A label for where room is short."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from skyline_desktop.drawing.theme import colors

_LEAST_THAT_READS = 5


class Caption(QLabel):
    """One line that ends in an ellipsis where room is short."""

    def __init__(self, text: str = "", color: str = "muted") -> None:
        super().__init__()
        self._color = color
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        if text != self.text() and len(text) < _LEAST_THAT_READS:
            return
        with QPainter(self) as painter:
            painter.setPen(getattr(colors(), self._color))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
