"""Loot and XP, added up from the fights and the awards, and shared among those who were there."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from skyline_desktop.dice import MINUS_SIGNS
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.play.campaigns.course import Course, Stop
from skyline_desktop.play.campaigns.records import AwardEntry
from skyline_desktop.play.campaigns.results import XP
from skyline_desktop.play.typed.phrases import require_short
from skyline_desktop.statblocks.vocabulary import System, capitalized, search_key, single_spaced

_AMOUNT = re.compile(r"(?:([+-]? ?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})) ?(?:[x×] )?)?([^\W\d_].*)")
_BETWEEN_AMOUNTS = re.compile(r";|,(?![0-9]{3}(?![0-9]))|(?<![0-9]),")
_COINS = ("cp", "sp", "ep", "gp", "pp")
_AWARDS: dict[System, str] = {"5e": "200 xp, 50 gp", "cypher": "2 xp, 20 shins", "ep2": "2 rez, 1 medium favor"}


class LedgerRow(NamedTuple):
    title: str
    total: int
    shares: dict[str, int]
    """By member's id."""

    @property
    def left_over(self) -> int:
        return self.total - sum(self.shares.values())


def takings(stop: Stop) -> tuple[dict[str, int], tuple[str, ...]]:
    """What an entry brings in, and the members who share it."""
    if isinstance(stop.entry, AwardEntry):
        return stop.entry.amounts, stop.entry.members
    if stop.result and stop.result.is_played:
        return stop.result.haul, tuple(stop.result.party)
    return {}, ()


def ledger_of(course: Course) -> list[LedgerRow]:
    """XP comes first. What the same members have won is pooled before it is divided, so that less is left over."""
    weights = {member.id: member.shares for member in course.campaign.members}
    pots: defaultdict[str, Counter[frozenset[str]]] = defaultdict(Counter)
    claims: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    titles = {XP.casefold(): XP}
    for stop in course.stops:
        amounts, members = takings(stop)
        for title, amount in amounts.items():
            known = titles.setdefault(title.casefold(), title)
            if isinstance(stop.entry, AwardEntry) and stop.entry.from_left_over:
                claims[known] += [(member, amount) for member in members]
            else:
                pots[known][frozenset(weights.keys() & members)] += amount
    rows = []
    for title, pot in pots.items():
        total, shares = pot.total(), Counter[str]()
        # What has been handed out comes off before the rest is divided, and only as far as it is still there.
        for member, wanted in claims[title]:
            for sharers in sorted(pot, key=len, reverse=True):
                taken = max(0, min(wanted, pot[sharers])) if len(sharers) != 1 else 0
                pot[sharers] -= taken
                shares[member] += taken
                wanted -= taken
        for sharers, amount in pot.items():
            shares.update(_divided(amount, {member: weights[member] for member in sharers}))
        rows.append(LedgerRow(title, total, dict(shares)))
    return sorted(rows, key=lambda row: (row.title != XP, row.title.casefold()))


def _divided(amount: int, weights: dict[str, int]) -> dict[str, int]:
    """Rounded toward 0. What goes to one alone is all theirs, whatever their shares."""
    if len(weights) == 1:
        return dict.fromkeys(weights, amount)
    whole = sum(weights.values())
    return {member: math.trunc(Fraction(amount * weight, whole)) for member, weight in weights.items()} if whole else {}


def parse_amounts(text: str, known: Sequence[str] = ()) -> dict[str, int]:
    """Reads "200 xp, 3 metal shards, -1 wire, a bow". ``known`` are the titles in the ledger."""
    require_short(text)
    text = single_spaced(text)
    for title in known:
        if "," in title:
            text = re.sub(re.escape(title), lambda found: found[0].replace(",", ""), text, flags=re.IGNORECASE)
    amounts: Counter[str] = Counter()
    for piece in _BETWEEN_AMOUNTS.split(text):
        if typed := piece.strip():
            found = _AMOUNT.fullmatch(typed[0].translate(MINUS_SIGNS) + typed[1:])
            if found is None:
                raise SkylineError(
                    f"“{typed}” should be a whole number and what it is of, as in “200 xp” or “-3 wire”."
                )
            amount = int(re.sub("[ ,]", "", found[1] or "1"))
            amounts[_title_for(found[2], (XP, *known, *amounts), is_spent=amount < 0)] += amount
    return dict(amounts)


def _title_for(typed: str, known: Sequence[str], *, is_spent: bool) -> str:
    """What is spent must be in the ledger, so some of its words will do. What is won may be new."""
    words = _words(typed)
    if same := [each for each in known if each.casefold() == typed.casefold()] or [
        each for each in known if _words(each) == words
    ]:
        return same[0]
    if not is_spent:
        return typed.lower() if typed.lower() in _COINS else capitalized(typed)
    alike = list(dict.fromkeys(each for each in known if set(words) <= set(_words(each))))
    if not alike:
        raise SkylineError(f"The ledger has no “{typed}” to spend. Award it first, or check its name.")
    if len(alike) > 1:
        raise SkylineError(f"“{typed}” could be {listing((f'“{each}”' for each in alike), 'or')}. Type more of it.")
    return alike[0]


def _words(title: str) -> list[str]:
    """One shard is of the same kind as ten shards."""
    return [word.removesuffix("s") for word in re.findall(r"[^\s,]+", search_key(title))]


def award_example(system: System, ledger: Sequence[LedgerRow]) -> str:
    """What it spends is something that the party has."""
    held = [row for row in ledger if row.title != XP and row.total > 0]
    most = max(held, key=lambda row: row.total, default=None)
    return f"{_AWARDS[system]}, -1 {most.title.lower()}" if most else _AWARDS[system]


def amounts_text(amounts: dict[str, int]) -> str:
    ordered = sorted(amounts.items(), key=lambda item: item[0] != XP)
    between = "; " if any("," in title for title in amounts) else ", "
    return between.join(f"{amount:,} {title}" if title == XP else f"{amount:,} × {title}" for title, amount in ordered)
