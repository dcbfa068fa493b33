import json

import pytest

from skyline_desktop.statblocks.reading.documents import read_document
from tests.editor.author import CTRL, Key


@pytest.fixture
def author(edit, scrapper):
    return edit(scrapper | {"house_rule": {"glows": True}})


def type_after_title(author, text):
    """The title is on line 5."""
    author.turn("JSON")
    author.screen.form.json.reveal(("title",)).setFocus()
    author.press(Key.Key_Left)
    author.press(Key.Key_Left)
    author.type(text)
    author.screen.form.json.read()


def test_form_and_json_stay_in_step(author):
    author.fill("dnd5e.armor_class", "19")
    type_after_title(author, " Prime")
    assert json.loads(author.focus().toPlainText())["dnd5e"]["armor_class"] == 19
    assert author.value("title") == "Scrapper Prime"
    author.press(Key.Key_Z, CTRL)
    assert json.loads(author.focus().toPlainText())["title"] == "Scrapper"


def test_a_syntax_error_names_its_line_and_loses_nothing(author):
    type_after_title(author, '" oops "')
    assert author.problems()[0].startswith("JSON, line 5: this is not valid JSON")
    author.fill("dnd5e.armor_class", "19")
    assert author.screen.save() is False
    assert read_document(author.screen.path())["dnd5e"]["armor_class"] == 19
    assert author.screen.is_modified()
    author.click_problem("line 5")
    assert "oops" in author.focus().textCursor().block().text()
    author.click("Discard this text")
    assert json.loads(author.screen.form.json.text.toPlainText())["dnd5e"]["armor_class"] == 19
    assert not author.screen.is_modified()


def test_an_unknown_field_is_found_in_the_json_and_survives(author):
    author.click_problem("house_rule")
    assert "house_rule" in author.focus().textCursor().block().text()
    author.fill("title", "Other")
    author.click("Save")
    assert read_document(author.screen.path())["house_rule"] == {"glows": True}


def test_editing_the_json_keeps_a_picture_and_odd_spaces(edit, scrapper):
    extras = {"diagram": {"picture": {"data": "QUJD" * 500}}, "notes": "5\xa0ft\u2028on"}
    author = edit(scrapper | extras)
    type_after_title(author, "s")
    assert "QUJD" not in author.focus().toPlainText()
    assert author.document == scrapper | extras | {"title": "Scrappers"}


def test_the_kind_cannot_change(author):
    author.turn("JSON")
    author.screen.form.json.text.setPlainText('{"kind": "flexbot"}')
    author.turn("About")
    assert "must stay machine" in author.problems()[0]
    assert author.value("title") == "Scrapper"
