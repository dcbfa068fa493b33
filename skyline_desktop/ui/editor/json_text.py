"""A text box for JSON, with highlighting and line numbers."""

import re

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QFontDatabase, QPainter, QPaintEvent, QResizeEvent, QSyntaxHighlighter, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from skyline_desktop.drawing.theme import colors

_TOKENS = re.compile(
    r'(?P<accent>"(?:[^"\\]|\\.)*+"(?=\s*:))|(?P<health>"(?:[^"\\]|\\.)*+")|(?P<muted>//.*)|(?P<warning>[-\w.]+)'
)
_GAP = 6


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        def position(offset: int) -> int:
            # Qt counts UTF-16 units.
            return offset if text.isascii() else len(text[:offset].encode("utf-16-le", "replace")) // 2

        for token in _TOKENS.finditer(text[:5000]):
            start = position(token.start())
            self.setFormat(start, position(token.end()) - start, getattr(colors(), str(token.lastgroup)))


class _LineNumbers(QWidget):
    def __init__(self, text: "JsonText") -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        text, block = self._text, self._text.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setFont(text.font())
            while block.isValid():
                top = text.blockBoundingGeometry(block).translated(text.contentOffset()).top()
                if top > self.height():
                    break
                number = block.blockNumber() + 1
                spot = QRectF(0, top, self.width() - _GAP / 2, text.fontMetrics().height())
                if number == text.faulty_line:
                    painter.fillRect(spot, colors().danger)
                painter.setPen(colors().panel if number == text.faulty_line else colors().muted)
                painter.drawText(spot.adjusted(0, 0, -_GAP / 2, 0), Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()


class JsonText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.faulty_line: int | None = None
        self._highlighter = _Highlighter(self.document())
        self._numbers = _LineNumbers(self)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setTabChangesFocus(True)
        self.setAccessibleName("JSON")
        self.blockCountChanged.connect(self._fit_numbers)
        self.updateRequest.connect(self._repaint_numbers)

    def mark_line(self, line: int | None) -> None:
        self.faulty_line = line
        self._repaint_numbers()

    def go_to_line(self, line: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)
        self.centerCursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_numbers()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self._highlighter, self._highlighter.rehighlight)

    def _fit_numbers(self) -> None:
        width = self.fontMetrics().horizontalAdvance(str(max(self.blockCount(), 999))) + _GAP
        self.setViewportMargins(width, 0, 0, 0)
        view = self.viewport().geometry()
        self._numbers.setGeometry(view.left() - width, view.top(), width, view.height())

    def _repaint_numbers(self) -> None:
        self._numbers.update()
