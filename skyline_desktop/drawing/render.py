"""The diagram for paper and picture files. Needs a QGuiApplication, but no window."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from skyline_desktop.drawing.compose import HINTS, Composition, compose, magnification
from skyline_desktop.drawing.describe import describe
from skyline_desktop.drawing.theme import LIGHT, Colors
from skyline_desktop.engine.state import Combatant

# Across the text of an A4 or Letter page, this makes the smallest print about 7.5 points.
_PAGE = (720, 300)


def paint_diagram(
    painter: QPainter, rect: QRectF, combatant: Combatant, colors: Colors = LIGHT, *, header: bool = True
) -> None:
    """Fills `rect`, in whatever units the painter has, with vectors. The background is left as it is."""
    scale = min(rect.width() / _PAGE[0], rect.height() / _PAGE[1])
    composition = _most_telling(combatant, rect.width() / scale, rect.height() / scale, (1, 0.87), header=header)
    _paint(painter, rect, composition, colors)


def diagram_image(combatant: Combatant, size: QSize, colors: Colors = LIGHT, scale: float = 2.0) -> QImage:
    """Laid out as in a view of `size`, with `scale` times as many pixels each way."""
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.fill(colors.panel)
    larger = magnification(size.width(), size.height())
    composition = _most_telling(combatant, size.width() / larger, size.height() / larger, (1, 0.85, 0.7), header=True)
    with QPainter(image) as painter:
        _paint(painter, QRectF(image.rect()), composition, colors)
    return image


def _most_telling(
    combatant: Combatant, width: float, height: float, text_scales: tuple[float, ...], *, header: bool
) -> Composition:
    """Nobody can hover over a page, so smaller text is worth it where that keeps the callouts whole."""
    subject = describe(combatant)
    tries = [compose(subject, width / scale, height / scale, header=header) for scale in text_scales]
    return next((composition for composition in tries if composition.detail == "full"), tries[0])


def _paint(painter: QPainter, rect: QRectF, composition: Composition, colors: Colors) -> None:
    scale = rect.width() / composition.width
    for sprite in sorted(composition.sprites, key=lambda sprite: sprite.layer):
        painter.save()
        painter.setRenderHints(HINTS)
        painter.translate(rect.x() + sprite.box.x * scale, rect.y() + sprite.box.y * scale)
        painter.scale(scale, scale)
        sprite.look.paint(painter, QRectF(0, 0, sprite.box.width, sprite.box.height), colors)
        painter.restore()
