"""The GM's map: tokens to drag, turn and measure between, and areas to aim."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainterPath,
    QPen,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsItem, QToolTip, QWidget

from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import ById, Edit, Place
from skyline_desktop.engine.model.geometry import SQUARE_FEET, bearing, feet_between
from skyline_desktop.engine.model.state import Point
from skyline_desktop.engine.queries import distance, named
from skyline_desktop.play import placing
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map import tokens
from skyline_desktop.ui.encounter.map.canvas import LABEL_LAYER, MapCanvas
from skyline_desktop.ui.encounter.map.scene import GmScenes, MapScene, Token, arcs_of
from skyline_desktop.ui.encounter.order.order_list import COMBATANTS_MIME
from skyline_desktop.ui.widgets import shortened, tooltip

_TURN_DEGREES = 15
_ZOOM_STEP = 1.2
_HANDLE_REACH = 9
"""How near a press must be, in pixels. On a token it must be twice as near."""
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
Gesture = Literal["move", "turn", "pan", "measure", "aim"]


class MapView(MapCanvas):
    picked = Signal(QPointF)
    """A click while ``is_picking``, in feet."""
    picking_cancelled = Signal()

    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight = fight
        self.is_measuring = False
        self.is_picking = False
        """Clicks are handed over as they are, to line up the grid."""
        self._take_square: Callable[[Point], object] | None = None
        self._wave_marks: list[QGraphicsItem] = []
        self._scenes, self._standing = GmScenes(), MapScene()
        """The scene as it is without the gesture in progress."""
        self._gesture: Gesture | None = None
        self._held: int | None = None
        self._from = self._to = QPointF()
        self._has_moved = False
        self._before_hover: tuple[Point | None, dict[int, bool]] | None = None
        self._is_aim_fixed = False
        """A click or a key has settled the aim, which then no longer follows the pointer."""
        self._ruler: list[QGraphicsItem] = []
        self._handle = self.scene().addEllipse(-4, -4, 8, 8, QPen(LIGHT.accent, 2), LIGHT.shine)
        self._handle.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._handle.setZValue(LABEL_LAYER)
        self._handle.hide()
        self.setAcceptDrops(True)
        self.setMinimumHeight(70)
        self.viewport().setMouseTracking(True)
        self.zoomed.connect(self._place_handle)
        self.portrait_awaited.connect(self.follow)
        fight.updated.connect(self.follow)

    def follow(self) -> None:
        if not self._fight.takes_aim:
            self._before_hover, self._is_aim_fixed = None, False
        if self.isVisible():
            self._standing = self._scenes.scene_of(self._fight)
            self._show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.follow()

    def zoom_in(self) -> None:
        self.zoom_by(_ZOOM_STEP)

    def zoom_out(self) -> None:
        self.zoom_by(1 / _ZOOM_STEP)

    def middle(self) -> Point:
        """Of the view or, while that has never been shown, of the picture."""
        laid = self._fight.state.map
        if self.shown.backdrop != laid or (self.shown.is_empty and not self.is_steered):
            return placing.snapped(laid.left + laid.width / 2, laid.top + laid.height / 2)
        return self._square(QRectF(self.viewport().rect()).center())

    def place_selection(self, at: Point) -> None:
        fight, targets = self._fight, self._fight.selection.targets
        if targets:
            fight.do(*placing.clusters(fight.state, [(targets, at)]), label=f"Move {named(targets)}")

    def ask_for_square(self, take: Callable[[Point], object]) -> None:
        """The next click's. Escape, or leaving the map, gives up."""
        self.setFocus()
        self._take_square = take
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def _stop_asking(self) -> None:
        if self._take_square and not self.is_measuring:
            self.viewport().setCursor(Qt.CursorShape.ArrowCursor)
        self._take_square = None

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self._stop_asking()

    def handle_pixel(self) -> QPoint:
        """Where the selected token is turned from."""
        return self.mapFromScene(self._handle.pos())

    # Showing a gesture

    def _show(self) -> None:
        scene, held = self._standing, self._standing.tokens.get(self._held or 0)
        if held and self._has_moved and self._gesture in ("move", "turn"):
            scene = scene._replace(tokens=scene.tokens | self._dragged(held))
            now = scene.tokens[self._held or 0]
            combatant = replace(self._fight.state.combatants[self._held or 0], at=now.at, facing=now.facing)
            scene = scene._replace(arcs=arcs_of(combatant, None if self._gesture == "turn" else self._fight.parts))
        elif self.is_picking:
            scene = MapScene(scene.system, scene.backdrop)
        # The view must not jump from under the pointer.
        was_steered, self.is_steered = self.is_steered, self.is_steered or self._gesture is not None
        self.show_scene(scene)
        self.is_steered = was_steered
        self._place_handle()
        self._show_ruler(held)
        self._mark_waves()

    def _mark_waves(self) -> None:
        for item in self._wave_marks:
            self.scene().removeItem(item)
        self._wave_marks = [
            self.add_label(f"Wave: {shortened(wave.template.figures.title, 20)}", LIGHT.accent, QPointF(*wave.at))
            for wave in self._fight.state.waves
            if wave.at and not wave.called
        ]

    def _dragged(self, held: Token) -> dict[int, Token]:
        """Where the gesture in progress would leave those whom it changes."""
        to = self.feet_at(self._to)
        if self._gesture == "turn":
            facing = round(bearing(held.at, (to.x(), to.y())) / _TURN_DEGREES) * _TURN_DEGREES % 360
            return {self._held or 0: held._replace(facing=facing)}
        moved = to - self._from
        across, down = placing.snapped(moved.x(), moved.y())
        return {
            key: each._replace(at=placing.snapped(each.at[0] + across, each.at[1] + down, each.space), crowd=0)
            for key, each in self._standing.tokens.items()
            if each.is_selected and (across or down)
        }

    def _place_handle(self) -> None:
        lead = self.shown.tokens.get(self._fight.selected[0]) if self._fight.selected else None
        self._handle.setVisible(lead is not None and not self._fight.takes_aim)
        if lead:
            reach = self.diameter_of(lead) / 2 / self.pixels_per_foot
            self._handle.setPos(self.center_of(lead) + tokens.toward(lead.facing or 0) * reach)

    def _show_ruler(self, held: Token | None) -> None:
        for item in self._ruler:
            self.scene().removeItem(item)
        self._ruler, state = [], self._fight.state
        if self._gesture == "move" and held and self._held:
            start, end = held.at, self.shown.tokens[self._held].at
            text, is_too_far = placing.stride(state, state.combatants[self._held], start, end)
        elif self._gesture == "measure":
            start, end = held.at if held else placing.snapped(self._from.x(), self._from.y()), self._spot(self._to)
            text, is_too_far = game_of(state.system).length(feet_between(start, end)), False
        else:
            return
        if start != end:
            color, line = LIGHT.danger if is_too_far else LIGHT.accent, QPainterPath(QPointF(*start))
            line.lineTo(*end)
            self._ruler = self.add_outline(line, color, wash=0, dashed=True)
            self._ruler.append(self.add_label(text, color, line.pointAtPercent(0.5)))
            self.setAccessibleDescription(text)

    def _square(self, pixel: QPointF) -> Point:
        feet = self.feet_at(pixel)
        return placing.snapped(feet.x(), feet.y())

    def _spot(self, pixel: QPointF) -> Point:
        key = self.token_at(pixel.toPoint())
        return self._square(pixel) if key is None else self.shown.tokens[key].at

    # The pointer

    def mousePressEvent(self, event: QMouseEvent) -> None:
        fight, pixel, held_keys = self._fight, event.position(), event.modifiers()
        key = self.token_at(pixel.toPoint())
        self._from, self._to, self._has_moved = self.feet_at(pixel), pixel, False
        self._held, self._gesture = key, None
        is_on_handle = self._handle.isVisible() and QLineF(pixel, self.handle_pixel()).length() <= _HANDLE_REACH
        if event.button() == Qt.MouseButton.RightButton:
            if key is not None and key not in fight.selected:
                fight.select([key])
        elif event.button() != Qt.MouseButton.LeftButton or self.is_picking or self._take_square:
            self._gesture = "pan"
        elif self.is_measuring or held_keys & Qt.KeyboardModifier.ShiftModifier:
            self._gesture = "measure"
        elif fight.takes_aim:
            self._gesture, self._is_aim_fixed = "aim", True
            self._aim_at(pixel)
        elif is_on_handle and (key is None or QLineF(pixel, self.handle_pixel()).length() <= _HANDLE_REACH / 2):
            self._held, self._gesture = fight.selected[0], "turn"
        elif key is None:
            self._gesture = "pan"
        elif held_keys & Qt.KeyboardModifier.ControlModifier:
            others = [each for each in fight.selected if each != key]
            fight.select(others if key in fight.selected else [*others, key])
        else:
            self._gesture = "move"
            fight.select([key, *(each for each in fight.selected if each != key and key in fight.selected)])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        fight, pixel = self._fight, event.position()
        if self._gesture is None:
            if fight.takes_aim and fight.typing.mode == "use" and fight.placements and not self._is_aim_fixed:
                self._before_hover = self._before_hover or (fight.typing.center, fight.typing.caught)
                self._aim_at(pixel)
            return
        moved = (pixel - self._to).toPoint()
        if not self._has_moved and moved.manhattanLength() < QApplication.startDragDistance() / 2:
            return
        self._to, self._has_moved = pixel, True
        if self._gesture == "pan":
            self.pan_by(moved)
        elif self._gesture == "aim":
            self._aim_at(pixel)
        else:
            self._show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        fight, gesture, key = self._fight, self._gesture, self._held
        held = self._standing.tokens.get(key or 0)
        ended = self._dragged(held) if held and self._has_moved and gesture in ("move", "turn") else {}
        self._gesture = None
        if gesture == "pan" and self.is_picking and not self._has_moved:
            self.picked.emit(self._from)
        elif (take := self._take_square) and event.button() == Qt.MouseButton.LeftButton and not self._has_moved:
            self._stop_asking()
            take(self._square(event.position()))
        elif gesture == "aim" and fight.typing.mode == "area":
            fight.enter_entry()
        elif gesture == "move" and ended:
            movers = [each for each in fight.selection.targets if each.id in ended]
            fight.do(*(Place(ById(each.id), ended[each.id].at) for each in movers), label=f"Move {named(movers)}")
        elif gesture == "move" and key:
            fight.select([key])
        elif gesture == "turn" and held and key and ended.get(key, held) != held:
            fight.do(Edit(ById(key), facing=ended[key].facing), label=f"Turn {held.name}")
        self._show()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(_ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def _aim_at(self, pixel: QPointF) -> None:
        fight, feet = self._fight, self.feet_at(pixel)
        if fight.placements and placing.turns_on_its_user(fight.placements[0], fight.aim_point):
            fight.aim_at((round(feet.x()), round(feet.y())))
        else:
            fight.aim_at(self._spot(pixel))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self._told_of(self.token_at(event.pos()))), self)
            return True
        # A pointer that only crossed the map, on its way to Apply, has aimed nothing.
        if event.type() == QEvent.Type.Leave and self._before_hover and not self._is_aim_fixed:
            (center, caught), self._before_hover = self._before_hover, None
            self._fight.write(center=center, caught=caught)
        return super().viewportEvent(event)

    def _told_of(self, key: int | None) -> str:
        if key is None:
            return ""
        state, shown, said = self._fight.state, self._fight.shown, tokens.spoken(self.shown.tokens[key])
        if shown and shown.id != key and (feet := distance(shown, state.combatants[key])):
            return f"{said}\n{game_of(state.system).length(feet)} from {shown.name}"
        return said

    # Keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way, fight, shown = _ARROWS.get(event.key()), self._fight, self._fight.shown
        if self.is_picking and event.key() == Qt.Key.Key_Escape:
            self.picking_cancelled.emit()
        elif self._take_square and event.key() == Qt.Key.Key_Escape:
            self._stop_asking()
        elif way is None or shown is None:
            event.ignore()
        elif fight.takes_aim and fight.placements:
            self.nudge_aim(*way)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            facing = (shown.facing or 0) + 45 * sum(way)
            fight.do(Edit(fight.selection.names, facing=facing), label=f"Turn {shown.name}")
        elif shown.at is None:
            self.place_selection(self.middle())
        else:
            to = (shown.at[0] + way[0] * SQUARE_FEET, shown.at[1] + way[1] * SQUARE_FEET)
            placed = tuple(ById(each.id) for each in fight.selection.targets if each.at)
            fight.do(Place(placed, to, keep_formation=True))

    def nudge_aim(self, across: int, down: int) -> None:
        """Swings a cone or a line, and moves anything else by a square."""
        fight = self._fight
        if not fight.placements or fight.placements[0].shape == "ring":
            return
        self._is_aim_fixed, placement = True, fight.placements[0]
        if placing.turns_on_its_user(placement, fight.aim_point):
            fight.aim_at(placing.swung(placement, across + down))
        else:
            x, y = fight.aim_point or placing.snapped(*placement.origin)
            fight.aim_at((x + across * SQUARE_FEET, y + down * SQUARE_FEET))

    # Dropping. What is ignored here, such as a picture, goes on to the screen.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(COMBATANTS_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(COMBATANTS_MIME))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        feet = self.feet_at(event.position())
        self.place_selection((feet.x(), feet.y()))
