"""The library tab: search, list and preview. What it offers is loaded on first use, as this is the first screen."""

from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QSizePolicy, QSplitter, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.reading.documents import new_document
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.storage.library.search import Search, best_match, filtered, in_order
from skyline_desktop.ui.library.filters import FilterBar
from skyline_desktop.ui.library.preview import LibraryPreview
from skyline_desktop.ui.library.table import COLUMNS, LibraryTable
from skyline_desktop.ui.shell.actions import ACTIONS
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, label, panel, row

_MOST_OPENED_AT_ONCE = 20
_CONTEXT_MENU = (("edit_block", "add_to_encounter", "export"), ("make_machine", "duplicate", "delete"))
_LIST_KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
)


class _SearchBox(QLineEdit):
    """The arrows and Enter work the list without leaving the box."""

    block_pasted = Signal()

    def __init__(self, table: LibraryTable) -> None:
        super().__init__(placeholderText="Search by name, role or tag", clearButtonEnabled=True, maxLength=200)
        self._table = table
        self.setAccessibleName("Search the library")
        self.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self._table.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif event.matches(QKeySequence.StandardKey.Paste) and not self._is_for_searching():
            self.block_pasted.emit()
        else:
            super().keyPressEvent(event)

    def _is_for_searching(self) -> bool:
        """A name is pasted into the box. More than a line, or a file, is imported."""
        clipboard = QGuiApplication.clipboard()
        text = clipboard.text().strip()
        return 0 < len(text) <= self.maxLength() and "\n" not in text and not clipboard.mimeData().hasUrls()

    def start_with(self, text: str) -> None:
        self.setFocus()
        self.setText(text)


class LibraryScreen(Screen):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        self._store = workspace.library
        self._sorted: list[Entry] = []
        self._filtered = Search([])
        self._readable: list[Entry] = []
        self._offered: tuple[bool, ...] = ()
        self._stale = False
        self._filling = True
        self.table = LibraryTable()
        self.search = _SearchBox(self.table)
        self.filter_bar = FilterBar()
        self.preview = LibraryPreview(workspace)
        self.count = label(role="muted")
        self.count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._buttons = {
            "add_to_encounter": button("Add to encounter", self._add_to_encounter, primary=True),
            "edit_block": button("Edit", self._edit, icon_name="edit"),
            "export": button("Export…", self._export, icon_name="export"),
            "duplicate": button("", self._duplicate, icon_name="duplicate", tip="Duplicate"),
            "delete": button("", self._delete, icon_name="delete", tip="Move to trash"),
        }
        self._lay_out()
        self._restore_order()
        self.setFocusProxy(self.search)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._order_chosen)
        self.table.chosen_changed.connect(self._note_choice)
        self.table.opened.connect(self._edit)
        self.table.delete_pressed.connect(self._delete)
        self.table.typed.connect(self.search.start_with)
        self.search.block_pasted.connect(self._paste)
        self.search.textChanged.connect(self._search_changed)
        self.filter_bar.changed.connect(self._filters_changed)
        self._store.changed.connect(self._library_changed)
        self._store.added.connect(self._point_out)
        self._reload()

    def title(self) -> str:
        return "Library"

    def documents(self) -> list[Path]:
        return [entry.path for entry in self._readable]

    def offers(self) -> dict[str, Offer]:
        readable = self._readable
        return {
            "find": Offer(self._find),
            "paste_block": Offer(self._paste),
            "edit_block": Offer(self._edit, 0 < len(readable) <= _MOST_OPENED_AT_ONCE or len(self.table.chosen) == 1),
            "add_to_encounter": Offer(self._add_to_encounter, bool(readable)),
            "export": Offer(self._export, bool(readable)),
            "make_machine": Offer(self._make_machine, len(readable) == 1 and readable[0].kind == "creature"),
            "duplicate": Offer(self._duplicate, bool(readable)),
            "delete": Offer(self._delete, any(not entry.bundled for entry in self.table.chosen)),
            "library_folders": Offer(self._choose_folders),
            "back_up": Offer(self._back_up),
            "restore_backup": Offer(self._restore_backup),
        }

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._reload()

    def _lay_out(self) -> None:
        tools = row(
            self.search,
            button("New machine", self._new_machine, icon_name="machine"),
            button("New flexbot", self._new_flexbot, icon_name="flexbot"),
            button("New creature", self._new_creature, icon_name="creature"),
            button("Import…", self._import, icon_name="import", tip="From a file. To import text, paste it here"),
        )
        folders = button("Folders…", self._choose_folders, icon_name="folder", tip="List your own folders here too")
        folders.setFlat(True)
        self.sort_button = button("Sort", self._show_sort_menu, icon_name="down")
        self.sort_button.setFlat(True)
        footer = row(self.count, self.sort_button, folders)
        footer.setStretch(0, 1)
        *with_text, copy, delete = self._buttons.values()
        actions = row(*with_text, None, copy, delete)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(panel(column(self.filter_bar, self.table, footer, margin=10)))
        splitter.addWidget(panel(column(self.preview, actions, margin=10)))
        splitter.setSizes([5600, 4400])
        layout = column(tools, splitter, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _restore_order(self) -> None:
        by, descending = self.workspace.settings.get("library_order", tuple[str, bool], ("title", False))
        position = next((position for position, each in enumerate(COLUMNS) if each.id == by), 0)
        self._sort_by(position, descending=descending)

    def _order(self) -> tuple[str, bool]:
        header = self.table.horizontalHeader()
        return COLUMNS[header.sortIndicatorSection()].id, header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def _show_sort_menu(self) -> None:
        """For the keyboard, and for columns that a narrow list leaves out."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for position, each in enumerate(COLUMNS):
            action = menu.addAction(f"By {each.heading.lower()}")
            action.setData(position)
            action.setCheckable(True)
            action.setChecked(each.id == self._order()[0])
        menu.triggered.connect(self._sort_from_menu)
        menu.popup(self.sort_button.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _sort_from_menu(self, action: QAction) -> None:
        again = self._order() == (COLUMNS[action.data()].id, False)
        self._sort_by(action.data(), descending=again)

    def _sort_by(self, position: int, *, descending: bool) -> None:
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(position, order)

    def _order_chosen(self) -> None:
        self._reload()
        self.table.scrollToTop()
        self.workspace.remember(library_order=self._order())

    def _library_changed(self) -> None:
        """Sorting a large library takes time that a fight in another tab should not pay."""
        self._stale = True
        if self.isVisible():
            self._reload()

    def _reload(self) -> None:
        self._stale = False
        by, descending = self._order()
        self._sorted = in_order(self._store.entries, by, descending=descending)
        self.filter_bar.offer(self._sorted)
        self._filtered = Search(filtered(self._sorted, self.filter_bar.filters()))
        # While the list fills, a selection that nobody made would sink out of sight.
        untouched = self._filling and self.table.chosen == self.table.rows[:1]
        self._filling = self._store.loading
        if untouched and not self.table.verticalScrollBar().value():
            self._search_changed()
        else:
            self.table.update_rows(self._filtered.matching(self.search.text()))

    def _filters_changed(self) -> None:
        self._filtered = Search(filtered(self._sorted, self.filter_bar.filters()))
        self._search_changed()

    def _search_changed(self) -> None:
        rows = self._filtered.matching(self.search.text())
        self.table.show_rows(rows, best_match(rows, self.search.text()))

    def _point_out(self, paths: list[Path]) -> None:
        """Selects new files, clearing whatever would hide them."""
        if self._stale:
            self._reload()
        if paths and not self.table.choose(map(str, paths)):
            self.search.clear()
            self.filter_bar.clear()
            self.table.choose(map(str, paths))

    def _note_choice(self) -> None:
        chosen, shown, total = self.table.chosen, len(self.table.rows), len(self._sorted)
        self._readable = [entry for entry in chosen if not entry.cause]
        self.preview.show_entry(self.table.current_entry())
        everything = counted(total, "stat block")
        words = [everything if shown == total else f"{shown:,} of {everything}"]
        if len(chosen) > 1:
            words.append(f"{len(chosen):,} selected")
        if self._store.loading:
            words.append("reading your folders…")
        self.count.setText(" · ".join(words))
        self.table.empty_text = "Nothing matches. Try fewer words" + (
            ", or clear the filters." if len(self._filtered) < total else "."
        )
        offers = self.offers()
        if (offered := tuple(offer.enabled for offer in offers.values())) != self._offered:
            self._offered = offered
            for action_id, each in self._buttons.items():
                each.setEnabled(offers[action_id].enabled)
            self.changed.emit()

    def _show_menu(self, spot: QPoint) -> None:
        if not self.table.chosen:
            return
        menu, offers = QMenu(self), self.offers()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in _CONTEXT_MENU:
            for spec in map(ACTIONS.__getitem__, group):
                action = menu.addAction(icon(spec.icon or "more"), spec.text)
                action.setEnabled(offers[spec.id].enabled)
                action.triggered.connect(offers[spec.id].run)
            menu.addSeparator()
        reveal = menu.addAction(icon("folder"), "Show its folder")
        reveal.setEnabled(not self.table.chosen[0].bundled)
        reveal.triggered.connect(self._show_folder)
        menu.popup(self.table.viewport().mapToGlobal(spot))

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _new_machine(self) -> None:
        self.workspace.edit_requested.emit(new_document("machine"))

    def _new_flexbot(self) -> None:
        self.workspace.edit_requested.emit(new_document("flexbot"))

    def _new_creature(self) -> None:
        self.workspace.edit_requested.emit(new_document("creature"))

    def _import(self) -> None:
        from skyline_desktop.ui.exporting.places import usual_folder
        from skyline_desktop.ui.importing.flow import FILE_FILTER, import_files

        start = str(usual_folder(self.workspace.settings.get("import_folder", str, "")))
        if paths := list(map(Path, QFileDialog.getOpenFileNames(self, "Import stat blocks", start, FILE_FILTER)[0])):
            self.workspace.remember(import_folder=str(paths[0].parent))
            import_files(self.workspace, paths, self)

    def _paste(self) -> None:
        from skyline_desktop.ui.importing.flow import import_files, import_text

        copied = QGuiApplication.clipboard().mimeData()
        if paths := [Path(url.toLocalFile()) for url in (copied.urls() if copied else ()) if url.isLocalFile()]:
            import_files(self.workspace, paths, self)
        else:
            import_text(self.workspace, QGuiApplication.clipboard().text(), self)

    def _edit(self) -> None:
        if len(self._readable) > _MOST_OPENED_AT_ONCE:
            self.workspace.notify(f"Select at most {_MOST_OPENED_AT_ONCE} to edit at once.", "warning")
            return
        if self.table.chosen and not self._readable:
            from skyline_desktop.ui.library import chosen

            chosen.mend(self.workspace, self.table.chosen[0])
        for path in self.documents():
            self.workspace.open_requested.emit(path)

    def _export(self) -> None:
        self.workspace.export_requested.emit(self.documents())

    def _add_to_encounter(self) -> None:
        from skyline_desktop.ui.library import chosen

        chosen.add_to_encounter(self.workspace, self, self._readable, self.preview.variant_of(self._readable))

    def _make_machine(self) -> None:
        from skyline_desktop.ui.library import chosen

        chosen.make_machine(self.workspace, self, self._readable)

    def _duplicate(self) -> None:
        from skyline_desktop.ui.library import chosen

        self._point_out(chosen.duplicate(self.workspace, self, self._readable))

    def _delete(self) -> None:
        from skyline_desktop.ui.library import upkeep

        if own := [entry for entry in self.table.chosen if not entry.bundled]:
            upkeep.move_to_trash(self.workspace, self, own)
        elif self.table.chosen:
            self.workspace.notify("Bundled stat blocks are part of the app, and can't be deleted.")

    def _show_folder(self) -> None:
        from skyline_desktop.ui.library.folders_dialog import show_folder

        for entry in self.table.chosen[:1]:
            show_folder(entry.path.parent)

    def _choose_folders(self) -> None:
        from skyline_desktop.ui.library.folders_dialog import FoldersDialog

        dialog = FoldersDialog(self._store, self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _back_up(self) -> None:
        from skyline_desktop.ui.library import upkeep

        upkeep.back_up(self.workspace, self.window())

    def _restore_backup(self) -> None:
        from skyline_desktop.ui.library import upkeep

        upkeep.restore_backup(self.workspace, self.window())
