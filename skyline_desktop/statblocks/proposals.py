"""Proposes one system's figures from the other's, after the nearest machine in Skyline's own table."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import msgspec

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.machine import Machine


class Pair(msgspec.Struct, frozen=True):
    machine: str
    size: str
    challenge: str
    hit_points: int
    level: int
    health: int
    damage: int


class _Table(msgspec.Struct):
    pairs: tuple[Pair, ...]


class Proposal(NamedTuple):
    figures: dict[str, int | str | None]
    """Fields of the proposed side. None clears a fixed figure that would contradict the rest."""
    words: str


@cache
def pairs() -> tuple[Pair, ...]:
    return msgspec.json.decode((RESOURCES / "conversions.json").read_bytes(), type=_Table).pairs


def propose_cypher(block: Machine | Creature) -> Proposal | None:
    """Nearest by challenge, then hit points, then size. None with neither figure to go by."""
    monster = block.dnd5e
    if monster is None or not (monster.challenge or monster.pool):
        return None
    rating = Fraction(monster.challenge) if monster.challenge else None
    pair = min(
        pairs(),
        key=lambda each: (
            _gap(rating, Fraction(each.challenge)),
            _gap(monster.pool, each.hit_points),
            _other_size(block, each),
        ),
    )
    return Proposal(
        {"level": pair.level, "target": None, "health": pair.health, "damage": pair.damage},
        f"Level {pair.level}, Health {pair.health}, damage {pair.damage}, "
        f"like Skyline's {pair.machine} (challenge {pair.challenge}).",
    )


def propose_dnd5e(block: Machine | Creature) -> Proposal | None:
    """Nearest by level, then Health, then damage, then size. None without a level."""
    side = block.cypher
    if side is None or side.level is None:
        return None
    pair = min(
        pairs(),
        key=lambda each: (
            _gap(side.level, each.level),
            _gap(side.pool, each.health),
            _gap(side.inflicts, each.damage),
            _other_size(block, each),
        ),
    )
    figures: dict[str, int | str | None] = {"challenge": pair.challenge, "xp": None, "hit_points": pair.hit_points}
    dice = try_dice(block.dnd5e.hit_dice if block.dnd5e else None)
    if dice and not dice.fits_average(pair.hit_points):
        figures["hit_dice"] = None
    return Proposal(
        figures,
        f"Challenge {pair.challenge}, {pair.hit_points} hit points, "
        f"like Skyline's {pair.machine} (level {pair.level}).",
    )


def _gap(own: Fraction | int | None, listed: Fraction | int) -> Fraction:
    return Fraction(0) if own is None else abs(Fraction(own) - listed)


def _other_size(block: Machine | Creature, pair: Pair) -> bool:
    return isinstance(block, Machine) and block.size != pair.size
