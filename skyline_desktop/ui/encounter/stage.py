"""The middle of the screen: the map or a diagram, whichever is needed now."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QStackedWidget, QTabBar, QWidget

from skyline_desktop.play.staging import View, demanded_view, likely_view
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.widgets import column, named, row

_VIEWS: tuple[View, ...] = ("map", "diagram")


class Stage(QFrame):
    switched = Signal()

    def __init__(self, fight: OpenFight, map_panel: QWidget, diagram: QWidget) -> None:
        super().__init__()
        self._fight, self._map = fight, map_panel
        self._chosen: View | None = None
        """The GM's own choice, which holds until the next turn."""
        self._turn = fight.state.clock.turn
        self._demanded: View | None = None
        self.setProperty("panel", True)
        self.bar = named(QTabBar(self, expanding=False), "Map or diagram")
        self.bar.setProperty("quiet", True)
        self.bar.setProperty("tight", True)
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._stack = QStackedWidget(self)
        for view, widget in zip(_VIEWS, (map_panel, diagram), strict=True):
            self.bar.addTab(view.capitalize())
            self._stack.addWidget(widget)
        self._tools = row(self.bar, None)
        self.setLayout(column(self._tools, self._stack, margin=4, spacing=0))
        self.bar.tabBarClicked.connect(self._clicked)
        fight.updated.connect(self._follow)
        self._follow()

    @property
    def view(self) -> View:
        return _VIEWS[self._stack.currentIndex()]

    def add_tools(self, tools: QWidget) -> None:
        """The map's own, which stand beside the tabs while it is shown."""
        self._tools.addWidget(tools, 1)
        self._tools.setStretch(1, 0)
        self.switched.connect(lambda: tools.setVisible(self.view == "map"))
        tools.setVisible(self.view == "map")

    def choose(self, view: View) -> None:
        self._chosen = view
        self._show(view)

    def _clicked(self, index: int) -> None:
        if index >= 0:
            self.choose(_VIEWS[index])

    def _follow(self) -> None:
        fight = self._fight
        demanded, turn = demanded_view(fight), fight.state.clock.turn
        if turn != self._turn or (demanded and demanded != self._demanded):
            self._chosen = None
        elif self._map.isAncestorOf(QApplication.focusWidget() or self) and not demanded:
            # The map stays while the GM is working on it.
            self._chosen = "map"
        self._turn, self._demanded = turn, demanded
        self._show(self._chosen or demanded or likely_view(fight))

    def _show(self, view: View) -> None:
        if view != self.view:
            has_keys = self._stack.isAncestorOf(QApplication.focusWidget() or self)
            self._stack.setCurrentIndex(_VIEWS.index(view))
            if has_keys:
                self._fight.leave_entry()
            self.switched.emit()
        self.bar.setCurrentIndex(_VIEWS.index(view))
