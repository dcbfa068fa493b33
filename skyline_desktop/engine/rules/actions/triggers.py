"""Traits run by themselves when their trigger comes. Reactions are offered, and never taken for the GM."""

from skyline_desktop import limits
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.model.state import Combatant, Offer
from skyline_desktop.engine.rules.actions.attacks import is_melee
from skyline_desktop.engine.rules.actions.auras import reaches
from skyline_desktop.engine.rules.actions.choices import Choice, ready_for
from skyline_desktop.engine.rules.actions.performing import NO_OPTIONS, Usage, perform
from skyline_desktop.engine.rules.actions.targets import placements_for
from skyline_desktop.engine.rules.actions.zones import strike_on_entering
from skyline_desktop.engine.rules.effects.lasting import end_action_effects
from skyline_desktop.engine.rules.effects.requirements import Situation, holds, settled
from skyline_desktop.engine.rules.explosions import set_off_chain
from skyline_desktop.statblocks.ability_terms import AURAS
from skyline_desktop.statblocks.figures.abilities import ActionFigures, OutcomeFigures, TriggerFigures

_ABOUT_ANOTHER = frozenset({"damaged", "is_hit", "is_missed", "hits", "misses", *AURAS})


def run_consequences(transaction: Transaction) -> None:
    """Explosions, zones that were entered, and triggers, until nothing is left to follow.

    Of all that follows from one cause, each ability fires once, and so every chain ends.
    """
    if transaction.fuses or transaction.moves:
        _run_chain_and_moves(transaction)
    while transaction.causes:
        first, *waiting = transaction.causes
        transaction.causes.clear()
        transaction.causes.append(first)
        fired: set[tuple[int, str]] = set()
        while transaction.causes:
            _fire(transaction, transaction.causes.popleft(), fired)
            _run_chain_and_moves(transaction)
        transaction.causes.extend(waiting)


def _run_chain_and_moves(transaction: Transaction) -> None:
    set_off_chain(transaction)
    while transaction.moves:
        strike_on_entering(transaction, *transaction.moves.popleft())
        set_off_chain(transaction)


def _fire(transaction: Transaction, cause: Cause, fired: set[tuple[int, str]]) -> None:
    transaction.count_work(1)
    for title in [each.title for each in ready_for(transaction.state, transaction.combatants[cause.owner], cause.kind)]:
        # An earlier one may have used up what this one needs.
        owner = transaction.combatants[cause.owner]
        choice = next((each for each in ready_for(transaction.state, owner, cause.kind) if each.title == title), None)
        trigger = choice and choice.figures.trigger
        if choice and trigger and (owner.id, title) not in fired and _matches(trigger, cause):
            fired.add((owner.id, title))
            _run_or_offer(transaction, cause, owner, choice)


def _matches(trigger: TriggerFigures, cause: Cause) -> bool:
    if trigger.kind == "health_at_most":
        before, after, full = cause.health
        return 100 * after <= trigger.percent * full < 100 * before
    return (
        (not trigger.parts or any(each in trigger.parts for each in cause.parts))
        and (not trigger.types or any(each in trigger.types for each in cause.types))
        and (not trigger.actions or (cause.action is not None and cause.action.id in trigger.actions))
    )


def _run_or_offer(transaction: Transaction, cause: Cause, owner: Combatant, choice: Choice) -> None:
    """A trait is offered too, when the GM must first say whether it applies, or to whom."""
    action, other = choice.figures, transaction.combatants.get(cause.other or 0)
    is_near = reaches(transaction.state, owner, other, action) if other and action.aura else True
    if is_near is False or _has_nothing_to_mend(owner, action):
        return
    melee = None
    if cause.action and other and cause.kind in _ABOUT_ANOTHER:
        attacker, target = (owner, other) if cause.kind in ("hits", "misses") else (other, owner)
        melee = is_melee(cause.action, attacker, target)
    applies = settled(action.only_if, Situation(transaction.state, owner, other, melee))
    if applies is None and action.kind == "trait" and cause.kind in ("hits", "misses"):
        # It is part of the attack, so it is a tick in that attack's preview.
        applies = holds(action.only_if, Situation(transaction.state, owner, other, melee, transaction))
    if applies is False:
        return
    needs_target = action.strikes or (cause.kind in _ABOUT_ANOTHER and action.takes_target)
    targets = (other.id,) if other and needs_target and not action.area else ()
    is_aimed = not needs_target or bool(targets or placements_for(action, owner, NO_OPTIONS))
    if action.kind == "trait" and applies and is_near and is_aimed:
        usage = Usage(transaction.next_key(f"{owner.id}:{action.id}"), owner.id, action, targets)
        perform(transaction, usage, choice, triggered=True)
        end_action_effects(transaction)
    else:
        offer(
            transaction,
            Offer(owner.id, "reaction" if action.kind == "reaction" else "trait", choice.title, cause.other),
        )


def _has_nothing_to_mend(owner: Combatant, action: ActionFigures) -> bool:
    """Regeneration at full health is neither logged nor offered."""
    if action.kind != "trait" or action.strikes or len(action.outcomes) != 1:
        return False
    (outcome,) = action.outcomes
    only_heals = OutcomeFigures(on=outcome.on, to_self=True, healing=outcome.healing)
    return bool(outcome.healing) and outcome == only_heals and 0 < owner.max_hp <= owner.hp


def offer(transaction: Transaction, new: Offer) -> None:
    others = [
        each
        for each in transaction.state.offers
        if (each.combatant, each.kind, each.title) != (new.combatant, new.kind, new.title)
    ]
    transaction.change(offers=(*others, new)[-limits.PROMPTS :])
