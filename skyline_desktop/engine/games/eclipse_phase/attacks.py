"""An attack is an opposed test."""

from msgspec.structs import replace

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.bodies.flexbot.morph import is_swarm
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt, bonus_of, net_edge, plus
from skyline_desktop.engine.games.eclipse_phase.skill_tests import (
    D100,
    Result,
    base_rating,
    is_defaulting,
    judge_test,
    wound_modifier,
)
from skyline_desktop.engine.model.events import AttackRolled, Reason, Rolled, Tick
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import divide, meters_of

EDGE_POINTS = 10
CALLED_SHOT_PENALTY = 10
_TARGET_SIZE = {"tiny": -30, "small": -10, "large": 10, "huge": 30, "gargantuan": 30}
_MELEE_DICE = {"large": 1, "huge": 2, "gargantuan": 2}
_MODE_BONUS = {"burst": 10, "full_auto": 30}
_MODE_DICE = {"burst": 1, "full_auto": 2}
_POINT_BLANK_METERS, _CLOSE_METERS = 2, 10
_UNKNOWN_SKILL = 98
"""With no skill on record, only a 99 fails."""


def roll_key(attempt: Attempt) -> str:
    return attempt.area_key or attempt.key


def attack(step: Transaction, attempt: Attempt) -> AttackRolled:
    attacker, skill = attempt.attacker, attempt.action.skill or "guns"
    assert attacker is not None
    key, reasons = roll_key(attempt), _reasons(attempt, attacker)
    roll = step.face(f"{key}:0", "attack", D100)
    roll = within(step.given.totals.get(attempt.key, roll), "The roll", 0, 99)
    rating = base_rating(attacker, skill)
    if rating is None:
        step.remind("no_rating", attacker, skill)
        result = Result(roll, True, 0, False)
    else:
        rating += bonus_of(reasons) + EDGE_POINTS * net_edge(reasons)
        result = judge_test(roll, rating, defaulting=is_defaulting(attacker, skill))
    options, size = attempt.options, body_of(attacker).size(attacker)
    extra_dice = _MODE_DICE[options.mode] if options.mode and options.mode_for == "damage" else 0
    rolled = AttackRolled(
        attempt.key,
        "ep2",
        attacker.id,
        attempt.target.id if attempt.target else None,
        "hit",
        attempt.part,
        (f"{key}:0",),
        (roll,),
        total=roll,
        against=rating,
        reasons=reasons,
        skill=skill,
        extra_dice=extra_dice + (_MELEE_DICE.get(size, 0) if attempt.is_melee else 0),
        halved=attempt.is_melee and size in ("tiny", "small") and not is_swarm(attacker),
    )
    return rolled if is_swarm(attacker) else _opposed(step, attempt, rolled, result)


def judge(step: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
    """A player's own roll, which they have already found to be a success."""
    target = attempt.target
    assert target is not None
    result = judge_test(within(roll, "The roll", 0, 99), _UNKNOWN_SKILL)
    is_melee = step.ask(Tick(f"melee:{attempt.key}", "melee", False, target.id))
    attacker = attempt.attacker.id if attempt.attacker else None
    rolled = AttackRolled(attempt.key, "ep2", attacker, target.id, "hit", attempt.part, total=roll)
    return _opposed(step, attempt._replace(is_melee=is_melee), rolled, result)


def _reasons(attempt: Attempt, attacker: Combatant) -> tuple[Reason, ...]:
    options, target = attempt.options, attempt.target
    amounts = {"wounds": wound_modifier(attacker)}
    if _is_called(attempt):
        amounts["called shot"] = -CALLED_SHOT_PENALTY
    if options.mode and options.mode_for == "hit":
        amounts[options.mode.replace("_", " ")] = _MODE_BONUS[options.mode]
    if target and not attempt.area_key:
        amounts["target's size"] = _TARGET_SIZE.get(body_of(target).size(target), 0)
        if attempt.feet and not attempt.is_melee:
            amounts["range"] = _range_modifier(attempt.feet, attempt.action.range_feet)
    return attempt.reasons + tuple(Reason(title, amount=amount) for title, amount in amounts.items() if amount)


def _range_modifier(feet: int, range_feet: int) -> int:
    meters = meters_of(feet)
    if meters <= _POINT_BLANK_METERS:
        return 10
    if range_feet and feet > range_feet:
        return -20
    return 0 if meters <= _CLOSE_METERS else -10


def _is_called(attempt: Attempt) -> bool:
    return bool(attempt.part) or attempt.options.called_shot


def _opposed(step: Transaction, attempt: Attempt, rolled: AttackRolled, result: Result) -> AttackRolled:
    """A called shot needs a superior result, and uses it up. A plain success hits the morph."""
    if not result.success:
        return replace(rolled, verdict="miss")
    target = attempt.target
    if target and not attempt.is_helpless and (defense := _defense(attempt, target)):
        skill, rating = defense
        key = f"{attempt.key}:defense"
        roll = step.face(key, "save", D100, from_list=False)
        rolled = replace(
            rolled,
            defense_key=key,
            defense_roll=roll,
            defense_against=rating,
            defense_reasons=attempt.defense_reasons,
        )
        if not result.beats(judge_test(roll, rating, defaulting=is_defaulting(target, skill))):
            return replace(rolled, verdict="half" if attempt.area_key else "miss")
    if not _is_called(attempt) or result.critical:
        return replace(rolled, superior=result.superior, critical=result.critical)
    return replace(rolled, superior=result.superior - 1) if result.superior else replace(rolled, verdict="body")


def _defense(attempt: Attempt, target: Combatant) -> tuple[str, int] | None:
    """The better of Fray and Melee against melee, and half Fray against ranged and area attacks."""
    in_melee = attempt.is_melee and not attempt.area_key
    skills = ("fray", "melee") if in_melee else ("fray",)
    known = [(rating, skill) for skill in skills if (rating := base_rating(target, skill)) is not None]
    if not known:
        return None
    rating, skill = max(known)
    return skill, (rating if in_melee else divide(rating, 2)) + wound_modifier(target) + bonus_of(
        attempt.defense_reasons
    )


def earned_damage(step: Transaction, key: str, damage: Amounts, attack: AttackRolled) -> Amounts:
    """Each superior result adds 1d6, and a critical doubles it all."""
    if attack.extra_dice:
        dice = str(Dice(((attack.extra_dice, 10),)))
        damage = plus(damage, step.amount(Rolled(f"{key}:extra", "extra", dice, 0), from_list=True))
    if attack.superior:
        dice = str(Dice(((attack.superior, 6),)))
        damage = plus(damage, step.amount(Rolled(f"{key}:superior", "superior", dice, 0), from_list=True))
    if attack.halved:
        damage = {kind: divide(amount, 2) for kind, amount in damage.items()}
    return {kind: 2 * amount for kind, amount in damage.items()} if attack.critical else damage
