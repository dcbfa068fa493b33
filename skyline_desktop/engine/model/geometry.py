"""Distances, arcs and areas on the map."""

from collections.abc import Iterator
from itertools import count
from math import atan2, degrees, dist, hypot

from skyline_desktop.engine.model.state import Placement, Point
from skyline_desktop.statblocks.ability_terms import CreatureSize, Shape

SQUARE_FEET = 5
SPACE_FEET: dict[CreatureSize, int] = {"tiny": 5, "small": 5, "medium": 5, "large": 10, "huge": 15, "gargantuan": 20}
_MARGIN = 1e-9
"""Keeps what is exactly on an edge inside, whatever the rounding."""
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
    return any(
        abs((toward - center + 180) % 360 - 180) <= arc[1] / 2 + _MARGIN for center in arc_centers(arc[0], facing)
    )


def squares_around(center: Point) -> Iterator[Point]:
    """The center, then the squares about it, nearest first."""
    for ring in count():
        span = range(-ring, ring + 1)
        edge = [(x, y) for y in span for x in span if max(abs(x), abs(y)) == ring]
        for x, y in sorted(edge, key=lambda square: (square[0] ** 2 + square[1] ** 2, -square[0] - square[1])):
            yield center[0] + x * SQUARE_FEET, center[1] + y * SQUARE_FEET


def feet_apart(one: Point, one_space: int, other: Point, other_space: int) -> int:
    """Between the nearest squares of two spaces, in whole squares: 5 is next to each other."""
    spaces = (one_space + other_space) / 2
    gap = hypot(max(0, abs(one[0] - other[0]) - spaces), max(0, abs(one[1] - other[1]) - spaces))
    return (int(gap) // SQUARE_FEET + 1) * SQUARE_FEET


def direction_to(origin: Point, toward: Point) -> tuple[float, float]:
    length = dist(origin, toward)
    return ((toward[0] - origin[0]) / length, (toward[1] - origin[1]) / length) if length else (1.0, 0.0)


def from_edge(shape: Shape, feet: int, width_feet: int, user: Point, space: int, toward: Point) -> Placement:
    """A cone, a line or a cube that starts at the edge of its user's space."""
    x, y = direction_to(user, toward)
    reach = (space + feet if shape == "cube" else space) / 2 / max(abs(x), abs(y))
    return Placement(shape, (user[0] + x * reach, user[1] + y * reach), feet, (x, y), width_feet)


def contains(area: Placement, point: tuple[float, float]) -> bool:
    """The edge is included. A cone is as wide as it is far from its tip."""
    x, y = point[0] - area.origin[0], point[1] - area.origin[1]
    feet = area.feet + _MARGIN
    if area.shape in ("sphere", "ring"):
        return hypot(max(0, abs(x) - area.inner_feet), max(0, abs(y) - area.inner_feet)) <= feet
    if area.shape == "cube":
        return max(abs(x), abs(y)) <= feet / 2
    along = x * area.direction[0] + y * area.direction[1]
    across = abs(x * area.direction[1] - y * area.direction[0])
    width = along if area.shape == "cone" else area.width_feet
    return -_MARGIN <= along <= feet and across <= width / 2 + _MARGIN


def catches(area: Placement, center: Point, space: int) -> bool:
    """Whether the center of any square of a space is inside."""
    squares = space // SQUARE_FEET
    offsets = [(index - (squares - 1) / 2) * SQUARE_FEET for index in range(squares)]
    return any(contains(area, (center[0] + x, center[1] + y)) for x in offsets for y in offsets)


def pushed(start: Point, pusher: Point, feet: int) -> Point:
    """Straight away from the pusher, or toward it for a negative distance, by whole squares."""
    x, y = direction_to(pusher, start)
    squares = feet / SQUARE_FEET
    return start[0] + round(x * squares) * SQUARE_FEET, start[1] + round(y * squares) * SQUARE_FEET
