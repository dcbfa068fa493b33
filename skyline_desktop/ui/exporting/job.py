"""Goes through many stat blocks with progress and Cancel, and saves their files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from skyline_desktop.drawing.pages.outputs import FileNames
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import ExportedFile
from skyline_desktop.formats.importing import import_file
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import write_atomic
from skyline_desktop.ui.widgets import ask

Source = Document | Path
_REPLACE, _KEEP_BOTH = "Replace", "Keep both"
_SHOW_AFTER_MS = 100


class CancelledError(Exception):
    """The user has stopped the export."""


def read_source(source: Source) -> list[Document]:
    return import_file(source).documents if isinstance(source, Path) else [source]


class Job:
    """A context for one pass over the sources. Pages are drawn with the window's caches, so it stays on its thread."""

    def __init__(self, sources: Sequence[Source], doing: str, parent: QWidget | None) -> None:
        self._sources = sources
        self.count = 0
        self.unread: list[str] = []
        self._progress = QProgressDialog(f"{doing} {len(sources):,} stat blocks…", "Cancel", 0, len(sources), parent)
        self._progress.setWindowTitle(doing)
        self._progress.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._progress.setMinimumDuration(_SHOW_AFTER_MS)
        self._progress.setAutoReset(False)

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._progress.reset()
        self._progress.deleteLater()

    def documents(self) -> Iterator[Document]:
        """Raises CancelledError. A file that can't be read is noted in ``unread``, and never stops the rest."""
        for done, source in enumerate(self._sources):
            self._report(done)
            try:
                documents = read_source(source)
            except SkylineError as error:
                self.unread.append(str(error))
                continue
            self.count += len(documents)
            yield from documents
        self._report(len(self._sources))

    def _report(self, done: int) -> None:
        if len(self._sources) > 1:
            self._progress.setValue(done)
            if self._progress.isVisible():
                QCoreApplication.processEvents()
        if self._progress.wasCanceled():
            raise CancelledError


class Saver:
    """Writes files to a folder, or one to a path. It asks once what to do about files that are already there."""

    def __init__(self, place: Path, parent: QWidget, *, is_folder: bool) -> None:
        self.folder = place if is_folder else place.parent
        self.saved: list[Path] = []
        self._name = None if is_folder else place.name
        self._parent = parent
        self._names = FileNames()
        self._answer: str | None = None

    def save(self, file: ExportedFile) -> None:
        path = self.folder / (self._name or self._names.next(file))
        if _occupied(path) and self._ask(path) == _KEEP_BOTH:
            if self._name:
                file = file._replace(title=self._name.removesuffix(file.ending))
            while _occupied(path):
                path = self.folder / self._names.next(file)
        if path.is_symlink() and not self._name:
            raise SkylineError(f"{path.name} is a link, so replacing it would change a file elsewhere.")
        write_atomic(path, file.data)
        self.saved.append(path)

    def _ask(self, path: Path) -> str:
        others = "" if self._name else " Your answer holds for the other files too."
        question = f"{path.name} is already in {self.folder}.{others}"
        self._answer = self._answer or ask(self._parent, question, _KEEP_BOTH, _REPLACE)
        if self._answer is None:
            raise CancelledError
        return self._answer


def _occupied(path: Path) -> bool:
    return path.is_symlink() or path.exists()
