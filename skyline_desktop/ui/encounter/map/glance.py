"""A strip of the map beside the diagram, while the part that is aimed at can be hit only from one side."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map.canvas import MapCanvas
from skyline_desktop.ui.encounter.map.scene import GmScenes, arcs_of
from skyline_desktop.ui.encounter.map.shapes import wedge_of

_WIDTH = 210
_MARGIN_FEET = 8


class ArcGlance(MapCanvas):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._scenes = fight, GmScenes()
        self.setAccessibleName("From where the aimed part can be hit")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(_WIDTH)
        self.hide()
        fight.updated.connect(self._follow)

    def _follow(self) -> None:
        fight = self._fight
        is_wanted = bool(fight.parts and fight.shown and arcs_of(fight.shown, fight.parts))
        if is_wanted:
            self.show_scene(self._scenes.scene_of(fight))
            self.fit()
        self.setVisible(is_wanted)

    def fit(self) -> None:
        """The arc, and whoever's turn it is, as the likely attacker."""
        bounds = QRectF()
        for arc in self.shown.arcs:
            bounds |= wedge_of(arc).boundingRect()
        for token in self.shown.tokens.values():
            if token.has_turn or token.is_selected:
                bounds |= QRectF(token.at[0] - token.space / 2, token.at[1] - token.space / 2, token.space, token.space)
        self.show_rect(bounds.adjusted(-_MARGIN_FEET, -_MARGIN_FEET, _MARGIN_FEET, _MARGIN_FEET))
