"""Hints for a machine's author, from its odds and from the bundled machines."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from skyline_desktop.analysis.odds.aiming import Aim, Study
from skyline_desktop.analysis.odds.attack import Attack, ordinary_attack
from skyline_desktop.analysis.odds.chance import OddsError, Steps, finish
from skyline_desktop.analysis.odds.question import alone
from skyline_desktop.analysis.odds.wording import percent
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.bodies.hit_points.components import needed_for
from skyline_desktop.engine.model.state import BODY, Combatant, Template
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.derive import figures_of, systems_of
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, Document, System

_WEAPON_TYPES = ("piercing", "slashing", "bludgeoning")
_EXPERT_EDGE: dict[System, int] = {"5e": 5, "cypher": 2}
_FAR = 2
"""How many times outside its peers' range a figure must be."""
_FEWEST_PEERS = 3


class _Measures(NamedTuple):
    rating: Fraction
    """The 5E challenge or the Cypher level."""
    health: int
    damage: int
    """The mean of its strongest attack."""


def balance_hints(document: Document, system: System) -> list[Problem]:
    """For any draft of a machine, as written and without its variants. Other kinds of stat block get none."""
    return finish(finding_hints(document, system))


def finding_hints(document: Document, system: System) -> Steps[list[Problem]]:
    machine = salvage_block(document)
    if not isinstance(machine, Machine) or not systems_of(machine):
        return []
    figures = figures_of(machine, system)
    if figures.health == "none":
        return []
    target, hints = fresh(Template(document, figures), 0, figures.title), []
    studies: dict[Attack, Study] = {}
    rows = [row for row, component in enumerate(machine.components) if component is not machine.body]
    named = _parts_named(machine)
    for position, row in enumerate(rows):
        try:
            message = yield from _judge_part(target, position, studies, machine.components[row].id in named)
        except OddsError:
            # Explosions past counting leave nothing to judge this part by.
            continue
        if message:
            hints.append(Problem("hint", ("components", row), message))
    for path in sorted(BESTIARY.glob("*.machine.json")):
        _bundled(path.name)
        yield
    return hints + list(_against_peers(machine, figures))


def _parts_named(machine: Machine) -> set[str]:
    """The components that set off an ability, or that one asks about."""
    return {
        part for action in machine.actions for each in (action.trigger, *action.only_if) if each for part in each.parts
    }


def _judge_part(target: Combatant, position: int, studies: dict[Attack, Study], in_ability: bool) -> Steps[str]:
    part, ordinary = target.figures.parts[position], ordinary_attack(target.figures)

    def compared(attack: Attack) -> Steps[tuple[Aim, Aim]]:
        if attack not in studies:
            studies[attack] = Study(alone(target), target, attack)
        return (yield from studies[attack].aim(position)), (yield from studies[attack].aim(BODY))

    named = [kind for kind in (*part.accepts, *part.multipliers, *target.figures.body.multipliers) if kind != ALL_TYPES]
    attacks = {
        kind: ordinary._replace(damage=((ordinary.damage[0][0], kind),)) for kind in (*_WEAPON_TYPES[:1], *named)
    }
    for attack in (attacks[kind] for kind in _WEAPON_TYPES if kind in attacks):
        aim, body = yield from compared(attack)
        if _downs(aim, body) >= Fraction(1, 2) > _downs(body, body):
            return (
                f"One ordinary hit on {part.title} ({attack.damage_text}) ends the fight {percent(_downs(aim, body))}"
                " of the time. A hit costs the machine up to the part's own health, so lower its Health %, its "
                "multiplier or its explosion."
            )
    worth_tearing = part.removable and (part.loot or part.removal_damage)
    if in_ability or needed_for(target, position) or part.explosion or worth_tearing:
        return ""
    for attack in attacks.values():
        for edge in (0, _EXPERT_EDGE[attack.system]):
            aim, body = yield from compared(attack._replace(bonus=attack.bonus + edge))
            if aim.damage > body.damage:
                return ""
    return (
        f"{part.title} is never worth aiming at: even an expert does as much to the Body, with any type of damage, and"
        " nothing depends on it. Make it easier to hit, or give it a multiplier, an explosion or an action."
    )


def _downs(aim: Aim, body: Aim) -> Fraction:
    """About what share of the hits on a part down the machine, with its near misses taken out."""
    on_body = body.down / body.hit if body.hit else Fraction(0)
    return min(Fraction(1), (aim.down - aim.glance * on_body) / aim.hit) if aim.hit else Fraction(0)


def _measures(machine: Machine, figures: Figures) -> _Measures | None:
    rating = figures.level if figures.system == "cypher" else machine.dnd5e.challenge if machine.dnd5e else None
    if rating is None:
        return None
    damage = max((sum(parse_dice(dice).average for dice, _ in action.damage) for action in figures.actions), default=0)
    return _Measures(Fraction(rating), figures.body.max_hp, damage)


@cache
def _bundled(name: str) -> dict[System, _Measures | None]:
    machine = salvage_block(read_document(BESTIARY / name))
    assert isinstance(machine, Machine)
    return {system: _measures(machine, figures_of(machine, system)) for system in systems_of(machine)}


def _against_peers(machine: Machine, figures: Figures) -> Iterator[Problem]:
    own = _measures(machine, figures)
    if own is None:
        return
    bundled = [each for path in BESTIARY.glob("*.machine.json") if (each := _bundled(path.name).get(figures.system))]
    gaps = sorted(abs(each.rating - own.rating) for each in bundled)
    # The nearest few, but none so far off that it says nothing about this rating.
    reach = min(max(gaps[:_FEWEST_PEERS], default=Fraction(0)), max(Fraction(1), own.rating / 3))
    peers = [each for each in bundled if abs(each.rating - own.rating) <= reach]
    if not peers:
        return
    word, side, pool = (
        ("level", "cypher", "health") if figures.system == "cypher" else ("challenge", "dnd5e", "hit_points")
    )
    whose = f"Bundled machines of {word} {_span([each.rating for each in peers])}"
    for path, what, figure, theirs in (
        ((side, pool), "Its health", own.health, [each.health for each in peers]),
        (("actions",), "The mean damage of its strongest attack", own.damage, [each.damage for each in peers]),
    ):
        if figure and not min(theirs) / _FAR <= figure <= max(theirs) * _FAR:
            verdict = "high" if figure > max(theirs) else "low"
            message = f"{what}, {figure}, is {verdict} for {word} {own.rating}. {whose} have {_span(theirs)}."
            yield Problem("hint", path, message)


def _span(values: list[int] | list[Fraction]) -> str:
    return " to ".join(dict.fromkeys((str(min(values)), str(max(values)))))
