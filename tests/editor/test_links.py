"""Renaming or deleting a thing keeps or mends every reference to it."""

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.references import references
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.ui.editor.edits import edit_field, with_ids
from skyline_desktop.ui.editor.removing import remove_rows
from tests.editor.author import Key
from tests.editor.test_sentences import BITE, HOUND

BODY, PLATE, HEART = HOUND["components"]
LINKED = HOUND | {
    "components": [
        BODY,
        PLATE | {"removable": True, "weapon": {"action": "bite"}},
        HEART | {"cover": {"parts": ["plate"]}},
    ],
    "actions": [
        {"id": "bite", "title": "Bite", "needs": ["plate", "heart"], "dnd5e": BITE},
        {"id": "twice", "title": "Twice", "sequence": [{"actions": ["bite"]}, {"actions": ["bite", "mend"]}]},
        {
            "id": "mend",
            "title": "Mend",
            "modifiers": [{"kind": "ac", "amount": 2, "parts": ["plate"]}, {"kind": "advantage"}],
            "outcomes": [{"part": "plate", "healing": {"dice": "5"}}, {"action": "bite", "push_feet": 5}],
        },
    ],
    "variants": [
        {"id": "bare", "without_components": ["plate"]},
        {"id": "thick", "components": [{"id": "plate", "health_percent": 20}], "actions": [{"id": "bite", "uses": 1}]},
    ],
}


def errors(document):
    return [problem.message for problem in find_problems(document) if problem.severity == "error"]


def test_renaming_reaches_every_reference(edit):
    author = edit(LINKED)
    author.fill("components.1.title", "Shell")
    author.fill("actions.0.title", "Maul")
    assert author.problems() == []
    assert {link.name for link in references(author.document)} == {"shell", "heart", "maul", "mend"}
    assert [author.value(f"variants.1.{name}.0.id") for name in ("components", "actions")] == ["shell", "maul"]


def test_renaming_a_variants_own_part_stays_within_it():
    own = {"components": [PLATE | {"id": "fin", "title": "Fin"}], "actions": [{"id": "bite", "needs": ["fin"]}]}
    document = HOUND | {"variants": [{"id": "a"} | own, {"id": "b"} | own]}
    renamed = edit_field(document, ("variants", 0, "components", 0, "title"), "Plate")
    assert [variant["actions"][0]["needs"] for variant in renamed["variants"]] == [["plate-2"], ["fin"]]


def test_deleting_a_part_mends_what_named_it_and_says_so(edit, workspace):
    author = edit(LINKED)
    before = author.document
    author.turn("Components")
    author.click_cell("components", 1, "Title")
    author.press(Key.Key_Delete)
    assert author.problems() == []
    bite, _, mend = author.document["actions"]
    assert (bite["needs"], author.value("components.1.cover")) == (["heart"], None)
    # With no part left to name, these would have come to mean the whole machine.
    assert (mend["modifiers"], mend["outcomes"]) == ([{"kind": "advantage"}], [{"action": "bite", "push_feet": 5}])
    assert author.document["variants"] == [{"id": "bare"}, {"id": "thick", "actions": [{"id": "bite", "uses": 1}]}]
    assert "Heart, Bite, Mend and bare" in workspace.told[-1]
    author.screen.edited.undo()
    assert author.document is before


def test_deleting_an_action_mends_what_used_it():
    document, mended = remove_rows(LINKED, ("actions",), [0])
    assert mended == ["Plate", "Twice", "Mend"]
    assert document["actions"][0]["sequence"] == [{"actions": ["mend"]}]
    assert document["actions"][1]["outcomes"][1] == {"push_feet": 5}
    assert "weapon" not in document["components"][1]
    assert find_problems(document) == []


def test_a_requirement_on_a_deleted_part_is_left_as_a_gap():
    guarded = HOUND["actions"][0] | {"only_if": [{"kind": "part_lost", "parts": ["plate"]}]}
    document = remove_rows(HOUND | {"actions": [guarded]}, ("components",), [1]).document
    assert [(each.severity, each.path[2:]) for each in find_problems(document)] == [("gap", ("only_if", 0, "parts"))]


@pytest.mark.parametrize("name", ["thunderjaw.machine", "rockbreaker.machine", "relay-spider.flexbot"])
def test_no_deletion_breaks_a_bundled_block(name):
    block = with_ids(read_document(BESTIARY / f"{name}.json"))
    for field in ("components", "modules", "actions"):
        for row in range(len(block.get(field, ()))):
            assert errors(remove_rows(block, (field,), [row]).document) == []
