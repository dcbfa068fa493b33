"""The map with its tools."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QSizePolicy, QWidget

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import LayMap
from skyline_desktop.engine.model.state import BattleMap
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.maps import ENDINGS, require_room_for
from skyline_desktop.play import placing
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map.lining_up import LiningUp, under_the_tokens
from skyline_desktop.ui.encounter.map.pictures import Opening
from skyline_desktop.ui.encounter.map.view import MapView
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.shell.menus import with_key
from skyline_desktop.ui.widgets import column, label, row, tool

_EMPTY = "Drag combatants in from the turn order, or drop in a picture."


def map_file_in(dropped: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in ENDINGS), None)


class MapPanel(QWidget):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self.view = MapView(fight, self)
        self.lining_up = LiningUp(fight, self.view, self)
        self.hint = label(role="muted")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.ruler = tool("ruler", "Measure (or drag with Shift)", self._toggle_ruler)
        self.ruler.setCheckable(True)
        self.everyone = tool("add", "Put everyone on the map, each pack as a cluster", self.place_everyone)
        self.picture = tool("map", "The picture under the grid", self._offer_picture)
        area = tool("explosion", with_key("Place an area attack", "area"), partial(fight.begin, "area"))
        everything = tool("fit", "Show everyone", self.view.fit)
        tools = row(self.hint, self.picture, self.everyone, self.ruler, area, everything, spacing=0)
        tools.setContentsMargins(12, 0, 0, 0)
        tools.setStretch(0, 1)
        self.tools = QWidget()
        """They stand beside the tabs above the map."""
        self.tools.setLayout(tools)
        layout = column(self.lining_up, self.view, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.view.failed.connect(fight.notify)
        self.view.zoomed.connect(self._show_hint)
        fight.updated.connect(self._show_hint)
        self._show_hint()

    def _show_hint(self) -> None:
        fight, state = self._fight, self._fight.state
        if fight.takes_aim and fight.placements and fight.placements[0].shape != "ring":
            hint = "Aim with the pointer, or with the arrow keys."
        elif state.map.picture or any(each.at for each in state.combatants.values()):
            hint = f"{game_of(state.system).length(self.view.grid_feet)} squares"
        else:
            hint = _EMPTY
        self.hint.setText(hint)

    def _toggle_ruler(self) -> None:
        self.view.is_measuring = self.ruler.isChecked()
        shape = Qt.CursorShape.CrossCursor if self.view.is_measuring else Qt.CursorShape.ArrowCursor
        self.view.viewport().setCursor(shape)

    def place_everyone(self) -> None:
        moves = placing.place_everyone(self._fight.state, self.view.middle())
        if not moves:
            self._fight.refuse("There is nobody left to put on the map.")
        elif self._fight.do(*moves, label="Put everyone on the map"):
            self.view.fit()

    def _offer_picture(self) -> None:
        if self._fight.state.map.picture is None:
            self.choose_picture()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Show the whole picture", self.view.show_whole_picture)
        menu.addAction("Line up its grid", self.lining_up.start)
        menu.addAction("Choose another…", self.choose_picture)
        menu.addAction("Remove it", self.remove_picture)
        menu.popup(self.picture.mapToGlobal(self.picture.rect().bottomLeft()))

    def remove_picture(self) -> None:
        self._fight.do(LayMap(BattleMap()))

    def choose_picture(self) -> None:
        kinds = f"Pictures and Universal VTT files ({' '.join(f'*{ending}' for ending in ENDINGS)})"
        name, _ = QFileDialog.getOpenFileName(self, "Choose a map", str(usual_folder()), kinds)
        if name:
            self.open_picture(Path(name))

    def open_picture(self, path: Path) -> None:
        opening = Opening(path)
        try:
            if not run_job(self, f"Opening {path.name}…", opening.steps()):
                return
            require_room_for(opening.laid, self._fight.history)
        except SkylineError as error:
            self._fight.notify(str(error))
            return
        if self._fight.do(LayMap(under_the_tokens(opening.laid, self._fight.state))):
            if opening.knows_its_grid:
                self.view.show_whole_picture()
            else:
                self.lining_up.start()
