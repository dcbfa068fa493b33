"""Who each attack or burst of an action goes to."""

from collections import Counter
from collections.abc import Sequence
from math import cos, radians, sin

from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Use
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Placement, Point, has_arrived
from skyline_desktop.engine.queries import distance, is_on_its_feet, is_out
from skyline_desktop.engine.rules.areas import placement_of
from skyline_desktop.statblocks.figures.abilities import ActionFigures, AreaFigures

_FAR_FEET = 1000


def shots_at(action: ActionFigures, targets: Sequence[int]) -> list[int]:
    """One for each target in order. The last takes the rest, and what it can't take goes to those before it."""
    volley = action.volley
    if volley is None:
        return list(targets[: action.targets])
    if volley.one_target:
        return list(targets[:1]) * volley.shots
    shots: list[int] = []
    taken: Counter[int] = Counter()
    for target in (*targets, *(each for each in reversed(targets) for _ in range(volley.shots))):
        if len(shots) < volley.shots and taken[target] < volley.most_per_target:
            shots.append(target)
            taken[target] += 1
    return shots


def placements_for(action: ActionFigures, user: Combatant, options: Use) -> tuple[Placement, ...]:
    """One for each burst. A cone that points backward needs no aiming if its user's facing is known."""
    area = action.area
    if area is None:
        return ()
    toward = options.toward or (_behind(user) if area.behind and options.at is None else None)
    first = placement_of(area, user, options.at, toward)
    if first is None:
        return ()
    placed = [first, *filter(None, (placement_of(area, user, point, None) for point in options.bursts))]
    shots = action.volley.shots if action.volley else 1
    return tuple(placed[min(shot, len(placed) - 1)] for shot in range(shots))


def zone_placements(
    area: AreaFigures, user: Combatant, target: Combatant | None, options: Use
) -> tuple[Placement, ...]:
    """A zone with an area of its own lies at or toward the target, or else away from it if it is behind the user."""
    point = options.toward or options.at or (target.at if target else None)
    if area.behind:
        point = (2 * user.at[0] - point[0], 2 * user.at[1] - point[1]) if user.at and point else _behind(user)
    placement = placement_of(area, user, point, None)
    return (placement,) if placement else ()


def _behind(user: Combatant) -> Point | None:
    if user.at is None or user.facing is None:
        return None
    angle = radians(user.facing)
    return user.at[0] - round(_FAR_FEET * cos(angle)), user.at[1] - round(_FAR_FEET * sin(angle))


def farthest_feet(action: ActionFigures) -> int:
    """How far off a target can be, after any move. 0 where the stat block doesn't say."""
    reach = action.reach_feet or (SQUARE_FEET if action.attack == "melee" else 0)
    feet = max(reach, action.range_feet, action.long_range_feet)
    return feet and feet + action.move_feet


def is_in_range(action: ActionFigures, user: Combatant, target: Combatant) -> bool:
    """Off the map everyone is."""
    feet = distance(user, target)
    return feet is None or action.min_range_feet <= feet <= (farthest_feet(action) or feet)


def has_fallen(transaction: Transaction, key: int) -> bool:
    """Whether this step has dropped it, or killed one who was down already."""
    now = transaction.combatants[key]
    before = transaction.before.combatants.get(key, now)
    if now is before:
        return False
    if is_out(now):
        return not is_out(before)
    clock = transaction.state.clock
    return is_on_its_feet(before, clock) and not is_on_its_feet(now, clock)


def next_foe(
    transaction: Transaction, action: ActionFigures, user: Combatant, targets: Sequence[int], barred: int | None
) -> int | None:
    """Who is attacked in place of the first of ``targets``: one of its side who is standing and in reach.

    The other targets come first, then the nearest, then the first in the order.
    """
    clock, side = transaction.state.clock, transaction.combatants[targets[0]].side
    foes = [
        each
        for each in map(transaction.combatants.__getitem__, transaction.state.order)
        if each.side == side != user.side
        and each.id != barred
        and not each.hidden
        and has_arrived(each, clock)
        and is_on_its_feet(each, clock)
        and is_in_range(action, user, each)
    ]
    if not foes:
        return None
    return min(foes, key=lambda each: (each.id not in targets, distance(user, each) or 0)).id


def remind_of_range(transaction: Transaction, action: ActionFigures, user: Combatant, target: Combatant) -> None:
    feet = distance(user, target)
    if feet is not None and not is_in_range(action, user, target):
        transaction.remind(
            "too_near" if feet < action.min_range_feet else "out_of_range", target, action.title, feet=feet
        )
