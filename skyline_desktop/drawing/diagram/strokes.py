"""The small marks that every part of a diagram is made of: text, boxes, bars and pips."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from skyline_desktop.drawing.diagram.cards import Bar, Fill, Line, Point
from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import DARK, Colors, faded, mixed
from skyline_desktop.statblocks.vocabulary import single_spaced

FACT_SIZE = 11
NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = Qt.BrushStyle.NoBrush
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_MOST_PIPS = 5
_BREAK = re.compile(r"(?<![×°])(?<!\bDC)(?<!\bcan)(?<!\(costs)\s+(?!ft\b|(?:STR|DEX|CON|INT|WIS|CHA)\b)")


@cache
def _font(size: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    # Unhinted widths hold at every zoom and on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(_font(size, bold))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


@lru_cache(maxsize=4096)
def _elided(text: str, size: int, bold: bool, width: float) -> str:
    text, metrics = single_spaced(text), _metrics(size, bold)
    # Names are bold.
    if bold:
        return fitted_name(text, width + 0.5, metrics.horizontalAdvance)
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width + 0.5)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: int,
    color: QColor,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line of plain text, cut to fit."""
    if text and rect.width() > 0:
        painter.setFont(_font(size, bold))
        painter.setPen(color)
        painter.drawText(rect, align | Qt.TextFlag.TextDontClip, _elided(text, size, bold, rect.width()))


def initials(name: str) -> str:
    """Of its first two words, and its number in a pack."""
    words = name.split()
    number = words.pop() if words and words[-1].isdigit() else ""
    return "".join(word[0] for word in words[:2]).upper() + number


def phrases(text: str) -> list[str]:
    """The words, but for those that mean little apart: "2× fire", "DC 14 CON", "30 ft", "can tear"."""
    return _BREAK.split(text.strip())


@lru_cache(maxsize=2048)
def wrapped(lines: tuple[Line, ...], width: float) -> tuple[Line, ...]:
    rows = []
    for line in lines:
        row = ""
        for word in phrases(line.text):
            if row and text_width(f"{row} {word}", FACT_SIZE) > width:
                rows.append(Line(row.removesuffix(" ·"), line.role))
                row = ""
            row = f"{row} {word}" if row else word.removeprefix("·")
        rows.append(Line(row, line.role))
    return tuple(rows)


def pen(color: QColor, width: float = 1, *, dashed: bool = False) -> QPen:
    stroke = QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashed:
        stroke.setDashPattern([2, 2.6])
    return stroke


def box(painter: QPainter, rect: QRectF, radius: float, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    painter.setPen(edge)
    painter.setBrush(fill or NO_BRUSH)
    painter.drawRoundedRect(rect, radius, radius)


def disc(painter: QPainter, centre: Point, radius: float, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    painter.setPen(edge)
    painter.setBrush(fill or NO_BRUSH)
    painter.drawEllipse(QPointF(*centre), radius, radius)


def shape(painter: QPainter, path: QPainterPath, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    painter.setPen(edge)
    painter.setBrush(fill or NO_BRUSH)
    painter.drawPath(path)


def outline(*points: Point, closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    if closed:
        path.closeSubpath()
    return path


def hatch(painter: QPainter, area: QPainterPath, color: QColor, width: float, step: float) -> None:
    """Diagonal lines as vectors; a pattern brush would be pixels on paper."""
    rect = area.boundingRect()
    starts = (rect.left() + index * step for index in range(1 + int((rect.width() + rect.height()) / step)))
    painter.save()
    painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
    # The clip hides their ends, and round ones would take six times as long.
    painter.setPen(QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap))
    painter.drawLines([QLineF(x, rect.top(), x - rect.height(), rect.bottom()) for x in starts])
    painter.restore()


def paint_bar(painter: QPainter, rect: QRectF, bar: Bar, scheme: Colors) -> None:
    radius = min(3.0, rect.height() / 2)
    box(painter, rect, radius, mixed(scheme.track, scheme.border, 0.6))
    start = 0.0
    for fill, end in bar.spans:
        if end <= start:
            continue
        # The last hit point must still show.
        span = QRectF(rect.x() + rect.width() * start, rect.y(), max(2, rect.width() * (end - start)), rect.height())
        color = fill_color(fill, scheme)
        if fill in ("loss", "gain"):
            box(painter, span, radius, faded(color, 0.4))
            area = QPainterPath()
            area.addRoundedRect(span, radius, radius)
            hatch(painter, area, color, 2, 6)
        elif fill == "shared":
            box(painter, span.adjusted(0.5, 0.5, -0.5, -0.5), radius, faded(color, 0.3), pen(color, 1.2))
        else:
            box(painter, span, radius, color)
        start = end
    for label, share in bar.marks:
        if share < 1:
            x = rect.x() + rect.width() * share
            painter.setPen(pen(scheme.text, 1.2) if label else pen(scheme.panel, 3))
            painter.drawLine(QLineF(x, rect.top() - 1, x, rect.bottom() + 1))


def fill_color(fill: Fill, scheme: Colors) -> QColor:
    role = {"gain": "health", "loss": "danger", "direct": "danger", "spare": "accent"}.get(fill, fill)
    # The light scheme's colours are dark enough for text, which is too heavy for a bar.
    return mixed(getattr(scheme, role), getattr(DARK, role), 0.45)


def paint_pips(
    painter: QPainter, right: float, y: float, wounds: int, pending: int, scheme: Colors, noun: str = ""
) -> float:
    """Wounds as diamonds, hollow while pending, ending at `right`. Returns where they begin.

    Too many to draw are a figure, which ``noun`` follows.
    """
    total = wounds + pending
    if total > _MOST_PIPS:
        count = f"{wounds} → {total}{noun}" if pending else f"{wounds}{noun}"
        width = text_width(count, FACT_SIZE)
        right -= width
        write(painter, QRectF(right, y - 7, width, 14), count, FACT_SIZE, scheme.danger)
        wounds, total, right = 1, 1, right - 2
    for index in range(total):
        x = right - 8 * (total - index) + 4
        diamond = outline((x, y - 4), (x + 2.8, y), (x, y + 4), (x - 2.8, y))
        shape(painter, diamond, scheme.danger if index < wounds else None, pen(scheme.danger))
    return right - 8 * total - (3 if total else 0)
