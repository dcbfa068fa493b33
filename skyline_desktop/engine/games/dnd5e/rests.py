"""Short rests, which spend Hit Dice, and long ones."""

from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.dice import try_dice
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.blow import Mending
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.resting import allowance, roll_to_regain, set_left
from skyline_desktop.engine.model.events import EffectChanged
from skyline_desktop.engine.model.state import BODY, Combatant, effects_but
from skyline_desktop.statblocks.reading.documents import value_at

_HIT_DICE = "Hit Dice"
_USUAL_SIDES = 8


class _HitDice(NamedTuple):
    number: int
    sides: int
    bonus: int


def _hit_dice(combatant: Combatant) -> _HitDice:
    """As printed, or else a d8 for each level. Each adds the Constitution modifier."""
    text = value_at(combatant.template.document, ("dnd5e", "hit_dice"))
    printed = try_dice(text) if isinstance(text, str) else None
    bonus = combatant.figures.checks.get("con", 0)
    if printed and printed.groups:
        return _HitDice(sum(abs(count) for count, _ in printed.groups), printed.groups[0][1], bonus)
    return _HitDice(combatant.figures.character_level or 1, _USUAL_SIDES, bonus)


def allowances(combatant: Combatant) -> dict[str, Health]:
    return {_HIT_DICE: allowance(combatant, _HIT_DICE, _hit_dice(combatant).number)} if combatant.max_hp else {}


def short_rest(transaction: Transaction, target: Combatant) -> None:
    """Real dice are all spent. Without any, one is spent for as long as an average roll would not be wasted."""
    if not target.max_hp:
        return
    dice, real = _hit_dice(target), len(transaction.given.rolls)
    left = allowance(target, _HIT_DICE, dice.number).left
    if real > left:
        raise Refusal(f"{target.name} has {left} Hit Dice left, not {real}.")
    average = max(1, (dice.sides + 1) // 2 + dice.bonus)
    regained = spent = 0
    while spent < (real or left) and (real or target.max_hp - target.hp - regained >= average):
        regained += roll_to_regain(transaction, target, dice.sides, dice.bonus)
        spent += 1
    if spent:
        body_of(target).repair(transaction, target, BODY, Mending(regained))
        set_left(transaction, target, f"rest:{_HIT_DICE}", left - spent, dice.number)


def long_rest(transaction: Transaction, target: Combatant) -> None:
    """All hit points and half of the Hit Dice return, temporary hit points go, and exhaustion eases by a level."""
    target = _less_exhausted(transaction, transaction.put(target, temp_hp=0))
    if target.hp < target.max_hp:
        body_of(target).repair(transaction, target, BODY, Mending(target.max_hp))
    number = _hit_dice(target).number
    set_left(
        transaction,
        target,
        f"rest:{_HIT_DICE}",
        allowance(target, _HIT_DICE, number).left + max(1, number // 2),
        number,
    )


def _less_exhausted(transaction: Transaction, target: Combatant) -> Combatant:
    for effect in target.effects:
        word, _, level = effect.title.casefold().partition(" ")
        if word != "exhaustion":
            continue
        eased = (replace(effect, title=f"{word} {int(level) - 1}"),) if level in ("2", "3", "4", "5") else ()
        transaction.events += [
            EffectChanged(target.id, effect, "ended"),
            *(EffectChanged(target.id, each) for each in eased),
        ]
        return transaction.put(target, effects=(*effects_but(target, effect.title), *eased))
    return target
