"""An NPC for Foundry's dnd5e system. Printed totals are kept by adding whatever the system's own sums leave over."""

import re
from collections.abc import Iterator
from fractions import Fraction

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.foundry.dnd5e_items import add_items, legendary_resistances
from skyline_desktop.formats.foundry.documents import Actor, Json, Stamp, paragraphs_html
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.monsters.lines import PHYSICAL, SENSES, WAYS, pieces, proficiency_bonus
from skyline_desktop.formats.sheet import parts, pooled, wording
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    DND5E_CONDITIONS,
    DND5E_DAMAGE_TYPES,
    SKILL_ABILITY,
    multiplier_json,
)

_STAMP = Stamp("13.347", "dnd5e", "5.3.3")
_SIZES = {
    "tiny": ("tiny", 0.5), "small": ("sm", 1), "medium": ("med", 1),
    "large": ("lg", 2), "huge": ("huge", 3), "gargantuan": ("grg", 4),
}  # fmt: skip
_SKILL_CODES = {
    "animal handling": "ani", "intimidation": "itm", "perception": "prc", "performance": "prf",
    "sleight of hand": "slt",
}  # fmt: skip
"""The others are the skill's first three letters."""
_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
_LANGUAGES = (
    "common", "draconic", "dwarvish", "elvish", "giant", "gnomish", "goblin", "halfling", "orc", "abyssal", "celestial",
    "druidic", "gnoll", "infernal", "primordial", "aquan", "auran", "ignan", "terran", "sylvan", "undercommon",
)  # fmt: skip
_DEFENSE_KEYS = {"vulnerability": "dv", "resistance": "dr", "immunity": "di"}
_NONMAGICAL = re.compile(
    r"from nonmagical (?:attacks|weapons)(?: (?:that aren.t|not made with) (sil|ada)(?:vered|mantine)(?: weapons)?)?"
)


def actor(subject: Subject) -> Json:
    block, monster = extras.pooled_block(subject), extras.monster_of(subject)
    size, squares = _SIZES[dnd5e_size(block) or "medium"]
    proficiency = proficiency_bonus(monster.challenge) if monster.challenge else 0
    kind, subtype = pooled.creature_type(block)
    speed_note = monster.speeds.note
    rating = None if monster.challenge is None else Fraction(monster.challenge)
    story = [
        *extras.background(subject),
        monster.armor_note and f"Armor: {monster.armor_note}",
        speed_note and f"Speed: {speed_note}",
        *(subject.sheet.section("legendary").intro if monster.legendary_text else ()),
    ]
    has_lair = any(action.kind == "lair" for action in block.actions)
    system = {
        "abilities": {ability: _ability(monster, ability, proficiency) for ability in ABILITIES},
        "attributes": _attributes(monster, subject.figures.initiative),
        "details": {
            "cr": None if rating is None else multiplier_json(rating),
            "type": {"subtype": subtype} | _creature_type(kind),
            "alignment": pooled.alignment(block),
            "biography": {"value": paragraphs_html(filter(None, story))},
        },
        "traits": {
            "size": size,
            **_defenses(subject),
            "ci": _listed(list(monster.condition_immunities), DND5E_CONDITIONS),
            "languages": _languages(one_line(monster.languages or "")),
        },
        "skills": _skills(monster, proficiency),
        "resources": {
            "legact": {"max": subject.figures.legendary_actions, "spent": 0},
            "legres": {"max": sum(map(legendary_resistances, block.actions)), "spent": 0},
            "lair": {"value": has_lair, "initiative": 20 if has_lair else None},
        },
        "source": {"custom": "Skyline Desktop", "rules": "2014"},
    }
    made = Actor(subject, _STAMP)
    add_items(made)
    return made.finished(system, {"width": squares, "height": squares, "bar1": {"attribute": "attributes.hp"}})


def losses(subject: Subject) -> Iterator[str]:
    yield from extras.filled_in(
        subject, {"size": "Medium", "Armor Class": "10", "hit points": "1", "ability scores": "10"}
    )


def _creature_type(kind: str) -> Json:
    """A swarm is of its members' type, with their size beside it."""
    if swarm := re.fullmatch(rf"swarm of ({'|'.join(_SIZES)}) (.+)", kind, re.I):
        members = swarm[2].lower()
        singular = next((name for name in _TYPES if members in (name, f"{name}s", f"{name[:-1]}ies")), swarm[2])
        return _creature_type(singular) | {"swarm": _SIZES[swarm[1].lower()][0]}
    return {"value": kind.lower()} if kind.lower() in (*_TYPES, "") else {"value": "custom", "custom": kind}


def _remainder(difference: int) -> str:
    return str(difference) if difference else ""


def _ability(monster: Dnd5e, ability: str, proficiency: int) -> Json:
    natural, printed = extras.score_modifier(monster, ability), monster.modifier(ability)
    save = monster.saves.given().get(ability)
    proficient = int(save is not None and proficiency > 0)
    return {
        "value": getattr(monster.abilities, ability) or 10,
        "proficient": proficient,
        "bonuses": {
            "check": _remainder(printed - natural),
            "save": _remainder((printed if save is None else save) - natural - proficient * proficiency),
        },
    }


def _skills(monster: Dnd5e, proficiency: int) -> Json:
    skills = {}
    for skill, ability in SKILL_ABILITY.items():
        total = monster.skills.get(skill, monster.modifier(ability))
        gained = total - monster.modifier(ability)
        times = max(0, min(2, gained // proficiency)) if proficiency else 0
        bonuses = {"check": _remainder(gained - times * proficiency)}
        if skill == "perception":
            bonuses["passive"] = _remainder(monster.passive - 10 - total)
        skills[_SKILL_CODES.get(skill, skill[:3])] = {"value": times, "ability": ability, "bonuses": bonuses}
    return skills


def _attributes(monster: Dnd5e, initiative: int) -> Json:
    dice, points = try_dice(monster.hit_dice), monster.pool or 1
    return {
        "ac": {"calc": "natural", "flat": monster.armor_class or 10},
        "hp": {"value": points, "max": points, "formula": str(dice or "")},
        "init": {"bonus": _remainder(initiative - monster.modifier("dex"))},
        "movement": {
            **{way: str(feet) for way in WAYS if (feet := getattr(monster.speeds, way)) is not None},
            "units": "ft",
            "hover": monster.speeds.hover,
        },
        "senses": {
            "ranges": {sense: getattr(monster.senses, sense) for sense in SENSES},
            "units": "ft",
            "special": one_line(monster.senses.note or ""),
        },
    }


def _listed(words: list[str], known: tuple[str, ...]) -> Json:
    words = list(filter(None, map(one_line, words)))
    return {
        "value": list(dict.fromkeys(word.lower() for word in words if word.lower() in known)),
        "custom": "; ".join(word for word in words if word.lower() not in known),
    }


def _languages(line: str) -> Json:
    # In "understands Abyssal, Celestial, and Infernal but can't speak", none of them is spoken.
    return _listed([line] if re.search(r"\b(?:understands|but|and)\b", line, re.I) else pieces(line), _LANGUAGES)


def _defenses(subject: Subject) -> Json:
    monster = extras.monster_of(subject)
    named, _ = parts.body_defenses(subject.figures)
    traits = {}
    for effect, key in _DEFENSE_KEYS.items():
        always, bypasses, custom = named[effect], list[str](), []
        conditional = [each for each in monster.conditional_defenses if each.effect == effect]
        for each, words in zip(conditional, pooled.conditional_words(monster, effect), strict=True):
            found = _NONMAGICAL.fullmatch((each.condition or "").lower())
            # Foundry's bypasses cover every physical type in the list, so they can stand for one such defense only.
            if found and each.types and set(each.types) <= set(PHYSICAL) and not set(always) & set(PHYSICAL):
                always, bypasses = [*always, *each.types], list(filter(None, ("mgc", found[1])))
            else:
                custom.append(words)
        trait = _listed(always, DND5E_DAMAGE_TYPES)
        traits[key] = trait | {"bypasses": bypasses, "custom": wording.joined((trait["custom"], *custom), "; ")}
    return traits
