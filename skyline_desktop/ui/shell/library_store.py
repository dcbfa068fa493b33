"""The library as every screen sees it: ``workspace.library``."""

import os
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import make_folder
from skyline_desktop.storage.folders import cache_folder, library_folder
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.index import Change, examinations, look_at, sweep, write_cache
from skyline_desktop.storage.library.names import is_listed
from skyline_desktop.storage.library.rows import Entry, bundled_entries, read_block
from skyline_desktop.ui.jobs import JobRunner

# File watchers miss edits made in place and anything on a network drive, so the folders are looked over instead.
_SWEEP_EVERY_MS = 1000
_REST_PER_SWEEP = 20
_LONGEST_REST_MS = 30_000
# Examining imports the models, which must wait until the window has been painted.
_EXAMINE_AFTER_MS = 300
_EXAMINED_AT_A_TIME = 5000
_ANNOUNCE_EVERY_SECONDS = 0.3


class LibraryStore(QObject):
    changed = Signal()
    """``entries``, ``folders`` or ``loading`` is different."""
    added = Signal(object)
    """The Paths that ``add`` or ``add_many`` has just made."""
    folders_chosen = Signal()
    """The user has changed ``added_folders``."""

    def __init__(self, added_folders: Iterable[Path], parent: QObject) -> None:
        super().__init__(parent)
        self.own_folder = library_folder()
        self.added_folders = list(added_folders)
        self.loading = True
        """The user's folders have not all been listed yet."""
        self._cache = cache_folder() / "library-index.json"
        self._bundled = bundled_entries()
        self._rows: dict[str, Entry] = {}
        self._entries: list[Entry] | None = None
        self._unannounced = self._uncached = self._swept = False
        self._announced = self._job_started = time.monotonic()
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._take)
        self._runner.finished.connect(self._job_finished)
        self._next_job = QTimer(self, singleShot=True)
        self._next_job.timeout.connect(self._start_job)
        self._next_job.start(0)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.applicationStateChanged.connect(self._come_back)

    @property
    def entries(self) -> list[Entry]:
        """Bundled blocks first; unreadable files have a ``cause``. A new list after each change: don't alter it."""
        if self._entries is None:
            self._entries = [*self._bundled, *self._rows.values()]
        return self._entries

    @property
    def folders(self) -> list[Path]:
        return [self.own_folder, *self.added_folders]

    @property
    def unexamined(self) -> int:
        """How many rows don't know yet whether they are drafts."""
        return sum(not entry.examined for entry in self._rows.values())

    def read(self, entry: Entry) -> Document:
        """A fresh copy. Raises ``SkylineError``."""
        return read_block(entry.path)

    def add(self, document: Document) -> Path:
        """A new file, overwriting nothing. Raises ``WriteError``."""
        return self.add_many([document])[0]

    def add_many(self, documents: Iterable[Document]) -> list[Path]:
        """Those written before a ``WriteError`` stay."""
        folder = make_folder(self.own_folder)
        paths: list[Path] = []
        try:
            for document in documents:
                paths.append(BlockFile.create(folder, document).path)
        finally:
            self.refresh(*paths)
            self.added.emit(paths)
        return paths

    def refresh(self, *paths: Path) -> None:
        """These files were saved, made or removed just now. Any that lie outside the library are ignored."""
        roots = tuple(f"{str(folder).rstrip(os.sep)}{os.sep}" for folder in self.folders)
        files = [file for file in map(os.path.abspath, paths) if file.startswith(roots) and is_listed(Path(file).name)]
        self._take([Change(file, self._rows.get(file), look_at(file)) for file in files])
        self._announce()

    def rescan(self) -> None:
        """Looks over all the folders now, and not in a second or two."""
        self._runner.cancel()
        self._swept = False
        self._next_job.start(0)

    def set_added_folders(self, folders: Iterable[Path]) -> None:
        wanted = dict.fromkeys(Path(os.path.normpath(folder.absolute())) for folder in folders)
        self.added_folders = [folder for folder in wanted if folder != self.own_folder]
        self.folders_chosen.emit()
        self.loading = self._unannounced = True
        self.rescan()
        self._announce()

    def _come_back(self, state: Qt.ApplicationState) -> None:
        """The user may have been editing files in another program."""
        if state == Qt.ApplicationState.ApplicationActive and not (self._runner.busy or self.unexamined):
            self.rescan()

    def _start_job(self) -> None:
        """Sweeps take turns with examining, so that outside changes still appear while a large library is new."""
        waiting = (entry for entry in self._rows.values() if not entry.examined)
        batch = list(islice(waiting, _EXAMINED_AT_A_TIME)) if self._swept else []
        self._swept, self._job_started = not batch, time.monotonic()
        if batch:
            self._runner.start(examinations(batch))
        else:
            to_cache = list(self._rows.values()) if self._uncached else None
            self._uncached = False
            cache = self._cache
            changes = sweep(self.folders, dict(self._rows), cache if self.loading else None)
            self._runner.start(_then_cache(changes, cache, to_cache))

    def _job_finished(self, error: SkylineError | None) -> None:
        was_loading, self.loading = self.loading, False
        self._unannounced |= was_loading
        if self.unexamined and not error:
            spent_ms = int(1000 * (time.monotonic() - self._job_started))
            self._next_job.start(max(0, _EXAMINE_AFTER_MS - spent_ms) if was_loading else 0)
        else:
            # However large or slow the folders, looking over them takes little of the computer's time.
            spent = time.monotonic() - self._job_started if self._swept and not was_loading else 0
            self._next_job.start(min(max(_SWEEP_EVERY_MS, int(1000 * spent * _REST_PER_SWEEP)), _LONGEST_REST_MS))
        self._announce()
        if error:
            raise error

    def _take(self, changes: list[Change]) -> None:
        for file, old, new in changes:
            if self._rows.get(file) is not old or new == old:
                continue
            if new is None:
                del self._rows[file]
            else:
                self._rows[file] = new
            self._entries = None
            # Most rows come back from being examined just as they were listed.
            self._unannounced |= old is None or new != replace(old, examined=True)
            # Rows that came from the cache need not go back into it.
            self._uncached |= old is not None
        if time.monotonic() - self._announced > _ANNOUNCE_EVERY_SECONDS:
            self._announce()

    def _announce(self) -> None:
        if self._unannounced:
            self._unannounced = False
            self.changed.emit()
            self._announced = time.monotonic()


def _then_cache(changes: Iterator[Change | None], cache: Path, rows: list[Entry] | None) -> Iterator[Change | None]:
    yield from changes
    if rows is not None:
        write_cache(cache, rows)
