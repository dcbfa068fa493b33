"""A list in a stat block, as a table model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont

from skyline_desktop.drawing.theme import colors
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.parts import ReadyMade
from skyline_desktop.statblocks.reading.files import ReadError, json_text, parse_json
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.problems import Severity
from skyline_desktop.statblocks.vocabulary import Document, single_spaced
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import edit_field, insert_items, items_at, with_ready_made, with_value
from skyline_desktop.ui.editor.forms.inputs import is_ticked, needed
from skyline_desktop.ui.editor.forms.marks import help_for, severity_icon
from skyline_desktop.ui.editor.forms.words import choices, shown
from skyline_desktop.ui.editor.removing import remove_rows
from skyline_desktop.ui.widgets import Index, shortened, tooltip

_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole
_FOREGROUND = Qt.ItemDataRole.ForegroundRole
_FONT = Qt.ItemDataRole.FontRole
_CHECK = Qt.ItemDataRole.CheckStateRole
_DECORATION = Qt.ItemDataRole.DecorationRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole
_HORIZONTAL = Qt.Orientation.Horizontal
_ROW_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Column(NamedTuple):
    """``width`` is in letters; 0 shares out what is left. ``side`` hides it where the block lacks that system."""

    steps: FieldPath
    title: str
    width: int = 0
    side: str | None = None
    spare: int = 0
    """Above 0, the row's form has this field too, and a narrow table drops the column: the highest first."""


class Cell(NamedTuple):
    text: str
    derived: bool
    ticked: bool | None
    severity: Severity | None
    row_severity: Severity | None


def rows_text(list_name: object, items: Sequence[object]) -> str:
    """Rows as the clipboard and a drag carry them: plain JSON, so they also cross to another window."""
    return json_text({str(list_name): list(items)})


class ListModel(QAbstractTableModel):
    def __init__(self, place: Place, columns: Sequence[Column], parent: QObject) -> None:
        super().__init__(parent)
        self.place, self.columns = place, columns
        self.cells: list[list[Cell]] = []
        self._refreshing = False
        self._derived_font = QFont()
        self._derived_font.setItalic(True)
        self._flags = [_ROW_FLAGS | _editing_flag(self.place_of(0, column)) for column in range(len(columns))]

    def items(self) -> list[Any]:
        return items_at(self.place.edited.document, self.place.path)

    def place_of(self, row: int, column: int, also: Sequence[int] = ()) -> Place:
        """What is set there is set in the rows ``also`` too, unless it is a name."""
        steps = self.columns[column].steps
        return _Several(self.place, row, also if column else (), steps)

    def row_path(self, row: int) -> FieldPath:
        return (*self.place.path, row)

    def row_of(self, step: str | int) -> int | None:
        return step if isinstance(step, int) and step < len(self.cells) else None

    def insert(self, row: int, new: list[Any], label: str) -> None:
        if self._has_room(len(new)):
            self._commit(insert_items(self.place.edited.document, self.place.path, row, new), label)

    def _has_room(self, count: int) -> bool:
        most = self.place.schema["maxItems"]
        if len(self.items()) + count > most:
            self.place.edited.notified.emit(f"{self.place.title}: the limit is {most:,}.", "warning")
            return False
        return True

    def duplicate(self, rows: Sequence[int]) -> None:
        self.insert(rows[-1] + 1, [item for item in self.picked(rows) if isinstance(item, dict)], "Duplicate")

    def remove(self, rows: Sequence[int]) -> None:
        document, mended = remove_rows(self.place.edited.document, self.place.path, rows)
        self._commit(document, "Delete")
        if mended:
            names = shortened(listing(mended), 200)
            self.place.edited.notified.emit(f"Deleted, and taken out of {names}. Undo brings it all back.", "info")

    def start(self, starter: ReadyMade) -> None:
        if self._has_room(len(starter.needs) + 1):
            self._commit(with_ready_made(self.place.edited.document, self.place.path, starter), "Add")

    def move(self, rows: Sequence[int], before: int) -> int:
        """Returns where the first of them ends up."""
        items = self.items()
        staying = [item for row, item in enumerate(items) if row not in rows]
        first = before - sum(row < before for row in rows)
        moved = [*staying[:first], *self.picked(rows), *staying[first:]]
        if moved != items:
            self._store(moved, "Reorder")
        return first

    def picked(self, rows: Sequence[int]) -> list[Any]:
        items = self.items()
        return [items[row] for row in rows]

    def items_in(self, text: str) -> list[Any]:
        """The rows in copied text that belong in this table."""
        try:
            copied = parse_json(text, "The clipboard")
        except ReadError:
            return []
        items = copied.get(self.place.path[-1]) if isinstance(copied, dict) else None
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            return []
        return [tidy(item, self.place.schema.get("items", {})) for item in items]

    def refresh(self) -> None:
        if self._refreshing:
            # Removing a row closes its cell editor and moves the selection, and either may come back here.
            return
        self._refreshing = True
        try:
            self._take([self._row(row) for row in range(len(self.items()))])
        finally:
            self._refreshing = False

    def _take(self, new: list[list[Cell]]) -> None:
        old = self.cells
        if len(new) > len(old):
            self.beginInsertRows(_ROOT, len(old), len(new) - 1)
            self.cells = old + new[len(old) :]
            self.endInsertRows()
        elif len(new) < len(old):
            self.beginRemoveRows(_ROOT, len(new), len(old) - 1)
            self.cells = old[: len(new)]
            self.endRemoveRows()
        self.cells = new
        for row, (before, after) in enumerate(zip(old, new, strict=False)):
            if before != after:
                self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.columns) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self._flags[index.column()] if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation == _HORIZONTAL and role == _DISPLAY:
            return self.columns[section].title
        if orientation == _HORIZONTAL and role == _TOOLTIP:
            place = self.place_of(0, section)
            return tooltip(f"{place.title}. {place.schema.get('description', '')}")
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if not index.isValid():
            return None
        cell = self.cells[index.row()][index.column()]
        if role == _DISPLAY:
            return cell.text
        if role == _FOREGROUND:
            return colors().muted if cell.derived else None
        if role == _FONT:
            # A selected row has one text colour, so grey alone would not tell a derived figure there.
            return self._derived_font if cell.derived else None
        if role == _CHECK and cell.ticked is not None:
            return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        if role == _DECORATION and cell.row_severity:
            return severity_icon(cell.row_severity)
        if role == _TOOLTIP:
            problem = cell.row_severity and self.place.edited.problem_at(self.row_path(index.row()))
            return tooltip(problem.message) if problem else help_for(self.place_of(index.row(), index.column()))
        return None

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """Ticks only: a cell's editor writes to the document by itself."""
        if not index.isValid() or role != _CHECK:
            return False
        place = self.place_of(index.row(), index.column())
        place.set_unless_usual(not is_ticked(place))
        return True

    def mimeTypes(self) -> list[str]:
        return ["text/plain"]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setText(rows_text(self.place.path[-1], self.picked(sorted({index.row() for index in indexes}))))
        return dragged

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def _row(self, row: int) -> list[Cell]:
        worst = self.place.edited.problem_at(self.row_path(row))
        cells = [_cell(self.place_of(row, column)) for column in range(len(self.columns))]
        return [cells[0]._replace(row_severity=worst.severity if worst else None), *cells[1:]]

    def _store(self, items: list[Any], label: str) -> None:
        self._commit(with_value(self.place.edited.document, self.place.path, items or None), label)

    def _commit(self, document: Document, label: str) -> None:
        self.place.edited.commit(document, f"{label} in {self.place.title}", self.place.path)


class _Several(Place):
    def __init__(self, table: Place, row: int, also: Sequence[int], steps: FieldPath) -> None:
        super().__init__(table.edited, (row, *steps), table)
        self._table, self._rows = table, (*also, row)

    def written(self, value: object) -> Document:
        document = self.edited.document
        for row in self._rows:
            document = edit_field(document, (*self._table.path, row, *self.steps[1:]), value)
        return document


def _editing_flag(place: Place) -> Qt.ItemFlag:
    if place.path[-1] == "needs":
        # The view opens a list of ticks for it, which Tab must pass without opening.
        return Qt.ItemFlag.NoItemFlags
    return Qt.ItemFlag.ItemIsUserCheckable if place.schema.get("type") == "boolean" else Qt.ItemFlag.ItemIsEditable


def _cell(place: Place) -> Cell:
    value, problem = place.value, place.problem
    severity = problem.severity if problem else None
    if place.schema.get("type") == "boolean":
        return Cell("", False, is_ticked(place), severity, None)
    if place.path[-1] == "needs":
        names = choices(place) or {}
        text = ", ".join(names.get(each, f"{each} (missing)") for each in needed(place))
    elif place.path[-1] == "module" and isinstance(value, str):
        text = (choices(place) or {}).get(value, f"{value} (missing)")
    else:
        text = shown(place.fallback if value is None else value, place.schema)
    return Cell(single_spaced(text[:200]), value is None, None, severity, None)
