"""What a new author meets on the way to a first machine."""

from skyline_desktop.formats.sheet.abilities import idiom_of
from skyline_desktop.formats.sheet.abilities.components import cover_sentence
from skyline_desktop.play.ability_trial import told, try_ability
from skyline_desktop.statblocks.models.blocks import salvage_block
from tests.editor.test_balance import verdict_of
from tests.editor.test_sentences import HOUND


def test_a_number_typed_after_adding_a_multiattack_is_its_count(edit):
    author = edit(HOUND)
    author.turn("Actions")
    author.add("actions", "Multiattack")
    author.type("1\t")
    assert (author.value("actions.0.title"), author.sentences()) == ("Multiattack", ["It uses Bite 1 time"])


def test_there_is_no_verdict_before_there_is_an_action(edit, qtbot):
    author = edit(HOUND | {"actions": []})
    author.turn("5E")
    assert verdict_of(author, qtbot).headline.text() == "Not rated yet"


def test_a_trial_that_lands_does_so_when_it_strikes_later():
    mortar = {
        "id": "mortar",
        "area": {"shape": "sphere", "feet": 10},
        "delay": "next_turn_start",
        "dnd5e": {"save": {"ability": "dex", "dc": 5}, "damage": [{"dice": "2d6", "type": "acid"}]},
    }
    for seed in range(5):
        trial = told(try_ability(HOUND | {"actions": [mortar]}, "5e", None, "mortar", "lands", seed))
        assert any("a failure" in line for _, lines in trial for line in lines)


def test_a_cover_that_is_fixed_on_is_not_said_to_be_torn_off():
    parts = [{"id": "lid", "title": "Lid"}, {"id": "core", "title": "Core", "cover": {"parts": ["lid"]}}]
    block = salvage_block({"kind": "machine", "components": parts})
    assert cover_sentence(block.components[1], idiom_of(block, "5e")).startswith("until the Lid is destroyed, ")
