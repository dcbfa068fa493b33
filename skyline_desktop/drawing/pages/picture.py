"""A stat block as one picture, to post."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from skyline_desktop.drawing.diagram.compose import HINTS
from skyline_desktop.drawing.pages.flow import Placed, paint_all, two_columns, typeset
from skyline_desktop.drawing.pages.png import png_bytes
from skyline_desktop.drawing.pages.record import diagram_of, drawn_losses
from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.formats.base import ExportError, Format, Subject

_WIDTH, _TALLEST = 1600, 16_000
_MARGIN, _BAND, _TYPE, _GAP = 48, 8, 26, 11


def sheet_image(subject: Subject) -> QImage:
    """Always in the light colours, so that it is the same whoever makes it."""
    setter, sheet, width = Typesetter(LIGHT, _TYPE), subject.sheet, _WIDTH - 2 * _MARGIN
    placed: list[Placed] = []
    y = _MARGIN * 0.75
    for piece in (typeset(setter, setter.heading(sheet), width), diagram_of(subject, width, tight=True)):
        if piece is not None:
            placed.append(Placed(piece, _MARGIN, y))
            y += piece.height + _GAP
    column = (width - 4 * _GAP) / 2
    texts = [typeset(setter, html, column) for html in setter.body(sheet)]
    columns = two_columns(texts, _TALLEST - y - _MARGIN, width - column, _GAP)
    if columns.rest:
        raise ExportError(f"{sheet.title} is too long for one picture. Export it as a PDF.")
    placed += (Placed(text, _MARGIN + x, y + down) for text, x, down in columns.placed)
    image = QImage(_WIDTH, math.ceil(y + columns.height + _MARGIN * 0.75), QImage.Format.Format_RGB32)
    image.fill(LIGHT.panel)
    with QPainter(image) as painter:
        painter.setRenderHints(HINTS)
        for top in (0, image.height() - _BAND):
            painter.fillRect(QRectF(0, top, _WIDTH, _BAND), LIGHT.accent)
        paint_all(painter, placed)
    return image


def _write(subjects: Iterable[Subject]) -> bytes:
    (subject,) = subjects
    return png_bytes(sheet_image(subject))


FORMAT = Format(
    ".png",
    _write,
    lambda subject: (*drawn_losses(subject), "The text can't be selected, searched or read aloud."),
    "Attach the picture to a post, or copy it and paste it into a chat.",
    many="separate",
)
