"""Picks one of a stat block's earlier versions."""

from collections.abc import Sequence

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.figures.derive import system_for
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.library.versions import Version
from skyline_desktop.ui.sheet_view import SheetView
from skyline_desktop.ui.widgets import button, column, label, row


def _caption(version: Version) -> str:
    time = f"{version.time:%Y-%m-%d %H:%M:%S}"
    return f"Original, kept {time}" if version.for_good else time


class VersionsDialog(QDialog):
    def __init__(self, versions: Sequence[Version], kind: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Earlier versions")
        self.chosen: Document | None = None
        self._versions, self._kind = versions, kind
        self.list = QListWidget()
        self.list.setAccessibleName("Earlier versions")
        self.list.addItems([_caption(version) for version in versions])
        self.list.setFixedWidth(self.list.sizeHintForColumn(0) + 30)
        self.list.currentRowChanged.connect(self._show)
        self._sheet = SheetView()
        self._advice = label(role="muted", wrap=True)
        self.restore = button("Restore", self.accept, primary=True)
        self.show_file = button(
            "Show the file", self._show_file, icon_name="folder", tip="As it was, with any comments"
        )
        buttons = row(self._advice, self.show_file, button("Cancel", self.reject), self.restore)
        buttons.setStretch(0, 1)
        self.setLayout(column(row(self.list, self._sheet), buttons, margin=12, spacing=10))
        self.resize(820, 560)
        self.list.setCurrentRow(0)

    def _show_file(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._versions[self.list.currentRow()].file)))

    def _show(self, position: int) -> None:
        try:
            self.chosen = self._versions[position].read()
            if self.chosen["kind"] != self._kind:
                raise SkylineError(f"The file held a {self.chosen['kind']} then, and holds a {self._kind} now.")
        except SkylineError as error:
            self.chosen = None
            self._sheet.show_sheet(None)
            self._advice.setText(str(error))
        else:
            block = salvage_block(self.chosen)
            self._sheet.show_block(block, system_for(block, "5e"))
            self._advice.setText("Restoring is an edit like any other: Undo takes it back, and Save keeps it.")
        self.restore.setEnabled(self.chosen is not None)
