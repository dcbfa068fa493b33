"""What one fight comes to, read from its history as that now stands."""

from collections import Counter, defaultdict
from typing import NamedTuple

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.events import Reconfigured, Salvage
from skyline_desktop.engine.model.state import Combatant, Fingerprints, Options
from skyline_desktop.engine.queries import is_out
from skyline_desktop.engine.rules.loot import lootable
from skyline_desktop.engine.rules.roster.carrying import after_the_fight
from skyline_desktop.play.campaigns.records import Bodies

XP = "XP"


class FightResult(NamedTuple):
    title: str
    problem: str = ""
    """Why its file can't be read. It then counts as not played."""
    is_played: bool = False
    is_won: bool = False
    round: int = 0
    foes: tuple[tuple[str, int], ...] = ()
    waves: int = 0
    read_aloud: str = ""
    notes: str = ""
    options: Options = Options()
    mustered: dict[str, Fingerprints] = {}
    party: dict[str, Bodies] = {}
    """By id, the members who took part, as they left it."""
    haul: dict[str, int] = {}
    """Its items, and ``XP``."""
    has_loot_left: bool = False


def result_of(title: str, history: History) -> FightResult:
    state = history.state
    foes = [each for each in state.combatants.values() if each.side == "enemies" and not each.member]
    detached = _detached(history) if any(each.modules for each in foes) else set()
    return FightResult(
        title,
        is_played=history.is_played,
        is_won=bool(foes) and all(map(is_out, foes)),
        round=state.clock.round,
        foes=tuple(Counter(each.figures.title for each in foes if each.id not in detached).items()),
        waves=sum(not wave.called for wave in state.waves),
        read_aloud=state.read_aloud,
        notes=state.notes,
        options=state.options,
        mustered=state.mustered,
        party=_party(history),
        haul=_haul(history),
        has_loot_left=bool(lootable(state)),
    )


def _detached(history: History) -> set[int]:
    """Modules that have left a flexbot bear its title, and are not a second one."""
    events = (event for step in history.in_force() for event in step.events)
    return {event.other for event in events if isinstance(event, Reconfigured) and not event.joined}


def _party(history: History) -> dict[str, Bodies]:
    """One who was removed in the course of play, as for fleeing, leaves with the harm that it had then."""
    state = history.state
    found: defaultdict[str, list[Combatant]] = defaultdict(list)
    for combatant in state.combatants.values():
        if combatant.member:
            found[combatant.member].append(combatant)
    for combatant in state.combatants.values():
        for member in combatant.absorbed:
            found.setdefault(member, [])
    gone = {
        each.id: each for each in history.prepared().combatants.values() if each.member and each.member not in found
    }
    for step in history.steps[: history.cursor] if gone else ():
        gone |= {each.id: each for each in step.change.put if each.id in gone}
    for combatant in gone.values():
        found[combatant.member].append(combatant)
    return {member: tuple(after_the_fight(each, state.clock) for each in bodies) for member, bodies in found.items()}


def _haul(history: History) -> dict[str, int]:
    """Only since the last reset, and each foe once, however often its loot was rolled."""
    salvaged: dict[int, Salvage] = {}
    for step in history.in_force():
        if step.stage == "reset":
            salvaged = {}
        salvaged |= {event.source: event for event in step.events if isinstance(event, Salvage)}
    haul: Counter[str] = Counter()
    for salvage in salvaged.values():
        haul[XP] += salvage.xp
        haul.update(salvage.items)
    return dict(+haul)
