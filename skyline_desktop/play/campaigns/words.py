"""What the Campaigns tab says of members and entries, and what is typed there."""

import re
from typing import NamedTuple

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.flexbot.morph import wounds_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import SkylineError, counted, listing
from skyline_desktop.play.campaigns.course import Course, Stop
from skyline_desktop.play.campaigns.ledger import amounts_text
from skyline_desktop.play.campaigns.members import came_otherwise, name_of
from skyline_desktop.play.campaigns.records import AwardEntry, CareEntry, RestEntry, new_id
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.typed.phrases import require_short
from skyline_desktop.statblocks.vocabulary import capitalized

_CARE = re.compile(r"\+? ?([0-9]{1,6}) ?(\w*)")


class Card(NamedTuple):
    name: str
    subtitle: str
    bars: dict[str, Health]
    """By label. A lone one has none."""
    troubles: str
    supplies: str


class EntryRow(NamedTuple):
    icon: str
    title: str
    detail: str
    state: str = ""
    warning: str = ""


def card_of(body: Combatant) -> Card:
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
    left = body_of(body).pools(body) | game.rest_allowances(body)
    for action in figures.actions:
        if action.uses:
            left[action.title] = Health(max(0, action.uses - body.spent.get(f"action:{action.title}", 0)), action.uses)
    subtitle = (
        f"{game.level_word} {figures.character_level}" if figures.character_level else "",
        figures.role or "",
        "" if figures.body.defense is None else f"{game.defense_word} {figures.body.defense}",
        f"Armor {figures.armor}" if figures.armor else "",
        ", ".join(parts) if body.modules else "",
    )
    return Card(
        body.name,
        " · ".join(filter(None, subtitle)),
        bars,
        " · ".join(filter(None, troubles)),
        " · ".join(f"{capitalized(name)} {points.left}/{points.full}" for name, points in left.items()),
    )


def row_of(course: Course, position: int) -> EntryRow:
    stop = course.stops[position]
    entry = stop.entry
    if stop.result:
        return _fight_row(stop, stop.result, is_next=position == course.now)
    if isinstance(entry, RestEntry):
        return EntryRow("clock", game_of(course.campaign.system).rests[entry.length], _regained(stop))
    if isinstance(entry, AwardEntry):
        named = [each for each in course.campaign.members if each.id in entry.members]
        sharers = listing(name_of(each, course.party) for each in named if each.shares or len(named) == 1) or "nobody"
        source = ", from what was left over" if entry.from_left_over else ""
        return EntryRow("loot", amounts_text(entry.amounts), f"For {sharers}{source}")
    return EntryRow("heal", "Care", " ".join(line for said in stop.said.values() for line in said))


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
    state = "Won" if result.is_won else f"Round {max(1, result.round)}"
    return EntryRow(
        "check" if result.is_won else "play", result.title, amounts_text(result.haul) or detail, state, warning
    )


def _regained(stop: Stop) -> str:
    gains = []
    for member, bodies in stop.after.items():
        for was, now in zip(stop.before[member], bodies, strict=True):
            if points := _points(now) - _points(was):
                gains.append(f"{now.name} +{points}")
    return ", ".join(gains) or "No points regained"


def _points(body: Combatant) -> int:
    return sum(each.left for each in (queries.health(body), *body_of(body).pools(body).values()) if each)


def parse_care(text: str, member: str, position: int, body: Combatant) -> CareEntry:
    """Reads "8", "8 might", "1 wound", or the name of a condition to end."""
    require_short(text)
    typed = name_key(text)
    if effect := next((each for each in body.effects if name_key(each.title).startswith(typed)), None):
        return CareEntry(new_id(), member, position, ends=effect.title)
    found = _CARE.fullmatch(typed)
    if found and found[2] in ("wound", "wounds") and body.modules:
        return CareEntry(new_id(), member, position, wounds=int(found[1]))
    if found and found[2] in ("", "hp", *body.stat_pools):
        return CareEntry(new_id(), member, position, int(found[1]), pool=found[2].removeprefix("hp"))
    raise SkylineError(
        f"Type the points that {body.name} regains, such as “8”, or a condition that they have, to end it."
    )


def parse_dice_spent(text: str) -> tuple[int, ...] | None:
    """The faces of a player's real dice. "0" is none at all, and nothing typed leaves it to the app."""
    faces = text.replace(",", " ").replace("+", " ").split()
    if len(faces) > 40 or not all(re.fullmatch("[0-9]{1,3}", face) for face in faces):
        raise SkylineError("Type what each die shows, such as “5 3”, or 0 to sit this rest out.")
    return tuple(int(face) for face in faces if int(face)) if faces else None
