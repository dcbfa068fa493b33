"""Nothing moves under the pointer, and nothing is cut in the smallest window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton

from skyline_desktop.bundled import bundled_path
from skyline_desktop.ui.editor.forms.flexbot_panels import Catalogue
from skyline_desktop.ui.editor.sentences.wording_offers import UpgradeOffer
from tests.editor.test_balance import verdict_of
from tests.editor.test_sentences import BITE, HOUND
from tests.editor.test_wording import SAVE_OR_PRONE, offer

SMALLEST = (944, 490)


def top_of(author, widget):
    author.settle()
    return widget.mapTo(author.screen, QPoint()).y()


@pytest.mark.parametrize("size", [SMALLEST, (1424, 830)])
def test_the_verdict_never_moves_the_fields(edit, qtbot, size):
    author = edit({"kind": "machine", "actions": [{"dnd5e": BITE}]})
    author.screen.resize(*size)
    author.turn("5E")
    strength = author.field("dnd5e.abilities.str")
    before = top_of(author, strength)
    author.mouse(author.field("dnd5e.armor_class"))
    author.type("15\t200\t\t20")
    assert "Plays like" in verdict_of(author, qtbot).headline.text()
    assert top_of(author, strength) == before


def test_the_offer_to_take_all_waits_for_the_next_visit(edit):
    worded = {"id": "bite", "title": "Bite", "dnd5e": BITE | {"text": SAVE_OR_PRONE}}
    author = edit(HOUND | {"actions": [worded, {"id": "claw", "title": "Claw", "dnd5e": BITE}]})
    author.turn("Actions")
    view = author.table("actions").view
    before = top_of(author, view)
    author.fill("actions.1.description", SAVE_OR_PRONE)
    assert (top_of(author, view), offer(author, UpgradeOffer)) == (before, None)
    author.turn("About")
    author.turn("Actions")
    assert offer(author, UpgradeOffer).startswith("2 actions")
    author.click("Take all as rules")
    author.screen.edited.undo()
    assert offer(author, UpgradeOffer).startswith("2 actions")


@pytest.mark.parametrize("page", ["Components", "Actions", "Variants"])
def test_no_heading_or_dice_is_cut_in_the_smallest_window(edit, page):
    author = edit(bundled_path("thunderjaw"))
    author.screen.resize(*SMALLEST)
    author.turn(page)
    author.settle()
    view = author.table(page.lower()).view
    header = view.horizontalHeader()
    for position, column in enumerate(view.rows.columns):
        if not view.isColumnHidden(position):
            assert view.columnWidth(position) >= header.sectionSizeHint(position), column.title
            if column.title == "Damage":
                assert view.columnWidth(position) >= view.sizeHintForColumn(position)


def test_a_dropped_columns_field_is_still_in_the_form(edit):
    author = edit(bundled_path("thunderjaw"))
    author.screen.resize(*SMALLEST)
    author.fill("components.1.cypher_level", "4")
    assert (author.value("components.1.cypher_level"), author.screen.form.tabs.current) == (4, "Components")


def test_the_catalogues_names_fit(edit):
    author = edit("flexbot")
    author.screen.resize(*SMALLEST)
    author.turn("Modules")
    author.settle()
    entries = author.screen.findChild(Catalogue).findChildren(QPushButton)
    assert [each.text() for each in entries if each.width() < each.sizeHint().width()] == []
