"""What a map shows, as plain values. The canvas sees only these, so what is left out of them cannot leak."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from skyline_desktop.drawing.diagram.cards import Subject
from skyline_desktop.drawing.diagram.describe import describe_outside
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.geometry import arc_centers
from skyline_desktop.engine.model.state import (
    BattleMap,
    Clock,
    Combatant,
    Encounter,
    Placement,
    Point,
    Side,
    Zone,
    active_effects,
)
from skyline_desktop.engine.public import (
    PublicView,
    is_seen,
    is_theirs,
    public_clock,
    public_zones,
    seen_in_order,
    standing_word,
)
from skyline_desktop.engine.queries import health, is_out, space_of
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.engine.rules.effects.effective import shown_effects
from skyline_desktop.play.fight import Fight
from skyline_desktop.statblocks.vocabulary import System

_MOST_BLASTS = 16
"""More would only blur together. The tokens still show everyone who is struck."""


class Token(NamedTuple):
    at: Point
    space: int
    name: str
    side: Side
    look: Subject
    facing: int | None
    health: float | None
    """The share that is left."""
    health_text: str
    conditions: tuple[str, ...]
    is_out: bool
    has_turn: bool
    alarm: str = ""
    """How it stands while it is at 0 and not out of the fight, such as "dying 1✓ 2✗"."""
    is_unseen: bool = False
    is_selected: bool = False
    is_struck: bool = False
    crowd: int = 0
    """How many others stand on the same spot before it. Each is drawn a little further along."""


class Area(NamedTuple):
    placement: Placement
    role: Literal["aimed", "blast", "charge", "zone", "threat"]
    """A ``charge`` is what the aimed part would do if it blew up, and a ``threat`` a strike that has yet to land."""
    title: str = ""


class Arc(NamedTuple):
    """From where a weak point can be hit."""

    at: Point
    center: int
    degrees: int
    title: str


class MapScene(NamedTuple):
    system: System = "5e"
    backdrop: BattleMap = BattleMap()
    tokens: dict[int, Token] = {}
    areas: tuple[Area, ...] = ()
    arcs: tuple[Arc, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.tokens or self.areas or self.backdrop.picture)


class GmScenes:
    """Makes each scene from the last, so that a hit on one of a hundred costs one token."""

    def __init__(self) -> None:
        self._made: dict[int, tuple[Combatant, tuple[object, ...], Token]] = {}

    def scene_of(self, fight: Fight) -> MapScene:
        state, selected, after = fight.state, set(fight.selected), fight.foreseen.combatants
        clock, caught = state.clock, fight.proposal.caught or ()
        is_attack = fight.typing.mode in ("damage", "area", "use")
        crowds: dict[Point, int] = {}
        old, self._made = self._made, {}
        for key, each in state.combatants.items():
            if each.at is None:
                continue
            later = after.get(key, each)
            is_struck = key in caught or (is_attack and later is not each and _is_harmed(each, later))
            crowd = crowds[each.at] = crowds.get(each.at, -1) + 1
            marks = (key in selected, is_struck, crowd, key == clock.turn, clock.round, active_effects(each, clock))
            made = old.get(key)
            if made is None or made[0] is not each or made[1] != marks or made[2].look.awaits_picture:
                token = _gm_token(each, each.at, clock)
                made = each, marks, token._replace(is_selected=key in selected, is_struck=is_struck, crowd=crowd)
            self._made[key] = made
        tokens = {key: made[2] for key, made in self._made.items()}
        areas = (*_zone_areas(active_zones(state)), *_pending_areas(fight))
        arcs = arcs_of(fight.shown, fight.parts) if fight.shown and fight.parts else ()
        return MapScene(state.system, state.map, tokens, areas, arcs)


def _is_harmed(now: Combatant, later: Combatant) -> bool:
    """The attacker changes too, by what it spends."""
    return (health(now), now.temp_hp, now.parts, now.effects) != (
        health(later),
        later.temp_hp,
        later.parts,
        later.effects,
    )


def _gm_token(combatant: Combatant, at: Point, clock: Clock) -> Token:
    left, full = health(combatant) or (0, 0)
    alarm = standing_word(combatant) if full and not left and not is_out(combatant) else ""
    return Token(
        at,
        space_of(combatant),
        combatant.name,
        combatant.side,
        describe_outside(combatant),
        combatant.facing,
        left / full if full else None,
        ", ".join(filter(None, (f"{left} of {full}" if full else "", alarm))),
        tuple(effect.title for effect in shown_effects(combatant, clock)),
        is_out(combatant),
        clock.turn == combatant.id,
        alarm,
        is_unseen=not is_seen(combatant, clock),
    )


def _zone_areas(zones: Iterable[Zone]) -> list[Area]:
    return [
        Area(placement, "zone" if zone.due is None else "threat", zone.rules.title)
        for zone in zones
        for placement in dict.fromkeys(zone.placements)
    ]


def _pending_areas(fight: Fight) -> list[Area]:
    areas = [Area(each, "aimed") for each in fight.placements]
    for event in fight.pending.events if fight.pending else ():
        if type(event) is Explosion and event.at:
            areas.append(Area(Placement("sphere", event.at, event.range_feet), "blast"))
    shown = fight.shown
    if not areas and shown and shown.at and fight.state.options.components:
        charges = (part.explosion for part in shown.figures.parts if part.title in fight.parts)
        areas = [Area(Placement("sphere", shown.at, each.range_feet), "charge") for each in charges if each]
    return list(dict.fromkeys(areas))[:_MOST_BLASTS]


def arcs_of(combatant: Combatant, titles: Iterable[str] | None = None) -> tuple[Arc, ...]:
    """Of those parts, or of all that still stand."""
    if combatant.at is None or combatant.facing is None:
        return ()
    return tuple(
        Arc(combatant.at, center, figures.arc[1], figures.title)
        for part, figures in zip(combatant.parts, combatant.figures.parts, strict=True)
        if figures.arc and part.is_standing and (titles is None or figures.title in titles)
        for center in arc_centers(figures.arc[0], combatant.facing)
    )


def public_scene(state: Encounter, view: PublicView) -> MapScene:
    """Only those whom the players can see, as they know them. The keys are not ids, which would tell of others."""
    clock = public_clock(state)
    tokens: list[Token] = []
    crowds: Counter[Point] = Counter()
    for each, row in zip(seen_in_order(state, clock), view.rows, strict=True):
        if each.at is None:
            continue
        share = None if row.quarters is None else row.quarters / 4
        if is_theirs(each) and (own := health(each)) and own.full:
            share = own.left / own.full
        look = describe_outside(replace(each, name=row.name))
        alarm = row.word if share == 0 and not is_out(each) else ""
        facts = (each.facing, share, row.health_text, row.conditions, is_out(each), row.has_turn, alarm)
        tokens.append(Token(each.at, space_of(each), row.name, each.side, look, *facts, crowd=crowds[each.at]))
        crowds[each.at] += 1
    # A map's file may be named for what waits there.
    backdrop = replace(state.map, title="")
    return MapScene(state.system, backdrop, dict(enumerate(tokens)), tuple(_zone_areas(public_zones(state, clock))))
