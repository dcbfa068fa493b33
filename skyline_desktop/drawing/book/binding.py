"""Puts a book's pages in order, and gives them running heads, numbers, bookmarks and links."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from skyline_desktop.drawing.book.articles import Article, add_creature, spread
from skyline_desktop.drawing.book.cover import cover
from skyline_desktop.drawing.book.front import ABOUT, CONTENTS, about_pages, contents_pages
from skyline_desktop.drawing.book.paging import GAP, Linked, Page, pour
from skyline_desktop.drawing.book.pieces import Slab
from skyline_desktop.drawing.book.style import BOTTOM, PT, SIDE, TOP, Style, shortened
from skyline_desktop.drawing.pages.booklet import images_of
from skyline_desktop.drawing.pages.flow import Placed
from skyline_desktop.formats.base import Paper, Subject
from skyline_desktop.formats.book import CHAPTERS, title_of
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.statblocks.vocabulary import Kind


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
    chapters: dict[Kind, list[Page]] = {kind: [] for kind in CHAPTERS}
    starts: dict[Kind, list[tuple[Article, int]]] = {kind: [] for kind in CHAPTERS}
    # Each is laid out as it is taken, so that progress is true and Cancel is prompt.
    for article in map(Article.of, subjects):
        kind, pages = article.sheet.kind, chapters[article.sheet.kind]
        if kind == "creature":
            starts[kind].append((article, add_creature(pages, article)))
        else:
            starts[kind].append((article, len(pages)))
            pages += spread(article, starts_left=len(pages) % 2 == 0)
    body: list[Page] = []
    articles, offsets = [], []
    for kind, pages in chapters.items():
        for article, start in starts[kind]:
            articles.append(article)
            offsets.append(len(body) + start)
        body += pages
    if not articles:
        return None
    options = articles[0].subject.options
    style, title = Style.of(options), title_of(options.book, [each.sheet for each in articles])

    def front(before: int) -> tuple[list[Page], int]:
        pages = about_pages(style, options.book, articles)
        contents = contents_pages(style, articles, [before + offset + 1 for offset in offsets])
        return _joined(pages, contents), len(pages)

    # How long the front is does not depend on the numbers in it.
    before = 1 + len(front(0)[0])
    pages, about = front(before)
    pages += body
    for page in pages:
        page.rule_the_rest()
    author = one_line(options.book.author)
    bound = Bound(title, author, options.paper, style, [[Placed(cover(style, title, author, articles), 0, 0)]], [], [])
    for page in pages:
        _add_page(bound, page, [before + offset for offset in offsets])
    bound.bookmarks.extend((Bookmark(ABOUT, 1), Bookmark(CONTENTS, min(1 + about, before - 1))))
    bound.bookmarks.extend(
        Bookmark(each.sheet.title, before + offset, CHAPTERS[each.sheet.kind])
        for each, offset in zip(articles, offsets, strict=True)
    )
    return bound


def page_images(subject: Subject, width: int) -> Iterator[QImage]:
    """For a preview: the book of this one stat block."""
    if bound := bind([subject]):
        yield from images_of(bound.pages, bound.style.paper / PT, width)


def _joined(about: list[Page], contents: list[Page]) -> list[Page]:
    """A short list of contents shares the page before it."""
    if len(contents) == 1 and sum(piece.height + GAP for piece in contents[0].pieces) <= about[-1].room:
        pour(about, contents[0].pieces)
        return about
    return about + contents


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
    names = " – ".join(dict.fromkeys(shortened(name, 24) for name in page.names[:1] + page.names[-1:]))
    place = " · ".join(filter(None, (page.chapter, names)))
    spaced = f"letter-spacing:{PT // 2}px"
    y = TOP - 24 * PT
    yield Placed(style.text(style.line(place.upper(), 7, scheme.accent, f"{spaced}; font-weight:700", outer)), SIDE, y)
    yield Placed(style.text(style.line(shortened(title, 40).upper(), 7, scheme.muted, spaced, inner)), SIDE, y)
    yield Placed(Slab(style.width, 0.5 * PT, scheme.border), SIDE, y + 12 * PT)
    folio = style.text(style.line(str(number), 9, scheme.accent, "font-weight:700", outer))
    yield Placed(folio, SIDE, style.paper.height() - BOTTOM + 10 * PT)
