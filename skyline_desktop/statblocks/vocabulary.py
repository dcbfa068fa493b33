"""The games' fixed words and tables. Light to import: no models here."""

import re
import unicodedata
from collections.abc import Container
from fractions import Fraction
from typing import Any, Final, Literal, get_args

from skyline_desktop.statblocks.ability_terms import CreatureSize, Gait

Document = dict[str, Any]
"""A stat block as plain JSON, so that drafts and unknown fields survive."""

Kind = Literal["machine", "flexbot", "creature"]
System = Literal["5e", "cypher", "ep2"]

FORMAT_VERSION: Final = 2
"""Of stat blocks, and of the packs and saved parts that hold them."""
KINDS: tuple[Kind, ...] = ("machine", "flexbot", "creature")
SYSTEMS: tuple[System, ...] = get_args(System)
SYSTEM_TITLES: dict[System, str] = {"5e": "5E", "cypher": "Cypher", "ep2": "Eclipse Phase"}
SYSTEM_FIELDS: dict[System, str] = {"5e": "dnd5e", "cypher": "cypher", "ep2": "ep2"}
"""The field of a stat block that holds its side for each system."""
FIELD_SYSTEMS: dict[str, System] = {field: system for system, field in SYSTEM_FIELDS.items()}

ALL_TYPES = "all"
UNTYPED = "untyped"
DND5E_DAMAGE_TYPES = (
    "piercing", "slashing", "bludgeoning", "fire", "cold", "lightning", "force",
    "acid", "thunder", "poison", "necrotic", "radiant", "psychic",
)  # fmt: skip
DAMAGE_TYPES = (*DND5E_DAMAGE_TYPES, "corruption", "kinetic", "energy")
KINETIC_TYPES = frozenset({"kinetic", "piercing", "slashing", "bludgeoning", UNTYPED})
TYPE_SYNONYMS = {
    "shock": "lightning",
    "freeze": "cold",
    "explosion": "force",
    "collision": "force",
    "all types": ALL_TYPES,
}
_CYPHER_WORDS = {"lightning": "Shock", "force": "Collision"}

DIFFICULTY_AC = {"easy": -2, "normal": 0, "moderate": 2, "tricky": 5, "hard": 9, "epic": 14, "legendary": 20}
DIFFICULTY_STEPS = {difficulty: step for step, difficulty in enumerate(DIFFICULTY_AC, -1)}
RANGE_FEET = {"immediate": 15, "close": 30, "short": 45, "long": 1500}
CYPHER_FEET = {"immediate": 10, "short": 50, "long": 100, "very_long": 500}
"""How far an action or a move of each Cypher distance reaches on the map."""
CYPHER_STEP = 3
STAT_POOLS = ("might", "speed", "intellect")
ABILITY_POOL = {
    "str": "might",
    "con": "might",
    "dex": "speed",
    "int": "intellect",
    "wis": "intellect",
    "cha": "intellect",
}
METERS_IN_A_FOOT = 0.3048
GAITS: tuple[Gait, ...] = get_args(Gait)
DND5E_SIZE: dict[str, CreatureSize] = {"small": "medium", "medium": "large", "large": "huge"}

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution",
    "int": "Intelligence", "wis": "Wisdom", "cha": "Charisma",
}  # fmt: skip
SKILL_ABILITY = {
    "acrobatics": "dex", "animal handling": "wis", "arcana": "int", "athletics": "str", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight of hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip
_XP_FROM_1 = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000,
    22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
)  # fmt: skip
CHALLENGE_XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(cr): xp for cr, xp in enumerate(_XP_FROM_1, 1)}

APTITUDES = {
    "cog": "Cognition", "int": "Intuition", "ref": "Reflexes", "sav": "Savvy", "som": "Somatics", "wil": "Willpower",
}  # fmt: skip
EP2_SKILL_APTITUDE = {
    "athletics": "som", "deceive": "sav", "fray": "ref", "free fall": "som", "guns": "ref", "infiltrate": "ref",
    "infosec": "cog", "interface": "cog", "kinesics": "sav", "melee": "som", "perceive": "int", "persuade": "sav",
    "program": "cog", "provoke": "sav", "psi": "wil", "research": "int", "survival": "int",
}  # fmt: skip

DND5E_CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
"""Those of SRD 5.1, which other tools know by name."""
CONDITIONS: dict[System, tuple[str, ...]] = {
    "5e": (*DND5E_CONDITIONS, "concentrating"),
    "cypher": ("dazed", "stunned", "hindered", "eased", "prone", "immobilized", "blinded", "surprised", "unconscious"),
    "ep2": (
        "prone", "offline", "blinded", "confused", "deafened", "grappled", "impaired", "incapacitated", "stunned",
        "unconscious", "full defense",
    ),
}  # fmt: skip
"""Those that the editor offers to authors. What they do, and the rest that a GM can give, are in ``engine/games``."""


def single_spaced(text: str) -> str:
    """On one line, with one space between words and none at the ends."""
    return " ".join(text.split())


def capitalized(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the other letters alone, so that names and "DC" keep their capitals."""
    return text[:1].upper() + text[1:]


def damage_type(word: str) -> str:
    """The one name of a damage type, whatever its case or synonym."""
    folded = single_spaced(word.casefold())
    return TYPE_SYNONYMS.get(folded, folded or UNTYPED)


def type_word(canonical: str, system: System) -> str:
    """A damage type as that system calls it."""
    return _CYPHER_WORDS.get(canonical, canonical.capitalize()) if system == "cypher" else canonical


def range_word(feet: int, system: System) -> str:
    if system != "cypher":
        return f"{feet} ft"
    bands = (band for band in ("immediate", "short", "long") if feet <= RANGE_FEET[band])
    return next((f"{band.capitalize()} range" for band in bands), f"{feet} ft")


def feet_of(meters: float) -> int:
    return round(meters / METERS_IN_A_FOOT)


def meters_of(feet: float) -> int:
    return round(feet * METERS_IN_A_FOOT)


def signed(bonus: int) -> str:
    return f"{bonus:+d}"


def multiplier_word(numerator: int, denominator: int) -> str:
    if denominator == 1:
        return str(numerator)
    text = f"{numerator}/{denominator}"
    return {"1/2": "½", "1/4": "¼", "3/4": "¾", "3/2": "1½"}.get(text, text)


def multiplier_json(factor: Fraction) -> int | float | str:
    """A number where that is exact, else a fraction in quotes."""
    if factor.denominator == 1:
        return factor.numerator
    return float(factor) if 10_000 % factor.denominator == 0 else str(factor)


def divide(amount: int, by: int) -> int:
    """Eclipse Phase's division: to the nearest whole number, halves up."""
    return (2 * amount + by) // (2 * by)


def search_key(text: str) -> str:
    """Text with case and accents taken off, to search by."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(letter)
    )


def slug(title: str) -> str:
    """A title in lower case with hyphens."""
    return "-".join(re.findall(r"[^\W_]+", search_key(title)))


def unused(wanted: str, taken: Container[str], separator: str = " ") -> str:
    """``wanted``, numbered from 2 if its case-folded form is taken."""
    candidate, number = wanted, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{wanted}{separator}{number}"
    return candidate


def proficiency_for(challenge: Fraction | int) -> int:
    return max(2, (int(challenge) + 7) // 4)
