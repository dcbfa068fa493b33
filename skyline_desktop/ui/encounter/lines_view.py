"""A list of wrapped lines that stays quick with thousands of them. The preview and the log are both one."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QKeySequence, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from skyline_desktop.drawing.icons import paint_icon
from skyline_desktop.drawing.theme import colors
from skyline_desktop.play.panels.lines import Line

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _CHECK = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.CheckStateRole
_WRAP = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignVCenter.value
_MOVES = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}
_INDENT, _BOX, _CHIP = 16, 22, 54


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
        if role not in (_DISPLAY, _CHECK) or not index.isValid():
            return None
        line = self.line(index.row())
        if role == _DISPLAY:
            return " ".join(filter(None, (line.text, line.chip_label, line.chip)))
        return None if line.ticked is None else Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "LinesView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.paint_line(painter, option.rect, index.row())


class LinesView(QTableView):
    """Only the rows in sight are put into words and measured."""

    def __init__(self, describe: Callable[[Any], Line], name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.lines = LinesModel(describe, self)
        self._bold = QFont(self.font())
        self._bold.setBold(True)
        self._metrics = {False: self.fontMetrics(), True: QFontMetrics(self._bold)}
        self._least = self._metrics[False].height() + 6
        self.setModel(self.lines)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(self._least)
        self.verticalHeader().setDefaultSectionSize(self._least)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.setMinimumHeight(2 * self._least)

    def show_items(self, items: Sequence[Any], *, keep_place: bool = False) -> None:
        current, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self.lines.replace(items)
        self.verticalScrollBar().setValue(scrolled if keep_place else 0)
        self._fit_rows()
        if keep_place and 0 <= current < len(items):
            self.setCurrentIndex(self.lines.index(current))

    def texts(self) -> list[str]:
        return [self.lines.data(self.lines.index(row)) for row in range(self.lines.rowCount())]

    def chip_rect(self, rect: QRect) -> QRect:
        return QRect(rect.right() - _CHIP - 2, rect.center().y() - self._least // 2 + 2, _CHIP, self._least - 2)

    def _text_rect(self, rect: QRect, line: Line) -> QRect:
        right = _CHIP + 14 + self._metrics[False].horizontalAdvance(line.chip_label) if line.chip else 2
        if line.aside:
            right += self._metrics[False].horizontalAdvance(line.aside) + 8
        return rect.adjusted(3 + _INDENT * line.indented + _BOX * (line.ticked is not None), 0, -right, 0)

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
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if line.ticked is not None:
            box = QRectF(words.left() - _BOX + 1.5, rect.top() + (self._least - 13) // 2 + 0.5, 13, 13)
            painter.setPen(scheme.accent if line.ticked else scheme.muted)
            painter.setBrush(scheme.accent if line.ticked else scheme.inset)
            painter.drawRoundedRect(box, 3, 3)
            if line.ticked:
                paint_icon(painter, "check", box, scheme.on_accent)
        if line.chip:
            chip = self.chip_rect(rect)
            painter.setPen(scheme.accent if line.chip_lit else scheme.border)
            painter.setBrush(scheme.inset)
            painter.drawRoundedRect(QRectF(chip).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setFont(self.font())
            painter.setPen(scheme.accent if line.chip_lit else scheme.text)
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, line.chip)
            painter.setPen(scheme.muted)
            beside = QRect(rect.left(), chip.top(), chip.left() - rect.left() - 6, chip.height())
            painter.drawText(beside, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, line.chip_label)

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
