import copy

import pytest

from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import as_document, decode_document, document_text, value_at
from skyline_desktop.statblocks.validation.validate import find_problems

PART = ("components", 0)
CHALLENGE = ("dnd5e", "challenge")


def machine_with(path, value):
    for step in reversed(path):
        value = [value] if isinstance(step, int) else {step: value}
    return as_document({"kind": "machine"} | value, "x")


def errors(document):
    return [problem.path for problem in find_problems(document) if problem.severity == "error"]


@pytest.mark.parametrize(
    ("path", "typed", "meant"),
    [
        (("kind",), " Machine", "machine"),
        (("size",), "SMALL", "small"),
        (("role",), "combat", "Combat"),
        (("title",), 7, "7"),
        (("description",), ["one", "two"], "one\ntwo"),
        (("tags",), "swift, deadly", ["swift, deadly"]),
        (("dnd5e", "armor_class"), "15", 15),
        (("dnd5e", "armor_class"), 15.0, 15),
        (("dnd5e", "xp"), "1,100", 1100),
        (("dnd5e", "initiative"), "−2", -2),
        (("dnd5e", "initiative"), "+ 3", 3),
        (("dnd5e", "speeds", "walk"), "30 ft.", 30),
        (("dnd5e", "hit_dice"), "8 D8+8", "8d8 + 8"),
        (("dnd5e", "resistances"), "Fire, Shock", ["fire", "lightning"]),
        (("dnd5e", "skills"), {"Perception": "+3"}, {"perception": 3}),
        (("dnd5e", "abilities"), {"STR": "11", "Dexterity": 13}, {"str": 11, "dex": 13}),
        ((*PART, "health_percent"), "25 %", 25),
        ((*PART, "removable"), "Yes", True),
        ((*PART, "removable"), 0, False),
        ((*PART, "multipliers"), {"Shock": "3×", "cold": "×½"}, {"lightning": 3, "cold": 0.5}),
        ((*PART, "multipliers"), {"fire": "1½", "acid": "⅓"}, {"fire": 1.5, "acid": "1/3"}),
        ((*PART, "multipliers"), {"fire": "150%", "acid": "0.33333"}, {"fire": 1.5, "acid": 0.33333}),
        ((*PART, "explosion", "save", "ability"), "Dexterity", "dex"),
        (("actions", 0, "kind"), "Bonus Action", "bonus_action"),
    ],
)
def test_figures_are_read_as_the_rules_print_them(path, typed, meant):
    document = machine_with(path, typed)
    assert value_at(document, path) == meant
    assert errors(document) == []


@pytest.mark.parametrize("typed", [0.5, "0.5", "1/2", "½", "CR 1/2", "1/2 (100 XP)"])
def test_half_a_challenge_is_one_rating(typed):
    monster = parse_block(machine_with(CHALLENGE, typed)).dnd5e
    assert (monster.challenge, monster.experience) == ("1/2", 100)


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (("dnd5e", "xp"), "2.000"),
        (("dnd5e", "xp"), "1,10"),
        (("dnd5e", "armor_class"), "15%"),
        (("dnd5e", "armor_class"), "15 ft"),
        (("dnd5e", "armor_class"), True),
        (CHALLENGE, "1/3"),
        (CHALLENGE, "1/2 (200 XP)"),
        ((*PART, "health_percent"), 0.25),
        ((*PART, "removable"), "maybe"),
        ((*PART, "multipliers", "fire"), "0,5"),
        ((*PART, "multipliers", "fire"), "1/0"),
    ],
)
def test_what_is_ambiguous_is_kept_and_flagged(path, typed):
    document = machine_with(path, typed)
    assert value_at(document, path) == typed
    assert errors(document) == [path]


def test_two_spellings_of_one_key_are_both_kept_and_flagged():
    document = machine_with((*PART, "multipliers"), {"shock": 2, "Lightning": 3})
    assert sorted(value_at(document, (*PART, "multipliers")).values()) == [2, 3]
    assert len(errors(document)) == 1


def test_references_in_other_letter_case_find_their_ids():
    typed = {
        "kind": "machine",
        "components": [{"id": "radar"}, {"id": "eye"}, {"id": "Eye"}],
        "actions": [{"needs": ["Radar", "Eye", "EYE"]}],
        "variants": [{"components": [{"id": "RADAR"}]}],
    }
    before = copy.deepcopy(typed)
    document = as_document(typed, "x")
    assert document["actions"][0]["needs"] == ["radar", "Eye", "EYE"]
    assert document["variants"][0]["components"][0]["id"] == "radar"
    assert typed == before
    flexbot = as_document({"kind": "flexbot", "modules": [{"id": "m1"}], "egos": [{"module": "M1"}]}, "x")
    assert flexbot["egos"][0]["module"] == "m1"


def test_unknown_fields_survive_and_known_ones_come_in_a_stable_order():
    typed = {"mine": {"B": None}, "title": "T", "components": [{"glow": "2×", "id": "a"}], "kind": "machine"}
    document = decode_document(document_text(typed).encode(), "x")
    assert document == typed | {"format_version": 2}
    assert list(document) == ["kind", "format_version", "title", "components", "mine"]
