"""The written parts of a diagram: the header, callouts and their leaders, and the legend."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from skyline_desktop.drawing.diagram.cards import Bar, Card, Fill, Line, Point, State, Tag
from skyline_desktop.drawing.diagram.geometry.layout import LINE_HEIGHT, Detail, Rows, callout_height
from skyline_desktop.drawing.diagram.markers import Marker, paint_cross
from skyline_desktop.drawing.diagram.strokes import (
    CENTRE,
    FACT_SIZE,
    box,
    disc,
    outline,
    paint_bar,
    paint_pips,
    pen,
    phrases,
    shape,
    text_width,
    wrapped,
    write,
)
from skyline_desktop.drawing.icons import paint_icon
from skyline_desktop.drawing.theme import ALERT, Colors, faded, mixed

PADDING = 7
_FACTS_TOP = 35
_SMALL_SIZE = 10
_TWO_ROWS = 26
"""The least height at which a callout has room for words beside its bar."""
_DANGLING = ("·", "-", "and", "or", "the")


class Header(Struct, frozen=True):
    name: str
    subtitle: str
    card: Card
    tags: tuple[Tag, ...] = ()

    @property
    def height(self) -> int:
        bar = self.card.bar
        if bar is None:
            return 28
        return 52 if any(label for label, _ in bar.marks) else 40

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        card = self.card
        row = QRectF(1, 0, rect.width() - 2, 24)
        _take_right(painter, row, card.value.text, 15, getattr(scheme, card.value.role), bold=True)
        row.setRight(paint_pips(painter, row.right(), 12.5, card.wounds, card.pending_wounds, scheme, " wounds ·") - 4)
        write(painter, row, self.name, 18, scheme.text, bold=True)
        row.adjust(text_width(self.name, 18, True) + 9, 3, 0, 0)
        _take_tags(painter, row, self.tags, scheme)
        if not self.tags or text_width(self.subtitle, 12) <= row.width():
            write(painter, row, self.subtitle, 12, scheme.muted)
        if card.bar:
            paint_bar(painter, QRectF(1, 28, rect.width() - 2, 9), card.bar, scheme)
            for label, share in card.bar.marks:
                width = text_width(label, 10)
                x = min(max(rect.width() * share - width / 2, 1), rect.width() - width - 1)
                write(painter, QRectF(x, 39, width, 13), label, 10, scheme.muted)


class Callout(Struct, frozen=True):
    card: Card
    detail: Detail
    selected: bool

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        card, height = self.card, rect.height()
        _paint_frame(painter, rect, card, self.selected, scheme)
        full = self.detail == "full"
        pad = 5 if self.detail == "compact" else PADDING
        if full:
            above, title_height, between, thickness = 4, 18, 3, 5
        elif height >= 30:
            above, title_height, between, thickness = 2, 17, 3, 4
        elif height >= _TWO_ROWS:
            above, title_height, between, thickness = 1, 14, 3, 3
        else:
            above, title_height, between, thickness = 1, int(height) - 6, 0, 3
        row = QRectF(pad, above, rect.width() - 2 * pad, title_height)
        bar = QRectF(pad, row.bottom() + between, row.width(), thickness)
        size, lost = 12 if full else 11, card.state in ("destroyed", "torn")
        _take_aim(painter, row, card.aim, scheme)
        top = _FACTS_TOP - 1 if full else bar.bottom() + 3
        rows = _within(card.facts, bar.width(), max(0, int((height - top - 2) // LINE_HEIGHT)))
        if card.explodes and not lost and not any(each.role == "warning" for each in rows):
            card = replace(card, badges=(*card.badges, ("explosion", "warning")))
        # The name comes first: the figure moves down beside the bar, or in a slim callout is left to the bar.
        figure, ink = card.value.text, getattr(scheme, card.value.role)
        spare = row.width() - _name_width(card, size) - 6
        under = QRectF(pad, bar.center().y() - 6, bar.width(), 12)
        has_second_row = height >= _TWO_ROWS
        if has_second_row and not rows:
            _take_right(painter, under, card.defense, _SMALL_SIZE, scheme.muted)
        if text_width(figure, size) <= spare:
            _take_right(painter, row, figure, size, ink)
        elif has_second_row:
            if text_width(figure, _SMALL_SIZE) > under.width() / 2:
                figure = _brief(figure)
            _take_right(painter, under, f"{figure} ·" if under.width() < bar.width() else figure, _SMALL_SIZE, ink)
        elif text_width(_brief(figure), size) <= spare or card.threatened:
            _take_right(painter, row, _brief(figure), size, ink)
        _take_badges(painter, row, card, scheme)
        sizes = range(size, _SMALL_SIZE - 1, -1)
        size = next((each for each in sizes if text_width(card.label, each, True) <= row.width()), _SMALL_SIZE)
        write(painter, row, card.label, size, scheme.muted if lost else scheme.text, bold=True)
        if card.bar:
            paint_bar(painter, QRectF(bar.x(), bar.y(), under.width(), bar.height()), card.bar, scheme)
        _paint_lines(painter, QRectF(pad, top, bar.width(), LINE_HEIGHT), rows, scheme)


def _brief(figure: str) -> str:
    """Without its "/ 24" or "dmg". A change keeps both its ends."""
    return figure.replace(" → ", "→").partition(" ")[0]


def rows_of(facts: tuple[Line, ...], width: float) -> Rows:
    counts = [(fact.minor, 1 if fact.changes else len(wrapped((fact,), width - 2 * PADDING))) for fact in facts]
    return Rows(sum(count for minor, count in counts if not minor), sum(count for minor, count in counts if minor))


def full_height(facts: tuple[Line, ...], width: float) -> float:
    return callout_height("full", sum(rows_of(facts, width)))


def compact_width(card: Card) -> float:
    """Rounded up, and blind to the figure and the state, so that a hit moves nothing."""
    beside = (50 if card.component_id else 100) + 21 * bool(card.aim) + 15 * card.explodes
    return (text_width(card.label, 11, True) + beside) // 10 * 10 + 10


class Label(Struct, frozen=True):
    """A callout in a book, whose text has the facts: only the name, and a burst if it explodes."""

    card: Card

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        box(painter, rect, 4, scheme.panel, pen(scheme.accent, 0.8))
        row = rect.adjusted(4, 0, -4, 0)
        if self.card.explodes:
            paint_icon(painter, "explosion", QRectF(row.right() - 15, row.center().y() - 7, 14, 14), scheme.warning)
            row.setRight(row.right() - 16)
        size = next((size for size in (11, 10, 9, 8) if text_width(self.card.label, size, True) <= row.width()), 7)
        write(painter, row, self.card.label, size, scheme.text, bold=True, align=CENTRE)


class Details(Struct, frozen=True):
    """All that the selected callout has no room for."""

    card: Card

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        card = self.card
        _paint_frame(painter, rect, card, True, scheme)
        row = QRectF(PADDING, 3, rect.width() - 2 * PADDING, 15)
        _take_right(painter, row, card.value.text, 12, getattr(scheme, card.value.role))
        write(painter, row, card.label, 12, scheme.text, bold=True)
        rest = list(card.facts)
        beside = row.adjusted(text_width(card.label, 12, True) + 10, 0.5, 0, 0.5)
        if rest and text_width(rest[0].text, FACT_SIZE) <= beside.width():
            _paint_lines(painter, beside, (rest.pop(0),), scheme)
        below = QRectF(PADDING, 18, rect.width() - 2 * PADDING, LINE_HEIGHT)
        if len(rest) > 2 or len(wrapped(tuple(rest), below.width())) > 2:
            rest = [Line(" · ".join(line.text for line in rest))]
        _paint_lines(painter, below, _within(tuple(rest), below.width(), 2), scheme)


class Nameplate(Struct, frozen=True):
    """The Body's callout, or the whole morph's. Its bar is the header's."""

    label: str
    aim: str
    facts: tuple[Line, ...]
    selected: bool

    @property
    def width(self) -> float:
        return int(2 * PADDING + 21 * bool(self.aim) + self._label_width + text_width(self._text, FACT_SIZE) + 2)

    @property
    def _text(self) -> str:
        return " · ".join(line.text for line in self.facts)

    @property
    def _label_width(self) -> float:
        return text_width(self.label, 12, True) + 8 * bool(self.label and self.facts)

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        edge = pen(scheme.accent, 1.6) if self.selected else pen(scheme.border)
        box(painter, rect.adjusted(1, 1, -1, -1), 6, scheme.inset, edge)
        row = rect.adjusted(PADDING, 0, -PADDING, 0)
        _take_aim(painter, row, self.aim, scheme)
        write(painter, row, self.label, 12, scheme.text, bold=True)
        if self.facts:
            _paint_lines(
                painter, row.adjusted(self._label_width, 0, 0, 0), (Line(self._text, self.facts[0].role),), scheme
            )


class Leader(Struct, frozen=True):
    points: tuple[Point, ...]  # from the callout to the part, within the leader's rectangle
    selected: bool
    lost: bool = False

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        color = scheme.accent if self.selected else mixed(scheme.muted, scheme.text, 0.3)
        line, width = outline(*self.points, closed=False), 1.8 if self.selected else 1.1
        # An edge in the background's colour keeps the line readable over armor.
        shape(painter, line, None, pen(faded(scheme.panel, 0.7), width + 2.2))
        shape(painter, line, None, pen(color, width, dashed=self.lost))
        disc(painter, self.points[-1], 2.2, color)


class Legend(Struct, frozen=True):
    flexbot: bool

    def paint(self, painter: QPainter, rect: QRectF, scheme: Colors) -> None:
        states: tuple[State, ...] = ("intact", "damaged", "torn", "destroyed")
        fills: tuple[Fill, ...] = ("shared", "direct")
        for index, word in enumerate((*fills, "wound", "fails alone") if self.flexbot else states):
            cell = QRectF(index % 2 * 58, index // 2 * 14, 76, 14)
            sign = QRectF(cell.x() + 1, cell.y() + 1, 12, 12)
            painter.save()
            if not self.flexbot:
                painter.translate(sign.center())
                Marker("other", states[index]).paint(painter, QRectF(-11, -11, 22, 22), scheme)
            elif index < 2:
                paint_bar(painter, sign.adjusted(0, 3.5, 0, -3.5), Bar(((fills[index], 1),)), scheme)
            elif index == 2:
                paint_pips(painter, sign.right() - 2, sign.center().y(), 1, 0, scheme)
            else:
                paint_icon(painter, "warning", sign, scheme.warning)
            painter.restore()
            write(painter, cell.adjusted(17, 0, 0, 0), word, 10, scheme.muted)


def _paint_frame(painter: QPainter, rect: QRectF, card: Card, selected: bool, scheme: Colors) -> None:
    if selected:
        edge = pen(scheme.accent, 1.6)
    elif card.threatened:
        edge = pen(scheme.danger)
    else:
        edge = pen(scheme.muted, dashed=True) if card.state == "torn" else pen(scheme.border)
    fill = mixed(scheme.inset, scheme.warning, 0.25 * card.flash)
    inside = 0.8 if selected else 0.5
    box(painter, rect.adjusted(inside, inside, -inside, -inside), min(6, rect.height() / 5), fill, edge)


def _name_width(card: Card, size: int) -> float:
    pips = min(card.wounds + card.pending_wounds, 5)
    marks = 15 * len(card.badges) + 8 * pips + 3 * bool(pips) + 14 * (card.state == "destroyed")
    return text_width(card.label, size, True) + marks


def _take_aim(painter: QPainter, row: QRectF, aim: str, scheme: Colors) -> None:
    """Each `_take` paints at one end of a row, and shortens the row by what it used."""
    if aim:
        side = min(16, row.height() - 1)
        key = QRectF(row.x(), row.center().y() - side / 2, side, side)
        box(painter, key, 3, scheme.hover)
        write(painter, key, aim.upper(), 10, scheme.text, bold=True, align=CENTRE)
        row.setLeft(key.right() + 5)


def _take_tags(painter: QPainter, row: QRectF, tags: tuple[Tag, ...], scheme: Colors) -> None:
    """As many as fit, and a count of the rest."""
    for position, tag in enumerate(tags):
        text = f"→ {tag.text}" if tag.pending else tag.text
        room = row.width() - (30 if tags[position + 1 :] else 0)
        width = text_width(text, FACT_SIZE, True) + 14
        if width > room and (position or room < 50):
            write(painter, row, f"+{len(tags) - position}", FACT_SIZE, scheme.warning, bold=True)
            row.setLeft(row.right())
            return
        chip = QRectF(row.x(), row.center().y() - 9, min(width, room), 17)
        if tag.pending:
            fill, edge, ink = None, pen(scheme.danger, dashed=True), scheme.danger
        elif tag.own:
            fill, edge, ink = ALERT, pen(ALERT), scheme.ink
        else:
            fill, edge, ink = scheme.raised, pen(scheme.border), scheme.text
        box(painter, chip, 8.5, fill, edge)
        write(painter, chip.adjusted(5, 0, -5, 0), text, FACT_SIZE, ink, bold=True, align=CENTRE)
        row.setLeft(chip.right() + 6)


def _take_right(painter: QPainter, row: QRectF, text: str, size: int, color: QColor, *, bold: bool = False) -> None:
    if text:
        width = min(text_width(text, size, bold), row.width() * 0.6)
        write(painter, QRectF(row.right() - width, row.y(), width, row.height()), text, size, color, bold=bold)
        row.setRight(row.right() - width - 6)


def _take_badges(painter: QPainter, row: QRectF, card: Card, scheme: Colors) -> None:
    y = row.center().y()
    row.setRight(paint_pips(painter, row.right(), y, card.wounds, card.pending_wounds, scheme))
    for name, role in card.badges:
        paint_icon(painter, name, QRectF(row.right() - 13, y - 6.5, 13, 13), getattr(scheme, role))
        row.setRight(row.right() - 15)
    if card.state == "destroyed":
        painter.save()
        painter.translate(row.right() - 5, y)
        paint_cross(painter, 3.2, 1.8, scheme)
        painter.restore()
        row.setRight(row.right() - 14)


@lru_cache(maxsize=1024)
def _within(facts: tuple[Line, ...], width: float, room: int) -> tuple[Line, ...]:
    """At most `room` rows. The start of every major fact says more than the whole of the first, so each gets one."""
    spare = max(0, room - sum(not fact.minor for fact in facts))
    rows: list[Line] = []
    for fact in facts:
        whole = wrapped((fact,), width)
        given = min(len(whole), spare + (not fact.minor), room - len(rows))
        spare -= given - (not fact.minor)
        if given >= len(whole):
            rows += whole
        elif given > 0:
            rows += (*whole[: given - 1], Line(_trailing_off(whole[given - 1].text, width), fact.role))
        elif rows and not fact.minor and not rows[-1].text.endswith("…"):
            rows[-1] = Line(_trailing_off(rows[-1].text, width), rows[-1].role)
    return tuple(rows)


def _trailing_off(row: str, width: float) -> str:
    """Ends a row in an ellipsis, between phrases."""
    words = phrases(row)
    while len(words) > 1 and (text_width(" ".join(words) + " …", FACT_SIZE) > width or words[-1] in _DANGLING):
        words.pop()
    return " ".join(words).removesuffix(",") + " …"


def _paint_lines(painter: QPainter, first: QRectF, rows: tuple[Line, ...], scheme: Colors) -> None:
    for index, row in enumerate(rows):
        write(painter, first.translated(0, index * LINE_HEIGHT), row.text, FACT_SIZE, getattr(scheme, row.role))
