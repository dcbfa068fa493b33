"""What both fronts share: every export format, drawn ones included, and names for their files. Imports no Qt."""

from typing import TYPE_CHECKING

from skyline_desktop.formats import registry
from skyline_desktop.formats.names import Names
from skyline_desktop.formats.registry import Listed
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


class FileNames:
    """Gives safe names. No two are the same, even to a disk that ignores case."""

    def __init__(self) -> None:
        self._by_ending: dict[str, Names] = {}

    def next(self, file: "ExportedFile") -> str:
        return self._by_ending.setdefault(file.ending, Names("-")).unused(file_stem(file.title)) + file.ending
