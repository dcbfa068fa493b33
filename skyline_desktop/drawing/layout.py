"""Where the picture and its callouts go. Geometry only.

Callouts take slots around a rectangle that holds the picture, and leaders run straight inside that rectangle, so none
passes through a callout. If two leaders crossed, swapping their slots would shorten them; swapping until nothing gets
shorter therefore leaves no crossing.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from skyline_desktop.drawing.cards import Point

Detail = Literal["full", "brief", "compact"]
Side = Literal["left", "top", "bottom", "right"]

STUB = 7
_GAP = 6
_BRIEF_HEIGHT = 48
_COMPACT_HEIGHTS = (32, 26, 22, 18)
# A smaller picture is worth this much more detail.
_WORTH: dict[Detail, float] = {"full": 1.0, "brief": 0.64, "compact": 0.5}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def at(self, share: Point) -> Point:
        return self.x + self.width * share[0], self.y + self.height * share[1]


class Slot(NamedTuple):
    box: Box
    side: Side

    def leader_start(self, target: Point) -> tuple[Point, Point]:
        """Where a leader leaves the callout, and where it turns towards its target."""
        box = self.box
        if self.side in ("left", "right"):
            y = box.y + box.height / 2
            return ((box.right, y), (box.right + STUB, y)) if self.side == "left" else ((box.x, y), (box.x - STUB, y))
        x = min(max(target[0], box.x + 16), box.right - 16)
        return ((x, box.bottom), (x, box.bottom + STUB)) if self.side == "top" else ((x, box.y), (x, box.y - STUB))


class Arrangement(NamedTuple):
    detail: Detail
    picture: Box
    slots: tuple[Slot, ...]


def arrange(
    room: Box,
    count: int,
    picture: tuple[float, float],
    full_height: Callable[[float], float],
    details_height: float,
) -> Arrangement | None:
    """The best way to fit `count` callouts round a picture that is no larger than `picture`; None if there is none.

    `full_height` gives a whole callout's height at a width. Shortened callouts give up `details_height` of the room.
    """
    if not count:
        return Arrangement("full", _fitted(picture, room), ())
    less = room._replace(height=room.height - details_height)
    options: list[Arrangement] = []

    def offer(detail: Detail, area: Box, width: float, height: float) -> None:
        for inner, slots in _frames(area, count, width, height):
            fitted = _fitted(picture, inner)
            if fitted.width * fitted.height >= min(0.06 * room.width * room.height, 0.5 * picture[0] * picture[1]):
                options.append(Arrangement(detail, fitted, slots))

    for width in sorted({min(250, (room.width - _GAP * (across - 1)) // across) for across in (2, 3, 4, 5)}):
        if width >= 168:
            offer("full", room, width, full_height(width))
    column = min(230, int(room.width * 0.27))
    if column >= 164:
        offer("full", room, column, full_height(column))
    offer("brief", less, column, _BRIEF_HEIGHT)
    for height in _COMPACT_HEIGHTS:
        offer("compact", less, column, height)

    def merit(option: Arrangement) -> float:
        callout = option.slots[0].box
        roomy = callout.width**0.3 * min(callout.height, _COMPACT_HEIGHTS[0]) ** 0.6
        return float(option.picture.width * _WORTH[option.detail] * roomy)

    return max(options, key=merit, default=None)


def assign(slots: Sequence[Slot], targets: Sequence[Point]) -> list[Slot]:
    """A slot for each target, such that no two leaders cross."""
    cost = [[math.dist(slot.leader_start(target)[1], target) for slot in slots] for target in targets]
    # Spare slots go to stand-ins that are content anywhere.
    cost += [[0.0] * len(slots)] * (len(slots) - len(targets))
    taken = list(range(len(slots)))
    improved = True
    while improved:
        improved = False
        for first in range(len(targets)):
            for second in range(first + 1, len(slots)):
                a, b = taken[first], taken[second]
                if cost[first][b] + cost[second][a] < cost[first][a] + cost[second][b] - 1e-9:
                    taken[first], taken[second] = b, a
                    improved = True
    return [slots[index] for index in taken[: len(targets)]]


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross."""

    def turn(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def _frames(room: Box, count: int, width: float, height: float) -> Iterator[tuple[Box, tuple[Slot, ...]]]:
    """Each way to line the room's sides with enough slots, and the space that it leaves."""
    gap = _GAP if height > 24 else 2
    down = int((room.height + gap) // (height + gap))
    across = int((room.width + _GAP) // (width + _GAP))

    def row(side: Side, y: float) -> list[Slot]:
        return [Slot(Box(x, y, width, height), side) for x in _spread(room.x, room.width, width, across)]

    def column(side: Side, x: float) -> list[Slot]:
        return [Slot(Box(x, y, width, height), side) for y in _spread(room.y, room.height, height, down)]

    band, aisle = height + STUB + 2, width + STUB + 4
    if count <= across:
        yield Box(room.x, room.y + band, room.width, room.height - band), tuple(row("top", room.y))
    elif count <= 2 * across:
        inner = Box(room.x, room.y + band, room.width, room.height - 2 * band)
        yield inner, (*row("top", room.y), *row("bottom", room.bottom - height))
    if count <= min(down, 3):
        yield room._replace(width=room.width - aisle), tuple(column("right", room.right - width))
    if count <= 2 * down:
        # One spare slot a side keeps leaders short, and the two columns about as long as each other.
        down = min(down, max(3, math.ceil(count / 2) + (count < 9)))
        inner = Box(room.x + aisle, room.y, room.width - 2 * aisle, room.height)
        yield inner, (*column("left", room.x), *column("right", room.right - width))


def _spread(start: float, length: float, size: float, count: int) -> list[float]:
    if count == 1:
        return [start + (length - size) // 2]
    return [start + (length - size) * index // (count - 1) for index in range(count)]


def _fitted(size: tuple[float, float], room: Box) -> Box:
    scale = max(0, min(1, room.width / size[0], room.height / size[1]))
    width, height = size[0] * scale, size[1] * scale
    return Box(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
