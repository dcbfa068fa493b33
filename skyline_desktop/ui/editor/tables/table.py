"""A table in a form: its buttons, its menu of things to add, and the selected row's own form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.parts import ReadyMade
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.storage.library.saved_parts import SavedPart, save_part, saved_parts
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import row_for
from skyline_desktop.ui.editor.forms.form import Control, Lazy, Piece, covering, steps_of
from skyline_desktop.ui.editor.forms.inputs import add_under, popup_menu
from skyline_desktop.ui.editor.tables.pair_rows import PairsModel
from skyline_desktop.ui.editor.tables.rows import Column, ListModel, rows_text
from skyline_desktop.ui.editor.tables.starters import Starters
from skyline_desktop.ui.editor.tables.table_view import RowsView
from skyline_desktop.ui.shell.menus import platform_keys
from skyline_desktop.ui.trash import discard
from skyline_desktop.ui.widgets import button, column, label, literal, row, tooltip

_REUSABLE = (("components",), ("modules",))


class Table(Control):
    # So that rows can be dropped anywhere beneath it.
    takes_spare_room = True

    def __init__(
        self,
        place: Place,
        steps: FieldPath,
        columns: Sequence[Column],
        detail: Piece | None,
        starters: Starters | None,
        room: int,
    ) -> None:
        super().__init__(place.at(steps))
        self._starters, self._detail_piece = starters, detail
        self._has_pairs = self.place.schema["type"] == "object"
        self.rows = (PairsModel if self._has_pairs else ListModel)(self.place, columns, self)
        self.view = RowsView(self.rows, room)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.dropped.connect(self._dropped)
        self.view.selectionModel().selectionChanged.connect(self._selection_changed)
        self._shown_path = self.place.path
        self._refreshing = False
        self._row_place = self.place.at((0,))
        self._detail = Lazy(self._row_place, detail) if detail else None
        self._empty = Caption("None yet.")
        self._empty.setToolTip(tooltip(self.place.schema["description"]))
        self.add_button = button("Add", self._offer_starters, icon_name="add", tip=f"Add to {self.place.title}")
        self.commands = self._make_commands()
        tools = [
            self._tool(self.commands[name])
            for name in ("keep", "duplicate", "copy", "paste", "delete")
            if name in self.commands
        ]
        self._advice = Caption()
        self._advice.setContentsMargins(10, 0, 0, 0)
        header = row(label(self.place.title, "heading"), self._advice, *tools, self.add_button, spacing=2)
        header.setStretch(1, 1)
        layout = column(header, self._empty, self.view, *([self._detail] if self._detail else []), None, spacing=4)
        self.setLayout(layout)
        self.setAcceptDrops(True)

    def refresh(self) -> None:
        self._refreshing = True
        if self._shown_path != self.place.path:
            self._shown_path = self.place.path
            self.view.close_cell_editor()
            self.view.clearSelection()
        self.view.refresh()
        count = len(self.rows.cells)
        self.view.setVisible(count > 0)
        self._empty.setVisible(count == 0)
        if not self.view.selected_rows():
            self.view.select_rows([min(max(self.view.currentIndex().row(), 0), count - 1)] if count else [])
        self._refreshing = False
        self._show_selection()

    def reveal(self, path: FieldPath) -> QWidget | None:
        within = path[len(self.place.path) :]
        chosen = self.rows.row_of(within[0]) if within else None
        if chosen is None:
            return self.add_button
        rest = within[1:]
        editable = {
            each.steps: position
            for position, each in enumerate(self.rows.columns)
            if each.steps != ("needs",) and not self.view.isColumnHidden(position)
        }
        position = 1 if self._has_pairs else editable.get(rest)
        self.view.select_rows([chosen], position or 0)
        if position is None and rest and self._detail and self._detail_piece:
            covered = covering([self._detail_piece], rest) is not None
            return self._detail.reveal(path) if covered else None
        return self.view

    def add(self, items: list[Any], label: str = "Add", before: int | None = None) -> None:
        self.place.edited.finish()
        self.view.close_cell_editor()
        count = len(self.rows.items())
        first = count if before is None else before
        self.rows.insert(first, items, label)
        self._select_new(first, count)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            QTimer.singleShot(0, self, self._announce_selection)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """An empty table has no view to drop on, so the space around the view takes drops too."""
        event.setAccepted(bool(self.rows.items_in(event.mimeData().text())))

    def dropEvent(self, event: QDropEvent) -> None:
        if event.source() is self.view:
            self.view.move_selected(0 if event.position().y() < self.view.y() else len(self.rows.cells))
        else:
            self.add(self.rows.items_in(event.mimeData().text()))
        event.accept()

    def _make_commands(self) -> dict[str, QAction]:
        listed: list[tuple[str, str, str, str, Callable[[], None]]] = [
            ("duplicate", "Duplicate", "duplicate", "Ctrl+Shift+U", self._duplicate),
            ("copy", "Copy", "copy", "Ctrl+C", self._copy),
            ("paste", "Paste", "paste", "Ctrl+V", self._paste),
            ("up", "Move up", "up", "Ctrl+Up", self._move_up),
            ("down", "Move down", "down", "Ctrl+Down", self._move_down),
            ("delete", "Delete", "delete", "Del", self._delete),
        ]
        if self.place.path in _REUSABLE:
            listed.append(("keep", "Save for reuse", "save", "", self._keep))
        commands = {}
        for name, text, icon_name, keys, run in listed:
            action = commands[name] = QAction(icon(icon_name), text, self)
            action.setShortcuts(platform_keys(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(run)
            self.view.addAction(action)
        self.view.installEventFilter(_OwnKeys(self.view))
        return commands

    def _tool(self, action: QAction) -> QToolButton:
        tool = QToolButton()
        tool.setDefaultAction(action)
        tool.setAccessibleName(f"{action.text()}: {self.place.title}")
        # The table's own menu and keys reach these, so Tab need not stop at each.
        tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return tool

    def _selection_changed(self) -> None:
        if not self._refreshing:
            self._show_selection()
            self._announce_selection()

    def _announce_selection(self) -> None:
        if self.view.selected_rows():
            self.place.edited.selected.emit(self._row_place.path)
            # Those in the selected row's form now show something else.
            for inner in self.findChildren(Table):
                if inner.isVisible():
                    inner._announce_selection()

    def _show_selection(self) -> None:
        rows, current = self.view.selected_rows(), self.view.currentIndex().row()
        for name, action in self.commands.items():
            action.setEnabled(name == "paste" or bool(rows))
        self._advice.setText(self._advice_for(len(rows)))
        if rows:
            self._row_place.steps = (current if current in rows else rows[0],)
        if self._detail:
            self._detail.set_open(len(rows) == 1)

    def _advice_for(self, selected: int) -> str:
        if self._has_pairs:
            return ""
        if selected > 1:
            return f"A cell that you edit is set in all {selected} rows."
        return "Select several rows to fill in a column at once." if len(self.rows.cells) > 3 else ""

    def _select_new(self, first: int, count_before: int) -> None:
        if len(self.rows.items()) > count_before:
            self.view.select_rows([first], 0)
            # A table's first row is selected as it appears, which is announced to no one.
            self._announce_selection()
        self.view.setFocus()

    def _offer_starters(self) -> None:
        if isinstance(self.rows, PairsModel):
            starters = [ReadyMade(name.capitalize(), self._new_pair(name)) for name in self.rows.unused_names()]
            starters.append(ReadyMade("Another…", self._new_pair("other")))
        else:
            starters = list(self._starters(self.place)) if self._starters else [ReadyMade("", {})]
        if len(starters) == 1:
            self._start(starters[0])
            return
        menu = popup_menu(self)
        for starter in starters:
            submenus = [starter.under] if starter.under else []
            add_under(menu, submenus, starter.title, partial(self._start, starter)).setToolTip(tooltip(starter.about))
        if self.place.path in _REUSABLE:
            self._offer_saved(menu)
        menu.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))

    def _offer_saved(self, menu: QMenu) -> None:
        saved, faults = saved_parts(str(self.place.path[0]))
        if faults:
            self.place.edited.notified.emit(f"A saved part can't be read. {faults[0]}", "warning")
        if saved:
            menu.addSeparator()
            for part in saved:
                menu.addAction(
                    icon("save"), literal(part.title), partial(self._start, ReadyMade(part.title, part.item))
                )
            forgetting = menu.addMenu("Forget a saved one")
            for part in saved:
                forgetting.addAction(literal(part.title), partial(self._forget, part))

    def _new_pair(self, name: str) -> dict[str, object]:
        if self.place.schema["x-figure"] == "multipliers":
            return {"name": name, "figure": 2}
        return {"name": name, "figure": self.place.at((name,)).fallback or 0}

    def _start(self, starter: ReadyMade) -> None:
        """Adds it, and opens the cell that the author will want to fill in first."""
        count = len(self.rows.items())
        self.place.edited.finish()
        self.view.close_cell_editor()
        wanted = row_for(starter, self.rows.items())
        self.rows.start(starter)
        self._tell_what_came_along(starter)
        # What it needs is added before it.
        chosen = wanted + len(self.rows.items()) - count - 1
        self._select_new(chosen, count)
        if len(self.rows.items()) == count:
            return
        self.view.select_rows([chosen], 0)
        if self._has_pairs:
            self.view.select_rows([chosen], int(starter.item["name"] != "other"))
        elif self.rows.cells[chosen][0].text:
            # A Multiattack has its title already, and it is the number of attacks that authors change.
            if self._detail and starter.item.get("sequence"):
                count_path = (*self.rows.row_path(chosen), "sequence", 0, "times")
                if count_input := self._detail.reveal(count_path):
                    count_input.setFocus(Qt.FocusReason.TabFocusReason)
            return
        self.view.edit(self.view.currentIndex())

    def _tell_what_came_along(self, starter: ReadyMade) -> None:
        brought = {"Components": starter.components, "Actions": (starter.item,) if starter.item else ()}
        for page, items in brought.items():
            if starter.components and items and page.lower() != self.place.path[-1]:
                self.place.edited.notified.emit(
                    f"Added {listing(each['title'] for each in items)} under {page}.", "info"
                )

    def _dropped(self, items: list[Any], before: int) -> None:
        self.add(items, before=before)

    def _picked_rows(self) -> list[int]:
        self.view.close_cell_editor()
        self.place.edited.finish()
        return self.view.selected_rows()

    def _duplicate(self) -> None:
        rows, count = self._picked_rows(), len(self.rows.items())
        self.rows.duplicate(rows)
        self._select_new(rows[-1] + 1, count)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(rows_text(self.place.path[-1], self.rows.picked(self._picked_rows())))

    def _paste(self) -> None:
        if items := self.rows.items_in(QGuiApplication.clipboard().text()):
            self.add(items, "Paste")
        else:
            self.place.edited.notified.emit(f"Copy some rows from a table of {self.place.title.lower()} first.", "info")

    def _move_up(self) -> None:
        self.view.move_selected(self._picked_rows()[0] - 1)

    def _move_down(self) -> None:
        self.view.move_selected(self._picked_rows()[-1] + 2)

    def _delete(self) -> None:
        rows = self._picked_rows()
        self.rows.remove(rows)
        if self.rows.cells:
            self.view.select_rows([min(rows[0], len(self.rows.cells) - 1)])
            self._announce_selection()

    def _keep(self) -> None:
        rows = self._picked_rows()
        try:
            for chosen, item in zip(rows, self.rows.picked(rows), strict=True):
                if isinstance(item, dict):
                    part = save_part(str(self.place.path[0]), self.rows.cells[chosen][0].text or "Untitled", item)
                    self.place.edited.notified.emit(f"{part.title} is now under Add, in every stat block.", "info")
        except SkylineError as error:
            self.place.edited.notified.emit(str(error), "error")

    def _forget(self, part: SavedPart) -> None:
        try:
            self.place.edited.trashed.emit(f"the saved {part.title}", discard(part.path))
        except SkylineError as error:
            self.place.edited.notified.emit(str(error), "error")


class _OwnKeys(QObject):
    """Lets a table's keys win over the window's, which gives some of them other meanings."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if not (overriding or event.type() == QEvent.Type.KeyPress) or not isinstance(watched, RowsView):
            return False
        keys = QKeySequence(event.keyCombination())  # type: ignore[attr-defined]
        action = next((each for each in watched.actions() if keys in each.shortcuts()), None)
        # A key that an open cell editor passes up must not delete its row.
        if action is None or watched.state() == RowsView.State.EditingState:
            return False
        event.accept()
        if not overriding:
            action.trigger()
        return True


def cell(dotted: str, title: str, width: int = 0, side: str | None = None, *, spare: int = 0) -> Column:
    return Column(steps_of(dotted), title, width, side, spare)


def table(
    dotted: str, *columns: Column, detail: Piece | None = None, starters: Starters | None = None, room: int = 12
) -> Piece:
    """``room`` is how much of the page, in rows, is left for all else before the table scrolls."""
    steps = steps_of(dotted)
    return Piece(partial(Table, steps=steps, columns=columns, detail=detail, starters=starters, room=room), (steps,))


def pairs(dotted: str, name: str, figure: str) -> Piece:
    return table(dotted, cell("name", name), cell("figure", figure, 7))
