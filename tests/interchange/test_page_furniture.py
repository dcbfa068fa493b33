"""Page numbers and footers in pasted text, and the trait that an import adds for its own use."""

import pytest

from skyline_desktop.formats.pasted.reading import find_blocks
from skyline_desktop.formats.sheet import build_sheet
from skyline_desktop.statblocks.models.blocks import parse_block
from tests.formats.blocks import exported

TEXT = """BOG HAG
Large monstrosity, neutral evil
Armor Class 15 (natural armor)
Hit Points 114 (12d10 + 48)
Speed 30 ft.
STR DEX CON INT WIS CHA
19 (+4) 12 (+1) 18 (+4) 7 (−2) 13 (+1) 9 (−1)
Languages Sylvan
Challenge 7 (2,900 XP)
Regeneration. The hag regains 10 hit points at the start of
its turn. If it takes fire damage, this trait doesn't
function at the start of its next turn.
ACTIONS
Claw. Melee Weapon Attack: +7 to hit, reach 15 ft., one
target. Hit: 11 (2d6 + 4) slashing damage, and the target is
grappled (escape DC 15).
Reel. The hag pulls each creature grappled by it up to
10 feet straight toward it.
"""
CYPHER = """BOG HAG 5 (15)
Motive: Hungers for flesh.
Health: 20
Damage Inflicted: 5 points
Movement: Short
Combat: She drags her prey under the water.
Interaction: She bargains.
"""


def read(text):
    ((_, reader),) = find_blocks(text, "text")
    return reader()


@pytest.mark.parametrize("before", ["its turn.", "ACTIONS", "grappled (", "Reel.", "10 feet"])
@pytest.mark.parametrize(
    "footer",
    [
        *("142", "7", "Page 142", "– 142 –", "142 CHAPTER 3 | BESTIARY", "Chapter 3: Bestiary 143"),
        *("CHAPTER 3 | BESTIARY\n142", "TOME OF BOGS 142", "142 | Tome of Bogs", "\n142\n"),
    ],
)
def test_a_footer_makes_no_difference(footer, before):
    assert read(TEXT.replace(f"\n{before}", f"\n{footer}\n{before}")) == read(TEXT)


@pytest.mark.parametrize("footer", ["142", "142 CHAPTER 3 | BESTIARY"])
def test_nor_in_cypher(footer):
    assert read(CYPHER.replace("\nInteraction", f"\n{footer}\nInteraction")) == read(CYPHER)


@pytest.mark.parametrize("words", ["regains 10 hit", "Hit: 11 (2d6", "reach 15 ft."])
def test_a_figure_on_a_line_of_its_own_is_kept(words):
    assert read(TEXT.replace(words, words.replace(" ", "\n"))) == read(TEXT)


@pytest.mark.parametrize("rows", ["1\nIt flees.\n2\nIt hides.", "1 | Flees at once\n2 | Hides in mud"])
def test_a_tables_rows_are_kept(rows):
    text = str(read(f"{TEXT}Panic. It rolls a d2 and acts so.\n{rows}\n")["actions"])
    assert rows[:2].strip() + " " in text.split("acts so.")[1]
    assert " 2" in text.split("acts so.")[1]


@pytest.mark.parametrize("format_id", ["markdown", "homebrewery", "html", "5etools", "fight-club"])
def test_the_trait_that_watches_for_fire_is_not_published(format_id):
    document = read(TEXT)
    assert "Seared" in [action["title"] for action in document["actions"]]
    assert b"eared" not in exported(format_id, document)


def test_it_is_printed_once_regeneration_speaks_of_it():
    document = read(TEXT)
    del document["actions"][0]["dnd5e"]
    traits = build_sheet(parse_block(document)).section("trait").entries
    assert [entry.name for entry in traits] == ["Regeneration", "Seared"]
