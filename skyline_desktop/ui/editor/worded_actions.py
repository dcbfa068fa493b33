"""Finds the actions with a 5E text that an edit has touched, so that their text and figures can be kept alike."""

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import records
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edits import items_at, text_at
from skyline_desktop.ui.editor.variant_changes import in_full, with_item


def action_paths(document: Document) -> list[FieldPath]:
    """The base form's, and then each variant's."""
    forms: list[tuple[FieldPath, Document]] = [((), document)]
    forms += [(("variants", row), variant) for row, variant in records(document, "variants")]
    return [(*form, "actions", row) for form, holder in forms for row, _ in records(holder, "actions")]


def with_words_true(start: Document, last: Document, document: Document) -> tuple[Document, list[str]]:
    """Also the titles of the actions whose text gave way to their printed rules.

    ``last`` is the stat block before this edit, and ``start`` before the run of typing that the edit belongs to.
    """
    reworded: list[str] = []
    if all(last.get(name) is document.get(name) for name in ("actions", "variants")):
        return document, reworded
    for path in action_paths(document):
        edited = in_full(document, path)
        first, before = (_earlier(each, document, path) for each in (start, last))
        if not (first and before and text_at(first, "dnd5e", "text")) or before == edited:
            continue
        # The reader's many patterns take a while to compile.
        from skyline_desktop.ui.editor.sentences.printed_words import in_agreement
        from skyline_desktop.ui.editor.sentences.wording import VERBATIM

        action = in_agreement(first, before, edited, document)
        if action != edited:
            document = with_item(document, path, action)
        if value_at(edited, VERBATIM) and not value_at(action, VERBATIM):
            reworded.append(text_at(action, "title") or text_at(action, "id"))
    return document, reworded


def _earlier(earlier: Document, document: Document, path: FieldPath) -> Document | None:
    """The same action, by its id or else its row. None for one that was added, or whose variant has moved."""
    form = path[:-2]
    if form and text_at(earlier, *form, "id") != text_at(document, *form, "id"):
        return None
    ids = [text_at(each, "id") for each in items_at(earlier, path[:-1])]
    own, row = text_at(document, *path, "id"), int(path[-1])
    if ids[row : row + 1] != [own] and own in ids:
        row = ids.index(own)
    elif own not in ids and len(ids) != len(items_at(document, path[:-1])):
        return None
    found = in_full(earlier, (*path[:-1], row))
    return found if isinstance(found, dict) else None
