"""Walks the schemas: every field can be reached and changed in the form."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from skyline_desktop.statblocks.reading.documents import new_document, path_text, value_at
from skyline_desktop.statblocks.schema import expanded, schema_at
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.sentences.chips import ChoiceChip, SeveralChip
from skyline_desktop.ui.editor.sentences.composing import compose, kinds_of
from skyline_desktop.ui.editor.sentences.offers import offers_for
from skyline_desktop.ui.editor.sentences.phrasebook import CHOICE_WORDS, DECIDED_BY, PHRASES
from skyline_desktop.ui.editor.tables.table_view import RowsView
from tests.editor.author import CTRL, Key

KINDS = ["machine", "flexbot", "creature"]
# The file's kind and version are not the author's to choose, and `foreign` only carries other formats' data through.
NO_FIELD = {("kind",), ("format_version",), ("foreign",)}
# One file dialog sets both; test_preview.py goes through it.
PICTURE = {("diagram", "picture", "media_type"), ("diagram", "picture", "data")}
IN_SENTENCES = ("Action", "Weapon", "Component", "Variant")


def leaves(schema, path=()):
    if "properties" in schema:
        for name, inner in schema["properties"].items():
            yield from leaves(inner, (*path, name))
    elif "properties" in schema.get("items", ()):
        yield from leaves(schema["items"], (*path, 0))
    elif schema.get("x-figure") in ("multipliers", "skills"):
        yield (*path, "fire"), schema["additionalProperties"]
    else:
        yield path, schema


def owner_of(kind, path):
    """The path of the action, weapon, component or variant whose sentences have this field."""
    for length in range(len(path) - 1, 0, -1):
        record = schema_at(kind, path[:length]).get("x-record")
        if record in IN_SENTENCES:
            worded = (steps for clause in PHRASES[record] for steps in clause.fields)
            return path[:length] if any(path[length:][: len(steps)] == steps for steps in worded) else None
    return None


def with_room_for(document, path, schema):
    """Has the rows that lead to the field, and a broken link to mend."""
    for length, step in enumerate(path, 1):
        if isinstance(step, int) and value_at(document, path[:length]) is None:
            document = with_value(document, path[:length], {})
    if "x-refers" in schema.get("items", ()):
        return with_value(document, path, ["gone"])
    return with_value(document, path, 1) if path[-1] == "fire" else document


def change(author, widget, schema):
    if isinstance(widget, RowsView):
        author.press(Key.Key_Space if schema.get("type") == "boolean" else Key.Key_F2)
        if schema.get("type") == "boolean":
            return
        widget = author.focus()
    if isinstance(widget, SeveralChip):
        author.press(Key.Key_Down)
        QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    elif isinstance(widget, QComboBox):
        author.press(Key.Key_End if widget.currentIndex() < widget.count() - 1 else Key.Key_Home)
    elif isinstance(widget, QAbstractButton):
        if schema.get("enum"):
            author.press(Key.Key_Right)
        author.press(Key.Key_Space)
    else:
        author.press(Key.Key_A, CTRL)
        author.type("3")
        author.screen.edited.finish()


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_of_the_schema_can_be_edited(edit, kind):
    start = new_document(kind) | {"actions": [{"id": "first"}, {"id": "other"}]}
    if kind != "creature":
        start["modules" if kind == "flexbot" else "components"] = [{"id": "one"}, {"id": "two"}]
    author = edit(start)
    edited, unreached, walked = author.screen.edited, [], set()
    for path, schema in leaves(expanded(kind)):
        # The same records nest in many places. The next test reaches them in all, and this one edits each once.
        owner = owner_of(kind, path)
        is_nested = owner and len(path) > len(owner) + 1 and kind == "machine" and path[0] != "variants"
        key = (schema_at(kind, path[:-1])["x-record"], path[-1]) if is_nested else path
        if owner and not is_nested:
            key = path[: len(owner) + 1]
        if path in NO_FIELD | PICTURE or key in walked or (kind == "creature" and schema.get("x-refers") == "parts"):
            continue
        walked.add(key)
        edited.commit(with_room_for(start, path, schema), "Make room")
        before = value_at(edited.document, path)
        widget = author.screen.form.go_to(path)
        assert author.screen.form.json is None, f"{path_text(path)} has no field"
        assert widget.isVisible(), path_text(path)
        change(author, widget, schema)
        if isinstance(widget, ChoiceChip) and value_at(edited.document, path) == before:
            change(author, widget, schema)
        if value_at(edited.document, path) == before:
            unreached.append(path_text(path))
        if isinstance(widget, RowsView):
            widget.close_cell_editor()
    assert unreached == []
    assert len(walked) > 50


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_of_an_ability_has_one_place_in_a_sentence(kind):
    for path, _ in leaves(expanded(kind)):
        if owner := owner_of(kind, path):
            steps = path[len(owner) :]
            sentences = compose(schema_at(kind, owner), {}, frozenset({"5e"}), held=steps)
            assert [slot.steps for each in sentences for slot in each.slots].count(steps) == 1, path_text(path)


@pytest.mark.parametrize("record", ["actions", "components"])
def test_the_menus_lead_to_every_field_of_an_ability(record):
    """Takes every offer, and then every offer and choice of kind that this opens, until nothing new turns up."""
    schema, has = schema_at("machine", (record, 0)), frozenset({"5e"})
    reached, tried, waiting = set(), set(), [({}, ())]

    def field_of(steps):
        return schema_at("machine", (record, 0, *steps[:-1]))["x-record"], steps[-1]

    def follow(key, item, changes, held):
        if key not in tried:
            tried.add(key)
            for steps, value in changes.items():
                item = with_value(item, steps, value)
            waiting.append((item, held))

    for item, held in waiting:
        for sentence in compose(schema, item, has, held):
            for slot in sentence.slots:
                reached.add(field_of(slot.steps))
                if slot.steps[-1] == DECIDED_BY.get(slot.record.name, "kind"):
                    for choice in slot.names:
                        follow((slot.record.name, choice), item, {slot.steps: choice}, ())
            for offer in offers_for(sentence, has, lambda steps: {"one": "One"}):
                named = offer.opens[:-1] if isinstance(offer.opens[-1], int) else offer.opens
                follow((field_of(named), offer.title), item, offer.changes, offer.opens)
    worded = (steps for steps, _ in leaves(schema) if owner_of("machine", (record, 0, *steps)))
    assert set(map(field_of, worded)) - reached == set()


def test_every_choice_has_words():
    for path, schema in leaves(expanded("machine")):
        record = schema_at("machine", path[:-1]).get("x-record")
        listed = schema.get("items", schema).get("enum")
        words = CHOICE_WORDS.get(f"{record}.{path[-1]}") or CHOICE_WORDS.get(path[-1])
        if path[-1] == "kind":
            words = kinds_of(record)
        if listed and words:
            assert set(words) == set(listed), path_text(path)
