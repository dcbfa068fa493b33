"""The finished stat block, as a rule book would set it."""

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtWidgets import QTextBrowser, QWidget

from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.drawing.theme import colors
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.sheet import Sheet, build_sheet
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.vocabulary import System

_RESTYLED = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.FontChange)


class SheetView(QTextBrowser):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._sheet: Sheet | None = None
        self._html = ""
        self.setOpenLinks(False)
        # The text wraps to fit, but Qt makes a full-width table a pixel or two too wide.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAccessibleName("Stat block")
        self.document().setDocumentMargin(12)

    def show_block(self, block: Block | None, system: System, variant: str | None = None) -> None:
        try:
            sheet = build_sheet(block, system, variant) if block else None
        except SkylineError:
            # The variant has just been renamed or deleted in the editor.
            sheet = build_sheet(block, system) if block else None
        self.show_sheet(sheet)

    def show_sheet(self, sheet: Sheet | None) -> None:
        self._sheet = sheet
        html = Typesetter(colors(), self.fontInfo().pixelSize()).whole(sheet) if sheet else ""
        if html == self._html:
            return
        self._html = html
        bar = self.verticalScrollBar()
        position = bar.value()
        self.setHtml(html)
        if position:
            # Asking for the size finishes the layout, without which the bar would have no range yet.
            self.document().size()
            bar.setValue(position)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in _RESTYLED:
            self.show_sheet(self._sheet)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """A stat block never makes the app read a file."""
