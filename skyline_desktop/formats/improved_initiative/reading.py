"""Reads a stat block from Improved Initiative."""

import re
from collections.abc import Iterator
from typing import Any

from skyline_desktop.formats.monsters.building import DEFENSE_FIELDS, Monster
from skyline_desktop.formats.monsters.fields import Fields, without_entities
from skyline_desktop.formats.monsters.lines import pieces, read_kind, read_senses, read_speeds
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document

SOURCE = "improved-initiative"
MARKS = frozenset({"hp", "ac", "abilities", "challenge", "initiativemodifier", "traits", "damageimmunities"})
SECTIONS = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus_action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
}
_STORED = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PlayerCharacters|PersistentCharacters)\.(.+)", re.I)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})([^\s*_](?:[^\n*_]{0,200}[^\s*_])?)\1(?![\w*])")


def stored_records(export: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The creatures and characters in the tool's own export, by id. Each may still be JSON in a string."""
    for key, value in export.items():
        if found := _STORED.fullmatch(key):
            yield found[1], value


def read_monster(record: Fields) -> Document:
    monster = Monster(record.text("Name"))
    source = record.text("Source")
    monster.fields |= {
        "description": _markdown(record.text("Description")),
        "credit": source and f"Source: {source}",
        "player": record.text("Player").lower() == "player",
    }
    side = monster.side
    side |= read_kind(record.text("Type"))
    armor, points = _figure(record, "AC"), _figure(record, "HP")
    side |= {"armor_class": armor[0] or None, "armor_note": armor[1]}
    monster.set_hit_points(*points)
    scores = record.group("Abilities")
    monster.set_scores({ability: scores.number(ability) for ability in ABILITIES})
    if extra := record.number("InitiativeModifier"):
        side["initiative"] = extra + ((scores.number("Dex") or 10) - 10) // 2
    side["initiative_advantage"] = record.flag("InitiativeAdvantage")
    # For a player's character this field holds the level.
    if not monster.fields["player"]:
        monster.set_challenge(record.text("Challenge"))
    side["speeds"] = read_speeds(", ".join(record.texts("Speed")))
    side |= read_senses(", ".join(record.texts("Senses")))
    side["languages"] = ", ".join(record.texts("Languages"))
    side["saves"] = {save.text("Name")[:3].lower(): save.number("Modifier") for save in record.groups("Saves")}
    side["skills"] = {skill.text("Name"): skill.number("Modifier") for skill in record.groups("Skills")}
    for effect, field in DEFENSE_FIELDS.items():
        # The tool splits one phrase at its commas, so the items are read as the line that they came from.
        monster.add_defenses(effect, [", ".join(record.texts(f"Damage{field.capitalize()}"))])
    side["condition_immunities"] = pieces(", ".join(record.texts("ConditionImmunities")))
    for section, kind in (SECTIONS | {"MythicActions": "legendary"}).items():
        for action in record.groups(section):
            name, text = action.text("Name"), _markdown(action.text("Content"))
            if name.lower().startswith("lair action: "):
                monster.add_action("lair", name.partition(": ")[2], text)
                continue
            if kind == "legendary" and name.lower() in ("", "legendary actions", "mythic actions"):
                monster.add_legendary_text(text)
                continue
            marks = (action.text("Usage").strip("()"), "Mythic" if section == "MythicActions" else "")
            monster.add_action(kind, name + "".join(f" ({mark})" for mark in marks if mark and mark not in name), text)
    return monster.document(SOURCE, record)


def _figure(record: Fields, name: str) -> tuple[int | None, str]:
    if not isinstance(record.get(name), dict):
        return record.number(name), ""
    figure = record.group(name)
    notes = _markdown(figure.text("Notes"))
    return figure.number("Value"), notes[1:-1].strip() if notes.startswith("(") and notes.endswith(")") else notes


def _markdown(text: str) -> str:
    """As the tool shows it, less the emphasis."""
    return without_entities(_EMPHASIS.sub(r"\2", text))
