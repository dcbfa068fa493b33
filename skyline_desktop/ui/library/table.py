"""The list of stat blocks."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStaticText,
)
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.drawing.theme import colors
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, capitalized
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.storage.library.search import ratings_of
from skyline_desktop.ui.shell.menus import platform_keys
from skyline_desktop.ui.widgets import Index, tooltip

_ROOT = QModelIndex()
_DISPLAY, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_HORIZONTAL = Qt.Orientation.Horizontal
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_PADDING = 7
_NAME_AT_LEAST = 190


class Column(NamedTuple):
    id: str
    heading: str
    widest: str
    """A usual long value, which sets the width."""
    text: Callable[[Entry], str]


def _status(entry: Entry) -> str:
    if entry.cause:
        return "Unreadable"
    if entry.bundled:
        return "Bundled"
    if entry.copy:
        return "Draft copy" if entry.draft else "Copy"
    if not entry.native:
        return "YAML draft" if entry.draft else "YAML"
    return "Draft" if entry.draft else ""


def _status_color(entry: Entry) -> QColor:
    if entry.cause:
        return colors().danger
    return colors().warning if entry.draft or entry.copy else colors().muted


def _ratings(entry: Entry) -> str:
    return ", ".join(ratings_of(entry.challenge, entry.level))


COLUMNS = (
    Column("title", "Name", "", lambda entry: entry.title),
    Column("kind", "Kind", "Creature", lambda entry: "Player" if entry.player else entry.kind.capitalize()),
    Column("system", "System", "Eclipse Phase", lambda entry: ", ".join(map(SYSTEM_TITLES.__getitem__, entry.systems))),
    Column("challenge", "Challenge", "CR 1/2, Level 2", _ratings),
    Column("role", "Role", "Reconnaissance", lambda entry: entry.role or ""),
    Column("tags", "Tags", "sentry, escort, herd", lambda entry: ", ".join(entry.tags)),
    Column("status", "Status", "Unreadable", _status),
)
_STATUS = len(COLUMNS) - 1
# In the order in which a narrow list does without them.
_SPARED = [position for name in ("tags", "kind", "role") for position, each in enumerate(COLUMNS) if each.id == name]


class LibraryModel(QAbstractTableModel):
    """Rows are filtered and sorted before they come here: a proxy model would take ten times as long."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Entry] = []

    def set_rows(self, rows: list[Entry]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role == _DISPLAY and index.isValid():
            return COLUMNS[index.column()].text(self.rows[index.row()])
        if role == _TOOLTIP and index.isValid():
            entry = self.rows[index.row()]
            shown = entry.cause or COLUMNS[index.column()].text(entry)
            return tooltip(shown if index.column() or entry.bundled else f"{shown}\n{entry.file}")
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | None:
        return COLUMNS[section].heading if role == _DISPLAY and orientation == _HORIZONTAL else None


class LibraryTable(QTableView):
    opened = Signal()
    delete_pressed = Signal()
    chosen_changed = Signal()
    typed = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.chosen: list[Entry] = []
        """The selected rows, from the top."""
        self.empty_text = ""
        self._selected: set[int] = set()
        self._model = LibraryModel(self)
        self.setModel(self._model)
        self.setAccessibleName("Stat blocks")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setDefaultAlignment(_LEFT)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # With the table's own, the header would ask of every selected row whether its whole column is selected.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        self.doubleClicked.connect(self.opened)
        self.selectionModel().selectionChanged.connect(self._note_selection)
        self.selectionModel().currentRowChanged.connect(self._note_current)

    @property
    def rows(self) -> list[Entry]:
        return self._model.rows

    def current_entry(self) -> Entry | None:
        """The selected row that was reached last."""
        position = self.currentIndex().row()
        return self.rows[position] if position in self._selected else next(iter(self.chosen), None)

    def show_rows(self, rows: list[Entry], position: int) -> None:
        """A new list, with the row at ``position`` selected if there is one."""
        self._model.set_rows(rows)
        self._select([position] if position < len(rows) else [], position)
        self.scrollTo(self.currentIndex())

    def update_rows(self, rows: list[Entry]) -> None:
        """The same list after a change, with its selection and scrolling kept."""
        files, current = {entry.file for entry in self.chosen}, self.currentIndex().row()
        held = self.rows[current].file if current >= 0 else None
        scrolled = self.verticalScrollBar().value()
        top = self.rows[scrolled].file if 0 < scrolled < len(self.rows) else None
        self._model.set_rows(rows)
        positions = [position for position, entry in enumerate(rows) if entry.file in files]
        if rows and not positions and (files or current < 0):
            positions = [min(max(current, 0), len(rows) - 1)]
        first = positions[0] if positions else 0
        self._select(positions, next((position for position in positions if rows[position].file == held), first))
        self.updateGeometries()
        moved = (position for position, entry in enumerate(rows if top else ()) if entry.file == top)
        self.verticalScrollBar().setValue(next(moved, scrolled))

    def choose(self, files: Iterable[str]) -> bool:
        """Selects these and scrolls to them. False if none is in the list."""
        wanted = set(files)
        positions = [position for position, entry in enumerate(self.rows) if entry.file in wanted]
        if positions:
            self._select(positions, positions[0])
            self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
        return bool(positions)

    def _select(self, positions: list[int], current: int) -> None:
        selection, index = QItemSelection(), self._model.index
        among = set(positions)
        starts = (position for position in positions if position - 1 not in among)
        ends = (position for position in positions if position + 1 not in among)
        for start, end in zip(starts, ends, strict=True):
            selection.select(index(start, 0), index(end, _STATUS))
        model, scrolls = self.selectionModel(), self.hasAutoScroll()
        self.setAutoScroll(False)
        model.setCurrentIndex(index(current, 0), QItemSelectionModel.SelectionFlag.NoUpdate)
        self.setAutoScroll(scrolls)
        model.select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if not positions:
            self._note_selection()

    def _note_selection(self) -> None:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        self._selected = {position for span in spans for position in range(span.top(), span.bottom() + 1)}
        self.chosen = [self.rows[position] for position in sorted(self._selected)]
        self.chosen_changed.emit()

    def _note_current(self) -> None:
        # Qt would repaint two cells, and the mark of the current row lies outside them.
        self.viewport().update()
        if len(self.chosen) > 1:
            self._note_selection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and plain:
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Delete or QKeySequence(event.keyCombination()) in platform_keys("Del"):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        if search.strip() and search.isprintable():
            self.typed.emit(search)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        metrics, room = self.fontMetrics(), self.viewport().width()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 14)
        widths = [metrics.horizontalAdvance(column.widest) + 3 * _PADDING for column in COLUMNS]
        for position in _SPARED:
            if room - sum(widths[1:]) < _NAME_AT_LEAST:
                widths[position] = 0
        widths[0] = room - sum(widths[1:])
        for position, width in enumerate(widths):
            self.setColumnHidden(position, not width)
            self.setColumnWidth(position, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints whole rows. Through a delegate, Qt would call into Python eight times for each cell."""
        viewport, area = self.viewport(), event.rect()
        with QPainter(viewport) as painter:
            if not self.rows:
                painter.setPen(colors().muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(viewport.rect().adjusted(20, 0, -20, 0), flags, self.empty_text)
            elif (first := self.rowAt(max(0, area.top()))) >= 0:
                height, origin = self.rowHeight(first), self.rowViewportPosition(first)
                shown = list(
                    zip(islice(self.rows, first, None), range(origin, area.bottom() + 1, height), strict=False)
                )
                self._paint_backdrops(painter, shown, first, height)
                self._paint_texts(painter, shown, height)

    def _paint_backdrops(self, painter: QPainter, shown: list[tuple[Entry, int]], first: int, height: int) -> None:
        scheme, width, stripe = colors(), self.viewport().width(), self.palette().alternateBase()
        current = self.currentIndex().row() if self.hasFocus() else -1
        side, marks = QSize(height - 12, height - 12), {}
        for position, (entry, top) in enumerate(shown, first):
            if position in self._selected:
                painter.fillRect(0, top, width, height, scheme.selection)
            elif position % 2:
                painter.fillRect(0, top, width, height, stripe)
            if position == current:
                painter.fillRect(0, top, 3, height, scheme.accent)
            mark = ("error", "danger") if entry.cause else (entry.kind, "accent")
            if mark not in marks:
                marks[mark] = icon(*mark).pixmap(side, self.devicePixelRatioF())
            painter.drawPixmap(_PADDING, top + 6, marks[mark])

    def _paint_texts(self, painter: QPainter, shown: list[tuple[Entry, int]], height: int) -> None:
        scheme, font, inset = colors(), self.font().toString(), (height - self.fontMetrics().height()) // 2
        for position, column in enumerate(COLUMNS):
            if self.isColumnHidden(position):
                continue
            edge = self.columnViewportPosition(position)
            left = edge + (_PADDING if position else height + 2)
            width = edge + self.columnWidth(position) - left - _PADDING
            painter.setPen(scheme.muted if position else scheme.text)
            for entry, top in shown:
                if position == _STATUS:
                    painter.setPen(_status_color(entry))
                if not (entry.cause and 0 < position < _STATUS) and (text := column.text(entry)):
                    painter.drawStaticText(left, top + inset, _laid_out(text, width, font))
        painter.setPen(scheme.danger)
        left = self.columnWidth(0) + _PADDING
        width = self.columnViewportPosition(_STATUS) - left - _PADDING
        for entry, top in shown:
            if entry.cause:
                cause = entry.cause.removeprefix(entry.title).lstrip(":, ")
                painter.drawStaticText(left, top + inset, _laid_out(capitalized(cause), width, font))


@lru_cache(maxsize=2048)
def _laid_out(text: str, width: int, font_description: str) -> QStaticText:
    font = QFont()
    font.fromString(font_description)
    laid_out = QStaticText(QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width))
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    return laid_out
