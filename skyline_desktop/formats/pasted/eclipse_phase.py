"""Reads a printed Eclipse Phase NPC or threat."""

import re

from skyline_desktop.formats.monsters.building import ActionList, finished_block
from skyline_desktop.formats.monsters.lines import pieces
from skyline_desktop.formats.monsters.machines import multipliers
from skyline_desktop.formats.monsters.printed import Printed
from skyline_desktop.formats.pasted.layout import Layout
from skyline_desktop.formats.pasted.lines import Line
from skyline_desktop.formats.prose.weapons import read_weapon
from skyline_desktop.statblocks.vocabulary import APTITUDES, Document

_SAME = (
    "initiative", "fray", "armor", "durability", "wound threshold", "death rating", "pools", "perceive", "movement",
    "skills", "ware", "morph", "damage multipliers", "threat pool", "stress test", "motivation", "gear", "notes",
    "traits",
)  # fmt: skip
_SHORT = {"av": "armor", "dur": "durability", "wt": "wound threshold", "dr": "death rating", "move": "movement"}
_LAYOUT = Layout({name: name for name in _SAME} | _SHORT | {"motivations": "motivation"}, has_long_figures=True)
_BETWEEN_FIGURES = re.compile(r" ?[•·] ?| (?=(?:Fray|AV|DUR|DR|WT):)")
_APTITUDE = re.compile(rf"\b({'|'.join(APTITUDES)}):? (\d{{1,2}})\b", re.IGNORECASE | re.ASCII)
_SKILL = re.compile(r"(\D{1,60}?):? (\d{1,3})(?: ?\(.*\))?\.?")
_MOVEMENT = re.compile(r"([^\d(]{1,60}?(?: \([a-zA-Z ]{1,20}\))?) \(?(?:[A-Za-z ]{1,12},? )?(\d{1,3})/(\d{1,4})\)?")
_POOL = re.compile(r"(insight|moxie|vigor|flex):? (\d{1,2})", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"\d{1,4}")


def read_block(lines: list[Line]) -> Document:
    printed = _LAYOUT.read(lines[0].text, [piece for line in lines[1:] for piece in _one_figure_each(line)])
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
        "aptitudes": _aptitudes(printed.scores),
        "skills": _skills(figures),
        "pools": {name.lower(): int(points) for name, points in _POOL.findall(figures.pop("pools", ""))},
        "movement": _movement(figures),
        "ware": pieces(figures.pop("ware", "")),
    }
    block: Document = {"kind": "creature", "title": printed.title, "ep2": side, "credit": printed.text_of("credit")}
    block |= {"description": printed.text_of("description")}
    block |= {"multipliers": multipliers(figures.pop("damage multipliers", ""))}
    block |= {"role": re.sub(r"(?i)^(?:bio|synth)morph,? ?", "", " ".join(printed.opening))}
    block["actions"] = _attacks_and_traits(printed, side)
    block["notes"] = "\n".join(f"{name.capitalize()}: {value}" for name, value in figures.items())
    return finished_block(block)


def _one_figure_each(line: Line) -> list[Line]:
    if _POOL.match(line.text):
        return [Line(f"Pools: {line.text}")]
    is_row = re.match(r"(?:Initiative|WT|DUR|Fray|AV):", line.text)
    split = _BETWEEN_FIGURES.split(line.text) if is_row else []
    return [Line(piece, rest=piece) for piece in split if piece] if split[1:] else [line]


def _number(text: str) -> int | None:
    found = _NUMBER.match(text)
    return int(found[0]) if found else None


def _armor(figures: dict[str, str]) -> Document | None:
    found = re.match(r"(\d{1,3}) ?/ ?(\d{1,3})(?: \(energy/kinetic\))?", figures.get("armor", ""))
    if found and found[0] == figures["armor"]:
        del figures["armor"]
    return {"energy": int(found[1]), "kinetic": int(found[2])} if found else None


def _aptitudes(scores: str) -> Document:
    """Books give each with its check after it. A table has the six names and then the six figures."""
    paired = {name.lower(): int(score) for name, score in _APTITUDE.findall(scores)}
    if len(paired) > 1:
        return paired
    return dict(zip(APTITUDES, map(int, _NUMBER.findall(scores)), strict=False))


def _skills(figures: dict[str, str]) -> Document:
    listed = pieces(figures.get("skills", ""))
    skills = {found[1].lower(): int(found[2]) for piece in listed if (found := _SKILL.fullmatch(piece))}
    # What has more to it than a figure, such as a specialization, is kept in the notes as well.
    if len(skills) == len(listed) and "(" not in figures.get("skills", ""):
        figures.pop("skills", None)
    for name in ("fray", "perceive"):
        if (total := _number(figures.get(name, ""))) is not None:
            skills[name] = total
            if figures[name].isdecimal():
                del figures[name]
    return skills


def _movement(figures: dict[str, str]) -> list[Document]:
    found = [_MOVEMENT.fullmatch(piece) for piece in pieces(figures.get("movement", ""))]
    if all(found):
        figures.pop("movement", None)
    return [{"system": rate[1], "base": int(rate[2]), "full": int(rate[3])} for rate in found if rate]


def _attacks_and_traits(printed: Printed, side: Document) -> list[Document]:
    traits = ActionList()
    side["weapons"] = []
    for entry in printed.entries:
        weapon, total = read_weapon(entry.name, entry.text)
        if weapon is None:
            kind = entry.section if entry.section in ("action", "reaction") else "trait"
            traits.append(kind, entry.name)["description"] = entry.text
            continue
        if total is not None and side["skills"].setdefault(weapon["skill"], total) != total:
            # It has a total of its own, as with a specialization.
            weapon["skill"] = f"{weapon['skill']} ({entry.name.lower()})"
            side["skills"][weapon["skill"]] = total
        side["weapons"].append(weapon)
    return traits.rows
