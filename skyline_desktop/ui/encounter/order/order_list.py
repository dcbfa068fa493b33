"""The turn order."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.play import operations
from skyline_desktop.play.panels.order import OrderRow, order_row
from skyline_desktop.play.panels.standing import Chip
from skyline_desktop.ui.encounter.chip_tips import tip_of
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.order.row_painter import GUTTER, RowPainter
from skyline_desktop.ui.widgets import Index, tooltip

COMBATANTS_MIME = "application/x-skyline-combatants"
"""A drag of the selected combatants, to another place in the order or onto the map."""
_ROOT = QModelIndex()
_DISPLAY, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ROW_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_SELECTED = QStyle.StateFlag.State_Selected
_LIST_KEYS = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End}


def _is_stale(combatant: Combatant, state: Encounter, old: Encounter) -> bool:
    """Whether the row of a combatant that is itself unchanged may read differently."""
    if state is old:
        return False
    if combatant.arrives or any(each.round is not None for each in combatant.effects):
        return True
    if any(_name_of(each.source, state) != _name_of(each.source, old) for each in combatant.effects if each.source):
        return True
    return state.clock is not old.clock and combatant.id in (state.clock.turn, old.clock.turn)


def _name_of(key: int, state: Encounter) -> str | None:
    return state.combatants[key].name if key in state.combatants else None


class OrderModel(QAbstractListModel):
    def __init__(self, fight: OpenFight, parent: QWidget) -> None:
        super().__init__(parent)
        self._fight = fight
        self.state = self._after = fight.state
        self._rows: dict[int, OrderRow] = {}
        """Worked out as they are painted, so a long order costs no more than a short one."""

    def follow(self, in_sight: range) -> bool:
        """Whether the rows were laid out anew."""
        fight, old, old_after = self._fight, self.state, self._after
        state, after = fight.state, fight.foreseen
        if state.order != old.order:
            self.beginResetModel()
            self.state, self._after, self._rows = state, after, {}
            self.endResetModel()
            return True
        self.state, self._after = state, after
        for position, was in list(self._rows.items()):
            each = state.order[position]
            same = state.combatants[each] is old.combatants[each] and after.combatants.get(
                each
            ) is old_after.combatants.get(each)
            if not same or _is_stale(state.combatants[each], state, old):
                del self._rows[position]
                if position in in_sight and self.row(position) != was:
                    self.dataChanged.emit(self.index(position), self.index(position))
        return False

    def row(self, position: int) -> OrderRow:
        if position not in self._rows:
            combatant = self.state.combatants[self.state.order[position]]
            self._rows[position] = order_row(combatant, self._after.combatants.get(combatant.id, combatant), self.state)
        return self._rows[position]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.state.order)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP) or not index.isValid():
            return None
        said = self.row(index.row()).spoken()
        return said if role == _DISPLAY else tooltip(said)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def mimeTypes(self) -> list[str]:
        return [COMBATANTS_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        carried = QMimeData()
        carried.setData(COMBATANTS_MIME, b"selected")
        return carried

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        return operations.move_to_row(self._fight, row)


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: OrderModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self.rows = RowPainter(view.font())
        self.extra_heights: dict[int, int] = {}
        """By position, of the rows whose chips take several lines."""
        self.hovered: tuple[int, Chip] | None = None

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, self.rows.height + self.extra_heights.get(index.row(), 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        selected = _SELECTED in option.state
        self.rows.paint(
            painter,
            option.rect,
            self._model.row(index.row()),
            selected=selected,
            focused=selected and self._view.hasFocus(),
            hovered=self.hovered[1] if self.hovered and self.hovered[0] == index.row() else None,
        )


class OrderList(QListView):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self.rows = OrderModel(fight, self)
        self._mirrored: list[int] = []
        self._following = False
        self._ended_chip = False
        self.setModel(self.rows)
        self._delegate = _Delegate(self.rows, self)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Turn order")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._picked)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        fight.updated.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._following = True
        is_anew = self.rows.follow(self._in_sight())
        self._fit_rows()
        if is_anew or self._fight.selected != self._mirrored:
            self._mirror()
        self._following = False

    def _in_sight(self) -> range:
        """As many as would be if none were taller than usual."""
        top, height = self.verticalScrollBar().value(), self._delegate.rows.height
        first = max(0, top - sum(self._delegate.extra_heights.values())) // height
        return range(first, min(self.rows.rowCount(), (top + self.height()) // height + 1))

    def _fit_rows(self) -> None:
        """Only rows in sight are measured, and only a change in their height lays the list out anew."""
        near, width = self._in_sight(), self.viewport().width()
        heights = {at: extra for at in near if (extra := self._delegate.rows.extra_height(self.rows.row(at), width))}
        heights |= {
            at: extra
            for at, extra in self._delegate.extra_heights.items()
            if at not in near and at < self.rows.rowCount()
        }
        if heights != self._delegate.extra_heights:
            self._delegate.extra_heights = heights
            self.setUniformItemSizes(not heights)
            self.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _mirror(self) -> None:
        self._mirrored = self._fight.selected
        indexes = [self.rows.index(self.rows.state.order.index(each)) for each in self._mirrored]
        chosen = QItemSelection()
        for index in indexes:
            chosen.select(index, index)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], QItemSelectionModel.SelectionFlag.Clear)
            self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.Select)
            self.scrollTo(indexes[0])

    def _picked(self) -> None:
        if self._following:
            return
        ids = [self.rows.state.order[index.row()] for index in self.selectedIndexes()]
        # The one on the diagram stays there while others are added to it.
        self._mirrored = sorted(ids, key=lambda each: each not in self._fight.selected[:1])
        if ids:
            self._fight.select(self._mirrored)
        else:
            self._follow()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A QListView would lay itself out anew, which ``_fit_rows`` does only where it is needed."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The focus comes and goes with every hit. Only the selected rows show it, so only they are repainted."""
        self.viewport().update(self.visualRegionForSelection(self.selectionModel().selection()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters, digits and Enter belong to the screen."""
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self._fight.typing.mode == "use" and is_plain and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._fight.move_by(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() in _LIST_KEYS or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def chip_rects(self, position: int) -> list[tuple[QRect, Chip]]:
        return self._delegate.rows.chips(self.visualRect(self.rows.index(position)), self.rows.row(position))

    def _chip_at(self, point: QPoint) -> tuple[int, Chip] | None:
        position = self.indexAt(point).row()
        placed = self.chip_rects(position) if position >= 0 else []
        return next(((position, chip) for rect, chip in placed if rect.contains(point)), None)

    def _hover(self, hovered: tuple[int, Chip] | None) -> None:
        if hovered != self._delegate.hovered:
            self._delegate.hovered = hovered
            ends = hovered is not None and hovered[1].ends is not None
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if ends else Qt.CursorShape.ArrowCursor)
            self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif isinstance(event, QHelpEvent) and (found := self._chip_at(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(tip_of(found[1], self.rows.state)), self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._chip_at(event.position().toPoint()))
        if not self._ended_chip:
            super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a condition ends it, and leaves the selection alone. With Ctrl or Shift it only selects."""
        found = self._chip_at(event.position().toPoint())
        ends = (
            found[1].ends if found and event.button() == Qt.MouseButton.LeftButton and not event.modifiers() else None
        )
        self._ended_chip = ends is not None
        if ends:
            self._hover(None)
            self._fight.do(ends)
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._ended_chip:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < GUTTER and self.indexAt(event.position().toPoint()).isValid():
            self._fight.begin("initiative")
