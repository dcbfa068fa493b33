import csv

from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.proposals import pairs, propose_cypher, propose_dnd5e


def machine(**fields):
    return parse_block({"kind": "machine", **fields})


def test_nothing_is_proposed_from_nothing():
    assert propose_cypher(machine(dnd5e={"armor_class": 12})) is None
    assert propose_dnd5e(machine(cypher={"armor": 1})) is None


def test_the_challenge_leads_and_hit_points_serve_without_one():
    assert propose_cypher(machine(dnd5e={"challenge": "16", "hit_points": 5})).figures["level"] == 9
    assert propose_cypher(machine(dnd5e={"hit_dice": "12d8 + 6"})).figures["level"] == 2


def test_hit_dice_that_would_contradict_the_proposal_are_cleared():
    proposal = propose_dnd5e(machine(cypher={"level": 9, "health": 44, "damage": 15}, dnd5e={"hit_dice": "2d8"}))
    assert proposal.figures == {"challenge": "16", "hit_points": 303, "xp": None, "hit_dice": None}
    assert "Thunderjaw" in proposal.words


def test_the_pairs_are_skylines(samples):
    with (samples / "skyline/machine/hzd-machines.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["5E CR"]]
    columns = ("5E HP", "Cypher Level", "Cypher Health", "Cypher Damage")
    assert [(row["5E CR"].strip(), *(int(row[name]) for name in columns)) for row in rows] == [
        (pair.challenge, pair.hit_points, pair.level, pair.health, pair.damage) for pair in pairs()
    ]
