"""The stat block as text, in step with the form."""

import re
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from skyline_desktop.statblocks.reading.documents import as_document, value_at
from skyline_desktop.statblocks.reading.files import ReadError, has_comments, json_text, parse_json
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import FieldPath, expanded
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import text_at, with_ids, with_value
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.editor.forms.inputs import took_undo_key
from skyline_desktop.ui.editor.json_text import JsonText
from skyline_desktop.ui.shell.workspace import Notice
from skyline_desktop.ui.widgets import button, column, label, row

_PICTURE = ("diagram", "picture", "data")
_PICTURE_STAND_IN = "(the picture is kept, but too long to show)"
_READ_AFTER_MS = 20


class _Text(JsonText):
    def __init__(self, page: "JsonPage") -> None:
        super().__init__()
        self._page = page

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Text that does not parse is in no document, so only the text's own history can take it back.
        if event.matches(QKeySequence.StandardKey.Undo):
            self._page.read()
        if self._page.fault or not took_undo_key(event, self._page.place.edited):
            super().keyPressEvent(event)


class JsonPage(Control):
    """Text that does not parse stays as it is, whatever happens in the form, until it is mended or given up."""

    fault_changed = Signal()
    """``fault`` or ``commented`` is different."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.fault: ReadError | None = None
        self.commented: str | None = None
        """The last sound text that had comments, until a save has kept it. No document holds them."""
        self._shown: Document | None = None
        self._text_read = ""
        self._topic = f"JSON text {id(self)}"
        self.text = _Text(self)
        self._message = label(role="danger", wrap=True)
        self._go = button("Go to the line", self.go_to_fault)
        self._give_up = button("Discard this text", self._discard, tip="Shows the stat block as the form has it.")
        self._banner = QWidget()
        banner = row(self._message, self._go, self._give_up)
        banner.setStretch(0, 1)
        self._banner.setLayout(banner)
        self.setLayout(column(self.text, self._banner))
        self._banner.hide()
        self._reading = QTimer(self, singleShot=True, interval=_READ_AFTER_MS)
        self._reading.timeout.connect(self.read)
        self.text.textChanged.connect(self._reading.start)
        place.edited.finishing.connect(self.read)

    @property
    def unparsed(self) -> str | None:
        return self._text_read if self.fault else None

    def restore(self, text: str) -> None:
        """From a recovery copy, or a file that does not parse."""
        self.refresh()
        self.text.setPlainText(text)
        self.read()

    def refresh(self) -> None:
        document = self.place.edited.document
        if self.fault:
            since = "" if self._shown is document else " Mending it will replace what was changed in the form since."
            self._message.setText(f"{self.fault}{since}")
        elif self._shown is not document and self.text.toPlainText() == self._text_read:
            scrolled, cursor = self.text.verticalScrollBar().value(), self.text.textCursor()
            position = cursor.position()
            self.text.setPlainText(self._text_of(document))
            self._shown, self._text_read = document, self.text.toPlainText()
            cursor.setPosition(min(position, self.text.document().characterCount() - 1))
            self.text.setTextCursor(cursor)
            self.text.verticalScrollBar().setValue(scrolled)

    def reveal(self, path: FieldPath) -> QWidget:
        document = self.place.edited.document
        while path and value_at(document, path) is None:
            path = path[:-1]
        if path and not self.fault:
            # Laid out afresh, so that its lines are the ones counted here.
            self._shown = None
            self.refresh()
            marked = self._text_of(with_value(document, path, "\0here"))
            self.text.go_to_line(marked.count("\n", 0, marked.find('"\\u0000here"')) + 1)
        return self.text

    def read(self) -> None:
        self._reading.stop()
        text, edited = self.text.toPlainText(), self.place.edited
        if text == self._text_read:
            return
        earlier, self._text_read = self._text_read, text
        try:
            document = with_ids(as_document(parse_json(text, "JSON"), "JSON"))
            if document["kind"] != edited.kind:
                raise ReadError(f"JSON: “kind” must stay {edited.kind}. Make a new stat block for another kind.")
        except ReadError as error:
            self._set_fault(error)
            return
        if text_at(document, *_PICTURE) == _PICTURE_STAND_IN:
            document = with_value(document, _PICTURE, value_at(self._shown, _PICTURE))
        if document != edited.document:
            edited.commit(document, "Edit the JSON", typing=True)
        self._shown = edited.document
        before = self.commented
        if has_comments(text):
            self.commented = text
        elif has_comments(earlier):
            # The author has deleted them. A change in the form, which also clears them away, is no such wish.
            self.commented = None
        self._set_fault(None)
        if self.commented != before:
            self.fault_changed.emit()

    def go_to_fault(self) -> None:
        self.text.go_to_line((self.fault and self.fault.line) or 1)
        self.text.setFocus()

    def _text_of(self, document: Document) -> str:
        if len(text_at(document, *_PICTURE)) > 200:
            document = with_value(document, _PICTURE, _PICTURE_STAND_IN)
        text = json_text(tidy(document, expanded(self.place.edited.kind)))
        # The text widget would turn these into plain spaces and line breaks.
        return re.sub("[\xa0\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)

    def withdraw_undo(self) -> None:
        """Its notice must not outlast the editor."""
        self.place.edited.offered.emit(Notice("", topic=self._topic))

    def _discard(self) -> None:
        undo = ("Undo", partial(self.restore, self._text_read))
        self._shown = None
        self._set_fault(None)
        self.place.edited.offered.emit(Notice("The text in the JSON tab was discarded.", "info", (undo,), self._topic))

    def _set_fault(self, fault: ReadError | None) -> None:
        changed = bool(fault or self.fault)
        self.fault = fault
        self.text.mark_line(fault.line if fault else None)
        self._banner.setVisible(fault is not None)
        self._go.setVisible(bool(fault and fault.line))
        self.refresh()
        if changed:
            self.fault_changed.emit()
