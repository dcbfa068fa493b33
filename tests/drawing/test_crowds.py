"""Diagrams and pages of blocks far larger or odder than any bundled one."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QTextDocumentFragment

from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.diagram import compose, render
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.geometry import layout
from skyline_desktop.drawing.pages import booklet
from skyline_desktop.drawing.pages.typeset import breakable
from skyline_desktop.engine.model.state import Template
from skyline_desktop.formats.base import export
from skyline_desktop.formats.escaping import html_text
from tests.drawing.subjects import flexbot, machine, machine_document

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("count", [14, 22, 40])
@pytest.mark.parametrize("make", [machine, flexbot])
def test_passing_over_layouts_that_cannot_fit_changes_no_picture(monkeypatch, make, count):
    quick = render.diagram_image(make(count), QSize(720, 430), scale=1)
    for module in (compose, layout):
        monkeypatch.setattr(module, "most_slots", lambda *_: count)
    compose._laid_out.cache_clear()
    assert render.diagram_image(make(count), QSize(720, 430), scale=1) == quick


def test_a_crowd_is_laid_out_once():
    compose._laid_out.cache_clear()
    render.diagram_image(machine(93), QSize(720, 430), scale=1)
    assert compose._laid_out.cache_info().misses == 1


def test_an_unknown_body_plan_is_guessed():
    known = machine(2)
    odd = replace(known, template=Template(known.template.document, replace(known.figures, plan="whale")))
    assert describe(odd).plan in PLANS


def test_a_huge_word_can_be_broken_and_reads_the_same():
    word, ordinary = "a&b<c" * 200, f"<p>{'w' * 199} and so on</p>"
    shown = QTextDocumentFragment.fromHtml(breakable(f"<p>{html_text(word)}</p>")).toPlainText().split("\u200b")
    assert ("".join(shown), max(map(len, shown)), breakable(ordinary)) == (word, 20, ordinary)


def test_a_page_says_when_it_lacks_the_picture():
    lost = export(booklet.FORMAT, [machine_document(1, diagram={"picture": {"data": "AAAA"}})]).loss_lines(named=False)
    assert "The picture is not a PNG, JPEG, GIF or BMP picture. A silhouette stands in for it." in lost
