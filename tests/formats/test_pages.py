import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage

from skyline_desktop.drawing.pages import booklet
from skyline_desktop.drawing.pages.record import UNITS_PER_POINT, record_pages
from skyline_desktop.drawing.pages.tracks import box_values, tracks_of
from skyline_desktop.formats.base import Options, export, prepare
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.ui.sheet_view import SheetView
from skyline_desktop.ui.theme import apply_theme
from tests.formats.blocks import bundled, exported, flexbot, many_parts

pytestmark = pytest.mark.usefixtures("qapp")
PAPERS = {"a4": (595, 842), "letter": (612, 792)}


def pdf_pages(*documents, **options):
    return PdfReader(io.BytesIO(exported("pdf", *documents, **options))).pages


def words(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def subject_of(document):
    return prepare(booklet.FORMAT, document, Options())


@pytest.fixture
def themed(qapp):
    yield lambda mode: apply_theme(qapp, mode)
    apply_theme(qapp, "light")


@pytest.mark.parametrize("paper", PAPERS)
def test_nothing_of_a_twenty_part_machine_is_cut_off(paper):
    pages = pdf_pages(many_parts(), paper=paper)
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {PAPERS[paper]}
    text = words(pages)
    assert text.count("Destroyed") == 20
    assert all(f"Blaze Lot {number:02}" in text for number in range(3, 21))
    for page in record_pages(subject_of(many_parts()), QSizeF(*PAPERS[paper])):
        assert max(y + piece.height for piece, _, y in page) < (PAPERS[paper][1] - 24) * UNITS_PER_POINT
    for image in booklet.page_images(prepare(booklet.FORMAT, many_parts(), Options(paper=paper)), 300):
        edge = [(x, y) for y in range(image.height()) for x in (10, 290)]
        assert {image.pixel(x, y) for x, y in edge} == {0xFFFFFFFF}


def test_text_longer_than_a_page_flows_on_with_each_word_printed_once():
    machine = bundled("watcher")
    machine["components"][1]["notes"] = " ".join(f"w{number}" for number in range(4000))
    pages = pdf_pages(machine)
    assert len(pages) > 2
    assert [word for word in words(pages).split() if word[0] == "w" and word[1:].isdigit()] == [
        f"w{number}" for number in range(4000)
    ]


def test_a_booklet_starts_each_block_on_a_page():
    pages = pdf_pages(bundled("watcher"), flexbot(), system="cypher")
    assert [page.extract_text().split()[0] for page in pages] == ["Watcher", "Doorkicker"]
    assert words(pages[1:]).count("Detached") == 5


def test_boxes_add_up_to_the_figure():
    assert box_values(0) == []
    assert box_values(44) == list(range(1, 45))
    assert box_values(303)[-3:] == [295, 300, 303]
    assert len(box_values(2_000_000)) == 100
    tracks = [(track.name, track.points) for track in tracks_of(subject_of(bundled("scrapper")))]
    assert tracks == [("Body", 44), ("Power Cell", 11), ("Radar", 22)]


def test_the_dark_theme_changes_neither_pdf_nor_picture(themed):
    def made(mode):
        themed(mode)
        pages = [page.get_contents().get_data() for page in pdf_pages(bundled("watcher"))]
        return pages, exported("png", bundled("watcher"))

    light = made("light")
    assert made("dark") == light
    assert QImage.fromData(light[1]).width() == 1600


def test_a_block_too_long_for_a_picture_is_refused():
    result = export(FORMATS["png"].load(), [bundled("watcher") | {"description": "line\n" * 1000}])
    assert (result.files, result.refused) == ([], ["Watcher is too long for one picture. Export it as a PDF."])


def test_the_sheet_view_keeps_its_place_and_follows_the_theme(qtbot, themed):
    themed("light")
    view = SheetView()
    qtbot.addWidget(view)
    view.resize(360, 240)
    view.show()
    view.show_block(salvage_block(many_parts()), "5e")
    qtbot.waitUntil(lambda: view.verticalScrollBar().maximum() > 1200)
    view.verticalScrollBar().setValue(1200)
    view.show_block(salvage_block(many_parts() | {"title": "Renamed"}), "5e", "deleted variant")
    assert (view.verticalScrollBar().value(), view.toPlainText().split()[0]) == (1200, "Renamed")
    light = view.toHtml()
    themed("dark")
    qtbot.waitUntil(lambda: "#6cb2ff" in view.toHtml())
    assert "#6cb2ff" not in light
    view.show_block(None, "5e")
    assert view.toPlainText() == ""
