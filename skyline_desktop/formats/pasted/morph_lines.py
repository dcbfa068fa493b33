"""Reads the lists in an Eclipse Phase block: aptitudes, skills, pools, movement and ware."""

import re

from skyline_desktop.formats.monsters.lines import pieces
from skyline_desktop.statblocks.vocabulary import APTITUDES, Document

POOL = re.compile(r"(insight|moxie|vigor|flex):? (\d{1,2})", re.IGNORECASE | re.ASCII)
ARMOR = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3})(?: \(energy/kinetic\))?")
_APTITUDE = re.compile(rf"\b({'|'.join(APTITUDES)}):? (\d{{1,2}})\b", re.IGNORECASE | re.ASCII)
_SKILL = re.compile(r"(\D{1,60}?):? (\d{1,3})(?: ?\(.*\))?\.?")
_MOVEMENT = re.compile(r"([^\d(]{1,60}?(?: \([a-zA-Z ]{1,20}\))?) \(?(?:[A-Za-z ]{1,12},? )?(\d{1,3})/(\d{1,4})\)?")
_SEVERAL = re.compile(r"(.+) ×(\d{1,2})")


def armor(line: str) -> Document | None:
    found = ARMOR.match(line)
    return {"energy": int(found[1]), "kinetic": int(found[2])} if found else None


def aptitudes(scores: str) -> Document:
    """Books give each with its check after it. A table has the six names and then the six figures."""
    paired = {name.lower(): int(score) for name, score in _APTITUDE.findall(scores)}
    if len(paired) > 1:
        return paired
    return dict(zip(APTITUDES, map(int, re.findall(r"\d{1,4}", scores)), strict=False))


def skills(line: str) -> Document:
    return {found[1].lower(): int(found[2]) for piece in pieces(line) if (found := _SKILL.fullmatch(piece))}


def pools(line: str) -> Document:
    return {name.lower(): int(points) for name, points in POOL.findall(line)}


def movement(line: str) -> list[Document]:
    rates = filter(None, map(_MOVEMENT.fullmatch, pieces(line)))
    return [{"system": rate[1], "base": int(rate[2]), "full": int(rate[3])} for rate in rates]


def ware(line: str) -> list[str]:
    listed: list[str] = []
    for piece in pieces(line):
        several = _SEVERAL.fullmatch(piece)
        listed += [several[1]] * int(several[2]) if several else [piece]
    return listed
