"""The turn order, to be read from across a room."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import Colors, colors, faded
from skyline_desktop.engine.public import PublicRow
from skyline_desktop.statblocks.vocabulary import capitalized
from skyline_desktop.ui.widgets import named

# In units that are scaled to the window.
_WIDTH, _ROW_HEIGHT, _MARGIN = 300, 74, 14
_NAME_SIZE, _FIGURE_SIZE, _SMALL_SIZE = 24, 21, 17
_LEAST_SHARE = 0.62
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PublicOrder(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        named(self, "Turn order")
        self.rows: tuple[PublicRow, ...] = ()
        self.setMinimumWidth(220)

    def show_rows(self, rows: tuple[PublicRow, ...]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription("; ".join(map(_spoken, rows)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Nobody can scroll this screen. So rows shrink, then the fallen go, and then it starts from whoever is up.
        rows, full = list(self.rows), self.width() / _WIDTH
        scale = max(full * _LEAST_SHARE, min(full, self.height() / (_ROW_HEIGHT * max(1, len(rows)))))
        fitting = max(2, int(self.height() / (_ROW_HEIGHT * scale) + 0.01))
        if len(rows) > fitting:
            rows = [each for each in rows if each.side == "party" or each.quarters != 0]
        if len(rows) > fitting:
            turn = next((at for at, each in enumerate(rows) if each.has_turn), 0)
            more = PublicRow(f"and {len(rows) - fitting + 1} more", "neutral", False, "", None, ())
            rows = [*(rows[turn:] + rows[:turn])[: fitting - 1], more]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            for place, each in enumerate(rows):
                _paint_row(painter, QRectF(0, place * _ROW_HEIGHT, self.width() / scale, _ROW_HEIGHT), each, colors())


def _spoken(row: PublicRow) -> str:
    return ", ".join(
        filter(None, (row.name, "whose turn it is" if row.has_turn else "", row.health_text, *row.conditions))
    )


def _paint_row(painter: QPainter, rect: QRectF, row: PublicRow, scheme: Colors) -> None:
    _fill(painter, rect.adjusted(0, 1, 0, -3), faded(scheme.warning, 0.22) if row.has_turn else scheme.inset)
    if row.has_turn:
        _fill(painter, QRectF(rect.x(), rect.y() + 1, 6, rect.height() - 4), scheme.warning)
    left, width = rect.x() + _MARGIN, rect.width() - _MARGIN - 8
    top, bar, bottom = (QRectF(left, rect.y() + y, width, height) for y, height in ((4, 30), (36, 9), (46, 22)))
    remarks = ", ".join(row.conditions)
    if len(row.gauges) == 1:
        own = row.gauges[0][1]
        top.setRight(top.right() - _write(painter, top, f"{own.left} / {own.full}", _FIGURE_SIZE, scheme.text, _RIGHT))
    if len(row.gauges) > 1:
        # Its Pools take the line below, so what else there is to say goes beside its name.
        said = ", ".join(filter(None, (row.word, remarks)))
        half = top.adjusted(width / 2, 0, 0, 0)
        top.setRight(top.right() - _write(painter, half, said, _SMALL_SIZE, scheme.warning, _RIGHT))
    else:
        word = capitalized(row.word)
        is_grave = row.quarters is not None and row.quarters < 2
        taken = _write(painter, bottom, word, _SMALL_SIZE, scheme.danger if is_grave else scheme.text, _LEFT)
        _write(
            painter, bottom.adjusted(taken, 0, 0, 0), remarks, _SMALL_SIZE, scheme.warning, _RIGHT if word else _LEFT
        )
    ink = scheme.accent if row.side == "party" else scheme.text
    _write(painter, top, row.name, _NAME_SIZE, scheme.muted if row.quarters == 0 else ink, _LEFT, bold=True)
    if row.gauges:
        _paint_gauges(painter, bar, bottom, row, scheme)
    elif row.quarters is not None:
        for quarter, piece in enumerate(_divided(bar, 4, 3)):
            _fill(painter, piece, _health_color(row.quarters / 4, scheme) if quarter < row.quarters else scheme.border)


def _paint_gauges(painter: QPainter, bar: QRectF, below: QRectF, row: PublicRow, scheme: Colors) -> None:
    for (title, (left, full)), piece in zip(row.gauges, _divided(bar, len(row.gauges), 6), strict=True):
        share = min(1, left / full) if full else 0
        _fill(painter, piece, scheme.border)
        if share:
            _fill(painter, piece.adjusted(0, 0, (share - 1) * piece.width(), 0), _health_color(share, scheme))
        if len(row.gauges) > 1:
            under = QRectF(piece.x(), below.y(), piece.width() + 6, below.height())
            _write(painter, under, f"{title[:1].upper()} {left}/{full}", _SMALL_SIZE, scheme.text, _LEFT)


def _health_color(share: float, scheme: Colors) -> QColor:
    if share <= 0.25:
        return scheme.danger
    return scheme.warning if share <= 0.5 else scheme.health


def _divided(rect: QRectF, count: int, gap: float) -> list[QRectF]:
    width = (rect.width() + gap) / count
    return [QRectF(rect.x() + place * width, rect.y(), width - gap, rect.height()) for place in range(count)]


def _fill(painter: QPainter, rect: QRectF, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, 4, 4)


def _write(
    painter: QPainter, rect: QRectF, text: str, size: int, color: QColor, align: Qt.AlignmentFlag, *, bold: bool = False
) -> float:
    """Returns the room that it took, with a gap. What is bold is a name."""
    if not text:
        return 0
    font = painter.font()
    font.setPixelSize(size)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(color)
    if bold:
        text = fitted_name(text, rect.width(), painter.fontMetrics().horizontalAdvance)
    else:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)
    return painter.fontMetrics().horizontalAdvance(text) + 10
