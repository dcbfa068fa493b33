"""Whether a requirement is met. What the app can know it applies, and the rest is a tick for the GM."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.events import Tick
from skyline_desktop.engine.model.geometry import SPACE_FEET, SQUARE_FEET, in_arc
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects, has_arrived, has_effect
from skyline_desktop.engine.queries import distance, has_part, health, is_able, part_state
from skyline_desktop.statblocks.figures.abilities import RequirementFigures, Requirements
from skyline_desktop.statblocks.figures.base import Record

_SIZES = tuple(SPACE_FEET)
_HALF_CIRCLE = 180


class Situation(Record, frozen=True):
    """Seen from ``me``. ``other`` is its target or its attacker, and ``is_melee`` is about the attack between them."""

    state: Encounter
    me: Combatant
    other: Combatant | None = None
    is_melee: bool | None = None
    transaction: Transaction | None = None
    """Where the GM is asked. Without it, what is not known does not hold."""
    assumed: bool = False
    """What is not known starts ticked, in whichever way meets the requirement."""


def holds(requirements: Requirements, situation: Situation) -> bool:
    """The GM is asked only if the answer would matter."""
    if not requirements:
        return True
    if first_unmet(requirements, situation):
        return False
    answers = [_ask(each, situation) != each.unless for each in _unknown(requirements, situation)]
    return all(answers)


def first_unmet(requirements: Requirements, situation: Situation) -> RequirementFigures | None:
    """Among those that need no asking."""
    return next((each for each in requirements if _known(each, situation) == each.unless), None)


def settled(requirements: Requirements, situation: Situation) -> bool | None:
    """With what the GM has said before. None if there is something that they have yet to say."""
    if first_unmet(requirements, situation):
        return False
    said = [(_remembered(each, situation.state), each.unless) for each in _unknown(requirements, situation)]
    if any(answer == unless for answer, unless in said):
        return False
    return None if any(answer is None for answer, _ in said) else True


def _unknown(requirements: Requirements, situation: Situation) -> list[RequirementFigures]:
    return [each for each in requirements if _known(each, situation) is None]


def _remembered(requirement: RequirementFigures, state: Encounter) -> bool | None:
    return state.circumstances.get(name_key(requirement.text)) if requirement.lasting else None


def _ask(requirement: RequirementFigures, situation: Situation) -> bool:
    answer = _remembered(requirement, situation.state)
    if answer is None or situation.assumed:
        answer = situation.assumed and not requirement.unless
    if situation.transaction is None:
        return answer
    me, other = situation.me.id, situation.other.id if situation.other else None
    topic = name_key(requirement.text)
    if requirement.kind == "circumstance":
        other = None
    key = f"{requirement.kind}:{me}:{other or ''}:{topic or requirement.number}"
    tick = Tick(key, requirement.kind, answer, me, other, requirement.text, requirement.number)
    return (
        situation.transaction.ask_and_remember(tick, topic) if requirement.lasting else situation.transaction.ask(tick)
    )


def _known(requirement: RequirementFigures, situation: Situation) -> bool | None:
    """Whether the fact is so, before ``unless``. None is for the GM to say."""
    me = situation.me
    match requirement.kind:
        case "part_standing":
            return any(has_part(me, each) for each in requirement.parts)
        case "part_damaged":
            return any(part_state(me, each) == "damaged" for each in requirement.parts)
        case "part_lost":
            return not all(has_part(me, each) for each in requirement.parts)
        case "health_at_most":
            left, full = health(me) or (1, 1)
            return 100 * left <= requirement.number * full
        case "effect":
            return _is_in_state(me, requirement.text, situation.state)
        case "melee":
            return situation.is_melee
        case "ranged":
            return None if situation.is_melee is None else not situation.is_melee
        case "circumstance":
            return None
    return None if situation.other is None else _known_of_other(requirement, situation, situation.other)


def _known_of_other(requirement: RequirementFigures, situation: Situation, other: Combatant) -> bool | None:
    me = situation.me
    match requirement.kind:
        case "target_effect":
            return _is_in_state(other, requirement.text, situation.state)
        case "target_size_at_most":
            return _SIZES.index(body_of(other).size(other)) <= _SIZES.index(requirement.size)
        case "within":
            return _is_within(requirement.number, distance(me, other), situation.is_melee)
        case "ally_near_target":
            return _has_ally_near(situation, other)
    if me.at is None or other.at is None or me.facing is None or me.at == other.at:
        return None
    side = "front" if requirement.kind == "from_front" else "rear"
    return in_arc(me.at, me.facing, (side, _HALF_CIRCLE), other.at)


def _is_in_state(combatant: Combatant, title: str, state: Encounter) -> bool:
    """Whoever is stunned, or has another condition that stops actions, is incapacitated too."""
    if title.casefold() == "incapacitated":
        conditions = game_for(combatant).conditions
        for effect in active_effects(combatant, state.clock):
            condition = conditions.get(effect.title.casefold())
            if condition and any(each.kind == "no_actions" for each in condition.modifiers):
                return True
    return has_effect(combatant, title, state.clock)


def _is_within(feet: int, apart: int | None, is_melee: bool | None) -> bool | None:
    """Off the map a melee attack is within 5 feet, and a ranged one is not."""
    if apart is not None:
        return apart <= feet
    return is_melee if is_melee or feet <= SQUARE_FEET else None


def _has_ally_near(situation: Situation, other: Combatant) -> bool | None:
    me, clock = situation.me, situation.state.clock
    apart = [
        distance(each, other)
        for each in situation.state.combatants.values()
        if each.side == me.side and each.id not in (me.id, other.id) and is_able(each) and has_arrived(each, clock)
    ]
    if any(feet is not None and feet <= SQUARE_FEET for feet in apart):
        return True
    return None if None in apart else False
