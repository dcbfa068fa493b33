"""What the games' rests have in common."""

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Rolled, Spent
from skyline_desktop.engine.model.state import Combatant


def allowance(combatant: Combatant, name: str, full: int) -> Health:
    """What is left of something that rests use up."""
    return Health(max(0, full - combatant.spent.get(f"rest:{name}", 0)), full)


def set_left(transaction: Transaction, target: Combatant, what: str, left: int, full: int) -> None:
    """``what`` is a key of ``Combatant.spent``."""
    spent = transaction.combatants[target.id].spent
    used = full - min(left, full)
    if used != spent.get(what, 0):
        transaction.put(
            transaction.combatants[target.id],
            spent={key: count for key, count in (spent | {what: used}).items() if count},
        )
        transaction.events.append(Spent(target.id, what, full - used, full, used - spent.get(what, 0)))


def roll_to_regain(transaction: Transaction, target: Combatant, sides: int, bonus: int = 0) -> int:
    """One die, which a player may have rolled, and its bonus. A real roll by its key is the total, as it is shown."""
    key = transaction.next_key(f"rest:{target.id}")
    dice = Dice(((1, sides),), bonus)
    if key in transaction.given.dice:
        total = transaction.face(key, "check", dice)
    else:
        total = max(0, transaction.face(key, "check", Dice(dice.groups)) + bonus)
    transaction.events.append(Rolled(key, "healing", str(dice), total))
    return total
