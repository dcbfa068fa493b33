"""Finds the stat blocks in a text, and reads each by its game."""

from collections.abc import Callable
from functools import partial

from skyline_desktop import limits
from skyline_desktop.formats.monsters.from_printed import read_monster
from skyline_desktop.formats.monsters.language import foreign_language
from skyline_desktop.formats.pasted import cypher, dnd5e, eclipse_phase
from skyline_desktop.formats.pasted.lines import lines_of
from skyline_desktop.formats.pasted.splitting import Block, blocks_in
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.vocabulary import Document

SOURCE = "text"


def find_blocks(text: str, name: str) -> list[tuple[str, Callable[[], Document]]]:
    """Each block's name, with the call that reads it. Raises ReadError if there is none."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise ReadError(f"{name}: the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters.")
    blocks = list(blocks_in(lines_of(text)))
    if blocks:
        return [(block.lines[0].text[:200], partial(_read, block)) for block in blocks]
    if language := foreign_language(text):
        raise ReadError(f"{name}: this text seems to be in {language}. Only stat blocks in English can be read.")
    raise ReadError(
        f"{name}: no stat block was found. Copy one from its name on, with its Armor Class and Hit Points (5E), "
        "its level (Cypher), or its Initiative and Durability (Eclipse Phase)."
    )


def _read(block: Block) -> Document:
    if block.system == "5e":
        return read_monster(dnd5e.read_printed(block.lines))
    if block.system == "cypher":
        return cypher.read_block(block.lines)
    return eclipse_phase.read_block(block.lines)
