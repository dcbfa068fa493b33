"""Lays a row of the card out: its height, what to paint, and where it can be hovered over or clicked."""

from collections.abc import Callable
from functools import lru_cache, partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QStaticText, QTextOption, QTransform

from skyline_desktop.drawing.icons import paint_icon
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.play.panels.card import rows
from skyline_desktop.play.panels.card.rows import Click, Piece, Row
from skyline_desktop.play.panels.standing import Chip
from skyline_desktop.ui.encounter.strokes import CENTER, RIGHT, Face, Strokes, change_ink, paint_bar, paint_pill

_GAP = 12
_PIP = 13
_MOST_PIPS = 8
_NUMBER = 27
_PICTURE_HEIGHT = 96
_TWO_LINES = 1.8


class Spot(NamedTuple):
    """``name`` is what it does, in a word or two."""

    rect: QRect
    name: str
    tip: str | Chip = ""
    click: Click | None = None


class LaidRow:
    def __init__(self, strokes: Strokes, width: int) -> None:
        self.strokes, self.width, self.height = strokes, width, 0
        self.spots: list[Spot] = []
        """Those that lie on top come last."""
        self._strokes: list[Callable[[QPainter], object]] = []

    def paint(self, painter: QPainter) -> None:
        for stroke in self._strokes:
            stroke(painter)

    def add(self, stroke: Callable[..., object], *arguments: object) -> None:
        self._strokes.append(lambda painter: stroke(painter, *arguments))

    def paragraphs(self, left: int, top: int, html: str, ink: QColor) -> int:
        """Returns their height."""
        text = _wrapped(html, self.width - left - 4, self.strokes.small.font.toString())
        self.add(_paint_paragraphs, QPoint(left, top), text, self.strokes.small, ink)
        return round(text.size().height())


def lay_out(row: Row, strokes: Strokes, width: int, diagram: Callable[[rows.Picture, QSize], QPixmap]) -> LaidRow:
    laid = LaidRow(strokes, width)
    match row:
        case rows.Title():
            _title(laid, row)
        case rows.Flow():
            _flow(laid, row)
        case rows.Picture():
            _picture(laid, row, diagram)
        case rows.Scores():
            _scores(laid, row)
        case rows.Heading():
            laid.height = strokes.small_bold.height + 10
            laid.add(
                strokes.small_bold.write,
                QRect(0, 8, width, strokes.small_bold.height),
                row.text.upper(),
                colors().muted,
            )
        case rows.Caption():
            laid.height = laid.paragraphs(0, 1, f"<i>{escape(row.text)}</i>", colors().muted) + 2
        case rows.Prose():
            html = f"<b>{escape(row.title)}.</b> {_html(row.paragraphs)}"
            ink = colors().disabled if row.is_lost else colors().text
            laid.height = laid.paragraphs(0, 2, f"<s>{html}</s>" if row.is_lost else html, ink) + 5
        case rows.Ability():
            _ability(laid, row)
    return laid


def _html(paragraphs: tuple[str, ...]) -> str:
    from skyline_desktop.formats.emphasis import HTML, emphasised

    return "<br>".join(emphasised(each, HTML) for each in paragraphs)


@lru_cache(maxsize=256)
def _wrapped(html: str, width: int, font_name: str) -> QStaticText:
    text, option, font = QStaticText(html), QTextOption(), QFont()
    font.fromString(font_name)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text.setTextFormat(Qt.TextFormat.RichText)
    text.setTextOption(option)
    text.setTextWidth(max(width, 40))
    text.prepare(QTransform(), font)
    return text


def _paint_paragraphs(painter: QPainter, at: QPoint, text: QStaticText, face: Face, ink: QColor) -> None:
    painter.setFont(face.font)
    painter.setPen(ink)
    painter.drawStaticText(at, text)


def _title(laid: LaidRow, row: rows.Title) -> None:
    strokes, scheme, width = laid.strokes, colors(), laid.width
    line = QRect(0, 2, width, strokes.large.height)
    ink = change_ink(row.gauges[0].now, row.gauges[0].then, scheme.text) if row.gauges else scheme.text
    laid.add(strokes.large.write, line, row.figure, ink, RIGHT)
    room = width - strokes.large.width(row.figure) - 8
    name = strokes.large.fitted_name(row.name, room)
    laid.add(strokes.large.write, line, name, scheme.accent if row.is_friend else scheme.text)
    laid.height = line.bottom() + 4
    if len(row.gauges) == 1:
        laid.add(paint_bar, QRectF(0, laid.height, width, 8), row.gauges[0].shares)
        laid.height += 11
    elif row.gauges:
        laid.add(strokes.paint_pools, QRect(0, laid.height, width, strokes.pools_height), row.gauges)
        laid.height += strokes.pools_height


def _flow(laid: LaidRow, row: rows.Flow) -> None:
    left, top, line = 0, 1, laid.strokes.plain.height + 5
    for piece in row.pieces:
        width = min(laid.width, _width(piece, laid.strokes))
        if left and left + width > laid.width:
            left, top = 0, top + line
        _piece(laid, piece, QRect(left, top, width, line))
        is_whole = isinstance(piece, rows.Pips | rows.Tick) or (
            isinstance(piece, rows.Fact) and piece.label and piece.value
        )
        left += width + (_GAP if is_whole else 5)
    laid.height = top + line


def _label_width(label: str, strokes: Strokes) -> int:
    return strokes.plain.width(label) + 3 if label else 0


def _counted_width(pips: rows.Pips, strokes: Strokes) -> int:
    return _label_width(pips.label, strokes) + strokes.bold.width(f"{pips.left}/{pips.full}")


def _width(piece: Piece, strokes: Strokes) -> int:
    match piece:
        case rows.Fact():
            return _label_width(piece.label, strokes) + strokes.bold.width(piece.value)
        case rows.Pips() if piece.full > _MOST_PIPS:
            return _counted_width(piece, strokes)
        case rows.Pips():
            return _label_width(piece.label, strokes) + _PIP * piece.full
        case rows.Button():
            return strokes.small.width(piece.text) + 14
        case rows.Tick():
            return strokes.plain.width(piece.text) + 20
        case Chip():
            return strokes.chip_width(piece.title)


def _piece(laid: LaidRow, piece: Piece, rect: QRect) -> None:
    strokes, scheme = laid.strokes, colors()
    pill = QRect(rect.x(), rect.center().y() - strokes.chip_height // 2 + 1, rect.width(), strokes.chip_height)
    match piece:
        case rows.Fact():
            laid.add(strokes.plain.write, rect, piece.label, scheme.muted)
            value = rect.adjusted(_label_width(piece.label, strokes), 0, 0, 0)
            laid.add(strokes.bold.write, value, piece.value, scheme.warning if piece.is_changed else scheme.text)
            laid.spots.append(Spot(rect, piece.label or piece.value, piece.tip))
        case rows.Pips():
            _pips(laid, piece, rect)
        case rows.Button():
            laid.add(paint_pill, pill, faded(scheme.accent, 0.13), 5)
            laid.add(strokes.small.write, pill, piece.text, scheme.accent, CENTER)
            laid.spots.append(Spot(pill, piece.text, piece.tip, piece.click))
        case rows.Tick():
            laid.add(_paint_box, QRectF(rect.x() + 0.5, rect.center().y() - 5.5, 13, 13), piece.on)
            laid.add(strokes.plain.write, rect.adjusted(20, 0, 0, 0), piece.text, scheme.text)
            laid.spots.append(Spot(rect, piece.text, piece.text, piece.click))
        case Chip():
            laid.add(strokes.paint_chip, pill, piece)
            laid.spots.append(Spot(pill, piece.title, piece, piece.ends))


def _paint_box(painter: QPainter, box: QRectF, is_ticked: bool) -> None:
    scheme = colors()
    painter.setPen(scheme.accent if is_ticked else scheme.muted)
    painter.setBrush(scheme.accent if is_ticked else scheme.inset)
    painter.drawRoundedRect(box, 3, 3)
    if is_ticked:
        paint_icon(painter, "check", box, scheme.on_accent)


def _pips(laid: LaidRow, pips: rows.Pips, rect: QRect) -> None:
    """A click on a full one spends, and on an empty one regains. Too many to draw are a figure, which spends."""
    strokes, scheme = laid.strokes, colors()
    laid.add(strokes.plain.write, rect, pips.label, scheme.muted)
    dots = rect.adjusted(_label_width(pips.label, strokes), 0, 0, 0)
    said = f"{pips.tip}: {pips.left} of {pips.full}."
    laid.spots.append(Spot(rect, pips.label, said))
    spend = partial(Spot, name=f"Spend {pips.label}".strip(), tip=f"{said} Click to spend one.", click=pips.spend)
    regain = partial(Spot, name=f"Regain {pips.label}".strip(), tip=f"{said} Click to regain one.", click=pips.regain)
    if _PIP * pips.full > dots.width():
        laid.add(strokes.bold.write, dots, f"{pips.left}/{pips.full}", scheme.warning)
        laid.spots.append(spend(dots) if pips.left else regain(dots))
        return
    laid.add(_paint_pips, dots, pips)
    full = QRect(dots.x(), dots.y(), _PIP * pips.left, dots.height())
    if pips.spend:
        laid.spots.append(spend(full))
    if pips.regain:
        laid.spots.append(regain(dots.adjusted(full.width(), 0, 0, 0)))


def _paint_pips(painter: QPainter, rect: QRect, pips: rows.Pips) -> None:
    ink = colors().warning
    painter.setPen(QPen(ink, 1.2))
    for position in range(pips.full):
        painter.setBrush(ink if position < pips.left else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QRectF(rect.x() + position * _PIP + 2, rect.center().y() - 3, 8.5, 8.5))


def _picture(laid: LaidRow, row: rows.Picture, diagram: Callable[[rows.Picture, QSize], QPixmap]) -> None:
    width = laid.width * 3 // 5 if row.lost else laid.width
    laid.add(QPainter.drawPixmap, QPoint(0, 2), diagram(row, QSize(width, _PICTURE_HEIGHT)))
    laid.height = _PICTURE_HEIGHT + 4
    face = laid.strokes.small
    most = _PICTURE_HEIGHT // face.height
    lost = row.lost if len(row.lost) <= most else (*row.lost[: most - 1], f"and {len(row.lost) - most + 1} more")
    for position, title in enumerate(lost):
        top = (laid.height - len(lost) * face.height) // 2 + position * face.height
        written = laid.strokes.small_struck if title in row.lost else face
        laid.add(written.write, QRect(width + 4, top, laid.width - width - 4, face.height), title, colors().danger)
    laid.spots.append(Spot(QRect(0, 0, laid.width, laid.height), "Diagram", rows.spoken(row)))


def _scores(laid: LaidRow, row: rows.Scores) -> None:
    strokes, scheme = laid.strokes, colors()
    laid.height = strokes.small_bold.height + strokes.bold.height + 10
    left = strokes.small_bold.width(row.title.upper()) + 6
    if (laid.width - left) // len(row.scores) < strokes.bold.width("+10") + 10:
        left = 0
    laid.add(strokes.small_bold.write, QRect(0, 4, left, laid.height - 4), row.title.upper(), scheme.muted)
    width = (laid.width - left + 3) // len(row.scores)
    for position, score in enumerate(row.scores):
        cell = QRect(left + position * width, 4, width - 3, laid.height - 4)
        label = QRect(cell.x(), cell.y() + 3, cell.width(), strokes.small_bold.height)
        value = QRect(cell.x(), label.bottom(), cell.width(), strokes.bold.height)
        laid.add(paint_pill, cell, faded(scheme.muted, 0.1), 5)
        name = score.label if strokes.small_bold.width(score.label) <= label.width() else score.label[:3]
        laid.add(strokes.small_bold.write, label.adjusted(-2, 0, 2, 0), name, scheme.muted, CENTER)
        laid.add(strokes.bold.write, value, score.value, scheme.warning if score.is_changed else scheme.text, CENTER)
        laid.spots.append(Spot(cell, score.label, score.tip, score.click))


def _ability(laid: LaidRow, row: rows.Ability) -> None:
    strokes, scheme = laid.strokes, colors()
    is_dim = row.look in ("unavailable", "lost")
    left = _NUMBER + 3 if row.number else 0
    whole = QRect(0, 0, laid.width, 0)
    if row.look in ("chosen", "offered"):
        left = max(left, 6)
        laid.add(_paint_highlight, whole, scheme.accent if row.look == "chosen" else scheme.warning)
    room = laid.width - left - 4
    line = QRect(left, 2, room, strokes.bold.height)
    if row.number:
        badge = QRect(4, 4, _NUMBER - 7, strokes.bold.height)
        laid.add(paint_pill, badge, faded(scheme.muted, 0.08 if is_dim else 0.18), 4)
        laid.add(strokes.small_bold.write, badge, row.number, scheme.disabled if is_dim else scheme.text, CENTER)
    laid.spots.append(Spot(whole, row.title, "\n".join((row.title, *row.rules)), row.click))
    under = QRect(left, line.bottom(), line.width(), strokes.small.height)
    laid.height = line.bottom() + 4
    for piece in reversed(row.pieces):
        # A button goes under the pips, where it leaves the title its room.
        beside = under if isinstance(piece, rows.Button) and row.look != "chosen" else line
        width = _width(piece, strokes)
        if isinstance(piece, rows.Pips) and piece.full > 2 and strokes.bold.width(row.title) + width > beside.width():
            # So does a figure in place of a long row of pips.
            width = _counted_width(piece, strokes)
        _piece(laid, piece, QRect(beside.right() - width, beside.y() + 1, width, beside.height()))
        beside.setRight(beside.right() - width - 6)
    face = strokes.struck if row.look == "lost" else strokes.bold
    laid.add(face.write, line, row.title, scheme.muted if is_dim else scheme.text)
    if row.obstacle:
        laid.add(strokes.small.write, under, row.obstacle, scheme.warning)
        under = under.adjusted(strokes.small.width(row.obstacle) + 8, 0, 0, 0)
    if row.look == "chosen" and row.rules:
        top = under.bottom() if row.obstacle else under.y()
        laid.height = top + laid.paragraphs(left, top + 1, _html(row.rules), scheme.text) + 6
    elif under.width() == room and room < strokes.small.width(row.summary) < _TWO_LINES * room:
        # Figures at the end of a summary matter as much as the first, so it may take a second line.
        laid.height = under.y() + laid.paragraphs(left, under.y(), escape(row.summary), scheme.muted) + 3
    elif row.summary or row.obstacle:
        laid.add(strokes.small.write, under, row.summary, scheme.muted)
        laid.height = under.bottom() + 4
    # The highlight and the first spot hold this very rectangle.
    whole.setHeight(laid.height)


def _paint_highlight(painter: QPainter, rect: QRect, color: QColor) -> None:
    painter.setPen(color)
    painter.setBrush(faded(color, 0.12))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
