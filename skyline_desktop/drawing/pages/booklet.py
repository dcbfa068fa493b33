"""Record sheets on a printer, in a PDF, or as pictures of their pages."""

from collections.abc import Iterable, Iterator
from itertools import chain

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from skyline_desktop.drawing.diagram.compose import HINTS
from skyline_desktop.drawing.pages.flow import paint_all
from skyline_desktop.drawing.pages.record import UNITS_PER_POINT, Page, drawn_losses, record_pages
from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import Format, Paper, Subject

_CREATOR = "Skyline Desktop"
PAGE_SIZES: dict[Paper, QPageSize.PageSizeId] = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def paint_booklet(device: QPagedPaintDevice, subjects: Iterable[Subject]) -> int:
    """Each stat block starts a page. The device's origin must be the corner of the paper. Gives the number of pages."""
    paper = device.pageLayout().fullRect(QPageLayout.Unit.Point).size()
    return _paint_pages(device, (page for subject in subjects for page in record_pages(subject, paper)))


def _paint_pages(device: QPagedPaintDevice, pages: Iterable[Page]) -> int:
    painter, count = QPainter(), 0
    try:
        for page in pages:
            if not (device.newPage() if count else painter.begin(device)):
                raise SkylineError("The printer, or the file to print to, could not be reached.")
            count += 1
            painter.resetTransform()
            painter.setRenderHints(HINTS)
            painter.scale(device.logicalDpiX() / 72 / UNITS_PER_POINT, device.logicalDpiY() / 72 / UNITS_PER_POINT)
            paint_all(painter, page)
    finally:
        if painter.isActive():
            painter.end()
    return count


def page_images(subject: Subject, width: int) -> Iterator[QImage]:
    """For a preview."""
    paper = paper_points(subject.options.paper)
    return images_of(record_pages(subject, paper), paper, width)


def paper_points(paper: Paper) -> QSizeF:
    return QSizeF(QPageSize(PAGE_SIZES[paper]).sizePoints())


def images_of(pages: Iterable[Page], paper: QSizeF, width: int) -> Iterator[QImage]:
    """``paper`` is in points. Each is drawn when it is asked for."""
    scale = width / paper.width()
    for page in pages:
        image = QImage((paper * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(LIGHT.panel)
        with QPainter(image) as painter:
            painter.setRenderHints(HINTS)
            painter.scale(scale / UNITS_PER_POINT, scale / UNITS_PER_POINT)
            paint_all(painter, page)
        yield image


def pdf_of(pages: Iterable[Page], title: str, paper: Paper) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator(_CREATOR)
    writer.setTitle(title)
    writer.setResolution(72 * UNITS_PER_POINT)
    writer.setPageSize(QPageSize(PAGE_SIZES[paper]))
    writer.setPageMargins(QMarginsF())
    _paint_pages(writer, pages)
    return bytes(buffer.data().data())


def _write(subjects: Iterable[Subject]) -> bytes:
    waiting = iter(subjects)
    if (first := next(waiting, None)) is None:
        return b""
    paper = first.options.paper
    pages = (page for subject in chain([first], waiting) for page in record_pages(subject, paper_points(paper)))
    return pdf_of(pages, first.sheet.title, paper)


FORMAT = Format(
    ".pdf",
    _write,
    drawn_losses,
    "Open the file in any PDF reader and print it at actual size. Tick the boxes from the left as damage is taken.",
    many="together",
    paged=True,
)
