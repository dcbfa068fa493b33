"""The tabs. A screen is built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import SkylineError
from skyline_desktop.ui.shell.screen import Screen
from skyline_desktop.ui.widgets import column, literal, row, shortened, tooltip

_LONGEST_TITLE = 28


@dataclass(eq=False)
class Tab:
    title: str
    icon_name: str
    build: Callable[[], Screen]
    path: Path | None = None
    fixed: bool = False
    screen: Screen | None = None

    @classmethod
    def of(cls, screen: Screen) -> "Tab":
        return cls(screen.title(), screen.icon_name, lambda: screen, screen.path())


class Tabs(QWidget):
    changed = Signal()
    """The screen in front, or what it offers, is different."""
    listed = Signal()
    """The files that are open, or the one in front, are different."""
    failed = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.tabs: list[Tab] = []
        self.current: Screen | None = None
        self.bar = QTabBar(self, tabsClosable=True, expanding=False, usesScrollButtons=True)
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.bar.setAccessibleName("Open tabs")
        self.bar.currentChanged.connect(self._bring_forward)
        self.bar.tabCloseRequested.connect(self.close_tab)
        self.bar.installEventFilter(self)
        self._stack = QStackedWidget(self)
        self._header: QWidget | None = None
        self._top = row(self.bar, spacing=10)
        self._top.setStretch(0, 1)
        self.setLayout(column(self._top, self._stack))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._make_room()
        return False

    def _make_room(self) -> None:
        """Where the titles don't all fit, the fixed tabs make do with their icons."""
        fixed = [(position, tab.title) for position, tab in enumerate(self.tabs) if tab.fixed]
        for position, title in fixed:
            self.bar.setTabText(position, title)
        is_crowded = self.bar.sizeHint().width() > self.bar.width()
        for position, title in fixed:
            self.bar.setAccessibleTabName(position, title)
            self.bar.setTabToolTip(position, title if is_crowded else "")
            if is_crowded and position != self.bar.currentIndex():
                self.bar.setTabText(position, "")

    def add(self, tab: Tab, *, show: bool = True) -> None:
        self.tabs.append(tab)
        self.bar.blockSignals(True)
        position = self.bar.addTab(icon(tab.icon_name), "")
        self.bar.blockSignals(False)
        if tab.fixed:
            for side in QTabBar.ButtonPosition:
                self.bar.setTabButton(position, side, None)  # type: ignore[arg-type,unused-ignore]
        self._label(tab)
        if show:
            self.show_tab(tab)

    def show_tab(self, tab: Tab) -> None:
        if self.bar.currentIndex() == self.tabs.index(tab):
            self._bring_forward()
        else:
            self.bar.setCurrentIndex(self.tabs.index(tab))

    def step(self, by: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + by) % len(self.tabs))

    @property
    def front(self) -> Tab:
        return self.tabs[self.bar.currentIndex()]

    def titles(self) -> list[str]:
        return [tab.title for tab in self.tabs]

    def screen_of(self, tab: Tab) -> Screen:
        """Raises ``SkylineError`` if its file can no longer be opened."""
        if tab.screen is None:
            tab.screen = tab.build()
            tab.screen.changed.connect(self._screen_changed)
            self._stack.addWidget(tab.screen)
        return tab.screen

    def close_tab(self, position: int) -> None:
        tab = self.tabs[position]
        if not tab.fixed and (tab.screen is None or (tab.screen.may_close() and tab.screen.release())):
            self._drop(tab)

    def _drop(self, tab: Tab) -> None:
        position = self.tabs.index(tab)
        del self.tabs[position]
        self.bar.removeTab(position)
        self._make_room()
        if tab.screen:
            if header := tab.screen.header():
                header.deleteLater()
            self._stack.removeWidget(tab.screen)
            tab.screen.deleteLater()
        self.listed.emit()

    def _bring_forward(self) -> None:
        tab = self.front
        try:
            screen = self.screen_of(tab)
        except SkylineError as error:
            self.failed.emit(str(error))
            self._drop(tab)
            return
        self.current = screen
        self._stack.setCurrentWidget(screen)
        if self._header:
            self._header.hide()
            self._top.removeWidget(self._header)
        self._header = screen.header()
        if self._header:
            self._top.addWidget(self._header)
            self._header.show()
        screen.setFocus()
        self._follow(tab)
        self._make_room()
        self.changed.emit()
        self.listed.emit()

    def _screen_changed(self) -> None:
        for tab in self.tabs:
            self._follow(tab)
        self.changed.emit()

    def _follow(self, tab: Tab) -> None:
        if tab.screen is None:
            return
        title, path = tab.screen.title(), tab.screen.path()
        if tab.screen.is_modified():
            title += " •"
        moved = path != tab.path
        if title != tab.title or moved:
            tab.title, tab.path = title, path
            self._label(tab)
        if moved:
            self.listed.emit()

    def _label(self, tab: Tab) -> None:
        position, title = self.tabs.index(tab), tab.title
        self.bar.setTabText(position, literal(shortened(title, _LONGEST_TITLE)))
        self.bar.setTabToolTip(position, tooltip(f"{title}\n{tab.path}") if tab.path else "")
        self._make_room()
