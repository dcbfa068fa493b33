"""Proposes one game's figures from the other's. The simulation sets the health, so that both fights last alike."""

from collections.abc import Callable
from copy import deepcopy
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from skyline_desktop.analysis.balance.dice_fitting import dice_like, whole
from skyline_desktop.analysis.balance.hints import fight_enders
from skyline_desktop.analysis.balance.ladders import Foe, Rung, challenge_for, ladder_of, level_for, stated_rating
from skyline_desktop.analysis.balance.scaling import foe_in, measures_of
from skyline_desktop.analysis.balance.sparring import lasting, party_level
from skyline_desktop.analysis.odds.chance import Steps
from skyline_desktop.analysis.simulation.moves import mean_damage
from skyline_desktop.dice import Dice, parse_dice, try_dice
from skyline_desktop.engine.rules.roster.spawn import template_of
from skyline_desktop.statblocks.figures.derive import component_health, figures_of
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.references import records
from skyline_desktop.statblocks.vocabulary import (
    CYPHER_STEP,
    DIFFICULTY_STEPS,
    Document,
    System,
)

_OTHER: dict[System, System] = {"5e": "cypher", "cypher": "5e"}
_TRIALS, _FITTINGS = 60, 4
_CLOSE_ENOUGH = 0.06
_MOST_STRETCH = 4
"""The health stays within this many times the usual, whatever the simulation says."""
_BARE_AC, _AC_A_POINT, _MOST_ARMOR = 13, 2, 3
"""Each 2 AC over 13 is a point of Cypher Armor."""
_AC_A_STEP, _HARDEST_TASK = 3, 10
_SAFER = 1.2
_USUAL_BLOW = 0.85
"""Of the strongest."""
_PLAIN_DICE = Dice(((1, 8),), 1)
_SAVE_BASE = 8
_SAVES = {"might": "con", "speed": "dex", "intellect": "wis"}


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
    writer = _with_cypher if system == "cypher" else _with_dnd5e

    def written(health: int) -> Document:
        return writer(deepcopy(document), block, old, new, health)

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
    if system == "cypher" and rounds > _SAFER * wanted and result["cypher"]["armor"]:
        # Its health can go no lower.
        result["cypher"]["armor"] -= 1
        rounds = yield from _rounds(result, new)
    check = f"Against stock parties it lasts {rounds:.1f} rounds with these figures, and {wanted:.1f} with the others."
    return Proposal(result, rounds, wanted, f"{_words(result, system)} {check}")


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


def _with_cypher(document: Document, block: Foe, old: Rung, new: Rung, health: int) -> Document:
    figures, level = figures_of(block, "5e"), int(new.rating)
    armor = ((figures.body.defense or _BARE_AC) - _BARE_AC) // _AC_A_POINT
    blows = []
    for (_, action), played in zip(records(document, "actions"), figures.actions, strict=True):
        if played.sequence:
            (action.get("cypher") or {}).pop("damage", None)
        elif played.damage:
            blows.append(whole(mean_damage(played.damage) * new.damage / old.damage))
            _side(action, "cypher")["damage"] = blows[-1]
    side = _side(document, "cypher")
    side.pop("target", None)
    side |= {"level": level, "health": health, "armor": max(0, min(armor, _MOST_ARMOR))}
    side["damage"] = whole(median(blows) if blows else _USUAL_BLOW * new.strongest)
    if isinstance(block, Machine) and figures.body.max_hp:
        _cypher_components(document, block, level, health / figures.body.max_hp)
    return document


def _cypher_components(document: Document, machine: Machine, level: int, points_each: float) -> None:
    """Each part, its explosion and its loss are the same share of the machine in both games."""
    figures = figures_of(machine, "5e")
    for (written, model), part in zip(_beside_the_body(document, machine), figures.parts, strict=True):
        written.pop("cypher_level", None)
        if model.hit_points or model.cypher_health:
            written["hit_points"] = part.max_hp
            written["cypher_health"] = whole(part.max_hp * points_each)
        steps = DIFFICULTY_STEPS[model.difficulty or "normal"]
        if model.armor_class and figures.body.defense:
            steps = round((model.armor_class - figures.body.defense) / _AC_A_STEP)
        if model.armor_class or level + steps > _HARDEST_TASK:
            written["cypher_level"] = max(0, min(level + steps, max(level, _HARDEST_TASK)))
        if part.removal_damage:
            written["cypher_removal_damage"] = whole(part.removal_damage * points_each)
        if part.explosion:
            written["explosion"]["cypher_damage"] = whole(float(parse_dice(part.explosion.dice).mean) * points_each)


def _with_dnd5e(document: Document, block: Foe, old: Rung, new: Rung, health: int) -> Document:
    figures = figures_of(block, "cypher")
    for (_, action), played in zip(records(document, "actions"), figures.actions, strict=True):
        if played.sequence or not (played.damage or played.roll == "attack"):
            continue
        rules = _side(action, "dnd5e")
        if played.damage:
            mean = mean_damage(played.damage) * new.damage / old.damage
            rules["damage"] = _rolls(rules.get("damage") or [{"type": played.damage[0][1]}], mean)
        if rules.get("save") or (rules.get("to_hit") is None and (played.area or not played.damage)):
            usual = {"ability": _SAVES.get(played.skill, "dex"), "half": bool(played.damage)}
            rules["save"] = (rules.get("save") or usual) | {"dc": _SAVE_BASE + new.attack}
        if rules.get("to_hit") is not None or not rules.get("save"):
            rules |= {"attack": rules.get("attack") or played.attack or "melee", "to_hit": new.attack}
    side = _side(document, "dnd5e")
    side.pop("xp", None)
    if (dice := try_dice(side.get("hit_dice"))) and not dice.fits_average(health):
        del side["hit_dice"]
    armor_class = new.defense + min(figures.armor, _MOST_ARMOR)
    side |= {"challenge": str(new.rating), "hit_points": health, "armor_class": armor_class}
    if isinstance(block, Machine) and figures.body.max_hp:
        _dnd5e_components(document, block, armor_class, health / figures.body.max_hp)
    return document


def _dnd5e_components(document: Document, machine: Machine, armor_class: int, points_each: float) -> None:
    figures = figures_of(machine, "cypher")
    for (written, model), part in zip(_beside_the_body(document, machine), figures.parts, strict=True):
        written.pop("armor_class", None)
        if model.hit_points or model.cypher_health:
            written["cypher_health"] = component_health(model, machine, "cypher")
            written["hit_points"] = whole(part.max_hp * points_each)
        if model.cypher_level is not None and part.defense is not None and figures.body.defense is not None:
            steps = (part.defense - figures.body.defense) // CYPHER_STEP
            written["armor_class"] = max(1, armor_class + _AC_A_STEP * steps)
        if part.removal_damage:
            written["cypher_removal_damage"] = part.removal_damage
            written["removal_damage"] = whole(part.removal_damage * points_each)
        if part.explosion:
            blast = written["explosion"]
            blast["dice"] = str(
                dice_like(try_dice(blast.get("dice")) or _PLAIN_DICE, int(part.explosion.dice) * points_each)
            )


def _beside_the_body(document: Document, machine: Machine) -> list[tuple[Document, Component]]:
    """Each other component, as JSON and as a model."""
    listed = zip(records(document, "components"), machine.components, strict=True)
    return [(written, model) for (_, written), model in listed if model is not machine.body]


def _rolls(rolls: list[Document], mean: float) -> list[Document]:
    """The same kinds of dice and types, in the same proportions, coming to this mean."""
    models = [try_dice(roll.get("dice")) or _PLAIN_DICE for roll in rolls]
    total = sum((max(Fraction(1), dice.mean) for dice in models), Fraction(0))
    return [
        {name: value for name, value in roll.items() if name != "average"}
        | {"dice": str(dice_like(dice, mean * max(Fraction(1), dice.mean) / total))}
        for roll, dice in zip(rolls, models, strict=True)
    ]


def _side(holder: Document, name: str) -> Document:
    side: Document = holder.get(name) or {}
    holder[name] = side
    return side


def _words(document: Document, system: System) -> str:
    if system == "cypher":
        return "Level {level}, Health {health}, Armor {armor}, damage {damage}.".format_map(document["cypher"])
    return "Challenge {challenge}, {hit_points} hit points, AC {armor_class}.".format_map(document["dnd5e"])
