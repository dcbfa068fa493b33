"""A stat block's name–figure pairs, as a table model."""

from collections.abc import Callable, Sequence
from typing import Any

from skyline_desktop.statblocks.parts import ReadyMade
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document, damage_type
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.forms.words import key_schema
from skyline_desktop.ui.editor.tables.rows import ListModel


class PairsModel(ListModel):
    """Multipliers by damage type, or skills by name. Each row is an item with a ``name`` and a ``figure``."""

    def items(self) -> list[Any]:
        pairs = self.place.value
        return [{"name": name, "figure": figure} for name, figure in pairs.items()] if isinstance(pairs, dict) else []

    def place_of(self, row: int, column: int, also: Sequence[int] = ()) -> Place:
        items = self.items()
        name = items[row]["name"] if row < len(items) else ""
        return (
            _PairFigure(self.place.edited, (name,), self.place) if column else _PairName(self.place, name, self._folded)
        )

    def row_path(self, row: int) -> FieldPath:
        return self.place_of(row, 1).path

    def row_of(self, step: str | int) -> int | None:
        return next((row for row, item in enumerate(self.items()) if item["name"] == step), None)

    def unused_names(self) -> list[str]:
        taken = {item["name"] for item in self.items()}
        return [name for name in key_schema(self.place.schema)["examples"] if name not in taken]

    def insert(self, row: int, new: list[Any], label: str) -> None:
        """A name that is here already takes the new figure."""
        pasted = {self._folded(item["name"]): item["figure"] for item in new}
        items = [item | {"figure": pasted.pop(item["name"], item["figure"])} for item in self.items()]
        items[row:row] = [{"name": name, "figure": figure} for name, figure in pasted.items()]
        self._store(items, label)

    def start(self, starter: ReadyMade) -> None:
        self.insert(len(self.items()), [starter.item], "Add")

    def remove(self, rows: Sequence[int]) -> None:
        self._store([item for row, item in enumerate(self.items()) if row not in rows], "Delete")

    def duplicate(self, rows: Sequence[int]) -> None:
        copies = [item | {"name": name} for item, name in zip(self.picked(rows), self.unused_names(), strict=False)]
        self.insert(rows[-1] + 1, copies, "Duplicate")

    def items_in(self, text: str) -> list[Any]:
        items = super().items_in(text)
        return [item for item in items if isinstance(item.get("name"), str) and item.get("figure") is not None]

    def _folded(self, name: str) -> str:
        return damage_type(name) if self.place.schema["x-figure"] == "multipliers" else name.strip().lower()

    def _store(self, items: list[Any], label: str) -> None:
        pairs = {item["name"]: item["figure"] for item in items}
        self._commit(with_value(self.place.edited.document, self.place.path, pairs or None), label)


class _PairFigure(Place):
    @property
    def title(self) -> str:
        return f"{self.steps[0]}".capitalize()

    def written(self, value: object) -> Document:
        """Clearing the figure to type another must not take the row away."""
        return self.edited.document if value is None else super().written(value)


class _PairName(Place):
    live = False

    def __init__(self, table: Place, name: str, folded: Callable[[str], str]) -> None:
        super().__init__(table.edited, (name,), table)
        self._table, self._folded = table, folded
        self.schema = key_schema(table.schema)

    @property
    def value(self) -> object:
        return self.steps[0]

    def written(self, value: object) -> Document:
        old, new, pairs = self.steps[0], self._folded(str(value)), self._table.value or {}
        if value is None or new == old or old not in pairs:
            return self.edited.document
        if new in pairs:
            self.edited.notified.emit(f"“{new}” is listed already.", "warning")
            return self.edited.document
        self.steps = (new,)
        renamed = {new if name == old else name: figure for name, figure in pairs.items()}
        return with_value(self.edited.document, self._table.path, renamed)
