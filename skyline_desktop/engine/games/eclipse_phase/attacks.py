"""An attack is an opposed test."""

from msgspec.structs import replace

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.bodies.flexbot.morph import controlled_by, controller, wound_modifier
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt, bonus_of, plus, ruled_key
from skyline_desktop.engine.games.eclipse_phase import modifiers
from skyline_desktop.engine.games.eclipse_phase.pools import PoolTest, Worth, pools_for, success_of
from skyline_desktop.engine.games.eclipse_phase.skill_tests import (
    D100,
    Result,
    base_rating,
    is_defaulting,
    judge_test,
    net_modifier,
    skill_of,
)
from skyline_desktop.engine.model.events import AttackRolled, Reason, Rolled, SaveRolled, Tick
from skyline_desktop.engine.model.state import Combatant, has_effect
from skyline_desktop.statblocks.vocabulary import divide

_UNKNOWN_SKILL = 98
"""With no skill on record, only a 99 fails."""
_ATTACK_SKILLS = ("guns", "melee", "athletics")


def roll_key(attempt: Attempt) -> str:
    """Those in one area, or under one spread of shots, face one test and one roll of damage."""
    if attempt.area_key:
        return attempt.area_key
    return attempt.key.rpartition(".")[0] if modifiers.is_spread(attempt) else attempt.key


def attack(transaction: Transaction, attempt: Attempt) -> AttackRolled:
    assert attempt.attacker is not None
    attacker, skill = controlled_by(attempt.attacker, attempt.options.ego), attempt.action.skill or "guns"
    unrolled = AttackRolled(
        attempt.key,
        "ep2",
        attacker.id,
        attempt.target.id if attempt.target else None,
        "hit",
        attempt.part,
        skill=skill,
        extra_points=modifiers.falloff(attempt),
        extra_dice=modifiers.extra_dice(attempt, attacker),
        halved=modifiers.is_halved(attempt, attacker),
    )
    if modifiers.is_swarm_attack(attempt, attacker):
        return unrolled
    key, reasons = (
        roll_key(attempt),
        attempt.reasons + modifiers.attack_modifiers(attempt, attacker, transaction.state.clock),
    )
    face = transaction.face(f"{key}:0", "attack", D100)
    totals = transaction.given.totals
    roll = within(totals.get(ruled_key(totals, attempt.key, key), face), "The roll", 0, 99)
    rating, test = base_rating(attacker, skill), None
    if rating is None:
        transaction.remind("no_rating", attacker, skill)
        result = Result(roll, True, 0, False)
    else:
        rating += net_modifier(reasons)
        test = PoolTest(key, attacker, pools_for(skill), roll, rating, "its attack", is_defaulting(attacker, skill))
        result, bought = test.judge(transaction, _strength)
        rating, reasons = rating + bonus_of(bought), reasons + bought
    rolled = replace(
        unrolled, dice_keys=(f"{key}:0",), faces=(roll,), total=result.roll, against=rating, reasons=reasons
    )
    if result.success and _misses_blindly(transaction, key, attacker):
        return replace(rolled, verdict="miss")
    return _opposed(transaction, attempt, rolled, result, test)


def _strength(result: Result) -> int:
    """A critical does more than two superior results."""
    return result.success and 1 + (3 if result.critical else result.superior)


def _misses_blindly(transaction: Transaction, key: str, attacker: Combatant) -> bool:
    if not has_effect(attacker, "blinded", transaction.state.clock):
        return False
    roll = transaction.face(f"{key}:blind", "check", D100, from_list=False)
    return transaction.ask(Tick(f"blind:{key}", "blind_miss", roll < 50, attacker.id, number=roll))


def judge(transaction: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
    """A player's own roll, which they have already found to be a success."""
    target = attempt.target
    assert target is not None
    result = judge_test(within(roll, "The roll", 0, 99), _UNKNOWN_SKILL)
    is_melee = not attempt.area_key and transaction.ask(Tick(f"melee:{attempt.key}", "melee", False, target.id))
    if result.success and attempt.attacker and not _is_within_skill(transaction, attempt.attacker, roll):
        result = judge_test(roll, 0)
    attacker = attempt.attacker.id if attempt.attacker else None
    rolled = AttackRolled(attempt.key, "ep2", attacker, target.id, "hit", attempt.part, total=roll)
    return _opposed(transaction, replace(attempt, is_melee=is_melee), rolled, result)


def _is_within_skill(transaction: Transaction, attacker: Combatant, roll: int) -> bool:
    """A typed hit names no weapon and no modifier, so a roll over all its skills is the GM's to confirm."""
    ego = controller(attacker)
    known = [skill_of(attacker, skill) or 0 for skill in _ATTACK_SKILLS if ego and skill in ego.skills]
    if not known or roll <= max(0, *known):
        return True
    return transaction.ask(Tick("over_skill", "over_skill", True, attacker.id, text=str(roll), number=max(known)))


def _opposed(
    transaction: Transaction, attempt: Attempt, rolled: AttackRolled, result: Result, test: PoolTest | None = None
) -> AttackRolled:
    """A called shot needs a superior result, and uses it up. A plain success hits the morph."""
    target = attempt.target
    if not result.success:
        # A player rolls along with the attacker, so their dice need a place even where they change nothing.
        has_rolled = target is not None and target.figures.player and can_dodge(attempt)
        return replace(rolled, verdict="miss", defense_key=_defense_key(attempt) if has_rolled else "")
    if target and (defense := _roll_defense(transaction, attempt, target, lambda own: not result.beats(own))):
        defended, shown = defense
        rolled = replace(
            rolled,
            defense_key=shown.key,
            defense_roll=shown.total,
            defense_against=shown.against,
            defense_reasons=shown.reasons,
        )
        if not result.beats(defended):
            if test:
                # Only now is it known that a flip to a higher success would help, so this offers it.
                test.judge(transaction, lambda own: own.beats(defended))
            return replace(rolled, verdict="miss" if _gets_clear(transaction, attempt, target) else "half")
    if not modifiers.is_called(attempt) or result.critical:
        return replace(rolled, superior=result.superior, critical=result.critical)
    return replace(rolled, superior=result.superior - 1) if result.superior else replace(rolled, verdict="body")


def can_dodge(attempt: Attempt) -> bool:
    return attempt.target is not None and not attempt.is_helpless and _defense(attempt, attempt.target) is not None


def dodge(transaction: Transaction, attempt: Attempt) -> SaveRolled | None:
    """Against a machine there is no d100 to beat, so any success will do."""
    defense = _roll_defense(transaction, attempt, attempt.target, success_of) if attempt.target else None
    if defense is None:
        return None
    _, shown = defense
    return replace(shown, passed=transaction.given.verdicts.get(shown.key, shown.passed))


def _defense_key(attempt: Attempt) -> str:
    return f"{attempt.key}:defense"


def _roll_defense(
    transaction: Transaction, attempt: Attempt, target: Combatant, worth: Worth
) -> tuple[Result, SaveRolled] | None:
    defense = None if attempt.is_helpless else _defense(attempt, target)
    if defense is None:
        return None
    skill, rating, reasons = defense
    key, rating = _defense_key(attempt), rating + net_modifier(reasons)
    roll = within(
        transaction.given.totals.get(key, transaction.face(key, "save", D100, from_list=False)), "The roll", 0, 99
    )
    test = PoolTest(key, target, pools_for(skill), roll, rating, "its defense", is_defaulting(target, skill))
    result, bought = test.judge(transaction, worth)
    shown = SaveRolled(key, "ep2", target.id, skill, result.success, (key,), (roll,), total=result.roll, is_check=True)
    return result, replace(shown, against=rating + bonus_of(bought), reasons=reasons + bought)


def _gets_clear(transaction: Transaction, attempt: Attempt, target: Combatant) -> bool:
    """One who dodges an area attack still takes half, unless its edge or some cover is within a meter."""
    if not attempt.area_key:
        return True
    is_near = modifiers.is_near_the_edge(attempt, target, transaction.state.clock)
    return transaction.ask(Tick(f"edge:{attempt.key}", "near_edge", is_near, target.id))


def _defense(attempt: Attempt, target: Combatant) -> tuple[str, int, tuple[Reason, ...]] | None:
    """The better of Fray and Melee against melee, and half Fray against ranged and area attacks."""
    in_melee = attempt.is_melee and not attempt.area_key
    skills = ("fray", "melee") if in_melee else ("fray",)
    known = [(rating, skill) for skill in skills if (rating := base_rating(target, skill)) is not None]
    if not known:
        return None
    rating, skill = max(known)
    amounts = {"wounds": wound_modifier(target)}
    if in_melee and attempt.attacker and attempt.attacker.modules:
        amounts["reach"] = modifiers.reach_over(target, attempt.attacker)
    own = tuple([Reason(title, amount=amount) for title, amount in amounts.items() if amount])
    return skill, rating if in_melee else divide(rating, 2), attempt.defense_reasons + own


def earned_damage(
    transaction: Transaction, key: str, damage: Amounts, attack: AttackRolled, *, average: bool
) -> Amounts:
    """Each superior result adds 1d6, and a critical doubles it all."""
    points = attack.extra_points
    if attack.extra_dice:
        is_gain, dice = attack.extra_dice > 0, str(Dice(((abs(attack.extra_dice), 10),)))
        shown = Rolled(f"{key}:extra:{attack.extra_dice}", "extra" if is_gain else "lost", dice, 0)
        rolled = transaction.amount(shown, from_list=True, average=average)
        points += rolled if is_gain else -rolled
    if attack.superior:
        dice = str(Dice(((attack.superior, 6),)))
        shown = Rolled(f"{key}:superior:{attack.superior}", "superior", dice, 0)
        points += transaction.amount(shown, from_list=True, average=average)
    damage = plus(damage, points)
    if attack.halved:
        damage = {kind: divide(amount, 2) for kind, amount in damage.items()}
    return {kind: 2 * amount for kind, amount in damage.items()} if attack.critical else damage
