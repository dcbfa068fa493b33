"""Reads monsters from a compendium for Fight Club 5 or Game Master 5."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from skyline_desktop import limits
from skyline_desktop.formats.monsters import from_printed
from skyline_desktop.formats.monsters.lines import SIZES
from skyline_desktop.formats.monsters.printed import Entry, Printed
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document

SOURCE = "fight-club"
_LABELS = {
    "ac": "armor class", "hp": "hit points", "speed": "speed", "save": "saving throws", "skill": "skills",
    "vulnerable": "damage vulnerabilities", "resist": "damage resistances", "immune": "damage immunities",
    "conditionimmune": "condition immunities", "senses": "senses", "languages": "languages", "cr": "challenge",
    "environment": "environment",
}  # fmt: skip
_SECTIONS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
}
_RECHARGES = {"short": "Recharges after a Short or Long Rest", "long": "Recharges after a Long Rest"}
_SIZES = {size[0]: size for size in SIZES}


def monsters_in(text: str, name: str) -> list[Element]:
    """Entities are refused where they are declared, so none is ever expanded or fetched."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = 0

    def refuse(*_: object) -> None:
        raise ReadError(f"{name}, line {parser.CurrentLineNumber}: XML with entities of its own is not read.")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.NESTING:
            raise ReadError(f"{name}: it is nested deeper than the limit of {limits.NESTING} levels.")
        builder.start(tag.lower(), attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.lower())

    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.buffer_text = True
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        line = error.lineno + text[: len(text) - len(text.lstrip())].count("\n")
        raise ReadError(f"{name}, line {line}: this is not valid XML: {expat.ErrorString(error.code)}.", line) from None
    except UnicodeError:
        raise ReadError(f"{name}: this is not valid XML: it holds broken characters.") from None
    return list(builder.close().iter("monster"))


def name_of(monster: Element) -> str:
    return _text(monster, "name")


def read_monster(monster: Element) -> Document:
    size = _text(monster, "size")
    kind = f"{_SIZES.get(size.lower(), size)} {_text(monster, 'type')}, {_text(monster, 'alignment')}"
    printed = Printed(name_of(monster), [kind.strip()])
    printed.figures = {label: stated for tag, label in _LABELS.items() if (stated := _text(monster, tag, ", "))}
    if passive := _text(monster, "passive"):
        printed.figures["senses"] = f"{printed.figures.get('senses', '')}, passive Perception {passive}"
    if initiative := _text(monster, "init"):
        printed.figures["initiative"] = initiative if initiative[0] in "+-" else f"+{initiative}"
    printed.scores = " ".join(_text(monster, ability) or "_" for ability in ABILITIES)
    printed.entries = [_entry(element) for element in monster if element.tag in _SECTIONS]
    printed.entries.append(Entry("description", "", _text(monster, "description")))
    return from_printed.read_monster(printed)


def _text(parent: Element, tag: str, joint: str = "\n") -> str:
    pieces = ("".join(element.itertext()) for element in parent.findall(tag))
    return joint.join(filter(None, (line.strip() for piece in pieces for line in piece.splitlines())))


def _entry(element: Element) -> Entry:
    name, limit = _text(element, "name"), _text(element, "recharge").lower()
    if limit and not re.search(r"(?i)\([^()]{0,60}(?:recharge|\d/)", name):
        name += f" ({_RECHARGES.get(limit) or re.sub(r'^d(?=[2-6]$)', 'Recharge ', limit)})"
    section = "lair" if element.get("category", "").lower() == "lair" else _SECTIONS[element.tag]
    return Entry(section, name, _text(element, "text"))
