"""A campaign's fights, rests and awards, drawn as stops along a line."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from skyline_desktop.drawing.icons import icon
from skyline_desktop.drawing.theme import colors
from skyline_desktop.play.campaigns.words import EntryRow
from skyline_desktop.statblocks.vocabulary import single_spaced

_RAIL, _DOT = 22, 12


class EntryList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[EntryRow] = []
        self.now = 0
        self.setAccessibleName("Encounters, rests and awards, in order")
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, rows: list[EntryRow], now: int, current: int) -> None:
        self.blockSignals(True)
        self.rows, self.now = rows, now
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        for position, each in enumerate(rows):
            item = self.item(position) or QListWidgetItem(self)
            item.setText(", ".join(filter(None, (each.title, each.state, each.detail, each.warning))))
        self.setCurrentRow(current)
        self.blockSignals(False)
        self.viewport().update()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(120, 2 * self._view.fontMetrics().height() + 14)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        scheme, position, rect = colors(), index.row(), option.rect
        entry, is_next = self._view.rows[position], position == self._view.now
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(scheme.selection)
            painter.drawRoundedRect(rect, 6, 6)
        middle = QPointF(rect.left() + _RAIL, rect.center().y() + 0.5)
        top = rect.top() if position else middle.y()
        bottom = rect.bottom() + 1 if position + 1 < len(self._view.rows) else middle.y()
        painter.setPen(QPen(scheme.border, 2))
        painter.drawLine(QPointF(middle.x(), top), QPointF(middle.x(), bottom))
        painter.setPen(QPen(scheme.health if position < self._view.now else scheme.border, 1.5))
        painter.setBrush(scheme.panel)
        if is_next:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(scheme.accent)
        painter.drawEllipse(middle, _DOT, _DOT)
        icon(entry.icon, "on_accent" if is_next else "text").paint(
            painter, QRect(round(middle.x()) - 7, round(middle.y()) - 7, 14, 14)
        )
        height = self._view.fontMetrics().height()
        line = QRect(rect.left() + 2 * _RAIL, rect.top() + 7, rect.width() - 2 * _RAIL - 10, height)
        taken = self._text(painter, line, entry.state, scheme.accent if is_next else scheme.muted, right=True)
        self._text(painter, line.adjusted(0, 0, -taken - 8, 0), entry.title, scheme.text, bold=bool(entry.state))
        below = line.translated(0, height)
        self._text(painter, below, entry.warning or entry.detail, scheme.warning if entry.warning else scheme.muted)
        painter.restore()

    def _text(
        self, painter: QPainter, rect: QRect, text: str, color: QColor, *, bold: bool = False, right: bool = False
    ) -> int:
        """Returns its width."""
        font = QFont(self._view.font())
        font.setBold(bold)
        metrics = QFontMetrics(font)
        shown = metrics.elidedText(single_spaced(text), Qt.TextElideMode.ElideRight, rect.width())
        painter.setFont(font)
        painter.setPen(color)
        painter.drawText(rect, Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft, shown)
        return metrics.horizontalAdvance(shown)
