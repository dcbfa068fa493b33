"""What is on the map, and how it is painted."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from skyline_desktop.drawing.theme import Colors, colors, faded
from skyline_desktop.engine.model.geometry import SQUARE_FEET, arc_centers
from skyline_desktop.engine.model.state import Combatant, Encounter, Point, Side, has_arrived
from skyline_desktop.engine.queries import is_out
from skyline_desktop.ui.encounter.order.row_painter import side_color

ARC_FEET = 40
_TRIM = 7
"""Room around a token for its ring and its nose."""
_CENTER = Qt.AlignmentFlag.AlignCenter


class Token(NamedTuple):
    at: Point
    label: str
    side: Side
    facing: int | None
    out: bool
    ghostly: bool
    has_turn: bool
    selected: bool
    struck: bool
    nudge: int = 0
    """How many others stand on the same spot before it. Each is drawn a little further along."""


class Circle(NamedTuple):
    at: Point
    feet: int
    live: bool = True
    """False for a blast that the aimed part would make, before any damage is typed."""


class Wedge(NamedTuple):
    at: Point
    center: int
    degrees: int


class Lens(NamedTuple):
    """Feet to pixels."""

    origin: QPointF
    scale: float

    def pixel(self, at: Point) -> QPointF:
        return self.origin + QPointF(*at) * self.scale

    def feet(self, pixel: QPointF) -> tuple[float, float]:
        offset = (pixel - self.origin) / self.scale
        return offset.x(), offset.y()

    def square(self, pixel: QPointF) -> Point:
        x, y = self.feet(pixel)
        return round(x / SQUARE_FEET) * SQUARE_FEET, round(y / SQUARE_FEET) * SQUARE_FEET

    @property
    def radius(self) -> int:
        """Of a token."""
        return max(10, min(22, round(self.scale * SQUARE_FEET * 0.55)))

    def center(self, token: Token) -> QPointF:
        return self.pixel(token.at) + QPointF(1.3, 0.6) * (token.nudge * self.radius)

    def handle(self, token: Token) -> QPointF:
        """Where a selected token is turned from."""
        return self.center(token) + _toward(token.facing or 0) * (self.radius + 11)

    def bounds(self, token: Token) -> QRectF:
        reach = self.radius + 17
        return QRectF(self.center(token) - QPointF(reach, reach), self.center(token) + QPointF(reach, reach))


def token_of(combatant: Combatant, at: Point, state: Encounter, *, selected: bool, struck: bool) -> Token:
    numbered = re.fullmatch(r"(.+) ([0-9]+)", combatant.name)
    label = numbered[1][: 2 if len(numbered[2]) < 2 else 1] + numbered[2] if numbered else combatant.name[:3]
    ghostly = combatant.hidden or not has_arrived(combatant, state.clock)
    return Token(
        at,
        label,
        combatant.side,
        combatant.facing,
        is_out(combatant),
        ghostly,
        state.clock.turn == combatant.id,
        selected,
        struck,
    )


def wedges_of(combatant: Combatant) -> list[Wedge]:
    if combatant.at is None or combatant.facing is None:
        return []
    arcs = [
        figures.arc
        for part, figures in zip(combatant.parts, combatant.figures.parts, strict=True)
        if figures.arc and part.is_standing
    ]
    return [
        Wedge(combatant.at, center, degrees)
        for side, degrees in dict.fromkeys(arcs)
        for center in arc_centers(side, combatant.facing)
    ]


def _toward(degrees: float) -> QPointF:
    return QPointF(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def grid_feet(lens: Lens) -> int:
    return SQUARE_FEET << max(0, math.ceil(math.log2(9 / (lens.scale * SQUARE_FEET))))


def paint_grid(painter: QPainter, area: QRectF, lens: Lens) -> None:
    """Tokens stand in the middle of squares."""
    step = grid_feet(lens) * lens.scale
    corner = lens.origin + QPointF(1, 1) * (SQUARE_FEET * lens.scale / 2) - area.topLeft()
    xs = (round(area.left() + corner.x() % step + each * step) for each in range(int(area.width() / step) + 1))
    ys = (round(area.top() + corner.y() % step + each * step) for each in range(int(area.height() / step) + 1))
    painter.setPen(QPen(faded(colors().border, 0.5), 0))
    painter.drawLines(
        [*(QLineF(x, area.top(), x, area.bottom()) for x in xs), *(QLineF(area.left(), y, area.right(), y) for y in ys)]
    )


def paint_areas(painter: QPainter, lens: Lens, circles: list[Circle], wedges: list[Wedge]) -> None:
    scheme = colors()
    for wedge in wedges:
        reach = QPointF(ARC_FEET, ARC_FEET) * lens.scale
        painter.setPen(QPen(faded(scheme.accent, 0.5), 1))
        painter.setBrush(faded(scheme.accent, 0.12))
        box = QRectF(lens.pixel(wedge.at) - reach, lens.pixel(wedge.at) + reach)
        painter.drawPie(box, -16 * wedge.center - 8 * wedge.degrees, 16 * wedge.degrees)
    # Dashes and washes are slow, and a long chain's would only blur together.
    few = len(circles) <= 6
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, few)
    for position, circle in reversed(list(enumerate(circles))):
        color = scheme.muted if not circle.live else scheme.warning if position else scheme.danger
        painter.setPen(QPen(color, 1.4, Qt.PenStyle.DashLine) if few else QPen(color, 0))
        painter.setBrush(faded(color, 0.11) if few or not position else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(lens.pixel(circle.at), circle.feet * lens.scale, circle.feet * lens.scale)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def paint_tokens(painter: QPainter, lens: Lens, tokens: list[Token]) -> None:
    radius, ratio, scheme = lens.radius, painter.device().devicePixelRatioF(), colors()
    reach = radius + _TRIM
    corner = QPointF(reach, reach)
    for token in tokens:
        picture = _token_picture(token._replace(at=(0, 0), nudge=0), radius, ratio, scheme)
        painter.drawPixmap((lens.center(token) - corner).toPoint(), picture)


@lru_cache(maxsize=1024)
def _token_picture(token: Token, radius: int, ratio: float, scheme: Colors) -> QPixmap:
    reach = radius + _TRIM
    picture = QPixmap(QSize(2 * reach, 2 * reach) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(max(8, round(radius * 0.72)))
        painter.setFont(font)
        _paint_token(painter, QPointF(reach, reach), radius, token, scheme)
    return picture


def _paint_token(painter: QPainter, center: QPointF, radius: int, token: Token, scheme: Colors) -> None:
    ring: QColor = scheme.disabled if token.out else scheme.accent if token.selected else side_color(token.side, scheme)
    if token.facing is not None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ring)
        nose = ((0, radius + 6), (28, radius), (-28, radius))
        painter.drawPolygon(QPolygonF([center + _toward(token.facing + turn) * reach for turn, reach in nose]))
    if token.has_turn or token.selected:
        painter.setPen(QPen(scheme.warning if token.has_turn else faded(scheme.accent, 0.45), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(center, radius + 3, radius + 3)
    painter.setPen(QPen(ring, 2, Qt.PenStyle.DotLine if token.ghostly else Qt.PenStyle.SolidLine))
    painter.setBrush(scheme.danger if token.struck else scheme.inset)
    painter.drawEllipse(center, radius, radius)
    if token.out:
        painter.drawLine(center + _toward(135) * radius, center - _toward(135) * radius)
    painter.setPen(scheme.on_accent if token.struck else scheme.muted if token.out else scheme.text)
    painter.drawText(QRectF(QPointF(), center * 2), _CENTER, token.label)


def paint_handle(painter: QPainter, lens: Lens, token: Token) -> None:
    painter.setPen(QPen(colors().accent, 1.5))
    painter.setBrush(colors().panel)
    painter.drawEllipse(lens.handle(token), 3.5, 3.5)


def paint_ruler(painter: QPainter, start: QPointF, end: QPointF, feet: float) -> None:
    scheme = colors()
    painter.setPen(QPen(scheme.accent, 2, Qt.PenStyle.DashLine))
    painter.drawLine(start, end)
    text = f"{feet:.1f}".removesuffix(".0") + " ft"
    tag = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 12, painter.fontMetrics().height() + 4)
    tag.moveCenter((start + end) / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(scheme.accent)
    painter.drawRoundedRect(tag, 4, 4)
    painter.setPen(scheme.on_accent)
    painter.drawText(tag, _CENTER, text)
