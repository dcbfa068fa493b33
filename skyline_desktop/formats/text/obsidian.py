"""A note for Obsidian's Fantasy Statblocks plugin: YAML in a fenced block."""

import json
from collections.abc import Iterable, Iterator

from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.emphasis import MARKDOWN, emphasised, styled
from skyline_desktop.formats.escaping import markdown_text, obsidian_name, yaml_string
from skyline_desktop.formats.monsters.extras import monster_of, odd_modifiers, odd_xp, pooled_block
from skyline_desktop.formats.sheet import BLANK, Entry, Property, pooled
from skyline_desktop.formats.sheet.wording import joined
from skyline_desktop.formats.text.markdown import body_blocks
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import ABILITIES, unused

_PLAIN_LAYOUT = "Basic Fate Core Layout"
"""Of the plugin's own layouts, the one that shows a name and a text and no line besides."""
_LINES = {
    "Speed": "speed",
    "Damage Vulnerabilities": "damage_vulnerabilities",
    "Damage Resistances": "damage_resistances",
    "Damage Immunities": "damage_immunities",
    "Condition Immunities": "condition_immunities",
    "Senses": "senses",
    "Languages": "languages",
}
_IN_5E_FIELDS = {*_LINES, "Armor Class", "Hit Points", "Saving Throws", "Skills", "Challenge"}
_LISTS = {
    "action": "actions",
    "bonus_action": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "lair": "lair_actions",
}
_PREFIXES = {"components": "Component: ", "loot": "Loot: "}


def _markdown(text: str) -> str:
    return yaml_string(markdown_text(text))


def _paragraphs(markdown: Iterable[str]) -> str:
    return json.dumps("\n\n".join(markdown), ensure_ascii=False)


def _plain(key: str, text: str | None) -> Iterator[str]:
    if text:
        # Three backticks anywhere on a line would end the block for the plugin's search of the vault.
        yield f"{key}: " + yaml_string(obsidian_name(text).replace("```", "'''"))


def _scores(monster: Dnd5e) -> list[int]:
    """The plugin wants all six or none."""
    scores = [getattr(monster.abilities, ability) for ability in ABILITIES]
    return scores if all(scores) else []


def _dnd5e_fields(block: Machine | Creature, subject: Subject) -> Iterator[str]:
    monster, sheet = block.dnd5e or Dnd5e(), subject.sheet
    kind, subtype = pooled.creature_type(block)
    yield from _plain("size", (dnd5e_size(block) or "").capitalize())
    yield from _plain("type", kind)
    yield from _plain("subtype", subtype)
    yield from _plain("alignment", pooled.alignment(block))
    if monster.armor_class:
        yield f"ac: {_markdown(sheet.value('Armor Class')) if monster.armor_note else monster.armor_class}"
    if monster.pool:
        yield f"hp: {monster.pool}"
    yield from _plain("hit_dice", monster.hit_dice)
    if scores := _scores(monster):
        yield f"stats: {scores}"
    saves = {ABILITIES[ability].lower(): bonus for ability, bonus in monster.saves.given().items()}
    for key, bonuses in (("saves", saves), ("skillsaves", monster.skills)):
        if bonuses:
            yield f"{key}:"
            yield from (f"  - {_markdown(name)}: {bonus}" for name, bonus in bonuses.items())
    yield from (f"{key}: {_markdown(value)}" for label, key in _LINES.items() if (value := sheet.value(label)))
    yield from _plain("cr", monster.challenge)


def _entry(entry: Entry, taken: set[str]) -> str:
    # The plugin keeps only the last of several entries with one name.
    name = unused(entry.name or "Untitled", taken)
    taken.add(name.casefold())
    text = _paragraphs(emphasised(line, MARKDOWN) for line in entry.paragraphs)
    return f"  - name: {_markdown(name)}\n    desc: {text}"


def _block(subject: Subject) -> Iterator[str]:
    sheet = subject.sheet
    yield "```statblock"
    yield f'layout: "{"Basic 5e Layout" if subject.system == "5e" else _PLAIN_LAYOUT}"'
    yield from _plain("name", sheet.title)
    if subject.system == "5e":
        yield from _dnd5e_block(subject)
    else:
        yield f"description: {_paragraphs(body_blocks(sheet))}"
    yield "```"
    if sheet.credit:
        yield f"\n{styled(sheet.credit, MARKDOWN)}"


def _dnd5e_block(subject: Subject) -> Iterator[str]:
    sheet = subject.sheet
    yield from _dnd5e_fields(pooled_block(subject), subject)
    figures = tuple(each for each in sheet.vitals + sheet.details if each.label not in _IN_5E_FIELDS)
    known = joined(f"{label} {value}" for label, value in sheet.scores if value != BLANK)
    if known and not _scores(monster_of(subject)):
        figures += (Property("Abilities", known),)
    lists = {"traits": [Entry(label, (value,)) for label, value in figures]}
    lists["traits"] += (*odd_modifiers(subject), *odd_xp(subject))
    for section in sheet.sections:
        entries = lists.setdefault(_LISTS.get(section.key, "traits"), [])
        if section.intro:
            entries.append(Entry(section.title, section.intro))
        entries += (entry._replace(name=_PREFIXES.get(section.key, "") + entry.name) for entry in section.entries)
    for key, entries in lists.items():
        taken: set[str] = set()
        yield from (f"{key}:", *(_entry(entry, taken) for entry in entries)) if entries else ()


def _write(subjects: Iterable[Subject]) -> str:
    return "\n\n".join("\n".join(_block(subject)) for subject in subjects) + "\n"


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject)
    if obsidian_name(subject.sheet.title) != subject.sheet.title:
        yield "In the title, square brackets become round and backslashes are dropped."


FORMAT = Format(
    ".obsidian.md",
    _write,
    _losses,
    "Install the Fantasy Statblocks plugin in Obsidian. Then put the file in your vault, or paste the block into a "
    "note.",
)
