"""The editor's left side: the form's pages, the JSON, and the problems."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from skyline_desktop.statblocks.schema import FieldPath, schema_at
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.ui.editor.edited import EditedBlock, Place
from skyline_desktop.ui.editor.forms import pages_creature, pages_flexbot, pages_machine
from skyline_desktop.ui.editor.forms.form import Control, Piece, Tabs, scroll_to
from skyline_desktop.ui.editor.json_page import JsonPage
from skyline_desktop.ui.editor.problem_list import NEXT_KEY, ProblemList
from skyline_desktop.ui.editor.tables.table_view import RowsView
from skyline_desktop.ui.widgets import column

JSON = "JSON"
_PAGES = {"machine": pages_machine.PAGES, "flexbot": pages_flexbot.PAGES, "creature": pages_creature.PAGES}


class _Scrolled(Control):
    def __init__(self, place: Place, page: Piece) -> None:
        super().__init__(place)
        self._inner = page.build(place)
        self._inner.setContentsMargins(0, 0, 4, 0)
        self.area = QScrollArea()
        self.area.setWidgetResizable(True)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setWidget(self._inner)
        self._inner.setAutoFillBackground(False)
        self.setLayout(column(self.area))

    def refresh(self) -> None:
        self._inner.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for view in self.findChildren(RowsView):
            view.fit_height()

    def reveal(self, path: FieldPath) -> QWidget | None:
        found = self._inner.reveal(path)
        if found:
            scroll_to(found)
        return found


class FormPanel(QFrame):
    turned = Signal(str)
    fault_changed = Signal()

    def __init__(self, edited: EditedBlock) -> None:
        super().__init__()
        self._edited = edited
        self.json: JsonPage | None = None
        self.setProperty("panel", True)
        pages = {
            title: Piece(partial(_Scrolled, page=page), page.covers) for title, page in _PAGES[edited.kind].items()
        }
        self.tabs = Tabs(Place(edited), pages | {JSON: Piece(self._make_json_page)})
        self.tabs.turned.connect(self.turned)
        self.problems = ProblemList()
        self.problems.chosen.connect(self._go_to_problem)
        self.problems.next_wanted.connect(self._go_to_next_problem)
        QShortcut(QKeySequence(NEXT_KEY), self).activated.connect(self._go_to_next_problem)
        layout = column(self.tabs, self.problems, margin=10, spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        edited.changed.connect(self.tabs.refresh)
        edited.settled.connect(self._settled)
        edited.revisited.connect(self._show_undone)
        self.tabs.refresh()

    @property
    def unparsed(self) -> str | None:
        """What is in the JSON tab, if that is not a stat block just now."""
        return self.json.unparsed if self.json else None

    def prepare_parts(self) -> None:
        """Builds the page of components or modules ahead of its first showing."""
        if title := self.tabs.page_of(("components",)) or self.tabs.page_of(("modules",)):
            self.tabs.page(title).refresh()

    def json_page(self) -> JsonPage:
        self.tabs.turn_to(JSON)
        assert self.json
        return self.json

    def go_to(self, path: FieldPath) -> QWidget:
        """Gives the focus to the field at this path, in the JSON tab if the form has none."""
        # The schema says nothing of what is kept from other formats.
        known = path and (path[0] == "foreign" or schema_at(self._edited.kind, path))
        found = self.tabs.reveal(path) if known else None
        found = found or self.json_page().reveal(path)
        found.setFocus(Qt.FocusReason.TabFocusReason)
        return found

    def _make_json_page(self, place: Place) -> Control:
        self.json = JsonPage(place)
        self.json.fault_changed.connect(self._list_problems)
        self.json.fault_changed.connect(self.fault_changed)
        return self.json

    def _settled(self) -> None:
        self.tabs.refresh()
        self._list_problems()

    def _list_problems(self) -> None:
        fault = [Problem("error", (), str(self.json.fault))] if self.json and self.json.fault else []
        self.problems.show_problems([*fault, *self._edited.problems])

    def _go_to_next_problem(self) -> None:
        self._edited.finish()
        self._edited.settle()
        self.problems.choose_next()

    def _go_to_problem(self, problem: Problem) -> None:
        if not problem.path and self.unparsed is not None:
            self.json_page().go_to_fault()
        else:
            self.go_to(problem.path)

    def _show_undone(self, path: FieldPath) -> None:
        """An undo on a page that is out of sight would look like nothing happening."""
        page = self.tabs.page_of(path) if path else None
        if page and self.tabs.current != JSON:
            self.tabs.turn_to(page)
