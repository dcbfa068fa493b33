"""Names for exported files."""

from typing import TYPE_CHECKING

from skyline_desktop.formats.names import Names
from skyline_desktop.storage.files import file_stem

if TYPE_CHECKING:
    from skyline_desktop.formats.base import ExportedFile


class FileNames:
    """Gives safe names. No two are the same, even to a disk that ignores case."""

    def __init__(self) -> None:
        self._by_ending: dict[str, Names] = {}

    def next(self, file: "ExportedFile") -> str:
        return self._by_ending.setdefault(file.ending, Names("-")).unused(file_stem(file.title)) + file.ending
