"""The picture under the grid. No rule reads it."""

from math import ceil

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import LayMap
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import BattleMap, MapPicture

_CORNER = -SQUARE_FEET / 2
"""Tokens stand in the middle of squares, so the square at (0, 0) starts here."""
_CLICK_ERROR = 0.05
_CORNER_ERROR = 0.08
"""As shares of the distance that was clicked, and of a square."""


def lay_map(transaction: Transaction, command: LayMap) -> str:
    old, new = transaction.state.map, command.map
    require_sound(new)
    transaction.change(map=new)
    if new.picture is None:
        if old.picture is None:
            raise Refusal("There is no picture under the grid.")
        return "Remove the map's picture"
    return "Line up the map's grid" if new.picture == old.picture else f"Put {new.title} under the grid"


def require_sound(laid: BattleMap) -> None:
    if laid.picture is None:
        return
    if not all(1 <= feet / SQUARE_FEET <= limits.MAP_SQUARES for feet in (laid.width, laid.height)):
        raise Refusal(f"A map should be from 1 to {limits.MAP_SQUARES:,} squares each way.")
    if not all(abs(feet) <= limits.FIGURE for feet in (laid.left, laid.top)):
        raise Refusal("The map lies too far from the grid's first square.")


def map_of_squares(picture: MapPicture, title: str, across: float, down: float) -> BattleMap:
    """Its top left square is the one at (0, 0)."""
    return BattleMap(picture, title, _CORNER, _CORNER, across * SQUARE_FEET, down * SQUARE_FEET)


def lined_up(laid: BattleMap, one: tuple[float, float], other: tuple[float, float], squares: int) -> BattleMap:
    """Scales and shifts it so that two points, in feet as it lies now, are corners so many squares apart.

    They may be along a line of the grid or across from each other: the longer side counts.
    """
    span = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
    if not span:
        raise Refusal("Click two different corners.")
    factor = squares * SQUARE_FEET / span
    across = laid.width * factor / SQUARE_FEET
    corners = [(x - laid.left, y - laid.top) for x, y in (one, other)]
    # Most pictures hold a whole number of squares each way, and a click is a pixel or two out.
    near = range(ceil(across * (1 - _CLICK_ERROR)), int(min(across, limits.MAP_SQUARES) * (1 + _CLICK_ERROR)) + 1)
    for count in sorted(near, key=lambda count: abs(count - across)):
        side = laid.width / count
        lengths = (laid.height, *corners[0], *corners[1])
        if all(abs(feet / side - round(feet / side)) <= _CORNER_ERROR for feet in lengths):
            return BattleMap(
                laid.picture, laid.title, _CORNER, _CORNER, count * SQUARE_FEET, round(laid.height / side) * SQUARE_FEET
            )
    left, top = (_CORNER - feet * factor % SQUARE_FEET for feet in corners[0])
    return BattleMap(laid.picture, laid.title, left, top, laid.width * factor, laid.height * factor)


def resized(laid: BattleMap, across: int) -> BattleMap:
    width = across * SQUARE_FEET
    return BattleMap(laid.picture, laid.title, _CORNER, _CORNER, width, laid.height * width / laid.width)


def centered_on(laid: BattleMap, point: tuple[float, float]) -> BattleMap:
    """By whole squares, so that its grid stays lined up."""
    offsets = (point[0] - laid.left - laid.width / 2, point[1] - laid.top - laid.height / 2)
    across, down = (round(feet / SQUARE_FEET) * SQUARE_FEET for feet in offsets)
    return replace(laid, left=laid.left + across, top=laid.top + down)
