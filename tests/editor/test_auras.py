"""An aura, and damage on its user's turn, built as sentences."""

from tests.editor.test_sentences import HOUND, with_bite


def test_an_aura_is_built_from_the_menus(edit):
    author = edit(HOUND | {"actions": [{"id": "heat", "title": "Heat", "kind": "trait"}]})
    author.turn("Actions")
    assert any("In words: is not filled in" in each for each in author.problems())
    author.add_rule("When", "Another ends a turn near it (an aura)")
    author.add_to_sentence(0, "It spares its allies")
    assert author.value("actions.0.trigger") == {"kind": "near_turn_end", "spares_allies": True}


def test_ongoing_damage_is_moved_to_the_users_turn(edit):
    effect = {"title": "grappled", "ongoing": [{"dice": "1d6", "type": "acid"}]}
    author = edit(with_bite(outcomes=[{"effect": effect}]))
    author.turn("Actions")
    author.change("each of its turns starts", "each of the user's turns starts")
    assert author.value("actions.0.outcomes.0.effect.ongoing_at") == "user_start"


def test_a_ready_made_aura_is_complete(edit):
    author = edit(HOUND)
    author.turn("Actions")
    before = author.problems()
    author.add("actions", "Blasts and traps", "Stench")
    assert author.value("actions.1.trigger.kind") == "near_turn_start"
    assert author.problems() == before
