"""What bears on an attack's test and on its damage: size, range, firing mode and the weapon's traits."""

from math import ceil, dist

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import is_swarm, wound_modifier
from skyline_desktop.engine.games.base import Attempt
from skyline_desktop.engine.model.events import Reason
from skyline_desktop.engine.model.geometry import contains
from skyline_desktop.engine.model.state import Clock, Combatant, has_effect
from skyline_desktop.statblocks.vocabulary import KINETIC_TYPES, METERS_IN_A_FOOT, meters_of

_CALLED_SHOT = -10
_TARGET_SIZE = {"tiny": -30, "small": -10, "large": 10, "huge": 30, "gargantuan": 30}
_SIZE_STEPS = {"tiny": 0, "small": 1, "medium": 2, "large": 3, "huge": 4, "gargantuan": 4}
_MELEE_DICE = {"large": 1, "huge": 2, "gargantuan": 2}
_MODE_BONUS = {"burst": 10, "full_auto": 30}
_MODE_DICE = {"burst": 1, "full_auto": 2}
_COVERS = {"major cover": -30, "moderate cover": -20, "minor cover": -10}
_POINT_BLANK_METERS, _CLOSE_METERS = 2, 10
_METER = 1 / METERS_IN_A_FOOT


def is_called(attempt: Attempt) -> bool:
    return not attempt.area_key and (bool(attempt.part) or attempt.options.called_shot)


def is_swarm_attack(attempt: Attempt, attacker: Combatant) -> bool:
    return "swarm" in attempt.action.traits or is_swarm(attacker)


def is_spread(attempt: Attempt) -> bool:
    """A burst or full auto across several targets, with one test and no bonus."""
    return attempt.options.mode is not None and attempt.action.targets > 1


def attack_modifiers(attempt: Attempt, attacker: Combatant, clock: Clock) -> tuple[Reason, ...]:
    options, target, traits = attempt.options, attempt.target, attempt.action.traits
    amounts = {"wounds": wound_modifier(attacker)}
    if is_called(attempt):
        amounts["called shot"] = _CALLED_SHOT
    if options.mode and options.mode_for == "hit" and not is_spread(attempt):
        amounts[options.mode.replace("_", " ")] = _MODE_BONUS[options.mode]
    meters = _meters_away(attempt, attacker)
    if meters is not None and "steady" not in traits:
        amounts["range"] = _range_modifier(meters, meters_of(attempt.action.range_feet), is_long="long" in traits)
    if target is None or (attempt.area_key and "cone" not in traits):
        return _reasons(amounts)
    amounts["target's size"] = _TARGET_SIZE.get(body_of(target).size(target), 0)
    is_prone = has_effect(target, "prone", clock)
    if attempt.is_melee:
        amounts["reach"] = reach_over(attacker, target, has_long_weapon="reach" in traits)
        amounts["prone"] = 20 if is_prone else 0
    else:
        amounts["prone"] = -10 if is_prone and (meters or 0) > _CLOSE_METERS else 0
        amounts["cover"] = next((amount for title, amount in _COVERS.items() if has_effect(target, title, clock)), 0)
    return _reasons(amounts)


def _reasons(amounts: dict[str, int]) -> tuple[Reason, ...]:
    return tuple([Reason(title, amount=amount) for title, amount in amounts.items() if amount])


def reach_over(one: Combatant, other: Combatant, *, has_long_weapon: bool = False) -> int:
    """+10 for each step of size, and for a long weapon, up to +30."""
    steps = _SIZE_STEPS[body_of(one).size(one)] - _SIZE_STEPS[body_of(other).size(other)]
    return 10 * min(3, max(0, steps + has_long_weapon))


def _meters_away(attempt: Attempt, attacker: Combatant) -> int | None:
    """To the target, or to the center of a blast. None in melee, and off the map."""
    if attempt.is_melee:
        return None
    if not attempt.area_key or "cone" in attempt.action.traits:
        return None if attempt.feet is None else meters_of(attempt.feet)
    blast = next((each for each in attempt.placements if each.shape == "sphere"), None)
    return meters_of(dist(attacker.at, blast.origin)) if blast and attacker.at else None


def _range_modifier(meters: int, weapon_range: int, *, is_long: bool) -> int:
    """Beyond its range, −10 for each multiple of it: −40 at 200 m with a range of 50."""
    if weapon_range and meters > weapon_range:
        return -10 * ceil(meters / weapon_range)
    if meters <= _POINT_BLANK_METERS:
        return 0 if is_long else 10
    return 0 if meters <= _CLOSE_METERS else -10


def extra_dice(attempt: Attempt, attacker: Combatant) -> int:
    """The d10s that its damage gains, or loses."""
    options, action = attempt.options, attempt.action
    if attempt.is_melee:
        return 0 if is_swarm_attack(attempt, attacker) else _MELEE_DICE.get(body_of(attacker).size(attacker), 0)
    dice = _MODE_DICE[options.mode] if options.mode and options.mode_for == "damage" and not is_spread(attempt) else 0
    is_cone = "cone" in action.traits
    if attempt.feet is None or (attempt.area_key and not is_cone):
        return dice
    meters = meters_of(attempt.feet)
    if action.range_feet and meters > meters_of(action.range_feet):
        return dice - (is_cone or any(kind in KINETIC_TYPES for _, kind in action.damage))
    return dice + (is_cone and meters <= _CLOSE_METERS)


def is_halved(attempt: Attempt, attacker: Combatant) -> bool:
    is_small = body_of(attacker).size(attacker) in ("tiny", "small")
    return attempt.is_melee and is_small and not is_swarm_attack(attempt, attacker)


def falloff(attempt: Attempt) -> int:
    """A centered blast loses 2 for each meter from its center."""
    at = attempt.target.at if attempt.target else None
    if at is None or not attempt.placements or "centered blast" not in attempt.action.traits:
        return 0
    return -2 * meters_of(min(dist(at, each.origin) for each in attempt.placements))


def is_near_the_edge(attempt: Attempt, target: Combatant, clock: Clock) -> bool:
    """Whether it has cover, or a meter's move would take it out of the area."""
    if any(has_effect(target, title, clock) for title in _COVERS):
        return True
    if target.at is None or not attempt.placements:
        return False
    x, y = target.at
    slant = _METER / 2**0.5
    moves = [(_METER, 0.0), (0.0, _METER), (slant, slant), (slant, -slant)]
    spots = [(x + sign * across, y + sign * down) for across, down in moves for sign in (1, -1)]
    return any(not any(contains(area, spot) for area in attempt.placements) for spot in spots)
