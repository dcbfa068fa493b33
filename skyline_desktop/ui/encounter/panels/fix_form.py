"""One step of the log, open to be struck out or changed, above what would follow from that."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.play.panels.fixing import Fix
from skyline_desktop.play.panels.fixing.controls import Control, Question
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.lines_view import LinesView
from skyline_desktop.ui.encounter.strokes import Face
from skyline_desktop.ui.widgets import button, column, label, named, row

_NUMBER_WIDTH = 46
_LIST_LETTERS = 7


class _QuestionRow(QWidget):
    answered = Signal(object, str)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self._controls = question.controls
        self.caption = label(wrap=True)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.inputs = [self._input(position, each) for position, each in enumerate(question.controls)]
        layout = row(self.caption, *self.inputs, spacing=4)
        layout.setStretch(0, 1)
        # What a command names, such as its target or its damage, is longer than a roll.
        if question.is_wide:
            layout.setStretch(1, 2)
        else:
            for each in self.inputs:
                if isinstance(each, QLineEdit):
                    each.setFixedWidth(_NUMBER_WIDTH)
        self.setLayout(layout)

    def _input(self, position: int, control: Control) -> QLineEdit | QComboBox:
        if control.choices is None:
            line = QLineEdit(maxLength=200)
            line.textEdited.connect(partial(self._typed, position))
            return line
        box = QComboBox(minimumContentsLength=_LIST_LETTERS)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for value, title in control.choices.items():
            box.addItem(title, value)
        box.activated.connect(partial(self._picked, position))
        return box

    def show_question(self, question: Question) -> None:
        self._controls = question.controls
        self.caption.setText(question.label)
        for widget, control in zip(self.inputs, question.controls, strict=True):
            widget.setAccessibleName(question.label)
            if isinstance(widget, QComboBox):
                widget.setCurrentIndex(widget.findData(control.value))
            elif not (widget.hasFocus() and widget.isModified()):
                widget.setText(control.value)

    def being_typed(self) -> dict[str, str]:
        """The text of the box that has the keys, by its control's key."""
        boxes = zip(self.inputs, self._controls, strict=True)
        return {control.key: box.text() for box, control in boxes if isinstance(box, QLineEdit) and box.hasFocus()}

    def go_on_typing(self, texts: dict[str, str]) -> None:
        for box, control in zip(self.inputs, self._controls, strict=True):
            if isinstance(box, QLineEdit) and control.key in texts:
                box.setFocus()
                box.setText(texts[control.key])
                box.setModified(True)

    def _typed(self, position: int, text: str) -> None:
        self.answered.emit(self._controls[position], text)

    def _picked(self, position: int, index: int) -> None:
        control = self._controls[position]
        self.answered.emit(control, list(control.choices or ())[index])


def _is_plain(event: QKeyEvent) -> bool:
    return bool(event.text()) and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier


def _height_of(question: _QuestionRow, width: int) -> int:
    return max(question.heightForWidth(width), question.minimumSizeHint().height())


class FixForm(QWidget):
    closed = Signal()

    def __init__(self, fight: OpenFight, position: int) -> None:
        super().__init__()
        self._fight, self._state = fight, fight.state
        self.fix = Fix(fight.history, position)
        self.rows: dict[tuple[str, ...], _QuestionRow] = {}
        title = label(f"{position + 1}. {self.fix.label}", wrap=True)
        title.setFont(Face(title.font(), bold=True).font)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.strike = QCheckBox("Strike it out")
        self.strike.setChecked(self.fix.is_struck)
        self.strike.setEnabled(self.fix.can_be_changed)
        self._questions, self._holder = column(spacing=3), QWidget()
        self._holder.setLayout(column(self._questions, None))
        self._scroll = named(QScrollArea(widgetResizable=True), "What to change")
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._holder)
        self.consequences = LinesView(lambda line: line, "What would follow")
        self.apply = button("Apply", self._apply, primary=True, tip="As one step, which undo takes back (Enter)")
        self.cancel = button("Cancel", self.closed.emit, tip="Back to the log (Esc)")
        buttons = row(None, self.cancel, self.apply)
        layout = column(
            title, self.strike, self._scroll, label("What would follow", "heading"), self.consequences, buttons
        )
        layout.setStretchFactor(self._scroll, 1)
        layout.setStretchFactor(self.consequences, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.strike if self.fix.can_be_changed else self.cancel)
        self.strike.clicked.connect(self._strike)
        self._show()

    def follow(self) -> None:
        """The fight may go on while the form is open."""
        if not self.fix.is_current:
            self.closed.emit()
        elif self._fight.state is not self._state:
            self._state = self._fight.state
            self.fix.replay()
            self._show()

    def _strike(self) -> None:
        self.fix.strike_out(self.strike.isChecked())
        self._show()

    def _answer(self, control: Control, text: str) -> None:
        self.fix.answer(control, text)
        self._show()

    def _show(self) -> None:
        """Rows that stay are kept, as the GM may be typing in one. One that gains or loses a box hands that on."""
        wanted = {tuple(control.key for control in each.controls): each for each in self.fix.questions}
        leaving = [self.rows.pop(key) for key in self.rows.keys() - wanted.keys()]
        typed = {key: text for gone in leaving for key, text in gone.being_typed().items()}
        for gone in leaving:
            self._questions.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        previous: QWidget = self.strike
        for position, (key, question) in enumerate(wanted.items()):
            if key not in self.rows:
                self.rows[key] = _QuestionRow(question)
                self.rows[key].answered.connect(self._answer)
                self._questions.insertWidget(position, self.rows[key])
                self.rows[key].show()
            self.rows[key].show_question(question)
            self.rows[key].go_on_typing(typed)
            for each in self.rows[key].inputs:
                QWidget.setTabOrder(previous, each)
                previous = each
        self._fit()
        self.consequences.show_items(self.fix.lines)
        self.apply.setEnabled(self.fix.amendment is not None)

    def _fit(self) -> None:
        """The questions take no more room than they need."""
        self._scroll.setMaximumHeight(sum(_height_of(each, self.width()) + 3 for each in self.rows.values()) + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _apply(self) -> None:
        self._fight.commit_field()
        if amendment := self.fix.amendment:
            self.closed.emit()
            self._fight.append(amendment.step)

    def event(self, event: QEvent) -> bool:
        """A plain letter is for the lists here, and no shortcut."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_plain(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key reaches the screen, where it would deal damage or move the turn on."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.cancel if self.cancel.hasFocus() else self.apply).click()
        elif event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
