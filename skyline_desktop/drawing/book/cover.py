"""The front cover."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from skyline_desktop.drawing.book.articles import Article
from skyline_desktop.drawing.book.pieces import Group, Portrait, Slab, paint_grid
from skyline_desktop.drawing.book.style import DISPLAY, PT, SIDE, Style, shortened
from skyline_desktop.drawing.diagram.strokes import box, disc, pen
from skyline_desktop.drawing.pages.flow import Piece, Placed, Text
from skyline_desktop.drawing.theme import DARK, faded
from skyline_desktop.formats.book import blurb

_NIGHT, _GLOW, _TEAL = QColor("#0c141f"), QColor("#2b5278"), QColor("#3fd6c2")
_TITLE_SIZES = (54, 46, 38, 30, 24, 18)
_HERO_AT = 0.55


class _Backdrop(NamedTuple):
    style: Style
    height: float = 0

    def paint(self, painter: QPainter) -> None:
        style, rect = self.style, QRectF(QPointF(), self.style.paper)
        centre = (rect.width() / 2, rect.height() * _HERO_AT)
        line = style.scheme.border if style.scheme.is_plain else faded(_TEAL, 0.35)
        if not style.scheme.is_plain:
            glow = QRadialGradient(QPointF(*centre), rect.width() * 0.75)
            glow.setColorAt(0, _GLOW)
            glow.setColorAt(1, _NIGHT)
            painter.fillRect(rect, glow)
            paint_grid(painter, rect, faded(QColor(Qt.GlobalColor.white), 0.06))
        disc(painter, centre, rect.height() * 0.2, None, pen(line, 0.8 * PT))
        disc(painter, centre, rect.height() * 0.21, None, pen(line, 1.2 * PT, dashed=True))
        box(painter, rect.adjusted(22 * PT, 22 * PT, -22 * PT, -22 * PT), 0, None, pen(line, 0.8 * PT))


def cover(style: Style, title: str, author: str, articles: Sequence[Article]) -> Piece:
    """As large as the paper. The mightiest machine stands in the middle, with others of other shapes beneath."""
    plain, height = style.scheme.is_plain, style.paper.height()
    ink, muted, accent = (style.scheme.text,) * 3 if plain else (DARK.text, DARK.armor, _TEAL)
    drawn = sorted((each for each in articles if each.art), key=lambda each: -each.subject.figures.body.max_hp)
    shapes = {each.art.picture or each.art.plan: each.art for each in reversed(drawn) if each.art}
    arts = [each.art for each in drawn if each.art and shapes[each.art.picture or each.art.plan] is each.art]
    # With no picture, the title takes its place in the ring.
    width, middle = (0.86 * style.width, 0.19 * height) if arts else (0.34 * height, _HERO_AT * height)
    name, width = _title(style, shortened(title, 200), ink, width)
    placed = [Placed(_Backdrop(style), 0, 0)]
    placed.append(Placed(name, (style.paper.width() - width) / 2, middle - name.height / 2 - 14 * PT * bool(arts)))
    below = middle + name.height / 2 - 4 * PT if arts else 0.8 * height
    placed.append(Placed(Slab(60 * PT, 1.5 * PT, accent), style.paper.width() / 2 - 30 * PT, below))
    placed.append(Placed(style.text(style.line(shortened(author, 110), 15, ink, "", "center")), SIDE, below + 10 * PT))
    if arts:
        hero = Portrait(arts[0], style.width, 0.38 * height, style.scheme)
        placed.append(Placed(hero, SIDE, _HERO_AT * height - hero.height / 2))
    others, step = arts[1:5], style.width / 4
    for position, art in enumerate(others):
        x = SIDE + (position + (4 - len(others)) / 2) * step
        placed.append(Placed(Portrait(art, step - 12 * PT, 0.09 * height, style.scheme), x + 6 * PT, 0.79 * height))
    words = blurb([each.sheets for each in articles])
    placed.append(Placed(style.text(style.line(words, 11, muted, "", "center")), SIDE, 0.915 * height))
    return Group(placed, height)


def _title(style: Style, title: str, ink: QColor, width: float) -> tuple[Text, float]:
    """As large as fits with no word broken, in lines of about one length. Gives the width that it is centred in."""

    def set_in(points: int, width: float) -> Text:
        return style.text(style.line(title, points, ink, f"{DISPLAY}; font-weight:700", "center"), width)

    longest = max(map(len, title.split()), default=1) * 0.7 * PT
    fitting = (
        points
        for points in _TITLE_SIZES
        if longest * points < width and set_in(points, width).height < 0.18 * style.paper.height()
    )
    points = next(fitting, _TITLE_SIZES[-1])
    text = set_in(points, width)
    while longest * points < width * 0.95 and (narrower := set_in(points, width * 0.95)).height == text.height:
        text, width = narrower, width * 0.95
    return text, width
