"""Measures and paints the rows of the preview. Pieces flow within their column, and wrap where they must."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from skyline_desktop.drawing.icons import paint_icon
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.play.preview.rows import Cells, Piece, Row, Style
from skyline_desktop.ui.encounter.strokes import Face

_GAP, _COLUMN_GAP, _MARGIN, _TICK, _ARROW = 5, 12, 4, 20, 12
_PAD = 3
_PADDING: dict[Style, int] = {"box": 7, "chip": 7, "button": 9}
_LEAST_BOX, _WIDEST_NAME, _LEAST_SQUEEZED = 32, 170, 70
_CLOSE_GAP, _WIDE_GAP = 3, 10
_NAMES: tuple[Style, ...] = ("bold", "link")
_WRAP = Qt.TextFlag.TextWordWrap.value
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Placed(NamedTuple):
    piece: Piece
    rect: QRect
    """Within its row."""
    wraps: bool = False


class PlacedRow(NamedTuple):
    pieces: list[Placed]
    height: int
    is_ruled: bool


def _is_labelled_box(piece: Piece, following: Piece | None) -> bool:
    """A roll's box and the dice that it stands for are never parted."""
    return piece.style == "box" and following is not None and following.style == "note"


def _gap_between(piece: Piece, following: Piece | None) -> int:
    """A box is nearer to its own label than to that of the box before."""
    if _is_labelled_box(piece, following):
        return _CLOSE_GAP
    styles = (piece.style, following and following.style)
    is_next_roll = styles in (("note", "box"), ("box", "text"))
    return _WIDE_GAP if is_next_roll or piece.style == "tick" else _GAP


def _unbroken(text: str) -> str:
    """A figure stays on one line with what it becomes."""
    return text.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")


class PreviewLayout:
    def __init__(self, font: QFont) -> None:
        plain, bold, small = Face(font), Face(font, bold=True), Face(font, 0.88)
        self._faces: dict[Style, Face] = {
            "text": plain, "tick": plain, "box": plain, "button": plain, "bold": bold, "link": bold,
            "note": small, "chip": small, "caption": Face(font, 0.76, bold=True),
        }  # fmt: skip
        self.line_height = plain.height + 6

    def place(self, rows: Sequence[Row], width: int, height: int) -> list[PlacedRow]:
        """Brief rows are told in full for as long as some of the height is left empty."""
        columns = self._columns([row.cells for row in rows if row.cells], width - 2 * _MARGIN)
        placed = [self._place_row(row, columns, width) for row in rows]
        spare = height - sum(each.height for each in placed)
        for position, row in enumerate(rows):
            if row.is_brief and spare >= self._faces["note"].height:
                whole = self._place_row(row._replace(is_brief=False), columns, width)
                spare -= whole.height - placed[position].height
                placed[position] = whole
        return placed

    def _columns(self, table: list[Cells], room: int) -> list[tuple[int, int]]:
        """The left and the width of each. The last takes what is left, and after it the widest give way."""
        if not table:
            return []
        widths = [max(map(self._run_width, column)) for column in list(zip(*table, strict=True))[:-1]]
        target = Cells._fields.index("target")
        widths[target] = min(widths[target], _WIDEST_NAME)
        spare = room - _COLUMN_GAP * (sum(map(bool, widths)) - 1)
        most = max(widths)
        while most > _LEAST_SQUEEZED and sum(min(each, most) for each in widths) > spare:
            most -= 2
        columns, left = [], _MARGIN
        for width in widths:
            columns.append((left, min(width, most)))
            if width:
                left += min(width, most) + (_COLUMN_GAP if len(columns) > 1 else 2)
        return [*columns, (left, room + _MARGIN - left)]

    def _place_row(self, row: Row, columns: list[tuple[int, int]], width: int) -> PlacedRow:
        placed: list[Placed] = []
        bottom, left, line = _PAD, _MARGIN, row.line
        if row.cells:
            # Chips that would be cut short in their column, or pile up in it, go under the row.
            chips, chips_room = row.cells.then, columns[-1][1]
            is_cramped = max(map(self._width, chips), default=0) > chips_room or self._run_width(chips) > 2 * chips_room
            cells = row.cells._replace(then=()) if is_cramped else row.cells
            line = (*row.cells.then, *line) if is_cramped else line
            for cell, (start, room) in zip(cells, columns, strict=True):
                placed += self._flow(cell, start, _PAD, room, can_wrap=cell is not cells.target)
            bottom = max(each.rect.bottom() + 1 for each in placed)
            left = columns[Cells._fields.index("target")][0]
        placed += self._flow(line, left, bottom, width - left - _MARGIN, can_wrap=not row.is_brief)
        return PlacedRow(placed, max((each.rect.bottom() + 1 for each in placed), default=0) + _PAD - 1, row.is_ruled)

    def _flow(self, pieces: Sequence[Piece], left: int, top: int, room: int, *, can_wrap: bool) -> list[Placed]:
        if not pieces:
            return []
        placed, x, bottom = [], 0, top
        is_small = all(piece.style in ("note", "caption") for piece in pieces)
        for piece, following in zip_longest(pieces, pieces[1:]):
            width, face, gap = self._width(piece), self._faces[piece.style], _gap_between(piece, following)
            height = self.line_height
            if piece.style == "caption" or (is_small and top > _PAD):
                height = face.height
            needed = width + gap + self._width(following) if _is_labelled_box(piece, following) else width
            if x and x + needed > room:
                x, top = 0, bottom + 2
            wraps = width > room and can_wrap and piece.style not in (*_PADDING, "caption")
            if wraps:
                inset = _TICK if piece.style == "tick" else 0
                text_room = room - inset - (_ARROW if piece.menu else 0)
                height += face.metrics.boundingRect(0, 0, text_room, 0, _WRAP, _unbroken(piece.text)).height()
                height -= face.height
            placed.append(Placed(piece, QRect(left + x, top, min(width, room), height), wraps))
            x += width + gap
            bottom = max(bottom, top + height)
        return placed

    def _run_width(self, pieces: Sequence[Piece]) -> int:
        """Of all of them on one line."""
        if not pieces:
            return 0
        return sum(map(self._width, pieces)) + sum(map(_gap_between, pieces, pieces[1:]))

    def _width(self, piece: Piece) -> int:
        width = max(1, self._faces[piece.style].width(piece.text)) + 2 * _PADDING.get(piece.style, 0)
        if piece.style == "box":
            return max(width, _LEAST_BOX)
        if piece.style == "tick":
            return width + _TICK - 1
        return width + _ARROW if piece.menu else width

    def paint(self, painter: QPainter, rect: QRect, row: PlacedRow, focused: Piece | None) -> None:
        scheme = colors()
        painter.save()
        painter.translate(rect.topLeft())
        if row.is_ruled:
            painter.setPen(scheme.border)
            painter.drawLine(_MARGIN, 0, rect.width() - _MARGIN, 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in row.pieces:
            if each.piece is focused:
                painter.setPen(QPen(scheme.accent, 1.5))
                painter.setBrush(scheme.selection)
                painter.drawRoundedRect(QRectF(each.rect).adjusted(-2.5, -1, 2.5, 1), 5, 5)
            self._paint_piece(painter, each)
        painter.restore()

    def _paint_piece(self, painter: QPainter, placed: Placed) -> None:
        piece, rect, scheme = placed.piece, placed.rect, colors()
        ink = scheme.muted if piece.style == "note" else getattr(scheme, piece.ink)
        font, frame = self._faces[piece.style].font, QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
        if piece.style == "chip":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(ink, 0.16))
            painter.drawRoundedRect(frame.adjusted(0, 2, 0, -2), 9, 9)
        elif piece.style in ("box", "button"):
            painter.setPen(scheme.accent if piece.is_on else scheme.border)
            painter.setBrush(scheme.inset if piece.style == "box" else scheme.raised)
            if piece.is_on:
                painter.setBrush(scheme.selection)
            painter.drawRoundedRect(frame, 5, 5)
        elif piece.style == "tick":
            self._paint_tick(
                painter, QRectF(rect.left() + 0.5, rect.top() + (self.line_height - 14) // 2 + 0.5, 13, 13), piece.is_on
            )
            rect = rect.adjusted(_TICK, 0, 1, 0)
        elif piece.menu:
            x, y = rect.right() - 4.0, rect.center().y() + 1.0
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(scheme.muted)
            painter.drawPolygon([QPointF(x - 3.5, y - 2), QPointF(x + 3.5, y - 2), QPointF(x, y + 2.5)])
            rect = rect.adjusted(0, 0, -_ARROW, 0)
        elif piece.style == "link" and piece.is_on:
            font = QFont(font)
            font.setUnderline(True)
        painter.setFont(font)
        painter.setPen(ink)
        if placed.wraps:
            painter.drawText(rect, _WRAP | _LEFT.value, _unbroken(piece.text))
            return
        room = rect.width() - 2 * _PADDING.get(piece.style, 0)
        face, text = self._faces[piece.style], piece.text
        if piece.style == "caption" and face.width(text) > room:
            text = text.partition(" (")[0]
        text = face.fitted_name(text, room) if piece.style in _NAMES else face.elided(text, room)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter if piece.style in _PADDING else _LEFT, text)

    def _paint_tick(self, painter: QPainter, box: QRectF, is_on: bool) -> None:
        scheme = colors()
        painter.setPen(scheme.accent if is_on else scheme.muted)
        painter.setBrush(scheme.accent if is_on else scheme.inset)
        painter.drawRoundedRect(box, 3, 3)
        if is_on:
            paint_icon(painter, "check", box, scheme.on_accent)
