"""A stat block's pages: its title, diagram, lore, components and loot, and then its figures in each system."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from skyline_desktop.drawing.book.paging import GAP, Page, pour
from skyline_desktop.drawing.book.panels import Panel, heading
from skyline_desktop.drawing.book.pieces import Figure, Group
from skyline_desktop.drawing.book.style import PT, USUAL_TYPE, Style, shortened
from skyline_desktop.drawing.diagram import cards
from skyline_desktop.drawing.pages.flow import Piece, Placed
from skyline_desktop.drawing.pages.record import combatant_of
from skyline_desktop.drawing.pages.tracks import TrackRow, tracks_of
from skyline_desktop.drawing.tokens.painting import unharmed
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.book import CHAPTERS, sheets_of, side_by_side
from skyline_desktop.formats.emphasis import HTML, styled
from skyline_desktop.formats.sheet import Entry, Section, Sheet
from skyline_desktop.formats.text.web_page import entry_html
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES

# Sizes of type in points, each with how much it is held against a layout.
_TYPES = {USUAL_TYPE: 0, 8.25: 0.06, 9: 0.12, 8: 0.15, 7.75: 0.35}
# The diagram's height, in shares of the page's.
_FIGURES, _USUAL_FIGURE, _TALLEST_FIGURE = (0.25, 0.31, 0.38, 0.46, 0.54), 0.4, 0.56
_SET_APART = ("description", "notes", "play", "components", "variants", "loot")
_LONGEST_LEDE = 420
_LONG_ARTICLE = 5
"""Pages. A longer article is not worth setting again in other sizes."""


class Article(NamedTuple):
    subject: Subject
    sheets: list[Sheet]
    art: cards.Subject | None

    @classmethod
    def of(cls, subject: Subject) -> "Article":
        figures = subject.figures
        drawn = figures.kind == "machine" or (figures.kind == "flexbot" and figures.modules)
        return cls(subject, sheets_of(subject), unharmed(combatant_of(subject)) if drawn else None)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[0]

    @property
    def style(self) -> Style:
        return Style.of(self.subject.options, self.subject.figures.role)


def spread(article: Article, *, starts_left: bool) -> list[Page]:
    """A machine's or flexbot's own pages. The diagram and the type give and take, to fill them."""
    layouts: list[tuple[float, list[Page]]] = []
    for points, cost in _TYPES.items():
        if layouts and (min(each[0] for each in layouts) <= cost + 0.1 or len(layouts[0][1]) > _LONG_ARTICLE):
            break
        style = article.style._replace(points=points)
        layouts += ((cost + faults, pages) for faults, pages in _layouts(article, style, starts_left=starts_left))
    pages = min(layouts, key=lambda layout: layout[0])[1]
    tracks = _tracks(article, pages[-1].style)
    if tracks.height <= pages[-1].room:
        pages[-1].pieces.append(tracks)
    for page in pages:
        page.chapter, page.names = CHAPTERS[article.sheet.kind], [article.sheet.title]
    return pages


def _layouts(article: Article, style: Style, *, starts_left: bool) -> Iterator[tuple[float, list[Page]]]:
    """Each with the weight of its faults."""
    title, about, variants = _title(article, style), list(_about(article, style)), _variants(article, style)
    figures = list(_figures(article, style, named=True))
    # Variants read best after the figures that they change, but may fill the first page instead.
    orders = {0.0: [*about, *figures, *variants]} | ({0.05: [*about, *variants, *figures]} if variants else {})
    for (cost, panels), share, keep_whole in product(orders.items(), _FIGURES, (orders[0], figures, ())):
        pages = [Page(style)]
        art = [Figure(article.art, style.width, share * style.height, style.scheme)] if article.art else []
        cuts = sum(0.3 if panel in figures else 0.1 for panel in pour(pages, [title, *art, *panels], keep_whole))
        yield cost + cuts + _faults(pages, starts_left=starts_left), pages


def _faults(pages: list[Page], *, starts_left: bool) -> float:
    """Grows the diagram into the first page's spare room, and weighs what is still amiss."""
    first, height = pages[0], pages[0].style.height
    faults = 0.0
    for position, piece in enumerate(first.pieces):
        if isinstance(piece, Figure):
            grown = min(_TALLEST_FIGURE * height, piece.height + first.room + GAP)
            first.pieces[position] = piece._replace(height=grown)
            faults += 1.5 * max(0, _USUAL_FIGURE - grown / height)
    # Room at the end can take tick boxes or notes. Room before that is a hole.
    faults += sum(30 * max(0, page.room / height - 0.07) ** 2 for page in pages[:-1])
    faults += 6 * max(0, pages[-1].room / height - 0.1) ** 2
    # A spread is two pages that face each other, so the next machine should start on the left.
    if len(pages) > 1 and starts_left != (len(pages) % 2 == 0):
        faults += 0.5
    return faults


def add_creature(pages: list[Page], article: Article) -> int:
    """Creatures have no diagram, so they share pages. Gives the position of its first."""
    style = article.style
    title = _title(article, style, points=17)
    panels = [*_figures(article, style, named=False), *_about(article, style)]
    height = title.height + sum(panel.whole.height + GAP for panel in panels)
    room = pages[-1].room if pages else 0
    if room < min(height, style.height / 4) or not pages:
        pages.append(Page(style))
    first = len(pages) - 1
    pour(pages, [title, *panels])
    for page in pages[first:]:
        page.chapter = CHAPTERS["creature"]
        page.names.append(article.sheet.title)
    return first


def _title(article: Article, style: Style, points: float = 28) -> Piece:
    """With the first paragraph of the description, if that is short enough to lead."""
    scheme, sheet = style.scheme, article.sheet
    html = style.title(shortened(sheet.title, 200), points if len(sheet.title) < 28 else points * 0.7)
    if lede := _lede(sheet):
        look = f"margin:{PT}px 0 0 0; font-size:{round(style.em * 1.15)}px; font-style:italic"
        html += f'<p style="{look}; color:{scheme.muted.name()}">{styled(lede, HTML)}</p>'
    return style.text(html)


def _lede(sheet: Sheet) -> str:
    first = next(iter(sheet.section("description").intro), "")
    return first if len(first) <= _LONGEST_LEDE else ""


def _about(article: Article, style: Style) -> Iterator[Panel]:
    """What holds in every system, or is best compared across them."""
    sheets, sheet = article.sheets, article.sheet
    description = sheet.section("description").intro[1 if _lede(sheet) else 0 :]
    in_play = tuple(entry for each in sheets for entry in each.section("play").entries)
    if notes := sheet.section("notes").intro:
        in_play += (Entry("For the GM", notes),)
    if description or in_play:
        yield Panel.of(style, "prose", "Lore", paragraphs_html(style, Section("", "", in_play, description)))
    yield from _compared(article, style, "components", "Components")
    if sheet.section("loot").entries:
        yield Panel.of(style, "prose", "Loot", paragraphs_html(style, sheet.section("loot")))


def _variants(article: Article, style: Style) -> list[Panel]:
    return _compared(article, style, "variants", "Variants")


def _compared(article: Article, style: Style, key: str, title: str) -> list[Panel]:
    """A table with a column for each system, if the section has entries."""
    rows = side_by_side(article.sheets, key)
    heads = [SYSTEM_TITLES[each.system] for each in article.sheets] if len(article.sheets) > 1 else []
    return [Panel.table(style, title, heads, rows)] if rows else []


def _figures(article: Article, style: Style, *, named: bool) -> Iterator[Panel]:
    for sheet in article.sheets:
        kept = tuple(section for section in sheet.sections if section.key not in _SET_APART)
        pieces = style.setter.body(sheet._replace(sections=kept, credit=""))
        system = SYSTEM_TITLES[sheet.system]
        title = f"{shortened(sheet.title, 30)} · {system}" if named else system
        yield Panel.of(style, "framed", title, pieces, sheet.subtitle)


def paragraphs_html(style: Style, section: Section) -> list[str]:
    """Without the section's title."""
    lines = [styled(line, HTML) for line in section.intro]
    lines += (html for entry in section.entries for html in entry_html(entry))
    return [style.setter.paragraph(line) for line in lines]


def _tracks(article: Article, style: Style) -> Piece:
    """Boxes to tick, for a page that has room to spare."""
    system = [SYSTEM_TITLES[article.sheet.system]] if len(article.sheets) > 1 else []
    title = heading(style, "At the table", system)
    placed, y = [Placed(title, 0, 0)], title.height
    for track in tracks_of(article.subject):
        row = TrackRow(track._replace(rules=""), style.setter, style.width, style.height)
        placed.append(Placed(row, 0, y))
        y += row.height
    return Group(placed, y)
