"""The phrases that may stand anywhere in a damage entry: its saving throw and its area."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    CYPHER_STEP,
    METERS_IN_A_FOOT,
    RANGE_FEET,
    STAT_POOLS,
    single_spaced,
)

Shape = Literal["sphere", "cone", "line", "cube"]
_SHAPES: dict[str, Shape] = {
    "sphere": "sphere", "radius": "sphere", "circle": "sphere", "cylinder": "sphere",
    "cone": "cone", "line": "line", "cube": "cube", "square": "cube",
}  # fmt: skip
_SHAPE = re.compile(rf"\b(?:{'|'.join(_SHAPES)})\b", re.IGNORECASE)
_SIZE = re.compile(
    r"(?<![\w+.])(?P<number>[0-9]{1,5}(?:\.[0-9]+)?)[ -]?(?:ft\.?|feet|foot|'|(?P<meters>m|meters?|metres?))(?!\w)-?"
    rf"|\b(?P<range>{'|'.join(RANGE_FEET)})\b",
    re.IGNORECASE,
)
_ABILITY = rf"(?<![^\W\d_])(?P<ability>{'|'.join((*ABILITIES.values(), *ABILITIES))})(?: sav(?:e|ing throw))?"
_DC = r"(?P<dc>[0-9]+)(?![0-9]|\s*d\s*[0-9%])"
_SAVES = [
    re.compile(rf"(?<![^\W\d_])dc ?{_DC} ?{_ABILITY}\b", re.IGNORECASE),
    re.compile(rf"{_ABILITY} ?(?:dc ?)?{_DC}(?: save\b)?", re.IGNORECASE),
]
_DEFENSE = re.compile(rf"\b(?P<ability>might|speed|intellect)(?: defense)? ?{_DC}", re.IGNORECASE)
_HARDEST_LEVEL = 10
_DIFFICULTY = re.compile(r"\b(?:level|difficulty) ?([0-9]{1,2})\b", re.IGNORECASE)
_STEPS = re.compile(
    r"\b(?:(?P<word>eased|hindered|effort)(?: ?(?P<count>[0-9])(?![0-9]))?(?P<eases> to (?:hit|ease))?"
    r"|costs? ?(?P<cost>[0-9]{1,2})(?![0-9]))(?![^\W\d_])",
    re.IGNORECASE,
)
_POOL_STARTS = {pool[:length]: pool for pool in STAT_POOLS for length in range(2, len(pool) + 1)}
_POOL = re.compile(rf"\b(?:{'|'.join(_POOL_STARTS)})\b", re.IGNORECASE | re.ASCII)
_IGNORES_ARMOR = re.compile(r"\b(?:ignor(?:es?|ing)|no) armou?r\b", re.IGNORECASE)
_STRAY_DC = re.compile(r"(?<![^\W\d_])dc(?![^\W\d_])", re.IGNORECASE)
_ON_SUCCESS = re.compile(r"\b(?:(?P<nothing>negates|(?:for )?none|no half)|(?:for )?half)\b", re.IGNORECASE)


class EntryError(SkylineError):
    """The text can't be understood yet."""


class Save(NamedTuple):
    ability: str
    """Its three letters, or a Cypher Pool."""
    dc: int
    half: bool = True
    """A success takes half. Otherwise it takes nothing."""


class Steps(NamedTuple):
    """What a Cypher player puts into a roll. Its fields are those of the engine's ``Hit``."""

    eased: int = 0
    damage_effort: int = 0
    ease_effort: int = 0
    cost: int = 0
    effort_pool: str = ""


class Area(NamedTuple):
    shape: Shape
    feet: int
    """A sphere's radius, the length of a cone or a line, or a cube's side."""


def require_short(text: str) -> None:
    if len(text) > limits.ENTRY_CHARACTERS:
        raise EntryError(f"An entry can be {limits.ENTRY_CHARACTERS} characters at most.")


def _without(match: re.Match[str]) -> str:
    return f"{match.string[: match.start()]} {match.string[match.end() :]}"


def take_area(text: str) -> tuple[Area | None, str]:
    """Reads ``20 ft``, ``30 ft cone``, ``10 m`` or ``short``, and returns the rest of the text too."""
    size = _SIZE.search(text)
    if size is None:
        return None, text
    if size["range"]:
        feet = RANGE_FEET[size["range"].casefold()]
    else:
        feet = round(float(size["number"]) / (METERS_IN_A_FOOT if size["meters"] else 1))
    rest = _without(size)
    shapes = [_SHAPES[word.casefold()] for word in _SHAPE.findall(rest)]
    return Area(shapes[0] if shapes else "sphere", feet), _SHAPE.sub(" ", rest)


def take_save(text: str) -> tuple[Save | None, str]:
    """Reads ``dc 15 dex`` or ``dex 15``, for half unless it says ``negates``, and returns the rest of the text too."""
    text = single_spaced(text)
    found = next(filter(None, (pattern.search(text) for pattern in _SAVES)), None)
    if found is None:
        return None, text
    if not 0 < int(found["dc"]) <= limits.FIGURE:
        raise EntryError(f"A DC can be from 1 to {limits.FIGURE:,}.")
    rest = _without(found)
    negates = any(said["nothing"] for said in _ON_SUCCESS.finditer(rest))
    return Save(found["ability"][:3].casefold(), int(found["dc"]), not negates), _ON_SUCCESS.sub(" ", rest)


def with_target_numbers(text: str) -> str:
    """In Cypher, ``level 4`` or ``difficulty 4`` stands for 12."""
    return _DIFFICULTY.sub(lambda found: str(CYPHER_STEP * int(found[1])), text)


def require_target_number(number: int) -> None:
    """A small number that no level gives was meant as a level, and would make the roll three times too easy."""
    if number <= _HARDEST_LEVEL and number % CYPHER_STEP:
        raise EntryError(f"{number} is no target number. Type “level {number}”, or {CYPHER_STEP * number}.")


def take_defense(text: str) -> tuple[Save | None, str]:
    """Reads ``speed 12`` or ``speed level 4``. A success takes nothing, unless it says ``half``."""
    found = _DEFENSE.search(with_target_numbers(single_spaced(text)))
    if found is None:
        return None, text
    if not 0 < int(found["dc"]) <= limits.FIGURE:
        raise EntryError(f"A target number can be from 1 to {limits.FIGURE:,}.")
    require_target_number(int(found["dc"]))
    rest = _without(found)
    half = any(not said["nothing"] for said in _ON_SUCCESS.finditer(rest))
    return Save(found["ability"].casefold(), int(found["dc"]), half), _ON_SUCCESS.sub(" ", rest)


def take_steps(text: str) -> tuple[Steps, str]:
    """Reads ``eased 2``, ``hindered``, ``effort 1``, ``effort 1 to hit`` and ``cost 2``, and returns the rest too.

    A Pool that comes after Effort or a cost pays for it.
    """
    text = single_spaced(text)
    counts: Counter[str] = Counter()
    paid_from = len(text)
    for found in _STEPS.finditer(text):
        word = (found["word"] or "cost").casefold()
        counts["ease" if word == "effort" and found["eases"] else word] += int(found["count"] or found["cost"] or 1)
        if word in ("effort", "cost"):
            paid_from = min(paid_from, found.end())
    pool = ""
    if (named := _POOL.search(text, paid_from)) and not _DEFENSE.match(with_target_numbers(text[named.start() :])):
        pool = _POOL_STARTS[named[0].lower()]
        text = _without(named)
    steps = Steps(counts["eased"] - counts["hindered"], counts["effort"], counts["ease"], counts["cost"], pool)
    return steps, _STEPS.sub(" ", text)


def take_ignores_armor(text: str) -> tuple[bool, str]:
    rest, times = _IGNORES_ARMOR.subn(" ", single_spaced(text))
    return times > 0, rest


def require_no_leftovers(text: str, *, has_saves: bool) -> None:
    """Half a phrase, or a second one, would otherwise be read as more damage of a type of the GM's own."""
    if _SIZE.search(text):
        raise EntryError("Give one size for the area.")
    if shape := _SHAPE.search(text):
        raise EntryError(f"Give its size, as in “30 ft {shape[0]}”.")
    if _STRAY_DC.search(text):
        raise EntryError("Give one save, as in “dc 15 dex”." if has_saves else "This game has no saving throws.")
