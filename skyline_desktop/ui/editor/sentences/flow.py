"""Lays words and widgets out in lines that wrap, and paints the words."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.ui.editor.sentences.chips import chip_height

_INDENT = 18
_RULE_GAP = 9
_BETWEEN_LINES = 3
_BETWEEN_PARAGRAPHS = 3


class Paragraph(NamedTuple):
    depth: int
    pieces: Sequence[str | QWidget]
    at_edge: QWidget | None = None


class _Laid(NamedTuple):
    places: list[tuple[str | QWidget, QRect]]
    rules: list[QRect]
    height: int


class Flow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: Sequence[Paragraph] = ()
        self._laid: dict[int, _Laid] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_paragraphs(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._lay_out_again()

    def heightForWidth(self, width: int) -> int:
        return self._lay_out(width).height

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.width()))

    def event(self, event: QEvent) -> bool:
        # A child that grows as it is typed in asks for this.
        if event.type() == QEvent.Type.LayoutRequest:
            self._lay_out_again()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_widgets()
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        laid = self._lay_out(self.width())
        with QPainter(self) as painter:
            for rule in laid.rules:
                painter.fillRect(rule, colors().border)
            painter.setPen(colors().text)
            for piece, place in laid.places:
                if isinstance(piece, str):
                    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, piece)

    def _lay_out_again(self) -> None:
        before = self._laid.get(self.width())
        self._laid = {}
        now = self._lay_out(self.width())
        if now != before:
            self._place_widgets()
            self.update()
        if before is None or now.height != before.height:
            self.updateGeometry()

    def _place_widgets(self) -> None:
        for piece, place in self._lay_out(self.width()).places:
            if isinstance(piece, QWidget):
                piece.setGeometry(place)

    def _lay_out(self, width: int) -> _Laid:
        if width in self._laid:
            return self._laid[width]
        measure, high = self.fontMetrics().horizontalAdvance, chip_height(self)
        places: list[tuple[str | QWidget, QRect]] = []
        rules, y = [], 0
        for paragraph in self._paragraphs:
            left, right, top = paragraph.depth * _INDENT + _RULE_GAP, width - high - 2, y
            x = left
            for run in _runs(paragraph.pieces):
                widths = [measure(each) if isinstance(each, str) else each.sizeHint().width() for each in run]
                if x > left and x + sum(widths) > right:
                    x, y = left, y + high + _BETWEEN_LINES
                for piece, wide in zip(run, widths, strict=True):
                    places.append((piece, QRect(x, y, min(wide, max(right - x, high)), high)))
                    x += places[-1][1].width()
                x += measure(" ")
            if paragraph.at_edge:
                places.append((paragraph.at_edge, QRect(width - high, top, high, high)))
            rules.append(QRect(left - _RULE_GAP, top, 2, y + high - top))
            y += high + _BETWEEN_LINES + _BETWEEN_PARAGRAPHS
        self._laid[width] = _Laid(places, rules, y)
        return self._laid[width]


def _runs(pieces: Sequence[str | QWidget]) -> list[list[str | QWidget]]:
    """What no space or line break comes between."""
    runs: list[list[str | QWidget]] = []
    for piece in pieces:
        if runs and (runs[-1][-1] == "(" or (isinstance(piece, str) and piece[0] in ",)")):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
