"""Rests. The game says what they heal; the uses of actions return alike in all."""

from collections.abc import Container

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.commands import Rest
from skyline_desktop.engine.model.state import Combatant, RestLength
from skyline_desktop.engine.queries import named, status

_RETURNING = {"short": ("encounter", "short_rest"), "long": ("encounter", "short_rest", "long_rest", "day")}
_PAST_RESTING = ("dead", "destroyed")


def rest(transaction: Transaction, command: Rest) -> str:
    party = [each for each in transaction.combatants.values() if each.side == "party"]
    targets = transaction.find_all(command.target) if command.target else party
    if not targets:
        raise Refusal("Nobody here is on the party's side.")
    if (command.rolls or command.points) and len(targets) > 1:
        raise Refusal("Real dice, and points that are divided, go with one target.")
    if dying := [each for each in targets if status(each) == "dying"]:
        raise Refusal(f"{named(dying)} can't rest while dying. Settle the death saves first, or heal.")
    for word in filter(None, (command.pool, *command.points)):
        if not any(name_key(word) in game_for(each).rest_pools(each, "short") for each in targets):
            raise Refusal(f"Nobody who rests has a pool called “{word}”.")
    pool = name_key(command.pool)
    for target in targets:
        if status(target) not in _PAST_RESTING:
            rested = transaction.put(target, spent=spent_after(target, _RETURNING[command.length]), cooldowns={})
            game_for(target).rest(transaction, rested, command.length, pool)
    return f"{game_of(transaction.state.system).rests[command.length]} for {named(targets)}"


def pools_to_choose_from(resting: Combatant, length: RestLength) -> list[str]:
    """One who lacks points in a single pool has no choice to make."""
    points = body_of(resting).gauges(resting) | body_of(resting).pools(resting)
    lacking = [pool for pool in game_for(resting).rest_pools(resting, length) if points[pool].left < points[pool].full]
    return lacking if len(lacking) > 1 else []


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
