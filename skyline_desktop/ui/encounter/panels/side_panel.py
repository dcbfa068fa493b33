"""The tabs beside the diagram. A page is imported and built when it is first shown."""

from pkgutil import resolve_name

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.preload import Preload, card_steps
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, named

_AFTER_FIRST_PAINT_MS = 15
_PAGES = {
    "Stats": "encounter.panels.card.page:CardPage",
    "Notes": "encounter.panels.notes_page:NotesPage",
    "Log": "encounter.panels.log_page:LogPage",
    "Loot": "encounter.panels.loot_page:LootPage",
    "Edit": "encounter.panels.details:DetailsPage",
    "Odds": "encounter.panels.odds_page:OddsPage",
    "Playtest": "playtest.page:PlaytestPage",
}


class SidePanel(QFrame):
    annotations_changed = Signal(object)

    def __init__(self, fight: OpenFight, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._workspace = fight, workspace
        self._pages: dict[str, Page] = {}
        self._wants_diagram = False
        self.setProperty("panel", True)
        self.bar = named(QTabBar(self, expanding=False, elideMode=Qt.TextElideMode.ElideNone), "Pages")
        self.bar.setProperty("quiet", True)
        self.bar.setProperty("tight", True)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in _PAGES:
            self.bar.addTab(title)
        self._stack = QStackedWidget(self)
        layout = column(self.bar, self._stack, spacing=4)
        layout.setContentsMargins(10, 4, 6, 6)
        self.setLayout(layout)
        self.bar.currentChanged.connect(self._show_current)
        # The card needs the models, which neither the first paint nor the first keys should wait for.
        Preload(self, card_steps(), _AFTER_FIRST_PAINT_MS, self._show_current)

    def page(self, title: str) -> Page:
        if title not in self._pages:
            page_class = resolve_name(f"skyline_desktop.ui.{_PAGES[title]}")
            page = self._pages[title] = page_class(self._fight, self._workspace)
            page.show_diagram(self._wants_diagram)
            page.annotations_changed.connect(self.annotations_changed)
            self._stack.addWidget(page)
        return self._pages[title]

    def show_page(self, title: str, *, focus: bool = False) -> Page:
        self.bar.setCurrentIndex(list(_PAGES).index(title))
        self._show_current()
        if focus:
            self.page(title).setFocus(Qt.FocusReason.ShortcutFocusReason)
        return self.page(title)

    def show_diagram(self, wanted: bool) -> None:
        """Whether the card should have a small diagram, as the middle of the screen has none."""
        self._wants_diagram = wanted
        for page in self._pages.values():
            page.show_diagram(wanted)

    def _show_current(self) -> None:
        self._stack.setCurrentWidget(self.page(list(_PAGES)[self.bar.currentIndex()]))

    def stop(self) -> None:
        for page in self._pages.values():
            page.stop()
