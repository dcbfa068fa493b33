"""A few lines of read-only text."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QTextBrowser


class Passage(QTextBrowser):
    """As tall as its text, up to a point."""

    def __init__(self, name: str, most_lines: int) -> None:
        super().__init__()
        self._most_lines, self._html = most_lines, ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        # A bar that came as needed would wrap the text anew, and could then be needless again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        self._range_changed()
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def show_html(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def sizeHint(self) -> QSize:
        most = self._most_lines * self.fontMetrics().lineSpacing()
        return QSize(200, min(int(self.document().size().height()) + 4, most))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, min(self.sizeHint().height(), 3 * self.fontMetrics().lineSpacing()))

    def _range_changed(self) -> None:
        bar = self.verticalScrollBar()
        bar.setStyleSheet("" if bar.maximum() else "QScrollBar::handle { background: transparent; }")
