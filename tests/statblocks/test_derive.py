"""Figures that follow from a stat block, worked out by hand from the Scrapper."""

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.figures.derive import figures_of, system_for
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import as_document, read_document

SCRAPPER = parse_block(read_document(BESTIARY / "scrapper.machine.json"))


def health_and_defense(figures):
    return {part.title: (part.max_hp, part.defense) for part in (figures.body, *figures.parts)}


def block(**fields):
    return parse_block(as_document(fields, "x"))


def test_components_take_their_share_of_health_and_their_difficulty():
    assert health_and_defense(figures_of(SCRAPPER, "5e")) == {
        "Body": (44, 11),
        "Power Cell": (11, 16),
        "Radar": (22, 13),
    }
    assert health_and_defense(figures_of(SCRAPPER, "cypher")) == {
        "Body": (10, 6),
        "Power Cell": (2, 12),
        "Radar": (5, 9),
    }


def test_a_variant_scales_health_by_its_listed_hp():
    figures = figures_of(SCRAPPER, "5e", "Corrupted")
    assert (figures.title, figures.body.max_hp) == ("Corrupted Scrapper", 44 * 330 // 220)
    with pytest.raises(SkylineError, match="no variant “apex”"):
        figures_of(SCRAPPER, "5e", "apex")


def test_figures_follow_from_others_unless_they_are_given():
    side = {"hit_dice": "2d8 + 2", "abilities": {"wis": 15, "dex": 7}, "challenge": "2"}
    monster = block(kind="creature", dnd5e=side).dnd5e
    assert (monster.pool, monster.modifier("dex"), monster.passive, monster.experience) == (11, -2, 12, 450)
    monster = block(kind="creature", dnd5e=side | {"hit_points": 5, "passive_perception": 9, "xp": 0}).dnd5e
    assert (monster.pool, monster.passive, monster.experience) == (5, 9, 0)


def test_a_type_that_is_both_resisted_and_a_vulnerability_is_halved_and_then_doubled():
    side = {"resistances": ["fire", "cold"], "vulnerabilities": ["fire"], "immunities": ["poison"]}
    body = figures_of(block(kind="creature", dnd5e=side)).body
    assert (body.multipliers, body.doubled) == ({"fire": (1, 2), "cold": (1, 2), "poison": (0, 1)}, ("fire",))


def test_a_block_without_the_wanted_side_brings_one_that_it_has():
    assert system_for(block(kind="creature", cypher={"level": 3}), "5e") == "cypher"
    assert system_for(block(kind="flexbot"), "5e") == "ep2"
