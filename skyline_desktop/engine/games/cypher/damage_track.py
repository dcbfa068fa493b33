"""Empty Pools move a character down the damage track, and so do the conditions that are named after its steps."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.stat_pools import empty_pools, named_step
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import EndCondition
from skyline_desktop.engine.model.state import Clock, Combatant, active_effects


def is_impaired(character: Combatant, clock: Clock) -> bool:
    """One whose Pools are not tracked has only its conditions to go by."""
    if body_of(character).status(character) in ("impaired", "debilitated"):
        return True
    return bool(character.effects) and named_step(active_effects(character, clock)) > 0


def follow_conditions(transaction: Transaction, character: Combatant) -> None:
    """A condition holds it at that step or lower, so that each Pool which empties afterwards is a further step."""
    if not character.stat_pools:
        return
    named = named_step(active_effects(character, transaction.state.clock))
    steps = min(named, max(character.track_steps, named - empty_pools(character)))
    # The dead don't get up when a poison wears off.
    stays_dead = body_of(character).status(character) == "dead" and not _is_taken_back(transaction, character, named)
    if steps != character.track_steps and not stays_dead:
        transaction.put(character, track_steps=steps)


def _is_taken_back(transaction: Transaction, character: Combatant, named: int) -> bool:
    """The GM has just ended the condition that held it lower."""
    before = transaction.before
    return (
        isinstance(transaction.command, EndCondition)
        and named_step(active_effects(before.combatants[character.id], before.clock)) > named
    )
