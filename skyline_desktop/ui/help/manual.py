"""The manual, read from the same pages as the repository's docs."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextFormat, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from skyline_desktop.bundled import DOCS
from skyline_desktop.drawing.theme import colors
from skyline_desktop.statblocks.vocabulary import slug
from skyline_desktop.ui.widgets import column, named, row

_FIRST_PAGES = (
    "fights", "stat-blocks", "enemies", "maps", "campaigns", "playtesting", "diagram", "library", "importing",
    "exporting", "books", "odds", "balance", "bestiary", "rules", "acting", "abilities",
)  # fmt: skip
_FOR_MAINTAINERS = ("architecture", "glossary", "performance")
_LINK_OUT = re.compile(rf"(?<!!)\[([^\]]+)\]\((https?://[^)]+|(?:{'|'.join(_FOR_MAINTAINERS)})\.md[^)]*)\)")
_PICTURE_WIDTH = 620


def pages() -> list[Path]:
    for_users = (page for page in DOCS.glob("*.md") if page.stem not in _FOR_MAINTAINERS)
    return sorted(for_users, key=lambda page: ((*_FIRST_PAGES, page.stem).index(page.stem), page.stem))


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = DOCS / (name.path() if isinstance(name, QUrl) else name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not path.is_file():
            return None
        picture, scale = QImage(str(path)), self.devicePixelRatioF()
        picture = picture.scaledToWidth(
            min(picture.width(), round(_PICTURE_WIDTH * scale)), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(scale)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Skyline Desktop manual")
        self._pages = pages()
        self._texts = [page.read_text(encoding="utf-8") for page in self._pages]
        self.search = named(QLineEdit(self, placeholderText="Search", clearButtonEnabled=True), "Search the manual")
        self.contents = named(QListWidget(self), "Pages")
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.page = named(_Page(self, openLinks=False), "Manual page")
        self.page.document().setDocumentMargin(16)
        side = QWidget(self, maximumWidth=220)
        side.setLayout(column(self.search, self.contents))
        self.setLayout(row(side, self.page, margin=8, spacing=8))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.contents.setCurrentRow(0)
        self.resize(min(960, parent.width()), min(720, parent.height() - 40))

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def _show_page(self, position: int) -> None:
        # The app opens no web address, so a link that leaves the manual is shown as words.
        self.page.setMarkdown(_LINK_OUT.sub(r"\1 (`\2`)", self._texts[position]))
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderBrush(colors().border)
                frame.setFormat(table)
        self._find_next()

    def _filter(self, typed: str) -> None:
        found = [typed.casefold() in text.casefold() for text in self._texts]
        for position, is_found in enumerate(found):
            self.contents.setRowHidden(position, not is_found)
        if any(found) and not found[self.contents.currentRow()]:
            self.contents.setCurrentRow(found.index(True))
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if self.search.text() and not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())

    def _follow(self, link: QUrl) -> None:
        names = [page.name for page in self._pages]
        if link.fileName() in names:
            self.contents.setCurrentRow(names.index(link.fileName()))
        block = self.page.document().begin()
        while link.fragment() and block.isValid():
            if block.blockFormat().hasProperty(QTextFormat.Property.HeadingLevel) and slug(block.text()) == slug(
                link.fragment()
            ):
                top = self.page.document().documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))
                return
            block = block.next()
