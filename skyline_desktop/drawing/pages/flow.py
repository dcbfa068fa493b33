"""Rich text in pieces, and how they fill two columns."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPainter,
    QPalette,
    QTextDocument,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from skyline_desktop.drawing.pages.typeset import Typesetter, breakable

_FEWEST_LINES = 4
"""Left on each side of a break, which also keeps a heading with its text."""


class Piece(Protocol):
    @property
    def height(self) -> float: ...

    def paint(self, painter: QPainter) -> None:
        """At the origin. The caller saves and restores the painter."""


class Placed(NamedTuple):
    piece: Piece
    x: float
    y: float


def paint_all(painter: QPainter, placed: Sequence[Placed]) -> None:
    for piece, x, y in placed:
        painter.save()
        painter.translate(x, y)
        piece.paint(painter)
        painter.restore()


def _lower_edge(layout: QTextLayout, top: float, number: int) -> float:
    return top + layout.lineAt(number).rect().bottom()


class Text(NamedTuple):
    """The lines of a document from ``top`` to ``bottom``."""

    document: QTextDocument
    ink: str
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def _lines(self) -> Iterator[tuple[QTextLine, QPointF, float]]:
        """Each with its paragraph's corner and its own lower edge."""
        block = self.document.begin()
        while block.isValid():
            corner, layout = self.document.documentLayout().blockBoundingRect(block).topLeft(), block.layout()
            end_of = partial(_lower_edge, layout, corner.y())
            # Searched for, as one paragraph may run over many pages.
            first, last = (bisect_right(range(layout.lineCount()), y, key=end_of) for y in (self.top, self.bottom))
            for number in range(first, last):
                yield layout.lineAt(number), corner, end_of(number)
            block = block.next()

    def paint(self, painter: QPainter) -> None:
        if self.top:
            # Line by line, as the document would also draw the one before its clip.
            painter.translate(0, -self.top)
            painter.setPen(self.ink)
            for line, corner, _ in self._lines():
                line.draw(painter, corner)
            return
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, self.ink)
        context.palette = palette
        # Short of the next line, which would be drawn if it touched.
        context.clip = QRectF(0, 0, self.document.textWidth(), self.bottom - 2)
        self.document.documentLayout().draw(painter, context)

    def split(self, room: float) -> "tuple[Text, Text] | None":
        """Between two lines, if enough of them fit."""
        ends = sorted({end for _, _, end in self._lines()})
        fitting = min(bisect_right(ends, self.top + room), len(ends) - _FEWEST_LINES)
        if fitting < _FEWEST_LINES:
            return None
        return self._replace(bottom=ends[fitting - 1]), self._replace(top=ends[fitting - 1])


def typeset(setter: Typesetter, html: str, width: float) -> Text:
    document, font, option = QTextDocument(), setter.font(), QTextOption()
    # The same line breaks on any screen or printer.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # With ligatures, text copied from a PDF has "ﬁre" for "fire".
    font.setFeature(QFont.Tag("liga"), 0)
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    document.setDefaultFont(font)
    document.setDefaultTextOption(option)
    document.setDocumentMargin(0)
    document.setHtml(breakable(html))
    document.setTextWidth(width)
    return Text(document, setter.ink, 0, document.size().height())


class Columns(NamedTuple):
    placed: list[Placed]
    height: float
    rest: list[Text]


def two_columns(texts: Sequence[Text], room: float, second_x: float, gap: float, whole_up_to: float = 0) -> Columns:
    """As much as fits in ``room``. If that is everything, the columns are about even."""
    height = sum(text.height + gap for text in texts) / 2
    while True:
        columns = fill_columns(texts, min(height, room), (0, second_x), gap, whole_up_to)
        if not columns.rest or height >= room:
            return columns
        height += max(3 * gap, height / 50)


def fill_columns(
    texts: Sequence[Text], room: float, lefts: Sequence[float], gap: float, whole_up_to: float = 0
) -> Columns:
    """Each in turn, to the full. A text no taller than ``whole_up_to`` is not divided."""
    waiting, placed, tallest = list(reversed(texts)), [], 0.0
    for x in lefts:
        y = 0.0
        while waiting:
            text = waiting.pop()
            if y + text.height > room:
                halves = text.split(room - y) if text.height > whole_up_to else None
                waiting.append(halves[1] if halves else text)
                if halves:
                    placed.append(Placed(halves[0], x, y))
                    y += halves[0].height
                break
            placed.append(Placed(text, x, y))
            y += text.height + gap
        tallest = max(tallest, y)
    return Columns(placed, tallest, waiting[::-1])
