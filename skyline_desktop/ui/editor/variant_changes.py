"""A variant's component or action in full, as the author sees it, and as the file has it: only what differs."""

from itertools import zip_longest
from typing import Any

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath, Schema, child, schema_at
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edits import items_at, text_at, with_listed, with_value


class _NeedsReplacing(Exception):
    """Something of the base form's is gone, which a list of changes can't say."""


def in_full(document: Document, path: FieldPath) -> Any:
    """The item at this path, with whatever it inherits."""
    own, base = value_at(document, path), _base_of(document, path)
    if base is None or _is_listed(document, path, f"without_{path[2]}"):
        return own
    if path[2] == "components" and _is_listed(document, path, "without_explosions"):
        base = with_value(base, ("explosion",), None)
    return _merged(base, own)


def with_item(document: Document, path: FieldPath, item: Any) -> Document:
    """Stores an item that is given in full. A variant keeps what differs or, where that won't do, replaces it whole."""
    base = _base_of(document, path)
    if base is None:
        return with_value(document, path, item)
    variant, item_id, removed = path[:2], base["id"], f"without_{path[2]}"
    before, own = in_full(document, path), value_at(document, path)
    if _is_listed(document, path, removed):
        before, own = base, {"id": item_id}
    if path[2] == "components":
        defused = "explosion" in base and "explosion" not in item
        document = with_listed(document, (*variant, "without_explosions"), item_id, listed=defused)
        if defused:
            base = with_value(base, ("explosion",), None)
    try:
        changes = {"id": item_id} | _differences(base, before, item, own, schema_at(document["kind"], path))
    except _NeedsReplacing:
        return with_listed(with_value(document, path, item), (*variant, removed), item_id, listed=True)
    return with_listed(with_value(document, path, changes), (*variant, removed), item_id, listed=False)


def _base_of(document: Document, path: FieldPath) -> Document | None:
    if len(path) != 4 or path[0] != "variants" or not (item_id := text_at(document, *path, "id")):
        return None
    return next((item for item in items_at(document, path[2:3]) if text_at(item, "id") == item_id), None)


def _is_listed(document: Document, path: FieldPath, field: str) -> bool:
    return text_at(document, *path, "id") in items_at(document, (*path[:2], field))


def _merged(base: Any, own: Any, name: str = "") -> Any:
    """Follows ``models.variants``, but keeps what is half typed."""
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merged(base.get(key), value, key) for key, value in own.items()}
    if name == "damage" and isinstance(base, list) and isinstance(own, list) and not all(map(_is_whole_roll, own)):
        return [_merged(roll, change or {}) for roll, change in zip_longest(base, own)]
    return own


def _is_whole_roll(roll: object) -> bool:
    return isinstance(roll, dict) and "type" in roll and ("dice" in roll or "average" in roll)


def _differences(base: Document, before: Any, after: Document, own: Any, schema: Schema) -> Document:
    """What the variant stated already stays as it was written, unless that is what was edited."""
    found = {}
    for name in base | after:
        old, new, stated = base.get(name), after.get(name), value_at(own, (name,))
        field = child(schema, name)
        if new == value_at(before, (name,)):
            change = stated
        elif new == old:
            change = None
        elif isinstance(old, dict) and (isinstance(new, dict) or name in ("dnd5e", "cypher")):
            change = _differences(old, value_at(before, (name,)), new or {}, stated, field) or None
        elif new is None:
            change = [] if field.get("type") == "array" else field.get("default")
            if change is None:
                raise _NeedsReplacing
        elif _merged(old, new, name) != new:
            raise _NeedsReplacing
        else:
            change = new
        if change is not None:
            found[name] = change
    return found
