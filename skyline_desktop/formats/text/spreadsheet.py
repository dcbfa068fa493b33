"""CSV: one row for each stat block."""

import csv
import io
from collections.abc import Iterable, Iterator

from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.escaping import spreadsheet_cell
from skyline_desktop.formats.sheet import Section, pooled
from skyline_desktop.formats.sheet.wording import joined
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.figures.morph import morph_figures
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ABILITIES, SYSTEM_TITLES, multiplier_json

_PROPERTIES = (
    "Saving Throws", "Skills", "Damage Vulnerabilities", "Damage Resistances", "Damage Immunities",
    "Damage Multipliers", "Condition Immunities", "Senses", "Languages", "Modifications", "Pools", "Ware",
    "Override Source",
)  # fmt: skip
_SECTIONS = (
    *pooled.ACTION_SECTIONS.values(), "Weapons", "Components", "Modules", "Egos", "Loot", "In Play", "Description",
    "Notes",
)  # fmt: skip
COLUMNS = (
    "Title", "Kind", "System", "Size", "Type", "Role", "Challenge", "XP", "Level", "Health", "Hit Dice", "Armor Class",
    "Armor", "Damage", "Wound Threshold", "Death Rating", "Energy Armor", "Kinetic Armor", "Initiative", "Movement",
    *map(str.upper, ABILITIES), "Scores", *_PROPERTIES, *_SECTIONS, "Tags", "Credit",
)  # fmt: skip
_LONGEST_CELL = 32_766
"""What Excel allows, less room for an apostrophe."""


def _figures(subject: Subject) -> dict[str, object]:
    """Numbers stay numbers, so that they sort and add up."""
    block, figures = subject.block, subject.figures
    others = (
        *(each for each in subject.sheet.vitals if each.label.lower() in figures.stat_pools),
        *subject.sheet.scores,
    )
    scores = joined(f"{label} {value}" for label, value in others)
    if subject.system == "ep2" or isinstance(block, Flexbot):
        morph = morph_figures(figures.modules)
        return {
            "Size": morph.size if isinstance(block, Flexbot) else None,
            "Health": morph.durability or None,
            "Wound Threshold": morph.wound_threshold if morph.durability else None,
            "Death Rating": morph.death_rating or None,
            "Energy Armor": morph.armor[0],
            "Kinetic Armor": morph.armor[1],
            "Initiative": int(value) if (value := subject.sheet.value("Initiative")) else None,
            "Scores": scores,
        }
    if subject.system == "cypher" and (side := block.cypher):
        cypher = {"Level": side.level, "Health": side.pool, "Armor": side.armor or 0, "Damage": side.inflicts}
        return {"Size": figures.size, "Scores": scores, **cypher}
    if not (monster := block.dnd5e):
        return {}
    rating = typed_number(monster.challenge)
    return {
        "Size": dnd5e_size(block),
        "Type": pooled.creature_type(block)[0],
        # As a decimal, since a spreadsheet would read 1/2 as a date.
        "Challenge": None if rating is None else multiplier_json(rating),
        "XP": monster.experience,
        "Health": monster.pool,
        "Hit Dice": monster.hit_dice,
        "Armor Class": monster.armor_class,
        "Initiative": figures.initiative,
    } | {ability.upper(): getattr(monster.abilities, ability) for ability in ABILITIES}


def _section_text(section: Section) -> str:
    return " | ".join((*section.intro, *(f"{entry.name}: {' '.join(entry.paragraphs)}" for entry in section.entries)))


def _row(subject: Subject) -> dict[str, object]:
    sheet = subject.sheet
    return {
        "Title": sheet.title,
        "Kind": sheet.kind,
        "System": SYSTEM_TITLES[sheet.system],
        "Role": subject.block.role,
        "Movement": sheet.value("Speed") or sheet.value("Movement"),
        "Tags": joined(subject.block.tags),
        "Credit": sheet.credit,
        **_figures(subject),
        **{label: sheet.value(label) for label in _PROPERTIES},
        **{
            pooled.ACTION_SECTIONS.get(section.key, section.title): _section_text(section) for section in sheet.sections
        },
    }


def _rows(subject: Subject) -> Iterator[dict[str, object]]:
    """Text too long for a cell goes on in the rows beneath."""
    row = _row(subject)
    while row:
        yield {
            key: spreadsheet_cell(cell[:_LONGEST_CELL]) if isinstance(cell, str) else cell for key, cell in row.items()
        }
        rest = {
            key: cell[_LONGEST_CELL:] for key, cell in row.items() if isinstance(cell, str) and cell[_LONGEST_CELL:]
        }
        row = {"Title": f"{subject.sheet.title} (continued)", **rest} if rest else {}


def _write(subjects: Iterable[Subject]) -> str:
    # Unlike every other export, it starts with a byte-order mark: without one Excel reads it in the local code page.
    text = io.StringIO()
    text.write("\ufeff")
    # Text is always quoted, so that a spreadsheet that also splits on semicolons finds no formula after one.
    writer = csv.DictWriter(text, COLUMNS, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    text.write(",".join(COLUMNS) + "\n")
    writer.writerows(row for subject in subjects for row in _rows(subject))
    return text.getvalue()


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject, tags=True)
    yield "Each list, such as the actions, shares one cell, without its paragraphs."


FORMAT = Format(
    ".csv",
    _write,
    _losses,
    "Open the file in Excel, LibreOffice Calc or Google Sheets. If it asks, the text is UTF-8 and commas separate "
    "the cells. Text that starts like a formula has an apostrophe put before it.",
    many="together",
)
