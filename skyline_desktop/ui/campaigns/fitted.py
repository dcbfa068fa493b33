"""A name on one line, however little room there is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import colors
from skyline_desktop.ui.widgets import tooltip


class FittedName(QLabel):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(name)
        self.setToolTip(tooltip(name))
        self.setStyleSheet("QLabel { font-weight: 700; }")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def shown(self) -> str:
        return fitted_name(self.text(), self.width(), self.fontMetrics().horizontalAdvance)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colors().text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.shown)
