"""Puts a book's pages in order, and gives them running heads, numbers, bookmarks and links."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from skyline_desktop.drawing.book.articles import Article, Layout, facing, finish, layouts_of
from skyline_desktop.drawing.book.cover import cover
from skyline_desktop.drawing.book.creatures import Creature, creature_pages
from skyline_desktop.drawing.book.front import ABOUT, CONTENTS, about_pages, contents_pages
from skyline_desktop.drawing.book.paging import GAP, Linked, Page
from skyline_desktop.drawing.book.pieces import Slab
from skyline_desktop.drawing.book.style import BOTTOM, PT, SIDE, TOP, Style
from skyline_desktop.drawing.pages.booklet import images_of
from skyline_desktop.drawing.pages.flow import Placed
from skyline_desktop.drawing.titles import fitted_title
from skyline_desktop.formats.base import Paper, Subject
from skyline_desktop.formats.book import CHAPTERS, title_of
from skyline_desktop.formats.escaping import one_line

_NAMES_SHARE = 0.5
"""Of a running head."""


class Bookmark(NamedTuple):
    """Pages are counted from 0 here, and in a link."""

    title: str
    page: int
    under: str = ""


class Link(NamedTuple):
    page: int
    rect: QRectF
    target: int


class Bound(NamedTuple):
    title: str
    author: str
    paper: Paper
    style: Style
    pages: list[list[Placed]]
    bookmarks: list[Bookmark]
    links: list[Link]


def bind(subjects: Iterable[Subject]) -> Bound | None:
    """Machines, then flexbots, then creatures, each in the order given. None if there is no stat block."""
    drawn, creatures = _laid_out(subjects)
    articles = [*(article for article, _ in drawn), *(each.article for each in creatures)]
    if not articles:
        return None
    options = articles[0].subject.options
    style, title = Style.of(options), title_of(options.book, [each.sheet for each in articles])
    about = about_pages(style, options.book, articles)
    # How long the contents are does not depend on the numbers in them.
    contents = contents_pages(style, articles, [0] * len(articles))
    # With more to come, a page of their own lets the first spread start on the left.
    is_brief = sum(piece.height + GAP for page in contents for piece in page.pieces) <= about[-1].room
    shares_page = is_brief and (len(drawn) < 2 or len(about) % 2 == 0)
    before = 1 + len(about) + (0 if shares_page else len(contents))
    offsets, body = _body(drawn, creatures, starts_on_right=before % 2 == 0)
    contents = contents_pages(style, articles, [before + offset + 1 for offset in offsets])
    if shares_page:
        about[-1].pieces += contents.pop().pieces
    pages = [*about, *contents, *body]
    for page in body:
        page.rule_the_rest()
    author = one_line(options.book.author)
    bound = Bound(title, author, options.paper, style, [[Placed(cover(style, title, author, articles), 0, 0)]], [], [])
    for page in pages:
        _add_page(bound, page, [before + offset for offset in offsets])
    bound.bookmarks.extend((Bookmark(ABOUT, 1), Bookmark(CONTENTS, len(about) if shares_page else len(about) + 1)))
    bound.bookmarks.extend(
        Bookmark(each.sheet.title, before + offset, CHAPTERS[each.sheet.kind])
        for each, offset in zip(articles, offsets, strict=True)
    )
    return bound


def _laid_out(subjects: Iterable[Subject]) -> tuple[list[tuple[Article, list[Layout]]], list[Creature]]:
    """Machines and flexbots with their possible layouts, and creatures."""
    drawn: list[tuple[Article, list[Layout]]] = []
    creatures: list[Creature] = []
    # Each is laid out as it is taken, so that progress is true and Cancel is prompt.
    for article in map(Article.of, subjects):
        if article.sheet.kind == "creature":
            creatures.append(Creature.of(article))
        else:
            drawn.append((article, layouts_of(article)))
    drawn.sort(key=lambda each: each[0].sheet.kind != "machine")
    return drawn, creatures


def _body(
    drawn: list[tuple[Article, list[Layout]]], creatures: list[Creature], *, starts_on_right: bool
) -> tuple[list[int], list[Page]]:
    """The position of each stat block's first page, and the pages."""
    offsets, body = [], list[Page]()
    chosen = facing([layouts for _, layouts in drawn], starts_on_right=starts_on_right)
    for (article, _), pages in zip(drawn, chosen, strict=True):
        finish(article, pages)
        offsets.append(len(body))
        body += pages
    shared, starts = creature_pages(creatures)
    offsets += (len(body) + start for start in starts)
    return offsets, body + shared


def page_images(subject: Subject, width: int) -> Iterator[QImage]:
    """For a preview: the book of this one stat block."""
    if bound := bind([subject]):
        yield from images_of(bound.pages, bound.style.paper / PT, width)


def _add_page(bound: Bound, page: Page, targets: list[int]) -> None:
    placed = [Placed(piece, SIDE, TOP + y) for piece, _, y in page.placed()]
    for piece, x, y in placed:
        if isinstance(piece, Linked):
            bound.links.extend(Link(len(bound.pages), rect.translated(x, y), targets[at]) for rect, at in piece.links)
    bound.pages.append([*_running_heads(page, bound.title, len(bound.pages) + 1), *placed])


def _running_heads(page: Page, title: str, number: int) -> Iterator[Placed]:
    """What is on the page, and its number, stand at the outer edge; the book's title at the inner."""
    style, scheme = page.style, page.style.scheme
    outer, inner = ("right", "left") if number % 2 else ("left", "right")
    spaced = f"letter-spacing:{PT // 2}px"
    bold = f"{spaced}; font-weight:700"

    def fitted(words: str, room: float, css: str) -> str:
        return fitted_title(words, room, lambda text: style.width_of(text.upper(), 7, css))

    ends = dict.fromkeys(page.names[:1] + page.names[-1:])
    names = " – ".join(fitted(name, _NAMES_SHARE * style.width / len(ends), bold) for name in ends)
    place = " · ".join(filter(None, (page.chapter, names))).upper()
    title = fitted(title, style.width - style.width_of(place, 7, bold) - 2 * GAP, spaced).upper()
    y = TOP - 24 * PT
    yield Placed(style.text(style.line(place, 7, scheme.accent, bold, outer)), SIDE, y)
    yield Placed(style.text(style.line(title, 7, scheme.muted, spaced, inner)), SIDE, y)
    yield Placed(Slab(style.width, 0.5 * PT, scheme.border), SIDE, y + 12 * PT)
    folio = style.text(style.line(str(number), 9, scheme.accent, "font-weight:700", outer))
    yield Placed(folio, SIDE, style.paper.height() - BOTTOM + 10 * PT)
