"""Distances and arcs on the map."""

from collections.abc import Iterator
from itertools import count
from math import atan2, degrees, dist

from skyline_desktop.engine.state import Point

SQUARE_FEET = 5
_ARC_CENTERS = {"front": (0,), "right": (90,), "rear": (180,), "left": (270,), "flank": (90, 270)}
ARC_DIRECTIONS = tuple(_ARC_CENTERS)


def in_range(one: Point, other: Point, feet: int) -> bool:
    """Center to center, edge included."""
    across, down = one[0] - other[0], one[1] - other[1]
    return across * across + down * down <= feet * feet


def feet_between(one: Point, other: Point) -> float:
    return dist(one, other)


def bearing(origin: Point, toward: tuple[float, float]) -> float:
    """Degrees from +x toward +y."""
    return degrees(atan2(toward[1] - origin[1], toward[0] - origin[0])) % 360


def arc_centers(direction: str, facing: int) -> list[int]:
    return [(facing + offset) % 360 for offset in _ARC_CENTERS[direction]]


def in_arc(target: Point, facing: int, arc: tuple[str, int], attacker: Point) -> bool:
    toward = bearing(target, attacker)
    # The margin keeps an attacker exactly on the edge inside, whatever the rounding.
    return any(abs((toward - center + 180) % 360 - 180) <= arc[1] / 2 + 1e-9 for center in arc_centers(arc[0], facing))


def squares_around(center: Point) -> Iterator[Point]:
    """The center, then the squares about it, nearest first."""
    for ring in count():
        span = range(-ring, ring + 1)
        edge = [(x, y) for y in span for x in span if max(abs(x), abs(y)) == ring]
        for x, y in sorted(edge, key=lambda square: (square[0] ** 2 + square[1] ** 2, -square[0] - square[1])):
            yield center[0] + x * SQUARE_FEET, center[1] + y * SQUARE_FEET
