"""A stat block's pages: its title, diagram, lore, components and loot, and then its figures in each system."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from skyline_desktop.drawing.book.paging import GAP, Page, pour
from skyline_desktop.drawing.book.panels import BAR_POINTS, BAR_TYPE, CONTINUED, Panel, heading
from skyline_desktop.drawing.book.pieces import Figure, Group
from skyline_desktop.drawing.book.style import PT, USUAL_TYPE, Style, shortened
from skyline_desktop.drawing.diagram import cards
from skyline_desktop.drawing.pages.flow import Piece, Placed
from skyline_desktop.drawing.pages.record import combatant_of
from skyline_desktop.drawing.pages.tracks import TrackRow, tracks_of
from skyline_desktop.drawing.tokens.painting import unharmed
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.book import CHAPTERS, each_of, grouped, sheets_of, side_by_side
from skyline_desktop.formats.emphasis import HTML, styled
from skyline_desktop.formats.sheet import Entry, Section, Sheet
from skyline_desktop.formats.text.web_page import entry_html
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES

# Sizes of type in points, each with how much it is held against a layout.
_TYPES = {USUAL_TYPE: 0, 8.25: 0.06, 9: 0.12, 8: 0.15, 7.75: 0.35}
# The diagram's height, in shares of the page's.
_FIGURES, _USUAL_FIGURE, _TALLEST_FIGURE = (0.2, 0.27, 0.33, 0.39, 0.46, 0.54), 0.4, 0.63
_SET_APART = ("description", "notes", "play", "components", "variants", "loot")
_BACK_TO_BACK, _CUT = 0.9, 0.4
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


class Layout(NamedTuple):
    faults: float
    """How much is amiss with it, to compare it with others."""
    pages: list[Page]


def layouts_of(article: Article) -> list[Layout]:
    """A machine's or flexbot's best in each number of pages. The diagram and the type give and take, to fill them."""
    best: dict[int, Layout] = {}
    for points, cost in _TYPES.items():
        for faults, pages in _layouts(article, article.style._replace(points=points)):
            if len(pages) not in best or cost + faults < best[len(pages)].faults:
                best[len(pages)] = Layout(cost + faults, pages)
        if min(best) > _LONG_ARTICLE:
            break
    return list(best.values())


def facing(choices: Sequence[list[Layout]], *, starts_on_right: bool) -> list[list[Page]]:
    """One layout from each, such that the two pages of a spread face each other where they can."""
    # The best so far that leaves the next to start on a left page (0), and on a right one (1).
    best: dict[int, tuple[float, list[list[Page]]]] = {int(starts_on_right): (0, [])}
    for layouts in choices:
        ways = [
            (total + faults + (_BACK_TO_BACK if side and len(pages) % 2 == 0 else 0), side, chosen, pages)
            for side, (total, chosen) in best.items()
            for faults, pages in layouts
        ]
        best = {}
        for total, side, chosen, pages in sorted(ways, key=lambda way: way[0]):
            if (next_side := (side + len(pages)) % 2) not in best:
                best[next_side] = (total, [*chosen, pages])
    return min(best.values(), key=lambda way: way[0])[1]


def finish(article: Article, pages: list[Page]) -> None:
    """Heads the chosen pages, and puts their spare room to use."""
    roomiest = max(pages, key=lambda page: page.room)
    if tracks := _tracks(article, roomiest.style, roomiest.room):
        roomiest.pieces.append(tracks)
    for page in pages:
        page.chapter, page.names = CHAPTERS[article.sheet.kind], [article.sheet.title]


def _layouts(article: Article, style: Style) -> Iterator[Layout]:
    title, variants = style.text(title_html(article, style)), _compared(article, style, "variants", "Variants")
    about = _compared(article, style, "components", "Components")
    if lore := lore_html(article, style):
        about.insert(0, Panel.of(style, "prose", "Lore", lore))
    figures, loot = list(_figures(article, style)), _loot(article, style)
    # Variants read best after the figures that they change, but they and the loot go where there is room.
    orders = {0.0: [*about, *loot, *figures, *variants]}
    if loot:
        orders[0.04] = [*about, *figures, *variants, *loot]
    if variants:
        orders[0.2] = [*about, *loot, *variants, *figures]
    for (cost, panels), share, keep_whole in product(orders.items(), _FIGURES, (orders[0], figures, ())):
        pages = [Page(style)]
        art = [Figure(article.art, style.width, share * style.height, style.scheme)] if article.art else []
        cuts = _CUT * len(pour(pages, [title, *art, *panels], keep_whole))
        yield Layout(cost + cuts + _faults(pages), pages)


def _faults(pages: list[Page]) -> float:
    """Grows the diagram into the first page's spare room, and weighs what is still amiss."""
    first, height = pages[0], pages[0].style.height
    faults = 0.0
    for position, piece in enumerate(first.pieces):
        if isinstance(piece, Figure):
            grown = min(_TALLEST_FIGURE * height, piece.height + first.room + GAP)
            first.pieces[position] = piece._replace(height=grown)
            faults += 16 * max(0, _USUAL_FIGURE - grown / height) ** 2
    # Room at the end can take tick boxes or notes. Room before that is a hole.
    faults += sum(30 * max(0, page.room / height - 0.07) ** 2 for page in pages[:-1])
    return faults + 8 * max(0, pages[-1].room / height - 0.1) ** 2 + 0.08 * len(pages)


def title_html(article: Article, style: Style, points: float = 28) -> str:
    """With the first paragraph of the description, if that is short enough to lead."""
    scheme, sheet = style.scheme, article.sheet
    html = style.title(shortened(sheet.title, 200), points if len(sheet.title) < 28 else points * 0.7)
    if lede := _lede(sheet):
        look = f"margin:{PT}px 0 0 0; font-size:{round(style.em * 1.15)}px; font-style:italic"
        html += f'<p style="{look}; color:{scheme.muted.name()}">{styled(lede, HTML)}</p>'
    return html


def _lede(sheet: Sheet) -> str:
    first = next(iter(sheet.section("description").intro), "")
    return first if len(first) <= _LONGEST_LEDE else ""


def lore_html(article: Article, style: Style) -> list[str]:
    sheets, sheet = article.sheets, article.sheet
    description = sheet.section("description").intro[1 if _lede(sheet) else 0 :]
    in_play = tuple(entry for each in sheets for entry in each.section("play").entries)
    if notes := sheet.section("notes").intro:
        in_play += (Entry("For the GM", notes),)
    return paragraphs_html(style, Section("", "", in_play, description))


def _loot(article: Article, style: Style) -> list[Panel]:
    loot = article.sheet.section("loot")
    alike = grouped((entry.name, entry.paragraphs) for entry in loot.entries)
    loot = loot._replace(entries=tuple(Entry(each_of(names), paragraphs) for names, paragraphs in alike))
    return [Panel.of(style, "prose", loot.title, paragraphs_html(style, loot))] if loot.entries else []


def _compared(article: Article, style: Style, key: str, title: str) -> list[Panel]:
    """A table with a column for each system, if the section has entries."""
    rows = side_by_side(article.sheets, key)
    heads = [SYSTEM_TITLES[each.system] for each in article.sheets] if len(article.sheets) > 1 else []
    return [Panel.table(style, title, heads, rows)] if rows else []


def _figures(article: Article, style: Style) -> Iterator[Panel]:
    for sheet in article.sheets:
        title = named_system(style, sheet, BAR_POINTS, 0.72 * style.width, BAR_TYPE)
        yield Panel.of(style, "framed", title, figures_html(style, sheet), sheet.subtitle)


def named_system(style: Style, sheet: Sheet, points: float, room: float, css: str) -> str:
    """Such as "Watcher · 5E", leaving room to say that it is continued."""
    system = f" · {SYSTEM_TITLES[sheet.system]}"
    return style.fitted(sheet.title, points, room - style.width_of(system + CONTINUED, points, css), css) + system


def figures_html(style: Style, sheet: Sheet) -> list[str]:
    kept = tuple(section for section in sheet.sections if section.key not in _SET_APART)
    return style.setter.body(sheet._replace(sections=kept, credit=""))


def paragraphs_html(style: Style, section: Section) -> list[str]:
    """Without the section's title."""
    lines = [styled(line, HTML) for line in section.intro]
    lines += (html for entry in section.entries for html in entry_html(entry))
    return [style.setter.paragraph(line) for line in lines]


def _tracks(article: Article, style: Style, room: float) -> Piece | None:
    """Boxes to tick, if there is room at least for the health of every part."""
    system = SYSTEM_TITLES[article.sheet.system] if len(article.sheets) > 1 else ""
    title = heading(style, "At the table", note=system)
    placed, y = [Placed(title, 0, 0)], title.height
    for track in tracks_of(article.subject):
        row = TrackRow(track._replace(rules=""), style.setter, style.width, style.height)
        if y + row.height > room:
            # Only a track of health has something to tick beside it.
            return None if track.ticks or len(placed) == 1 else Group(placed, y)
        placed.append(Placed(row, 0, y))
        y += row.height
    return Group(placed, y)
