"""What both fronts share: every export format, drawn ones included, and names for their files. Imports no Qt."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from skyline_desktop.formats import registry
from skyline_desktop.formats.registry import Listed
from skyline_desktop.statblocks.vocabulary import unused
from skyline_desktop.storage.files import file_stem

if TYPE_CHECKING:
    from skyline_desktop.formats.base import ExportedFile, Format


def _pdf() -> "Format":
    from skyline_desktop.drawing.pages.booklet import FORMAT

    return FORMAT


def _png() -> "Format":
    from skyline_desktop.drawing.pages.picture import FORMAT

    return FORMAT


DRAWN = {"pdf": Listed("Record sheet (PDF)", _pdf), "png": Listed("Picture (PNG)", _png)}
"""These need a QGuiApplication."""
FORMATS = DRAWN | registry.FORMATS


def file_names(files: Iterable["ExportedFile"]) -> list[str]:
    """A safe name for each. No two are the same, even to a disk that ignores case."""
    taken: dict[str, set[str]] = {}
    names = []
    for file in files:
        stems = taken.setdefault(file.ending, set())
        stem = unused(file_stem(file.title), stems, "-")
        stems.add(stem.casefold())
        names.append(stem + file.ending)
    return names
