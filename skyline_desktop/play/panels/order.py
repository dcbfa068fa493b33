"""What the turn order says: its rows and the countdowns above it."""

from typing import NamedTuple

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.state import Combatant, Encounter, Side, has_arrived
from skyline_desktop.play.panels.standing import Chip, Gauge, chips_of, gauges_of, health_figure
from skyline_desktop.play.wording.lasting import describe_countdown


class OrderRow(NamedTuple):
    name: str
    side: Side
    score: str
    figure: str
    bar: tuple[float, float] | None
    """The shares of full health now and after the previewed step."""
    has_turn: bool = False
    dimmed: bool = False
    chips: tuple[Chip, ...] = ()
    pools: tuple[Gauge, ...] = ()
    """In place of the figure and the bar."""

    @property
    def remarks(self) -> str:
        return " · ".join(each.words for each in self.chips)

    def spoken(self) -> str:
        said = (
            self.name,
            self.score and f"initiative {self.score}",
            self.figure,
            *(f"{each.label} {each.figure}" for each in self.pools),
            self.remarks,
            "its turn" if self.has_turn else "",
        )
        return ", ".join(filter(None, said))


def order_row(combatant: Combatant, after: Combatant, state: Encounter) -> OrderRow:
    gauges, chips = gauges_of(combatant, after), chips_of(combatant, state)
    if note := combatant.notes.partition("\n")[0]:
        chips += (Chip(note, note, is_urgent=False),)
    score = queries.initiative_of(combatant)
    return OrderRow(
        name=combatant.name,
        side=combatant.side,
        score="" if score is None else str(score),
        figure=health_figure(combatant, after, gauges),
        bar=gauges[0].shares if len(gauges) == 1 else None,
        has_turn=state.clock.turn == combatant.id,
        dimmed=queries.is_out(combatant) or not has_arrived(combatant, state.clock),
        chips=chips,
        pools=gauges if len(gauges) > 1 else (),
    )


def countdown_lines(state: Encounter) -> list[str]:
    """The soonest first, and last those that have run out."""
    ordered = sorted(state.countdowns, key=lambda each: (each.due < state.clock.round, each.due))
    return [describe_countdown(each, state.clock) for each in ordered]
