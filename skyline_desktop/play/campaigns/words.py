"""What the Campaigns tab says of members and entries."""

from typing import NamedTuple

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.flexbot.morph import wounds_of
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import counted, listing
from skyline_desktop.play.campaigns.course import Course, Stop
from skyline_desktop.play.campaigns.ledger import amounts_text
from skyline_desktop.play.campaigns.members import came_otherwise, name_of
from skyline_desktop.play.campaigns.records import AwardEntry, RestEntry
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.wording.rests import allowance_text
from skyline_desktop.statblocks.vocabulary import capitalized


class Card(NamedTuple):
    name: str
    subtitle: str
    bars: dict[str, Health]
    """By label. A lone one has none."""
    troubles: str
    supplies: str
    rests: str


class EntryRow(NamedTuple):
    icon: str
    title: str
    detail: str
    state: str = ""
    warning: str = ""


def card_of(body: Combatant, detached_from: str = "") -> Card:
    figures, game = body.figures, game_for(body)
    bars = {title.capitalize(): points for title, points in body_of(body).gauges(body).items()}
    status, wounds, parts = queries.status(body), wounds_of(body), queries.part_titles(body)
    lost = [title for at, title in enumerate(parts) if body_of(body).part_status(body, at) in ("destroyed", "torn")]
    troubles = (
        "" if status == "active" else status,
        counted(wounds, "wound") if wounds else "",
        *(effect.title for effect in body.effects),
        f"lost {listing(lost)}" if lost else "",
    )
    left = dict(body_of(body).pools(body))
    for action in figures.actions:
        if action.uses:
            left[action.title] = Health(max(0, action.uses - body.spent.get(f"action:{action.title}", 0)), action.uses)
    edge = "/".join(str(figures.edge.get(pool, 0)) for pool in figures.stat_pools)
    subtitle = (
        f"{game.level_word} {figures.character_level}" if figures.character_level else "",
        figures.role or "",
        "" if figures.body.defense is None else f"{game.defense_word} {figures.body.defense}",
        f"Armor {figures.armor}" if figures.armor else "",
        f"Edge {edge}" if any(figures.edge.values()) else "",
        f"Effort {figures.effort}" if figures.effort else "",
        ", ".join(parts) if body.modules and parts != [body.name] else "",
        f"Detached from {detached_from}" if detached_from else "",
    )
    return Card(
        body.name,
        " · ".join(filter(None, subtitle)),
        bars,
        " · ".join(filter(None, troubles)),
        " · ".join(f"{capitalized(name)} {points.left}/{points.full}" for name, points in left.items()),
        " · ".join(allowance_text(name, *points) for name, points in game.rest_allowances(body).items()),
    )


def row_of(course: Course, position: int) -> EntryRow:
    stop = course.stops[position]
    entry = stop.entry
    if stop.result:
        return _fight_row(stop, stop.result, is_next=position == course.now)
    warning = next(iter(stop.problems.values())) if stop.problems and not course.is_past(position) else ""
    if isinstance(entry, RestEntry):
        title = game_of(course.campaign.system).rests[entry.length]
        return EntryRow("clock", title, _regained(stop), warning=warning)
    if isinstance(entry, AwardEntry):
        named = [each for each in course.campaign.members if each.id in entry.members]
        sharers = listing(name_of(each, course.party) for each in named if each.shares or len(named) == 1) or "nobody"
        source = ", from what was left over" if entry.from_left_over else ""
        return EntryRow("loot", amounts_text(entry.amounts), f"For {sharers}{source}")
    return EntryRow("heal", "Care", " ".join(line for said in stop.said.values() for line in said), warning=warning)


def _fight_row(stop: Stop, result: FightResult, *, is_next: bool) -> EntryRow:
    if result.problem:
        return EntryRow("warning", result.title, "", "Can't be read", result.problem)
    foes = [title if number == 1 else f"{number} × {title}" for title, number in result.foes]
    detail = ", ".join([*foes, *([counted(result.waves, "wave")] if result.waves else [])]) or "No foes yet"
    if not result.is_played:
        return EntryRow("encounter", result.title, detail, "Next" if is_next else "Prepared")
    warning = ""
    if came_otherwise(stop.before, result.mustered):
        warning = "What comes before it has changed since it began. Reset it to start from that."
    elif result.has_loot_left:
        warning = "Its loot has not been rolled."
    detail = amounts_text(result.haul) or detail
    if result.is_won:
        return EntryRow("check", result.title, detail, "Won", warning)
    return EntryRow("play", result.title, detail, f"Round {result.round}" if result.round else "Begun", warning)


def after_a_false_start(course: Course) -> str:
    """For a rest or care that is added now, if the GM may think that the last fight is still to come."""
    last = next((stop.result for stop in reversed(course.stops) if stop.result and stop.result.is_played), None)
    if last is None or last.round or last.is_won:
        return ""
    return f"This comes after “{last.title}”, where a step of play has been taken. Reset that fight to put it before."


def _regained(stop: Stop) -> str:
    gains = []
    for member, bodies in stop.after.items():
        for was, now in zip(stop.before[member], bodies, strict=True):
            if points := _points(now) - _points(was):
                gains.append(f"{now.name} +{points}")
    return ", ".join(gains) or "No points regained"


def _points(body: Combatant) -> int:
    return sum(each.left for each in (queries.health(body), *body_of(body).pools(body).values()) if each)
