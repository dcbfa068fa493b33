"""Keeps an editor's unsaved work as a recovery draft, away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import WriteError
from skyline_desktop.storage.library.recovery import Draft, DraftKeeper

Unsaved = tuple[Document, Path | None, str | None, str | None]
"""The arguments of ``DraftKeeper.keep``."""
_KEEP_AFTER_MS = 700
# One thread for all editors, so that writes and removals happen in the order asked.
_WRITER = ThreadPoolExecutor(1, "recovery drafts")


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, unsaved: Callable[[], Unsaved | None], recovered: Draft | None, parent: QObject) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self._keeper = DraftKeeper(recovered)
        self._last: Future[None] | None = None
        self._has_draft = recovered is not None
        self._kept: Unsaved | None = None
        self._warned = False
        self._due = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._due.timeout.connect(self._catch_up)

    def touch(self) -> None:
        """Steady typing does not put the draft off."""
        if not self._due.isActive():
            self._due.start()

    def discard(self) -> None:
        self._due.stop()
        if self._has_draft:
            self._has_draft, self._kept = False, None
            _WRITER.submit(self._keeper.discard).result()

    def close(self, *, keeping: bool) -> None:
        """Leaves any draft for the next start to offer. Raises ``WriteError`` if it could not be written."""
        unsaved = self._unsaved() if keeping else None
        if unsaved is None:
            self.discard()
        else:
            self._has_draft = True
            _WRITER.submit(self._keeper.keep, *unsaved).result()
            self._keeper.release()
        self._due.stop()

    def _catch_up(self) -> None:
        if self._last and not self._last.done():
            self._due.start()
            return
        if self._last:
            self._report(self._last)
            self._last = None
        unsaved = self._unsaved()
        if unsaved is None:
            self.discard()
        elif unsaved != self._kept:
            self._kept, self._has_draft = unsaved, True
            self._last = _WRITER.submit(self._keeper.keep, *unsaved)
            # Once more, to hear how it went.
            self._due.start()

    def _report(self, write: Future[None]) -> None:
        try:
            write.result()
        except WriteError as error:
            if not self._warned:
                self.failed.emit(f"No recovery draft could be kept. {error}")
            self._warned = True
