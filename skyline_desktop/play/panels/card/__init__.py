"""The card: one combatant as it stands in the fight, with all that the GM needs to run it."""

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.play.panels.card import abilities, belongings, vitals
from skyline_desktop.play.panels.card.rows import Button, Flow, Picture, Printer, Row, Show, Title
from skyline_desktop.play.panels.standing import chips_of, gauges_of, health_figure


def card_of(
    state: Encounter,
    who: Combatant,
    printer: Printer,
    *,
    after: Combatant | None = None,
    other: Combatant | None = None,
    in_use: str = "",
    with_picture: bool = False,
) -> list[Row]:
    """``after`` is the same combatant in the preview, and ``other`` is whom the GM may want to see instead."""
    gauges, choices = gauges_of(who, after or who), choices_of(state, who)
    links = [Button("Stat block", Show(None), "The whole stat block, as it is printed")]
    if other:
        links.append(Button(f"See {other.name}", Show(other.id)))
    rows: list[Row] = [
        Title(who.name, health_figure(who, after or who, gauges), gauges, who.side == "party"),
        Flow((*vitals.facts_of(state, who), *vitals.pips_of(state, who, choices), *links)),
    ]
    if chips := chips_of(who, state):
        rows.append(Flow(chips))
    if with_picture and queries.part_noun(who):
        rows.append(_picture(who))
    actions, weapons = (
        abilities.abilities_of(state, who, choices, printer, in_use),
        belongings.loose_weapons_of(state, who),
    )
    rows += [
        *vitals.saves_of(state, who),
        *belongings.zones_of(state, who, other),
        *((*actions, *weapons) if who is state.acting else (*weapons, *actions)),
        *belongings.circumstances_of(state, who),
        *belongings.egos_of(who),
        *belongings.ware_of(who),
        *vitals.reference_of(who, printer),
    ]
    return rows


def _picture(who: Combatant) -> Picture:
    titles = queries.part_titles(who)
    states = tuple(queries.part_state(who, queries.part_id(who, position)) for position in range(len(titles)))
    lost = tuple(title for title, state in zip(titles, states, strict=True) if state in ("destroyed", "torn"))
    return Picture(who.id, who.template, tuple(zip(titles, states, strict=True)), lost)
