"""Paints a row of the turn order."""

import re

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.play.panels.order import OrderRow
from skyline_desktop.play.panels.standing import Chip
from skyline_desktop.ui.encounter.strokes import RIGHT, Face, Strokes, change_ink, paint_bar

GUTTER = 38
_MARGIN = 7
_CHIP_GAP = 4
_LINE_GAP = 2
_NAME_GAP = 6
_AMPLE_NAME, _LEAST_NAME = "Thunderjaw 10", "Watcher 1"
"""As wide as these, a name has all the room that it can claim from the figures, and the least that will do."""


class RowPainter:
    def __init__(self, font: QFont) -> None:
        self._strokes = Strokes(font)
        self._line = self._strokes.bold.height
        self.height = self._line + self._strokes.chip_height + 22

    def _wrapped(self, chips: tuple[Chip, ...], width: int) -> list[tuple[QRect, Chip]]:
        strokes, placed, left, top = self._strokes, [], 0, 0
        for chip in chips:
            own = min(width, strokes.chip_width(chip.title))
            if left + own > width:
                left, top = 0, top + strokes.chip_height + _LINE_GAP
            placed.append((QRect(left, top, own, strokes.chip_height), chip))
            left += own + _CHIP_GAP
        return placed

    def extra_height(self, row: OrderRow, width: int) -> int:
        """What its chips need beyond their first line."""
        return self._wrapped(row.chips, width - GUTTER - _MARGIN)[-1][0].top() if row.chips else 0

    def chips(self, rect: QRect, row: OrderRow) -> list[tuple[QRect, Chip]]:
        """Where each lies."""
        top = rect.y() + self.height - self._strokes.chip_height - 4
        placed = self._wrapped(row.chips, rect.width() - GUTTER - _MARGIN)
        return [(box.translated(rect.x() + GUTTER, top), chip) for box, chip in placed]

    def figure_beside_name(self, row: OrderRow, width: int, face: Face) -> str:
        """The name comes first: its health loses the maximum, and Pools are left to their bars."""
        full, brief = row.figure, re.sub(r" / [0-9]+", "", row.figure).replace(" → ", "→")
        if row.pools and row.chips and not full:
            full = " · ".join(each.brief for each in row.pools)
            brief = "·".join(str(each.then) for each in row.pools)
        measure = self._strokes.bold.width
        for figure, name in ((full, _AMPLE_NAME), (brief, _LEAST_NAME)):
            if min(measure(row.name), measure(name)) + _NAME_GAP + face.width(figure) <= width:
                return figure
        return "" if row.pools else brief.rpartition("→")[2]

    def paint(
        self,
        painter: QPainter,
        rect: QRect,
        row: OrderRow,
        *,
        selected: bool = False,
        focused: bool = True,
        hovered: Chip | None = None,
    ) -> None:
        scheme, strokes = colors(), self._strokes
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
        left, width = rect.x() + GUTTER, rect.width() - GUTTER - _MARGIN
        top = rect.y() + (5 if row.chips else 5 + strokes.chip_height // 2)
        if row.bar:
            paint_bar(painter, QRectF(left, top + self._line + 3, width, 6), row.bar)
        box, ink = (
            QRect(rect.x() + 6, rect.y(), GUTTER - 7, self.height),
            scheme.warning if row.has_turn else scheme.muted,
        )
        strokes.large.write(painter, box, row.score or "–", ink, Qt.AlignmentFlag.AlignCenter)
        line = QRect(left, top, width, self._line)
        if row.pools and row.chips:
            # The chips need the room that the Pools' own figures would take.
            strokes.paint_bars(painter, QRect(left, top + self._line + 3, width, 6), row.pools)
        elif row.pools:
            line.moveTop(rect.y() + 5)
            strokes.paint_pools(painter, QRect(left, line.bottom() + 3, width, strokes.pools_height), row.pools)
        before, after = row.bar or (sum(each.now for each in row.pools), sum(each.then for each in row.pools))
        face = strokes.plain if before == after else strokes.bold
        figure = self.figure_beside_name(row, width, face)
        face.write(painter, line, figure, change_ink(before, after, scheme.muted), RIGHT)
        ink = scheme.accent if row.side == "party" else scheme.text
        name = strokes.bold.fitted_name(row.name, width - face.width(figure) - _NAME_GAP)
        strokes.bold.write(painter, line, name, scheme.muted if row.dimmed else ink)
        for box, chip in self.chips(rect, row):
            strokes.paint_chip(painter, box, chip, is_hovered=chip == hovered)
