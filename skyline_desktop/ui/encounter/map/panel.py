"""The map with its tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from skyline_desktop.play import operations
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map.view import MapView
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.widgets import column, label, row, tool


class MapPanel(QFrame):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self.setProperty("panel", True)
        self.view = MapView(fight, self)
        self.ruler = tool("ruler", "Measure (or drag with Shift)", self._toggle_ruler)
        self.ruler.setCheckable(True)
        self.everyone = tool("add", "Put everyone on the map, each pack as a cluster", self.place_everyone)
        area = tool("explosion", with_key("Place an area attack", "area"), partial(fight.begin, "area"))
        tools = row(
            label("Map", "heading"),
            None,
            self.everyone,
            self.ruler,
            area,
            tool("fit", "Show everyone", self.view.fit),
            spacing=0,
        )
        tools.setContentsMargins(4, 0, 0, 0)
        layout = column(tools, self.view, margin=6, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _toggle_ruler(self) -> None:
        self.view.measuring = self.ruler.isChecked()
        self.view.setCursor(Qt.CursorShape.CrossCursor if self.view.measuring else Qt.CursorShape.ArrowCursor)

    def place_everyone(self) -> None:
        if operations.place_everyone(self._fight, self.view.middle()):
            self.view.fit()
