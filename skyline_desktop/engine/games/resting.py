"""What the games' rests have in common."""

from collections import Counter
from collections.abc import Callable

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Rest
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


def divided(
    transaction: Transaction, points: int, pools: dict[str, Health], first: str, fullness: Callable[[Health], float]
) -> Counter[str]:
    """Points go where the player has put them, then to ``first``, then one by one to the pool that is least full."""
    command = transaction.command
    wishes = list(command.points.items()) if isinstance(command, Rest) else []
    shares: Counter[str] = Counter()
    for word, wanted in (*wishes, (first, points)):
        if (pool := name_key(word)) in pools:
            room = pools[pool].full - pools[pool].left - shares[pool]
            shares[pool] += min(within(wanted, "Points"), room, points - shares.total())
    lacking = sum(each.full - each.left for each in pools.values())
    for _ in range(min(points, lacking) - shares.total()):
        now = {pool: Health(each.left + shares[pool], each.full) for pool, each in pools.items()}
        shares[min(now, key=lambda pool: fullness(now[pool]))] += 1
    return +shares
