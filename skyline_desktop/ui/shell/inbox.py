"""Hands a second start, and its files, to the app that is already running, through a folder that it watches.

Two windows on one home would each play their own copy of a fight.
"""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from skyline_desktop.storage.folders import cache_folder

_ANSWER_SECONDS = 5
_ANY_PROCESS = -1


class Inbox(QObject):
    """A request is a file of paths. Whoever deletes it opens them: the running app, or a sender tired of waiting."""

    received = Signal(object)
    """A list of Paths."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._folder = cache_folder() / "inbox"
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = QLockFile(str(self._folder / "running.lock"))
        # It is stale only when its process is gone, however old it is.
        self._lock.setStaleLockTime(0)

    def _claim(self) -> bool:
        """Marks this app as the one that runs. False if another has."""
        if self._lock.isLocked() or not self._folder.is_dir():
            return True
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def hand_over(self, files: Sequence[Path]) -> bool:
        """Whether another app came forward, and took them. One that hangs does not keep the user from their files."""
        if self._claim():
            return False
        if sys.platform == "win32":
            import ctypes

            # Only the program that the user has just started may bring a window forward, or allow it.
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        request = self._folder / f"{time.time_ns()}-{os.getpid()}.request"
        unfinished = request.with_suffix(".tmp")
        try:
            unfinished.write_bytes(b"\0".join(os.fsencode(file.absolute()) for file in files))
            unfinished.rename(request)
        except OSError:
            return False
        give_up = time.monotonic() + _ANSWER_SECONDS
        # The other app may have been on its way out.
        while request.exists() and time.monotonic() < give_up and not self._claim():
            time.sleep(0.02)
        with suppress(OSError):
            request.unlink()
            return False
        return True

    def listen(self) -> None:
        if self._folder.is_dir():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._collect)
            self._collect()

    def _collect(self) -> None:
        # The app that held the lock may have just ended.
        self._claim()
        for request in sorted(self._folder.glob("*.request")):
            try:
                names = os.fsdecode(request.read_bytes()).split("\0")
                request.unlink()
            except (OSError, UnicodeError):
                continue
            self.received.emit([Path(name) for name in names if name])
