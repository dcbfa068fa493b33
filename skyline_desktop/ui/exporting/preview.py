"""Shows what an export will be: its text, its pages, or its picture."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontDatabase, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QSizePolicy, QStackedWidget, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.formats.sheet import Sheet
from skyline_desktop.ui.sheet_view import SheetView
from skyline_desktop.ui.widgets import label

MOST_PAGES = 6
_MOST_CHARACTERS = 60_000
_LONGEST_LINE = 4000
_GAP, _WIDEST = 12, 820


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


class Pages(QWidget):
    """Pictures one under another, as wide as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []
        self._scaled: list[QImage] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_images(self, images: list[QImage]) -> None:
        self.images, self._scaled = images, []
        self.updateGeometry()
        self.update()

    def _rects(self, width: int) -> list[QRectF]:
        page_width, top, rects = max(1, min(_WIDEST, width - 2 * _GAP)), 1, []
        for image in self.images:
            shown = min(page_width, image.width())
            rects.append(QRectF((width - shown) // 2, top, shown, shown * image.height() // image.width()))
            top += int(rects[-1].height()) + _GAP
        return rects

    def heightForWidth(self, width: int) -> int:
        return int(max((rect.bottom() + 2 for rect in self._rects(width)), default=0))

    def sizeHint(self) -> QSize:
        return QSize(_WIDEST, self.heightForWidth(_WIDEST))

    def paintEvent(self, event: QPaintEvent) -> None:
        rects = self._rects(self.width())
        pixels = round(rects[0].width() * self.devicePixelRatioF()) if rects else 0
        if rects and (not self._scaled or self._scaled[0].width() != pixels):
            # The painter's own scaling would make small type ragged.
            self._scaled = [
                each.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation) for each in self.images
            ]
        with QPainter(self) as painter:
            painter.setPen(colors().border)
            for image, rect in zip(self._scaled, rects, strict=True):
                painter.drawImage(rect, image)
                painter.drawRect(rect)


class ExportPreview(QStackedWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.text, self.pages, self.sheet = QPlainTextEdit(), Pages(), SheetView()
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("Preview")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._scroll = QScrollArea()
        self._scroll.setAccessibleName("Preview")
        self._scroll.setWidgetResizable(True)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._scroll.setWidget(self.pages)
        for page in (self.message, self.text, self._scroll, self.sheet):
            self.addWidget(page)

    def show_text(self, text: str) -> None:
        """Cut short where it is huge, as with a picture in base 64, which Qt would take seconds to lay out."""
        lines = text.removeprefix("\ufeff").split("\n")
        shown = "\n".join(_cut(line, _LONGEST_LINE) for line in lines)
        self.text.setPlainText(_cut(shown, _MOST_CHARACTERS))
        self.setCurrentWidget(self.text)

    def show_images(self, images: Iterable[QImage]) -> None:
        self.pages.set_images(list(islice(images, MOST_PAGES)))
        self.setCurrentWidget(self._scroll)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet.show_sheet(sheet)
        self.setCurrentWidget(self.sheet)

    def show_message(self, text: str) -> None:
        self.message.setText(text)
        self.setCurrentWidget(self.message)
