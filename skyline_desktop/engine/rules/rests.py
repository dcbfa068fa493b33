"""Rests. The game says what they heal; the uses of actions return alike in all."""

from collections.abc import Container, Iterable

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.commands import Rest
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import named, status

_RETURNING = {"short": ("encounter", "short_rest"), "long": ("encounter", "short_rest", "long_rest", "day")}
_PAST_RESTING = ("dead", "destroyed")


def rest(transaction: Transaction, command: Rest) -> str:
    party = [each for each in transaction.combatants.values() if each.side == "party"]
    targets = transaction.find_all(command.target) if command.target else party
    if not targets:
        raise Refusal("Nobody here is on the party's side.")
    if command.rolls and len(targets) > 1:
        raise Refusal("Real dice go with one target.")
    pool = command.pool.strip().casefold()
    if pool and not any(pool in game_for(each).rest_pools(each, "short") for each in targets):
        raise Refusal(f"Nobody who rests has a pool called “{command.pool}”.")
    for target in targets:
        if status(target) not in _PAST_RESTING:
            rested = transaction.put(target, spent=spent_after(target, _RETURNING[command.length]), cooldowns={})
            game_for(target).rest(transaction, rested, command.length, pool)
    return f"{game_of(transaction.state.system).rests[command.length]} for {named(targets)}"


def pools_to_choose_from(resting: Iterable[Combatant]) -> list[str]:
    """For a short rest. One who lacks points in a single pool has no choice to make."""
    choices: list[str] = []
    for each in resting:
        points = body_of(each).gauges(each) | body_of(each).pools(each)
        lacking = [pool for pool in game_for(each).rest_pools(each, "short") if points[pool].left < points[pool].full]
        if len(lacking) > 1:
            choices += [pool for pool in lacking if pool not in choices]
    return choices


def spent_after(combatant: Combatant, periods: Container[str]) -> dict[str, int]:
    """What stays spent once these periods are over. There is time to reload, and for all that recharges."""
    returning = {
        f"action:{each.title}" for each in combatant.figures.actions if each.recharge or each.uses_per in periods
    }
    return {
        what: count
        for what, count in combatant.spent.items()
        if what.startswith(("action:", "pool:", "rest:")) and what not in returning
    }
