"""Steps made of several commands, and changing an encounter's system."""

from collections.abc import Iterable

from msgspec.structs import replace

from skyline_desktop.engine.commands import Add, Command
from skyline_desktop.engine.events import Event
from skyline_desktop.engine.resolver import Outcome, resolve
from skyline_desktop.engine.state import Clock, Encounter
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System


def resolve_all(state: Encounter, commands: Iterable[Command], label: str | None = None) -> Outcome:
    """All of them or none, as one step. Without a label it takes the last one's."""
    events: list[Event] = []
    last, is_play = "", False
    for command in commands:
        outcome = resolve(state, command)
        state, last, is_play = outcome.state, outcome.label, is_play or outcome.is_play
        events += outcome.events
    return Outcome(state, label or last, tuple(events), is_play)


def in_system(state: Encounter, system: System) -> Outcome:
    """The same combatants in the same places, unharmed and with their figures for another system."""
    empty = replace(state, system=system, combatants={}, order=(), clock=Clock(), prompts=())
    adds = (
        Add(
            name=each.name,
            block=each.template.document,
            variant=each.figures.variant,
            at=each.at,
            facing=each.facing,
            side=each.side,
            group=each.group,
            hidden=each.hidden,
            arrives=each.arrives,
        )
        for each in state.combatants.values()
    )
    outcome = resolve_all(empty, adds, f"Change to {SYSTEM_TITLES[system]}")
    pairs = zip(outcome.state.combatants.values(), state.combatants.values(), strict=True)
    return outcome._replace(
        state=replace(outcome.state, combatants={new.id: replace(new, notes=old.notes) for new, old in pairs})
    )
