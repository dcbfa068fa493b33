"""The tabs beside the diagram. A page is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.card.page import CardPage
from skyline_desktop.ui.encounter.panels.details import DetailsPage
from skyline_desktop.ui.encounter.panels.log_page import LogPage
from skyline_desktop.ui.encounter.panels.loot_page import LootPage
from skyline_desktop.ui.encounter.panels.notes_page import NotesPage
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import AfterFirstPaint, column, named

_AFTER_FIRST_PAINT_MS = 15


class OddsPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        from skyline_desktop.ui.odds.panel import OddsPanel

        super().__init__(fight, workspace)
        self.odds = OddsPanel(self)
        self.setLayout(column(self.odds))

    def _follow(self) -> None:
        """Even out of sight, as its figures may be on the diagram."""
        self.refresh()

    def refresh(self) -> None:
        fight, shot = self.fight, self.fight.proposal.command
        self.odds.show_fight(
            fight.state,
            fight.shown.id if fight.shown else None,
            shot if fight.pending and isinstance(shot, Hit | Blast) else None,
        )

    def stop(self) -> None:
        self.odds.stop()


def _playtest_page(fight: OpenFight, workspace: Workspace) -> Page:
    from skyline_desktop.ui.playtest.page import PlaytestPage

    return PlaytestPage(fight, workspace)


_PAGES: dict[str, Callable[[OpenFight, Workspace], Page]] = {
    "Stats": CardPage,
    "Notes": NotesPage,
    "Log": LogPage,
    "Loot": LootPage,
    "Edit": DetailsPage,
    "Odds": OddsPage,
    "Playtest": _playtest_page,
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
        # The stat block needs the models, which the first paint should not wait for.
        AfterFirstPaint(self, self._show_current, _AFTER_FIRST_PAINT_MS)

    def page(self, title: str) -> Page:
        if title not in self._pages:
            page = self._pages[title] = _PAGES[title](self._fight, self._workspace)
            self._stack.addWidget(page)
            self.show_diagram(self._wants_diagram)
            if isinstance(page, OddsPage):
                page.odds.annotations_changed.connect(self.annotations_changed)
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
        if isinstance(page := self._pages.get("Stats"), CardPage):
            page.show_diagram(wanted)

    def _show_current(self) -> None:
        self._stack.setCurrentWidget(self.page(list(_PAGES)[self.bar.currentIndex()]))

    def stop(self) -> None:
        for page in self._pages.values():
            page.stop()
