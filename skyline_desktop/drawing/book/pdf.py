"""The `book` export. Qt paints the pages, and pypdf adds the bookmarks and links that Qt can't."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import cast

from pypdf import PdfWriter
from pypdf.annotations import Link
from pypdf.generic import ArrayObject

from skyline_desktop.drawing.book.binding import Bound, bind
from skyline_desktop.drawing.book.style import PT
from skyline_desktop.drawing.pages.booklet import pdf_of
from skyline_desktop.drawing.pages.record import picture_losses
from skyline_desktop.formats.base import Format, Subject
from skyline_desktop.formats.book import book_losses


def _write(subjects: Iterable[Subject]) -> bytes:
    bound = bind(subjects)
    if bound is None:
        return b""
    writer = PdfWriter(clone_from=BytesIO(pdf_of(bound.pages, bound.title, bound.paper)))
    if bound.author:
        writer.add_metadata({"/Author": bound.author})
    writer.page_layout, writer.page_mode = "/TwoPageRight", "/UseOutlines"
    _add_ways_round(writer, bound)
    written = BytesIO()
    writer.write(written)
    return written.getvalue()


def _add_ways_round(writer: PdfWriter, bound: Bound) -> None:
    chapters = {}
    for title, page, under in bound.bookmarks:
        if under and under not in chapters:
            chapters[under] = writer.add_outline_item(title=under, page_number=page)
        writer.add_outline_item(title=title, page_number=page, parent=chapters.get(under))
    height = bound.style.paper.height()
    for page, rect, target in bound.links:
        corners = (rect.left() / PT, (height - rect.bottom()) / PT, rect.right() / PT, (height - rect.top()) / PT)
        link = writer.add_annotation(page, Link(rect=corners, target_page_index=target))
        # pypdf leaves the page's number there, which only some readers take in place of the page.
        cast(ArrayObject, link["/Dest"])[0] = writer.pages[target].indirect_reference


def _losses(subject: Subject) -> Iterator[str]:
    yield from book_losses(subject, diagram=True)
    yield from picture_losses(subject)


FORMAT = Format(
    ".book.pdf",
    _write,
    _losses,
    "Open the file in any PDF reader. Printed on both sides, a machine's two pages face each other.",
    many="together",
    paged=True,
    binding="always",
)
