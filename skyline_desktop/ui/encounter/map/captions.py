"""Finds room for the tokens' names and conditions, clear of other tokens and of each other. All is in pixels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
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
        for text, rect in _choices(disc, kind, size, name):
            if room.is_free(rect, key, disc.center):
                room.take(rect, None)
                apart = (rect.center() - disc.center).toPoint()
                captions[key].append(Caption(text, kind, size, (apart.x(), apart.y())))
                break
    return captions


def _choices(disc: Disc, kind: Kind, size: int, name: Caption | None) -> Iterator[tuple[str, QRectF]]:
    """The best first: in full on any side, then shorter, and at last a name on the token itself."""
    token, square = disc.token, disc.square
    if kind == "name":
        words, more = token.name, 0
    elif kind == "alarm":
        words, more = token.alarm, 0
    else:
        words, more = token.conditions[0], len(token.conditions) - 1
    full = tag_text(words, more, size, max(disc.diameter, round(_LONGEST_IN_LINES * size)))
    short = tag_text(words, more, size, disc.diameter - 1)
    middling = tag_text(words, more, size, round(1.5 * disc.diameter))
    for text in dict.fromkeys((full, middling, short) if kind == "name" else (full,)):
        extent = tag_size(text, size)
        down = (square.height() + extent.height()) / 2 - _TUCKED
        across = (square.width() + extent.width()) / 2 - _TUCKED
        spots = [QPointF(0, down), QPointF(0, -down), QPointF(across, 0), QPointF(-across, 0)]
        if name:
            spots.insert(0, spots.pop(1))
            spots += _next_to(name, extent, across)
        for spot in spots:
            yield text, _around(disc.center + spot, extent)
    if kind == "name":
        extent = tag_size(short, size)
        yield short, _around(disc.center + QPointF(0, (square.height() - extent.height()) / 2 - _TUCKED), extent)


def _next_to(name: Caption, extent: QSizeF, across: float) -> list[QPointF]:
    """A line under or over the name."""
    x, y = name.offset
    if x:
        x = round(across if x > 0 else -across)
    return [QPointF(x, y + extent.height() + 1), QPointF(x, y - extent.height() - 1)]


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
