"""Paints tokens and portraits from the diagram's artwork. Needs a QGuiApplication, but no window."""

import math
import unicodedata
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QRadialGradient

from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.diagram.cards import Bar, Card, Subject
from skyline_desktop.drawing.diagram.compose import HINTS, body_sprites, paint_sprites
from skyline_desktop.drawing.diagram.describe import describe, describe_outside
from skyline_desktop.drawing.diagram.strokes import CENTRE, disc, initials, pen, write
from skyline_desktop.drawing.theme import DARK, LIGHT, Colors, mixed
from skyline_desktop.drawing.titles import fitted_title
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import single_spaced

_ROLE_COLORS = {
    "acquisition": "#2e7d5b",
    "chariot": "#6a4aa8",
    "combat": "#a8382f",
    "reconnaissance": "#2368b0",
    "transport": "#a06a14",
}
_USUAL_COLOR = "#46607e"
# Tokens are drawn in a circle of radius 100.
_FACE, _NAMED_FACE, _NAME_SIZE = 92, 82, 12
_LONGEST_NAME = 250


def role_color(role: str | None) -> QColor:
    return QColor(_ROLE_COLORS.get((role or "").strip().casefold(), _USUAL_COLOR))


def token_image(combatant: Combatant, pixels: int, ring: QColor | None = None) -> QImage:
    """A round token for the map, which may be shown to players: it has no name, components or health.

    Equal tokens are painted once, so this is cheap enough to call in every paint. `ring` is by role if not given.
    """
    return token_of_look(describe_outside(combatant), pixels, ring or role_color(combatant.figures.role))


def token_of_look(look: Subject, pixels: int, ring: QColor) -> QImage:
    """The same from `describe_outside`, for a screen that is never handed the combatant."""
    return _cached_token(look, pixels, ring.rgba())


@lru_cache(maxsize=256)
def _cached_token(subject: Subject, pixels: int, rgba: int) -> QImage:
    return _token(subject, pixels, QColor.fromRgba(rgba), "")


def named_token_image(combatant: Combatant, pixels: int) -> QImage:
    """With its components, and its name round the rim."""
    return _token(unharmed(combatant), pixels, role_color(combatant.figures.role), combatant.name)


def portrait_image(combatant: Combatant, pixels: int) -> QImage:
    """The whole figure on nothing, `pixels` along its longer side."""
    subject = unharmed(combatant)
    size = _size(subject).scaled(pixels, pixels, Qt.AspectRatioMode.KeepAspectRatio)
    image = _clear_image(round(size.width()), round(size.height()))
    with QPainter(image) as painter:
        paint_portrait(painter, QRectF(image.rect()), subject, LIGHT)
    return image


def unharmed(combatant: Combatant) -> Subject:
    """Its looks alone, without the signs of a fight."""
    subject = describe(combatant)
    parts = tuple(replace(part, state="intact", badges=()) for part in subject.parts)
    return replace(subject, whole=Card("", "", bar=Bar((("health", 1),))), parts=parts)


def paint_portrait(painter: QPainter, rect: QRectF, subject: Subject, scheme: Colors) -> None:
    """As large as fits in the middle of `rect`, components and all, in vectors."""
    box, size = _bounds(subject), _size(subject)
    scale = min(rect.width() / size.width(), rect.height() / size.height())
    painter.save()
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.translate(-box.center())
    paint_sprites(painter, body_sprites(subject), scheme)
    painter.restore()


def _bounds(subject: Subject) -> QRectF:
    """A component may stand proud of the silhouette."""
    bounds = QRectF()
    for sprite in body_sprites(subject):
        inset = sprite.box.width * 0.1 if sprite.role == "marker" else 0
        bounds |= QRectF(*sprite.box).adjusted(inset, inset, -inset, -inset)
    return bounds


def _size(subject: Subject) -> QSizeF:
    return _bounds(subject).size()


def _clear_image(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def _token(subject: Subject, pixels: int, color: QColor, name: str) -> QImage:
    image = _clear_image(pixels, pixels)
    face = _NAMED_FACE if name else _FACE
    with QPainter(image) as painter:
        painter.setRenderHints(HINTS)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / 200, pixels / 200)
        glow = QRadialGradient(QPointF(-15, -25), 125)
        glow.setColorAt(0, mixed(color, DARK.window, 0.25))
        glow.setColorAt(1, mixed(color, DARK.ink, 0.85))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawEllipse(QPointF(), face + 2, face + 2)
        painter.save()
        # The rim hides the clip's edge, which is not smoothed.
        inside = QPainterPath()
        inside.addEllipse(QPointF(), face + 2, face + 2)
        painter.setClipPath(inside)
        _paint_face(painter, subject, face)
        painter.restore()
        disc(painter, (0, 0), (99 + face) / 2, None, pen(color, 99 - face))
        disc(painter, (0, 0), 98.5, None, pen(DARK.ink, 2))
        disc(painter, (0, 0), face, None, pen(mixed(color, LIGHT.shine, 0.6), 1.5))
        _write_on_rim(painter, name)
    return image


def _paint_face(painter: QPainter, subject: Subject, radius: float) -> None:
    if subject.kind == "creature":
        square = QRectF(-radius, -radius, 2 * radius, 2 * radius)
        letters = initials(subject.name)
        write(painter, square, letters, 72 if len(letters) < 3 else 52, DARK.text, bold=True, align=CENTRE)
        return
    size = _size(subject)
    if subject.picture:
        scale = 2 * (radius + 2) / min(size.width(), size.height())
    elif subject.kind == "flexbot":
        scale = 2.3 * radius / math.hypot(size.width(), size.height())
    else:
        # A long machine loses its tail rather than shrink: it faces left, and is known by its head.
        scale = min(1.5 * radius / size.height(), 2.9 * radius / size.width())
    rect = QRectF(QPointF(), size * scale)
    rect.moveCenter(QPointF())
    if subject.kind == "machine" and not subject.picture:
        head = PLANS[subject.plan].anchors["eye"]
        height = rect.top() + head.y * rect.height()
        rim = -math.sqrt(max(0, radius**2 - (abs(height) + 0.1 * radius) ** 2))
        rect.moveLeft(max(rect.left(), rim + 0.04 * radius))
    paint_portrait(painter, rect, subject, LIGHT)


def _write_on_rim(painter: QPainter, name: str) -> None:
    """Along the bottom, letter by letter. Scripts whose letters join or combine would break, and go without."""
    name = single_spaced(name)
    if not all(unicodedata.bidirectional(letter) not in ("AL", "R", "NSM") for letter in name.upper()):
        return
    font = QFont()
    font.setPixelSize(_NAME_SIZE)
    font.setBold(True)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    metrics, baseline = QFontMetricsF(font), 95
    text = fitted_title(name, _LONGEST_NAME, lambda words: metrics.horizontalAdvance(words.upper())).upper()
    widths = [metrics.horizontalAdvance(letter) + 2 for letter in text]
    along = -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        outline = QPainterPath()
        outline.addText(1 - width / 2, baseline, font, letter)
        painter.save()
        painter.rotate(-math.degrees((along + width / 2) / baseline))
        painter.fillPath(outline, LIGHT.shine)
        painter.restore()
        along += width
