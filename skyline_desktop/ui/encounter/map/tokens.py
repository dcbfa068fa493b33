"""Paints tokens and labels. Each is a picture in the screen's own pixels, so that it is sharp at every zoom."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap, QPolygonF

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import DARK, LIGHT, faded
from skyline_desktop.drawing.tokens.painting import token_of_look
from skyline_desktop.engine.model.state import Side
from skyline_desktop.ui.encounter.map.scene import Token

# Tokens lie on pictures of any colour, so theirs are the same in both themes.
_SIDE_COLORS: dict[Side, QColor] = {"party": LIGHT.accent, "enemies": LIGHT.danger, "neutral": LIGHT.muted}
_TRIM = 10
"""Room around a token for its rings and its nose."""
_TAG_COLORS = {
    "name": (faded(DARK.ink, 0.85), DARK.text),
    "condition": (DARK.warning, DARK.ink),
    "alarm": (LIGHT.danger, LIGHT.on_accent),
}
_PULSE = ((-0.8, 0), (-0.35, 0), (-0.15, -0.5), (0.15, 0.5), (0.35, 0), (0.8, 0))
"""The line across one who is at death's door, in radii."""


def toward(degrees: float) -> QPointF:
    return QPointF(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def spoken(token: Token) -> str:
    facts = (token.health_text, *token.conditions, "hidden" if token.is_unseen else "")
    return ", ".join(filter(None, (token.name, *facts)))


def token_picture(token: Token, diameter: int, ratio: float) -> QPixmap:
    plain = token._replace(at=(0, 0), crowd=0, name="", health_text="", conditions=token.conditions[:1])
    return _token_picture(plain, diameter, ratio)


@lru_cache(maxsize=512)
def _token_picture(token: Token, diameter: int, ratio: float) -> QPixmap:
    radius, band = diameter / 2, max(2.5, diameter * 0.06)
    picture = _clear(diameter + 2 * _TRIM, diameter + 2 * _TRIM, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(radius + _TRIM, radius + _TRIM)
        _paint_halos(painter, token, radius)
        painter.setOpacity(0.55 if token.is_unseen or token.is_out else 1)
        _paint_nose(painter, token, radius)
        _paint_health(painter, token, radius, band)
        face = radius - band
        color = LIGHT.muted if token.is_out or token.alarm else _SIDE_COLORS[token.side]
        image = token_of_look(token.look, max(1, round(2 * face * ratio)), color)
        painter.drawImage(QRectF(-face, -face, 2 * face, 2 * face), image)
        painter.setOpacity(1)
        if token.is_out:
            painter.setPen(QPen(DARK.text, band, c=Qt.PenCapStyle.RoundCap))
            for degrees in (45, 135):
                painter.drawLine(toward(degrees) * face * 0.7, toward(degrees) * face * -0.7)
        elif token.alarm:
            _paint_pulse(painter, face, band)
        if token.conditions:
            painter.setPen(QPen(DARK.ink, 1))
            painter.setBrush(DARK.warning)
            painter.drawEllipse(toward(-45) * (radius - 1), 3.5, 3.5)
    return picture


def _paint_halos(painter: QPainter, token: Token, radius: float) -> None:
    marks = ((token.is_struck, DARK.danger), (token.has_turn, DARK.warning), (token.is_selected, DARK.accent))
    halos = [color for is_on, color in marks if is_on][:2]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(DARK.ink, 0.55))
    if halos:
        painter.drawEllipse(QPointF(), radius + 3 * len(halos) + 1, radius + 3 * len(halos) + 1)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for place, color in enumerate(halos):
        painter.setPen(QPen(color, 3))
        painter.drawEllipse(QPointF(), radius + 1.5 + 3 * place, radius + 1.5 + 3 * place)


def _paint_nose(painter: QPainter, token: Token, radius: float) -> None:
    if token.facing is not None:
        ahead, aside = toward(token.facing), toward(token.facing + 90) * min(10, radius * 0.55)
        painter.setPen(QPen(DARK.ink, 1))
        painter.setBrush(DARK.text)
        base = ahead * (radius - 3)
        painter.drawPolygon(QPolygonF([ahead * (radius + _TRIM - 2), base + aside, base - aside]))


def _paint_health(painter: QPainter, token: Token, radius: float, band: float) -> None:
    """Its rim drains anticlockwise from the top. The rim of one that the players can't see is broken."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(DARK.ink)
    painter.drawEllipse(QPointF(), radius, radius)
    share = 1 if token.health is None else token.health
    color = DARK.health
    if token.health is None:
        color = DARK.muted
    elif share <= 0.25:
        color = DARK.danger
    elif share <= 0.5:
        color = DARK.warning
    style = Qt.PenStyle.DotLine if token.is_unseen else Qt.PenStyle.SolidLine
    painter.setPen(QPen(color, band - 0.7, style, Qt.PenCapStyle.FlatCap))
    reach = radius - band / 2 - 0.2
    painter.drawArc(QRectF(-reach, -reach, 2 * reach, 2 * reach), 90 * 16, -round(share * 360 * 16))


def _paint_pulse(painter: QPainter, face: float, band: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(DARK.ink, 0.6))
    painter.drawEllipse(QPointF(), face, face)
    painter.setPen(QPen(DARK.danger, band * 0.8, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline([QPointF(x, y) * face for x, y in _PULSE])


@lru_cache(maxsize=2048)
def tag_text(words: str, more: int, size: int, width: int) -> str:
    """What a tag of that width can say, with a count of the conditions that it leaves out."""
    rest = f" +{more}" if more else ""
    return fitted_name(words, width, lambda text: _tag_size(text + rest, size).width()) + rest


def _tag_size(text: str, size: int) -> QSizeF:
    metrics = QFontMetricsF(_font(size))
    return QSizeF(math.ceil(metrics.horizontalAdvance(text) + size * 0.4), math.ceil(size * 1.2))


tag_size = lru_cache(maxsize=2048)(_tag_size)


@lru_cache(maxsize=1024)
def tag_picture(text: str, kind: str, size: int, ratio: float) -> QPixmap:
    extent = tag_size(text, size).toSize()
    picture = _clear(extent.width(), extent.height(), ratio)
    with QPainter(picture) as painter:
        painter.setFont(_font(size))
        _paint_tag(painter, QRectF(0, 0, extent.width(), extent.height()), text, *_TAG_COLORS[kind])
    return picture


def _paint_tag(painter: QPainter, tag: QRectF, text: str, ground: QColor, ink: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(tag, 4, 4)
    painter.setPen(ink)
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def label_picture(text: str, ground: QColor, ratio: float, text_scale: float) -> QPixmap:
    font = _font(round(12 * text_scale))
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 320 * text_scale)
    width, height = math.ceil(metrics.horizontalAdvance(text) + metrics.height() / 2), math.ceil(metrics.height())
    picture = _clear(width, height, ratio)
    with QPainter(picture) as painter:
        painter.setFont(font)
        _paint_tag(painter, QRectF(0, 0, width, height), text, ground, LIGHT.on_accent)
    return picture


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(True)
    return font


def _clear(width: int, height: int, ratio: float) -> QPixmap:
    picture = QPixmap(QSize(width, height) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture
