"""How the fights ended, by how long they lasted."""

from collections import Counter
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from skyline_desktop.analysis.odds.wording import percent
from skyline_desktop.analysis.simulation.playtest import Ending
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.ui.widgets import tooltip

_KINDS = (("Clean", "health"), ("At a cost", "warning"), ("Lost", "danger"), ("No end", "muted"))
_FEWEST_ROUNDS = 5
_PLOT_LINES = 4
_INSET = 5
_STALE_OPACITY = 0.4


def _kind_of(ending: Ending) -> int:
    if ending.winner == "party":
        return 1 if ending.dropped else 0
    return 2 if ending.winner else 3


class EndingsChart(QWidget):
    """A column for each number of rounds, stacked by how the fights of that length ended."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[tuple[int, int]] = Counter()
        self._legend: list[tuple[str, str]] = []
        self.setAccessibleName("How it ends, by rounds")
        self.setToolTip(
            tooltip("Fights by the round in which they ended. Clean: won. At a cost: won, but someone dropped.")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_endings(self, endings: tuple[Ending, ...]) -> None:
        self.counts = Counter((each.rounds, _kind_of(each)) for each in endings)
        totals: Counter[int] = Counter()
        for (_, kind), count in self.counts.items():
            totals[kind] += count
        self._legend = [
            (f"{word} {percent(totals[kind] / len(endings))}", tone)
            for kind, (word, tone) in enumerate(_KINDS)
            if totals[kind]
        ]
        self.setAccessibleDescription(", ".join(text for text, _ in self._legend))
        self.setFixedHeight((_PLOT_LINES + 3) * self.fontMetrics().height() + 6)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.counts:
            return
        line, font = self.fontMetrics().height(), QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.9)
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else _STALE_OPACITY)
            painter.setPen(colors().muted)
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(QRectF(_INSET, 0, self.width(), line), "HOW IT ENDS, BY ROUND")
            font.setBold(False)
            painter.setFont(font)
            plot = QRectF(_INSET, line + 4, self.width() - 2 * _INSET, _PLOT_LINES * line)
            self._paint_columns(painter, plot, line)
            self._paint_legend(painter, plot.bottom() + line + 2, line)

    def _paint_columns(self, painter: QPainter, plot: QRectF, line: int) -> None:
        longest = max(_FEWEST_ROUNDS, *(rounds for rounds, _ in self.counts))
        columns = [[self.counts[rounds, kind] for kind in range(len(_KINDS))] for rounds in range(1, longest + 1)]
        tallest, width = max(map(sum, columns)), plot.width() / longest
        gap, every = min(4.0, width / 5), ceil(22 / width)
        for place, column in enumerate(columns):
            left, bottom = plot.left() + place * width, plot.bottom()
            for count, (_, tone) in zip(column, _KINDS, strict=True):
                height = plot.height() * count / tallest
                painter.fillRect(QRectF(left + gap / 2, bottom - height, width - gap, height), _fill(tone))
                bottom -= height
            if (place + 1) % every == 0:
                box = QRectF(left + width / 2 - 20, plot.bottom(), 40, line)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(place + 1))
        painter.setPen(colors().border)
        painter.drawLine(plot.bottomLeft(), plot.bottomRight())

    def _paint_legend(self, painter: QPainter, top: float, line: int) -> None:
        left, side = float(_INSET), line / 2
        painter.setPen(colors().text)
        for text, tone in self._legend:
            painter.fillRect(QRectF(left, top + side / 2, side, side), _fill(tone))
            painter.drawText(QPointF(left + side + 4, top + painter.fontMetrics().ascent() + 1), text)
            left += side + painter.fontMetrics().horizontalAdvance(text) + 14


def _fill(tone: str) -> QColor:
    return faded(getattr(colors(), tone), 0.85)
