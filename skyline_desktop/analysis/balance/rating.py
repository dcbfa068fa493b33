"""The challenge or level that a stat block plays like, by how it fares beside a plain enemy of known strength."""

from fractions import Fraction
from typing import NamedTuple

from skyline_desktop.analysis.balance.ladders import RATING_WORDS, Foe, Ladder, Rung, ladder_of, stated_rating
from skyline_desktop.analysis.balance.sparring import MOST_ROUNDS, PARTY, hitting, lasting, party_level
from skyline_desktop.analysis.odds.chance import Steps
from skyline_desktop.analysis.simulation.parties import RANKS
from skyline_desktop.engine.model.state import Template
from skyline_desktop.engine.rules.roster.spawn import template_of
from skyline_desktop.statblocks.figures.derive import figures_of, systems_of
from skyline_desktop.statblocks.models.blocks import Block, salvage_block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import Document, System

TRIALS = 40
_FAR_RUNGS: dict[System, int] = {"5e": 3, "cypher": 2}
_FAR_RATIO = Fraction(3, 2)
_PLAIN_BLOWS = 2

_plain_results: dict[Rung, tuple[float, float]] = {}


class Rating(NamedTuple):
    system: System
    stated: Fraction | None
    plays_like: Fraction
    lasts_like: Fraction
    hits_like: Fraction
    rounds: float
    pace: float
    """Damage a round."""
    party_level: int
    usual: Rung
    """For the stated rating, or else the one that it plays like."""
    toughness: float
    force: float
    """Each of these two is a multiple of what is usual."""
    is_far_off: bool


def is_rated(block: Block, system: System) -> bool:
    """Only an enemy has a challenge or a level, and only in 5E and Cypher."""
    if isinstance(block, Flexbot) or (isinstance(block, Creature) and block.player):
        return False
    return system in RATING_WORDS and system in systems_of(block)


def rating_of(document: Document, system: System, trials: int = TRIALS) -> Steps[Rating | None]:
    """For any draft, without its variants. None unless it is an enemy with health in that game."""
    block = salvage_block(document)
    if isinstance(block, Flexbot) or not is_rated(block, system):
        return None
    yield
    enemy = Template(document, figures_of(block, system))
    if enemy.figures.health != "pool":
        return None
    ladder, stated = ladder_of(block.kind, system), stated_rating(block, system)
    peer = _peer(block, system, ladder)
    level = party_level(system, peer.rating)
    rounds = yield from lasting(enemy, level, trials)
    pace = yield from hitting(enemy, level, trials)
    plain_rounds, plain_pace = yield from _plain(peer)
    toughness = peer.toughness * rounds / plain_rounds / ladder.lasts
    force = peer.force * pace / plain_pace / ladder.hits
    overall = ladder.nearest(toughness * force, lambda rung: rung.toughness * rung.force)
    usual = overall if stated is None else ladder.at(stated)
    low, high = sorted((usual.rating, overall.rating))
    rungs_apart = abs(ladder.rungs.index(usual) - ladder.rungs.index(overall))
    return Rating(
        system,
        stated,
        overall.rating,
        ladder.nearest(toughness, lambda rung: rung.toughness).rating,
        ladder.nearest(force, lambda rung: rung.force).rating,
        rounds,
        pace,
        level,
        usual,
        toughness / usual.toughness,
        force / usual.force,
        rungs_apart >= _FAR_RUNGS[system] and (system == "cypher" or high > _FAR_RATIO * low),
    )


def rounds_lasted(document: Document, block: Foe, system: System) -> Steps[float]:
    """As its verdict gives them."""
    peer = _peer(block, system, ladder_of(block.kind, system))
    return lasting(template_of(document, system), party_level(system, peer.rating), TRIALS)


def _peer(block: Foe, system: System, ladder: Ladder) -> Rung:
    """A 5E challenge is only a label, so it must not bear on the result. A Cypher level sets every roll."""
    if system == "cypher" and block.cypher and block.cypher.level is not None:
        return ladder.at(block.cypher.level)
    return ladder.nearest(figures_of(block, system).body.max_hp, lambda rung: rung.health)


def _plain(rung: Rung) -> Steps[tuple[float, float]]:
    """The rounds and the damage a round of an enemy that has this rung's figures and nothing else."""
    if rung not in _plain_results:
        blow = max(1, round(rung.damage / _PLAIN_BLOWS))
        strike = {"attack": "melee", "to_hit": rung.attack, "damage": [{"dice": str(blow), "type": "slashing"}]}
        document = {
            "kind": "creature",
            "dnd5e": {"hit_points": rung.health, "armor_class": rung.defense or None},
            "cypher": {"level": int(rung.rating), "health": rung.health, "damage": blow},
            "actions": [
                {"id": "strikes", "sequence": [{"actions": ["strike"], "times": _PLAIN_BLOWS}]},
                {"id": "strike", "dnd5e": strike},
            ],
        }
        enemy, level = template_of(document, rung.system), party_level(rung.system, rung.rating)
        rounds = yield from lasting(enemy, level, 2 * TRIALS)
        pace = yield from hitting(enemy, level, 2 * TRIALS)
        _plain_results[rung] = rounds, pace * rung.damage / (blow * _PLAIN_BLOWS)
    return _plain_results[rung]


def headline(rating: Rating) -> str:
    words = f"Plays like {RATING_WORDS[rating.system]} {rating.plays_like}"
    if rating.stated is None:
        return words
    if rating.stated == rating.plays_like:
        return f"{words}, as stated"
    return f"{words}, {'not' if rating.is_far_off else 'near'} the stated {rating.stated}"


def reason(rating: Rating) -> str:
    """How it fares, and how that compares with what is usual."""
    word = RATING_WORDS[rating.system]
    party = f"{PARTY} characters of {RANKS[rating.system].word} {rating.party_level}"
    lasts = f"over {MOST_ROUNDS}" if rating.rounds >= MOST_ROUNDS else f"{rating.rounds:.1f}"
    if not rating.pace:
        return f"It lasts {lasts} rounds against {party}, and has no attack that harms them."
    words = (
        f"Against {party} it lasts {lasts} rounds, like {word} {rating.lasts_like}, "
        f"and deals {rating.pace:.0f} a round, like {word} {rating.hits_like}."
    )
    if rating.is_far_off:
        words += (
            f" That is {rating.toughness:.0%} of the staying power and {rating.force:.0%} of the damage"
            f" that are usual at {word} {rating.usual.rating}."
        )
    return words
