"""Putting tokens on the grid, and turning an area that is being aimed."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, radians, sin

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import ById, Place
from skyline_desktop.engine.model.geometry import SQUARE_FEET, feet_between, squares_around
from skyline_desktop.engine.model.state import Combatant, Encounter, Feet, Placement, Point
from skyline_desktop.engine.queries import space_of
from skyline_desktop.engine.rules.effects.effective import speeds_of
from skyline_desktop.errors import listing

_PARTY_FEET, _PACK_FEET = 40, 30
_AIM_DEGREES = 10
_FAR_FEET = 1000


def snapped(x: float, y: float, space: int = SQUARE_FEET) -> Point:
    """The nearest place where a space fills whole squares: the middle of one or, for an even space, a corner."""
    shift: Feet = 0 if space // SQUARE_FEET % 2 else SQUARE_FEET / 2
    return round((x - shift) / SQUARE_FEET) * SQUARE_FEET + shift, round(
        (y - shift) / SQUARE_FEET
    ) * SQUARE_FEET + shift


def _squares_of(at: Point, space: int) -> set[Point]:
    offsets = [(SQUARE_FEET - space) / 2 + feet for feet in range(0, space, SQUARE_FEET)]
    return {snapped(at[0] + x, at[1] + y) for x in offsets for y in offsets}


def clusters(state: Encounter, packs: Iterable[tuple[Sequence[Combatant], Point]]) -> list[Place]:
    """Each pack stands shoulder to shoulder about its point, on squares that nobody else fills."""
    packs = list(packs)
    moving = {each.id for members, _ in packs for each in members}
    taken: set[Point] = set()
    for each in state.combatants.values():
        if each.at and each.id not in moving:
            taken |= _squares_of(each.at, space_of(each))
    moves = []
    for members, point in packs:
        # A spot that was too tight for one is too tight for the next of its size, so the search goes on from there.
        searches = {space: squares_around(snapped(*point, space)) for space in map(space_of, members)}
        for each in members:
            space = space_of(each)
            spot = next(spot for spot in searches[space] if taken.isdisjoint(_squares_of(spot, space)))
            taken |= _squares_of(spot, space)
            moves.append(Place(ById(each.id), spot))
    return moves


def place_everyone(state: Encounter, middle: Point) -> list[Place]:
    """Those who are off the map: the party to the left of the middle, and each pack of the others to the right."""
    party: list[Combatant] = []
    packs: dict[str, list[Combatant]] = {}
    for each in state.combatants.values():
        if each.at is None:
            (party if each.side == "party" else packs.setdefault(each.group or each.figures.title, [])).append(each)
    x, y = middle
    others = [
        (members, (x + _PACK_FEET * (1 + 2 * (at // 2)) // 2, y + _PACK_FEET * (at % 2)))
        for at, members in enumerate(packs.values())
    ]
    return clusters(state, [(party, (x - _PARTY_FEET, y)), *others])


def stride(state: Encounter, mover: Combatant, start: Point, end: Point) -> tuple[str, bool]:
    """Such as "35 ft of 15 ft (prone)", and whether that is further than it can go by any gait."""
    game, feet = game_of(state.system), feet_between(start, end)
    speeds = speeds_of(state, mover)
    if not speeds:
        return game.length(feet), False
    enough = (gait for gait, speed in speeds.items() if (speed.value or 0) >= round(feet))
    gait = next(enough, None) or max(speeds, key=lambda gait: speeds[gait].value or 0)
    speed = speeds[gait].value or 0
    causes = [*([gait] if gait != next(iter(speeds)) else []), *(each.title for each in speeds[gait].reasons)]
    why = f" ({listing(causes)})" if causes else ""
    return f"{game.length(feet)} of {game.length(speed)}{why}", round(feet) > speed


def turns_on_its_user(placement: Placement, point: Point | None) -> bool:
    """Whether aiming swings it round, and does not carry it to the point."""
    return placement.shape in ("cone", "line", "cube") and placement.origin != point


def swung(placement: Placement, steps: int) -> Point:
    """The point to aim at to turn it clockwise."""
    angle = atan2(placement.direction[1], placement.direction[0]) + radians(_AIM_DEGREES * steps)
    return round(placement.origin[0] + _FAR_FEET * cos(angle)), round(placement.origin[1] + _FAR_FEET * sin(angle))
