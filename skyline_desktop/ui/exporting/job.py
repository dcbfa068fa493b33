"""Goes through many stat blocks with progress and Cancel, and saves their files."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.formats.base import ExportedFile
from skyline_desktop.formats.importing import import_file
from skyline_desktop.jobs import Progress
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.export_names import FileNames
from skyline_desktop.storage.files import write_atomic
from skyline_desktop.ui.jobs import CancelledError, on_window_thread, report, run_job
from skyline_desktop.ui.widgets import ask

Source = Document | Path
_REPLACE, _KEEP_BOTH = "Replace", "Keep both"
Result = TypeVar("Result")


def read_source(source: Source) -> list[Document]:
    return import_file(source).documents if isinstance(source, Path) else [source]


class Batch:
    """One pass over the sources."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self.count = 0
        self.unread: list[str] = []

    def run(self, doing: str, parent: QWidget | None, work: Callable[[Iterator[Document]], Result]) -> Result:
        """Gives the documents to ``work``, as a job. Raises ``CancelledError`` or ``SkylineError``."""
        results: list[Result] = []

        def steps() -> Iterator[None]:
            results.append(work(self._documents()))
            yield

        run_job(parent, f"{doing} {counted(len(self._sources), 'stat block')}…", steps(), draws=True)
        if not results:
            raise CancelledError
        return results[0]

    def _documents(self) -> Iterator[Document]:
        """A file that can't be read is noted in ``unread``, and never stops the rest."""
        for done, source in enumerate(self._sources):
            report(Progress(done, len(self._sources)))
            try:
                documents = read_source(source)
            except SkylineError as error:
                self.unread.append(str(error))
                continue
            self.count += len(documents)
            yield from documents
        report(None)


class Saver:
    """Writes a job's files to a folder, or one to a path. It asks once what to do about those already there."""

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
        self._answer = self._answer or on_window_thread(lambda: ask(self._parent, question, _KEEP_BOTH, _REPLACE))
        if self._answer is None:
            raise CancelledError
        return self._answer


def _occupied(path: Path) -> bool:
    return path.is_symlink() or path.exists()
