"""Abilities, built as sentences."""

import pytest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.parts import ready_made_abilities
from skyline_desktop.statblocks.reading.documents import as_document, read_document, value_at
from skyline_desktop.statblocks.schema import schema_at
from skyline_desktop.ui.editor.sentences.composing import compose
from tests.editor.author import CTRL, Key

BITE = {"attack": "melee", "to_hit": 5, "reach_feet": 5, "damage": [{"dice": "1d8 + 3", "type": "piercing"}]}
KNOCK_DOWN = {"save": {"ability": "str", "dc": 15}, "effect": {"title": "prone"}}
HOUND = {
    "kind": "machine",
    "title": "Hound",
    "size": "medium",
    "role": "Combat",
    "dnd5e": {
        "armor_class": 14,
        "hit_points": 100,
        "challenge": "5",
        "speeds": {"walk": 40},
        "abilities": {"str": 18, "dex": 14, "con": 18, "int": 3, "wis": 12, "cha": 5},
    },
    "components": [
        {"id": "body", "title": "Body", "kind": "body"},
        {"id": "plate", "title": "Plate", "health_percent": 10},
        {"id": "heart", "title": "Heart", "health_percent": 30, "explosion": {"type": "fire", "range_feet": 30}},
    ],
    "actions": [{"id": "bite", "title": "Bite", "dnd5e": BITE}],
}


def with_bite(**fields):
    return HOUND | {"actions": [HOUND["actions"][0] | fields]}


@pytest.fixture
def on_actions(edit):
    def opened(block=HOUND):
        author = edit(block)
        author.turn("Actions")
        return author

    return opened


def test_a_save_against_a_condition_is_built_and_printed(on_actions):
    author = on_actions()
    author.add_rule("Then", "A condition, unless it saves")
    author.type("pro\t")
    assert author.sentences()[-1] == (
        "On a hit, the target must pass a DC 15 Strength save or be prone until its next turn ends"
    )
    author.change("its next turn ends", "something ends it")
    assert author.value("actions.0.outcomes") == [KNOCK_DOWN | {"effect": {"title": "prone", "until": "removed"}}]
    assert author.problems() == []
    assert "DC 15 Strength saving throw or be knocked prone" in author.screen.preview.card.printed.toPlainText()


def test_the_verb_follows_the_save_out_of_the_sentence(on_actions):
    author = on_actions(with_bite(outcomes=[KNOCK_DOWN]))
    author.add_to_sentence(-1, "And also", "A push")
    assert "save or be pushed 10 ft away and be prone" in author.sentences()[-1]
    author.add_to_sentence(-1, "Take out", "A save avoids it")
    assert author.sentences()[-1] == "On a hit, the target is pushed 10 ft away and is prone until something ends it"


def test_a_whole_ability_by_keyboard_alone(on_actions):
    author = on_actions()
    author.add("actions", "Trait")
    author.type("Fury\n\t")
    assert author.focus() is author.rules().add_button
    author.keys_in_menu(Key.Key_Space, "When", "Its health falls to a share")
    author.type("25\t\t")
    author.keys_in_menu(Key.Key_Space, "Then", "It enters a state of its own")
    author.type("furious\t\t")
    author.keys_in_menu(Key.Key_Space, "Meanwhile", "Speed")
    author.type("20")
    assert author.sentences() == [
        "When its health falls to 25%",
        "Then, it is furious until something ends it",
        "Meanwhile its speed changes by 20 ft",
    ]
    assert author.value("actions.1.outcomes.0.effect.modifiers") == [{"kind": "speed", "amount": 20}]
    assert author.problems() == []


def test_a_part_destroyed_uncovers_another(on_actions):
    author = on_actions()
    author.add("actions", "Trait")
    author.type("Bared\n")
    author.add_rule("When", "A part is destroyed")
    author.tick("any part", "Plate")
    author.add_rule("Then", "A part is uncovered")
    author.tick("choose…", "Heart")
    assert author.sentences()[::2] == ["When Plate is destroyed", "Meanwhile Heart is uncovered"]
    assert author.value("actions.1.trigger") == {"kind": "part_destroyed", "parts": ["plate"]}


def test_another_kind_drops_the_words_that_no_longer_apply(on_actions):
    author = on_actions(with_bite(modifiers=[{"kind": "ac", "amount": 2, "parts": ["heart"]}]))
    author.change("The AC of", "it attacks with advantage")
    assert author.value("actions.0.modifiers") == [{"kind": "advantage"}]
    author.screen.edited.undo()
    assert author.sentences()[-1] == "The AC of Heart changes by +2"


def test_a_clause_stays_while_it_is_retyped_and_goes_at_delete(on_actions):
    author = on_actions(with_bite(cooldown={"rounds": 2}, outcomes=[KNOCK_DOWN | {"push_feet": 10}]))
    author.fill("actions.0.cooldown.rounds", "")
    assert author.value("actions.0.cooldown") == {}
    author.fill("actions.0.outcomes.0.push_feet", "")
    assert "pushed" in author.sentences()[-2]
    author.press(Key.Key_Delete)
    assert "pushed" not in author.sentences()[-2]
    assert author.rules().isAncestorOf(author.focus())


def test_each_step_is_undone_and_leaves_no_blank_sentence(on_actions):
    author = on_actions()
    before, sentences = author.document, author.sentences()
    author.add_rule("Then", "Extra damage")
    author.type("2d6")
    author.press(Key.Key_Z, CTRL)
    assert author.value("actions.0.outcomes") == [{"damage": [{}]}]
    author.press(Key.Key_Z, CTRL)
    assert (author.document, author.sentences()) == (before, sentences)


def test_sentences_are_reordered_and_removed(on_actions):
    author = on_actions(with_bite(outcomes=[KNOCK_DOWN, {"push_feet": 10}]))
    author.screen.form.go_to(("actions", 0, "outcomes", 1, "push_feet"))
    author.press(Key.Key_Up, CTRL)
    assert author.value("actions.0.outcomes") == [{"push_feet": 10}, KNOCK_DOWN]
    assert author.focus().words() == "10 ft"
    author.add_to_sentence(-2, "Remove this sentence")
    assert author.value("actions.0.outcomes") == [KNOCK_DOWN]


@pytest.mark.parametrize(
    ("fields", "problem", "words"),
    [
        ({"area": {"shape": "cone"}}, "no size", "size…"),
        ({"outcomes": [{"effect": {"until": "round_end"}}]}, "not filled in", "condition or state…"),
        ({"trigger": {"kind": "turn_end", "parts": ["fin"]}}, "no component", "fin (missing)"),
        ({"sequence": [{"actions": ["bite"]}]}, "circle", "Bite"),
        ({"zone": {"difficult": True}}, "needs an area", "size…"),
    ],
)
def test_a_click_on_a_problem_goes_to_its_word(edit, fields, problem, words):
    author = edit(with_bite(**fields))
    author.click_problem(problem)
    assert author.focus().words() == words
    assert author.focus().isVisible()


def test_tab_goes_through_a_sentence_in_reading_order(on_actions):
    author = on_actions(with_bite(outcomes=[{"effect": {"title": "prone"}}]))
    author.add_to_sentence(-1, "A save avoids it")
    seen = []
    for _ in range(4):
        seen.append(author.focus().words())
        author.press(Key.Key_Tab)
    assert seen == ["15", "Dexterity", "prone", "something ends it"]
    author.press(Key.Key_Tab)
    assert author.focus() is author.rules().add_button


@pytest.mark.parametrize("kind", ["machine", "creature", "flexbot"])
def test_every_ready_ability_arrives_complete_and_twice(on_actions, kind):
    blocks = {
        "machine": HOUND,
        "creature": {"kind": "creature", "title": "Wolf", "cypher": {"level": 3}},
        "flexbot": read_document(BESTIARY / "relay-spider.flexbot.json"),
    }
    author = on_actions(blocks[kind])
    abilities = ready_made_abilities(kind)
    assert len(abilities) >= (20 if kind == "machine" else 5)
    for ability in [*abilities, abilities[-1]]:
        author.add("actions", ability.under, ability.title)
    assert author.problems() == []
    assert "$" not in str(author.document)
    if kind == "machine":
        assert [each["needs"] for each in author.document["actions"][-2:]] == [["acid-sac"], ["acid-sac-2"]]
        assert author.value("components.4.cover") == {"parts": ["chest-plate"]}


def test_a_set_of_parts_brings_its_action_along(edit, workspace):
    author = edit(HOUND)
    author.turn("Components")
    author.add("components", "With rules of their own", "Tear-off cannon")
    assert author.sentences()[-1] == "Once it is torn off, anyone can fire Cannon Shot up to 3 times"
    assert workspace.told[-1] == "Added Cannon Shot under Actions."
    author.screen.edited.undo()
    assert author.document["actions"] == HOUND["actions"]


def test_a_ready_rider_goes_on_a_flexbots_weapon(edit):
    module = {"catalogue": "fighter", "weapons": [{"title": "Ram", "dice": "2d6"}]}
    author = edit({"kind": "flexbot", "modules": [module]})
    author.turn("Modules")
    author.turn("Weapons")
    author.add_rule("Ready-made", "Knock-down")
    assert author.sentences() == [
        "On a hit, the target must pass a SOM (strength) save or be prone until something ends it"
    ]
    assert "SOM Check" in author.screen.preview.card.printed.toPlainText()


def test_every_value_of_the_bundled_abilities_has_its_word():
    def stated(value, steps=()):
        if isinstance(value, dict):
            return [found for name, inner in value.items() for found in stated(inner, (*steps, name))]
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [found for row, inner in enumerate(value) for found in stated(inner, (*steps, row))]
        return [steps]

    for path in BESTIARY.glob("*.machine.json"):
        for action in read_document(path)["actions"]:
            sentences = compose(schema_at("machine", ("actions", 0)), action, frozenset({"5e", "cypher", "parts"}))
            shown = {slot.steps for sentence in sentences for slot in sentence.slots}
            for steps in stated(action):
                usual = schema_at("machine", ("actions", 0, *steps)).get("default") == value_at(action, steps)
                elsewhere = steps[0] in ("id", "title", "kind", "description") or steps[-1] in ("text", "verbatim")
                assert steps in shown or usual or elsewhere or steps[-1] in ("average", "area"), (path.name, steps)


class TestVariants:
    @pytest.fixture
    def author(self, edit):
        bite = with_bite(area={"shape": "cone", "feet": 15}, outcomes=[KNOCK_DOWN])
        author = edit(bite | {"variants": [{"id": "apex", "title": "Apex"}]})
        author.turn("Variants")
        return author

    def apex(self, author):
        return with_variant(parse_block(as_document(author.document, "x")), "apex")

    def change_bite(self, author):
        author.turn("Actions", author.table("variants"))
        author.add("variants.0.actions", "Change", "Bite")

    def test_it_shows_what_it_inherits_and_stores_what_differs(self, author):
        self.change_bite(author)
        assert author.sentences()[0] == "It strikes everyone in a 15 ft cone"
        author.fill("variants.0.actions.0.area.feet", "60")
        author.fill("variants.0.actions.0.outcomes.0.save.dc", "18")
        harder = KNOCK_DOWN | {"save": {"ability": "str", "dc": 18}}
        assert author.value("variants.0") == {
            "id": "apex", "title": "Apex", "actions": [{"id": "bite", "area": {"feet": 60}, "outcomes": [harder]}],
        }  # fmt: skip
        author.settle()
        assert "DC 18" in author.screen.preview.card.printed.toPlainText()

    def test_taking_out_what_it_inherits_works(self, author):
        self.change_bite(author)
        author.add_to_sentence(-1, "Remove this sentence")
        assert author.value("variants.0.actions") == [{"id": "bite", "outcomes": []}]
        author.add_to_sentence(0, "Remove this sentence")
        (bite,) = self.apex(author).actions
        assert (bite.title, bite.area, bite.outcomes, bite.dnd5e.to_hit) == ("Bite", None, (), 5)
        assert author.value("actions.0.area") == {"shape": "cone", "feet": 15}

    def test_an_explosion_is_taken_away_and_a_part_removed(self, author):
        author.tick("none", "Plate")
        author.turn("Components", author.table("variants"))
        author.add("variants.0.components", "Change", "Heart")
        author.add_to_sentence(0, "Remove this sentence")
        assert author.value("variants.0.without_explosions") == ["heart"]
        assert [(part.id, part.explosion) for part in self.apex(author).components] == [("body", None), ("heart", None)]

    def test_a_replacement_starts_from_nothing_and_deleting_it_brings_back_the_original(self, author):
        author.turn("Actions", author.table("variants"))
        author.add("variants.0.actions", "Replace", "Bite")
        assert self.apex(author).actions[0].dnd5e is None
        author.press(Key.Key_Delete)
        assert author.value("variants.0") == {"id": "apex", "title": "Apex"}

    def test_a_ready_ability_is_new_though_the_base_form_has_its_like(self, edit):
        author = edit(HOUND | {"variants": [{"id": "apex"}]})
        author.turn("Actions")
        author.add("actions", "Blasts and traps", "Breath cone")
        author.turn("Variants")
        author.turn("Actions", author.table("variants"))
        author.add("variants.0.actions", "Blasts and traps", "Breath cone")
        assert [action.title for action in self.apex(author).actions] == ["Bite", "Fire Breath", "Fire Breath 2"]

    def test_its_challenge_is_the_printed_one(self, author):
        author.click_cell("variants", 0, "Challenge")
        author.type("9\n")
        author.settle()
        QApplication.processEvents()
        assert "9 (5,000 XP)" in author.screen.preview.sheet.toPlainText()


def test_renaming_a_state_keeps_the_rules_that_name_it(edit):
    def needs(state):
        return {"id": state, "title": "Vent", "only_if": [{"kind": "effect", "effect": state}]}

    block = with_bite(outcomes=[{"to": "self", "effect": {"title": title}} for title in ("hot", "lit")])
    author = edit(block | {"actions": [*block["actions"], needs("hot"), needs("lit")]})
    author.fill("actions.0.outcomes.0.effect.title", "lit up")
    assert [action["only_if"][0]["effect"] for action in author.document["actions"][-2:]] == ["lit up", "lit"]


def test_a_zone_that_does_nothing_is_pointed_out(edit):
    block = with_bite(area={"shape": "cone", "feet": 15}, zone={"rounds": 3})
    assert any("nothing happens there yet" in each for each in edit(block).problems())
