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
from skyline_desktop.formats.sheet import Section, Sheet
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
    layouts = []
    for points, cost in _TYPES.items():
        if layouts and (min(each[0] for each in layouts) <= cost + 0.1 or len(layouts[0][1]) > _LONG_ARTICLE):
            break
        style = article.style._replace(points=points)
        title, about, figures = _title(article, style), list(_about(article, style)), list(_figures(article, style))
        for share, keep_whole in product(_FIGURES, (True, False)):
            pages = [Page(style)]
            art = [Figure(article.art, style.width, share * style.height, style.scheme)] if article.art else []
            cuts = pour(pages, [title, *art, *about, *figures], keep_whole=keep_whole)
            layouts.append((cost + 0.12 * cuts + _faults(pages, starts_left=starts_left), pages))
    pages = min(layouts, key=lambda layout: layout[0])[1]
    tracks = _tracks(article, pages[-1].style)
    if tracks.height <= pages[-1].room:
        pages[-1].pieces.append(tracks)
    for page in pages:
        page.chapter, page.names = CHAPTERS[article.sheet.kind], [article.sheet.title]
        page.rule_the_rest()
    return pages


def _faults(pages: list[Page], *, starts_left: bool) -> float:
    """Grows the diagram into the first page's spare room, and weighs what is still amiss."""
    first, height = pages[0], pages[0].style.height
    faults = 0.0
    for position, piece in enumerate(first.pieces):
        if isinstance(piece, Figure):
            grown = min(_TALLEST_FIGURE * height, piece.height + first.room + GAP)
            first.pieces[position] = piece._replace(height=grown)
            faults += 1.5 * max(0, _USUAL_FIGURE - grown / height)
    faults += sum(8 * max(0, page.room / height - 0.08) ** 2 for page in pages)
    # A spread is two pages that face each other, so the next machine should start on the left.
    if len(pages) > 1 and starts_left != (len(pages) % 2 == 0):
        faults += 0.5
    return faults


def add_creature(pages: list[Page], article: Article) -> int:
    """Creatures have no diagram, so they share pages. Gives the position of its first."""
    style = article.style
    title = _title(article, style, points=17)
    panels = [*_figures(article, style), *_about(article, style)]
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
    notes = sheet.section("notes").intro
    if description or in_play:
        yield Panel.of(style, "prose", "Lore", paragraphs_html(style, Section("", "", in_play, description)))
    if notes:
        yield Panel.of(style, "prose", "For the GM", paragraphs_html(style, Section("", "", (), notes)))
    heads = [SYSTEM_TITLES[each.system] for each in sheets] if len(sheets) > 1 else []
    for key, title in (("components", "Components"), ("loot", "Loot"), ("variants", "Variants")):
        if key == "loot" and sheet.section(key).entries:
            yield Panel.of(style, "prose", title, paragraphs_html(style, sheet.section(key)))
        elif rows := side_by_side(sheets, key):
            yield Panel.table(style, title, heads, rows)


def _figures(article: Article, style: Style) -> Iterator[Panel]:
    for sheet in article.sheets:
        kept = tuple(section for section in sheet.sections if section.key not in _SET_APART)
        pieces = style.setter.body(sheet._replace(sections=kept, credit=""))
        yield Panel.of(style, "framed", SYSTEM_TITLES[sheet.system], pieces, sheet.subtitle)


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
