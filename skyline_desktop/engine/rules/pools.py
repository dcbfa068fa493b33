"""What a pool point buys besides a better roll: going first, an extra action, or ignoring a wound."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import IGNORED_WOUNDS, can_ignore_a_wound
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.eclipse_phase.pools import spend_point
from skyline_desktop.engine.model.commands import UsePool
from skyline_desktop.engine.model.state import Combatant, Effect, has_effect
from skyline_desktop.engine.queries import is_able, status
from skyline_desktop.engine.rules.effects.lasting import add_effect, end_effect
from skyline_desktop.engine.rules.turns import clock
from skyline_desktop.engine.rules.turns.extra_actions import EXTRA_ACTIONS


def use_pool(transaction: Transaction, command: UsePool) -> str:
    """Vigor pays. Insight does if the command says so, for one who takes only mental actions."""
    user = transaction.find(command.target)
    if not is_able(user):
        raise Refusal(f"{user.name} is {status(user)}, and can't spend a pool.")
    if command.to == "ignore_wound" and command.pool != "vigor":
        raise Refusal("Only Vigor lets anyone ignore a wound.")
    points = body_of(user).pools(user).get(command.pool)
    if points is None or not points.left:
        raise Refusal(f"{user.name} has no {command.pool.capitalize()} left.")
    spend_point(transaction, user, command.pool)
    return _USES[command.to](transaction, transaction.combatants[user.id])


def _go_first(transaction: Transaction, user: Combatant) -> str:
    """In this round while its first turn is still going on, and otherwise in the next."""
    now = transaction.state.clock
    is_in_time = now.turn not in (None, user.id) and (now.came_from is None or now.came_from[0] < now.round)
    round_number = now.round if is_in_time else now.round + 1
    if any((each.title, each.round) == (clock.GOING_FIRST, round_number) for each in user.effects):
        raise Refusal(f"{user.name} goes first in round {round_number} already.")
    add_effect(transaction, user, Effect(clock.GOING_FIRST, round_number, user.id))
    if is_in_time:
        clock.restart_round(transaction)
    return f"{user.name} takes the initiative"


def _take_extra_action(transaction: Transaction, user: Combatant) -> str:
    one, two = EXTRA_ACTIONS
    if has_effect(user, two, transaction.state.clock):
        raise Refusal("Nobody takes more than two extra actions in a round.")
    title = two if end_effect(transaction, user, one) else one
    add_effect(transaction, transaction.combatants[user.id], Effect(title, max(1, transaction.state.clock.round)))
    return f"{user.name} will take an extra action"


def _ignore_wound(transaction: Transaction, user: Combatant) -> str:
    if not can_ignore_a_wound(user):
        raise Refusal(f"{user.name} has no wound left that it can ignore. Three is the most.")
    transaction.put(user, spent=user.spent | {IGNORED_WOUNDS: user.spent.get(IGNORED_WOUNDS, 0) + 1})
    return f"{user.name} ignores a wound"


_USES = {"go_first": _go_first, "extra_action": _take_extra_action, "ignore_wound": _ignore_wound}
