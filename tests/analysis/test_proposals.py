import csv
from copy import deepcopy

import pytest

from skyline_desktop.analysis.balance.ladders import pairs
from skyline_desktop.analysis.balance.proposals import proposing
from skyline_desktop.analysis.balance.rating import rating_of
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.bestiary.roster import document


def without(side, block_id):
    block = deepcopy(document(block_id))
    block.pop("variants", None)
    for holder in (block, *block["actions"]):
        holder.pop(side, None)
    return block


@pytest.mark.parametrize(("side", "system"), [("cypher", "cypher"), ("dnd5e", "5e")])
@pytest.mark.parametrize("block_id", ["ravager", "troll"])
def test_both_fights_last_alike_and_every_attack_carries_over(block_id, side, system):
    source = without(side, block_id)
    proposal = finish(proposing(source, system))
    assert side not in source
    assert proposal.rounds == pytest.approx(proposal.source_rounds, rel=0.2)
    assert not [each for each in find_problems(proposal.document) if each.severity == "error"]
    block = parse_block(proposal.document)
    for in_5e, in_cypher in zip(figures_of(block, "5e").actions, figures_of(block, "cypher").actions, strict=True):
        if not in_5e.sequence:
            assert bool(in_5e.damage) == bool(in_cypher.damage), in_5e.title
            assert not in_5e.damage or in_5e.roll != "none"


def test_fixed_parts_and_explosions_keep_their_share():
    tank = {"id": "tank", "hit_points": 40, "cypher_health": 99, "armor_class": 21, "explosion": {"dice": "80"}}
    rig = {
        "kind": "machine",
        "dnd5e": {"challenge": "8", "hit_points": 200, "armor_class": 15},
        "components": [{"id": "body", "kind": "body"}, tank],
    }
    result = finish(proposing(rig, "cypher")).document
    health, tank = result["cypher"]["health"], result["components"][1]
    assert (tank["cypher_health"], tank["explosion"]["cypher_damage"]) == (round(health / 5), round(health * 2 / 5))
    assert (result["cypher"]["level"], tank["cypher_level"]) == (6, 8)


def test_the_challenge_leads_and_hit_points_serve_without_one():
    def level(**monster):
        return finish(proposing({"kind": "machine", "dnd5e": monster}, "cypher")).document["cypher"]["level"]

    assert (level(challenge="16"), level(hit_dice="12d8 + 6")) == (9, 2)


def test_hit_dice_that_would_contradict_the_proposal_are_cleared():
    rig = {"kind": "machine", "cypher": {"level": 9, "health": 44}, "dnd5e": {"hit_dice": "2d8", "xp": 10}}
    assert set(finish(proposing(rig, "5e")).document["dnd5e"]) == {"challenge", "hit_points", "armor_class"}


WARDEN = {
    "kind": "machine",
    "title": "Warden",
    "dnd5e": {"challenge": "9", "hit_points": 200, "armor_class": 15, "speeds": {"walk": 30, "fly": 60}},
    "components": [{"id": "body", "kind": "body"}],
    "actions": [{"id": "bite", "dnd5e": {"attack": "melee", "to_hit": 8, "damage": [{"dice": "16"}]}}],
    "variants": [
        {
            "id": "apex",
            "dnd5e": {"challenge": "16", "hit_points": 400},
            "components": [{"id": "tank", "hit_points": 40, "explosion": {"dice": "100"}}],
            "actions": [
                {"id": "bite", "dnd5e": {"damage": [{"dice": "32"}]}},
                {"id": "breath", "dnd5e": {"save": {"ability": "con", "dc": 15}, "damage": [{"dice": "64"}]}},
            ],
        }
    ],
}


def test_what_a_variant_states_of_its_own_is_proposed_too():
    result = finish(proposing(WARDEN, "cypher")).document
    (apex,), health = result["variants"], result["cypher"]["health"]
    bite = result["actions"][0]["cypher"]["damage"]
    assert [each["cypher"]["damage"] for each in apex["actions"]] == pytest.approx([2 * bite, 4 * bite], abs=2)
    assert apex["cypher"] == {"level": 9, "health": 2 * health}
    assert apex["components"][0]["explosion"]["cypher_damage"] == round(health / 2)
    assert result["cypher"]["movement"] == "long"


def test_a_variants_cypher_attack_gets_5e_figures():
    spit = {"id": "spit", "cypher": {"damage": 12}}
    rig = {"kind": "machine", "cypher": {"level": 6, "movement": "short"}, "variants": [{"id": "a", "actions": [spit]}]}
    result = finish(proposing(rig, "5e")).document
    assert result["variants"][0]["actions"][0]["dnd5e"].keys() == {"attack", "to_hit", "damage"}
    assert result["dnd5e"]["speeds"] == {"walk": 30}


def test_the_notice_gives_the_rounds_that_the_verdicts_give():
    proposal = finish(proposing(WARDEN | {"dnd5e": WARDEN["dnd5e"] | {"challenge": "13"}}, "cypher"))
    cypher, dnd5e = (finish(rating_of(proposal.document, system)).rounds for system in ("cypher", "5e"))
    assert f"It lasts {cypher:.1f} rounds in Cypher, and {dnd5e:.1f} in 5E." in proposal.words


def test_a_constitution_save_is_a_might_defense():
    result = parse_block(finish(proposing(WARDEN, "cypher")).document)
    assert [each.skill for each in figures_of(with_variant(result, "apex"), "cypher").actions] == ["speed", "might"]


def test_the_pairs_are_skylines(samples):
    with (samples / "skyline/machine/hzd-machines.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["5E CR"]]
    columns = ("5E HP", "Cypher Level", "Cypher Health", "Cypher Damage")
    assert [(row["5E CR"].strip(), *(int(row[name]) for name in columns)) for row in rows] == [
        (pair.challenge, pair.hit_points, pair.level, pair.health, pair.damage) for pair in pairs()
    ]
