"""The diagram for paper and picture files. Needs a QGuiApplication, but no window."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from skyline_desktop.drawing.diagram.callouts import Label, Leader
from skyline_desktop.drawing.diagram.cards import Card, Line, Subject
from skyline_desktop.drawing.diagram.compose import (
    Composition,
    Sprite,
    body_sprites,
    compose,
    could_be_full,
    magnification,
    paint_sprites,
)
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.geometry.layout import Box
from skyline_desktop.drawing.diagram.strokes import text_width
from skyline_desktop.drawing.theme import LIGHT, Colors
from skyline_desktop.engine.model.state import Combatant

# Across the text of an A4 or Letter page, this makes the smallest print about 7.5 points.
_PAGE = (720, 300)
_LABELLED_WIDTH = 700
_TEXT_SCALES = (1, 0.92, 0.85, 0.78, 0.72)
_LEAST_PICTURE = 0.19
# Where even small text leaves no room, facts go whole: half of one would mislead.
_FEWER_FACTS: tuple[Callable[[tuple[Line, ...]], tuple[Line, ...]], ...] = (
    lambda lines: lines,
    lambda lines: tuple(line for line in lines if not line.minor),
    lambda lines: lines[:1],
)


def paint_diagram(
    painter: QPainter, rect: QRectF, combatant: Combatant, colors: Colors = LIGHT, *, header: bool = True
) -> None:
    """Fills `rect`, in whatever units the painter has, with vectors. The background is left as it is."""
    scale = min(rect.width() / _PAGE[0], rect.height() / _PAGE[1])
    composition = _most_telling(combatant, rect.width() / scale, rect.height() / scale, header=header)
    _paint(painter, rect, composition, colors)


def paint_labelled(painter: QPainter, rect: QRectF, subject: Subject, colors: Colors) -> None:
    """The figure as large as it can be, with each part named on a label."""
    parts = tuple(replace(part, lines=()) for part in subject.parts)
    # Pods are never drawn larger than life, so a few of them are brought closer.
    width = _LABELLED_WIDTH * (0.65 if subject.kind == "flexbot" and len(parts) < 3 else 1)
    scale = rect.width() / width
    bare = replace(subject, whole=Card("", ""), parts=parts)
    composition = compose(bare, width, rect.height() / scale, header=False)
    leaders = {sprite.key[1]: sprite for sprite in composition.sprites if sprite.role == "leader"}
    sprites = [
        _as_label(sprite, leaders[sprite.key[1]]) if sprite.role == "callout" else sprite
        for sprite in composition.sprites
    ]
    _paint(painter, rect, composition._replace(sprites=sprites), colors)


def paint_figure(painter: QPainter, size: QSizeF, combatant: Combatant, colors: Colors) -> None:
    """The figure and its parts with no words, as large as fits."""
    sprites = body_sprites(describe(combatant, patient=False))
    whole = QRectF()
    for sprite in sprites:
        whole |= QRectF(sprite.box.x, sprite.box.y, sprite.box.width, sprite.box.height)
    scale = min(size.width() / whole.width(), size.height() / whole.height())
    painter.save()
    painter.translate(size.width() / 2, size.height() / 2)
    painter.scale(scale, scale)
    painter.translate(-whole.center())
    paint_sprites(painter, sprites, colors)
    painter.restore()


def _as_label(callout: Sprite, leader: Sprite) -> Sprite:
    """Shrinks a callout round its name, keeping hold of its leader."""
    assert callout.card and isinstance(leader.look, Leader)
    room, card = callout.box, callout.card
    width = min(room.width, text_width(card.label, 11, True) + (34 if card.explodes else 18))
    height = min(room.height, 21)
    x, y = leader.look.points[0]
    left = min(max(leader.box.x + x - width / 2, room.x), room.right - width)
    top = min(max(leader.box.y + y - height / 2, room.y), room.bottom - height)
    return callout._replace(box=Box(left, top, width, height), look=Label(card))


def diagram_image(combatant: Combatant, size: QSize, colors: Colors = LIGHT, scale: float = 2.0) -> QImage:
    """Laid out as in a view of `size`, with `scale` times as many pixels each way."""
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.fill(colors.panel)
    larger = magnification(size.width(), size.height())
    composition = _most_telling(combatant, size.width() / larger, size.height() / larger, header=True)
    with QPainter(image) as painter:
        _paint(painter, QRectF(image.rect()), composition, colors)
    return image


def _most_telling(combatant: Combatant, width: float, height: float, *, header: bool) -> Composition:
    """Nobody can hover over a page, so smaller text is worth it where that keeps the callouts whole."""
    subject = describe(combatant)
    # The legend explains nothing about a machine that is unharmed.
    subject = replace(subject, legend=any(part.state != "intact" for part in subject.parts))
    scales = [scale for scale in _TEXT_SCALES if could_be_full(subject, width / scale, height / scale)]
    for kept in _FEWER_FACTS:
        shorter = replace(subject, parts=tuple(replace(part, lines=kept(part.lines)) for part in subject.parts))
        for scale in scales:
            attempt = compose(shorter, width / scale, height / scale, header=header, whole=True)
            share = attempt.picture.width * attempt.picture.height / (attempt.width * attempt.height)
            if attempt.detail == "full" and share > _LEAST_PICTURE:
                return attempt
    bare = tuple(replace(part, lines=()) for part in subject.parts)
    return compose(replace(subject, parts=bare), width, height, header=header)


def _paint(painter: QPainter, rect: QRectF, composition: Composition, colors: Colors) -> None:
    scale = rect.width() / composition.width
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    paint_sprites(painter, composition.sprites, colors)
    painter.restore()
