"""A player's say in a rest: their real rolls, and where the points go. A fight and a campaign take it alike."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Rolled
from skyline_desktop.engine.model.state import Combatant, Options, RestLength
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.errors import SkylineError, counted, listing
from skyline_desktop.play.campaigns.care import gathered
from skyline_desktop.play.campaigns.records import RestEntry
from skyline_desktop.play.typed.phrases import require_short
from skyline_desktop.statblocks.vocabulary import System

_PIECE = re.compile(r"([0-9]{1,3})(?![0-9]) *([a-z]*)[ ,:=+]*")
_WHERE_DICE_COME_FROM: dict[System, str] = {
    "5e": "For other dice, set Hit Dice and CON on the sheet.",
    "cypher": "The bonus is the Tier on the sheet.",
    "ep2": "",
}


class RestChoice(NamedTuple):
    faces: tuple[int, ...] | None = None
    """Of the real dice. None leaves them to the app, and with none at all it sits the rest out."""
    points: dict[str, int] = {}
    """By pool."""
    first: str = ""


def choice_in(entry: RestEntry, member: str) -> RestChoice:
    return RestChoice(entry.dice.get(member), entry.points.get(member, {}), entry.pools.get(member, ""))


def with_choice(entry: RestEntry, member: str, choice: RestChoice) -> RestEntry:
    dice = entry.dice | {member: choice.faces}
    points, pools = entry.points | {member: choice.points}, entry.pools | {member: choice.first}
    return replace(
        entry,
        dice={key: faces for key, faces in dice.items() if faces is not None},
        points={key: placed for key, placed in points.items() if placed},
        pools={key: pool for key, pool in pools.items() if pool},
    )


def rest_command(body: Combatant, length: RestLength, choice: RestChoice) -> do.Rest:
    """A pool that it no longer has is passed over."""
    pools = game_for(body).rest_pools(body, length)
    points = {pool: placed for pool, placed in choice.points.items() if pool in pools}
    first = choice.first if choice.first in pools else ""
    return do.Rest(do.ById(body.id), length, first, points=points, rolls=choice.faces or ())


def _rolls(body: Combatant, length: RestLength, faces: tuple[int, ...]) -> list[Rolled]:
    events = resolve(gathered((body,), Options()), do.Rest(length=length, rolls=faces)).events
    return [each for each in events if isinstance(each, Rolled)]


def dice_of(body: Combatant, length: RestLength) -> Dice | None:
    """One roll of this rest, with its bonus. None if it has nothing to roll."""
    try:
        rolls = _rolls(body, length, (1,))
    except Refusal:
        return None
    return parse_dice(rolls[0].dice) if rolls else None


def choice_text(choice: RestChoice, dice: Dice | None) -> str:
    """As ``parse_choice`` reads it."""
    if choice.faces is None:
        return ""
    totals = [face + (dice.bonus if dice else 0) for face in choice.faces]
    placed = " ".join(f"{points} {pool}" for pool, points in choice.points.items())
    if placed and totals == [sum(choice.points.values())]:
        return placed
    rolled = " ".join(str(max(0, total)) for total in totals) or "0"
    return f"{rolled}: {placed}" if placed else rolled


def parse_choice(text: str, body: Combatant, length: RestLength, dice: Dice | None) -> RestChoice:
    """Reads each roll's total, as in "8 6", or how it is divided, as in "5 might 3 speed". "0" sits the rest out."""
    require_short(text)
    typed, pools = text.strip().casefold(), game_for(body).rest_pools(body, length)
    if not typed:
        return RestChoice()
    if typed == "0":
        return RestChoice(())
    if dice is None:
        raise SkylineError(f"{body.name} has nothing to roll in this rest. Type 0 to sit it out.")
    if _PIECE.sub("", typed):
        raise SkylineError(f"Type the total of each {dice}, or 0 to sit this rest out.")
    totals, points = [], Counter[str]()
    for number, word in _PIECE.findall(typed):
        if not word:
            totals.append(int(number))
        elif pool := next((each for each in pools if each.startswith(word)), None):
            points[pool] += int(number)
        else:
            there_are = f" There are {listing(pools)}." if pools else ""
            raise SkylineError(f"“{word}” is no pool of {body.name}'s.{there_are}")
    totals = totals or [points.total()]
    if points.total() > sum(totals):
        raise SkylineError(f"That places {points.total()} points, of {sum(totals)}.")
    faces = tuple(_face(total, dice, body.figures.system) for total in totals)
    if (used := len(_rolls(body, length, faces))) < len(faces):
        raise SkylineError(f"{body.name} makes {counted(used, 'roll')} in this rest, not {len(faces)}.")
    return RestChoice(faces, dict(points))


def _face(total: int, dice: Dice, system: System) -> int:
    sides = dice.groups[0][1]
    if not 1 <= total - dice.bonus <= sides:
        least, most = max(0, 1 + dice.bonus), sides + dice.bonus
        raise SkylineError(f"{dice} gives {least} to {most}, not {total}. {_WHERE_DICE_COME_FROM[system]}".strip())
    return total - dice.bonus
