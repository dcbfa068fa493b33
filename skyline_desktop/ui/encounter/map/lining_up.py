"""The strip that lines up a picture's grid with ours."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QSpinBox, QWidget

from skyline_desktop import limits
from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.commands import LayMap
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import BattleMap, Encounter
from skyline_desktop.engine.rules.maps import centered_on, lined_up, resized
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map.canvas import LABEL_LAYER, rect_of
from skyline_desktop.ui.encounter.map.view import MapView
from skyline_desktop.ui.widgets import button, label, named, row

_USUAL_SPAN = 3
_SHARE_IN_VIEW = 0.45


def under_the_tokens(laid: BattleMap, state: Encounter) -> BattleMap:
    """Those who are on the map already stay where they are, so the picture comes to them."""
    spots = [each.at for each in state.combatants.values() if each.at]
    if all(rect_of(laid).contains(*spot) for spot in spots):
        return laid
    xs, ys = zip(*spots, strict=True)
    return centered_on(laid, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))


class LiningUp(QWidget):
    def __init__(self, fight: OpenFight, view: MapView, parent: QWidget) -> None:
        super().__init__(parent)
        self._fight, self._view = fight, view
        self._first: QGraphicsItem | None = None
        """The mark on the first corner that was clicked."""
        self._laid = BattleMap()
        self.span = named(QSpinBox(self, minimum=1, maximum=100, value=_USUAL_SPAN), "Squares between the two corners")
        self.across = named(QSpinBox(self, minimum=1, maximum=limits.MAP_SQUARES), "Squares across the whole picture")
        pieces = (label("Click two grid corners"), self.span, label("squares apart"), None)
        whole = (label("or it is", "muted"), self.across, label("across", "muted"), button("Set", self._set_across))
        self.setLayout(row(*pieces, *whole, button("Cancel", self.stop), margin=4, spacing=5))
        view.picked.connect(self._take_corner)
        view.picking_cancelled.connect(self.stop)
        fight.updated.connect(self._follow)
        self.hide()

    def start(self) -> None:
        self.stop()
        self._laid = self._fight.state.map
        self.across.setValue(round(self._laid.width / SQUARE_FEET))
        self._set_picking(True)
        self._view.setFocus()
        # Near enough to hit a corner exactly. The strip takes its room first.
        if (parent := self.parentWidget()) and (layout := parent.layout()):
            layout.activate()
        whole = rect_of(self._laid)
        middle = QRectF(QPointF(), whole.size() * _SHARE_IN_VIEW)
        middle.moveCenter(whole.center())
        self._view.show_rect(middle)
        self._view.is_steered = True

    def stop(self) -> None:
        if self._first:
            self._view.scene().removeItem(self._first)
        self._first = None
        self._set_picking(False)

    def _set_picking(self, wanted: bool) -> None:
        self.setVisible(wanted)
        self._view.is_picking = wanted
        self._view.show_grid(not wanted)
        self._view.follow()
        self._view.viewport().setCursor(Qt.CursorShape.CrossCursor if wanted else Qt.CursorShape.ArrowCursor)

    def _follow(self) -> None:
        if self._view.is_picking and self._fight.state.map != self._laid:
            self.stop()

    def _take_corner(self, feet: QPointF) -> None:
        if self._first is None:
            self._first = self._view.scene().addEllipse(-4, -4, 8, 8, QPen(LIGHT.shine, 2), LIGHT.danger)
            self._first.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
            self._first.setZValue(LABEL_LAYER)
            self._first.setPos(feet)
            return
        try:
            self._lay(lined_up(self._laid, (self._first.x(), self._first.y()), (feet.x(), feet.y()), self.span.value()))
        except Refusal as refusal:
            self._fight.refuse(str(refusal))

    def _set_across(self) -> None:
        self._lay(resized(self._laid, self.across.value()))

    def _lay(self, laid: BattleMap) -> None:
        laid = under_the_tokens(laid, self._fight.state)
        if self._fight.do(LayMap(laid)):
            self.stop()
            self._view.show_whole_picture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.stop()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.across.hasFocus():
            self._set_across()
