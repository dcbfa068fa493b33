"""What the players may know. Their window and their log are built from this and nothing else."""

from typing import NamedTuple

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.model.state import (
    BODY,
    Clock,
    Combatant,
    Encounter,
    Side,
    Zone,
    has_arrived,
    has_ended,
)
from skyline_desktop.engine.queries import health, is_out, part_position, part_titles, status
from skyline_desktop.engine.rules.effects.effective import shown_effects
from skyline_desktop.engine.rules.turns.clock import clock_before

_SCRATCHED_SHARE = 0.85


class PublicRow(NamedTuple):
    name: str
    side: Side
    has_turn: bool
    word: str
    quarters: int | None
    conditions: tuple[str, ...]
    gauges: tuple[tuple[str, Health], ...] = ()
    """The party's own figures: its health, which has no title, or its Pools."""

    @property
    def health_text(self) -> str:
        figures = [f"{title.capitalize()} {left} / {full}".strip() for title, (left, full) in self.gauges]
        return ", ".join(filter(None, (*figures, self.word)))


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


def seen_in_order(state: Encounter, clock: Clock) -> list[Combatant]:
    return [each for each in map(state.combatants.__getitem__, state.order) if is_seen(each, clock)]


def is_theirs(combatant: Combatant) -> bool:
    """One of the party. Being made to change sides for a while neither gives away figures nor hides them."""
    return next((effect.side for effect in combatant.effects if effect.side), combatant.side) == "party"


def public_name(combatant: Combatant) -> str:
    return combatant.shown_as or combatant.name


def knows_part(combatant: Combatant, title: str) -> bool:
    """Whether they may be told its name: it has been revealed, or is their own. The Body is no part."""
    position = part_position(combatant, title)
    if position is None or position == BODY:
        return False
    return is_theirs(combatant) or (combatant.parts or combatant.modules)[position].revealed


def lost_parts(combatant: Combatant) -> list[int]:
    """Positions of the parts that anyone can see are gone, whether or not they know what they were."""
    body = body_of(combatant)
    positions = range(len(part_titles(combatant)))
    return [each for each in positions if body.part_status(combatant, each) in ("destroyed", "torn")]


def vague_health(combatant: Combatant) -> tuple[str, int]:
    """A word, and the nearest quarter (0 to 4) for a bar. One that has lost a part is more than scratched."""
    left, full = health(combatant) or (1, 1)
    if is_out(combatant) or not left:
        return "down", 0
    harmed, has_lost_parts = body_of(combatant).harm_word(combatant), bool(lost_parts(combatant))
    quarters = max(1, min(4, (8 * left + full) // (2 * full)))
    if left >= full and not has_lost_parts:
        return "unharmed", quarters
    if left >= _SCRATCHED_SHARE * full and not has_lost_parts:
        return "scratched", quarters
    return {2: f"badly {harmed}", 1: "nearly down"}.get(quarters, harmed), quarters


def standing_word(combatant: Combatant) -> str:
    """Its status unless that is as usual, with the death saves that a dying one has made and failed."""
    standing = status(combatant)
    if standing == "dying":
        return "dying {}✓ {}✗".format(*combatant.death_saves)
    return "" if standing == "active" else standing


def _row_of(combatant: Combatant, clock: Clock) -> PublicRow:
    conditions = tuple(effect.title for effect in shown_effects(combatant, clock))
    row = PublicRow(public_name(combatant), combatant.side, combatant.id == clock.turn, "", None, conditions)
    if health(combatant) is None:
        return row
    word, quarters = vague_health(combatant)
    if not is_theirs(combatant):
        return row._replace(word=word, quarters=quarters)
    gauges = tuple(body_of(combatant).gauges(combatant).items())
    return row._replace(word=standing_word(combatant), quarters=quarters, gauges=gauges)


def public_view(state: Encounter) -> PublicView:
    clock = public_clock(state)
    return PublicView(clock.round, tuple(_row_of(each, clock) for each in seen_in_order(state, clock)))


def public_zones(state: Encounter, clock: Clock) -> list[Zone]:
    """A hidden combatant's zones are hidden with it, and an enemy's traps are for the players to find."""

    def is_known(zone: Zone) -> bool:
        user, is_trap = state.combatants[zone.user], zone.rules.once and zone.rules.when == "enter"
        return is_seen(user, clock) and (is_theirs(user) or not is_trap)

    return [zone for zone in state.zones if is_known(zone) and not has_ended(zone, clock)]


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
