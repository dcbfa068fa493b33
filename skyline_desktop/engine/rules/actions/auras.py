"""Whom an aura reaches, and who has become immune to it."""

from skyline_desktop import limits
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import AttackRolled, Event, SaveRolled
from skyline_desktop.engine.model.state import Combatant, Effect, Encounter, has_arrived
from skyline_desktop.engine.queries import distance, is_remains
from skyline_desktop.engine.rules.effects.lasting import add_effect
from skyline_desktop.statblocks.figures.abilities import ActionFigures, EffectFigures
from skyline_desktop.statblocks.vocabulary import unused

_IMMUNE = "immune to "


def reaches(state: Encounter, owner: Combatant, other: Combatant, aura: ActionFigures) -> bool | None:
    """None if that hangs on a distance that the map can't tell."""
    trigger = aura.trigger
    if trigger is None or not has_arrived(owner, state.clock) or is_remains(other):
        return False
    if (trigger.spares_allies and other.side == owner.side) or _is_immune(other, owner.id, aura):
        return False
    apart = distance(owner, other)
    return None if apart is None else apart <= trigger.feet


def is_immunity(effect: Effect) -> bool:
    return effect.rules is not None and effect.source is not None and effect.title.startswith(_IMMUNE)


def _is_immune(combatant: Combatant, owner: int, aura: ActionFigures) -> bool:
    title = _IMMUNE + aura.title
    return any(each.source == owner and each.rules and each.rules.title == title for each in combatant.effects)


def _who_resisted(event: Event) -> int | None:
    """In Cypher a defense roll is an attack that misses."""
    if isinstance(event, SaveRolled) and event.passed and not event.is_check:
        return event.target
    return event.target if isinstance(event, AttackRolled) and not event.lands else None


def make_immune(transaction: Transaction, owner: int, aura: ActionFigures, since: int) -> None:
    """Those who have resisted it in the events from ``since`` on. It is a state, so that the GM can end it."""
    rules = EffectFigures(_IMMUNE + aura.title)
    for event in transaction.events[since:]:
        target = transaction.combatants.get(_who_resisted(event) or owner)
        if (
            target
            and target.id != owner
            and not _is_immune(target, owner, aura)
            and len(target.effects) < limits.CONDITIONS
        ):
            # Each owner's aura is its own, and an effect would replace one of the same title.
            title = unused(rules.title, {each.title.casefold() for each in target.effects})
            add_effect(transaction, target, Effect(title, source=owner, rules=rules))
