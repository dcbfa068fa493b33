"""Shows a card's rows, and says what is clicked. Only rows that have changed are laid out and painted again."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.play.panels.card.rows import Picture, Row, Title, spoken
from skyline_desktop.ui.encounter.chip_tips import tip_of
from skyline_desktop.ui.encounter.column_view import ColumnView
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.card.layout import LaidRow, Spot, lay_out
from skyline_desktop.ui.encounter.panels.card.picture import small_diagram
from skyline_desktop.ui.encounter.strokes import Strokes, paint_pill
from skyline_desktop.ui.widgets import Index, tooltip

_ROOT = QModelIndex()
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
_PRESSES = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Model(QAbstractListModel):
    """The rows in words, for screen readers."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return spoken(self.rows[index.row()]) if role == Qt.ItemDataRole.DisplayRole and index.isValid() else None


class CardView(ColumnView):
    chosen = Signal(object)
    """A ``Click``."""

    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__("Card", parent)
        self._fight, self._model = fight, _Model(self)
        self._strokes = Strokes(self.font())
        self._laid: list[LaidRow] = []
        self._lit: QRect | None = None
        """What the pointer is over or the keys have reached, measured from the top of the card."""
        self.setModel(self._model)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalHeader().setMinimumSectionSize(1)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def text(self) -> str:
        return "\n".join(map(spoken, self.rows))

    def show_rows(self, rows: Sequence[Row]) -> None:
        old, old_laid = self.rows, self._laid
        if rows == old:
            return
        self._laid = [old_laid[old.index(row)] if row in old else self._lay_out(row) for row in rows]
        is_another = [row.name for row in (*rows[:1], *old[:1]) if isinstance(row, Title)]
        scrolled = self.verticalScrollBar().value() if len(set(is_another)) == 1 else 0
        if len(rows) == len(old):
            self._model.rows = rows
        else:
            self._model.beginResetModel()
            self._model.rows, old_laid = rows, []
            self._model.endResetModel()
        for position, laid in enumerate(self._laid):
            if not old_laid or laid is not old_laid[position]:
                self.setRowHeight(position, laid.height)
                self.viewport().update(
                    0, self.rowViewportPosition(position) if position else 0, self.width(), laid.height
                )
        if scrolled != self.verticalScrollBar().value():
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        if self._lit and not any(spot.rect == self._lit for spot in self._clickable()):
            self._light(None)

    def reveal(self, position: int) -> None:
        self.updateGeometries()
        self.scrollTo(self._model.index(position))
        if position and (hidden := self._laid[0].height - self.rowViewportPosition(position)) > 0:
            self.verticalScrollBar().setValue(self.verticalOffset() - hidden)

    def spots(self, position: int) -> list[Spot]:
        """Of one row, where they lie in the viewport."""
        top = self.rowViewportPosition(position)
        return [spot._replace(rect=spot.rect.translated(0, top)) for spot in self._laid[position].spots]

    def _lay_out(self, row: Row) -> LaidRow:
        return lay_out(row, self._strokes, self.viewport().width() - 2, self._diagram)

    def _lay_out_anew(self) -> None:
        self._laid = [self._lay_out(row) for row in self.rows]
        for position, laid in enumerate(self._laid):
            self.setRowHeight(position, laid.height)
        self.viewport().update()

    def _diagram(self, picture: Picture, size: QSize) -> QPixmap:
        who = self._fight.state.combatants.get(picture.who)
        return small_diagram(picture, who, size, self.devicePixelRatioF()) if who else QPixmap()

    def _spot_at(self, point: QPoint) -> Spot | None:
        position = self.rowAt(point.y())
        spots = self.spots(position) if position >= 0 and point.y() >= self._laid[0].height else []
        return next((spot for spot in reversed(spots) if spot.rect.contains(point)), None)

    def _clickable(self) -> list[Spot]:
        """Measured from the top of the card."""
        spots = (spot for position in range(len(self._laid)) for spot in self.spots(position) if spot.click)
        return [spot._replace(rect=spot.rect.translated(0, self.verticalOffset())) for spot in spots]

    def _light(self, rect: QRect | None) -> None:
        if rect != self._lit:
            for each in filter(None, (rect, self._lit)):
                self.viewport().update(each.translated(0, -self.verticalOffset()).adjusted(-2, -2, 2, 2))
            self._lit = rect

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -self.verticalOffset())
            if self._lit:
                paint_pill(painter, self._lit, faded(colors().accent, 0.25 if self.hasFocus() else 0.12), 5)
            top, wanted = -self.verticalOffset(), event.rect()
            for laid in self._laid:
                if top <= wanted.bottom() and top + laid.height > wanted.top():
                    laid.paint(painter)
                painter.translate(0, laid.height)
                top += laid.height
            if self._laid and self.verticalOffset():
                # Its name and health stay in view.
                painter.resetTransform()
                painter.fillRect(0, 0, self.width(), self._laid[0].height, colors().panel)
                self._laid[0].paint(painter)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and not self.hasFocus():
            self._light(None)
        elif isinstance(event, QHelpEvent):
            spot = self._spot_at(event.pos())
            tip = spot.tip if spot else ""
            QToolTip.showText(
                event.globalPos(), tooltip(tip if isinstance(tip, str) else tip_of(tip, self._fight.state)), self
            )
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position().toPoint())
        self._light(spot.rect.translated(0, self.verticalOffset()) if spot and spot.click else None)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if self._lit else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position().toPoint())
        if spot and spot.click and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(spot.click)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have moved the rows, so that the second would land on another."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through all that can be clicked. Other keys belong to the screen."""
        spots = self._clickable()
        at = next((position for position, spot in enumerate(spots) if spot.rect == self._lit), None)
        step = _STEPS.get(Qt.Key(event.key()))
        if step and spots:
            rect = spots[0 if at is None else (at + step) % len(spots)].rect
            self._light(rect)
            position = self.rowAt(rect.center().y() - self.verticalOffset())
            self.setCurrentIndex(self._model.index(position))
            self.reveal(position)
        elif event.key() in _PRESSES and at is not None:
            self.chosen.emit(spots[at].click)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._lay_out_anew()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self._strokes = Strokes(self.font())
            self._lay_out_anew()
