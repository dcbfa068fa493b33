"""The view that every table in the editor uses: cell editors, keys, and dragging."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QRectF,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from skyline_desktop.drawing.theme import colors
from skyline_desktop.statblocks.vocabulary import FIELD_SYSTEMS, Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.forms.form import page_around
from skyline_desktop.ui.editor.forms.inputs import ChoiceInput, Input, TextInput, input_for
from skyline_desktop.ui.editor.forms.marks import SEVERITY_ROLES
from skyline_desktop.ui.editor.forms.ticks import Ticks
from skyline_desktop.ui.editor.forms.words import choices
from skyline_desktop.ui.editor.sentences.rule_place import RulePlace
from skyline_desktop.ui.editor.tables.rows import ListModel
from skyline_desktop.ui.editor.variant_changes import in_full, with_item
from skyline_desktop.ui.widgets import Index

_LEAST_ROWS_SHOWN = 5
_LEAST_SHARE_FOR_NAMES, _USUAL_SHARE_FOR_NAMES = 0.2, 0.28
_LEAST_SHARE_OF_WORDS = 0.75
_CELL_PADDING = 14
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_F2)
_TAB_WAYS = {
    QAbstractItemDelegate.EndEditHint.EditNextItem: QAbstractItemView.CursorAction.MoveRight,
    QAbstractItemDelegate.EndEditHint.EditPreviousItem: QAbstractItemView.CursorAction.MoveLeft,
}
_Trigger = QAbstractItemView.EditTrigger


class RowsView(QTableView):
    dropped = Signal(object, int)
    """Items from elsewhere, and the row that they go before."""

    def __init__(self, rows: ListModel, rows_kept_free: int) -> None:
        super().__init__()
        self.rows, self._rows_kept_free = rows, rows_kept_free
        self._cell_editor: Input | None = None
        self._history_before_editing = 0
        self._by_mouse = self._pressed_selected = False
        self._drop_row: int | None = None
        self.setModel(rows)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName(rows.place.title)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setEditTriggers(_Trigger.DoubleClicked | _Trigger.EditKeyPressed | _Trigger.AnyKeyPressed)
        self.clicked.connect(self._edit_clicked)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for position, column in enumerate(rows.columns):
            if not column.width:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)

    def refresh(self) -> None:
        self.rows.refresh()
        self.fit_height()
        self._share_out_width()
        if self._cell_editor:
            self._cell_editor.refresh()

    def fit_height(self) -> None:
        """As many rows as the page has room for. It ignores the selected row's form, so rows stay under the pointer."""
        page = page_around(self)
        row_height = self.verticalHeader().defaultSectionSize()
        room = (page.height() if page else 0) // row_height - self._rows_kept_free
        shown = min(len(self.rows.cells), max(room, _LEAST_ROWS_SHOWN))
        self.setFixedHeight(
            self.horizontalHeader().sizeHint().height() + shown * row_height + 2 * self.frameWidth() + 2
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out_width()

    def _share_out_width(self) -> None:
        """In a narrow window words give way, and then whole columns. No heading or figure is cut while one can."""
        columns, document = self.rows.columns, self.rows.place.edited.document
        has_a_side = document["kind"] == "flexbot" or any(side in document for side in FIELD_SYSTEMS)
        shown = [at for at, each in enumerate(columns) if not (each.side and has_a_side and each.side not in document)]
        widths = {at: self._widths(at) for at in shown if columns[at].width}
        # The scroll bar's room is counted whether or not it shows, so that a new row drops no column.
        whole = self.width() - self.verticalScrollBar().sizeHint().width()
        room = whole * (1 - _LEAST_SHARE_FOR_NAMES)
        for at in sorted(widths, key=lambda at: -columns[at].spare):
            if columns[at].spare and self.isVisible() and sum(least for least, _ in widths.values()) > room:
                shown.remove(at)
                del widths[at]
        all_least, all_wanted = (sum(each[which] for each in widths.values()) for which in (0, 1))
        share = max(0, min(1, (whole * (1 - _USUAL_SHARE_FOR_NAMES) - all_least) / (all_wanted - all_least or 1)))
        squeeze = min(1, room / (all_least or 1))
        for at in range(len(columns)):
            self.setColumnHidden(at, at not in shown)
        for at, (least, wanted) in widths.items():
            self.setColumnWidth(at, int(least * squeeze + share * (wanted - least)))

    def _widths(self, position: int) -> tuple[int, int]:
        """The least that will do, and the most that is of use."""
        column, schema = self.rows.columns[position], self.rows.place_of(0, position).schema
        heading = self.horizontalHeader().sectionSizeFromContents(position).width()
        wanted = self.fontMetrics().horizontalAdvance("0" * column.width) + _CELL_PADDING
        least = wanted if schema.get("x-figure") == "dice" else int(wanted * _LEAST_SHARE_OF_WORDS)
        return max(heading, least), max(heading, wanted)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_out_width()

    def selected_rows(self) -> list[int]:
        return sorted({index.row() for index in self.selectionModel().selectedRows()})

    def select_rows(self, rows: Sequence[int], column: int | None = None) -> None:
        if not rows or rows[-1] >= len(self.rows.cells):
            return
        column = max(self.currentIndex().column(), 0) if column is None else column
        flag, model = QItemSelectionModel.SelectionFlag, self.selectionModel()
        model.setCurrentIndex(self.rows.index(rows[0], column), flag.NoUpdate)
        span = QItemSelection(self.rows.index(rows[0], 0), self.rows.index(rows[-1], 0))
        model.select(span, flag.ClearAndSelect | flag.Rows)
        self.scrollTo(self.currentIndex())

    def move_selected(self, before: int) -> None:
        rows = self.selected_rows()
        if rows and 0 <= before <= len(self.rows.cells):
            first = self.rows.move(rows, before)
            self.select_rows(range(first, first + len(rows)))

    def make_cell_editor(self, parent: QWidget, index: Index) -> QWidget:
        edited = self.rows.place.edited
        edited.end_typing()
        self._history_before_editing = edited.history.index()
        selected = self.selected_rows()
        place = self.rows.place_of(index.row(), index.column(), selected if index.row() in selected else ())
        editor = self._cell_editor = input_for(place, parent, one_line=True)
        editor.refresh()
        if isinstance(editor, ChoiceInput) and self._by_mouse:
            QTimer.singleShot(0, editor, editor.showPopup)
            editor.activated.connect(self.close_cell_editor)
        return editor

    def close_cell_editor(self) -> None:
        if self._cell_editor:
            self.closeEditor(self._cell_editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        escaped = hint == QAbstractItemDelegate.EndEditHint.RevertModelCache
        if editor is self._cell_editor:
            self._cell_editor = None
        if isinstance(editor, TextInput):
            editor.abandon() if escaped else editor.finish()
        if escaped:
            self.rows.place.edited.rewind_to(self._history_before_editing)
        way = _TAB_WAYS.get(hint) if len(self.selected_rows()) > 1 else None
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint if way else hint)
        self.rows.refresh()
        if way:
            # Qt would narrow the selection to one row.
            following = self.moveCursor(way, Qt.KeyboardModifier.NoModifier)
            self.selectionModel().setCurrentIndex(following, QItemSelectionModel.SelectionFlag.NoUpdate)
            self._edit_current()

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> QItemSelectionModel.SelectionFlag:
        """Picking a column keeps several rows selected, so that one edit can fill it in for all of them."""
        picks_column = isinstance(event, QMouseEvent) or (
            isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        )
        if picks_column and isinstance(event, QInputEvent) and not event.modifiers() and index.column() > 0:
            selected = self.selected_rows()
            if len(selected) > 1 and index.row() in selected:
                return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def forget_cell_editor(self, editor: QWidget) -> None:
        if editor is self._cell_editor:
            self._cell_editor = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_mouse = True
        self._pressed_selected = not event.modifiers() and self.rowAt(int(event.position().y())) in self.selected_rows()
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._by_mouse = False
        is_plain = not event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
        if self._is_on_needs() and is_plain and (event.key() in _OPENING_KEYS or event.text().isalnum()):
            self._tick_needs(event.text().strip())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._cell_editor:
            self._edit_current()
        else:
            super().keyPressEvent(event)

    def _edit_clicked(self, index: Index) -> None:
        """Qt's own edit on a second click waits for a double click, and drops the keys typed meanwhile."""
        if self._pressed_selected and self._is_on_needs():
            self._tick_needs()
        elif self._pressed_selected and index.column() > 0:
            self._edit_current()

    def _is_on_needs(self) -> bool:
        index = self.currentIndex()
        return index.isValid() and self.rows.columns[index.column()].steps == ("needs",)

    def _tick_needs(self, letters: str = "") -> None:
        index = self.currentIndex()
        place = _Needs(self.rows.place, index.row(), self.selected_rows())
        below = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
        Ticks(place, choices(place) or {}, self).open_at(below, letters)

    def _edit_current(self) -> None:
        if not self._cell_editor and self.rows.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self.rows.items_in(event.mimeData().text())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # For its scrolling near the edges.
        super().dragMoveEvent(event)
        self._show_drop(self._row_before(event))
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self._show_drop(None)
        if event.source() is self:
            self.move_selected(self._row_before(event))
        else:
            self.dropped.emit(self.rows.items_in(event.mimeData().text()), self._row_before(event))
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_row is not None:
            last = len(self.rows.cells) - 1
            y = self.rowViewportPosition(min(self._drop_row, last)) + self.rowHeight(last) * (self._drop_row > last)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(y - 1, 0), self.viewport().width(), 2, colors().accent)

    def _row_before(self, event: QDropEvent) -> int:
        row = self.rowAt(int(event.position().y()) + self.verticalHeader().defaultSectionSize() // 2)
        return len(self.rows.cells) if row < 0 else row

    def _show_drop(self, row: int | None) -> None:
        self._drop_row = row
        self.viewport().update()


class _Needs(RulePlace):
    """What is ticked in one row is set in all that are selected."""

    def __init__(self, table: Place, row: int, selected: Sequence[int]) -> None:
        super().__init__(table.at((row,)), ("needs",))
        self._paths = [(*table.path, each) for each in {row, *selected}]

    def written(self, value: object) -> Document:
        document = self.edited.document
        for path in self._paths:
            document = with_item(document, path, with_value(in_full(document, path), self.steps, value))
        return document


class _Cells(QStyledItemDelegate):
    """A cell's editor is the form's own input, which reads and writes the document as it is typed in."""

    def __init__(self, view: RowsView) -> None:
        super().__init__(view)
        self._view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return self._view.make_cell_editor(parent, index)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._view.forget_cell_editor(editor)
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        pass

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        pass

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        severity = self._view.rows.cells[index.row()][index.column()].severity
        if severity:
            style = Qt.PenStyle.DashLine if severity == "hint" else Qt.PenStyle.SolidLine
            painter.setPen(QPen(getattr(colors(), SEVERITY_ROLES[severity]), 1, style))
            painter.drawRect(QRectF(option.rect).adjusted(1, 1, -2, -2))
