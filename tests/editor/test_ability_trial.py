"""The selected ability is tried on a dummy, by the real rules."""

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.play.ability_trial import told, try_ability
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.parts import ready_made_abilities
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.ui.editor.usual_figures import with_usual_figures
from tests.editor.test_sentences import HOUND, KNOCK_DOWN, with_bite


def story(*arguments):
    return "\n".join(f"{heading}: {' '.join(lines)}" for heading, lines in told(try_ability(*arguments)))


def test_the_trial_follows_the_edits_and_changes_nothing(edit):
    author = edit(with_bite(outcomes=[KNOCK_DOWN]))
    author.turn("Actions")
    author.settle()
    before = author.document
    author.click("Try it")
    trial = author.screen.preview.card.trial
    assert "At the end of the trial\nDummy is still prone." in trial.log.toPlainText()
    assert author.document is before
    author.fill("actions.0.outcomes.0.effect.title", "stunned")
    author.settle()
    assert "Dummy is stunned" in trial.log.toPlainText()
    author.mouse(trial.luck)
    author.choose("It is avoided")
    assert "a miss" in trial.log.toPlainText()
    assert "stunned" not in trial.log.toPlainText()


def test_in_cypher_the_dummy_defends_and_loses_pool_points():
    said = story(HOUND | {"cypher": {"level": 4}}, "cypher", None, "bite")
    assert "Speed defense" in said
    assert "against 12" in said
    assert "Might 100 → 96" in said


def test_a_draft_says_what_it_lacks():
    assert "no hit points" in story({"kind": "machine", "actions": HOUND["actions"]}, "5e", None, "bite")


@pytest.mark.parametrize(
    ("title", "words", "times"),
    [
        ("Burning", "Dummy is burning: Fire damage", 3),
        ("Charge", "pushed 10 ft", 1),
        ("Charged beam", "Round 2, Hound's turn: Hound's Charged Beam lands", 1),
        ("Mine", "The dummy steps in", 1),
        ("Regeneration", "Hound regains 10 (60 → 70)", 1),
        ("Legendary Resistance", "a success by Legendary Resistance", 1),
        ("Parry", "Parry: +3", 1),
        ("Pack tactics", "Pack Tactics: advantage", 1),
        ("Second phase", "Hound, Second Phase. Hound is enraged", 1),
        ("Overheating core", "Hound is no longer overheated", 1),
        ("Limiter", "Unchained: -2", 1),
    ],
)
def test_a_ready_ability_is_set_up_and_set_off(title, words, times):
    ability = next(each for each in ready_made_abilities("machine") if each.title == title)
    actions = with_usual_figures([*ability.needs, ability.item], parse_block(HOUND))
    block = HOUND | {"actions": HOUND["actions"] + actions, "components": [*HOUND["components"], *ability.components]}
    assert story(block, "5e", None, actions[0]["id"]).count(words) == times


def test_every_bundled_ability_can_be_tried_in_each_game():
    for path in BESTIARY.glob("*.json"):
        block = read_document(path)
        names = [action["id"] for action in block.get("actions", ())]
        names += [weapon["title"] for module in block.get("modules", ()) for weapon in module.get("weapons", ())]
        for system in systems_of(parse_block(block)):
            for name in names:
                trial = try_ability(block, system, None, name)
                assert told(trial) and not trial.refusal, (path.name, system, name)


def test_eclipse_phase_distances_are_typed_in_meters(edit):
    module = {"catalogue": "fighter", "weapons": [{"title": "Grenade", "dice": "2d6", "area": {"feet": 16}}]}
    author = edit({"kind": "flexbot", "modules": [module]})
    assert author.screen.form.go_to(("modules", 0, "weapons", 0, "area", "feet")).text() == "5 m"
    author.fill("modules.0.weapons.0.area.feet", "10\t")
    assert author.value("modules.0.weapons.0.area.feet") == 33
    assert author.sentences() == ["It strikes everyone in a 10 m sphere"]


def test_in_cypher_the_dummy_can_hit_and_dodge_a_boss():
    swat = {"id": "swat", "title": "Swat", "kind": "reaction", "trigger": {"kind": "is_hit"}}
    boss = HOUND | {"cypher": {"level": 9}, "actions": [*HOUND["actions"], swat | {"outcomes": [{"push_feet": 10}]}]}
    assert "a miss" not in story(boss, "cypher", None, "swat")
    assert "a miss" in story(boss, "cypher", None, "bite", "avoided")
    assert "a hit" in story(boss, "cypher", None, "bite", "lands")


def test_a_weapon_can_be_tried_before_the_flexbot_has_an_ego():
    module = {"id": "a", "catalogue": "fighter", "weapons": [{"title": "Pistol", "dice": "2d10", "range_meters": 30}]}
    assert "against Guns 60" in story({"kind": "flexbot", "title": "Tick", "modules": [module]}, "ep2", None, "Pistol")


def test_each_round_in_a_zone_has_its_heading():
    zone = {"rounds": 3, "outcomes": [{"damage": [{"dice": "2d6", "type": "cold"}]}]}
    said = story(with_bite(area={"shape": "cone", "feet": 15}, zone=zone), "5e", None, "bite")
    assert all(f"Round {number}, as Dummy's turn ends" in said for number in (1, 2, 3))
