"""The damage diagram as a widget: what the mouse and the keyboard do on it."""

import html
import math
from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMetaMethod, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from skyline_desktop.drawing.diagram.canvas import Canvas
from skyline_desktop.drawing.diagram.cards import Card, Point, Subject
from skyline_desktop.drawing.diagram.compose import Sprite
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.icons import icon
from skyline_desktop.engine.model.state import Combatant, Encounter

_MENU = {
    "tear": ("Tear off", "tear"),
    "detach": ("Detach", "detach"),
    "repair": ("Repair", "repair"),
    "reveal": ("Reveal to players", "eye"),
    "conceal": ("Conceal from players", "eye-off"),
}
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_SEVERAL = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_NUDGE = 0.01
_PICTURE_POLL_MS = 60


class DiagramView(Canvas):
    """Draws one combatant. Parts are known by their titles; the empty title is the Body, or the whole morph.

    `editable` lets the author drag components.
    """

    selection_changed = Signal(object)
    """The selected titles, after the user has changed them."""
    part_action = Signal(str, str)
    """tear, repair, reveal, conceal or detach, and the part's title."""
    part_moved = Signal(str, float, float)
    """A component's id, and its new place as shares of the picture."""

    def __init__(self, parent: QWidget | None = None, *, editable: bool = False) -> None:
        super().__init__(parent, from_afar=False)
        self._editable = editable
        self._described: Subject | None = None
        self._annotations: dict[str, str] = {}
        self._selected = []
        self._pressed_at: QPoint | None = None
        self._held: Sprite | None = None
        self._dragged_to: Point | None = None
        self._asked: tuple[Combatant | None, Combatant | None, Encounter | None, bool] = (None, None, None, True)
        self._picture_poll = QTimer(self, singleShot=True, interval=_PICTURE_POLL_MS)
        self._picture_poll.timeout.connect(self._describe)
        self.viewport().setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_combatant(
        self,
        combatant: Combatant | None,
        pending: Combatant | None = None,
        *,
        state: Encounter | None = None,
        components: bool = True,
    ) -> None:
        """`pending` is the same combatant after a previewed hit, and `state` is the fight that it is in.

        Another combatant starts with the Body selected.
        """
        self._asked = (combatant, pending, state, components)
        self._describe()

    def _describe(self) -> None:
        combatant, pending, state, components = self._asked
        if combatant is None:
            subject = None
        else:
            subject = describe(
                combatant, pending, state=state, components=components, aim=not self._editable, patient=False
            )
        if subject and subject.awaits_picture:
            self._picture_poll.start()
        if subject != self._described:
            same = subject and self._described and subject.id == self._described.id
            self._described = subject
            if self._selected:
                self._selected = self._selectable(self._selected) if same else []
            self._refresh()

    def select_parts(self, titles: Sequence[str]) -> None:
        chosen = self._selectable(titles)
        if chosen != self._selected:
            self._selected = chosen
            self._redraw()

    def selected_parts(self) -> list[str]:
        return list(self._selected or ())

    def set_annotations(self, annotations: Mapping[str, str]) -> None:
        """An extra line for callouts, by title."""
        if annotations != self._annotations:
            self._annotations = dict(annotations)
            self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed_at = event.position().toPoint()
        sprite = self._sprite_at(self._pressed_at)
        self._held = sprite if sprite and sprite.role == "marker" and self._can_move() else None
        # Zoomed in, a press on the picture is the start of a pan.
        if sprite and sprite.card and not (sprite.role == "body" and self._zoom > 1):
            self._choose(sprite.card.title, several=bool(event.modifiers() & _SEVERAL))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = event.position().toPoint()
        if self._pressed_at is None or not event.buttons() & Qt.MouseButton.LeftButton:
            self._show_cursor(self._sprite_at(spot))
        elif self._held is None:
            step, self._pressed_at = self._pressed_at - spot, spot
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + step.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + step.y())
        elif self._dragged_to or (spot - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            moved = self.mapToScene(spot) - self.mapToScene(self._pressed_at)
            x, y = self._held.box.at((0.5, 0.5))
            self._dragged_to = self._share_of_picture(x + moved.x(), y + moved.y())
            self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, place = self._held, self._dragged_to
        self._pressed_at = self._held = self._dragged_to = None
        if held and held.card and place:
            self.part_moved.emit(held.card.component_id, *place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        way = None if event.modifiers() & Qt.KeyboardModifier.AltModifier else _ARROWS.get(event.key())
        if event.matches(QKeySequence.StandardKey.ZoomIn):
            self.zoom_in()
        elif event.matches(QKeySequence.StandardKey.ZoomOut):
            self.zoom_out()
        elif event.key() == Qt.Key.Key_Home:
            self.fit()
        elif way and shift and self._can_move() and self._selected:
            self._nudge(self._selected[-1], way)
        elif way and self._described and self._described.parts:
            title = self._neighbour(way)
            if shift and title in self.selected_parts():
                # Turning back shrinks the selection, as in a list.
                title = self.selected_parts()[-1]
            self._choose(title, several=shift)
            if item := self._scene.by_key.get(("callout", title)):
                self.ensureVisible(item, 0, 0)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._editable or not self._described:
            return
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            title = (self._selected or [""])[-1]
            shown = ("callout", title) in self._scene.by_key
            spot = self.viewport().mapToGlobal(self.part_rect(title).center()) if shown else event.globalPos()
        else:
            sprite = self._sprite_at(event.pos())
            title, spot = sprite.card.title if sprite and sprite.card else "", event.globalPos()
            if sprite and title not in self.selected_parts():
                self._choose(title, several=False)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in self._card(title).actions:
            label, picture = _MENU[action]
            menu.addAction(icon(picture), label).setData([action, title])
        menu.addSeparator()
        menu.addAction(icon("zoom-in"), "Zoom in", self.zoom_in)
        menu.addAction(icon("zoom-out"), "Zoom out", self.zoom_out)
        menu.addAction(icon("fit"), "Fit", self.fit)
        menu.triggered.connect(self._act)
        menu.popup(spot)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        sprite = self._sprite_at(event.pos())
        first, *rest = map(html.escape, (sprite and sprite.card and sprite.card.sentences()) or [""])
        QToolTip.showText(
            event.globalPos(), first and f"<qt><b>{first}</b>{''.join(f'<br>{row}' for row in rest)}</qt>", self
        )
        return True

    def _act(self, action: QAction) -> None:
        if action.data():
            self.part_action.emit(*action.data())

    def _refresh(self) -> None:
        subject = self._described
        if subject and (self._annotations or self._dragged_to):
            subject = replace(subject, whole=self._marked(subject.whole), parts=tuple(map(self._marked, subject.parts)))
        self._show(subject)

    def _marked(self, card: Card) -> Card:
        dragged = self._held and self._held.card and self._held.card.title == card.title and self._dragged_to
        return replace(card, annotation=self._annotations.get(card.title, ""), position=dragged or card.position)

    def _is_machine(self) -> bool:
        return self._described is not None and self._described.kind == "machine"

    def _can_move(self) -> bool:
        """A preview that nothing listens to must not show a move that is never stored."""
        return self._editable and self._is_machine() and self.isSignalConnected(QMetaMethod.fromSignal(self.part_moved))

    def _card(self, title: str) -> Card:
        assert self._subject
        return next((card for card in self._subject.parts if card.title == title), self._subject.whole)

    def _selectable(self, titles: Sequence[str]) -> list[str]:
        subject = self._described
        known = {card.title for card in subject.parts} if subject and subject.parts_in_play else set()
        return [title for title in dict.fromkeys(titles) if title in known]

    def _choose(self, title: str, *, several: bool) -> None:
        before = self.selected_parts()
        if several and title and not self._is_machine():
            self.select_parts([each for each in before if each != title] if title in before else [*before, title])
        else:
            self.select_parts([title])
        if self.selected_parts() != before:
            if QAccessible.isActive():
                words = ". ".join(self._card(title).sentences())
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))
            self.selection_changed.emit(self.selected_parts())

    def _neighbour(self, way: tuple[int, int]) -> str:
        """Up and Down go round every callout and the Body. Left and Right cross to the nearest on that side."""
        here = (self._selected or [""])[-1]
        places = {
            title: item.sprite.box for (role, title), item in self._scene.by_key.items() if role == "callout" and title
        }
        if here in places and (
            beyond := [title for title, box in places.items() if (box.x - places[here].x) * way[0] > 0]
        ):
            return min(beyond, key=lambda title: math.dist(places[title][:2], places[here][:2]))
        order = ["", *sorted(places, key=places.__getitem__)]
        return order[(order.index(here) + sum(way)) % len(order)]

    def _nudge(self, title: str, way: tuple[int, int]) -> None:
        assert self._composition
        x, y = self._scene.by_key["marker", title].sprite.box.at((0.5, 0.5))
        step = _NUDGE * self._composition.picture.width
        self.part_moved.emit(
            self._card(title).component_id, *self._share_of_picture(x + way[0] * step, y + way[1] * step)
        )

    def _share_of_picture(self, x: float, y: float) -> Point:
        assert self._composition
        picture = self._composition.picture
        across, down = (x - picture.x) / picture.width, (y - picture.y) / picture.height
        return round(min(max(across, 0), 1), 3), round(min(max(down, 0), 1), 3)

    def _sprite_at(self, spot: QPoint) -> Sprite | None:
        point = self.mapToScene(spot)
        return self._composition.sprite_at((point.x(), point.y())) if self._composition else None

    def _show_cursor(self, sprite: Sprite | None) -> None:
        if sprite and sprite.role == "marker" and self._can_move():
            self.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        elif sprite and sprite.role in ("marker", "callout"):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()


class PublicDiagram(Canvas):
    """The players' diagram. It is handed only what `describe_for_players` lets through, and never the combatant."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, from_afar=True)
        self.subject: Subject | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_subject(self, subject: Subject | None) -> None:
        if subject != self.subject:
            self.subject = subject
            self._show(subject)
