"""What a turn's start or end sets off between its taker and others: damage that it has caused, and their auras."""

from skyline_desktop.engine.bodies.blow import Blow
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.model.events import OngoingDamage
from skyline_desktop.engine.model.state import BODY, Combatant, Effect, active_effects
from skyline_desktop.engine.queries import is_out
from skyline_desktop.engine.rules.actions.triggers import run_consequences
from skyline_desktop.engine.rules.amounts import roll_damage
from skyline_desktop.engine.rules.damage import deal
from skyline_desktop.statblocks.ability_terms import TriggerKind, TurnEdge


def eventful(transaction: Transaction) -> list[Combatant]:
    """Those to whom another's turn can matter. In a big fight they are few, and one pass finds them."""
    return [each for each in transaction.combatants.values() if each.effects or each.template.triggered or each.arrives]


def involve_others(transaction: Transaction, key: int, edge: TurnEdge, involved: list[Combatant]) -> None:
    if not involved:
        return
    kind: TriggerKind = "near_turn_start" if edge == "start" else "near_turn_end"
    for bearer in involved:
        for effect in active_effects(bearer, transaction.state.clock):
            if effect.source == key:
                _harm(transaction, key, bearer.id, effect, edge)
    owners = [each.id for each in involved if each.id != key and kind in each.template.triggered]
    if owners and transaction.is_first_time(f"{kind}:{key}"):
        for owner in owners:
            transaction.cause(Cause(kind, owner, key))
    run_consequences(transaction)


def _harm(transaction: Transaction, user_id: int, bearer_id: int, effect: Effect, edge: TurnEdge) -> None:
    rules, user, bearer = effect.rules, transaction.combatants[user_id], transaction.combatants[bearer_id]
    if rules is None or not rules.ongoing or rules.ongoing_at != f"user_{edge}" or is_out(user) or is_out(bearer):
        return
    # "Its next three turns" do not include the one in which it began.
    if rules.until == "user_turn_end" and (effect.round or 0) - transaction.state.clock.round >= rules.rounds:
        return
    key = f"ongoing:{bearer_id}:{effect.title}"
    if transaction.is_first_time(f"{key}:{user_id}"):
        transaction.events.append(OngoingDamage(bearer_id, effect.title))
        deal(transaction, bearer, BODY, Blow(roll_damage(transaction, key, rules.ongoing, user)))
