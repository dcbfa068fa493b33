"""What will happen, with the GM's say in it: real dice, who is reached, who saved, what is overruled."""

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from skyline_desktop.play.panels.preview import Preview
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.lines_view import LinesView
from skyline_desktop.ui.widgets import named


class OutcomeView(LinesView):
    heading_changed = Signal(str)

    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        preview = Preview(fight)
        super().__init__(preview.line, "What will happen", parent)
        self._fight = fight
        self._preview = preview
        self._dice_key = ""
        self.dice_box = named(QLineEdit(self.viewport()), "Total of the real dice", visible=False)
        self.dice_box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.dice_box.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.dice_box.textEdited.connect(self._dice_typed)
        self.dice_box.installEventFilter(self)
        self.verticalScrollBar().actionTriggered.connect(self.dice_box.hide)
        fight.updated.connect(self.follow)

    def follow(self) -> None:
        is_pending = self._fight.pending is not None
        if not is_pending:
            self.dice_box.hide()
        if self._preview.refresh():
            self.show_items(
                self._preview.items, keep_place=is_pending and (self.hasFocus() or self.dice_box.isVisible())
            )
            self.heading_changed.emit(self._preview.heading)

    def _tick(self, row: int) -> None:
        self._preview.tick(self.lines.items[row])
        self.follow()

    def _use_chip(self, row: int, typed: str = "") -> None:
        item = self.lines.items[row]
        if self._preview.has_share(item):
            self._preview.next_share(item)
        elif key := self._preview.dice_key(item):
            self._dice_key = key
            self.scrollTo(self.lines.index(row))
            self.dice_box.setGeometry(self.chip_rect(self.visualRect(self.lines.index(row))))
            self.dice_box.setText(typed or str(item.total))
            self.dice_box.show()
            self.dice_box.setFocus()
            if typed:
                self._dice_typed(typed)
            else:
                self.dice_box.selectAll()

    def _dice_typed(self, text: str) -> None:
        self._preview.use_real_dice(self._dice_key, int(text) if text else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on the first dice, as typing real ones is what most often brings a GM here."""
        if event.reason() == Qt.FocusReason.TabFocusReason and self.lines.items:
            self.setCurrentIndex(self.lines.index(self._preview.next_dice_row(-1) or 0))
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        self.setCurrentIndex(index)
        on_chip = event.position().x() >= self.chip_rect(self.visualRect(index)).left()
        if on_chip and self.lines.line(index.row()).chip:
            self._use_chip(index.row())
        else:
            self._tick(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        item = self.lines.items[row] if row >= 0 else None
        if event.key() == Qt.Key.Key_Space and row >= 0:
            self._tick(row)
        elif event.key() == Qt.Key.Key_H and item and self._preview.has_share(item):
            self._preview.halve(item)
        elif event.text() in tuple("0123456789") and item and self._preview.dice_key(item):
            self._use_chip(row, event.text())
        elif not (event.text().isdigit() and self._fight.pending):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not getattr(self, "dice_box", None):
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.FocusOut:
            self.dice_box.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._fight.apply()
        elif (
            event.key() == Qt.Key.Key_Tab
            and (row := self._preview.next_dice_row(self.currentIndex().row())) is not None
        ):
            self.setCurrentIndex(self.lines.index(row))
            self._use_chip(row)
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape, Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setFocus()
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.keyPressEvent(event)
        else:
            return False
        return True
