"""What the players may know. The player window is given this and nothing else."""

from typing import NamedTuple

from skyline_desktop.engine.model.state import Clock, Combatant, Encounter, Side, active_effects, has_arrived
from skyline_desktop.engine.queries import health, is_out, part_titles
from skyline_desktop.engine.rules.turns.clock import clock_before


class PublicRow(NamedTuple):
    name: str
    side: Side
    has_turn: bool
    word: str
    quarters: int | None
    conditions: tuple[str, ...]


class PublicView(NamedTuple):
    round: int
    rows: tuple[PublicRow, ...]


def public_clock(state: Encounter) -> Clock:
    """While it is a hidden combatant's turn, the players still see the turn before."""
    clock = state.clock
    for _ in state.order:
        if clock.turn is None or not state.combatants[clock.turn].hidden:
            return clock
        clock = clock_before(state, state.combatants, clock)
    return Clock(clock.round)


def is_seen(combatant: Combatant, clock: Clock) -> bool:
    return not combatant.hidden and has_arrived(combatant, clock)


def public_name(combatant: Combatant) -> str:
    return combatant.shown_as or combatant.name


def vague_health(combatant: Combatant) -> tuple[str, int]:
    """What players may know: a word, and the quarters of a bar (0 to 4) to go with it."""
    left, full = health(combatant) or (1, 1)
    if is_out(combatant) or not left:
        return "down", 0
    if left >= full:
        return "unharmed", 4
    quarters = -(-4 * left // full)
    return {4: "scratched", 3: "damaged", 2: "badly damaged", 1: "failing"}[quarters], min(3, quarters)


def public_view(state: Encounter) -> PublicView:
    clock = public_clock(state)
    rows = []
    for combatant in map(state.combatants.__getitem__, state.order):
        if is_seen(combatant, clock):
            word, quarters = vague_health(combatant) if health(combatant) else ("", None)
            conditions = tuple(effect.title for effect in active_effects(combatant, clock))
            rows.append(
                PublicRow(
                    public_name(combatant), combatant.side, combatant.id == clock.turn, word, quarters, conditions
                )
            )
    return PublicView(clock.round, tuple(rows))


def on_public_show(state: Encounter, selected: Combatant | None, so_far: int | None) -> Combatant | None:
    """Whose diagram the players see: the GM's selection if it has parts and may be seen, or else the same as before."""
    clock = public_clock(state)
    # On a hidden combatant's turn even a change of picture would give it away.
    candidates = (
        selected if clock == state.clock else None,
        state.combatants.get(so_far or 0),
        *state.combatants.values(),
    )
    return next((each for each in candidates if each and part_titles(each) and is_seen(each, clock)), None)
