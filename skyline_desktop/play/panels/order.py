"""What the turn order says: its rows and the countdowns above it."""

from typing import NamedTuple

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import wounds_of
from skyline_desktop.engine.model.state import Combatant, Encounter, Side, active_effects, has_arrived
from skyline_desktop.engine.rules.loot import can_be_looted
from skyline_desktop.errors import counted
from skyline_desktop.play.wording import Speaker
from skyline_desktop.play.wording.lasting import describe_countdown, describe_effect


class OrderRow(NamedTuple):
    name: str
    side: Side
    score: str
    figure: str
    bar: tuple[float, float] | None
    """The shares of full health now and after the previewed step."""
    remarks: str
    has_turn: bool = False
    dimmed: bool = False
    urgent: bool = False

    def spoken(self) -> str:
        said = (
            self.name,
            self.score and f"initiative {self.score}",
            self.figure,
            self.remarks,
            "its turn" if self.has_turn else "",
        )
        return ", ".join(filter(None, said))


def order_row(combatant: Combatant, after: Combatant, state: Encounter) -> OrderRow:
    now, then, status = queries.health(combatant), queries.health(after), queries.status(combatant)
    figure, bar = "", None
    if now and then and now.full and then.full:
        bar = (now.left / now.full, then.left / then.full)
        figure = f"{now.left} / {now.full}" if now.left == then.left else f"{now.left} → {then.left}"
        figure += f" +{after.temp_hp}" if after.temp_hp else ""
    out, arrived = queries.is_out(combatant), has_arrived(combatant, state.clock)
    lasting = active_effects(combatant, state.clock)
    names = {each.turn_of: state.combatants[each.turn_of].name for each in lasting if each.turn_of in state.combatants}
    effects = [describe_effect(each, Speaker(state.system, names), state.clock) for each in lasting]
    wounds = wounds_of(combatant) if combatant.modules else 0
    state_words = [status] if status != "active" and not out else []
    if status == "dying":
        state_words.append(f"saves {combatant.death_saves[0]} made, {combatant.death_saves[1]} failed")
    plain = (
        wounds and counted(wounds, "wound"),
        combatant.delaying and "delaying",
        combatant.hidden and "hidden",
        not arrived and f"arrives in round {combatant.arrives}",
        out and can_be_looted(combatant) and "loot ready",
        combatant.side == "party" and not combatant.figures.player and "ally",
        combatant.side == "neutral" and "neutral",
        combatant.group and f"with {combatant.group}",
        combatant.notes.partition("\n")[0],
    )
    score = queries.initiative_of(combatant)
    return OrderRow(
        name=combatant.name,
        side=combatant.side,
        score="" if score is None else str(score),
        figure=status if out and now == then else figure,
        bar=bar,
        remarks=" · ".join(each for each in (*state_words, *effects, *plain) if isinstance(each, str) and each),
        has_turn=state.clock.turn == combatant.id,
        dimmed=out or not arrived,
        urgent=bool(state_words or effects),
    )


def countdown_lines(state: Encounter) -> list[str]:
    """The soonest first, and last those that have run out."""
    ordered = sorted(state.countdowns, key=lambda each: (each.due < state.clock.round, each.due))
    return [describe_countdown(each, state.clock) for each in ordered]
