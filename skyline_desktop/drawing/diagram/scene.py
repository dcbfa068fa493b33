"""Keeps one graphics item per sprite, and repaints only those whose look has changed."""

import math
from functools import lru_cache

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from skyline_desktop.drawing.diagram.bodies import Chassis, Silhouette
from skyline_desktop.drawing.diagram.compose import HINTS, Look, Sprite
from skyline_desktop.drawing.diagram.markers import Marker
from skyline_desktop.drawing.theme import Colors, colors

_MOST_BODY_PIXELS, _MOST_MARKER_PIXELS = 1_000_000, 25_000
"""Larger ones are painted afresh, and not kept."""


def _rendered(look: Look, width: float, height: float, scale: float, scheme: Colors) -> QImage:
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHints(HINTS)
        painter.scale(scale, scale)
        look.paint(painter, QRectF(0, 0, width, height), scheme)
    return image


# The artwork is most of the painting, and a GM goes back and forth between the same few machines.
_rendered_body = lru_cache(maxsize=12)(_rendered)
_rendered_marker = lru_cache(maxsize=128)(_rendered)


class SpriteItem(QGraphicsRectItem):
    def __init__(self, sprite: Sprite) -> None:
        super().__init__()
        self.sprite = sprite
        # A leader is quicker to draw than its mostly empty rectangle is to copy.
        if sprite.role != "leader":
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._place()

    def become(self, sprite: Sprite) -> None:
        old, self.sprite = self.sprite, sprite
        if (old.box, old.layer, old.opacity) != (sprite.box, sprite.layer, sprite.opacity):
            self._place()
        if old.look != sprite.look or old.box[2:] != sprite.box[2:]:
            self.update()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        look, rect = self.sprite.look, QRectF(0, 0, *self.sprite.box[2:])
        scale = painter.deviceTransform().m11()
        is_marker = isinstance(look, Marker)
        most = _MOST_MARKER_PIXELS if is_marker else _MOST_BODY_PIXELS
        if isinstance(look, Silhouette | Chassis | Marker) and rect.width() * rect.height() * scale**2 < most:
            rendered = _rendered_marker if is_marker else _rendered_body
            image = rendered(look, rect.width(), rect.height(), scale, colors())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.drawImage(QRectF(0, 0, image.width() / scale, image.height() / scale), image)
        else:
            look.paint(painter, rect, colors())

    def _place(self) -> None:
        x, y, width, height = self.sprite.box
        self.setPos(x, y)
        self.setRect(0, 0, width, height)
        self.setZValue(self.sprite.layer)
        self.setOpacity(self.sprite.opacity)


class DiagramScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.by_key: dict[tuple[str, str], SpriteItem] = {}
        self._scheme = colors()
        self.setBackgroundBrush(self._scheme.panel)

    def show_sprites(self, sprites: list[Sprite]) -> None:
        wanted = {sprite.key: sprite for sprite in sprites}
        for key in self.by_key.keys() - wanted.keys():
            self.removeItem(self.by_key.pop(key))
        for key, sprite in wanted.items():
            if item := self.by_key.get(key):
                if item.sprite.box != sprite.box:
                    self._clear(item)
                item.become(sprite)
            else:
                self.by_key[key] = SpriteItem(sprite)
                self.addItem(self.by_key[key])

    def _clear(self, item: SpriteItem) -> None:
        """Qt forgets where an item was if part of the view is painted first, as when a menu closes over it."""
        for view in self.views():
            view.viewport().update(view.mapFromScene(item.sceneBoundingRect()).boundingRect().adjusted(-2, -2, 2, 2))

    def follow_theme(self) -> None:
        if self._scheme is not colors():
            self._scheme = colors()
            self.setBackgroundBrush(self._scheme.panel)
            for item in self.by_key.values():
                item.update()
