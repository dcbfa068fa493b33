"""The map: a grid of tokens to drag, turn, measure between and drop an area attack on."""

from typing import Literal

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.engine.model.commands import Edit, Place
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.geometry import SQUARE_FEET, bearing, feet_between
from skyline_desktop.engine.model.state import Combatant, Point
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.map import painting
from skyline_desktop.ui.encounter.map.painting import Circle, Lens, Token, Wedge
from skyline_desktop.ui.encounter.order.order_list import COMBATANTS_MIME
from skyline_desktop.ui.widgets import named, tooltip

_TURN_STEP = 15
_MOST_CIRCLES = 16
"""More would only blur together. The tokens still show everyone who is struck."""
_MARGIN_FEET = 12
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_EMPTY = (
    "Drag combatants here from the turn order.\nWith no map, mark them as close together, or tick them in the preview."
)


class MapView(QWidget):
    def __init__(self, fight: OpenFight, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        named(self, "Map", acceptDrops=True)
        self._fight = fight
        self.lens = Lens(QPointF(), 3.0)
        self.measuring = False
        self.tokens: dict[int, Token] = {}
        self._sources: dict[int, tuple[Combatant, tuple[bool, bool, bool, int, int]]] = {}
        self._circles: list[Circle] = []
        self._wedges: list[Wedge] = []
        self._steered = False
        """The GM has panned or zoomed, so the view stays where it was put."""
        self._gesture: Literal["move", "turn", "pan", "measure", "area"] | None = None
        self._held = 0
        self._from = self._to = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(70)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        fight.updated.connect(self._follow)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        fight, old = self._fight, self.tokens
        state, selected = fight.state, set(fight.selected)
        after = fight.foreseen.combatants
        self.tokens, sources = {}, {}
        crowds: dict[Point, int] = {}
        for key, each in state.combatants.items():
            if each.at is not None:
                struck = (
                    fight.typing.mode in ("damage", "area", "use")
                    and after.get(key) is not each
                    and after.get(key) != each
                )
                nudge = crowds[each.at] = crowds.get(each.at, -1) + 1
                marks = (key in selected, struck, key == state.clock.turn, state.clock.round, nudge)
                sources[key], was = (each, marks), self._sources.get(key)
                unchanged = was and was[0] is each and was[1] == marks
                self.tokens[key] = (
                    old[key]
                    if unchanged
                    else painting.token_of(each, each.at, state, selected=key in selected, struck=struck)._replace(
                        nudge=nudge
                    )
                )
        self._sources = sources
        areas = self._areas(), painting.wedges_of(fight.shown) if fight.shown else []
        changed = [
            token
            for key in old.keys() | self.tokens.keys()
            if old.get(key) != self.tokens.get(key)
            for token in (old.get(key), self.tokens.get(key))
            if token
        ]
        strayed = any(not self.rect().contains(self.lens.pixel(token.at).toPoint()) for token in changed)
        if not self._steered and (strayed or (not old and changed)):
            self.fit()
        if areas != (self._circles, self._wedges) or len(changed) > 8 or not old or not self.tokens:
            self._circles, self._wedges = areas
            self.update()
        else:
            for token in changed:
                self.update(self.lens.bounds(token).toAlignedRect())

    def _areas(self) -> list[Circle]:
        fight, shown = self._fight, self._fight.shown
        circles = [
            Circle((round(each.origin[0]), round(each.origin[1])), each.feet)
            for each in fight.placements
            if each.shape == "sphere"
        ]
        if fight.pending:
            circles += [
                Circle(each.at, each.range_feet) for each in fight.pending.events if type(each) is Explosion and each.at
            ]
        if not circles and shown and shown.at and fight.state.options.components:
            aimed = (part.explosion for part in shown.figures.parts if part.title in fight.parts)
            circles = [Circle(shown.at, charge.range_feet, live=False) for charge in aimed if charge]
        return list(dict.fromkeys(circles))[:_MOST_CIRCLES]

    def fit(self) -> None:
        xs, ys = zip(*[token.at for token in self.tokens.values()] or [(0, 0)], strict=True)
        spans = (max(70, max(xs) - min(xs) + 2 * _MARGIN_FEET), max(50, max(ys) - min(ys) + 2 * _MARGIN_FEET))
        scale = max(1e-4, min(self.width() / spans[0], self.height() / spans[1]))
        middle = QPointF(max(xs) + min(xs), max(ys) + min(ys)) / 2
        self.lens, self._steered = Lens(QRectF(self.rect()).center() - middle * scale, scale), False
        self.update()

    def middle(self) -> Point:
        return self.lens.square(QRectF(self.rect()).center())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._steered:
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, lens, area = QPainter(self), self.lens, QRectF(event.rect())
        painter.fillRect(area, colors().panel)
        painting.paint_grid(painter, area, lens)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painting.paint_areas(painter, lens, self._circles, self._wedges)
        tokens = (
            {key: self._dragged(key, token) for key, token in self.tokens.items()} if self._gesture else self.tokens
        )
        seen = area.adjusted(-120, -80, 40, 40)
        (left, top), (right, bottom) = lens.feet(seen.topLeft()), lens.feet(seen.bottomRight())
        in_sight = [token for token in tokens.values() if left <= token.at[0] <= right and top <= token.at[1] <= bottom]
        painting.paint_tokens(painter, lens, sorted(in_sight, key=lambda each: (each.selected, not each.out)))
        if self._fight.selected and (lead := tokens.get(self._fight.selected[0])):
            painting.paint_handle(painter, lens, lead)
        if self._gesture in ("measure", "move"):
            start = self.tokens[self._held].at if self._held in self.tokens else lens.square(self._from)
            end = tokens[self._held].at if self._gesture == "move" and self._held in tokens else self._spot(self._to)
            if start != end:
                painting.paint_ruler(painter, lens.pixel(start), lens.pixel(end), feet_between(start, end))
        painter.setPen(colors().muted)
        if self.tokens:
            corner = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight
            painter.drawText(self.rect().adjusted(0, 0, -4, -2), corner, f"{painting.grid_feet(lens)} ft squares")
        elif not self._circles:
            painter.drawText(
                self.rect().adjusted(16, 0, -16, 0),
                Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value,
                _EMPTY,
            )
        painter.end()

    def _dragged(self, key: int, token: Token) -> Token:
        """Where the gesture in progress would leave it."""
        if self._gesture == "turn" and key == self._held:
            return token._replace(
                facing=round(bearing(token.at, self.lens.feet(self._to)) / _TURN_STEP) * _TURN_STEP % 360
            )
        if self._gesture == "move" and token.selected:
            moved = self.lens.square(self.lens.origin + self._to - self._from)
            return token._replace(at=(token.at[0] + moved[0], token.at[1] + moved[1]))
        return token

    def _token_at(self, pixel: QPointF) -> int | None:
        near = [
            (QLineF(pixel, self.lens.center(token)).length(), not token.selected, key)
            for key, token in self.tokens.items()
        ]
        distance, _, key = min(near, default=(0.0, False, None))
        return key if distance <= self.lens.radius + 2 else None

    def _spot(self, pixel: QPointF) -> Point:
        key = self._token_at(pixel)
        return self.lens.square(pixel) if key is None else self.tokens[key].at

    def mousePressEvent(self, event: QMouseEvent) -> None:
        fight, pixel = self._fight, event.position()
        self._from = self._to = pixel
        key = self._token_at(pixel)
        lead = self.tokens.get(fight.selected[0]) if fight.selected else None
        self._held, self._gesture = key or 0, None
        if event.button() != Qt.MouseButton.LeftButton:
            if key is not None and key not in fight.selected:
                fight.select([key])
        elif self.measuring or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._gesture = "measure"
        elif fight.takes_aim:
            self._gesture = "area"
            fight.aim_at(self._spot(pixel))
        elif lead and key is None and QLineF(pixel, self.lens.handle(lead)).length() <= 9:
            self._held, self._gesture = fight.selected[0], "turn"
        elif key is None:
            self._gesture = "pan"
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            fight.select(
                [each for each in fight.selected if each != key] if key in fight.selected else [*fight.selected, key]
            )
        else:
            self._gesture = "move"
            fight.select([key, *(each for each in fight.selected if each != key and key in fight.selected)])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture == "pan":
            self.lens, self._steered = self.lens._replace(origin=self.lens.origin + event.position() - self._to), True
        self._to = event.position()
        if self._gesture == "area":
            self._fight.aim_at(self._spot(self._to))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._to = event.position()
        fight, gesture, token = self._fight, self._gesture, self.tokens.get(self._held)
        ended = token and self._dragged(self._held, token)
        self._gesture = None
        if gesture == "area":
            fight.entry_wanted.emit()
        elif gesture == "move" and ended == token:
            fight.select([self._held])
        elif gesture == "move" and ended:
            fight.do(Place(self._placed_names(), ended.at, keep_formation=True))
        elif gesture == "turn" and ended and ended != token:
            fight.do(Edit(fight.selection.names[0], facing=ended.facing), label=f"Turn {fight.selection.names[0]}")
        self.update()

    def _placed_names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self._fight.selection.targets if each.at)

    def wheelEvent(self, event: QWheelEvent) -> None:
        scale = max(0.05, min(20.0, self.lens.scale * 1.2 ** (event.angleDelta().y() / 120)))
        self.lens = Lens(event.position() - (event.position() - self.lens.origin) * (scale / self.lens.scale), scale)
        self._steered = True
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way, fight, shown = _ARROWS.get(event.key()), self._fight, self._fight.shown
        if way is None or shown is None:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            fight.do(
                Edit(fight.selection.names, facing=(shown.facing or 0) + 45 * int(sum(way))), label=f"Turn {shown.name}"
            )
        elif shown.at is None:
            fight.do(Place(fight.selection.names, self.middle()))
        else:
            to = (shown.at[0] + way[0] * SQUARE_FEET, shown.at[1] + way[1] * SQUARE_FEET)
            fight.do(Place(self._placed_names(), to, keep_formation=True))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasFormat(COMBATANTS_MIME):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._fight.do(Place(self._fight.selection.names, self.lens.square(event.position())))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            under, shown = (
                self._fight.state.combatants.get(self._token_at(QPointF(event.pos())) or 0),
                self._fight.shown,
            )
            said = under.name if under else ""
            if under and under.at and shown and shown.at and under is not shown:
                said += f", {feet_between(under.at, shown.at):.0f} ft from {shown.name}"
            QToolTip.showText(event.globalPos(), tooltip(said), self)
            return True
        return super().event(event)
