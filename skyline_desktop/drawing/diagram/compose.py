"""Turns a subject into sprites: the one list of things to paint that the window, PNG and PDF all share."""

import math
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from skyline_desktop.drawing.artwork.pictures import decoded
from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.diagram.bodies import POD_SPAN, Chassis, Medallion, Picture, Pod, Silhouette
from skyline_desktop.drawing.diagram.callouts import (
    Callout,
    Details,
    Header,
    Leader,
    Legend,
    Nameplate,
    compact_width,
    full_height,
    rows_of,
)
from skyline_desktop.drawing.diagram.cards import Card, Line, Point, Subject
from skyline_desktop.drawing.diagram.geometry.layout import (
    NARROWEST_FULL,
    Arrangement,
    Box,
    Detail,
    Needs,
    Rows,
    Skyline,
    Slot,
    arrange,
    assign,
    callout_height,
    crosses,
    enters,
    most_slots,
    passes,
)
from skyline_desktop.drawing.diagram.geometry.nesting import MOST_NESTED, nest
from skyline_desktop.drawing.diagram.geometry.placement import Placement, honeycomb, mount, skyline
from skyline_desktop.drawing.diagram.markers import MARKER_SPAN, SHELL, Marker, Tie
from skyline_desktop.drawing.theme import Colors

HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_MARGIN = 6
_FOOTER = 28
_DETAILS = 50
_LEGEND_WIDTH = 136
_SMALLEST = (400, 250)
_OUT_OF_PLAY = 0.35


class Look(Protocol):
    """An immutable value that paints itself. Equal looks paint alike, so an unchanged one is never repainted."""

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        """`rect` starts at the origin. The caller saves and restores the painter."""


class Sprite(NamedTuple):
    role: str
    box: Box
    look: Look
    layer: int = 0
    card: Card | None = None  # what a click on it selects
    opacity: float = 1

    @property
    def key(self) -> tuple[str, str]:
        return self.role, self.card.title if self.card else ""


class Composition(NamedTuple):
    """Larger than was asked for, in the same proportions, where the subject needs more room."""

    width: float
    height: float
    picture: Box
    detail: Detail
    sprites: list[Sprite]

    def sprite_at(self, point: Point) -> Sprite | None:
        """What a click there means. Markers' rectangles overlap, so of those the nearest wins."""

        def distance(sprite: Sprite) -> float:
            return math.dist(point, sprite.box.at((0.5, 0.5)))

        hits = (
            sprite
            for sprite in self.sprites
            if sprite.card
            and sprite.role != "leader"
            and sprite.box.holds(point)
            and (sprite.role != "marker" or distance(sprite) < sprite.box.width * 0.42)
        )
        return min(hits, key=lambda sprite: (-sprite.layer, distance(sprite)), default=None)


def magnification(width: float, height: float) -> float:
    """Text grows with a large view, which would otherwise be a huge picture with tiny labels."""
    return max(1, min(width / 860, height / 500))


def could_be_full(subject: Subject, width: float, height: float) -> bool:
    """False where the parts are too many for full callouts, however little each says."""
    growth = _least_growth(width, height)
    room = Box(0, 0, width * growth, height * growth)
    return len(subject.parts) <= most_slots(room, NARROWEST_FULL, callout_height("full", 0))


def _least_growth(width: float, height: float) -> float:
    return max(1, _SMALLEST[0] / width, _SMALLEST[1] / height)


def compose(
    subject: Subject,
    width: float,
    height: float,
    selected: Collection[str] | None = None,
    *,
    header: bool = True,
    movable: bool = False,
    whole: bool = False,
) -> Composition:
    """`selected` holds parts' titles, and is None for a diagram that nobody can click.

    `movable` keeps the picture's rectangle clear and still, for parts to be dragged about in.
    `whole` gives up much of the picture's size to keep every fact.
    """
    mounted = _placement(subject)
    points = tuple(part.position or point for part, point in zip(subject.parts, mounted.points, strict=True))
    placement = mounted if movable else mounted._replace(points=points)
    nests = subject.kind == "machine" and 0 < len(points) <= MOST_NESTED and not (movable or subject.picture)
    heading = Header(subject.name, subject.subtitle, subject.whole, subject.tags)
    top = _MARGIN + (heading.height + 6 if header else 0)
    has_footer = selected is not None or subject.whole.label or subject.whole.facts
    bottom = _MARGIN + (_FOOTER + 4 if has_footer else 0)
    width, height, plan, places = _laid_out(
        width,
        height,
        (top, bottom),
        placement,
        points,
        skyline(subject.plan, points, placement.radius) if nests else (),
        tuple(part.facts for part in subject.parts),
        max(map(compact_width, subject.parts), default=0),
        details=selected is not None,
        whole=whole,
        in_order=subject.kind == "flexbot",
    )
    picture = plan.picture
    radius = placement.radius * math.sqrt(picture.width * picture.height / (placement.width * placement.height))
    sprites = [Sprite("body", picture, _body(subject), card=subject.whole)]
    if header:
        sprites.append(
            Sprite("header", Box(_MARGIN, _MARGIN, width - 2 * _MARGIN, heading.height), heading, 4, subject.whole)
        )
    opacity = 1 if subject.parts_in_play else _OUT_OF_PLAY
    for index, (part, (point, slot)) in enumerate(zip(subject.parts, places, strict=True)):
        chosen = selected is not None and part.title in selected
        box = slot.trimmed(full_height(part.facts, slot.box.width))
        rim = radius * 0.95 if subject.kind == "flexbot" else 0
        sprites += (
            _leader(part, (*slot.leader_start(point), point), rim, chosen, opacity),
            _marker(subject, index, placement, point, radius, selected=chosen)._replace(opacity=opacity),
            Sprite("callout", box, Callout(part, plan.detail, chosen), 4, part, opacity),
        )
    sprites += _ties(subject, [point for point, _ in places], max(radius, 6), opacity)
    sprites += _footer(subject, Box(_MARGIN, 0, width - 2 * _MARGIN, height - _MARGIN), plan, places, selected)
    return Composition(width, height, picture, plan.detail, sprites)


def body_sprites(subject: Subject) -> list[Sprite]:
    """The picture and its parts, with nothing written, in the picture's own units. An author's art stays bare."""
    subject = replace(subject, parts=tuple(replace(part, cover="none") for part in subject.parts))
    placement = _placement(subject)
    picture = Box(0, 0, placement.width, placement.height)
    markers = (
        _marker(subject, index, placement, picture.at(part.position or point), placement.radius, selected=False)
        for index, (part, point) in enumerate(zip(subject.parts, placement.points, strict=True))
    )
    return [Sprite("body", picture, _body(subject)), *(() if subject.picture else markers)]


def paint_sprites(painter: QPainter, sprites: list[Sprite], scheme: Colors) -> None:
    for sprite in sorted(sprites, key=lambda sprite: sprite.layer):
        painter.save()
        painter.setRenderHints(HINTS)
        painter.translate(sprite.box.x, sprite.box.y)
        sprite.look.paint(painter, QRectF(0, 0, sprite.box.width, sprite.box.height), scheme)
        painter.restore()


def _marker(
    subject: Subject, index: int, placement: Placement, point: Point, radius: float, *, selected: bool
) -> Sprite:
    part = subject.parts[index]
    look: Look
    if subject.kind == "flexbot":
        look, side = Pod.of(part, selected=selected), radius * POD_SPAN
    else:
        look = Marker(part.kind, part.state, placement.slopes[index], selected, part.threatened, part.flash, part.cover)
        side = max(radius, 6) * MARKER_SPAN
    return Sprite("marker", Box(point[0] - side / 2, point[1] - side / 2, side, side), look, 2, part)


def _placement(subject: Subject) -> Placement:
    if subject.kind == "flexbot":
        return honeycomb(len(subject.parts))
    if subject.kind == "creature":
        return Placement(260, 260, 0, ())
    # Dragged components still count here, so that dragging one does not move the others.
    placed = mount(subject.plan, tuple(part.anchor for part in subject.parts))
    if not subject.picture:
        return placed
    image = decoded(subject.picture)
    # A sliver of a picture is stretched, to leave room for components.
    ratio = min(max(image.width() / image.height(), 0.25), 5)
    width = math.sqrt(placed.width * placed.height * ratio)
    return Placement(width, width / ratio, placed.radius, placed.points, (0,) * len(placed.points))


def _body(subject: Subject) -> Look:
    if subject.kind == "flexbot":
        return Chassis(len(subject.parts))
    if subject.kind == "creature":
        return Medallion(subject.whole, subject.name)
    powered = subject.whole.state != "destroyed"
    if subject.picture:
        return Picture(subject.picture, powered)
    if not powered:
        return Silhouette(subject.plan, "off")
    return Silhouette(subject.plan, "alert" if any(tag.own and not tag.pending for tag in subject.tags) else "on")


@lru_cache(maxsize=256)
def _laid_out(
    width: float,
    height: float,
    margins: tuple[float, float],
    placement: Placement,
    shares: tuple[Point, ...],
    outline: Skyline,
    facts: tuple[tuple[Line, ...], ...],
    narrow: float,
    *,
    details: bool,
    whole: bool,
    in_order: bool,
) -> tuple[float, float, Arrangement, list[tuple[Point, Slot]]]:
    @cache
    def rows(callout_width: float) -> list[Rows]:
        return [rows_of(lines, callout_width) for lines in facts]

    size, radius = (placement.width, placement.height), placement.radius / placement.width
    needs = Needs(size, placement.points, radius, outline, rows, narrow, _DETAILS - _FOOTER if details else 0, whole)
    top, bottom = margins
    growth = _least_growth(width, height)
    while True:
        room = Box(_MARGIN, top, width * growth - 2 * _MARGIN, height * growth - top - bottom)
        if plan := arrange(room, needs):
            break
        growth *= 1.03
    nested = nest(room, needs, plan.merit) if outline else None
    plan = nested or plan
    points = [plan.picture.at(share) for share in shares]
    places = list(zip(points, plan.slots if nested else assign(plan.slots, points), strict=True))
    if in_order:
        # Any pod can stand for any module, so the callouts may as well read in the modules' order.
        places.sort(key=lambda place: plan.slots.index(place[1]))
    return width * growth, height * growth, plan, places


def _leader(card: Card, points: tuple[Point, Point, Point], rim: float, selected: bool, opacity: float) -> Sprite:
    """Stops `rim` short of its last point."""
    start, bend, end = points
    share = max(0, 1 - rim / (math.dist(bend, end) or 1))
    points = (start, bend, (bend[0] + (end[0] - bend[0]) * share, bend[1] + (end[1] - bend[1]) * share))
    box, inside = _around(points, 3)
    look = Leader(inside, selected, card.state == "torn")
    return Sprite("leader", box, look, 3 if selected and rim else 1, card, opacity)


def _ties(subject: Subject, points: list[Point], radius: float, opacity: float) -> Iterator[Sprite]:
    """From each cover to the rim of what it covers."""
    places = {part.title: point for part, point in zip(subject.parts, points, strict=True)}
    for part in subject.parts:
        for title in part.covered_by:
            start, (x, y) = places[title], places[part.title]
            share = min(1, SHELL * radius / (math.dist(start, (x, y)) or 1))
            box, ends = _around((start, (x + (start[0] - x) * share, y + (start[1] - y) * share)), radius)
            yield Sprite(f"tie to {part.title}\n{title}", box, Tie(ends, radius * 0.2), 3, opacity=opacity)


def _around(points: tuple[Point, ...], margin: float) -> tuple[Box, tuple[Point, ...]]:
    """A rectangle round a line, and the line's points within it."""
    xs, ys = zip(*points, strict=True)
    box = Box(min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)
    return box, tuple((x - box.x, y - box.y) for x, y in points)


def _footer(
    subject: Subject, page: Box, plan: Arrangement, places: list[tuple[Point, Slot]], selected: Collection[str] | None
) -> Iterator[Sprite]:
    whole = subject.whole
    on_whole = selected is not None and not selected
    shortened = plan.detail != "full" and selected is not None
    shown = next((part for part in reversed(subject.parts) if part.title in (selected or ())), None)
    y = page.bottom - (_DETAILS + _FOOTER) // 2 if shortened else page.bottom - _FOOTER
    if shortened and shown:
        plate = Nameplate(whole.label, whole.aim, (), selected=False)
        yield Sprite("callout", Box(page.right - plate.width, y, plate.width, _FOOTER), plate, 4, whole)
        strip = Box(page.x, page.bottom - _DETAILS, page.width - plate.width - 6, _DETAILS)
        yield Sprite("details", strip, Details(shown), 4, shown)
        return
    plate = Nameplate(whole.label, whole.aim, whole.facts, on_whole and bool(subject.parts))
    if not whole.label and not whole.facts:
        return
    left = page.x
    if subject.legend and subject.parts and plate.width + _LEGEND_WIDTH <= page.width:
        yield Sprite("legend", Box(page.x, y, _LEGEND_WIDTH, _FOOTER), Legend(subject.kind == "flexbot"), 4)
        left += _LEGEND_WIDTH
    belly = PLANS[subject.plan].anchors["body"] if subject.kind == "machine" else None
    target = plan.picture.at(belly[:2] if belly and not subject.picture else (0.5, 0.5))
    width = min(plate.width, page.width)
    box = Box(int(max(left, min(target[0] - width / 2, page.right - width))), y, width, _FOOTER)
    yield Sprite("callout", box, plate, 4, whole)
    start, bend = Slot(box, "bottom").leader_start(target)
    blocked = any(
        enters(start, target, slot.box)
        or any(crosses(start, target, *line) for line in pairwise((*slot.leader_start(point), point)))
        or passes(bend, target, point, plan.picture.width / 24)
        for point, slot in places
    )
    # The Body needs no leader to be understood, so it gives way to the others, and runs behind the legs.
    if belly and not blocked and bend[0] == target[0]:
        yield _leader(whole, (start, bend, target), 0, selected=False, opacity=0.7)._replace(layer=-1)
