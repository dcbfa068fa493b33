"""Moving and aiming on the map, which is taken to be open ground."""

from itertools import islice
from math import dist

from msgspec.structs import replace

from skyline_desktop.engine.model.commands import Use
from skyline_desktop.engine.model.geometry import SQUARE_FEET, direction_to, feet_apart, in_range, squares_around
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point
from skyline_desktop.engine.queries import distance, is_out, space_of
from skyline_desktop.engine.rules.actions.targets import placements_for
from skyline_desktop.engine.rules.areas import caught_in
from skyline_desktop.engine.rules.effects.effective import speeds_of
from skyline_desktop.play.areas import best_point
from skyline_desktop.statblocks.figures.abilities import ActionFigures

_USUAL_SPEED = 30
_FOES_AIMED_AT = 3
_SQUARES_TRIED = 25
_IN_THE_WAY_FEET = 45
"""Nobody farther off can overlap any of those squares."""
_COST_OF_AN_ALLY = 2


def speed_of(state: Encounter, combatant: Combatant) -> int:
    speeds = speeds_of(state, combatant)
    return max(each.value or 0 for each in speeds.values()) if speeds else _USUAL_SPEED


def approach(state: Encounter, user: Combatant, target: Combatant, reach: int, speed: int) -> Point | None:
    """A free square that is straight toward the target: just within reach, or as far as it can go."""
    start, goal = user.at, target.at
    if start is None or goal is None:
        return start
    own, theirs = space_of(user), space_of(target)
    if feet_apart(start, own, goal, theirs) <= reach or speed < SQUARE_FEET:
        return start
    x, y = direction_to(start, goal)
    spot = start
    for squares in range(1, speed // SQUARE_FEET + 1):
        spot = start[0] + round(x * squares) * SQUARE_FEET, start[1] + round(y * squares) * SQUARE_FEET
        if feet_apart(spot, own, goal, theirs) <= reach:
            break
    others = [
        (each.at, (own + space_of(each)) / 2)
        for each in state.combatants.values()
        if each.at and in_range(each.at, spot, _IN_THE_WAY_FEET) and each.id != user.id and not is_out(each)
    ]

    def is_free(square: Point) -> bool:
        return all(max(abs(square[0] - at[0]), abs(square[1] - at[1])) >= apart for at, apart in others)

    if is_free(spot):
        return spot
    free = [each for each in islice(squares_around(spot), _SQUARES_TRIED) if is_free(each)]
    near = [each for each in free if dist(start, each) <= speed + SQUARE_FEET]
    return min(near, key=lambda each: max(reach, feet_apart(each, own, goal, theirs)), default=start)


def best_aim(
    state: Encounter, user: Combatant, spot: Point, action: ActionFigures, foes: list[Combatant]
) -> tuple[int, Point | None]:
    """From that spot: how many foes an area can catch, less two for each friend, and where to aim it."""
    area, moved = action.area, replace(user, at=spot)
    assert area is not None
    state = replace(state, combatants=state.combatants | {user.id: moved})
    nearest = sorted((each for each in foes if each.at), key=lambda each: dist(spot, each.at or spot))
    if action.range_feet:
        nearest = [each for each in nearest if (distance(moved, each) or 0) <= action.range_feet]

    def place(point: Point | None) -> tuple[Placement, ...]:
        return placements_for(action, moved, Use("", "", at=point))

    is_fixed = area.shape == "ring" or (area.behind and user.facing is not None)
    aim = None if is_fixed else best_point(state, moved, area, nearest[:_FOES_AIMED_AT], place)
    hostile, score = {each.id for each in foes}, 0
    for placement in place(aim):
        for key in caught_in(state, placement, moved, area.spares_allies):
            if key in hostile:
                score += 1
            elif state.combatants[key].side == user.side and not is_out(state.combatants[key]):
                score -= _COST_OF_AN_ALLY
    return max(0, score), aim
