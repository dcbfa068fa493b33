"""Who fights: the encounter as it stands, with a stock party, or stock figures, where it lacks its own."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.analysis.simulation.moves import deals_damage
from skyline_desktop.analysis.simulation.parties import RANKS, StockParty, level_of, stock_party, stock_template
from skyline_desktop.engine.bodies.flexbot.morph import heirs_of
from skyline_desktop.engine.model.commands import ById, Join, Remove
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Encounter, Point, Template, Wave
from skyline_desktop.engine.queries import health, is_able, status
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.vocabulary import System

_OPENING_FEET = 40
_PUT_OUT = ("offline", "unconscious")


class PlaytestError(SkylineError):
    """The fight can't be played out as it stands."""


class Lineup(NamedTuple):
    state: Encounter
    party: str
    """Who the party is, in words."""
    notes: tuple[str, ...] = ()
    """What was made up or set aside, in sentences."""
    is_stock: bool = False
    has_unarmed_enemy: bool = False


def is_standing(combatant: Combatant) -> bool:
    """It can fight on, if not this turn. One who has passed out for good can't."""
    for effect in combatant.effects:
        if effect.rules is None and effect.round is None and effect.title.casefold() in _PUT_OUT:
            return False
    if is_able(combatant):
        return True
    return status(combatant) == "incapacitated" and bool(heirs_of(combatant))


def own_party(state: Encounter) -> list[Combatant]:
    return [each for each in state.combatants.values() if each.side == "party"]


def enemy_waves(state: Encounter) -> list[Wave]:
    """Those that have yet to come."""
    return [wave for wave in state.waves if not wave.called and wave.side in (None, "enemies")]


def against_stock(enemies: Sequence[Template], system: System, party: StockParty) -> Encounter:
    """A fight off the map between these, unharmed, and a stock party."""
    state = Encounter(system)
    for template in enemies:
        state = resolve(state, Join(template=template, side="enemies")).state
    return line_up(state, party).state


def line_up(state: Encounter, stock: StockParty | None = None) -> Lineup:
    """With ``stock``, that party takes the place of the fight's own."""
    notes = []
    if unfit := [each for each in state.combatants.values() if each.side == "enemies" and health(each) is None]:
        notes.append(f"Left out, with no health on record: {listing(each.name for each in unfit)}.")
        state = _without(state, unfit)
    if not any(each.side == "enemies" and is_standing(each) for each in state.combatants.values()):
        raise PlaytestError("There is no enemy left to fight." if state.clock.round else "Add an enemy to playtest.")
    kinds = {each.figures.title: each for each in state.combatants.values() if each.side == "enemies"}
    if unarmed := [title for title, each in kinds.items() if not _is_armed(state, each)]:
        notes.append(f"With no attack on record, these do no harm: {listing(unarmed)}.")
    if any(wave.on == "call" for wave in enemy_waves(state)):
        notes.append("A wave that waits for your call never comes.")
    members = own_party(state)
    if stock or not members:
        stock = stock or StockParty()
        words = f"{stock.size} at {RANKS[state.system].word} {level_of(state.system, stock)}"
        return Lineup(_with_stock(state, members, stock), words, tuple(notes), True, bool(unarmed))
    if not any(map(is_standing, members)):
        raise PlaytestError("Nobody in the party is left standing.")
    completed = {each.id: _completed(state, each, place) for place, each in enumerate(members)}
    if lent := [each.name for each in members if completed[each.id] is not each]:
        notes.append(f"Stock figures stand in for the health, defense or attacks that these lack: {listing(lent)}.")
    state = replace(state, combatants=state.combatants | completed)
    return Lineup(state, "the fight's party", tuple(notes), has_unarmed_enemy=bool(unarmed))


def party_levels(state: Encounter) -> list[int]:
    """Of its players. One who states none counts as the others' middle level, or else as the game's usual one."""
    stated = [each.figures.character_level for each in own_party(state) if each.figures.player]
    return [min(level or _middle_level(state), RANKS[state.system].highest) for level in stated]


def _middle_level(state: Encounter) -> int:
    levels = sorted(filter(None, (each.figures.character_level for each in own_party(state))))
    return levels[len(levels) // 2] if levels else RANKS[state.system].usual


def _without(state: Encounter, leavers: list[Combatant]) -> Encounter:
    return resolve(state, Remove(tuple(ById(each.id) for each in leavers))).state if leavers else state


def _with_stock(state: Encounter, members: list[Combatant], stock: StockParty) -> Encounter:
    """They stand where the party stood, or else in a loose line to the left of the enemy."""
    taken = [each.at for each in members if each.at]
    state = _without(state, members)
    enemies = [each.at for each in state.combatants.values() if each.at and each.side == "enemies"]
    for place, template in enumerate(stock_party(state.system, stock)):
        at: Point | None = None
        if place < len(taken):
            at = taken[place]
        elif enemies:
            x, y = min(enemies)
            at = x - _OPENING_FEET - 2 * SQUARE_FEET * (place % 2), y + 3 * SQUARE_FEET * (place - stock.size // 2)
        state = resolve(state, Join(template=template, at=at)).state
    return state


def _is_armed(state: Encounter, combatant: Combatant) -> bool:
    return any(deals_damage(each.figures) for each in choices_of(state, combatant))


def _completed(state: Encounter, member: Combatant, place: int) -> Combatant:
    """A player is often only a name, or a name with hit points."""
    own = member.figures
    if not own.player and health(member):
        return member
    level = min(own.character_level or _middle_level(state), RANKS[own.system].highest)
    stock = stock_template(own.system, place % 4, level)
    is_armed = _is_armed(state, member)
    if health(member) is None or (member.modules and not is_armed):
        new = fresh(stock, member.id, member.name)
        return replace(new, at=member.at, initiative=member.initiative, group=member.group, arrives=member.arrives)
    figures = own
    if not is_armed:
        titles = {each.title for each in own.actions}
        lent = tuple(each for each in stock.figures.actions if each.title not in titles)
        figures = replace(figures, actions=own.actions + lent)
    if own.body.defense is None and stock.figures.body.defense is not None:
        figures = replace(figures, body=replace(own.body, defense=stock.figures.body.defense))
    return member if figures is own else replace(member, template=Template(member.template.document, figures))
