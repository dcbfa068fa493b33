"""Shares pieces and panels out among pages."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from skyline_desktop.drawing.book.panels import Panel, heading
from skyline_desktop.drawing.book.pieces import Group, Ruled
from skyline_desktop.drawing.book.style import PT, Style
from skyline_desktop.drawing.pages.flow import Piece, Placed

GAP, _WIDEST_GAP = 9 * PT, 20 * PT
_LEAST_NOTES = 0.195
"""Of the page's height."""


class Linked(NamedTuple):
    """A piece with places that lead to stat blocks, each known by its position in the book."""

    piece: Piece
    links: list[tuple[QRectF, int]]

    @property
    def height(self) -> float:
        return self.piece.height

    def paint(self, painter: QPainter) -> None:
        self.piece.paint(painter)


@dataclass
class Page:
    """What lies within the margins, from the top down."""

    style: Style
    pieces: list[Piece] = field(default_factory=list)
    chapter: str = ""
    names: list[str] = field(default_factory=list)
    """Of the stat blocks on it, for the running head."""

    @property
    def room(self) -> float:
        """For one more piece."""
        return self.style.height - sum(piece.height + GAP for piece in self.pieces)

    def placed(self) -> Iterator[Placed]:
        """A little room left over is shared among the gaps."""
        gap = min(_WIDEST_GAP, GAP + max(0, self.room + GAP) / max(1, len(self.pieces) - 1))
        y = 0.0
        for piece in self.pieces:
            yield Placed(piece, 0, y)
            y += piece.height + gap

    def rule_the_rest(self) -> None:
        """Lines for the reader's notes, where much would be blank."""
        if self.room > _LEAST_NOTES * self.style.height:
            title = heading(self.style, "Your notes")
            lines = Ruled(self.style.width, self.room - title.height - GAP, self.style.scheme.border)
            self.pieces.append(Group([Placed(title, 0, GAP), Placed(lines, 0, GAP + title.height)], self.room))


def pour(pages: list[Page], items: Iterable[Piece | Panel], keep_whole: Collection[Panel] = ()) -> list[Panel]:
    """Adds to the last page, and to new ones. Gives each panel that was cut, once for each cut.

    Those in `keep_whole` are not cut if one page can hold them.
    """
    style, cuts = pages[-1].style, []
    for item in items:
        if not isinstance(item, Panel):
            if pages[-1].pieces and item.height > pages[-1].room:
                pages.append(Page(style))
            pages[-1].pieces.append(item)
            continue
        if item in keep_whole and pages[-1].room < item.whole.height <= style.height:
            pages.append(Page(style))
        rest: Panel | None = item
        while rest:
            piece, after = rest.cut(pages[-1].room)
            if piece is None and not pages[-1].pieces:
                piece, after = rest.force()
            if piece is not None:
                pages[-1].pieces.append(piece)
            rest = after
            if rest:
                if piece is not None:
                    cuts.append(item)
                pages.append(Page(style))
    return cuts
