"""One input widget for each kind of value. Forms and table cells both use them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from skyline_desktop.drawing.icons import icon
from skyline_desktop.ui.editor.edited import EditedBlock, Place
from skyline_desktop.ui.editor.forms.words import choice_word, choices, shown, suggestions, typed
from skyline_desktop.ui.widgets import literal

_MOST_LINES = 10


def took_undo_key(event: QKeyEvent, edited: EditedBlock) -> bool:
    """Text widgets would keep a history of their own; the stat block has one for everything."""
    if event.matches(QKeySequence.StandardKey.Undo):
        edited.undo()
    elif event.matches(QKeySequence.StandardKey.Redo):
        edited.redo()
    else:
        return False
    return True


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def add_under(menu: QMenu, submenus: Sequence[str], title: str, chosen: Callable[[], object]) -> QAction:
    """Adds an entry within these submenus, making those that are not there yet."""
    for name in map(literal, submenus):
        inner = menu.findChild(QMenu, name, Qt.FindChildOption.FindDirectChildrenOnly)
        if inner is None:
            inner = QMenu(name, menu, toolTipsVisible=True)
            inner.setObjectName(name)
            menu.addMenu(inner)
        menu = inner
    return menu.addAction(literal(title), chosen)


class _Typist:
    """Writes what is typed, and tells the echo of that from a change made elsewhere."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._echo: tuple[object, object] | None = None

    def write(self, text: str) -> None:
        self._place.set(typed(text, self._place.schema), typing=True)
        self._echo = (self._place.path, self._place.edited.document)

    def stop(self) -> None:
        self._echo = None
        self._place.edited.end_typing()

    def text_to_show(self) -> str | None:
        """None while the text should stay as it is being typed."""
        place = self._place
        if self._echo and self._echo[0] == place.path and self._echo[1] is place.edited.document:
            return None
        self._echo = None
        return shown(place.value, place.schema)


class TextInput(QLineEdit):
    """Words, figures, dice, or a list of words with commas between."""

    def __init__(self, place: Place, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.place = place
        self._typist = _Typist(place)
        self._showing = self._unwritten = False
        self._is_list = place.schema.get("type") == "array"
        self.setMinimumWidth(40)
        self.setMaxLength(100_000)
        usual = suggestions(place)
        if usual or place.path[-1] == "removed_ware":
            arrow = self.addAction(icon("down", "muted"), QLineEdit.ActionPosition.TrailingPosition)
            arrow.triggered.connect(self._suggest)
        # Completing a challenge would turn 1 into 1/8.
        if usual and not self._is_list and place.schema.get("x-figure") != "challenge":
            completer = QCompleter(usual, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            self.setCompleter(completer)
        self.textChanged.connect(self._changed)
        self.editingFinished.connect(self.finish)
        if not place.live:
            place.edited.finishing.connect(self.finish)

    def refresh(self) -> None:
        text = None if self._unwritten else self._typist.text_to_show()
        if text is not None and text != self.text():
            self._showing = True
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)
            self._showing = False
        self.setPlaceholderText(self.blank_text() if self.place.value in (None, []) else "")

    def blank_text(self) -> str:
        return shown(self.place.fallback, self.place.schema)

    def finish(self) -> None:
        if self._unwritten:
            self._unwritten = False
            self._typist.write(self.text())
        self._typist.stop()
        self.refresh()

    def abandon(self) -> None:
        self._unwritten = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._suggest()
        elif not took_undo_key(event, self.place.edited):
            super().keyPressEvent(event)

    def _changed(self, text: str) -> None:
        if self._showing:
            return
        if self.place.live:
            self._typist.write(text)
        else:
            self._unwritten = True

    def _listed(self) -> list[str]:
        return typed(self.text(), self.place.schema) or []

    def _suggest(self) -> None:
        menu = popup_menu(self)
        for word in suggestions(self.place):
            action = menu.addAction(literal(word))
            action.setData(word)
            action.setCheckable(self._is_list)
            action.setChecked(self._is_list and word in self._listed())
        menu.triggered.connect(self._take)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _take(self, action: QAction) -> None:
        text = word = action.data()
        if self._is_list:
            others = [each for each in self._listed() if each != word]
            text = shown([*others, word] if action.isChecked() else others, self.place.schema)
        self.setText(text)
        self.finish()


class ProseInput(QPlainTextEdit):
    """Grows with its text, up to a point."""

    def __init__(self, place: Place, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.place = place
        self._typist = _Typist(place)
        self._showing = False
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self._changed)
        self.document().documentLayout().documentSizeChanged.connect(self._text_resized)
        self._text_resized()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().lineSpacing()
        return QSize(120, min(max(self._text_height(), 2 * line), _MOST_LINES * line) + 18)

    def _text_height(self) -> int:
        """Of no more paragraphs than it takes to overflow."""
        document = self.document()
        blocks = (document.findBlockByNumber(number) for number in range(min(document.blockCount(), _MOST_LINES + 1)))
        return int(sum(document.documentLayout().blockBoundingRect(block).height() for block in blocks))

    def _text_resized(self) -> None:
        # A bar that came as needed would wrap the text anew, and so the box would grow, and the bar go, for ever.
        overflows = self._text_height() > _MOST_LINES * self.fontMetrics().lineSpacing() + 4
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if overflows else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        if policy != self.verticalScrollBarPolicy():
            self.setVerticalScrollBarPolicy(policy)
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def refresh(self) -> None:
        text = self._typist.text_to_show()
        if text is not None and text != self.toPlainText():
            self._showing = True
            self.setPlainText(text)
            self._showing = False
        if self.place.value is None:
            self.setPlaceholderText(self.place.fallback or self.place.schema.get("description", ""))
            # Qt repaints a placeholder only as it comes or goes.
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not took_undo_key(event, self.place.edited):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._typist.stop()
        super().focusOutEvent(event)

    def _changed(self) -> None:
        if not self._showing:
            self._typist.write(self.toPlainText())


class ChoiceInput(QComboBox):
    def __init__(self, place: Place, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.place = place
        self._entries: list[tuple[str, object]] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(14)
        self.activated.connect(self._chosen)

    def refresh(self) -> None:
        place = self.place
        value, names = place.value, choices(place) or {}
        entries: list[tuple[str, object]] = [(name, choice) for choice, name in names.items()]
        if "default" in place.schema and place.path[0] != "variants":
            value = place.schema["default"] if value is None else value
        else:
            usual = place.fallback if value is None else None
            entries.insert(0, (f"({choice_word(usual)})" if usual else "—", None))
        if all(value != choice for _, choice in entries):
            entries.append((f"{shown(value, {})} (unknown)", value))
        with QSignalBlocker(self):
            if entries != self._entries:
                self._entries = entries
                self.clear()
                self.addItems([name for name, _ in entries])
            self.setCurrentIndex([choice for _, choice in entries].index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the form must not change what passes under the pointer."""
        event.ignore()

    def _chosen(self, index: int) -> None:
        self.place.set(self._entries[index][1])


class TickInput(QCheckBox):
    def __init__(self, place: Place, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.place = place
        self.clicked.connect(self._ticked)

    def refresh(self) -> None:
        self.setChecked(is_ticked(self.place))

    def _ticked(self) -> None:
        self.place.set_unless_usual(self.isChecked())


def is_ticked(place: Place) -> bool:
    return (place.fallback if place.value is None else place.value) is True


def needed(place: Place) -> list[str]:
    listed = place.fallback if place.value is None else place.value
    return [str(each) for each in listed] if isinstance(listed, list) else []


Input = TextInput | ProseInput | ChoiceInput | TickInput


def input_for(place: Place, parent: QWidget | None = None, *, one_line: bool = False) -> Input:
    schema = place.schema
    made: Input
    if schema.get("type") == "boolean":
        made = TickInput(place, parent)
    elif schema.get("x-figure") == "prose" and not one_line:
        made = ProseInput(place, parent)
    elif choices(place) is None:
        made = TextInput(place, parent)
    else:
        made = ChoiceInput(place, parent)
    made.setAccessibleName(place.title)
    return made
