"""The row of export options for a book: title, author, licence, and colour or plain."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from skyline_desktop import limits
from skyline_desktop.formats.base import Book, Format
from skyline_desktop.storage.settings import Settings
from skyline_desktop.ui.widgets import label, row

_TYPING_PAUSE_MS = 350


class BookChoices(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.changed)
        self.title = self._field("Title", "")
        self.author = self._field("Author", settings.get("book_author", str, ""))
        self.licence = self._field("Licence", settings.get("book_licence", str, ""))
        self.licence.setPlaceholderText("Such as CC BY-NC-SA 4.0")
        self.plain = QCheckBox("For a plain printer")
        self.plain.setToolTip("Black and grey on white")
        self.plain.clicked.connect(self.changed)
        fields = (self.title, self.author, self.licence)
        self.setLayout(
            row(*(each for field in fields for each in (label(field.accessibleName(), "muted"), field)), self.plain)
        )

    def _field(self, name: str, text: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setAccessibleName(name)
        field.setMaxLength(limits.LINE_CHARACTERS)
        field.textEdited.connect(self._wait_for_a_pause)
        return field

    def _wait_for_a_pause(self) -> None:
        self._pause.start()

    def fit(self, exporter: Format) -> None:
        self.setVisible(exporter.binding != "never")
        self.title.setPlaceholderText("For the cover" if exporter.binding == "always" else "Give one, to add a cover")

    def book(self) -> Book:
        if self.isHidden():
            return Book()
        return Book(self.title.text(), self.author.text(), self.licence.text(), plain=self.plain.isChecked())

    def remembered(self) -> dict[str, str]:
        """Settings for the next book, which will have another title."""
        return {"book_author": self.author.text(), "book_licence": self.licence.text()}
