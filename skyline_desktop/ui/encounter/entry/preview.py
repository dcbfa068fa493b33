"""What will happen, with the GM's say in it: real dice, who is reached, who saved, what is overruled."""

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from skyline_desktop.engine.events import Defense, Landing, Restricted
from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.events import Explosion, Rolled
from skyline_desktop.play.entry import Suggestion
from skyline_desktop.ui.encounter.entry.preview_lines import Bystander, Fold, Item, items_of, live_line
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.encounter.lines_view import Line, LinesView
from skyline_desktop.ui.widgets import named

_NEXT_SHARE: dict[Share, Share] = {"full": "half", "half": "none", "none": "full"}


class Preview(LinesView):
    heading_changed = Signal(str)

    def __init__(self, fight: Fight, parent: QWidget | None = None) -> None:
        super().__init__(self._describe, "What will happen", parent)
        self._fight = fight
        self._unfolded: set[str] = set()
        self._shown: object = None
        self._dice_key = ""
        self.dice_box = named(QLineEdit(self.viewport()), "Total of the real dice", visible=False)
        self.dice_box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.dice_box.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.dice_box.textEdited.connect(self._dice_typed)
        self.dice_box.installEventFilter(self)
        self.verticalScrollBar().actionTriggered.connect(self.dice_box.hide)
        fight.updated.connect(self.follow)

    def _describe(self, item: Item) -> Line:
        return live_line(item, self._fight)

    def follow(self) -> None:
        fight = self._fight
        if fight.pending is None:
            self._unfolded.clear()
            self.dice_box.hide()
        basis = (id(fight.pending), fight.proposal, fight.refusal, id(fight.history.to_undo), len(self._unfolded))
        if basis != self._shown or fight.pending:
            self._shown = basis
            heading, items = items_of(fight, self._unfolded)
            self.show_items(
                items, keep_place=fight.pending is not None and (self.hasFocus() or self.dice_box.isVisible())
            )
            self.heading_changed.emit(heading)

    def _share(self, blast: str, name: str, share: Share) -> None:
        shares = self._fight.draft.shares
        self._fight.write(shares=shares | {blast: shares.get(blast, {}) | {name: share}})

    def _tick(self, row: int) -> None:
        fight, item = self._fight, self.lines.items[row]
        match item:
            case Suggestion():
                fight.write(text=item.text)
                fight.entry_wanted.emit()
            case Fold():
                self._unfolded.add(item.blast)
                self.follow()
            case Explosion():
                self._unfolded ^= {item.key}
                self.follow()
            case Bystander():
                self._share(item.blast, item.name, "full")
            case _ if self.lines.line(row).ticked is None:
                pass
            case Landing():
                self._share(item.blast, item.name, "full" if item.share == "none" else "none")
            case Restricted():
                fight.write(overrule=not fight.draft.overrule)
            case Defense():
                held = set(fight.draft.defenses.get(item.name, ())) ^ {item.position}
                fight.write(defenses=fight.draft.defenses | {item.name: tuple(sorted(held))})

    def _use_chip(self, row: int, typed: str = "") -> None:
        item = self.lines.items[row]
        if isinstance(item, Landing):
            self._share(item.blast, item.name, _NEXT_SHARE[item.share])
        elif isinstance(item, Explosion | Rolled):
            self._dice_key = item.key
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
        others = {key: total for key, total in self._fight.draft.dice.items() if key != self._dice_key}
        self._fight.write(dice=others | ({self._dice_key: int(text)} if text else {}))

    def _dice_row(self, after: int) -> int | None:
        rows = range(after + 1, len(self.lines.items))
        return next(
            (
                row
                for row in rows
                if isinstance(self.lines.items[row], Explosion | Rolled) and self.lines.line(row).chip
            ),
            None,
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on the first dice, as typing real ones is what most often brings a GM here."""
        if event.reason() == Qt.FocusReason.TabFocusReason and self.lines.items:
            self.setCurrentIndex(self.lines.index(self._dice_row(-1) or 0))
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
        has_chip = row >= 0 and bool(self.lines.line(row).chip)
        if event.key() == Qt.Key.Key_Space and row >= 0:
            self._tick(row)
        elif event.key() == Qt.Key.Key_H and has_chip and isinstance(item, Landing):
            self._share(item.blast, item.name, "full" if item.share == "half" else "half")
        elif event.text() in tuple("0123456789") and has_chip and not isinstance(item, Landing):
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
        elif event.key() == Qt.Key.Key_Tab and (row := self._dice_row(self.currentIndex().row())) is not None:
            self.setCurrentIndex(self.lines.index(row))
            self._use_chip(row)
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape, Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setFocus()
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.keyPressEvent(event)
        else:
            return False
        return True
