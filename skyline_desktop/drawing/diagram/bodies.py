"""What stands in the middle of a diagram: a silhouette, an author's picture, a flexbot's pods or a medallion."""

import math
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from skyline_desktop.drawing.artwork.pictures import decoded
from skyline_desktop.drawing.artwork.silhouettes import Lights, silhouette
from skyline_desktop.drawing.diagram.cards import Card, Line, Point
from skyline_desktop.drawing.diagram.geometry.placement import POD_PITCH, POD_RADIUS, honeycomb
from skyline_desktop.drawing.diagram.markers import paint_cross, paint_halo, state_color
from skyline_desktop.drawing.diagram.strokes import (
    CENTRE,
    box,
    disc,
    fill_color,
    hatch,
    initials,
    outline,
    pen,
    shape,
    write,
)
from skyline_desktop.drawing.icons import outlines, paint_icon
from skyline_desktop.drawing.theme import DARK, Colors, faded, mixed

# A pod's rectangle is this many radii across.
POD_SPAN = 2.4


class Silhouette(Struct, frozen=True):
    plan: str
    lights: Lights

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        silhouette(self.plan, scheme, lights=self.lights).render(painter, rect)


class Picture(Struct, frozen=True):
    data: str
    powered: bool

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        painter.setOpacity(1 if self.powered else 0.5)
        image = decoded(self.data)
        if scheme.is_plain:
            alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
            image = image.convertToFormat(QImage.Format.Format_Grayscale8)
            image.setAlphaChannel(alpha)
        painter.drawImage(rect, image)


class Chassis(Struct, frozen=True):
    """The links between a flexbot's modules, and the legs that it stands on."""

    count: int

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        cluster = honeycomb(self.count)
        painter.scale(rect.width() / cluster.width, rect.height() / cluster.height)
        pods = [(x * cluster.width, y * cluster.height) for x, y in cluster.points]
        ground = cluster.height - 12
        # Players who have seen no module yet get one blank pod.
        pods = pods or [(cluster.width / 2, POD_RADIUS + 8)]
        shadow = QPainterPath()
        shadow.addEllipse(QRectF(4, ground - 9, cluster.width - 8, 18))
        shape(painter, shadow, faded(scheme.ink, 0.55 if scheme.is_dark else 0.1))
        lowest = sorted(pod for pod in pods if pod[1] > max(y for _, y in pods) - 1)
        for way, (x, y) in ((-1, lowest[0]), (1, lowest[-1])):
            _paint_leg(painter, (x, y + 30), (x + way * 34, y + 76), (x + way * 26, ground - 3), scheme, far=True)
            _paint_leg(painter, (x + way * 30, y + 28), (x + way * 88, y + 52), (x + way * 104, ground), scheme)
        for first, second in combinations(pods, 2):
            if math.dist(first, second) < POD_PITCH * 1.05:
                link = outline(first, second, closed=False)
                for color, width in ((scheme.ink, 34), (scheme.metal, 29), (scheme.ink, 11), (DARK.accent, 5)):
                    shape(painter, link, None, pen(scheme.toned(color), width))
        if not self.count:
            _paint_hexagon_shell(painter, pods[0], scheme)


class Pod(Struct, frozen=True):
    card: Card
    selected: bool

    @classmethod
    def of(cls, card: Card, *, selected: bool) -> "Pod":
        """Without the figures, so that a hit shared by twenty modules does not repaint twenty pods."""
        flash = 0 if card.only_shared else card.flash
        bare = replace(card, value=Line(""), bar=None, health=0, lines=(), annotation="", notes="", flash=flash)
        return cls(bare, selected)

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        card = self.card
        scale = rect.width() / POD_SPAN / POD_RADIUS
        painter.translate(rect.center())
        painter.scale(scale, scale)
        paint_halo(painter, POD_RADIUS * 1.13, 1 / scale, scheme, self.selected, card.threatened, card.flash)
        _paint_hexagon_shell(painter, (0, 0), scheme)
        color = DARK.shared if card.only_shared else state_color(card.state, scheme)
        face = _hexagon(41)
        failed = card.state == "destroyed"
        shape(painter, face, mixed(scheme.ink, color, 0.14), pen(DARK.danger if failed else color, 3))
        if card.state == "damaged":
            hatch(painter, face, faded(color, 0.3), 1.2 if card.only_shared else 5, 13)
        name = f"module-{card.kind}" if f"module-{card.kind}" in outlines() else "module"
        paint_icon(painter, name, QRectF(-24, -24, 48, 48), DARK.disabled if failed else color)
        if failed:
            paint_cross(painter, 21, 6, scheme)
        # Tags keep a size that can be read, however small the pod.
        tag = max(12, min(6.5 / scale, 18))
        corners = ((36, -36), (36, 36))
        for (x, y), (badge, role) in zip(corners, card.badges, strict=False):
            disc(painter, (x, y), tag, getattr(DARK, role), pen(scheme.ink, 2))
            paint_icon(painter, badge, QRectF(x - tag * 0.72, y - tag * 0.76, tag * 1.44, tag * 1.44), scheme.ink)
        if card.aim:
            painter.translate(-36, -36)
            painter.scale(tag / 7.5, tag / 7.5)
            box(painter, QRectF(-7, -7, 14, 14), 3, scheme.hover, pen(scheme.ink, 0.8))
            write(painter, QRectF(-7, -7, 14, 14), card.aim.upper(), 10, scheme.text, bold=True, align=CENTRE)


class Medallion(Struct, frozen=True):
    """A creature, which has no parts: its initials in a ring of its health."""

    card: Card
    name: str

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        painter.translate(rect.center())
        painter.scale(rect.width() / 240, rect.width() / 240)
        down = self.card.state == "destroyed"
        for step in range(60):
            x, y = math.sin(step * math.tau / 60), math.cos(step * math.tau / 60)
            reach = 111 if step % 5 == 0 else 114
            shape(painter, outline((x * reach, y * reach), (x * 118, y * 118)), None, pen(scheme.border, 1.5))
        disc(painter, (0, 0), 99, None, pen(mixed(scheme.track, scheme.border, 0.6), 11))
        start = 0.0
        for fill, end in self.card.bar.spans if self.card.bar else ():
            if end > start:
                stroke = pen(faded(fill_color(fill, scheme), 0.55 if fill in ("loss", "gain") else 1), 11)
                stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
                painter.setPen(stroke)
                painter.drawArc(QRectF(-99, -99, 198, 198), round(1440 - start * 5760), round((start - end) * 5760))
                start = end
        disc(painter, (0, 0), 86, scheme.selection, pen(scheme.border, 1.5))
        figure = mixed(scheme.metal, scheme.selection, 0.7 if down else 0.25)
        bust, face = QPainterPath(), QPainterPath()
        bust.addRoundedRect(QRectF(-58, 12, 116, 120), 46, 40)
        face.addEllipse(QRectF(-85, -85, 170, 170))
        shape(painter, bust.intersected(face), figure)
        disc(painter, (0, -27), 32, figure)
        write(painter, QRectF(-44, 28, 88, 42), initials(self.name), 28, scheme.text, bold=True, align=CENTRE)
        if down:
            paint_cross(painter, 44, 7, scheme)


def _hexagon(radius: float) -> QPainterPath:
    return outline(
        *((radius * math.sin(step * math.tau / 6), radius * math.cos(step * math.tau / 6)) for step in range(6))
    )


def _paint_hexagon_shell(painter: QPainter, centre: Point, scheme: Colors) -> None:
    """Six armor plates, lit from the upper left."""
    shell = _hexagon(POD_RADIUS).translated(*centre)
    corners = [(corner.x(), corner.y()) for corner in shell.toFillPolygon().toList()]
    for side, light in enumerate((-0.4, -0.2, 0.3, 0.7, 0.15, -0.25)):
        tone = mixed(scheme.armor, scheme.shine if light > 0 else scheme.frame, abs(light))
        shape(painter, outline(centre, corners[side], corners[side + 1]), tone, pen(scheme.ink, 1.2))
    shape(painter, shell, None, pen(scheme.ink, 2.5))
    shape(painter, _hexagon(44).translated(*centre), scheme.ink)


def _paint_leg(painter: QPainter, hip: Point, knee: Point, foot: Point, scheme: Colors, *, far: bool = False) -> None:
    edge = pen(scheme.ink, 2.2)
    metal = scheme.frame if far else scheme.metal
    armor = mixed(scheme.frame, scheme.metal, 0.6) if far else scheme.armor
    thigh = outline(hip, knee, closed=False)
    shape(painter, thigh, None, pen(scheme.ink, 19))
    shape(painter, thigh, None, pen(metal, 14.5))
    way = math.copysign(1, knee[0] - hip[0])

    def along(share: float, out: float) -> Point:
        return knee[0] + (foot[0] - knee[0]) * share + out * way, knee[1] + (foot[1] - knee[1]) * share

    shape(painter, outline(along(0.5, -6), along(0.5, 7), along(0.85, 5), foot, along(0.8, -5)), metal, edge)
    plate = outline(along(-0.16, 2), along(0, 16), along(0.3, 17), along(0.72, 7), along(0.6, -7), along(0.1, -10))
    shape(painter, plate, armor, edge)
    disc(painter, knee, 10, metal, edge)
    disc(painter, knee, 4, scheme.ink)
