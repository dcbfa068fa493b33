"""What a book paints besides text: frames, rules, pictures, and lines to write on."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from skyline_desktop.drawing.book.style import PT
from skyline_desktop.drawing.diagram.cards import Subject
from skyline_desktop.drawing.diagram.render import paint_labelled
from skyline_desktop.drawing.diagram.strokes import NO_PEN, box, pen
from skyline_desktop.drawing.pages.flow import Placed, paint_all
from skyline_desktop.drawing.theme import Colors, mixed
from skyline_desktop.drawing.tokens.painting import paint_portrait

_GRID = 18 * PT
_RULED = 17 * PT


class Group(NamedTuple):
    placed: Sequence[Placed]
    height: float

    def paint(self, painter: QPainter) -> None:
        paint_all(painter, self.placed)


class Slab(NamedTuple):
    """A rectangle of colour. A thin one is a rule."""

    width: float
    height: float
    fill: QColor
    edge: QColor | None = None
    corner: float = 0

    def paint(self, painter: QPainter) -> None:
        edge = pen(self.edge, 0.5 * PT) if self.edge else NO_PEN
        box(painter, QRectF(0, 0, self.width, self.height), self.corner, self.fill, edge)


class Portrait(NamedTuple):
    subject: Subject
    width: float
    height: float
    scheme: Colors

    def paint(self, painter: QPainter) -> None:
        paint_portrait(painter, QRectF(0, 0, self.width, self.height), self.subject, self.scheme)


class Figure(NamedTuple):
    """The diagram on squared paper, with its parts named."""

    subject: Subject
    width: float
    height: float
    scheme: Colors

    def paint(self, painter: QPainter) -> None:
        scheme, rect = self.scheme, QRectF(0, 0, self.width, self.height)
        box(painter, rect, 3 * PT, scheme.inset)
        if not scheme.is_plain:
            paint_grid(painter, rect, mixed(scheme.inset, scheme.border, 0.3))
        box(painter, rect, 3 * PT, None, pen(scheme.border, 0.5 * PT))
        paint_labelled(painter, rect.adjusted(12 * PT, 3 * PT, -12 * PT, -3 * PT), self.subject, scheme)


class Ruled(NamedTuple):
    width: float
    height: float
    color: QColor

    def paint(self, painter: QPainter) -> None:
        count = max(1, round(self.height / _RULED))
        painter.setPen(pen(self.color, 0.4 * PT))
        ys = (self.height * (line + 1) / count for line in range(count))
        painter.drawLines([QLineF(0, y, self.width, y) for y in ys])


def paint_grid(painter: QPainter, rect: QRectF, color: QColor) -> None:
    painter.setPen(pen(color, 0.3 * PT))
    xs = range(round(rect.width() % _GRID / 2), round(rect.width()), _GRID)
    ys = range(round(rect.height() % _GRID / 2), round(rect.height()), _GRID)
    painter.drawLines([QLineF(x, 0, x, rect.height()) for x in xs] + [QLineF(0, y, rect.width(), y) for y in ys])
