"""Hints for an author, from a stat block's odds, from how it plays, and from what is usual at its rating."""

from collections.abc import Iterator

from skyline_desktop.analysis.balance.ladders import RATING_WORDS, Foe, ladder_of, stated_rating
from skyline_desktop.analysis.balance.rating import Rating, headline, is_rated, rating_of, reason
from skyline_desktop.analysis.balance.scaling import measures_of
from skyline_desktop.analysis.balance.weak_points import WeakPoints
from skyline_desktop.analysis.odds.chance import Steps, finish
from skyline_desktop.engine.bodies.hit_points.components import needed_for
from skyline_desktop.statblocks.figures.derive import figures_of, system_for
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document, System

_FAR = 2.5
"""How many times more or less than the usual one a figure must be."""
_FEWEST_POINTS = 4
"""Among the smallest figures, a point or two is a large multiple."""
_RATING_PATHS: dict[System, FieldPath] = {"5e": ("dnd5e", "challenge"), "cypher": ("cypher", "level")}
_HEALTH_PATHS: dict[System, FieldPath] = {"5e": ("dnd5e", "hit_points"), "cypher": ("cypher", "health")}


def balance_hints(document: Document, system: System) -> list[Problem]:
    """For any draft of an enemy in 5E or Cypher, as written and without its variants."""
    return finish(finding_hints(document, system))


def finding_hints(document: Document, system: System) -> Steps[list[Problem]]:
    block = salvage_block(document)
    system = system_for(block, system)
    if isinstance(block, Flexbot) or not is_rated(block, system):
        return []
    rating = yield from rating_of(document, system)
    if rating is None:
        return []
    hints = [*_gap(rating), *_unusual_figures(block, system)]
    if isinstance(block, Machine):
        hints += yield from fight_enders(block, system)
        hints += yield from _idle_parts(block, system)
    return hints


def fight_enders(machine: Machine, system: System) -> Steps[list[Problem]]:
    """The parts, explosions and area spells that end the fight at a stroke."""
    weak_points, hints = WeakPoints(machine, system), []
    for position, row in enumerate(_rows(machine)):
        if message := (yield from weak_points.ends_fight(position)):
            hints.append(Problem("hint", ("components", row), message))
    if message := (yield from weak_points.falls_to_area()):
        hints.append(Problem("hint", ("components",), message))
    return hints


def _rows(machine: Machine) -> list[int]:
    return [row for row, component in enumerate(machine.components) if component is not machine.body]


def _idle_parts(machine: Machine, system: System) -> Steps[list[Problem]]:
    weak_points, named, hints = WeakPoints(machine, system), _parts_named(machine), []
    for position, row in enumerate(_rows(machine)):
        part = weak_points.target.figures.parts[position]
        is_worth_tearing = part.removable and (part.loot or part.removal_damage)
        if part.id in named or needed_for(weak_points.target, position) or part.explosion or is_worth_tearing:
            continue
        if not (yield from weak_points.pays(position)):
            message = (
                f"{part.title} is never worth aiming at: even an expert does as much to the Body, with any type of "
                "damage, and nothing depends on it. Make it easier to hit, or give it a multiplier, an explosion or "
                "an action."
            )
            hints.append(Problem("hint", ("components", row), message))
    return hints


def _parts_named(machine: Machine) -> set[str]:
    """The components that set off an ability, or that one asks about."""
    return {
        part for action in machine.actions for each in (action.trigger, *action.only_if) if each for part in each.parts
    }


def _gap(rating: Rating) -> Iterator[Problem]:
    if rating.is_far_off:
        advice = f"Scale it to {rating.stated}, or call it {RATING_WORDS[rating.system]} {rating.plays_like}."
        yield Problem("hint", _RATING_PATHS[rating.system], f"{headline(rating)}. {reason(rating)} {advice}")


def _unusual_figures(block: Foe, system: System) -> Iterator[Problem]:
    stated = stated_rating(block, system)
    if stated is None:
        return
    own, usual = measures_of(figures_of(block, system)), ladder_of(block.kind, system).at(stated)
    for path, what, figure, theirs in (
        (_HEALTH_PATHS[system], "Its health", own.health, usual.health),
        (("actions",), "The mean damage of its strongest attack", int(own.strongest), round(usual.strongest)),
    ):
        if figure and not theirs / _FAR <= figure <= theirs * _FAR and abs(figure - theirs) >= _FEWEST_POINTS:
            verdict = "high" if figure > theirs else "low"
            message = f"{what}, {figure}, is {verdict} for {RATING_WORDS[system]} {stated}."
            yield Problem("hint", path, f"{message} A {block.kind} usually has about {theirs}.")
