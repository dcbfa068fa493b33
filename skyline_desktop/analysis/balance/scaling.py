"""Moves a stat block to another challenge or level, keeping its character."""

from copy import deepcopy
from fractions import Fraction
from typing import NamedTuple

from skyline_desktop.analysis.balance.ladders import (
    HIGHEST_LEVEL,
    Foe,
    Rung,
    challenge_for,
    ladder_of,
    level_for,
    stated_rating,
)
from skyline_desktop.analysis.balance.rating import is_rated
from skyline_desktop.analysis.balance.rewriting import Change, Rewriter, rungs_between
from skyline_desktop.analysis.balance.sparring import PARTY
from skyline_desktop.analysis.simulation.moves import mean_damage, threat_of
from skyline_desktop.engine.model.state import Encounter, Template
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.credit import adapted_credit, figures_in
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System, proficiency_for

_HEALTH_LEEWAY: dict[System, float] = {"5e": 1.12, "cypher": 1.35}
_STRONGEST_LEEWAY: dict[System, float] = {"5e": 1.4, "cypher": 1.2}
_DAMAGE_LEEWAY = 1.15
"""How many times more or less than the usual figure a block may keep, as its character."""
_POINTS_LEEWAY, _LEVELS_LEEWAY = 3, 2
_WEAKEST_BLOW = 0.6
"""Of the usual strongest one, for a block that makes many attacks in a round."""
_TYPED_OVER = 1.5
_USUALLY_LANDS = 0.65
"""The share of an attack's damage that ``threat_of`` counts."""


class ScaleError(SkylineError):
    """The stat block has no challenge or level to change."""


class Measures(NamedTuple):
    """As a rung has them."""

    health: int
    damage: float
    strongest: float
    defense: int | None
    attack: int | None


def measures_of(figures: Figures) -> Measures:
    enemy = fresh(Template({}, figures), 1, figures.title)
    damage = threat_of(Encounter(figures.system, combatants={1: enemy}), enemy, PARTY) / _USUALLY_LANDS
    strongest = max((mean_damage(action.damage) for action in figures.actions), default=0)
    attack = max((action.to_hit for action in figures.actions if action.roll == "attack"), default=None)
    return Measures(figures.body.max_hp, damage, strongest, figures.body.defense, attack)


def foe_in(document: Document) -> Foe:
    """Raises ``SkylineError`` for a block with errors, or one that is no enemy in 5E or Cypher."""
    block = parse_block(document)
    if isinstance(block, Flexbot) or not (is_rated(block, "5e") or is_rated(block, "cypher")):
        raise ScaleError(f"{block.name} has no challenge or level: only an enemy with 5E or Cypher figures has one.")
    return block


def scaled(document: Document, system: System, rating: Fraction | int) -> Document:
    """At this 5E challenge or Cypher level. Its other game follows, as in Skyline's table."""
    block = foe_in(document)
    if not is_rated(block, system):
        has, lacks = ("5E", "level") if system == "cypher" else ("Cypher", "challenge")
        raise ScaleError(f"{block.name} has only {has} figures, so it has no {lacks} to change.")
    if system == "cypher" and not 1 <= rating <= HIGHEST_LEVEL:
        raise ScaleError(f"A level to scale to is from 1 to {HIGHEST_LEVEL}, not {rating}.")
    challenge, level = _in_both_games(block, system, Fraction(rating))
    result = deepcopy(document)
    changes = {"5e": Change(), "cypher": Change()}
    if block.dnd5e and challenge is not None:
        changes["5e"] = _change(block, "5e", challenge)
    if block.cypher and level is not None:
        changes["cypher"] = _change(block, "cypher", Fraction(level))
        # Left blank, these two would follow the level at a pace of their own.
        result["cypher"] |= _stated({"health": block.cypher.pool, "damage": block.cypher.inflicts})
    Rewriter(changes["5e"], changes["cypher"]).block(result)
    if block.dnd5e and challenge is not None:
        result["dnd5e"]["challenge"] = str(challenge)
        if challenge != stated_rating(block, "5e"):
            result["dnd5e"].pop("xp", None)
    if block.cypher and level is not None:
        result["cypher"]["level"] = level
    if figures_in(result) != figures_in(document):
        result |= _stated({"credit": adapted_credit(document)})
    return result


def _stated(fields: Document) -> Document:
    return {name: value for name, value in fields.items() if value is not None}


def _in_both_games(block: Foe, system: System, rating: Fraction) -> tuple[Fraction | None, int | None]:
    """None for the other game, where its rating already suits. A level a little off Skyline's table stays so."""
    challenge, level = stated_rating(block, "5e"), stated_rating(block, "cypher")
    ahead = 0 if challenge is None or level is None else int(level) - level_for(challenge)
    if abs(ahead) > _LEVELS_LEEWAY:
        ahead = 0
    if system == "cypher":
        suits = challenge is not None and level_for(challenge) + ahead == rating
        return None if suits else challenge_for(int(rating) - ahead), int(rating)
    wanted = max(1, min(level_for(rating) + ahead, HIGHEST_LEVEL))
    return rating, None if level == wanted else wanted


def _change(block: Foe, system: System, rating: Fraction) -> Change:
    ladder, own = ladder_of(block.kind, system), measures_of(figures_of(block, system))
    stated, new = stated_rating(block, system), ladder.at(rating)
    by_health = ladder.nearest(own.health, lambda rung: rung.health)
    old = by_health if stated is None else ladder.at(stated)
    if system == "cypher":
        rungs = int(rating - (old.rating if stated is None else stated))
        return Change(_health_factor(own, old, new), _damage_factor(own, old, new), rungs)
    # A challenge that was typed over says nothing about the other figures, which still suit its health.
    if by_health.rating > 1 and not _is_within(own.health / old.health, _TYPED_OVER):
        old = by_health
    return Change(
        _health_factor(own, old, new),
        _damage_factor(own, old, new),
        rungs_between(old.rating, rating),
        _step(own.defense, old.defense, new.defense),
        _step(own.attack, old.attack, new.attack),
        proficiency_for(rating) - proficiency_for(old.rating),
    )


def _health_factor(own: Measures, old: Rung, new: Rung) -> float:
    if not own.health:
        return 1
    return _kept(own.health, old.health, new.health, _HEALTH_LEEWAY[new.system]) / own.health


def _damage_factor(own: Measures, old: Rung, new: Rung) -> float:
    """By its damage a round, unless one blow would then be far from those that are usual."""
    if not (own.damage and own.strongest):
        return new.damage / old.damage
    factor = _kept(own.damage, old.damage, new.damage, _DAMAGE_LEEWAY) / own.damage
    leeway = _STRONGEST_LEEWAY[new.system]
    weakest = min(own.strongest / old.strongest, _WEAKEST_BLOW)
    blow = max(weakest * new.strongest, min(own.strongest * factor, leeway * new.strongest))
    return 1 if abs(blow - own.strongest) < 1 / 2 else blow / own.strongest


def _kept(own: float, old: float, new: float, leeway: float) -> float:
    """As far above or below the new usual figure as it was from the old one, within the leeway."""
    return new * max(1 / leeway, min(own / old, leeway))


def _is_within(ratio: float, leeway: float) -> bool:
    return 1 / leeway <= ratio <= leeway


def _step(own: int | None, old: int, new: int) -> int:
    if own is None:
        return new - old
    return new + max(-_POINTS_LEEWAY, min(own - old, _POINTS_LEEWAY)) - own


def summary(before: Document, after: Document) -> list[str]:
    """A line for each game in which the main figures have changed."""
    lines = []
    old_block, new_block = foe_in(before), foe_in(after)
    games: tuple[tuple[System, str, str], ...] = (("5e", "challenge", "hit points"), ("cypher", "level", "Health"))
    for system, rank, pool in games:
        if not is_rated(new_block, system):
            continue
        old, new = (_main_figures(block, system, rank, pool) for block in (old_block, new_block))
        changed = [f"{name} {old[name]} → {new[name]}" for name in new if old[name] != new[name]]
        if changed:
            lines.append(f"{SYSTEM_TITLES[system]}: {', '.join(changed)}.")
    return lines


def _main_figures(block: Foe, system: System, rank: str, pool: str) -> dict[str, object]:
    own, stated = measures_of(figures_of(block, system)), stated_rating(block, system)
    figures: dict[str, object] = {rank: "none" if stated is None else stated, pool: own.health}
    if system == "5e":
        figures |= {"AC": own.defense, "to hit": f"{own.attack or 0:+}"}
    return figures | {"strongest attack": int(own.strongest)}
