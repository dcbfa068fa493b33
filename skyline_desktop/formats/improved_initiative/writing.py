"""A file for Improved Initiative's own import."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.emphasis import MARKDOWN, styled
from skyline_desktop.formats.escaping import markdown_text, one_line
from skyline_desktop.formats.improved_initiative.reading import SECTIONS
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.monsters.building import DEFENSE_FIELDS
from skyline_desktop.formats.monsters.lines import pieces
from skyline_desktop.formats.names import Names
from skyline_desktop.formats.sheet import Entry, parts, pooled
from skyline_desktop.statblocks.reading.files import json_text
from skyline_desktop.statblocks.vocabulary import ABILITIES, slug

_ROLL = re.compile(r"[0-9]d[0-9]|[+-][0-9]")
_TOOL_VERSION = "3.11.8"


def _write(subjects: Iterable[Subject]) -> str:
    ids = Names("-")
    creatures = {}
    for subject in subjects:
        # Importing the same block again replaces it. Titles that differ only in punctuation must not.
        key = ids.unused(f"skyline-{slug(subject.block.name)[:60]}-{subject.identity[:6]}")
        creatures[key] = {"Id": key} | _creature(subject)
    return json_text({"Creatures": list(creatures)} | {f"Creatures.{key}": each for key, each in creatures.items()})


def _creature(subject: Subject) -> dict[str, Any]:
    block, monster, sheet = extras.pooled_block(subject), extras.monster_of(subject), subject.sheet
    named, _ = parts.body_defenses(subject.figures)
    dice = try_dice(monster.hit_dice)
    worth = (entry.paragraphs[0] for entry in extras.odd_xp(subject))
    return {
        "Name": sheet.title,
        "Path": "Skyline",
        "Version": _TOOL_VERSION,
        "Source": "Skyline Desktop",
        "Type": pooled.type_line(block),
        "HP": {"Value": monster.pool or 1, "Notes": f"({str(dice).replace(' ', '')})" if dice else ""},
        "AC": {
            "Value": monster.armor_class or 10,
            "Notes": f"({markdown_text(monster.armor_note)})" if monster.armor_note else "",
        },
        "InitiativeModifier": subject.figures.initiative - extras.score_modifier(monster, "dex"),
        "Speed": pooled.speed_words(monster),
        "Abilities": {ability.capitalize(): getattr(monster.abilities, ability) or 10 for ability in ABILITIES},
        **{
            f"Damage{field.capitalize()}": [*map(one_line, named[effect]), *pooled.conditional_words(monster, effect)]
            for effect, field in DEFENSE_FIELDS.items()
        },
        "ConditionImmunities": list(filter(None, map(one_line, monster.condition_immunities))),
        "Saves": [{"Name": name.capitalize(), "Modifier": bonus} for name, bonus in monster.saves.given().items()],
        "Skills": [{"Name": pooled.skill_name(name), "Modifier": bonus} for name, bonus in monster.skills.items()],
        "Senses": [*pooled.sense_words(monster), f"passive Perception {monster.passive}"],
        "Languages": pieces(one_line(monster.languages or "")),
        "Challenge": monster.challenge or "",
        **_powers(subject),
        "MythicActions": [],
        "Description": _content((*extras.background(subject), *worth)),
        "Player": "player" if subject.figures.player else "",
        "ImageURL": "",
    }


def _content(paragraphs: Iterable[str]) -> str:
    """Emphasis would turn off the clickable dice in its paragraph, so one that has a roll goes without."""
    return "\n\n".join(markdown_text(each) if _ROLL.search(each) else styled(each, MARKDOWN) for each in paragraphs)


def _power(entry: Entry) -> dict[str, str]:
    return {"Name": entry.name, "Content": _content(entry.paragraphs)}


def _powers(subject: Subject) -> dict[str, list[dict[str, str]]]:
    sheet = subject.sheet
    powers = {field: list(map(_power, sheet.section(kind).entries)) for field, kind in SECTIONS.items()}
    components = (entry for entry, _, _ in extras.component_traits(subject))
    powers["Traits"] += map(_power, (*components, *extras.extra_traits(subject, other_skills=False)))
    powers["Traits"] += map(_power, (*extras.odd_modifiers(subject), *extras.lair_traits(subject)))
    if powers["LegendaryActions"] and (
        extras.monster_of(subject).legendary_text or subject.figures.legendary_actions != 3
    ):
        powers["LegendaryActions"].insert(0, _power(Entry("Legendary Actions", sheet.section("legendary").intro)))
    return powers


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject)
    yield from extras.filled_in(subject, {"Armor Class": "10", "hit points": "1", "ability scores": "10"})


FORMAT = Format(
    ending=".improved-initiative.json",
    write=_write,
    losses=_losses,
    how_to_load=(
        "In Improved Initiative, open Settings, Account, Local Data, and use the button that imports stat blocks from "
        "a JSON file. Do not use Replace, beside it: that erases your library. Components are listed among the traits."
    ),
    many="together",
    kinds=("machine", "creature"),
    systems=("5e",),
)
