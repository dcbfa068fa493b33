"""Colours, icons, and the diagram away from the window."""

from itertools import combinations
from typing import get_args
from unicodedata import normalize

import pytest
import shiboken6
from pypdf import PdfReader
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPalette, QPdfWriter
from PySide6.QtWidgets import QLineEdit

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.markers import Marker
from skyline_desktop.drawing.diagram.render import diagram_image, paint_diagram
from skyline_desktop.drawing.diagram.view import DiagramView
from skyline_desktop.drawing.icons import app_icon, icon, outlines
from skyline_desktop.drawing.theme import DARK, LIGHT, colors, set_colors
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.models.flexbot import CatalogueId
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.ui.theme import _Follower, apply_theme, restyle
from tests.drawing.subjects import altered, flexbot, machine


@pytest.fixture
def app(qapp):
    """Every test shares the one application, so it is handed back as it was found."""
    followers = qapp.findChildren(_Follower)
    sheet, palette, scheme = qapp.styleSheet(), qapp.palette(), colors()
    qapp.setStyleSheet("")
    style = qapp.style().name()
    # A follower remembers the theme that it last put on; these tests get one of their own.
    for follower in followers:
        follower.setParent(None)
        qapp.styleHints().colorSchemeChanged.disconnect(follower._follow)
    yield qapp
    for follower in qapp.findChildren(_Follower):
        shiboken6.delete(follower)
    qapp.setStyleSheet("")
    qapp.setStyle(style)
    qapp.styleHints().unsetColorScheme()
    set_colors(scheme)
    qapp.setPalette(palette)
    qapp.setStyleSheet(sheet)
    for follower in followers:
        follower.setParent(qapp)
        qapp.styleHints().colorSchemeChanged.connect(follower._follow)


def contrast(first, second):
    def luminance(color):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.getRgbF()[:3]]
        return 0.05 + sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted((luminance(first), luminance(second)))
    return light / dark


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    for ink in ("text", "muted", "accent", "health", "danger", "warning", "shared"):
        for ground in ("window", "panel", "inset", "raised", "selection"):
            assert contrast(getattr(scheme, ink), getattr(scheme, ground)) >= 4.5, (ink, ground)
    assert contrast(scheme.on_accent, scheme.accent) >= 4.5


def test_only_the_system_mode_follows_the_desktop(app):
    for mode, expected in (("light", LIGHT), ("system", DARK)):
        apply_theme(app, mode)
        app.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert colors() is expected
        assert app.palette().color(QPalette.ColorRole.Window) == expected.window


def test_an_open_diagram_and_its_icons_change_with_the_theme(app, qtbot):
    def diagram():
        qtbot.addWidget(view := DiagramView())
        view.show_combatant(machine(3))
        view.show()
        return view

    apply_theme(app, "light")
    view, plus = diagram(), icon("add")
    view.grab()
    assert plus.pixmap(48).toImage().pixelColor(24, 24) == LIGHT.text
    apply_theme(app, "dark")
    assert view.viewport().grab().toImage() == diagram().viewport().grab().toImage()
    assert plus.pixmap(48).toImage().pixelColor(24, 24) == DARK.text


def test_a_problem_colours_an_input(app, qtbot):
    apply_theme(app, "dark")
    qtbot.addWidget(field := QLineEdit())
    for problem, color in ((None, DARK.border), ("error", DARK.danger), ("gap", DARK.warning)):
        restyle(field, "problem", problem)
        assert field.grab().toImage().pixelColor(40, 0) == color


def test_icons_are_distinct_and_sharp_at_double_scale(qapp):
    images = [icon(name).pixmap(QSize(16, 16), 2.0).toImage() for name in outlines()]
    assert {image.width() for image in images} == {32}
    assert len({bytes(image.constBits()) for image in images}) == len(images)
    assert {f"module-{name}" for name in get_args(CatalogueId)} <= outlines().keys()
    assert not app_icon().pixmap(64).isNull()


def test_an_altered_copy_of_an_icon_still_draws(qapp):
    copy = QIcon(icon("add"))
    copy.setIsMask(True)
    assert copy.pixmap(16).toImage() == icon("add").pixmap(16).toImage()


def test_kinds_and_states_differ_in_black_and_white(qapp):
    def drawn(kind, state):
        image = QImage(96, 96, QImage.Format.Format_RGB32)
        image.fill(LIGHT.panel)
        with QPainter(image) as painter:
            Marker(kind, state).paint(painter, QRectF(image.rect()), LIGHT)
        return [level < 110 for level in bytes(image.convertToFormat(QImage.Format.Format_Grayscale8).constBits())]

    kinds = ("eye", "canister", "cell", "dish", "weapon", "horn", "plate", "sac", "other")
    marks = [drawn(kind, state) for kind in kinds for state in ("intact", "damaged", "destroyed", "torn")]
    assert min(sum(map(bool.__ne__, a, b)) for a, b in combinations(marks, 2)) > 80


def test_exports_do_not_depend_on_the_theme(app):
    images = []
    for mode in ("light", "dark"):
        apply_theme(app, mode)
        images.append([diagram_image(each, QSize(640, 360)) for each in (machine(5), flexbot(5))])
    assert images[0] == images[1]
    assert images[0][0].size() == QSize(1280, 720)


def test_a_pdf_holds_vectors_and_text(qapp, tmp_path):
    writer = QPdfWriter(str(tmp_path / "diagram.pdf"))
    with QPainter(writer) as painter:
        paint_diagram(painter, QRectF(0, 0, writer.width(), writer.width() / 2), altered(machine(4), 0, hp=3))
    (page,) = PdfReader(tmp_path / "diagram.pdf").pages
    assert not page["/Resources"].get("/XObject")
    assert "BlazeCanister" in "".join(page.extract_text().split())


def printed(combatant, path, height):
    """The diagram's text with no spaces or separators, as wide as a record sheet has it."""
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        paint_diagram(painter, QRectF(0, 0, writer.width(), writer.width() * height), combatant, header=False)
    return squeezed(PdfReader(path).pages[0].extract_text())


def squeezed(text):
    return "".join(normalize("NFKC", text).replace("·", "").split())


@pytest.mark.parametrize("path", sorted(BESTIARY.glob("*.machine.json")), ids=lambda path: path.name)
def test_paper_holds_every_fact_of_a_bundled_machine(qapp, tmp_path, path):
    combatant = spawn(read_document(path))
    text = printed(combatant, tmp_path / "diagram.pdf", 0.34 if len(combatant.parts) <= 4 else 0.42)
    for part in describe(combatant).parts:
        for fact in (part.label, *(line.text for line in part.facts)):
            assert squeezed(fact) in text


def test_paper_too_crowded_for_facts_prints_no_half_of_one(qapp, tmp_path):
    text = printed(machine(24), tmp_path / "diagram.pdf", 0.3)
    assert "BlazeCanister" in text
    assert "…" not in text
