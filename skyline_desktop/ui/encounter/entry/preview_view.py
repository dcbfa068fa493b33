"""Shows the preview's table, and passes on the clicks and keys by which the GM has a say in it."""

from PySide6.QtCore import (
    QEvent,
    QObject,
    QPoint,
    QRect,
    QRegularExpression,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QRegularExpressionValidator,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QMenu,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from skyline_desktop.play.preview.headline import LONGEST_HEADLINE
from skyline_desktop.play.preview.preview import Preview
from skyline_desktop.play.preview.rows import Piece, RealRoll
from skyline_desktop.play.preview.rulings import use_real_dice
from skyline_desktop.ui.encounter.entry.entry_bar import PlayBox
from skyline_desktop.ui.encounter.entry.preview_layout import Placed, PlacedRow, PreviewLayout
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.menus import key_text
from skyline_desktop.ui.widgets import Index, label, literal, shortened, tooltip

_ROW_KEYS = {Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End}


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PreviewView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.placed[index.row()].height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.paint_row(painter, option.rect, index.row())


class PreviewView(QListView):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._preview = fight, Preview(fight, key_text("take_offer"))
        self._layout, self._spoken = PreviewLayout(self.font()), QStringListModel(self)
        self.placed: list[PlacedRow] = []
        self._placed_for = QSize()
        self._control = 0
        """Which of the current row's controls the keys are on."""
        self._roll: RealRoll | None = None
        """The one whose real dice are being typed."""
        self.headline = label(wrap=True)
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.headline.setIndent(4)
        bold = self.headline.font()
        bold.setBold(True)
        self.headline.setFont(bold)
        self.dice_box = PlayBox(fight, "Total of the real dice", self.viewport())
        self.dice_box.hide()
        self.dice_box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.dice_box.setStyleSheet("padding: 0")
        self.dice_box.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.dice_box.textEdited.connect(self._dice_typed)
        self.dice_box.installEventFilter(self)
        self.setModel(self._spoken)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("What will happen")
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * self._layout.line_height)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        fight.updated.connect(self.follow)

    def texts(self) -> list[str]:
        return [*filter(None, [self.headline.text()]), *self._spoken.stringList()]

    def follow(self) -> None:
        preview, current, scrolled = self._preview, self.currentIndex().row(), self.verticalScrollBar().value()
        is_same = preview.refresh()
        self._show_headline()
        self.placed = self._place()
        self._spoken.setStringList([row.spoken for row in preview.rows])
        self.doItemsLayout()
        if is_same and self.hasFocus() and 0 <= current < len(self.placed):
            self.setCurrentIndex(self._spoken.index(current))
        self.verticalScrollBar().setValue(scrolled if is_same else 0)
        if self._roll and not (is_same and self._cover(self._roll)):
            self._stop_typing()

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        if bar.sliderPosition() == bar.maximum() and not bar.isSliderDown():
            self._show_more()

    def _show_more(self) -> None:
        if self._preview.has_more:
            self._preview.show_more()
            self.follow()

    def _place(self) -> list[PlacedRow]:
        """Room is always left for the scroll bar, so that its coming and going changes no row's height."""
        self._placed_for = self.size()
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return self._layout.place(self._preview.rows, width, self.viewport().height())

    def _show_headline(self) -> None:
        headline, role = self.headline, "danger" if self._preview.is_alarming else "muted"
        headline.setText(shortened(self._preview.headline, LONGEST_HEADLINE))
        if headline.property("role") != role:
            headline.setProperty("role", role)
            headline.style().polish(headline)

    def rect_of(self, row: int, placed: Placed) -> QRect:
        return placed.rect.translated(self.visualRect(self._spoken.index(row)).topLeft())

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        focused = self._focused() if self.hasFocus() and row == self.currentIndex().row() else None
        self._layout.paint(painter, rect, self.placed[row], focused.piece if focused else None)

    def _controls(self, row: int) -> list[Placed]:
        return [each for each in self.placed[row].pieces if each.piece.is_control] if row >= 0 else []

    def _focused(self) -> Placed | None:
        """In a row with no control, its first piece shows where the keys are."""
        row = self.currentIndex().row()
        if row < 0:
            return None
        controls = self._controls(row) or self.placed[row].pieces[:1]
        return controls[min(self._control, len(controls) - 1)] if controls else None

    def _under(self, point: QPoint) -> tuple[int, Placed] | None:
        row = self.indexAt(point).row()
        pieces = self.placed[row].pieces if row >= 0 else []
        return next(
            ((row, each) for each in pieces if self.rect_of(row, each).adjusted(-2, -2, 2, 2).contains(point)), None
        )

    def _press(self, row: int, placed: Placed) -> None:
        piece = placed.piece
        if piece.roll:
            self.type_roll(piece.roll)
        elif piece.menu:
            self._pop_up(piece, self.rect_of(row, placed).bottomLeft())
        elif piece.click:
            rows = self._preview.rows
            piece.click()
            # What only unfolds changes nothing in the fight, which so has not asked for this.
            if rows is self._preview.rows:
                self.follow()

    def _pop_up(self, piece: Piece, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for item in piece.menu() if piece.menu else ():
            action = menu.addAction(literal(shortened(item.label, 40)))
            action.setCheckable(True)
            action.setChecked(item.is_checked)
            action.triggered.connect(lambda _checked=False, choose=item.choose: choose())
        menu.popup(self.viewport().mapToGlobal(at))

    # Real dice

    def type_roll(self, roll: RealRoll | None = None, digit: str = "") -> bool:
        """Opens the box of that roll, or of the first. False if there is none."""
        roll = roll or next(iter(self._preview.rolls()), None)
        placed = roll and self._cover(roll, go_there=True)
        if not placed:
            return False
        self.dice_box.setText(digit or placed.piece.text)
        self.dice_box.show()
        self.dice_box.setFocus()
        self._roll = roll
        if digit:
            self._dice_typed(digit)
        else:
            self.dice_box.selectAll()
        return True

    def _cover(self, roll: RealRoll, *, go_there: bool = False) -> Placed | None:
        """Lays the box over that roll."""
        for row in range(len(self.placed)):
            for at, placed in enumerate(self._controls(row)):
                if placed.piece.roll == roll:
                    self._control = at
                    if go_there or self.currentIndex().row() != row:
                        self.setCurrentIndex(self._spoken.index(row))
                    self.dice_box.setGeometry(self.rect_of(row, placed).adjusted(-1, -1, 1, 1))
                    return placed
        return None

    def _dice_typed(self, text: str) -> None:
        if self._roll:
            use_real_dice(self._fight, self._roll, int(text) if text else None)

    def _stop_typing(self) -> None:
        self._roll = None
        if self.dice_box.hasFocus():
            self.setFocus()
        self.dice_box.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not getattr(self, "dice_box", None):
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.FocusOut:
            self._roll = None
            self.dice_box.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Tab and [self._roll] == self._preview.rolls()[-1:]:
            self._show_more()
        rolls, key = self._preview.rolls(), event.key()
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and self._roll in rolls and self._roll:
            place = rolls.index(self._roll) + (1 if key == Qt.Key.Key_Tab else -1)
            if 0 <= place < len(rolls):
                self.type_roll(rolls[place])
            else:
                self._stop_typing()
        elif key == Qt.Key.Key_Escape:
            self._stop_typing()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space):
            self._stop_typing()
            if key != Qt.Key.Key_Space:
                self.keyPressEvent(event)
        else:
            return False
        return True

    # Events

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on the first roll, as typing a real one is what most often brings a GM here."""
        if event.reason() == Qt.FocusReason.TabFocusReason:
            first = next(iter(self._preview.rolls()), None)
            if not (first and self._cover(first, go_there=True)):
                row = next((row for row in range(len(self.placed)) if self._controls(row)), 0)
                self._control = 0
                self.setCurrentIndex(self._spoken.index(row))
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        has_brief_rows = any(row.is_brief for row in self._preview.rows)
        if self.width() != self._placed_for.width() or (has_brief_rows and self.size() != self._placed_for):
            self.placed = self._place()
            self.doItemsLayout()
            if self._roll:
                self._cover(self._roll)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self._under(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and under and under[1].piece.is_control:
            self._control = self._controls(under[0]).index(under[1])
            self.setCurrentIndex(self._spoken.index(under[0]))
            self._press(*under)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = self._under(event.position().toPoint())
        is_control = under is not None and under[1].piece.is_control
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_control else Qt.CursorShape.ArrowCursor)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            under = self._under(event.pos())
            QToolTip.showText(event.globalPos(), tooltip(under[1].piece.tip) if under else "", self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key, focused = self.currentIndex().row(), event.key(), self._focused()
        halve = self._preview.rows[row].halve if row >= 0 else None
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText("\n".join(self.texts()))
        elif key in _ROW_KEYS:
            self._control = 0
            super().keyPressEvent(event)
            if self.currentIndex().row() >= len(self.placed) - 2:
                self._show_more()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            moved = self._control + (1 if key == Qt.Key.Key_Right else -1)
            self._control = max(0, min(len(self._controls(row)) - 1, moved))
            self.viewport().update()
        elif key == Qt.Key.Key_Space and focused:
            self._press(row, focused)
        elif key == Qt.Key.Key_H and halve:
            halve()
        elif event.text().isdecimal() and self._fight.pending:
            own = [each.piece.roll for each in (focused, *self._controls(row)) if each and each.piece.roll]
            self.type_roll(own[0] if own else None, event.text())
        else:
            event.ignore()
