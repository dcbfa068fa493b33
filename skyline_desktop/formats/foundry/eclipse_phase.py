"""An NPC for Foundry's eclipsephase system. A flexbot is one morph, and each module a robot that tracks its damage.

The system evaluates its ``mod`` fields as JavaScript, so only numbers may go there.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

from skyline_desktop.dice import Dice, try_dice
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.foundry.documents import (
    Actor,
    Json,
    Stamp,
    paragraphs_html,
    properties_html,
    section_html,
)
from skyline_desktop.formats.sheet import morphs
from skyline_desktop.formats.sheet.abilities import weapon_paragraphs
from skyline_desktop.formats.sheet.pooled import skill_name
from skyline_desktop.statblocks.figures.morph import morph_figures, morph_movement, morph_pools
from skyline_desktop.statblocks.figures.records import EgoFigures, ModuleFigures, MovementFigures
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.vocabulary import APTITUDES, EP2_SKILL_APTITUDE, divide

_STAMP = Stamp("13.346", "eclipsephase", "1.8.5")
_POOLS = ("insight", "moxie", "vigor", "flex")
_SKILL_GROUPS = {
    "skillsIns": ("infosec", "interface", "perceive", "program", "research", "survival"),
    "skillsMox": ("deceive", "kinesics", "persuade", "provoke", "psi"),
    "skillsVig": ("athletics", "fray", "free fall", "guns", "infiltrate", "melee"),
}
_DOUBLE_APTITUDE = ("fray", "perceive")
_MOVEMENT_TYPES = (
    "glider", "hopper", "hover", "ionic", "microlight", "roller", "rotor", "snake", "submarine", "swimmer",
    "thrust vector", "tracked", "walker", "wheeled", "winged",
)  # fmt: skip
_MOVEMENT_SLOTS = 10
_FIRING_MODES = {"sa": "sa", "bf sa": "saBF", "bf": "saBF", "bf fa": "bfFA", "fa": "bfFA", "fa sa": "saBFfa"}
# The system will not fire an empty weapon, and ours have no limit unless one is given.
_ENDLESS_AMMO = 999
_SQUARES = {"large": 2, "very large": 3}
_ON_THE_MORPH = {"boundTo": "activeMorph"}


def actor(subject: Subject) -> Json:
    figures, sheet = subject.figures, subject.sheet
    morph, ego, pools = morph_figures(figures.modules), _ego(subject), morph_pools(figures.modules)
    made = Actor(subject, _STAMP)
    is_flexbot = figures.kind == "flexbot"
    body = {
        "type": "synth" if is_flexbot or figures.modules[0].type == "synthmorph" else "bio",
        "description": paragraphs_html([sheet.subtitle]),
        "dur": morph.durability,
        **{pool: pools.get(pool, 0) for pool in _POOLS},
        "movement": {f"move{slot}": _movement(slot, rate) for slot, rate in enumerate(_rates(subject), 1)},
    }
    morph_id = made.add("Flexbot" if is_flexbot else figures.modules[0].type.capitalize(), "morph", body)
    # Active armor is added up, so there is one item with the final value.
    worn = {"active": True, "slotType": "main", "displayCategory": "armor"}
    made.add("Armor", "armor", {"energy": morph.armor[0], "kinetic": morph.armor[1]} | worn)
    for name, weapon in morphs.named_weapons(subject.block, figures):
        _add_weapon(made, name, weapon)
    for module in figures.modules if is_flexbot else ():
        _add_module(made, module)
    for ware, count in Counter(ware for module in figures.modules for ware in module.ware).items():
        made.add(morphs.ware_words([ware] * count), "ware", {"description": ""} | _ON_THE_MORPH)
    for skill, total in ego.skills.items():
        if skill not in EP2_SKILL_APTITUDE:
            # With no aptitude, the sheet takes the value for the total.
            made.add(skill_name(skill), "knowSkill" if skill.startswith("know") else "specialSkill", {"value": total})
    scores = {aptitude: ego.aptitudes.get(aptitude, 0) for aptitude in APTITUDES}
    system = {
        "activeMorph": morph_id,
        "aptitudes": {aptitude: {"value": score} for aptitude, score in scores.items()},
        **{group: {skill: _skill(skill, ego) for skill in skills} for group, skills in _SKILL_GROUPS.items()},
        "pools": {pool: {"value": pools.get(pool, 0) + (ego.flex if pool == "flex" else 0)} for pool in _POOLS},
        "ego": {"egoFlex": ego.flex},
        "mods": {"iniMod": ego.initiative - divide(scores["int"] + scores["ref"], 5)},
        "health": {"physical": {"value": 0}},
        "biography": properties_html((*sheet.vitals, *sheet.details))
        + "".join(map(section_html, sheet.sections))
        + paragraphs_html([sheet.credit]),
    }
    squares = _SQUARES.get(morph.size, 1)
    return made.finished(system, {"width": squares, "height": squares})


def losses(subject: Subject) -> Iterator[str]:
    figures = subject.figures
    morph = morph_figures(figures.modules)
    if len(figures.egos) > 1:
        yield "Only one ego has rollable skills. The others are described in the biography."
    usual = (max(1, divide(morph.durability, 5)), 2 * morph.durability)
    if figures.kind == "flexbot" and morph.durability and (morph.wound_threshold, morph.death_rating) != usual:
        yield "Foundry works out its own Wound Threshold and Death Rating. The right ones are in the biography."
    if len(_rates(subject)) < len(morph_movement(figures.modules)):
        yield "Movement that Foundry has no word or room for is only in the biography."
    for _, weapon in morphs.named_weapons(subject.block, figures):
        if _is_ranged(weapon) and not weapon.ammo:
            yield f"A ranged weapon with no ammo figure is loaded with {_ENDLESS_AMMO} shots."
        if (dice := try_dice(weapon.dice)) and set(_rollable(dice).groups) != set(dice.groups):
            yield f"Foundry rolls only d10 and d6 for damage, so {dice} becomes {_rollable(dice)}."


def _ego(subject: Subject) -> EgoFigures:
    egos = subject.figures.egos
    return next((ego for ego in egos if ego.role == "control"), egos[0] if egos else EgoFigures(""))


def _skill(skill: str, ego: EgoFigures) -> Json:
    """Ours are totals. The sheet adds the aptitude."""
    added = ego.aptitudes.get(EP2_SKILL_APTITUDE[skill], 0) * (2 if skill in _DOUBLE_APTITUDE else 1)
    return {"value": ego.skills[skill] - added if skill in ego.skills else 0}


def _movement_type(rate: MovementFigures) -> str | None:
    return next((kind for kind in _MOVEMENT_TYPES if rate.system.lower().startswith(kind)), None)


def _rates(subject: Subject) -> list[MovementFigures]:
    return [rate for rate, _ in morph_movement(subject.figures.modules) if _movement_type(rate)][:_MOVEMENT_SLOTS]


def _movement(slot: int, rate: MovementFigures) -> Json:
    return {"label": f"{slot}.", "active": True, "type": _movement_type(rate), "base": rate.base, "full": rate.full}


def _is_ranged(weapon: Weapon) -> bool:
    return weapon.skill.casefold() != "melee"


def _rollable(dice: Dice) -> Dice:
    """The same average in d10 and d6, the only dice that the system has. It rolls nothing for a bare bonus."""
    counts = {10: 0, 6: 0}
    for count, sides in dice.groups:
        counts[10 if sides >= 10 else 6] += max(0, count)
    if not any(counts.values()) and dice.mean > 0:
        counts[6] = 1
    groups = tuple((count, sides) for sides, count in counts.items() if count)
    return Dice(groups, math.ceil(dice.mean - Dice(groups).mean))


def _damage(weapon: Weapon) -> Json:
    dice = _rollable(try_dice(weapon.dice) or Dice(()))
    return {"d10": 0, "d6": 0} | {f"d{sides}": count for count, sides in dice.groups} | {"bonus": dice.bonus}


def _add_weapon(made: Actor, name: str, weapon: Weapon) -> None:
    mode = _damage(weapon) | {"traits": {"armorPiercing": {"value": weapon.armor_piercing}}}
    common = {
        "description": paragraphs_html(weapon_paragraphs(made.subject.block, weapon)),
        "active": True,
        "slotType": "integrated",
    }
    if not _is_ranged(weapon):
        made.add(name, "ccWeapon", common | {"displayCategory": "ccweapon", "mode1": mode})
        return
    modes = " ".join(sorted(set(re.findall(r"\b(?:sa|bf|fa)\b", (weapon.firing_modes or "").lower()))))
    mode |= {"range": weapon.range_meters, "firingMode": _FIRING_MODES.get(modes, "saBFfa" if modes else "ss")}
    shots = weapon.ammo or _ENDLESS_AMMO
    ammo = {"ammoType": "beam" if weapon.type == "energy" else "kinetic", "ammoMin": shots, "ammoMax": shots}
    made.add(name, "rangedWeapon", common | {"displayCategory": "ranged", "mode1": mode} | ammo)


def _add_module(made: Actor, module: ModuleFigures) -> None:
    text = {"description": paragraphs_html([f"{morphs.module_vitals(module)}.", morphs.module_rules(module)])}
    made.add(f"Module: {module.title}", "ware", text | _ON_THE_MORPH)
    armor = {"energy": module.armor[0], "kinetic": module.armor[1]}
    made.add(module.title, "vehicle", text | {"type": "robot", "dur": module.durability, "curDur": 0, "armor": armor})
