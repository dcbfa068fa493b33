"""The pages after the cover: credits, a key to the diagrams, and the contents."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from skyline_desktop.drawing.book.articles import Article, paragraphs_html
from skyline_desktop.drawing.book.paging import GAP, Linked, Page, pour
from skyline_desktop.drawing.book.panels import Panel, heading
from skyline_desktop.drawing.book.pieces import Figure, Group, Portrait, Slab
from skyline_desktop.drawing.book.style import PT, Style
from skyline_desktop.drawing.pages.flow import Piece, Placed
from skyline_desktop.formats.base import Book
from skyline_desktop.formats.book import CHAPTERS, credit_section
from skyline_desktop.formats.escaping import html_text
from skyline_desktop.formats.sheet import Entry, Section

ABOUT, CONTENTS = "About this book", "Contents"
_MOST_CARDS = 48
_LIST_COLUMNS = 3
_SEEN_SOON = 3
_MADE_WITH = "Made with Skyline Desktop."
_ARTWORK = "Its drawings of machines and flexbots are under the MIT licence."
_KEY = {
    "machine": (
        Entry("Components", ("A machine's diagram names the parts that can be aimed at. Each has its own defense and "
                             "health, and what it loses the machine loses too. Any other hit strikes the Body.",)),
        Entry("Losing a part", ("A destroyed or torn component takes with it the actions that need it. One that is "
                                "marked with a burst explodes when it is destroyed, but not when it is torn off.",)),
    ),
    "flexbot": (
        Entry("Modules", ("A flexbot is one morph made of several modules, drawn as linked pods. A hit on the morph "
                          "is shared evenly among them.",)),
    ),
}  # fmt: skip
_COVER = Entry(
    "Cover", ("A ringed part is hard to hit, or if locked is out of reach, until the parts linked to it are lost.",)
)
_VARIANTS = Entry("Variants", ("Each lists only what differs from the base form.",))


def about_pages(style: Style, book: Book, articles: Sequence[Article]) -> list[Page]:
    style = style._replace(points=9.5)
    drawn = [each for each in articles if each.art]
    key = [
        entry for kind, entries in _KEY.items() if any(each.sheet.kind == kind for each in drawn) for entry in entries
    ]
    if any(part.cover for each in articles for part in each.subject.figures.parts):
        key.append(_COVER)
    if any(each.sheet.section("variants").entries for each in articles):
        key.append(_VARIANTS)
    section = credit_section(book, [each.sheet for each in articles])
    made = f"{_MADE_WITH} {_ARTWORK}" if drawn else _MADE_WITH
    credit = paragraphs_html(style._replace(points=8), section._replace(intro=(*section.intro, made)))
    items: list[Piece | Panel] = [style.text(style.title(ABOUT))]
    if key:
        items.append(Panel.of(style, "prose", "Reading it", paragraphs_html(style, Section("", "", tuple(key)))))
    items.append(Panel.of(style._replace(points=8), "prose", section.title, credit))
    pages = [Page(style)]
    pour(pages, items)
    # The first few are a page or two away, and would be seen twice running.
    example = min(drawn[_SEEN_SOON:], key=lambda each: abs(len(each.subject.figures.parts) - 5), default=None)
    if example and example.art and pages[0].room > style.height / 5:
        height = min(pages[0].room, 0.45 * style.height)
        pages[0].pieces.insert(1, Figure(example.art, style.width, height, style.scheme))
    for page in pages:
        page.chapter = ABOUT
    return pages


def contents_pages(style: Style, articles: Sequence[Article], numbers: Sequence[int]) -> list[Page]:
    """`articles` are in the book's order, and `numbers` are their first pages'. A few are shown as a gallery."""
    chapters = {
        kind: [position for position, each in enumerate(articles) if each.sheet.kind == kind] for kind in CHAPTERS
    }
    pictured = [kind for kind in CHAPTERS if kind != "creature" and chapters[kind]]
    if sum(len(chapters[kind]) for kind in pictured) > _MOST_CARDS:
        pictured = []
    title = style.text(style.title(CONTENTS))
    heads = {kind: heading(style, name) for kind, name in CHAPTERS.items() if chapters[kind]}
    lists = {kind: list(_list(style, articles, numbers, chapters[kind])) for kind in heads if kind not in pictured}
    used = [title, *heads.values(), *(block for blocks in lists.values() for block in blocks)]
    room = max(style.height / 2, style.height - sum(piece.height + GAP for piece in used))
    across, height = _card_size(style.width, room, [len(chapters[kind]) for kind in pictured])
    pages = [Page(style, [title])]
    for kind, head in heads.items():
        rows = lists.get(kind) or list(_cards(style, articles, numbers, chapters[kind], across, height))
        if pages[-1].room < head.height + GAP + rows[0].height:
            pages.append(Page(style))
        pour(pages, [head, *rows])
    for page in pages:
        page.chapter = CONTENTS
    return pages


def _card_size(width: float, room: float, counts: Sequence[int]) -> tuple[int, float]:
    """How many go across, and their height: whichever gives large pictures and few empty places."""

    def height(across: int) -> float:
        return room / max(1, sum(math.ceil(count / across) for count in counts)) - GAP - 1

    def merit(across: int) -> float:
        rows = max(1, sum(math.ceil(count / across) for count in counts))
        filled = sum(counts) / (rows * across)
        return min(width / across, (height(across) - 24 * PT) * 1.5) * filled

    across = max(range(2, 7), key=merit)
    return across, min(height(across), 0.9 * width / across)


def _cards(
    style: Style, articles: Sequence[Article], numbers: Sequence[int], chosen: list[int], across: int, height: float
) -> Iterator[Piece]:
    width = (style.width + GAP) / across - GAP
    points = min(14, max(7.5, width / PT / 14))
    for start in range(0, len(chosen), across):
        placed, links = [], []
        for column, position in enumerate(chosen[start : start + across]):
            article, x = articles[position], column * (width + GAP)
            own, margin = article.style, min(10 * PT, max(4 * PT, width / 25))
            # It may take two lines, whose ends are ragged.
            name = style.fitted(article.sheet.title, points, 1.5 * (width - 2 * margin), "font-weight:700")
            label = _label(own, name, numbers[position], width - 2 * margin, points)
            placed.append(Placed(Slab(width, height, own.scheme.inset, own.scheme.border, 2 * PT), x, 0))
            if article.art:
                picture = Portrait(article.art, width - 2 * margin, height - label.height - 2.5 * margin, own.scheme)
                placed.append(Placed(picture, x + margin, margin))
            placed.append(Placed(label, x + margin, height - label.height - margin * 0.75))
            links.append((QRectF(x, 0, width, height), position))
        yield Linked(Group(placed, height), links)


def _list(style: Style, articles: Sequence[Article], numbers: Sequence[int], chosen: list[int]) -> Iterator[Piece]:
    """In blocks that a page can hold, each read down its columns."""
    width = (style.width + 2 * GAP) / _LIST_COLUMNS - 2 * GAP
    most = _LIST_COLUMNS * 42
    for start in range(0, len(chosen), most):
        block = chosen[start : start + most]
        down = math.ceil(len(block) / _LIST_COLUMNS)
        placed, links = [], []
        for index, position in enumerate(block):
            x, y = index // down * (width + 2 * GAP), index % down * 14.5 * PT
            name = style.fitted(articles[position].sheet.title, 8, width - 24 * PT)
            placed.append(Placed(_label(style, name, numbers[position], width, 8, bold=False), x, y))
            placed.append(Placed(Slab(width, 0.3 * PT, style.scheme.border), x, y + 12.5 * PT))
            links.append((QRectF(x, y, width, 13 * PT), position))
        yield Linked(Group(placed, down * 14.5 * PT), links)


def _label(style: Style, name: str, number: int, width: float, points: float, *, bold: bool = True) -> Piece:
    size = f"font-size:{round(points * PT)}px"
    words = f"<b>{html_text(name)}</b>" if bold else html_text(name)
    page = f'<td align="right" valign="bottom" style="{size}; color:{style.scheme.accent.name()}"><b>{number}</b></td>'
    return style.text(
        f'<table width="100%" cellspacing="0"><tr><td style="{size}">{words}</td>{page}</tr></table>', width
    )
