"""Proposes one game's figures from the other's. The simulation sets the health, so that both fights last alike."""

from collections.abc import Callable
from typing import NamedTuple

from skyline_desktop.analysis.balance.dice_fitting import whole
from skyline_desktop.analysis.balance.exchanging import Exchange, with_other_game
from skyline_desktop.analysis.balance.hints import fight_enders
from skyline_desktop.analysis.balance.ladders import Rung, challenge_for, ladder_of, level_for, stated_rating
from skyline_desktop.analysis.balance.rating import rounds_lasted
from skyline_desktop.analysis.balance.scaling import foe_in, measures_of
from skyline_desktop.analysis.balance.sparring import lasting, party_level
from skyline_desktop.analysis.odds.chance import Steps
from skyline_desktop.engine.rules.roster.spawn import template_of
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System

_OTHER: dict[System, System] = {"5e": "cypher", "cypher": "5e"}
_TRIALS, _FITTINGS = 60, 4
_CLOSE_ENOUGH = 0.06
_MOST_STRETCH = 4
"""The health stays within this many times the usual, whatever the simulation says."""
_SAFER = 1.2


class Proposal(NamedTuple):
    document: Document
    rounds: float
    source_rounds: float
    words: str


def proposing(document: Document, system: System) -> Steps[Proposal]:
    """Raises ``SkylineError`` if the stat block has errors."""
    block, source = foe_in(document), _OTHER[system]
    ladder, own = ladder_of(block.kind, source), measures_of(figures_of(block, source))
    stated = stated_rating(block, source)
    old = ladder.nearest(own.health, lambda rung: rung.health) if stated is None else ladder.at(stated)
    rating = level_for(old.rating) if system == "cypher" else challenge_for(int(old.rating))
    new = ladder_of(block.kind, system).at(rating)

    def written(health: int, armor_off: int = 0) -> Document:
        return with_other_game(document, block, Exchange(old, new, health, armor_off))

    if not own.health:
        return Proposal(written(new.health), 0, 0, _words(written(new.health), system))
    wanted = yield from _rounds(document, old)
    least = new.health / _MOST_STRETCH
    if system == "cypher":
        # With less, one hit breaks any part, so the rounds would match only in that one lucky blow ends it.
        least = new.health * min(1, own.health / old.health)
    health = yield from _fitted_health(written, new, wanted, least)
    for _ in range(_FITTINGS if isinstance(block, Machine) else 0):
        if not ((yield from _enders(written(health), system)) - (yield from _enders(document, source))):
            break
        health = whole(health * _SAFER + 1 / 2)
    result = written(health)
    rounds = yield from _rounds(result, new)
    words = [_words(result, system)]
    if system == "cypher" and rounds > _SAFER * wanted and (armor := result["cypher"]["armor"]):
        # Its health can go no lower.
        result = written(health, armor_off=1)
        rounds = yield from _rounds(result, new)
        words = [_words(result, system), f"With Armor {armor}, as its AC suggests, it would last too long."]
    here = yield from rounds_lasted(result, foe_in(result), system)
    there = yield from rounds_lasted(document, block, source)
    words.append(f"It lasts {here:.1f} rounds in {SYSTEM_TITLES[system]}, and {there:.1f} in {SYSTEM_TITLES[source]}.")
    return Proposal(result, rounds, wanted, " ".join(words))


def _rounds(document: Document, rung: Rung) -> Steps[float]:
    return lasting(template_of(document, rung.system), party_level(rung.system, rung.rating), _TRIALS)


def _fitted_health(written: Callable[[int], Document], rung: Rung, wanted: float, least: float) -> Steps[int]:
    """Of a few tries, each in proportion to the last one's error, the nearest."""
    health = rung.health
    errors: dict[int, float] = {}
    while health not in errors and len(errors) < _FITTINGS:
        rounds = yield from _rounds(written(health), rung)
        errors[health] = abs(rounds / wanted - 1)
        if errors[health] <= _CLOSE_ENOUGH:
            break
        health = whole(max(least, min(health * wanted / rounds, rung.health * _MOST_STRETCH)))
    return min(errors, key=errors.__getitem__)


def _enders(document: Document, system: System) -> Steps[set[object]]:
    machine = foe_in(document)
    assert isinstance(machine, Machine)
    return {hint.path for hint in (yield from fight_enders(machine, system))}


def _words(document: Document, system: System) -> str:
    if system == "cypher":
        return "Level {level}, Health {health}, Armor {armor}, damage {damage}.".format_map(document["cypher"])
    return "Challenge {challenge}, {hit_points} hit points, AC {armor_class}.".format_map(document["dnd5e"])
