"""A list of wrapped lines that stays quick with thousands of them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from skyline_desktop.drawing.theme import colors
from skyline_desktop.play.panels.lines import Line
from skyline_desktop.ui.encounter.column_view import ColumnView
from skyline_desktop.ui.widgets import Index

_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole
_WRAP = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignVCenter.value
_MOVES = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}
_INDENT = 16


class LinesModel(QAbstractListModel):
    def __init__(self, describe: Callable[[Any], Line], parent: QWidget) -> None:
        super().__init__(parent)
        self.items: Sequence[Any] = ()
        self._describe = describe
        self._lines: dict[int, Line] = {}

    def replace(self, items: Sequence[Any]) -> None:
        self.beginResetModel()
        self.items, self._lines = items, {}
        self.endResetModel()

    def line(self, row: int) -> Line:
        if row not in self._lines:
            self._lines[row] = self._describe(self.items[row])
        return self._lines[row]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return self.line(index.row()).text if role == _DISPLAY and index.isValid() else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "LinesView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.paint_line(painter, option.rect, index.row())


class LinesView(ColumnView):
    """Only the rows in sight are put into words and measured."""

    def __init__(self, describe: Callable[[Any], Line], name: str, parent: QWidget | None = None) -> None:
        super().__init__(name, parent)
        self.lines = LinesModel(describe, self)
        self._bold = QFont(self.font())
        self._bold.setBold(True)
        self._metrics = {False: self.fontMetrics(), True: QFontMetrics(self._bold)}
        self._least = self._metrics[False].height() + 6
        self.setModel(self.lines)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.verticalHeader().setMinimumSectionSize(self._least)
        self.verticalHeader().setDefaultSectionSize(self._least)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.setMinimumHeight(2 * self._least)

    def show_items(self, items: Sequence[Any]) -> None:
        self.lines.replace(items)
        self.verticalScrollBar().setValue(0)
        self._fit_rows()

    def texts(self) -> list[str]:
        return [self.lines.data(self.lines.index(row)) for row in range(self.lines.rowCount())]

    def _text_rect(self, rect: QRect, line: Line) -> QRect:
        right = self._metrics[False].horizontalAdvance(line.aside) + 10 if line.aside else 2
        return rect.adjusted(_INDENT + 3 if line.indented else 3, 0, -right, 0)

    def _fit_rows(self) -> None:
        size = self.viewport().size()
        row = max(0, self.rowAt(0))
        room = size.height() - min(0, self.rowViewportPosition(row))
        while room > 0 and row < len(self.lines.items) and self.isVisible():
            line = self.lines.line(row)
            width = self._text_rect(QRect(0, 0, size.width(), 1), line).width()
            height = max(
                self._least, self._metrics[line.bold].boundingRect(0, 0, width, 0, _WRAP, line.text).height() + 6
            )
            if height != self.rowHeight(row):
                self.setRowHeight(row, height)
            room, row = room - height, row + 1

    def paint_line(self, painter: QPainter, rect: QRect, row: int) -> None:
        line, scheme = self.lines.line(row), colors()
        ink, words = getattr(scheme, line.ink), self._text_rect(rect, line)
        if self.hasFocus() and row == self.currentIndex().row():
            painter.fillRect(rect, scheme.selection)
        if line.aside:
            painter.setFont(self.font())
            painter.setPen(scheme.muted)
            first = QRect(rect.left(), rect.top(), rect.width() - 4, self._least)
            painter.drawText(first, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, line.aside)
        font = QFont(self._bold if line.bold else self.font())
        font.setStrikeOut(line.struck)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(words, _WRAP, line.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText("\n".join(self.texts()))
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.setCurrentIndex(self.lines.index(0 if event.key() == Qt.Key.Key_Home else len(self.lines.items) - 1))
        elif event.key() in _MOVES:
            super().keyPressEvent(event)
        else:
            event.ignore()
