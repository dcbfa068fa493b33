"""Tucks a few callouts into the hollows of a silhouette, which can then be far larger than between two columns.

The room is cut into upright lanes, each as wide as a callout. What the silhouette leaves of a lane, above and below
itself, is a pocket. Nothing here is tidy by construction, so each arrangement is checked, and there may be none.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from skyline_desktop.drawing.diagram.cards import Point
from skyline_desktop.drawing.diagram.geometry.layout import (
    GAP,
    NARROWEST_FULL,
    STUB,
    Arrangement,
    Box,
    Needs,
    Side,
    Slot,
    Wording,
    compact_wording,
    crosses,
    directness,
    enters,
    fitted,
    promise,
    spread,
    wordings,
)

MOST_NESTED = 10
_CLEAR = STUB + 2
_SHRINKING = 0.93
_LOPSIDED = 0.35
# A stack this near the top or the bottom lines up with its neighbours there.
_SNAP = 30
# Bounds the time that a first showing takes.
_MOST_TRIES, _TRIES_A_SIZE = 48, 2


class _Lane(NamedTuple):
    x: float
    side: Side | None  # None in the middle
    taken: tuple[float, float] | None  # by the silhouette, measured from the picture's top


class _Pocket(NamedTuple):
    box: Box
    hang: float | None  # 0 from the top, 1 from the bottom; None in a lane that the picture does not enter
    side: Side

    @property
    def stacks(self) -> bool:
        """In a middle lane, a second callout would stand in the way of the first one's leader."""
        return self.side in ("left", "right")


def nest(room: Box, needs: Needs, to_beat: float) -> Arrangement | None:
    """An arrangement of more merit than `to_beat`, with a slot for each point in turn."""
    areas = {False: room, True: room._replace(height=room.height - needs.details_height)}
    third, quarter = ((room.width + GAP) // across - GAP for across in (3, 4))
    widths = {
        width
        for width in (min(max(third, NARROWEST_FULL), 230), (third + quarter) // 2, quarter)
        if NARROWEST_FULL <= width <= 260
    }
    largest = fitted(needs.picture, room)
    sizes = [(largest.width * _SHRINKING**step, largest.height * _SHRINKING**step) for step in range(10)]
    choices = [wording for width in sorted(widths) for wording in wordings(needs, width)]
    choices.append(compact_wording(needs, min(needs.compact_width, third), 32))
    hopes = [
        (promise(size, wording, room, needs), size, wording)
        for wording in choices
        for size in sizes
        if size[1] <= areas[wording.detail != "full"].height
    ]
    tops, bottoms = zip(*needs.skyline, strict=True)

    @cache
    def stands(size: Point, width: float) -> list[tuple[float, list[_Lane]]]:
        lefts = (room.x + (room.width - size[0]) * share for share in (0.5, 0.3, 0.7, 0.04, 0.96))
        xs = spread(room.x, room.width, width, int((room.width + GAP) // (width + GAP)))
        return [(left, _lanes(xs, width, left, size, tops, bottoms)) for left in lefts]

    best, tries = None, 0
    for hope, size, wording in sorted(hopes, key=lambda each: -each[0]):
        if hope <= to_beat or tries >= _MOST_TRIES:
            break
        area = areas[wording.detail != "full"]
        # The machine stands on the floor if it can.
        spare = area.height - size[1]
        ys = (area.y + spare, area.y + spare / 2) if spare > 24 else (area.y + spare,)
        enough = tries + _TRIES_A_SIZE
        for y, (x, lanes) in product(ys, stands(size, wording.width)):
            if tries == enough:
                break
            balanced = hope * (1 - _LOPSIDED * abs(x + size[0] / 2 - room.x - room.width / 2) / room.width)
            if balanced <= to_beat or not _could_hold(lanes, y - area.y, area.height, wording.heights):
                continue
            picture = Box(x, y, *size)
            ends = [picture.at(point) for point in needs.points]
            pockets = list(_pockets(lanes, y, area, wording))
            if seats := _seats(pockets, wording.heights, ends):
                tries += 1
                slots = _slots(pockets, seats, wording.heights, ends)
                if slots and (merit := balanced * directness(slots, ends, picture, room, needs)) > to_beat:
                    best, to_beat = Arrangement(wording.detail, picture, slots, merit), merit
    return best


def _lanes(
    xs: list[float], width: float, left: float, size: Point, tops: Sequence[float], bottoms: Sequence[float]
) -> list[_Lane]:
    lanes = []
    sides: dict[float, Side] = {xs[-1]: "right"}
    sides[xs[0]] = "left"
    per_slice = size[0] / len(tops)
    for x in xs:
        first = max(0, int((x - _CLEAR - left) / per_slice))
        last = max(0, math.ceil((x + width + _CLEAR - left) / per_slice))
        top, bottom = min(tops[first:last] or (1,)), max(bottoms[first:last] or (0,))
        side = sides.get(x)
        lanes.append(_Lane(x, side, (size[1] * top - _CLEAR, size[1] * bottom + _CLEAR) if top < bottom else None))
    return lanes


def _could_hold(lanes: list[_Lane], picture_top: float, height: float, heights: Sequence[float]) -> bool:
    """A quick test that most arrangements fail."""
    least, most = min(heights) + GAP, max(heights) + GAP
    length = count = longest = 0.0
    for _, side, taken in lanes:
        for room in (picture_top + taken[0] + GAP, height - picture_top - taken[1] + GAP) if taken else (height + GAP,):
            if room >= least:
                length += room if side or room < most else most
                count += room // least if side else 1
                longest = room if room > longest else longest
    return longest >= most and count >= len(heights) and length >= sum(heights) + GAP * len(heights)


def _pockets(lanes: list[_Lane], picture_top: float, area: Box, wording: Wording) -> Iterator[_Pocket]:
    width, least = wording.width, min(wording.heights)
    for x, side, taken in lanes:
        if not taken:
            yield _Pocket(Box(x, area.y, width, area.height), None, side or "top")
            continue
        above, below = picture_top + taken[0] - area.y, area.bottom - picture_top - taken[1]
        if above >= least:
            yield _Pocket(Box(x, area.y, width, above), 0, side or "top")
        if below >= least:
            yield _Pocket(Box(x, area.bottom - below, width, below), 1, side or "bottom")


def _seats(pockets: list[_Pocket], heights: Sequence[float], ends: Sequence[Point]) -> list[int] | None:
    """A pocket for each callout: the tallest choose first, and then pairs swap while that brings them nearer."""
    away = [[_distance(pocket.box, end) for pocket in pockets] for end in ends]
    left = [pocket.box.height + GAP for pocket in pockets]
    seats = [-1] * len(ends)
    for part in sorted(range(len(ends)), key=lambda each: -heights[each]):
        free = [
            index
            for index, pocket in enumerate(pockets)
            if left[index] >= heights[part] + GAP and (pocket.stacks or index not in seats)
        ]
        if not free:
            return None
        seats[part] = min(free, key=away[part].__getitem__)
        left[seats[part]] -= heights[part] + GAP
    for first, second in [*combinations(range(len(ends)), 2)] * 2:
        a, b, taller = seats[first], seats[second], heights[second] - heights[first]
        if away[first][b] + away[second][a] < away[first][a] + away[second][b] and -left[b] <= taller <= left[a]:
            seats[first], seats[second] = b, a
            left[a], left[b] = left[a] - taller, left[b] + taller
    return seats


def _distance(box: Box, point: Point) -> float:
    x, y = point[0] - box.x, point[1] - box.y
    return math.hypot(max(0, -x, x - box.width), max(0, -y, y - box.height))


def _slots(
    pockets: list[_Pocket], seats: list[int], heights: Sequence[float], ends: Sequence[Point]
) -> tuple[Slot, ...] | None:
    """None if two leaders would cross, or one would pass through a callout."""
    boxes: dict[int, Box] = {}
    for index in set(seats):
        seated = [part for part, seat in enumerate(seats) if seat == index]
        boxes |= _stacked(pockets[index], {part: (heights[part], ends[part]) for part in seated})
    slots: list[Slot] = []
    drawn: list[tuple[Point, Point]] = []
    for part, end in enumerate(ends):
        for slot in _ways_out(boxes[part], end, pockets[seats[part]].side):
            start, bend = slot.leader_start(end)
            leader = ((start, bend), (bend, end))
            if not any(
                enters(*line, box) for line in leader for other, box in boxes.items() if other != part
            ) and not any(crosses(*line, *other) for line in leader for other in drawn):
                slots.append(slot)
                drawn += leader
                break
        else:
            return None
    return tuple(slots)


def _stacked(pocket: _Pocket, callouts: dict[int, tuple[float, Point]]) -> dict[int, Box]:
    """`callouts` are heights, and where the leaders end."""
    area = pocket.box
    spare = area.height - sum(height for height, _ in callouts.values())
    gap = min(spare // max(1, len(callouts) - 1), 3 * GAP) if pocket.hang is None else GAP
    spare -= gap * (len(callouts) - 1)
    if pocket.hang is None:
        level = sum(end[1] for _, end in callouts.values()) / len(callouts)
        down = level - area.y - (area.height - spare) / 2
        if down < _SNAP:
            down = 0
        elif down > spare - _SNAP:
            down = spare
        y = area.y + int(down)
    else:
        y = round(area.y + spare * pocket.hang)
    # Leaders fan out in the order in which their ends are seen from the middle of the stack.
    eye = (area.right if pocket.side == "left" else area.x, y + (area.height - spare) / 2)
    inward = 1 if pocket.side == "left" else -1

    def bearing(part: int) -> float:
        end = callouts[part][1]
        return math.atan2(end[1] - eye[1], (end[0] - eye[0]) * inward)

    boxes = {}
    for part in sorted(callouts, key=bearing):
        boxes[part] = Box(area.x, y, area.width, callouts[part][0])
        y += callouts[part][0] + gap
    return boxes


def _ways_out(box: Box, end: Point, usual: Side) -> list[Slot]:
    """The edges that face a point, with the shortest leader first."""
    facing: dict[Side, bool] = {
        "left": end[0] > box.right + STUB and usual == "left",
        "right": end[0] < box.x - STUB and usual == "right",
        "top": end[1] > box.bottom + STUB,
        "bottom": end[1] < box.y - STUB,
    }
    slots = [Slot(box, side) for side, faces in facing.items() if faces]
    return sorted(slots, key=lambda slot: math.dist(slot.leader_start(end)[1], end))
