"""Deletes components, modules and actions, and mends whatever referred to them."""

from collections.abc import Sequence
from typing import NamedTuple

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import Reference, form_of, ids_in, list_name, records, references
from skyline_desktop.statblocks.schema import FieldPath, schema_at
from skyline_desktop.statblocks.validation.abilities import OUTCOME_DEEDS
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edits import items_at, text_at, with_listed, with_value

# With nothing left to name, these would mean "any part" or "all of it", or nothing at all.
_GONE_WITH_THEIR_LAST_NAME = ("Trigger", "Modifier", "Cover", "LooseWeapon", "SequenceStep")
_DONE_TO_A_PART = ("part_change", "healing", "damage")


class Removed(NamedTuple):
    document: Document
    mended: list[str]
    """The titles of what referred to the removed rows."""


def remove_rows(document: Document, path: FieldPath, rows: Sequence[int]) -> Removed:
    items, form, field = items_at(document, path), form_of(path), str(path[-1])
    document = with_value(document, path, [item for row, item in enumerate(items) if row not in rows] or None)
    if len(path) != len(form) + 1 or field not in ("components", "modules", "actions"):
        return Removed(document, [])
    gone = {text_at(items[row], "id") for row in rows}.difference(ids_in(value_at(document, form), field))
    if form:
        # Without its replacement, the variant has the base form's again.
        for item_id in gone:
            document = with_listed(document, (*form, f"without_{field}"), item_id, listed=False)
        gone.difference_update(ids_in(document, field))
    else:
        document = _without_changes(document, field, gone)

    def is_broken(link: Reference) -> bool:
        if link.name not in gone or list_name(document, link.target) != field or (form and link.form != form):
            return False
        is_removal = bool(link.form) and len(link.field) == 3
        return is_removal or link.name not in ids_in(value_at(document, link.form), field)

    mended: dict[str, None] = {}
    # One at a time, since mending a link moves those that follow it.
    while link := next(filter(is_broken, references(document)), None):
        owner = value_at(document, link.path[:2])
        mended[text_at(owner, "title") or text_at(owner, "name") or text_at(owner, "id")] = None
        document = _without_link(document, link)
    return Removed(document, list(filter(None, mended)))


def _without_changes(document: Document, field: str, gone: set[str]) -> Document:
    """A variant's change goes with what it changed. One that replaced it whole stands by itself."""
    for row, variant in records(document, "variants"):
        dropped = [each for each in gone if each not in items_at(variant, (f"without_{field}",))]
        changes = items_at(variant, (field,))
        kept = [change for change in changes if text_at(change, "id") not in dropped]
        if kept != changes:
            document = with_value(document, ("variants", row, field), kept or None)
    return document


def _without_link(document: Document, link: Reference) -> Document:
    holder = link.field[:-1]
    record = schema_at(document["kind"], holder).get("x-record")
    if others := [name for name in items_at(document, link.field) if name != link.name]:
        return with_value(document, link.field, others)
    if record in _GONE_WITH_THEIR_LAST_NAME:
        return _without(document, holder)
    for name in (link.field[-1], *(_DONE_TO_A_PART if link.path[-1] == "part" else ())):
        document = with_value(document, (*holder, name), None)
    if record == "Outcome" and not any(value_at(document, (*holder, deed)) for deed in OUTCOME_DEEDS):
        return _without(document, holder)
    return document


def _without(document: Document, path: FieldPath) -> Document:
    if isinstance(path[-1], str):
        return with_value(document, path, None)
    kept = [item for row, item in enumerate(items_at(document, path[:-1])) if row != path[-1]]
    return with_value(document, path[:-1], kept or None)
