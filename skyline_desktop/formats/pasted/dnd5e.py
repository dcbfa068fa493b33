"""The labels of a printed 5E stat block, in the layouts of 2014 and 2024."""

import re

from skyline_desktop.formats.monsters.lines import SIZES
from skyline_desktop.formats.monsters.printed import Printed
from skyline_desktop.formats.pasted.layout import Layout
from skyline_desktop.formats.pasted.lines import Line

_SAME = (
    "armor class", "hit points", "speed", "initiative", "saving throws", "skills", "damage vulnerabilities",
    "damage resistances", "damage immunities", "condition immunities", "immunities", "damage multipliers", "senses",
    "languages", "challenge", "proficiency bonus", "gear", "role", "override source", "habitat", "treasure",
)  # fmt: skip
_OTHERS = {
    "ac": "armor class", "armour class": "armor class", "hp": "hit points", "saves": "saving throws",
    "vulnerabilities": "damage vulnerabilities", "damage vulnerability": "damage vulnerabilities",
    "resistances": "damage resistances", "damage resistance": "damage resistances",
    "damage immunity": "damage immunities", "condition immunity": "condition immunities", "language": "languages",
    "cr": "challenge", "challenge rating": "challenge", "overrides": "override source",
}  # fmt: skip
_LAYOUT = Layout({name: name for name in _SAME} | _OTHERS)
_SECOND_LABEL = re.compile(r"(?<=[\d).,]) (?=(?:Initiative|Proficiency Bonus|Hit Points|HP|Speed):? [-+−–\d])")
_NAME_AND_KIND = re.compile(rf"(.{{1,100}}?) ((?i:{'|'.join(SIZES)}) [a-z][^,]{{2,60}}, [a-z ]{{4,40}})")
_FIRST_LABEL = re.compile(r"(?:AC|Armou?r Class|Challenge|CR|Hit Points|HP):? \d")


def read_printed(lines: list[Line]) -> Printed:
    has_name = not _FIRST_LABEL.match(lines[0].text)
    body = [piece for line in lines[has_name:] for piece in _one_label_each(line)]
    title = lines[0].text if has_name else ""
    if both := _NAME_AND_KIND.fullmatch(title):
        title, body = both[1], [Line(both[2]), *body]
    return _LAYOUT.read(title, body)


def _one_label_each(line: Line) -> list[Line]:
    """As "AC 15 Initiative +2 (12)" has two."""
    pieces = _SECOND_LABEL.split(line.text) if _FIRST_LABEL.match(line.text) else []
    return [Line(piece, rest=piece) for piece in pieces] if pieces[1:] else [line]
