"""The pieces that the patterns are made of. All are in lower case, and none can match without bound."""

import re

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    DAMAGE_TYPES,
    DND5E_CONDITIONS,
    RANGE_FEET,
    TYPE_SYNONYMS,
    Document,
    feet_of,
)

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)} | {"twice": 2, "thrice": 3, "both": 2}
_STATES = (
    "dazed",
    "swallowed",
    "engulfed",
    "immobilized",
    "slowed",
    "confused",
    "rattled",
    "impaired",
    "cursed",
    "diseased",
)
_ROUNDS = {"turn": 1, "round": 1, "minute": 10, "hour": 600, "day": 14_400}

KNOWN_TYPES = frozenset((*DAMAGE_TYPES, *TYPE_SYNONYMS))
TYPE = f"(?:{'|'.join((*DAMAGE_TYPES, *TYPE_SYNONYMS))})"
TYPES = rf"{TYPE}(?:(?:,? or |,? and |, ){TYPE}){{0,12}}"
ABILITY = f"(?:{'|'.join((*map(str.lower, ABILITIES.values()), *ABILITIES))})"
CONDITION = f"(?:{'|'.join((*DND5E_CONDITIONS, *_STATES, 'paralysed', 'blind', 'deaf'))})"
CONDITIONS = rf"{CONDITION}(?:(?:,? and |, )(?:knocked )?{CONDITION}){{0,4}}"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBERS)})"
FEET = r"[- ]{0,2}(?:feet\b|foot\b|ft\b\.?|')"
BAND = "(?:immediate|short|very long|long)"
DICE = r"\d{0,4}d\d{1,4}(?: ?(?:\+ ?-|[+-]) ?(?:\d{1,4}d\d{1,4}|\d{1,5}(?![\dd]| ?\(\d{1,4}d))){0,8}"
AMOUNT = (
    r"(?<![\w+/])(?<!\+ )"
    rf"(?:(?P<average>\d{{1,5}}) ?\((?P<dice>[^()\0]{{1,60}})\)|\(?(?P<bare>{DICE})\)?(?: \((?P<after>\d{{1,5}})\))?"
    r"|(?P<fixed>\d{1,5}))"
)
SOMEONE = r"(?:it|he|she|they|(?:the |that |this )?[\w'-]{1,30}(?: [\w'-]{1,30}){0,2}?)"
WHOSE = r"(?P<whose>its|their|his|her|(?:the |that )?[\w' -]{1,40}?'s?)"
VICTIM = r"(?:targets?|creatures?|characters?|victims?|enem(?:y|ies)|foes?|attackers?|humanoids?|pcs?|opponents?)"

ADDED = re.compile(r",? (?:plus|and) ")
_SAVE_ABILITIES = {"might": "con", "speed": "dex", "intellect": "wis", "som": "con", "ref": "dex", "wil": "wis"}
_CONDITION_NAMES = {"paralysed": "paralyzed", "blind": "blinded", "deaf": "deafened"}


def count(word: str | None) -> int:
    """Any other word, such as "a" or "once", is 1."""
    if word and word.isdecimal():
        return int(word)
    return _COUNTS.get(word or "", 1)


def rounds(found: Document) -> int:
    """A length of time, from its ``count`` and ``unit``."""
    return min(count(found.get("count")) * _ROUNDS[found.get("unit", "round")], limits.FIGURE)


def ability(word: str) -> str:
    """The 5E ability that stands for a save, a defense or a Check in any game."""
    return _SAVE_ABILITIES.get(word, word[:3])


def conditions(words: str) -> list[str]:
    return [_CONDITION_NAMES.get(word, word) for word in re.findall(rf"\b{CONDITION}\b", words)]


def feet(found: Document) -> int | None:
    """A distance in feet, meters or Cypher's words."""
    if found.get("feet"):
        return int(found["feet"])
    if found.get("meters"):
        return feet_of(int(found["meters"]))
    return RANGE_FEET.get(found.get("band") or "")


def amount(found: Document) -> Document | None:
    """The dice of ``AMOUNT``. Where they are misprinted, the average still holds."""
    stated = found.get("dice") or found.get("bare") or found["fixed"]
    average = found.get("average") or found.get("after")
    dice = try_dice(re.sub(r"\+ ?-", "-", stated.replace("plus", "+"))) or try_dice(average)
    if dice is None:
        return None
    if average and int(average) != dice.average:
        return {"dice": str(dice), "average": int(average)}
    return {"dice": str(dice)}
