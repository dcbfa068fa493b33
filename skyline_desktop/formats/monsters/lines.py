"""Reads the lines of a printed 5E stat block: speed, senses, defenses and the rest."""

import re
from collections.abc import Iterable
from typing import Any

from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import DAMAGE_TYPES, TYPE_SYNONYMS, proficiency_for, single_spaced

WAYS = ("walk", "burrow", "climb", "fly", "swim")
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
PHYSICAL = ("bludgeoning", "piercing", "slashing")

# Without ASCII, "ſwim" would match and then be no word that we know.
_ANY_CASE = re.IGNORECASE | re.ASCII
_DISTANCE = r"(\d{1,3}(?:,\d{3})+|\d{1,6})(?!\d) ?(?:ft\b\.?|feet\b|')?"
_SPEED = re.compile(rf"(?:({'|'.join(WAYS)})(?:m?ing)?(?: speed)?:? ?)?{_DISTANCE}(.*)", _ANY_CASE)
_SENSE = re.compile(rf"({'|'.join(SENSES)}):? ?{_DISTANCE}(?! ?miles?)(.*)", _ANY_CASE)
_PASSIVE = re.compile(r"passive(?: perception| wisdom \(perception\))?:? ?(\d{1,3})", _ANY_CASE)
_HOVER = re.compile(r"\(hover\)|^hover(?: true)?$", _ANY_CASE)
_PIECE = re.compile(r"(?:\([^()]{0,300}\)|\d,(?=\d{3})|[^,;])+")
_TYPE = "|".join((*DAMAGE_TYPES, *TYPE_SYNONYMS))
_DEFENSE = re.compile(
    rf"(?P<and>(?:and|or) )?(?P<before>(?:non[- ]?)?magical )?(?P<types>(?:{_TYPE})(?:(?: and | or |/)(?:{_TYPE}))*)\b"
    r"(?: damage\b)? ?(?P<when>.*)",
    _ANY_CASE,
)


def pieces(line: str) -> list[str]:
    """Split at commas and semicolons that are not in brackets or in a figure."""
    return [piece.strip() for piece in _PIECE.findall(single_spaced(line)) if piece.strip()]


def proficiency_bonus(challenge: str | None) -> int:
    return proficiency_for(typed_number(challenge) or 0)


def read_speeds(line: str) -> dict[str, Any]:
    speeds: dict[str, Any] = {}
    notes = []
    for printed in pieces(line):
        piece, hovers = _HOVER.subn("", printed)
        if hovers:
            speeds["hover"] = True
        found = _SPEED.fullmatch(piece.strip())
        way = (found[1] or "walk").lower() if found else ""
        if found and way not in speeds:
            speeds[way] = int(found[2].replace(",", ""))
            if rest := found[3].strip():
                notes.append(_unbracketed(rest) if way == "walk" else f"{way} {_unbracketed(rest)}")
        elif piece.strip():
            notes.append(printed)
    return speeds | ({"note": ", ".join(notes)} if notes else {})


def read_senses(line: str) -> dict[str, Any]:
    """The fields ``senses`` and ``passive_perception``."""
    senses: dict[str, Any] = {}
    notes, passive = [], None
    for piece in pieces(line):
        if found := _PASSIVE.fullmatch(piece):
            passive = int(found[1])
        elif (found := _SENSE.fullmatch(piece)) and found[1].lower() not in senses:
            senses[found[1].lower()] = int(found[2].replace(",", ""))
            notes.append(_unbracketed(found[3].strip()))
        else:
            notes.append(piece)
    return {"senses": senses | {"note": ", ".join(filter(None, notes))}, "passive_perception": passive}


def read_kind(line: str) -> dict[str, Any]:
    """From a line such as "Large fiend (demon, shapechanger), chaotic evil"."""
    kind, *alignment = pieces(line) or [""]
    size, _, rest = kind.partition(" ")
    if size.lower() not in SIZES:
        size, rest = "", kind
    name, _, subtype = rest.partition("(")
    return {
        "size": size.lower(),
        "type": name.strip(),
        "subtype": subtype.removesuffix(")").strip(),
        "alignment": ", ".join(alignment),
    }


def read_defenses(effect: str, phrases: Iterable[str]) -> tuple[list[str], list[dict[str, Any]]]:
    """The types that a defense always covers, and the conditional defenses.

    A condition reaches back over its list: in "cold, bludgeoning, piercing, and slashing from nonmagical attacks"
    it covers the three physical types and leaves cold alone.
    """
    always: list[str] = []
    conditional: list[dict[str, Any]] = []
    for clause in (clause for phrase in phrases for clause in phrase.split(";")):
        listed: list[str] = []
        before, before_from, continued = "", 0, None
        for piece in pieces(clause):
            found = _DEFENSE.fullmatch(piece)
            if found is None:
                if continued:
                    continued.append(piece)
                elif " " in piece:
                    conditional.append({"effect": effect, "types": [], "condition": (continued := [piece])})
                elif piece.strip("-–—").lower() not in ("", "none"):
                    listed.append(piece)
                continue
            if found["before"] and not before:
                before, before_from = found["before"].strip(), len(listed)
            types, continued = re.findall(_TYPE, found["types"].lower()), None
            listed += types
            if found["when"] or (before and found["and"]):
                start = before_from if before else _reach_back(listed, len(types), is_list=bool(found["and"]))
                continued = [f"{f'if {before} ' if before else ''}{found['when']}".strip()]
                conditional.append({"effect": effect, "types": listed[start:], "condition": continued})
                always += listed[:start]
                listed, before = [], ""
        if before:
            conditional.append({"effect": effect, "types": listed[before_from:], "condition": [f"if {before}"]})
        always += listed[:before_from] if before else listed
    return always, [each | {"condition": ", ".join(each["condition"])} for each in conditional]


def _reach_back(listed: list[str], own: int, *, is_list: bool) -> int:
    start = len(listed) - own
    if listed[start] not in PHYSICAL:
        return 0 if is_list else start
    while start and listed[start - 1] in PHYSICAL:
        start -= 1
    return start


def _unbracketed(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text
