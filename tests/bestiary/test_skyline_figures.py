"""The bundled machines against Skyline's own files."""

import csv
from fractions import Fraction

import pytest
import yaml

from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.vocabulary import damage_type
from tests.bestiary.roster import DESIGNED, FINISHED, block


def table(samples, name):
    with (samples / "skyline" / "machine" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def source(samples, block_id):
    return yaml.safe_load((samples / "skyline" / "machine" / f"{block_id}.machine.yaml").read_bytes())


@pytest.mark.parametrize("block_id", FINISHED)
def test_a_finished_machine_keeps_its_figures_and_variants(samples, block_id):
    machine, theirs = block(block_id), source(samples, block_id)
    ours, monster, cypher = machine.dnd5e, theirs["adapter"]["dnd5e"], theirs["adapter"]["cypher"]
    assert (machine.size, machine.role) == (theirs["size"].lower(), theirs["role"])
    assert (ours.hit_points, ours.hit_dice) == (monster["hp"]["average"], monster["hp"]["roll"])
    assert (ours.armor_class, ours.speeds.walk) == (monster["armor"]["num"], monster["speedFeet"])
    assert (ours.challenge, ours.xp) == (str(monster["challenge"]["rating"]), monster["challenge"]["xp"])
    assert ours.abilities.model_dump() == {name.lower(): each["score"] for name, each in monster["attr"].items()}
    for figure in ("level", "target", "health", "armor", "damage"):
        assert getattr(machine.cypher, figure) == cypher[figure]
    assert {each.id: {"hp": each.hp, "challengeLevel": each.challenge_level} for each in machine.variants} == theirs[
        "variant"
    ]
    assert not any(each.dnd5e or each.cypher for each in machine.variants), "their health comes by scaling"


@pytest.mark.parametrize("block_id", FINISHED)
def test_a_finished_machine_keeps_its_components(samples, block_id):
    components, theirs = block(block_id).components, source(samples, block_id)["component"]
    assert [each.id for each in components] == list(theirs)
    for ours, part in zip(components, theirs.values(), strict=True):
        assert (ours.title, ours.health_percent, ours.removable) == (
            part["title"],
            part["damagePercent"],
            part["remove"],
        )
        assert (ours.difficulty or "") == part.get("targetDifficulty", "").lower()
        assert ours.multipliers == {damage_type(name): factor for name, factor in part.get("damage", {}).items()}
        blast = part.get("explode")
        assert (ours.explosion and (ours.explosion.type, ours.explosion.range_feet, ours.explosion.dice)) == (
            blast and (damage_type(blast["element"]), blast["rangeFeet"], None)
        )
        assert [
            (
                item.id,
                item.chance,
                {"min": item.quantity, "max": item.quantity_max} if item.quantity_max else item.quantity,
            )
            for item in ours.loot
        ] == [(item["id"], item["percent"], item["quantity"]) for item in part.get("loot", ())]


@pytest.mark.parametrize("block_id", FINISHED)
def test_a_finished_machine_keeps_its_actions(samples, block_id):
    actions, theirs = block(block_id).actions, source(samples, block_id)
    assert [(each.id, each.title) for each in actions] == [(each["id"], each["title"]) for each in theirs["action"]]
    for action in actions:
        rules, ours = theirs["adapter"]["dnd5e"]["action"].get(action.id, {}), action.dnd5e or Dnd5eAction()
        assert [(roll.dice, roll.average, roll.type) for roll in ours.damage] == [
            (roll["roll"], roll["average"], roll["type"]) for roll in rules.get("onHit", ())
        ]
        assert (ours.save and ours.save.dc) == rules.get("save", {}).get("difficulty")
        if rules.get("toHit", "TODO") != "TODO":
            assert ours.to_hit == int(rules["toHit"])


@pytest.mark.parametrize("block_id", DESIGNED)
def test_a_designed_machine_and_its_variants_match_the_table(samples, block_id):
    machine = block(block_id)
    rows = [row for row in table(samples, "hzd-machines.tsv") if row["Machine"].partition(",")[0] == machine.title]
    assert len(rows) == len(machine.variants)
    for row in rows:
        variant = next(each for each in machine.variants if each.hp == int(row["HP"]))
        assert variant.id[:7] == (row["Machine"].partition(", ")[2].lower() or "base")[:7]
        assert variant.challenge_level == int(row["Challenge"])
        form = with_variant(machine, variant.id)
        assert (form.size, form.role, form.dnd5e.challenge) == (row["Size"].lower(), row["Class"], row["5E CR"].strip())
        assert (form.cypher.target_number, form.cypher.damage) == (
            int(row["Cypher Target Num"]),
            int(row["Cypher Damage"]),
        )
        assert figures_of(machine, "5e", variant.id).body.max_hp == int(row["5E HP"])
        assert figures_of(machine, "cypher", variant.id).body.max_hp == int(row["Cypher Health"])
        expected = {}
        for column, factor in (("Weakness", 2), ("Strength", Fraction(1, 2))):
            for word in set(row[column].split(", ")) - {"None", "Override"}:
                expected[damage_type(word)] = expected.get(damage_type(word), 1) * factor
        assert form.body.multipliers == expected


@pytest.mark.parametrize("block_id", DESIGNED)
def test_a_designed_machine_has_every_attack_in_the_table_with_its_dice(samples, block_id):
    machine = block(block_id)
    # Two rows go by other names: one is a trait here, and the other repeats a title.
    renamed = {("Charge (while sprinting)", "0"): "Trample", ("Fire Storm", "2"): "Burn Clean"}
    ours = {action.title: [roll.dice for roll in (action.dnd5e or Dnd5eAction()).damage] for action in machine.actions}
    rows = [row for row in table(samples, "hzd-machines-attacks.tsv") if row["Machine"] == machine.title]
    assert rows
    for row in rows:
        title = row["Action"].strip()
        dice = [row[f"5E {column} Roll"] for column in ("Normal", "Lightning", "Cold", "Fire", "Force")]
        expected = list(filter(None, dice)) or list(filter(None, [row["5E Tick Roll"]]))
        assert ours[renamed.get((title, row["Times per Fight"]), title)] == expected
