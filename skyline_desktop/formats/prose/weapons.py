"""Reads an Eclipse Phase attack, such as "60, DV 2d10 + 2, SA/BF, Range 50, Ammo 30"."""

import re

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.prose.words import DICE
from skyline_desktop.statblocks.vocabulary import Document

_MODE = "(?:ss|sa|bf|fa)"
_PIECES = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        r"(?P<total>\d{1,3})",
        r"(?P<skill>guns|melee|athletics|exotic[\w :]{0,40}?)(?: (?P<total>\d{1,3}))?",
        rf"dv:? (?P<dice>{DICE}|\d{{1,3}})(?: ?[\[(]\d{{1,3}}[\])])?(?: (?P<type>kinetic|energy))?"
        r"(?: \((?P<aside>[^()]{1,60})\))?",
        r"(?P<armor_piercing>armor[- ]piercing)",
        r"(?P<ignores_armor>ignores? armor)",
        rf"(?P<firing_modes>{_MODE}(?:/{_MODE}){{0,3}})",
        r"(?:range:? )(?P<range_meters>\d{1,5})(?: ?m)?",
        r"(?P<range_meters>\d{1,5}) m",
        r"ammo:? (?P<ammo>\d{1,4})(?: ?\+ ?1)?",
    )
]
_ENERGY = re.compile(r"laser|plasma|beam|particle|microwave|agoniz|stunner|torch|flame|shock|electr|eelware|acid")
_COMMA = re.compile(r", (?![^()]{0,200}\))")


def read_weapon(title: str, text: str) -> tuple[Document | None, int | None]:
    """The weapon, if the text has a Damage Value, and the total that is rolled for it, if that is stated."""
    figures, _, more = text.partition(". ")
    # Some print the figures in brackets after the total.
    figures = re.sub(r"^(\d{1,3}) \((DV .*)\)\.?$", r"\1, \2", figures)
    stated: Document = {}
    notes = []
    for piece in _COMMA.split(figures.removesuffix(".")):
        found = next(filter(None, (pattern.fullmatch(piece) for pattern in _PIECES)), None)
        groups = {name: words for name, words in found.groupdict().items() if words} if found else {}
        if groups and not groups.keys() & stated.keys():
            stated |= groups
        else:
            notes.append(piece)
    dice = try_dice(stated.get("dice"))
    if dice is None:
        return None, None
    notes += [stated["aside"]] if "aside" in stated else []
    is_ranged = bool(stated.keys() & {"firing_modes", "range_meters"})
    reading = read_ability(more, title=title, system="ep2", beside={"to_hit": 0})
    weapon = {
        "title": title,
        "skill": stated.get("skill", "guns" if is_ranged else "melee").lower(),
        "dice": str(dice),
        "type": stated.get("type", "energy" if _ENERGY.search(title.lower()) else "kinetic").lower(),
        "firing_modes": stated.get("firing_modes"),
        "notes": "\n".join(filter(None, (", ".join(notes), reading.rest))),
    }
    weapon |= {name: True for name in ("armor_piercing", "ignores_armor") if name in stated}
    weapon |= {name: int(stated[name]) for name in ("range_meters", "ammo") if name in stated}
    weapon |= {name: reading.fields[name] for name in ("area", "outcomes") if name in reading.fields}
    return weapon, int(stated["total"]) if "total" in stated else None
