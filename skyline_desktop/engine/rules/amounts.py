"""Rolls amounts of damage and healing."""

from skyline_desktop import limits
from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.games.base import plus
from skyline_desktop.engine.model.commands import Damage
from skyline_desktop.engine.model.events import AttackRolled, Rolled
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.figures.abilities import DamageRolls
from skyline_desktop.statblocks.vocabulary import damage_type


def typed_dice(amount: int | str) -> str:
    """An amount as the GM gave it, checked."""
    if isinstance(amount, int):
        return str(within(amount, "An amount"))
    dice = parse_dice(amount)
    if not dice.groups:
        within(dice.bonus, "An amount")
    return str(dice)


def typed_rolls(given: Damage) -> DamageRolls:
    if not 0 < len(given) <= limits.DAMAGE_ROLLS:
        raise Refusal(f"Damage should have from 1 to {limits.DAMAGE_ROLLS} types.")
    return tuple((typed_dice(amount), damage_type(word)) for word, amount in given.items())


def roll_typed(transaction: Transaction, given: Damage) -> Amounts:
    amounts: Amounts = {}
    for word, (dice, kind) in zip(given, typed_rolls(given), strict=True):
        amounts[kind] = amounts.get(kind, 0) + transaction.amount(Rolled(f"damage:{word}", "damage", dice, 0, kind))
    return amounts


def with_dice_again(transaction: Transaction, given: Damage, amounts: Amounts, target: Combatant) -> Amounts:
    """For a typed hit that turns out critical. A plain number has no dice to roll again, and stays as it is."""
    amounts = dict(amounts)
    for word, (typed, kind) in zip(given, typed_rolls(given), strict=True):
        if groups := parse_dice(typed).groups:
            again = Rolled(f"damage:{word}:again:{target.id}", "extra", str(Dice(groups)), 0, kind)
            amounts[kind] += transaction.amount(again)
        else:
            transaction.remind("critical_as_typed")
    return amounts


def roll_damage(
    transaction: Transaction,
    key: str,
    rolls: DamageRolls,
    user: Combatant | None,
    attack: AttackRolled | None = None,
    bonus: int = 0,
) -> Amounts:
    """An ability's damage, with all that the attack roll earned. Everyone with the same key shares one roll."""
    average = transaction.state.options.average_damage and not (user and user.figures.player)
    amounts: Amounts = {}
    for row, (dice, kind) in enumerate(rolls):
        if attack and attack.critical:
            dice = str(game_of(attack.system).damage_dice(parse_dice(dice), attack))
        total = transaction.amount(
            Rolled(f"{key}:damage:{row}", "damage", dice, 0, kind), from_list=True, average=average
        )
        amounts[kind] = amounts.get(kind, 0) + total
    amounts = plus(amounts, bonus)
    if attack is None or not amounts:
        return amounts
    return game_of(attack.system).earned_damage(transaction, key, amounts, attack, average=average)
