"""Keeps an editor's unsaved work as a recovery copy, away from the window's thread."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.library.recovery import RecoveryCopy, RecoveryKeeper
from skyline_desktop.ui.jobs import JobRunner

Unsaved = tuple[Document, Path | None, str | None, str | None]
"""The arguments of ``RecoveryKeeper.keep``."""
_KEEP_AFTER_MS = 700


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, unsaved: Callable[[], Unsaved | None], recovered: RecoveryCopy | None, parent: QObject) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self._keeper = RecoveryKeeper(recovered)
        self._writer = JobRunner(self)
        self._writer.finished.connect(self._report)
        self._has_copy = recovered is not None
        self._kept: Unsaved | None = None
        self._warned = False
        self._due = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._due.timeout.connect(self._catch_up)

    def touch(self) -> None:
        """Steady typing does not put the copy off."""
        if not self._due.isActive():
            self._due.start()

    def discard(self) -> None:
        self._due.stop()
        if self._has_copy:
            self._has_copy, self._kept = False, None
            self._writer.wait()
            self._keeper.discard()

    def close(self, *, keeping: bool) -> None:
        """Leaves any copy for the next start to offer. Raises ``WriteError`` if it could not be written."""
        unsaved = self._unsaved() if keeping else None
        if unsaved is None:
            self.discard()
        else:
            self._has_copy = True
            self._writer.wait()
            self._keeper.keep(*unsaved)
            self._keeper.release()
        self._due.stop()

    def _catch_up(self) -> None:
        if self._writer.busy:
            self._due.start()
            return
        unsaved = self._unsaved()
        if unsaved is None:
            self.discard()
        elif unsaved != self._kept:
            self._kept, self._has_copy = unsaved, True
            self._writer.start(self._keeping(unsaved))

    def _keeping(self, unsaved: Unsaved) -> Iterator[None]:
        self._keeper.keep(*unsaved)
        yield

    def _report(self, error: SkylineError | None) -> None:
        if error and not self._warned:
            self._warned = True
            self.failed.emit(f"No recovery copy could be kept. {error}")
