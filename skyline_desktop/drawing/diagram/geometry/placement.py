"""Where parts sit in the picture: components on a body plan, modules in a honeycomb."""

import math
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter

from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.artwork.silhouettes import silhouette
from skyline_desktop.drawing.diagram.cards import Point
from skyline_desktop.drawing.theme import LIGHT

POD_RADIUS = 56
POD_PITCH = 124
LEG_REACH = 84
_GRID = 18
# The ring round a selected component, in its radii.
_RING = 1.5
_HEAD, _NECK, _TRUNK = range(3)
_REGIONS = {"head": _HEAD, "eye": _HEAD, "jaw": _HEAD, "horn": _HEAD, "neck": _NECK}


class Placement(NamedTuple):
    """Points are shares of the picture's width and height; the other figures are in its own units."""

    width: float
    height: float
    radius: float
    points: tuple[Point, ...]
    slopes: tuple[float, ...] = ()


@lru_cache(maxsize=128)
def mount(plan_id: str, anchors: tuple[str, ...]) -> Placement:
    """Components that share an anchor line up along the body; one with no room there takes the nearest free spot.

    None is pushed forward onto the neck or the head, where it would be taken for something else.
    """
    plan = PLANS[plan_id]
    radius = math.sqrt(plan.width * plan.height) * min(0.062, 0.19 / math.sqrt(len(anchors) + 4))
    apart = radius * 2.3
    sharing, seen = Counter(anchors), Counter[str]()
    points: dict[int, Point] = {}
    # Those that have an anchor to themselves choose first, so a crowd never pushes the eye off the head.
    for index in sorted(range(len(anchors)), key=lambda each: sharing[anchors[each]]):
        name = anchors[index]
        x, y, slope = plan.anchors[name]
        home = (x * plan.width, y * plan.height)
        along = (seen[name] - (min(sharing[name], 4) - 1) / 2) * apart * 1.02 if seen[name] < 4 else 0
        seen[name] += 1
        point = (home[0] + along * math.cos(math.radians(slope)), home[1] + along * math.sin(math.radians(slope)))
        region = _REGIONS.get(name, _TRUNK)
        adrift = along and all(math.dist(point, spot) > radius for spot in _body_spots(plan_id))
        if along and _region_at(plan_id, point) < region:
            adrift, point = True, home
        if adrift or any(math.dist(point, other) < apart for other in points.values()):
            spots = sorted(_body_spots(plan_id), key=lambda spot: math.dist(spot, point))
            free = (spot for spot in spots if all(math.dist(spot, other) >= apart for other in points.values()))
            point = next((spot for spot in free if _region_at(plan_id, spot) >= region), spots[index])
        points[index] = point
    shares = tuple(
        (min(max(x / plan.width, 0), 1), min(max(y / plan.height, 0), 1)) for _, (x, y) in sorted(points.items())
    )
    return Placement(plan.width, plan.height, radius, shares, tuple(plan.anchors[name].slope for name in anchors))


def _region_at(plan_id: str, point: Point) -> int:
    """Head, neck or trunk: that of the nearest anchor."""
    plan = PLANS[plan_id]
    places = {name: (x * plan.width, y * plan.height) for name, (x, y, _) in plan.anchors.items()}
    return _REGIONS.get(min(places, key=lambda name: math.dist(places[name], point)), _TRUNK)


@lru_cache(maxsize=128)
def skyline(plan_id: str, points: tuple[Point, ...], radius: float) -> tuple[tuple[float, float], ...]:
    """The top and bottom of each upright slice of a silhouette with its components, as shares of its height."""
    plan, mask = PLANS[plan_id], _mask(plan_id)
    reach_x, reach_y = radius * _RING / plan.width + 0.5 / len(mask), radius * _RING / plan.height
    slices = []
    for column, cover in enumerate(mask):
        # The shadow on the ground is too faint to count, but a thin tail is not.
        rows = [row for row, alpha in enumerate(cover) if alpha > 60]
        ys = [rows[0] / len(cover), (rows[-1] + 1) / len(cover)] if rows else []
        near = (y for x, y in points if abs(x - (column + 0.5) / len(mask)) < reach_x)
        ys += (y + way * reach_y for y in near for way in (-1, 1))
        slices.append((min(ys, default=1), max(ys, default=0)))
    return tuple(slices)


@cache
def _mask(plan_id: str) -> list[bytes]:
    """How opaque the silhouette is, column by column."""
    plan = PLANS[plan_id]
    columns, rows = int(plan.width // _GRID), int(plan.height // _GRID)
    mask = QImage(columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
    mask.fill(0)
    with QPainter(mask) as painter:
        silhouette(plan_id, LIGHT).render(painter)
    alpha = mask.convertToFormat(QImage.Format.Format_Alpha8)
    levels = bytes(alpha.constBits())
    return [levels[column :: alpha.bytesPerLine()] for column in range(columns)]


@cache
def _body_spots(plan_id: str) -> list[Point]:
    plan, mask = PLANS[plan_id], _mask(plan_id)
    return [
        ((column + 0.5) * plan.width / len(mask), (row + 0.5) * plan.height / len(cover))
        for column, cover in enumerate(mask)
        for row, alpha in enumerate(cover)
        if alpha > 200
    ]


@lru_cache(maxsize=128)
def honeycomb(count: int) -> Placement:
    """A tight, even cluster of pods on a broad base, with room below and beside it for legs."""
    reach = range(-math.isqrt(count) - 1, math.isqrt(count) + 2)
    cells = [(column + row % 2 / 2, row * math.sqrt(3) / 2) for row in reach for column in reach]

    def cluster(centre: Point) -> list[Point]:
        return sorted(cells, key=lambda cell: (round(math.dist(cell, centre), 6), cell[1], abs(cell[0])))[:count]

    def untidiness(chosen: list[Point]) -> float:
        middle = (sum(x for x, _ in chosen) / len(chosen), sum(y for _, y in chosen) / len(chosen))
        lopsided = sum((round(2 * middle[0] - x, 3), y) not in chosen for x, y in chosen)
        base = sum(y == max(low for _, low in chosen) for _, y in chosen)
        return round(sum(math.dist(cell, middle) ** 2 for cell in chosen) + lopsided - 0.3 * base, 6)

    centres = [(x, y / 10) for x in (0, 0.5) for y in range(-4, 5)]
    chosen = min(map(cluster, centres), key=untidiness) if count else [(0.0, 0.0)]
    xs, ys = [x * POD_PITCH for x, _ in chosen], [y * POD_PITCH for _, y in chosen]
    side = POD_RADIUS + (LEG_REACH * 0.8 if count < 7 else 14)
    left, top = min(xs) - side, min(ys) - POD_RADIUS - 8
    width, height = max(xs) + side - left, max(ys) + POD_RADIUS + LEG_REACH - top
    points = tuple(((x - left) / width, (y - top) / height) for x, y in zip(xs, ys, strict=True))
    return Placement(width, height, POD_RADIUS, points[:count])
