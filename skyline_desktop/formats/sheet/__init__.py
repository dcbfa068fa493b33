"""The one printable sheet behind the preview, the record sheet and every text format.

Exporters that need the pieces take them from ``wording`` (actions), ``parts`` (components, loot), ``pooled``
(5E lines) and ``morphs`` (modules, weapons, egos).
"""

from skyline_desktop.formats.emphasis import prose, run_on
from skyline_desktop.formats.sheet.model import BLANK, Entry, Property, Section, Sheet, run_in
from skyline_desktop.formats.sheet.morphs import character_sheet, flexbot_sheet
from skyline_desktop.formats.sheet.pooled import cypher_sheet, dnd5e_sheet
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.vocabulary import System

__all__ = ["BLANK", "Entry", "Property", "Section", "Sheet", "build_sheet", "run_in"]


def build_sheet(block: Block, system: System = "5e", variant: str | None = None) -> Sheet:
    """Works on any draft. A block with no side for ``system`` shows one that it has."""
    figures = figures_of(block, system, variant)
    if isinstance(block, Machine):
        block = with_variant(block, variant)
    if isinstance(block, Flexbot):
        sheet = flexbot_sheet(block, figures)
    elif isinstance(block, Creature) and figures.system == "ep2":
        sheet = character_sheet(block, figures)
    else:
        sheet = (cypher_sheet if figures.system == "cypher" else dnd5e_sheet)(block, figures)
    sections = (
        *sheet.sections,
        Section("description", "Description", (), prose(block.description)),
        Section("notes", "Notes", (), prose(block.notes)),
    )
    return sheet._replace(
        sections=tuple(section for section in sections if section.entries or section.intro),
        credit=run_on(*prose(block.credit)),
    )
