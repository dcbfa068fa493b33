"""Ordinary stat block wording is offered as data."""

import pytest
from PySide6.QtCore import Qt

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.ui.editor.sentences.wording import as_data
from skyline_desktop.ui.editor.sentences.wording_offers import UpgradeOffer, WordingOffer
from tests.editor.author import Key
from tests.editor.test_sentences import BITE, HOUND, KNOCK_DOWN

SAVE_OR_PRONE = "The target must succeed on a DC 15 Strength saving throw or be knocked prone."
BREATH = (
    "Each creature in a 60-foot cone must make a DC 17 Dexterity saving throw, taking 35 (10d6) cold damage on a "
    "failed save, or half as much damage on a successful one."
)


def offer(author, kind):
    author.settle()
    return next((each.words.text() for each in author.screen.findChildren(kind) if each.isVisible()), None)


def test_typed_wording_is_offered_and_taken_in_one_click(edit):
    author = edit(HOUND)
    author.fill("actions.0.description", "Its jaws lock shut.")
    assert offer(author, WordingOffer) is None
    author.type(f" {SAVE_OR_PRONE}")
    assert "DC 15 Strength saving throw or be knocked prone" in offer(author, WordingOffer)
    author.click("Take as rules")
    assert author.value("actions.0.outcomes") == [KNOCK_DOWN]
    assert author.field("actions.0.description").toPlainText() == "Its jaws lock shut."
    assert offer(author, WordingOffer) is None
    author.screen.edited.undo()
    assert author.value("actions.0.description").endswith(SAVE_OR_PRONE)


def test_a_whole_action_is_typed_and_taken_by_a_key(edit):
    author = edit(HOUND)
    author.turn("Actions")
    author.add("actions", "Area attack with a save")
    author.type("Frost Breath\n")
    author.fill("actions.1.description", BREATH)
    author.settle()
    author.press(Key.Key_Return, Qt.KeyboardModifier.AltModifier)
    assert author.sentences() == [
        "It strikes everyone in a 60 ft cone",
        "Each target makes a DC 17 Dexterity save (half damage on a success)",
        "It deals 10d6 cold damage",
    ]
    assert author.problems() == []


def test_a_version_1_block_is_upgraded_all_at_once(edit):
    actions = [
        {"id": "bite", "title": "Bite", "dnd5e": BITE | {"text": f"{SAVE_OR_PRONE} It howls."}},
        {"id": "breath", "title": "Breath", "dnd5e": {"text": BREATH}},
        {"id": "smell", "title": "Keen Smell", "kind": "trait", "description": "It smells fear."},
    ]
    author = edit(HOUND | {"format_version": 1, "actions": actions})
    author.turn("Actions")
    assert offer(author, UpgradeOffer).startswith("2 actions")
    author.click("Take all as rules")
    bite, breath, smell = author.document["actions"]
    assert (bite["outcomes"], bite["dnd5e"]["text"]) == ([KNOCK_DOWN], "It howls.")
    assert (breath["area"], smell) == ({"shape": "cone", "feet": 60}, actions[2])
    assert (offer(author, UpgradeOffer), author.problems()) == (None, [])
    author.screen.edited.undo()
    assert author.document["actions"] == actions


def test_each_games_words_stay_that_games_rules():
    action = {"dnd5e": BITE | {"text": SAVE_OR_PRONE}, "cypher": {"text": "The target is dazed for a round."}}
    outcomes = as_data(action, HOUND)["outcomes"]
    assert [(each["only_in"], each["effect"]["title"]) for each in outcomes] == [("5e", "prone"), ("cypher", "dazed")]


@pytest.mark.parametrize(
    "action",
    [
        {"title": "Multiattack", "sequence": [{"actions": ["bite"], "times": 3}], "description": "It bites and bites."},
        {"title": "Nip", "outcomes": 7, "description": SAVE_OR_PRONE},
        {"title": "Fall", "kind": "trait", "description": "Without the Plate, it falls, taking 2d6 fire damage."},
    ],
)
def test_words_are_kept_where_taking_them_would_lose_a_rule(action):
    assert as_data(action, HOUND) is None


def test_the_bundled_blocks_flavor_is_not_taken_for_rules():
    for path in BESTIARY.glob("*.json"):
        block = read_document(path)
        assert [each["title"] for each in block.get("actions", ()) if as_data(each, block)] == [], path.name


def upgraded(five, cypher, **more):
    action = {"id": "new", "title": "New", "dnd5e": five, "cypher": {"text": cypher}} | more
    mine = {"id": "mine", "title": "Mine", "dnd5e": {"text": "It lays one."}}
    return as_data(action, HOUND | {"cypher": {"level": 4}, "actions": [*HOUND["actions"], mine, action]})


def test_an_upgraded_multiattack_keeps_its_cypher_damage():
    read = upgraded(
        {"text": "Two Bites."}, "It attacks two characters next to it, for 3 points each.", title="Multiattack"
    )
    assert (read["sequence"], read["cypher"]) == ([{"actions": ["bite"], "times": 2}], {"damage": 3, "targets": 2})


def test_an_attack_that_is_swapped_is_a_choice_and_no_further_attack():
    read = upgraded({"text": "Two Bites. It may swap one for Mine."}, "It bites.", title="Multiattack")
    assert read["sequence"] == [{"actions": ["bite"]}, {"actions": ["bite", "mine"]}]


def test_an_upgrade_keeps_each_game_to_its_own_words():
    five = {"save": {"ability": "dex", "dc": 12}, "damage": [{"dice": "2d6", "type": "fire"}]}
    trail = "It fills a 20-foot cone. Its trail burns for a round, dealing 1d10 fire damage to whoever enters."
    read = upgraded(five | {"text": trail}, "It attacks up to five characters.")
    assert (read["zone"]["only_in"], read["cypher"]) == ("5e", {"targets": 5})


def test_a_strike_that_lands_later_and_elsewhere():
    text = "Mark a spot. As its next turn starts it lands there and strikes everyone within 20 feet."
    read = upgraded({"save": {"ability": "dex", "dc": 12}, "text": text}, "It dives.")
    assert (read["delay"], read["area"]) == ("next_turn_start", {"shape": "sphere", "feet": 20})


def test_a_cloak_that_lasts_until_it_attacks_is_no_attack():
    read = upgraded({"text": "It is invisible until it attacks or takes damage, and may Hide at once."}, "It fades.")
    assert "sequence" not in (read or {})
