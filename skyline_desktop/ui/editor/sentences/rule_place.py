"""Where a sentence's inputs read and write."""

from collections.abc import Mapping
from typing import Any

from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import references_to_state
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import edit_field, items_at, with_value
from skyline_desktop.ui.editor.variant_changes import in_full, with_item

# These only sort an action's fields. Any other record means something even while it is empty.
_SIDES = ("dnd5e", "cypher")


class RulePlace(Place):
    """A field of an action, a weapon or a component. In a variant, what it inherits reads as its own."""

    def __init__(self, item: Place, steps: FieldPath) -> None:
        super().__init__(item.edited, steps, item)
        self.item = item
        self._followers: dict[FieldPath, object] = {}
        if self.schema.get("x-figure") == "feet" and systems_of(self.edited.block) == ("ep2",):
            self.schema = self.schema | {"x-figure": "meters"}

    @property
    def value(self) -> Any:
        return value_at(in_full(self.edited.document, self.item.path), self.steps)

    def written(self, value: object) -> Document:
        document = changed(self.item, {self.steps: value})
        return self._with_followers(document, value) if self.steps[-2:] == ("effect", "title") else document

    def _with_followers(self, document: Document, title: object) -> Document:
        """The rules that name a state follow its title. They are remembered, as typing passes through other names."""
        before = self.edited.document
        paths = [path for path, name in self._followers.items() if value_at(before, path) == name]
        if not paths:
            paths = references_to_state(before, self.path)
        for path in paths if title else ():
            document = with_value(document, path, title)
        self._followers = {path: value_at(document, path) for path in paths}
        return document


def changed(item: Place, changes: Mapping[FieldPath, Any]) -> Document:
    """The document with these fields of the item set. None takes away a field, or a row of a list."""
    document, path = item.edited.document, item.path
    spelled_out = with_value(document, path, in_full(document, path))
    for steps, value in changes.items():
        spelled_out = _with_field(spelled_out, path + steps, value)
    return with_item(document, path, value_at(spelled_out, path))


def _with_field(document: Document, path: FieldPath, value: Any) -> Document:
    if value is None and isinstance(row := path[-1], int):
        rows = items_at(document, path[:-1])
        path, value = path[:-1], rows[:row] + rows[row + 1 :] or None
    holder = path[:-1]
    stays = holder[-1] not in _SIDES and value_at(document, holder) is not None
    document = edit_field(document, path, value)
    if stays and value_at(document, holder) is None:
        return with_value(document, holder, {})
    return document
