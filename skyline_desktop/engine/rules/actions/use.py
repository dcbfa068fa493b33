"""The commands that use an action. ``use`` resolves it whole, and ``act`` only rolls it."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.morph import controlled_by
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt
from skyline_desktop.engine.model.commands import Act, Acting, Use
from skyline_desktop.engine.model.events import ActionUsed, DamageRolled
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.engine.queries import find_parts, named
from skyline_desktop.engine.rules.actions.attacks import is_melee, roll_attack
from skyline_desktop.engine.rules.actions.choices import Choice, find_choice, inability, requirement_words
from skyline_desktop.engine.rules.actions.costs import (
    SPREAD,
    begin_own_turn,
    count_action,
    firing_mode,
    is_before_own_turn,
    owe_points,
    spend_ammo,
    spend_uses,
)
from skyline_desktop.engine.rules.actions.performing import Usage, perform
from skyline_desktop.engine.rules.actions.targets import placements_for
from skyline_desktop.engine.rules.amounts import roll_damage
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING, end_action_effects, end_effect, end_unsustained
from skyline_desktop.engine.rules.effects.requirements import Situation, first_unmet, holds

USE_KEY = "use"
"""How the key of each of the action's own rolls starts."""


def use(transaction: Transaction, command: Use) -> str:
    user, choice = _usable(transaction, command)
    action, targets = choice.figures, transaction.find_each(command.target)
    find_parts(targets, command.part)
    _require_a_target(transaction, command, user, choice, targets)
    if action.only_if:
        _require_met(transaction, command, user, choice, targets)
    extra = None
    if offers := transaction.state.offers:
        extra = next((each for each in offers if (each.combatant, each.kind) == (user.id, action.kind)), None)
    if action.kind == "action" and extra is None:
        count_action(transaction, user)
    if offers and action.kind in ("action", "bonus_action"):
        begin_own_turn(transaction, user)
    transaction.is_before_turn = action.kind == "legendary" and is_before_own_turn(transaction, user)
    if user.modules:
        command = replace(command, mode=firing_mode(action, command), ego=command.ego or (extra.ego if extra else ""))
        controlled_by(user, command.ego)
    if command.mode and not action.area and len({each.id for each in targets}) > 1:
        action = replace(action, targets=min(len(targets), SPREAD[command.mode]))
    if action.roll == "attack" and not (action.area or action.volley) and len(targets) > action.targets:
        transaction.remind("too_many_targets", user, choice.title, str(action.targets))
    spend_ammo(transaction, user, choice, command)
    if user.effects and any(each.effect and each.effect.concentration for each in action.outcomes):
        # Nobody concentrates on two things.
        end_effect(transaction, transaction.combatants[user.id], CONCENTRATING)
        end_unsustained(transaction)
    perform(transaction, Usage(USE_KEY, user.id, action, tuple([each.id for each in targets]), command), choice)
    end_action_effects(transaction)
    whom = list({each.id: each for each in targets}.values())
    who = f"{user.name} ({command.ego})" if command.ego else user.name
    return f"{who} uses {choice.title}" + (f" on {named(whom)}" if whom else "")


def act(transaction: Transaction, command: Act) -> str:
    user, choice = _usable(transaction, command)
    action, attack = choice.figures, None
    spend_uses(transaction, user, choice)
    transaction.events.append(ActionUsed(user.id, choice.title, text=action.text))
    owe_points(transaction, user, action, command.cost or action.pool_cost, command.effort_pool)
    if action.roll == "attack":
        attack = roll_attack(
            transaction, Attempt("act", user, None, action, command, is_melee(action, user, None)), BODY
        )
    if action.save or (action.damage and (attack is None or attack.lands)):
        damage = roll_damage(transaction, "act", action.damage, user, attack)
        transaction.events.append(DamageRolled(user.id, damage, action.save))
    return f"{user.name} uses {choice.title}"


def _usable(transaction: Transaction, command: Acting) -> tuple[Combatant, Choice]:
    user = transaction.find(command.attacker)
    choice = find_choice(transaction.state, user, command.action)
    if command.overrule:
        return user, choice
    is_last_gasp = choice.figures.trigger is not None and choice.figures.trigger.kind == "down"
    if (cause := inability(transaction.state, user, choice)) and not is_last_gasp:
        raise Refusal(f"{user.name} is {cause}, and can't act.")
    if choice.obstacle:
        raise Refusal(f"{user.name} can't use {choice.title}: {choice.obstacle}.")
    return user, choice


def _require_a_target(
    transaction: Transaction, command: Use, user: Combatant, choice: Choice, targets: list[Combatant]
) -> None:
    """An area may be empty where it leaves something behind, or where the map says so."""
    action = choice.figures
    if targets or not action.strikes or action.zone or action.delay or transaction.given.shares.get(""):
        return
    if action.area is None and not (action.sequence and (command.at or command.toward)):
        raise Refusal(f"{choice.title} needs a target.")
    if action.area and not placements_for(action, user, command):
        raise Refusal(f"Name those whom {choice.title} catches, or aim it on the map.")


def _require_met(
    transaction: Transaction, command: Use, user: Combatant, choice: Choice, targets: list[Combatant]
) -> None:
    """Using it says that its circumstances are so, until the GM unticks one."""
    requirements = choice.figures.only_if
    situation = Situation(transaction.state, user, targets[0] if targets else None, None, transaction, assumed=True)
    if not holds(requirements, situation) and not command.overrule:
        unmet = first_unmet(requirements, situation) or requirements[0]
        raise Refusal(f"{user.name} can't use {choice.title}: {requirement_words(unmet, user)}.")
