"""Lays out the record sheet: heading, diagram, tick boxes, then the stat block in two columns."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from skyline_desktop.drawing.artwork.pictures import picture_fault
from skyline_desktop.drawing.diagram.render import paint_diagram
from skyline_desktop.drawing.pages.flow import Piece, Placed, Text, two_columns, typeset
from skyline_desktop.drawing.pages.tracks import BOX, TrackRow, tracks_of
from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.engine.model.state import Combatant, Template
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.formats.base import Subject, usual_losses
from skyline_desktop.formats.escaping import html_text, one_line
from skyline_desktop.formats.sheet import Entry, Section, parts
from skyline_desktop.statblocks.reading.documents import value_at

UNITS_PER_POINT = 4
"""Qt sizes type in whole pixels, so pages are laid out at four times their size."""
_MARGIN = 36 * UNITS_PER_POINT
_TYPE, _TIGHT_TYPE = 9 * UNITS_PER_POINT, round(7.75 * UNITS_PER_POINT)
_LONGEST_RUNNING_TITLE = 70

Page = list[Placed]


def combatant_of(subject: Subject) -> Combatant:
    return fresh(Template(subject.document, subject.figures), 0, subject.figures.title)


class Diagram(NamedTuple):
    subject: Subject
    width: float
    height: float

    def paint(self, painter: QPainter) -> None:
        combatant = combatant_of(self.subject)
        paint_diagram(painter, QRectF(0, 0, self.width, self.height), combatant, LIGHT, header=False)


def diagram_of(subject: Subject, width: float, *, tight: bool = False) -> Diagram | None:
    """Taller for more parts. A plain creature has none."""
    figures = subject.figures
    if figures.kind == "creature" or (figures.kind == "flexbot" and not figures.modules):
        return None
    count = len(figures.parts) + len(figures.modules)
    share = 0.42 if count <= 12 else 0.6
    if count <= 4 and tight:
        share = 0.34
    return Diagram(subject, width, width * share)


def drawn_losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject, diagram=True)
    yield from picture_losses(subject)


def picture_losses(subject: Subject) -> Iterator[str]:
    picture = value_at(subject.document, ("diagram", "picture", "data"))
    if picture and isinstance(picture, str) and (fault := picture_fault(picture)):
        yield f"{fault} A silhouette stands in for it."


def record_pages(subject: Subject, paper: QSizeF) -> list[Page]:
    """``paper`` is in points. The type is made a little smaller if that saves a page."""
    pages = _Record(subject, paper, _TYPE).pages
    if len(pages) > 1 and len(tight := _Record(subject, paper, _TIGHT_TYPE).pages) < len(pages):
        return tight
    return pages


class Pager:
    """Fills pages from the top."""

    def __init__(self, paper: QSizeF, size: int) -> None:
        self._setter = Typesetter(LIGHT, size)
        self._width = paper.width() * UNITS_PER_POINT - 2 * _MARGIN
        self._bottom = paper.height() * UNITS_PER_POINT - _MARGIN - size
        self._gap = 0.4 * size
        self._y: float = _MARGIN
        self.pages: list[Page] = [[]]

    def _text(self, html: str) -> Text:
        return typeset(self._setter, html, self._width)

    def _turn_page(self) -> None:
        self.pages.append([])
        self._y = _MARGIN

    def _add(self, piece: Piece) -> None:
        if self.pages[-1] and self._y + piece.height > self._bottom:
            self._turn_page()
        self.pages[-1].append(Placed(piece, _MARGIN, self._y))
        self._y += piece.height

    def _flow(self, pieces: list[str]) -> None:
        column = (self._width - 4 * self._gap) / 2
        waiting = [typeset(self._setter, html, column) for html in pieces]
        while waiting:
            columns = two_columns(waiting, self._bottom - self._y, self._width - column, self._gap)
            placed, waiting = columns.placed, columns.rest
            if not placed and not self.pages[-1]:
                # Paper too small for even a few lines: better over the edge than never ending.
                placed, waiting = [Placed(waiting[0], 0, 0)], waiting[1:]
            self.pages[-1] += (Placed(piece, _MARGIN + x, self._y + y) for piece, x, y in placed)
            self._y += columns.height
            if waiting:
                self._turn_page()

    def _number_pages(self, title: str) -> None:
        title = title if len(title) <= _LONGEST_RUNNING_TITLE else title[:_LONGEST_RUNNING_TITLE] + "…"
        style = f"color:{self._setter.muted}; font-size:{self._setter.px(0.85)}"
        for number, page in enumerate(self.pages, 1):
            footer = f'<p align="right" style="{style}">{html_text(title)} · {number} of {len(self.pages)}</p>'
            page.append(Placed(self._text(footer), _MARGIN, self._bottom + self._gap))


class _Record(Pager):
    def __init__(self, subject: Subject, paper: QSizeF, size: int) -> None:
        super().__init__(paper, size)
        self._subject = subject
        self._add(self._text(self._setter.heading(subject.sheet, "Mark ____________ &nbsp;Initiative ______")))
        if diagram := diagram_of(subject, self._width, tight=size == _TIGHT_TYPE):
            self._add(diagram)
        rows = [TrackRow(track, self._setter, self._width, 12 * size) for track in tracks_of(subject)]
        for row in rows:
            self._add(row)
        self._y += 2 * self._gap
        self._flow(self._stat_block(tuple(row.overflow for row in rows if row.overflow)))
        self._number_pages(subject.sheet.title)

    def _stat_block(self, long_rules: tuple[Entry, ...]) -> list[str]:
        sheet = self._subject.sheet
        # The components are beside their tick boxes.
        changed = {
            "components": sheet.section("components")._replace(entries=long_rules),
            "loot": self._loot(sheet.section("loot")),
        }
        sections = (changed.get(section.key, section) for section in sheet.sections)
        return self._setter.body(
            sheet._replace(sections=tuple(each for each in sections if each.entries or each.intro))
        )

    def _loot(self, section: Section) -> Section:
        figures = self._subject.figures
        entries = tuple(
            Entry(one_line(part.title), ("; ".join(f"{BOX}\u2060{parts.loot_words(item)}" for item in part.loot),))
            for part in (figures.body, *figures.parts)
            if part.loot
        )
        return section._replace(entries=entries)
