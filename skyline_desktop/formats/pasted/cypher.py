"""Reads a printed Cypher System creature, NPC or machine."""

import re

from skyline_desktop.formats.monsters.building import ActionList, finished_block
from skyline_desktop.formats.monsters.machines import as_machine, multipliers
from skyline_desktop.formats.monsters.printed import ACTION_KINDS, Printed
from skyline_desktop.formats.pasted.combat import add_combat_actions
from skyline_desktop.formats.pasted.layout import Layout
from skyline_desktop.formats.pasted.lines import Line
from skyline_desktop.formats.pasted.splitting import SHORT_CYPHER, TITLE_AND_LEVEL
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_action, with_reading
from skyline_desktop.statblocks.vocabulary import Document

_PROSE = ("motive", "environment", "modifications", "combat", "interaction", "use", "loot", "intrusion")
_FIGURES = ("level", "health", "armor", "damage", "movement", "damage multipliers", "role", "override source")
_LAYOUT = Layout(
    {name: name for name in (*_PROSE, *_FIGURES)}
    | {"damage inflicted": "damage", "gm intrusion": "intrusion", "gm intrusions": "intrusion", "armour": "armor"}
    | {"gm intrusion (group)": "intrusion", "overrides": "override source"},
    has_long_figures=True,
)
_NUMBER = re.compile(r"(\d{1,4})(?: points?)?(?: \((\d{1,3})\))?[.;,]? ?(.*)", re.DOTALL)
_MOVEMENT = re.compile(r"(immediate|short|very long|long)\b[.;,]? ?(.*)", re.IGNORECASE | re.ASCII | re.DOTALL)
_TABLE = re.compile(r"mov\W+(\d{1,2})\W+\d{1,3}\W+(\d{1,4})\W+(\d{1,3})\W+(\d{1,3})\W+(\w+)", re.IGNORECASE)
_IN_SHORT = re.compile(
    r"(health|armor):? (\d{1,4})|(?:inflicts|deals|damage:?) (\d{1,3})(?: points?)?(?: of damage)?", re.I
)


def read_block(lines: list[Line]) -> Document:
    printed = _printed(lines)
    side: Document = {name: printed.figures.pop(name, None) for name in _PROSE}
    notes = []
    for name in ("level", "health", "armor", "damage"):
        stated = printed.figures.pop(name, "")
        found = _NUMBER.fullmatch(stated)
        side[name] = int(found[1]) if found else None
        if name == "level" and found and found[2] and int(found[2]) != 3 * int(found[1]):
            side["target"] = int(found[2])
        if stated.strip("_— ") and (not found or found[3]):
            notes.append(f"{name.capitalize()}: {stated}")
    movement = printed.figures.pop("movement", "")
    found = _MOVEMENT.fullmatch(movement)
    side |= {"movement": found[1].lower().replace(" ", "_"), "movement_notes": found[2]} if found else {}
    side.setdefault("movement_notes", movement)
    is_kind = bool(printed.opening) and printed.opening[0].lower().endswith("machine")
    kind = printed.opening.pop(0) if is_kind else ""
    fields = {
        "title": printed.title,
        "description": "\n".join(filter(None, (" ".join(printed.opening), printed.text_of("description")))),
        "credit": printed.text_of("credit"),
        "notes": "\n".join(notes),
        "multipliers": multipliers(printed.figures.pop("damage multipliers", "")),
        "cypher": side,
        "actions": _actions(printed, side),
    }
    block = as_machine(fields, printed, kind)
    names = Names(block)
    block["actions"] = [_read(action, names) for action in block["actions"]]
    return finished_block(block)


def _printed(lines: list[Line]) -> Printed:
    first = lines[0].text
    titled = SHORT_CYPHER.fullmatch(first) or TITLE_AND_LEVEL.fullmatch(first)
    body = [_labelled_level(line) for line in lines[1:]]
    # Books put a paragraph of description between the name and the figures.
    printed = _LAYOUT.read(titled["title"] if titled else first, body)
    if titled:
        printed.figures["level"] = titled["level"]
    for piece in re.split(r"[;,] ", titled.groupdict().get("rest", "")) if titled else ():
        if found := _IN_SHORT.fullmatch(piece.rstrip(".")):
            printed.figures[(found[1] or "damage").lower()] = found[2] or found[3]
        elif piece:
            printed.figures["modifications"] = f"{printed.figures.get('modifications', '')}; {piece}".lstrip("; ")
    if table := _TABLE.search(printed.scores):
        printed.figures = dict(zip(_FIGURES, table.groups(), strict=False)) | printed.figures
    for entry in printed.take("play"):
        name = entry.name.lower().removeprefix("gm ").removesuffix(" notes")
        printed.figures[name if name in _PROSE else "combat"] = entry.text
    return printed


def _labelled_level(line: Line) -> Line:
    return Line(f"Level: {line.text}") if re.fullmatch(r"\d{1,2} ?\(\d{1,2}\)", line.text) else line


def _actions(printed: Printed, side: Document) -> list[Document]:
    actions = ActionList()
    for entry in printed.take(*ACTION_KINDS, "modules", "egos"):
        if entry.name:
            actions.append(entry.section if entry.section in ACTION_KINDS else "trait", entry.name)["cypher"] = {
                "text": entry.text
            }
        elif entry.section not in ("legendary", "lair"):
            side["combat"] = "\n".join(filter(None, (side["combat"], entry.text)))
    if not actions.rows:
        add_combat_actions(actions, side["combat"] or "", printed.title)
    return actions.rows


def _read(action: Document, names: Names) -> Document:
    if not action.get("cypher", {}).get("text"):
        return action
    return with_reading(action, read_action(action, names, "cypher"), "cypher")
