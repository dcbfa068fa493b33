import json
from copy import deepcopy
from fractions import Fraction

import pytest

from skyline_desktop.analysis.balance.dice_fitting import dice_like, dice_with_same_bonus
from skyline_desktop.analysis.balance.ladders import challenge_for, ladder_of, level_for, pairs
from skyline_desktop.analysis.balance.rating import rating_of
from skyline_desktop.analysis.balance.scaling import measures_of, scaled
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.cli.main import main
from skyline_desktop.dice import parse_dice
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.analysis.subjects import bundled, machine, part
from tests.bestiary.roster import FROM_THE_SRD, MACHINES, document

SKYLINE_HP = {Fraction(pair.challenge): pair.hit_points for pair in pairs()}


def mean(dice):
    return float(parse_dice(dice).mean)


def by_id(block, field, wanted):
    return next(each for each in block[field] if each["id"] == wanted)


@pytest.mark.parametrize("block_id", MACHINES)
def test_a_machine_lands_near_skylines_own_and_stays_sound(block_id):
    for challenge in (Fraction(1, 2), 6, 13):
        result = scaled(document(block_id), "5e", challenge)
        assert find_problems(result) == []
        own = measures_of(figures_of(parse_block(result), "5e"))
        assert own.health == pytest.approx(SKYLINE_HP[challenge], rel=0.2)
        assert 0.5 <= own.strongest / ladder_of("machine", "5e").at(challenge).strongest <= 1.6
        assert result["dnd5e"]["challenge"] == str(challenge)
        assert abs(result["cypher"]["level"] - level_for(challenge)) <= 1


@pytest.mark.parametrize("block_id", FROM_THE_SRD)
def test_a_creature_is_sound_at_either_end(block_id):
    for system, rating in (("5e", 0), ("5e", 30), ("cypher", 1), ("cypher", 15)):
        assert find_problems(scaled(document(block_id), system, rating)) == []


@pytest.mark.parametrize(("block_id", "challenge"), [("sawtooth", 12), ("stormbird", 5), ("wolf", 5)])
def test_it_then_plays_like_the_new_challenge(block_id, challenge):
    rating = finish(rating_of(scaled(document(block_id), "5e", challenge), "5e"))
    assert rating.plays_like == pytest.approx(challenge, rel=0.25, abs=2)


def test_all_the_ability_data_follows():
    burn = {"title": "burning", "ongoing": [{"dice": "1d6", "type": "fire"}], "save": {"ability": "dex", "dc": 12}}
    bite = {
        "id": "bite",
        "title": "Bite",
        "dnd5e": {
            "to_hit": 5,
            "damage": [{"dice": "3d8 + 3", "average": 16, "type": "piercing"}],
            "text": "+5 to hit. Hit: 16 (3d8 + 3) piercing damage, and a DC 12 save. It calls 1d4 others.",
        },
        "cypher": {"damage": 3},
        "outcomes": [{"effect": burn}, {"to": "self", "healing": {"dice": "10"}}],
        "modifiers": [{"kind": "damage", "amount": 2}],
    }
    rig = machine(part("Tank", 20, "2d8", armor_class=15), hp=93, ac=13, challenge="2", actions=[bite])
    rig["cypher"]["health"] = 10
    rig["components"][1]["cypher_health"] = 3
    before = deepcopy(rig)
    result = scaled(rig, "5e", 13)
    assert rig == before
    tank, (bite,) = result["components"][1], result["actions"]
    assert (result["dnd5e"]["hit_points"], tank["hit_points"], tank["armor_class"]) == (258, 55, 19)
    assert (result["cypher"]["health"], tank["cypher_health"]) == (34, 10)
    assert mean(tank["explosion"]["dice"]) == pytest.approx(9 * 258 / 93, rel=0.1)
    (roll,) = bite["dnd5e"]["damage"]
    assert "d8" in roll["dice"]
    assert roll["average"] == int(mean(roll["dice"])) > 50
    assert bite["dnd5e"]["text"] == (
        f"+11 to hit. Hit: {roll['average']} ({roll['dice']}) piercing damage, and a DC 18 save. It calls 1d4 others."
    )
    burn = bite["outcomes"][0]["effect"]
    assert (bite["dnd5e"]["to_hit"], burn["save"]["dc"]) == (11, 18)
    assert mean(burn["ongoing"][0]["dice"]) > 10
    assert bite["outcomes"][1]["healing"]["dice"] == "28"
    assert bite["modifiers"][0]["amount"] > 6
    assert bite["cypher"]["damage"] > 9


def test_a_variant_stays_as_far_ahead():
    result = scaled(document("behemoth"), "5e", 12)
    corrupted = by_id(result, "variants", "corrupted")
    assert corrupted["dnd5e"]["challenge"] == "13"
    assert corrupted["dnd5e"]["hit_points"] > result["dnd5e"]["hit_points"]
    assert corrupted["cypher"]["level"] == result["cypher"]["level"] + 1


def test_a_block_that_suits_its_challenge_is_left_alone():
    assert scaled(document("sawtooth"), "5e", 5) == document("sawtooth")


def test_levels_and_challenges_agree_both_ways():
    assert [level_for(challenge_for(level)) for level in range(1, 16)] == list(range(1, 16))


@pytest.mark.parametrize("model", ["1d4", "2d12 + 5", "3d6 - 1", "1d8 + 1d6", "7"])
def test_dice_come_near_any_mean(model):
    for wanted in (1, 2, 3.5, 9, 40, 333):
        assert float(dice_like(parse_dice(model), wanted).mean) == pytest.approx(wanted, rel=0.1, abs=0.5)


def test_the_command_prints_native_json(capsys):
    assert main(["scale", "sawtooth", "--challenge", "0.5"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["dnd5e"]["challenge"] == "1/2"
    assert err.startswith("5E: challenge 5 → 1/2, hit points 138 → ")
    assert main(["scale", "warlord", "--level", "7"]) == 0
    assert json.loads(capsys.readouterr().out)["cypher"]["level"] == 7


def test_the_command_replaces_only_its_own_unchanged_result(tmp_path):
    source, out = tmp_path / "mine.machine.json", tmp_path / "big.machine.json"
    source.write_text(json.dumps(bundled("sawtooth")))
    kept = source.read_bytes()

    def scale(challenge, to, *more):
        return main(["scale", str(source), "--challenge", challenge, "-o", str(to), *more])

    assert (scale("9", source), source.read_bytes()) == (1, kept)
    assert (scale("9", out), scale("9", out), scale("12", out)) == (0, 0, 1)
    assert json.loads(out.read_bytes())["dnd5e"]["challenge"] == "9"
    assert scale("12", out, "--force") == 0
    assert json.loads(out.read_bytes())["dnd5e"]["challenge"] == "12"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("breach-team --challenge 3", "has no challenge or level"),
        ("warlord --challenge 3", "has only Cypher figures"),
        ("wolf --level 40", "from 1 to 15"),
    ],
)
def test_what_cannot_be_scaled_is_refused_with_the_cause(words, cause, capsys):
    assert main(["scale", *words.split()]) == 1
    assert cause in capsys.readouterr().err


def test_a_challenge_that_does_not_exist_is_a_usage_error(capsys):
    with pytest.raises(SystemExit):
        main(["scale", "wolf", "--challenge", "31"])
    assert "is no challenge" in capsys.readouterr().err


def test_a_level_above_the_table_stays_above_it():
    assert scaled(document("troll"), "5e", 6)["cypher"]["level"] == 7


def test_the_command_says_when_one_attack_cannot_carry_the_challenge(capsys):
    assert main(["scale", "strider", "--challenge", "20"]) == 0
    assert "not the stated 20" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("dice", "mean", "wanted"), [("2d8 + 4", 29, "6d8 + 4"), ("2d10 + 4", 33.5, "5d10 + 4"), ("2d6", 16, "5d6")]
)
def test_scaled_dice_keep_their_bonus(dice, mean, wanted):
    assert str(dice_with_same_bonus(parse_dice(dice), mean)) == wanted
