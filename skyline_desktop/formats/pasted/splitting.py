"""Finds where each stat block starts in a text, and which game it is for."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from skyline_desktop.formats.monsters.lines import SIZES
from skyline_desktop.formats.pasted.lines import Line
from skyline_desktop.statblocks.vocabulary import System

_ANY_CASE = re.IGNORECASE | re.ASCII
_ARMOR_CLASS = re.compile(r"(?:armou?r class|ac):? ?(?:\d|_|—)", _ANY_CASE)
_HIT_POINTS = re.compile(r"(?:^|\s)(?:hit points|hp):? ?(?:\d|_|—)", _ANY_CASE)
_KIND = re.compile(rf"(?:{'|'.join(SIZES)})(?: or \w+)? [a-z(][^.]*", _ANY_CASE)
_LEVEL = re.compile(r"level:? (?:\d{1,2}|_+|—)(?: \(\d{1,2}\))?|\d{1,2} ?\(\d{1,2}\)", _ANY_CASE)
TITLE_AND_LEVEL = re.compile(r"(?P<title>[^\W\d][^.:()]{1,80}?),? (?:level )?(?P<level>\d{1,2} ?\(\d{1,2}\))", re.I)
SHORT_CYPHER = re.compile(r"(?P<title>[^\W\d][^.:]{1,60}): level (?P<level>\d{1,2})(?P<rest>(?:[,;] .*)?)", re.I)
_CYPHER_LABEL = re.compile(r"(?:motive|health|damage inflicted|movement):? |\W*lev\b", _ANY_CASE)
_EP2_START = re.compile(r"initiative:? \d{1,2}\W{1,4}fray|durability:? \d", _ANY_CASE)
_EP2_LABEL = re.compile(r"\b(?:dur|wound threshold):? \d", _ANY_CASE)
_EP2_OPENING = re.compile(r"(?:stress test|morph|motivations?):|(?:biomorph|synthmorph|flexbot)\b", _ANY_CASE)
_LOOK_BACK = 6
_LOOK_AHEAD = 40


class Block(NamedTuple):
    system: System
    lines: list[Line]
    """The first has its name."""


def blocks_in(lines: list[Line]) -> Iterator[Block]:
    starts: list[tuple[int, System]] = []
    floor = 0
    for position in range(len(lines)):
        if found := _start_of(lines, position, floor):
            starts.append(found)
            floor = position + 1
    for (start, system), (end, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=False):
        # A long block goes on in a second frame, under its name once more.
        rest = (line for line in lines[start + 1 : end] if not line.text.lower().endswith("(continued)"))
        yield Block(system, [lines[start], *takewhile(lambda line: not line.ends_block, rest)])


def _start_of(lines: list[Line], position: int, floor: int) -> tuple[int, System] | None:
    """If a block's first figure is on that line: the line of its name, which is not before ``floor``."""
    text = lines[position].text
    earlier = range(position - 1, max(floor, position - _LOOK_BACK) - 1, -1)
    if _ARMOR_CLASS.match(text) and _comes(_HIT_POINTS, lines, position, _LOOK_BACK):
        kind = next((row for row in earlier if _KIND.fullmatch(lines[row].text) and row > floor), None)
        return _name_before(lines, position, floor) if kind is None else kind - 1, "5e"
    if _EP2_START.match(text) and _comes(_EP2_LABEL, lines, position, _LOOK_BACK):
        opening = [row for row in earlier if _EP2_OPENING.match(lines[row].text)]
        first = opening[0] if opening and position - opening[0] <= 2 else position
        return _name_before(lines, first, floor), "ep2"
    if SHORT_CYPHER.fullmatch(text) and (position == floor or lines[position].after_gap) and not lines[position].name:
        return None if _CYPHER_LABEL.match(text) or text.lower().startswith("modif") else (position, "cypher")
    titled = TITLE_AND_LEVEL.fullmatch(text)
    is_alone = _LEVEL.fullmatch(text)
    if (is_alone or (titled and _is_target(titled["level"]))) and _opens_cypher(lines, position):
        return _name_before(lines, position, floor) if is_alone else position, "cypher"
    return None


def _is_target(level_and_target: str) -> bool:
    level, target = map(int, re.findall(r"\d+", level_and_target))
    return target == 3 * level


def _opens_cypher(lines: list[Line], position: int) -> bool:
    return any(_CYPHER_LABEL.match(line.text) for line in lines[position + 1 : position + _LOOK_AHEAD])


def _comes(pattern: re.Pattern[str], lines: list[Line], position: int, within: int) -> bool:
    return any(pattern.search(line.text) for line in lines[position : position + within])


def _name_before(lines: list[Line], position: int, floor: int) -> int:
    """The nearest heading, or else the line before, unless that only says what kind of thing it is."""
    earlier = range(position - 1, max(floor, position - 3) - 1, -1)
    heading = next((row for row in earlier if lines[row].is_heading), None)
    if heading is not None:
        return heading
    is_kind = position - 2 >= floor and _KIND.fullmatch(lines[position - 1].text)
    return max(floor, position - (2 if is_kind else 1))
