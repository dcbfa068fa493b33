"""Components as they sit on the body: a shape for each kind, and a pattern for each state."""

import math
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from skyline_desktop.drawing.diagram.cards import Cover, Point, State
from skyline_desktop.drawing.diagram.strokes import disc, hatch, outline, pen, shape
from skyline_desktop.drawing.icons import paint_icon
from skyline_desktop.drawing.theme import ALERT, DARK, Colors, faded, mixed

# A marker's rectangle is this many radii across: room for the ring that shows it is selected.
MARKER_SPAN = 3.5
# The rim round a covered component, in radii.
SHELL = 1.16
_UPRIGHT = ("eye", "sac", "horn", "other")


class Glyph(NamedTuple):
    """Drawn around the origin, about 1 in radius, facing left."""

    body: QPainterPath
    fittings: QPainterPath  # bare metal, over the body
    gleam: QPainterPath
    seams: QPainterPath


class Marker(Struct, frozen=True):
    kind: str
    state: State
    slope: float = 0
    selected: bool = False
    threatened: bool = False
    flash: float = 0
    cover: Cover = "none"

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        radius = rect.width() / MARKER_SPAN
        painter.translate(rect.center())
        painter.scale(radius, radius)
        paint_halo(painter, 1.55, 1 / radius, scheme, self.selected, self.threatened, self.flash)
        if self.cover == "exposed":
            _paint_rays(painter, scheme)
        painter.save()
        self._paint_glyph(painter, radius, scheme)
        painter.restore()
        if self.cover in ("partial", "total"):
            _paint_shell(painter, radius, scheme, total=self.cover == "total")

    def _paint_glyph(self, painter: QPainter, radius: float, scheme: Colors) -> None:
        if self.kind not in _UPRIGHT:
            painter.rotate(max(-35, min(35, self.slope)))
        if self.kind == "horn":
            painter.scale(1.25, 1.25)
        glyph = _glyphs().get(self.kind) or _glyphs()["other"]
        line = max(0.085, 0.9 / radius)
        edge = pen(scheme.ink, line)
        if self.state == "torn":
            whole = glyph.body.united(glyph.fittings)
            shape(painter, whole, faded(scheme.panel, 0.85), pen(scheme.text, line * 1.1, dashed=True))
            return
        color = state_color(self.state, scheme)
        shape(painter, glyph.body, color, edge)
        if self.state == "intact":
            shape(painter, glyph.gleam, faded(QColor("white"), 0.7))
        elif self.state == "damaged":
            hatch(painter, glyph.body, faded(scheme.ink, 0.7), line, max(0.42, 4 / radius))
        shape(painter, glyph.seams, None, edge)
        shape(painter, glyph.fittings, scheme.frame if self.state == "destroyed" else scheme.metal, edge)
        if self.state == "destroyed":
            paint_cross(painter, 0.62, line * 2, scheme)


class Tie(Struct, frozen=True):
    """Joins a component to the one that it covers."""

    points: tuple[Point, ...]
    width: float

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        line = outline(*self.points, closed=False)
        shape(painter, line, None, pen(scheme.ink, self.width * 1.8))
        disc(painter, self.points[0], self.width * 1.5, scheme.toned(DARK.shared), pen(scheme.ink, self.width * 0.4))
        shape(painter, line, None, pen(scheme.toned(DARK.shared), self.width))


def _paint_shell(painter: QPainter, radius: float, scheme: Colors, *, total: bool) -> None:
    """A rim with a shield; or, where nothing gets through, a lid with a lock."""
    color, line = scheme.toned(DARK.shared), max(0.085, 0.9 / radius)
    disc(painter, (0, 0), SHELL, faded(scheme.ink, 0.72 if total else 0.2), pen(scheme.ink, 0.2 + 2 * line))
    disc(painter, (0, 0), SHELL, None, pen(color, 0.2))
    if total:
        paint_icon(painter, "lock", QRectF(-0.72, -0.76, 1.44, 1.44), scheme.toned(DARK.text))
    else:
        disc(painter, (0.85, 0.85), 0.58, color, pen(scheme.ink, line))
        paint_icon(painter, "shield", QRectF(0.4, 0.42, 0.9, 0.9), scheme.ink)


def _paint_rays(painter: QPainter, scheme: Colors) -> None:
    reaches = ((1.68 if step % 2 else 1.1, step * math.tau / 24) for step in range(24))
    star = outline(*((reach * math.sin(turn), reach * math.cos(turn)) for reach, turn in reaches))
    shape(painter, star, scheme.toned(ALERT), pen(scheme.ink, 0.08))


def state_color(state: State, scheme: Colors) -> QColor:
    """Parts are lit from within and edged in ink, so they are as bright in either scheme."""
    if state == "destroyed":
        return mixed(scheme.ink, DARK.danger, 0.22)
    return scheme.toned(QColor("#ffc247" if state == "damaged" else "#3fd6c2"))


def paint_cross(painter: QPainter, reach: float, width: float, scheme: Colors) -> None:
    cross = _lines((-reach, -reach, reach, reach), (-reach, reach, reach, -reach))
    shape(painter, cross, None, pen(scheme.ink, width * 2))
    shape(painter, cross, None, pen(DARK.danger, width))


def paint_halo(
    painter: QPainter, radius: float, pixel: float, scheme: Colors, selected: bool, threatened: bool, flash: float
) -> None:
    """What is happening to a part, as rings round the origin."""
    if flash:
        disc(painter, (0, 0), radius * (1.05 - 0.3 * flash), faded(scheme.warning, 0.7 * flash))
    if threatened:
        disc(painter, (0, 0), radius * 0.9, faded(scheme.danger, 0.38), pen(scheme.danger, 1.2 * pixel))
    if selected:
        disc(painter, (0, 0), radius, faded(scheme.accent, 0.14), pen(scheme.accent, 1.8 * pixel, dashed=True))


def _joined(*paths: QPainterPath) -> QPainterPath:
    whole = QPainterPath()
    for path in paths:
        whole.addPath(path)
    return whole


def _lines(*ends: tuple[float, float, float, float]) -> QPainterPath:
    return _joined(*(outline((x1, y1), (x2, y2), closed=False) for x1, y1, x2, y2 in ends))


def _slab(left: float, top: float, right: float, bottom: float, corner: float = 0.08) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(left, top, right - left, bottom - top), corner, corner)
    return path


def _ring(x: float, y: float, radius: float) -> QPainterPath:
    return _slab(x - radius, y - radius, x + radius, y + radius, radius)


def _curve(x: float, y: float, *bends: tuple[float, float, float, float]) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(x, y)
    for bend in bends:
        path.quadTo(*bend)
    return path


@cache
def _glyphs() -> dict[str, Glyph]:
    return {
        "eye": Glyph(
            _ring(0, 0, 0.66),
            _joined(_ring(0, 0, 0.88), _ring(0, 0, 0.66)),
            _ring(0, 0, 0.3),
            _joined(_ring(0, 0, 0.3), _lines((-0.66, 0, -0.3, 0), (0.3, 0, 0.66, 0))),
        ),
        "canister": Glyph(
            _slab(-1.05, -0.52, 1.05, 0.52, 0.48),
            _joined(_slab(-0.68, -0.6, -0.42, 0.6), _slab(0.42, -0.6, 0.68, 0.6), _slab(1.02, -0.2, 1.24, 0.2)),
            _slab(-0.85, -0.34, 0.85, -0.16),
            QPainterPath(),
        ),
        "cell": Glyph(
            _slab(-0.8, -0.62, 0.8, 0.62, 0.1),
            _joined(_slab(-1.02, -0.72, -0.72, 0.72), _slab(0.72, -0.72, 1.02, 0.72)),
            outline((0.2, -0.5), (-0.36, 0.1), (-0.04, 0.1), (-0.2, 0.5), (0.36, -0.1), (0.04, -0.1)),
            _lines((-0.52, -0.62, -0.52, 0.62), (0.52, -0.62, 0.52, 0.62)),
        ),
        "dish": Glyph(
            _curve(-1.15, -0.3, (-0.1, -0.55, 0.95, -0.85), (0.9, 0.1, 0.1, 0.26), (-0.7, 0.4, -1.15, -0.3)),
            _joined(outline((-0.1, 0.28), (0.26, 0.22), (0.52, 0.8), (-0.4, 0.8)), _ring(-0.24, -1.02, 0.17)),
            _curve(-0.9, -0.24, (0, -0.42, 0.74, -0.66), (0.1, -0.1, -0.9, -0.24)),
            _lines((-0.1, -0.55, -0.22, -0.9), (-0.7, -0.42, -0.3, -0.9), (0.46, -0.7, -0.1, -0.96)),
        ),
        "weapon": Glyph(
            outline((-0.45, -0.5), (0.6, -0.62), (1.05, -0.3), (1.05, 0.22), (0.7, 0.36), (-0.25, 0.36), (-0.45, 0.2)),
            _joined(
                _slab(-1.35, -0.42, -0.45, -0.17),
                _slab(-1.15, -0.08, -0.45, 0.17),
                outline((0.05, 0.36), (0.55, 0.36), (0.72, 0.76), (-0.12, 0.76)),
            ),
            outline((-0.32, -0.4), (0.56, -0.5), (0.76, -0.34), (-0.32, -0.26)),
            _lines((0.2, -0.1, 0.14, 0.18), (0.46, -0.1, 0.4, 0.18), (0.72, -0.1, 0.66, 0.18)),
        ),
        "horn": Glyph(
            _curve(-0.45, 0.66, (-0.55, -0.7, 0.85, -1.15), (0.1, -0.4, 0.42, 0.66)),
            _slab(-0.6, 0.56, 0.56, 0.88),
            _curve(-0.3, 0.4, (-0.36, -0.5, 0.4, -0.88), (-0.14, -0.36, -0.3, 0.4)),
            _lines((-0.42, 0.2, 0.3, 0.26), (-0.32, -0.24, 0.28, -0.1)),
        ),
        "plate": Glyph(
            outline((-0.95, -0.45), (-0.55, -0.78), (0.95, -0.66), (0.85, 0.3), (0, 0.88), (-0.8, 0.4)),
            _joined(_ring(-0.52, -0.36, 0.11), _ring(0.58, -0.34, 0.11), _ring(0, 0.5, 0.11)),
            outline((-0.52, -0.68), (0.84, -0.57), (0.83, -0.46), (-0.66, -0.55)),
            _lines((-0.86, 0, 0, 0.2), (0, 0.2, 0.88, -0.06)),
        ),
        "sac": Glyph(
            _curve(
                -0.5, -0.62, (-1.15, -0.2, -1, 0.3), (-0.8, 0.9, 0, 0.9), (0.8, 0.9, 1, 0.3), (1.15, -0.2, 0.5, -0.62)
            ),
            _slab(-0.6, -0.86, 0.6, -0.56),
            _curve(-0.52, -0.38, (-1, 0, -0.74, 0.44), (-0.66, 0, -0.52, -0.38)),
            _joined(_curve(-0.2, -0.6, (-0.6, 0.2, -0.3, 0.86)), _curve(0.2, -0.6, (0.6, 0.2, 0.3, 0.86))),
        ),
        "other": Glyph(
            outline((-0.9, 0), (-0.45, -0.78), (0.45, -0.78), (0.9, 0), (0.45, 0.78), (-0.45, 0.78)),
            _ring(0, 0, 0.3),
            outline((-0.74, -0.04), (-0.38, -0.65), (0.38, -0.65), (0.3, -0.5), (-0.3, -0.5), (-0.58, -0.04)),
            _lines((0.3, 0, 0.9, 0), (-0.15, 0.26, -0.45, 0.78)),
        ),
    }
