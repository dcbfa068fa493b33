"""The map with its tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from skyline_desktop.engine.model.commands import Place
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.encounter.map.view import MapView
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.widgets import column, label, row, tool

_PARTY_FEET, _PACK_FEET = 60, 40


class MapPanel(QFrame):
    def __init__(self, fight: Fight, parent: QWidget | None = None) -> None:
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
        packs: dict[str, list[str]] = {}
        for each in self._fight.state.combatants.values():
            if each.at is None:
                packs.setdefault("" if each.side == "party" else each.group or each.figures.title, []).append(each.name)
        x, y = self.view.middle()
        moves = [Place(tuple(packs.pop("")), (x - _PARTY_FEET, y))] if "" in packs else []
        moves += [
            Place(tuple(names), (x + _PACK_FEET * (at // 2), y + _PACK_FEET * (at % 2)))
            for at, names in enumerate(packs.values())
        ]
        if not moves:
            self._fight.refuse("There is nobody left to put on the map.")
        elif self._fight.do(*moves, label="Put everyone on the map"):
            self.view.fit()
