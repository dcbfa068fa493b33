"""What spares an author a search: where the focus goes, what is marked, and what arrives filled in."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu

from skyline_desktop.formats.skyline import read_skyline
from skyline_desktop.statblocks.reading.documents import new_document
from skyline_desktop.storage.library.saved_parts import save_part
from skyline_desktop.ui.editor.forms.form import Fold
from skyline_desktop.ui.editor.tables.table import Table
from tests.editor.author import LEFT, Key
from tests.formats.blocks import exported

SKYLINE = """
id: stub
title: Stub
size: Small
role: Combat
ownKey: kept
action:
  - {id: bite, title: Bite, description: It bites.}
component:
  body: {title: Body, damagePercent: 100, targetDifficulty: TODO}
adapter:
  cypher: {level: 3}
"""


def words_on_show(author):
    author.settle()
    shown = [*author.screen.findChildren(QLabel), *author.screen.findChildren(QAbstractButton)]
    return "\n".join(each.text() for each in shown if each.isVisible())


def test_turning_the_page_goes_on_typing_in_its_first_field(edit):
    author = edit("machine")
    author.type("Digger")
    author.turn("5E")
    author.type("15")
    author.turn("Cypher")
    author.type("4")
    assert (author.value("dnd5e"), author.value("cypher")) == ({"armor_class": 15}, {"level": 4})


def test_a_missing_system_marks_its_tab_but_no_fold(edit):
    author = edit("machine")
    author.turn("5E")
    author.settle()
    assert author.screen.form.tabs.bar.marks[1] == "gap"
    folds = [each for each in author.screen.findChildren(Fold) if each.isVisible()]
    assert [fold.problem for fold in folds] == [None] * 3
    author.fill("dnd5e.passive_perception", "keen")
    author.click("Skills and senses")
    author.settle()
    assert folds[0].problem.severity == "error"


def test_f3_walks_the_problems_whether_they_are_mended_or_not(edit):
    author = edit("machine")
    author.press(Key.Key_F3)
    author.type("Digger")
    author.press(Key.Key_F3)
    assert author.focus() is author.field("size")
    author.press(Key.Key_F3)
    author.type("Combat")
    author.click("Next problem")
    author.type("15")
    assert (author.value("title"), author.value("role"), author.value("dnd5e.armor_class")) == ("Digger", "Combat", 15)


def test_the_size_in_5e_is_explained_until_it_is_chosen(edit):
    author = edit("machine")
    author.fill("size", "l")
    assert "A large machine is Huge in 5E" in words_on_show(author)
    author.fill("dnd5e.size", "l")
    author.turn("About")
    assert "is Huge in 5E" not in words_on_show(author)


def test_the_first_variant_brings_its_base_and_is_shown(edit):
    author = edit(new_document("machine") | {"title": "Digger", "dnd5e": {"hit_points": 40}, "cypher": {"health": 12}})
    author.turn("Variants")
    author.add("variants", "Corrupted")
    assert "Corrupted Digger" in author.screen.preview.sheet.toPlainText()
    author.add("variants", "Daemonic")
    assert author.cells("variants", "Title") == ["Base", "Corrupted", "Daemonic"]
    assert author.cells("variants", "5E HP") == ["40", "60", "70"]
    assert author.cells("variants", "Health") == ["12", "18", "21"]
    author.screen.edited.undo()
    author.screen.edited.undo()
    assert author.value("variants") is None


@pytest.mark.parametrize(
    ("choice", "dotted", "figure"),
    [("Melee attack", "to_hit", 9), ("Ranged attack", "to_hit", 2), ("Area attack with a save", "save.dc", 15)],
)
def test_a_new_attack_starts_from_the_scores_and_challenge(edit, choice, dotted, figure):
    side = {"challenge": "6", "abilities": {"str": 22, "dex": 8, "con": 18}}
    for known, expected in ((side, figure), ({"challenge": "6"}, None)):
        author = edit(new_document("machine") | {"dnd5e": known})
        author.turn("Actions")
        author.add("actions", choice)
        assert author.value(f"actions.0.dnd5e.{dotted}") == expected


def test_nothing_is_proposed_for_a_player_character(edit):
    author = edit(new_document("creature") | {"title": "Teb", "dnd5e": {"hit_points": 24}})
    author.turn("Cypher")
    assert "Propose from 5E" in words_on_show(author)
    author.turn("About")
    author.click("Player character")
    author.turn("Cypher")
    assert "Propose" not in words_on_show(author)


def test_look_shows_the_diagram_whatever_view_was_picked_and_stays_while_parts_are_handled(edit, scrapper):
    author = edit(scrapper)
    author.turn("Odds")
    author.turn("Look")
    diagram = author.screen.preview.trial.diagram
    assert diagram.isVisible()
    QTest.mouseClick(diagram.viewport(), LEFT, pos=diagram.part_rect("Radar", "marker").center())
    assert (diagram.selected_parts(), author.screen.form.tabs.current) == (["Radar"], "Look")


def test_the_diagram_keeps_hold_of_a_part_that_is_renamed(edit):
    author = edit("machine")
    author.turn("Components")
    author.add("components", "Cargo Sac")
    author.type("Mud Sac\n")
    author.settle()
    assert author.screen.preview.trial.diagram.selected_parts() == ["Mud Sac"]


def test_the_parts_are_built_ahead_and_out_of_sight(edit, scrapper, qtbot):
    author = edit(scrapper)
    focus = author.focus()
    qtbot.waitUntil(lambda: author.screen.preview.trial.unharmed is not None)
    tables = author.screen.findChildren(Table)
    assert ("components",) in [table.place.path for table in tables]
    assert not any(each.isVisible() for each in (*tables, author.screen.preview.trial))
    assert author.focus() is focus


def test_placeholders_are_dropped_in_the_form_and_all_else_is_kept(edit):
    author = edit(read_skyline(SKYLINE, "stub.machine.yaml"))
    assert b"TODO" in exported("skyline", author.document)
    author.click_problem("placeholder")
    author.click("Drop the placeholders")
    assert author.problems() == []
    assert author.screen.form.json is None
    assert "placeholders" not in words_on_show(author)
    written = exported("skyline", author.document)
    assert b"TODO" not in written and b"ownKey: kept" in written
    author.screen.edited.undo()
    assert len(author.problems()) == 1


def test_a_forgotten_part_goes_to_the_trash(edit, home):
    part = save_part("components", "Tusk", {"title": "Tusk"})
    author = edit("machine")
    author.turn("Components")
    author.add("components")
    menu = next(each for each in author.screen.findChildren(QMenu) if each.title() == "Forget a saved one")
    menu.actions()[0].trigger()
    menu.parent().close()
    assert not part.path.exists()
    assert "Tusk" in (home / "trash" / part.path.name).read_text()


def test_a_tab_says_when_its_file_is_gone_and_save_puts_it_back(edit, scrapper):
    author = edit(scrapper)
    author.click("Save")
    path = author.screen.path()
    path.unlink()
    author.screen.saving.look_at_file()
    words = words_on_show(author)
    assert "deleted or moved" in words and "Not saved" in words and "Load the file" not in words
    author.click("Save")
    assert path.exists() and "deleted or moved" not in words_on_show(author)


def test_saving_with_broken_json_points_at_the_line_until_it_is_mended(edit, scrapper):
    author = edit(scrapper)
    text = author.screen.form.json_page().text
    text.setFocus()
    text.go_to_line(2)
    author.press(Key.Key_Backspace)
    author.turn("About")
    author.click("Save")
    assert "is not in the file yet" in words_on_show(author)
    assert (author.focus(), text.faulty_line) == (text, 3)
    author.click("Discard this text")
    assert "is not in the file yet" not in words_on_show(author)
    assert text.faulty_line is None


def test_retitling_an_imported_component_keeps_the_id_that_its_file_has(edit, scrapper):
    author = edit(scrapper | {"foreign": {"elsewhere": {}}})
    author.fill("components.2.title", "Dish")
    assert (author.value("components.2.title"), author.value("components.2.id")) == ("Dish", "radar")
