"""Which folders the library lists."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QListWidgetItem, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import counted
from skyline_desktop.storage.files import make_folder
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.shell.library_store import LibraryStore
from skyline_desktop.ui.widgets import button, column, label, row, tooltip


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))


class FoldersDialog(QDialog):
    """Changes take effect at once."""

    def __init__(self, store: LibraryStore, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._store = store
        self.setWindowTitle("Library folders")
        self.list = QListWidget()
        self.list.setAccessibleName("Library folders")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(3)
        self.add_button = button("Add a folder…", self._add, icon_name="add")
        self.remove_button = button("Stop listing", self._remove, icon_name="remove", tip="Its files stay as they are")
        about = (
            "The library lists the stat blocks in these folders and in all folders inside them, such as a git "
            "repository or a synced folder. Changes made by other programs appear by themselves."
        )
        buttons = row(
            self.add_button,
            self.remove_button,
            button("Show", self._show, icon_name="folder", tip="Open it in the file manager"),
            None,
            button("Done", self.accept, primary=True),
        )
        self.setLayout(column(label(about, "muted", wrap=True), self.list, buttons, margin=14, spacing=10))
        self.resize(620, 340)
        self.list.currentRowChanged.connect(self._note_choice)
        store.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        chosen = self.list.currentRow()
        self.list.clear()
        for folder in self._store.folders:
            own, inside = folder == self._store.own_folder, f"{str(folder).rstrip(os.sep)}{os.sep}"
            state = counted(sum(entry.file.startswith(inside) for entry in self._store.entries), "stat block")
            missing = not own and not os.access(folder, os.R_OK)
            if own:
                state += ". New and imported ones go here."
            elif missing:
                state = "Not found. Is its drive connected?"
            item = QListWidgetItem(icon("warning", "warning") if missing else icon("folder"), f"{folder}\n{state}")
            item.setToolTip(tooltip(str(folder)))
            self.list.addItem(item)
        self.list.setCurrentRow(min(max(chosen, 0), self.list.count() - 1))

    def _note_choice(self, position: int) -> None:
        self.remove_button.setEnabled(position > 0)

    def _add(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Add a folder to the library", str(usual_folder())):
            self._store.set_added_folders([*self._store.added_folders, Path(chosen)])
            self.list.setCurrentRow(self.list.count() - 1)

    def _remove(self) -> None:
        unwanted = self._store.folders[self.list.currentRow()]
        self._store.set_added_folders(folder for folder in self._store.added_folders if folder != unwanted)

    def _show(self) -> None:
        folder = self._store.folders[self.list.currentRow()]
        show_folder(make_folder(folder) if folder == self._store.own_folder else folder)
