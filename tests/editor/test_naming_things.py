"""Choosing the parts and actions that a rule names."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.editor.author import Key
from tests.editor.test_sentences import BITE

RIG = {
    "kind": "machine",
    "title": "Rig",
    "components": [
        {"id": "body", "title": "Body", "kind": "body"},
        *(
            {"id": title.lower().replace(" ", "-"), "title": title}
            for title in ("Armor Plate", "Armor Skirt", "Cannon")
        ),
    ],
    "actions": [
        {"id": "smell", "title": "Keen Smell", "kind": "trait"},
        {"id": "lash", "title": "Lash", "kind": "reaction", "dnd5e": BITE},
        {"id": "bite", "title": "Bite", "dnd5e": BITE, "needs": ["armor-plate"]},
    ],
    "variants": [{"id": "apex", "actions": [{"id": "bite"}]}],
}


def type_in_the_list(letters):
    QTest.keyClicks(QApplication.activePopupWidget(), letters)
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)


@pytest.mark.parametrize(("letters", "part"), [("Can", "cannon"), ("armor s", "armor-skirt")])
def test_first_letters_find_an_entry(edit, letters, part):
    author = edit(RIG)
    author.turn("Variants")
    author.mouse(author.rules().chips["without_components",])
    type_in_the_list(letters)
    assert author.value("variants.0.without_components") == [part]


def test_the_needs_cell_is_edited_by_a_click_or_by_typing(edit):
    author = edit(RIG)
    author.turn("Actions")
    author.click_cell("actions", 2, "Title")
    author.click_cell("actions", 2, "Needs")
    author.tick(None, "Armor Plate", "Armor Skirt")
    assert author.cells("actions", "Needs")[2] == "Armor Skirt"
    author.type("c")
    type_in_the_list("an")
    assert author.value("actions.2.needs") == ["armor-skirt", "cannon"]


def test_a_variants_needs_cell_starts_from_what_it_inherits(edit):
    author = edit(RIG)
    author.turn("Variants")
    author.turn("Actions", author.table("variants"))
    author.click_cell("variants.0.actions", 0, "Needs")
    author.tick(None, "Cannon")
    assert author.value("variants.0.actions") == [{"id": "bite", "needs": ["armor-plate", "cannon"]}]


def test_a_multiattack_goes_first_and_is_made_of_actions(edit):
    author = edit(RIG)
    author.turn("Actions")
    author.add("actions", "Multiattack")
    assert author.cells("actions", "Title") == ["Keen Smell", "Lash", "Multiattack", "Bite"]
    author.mouse(author.chip("Bite"))
    listed = QApplication.activePopupWidget()
    assert [each.text() for each in listed.actions()] == ["Bite"]
    listed.close()
