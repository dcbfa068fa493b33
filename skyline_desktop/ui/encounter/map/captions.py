"""Finds room for the tokens' names and conditions, clear of other tokens and of each other. All is in pixels."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from skyline_desktop.ui.encounter.map.scene import Token
from skyline_desktop.ui.encounter.map.tokens import tag_size, tag_text

_LEAST_TEXT, _MOST_TEXT = 10, 13
_LONGEST_IN_LINES = 8
"""The width of a caption that has room to spare, in heights of its text."""
_TUCKED = 2
"""A caption lies this far over its own token, which shows whose it is."""
_CELL = 64
Kind = Literal["name", "condition", "alarm"]


class Disc(NamedTuple):
    token: Token
    center: QPointF
    diameter: int

    @property
    def square(self) -> QRectF:
        return _around(self.center, QSizeF(self.diameter, self.diameter))


class Caption(NamedTuple):
    text: str
    kind: Kind
    size: int
    offset: tuple[int, int]
    """Of its middle from its token's."""


def captions_of(discs: Mapping[int, Disc], port: QRectF, text_scale: float) -> dict[int, list[Caption]]:
    """Names come before conditions, and the standing before the fallen. What finds no room is left to the tooltip."""
    room, captions = _Room(port), {key: list[Caption]() for key in discs}
    for key, disc in discs.items():
        room.take(disc.square.adjusted(_TUCKED, _TUCKED, -_TUCKED, -_TUCKED), key)
    standing = [key for key, disc in discs.items() if not disc.token.is_out]
    fallen = [key for key, disc in discs.items() if disc.token.is_out]
    wanted: list[tuple[int, Kind]] = [(key, "name") for key in standing]
    wanted += [(key, "alarm") for key in standing if discs[key].token.alarm]
    wanted += [(key, "condition") for key in standing if discs[key].token.conditions and not discs[key].token.alarm]
    wanted += [(key, "name") for key in fallen]
    for key, kind in wanted:
        disc = discs[key]
        size = round(max(_LEAST_TEXT, min(_MOST_TEXT, disc.diameter / 4)) * text_scale)
        name = next(iter(captions[key]), None)
        if found := _place(disc, kind, size, name, partial(room.is_free, token=key, center=disc.center)):
            text, rect = found
            room.take(rect, None)
            apart = (rect.center() - disc.center).toPoint()
            captions[key].append(Caption(text, kind, size, (apart.x(), apart.y())))
    return captions


def _wordings(disc: Disc, kind: Kind, size: int) -> list[str]:
    """From the longest to the shortest. Only a name is worth showing shortened."""
    token, ample = disc.token, max(disc.diameter, _LONGEST_IN_LINES * size)
    if kind == "name":
        widths = (ample, min(ample, disc.diameter * 3 // 2), disc.diameter - 1)
        return [tag_text(token.name, 0, size, width) for width in widths]
    if kind == "alarm":
        return [token.alarm]
    return [tag_text(token.conditions[0], len(token.conditions) - 1, size, ample + 2 * size)]


def _place(
    disc: Disc, kind: Kind, size: int, name: Caption | None, is_free: Callable[[QRectF], bool]
) -> tuple[str, QRectF] | None:
    """The longest wording that has room on some side. A name that has none goes on the token itself."""
    *longer, shortest = _wordings(disc, kind, size)
    extent = tag_size(shortest, size)
    # In the middle of a crowd this one look at each side settles it.
    free = {side: rect for side, rect in enumerate(_sides(disc, extent, name)) if is_free(rect)}
    for text in longer if free else ():
        rects = _sides(disc, tag_size(text, size), name)
        if found := next((rects[side] for side in free if is_free(rects[side])), None):
            return text, found
    if free:
        return shortest, next(iter(free.values()))
    inside = _around(disc.center + QPointF(0, (disc.diameter - extent.height()) / 2 - _TUCKED), extent)
    return (shortest, inside) if kind == "name" and is_free(inside) else None


def _sides(disc: Disc, extent: QSizeF, name: Caption | None) -> list[QRectF]:
    """The best first. A name would rather be under its token, and what follows it over, or else next to the name."""
    down = (disc.diameter + extent.height()) / 2 - _TUCKED
    across = (disc.diameter + extent.width()) / 2 - _TUCKED
    spots = [(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]
    if name:
        x, y = math.copysign(across, name.offset[0]) if name.offset[0] else 0, name.offset[1]
        line = extent.height() + 1
        spots = [spots[1], spots[0], *spots[2:], (x, y + line), (x, y - line)]
    return [_around(disc.center + QPointF(*spot), extent) for spot in spots]


def _around(center: QPointF, extent: QSizeF) -> QRectF:
    rect = QRectF(QPointF(), extent)
    rect.moveCenter(center)
    return rect


class _Room:
    """What is taken, filed by cells so that a crowd costs no more for each token than a few do."""

    def __init__(self, port: QRectF) -> None:
        self._port = port
        self._taken: dict[tuple[int, int], list[tuple[QRectF, int | None]]] = defaultdict(list)

    def take(self, rect: QRectF, token: int | None) -> None:
        for cell in self._cells(rect):
            self._taken[cell].append((rect, token))

    def is_free(self, rect: QRectF, token: int, center: QPointF) -> bool:
        """Its own token is not in the way. A token in sight has its captions in sight."""
        if self._port.contains(center) and not self._port.contains(rect):
            return False
        near = (each for cell in self._cells(rect) for each in self._taken[cell])
        return not any(owner != token and rect.intersects(other) for other, owner in near)

    @staticmethod
    def _cells(rect: QRectF) -> Iterator[tuple[int, int]]:
        for column in range(int(rect.left() // _CELL), int(rect.right() // _CELL) + 1):
            for line in range(int(rect.top() // _CELL), int(rect.bottom() // _CELL) + 1):
                yield column, line
