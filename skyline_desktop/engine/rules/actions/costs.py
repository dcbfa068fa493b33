"""What using an action costs: uses, ammunition, Pool points, legendary actions, the reaction and a wait."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Acting, Decline, FiringMode, Reload, Spend
from skyline_desktop.engine.model.events import Spent
from skyline_desktop.engine.model.state import Combatant, Offer
from skyline_desktop.engine.rules.actions.choices import Choice, choices_of, cooldown_key, find_choice, inability
from skyline_desktop.engine.rules.effects.requirements import Situation, holds
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.figures.abilities import ActionFigures

_SHOTS = {None: 1, "burst": 3, "full_auto": 10}
_MODE_NAMES: dict[FiringMode, str] = {"burst": "BF", "full_auto": "FA"}
SPREAD = {"burst": 2, "full_auto": 3}
"""How many targets its shots can be shared among."""


def spend_uses(transaction: Transaction, user: Combatant, choice: Choice) -> None:
    """Its uses or its recharge, and its legendary actions."""
    action, spent = choice.figures, dict(user.spent)
    if choice.uses_left:
        spent[f"action:{choice.title}"] = spent.get(f"action:{choice.title}", 0) + 1
    is_left_over = transaction.state.clock.turn == user.id and any(
        _takes(each, user, choice) for each in transaction.state.offers
    )
    if action.kind == "legendary" and not is_left_over:
        spent["legendary"] = min(user.figures.legendary_actions, spent.get("legendary", 0) + action.cost)
    if spent != user.spent:
        transaction.put(user, spent=spent)
    if transaction.state.offers:
        _take_offers(transaction, [each for each in transaction.state.offers if _takes(each, user, choice)])


def _take_offers(transaction: Transaction, taken: list[Offer]) -> None:
    """Extra actions are taken one at a time."""
    offers = list(transaction.state.offers)
    for each in taken[:1] if taken and taken[0].kind == "action" else taken:
        offers.remove(each)
    transaction.change(offers=tuple(offers))


def pay_for(transaction: Transaction, user: Combatant, choice: Choice) -> None:
    """All that it costs but ammunition and Pool points."""
    if choice.figures.kind == "action" and not (
        choice.uses_left or choice.figures.cooldown or transaction.state.offers
    ):
        return
    spend_uses(transaction, user, choice)
    action, user = choice.figures, transaction.combatants[user.id]
    if action.kind == "reaction":
        user = transaction.put(user, spent=user.spent | {"reaction": 1})
    if action.cooldown and holds(action.cooldown.only_if, Situation(transaction.state, user, transaction=transaction)):
        ready_after = transaction.state.clock.round + action.cooldown.rounds
        transaction.put(user, cooldowns=user.cooldowns | {cooldown_key(action): ready_after})


def pay_for_answer(transaction: Transaction, user: Combatant, choice: Choice) -> None:
    """All that one costs which is taken in the middle of a roll, as a parry is."""
    pay_for(transaction, user, choice)
    if points := choice.figures.pool_cost:
        game_for(user).pay_points(transaction, user, choice.figures, points)


def owe_points(transaction: Transaction, user: Combatant, action: ActionFigures, points: int, pool: str) -> None:
    """An attack's cost waits for its first roll, which pays it together with Effort. Any other is paid now."""
    transaction.owed[user.id] = points
    if action.roll != "attack":
        pay_points_owed(transaction, user, action, pool)


def pay_points_owed(transaction: Transaction, user: Combatant, action: ActionFigures, pool: str) -> None:
    if points := transaction.owed.pop(user.id, 0):
        game_for(user).pay_points(transaction, user, action, points, pool)


def _takes(offer: Offer, user: Combatant, choice: Choice) -> bool:
    """Any reaction takes the place of the others on offer, as any legendary action does."""
    is_same = offer.title == choice.title or offer.kind == choice.figures.kind != "trait"
    return offer.combatant == user.id and is_same


def is_before_own_turn(transaction: Transaction, user: Combatant) -> bool:
    """Its turn is up, but it can still take a legendary action as the one before ends."""
    state = transaction.state
    return state.clock.turn == user.id and any(
        (each.combatant, each.kind) == (user.id, "legendary") for each in state.offers
    )


def begin_own_turn(transaction: Transaction, user: Combatant) -> None:
    """Once it acts in its own turn, the moment before that has passed."""
    if is_before_own_turn(transaction, user):
        offers = (each for each in transaction.state.offers if (each.combatant, each.kind) != (user.id, "legendary"))
        transaction.change(offers=tuple(offers))


def count_action(transaction: Transaction, user: Combatant) -> None:
    """A second action in a turn only draws a reminder. Players count their own."""
    clock = transaction.state.clock
    is_own_turn = clock.turn == user.id and clock.round >= transaction.state.fired.round
    if is_own_turn and not user.figures.player and not transaction.is_first_time(f"action:{user.id}"):
        transaction.remind("acted_already", user)


def firing_mode(action: ActionFigures, options: Acting) -> FiringMode | None:
    """A weapon that can't fire single shots fires the least that it can."""
    if options.mode or {"SS", "SA"}.intersection(action.firing_modes):
        return options.mode
    return next((mode for mode, name in _MODE_NAMES.items() if name in action.firing_modes), None)


def spend_ammo(transaction: Transaction, user: Combatant, choice: Choice, options: Acting) -> None:
    """A burst takes 3 shots, and full auto 10."""
    action, mode, shots = choice.figures, options.mode, _SHOTS[options.mode]
    if mode and _MODE_NAMES[mode] not in action.firing_modes and not options.overrule:
        raise Refusal(f"{choice.title} has no {mode.replace('_', ' ')} mode.")
    if choice.ammo_left is None:
        return
    if shots > choice.ammo_left and not options.overrule:
        raise Refusal(f"{choice.title} has {counted(choice.ammo_left, 'shot')} left, and that takes {shots}.")
    what, left = f"ammo:{choice.title}", max(0, choice.ammo_left - shots)
    transaction.put(user, spent=user.spent | {what: action.ammo - left})
    transaction.events.append(Spent(user.id, what, left, action.ammo, choice.ammo_left - left))


def reload(transaction: Transaction, command: Reload) -> str:
    user = transaction.find(command.attacker)
    choice = find_choice(transaction.state, user, command.action)
    what = f"ammo:{choice.title}"
    if not user.spent.get(what):
        raise Refusal(f"{choice.title} needs no reloading.")
    if cause := inability(transaction.state, user, choice):
        raise Refusal(f"{user.name} is {cause}, and can't reload.")
    if extra := [each for each in transaction.state.offers if (each.combatant, each.kind) == (user.id, "action")]:
        _take_offers(transaction, extra)
    else:
        count_action(transaction, user)
    transaction.put(user, spent={each: count for each, count in user.spent.items() if each != what})
    transaction.events.append(Spent(user.id, what, choice.figures.ammo, choice.figures.ammo, -user.spent[what]))
    return f"{user.name} reloads {choice.title}"


def decline(transaction: Transaction, _command: Decline) -> str:
    if not transaction.state.offers:
        raise Refusal("Nothing is on offer.")
    transaction.change(offers=())
    return "Pass"


def spent_word(what: str) -> str:
    """A key of ``Combatant.spent``, in words."""
    kind, _, title = what.partition(":")
    words = {"legendary": "legendary actions", "pool": title.capitalize(), "ammo": f"shots in {title}"}
    return words.get(kind, title or what)


def spend(transaction: Transaction, command: Spend) -> str:
    target = transaction.find(command.target)
    full = {f"pool:{pool}": points.full for pool, points in body_of(target).pools(target).items()}
    for choice in choices_of(transaction.state, target):
        full[f"action:{choice.title}"] = 1 if choice.figures.recharge else choice.figures.uses or 0
        full[f"ammo:{choice.title}"] = choice.figures.ammo
    full["legendary"] = target.figures.legendary_actions if game_for(target).rations_legendary else 0
    full["reaction"] = 1
    what = next((each for each in full if name_key(each) == name_key(command.what)), command.what)
    word = spent_word(what)
    if not full.get(what):
        raise Refusal(f"{target.name} has no {word} to spend.")
    used = min(target.spent.get(what, 0), full[what]) + command.amount
    if not 0 <= used <= full[what]:
        raise Refusal(f"{target.name} has no {word} left." if used > 0 else f"{target.name} has spent no {word}.")
    transaction.put(target, spent={each: count for each, count in (target.spent | {what: used}).items() if count})
    transaction.events.append(Spent(target.id, what, full[what] - used, full[what], command.amount))
    return f"{target.name} {'spends' if command.amount > 0 else 'regains'} {word}"
