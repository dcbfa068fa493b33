"""The inputs within a sentence. Each is as wide as its words."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyleOptionComboBox, QWidget

from skyline_desktop.errors import listing
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import capitalized
from skyline_desktop.ui.editor.forms.inputs import TextInput
from skyline_desktop.ui.editor.forms.ticks import Ticks, ticked_in, with_missing
from skyline_desktop.ui.editor.forms.words import choices, shown
from skyline_desktop.ui.editor.sentences.composing import Slot, fields_for, inner_schema, kinds_of
from skyline_desktop.ui.editor.sentences.rule_place import RulePlace, changed

_DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_OPENING_KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Enter)


def chip_height(widget: QWidget) -> int:
    return widget.fontMetrics().height() + 6


class TextChip(TextInput):
    removal_wanted = Signal()

    def __init__(self, place: RulePlace, parent: QWidget) -> None:
        super().__init__(place, parent)
        self.setMinimumWidth(0)
        self.setProperty("chip", True)
        self._blank = ""
        self.textChanged.connect(self.updateGeometry)
        self.returnPressed.connect(self.focusNextChild)

    def show_slot(self, slot: Slot, *, first: bool) -> None:
        self._blank = slot.note or f"{self.place.title.lower()}…"
        self.refresh()

    def words(self) -> str:
        return self.text() or self.placeholderText()

    def blank_text(self) -> str:
        return super().blank_text() or self._blank

    def sizeHint(self) -> QSize:
        arrow = 26 if self.actions() else 0
        return QSize(max(self.fontMetrics().horizontalAdvance(self.words()[:200]), 10) + 18 + arrow, chip_height(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Holding Backspace to clear the words must not take the clause too.
        if event.key() == Qt.Key.Key_Delete and not self.text() and not event.isAutoRepeat():
            self.removal_wanted.emit()
        else:
            super().keyPressEvent(event)


class _Chooser(QComboBox):
    removal_wanted = Signal()

    def __init__(self, place: RulePlace, parent: QWidget) -> None:
        super().__init__(parent)
        self.place = place
        self._words = ""
        self.setProperty("chip", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def words(self) -> str:
        return self._words

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._words) + 30, chip_height(self))

    def minimumSizeHint(self) -> QSize:
        return QSize(28, chip_height(self))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, self.width() - 27)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _DELETE_KEYS:
            self.removal_wanted.emit()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif event.key() in _OPENING_KEYS:
            # Stepping through the kinds one by one would drop the fields that each lacks.
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _names(self, slot: Slot) -> Mapping[Any, str]:
        return slot.names or choices(self.place) or {}

    def _say(self, words: str, *, first: bool) -> None:
        self._words = capitalized(words[:200]) if first else words[:200]
        self.update()


class ChoiceChip(_Chooser):
    def __init__(self, place: RulePlace, parent: QWidget) -> None:
        super().__init__(place, parent)
        self._entries: list[tuple[Any, str]] = []
        self._slot: Slot | None = None
        self.setMaxVisibleItems(16)
        self.activated.connect(self._chosen)

    def show_slot(self, slot: Slot, *, first: bool) -> None:
        self._slot = slot
        value = self.place.value
        value = self.place.schema.get("default") if value is None else value
        entries = list(self._names(slot).items())
        position = next((position for position, (choice, _) in enumerate(entries) if choice == value), -1)
        with QSignalBlocker(self):
            if entries != self._entries:
                self._entries = entries
                self.clear()
                self.addItems([name for _, name in entries])
            self.setCurrentIndex(position)
        if position >= 0:
            self._say(slot.note or entries[position][1], first=first)
        elif value is None:
            self._say(f"{self.place.title.lower()}…", first=first)
        else:
            self._say(f"{shown(value, {})} (unknown)", first=first)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def _chosen(self, position: int) -> None:
        assert self._slot
        place, record, choice = self.place, self._slot.record, self._entries[position][0]
        if choice == place.value:
            return
        decides = place.steps[-1] == record.decider
        is_usual = choice == place.schema.get("default") and not decides
        changes: dict[FieldPath, Any] = {place.steps: None if is_usual else choice}
        if decides:
            for name in fields_for(record.name, record.kind) - fields_for(record.name, choice):
                changes[*record.steps, name] = None
            if words := kinds_of(record.name).get(choice):
                changes |= {
                    (*record.steps, name): each for name, each in words.also.items() if not record.states((name,))
                }
        if (document := changed(place.item, changes)) != place.edited.document:
            place.edited.commit(document, f"Change {place.title}", place.path)


class SeveralChip(_Chooser):
    """Any number of parts, actions or other choices."""

    def __init__(self, place: RulePlace, parent: QWidget) -> None:
        super().__init__(place, parent)
        self._known: Mapping[str, str] = {}
        # So that it opens at a click, and screen readers have its words.
        self.addItem("")

    def show_slot(self, slot: Slot, *, first: bool) -> None:
        self._known, ticked = self._names(slot), ticked_in(self.place)
        names = with_missing(self._known, ticked)
        words = listing([names[each] for each in ticked], slot.joint)
        self._say(words or slot.note or "choose…", first=first)
        self.setItemText(0, self._words)

    def showPopup(self) -> None:
        self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._open(event.text())
        else:
            super().keyPressEvent(event)

    def _open(self, letters: str = "") -> None:
        Ticks(self.place, self._known, self).open_at(self.mapToGlobal(self.rect().bottomLeft()), letters)
        # Qt would go on drawing it as pressed.
        self.hidePopup()


Chip = TextChip | ChoiceChip | SeveralChip


def chip_for(place: RulePlace, parent: QWidget) -> Chip:
    schema = inner_schema(place.schema)
    is_closed = "enum" in schema or schema.get("type") == "boolean" or schema.get("x-refers") in ("parts", "actions")
    made: Chip
    if not is_closed:
        made = TextChip(place, parent)
    elif "items" in place.schema:
        made = SeveralChip(place, parent)
    else:
        made = ChoiceChip(place, parent)
    made.setAccessibleName(place.title)
    return made
