"""Turns 5etools entries, with their tags and nested lists, into the plain text that the site shows."""

import re

from skyline_desktop.errors import counted
from skyline_desktop.formats.monsters.fields import Fields, RecordError, as_text, without_entities
from skyline_desktop.statblocks.vocabulary import ABILITIES

_INNERMOST_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]*)\}")
_TAG_DEPTH = 8
_FIXED = {
    "h": "Hit: ", "m": "Miss: ", "hom": "Hit or Miss: ", "actSaveSuccess": "Success:", "actTrigger": "Trigger:",
    "actSaveSuccessOrFail": "Failure or Success:",
}  # fmt: skip
_UNLESS_GIVEN = {"hitYourSpellAttack": "your spell attack modifier", "dcYourSpellSave": "your spell save DC"}
# Which of a tag's |-separated parts is shown in place of the first. For most tags it is the third.
_SHOWN_PART = {
    "dice": 1, "damage": 1, "autodice": 1, "d20": 1, "hit": 1, "dc": 1, "chance": 1, "initiative": 1,
    "quickref": 4, "deity": 3, "card": 3, "subclass": 4, "classFeature": 5, "subclassFeature": 7,
    "scaledice": 4, "scaledamage": 4,
    **dict.fromkeys(("filter", "book", "adventure", "link", "5etools", "footnote", "color", "highlight", "help"), 0),
}  # fmt: skip
_ATTACK_WORDS = {"m": "Melee", "r": "Ranged", "a": "Area", "g": "Magical", "w": "Weapon", "s": "Spell", "p": "Power"}
_ORDINALS = {"1": "First", "2": "Second", "3": "Third", "4": "Fourth"}
_SPELL_PERIODS = {
    "rest": "{}/rest", "restLong": "{}/long rest", "daily": "{}/day", "weekly": "{}/week", "monthly": "{}/month",
    "yearly": "{}/year", "charges": "{} charges", "recharge": "Recharge {}", "legendary": "{} legendary actions",
}  # fmt: skip


def untagged(text: str) -> str:
    for _ in range(_TAG_DEPTH):
        text, replaced = _INNERMOST_TAG.subn(lambda tag: _shown(tag[1], tag[2].split("|")), text)
        if not replaced:
            break
    return without_entities(text)


def entries_text(entries: object) -> str:
    """A paragraph a line."""
    return "\n".join(filter(None, _lines(entries)))


def spellcasting_text(casting: Fields) -> str:
    hidden = {name.lower() for name in casting.texts("hidden")}
    lines = _lines(casting.get("headerEntries"))

    def add(field: str, label: str, spells: list[object]) -> None:
        shown = [spell for spell in spells if not (isinstance(spell, dict) and spell.get("hidden"))]
        if shown and field.lower() not in hidden:
            lines.append(f"{label}: {', '.join(_lines(shown))}")

    add("constant", "Constant", casting.items("constant"))
    add("will", "At will", casting.items("will"))
    for field, label in _SPELL_PERIODS.items():
        by_count = casting.group(field)
        for count in sorted(by_count.names(), reverse=True):
            each = " each" if count.endswith("e") else ""
            add(field, label.format(count.removesuffix("e")) + each, by_count.items(count))
    add("ritual", "Rituals", casting.items("ritual"))
    by_level = casting.group("spells")
    for level in sorted(by_level.names()):
        add("spells", _spell_level(level, by_level.group(level)), by_level.group(level).items("spells"))
    return "\n".join(filter(None, lines + _lines(casting.get("footerEntries"))))


def _spell_level(level: str, spells: Fields) -> str:
    if level == "0":
        return "Cantrips (at will)"
    slots, lower = spells.number("slots"), spells.text("lower")
    levels = f"{_ordinal(lower)}–{_ordinal(level)}" if lower and lower != level else _ordinal(level)
    return f"{levels} level" + (f" ({counted(slots, 'slot')})" if slots else "")


def _ordinal(number: str) -> str:
    return number + {"1": "st", "2": "nd", "3": "rd"}.get(number, "th")


def _lines(entry: object) -> list[str]:
    if isinstance(entry, list):
        return [line for item in entry for line in _lines(item)]
    if not isinstance(entry, dict):
        return [untagged(as_text(entry, "entries"))] if entry is not None else []
    fields = Fields(entry, "entries")
    kind = fields.text("type").lower()
    if kind == "spellcasting":
        lines = spellcasting_text(fields).split("\n")
    elif kind == "table":
        rows = [fields.items("colLabels"), *fields.items("rows")]
        lines = [*_lines(fields.get("caption")), *(_table_row(row) for row in rows)]
    elif kind in ("inline", "inlineblock"):
        lines = [" ".join(_lines(fields.get("entries")))]
    elif kind == "cell" and (roll := fields.group("roll")).names():
        lines = [roll.text("exact") or f"{roll.text('min')}–{roll.text('max')}"]
    else:
        lines = _lines([fields.get(name) for name in ("entry", "entries", "items", "text")])
    if name := untagged(fields.text("name")):
        lines[:1] = [" ".join([name if name[-1] in ".:!?" else f"{name}.", *lines[:1]])]
    return lines


def _table_row(row: object) -> str:
    cells = row.get("row") if isinstance(row, dict) else row
    if not isinstance(cells, list):
        raise RecordError("A table's row should be a list.")
    return " | ".join(" ".join(_lines(cell)) for cell in cells)


def _shown(tag: str, parts: list[str]) -> str:
    first = parts[0].strip()
    position = _SHOWN_PART.get(tag, 2)
    stated = parts[position] if 0 < position < len(parts) else ""
    match tag:
        case "atk":
            return f"{_attack_words(first)} Attack:"
        case "atkr":
            return f"{_attack_words(first)} Attack Roll:"
        case "b" | "bold" | "i" | "italic" if first and "*" not in first[0] + first[-1]:
            stars = "**" if tag.startswith("b") else "*"
            return f"{stars}{first}{stars}"
        case "hit" | "d20" | "initiative":
            return stated or (f"+{first}" if first[:1].isdigit() else first)
        case "dc":
            return f"DC {stated or first}"
        case "chance":
            return stated or f"{first} percent"
        case "recharge":
            words = "Recharge 6" if first in ("", "6") else f"Recharge {first}–6"
            return words if "m" in parts[1:2] else f"({words})"
        case "actSave":
            return f"{ABILITIES.get(first.lower(), first)} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')} Failure:".lstrip()
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
        case "actResponse":
            return "Response—" if "d" in first else "Response:"
        case "skillCheck" | "savingThrow" | "ability":
            figure = first.rpartition(" ")[2]
            sign = "+" if tag != "ability" and figure[:1].isdigit() else ""
            return parts[1] if len(parts) > 1 else sign + figure
        case "scaledice" | "scaledamage":
            return stated or parts[min(2, len(parts) - 1)]
    return _FIXED.get(tag) or stated or parts[0] or _UNLESS_GIVEN.get(tag, "")


def _attack_words(codes: str) -> str:
    """Such as "Melee or Ranged Weapon" for mw,rw."""
    letters = dict.fromkeys(codes.lower())
    groups = (" or ".join(_ATTACK_WORDS[code] for code in letters if code in group) for group in ("mrag", "wsp"))
    return " ".join(filter(None, groups))
