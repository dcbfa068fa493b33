"""Where the picture and its callouts go. Geometry only; `nesting` tries to better what is found here.

Callouts take slots around a rectangle that holds the picture, and leaders run straight inside that rectangle, so none
passes through a callout. If two leaders crossed, swapping their slots would shorten them; swapping until nothing gets
shorter therefore leaves no crossing.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from skyline_desktop.drawing.diagram.cards import Point

Detail = Literal["full", "brief", "compact"]
Side = Literal["left", "top", "bottom", "right"]
Skyline = Sequence[tuple[float, float]]
"""The top and bottom of each upright slice of a picture, left to right, as shares of its height."""

STUB = 7
GAP = 6
LINE_HEIGHT = 14
NARROWEST_FULL = 156
_COMPACT_HEIGHTS = (32, 26, 22, 18)
_MOST_BRIEF_ROWS = 5
# More callouts than this go wherever they fit.
_MOST_WITH_A_CHOICE = 10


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
    merit: float = 0


class Rows(NamedTuple):
    """How many rows a callout's facts take."""

    major: int
    minor: int

    def told(self, shown: int) -> float:
        """What so many of them are worth. The first minor row says most of what the rest would."""
        minor = max(0, shown - self.major)
        return min(shown, self.major) + 0.7 * min(minor, 1) + 0.15 * max(0, minor - 1)


class Needs(NamedTuple):
    """What there is to fit in."""

    picture: tuple[float, float]  # its largest size
    points: Sequence[Point]  # where the leaders end, as shares of the picture
    radius: float  # of a part, as a share of the picture's width
    skyline: Skyline  # empty for a picture that fills its rectangle
    rows: Callable[[float], Sequence[Rows]]  # for each point, in a callout of some width
    compact_width: float  # that shows the longest name uncut
    details_height: float  # taken from the room when callouts are shortened
    whole: bool  # nobody can ask for what a callout leaves out, so a small picture is the lesser loss


class Wording(NamedTuple):
    """How much the callouts say, and the room that takes."""

    detail: Detail
    width: float
    heights: tuple[float, ...]
    worth: float  # a smaller picture is worth this much more detail


def callout_height(detail: Detail, rows: int) -> float:
    return (39 if detail == "full" else 33) + LINE_HEIGHT * rows


def wordings(needs: Needs, width: float) -> Iterator[Wording]:
    """From every fact down to one row of them."""
    rows = needs.rows(width)
    legible = min(width, 190) ** 0.35 * min(1, width / needs.compact_width) ** 0.9
    yield Wording("full", width, tuple(callout_height("full", sum(each)) for each in rows), legible * (1 + needs.whole))
    everything = sum(each.told(sum(each)) for each in rows)
    cuts = [[major + min(minor, 1) for major, minor in rows], [major or min(minor, 1) for major, minor in rows]]
    cuts += [[min(count, most) for count in cuts[0]] for most in range(_MOST_BRIEF_ROWS - 1, 0, -1)]
    for cut in dict.fromkeys(map(tuple, cuts)):
        told = sum(map(Rows.told, rows, cut))
        if told < everything:
            heights = tuple(callout_height("brief", count) for count in cut)
            yield Wording("brief", width, heights, legible * (0.46 + 0.52 * told / everything))


def arrange(room: Box, needs: Needs) -> Arrangement | None:
    """The best way to fit the picture and a callout for each point; None if there is none."""
    count = len(needs.points)
    if not count:
        return Arrangement("full", fitted(needs.picture, room), ())
    if count > most_slots(room, min(int(needs.compact_width), int(room.width * 0.27), 96), _COMPACT_HEIGHTS[-1]):
        return None
    less = room._replace(height=room.height - needs.details_height)
    smallest = min(0.04 * room.width * room.height, 0.5 * math.prod(needs.picture))
    options = []
    for wording in _choices(room, needs):
        area = room if wording.detail == "full" else less
        for inner, make_slots in _frames(area, count, wording.width, max(wording.heights)):
            picture = fitted(needs.picture, inner)
            if picture.width * picture.height >= smallest:
                options.append((promise(picture[2:], wording, room, needs), wording.detail, picture, make_slots))
    best = None
    for merit, detail, picture, make_slots in sorted(options, key=lambda option: -option[0]):
        if best and merit <= best.merit:
            break
        slots = tuple(make_slots())
        if count > _MOST_WITH_A_CHOICE:
            return Arrangement(detail, picture, slots, merit)
        ends = [picture.at(point) for point in needs.points]
        merit *= directness(assign(slots, ends), ends, picture, room, needs)
        if not best or merit > best.merit:
            best = Arrangement(detail, picture, slots, merit)
    return best


def _choices(room: Box, needs: Needs) -> Iterator[Wording]:
    count = len(needs.points)
    column = min(230, int(room.width * 0.28))
    shares = [(room.width + GAP) // across - GAP for across in (2, 3, 4, 5)]
    for width in sorted({column, *(min(most, share) for share in shares for most in (230, 312))}):
        if width >= 120:
            yield from (each for each in wordings(needs, width) if width >= NARROWEST_FULL or each.detail != "full")
    narrow = int(min(needs.compact_width, room.width * 0.3))
    in_two_rows = max(96, (room.width + GAP) // math.ceil(count / 2) - GAP)
    for width in sorted({narrow, min(narrow, int(room.width * 0.27)), min(narrow, in_two_rows)}):
        yield from (compact_wording(needs, width, height) for height in _COMPACT_HEIGHTS)


def compact_wording(needs: Needs, width: float, height: float) -> Wording:
    """A name and a bar, which is little loss if there is no more to say."""
    legible = 190**0.35 * min(1, width / needs.compact_width) ** 0.6 * (height / _COMPACT_HEIGHTS[0]) ** 0.6
    return Wording(
        "compact", width, (height,) * len(needs.points), legible * (0.46 if any(map(sum, needs.rows(width))) else 0.95)
    )


def promise(size: Point, wording: Wording, room: Box, needs: Needs) -> float:
    """The merit of a picture of this size with these callouts, if the leaders were perfect."""
    share = size[0] * size[1] / (room.width * room.height)
    # A small picture is a fault. A huge one is only a pleasure, and not worth losing facts for.
    return float(size[0] * min(share / 0.34, 1) ** 0.4 * min(0.46 / share, 1) ** 0.3 * wording.worth)


def directness(slots: Sequence[Slot], ends: Sequence[Point], picture: Box, room: Box, needs: Needs) -> float:
    """Near 1 for leaders that are short and pass clear of other parts and of the body."""
    leaders = [(slot.leader_start(end)[1], end) for slot, end in zip(slots, ends, strict=True)]
    reach = picture.width * needs.radius
    grazed = sum(passes(*leader, end, reach) for leader in leaders for end in ends if end != leader[1])
    length = sum(math.dist(*leader) ** 2 for leader in leaders) / len(ends) / room.width**2
    over = sum(_over_body(*leader, picture, needs.skyline) ** 2 for leader in leaders) / len(ends) / picture.width**2
    return float(0.8 ** (grazed * min(1, 5 / len(ends))) / (1 + 3 * length + 14 * over))


def _over_body(start: Point, end: Point, picture: Box, skyline: Skyline) -> float:
    """Roughly how far a leader runs across the silhouette."""
    left, top, width, height = picture
    slices, over = len(skyline), 0
    x, y = (start[0] - left) / width * slices, (start[1] - top) / height
    across, down = (end[0] - start[0]) / width * slices, (end[1] - start[1]) / height
    for share in (0.1, 0.3, 0.5, 0.7, 0.9):
        if 0 <= (column := x + across * share) < slices:
            high, low = skyline[int(column)]
            over += high < y + down * share < low
    return math.dist(start, end) * over / 5


def passes(start: Point, end: Point, point: Point, within: float) -> bool:
    """Whether a segment comes this close to a point."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    x, y = point[0] - start[0], point[1] - start[1]
    share = (x * dx + y * dy) / (dx * dx + dy * dy or 1)
    share = min(max(share, 0), 1)
    return math.hypot(x - dx * share, y - dy * share) < within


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
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    if ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) * ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) >= 0:
        return False
    return ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx)) < 0


def enters(start: Point, end: Point, box: Box) -> bool:
    """Whether a segment touches a box, or all but does."""
    left, top, width, height = box
    left, top, right, bottom = left - 2, top - 2, left + width + 2, top + height + 2
    (x1, y1), (x2, y2) = start, end
    if x1 < left > x2 or x1 > right < x2 or y1 < top > y2 or y1 > bottom < y2:
        return False
    turns = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (left, right) for y in (top, bottom)]
    return min(turns) <= 0 <= max(turns)


def _capacity(room: Box, width: float, height: float) -> tuple[int, int]:
    """How many callouts fit in a row, and in a column."""
    gap = GAP if height > 24 else 2
    return int((room.width + GAP) // (width + GAP)), int((room.height + gap) // (height + gap))


def most_slots(room: Box, width: float, height: float) -> int:
    """No frame holds more callouts of this size, so a crowd can be turned away before any wording is tried."""
    return 2 * max(_capacity(room, width, height))


def _frames(room: Box, count: int, width: float, height: float) -> Iterator[tuple[Box, Callable[[], list[Slot]]]]:
    """Each way to line the room's sides with enough slots: the space that it leaves, and what makes the slots."""
    across, down = _capacity(room, width, height)

    def row(side: Side, y: float) -> list[Slot]:
        # With no spare slots among them, a few callouts stand evenly about the middle.
        used = count if 1 < count < across else across
        length = min(room.width, used * (width + 70) - 70) if used < across else room.width
        starts = spread(room.x + (room.width - length) // 2, length, width, used)
        return [Slot(Box(x, y, width, height), side) for x in starts]

    def column(side: Side, x: float, used: int) -> list[Slot]:
        return [Slot(Box(x, y, width, height), side) for y in spread(room.y, room.height, height, used)]

    band, aisle = height + STUB + 2, width + STUB + 4
    if count <= across:
        yield Box(room.x, room.y + band, room.width, room.height - band), lambda: row("top", room.y)
    if 2 < count <= 2 * across:
        inner = Box(room.x, room.y + band, room.width, room.height - 2 * band)
        yield inner, lambda: row("top", room.y) + row("bottom", room.bottom - height)
    if count <= min(down, 3):
        yield room._replace(width=room.width - aisle), lambda: column("right", room.right - width, down)
        yield room._replace(x=room.x + aisle, width=room.width - aisle), lambda: column("left", room.x, down)
    if count <= 2 * down:
        # One spare slot a side keeps leaders short, and the two columns about as long as each other.
        each = min(down, max(3, math.ceil(count / 2) + (count < 9)))
        inner = Box(room.x + aisle, room.y, room.width - 2 * aisle, room.height)
        yield inner, lambda: column("left", room.x, each) + column("right", room.right - width, each)


def spread(start: float, length: float, size: float, count: int) -> list[float]:
    if count == 1:
        return [start + (length - size) // 2]
    return [start + (length - size) * index // (count - 1) for index in range(count)]


def fitted(size: tuple[float, float], room: Box) -> Box:
    scale = max(0, min(1, room.width / size[0], room.height / size[1]))
    width, height = size[0] * scale, size[1] * scale
    return Box(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
