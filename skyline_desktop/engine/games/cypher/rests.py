"""Recovery rolls: 1d6 + tier, four a day, of which the last takes ten hours and ends the day."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.blow import Mending
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.resting import allowance, divided, roll_to_regain, set_left
from skyline_desktop.engine.model.state import BODY, Combatant

RECOVERY_ROLLS = "recovery rolls"
ROLL_TIMES = ("an action", "ten minutes", "an hour", "ten hours")
_A_DAY = len(ROLL_TIMES)


def allowances(combatant: Combatant) -> dict[str, Health]:
    return {RECOVERY_ROLLS: allowance(combatant, RECOVERY_ROLLS, _A_DAY)} if combatant.stat_pools else {}


def short_rest(transaction: Transaction, target: Combatant, first: str) -> None:
    """The next of the day's first three rolls. One who is unharmed keeps it."""
    left = allowance(target, RECOVERY_ROLLS, _A_DAY).left
    if left > 1 and _recover(transaction, target, first, 1):
        set_left(transaction, target, f"rest:{RECOVERY_ROLLS}", left - 1, _A_DAY)


def long_rest(transaction: Transaction, target: Combatant, first: str) -> None:
    """All the rolls that are left of the day, and then a new day."""
    _recover(transaction, target, first, max(1, allowance(target, RECOVERY_ROLLS, _A_DAY).left))
    set_left(transaction, target, f"rest:{RECOVERY_ROLLS}", _A_DAY, _A_DAY)


def _recover(transaction: Transaction, target: Combatant, first: str, rolls: int) -> bool:
    """Points that the player does not place go to the Pool that is the emptiest for its size, to climb the track."""
    body, points = body_of(target), 0
    now, full = body.health(target) or (0, 0)
    if now >= full:
        return False
    for _ in range(rolls):
        if now + points < full:
            points += roll_to_regain(transaction, target, 6, target.figures.character_level or 1)
    if not target.stat_pools:
        body.repair(transaction, target, BODY, Mending(points))
        return True
    shares = divided(transaction, points, body.gauges(target), first, lambda pool: pool.left / pool.full)
    for pool, share in shares.items():
        body.repair(transaction, transaction.combatants[target.id], BODY, Mending(share, stat_pool=pool))
    return True
