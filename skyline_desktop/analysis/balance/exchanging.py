"""Writes one game's figures from the other's, for the base form and for whatever a variant states of its own."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from skyline_desktop.analysis.balance.dice_fitting import dice_like, whole
from skyline_desktop.analysis.balance.ladders import Foe, Rung, challenge_for, level_for
from skyline_desktop.analysis.simulation.moves import mean_damage
from skyline_desktop.dice import Dice, parse_dice, try_dice
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.derive import component_health, figures_of
from skyline_desktop.statblocks.figures.records import Figures, PartFigures
from skyline_desktop.statblocks.models.dnd5e import Speeds
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.references import records
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP, DIFFICULTY_STEPS, Document

_BARE_AC, _AC_A_POINT, _MOST_ARMOR = 13, 2, 3
"""Each 2 AC over 13 is a point of Cypher Armor."""
_AC_A_STEP, _HARDEST_TASK = 3, 10
_USUAL_BLOW = 0.85
"""Of the strongest."""
_PLAIN_DICE = Dice(((1, 8),), 1)
_SAVE_BASE = 8
_SAVES = {"might": "con", "speed": "dex", "intellect": "wis"}
_SPEEDS = {"immediate": 10, "short": 30, "long": 50, "very_long": 200}
"""The 5E speed that goes with each Cypher movement."""


class Exchange(NamedTuple):
    """From the usual figures in one game to those in the other."""

    old: Rung
    new: Rung
    health: int
    armor_off: int = 0

    def damage(self, played: ActionFigures) -> float:
        return mean_damage(played.damage) * self.new.damage / self.old.damage


class _Form(NamedTuple):
    """The base form or a variant: what it states, what that comes to, and its figures in the game that it has."""

    written: Document
    block: Foe
    figures: Figures
    is_base: bool = False

    def actions(self) -> Iterator[tuple[Document, ActionFigures]]:
        played = dict(zip((action.id for action in self.block.actions), self.figures.actions, strict=True))
        for row, action in records(self.written, "actions"):
            if self.is_base:
                yield action, self.figures.actions[row]
            elif action.get("id") in played:
                yield action, played[action["id"]]

    def parts(self) -> Iterator[tuple[Document, Component, PartFigures]]:
        """Each component beside the Body that it states."""
        if not isinstance(self.block, Machine):
            return
        stated = [each for _, each in records(self.written, "components")]
        if not self.is_base:
            by_id = {each["id"]: each for each in stated if "id" in each}
            stated = [by_id.get(model.id, {}) for model in self.block.components]
        others = [pair for pair in zip(stated, self.block.components, strict=True) if pair[1] is not self.block.body]
        for (written, model), part in zip(others, self.figures.parts, strict=True):
            if written or self.is_base:
                yield written, model, part


def with_other_game(document: Document, block: Foe, exchange: Exchange) -> Document:
    document, source = deepcopy(document), exchange.old.system
    base = _Form(document, block, figures_of(block, source), is_base=True)
    variants = []
    if isinstance(block, Machine):
        for (_, written), variant in zip(records(document, "variants"), block.variants, strict=True):
            changed = with_variant(block, variant.id or variant.name)
            variants.append(_Form(written, changed, figures_of(changed, source)))
    points_each = exchange.health / (base.figures.body.max_hp or exchange.old.health)
    if source == "5e":
        _cypher_base(base, exchange)
    else:
        _dnd5e_base(base, exchange)
    for form in (base, *variants):
        if source == "5e":
            _cypher_form(form, exchange, points_each)
        else:
            _dnd5e_form(form, base, exchange, points_each)
    return document


def _cypher_base(base: _Form, exchange: Exchange) -> None:
    blows = [whole(exchange.damage(each)) for each in base.figures.actions if each.damage and not each.sequence]
    side = _side(base.written, "cypher")
    side.pop("target", None)
    side |= {"level": int(exchange.new.rating), "health": exchange.health, "armor": _armor(base, exchange)}
    side["damage"] = whole(median(blows) if blows else _USUAL_BLOW * exchange.new.strongest)
    speeds = base.block.dnd5e.speeds if base.block.dnd5e else Speeds()
    if fastest := max(each or 0 for each in (speeds.walk, speeds.fly, speeds.swim, speeds.climb, speeds.burrow)):
        side.setdefault("movement", min(_SPEEDS, key=lambda band: abs(_SPEEDS[band] - fastest)))


def _armor(form: _Form, exchange: Exchange) -> int:
    armor = ((form.figures.body.defense or _BARE_AC) - _BARE_AC) // _AC_A_POINT
    return max(0, min(armor, _MOST_ARMOR) - exchange.armor_off)


def _cypher_form(form: _Form, exchange: Exchange, points_each: float) -> None:
    level = int(exchange.new.rating)
    own = {} if form.is_base else form.written.get("dnd5e") or {}
    if own.get("challenge"):
        level = _side(form.written, "cypher")["level"] = level_for(Fraction(own["challenge"]))
    if own.get("hit_points") or own.get("hit_dice"):
        _side(form.written, "cypher")["health"] = whole(form.figures.body.max_hp * points_each)
    if own.get("armor_class"):
        _side(form.written, "cypher")["armor"] = _armor(form, exchange)
    for action, played in form.actions():
        if played.sequence:
            (action.get("cypher") or {}).pop("damage", None)
        elif played.damage and (form.is_base or (action.get("dnd5e") or {}).get("damage")):
            _side(action, "cypher")["damage"] = whole(exchange.damage(played))
    if form.figures.body.max_hp:
        _cypher_components(form, level, points_each)


def _cypher_components(form: _Form, level: int, points_each: float) -> None:
    """Each part, its explosion and its loss are the same share of the machine in both games."""
    armor_class = form.figures.body.defense
    for written, model, part in form.parts():
        written.pop("cypher_level", None)
        if model.hit_points or model.cypher_health:
            written["hit_points"] = part.max_hp
            written["cypher_health"] = whole(part.max_hp * points_each)
        steps = DIFFICULTY_STEPS[model.difficulty or "normal"]
        if model.armor_class and armor_class:
            steps = round((model.armor_class - armor_class) / _AC_A_STEP)
        if model.armor_class or level + steps > _HARDEST_TASK:
            written["cypher_level"] = max(0, min(level + steps, max(level, _HARDEST_TASK)))
        if part.removal_damage:
            written["cypher_removal_damage"] = whole(part.removal_damage * points_each)
        if part.explosion and "explosion" in written:
            written["explosion"]["cypher_damage"] = whole(float(parse_dice(part.explosion.dice).mean) * points_each)


def _dnd5e_base(base: _Form, exchange: Exchange) -> None:
    side = _side(base.written, "dnd5e")
    _set_hit_points(side, exchange.health)
    side.pop("xp", None)
    side |= {"challenge": str(exchange.new.rating), "armor_class": _armor_class(base, exchange)}
    if base.block.cypher and base.block.cypher.movement and not side.get("speeds"):
        side["speeds"] = {"walk": _SPEEDS[base.block.cypher.movement]}


def _set_hit_points(side: Document, hit_points: int) -> None:
    side["hit_points"] = hit_points
    if (dice := try_dice(side.get("hit_dice"))) and not dice.fits_average(hit_points):
        del side["hit_dice"]


def _armor_class(form: _Form, exchange: Exchange) -> int:
    return exchange.new.defense + min(form.figures.armor, _MOST_ARMOR)


def _dnd5e_form(form: _Form, base: _Form, exchange: Exchange, points_each: float) -> None:
    own = {} if form.is_base else form.written.get("cypher") or {}
    if own.get("level"):
        _side(form.written, "dnd5e")["challenge"] = str(challenge_for(own["level"]))
    if own.get("health"):
        _set_hit_points(_side(form.written, "dnd5e"), whole(own["health"] * points_each))
    if own.get("armor") is not None:
        _side(form.written, "dnd5e")["armor_class"] = _armor_class(form, exchange)
    in_base = {played.id: played for played in base.figures.actions}
    for action, played in form.actions():
        inherited = None if form.is_base else in_base.get(played.id)
        is_inherited = inherited and inherited.damage == played.damage and "dnd5e" not in action
        if not (played.sequence or is_inherited) and (played.damage or played.roll == "attack"):
            _dnd5e_action(_side(action, "dnd5e"), played, exchange)
    if form.figures.body.max_hp:
        _dnd5e_components(form, _armor_class(form, exchange), points_each)


def _dnd5e_action(rules: Document, played: ActionFigures, exchange: Exchange) -> None:
    if played.damage:
        rules["damage"] = _rolls(rules.get("damage") or [{"type": played.damage[0][1]}], exchange.damage(played))
    if rules.get("save") or (rules.get("to_hit") is None and (played.area or not played.damage)):
        usual = {"ability": _SAVES.get(played.skill, "dex"), "half": bool(played.damage)}
        rules["save"] = (rules.get("save") or usual) | {"dc": _SAVE_BASE + exchange.new.attack}
    if rules.get("to_hit") is not None or not rules.get("save"):
        rules |= {"attack": rules.get("attack") or played.attack or "melee", "to_hit": exchange.new.attack}


def _dnd5e_components(form: _Form, armor_class: int, points_each: float) -> None:
    body = form.figures.body
    for written, model, part in form.parts():
        assert isinstance(form.block, Machine)
        written.pop("armor_class", None)
        if model.hit_points or model.cypher_health:
            written["cypher_health"] = component_health(model, form.block, "cypher")
            written["hit_points"] = whole(part.max_hp * points_each)
        if model.cypher_level is not None and part.defense is not None and body.defense is not None:
            steps = (part.defense - body.defense) // CYPHER_STEP
            written["armor_class"] = max(1, armor_class + _AC_A_STEP * steps)
        if part.removal_damage:
            written["cypher_removal_damage"] = part.removal_damage
            written["removal_damage"] = whole(part.removal_damage * points_each)
        if part.explosion and "explosion" in written:
            blast = written["explosion"]
            blast["dice"] = str(
                dice_like(try_dice(blast.get("dice")) or _PLAIN_DICE, int(part.explosion.dice) * points_each)
            )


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
