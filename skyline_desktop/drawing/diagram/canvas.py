"""The viewing half of the diagram: it fits, zooms, animates and tells screen readers what is there."""

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QEvent, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QResizeEvent, QShowEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from skyline_desktop.drawing.diagram.cards import Card, Subject
from skyline_desktop.drawing.diagram.compose import HINTS, Composition, compose, magnification
from skyline_desktop.drawing.diagram.scene import DiagramScene

_ZOOM_STEP = 1.25
_MOST_ZOOM = 5
_FEW_PARTS, _AFAR_SIZE = 4, (360, 460)
"""So many callouts still fit a page of this size, which is then magnified for the players."""
_ANIMATION_MS = 220
_RESTYLED = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange)


class Canvas(QGraphicsView):
    def __init__(self, parent: QWidget | None, *, from_afar: bool) -> None:
        super().__init__(parent)
        self._from_afar = from_afar
        self._subject: Subject | None = None
        self._selected: list[str] | None = None
        self._composition: Composition | None = None
        self._zoom = 1.0
        self._before: dict[str, Card] = {}
        self._stand_ins: dict[str, QWidget] = {}
        self._scene = DiagramScene(self)
        self._animation = QVariantAnimation(self)
        self._has_been_shown = False
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setDuration(_ANIMATION_MS)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._advance)
        self.setScene(self._scene)
        self.setRenderHints(HINTS)
        self.setInteractive(False)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Damage diagram")

    def zoom_in(self) -> None:
        self._zoom_to(self._zoom * _ZOOM_STEP)

    def zoom_out(self) -> None:
        self._zoom_to(self._zoom / _ZOOM_STEP)

    def fit(self) -> None:
        self._zoom_to(1)

    def part_rect(self, title: str, role: str = "callout") -> QRect:
        """Where a part's "callout" or "marker" is in the viewport. The empty title is the Body's."""
        return self.mapFromScene(QRectF(*self._scene.by_key[role, title].sprite.box)).boundingRect()

    def sizeHint(self) -> QSize:
        return QSize(640, 360)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 160)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._has_been_shown:
            self._has_been_shown = True
            self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in _RESTYLED and isinstance(scene := self.scene(), DiagramScene):
            scene.follow_theme()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            spot = event.position().toPoint()
            held = self.mapToScene(spot)
            self._zoom_to(self._zoom * _ZOOM_STEP ** (event.angleDelta().y() / 120))
            self.centerOn(self.mapToScene(self.viewport().rect().center() + self.mapFromScene(held) - spot))
        elif self._zoom > 1:
            super().wheelEvent(event)
        else:
            event.ignore()

    def _show(self, subject: Subject | None) -> None:
        old, self._subject = self._subject, subject
        # Previews of stat blocks all have one id, and turning to another is no hit to animate.
        if old and subject and (old.id, old.name) == (subject.id, subject.name):
            was = {card.title: card for card in (old.whole, *old.parts)}
            cards = (subject.whole, *subject.parts)
            changed = {card.title: was[card.title] for card in cards if was.get(card.title, card).health != card.health}
            if changed and self.isVisible():
                self._animation.stop()
                self._before = {}
                self._animation.start()
                self._before = changed
        else:
            self._before = {}
            self._zoom = 1
        self._redraw()

    def _advance(self, share: float) -> None:
        if self._before:
            if share >= 1:
                self._before = {}
            self._redraw()

    def _in_motion(self, card: Card) -> Card:
        """Only bars and a glow lag behind: figures and states are true from the first frame."""
        old = self._before.get(card.title)
        if not (old and old.bar and card.bar):
            return card
        share = self._animation.currentValue()
        return replace(card, bar=old.bar.towards(card.bar, share), flash=1 - share)

    def _redraw(self) -> None:
        subject, port = self._subject, self.viewport().size()
        # Its size changes several times while a new window is laid out.
        if subject is None or port.isEmpty() or not self._has_been_shown:
            self._composition = None
            self._scene.show_sprites([])
        else:
            if self._before:
                parts = tuple(map(self._in_motion, subject.parts))
                subject = replace(subject, whole=self._in_motion(subject.whole), parts=parts)
            # Text follows the system's size, and is larger on a screen that is read across a table.
            nearer = 1.25 if self._from_afar else 1
            larger = magnification(port.width() * nearer, port.height() * nearer)
            larger = max(larger, min(self.fontInfo().pixelSize() / 13, 1.5))
            if self._from_afar and len(subject.parts) <= _FEW_PARTS:
                larger = max(larger, min(port.width() / _AFAR_SIZE[0], port.height() / _AFAR_SIZE[1]))
            self._composition = self._compose(subject, port.width() / larger, port.height() / larger)
            self._scene.show_sprites(self._composition.sprites)
            self._frame(self._composition)
        self._name_parts()

    def _compose(self, subject: Subject, width: float, height: float) -> Composition:
        if self.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents):
            # Only an illustration: the text beside it gives the name and the facts.
            parts = tuple(replace(part, lines=()) for part in subject.parts)
            bare = replace(subject, whole=replace(subject.whole, label="", lines=()), parts=parts)
            return compose(bare, width, height, header=False)
        return compose(subject, width, height, self._selected, movable=self._can_move(), whole=self._from_afar)

    def _can_move(self) -> bool:
        return False

    def _zoom_to(self, zoom: float) -> None:
        self._zoom = min(max(zoom, 1), _MOST_ZOOM)
        self._redraw()

    def _frame(self, composition: Composition) -> None:
        page = QRectF(0, 0, composition.width, composition.height)
        if page != self.sceneRect():
            self.setSceneRect(page)
        scale = self._zoom * self.viewport().width() / composition.width
        if scale != self.transform().m11():
            self.setTransform(QTransform.fromScale(scale, scale))

    def _name_parts(self) -> None:
        """Screen readers cannot see graphics items, so an invisible widget lies over each callout and speaks for it."""
        sprites = self._composition.sprites if self._composition else ()
        cards = {sprite.card.title: sprite.card for sprite in sprites if sprite.role == "callout" and sprite.card}
        for title in self._stand_ins.keys() - cards.keys():
            # With no parent and no reference left, it is deleted at once.
            self._stand_ins.pop(title).setParent(None)
        for title, card in cards.items():
            if title not in self._stand_ins:
                self._stand_ins[title] = QWidget(self.viewport())
                self._stand_ins[title].setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
                self._stand_ins[title].show()
            self._stand_ins[title].setGeometry(self.part_rect(title))
            tags = [tag.text for tag in self._subject.tags if not tag.pending] if self._subject and not title else []
            self._stand_ins[title].setAccessibleName(". ".join((*card.sentences(), *tags)))
