"""The type, bars and chips that the turn order and the card are both painted with."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.play.panels.standing import Chip, Gauge

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
_POOL_GAP = 6
_CHIP_PADDING = 7
_TEXTS_KEPT = 1024


def _width(metrics: QFontMetrics, text: str) -> int:
    return metrics.horizontalAdvance(text) + 1 if text else 0


class Face:
    """A font, with its measures."""

    def __init__(self, base: QFont, scale: float = 1, *, bold: bool = False, struck: bool = False) -> None:
        self.font = QFont(base)
        self.font.setPointSizeF(base.pointSizeF() * scale)
        self.font.setBold(bold)
        self.font.setStrikeOut(struck)
        self.metrics = QFontMetrics(self.font)
        self.height = self.metrics.height()
        # To measure a text, Qt lays it out, and the same few come up at every key.
        self.width = lru_cache(_TEXTS_KEPT)(partial(_width, self.metrics))
        self.fitted_name = lru_cache(_TEXTS_KEPT)(partial(fitted_name, measure=self.width))

    def elided(self, text: str, room: int) -> str:
        return text if self.width(text) <= room else self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def write(self, painter: QPainter, rect: QRect, text: str, ink: QColor, align: Qt.AlignmentFlag = LEFT) -> None:
        """On one line, cut short if need be."""
        painter.setFont(self.font)
        painter.setPen(ink)
        painter.drawText(rect, align, self.elided(text, rect.width()))


def change_ink(before: float, after: float, unchanged: QColor) -> QColor:
    if after == before:
        return unchanged
    return colors().danger if after < before else colors().health


def paint_pill(painter: QPainter, rect: QRect | QRectF, color: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, radius, radius)


def paint_bar(painter: QPainter, rect: QRectF, shares: tuple[float, float]) -> None:
    """What the preview would take or give is a ghost at its end."""
    scheme, (now, then) = colors(), shares
    layers = [(1.0, scheme.track), (min(shares), scheme.health)]
    if now != then:
        layers.insert(1, (max(shares), scheme.danger if then < now else faded(scheme.health, 0.45)))
    for share, color in layers:
        if share > 0:
            filled = QRectF(rect.x(), rect.y(), max(3, rect.width() * share), rect.height())
            paint_pill(painter, filled, color, rect.height() / 2)


def _columns(rect: QRect, count: int) -> list[QRect]:
    width = (rect.width() - _POOL_GAP * (count - 1)) // count
    return [QRect(rect.x() + at * (width + _POOL_GAP), rect.y(), width, rect.height()) for at in range(count)]


class Strokes:
    def __init__(self, font: QFont) -> None:
        self.plain, self.bold = Face(font), Face(font, bold=True)
        self.struck = Face(font, bold=True, struck=True)
        self.small, self.small_bold = Face(font, 0.88), Face(font, 0.84, bold=True)
        self.small_struck = Face(font, 0.88, struck=True)
        self.large = Face(font, 1.2, bold=True)
        self.chip_height = self.small.height + 2
        self.pools_height = self.small.height + 9

    def chip_width(self, text: str) -> int:
        return self.small.width(text) + 2 * _CHIP_PADDING

    def paint_chip(self, painter: QPainter, rect: QRect, chip: Chip, *, is_hovered: bool = False) -> None:
        """Under the pointer, one that a click would end is struck through."""
        ink = colors().warning if chip.is_urgent else colors().muted
        will_end = is_hovered and chip.ends is not None
        paint_pill(painter, rect, faded(ink, 0.3 if will_end else 0.15), rect.height() / 2)
        face = self.small_struck if will_end else self.small
        face.write(painter, rect.adjusted(_CHIP_PADDING - 2, 0, 2 - _CHIP_PADDING, 0), chip.title, ink, CENTER)

    def paint_bars(self, painter: QPainter, rect: QRect, gauges: tuple[Gauge, ...]) -> None:
        for box, gauge in zip(_columns(rect, len(gauges)), gauges, strict=True):
            paint_bar(painter, QRectF(box), gauge.shares)

    def paint_pools(self, painter: QPainter, rect: QRect, pools: tuple[Gauge, ...]) -> None:
        """Side by side, each with as much of its name and figures as there is room for."""
        self.paint_bars(painter, QRect(rect.x(), rect.y(), rect.width(), 6), pools)
        boxes = _columns(rect.adjusted(0, 8, 0, 0), len(pools))
        wordings = (
            [f"{each.label} {each.figure}" for each in pools],
            [f"{each.label[0]} {each.figure}" for each in pools],
            [f"{each.label[0]} {each.brief}" for each in pools],
            [each.brief for each in pools],
            [str(each.then) for each in pools],
        )
        fitting = (texts for texts in wordings if max(map(self.small.width, texts)) <= boxes[0].width())
        for box, pool, text in zip(boxes, pools, next(fitting, wordings[-1]), strict=True):
            self.small.write(painter, box, text, change_ink(pool.now, pool.then, colors().muted))
