"""What is usual at each challenge and level: for a machine by Skyline's own, and for a creature by the SRD's."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import log
from statistics import median_low
from typing import NamedTuple

import msgspec

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, System

Foe = Machine | Creature
HIGHEST_LEVEL = 15
RATING_WORDS: dict[System, str] = {"5e": "challenge", "cypher": "level"}
_RATINGS: dict[System, tuple[Fraction, ...]] = {
    "5e": tuple(map(Fraction, CHALLENGE_XP)),
    "cypher": tuple(map(Fraction, range(1, HIGHEST_LEVEL + 1))),
}
_WORTH_OF_A_POINT, _WORTH_OF_A_LEVEL = 1.07, 1.25
"""About how much more often a d20 roll succeeds with +1, and with a Cypher step."""
_CHALLENGES_A_LEVEL = 2.5
"""Past the end of Skyline's table."""


class _Pair(msgspec.Struct, frozen=True):
    """A row of Skyline's table, which gives each machine in both games."""

    machine: str
    challenge: str
    hit_points: int
    level: int
    health: int
    damage: int


class _Row(msgspec.Struct, frozen=True):
    rating: float
    health: float
    damage: float
    strongest: float
    defense: float = 0
    attack: float = 0


class _Rows(msgspec.Struct, frozen=True):
    lasts: float
    hits: float
    rungs: tuple[_Row, ...]


class _Table(msgspec.Struct):
    ladders: dict[str, dict[str, _Rows]]
    pairs: tuple[_Pair, ...]


class Rung(NamedTuple):
    system: System
    rating: Fraction
    health: int
    damage: float
    """In a round in which everything hits, summed over all who are struck."""
    strongest: float
    """The mean damage of its strongest attack."""
    defense: int
    attack: int
    """The AC and the attack bonus. In Cypher the level stands for both."""

    @property
    def toughness(self) -> float:
        return self.health * self._worth(self.defense)

    @property
    def force(self) -> float:
        return self.damage * self._worth(self.attack)

    def _worth(self, points: int) -> float:
        return _WORTH_OF_A_LEVEL ** int(self.rating) if self.system == "cypher" else _WORTH_OF_A_POINT**points


class Ladder(NamedTuple):
    rungs: tuple[Rung, ...]
    lasts: float
    hits: float
    """How real blocks of this kind compare in play with a plain one that has a rung's figures."""

    def at(self, rating: Fraction | int) -> Rung:
        return min(self.rungs, key=lambda rung: abs(rung.rating - rating))

    def nearest(self, figure: float, measure: Callable[[Rung], float]) -> Rung:
        if figure <= 0:
            return self.rungs[0]
        return min(self.rungs, key=lambda rung: abs(log(measure(rung) / figure)))


@cache
def _table() -> _Table:
    return msgspec.json.decode((RESOURCES / "conversions.json").read_bytes(), type=_Table)


def pairs() -> tuple[_Pair, ...]:
    return _table().pairs


@cache
def ladder_of(kind: str, system: System) -> Ladder:
    rows = _table().ladders[kind][system]
    return Ladder(tuple(_rung(rows.rungs, system, rating) for rating in _RATINGS[system]), rows.lasts, rows.hits)


def _rung(rows: tuple[_Row, ...], system: System, rating: Fraction) -> Rung:
    low, high = next((low, high) for low, high in pairwise(rows) if rating <= high.rating)
    share = (float(rating) - low.rating) / (high.rating - low.rating)
    _, health, damage, strongest, defense, attack = (
        below + share * (above - below)
        for below, above in zip(msgspec.structs.astuple(low), msgspec.structs.astuple(high), strict=True)
    )
    return Rung(system, rating, round(health), damage, strongest, round(defense), round(attack))


def stated_rating(block: Foe, system: System) -> Fraction | None:
    if system == "cypher":
        stated: int | str | None = block.cypher.level if block.cypher else None
    else:
        stated = block.dnd5e.challenge if block.dnd5e else None
    return None if stated is None else Fraction(stated)


def level_for(challenge: Fraction) -> int:
    """As in Skyline's table."""
    lowest, highest = pairs()[0], pairs()[-1]
    if challenge < Fraction(lowest.challenge):
        return 1
    if (beyond := challenge - Fraction(highest.challenge)) > 0:
        return highest.level + int(beyond / _CHALLENGES_A_LEVEL)
    return min(pairs(), key=lambda pair: abs(Fraction(pair.challenge) - challenge)).level


def challenge_for(level: int) -> Fraction:
    """The middle one of those that have this level."""
    level = max(1, min(level, HIGHEST_LEVEL))
    return median_low(challenge for challenge in _RATINGS["5e"] if challenge and level_for(challenge) == level)
