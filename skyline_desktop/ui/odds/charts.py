"""The painted table and chart of the odds panel."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from skyline_desktop.analysis.odds import wording
from skyline_desktop.analysis.odds.plans import Plan, chart_span
from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.ui.widgets import tooltip

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_GAP = 10
_INSET = 5
_THINNEST_BAR = 4
_STALE_OPACITY = 0.4


class Row(NamedTuple):
    title: str
    cells: tuple[str, ...]
    tip: str
    bar: float = 0.0
    """From 0 to 1."""
    tone: str = "health"
    """The bar's color in the scheme."""
    marked: bool = False


class Figures(QWidget):
    """Rows of figures under headings, each with a bar behind it. Disabled, it shows them as out of date."""

    row_lines = 1.4

    def __init__(self, *heads: str) -> None:
        super().__init__()
        self.heads = heads
        self.rows: Sequence[Row] = ()
        self.setAccessibleName(heads[0])
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.setAccessibleDescription("\n".join(row.tip for row in rows))
        self.setFixedHeight(ceil(self._box(len(rows)).top()) + self._foot())
        self.update()

    def _foot(self) -> int:
        return 0

    def _box(self, position: int) -> QRectF:
        line = self.fontMetrics().height()
        height = round(line * self.row_lines)
        return QRectF(0, line + 4 + position * height, self.width(), height)

    def _head_font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.9)
        return font

    def _column_widths(self) -> list[int]:
        advance = self.fontMetrics().horizontalAdvance
        return [
            max(ceil(advance(head) * 0.9), *(advance(row.cells[column]) for row in self.rows), 0) + _GAP
            for column, head in enumerate(self.heads[1:])
        ]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            under = (row for position, row in enumerate(self.rows) if self._box(position).contains(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(next((row.tip for row in under), "")), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, widths = colors(), self._column_widths()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else _STALE_OPACITY)
            head, font = QRectF(0, 0, self.width(), self._box(0).top() - 2), self._head_font()
            painter.setFont(font)
            painter.setPen(scheme.muted)
            room = self._paint_cells(painter, head, self.heads[1:], widths)
            font.setBold(True)
            painter.setFont(font)
            self._paint_title(painter, room, self.heads[0].upper())
            self._paint_backdrop(painter, widths)
            for position, row in enumerate(self.rows):
                box = self._box(position)
                if box.intersects(QRectF(event.rect())):
                    self._paint_row(painter, position, box, widths)
                    font = QFont(self.font())
                    painter.setFont(font)
                    painter.setPen(scheme.text)
                    room = self._paint_cells(painter, box, row.cells, widths)
                    font.setBold(row.marked)
                    painter.setFont(font)
                    self._paint_title(painter, self._title_room(room), row.title)

    def _title_room(self, room: QRectF) -> QRectF:
        return room

    def _paint_backdrop(self, painter: QPainter, widths: list[int]) -> None:
        """Whatever lies behind all the rows."""

    def _paint_row(self, painter: QPainter, position: int, box: QRectF, widths: list[int]) -> None:
        row, track = self.rows[position], box.adjusted(0, 1, 0, -1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colors().raised, 0.45))
        painter.drawRoundedRect(track, 4, 4)
        track.setWidth(track.width() * row.bar)
        painter.setBrush(faded(getattr(colors(), row.tone), 0.28 if colors().is_dark else 0.18))
        painter.drawRoundedRect(track, 4, 4)

    @staticmethod
    def _paint_cells(painter: QPainter, box: QRectF, cells: Sequence[str], widths: list[int]) -> QRectF:
        """Returns the room that is left for the title."""
        room = box.adjusted(_INSET, 0, -_INSET, 0)
        for cell, width in zip(reversed(cells), reversed(widths), strict=True):
            painter.drawText(room, _RIGHT, cell)
            room.setRight(room.right() - width)
        return room

    @staticmethod
    def _paint_title(painter: QPainter, room: QRectF, title: str) -> None:
        fitted = fitted_name(title, room.width(), painter.fontMetrics().horizontalAdvance)
        painter.drawText(room, _LEFT, fitted)


class PlanChart(Figures):
    """For each plan, how long its duels took, on one scale, with a mark at the mean."""

    row_lines = 1.7

    def __init__(self) -> None:
        super().__init__("Attacks to down it", "Mean")
        self._plans: Sequence[Plan] = ()
        self._span = 1

    def show_plans(self, plans: Sequence[Plan], best: Plan | None) -> None:
        self._plans, self._span = plans, chart_span(plans)
        self.show_rows(
            [
                Row(
                    wording.plan_title(plan),
                    (wording.attacks_text(plan),),
                    wording.plan_story(plan),
                    marked=plan is best,
                )
                for plan in plans
            ]
        )

    def _foot(self) -> int:
        return self.fontMetrics().height()

    def _titles_end(self) -> float:
        widest = max((self.fontMetrics().horizontalAdvance(row.title) for row in self.rows), default=0)
        # Bold type is wider.
        return min(widest * 1.15 + _INSET, self.width() * 0.42)

    def _title_room(self, room: QRectF) -> QRectF:
        return QRectF(room.topLeft(), QPointF(self._titles_end(), room.bottom()))

    def _plot(self, box: QRectF, widths: list[int]) -> QRectF:
        return box.adjusted(self._titles_end() + _INSET, 3, -widths[0] - _INSET, -2)

    def _x(self, plot: QRectF, attacks: float) -> float:
        return plot.left() + plot.width() * (attacks - 0.5) / self._span

    def _paint_backdrop(self, painter: QPainter, widths: list[int]) -> None:
        if not any(plan.counts for plan in self._plans):
            return
        plot, bottom = self._plot(self._box(0), widths), self._box(len(self.rows)).top()
        painter.setFont(self._head_font())
        step = next((each for each in (1, 2, 5, 10, 20, 50, 100) if plot.width() * each / self._span >= 26), 250)
        for attacks in range(step, self._span + 1, step):
            x = round(self._x(plot, attacks)) + 0.5
            painter.setPen(faded(colors().border, 0.6))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, bottom))
            painter.setPen(colors().muted)
            painter.drawText(QRectF(x - 20, bottom, 40, self._foot()), Qt.AlignmentFlag.AlignCenter, str(attacks))

    def _paint_row(self, painter: QPainter, position: int, box: QRectF, widths: list[int]) -> None:
        scheme, plan, plot = colors(), self._plans[position], self._plot(box, widths)
        color: QColor = scheme.accent if self.rows[position].marked else faded(scheme.muted, 0.6)
        to_a_bar = ceil(self._span * _THINNEST_BAR / max(1, plot.width()))
        bars = plan.histogram(self._span, to_a_bar)
        tallest, width = max(*bars, *plan.counts.values(), 1), plot.width() * to_a_bar / self._span
        for place, count in enumerate(bars):
            height = plot.height() * count / tallest
            painter.fillRect(QRectF(plot.left() + place * width, plot.bottom() - height, width - 1, height), color)
        painter.setPen(scheme.border)
        painter.drawLine(plot.bottomLeft(), plot.bottomRight())
        if plan.mean and plan.mean.value <= self._span:
            x = self._x(plot, plan.mean.value)
            painter.setPen(QPen(scheme.text, 1.5))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom() + 2))
        else:
            painter.setPen(scheme.muted)
            painter.drawText(plot, _RIGHT, "›")
