"""The About box, with the licences."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from skyline_desktop import __version__
from skyline_desktop.bundled import RESOURCES
from skyline_desktop.drawing.icons import app_icon
from skyline_desktop.ui.widgets import button, column, label, named, row


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Skyline Desktop")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        badge = label()
        badge.setPixmap(app_icon().pixmap(64, 64))
        heading = column(
            label(f"Skyline Desktop {__version__}", "title"),
            label(f"An unofficial fan tool, on Qt {qVersion()}.", "muted"),
        )
        self.licences = named(QTextBrowser(self, openLinks=False), "Licences")
        self.licences.setMarkdown(
            "\n\n".join((RESOURCES / name).read_text(encoding="utf-8") for name in ("LICENSE.md", "NOTICES.md"))
        )
        self.setLayout(
            column(
                row(badge, heading, None, spacing=14),
                self.licences,
                row(None, button("Close", self.close)),
                margin=14,
                spacing=10,
            )
        )
        self.resize(620, min(560, parent.height()))
