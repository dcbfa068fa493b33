"""Reads the blocks in an Obsidian note for the Fantasy Statblocks plugin."""

import re
from collections.abc import Iterator

from skyline_desktop.formats.monsters import from_printed
from skyline_desktop.formats.monsters.fields import Fields, RecordError, as_text
from skyline_desktop.formats.monsters.printed import Entry, Printed
from skyline_desktop.formats.pasted.lines import unmarked
from skyline_desktop.formats.pasted.reading import find_blocks
from skyline_desktop.statblocks.vocabulary import Document

SOURCE = "fantasy-statblocks"
_FENCE = re.compile(r"(`{3,}|~{3,}) ?statblock", re.IGNORECASE)
_IN_FRONT_MATTER = re.compile(r"statblock: *[\"']?true", re.IGNORECASE)
_LABELS = {
    "speed": "speed", "damage_vulnerabilities": "damage vulnerabilities", "damage_resistances": "damage resistances",
    "damage_immunities": "damage immunities", "condition_immunities": "condition immunities", "senses": "senses",
    "languages": "languages", "cr": "challenge", "source": "source",
}  # fmt: skip
_SECTIONS = {
    "traits": "trait", "actions": "action", "bonus_actions": "bonus_action", "reactions": "reaction",
    "legendary_actions": "legendary", "mythic_actions": "legendary", "lair_actions": "lair",
    "regional_effects": "description",
}  # fmt: skip


def blocks_in(note: str) -> Iterator[str]:
    """The YAML of each fenced block, or of the note's front matter."""
    lines = note.splitlines()
    fence, start = "", 0
    for number, line in enumerate(lines):
        words = line.strip()
        if fence and words.startswith(fence):
            yield "\n".join(lines[start:number])
            fence = ""
        elif not fence and (found := _FENCE.fullmatch(words)):
            fence, start = found[1], number + 1
    if fence:
        yield "\n".join(lines[start:])
    if lines[:1] == ["---"] and "---" in lines[1:]:
        front = lines[1 : lines.index("---", 1)]
        if any(map(_IN_FRONT_MATTER.match, front)):
            yield "\n".join(front)


def read_block(yaml: str) -> Document:
    from skyline_desktop.formats.skyline.yaml_text import parse_yaml

    # The plugin takes links out before it parses, so a bare [[link]] is no list.
    record = Fields(parse_yaml(re.sub(r"\[\[([^\[\]\n]{1,200})\]\]", r"\1", yaml), "The block"), "The block")
    if not record.get("ac") and not record.get("hp"):
        if description := record.text("description"):
            # So we export the games that the plugin has no layout for.
            name = record.text("name")
            return find_blocks(f"## {name}\n{description}", name)[0][1]()
        other = next(filter(None, map(record.text, ("monster", "creature", "extends", "note"))), None)
        if other:
            raise RecordError(f"It only refers to “{other[:60]}”, whose figures are not in this note.")
    subtype = record.text("subtype")
    kind = (
        f"{record.text('size')} {record.text('type')}{f' ({subtype})' if subtype else ''}, {record.text('alignment')}"
    )
    printed = Printed(record.text("name"), [kind.strip()])
    figures = {label: unmarked(", ".join(record.texts(key))) for key, label in _LABELS.items()}
    figures["armor class"] = unmarked(f"{record.text('ac')} {record.text('ac_class')}".strip())
    figures["hit points"] = f"{record.text('hp')} {record.text('hit_dice')}".strip()
    figures |= {"saving throws": _bonuses(record, "saves"), "skills": _bonuses(record, "skillsaves")}
    printed.figures = {label: value for label, value in figures.items() if value}
    printed.scores = " ".join(record.texts("stats"))
    printed.entries = [Entry("legendary", "", unmarked(record.text("legendary_description")))]
    for key, section in _SECTIONS.items():
        printed.entries += [
            Entry(section, unmarked(each.text("name")).rstrip(",."), unmarked(each.text("desc")))
            for each in record.groups(key)
        ]
    if spells := [_spell_line(item) for item in record.items("spells")]:
        printed.entries.append(Entry("trait", "Spellcasting", unmarked("\n".join(spells))))
    return from_printed.read_monster(printed)


def _bonuses(record: Fields, name: str) -> str:
    pairs = ((key, group.number(key)) for group in record.groups(name) for key in group.names())
    return ", ".join(f"{key} {bonus:+d}" for key, bonus in pairs if bonus is not None)


def _spell_line(item: object) -> str:
    if isinstance(item, dict):
        return "\n".join(f"{label}: {as_text(spells, 'spells')}" for label, spells in item.items())
    return as_text(item, "spells")
