"""The text that is being imported, with marks on what was not understood."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from skyline_desktop.drawing.theme import colors
from skyline_desktop.formats.prose.source import Span


class SourceView(QPlainTextEdit):
    mark_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="Paste a stat block here")
        self.setAccessibleName("The text to import")
        self._marks: list[QTextCursor | None] = []

    def mark(self, spans: list[Span | None], settled: list[bool]) -> None:
        """One that is still open is underlined too, so that colour is not the only sign."""
        text = self.toPlainText()
        self._marks = [span and self._cursor_over(text, span) for span in spans]
        selections = []
        for cursor, is_settled in zip(self._marks, settled, strict=True):
            if cursor is None:
                continue
            look, tint = QTextCharFormat(), QColor(colors().health if is_settled else colors().warning)
            if not is_settled:
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                look.setUnderlineColor(tint)
            tint.setAlphaF(0.35)
            look.setBackground(tint)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
        self.setExtraSelections(selections)

    def reveal(self, position: int) -> None:
        if position < len(self._marks) and (mark := self._marks[position]):
            cursor = QTextCursor(mark)
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self.centerCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        for position, mark in enumerate(self._marks):
            if mark and not cursor.hasSelection() and mark.selectionStart() <= cursor.position() <= mark.selectionEnd():
                self.mark_clicked.emit(position)

    def _cursor_over(self, text: str, span: Span) -> QTextCursor:
        # Qt counts in UTF-16, where an emoji is two.
        start, end = (len(text[:edge].encode("utf-16-le", "surrogatepass")) // 2 for edge in span)
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor
