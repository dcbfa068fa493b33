"""Draws a map scene, for the GM or for the players. The graphics scene is in feet."""

import math

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QGraphicsView, QWidget

from skyline_desktop import limits
from skyline_desktop.drawing.grid import grid_lines
from skyline_desktop.drawing.theme import DARK, LIGHT, colors, faded
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import BattleMap, Point
from skyline_desktop.errors import SkylineError
from skyline_desktop.ui.encounter.map import pictures, tokens
from skyline_desktop.ui.encounter.map.captions import Caption, Disc, captions_of
from skyline_desktop.ui.encounter.map.scene import MapScene, Token
from skyline_desktop.ui.encounter.map.shapes import ARC_FEET, outline_of, wedge_of
from skyline_desktop.ui.jobs import JobRunner

_LEAST_SCALE, _MOST_SCALE = 0.05, 24.0
"""Pixels to a foot."""
_LEAST_VIEW_FEET = (50, 45)
_MARGIN_FEET = 7
_LEAST_DIAMETER = 18
_SMALL_AREA_FEET = 20
_FEW_AREAS = 6
_PORTRAIT_POLL_MS = 100
_RESTYLED = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.DevicePixelRatioChange)
_AREA_COLORS = {
    "aimed": LIGHT.danger,
    "blast": QColor("#e07b1a"),
    "charge": DARK.disabled,
    "zone": LIGHT.shared,
    "threat": LIGHT.danger,
}
AREA_LAYER, TOKEN_LAYER, LABEL_LAYER = 0, 10, 1000
_KEY = 0


class MapCanvas(QGraphicsView):
    """Its items are Qt's own kinds and its background is cached, so a frame runs almost no Python."""

    portrait_awaited = Signal()
    """A token's picture was still being decoded, so the scene is worth making again."""
    failed = Signal(str)
    zoomed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.shown = MapScene()
        self.text_scale = 1.0
        self.is_steered = False
        """Someone has panned or zoomed, so the view stays where it was put."""
        self._has_grid = True
        self._pyramid: pictures.Pyramid | None = None
        self._items: dict[int, QGraphicsPixmapItem] = {}
        self.captions: dict[int, list[Caption]] = {}
        self._caption_items: dict[int, list[QGraphicsPixmapItem]] = {}
        self._stand_ins: dict[int, QWidget] = {}
        self._area_items: list[QGraphicsItem] = []
        self._decoder = JobRunner(self)
        self._decoder.produced.connect(self._take_pyramid)
        self._decoder.finished.connect(self._report)
        self._portrait_poll = QTimer(self, singleShot=True, interval=_PORTRAIT_POLL_MS)
        self._portrait_poll.timeout.connect(self.portrait_awaited)
        reach = 1.1 * limits.FIGURE
        self._scene = QGraphicsScene(-reach, -reach, 2 * reach, 2 * reach, self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._scene)
        self.setInteractive(False)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Map")

    @property
    def is_decoding(self) -> bool:
        return self._decoder.busy

    def show_scene(self, scene: MapScene) -> None:
        old, self.shown = self.shown, scene
        if scene.backdrop != old.backdrop:
            self._show_backdrop(scene.backdrop, old.backdrop)
        for key in old.tokens.keys() - scene.tokens.keys():
            self._scene.removeItem(self._items.pop(key))
            # With no parent and no reference left, it is deleted at once.
            self._stand_ins.pop(key).setParent(None)
        changed = {key: token for key, token in scene.tokens.items() if token is not old.tokens.get(key)}
        moved = [each for key, each in changed.items() if key not in old.tokens or old.tokens[key].at != each.at]
        port = self.viewport().rect()
        is_astray = any(not port.contains(self.pixel_of(each.at)) for each in moved)
        for key, token in changed.items():
            if token != old.tokens.get(key):
                self._show_token(key, token)
            if token.look.awaits_picture:
                self._portrait_poll.start()
        if (scene.areas, scene.arcs, scene.backdrop) != (old.areas, old.arcs, old.backdrop):
            self._show_areas()
        is_first = bool(moved) and not old.tokens and self._pyramid is None
        if not self.is_steered and (is_astray or is_first or scene.backdrop != old.backdrop):
            self.fit()
        elif len(scene.tokens) != len(old.tokens) or any(
            _wording(token) != _wording(old.tokens.get(key)) for key, token in changed.items()
        ):
            self._show_captions()

    # Where things are

    @property
    def pixels_per_foot(self) -> float:
        return self.transform().m11()

    def pixel_of(self, at: Point) -> QPoint:
        return self.mapFromScene(QPointF(*at))

    def feet_at(self, pixel: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(pixel)

    def diameter_of(self, token: Token) -> int:
        return max(round(_LEAST_DIAMETER * self.text_scale), round(token.space * self.pixels_per_foot))

    def center_of(self, token: Token) -> QPointF:
        return QPointF(*token.at) + QPointF(0.6, 0.3) * (token.crowd * self.diameter_of(token) / self.pixels_per_foot)

    def token_at(self, pixel: QPoint) -> int | None:
        """The topmost one whose disc is there."""
        for item in self.items(pixel):
            if (key := item.data(_KEY)) is not None:
                apart = QLineF(QPointF(pixel), QPointF(self.mapFromScene(item.pos()))).length()
                if apart <= self.diameter_of(self.shown.tokens[key]) / 2 + 2:
                    return int(key)
        return None

    # The view

    def fit(self) -> None:
        """Everyone with a margin, or else the whole picture."""
        bounds = QRectF()
        for token in self.shown.tokens.values():
            reach = token.space / 2 + _MARGIN_FEET
            bounds |= QRectF(token.at[0] - reach, token.at[1] - reach, 2 * reach, 2 * reach)
        if bounds.isNull() and self.shown.backdrop.picture:
            self.show_whole_picture()
        else:
            view = QRectF(0, 0, max(_LEAST_VIEW_FEET[0], bounds.width()), max(_LEAST_VIEW_FEET[1], bounds.height()))
            view.moveCenter(bounds.center())
            self.show_rect(view)
        self.is_steered = False

    def show_whole_picture(self) -> None:
        if self.shown.backdrop.picture:
            self.show_rect(rect_of(self.shown.backdrop))
            # So it stays, until someone is put outside it.
            self.is_steered = False

    def show_rect(self, rect: QRectF) -> None:
        port = self.viewport().size()
        self._set_scale(max(1e-4, min(_MOST_SCALE, port.width() / rect.width(), port.height() / rect.height())))
        view = QRectF(0, 0, port.width() / self.pixels_per_foot, port.height() / self.pixels_per_foot)
        view.moveCenter(rect.center())
        self.centerOn(_over_the_picture(view, rect, rect_of(self.shown.backdrop)).center())
        self._place_stand_ins()
        self._show_captions()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A map that is only to look at follows the fight by itself."""
        event.ignore()

    def zoom_by(self, factor: float, pixel: QPointF | None = None) -> None:
        """What is under that pixel, or in the middle, stays there."""
        if pixel is None:
            pixel = QRectF(self.viewport().rect()).center()
        held = self.feet_at(pixel)
        self._set_scale(max(_LEAST_SCALE, min(_MOST_SCALE, self.pixels_per_foot * factor)))
        self.pan_by((pixel - self.viewportTransform().map(held)).toPoint())
        self._place_stand_ins()
        self._show_captions()

    def pan_by(self, pixels: QPoint) -> None:
        self.is_steered = True
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def _set_scale(self, scale: float) -> None:
        if scale != self.pixels_per_foot:
            self.setTransform(QTransform.fromScale(scale, scale))
            self._redraw()
            self.zoomed.emit()

    def _redraw(self) -> None:
        for key, token in self.shown.tokens.items():
            self._show_token(key, token)
        self._redraw_background()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_steered:
            self._place_stand_ins()
        else:
            self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in _RESTYLED and self.scene():
            self._redraw()
            self._show_captions(anew=True)

    def set_text_scale(self, scale: float) -> None:
        if scale != self.text_scale:
            self.text_scale = scale
            self._redraw()
            self._show_captions()
            self._show_areas()

    # The background

    def show_grid(self, wanted: bool) -> None:
        self._has_grid = wanted
        self._redraw_background()

    @property
    def grid_feet(self) -> int:
        """Squares double in size rather than crowd."""
        return SQUARE_FEET << max(0, math.ceil(math.log2(9 / (self.pixels_per_foot * SQUARE_FEET))))

    def _show_backdrop(self, backdrop: BattleMap, old: BattleMap) -> None:
        if backdrop.picture != old.picture:
            self._decoder.cancel()
            self._pyramid = pictures.pyramid_of(backdrop.picture) if backdrop.picture else None
            if backdrop.picture and self._pyramid is None:
                self._decoder.start(pictures.decode(backdrop.picture))
        self._redraw_background()

    def _take_pyramid(self, results: list[pictures.Pyramid]) -> None:
        self._pyramid = results[-1]
        self._redraw_background()

    def _report(self, error: SkylineError | None) -> None:
        if error:
            self.failed.emit(str(error))

    def _redraw_background(self) -> None:
        self.resetCachedContent()
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        scheme, area, picture = colors(), QRectF(rect), rect_of(self.shown.backdrop)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, scheme.panel if picture.isNull() else scheme.inset)
        if self._pyramid:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._pyramid.paint(painter, picture)
        elif not picture.isNull():
            painter.fillRect(picture & area, scheme.raised)
        if self._has_grid:
            painter.setPen(QPen(QColor(110, 120, 135, 70) if self._pyramid else faded(scheme.border, 0.6), 0))
            painter.drawLines(grid_lines(area, self.grid_feet))

    # Items

    def _show_token(self, key: int, token: Token) -> None:
        if key not in self._items:
            self._items[key] = self.add_sticker(QPixmap(), QPointF())
            self._items[key].setData(_KEY, key)
            # Screen readers cannot see graphics items, so an invisible widget lies over each token and speaks for it.
            self._stand_ins[key] = QWidget(self.viewport())
            self._stand_ins[key].setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._stand_ins[key].show()
        item = self._items[key]
        _stick(item, tokens.token_picture(token, self.diameter_of(token), self.devicePixelRatioF()))
        item.setPos(self.center_of(token))
        for caption in self._caption_items.get(key, ()):
            caption.setPos(item.pos())
        # The small lie on the large, and the standing on the fallen.
        item.setZValue(TOKEN_LAYER + (0 if token.is_out else 100) - token.space / 5 + token.is_selected / 2)
        length = game_of(self.shown.system).length
        place = f"{length(token.at[0])} across, {length(token.at[1])} down"
        self._stand_ins[key].setAccessibleName(f"{tokens.spoken(token)}, at {place}")
        self._place_stand_in(key, token)

    def _show_captions(self, *, anew: bool = False) -> None:
        """Only those that differ are made again, unless ``anew``."""
        to_pixels = self.viewportTransform().map
        discs = {
            key: Disc(token, to_pixels(self.center_of(token)), self.diameter_of(token))
            for key, token in self.shown.tokens.items()
        }
        old, self.captions = self.captions, captions_of(discs, QRectF(self.viewport().rect()), self.text_scale)
        for key in old.keys() | self.captions.keys():
            if anew or old.get(key) != self.captions.get(key):
                for item in self._caption_items.pop(key, ()):
                    self._scene.removeItem(item)
                if key in discs:
                    self._caption_items[key] = [self._add_caption(key, each) for each in self.captions[key]]

    def _add_caption(self, key: int, caption: Caption) -> QGraphicsPixmapItem:
        picture = tokens.tag_picture(caption.text, caption.kind, caption.size, self.devicePixelRatioF())
        item = self.add_sticker(picture, self._items[key].pos())
        item.setOffset(item.offset() + QPointF(*caption.offset))
        item.setZValue(LABEL_LAYER - 1)
        return item

    def _place_stand_ins(self) -> None:
        for key, token in self.shown.tokens.items():
            self._place_stand_in(key, token)

    def _place_stand_in(self, key: int, token: Token) -> None:
        box = QRect(0, 0, self.diameter_of(token), self.diameter_of(token))
        box.moveCenter(self.mapFromScene(self.center_of(token)))
        self._stand_ins[key].setGeometry(box)

    def add_sticker(self, picture: QPixmap, at: QPointF) -> QGraphicsPixmapItem:
        """A picture that keeps its size at every zoom, centered on that spot."""
        item = self._scene.addPixmap(picture)
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setZValue(LABEL_LAYER)
        item.setPos(at)
        _stick(item, picture)
        return item

    def add_label(self, text: str, color: QColor, at: QPointF) -> QGraphicsPixmapItem:
        return self.add_sticker(tokens.label_picture(text, color, self.devicePixelRatioF(), self.text_scale), at)

    def add_outline(self, path: QPainterPath, color: QColor, *, wash: float, dashed: bool) -> list[QGraphicsItem]:
        """On a picture a pale line lies under the coloured one, so that it shows against anything."""
        under = QPen(faded(LIGHT.shine, 0.7), 3.5) if self.shown.backdrop.picture else QPen(Qt.PenStyle.NoPen)
        over = QPen(color, 2, c=Qt.PenCapStyle.FlatCap)
        under.setCosmetic(True)
        over.setCosmetic(True)
        over.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        return [self._scene.addPath(path, under, faded(color, wash)), self._scene.addPath(path, over)]

    def _label_area(self, title: str, color: QColor, box: QRectF) -> QGraphicsPixmapItem:
        """A token may well stand in the middle of a small area, so that one has its title above it."""
        label = self.add_label(title, color, box.center())
        label.setZValue(AREA_LAYER + 1)
        if box.height() <= _SMALL_AREA_FEET:
            label.setY(box.top())
            label.setOffset(label.offset().x(), 2 * label.offset().y())
        return label

    def _show_areas(self) -> None:
        for item in self._area_items:
            self._scene.removeItem(item)
        items = self._area_items
        items.clear()
        # Dashes and washes are slow, and a long chain's would only blur together.
        is_chain = sum(area.role == "blast" for area in self.shown.areas) > _FEW_AREAS
        for area in self.shown.areas:
            path, color = outline_of(area.placement), _AREA_COLORS[area.role]
            if is_chain and area.role == "blast":
                items.append(self._scene.addPath(path, QPen(color, 0)))
            else:
                wash = 0.1 if area.role in ("blast", "charge") else 0.22
                items += self.add_outline(path, color, wash=wash, dashed=area.role != "zone")
            if area.title:
                items.append(self._label_area(area.title, color, path.boundingRect()))
        for arc in self.shown.arcs:
            items += self.add_outline(wedge_of(arc), LIGHT.accent, wash=0.2, dashed=False)
            middle = QPointF(*arc.at) + tokens.toward(arc.center) * ARC_FEET * 0.7
            items.append(self.add_label(arc.title, LIGHT.accent, middle))


def _wording(token: Token | None) -> object:
    """All that its captions and their places hang on. A hit seldom changes any of it."""
    return token and (token.at, token.space, token.crowd, token.name, token.conditions, token.alarm, token.is_out)


def rect_of(backdrop: BattleMap) -> QRectF:
    return QRectF(backdrop.left, backdrop.top, backdrop.width, backdrop.height)


def _over_the_picture(view: QRectF, wanted: QRectF, picture: QRectF) -> QRectF:
    """Slides the view onto the picture as far as it can go and still hold what is wanted."""
    if picture.isNull():
        return view

    def slide(start: float, length: float, edges: tuple[float, float], needed: tuple[float, float]) -> float:
        spare = edges[1] - edges[0] - length
        on_picture = edges[0] + spare / 2 if spare < 0 else max(edges[0], min(edges[1] - length, start))
        return max(needed[1] - length, min(needed[0], on_picture))

    left = slide(view.left(), view.width(), (picture.left(), picture.right()), (wanted.left(), wanted.right()))
    top = slide(view.top(), view.height(), (picture.top(), picture.bottom()), (wanted.top(), wanted.bottom()))
    return QRectF(left, top, view.width(), view.height())


def _stick(item: QGraphicsPixmapItem, picture: QPixmap) -> None:
    size = picture.deviceIndependentSize()
    item.setPixmap(picture)
    item.setOffset(-size.width() / 2, -size.height() / 2)
