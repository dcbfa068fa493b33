"""The card's further sections: zones, torn-off weapons, circumstances, egos and ware."""

from collections.abc import Iterator
from functools import lru_cache

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import controller
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Effect, Encounter, Template, Zone
from skyline_desktop.engine.rules.actions.zones import active_zones, is_in
from skyline_desktop.play.panels.card.rows import Button, Fact, Flow, Piece, Prose, Row, Tick, section
from skyline_desktop.play.wording import describe_effect, speaker_for
from skyline_desktop.statblocks.figures.abilities import ActionFigures, Requirements
from skyline_desktop.statblocks.vocabulary import capitalized

_MOST_RECEIVERS = 8


def zones_of(state: Encounter, who: Combatant, other: Combatant | None) -> list[Row]:
    """What it has left on the ground, and its strikes that have yet to land."""
    return section("In play", [_zone(state, each, other) for each in active_zones(state) if each.user == who.id])


def _zone(state: Encounter, zone: Zone, other: Combatant | None) -> Row:
    title = capitalized(zone.rules.title)
    if zone.due is None:
        lasting = Effect("stays", zone.round, zone.turn_of, zone.edge)
        said = describe_effect(lasting, speaker_for(None, state), state.clock)
    else:
        said = f"lands on its turn in round {zone.due}"
    pieces: list[Piece] = [Fact("", title), Fact(said, "")]
    if inside := [each.name for each in state.combatants.values() if each.id != zone.user and is_in(zone, each)]:
        pieces.append(Fact("In it:", ", ".join(inside)))
    if other and other.id in zone.caught:
        pieces.append(Button(f"{other.name} leaves", do.EnterZone(zone.id, do.ById(other.id), leaves=True)))
    elif other and not is_in(zone, other):
        pieces.append(Button(f"{other.name} enters", do.EnterZone(zone.id, do.ById(other.id))))
    return Flow((*pieces, Button("End" if zone.due is None else "Call off", do.EndZone(zone.id))))


def loose_weapons_of(state: Encounter, who: Combatant) -> list[Row]:
    """Those that were torn off it, and those that it holds, with whom each can go to."""
    if not (who.held or any(part.torn for part in who.parts)):
        return []
    rows: list[Row] = []
    for weapon_id, (source, position) in queries.loose_weapons(state).items():
        holder = _holder(state, weapon_id)
        if who is source or who is holder:
            rows.append(_hand_over(state, source, source.figures.parts[position].title, holder))
    return section("Torn-off weapons", rows)


def _holder(state: Encounter, weapon_id: str) -> Combatant | None:
    return next((each for each in state.combatants.values() if any(w.id == weapon_id for w in each.held)), None)


def _hand_over(state: Encounter, source: Combatant, part: str, holder: Combatant | None) -> Row:
    party = [each for each in state.combatants.values() if each.side == "party" and each not in (holder, source)]
    party = [each for each in party if not queries.is_out(each)]
    buttons = [
        Button(each.name, do.Give(do.ById(source.id), part, do.ById(each.id)), f"{each.name} takes the {part}")
        for each in party[:_MOST_RECEIVERS]
    ]
    where = f"is with {holder.name}." if holder else "lies loose."
    return Flow((Fact("", part), Fact(f"{where} Hand it to" if buttons else where, ""), *buttons))


def circumstances_of(state: Encounter, who: Combatant) -> list[Row]:
    """What lasts, and bears on its abilities, but only the GM can know."""
    ticks = []
    for text in _circumstances(who.template):
        holds = state.circumstances.get(name_key(text), False)
        ticks.append(Tick(capitalized(text), holds, do.SetCircumstance(text, not holds)))
    return section("Circumstances", [Flow(tuple(ticks))] if ticks else [])


@lru_cache(maxsize=256)
def _circumstances(template: Template) -> tuple[str, ...]:
    every = (each for action in template.figures.actions for some in _requirements(action) for each in some)
    return tuple({name_key(each.text): each.text for each in every if each.lasting and each.text}.values())


def _requirements(action: ActionFigures) -> Iterator[Requirements]:
    yield action.only_if
    yield from (each.only_if for each in action.modifiers)
    if action.cooldown:
        yield action.cooldown.only_if
    for outcome in (*action.outcomes, *(action.zone.outcomes if action.zone else ())):
        yield outcome.only_if
        yield from (each.only_if for each in (outcome.effect.modifiers if outcome.effect else ()))


def egos_of(who: Combatant) -> list[Row]:
    if queries.part_noun(who) != "module":
        return []
    me, rows = do.ById(who.id), list[Row]()
    for ego in who.egos:
        home = who.modules[ego.module]
        role = "in control" if ego.role == "control" else ego.role
        aptitudes = (f"{name.upper()} {score}" for name, score in ego.aptitudes.items())
        skills = (f"{name.title()} {score}" for name, score in ego.skills.items())
        pieces: list[Piece] = [
            Fact("", ego.name, ", ".join((*aptitudes, *skills))),
            Fact(f"{role}, in {home.title}", ""),
        ]
        if ego.role == "privileged" and home.status == "functional":
            pieces.append(Button("Take control", do.TakeControl(me, ego.name)))
        rows.append(Flow(tuple(pieces)))
    if who.remote:
        rows.append(Flow((Fact("Remotely operated", ""), Button("Let go", do.Edit(me, remote=False)))))
    elif controller(who) is None:
        rows.append(Flow((Fact("Nobody is in control", ""), Button("Operate remotely", do.Edit(me, remote=True)))))
    return section("Egos", rows)


def ware_of(who: Combatant) -> list[Row]:
    """What every module has is said once. What is a failed module's own is lost."""
    if queries.part_noun(who) != "module":
        return []
    modules = who.modules
    common = [ware for ware in modules[0].figures.ware if all(ware in each.figures.ware for each in modules)]
    rows: list[Row] = [Prose("All", (", ".join(common),))] if common else []
    for module in modules:
        own = [*(ware for ware in module.figures.ware if ware not in common), *module.figures.shape_adjustments]
        if own:
            rows.append(Prose(module.title, (", ".join(own),), is_lost=module.status != "functional"))
    return section("Ware", rows)
