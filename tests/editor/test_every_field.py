"""Walks the schemas: every field can be reached and changed in the form."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox

from skyline_desktop.statblocks.reading.documents import new_document, path_text, value_at
from skyline_desktop.statblocks.schema import expanded
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.forms.inputs import NeedsInput
from skyline_desktop.ui.editor.tables.table_view import RowsView
from tests.editor.author import CTRL, Key

# The file's kind and version are not the author's to choose, and `foreign` only carries other formats' data through.
NO_FIELD = {("kind",), ("format_version",), ("foreign",)}
# One file dialog sets both; test_preview.py goes through it.
PICTURE = {("diagram", "picture", "media_type"), ("diagram", "picture", "data")}
ABILITY_FIELDS = {
    "cooldown", "trigger", "only_if", "move", "area", "volley", "delay", "sequence", "modifiers", "outcomes", "zone",
    "weapon", "cover", "without_components", "without_actions", "without_explosions", "edge", "effort",
}  # fmt: skip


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


def with_room_for(document, path):
    """Has the rows and the switched-on groups that lead to the field, and something for links to point at."""
    for length, step in enumerate(path, 1):
        if (isinstance(step, int) or step in ("explosion", "arc")) and value_at(document, path[:length]) is None:
            document = with_value(document, path[:length], {})
    if path[-1] == "needs":
        # A creature has no components, so all that its form can do is untick one.
        return with_value(document, path, ["gone"])
    return with_value(document, path, 1) if path[-1] == "fire" else document


def change(author, widget, schema):
    if isinstance(widget, RowsView):
        author.press(Key.Key_Space if schema.get("type") == "boolean" else Key.Key_F2)
        if schema.get("type") == "boolean":
            return
        widget = author.focus()
    if isinstance(widget, QComboBox):
        author.press(Key.Key_End if widget.currentIndex() < widget.count() - 1 else Key.Key_Home)
    elif isinstance(widget, QAbstractButton | NeedsInput):
        if schema.get("enum"):
            author.press(Key.Key_Right)
        author.press(Key.Key_Space)
    else:
        author.press(Key.Key_A, CTRL)
        author.type("3")
        author.screen.edited.finish()


@pytest.mark.parametrize("kind", ["machine", "flexbot", "creature"])
def test_every_field_of_the_schema_can_be_edited(edit, kind):
    start = new_document(kind) | ({"modules": [{"id": "one"}]} if kind == "flexbot" else {})
    author = edit(start)
    edited, unreached, walked = author.screen.edited, [], 0
    for path, schema in leaves(expanded(kind)):
        new = (
            path == ("level",) or path[-2:] == ("cypher", "ignores_armor") or (kind, path[0]) == ("flexbot", "actions")
        )
        if path in NO_FIELD | PICTURE or new or ABILITY_FIELDS.intersection(path):
            continue
        walked += 1
        edited.commit(with_room_for(start, path), "Make room")
        before = value_at(edited.document, path)
        widget = author.screen.form.go_to(path)
        assert author.screen.form.json is None, f"{path_text(path)} has no field"
        assert widget.isVisible(), path_text(path)
        change(author, widget, schema)
        if value_at(edited.document, path) == before:
            unreached.append(path_text(path))
        if isinstance(widget, RowsView):
            widget.close_cell_editor()
    assert unreached == []
    assert walked > 50
