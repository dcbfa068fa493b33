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
_BRIEF_HEIGHTS = (48, 62, 76, 90)
_COMPACT_HEIGHTS = (32, 26, 22, 18)
# A smaller picture is worth this much more detail.
_WORTH: dict[Detail, float] = {"full": 1.0, "brief": 0.66, "compact": 0.5}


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

    def trimmed(self, height: float) -> Box:
        """A shorter callout in this slot, which its leader still meets. Those in a row stay alike."""
        if self.side in ("top", "bottom") or height >= self.box.height:
            return self.box
        return self.box._replace(y=self.box.y + (self.box.height - height) // 2, height=height)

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


class Needs(NamedTuple):
    """What there is to fit in."""

    picture: tuple[float, float]  # its largest size
    points: Sequence[Point]  # where the leaders end, as shares of the picture
    full_height: Callable[[float], float]  # of the tallest whole callout, at a width
    compact_width: float  # that shows the longest name uncut
    details_height: float  # taken from the room when callouts are shortened


def arrange(room: Box, needs: Needs) -> Arrangement | None:
    """The best way to fit the picture and a callout for each point; None if there is none."""
    if not needs.points:
        return Arrangement("full", _fitted(needs.picture, room), ())
    less = room._replace(height=room.height - needs.details_height)
    smallest = min(0.04 * room.width * room.height, 0.5 * math.prod(needs.picture))
    options: list[Arrangement] = []

    def offer(detail: Detail, area: Box, width: float, height: float) -> None:
        for inner, slots in _frames(area, len(needs.points), width, height):
            fitted = _fitted(needs.picture, inner)
            if fitted.width * fitted.height >= smallest:
                options.append(Arrangement(detail, fitted, slots))

    column = min(230, int(room.width * 0.28))
    shares = [(room.width + _GAP) // across - _GAP for across in (2, 3, 4, 5)]
    for width in sorted({column, *(min(most, share) for share in shares for most in (230, 312))}):
        if width >= 168:
            offer("full", room, width, needs.full_height(width))
    narrow = int(min(needs.compact_width, room.width * 0.3))
    brief = max(narrow, min(column, 190))
    for height in _BRIEF_HEIGHTS:
        if height < needs.full_height(brief):
            offer("brief", less, brief, height)
    for height in _COMPACT_HEIGHTS:
        for width in sorted({narrow, min(narrow, int(room.width * 0.27))}):
            offer("compact", less, width, height)

    return max(options, key=lambda option: _merit(option, room, needs), default=None)


def _merit(option: Arrangement, room: Box, needs: Needs) -> float:
    """Favours a large picture, roomy callouts, and leaders that are short and pass clear of other parts."""
    picture, callout = option.picture, option.slots[0].box
    size = picture.width * min(1, picture.width * picture.height / (0.16 * room.width * room.height)) ** 0.5
    merit = size * _WORTH[option.detail] * min(callout.width, 200) ** 0.25 * min(callout.height, 32) ** 0.6
    if option.detail == "brief":
        merit *= (callout.height / _BRIEF_HEIGHTS[0]) ** 0.35
    elif option.detail == "full" and not needs.details_height:
        # On paper there is nothing to select, so what a callout leaves out is lost.
        merit *= 1.7
    # Only a few callouts have much choice of where to go.
    if len(needs.points) <= 6:
        ends = [picture.at(point) for point in needs.points]
        leaders = [(slot.leader_start(end)[1], end) for slot, end in zip(assign(option.slots, ends), ends, strict=True)]
        merit /= 1 + 3.4 * (max(math.dist(*leader) for leader in leaders) / room.width) ** 2
        grazed = sum(passes(*leader, end, picture.width / 30) for leader in leaders for end in ends if end != leader[1])
        merit *= 0.85**grazed
    return float(merit)


def passes(start: Point, end: Point, point: Point, within: float) -> bool:
    """Whether a segment comes this close to a point."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.dist(point, (start[0] + dx * share, start[1] + dy * share)) < within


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
        # With no spare slots among them, a few callouts stand evenly about the middle.
        used = count if 1 < count < across else across
        length = min(room.width, used * (width + 70) - 70) if used < across else room.width
        starts = _spread(room.x + (room.width - length) // 2, length, width, used)
        return [Slot(Box(x, y, width, height), side) for x in starts]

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
        yield room._replace(x=room.x + aisle, width=room.width - aisle), tuple(column("left", room.x))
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
