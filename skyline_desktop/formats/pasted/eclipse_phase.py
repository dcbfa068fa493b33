"""Reads a printed Eclipse Phase NPC or threat."""

import re

from skyline_desktop.formats.monsters.building import ActionList, finished_block
from skyline_desktop.formats.monsters.lines import pieces
from skyline_desktop.formats.monsters.machines import multipliers
from skyline_desktop.formats.monsters.printed import Printed
from skyline_desktop.formats.pasted import morph_lines
from skyline_desktop.formats.pasted.flexbots import flexbot_fields
from skyline_desktop.formats.pasted.layout import Layout
from skyline_desktop.formats.pasted.lines import Line
from skyline_desktop.formats.prose.weapons import read_weapon
from skyline_desktop.statblocks.vocabulary import Document

_SAME = (
    "initiative", "fray", "armor", "durability", "wound threshold", "death rating", "pools", "perceive", "movement",
    "skills", "ware", "morph", "damage multipliers", "threat pool", "stress test", "motivation", "gear", "notes",
    "traits", "mp cost", "role",
)  # fmt: skip
_SHORT = {"av": "armor", "dur": "durability", "wt": "wound threshold", "dr": "death rating", "move": "movement"}
_LAYOUT = Layout({name: name for name in _SAME} | _SHORT | {"motivations": "motivation"}, has_long_figures=True)
_BETWEEN_FIGURES = re.compile(r" ?[•·] ?| (?=(?:Fray|AV|DUR|DR|WT):)")
_NUMBER = re.compile(r"\d{1,4}")


def read_block(lines: list[Line]) -> Document:
    printed = _LAYOUT.read(lines[0].text, [piece for line in lines[1:] for piece in _one_figure_each(line)])
    block: Document = {"title": printed.title}
    block |= {"description": printed.text_of("description"), "credit": printed.text_of("credit")}
    if any(entry.section == "modules" for entry in printed.entries):
        block |= flexbot_fields(printed)
        return finished_block(block | {"actions": _attacks_and_traits(printed, None)})
    return finished_block(block | _creature_fields(printed))


def _creature_fields(printed: Printed) -> Document:
    figures = printed.figures
    durability, rating = _number(figures.pop("durability", "")), _number(figures.pop("death rating", ""))
    figures.pop("wound threshold", None)
    kind = " ".join((*printed.opening, figures.get("morph", ""))).lower()
    is_synthetic = rating == 2 * durability if rating and durability else "synth" in kind
    side: Document = {
        "morph": "synthmorph" if is_synthetic else "biomorph",
        "durability": durability or None,
        "initiative": _number(figures.pop("initiative", "")),
        "armor": _armor(figures),
        "aptitudes": morph_lines.aptitudes(printed.scores),
        "skills": _skills(figures),
        "pools": morph_lines.pools(figures.pop("pools", "")),
        "movement": _movement(figures),
        "ware": morph_lines.ware(figures.pop("ware", "")),
    }
    return {
        "kind": "creature",
        "ep2": side,
        "multipliers": multipliers(figures.pop("damage multipliers", "")),
        "role": figures.pop("role", "") or re.sub(r"(?i)^(?:bio|synth)morph,? ?", "", " ".join(printed.opening)),
        "actions": _attacks_and_traits(printed, side),
        "notes": "\n".join(f"{name.capitalize()}: {value}" for name, value in figures.items()),
    }


def _one_figure_each(line: Line) -> list[Line]:
    if morph_lines.POOL.match(line.text):
        return [Line(f"Pools: {line.text}")]
    is_row = re.match(r"(?:Initiative|WT|DUR|Fray|AV):", line.text)
    split = _BETWEEN_FIGURES.split(line.text) if is_row else []
    return [Line(piece, rest=piece) for piece in split if piece] if split[1:] else [line]


def _number(text: str) -> int | None:
    found = _NUMBER.match(text)
    return int(found[0]) if found else None


def _armor(figures: dict[str, str]) -> Document | None:
    """Here and below, a line that says more than its figures stays in ``figures``, for the notes."""
    line = figures.get("armor", "")
    if morph_lines.ARMOR.fullmatch(line):
        del figures["armor"]
    return morph_lines.armor(line)


def _skills(figures: dict[str, str]) -> Document:
    line = figures.get("skills", "")
    skills = morph_lines.skills(line)
    if len(skills) == len(pieces(line)) and "(" not in line:
        figures.pop("skills", None)
    for name in ("fray", "perceive"):
        if (total := _number(figures.get(name, ""))) is not None:
            skills[name] = total
            if figures[name].isdecimal():
                del figures[name]
    return skills


def _movement(figures: dict[str, str]) -> list[Document]:
    line = figures.get("movement", "")
    rates = morph_lines.movement(line)
    if len(rates) == len(pieces(line)):
        figures.pop("movement", None)
    return rates


def _attacks_and_traits(printed: Printed, side: Document | None) -> list[Document]:
    """A creature's weapons go to ``side``."""
    traits = ActionList()
    for entry in printed.entries:
        weapon, total = read_weapon(entry.name, entry.text)
        if weapon is None or side is None:
            kind = entry.section if entry.section in ("action", "reaction") else "trait"
            traits.append(kind, entry.name)["description"] = entry.text
            continue
        if total is not None and side["skills"].setdefault(weapon["skill"], total) != total:
            # It has a total of its own, as with a specialization.
            weapon["skill"] = f"{weapon['skill']} ({entry.name.lower()})"
            side["skills"][weapon["skill"]] = total
        side.setdefault("weapons", []).append(weapon)
    return traits.rows
