"""Recharges. They bring back pool points, and mend no damage."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.flexbot.morph import IGNORED_WOUNDS
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.resting import allowance, divided, roll_to_regain, set_left
from skyline_desktop.engine.model.state import Combatant

_SHORT = "short recharges"
_A_DAY = 2


def allowances(combatant: Combatant) -> dict[str, Health]:
    return {_SHORT: allowance(combatant, _SHORT, _A_DAY)} if body_of(combatant).pools(combatant) else {}


def pool_names(combatant: Combatant) -> tuple[str, ...]:
    return tuple(body_of(combatant).pools(combatant))


def short_rest(transaction: Transaction, target: Combatant, first: str) -> None:
    """1d6 points. Those that are not placed go to the pool that lacks most. One who has spent none keeps it."""
    pools, recharges = body_of(target).pools(target), allowance(target, _SHORT, _A_DAY).left
    if not recharges or all(each.left == each.full for each in pools.values()):
        return
    rolled = roll_to_regain(transaction, target, 6)
    shares = divided(transaction, rolled, pools, first, lambda pool: pool.left - pool.full)
    for pool, points in pools.items():
        set_left(transaction, target, f"pool:{pool}", points.left + shares[pool], points.full)
    _feel_wounds(transaction, target)
    set_left(transaction, target, f"rest:{_SHORT}", recharges - 1, _A_DAY)


def long_rest(transaction: Transaction, target: Combatant) -> None:
    for pool, points in body_of(target).pools(target).items():
        set_left(transaction, target, f"pool:{pool}", points.full, points.full)
    _feel_wounds(transaction, target)
    set_left(transaction, target, f"rest:{_SHORT}", _A_DAY, _A_DAY)


def _feel_wounds(transaction: Transaction, target: Combatant) -> None:
    """Vigor ignores a wound only until the next recharge."""
    target = transaction.combatants[target.id]
    transaction.put(target, spent={what: count for what, count in target.spent.items() if what != IGNORED_WOUNDS})
