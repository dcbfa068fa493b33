"""A dnd5e actor's traits, actions and components, with the activities that roll them."""

import re
from collections.abc import Iterable

from skyline_desktop.dice import Dice, try_dice
from skyline_desktop.formats.foundry.documents import Actor, Json, paragraphs_html
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.monsters.rolls import hit_damage, printed_save
from skyline_desktop.formats.sheet import wording
from skyline_desktop.formats.sheet.abilities import action_paragraphs
from skyline_desktop.formats.sheet.abilities.dnd5e import attack_kind
from skyline_desktop.statblocks.figures.records import ActionFigures, PartFigures, SaveFigures
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction
from skyline_desktop.statblocks.vocabulary import DND5E_DAMAGE_TYPES, damage_type

_ACTIVATIONS = {"trait": "special", "bonus_action": "bonus"}
"""The other kinds of action have the same name there."""
_PERIODS = {"day": "day", "encounter": "initiative", "short_rest": "sr", "long_rest": "lr"}
_SHAPE = re.compile(
    r"\b([0-9]{1,4})[- ](?:foot|ft\.?)[- ](?:long[, ]{1,2}.{0,20}?)?(cone|line|cube|radius)\b", re.I | re.A
)
_WIDTH = re.compile(r"\b([0-9]{1,3})[- ](?:feet|foot|ft\.)[- ]wide", re.I)
_SPELL_ATTACK = re.compile(r"\bspell attack:", re.I)

Rolls = Iterable[tuple[str, str]]


def add_items(actor: Actor) -> None:
    subject = actor.subject
    figures = subject.figures
    for action, worked_out in zip(extras.pooled_block(subject).actions, figures.actions, strict=True):
        _add_action(actor, action, worked_out)
    for entry, part, health in extras.component_traits(subject):
        uses = {"uses": {"max": str(health), "spent": 0, "recovery": []}} if health else {}
        feat = _feat(entry.paragraphs, _explosion(part), actor, passive=True)
        actor.add(entry.name, "feat", feat | uses)
    for entry in (*extras.extra_traits(subject), *extras.odd_xp(subject)):
        actor.add(entry.name, "feat", _feat(entry.paragraphs, [], actor, passive=True))


def _feat(text: Iterable[str], activities: list[Json], actor: Actor, *, passive: bool) -> Json:
    by_id = {actor.new_id(): activity for activity in activities}
    return {
        "description": {"value": paragraphs_html(text)},
        "type": {"value": "monster"},
        "properties": ["trait"] if passive else [],
        "activities": {key: {"_id": key, "sort": at} | each for at, (key, each) in enumerate(by_id.items())},
    }


def _add_action(actor: Actor, action: Action, worked_out: ActionFigures) -> None:
    rules = action.dnd5e or Dnd5eAction()
    activities = _activities(action, rules, worked_out)
    uses = _uses(action)
    for position, activity in enumerate(activities):
        # A save that follows a hit is part of the same action, so it costs nothing more.
        activity["activation"] = _activation("special" if position else _ACTIVATIONS.get(action.kind, action.kind))
        if not position and action.kind == "legendary":
            activity["activation"]["value"] = action.cost
        if not position and uses:
            activity["consumption"] = {"targets": [{"type": "itemUses", "value": "1", "target": ""}]}
    text = action_paragraphs(actor.subject.block, action, "5e")
    system = _feat(text, activities, actor, passive=action.kind == "trait") | uses
    # An item has one counter. Where it has two limits, the name states both.
    name = wording.action_name(action) if action.recharge and action.uses else action.name
    if rules.to_hit is None or action.kind == "trait":
        actor.add(name, "feat", system)
        return
    reach = {"reach": rules.reach_feet, "value": rules.range_feet, "long": rules.long_range_feet, "units": "ft"}
    actor.add(name, "weapon", system | {"type": {"value": "natural"}, "equipped": True, "range": reach})


def _activation(kind: str) -> Json:
    return {"type": kind, "value": None if kind == "special" else 1}


def _uses(action: Action) -> Json:
    if action.recharge:
        most, recovery = 1, {"period": "recharge", "formula": str(action.recharge)}
    elif action.uses:
        most, recovery = action.uses, {"period": _PERIODS[action.uses_per]}
    else:
        return {}
    return {"uses": {"max": str(most), "spent": 0, "recovery": [recovery | {"type": "recoverAll"}]}}


def _activities(action: Action, rules: Dnd5eAction, worked_out: ActionFigures) -> list[Json]:
    damage: Rolls = worked_out.damage
    save, save_damage = worked_out.save, () if rules.to_hit is not None else damage
    # Text that states its own figures also tells which damage depends on the save, such as a bite's poison.
    printed = printed_save(rules.text or "") if rules.verbatim else None
    if save and printed and (printed.ability, printed.dc) == (save.ability, save.dc):
        if rules.to_hit is not None:
            save = SaveFigures(save.ability, save.dc, printed.half)
            save_damage = [(roll["dice"], damage_type(roll["type"])) for roll in printed.damage]
            damage = () if save_damage and not hit_damage(rules.text or "") else damage
        elif not printed.damage:
            save_damage = ()
    activities = []
    if rules.to_hit is not None:
        kind = "ranged" if attack_kind(rules) == "ranged" else "melee"
        means = "spell" if _SPELL_ATTACK.search(worked_out.text) else "weapon"
        attack = {"flat": True, "bonus": str(rules.to_hit), "type": {"value": kind, "classification": means}}
        activities.append({"type": "attack", "attack": attack, "damage": _damage(damage) | {"includeBase": False}})
    elif damage and not (save and save_damage):
        activities.append({"type": "damage", "damage": _damage(damage)})
    if save:
        activities.append(_save(save, save_damage))
    if not activities and (action.kind != "trait" or action.uses or action.recharge):
        activities.append({"type": "utility"})
    if activities and (rules.to_hit is None or action.kind == "trait"):
        if feet := rules.range_feet or rules.reach_feet:
            activities[0]["range"] = {"value": str(feet), "units": "ft"}
        if save and (template := _template(worked_out.text)):
            activities[-1]["target"] = {"template": template}
    return activities


def _template(text: str) -> Json:
    shape, width = _SHAPE.search(text), _WIDTH.search(text)
    if shape is None:
        return {}
    kind = shape[2].lower().replace("radius", "sphere")
    line = {"width": width[1] if width else "5"} if kind == "line" else {}
    return {"type": kind, "size": shape[1], "units": "ft"} | line


def _explosion(part: PartFigures) -> list[Json]:
    if (blast := part.explosion) is None:
        return []
    rolls = [(blast.dice, blast.type)]
    activity = _save(blast.save, rolls) if blast.save else {"type": "damage", "damage": _damage(rolls)}
    template = {"type": "radius", "size": str(blast.range_feet), "units": "ft"}
    return [activity | {"name": "Explosion", "activation": _activation("special"), "target": {"template": template}}]


def _save(save: SaveFigures, rolls: Rolls) -> Json:
    return {
        "type": "save",
        "save": {"ability": [save.ability], "dc": {"calculation": "", "formula": str(save.dc)}},
        "damage": _damage(rolls) | {"onSave": "half" if save.half else "none"},
    }


def _damage(rolls: Rolls) -> Json:
    return {"parts": [_part(dice, kind) for text, kind in rolls if (dice := try_dice(text))]}


def _part(dice: Dice, kind: str) -> Json:
    types = {"types": [kind] if kind in DND5E_DAMAGE_TYPES else []}
    if not dice.groups or dice.groups[0][0] < 0:
        return {"bonus": str(dice)} | types
    (number, sides), *others = dice.groups
    rest = str(Dice(tuple(others), dice.bonus)) if others or dice.bonus else ""
    return {"number": number, "denomination": sides, "bonus": rest} | types
