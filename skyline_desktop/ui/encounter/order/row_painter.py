"""Paints a row of the turn order."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from skyline_desktop.drawing.theme import Colors, colors, faded
from skyline_desktop.engine.model.state import Side
from skyline_desktop.play.panels.order import OrderRow

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ELIDE = Qt.TextElideMode.ElideRight
GUTTER = 42


def side_color(side: Side, scheme: Colors) -> QColor:
    return {"party": scheme.health, "enemies": scheme.danger, "neutral": scheme.muted}[side]


class RowPainter:
    """Shared by the GM's list and the players'."""

    def __init__(self, font: QFont) -> None:
        self._plain, self._bold, self._small, self._score = (QFont(font) for _ in range(4))
        self._bold.setBold(True)
        self._small.setPointSizeF(font.pointSizeF() * 0.88)
        self._score.setBold(True)
        self._score.setPointSizeF(font.pointSizeF() * 1.2)
        self._metrics = [QFontMetrics(each) for each in (self._plain, self._bold, self._small)]
        self._line = self._metrics[1].height()
        self.height = self._line + self._metrics[2].height() + 22

    def paint(
        self,
        painter: QPainter,
        rect: QRect,
        row: OrderRow,
        *,
        selected: bool = False,
        focused: bool = True,
        gutter: int = GUTTER,
    ) -> None:
        scheme = colors()
        plain, bold, small = self._metrics
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            painter.setPen(QPen(faded(scheme.accent, 0.8 if focused else 0.2), 1))
            painter.setBrush(scheme.selection)
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 1.5, -0.5, -1.5), 6, 6)
        painter.setPen(Qt.PenStyle.NoPen)
        if row.has_turn:
            painter.setBrush(faded(scheme.warning, 0 if selected else 0.12))
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 1.5, -0.5, -1.5), 6, 6)
            painter.setBrush(scheme.warning)
            painter.drawRoundedRect(QRectF(rect.x() + 2, rect.y() + 6, 4, rect.height() - 12), 2, 2)
        left, width = rect.x() + gutter, rect.width() - gutter - 9
        top = rect.y() + (6 if row.remarks else 6 + small.height() // 3)
        if row.bar:
            self._paint_bar(painter, QRectF(left, top + self._line + 3, width, 6), row.bar, scheme)
        if gutter == GUTTER:
            painter.setFont(self._score)
            painter.setPen(scheme.warning if row.has_turn else scheme.muted)
            painter.drawText(
                QRect(rect.x() + 6, rect.y(), gutter - 9, rect.height()), Qt.AlignmentFlag.AlignCenter, row.score or "–"
            )
        line = QRect(left, top, width, self._line)
        before, after = row.bar or (0, 0)
        painter.setFont(self._plain)
        if after == before:
            painter.setPen(scheme.muted)
        else:
            painter.setPen(scheme.danger if after < before else scheme.health)
        painter.drawText(line, _RIGHT, row.figure)
        painter.setFont(self._bold)
        ink = scheme.accent if row.side == "party" else scheme.text
        painter.setPen(scheme.muted if row.dimmed else ink)
        room = width - plain.horizontalAdvance(row.figure) - 6
        # The end of a name is its number, which is what tells it from the rest of its pack.
        painter.drawText(line, _LEFT, bold.elidedText(row.name, Qt.TextElideMode.ElideMiddle, room))
        if row.remarks:
            painter.setFont(self._small)
            painter.setPen(scheme.warning if row.urgent else scheme.muted)
            under = QRect(left, top + self._line + (11 if row.bar else 3), width, small.height())
            painter.drawText(under, _LEFT, small.elidedText(row.remarks, _ELIDE, width))

    def _paint_bar(self, painter: QPainter, rect: QRectF, bar: tuple[float, float], scheme: Colors) -> None:
        ghost = scheme.danger if bar[1] < bar[0] else faded(scheme.health, 0.45)
        for share, color in ((1.0, scheme.track), (max(bar) * (bar[0] != bar[1]), ghost), (min(bar), scheme.health)):
            if share:
                painter.setBrush(color)
                painter.drawRoundedRect(QRectF(rect.x(), rect.y(), max(3, rect.width() * share), rect.height()), 3, 3)
