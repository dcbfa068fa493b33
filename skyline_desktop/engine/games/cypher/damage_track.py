"""Empty Pools move a character down the damage track, and so do the conditions that are named after its steps."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.stat_pools import DAMAGE_TRACK, empty_pools
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import EndCondition
from skyline_desktop.engine.model.state import Clock, Combatant, has_effect


def is_impaired(character: Combatant, clock: Clock) -> bool:
    """One whose Pools are not tracked has only its conditions to go by."""
    return body_of(character).status(character) in ("impaired", "debilitated") or _named_step(character, clock) > 0


def follow_conditions(transaction: Transaction, character: Combatant) -> None:
    """A condition holds it at that step or lower, so that each Pool which empties afterwards is a further step."""
    if not character.stat_pools:
        return
    named = _named_step(character, transaction.state.clock)
    steps = min(named, max(character.track_steps, named - empty_pools(character)))
    # The dead don't get up when a poison wears off.
    stays_dead = body_of(character).status(character) == "dead" and not isinstance(transaction.command, EndCondition)
    if steps != character.track_steps and not stays_dead:
        transaction.put(character, track_steps=steps)


def _named_step(character: Combatant, clock: Clock) -> int:
    if not character.effects:
        return 0
    return next((step for step in (2, 1) if has_effect(character, DAMAGE_TRACK[step], clock)), 0)
