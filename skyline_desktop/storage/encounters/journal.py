"""An encounter's file: a journal that each action is added to, at the same cost however long it is."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.engine.history import History
from skyline_desktop.storage.encounters.records import Codec, Line, Origin
from skyline_desktop.storage.files import WriteError, sync_to_drive, when_free, write_atomic
from skyline_desktop.storage.originals import keep_original

SYNC_AFTER_SECONDS = 0.3


class Size(NamedTuple):
    """Counted before parsing, since a file of bare brackets would take gigabytes as lists."""

    length: int = 0
    lines: int = 0
    values: int = 0

    def plus(self, data: bytes) -> "Size":
        values = len(data) - len(data.translate(None, b",[{"))
        return Size(self.length + len(data), self.lines + data.count(b"\n"), self.values + values)

    def limit_passed(self) -> str:
        if self.length > limits.ENCOUNTER_BYTES:
            return f"the limit of {limits.ENCOUNTER_BYTES // 2**20} MiB"
        if self.lines > limits.ENCOUNTER_LINES:
            return f"the limit of {limits.ENCOUNTER_LINES:,} lines"
        if self.values > limits.ENCOUNTER_VALUES:
            return f"the limit of {limits.ENCOUNTER_VALUES:,} values"
        return ""


class SpentError(WriteError):
    """Trying again won't help: the encounter has to go on in another file."""


class OutsideChangeError(SpentError):
    """Another program, or a second copy of this one, has changed what the file holds."""


class Journal:
    """Adds lines to a file whose contents it knows, and syncs them to disk soon after on another thread.

    ``content`` is what the file should hold. Where it holds something else, such as a damaged end, that is
    ``original``: the first write keeps it for good and then replaces it.
    """

    def __init__(self, path: Path, codec: Codec, content: bytes, size: Size, original: bytes | None = None) -> None:
        self.path = path
        self._codec = codec
        self._content = bytearray(content)
        self._size = size
        self._original = original
        self._written = len(content)
        """How much of the content the file has been given."""
        self._stamp: tuple[int, int] | None = None
        """The file's size and time after our last write. While they stand, it need not be read to be compared."""
        self._sync: threading.Timer | None = None
        self._sync_failed = False
        self._spent: SpentError | None = None

    @property
    def behind(self) -> bool:
        """Whether the file lacks lines, or may lack them."""
        return self._written < len(self._content) or self._sync_failed or self._spent is not None

    @property
    def content(self) -> bytes:
        return bytes(self._content)

    def add(self, *lines: Line) -> None:
        """Raises ``WriteError``. The lines are then owed, and go in with the next or with ``catch_up``."""
        # Only the first failure is waited out, so that a file that stays busy does not slow every action.
        patient = not self.behind
        data = b"".join(map(self._codec.encode, lines))
        # A text editor may have taken the last line's end away.
        if not self._content.endswith(b"\n"):
            data = b"\n" + data
        self._content += data
        self._size = self._size.plus(data)
        if limit := self._size.limit_passed():
            self._spent = SpentError(f"{self.path.name} has reached {limit}.")
        self.catch_up(patient=patient)

    def catch_up(self, *, patient: bool = False) -> None:
        """Writes whatever the file lacks. Raises ``WriteError``."""
        if self._spent:
            raise self._spent
        try:
            if not (when_free(self._append, self.path) if patient else self._append()):
                self._rewrite()
        except OSError as error:
            raise WriteError.because(self.path, error) from None
        except SpentError as error:
            self._spent = error
            raise
        self._written = len(self._content)
        if self._sync is None:
            self._sync = sync = threading.Timer(SYNC_AFTER_SECONDS, self._flush)
            sync.daemon = True
            sync.start()

    def _append(self) -> bool:
        """False if the file has to be written whole, which then loses nothing."""
        try:
            # Opened anew each time, so that a file that was replaced or a drive that is gone gets noticed.
            file = self.path.open("r+b", buffering=0)
        except FileNotFoundError:
            return False
        with file:
            if _stamp_of(file.fileno()) != self._stamp:
                held = file.read(limits.ENCOUNTER_BYTES + 1)
                # A sync tool may have put back an earlier state, which is the start of this one.
                if held != self._original and not self._content.startswith(held):
                    raise OutsideChangeError(
                        f"{self.path.name} was changed by another program, or by a second copy of this one."
                    )
                if len(held) != self._written:
                    return False
            if self._original is not None or self._sync_failed:
                return False
            file.seek(self._written)
            owed = self._content[self._written :]
            try:
                while owed:
                    del owed[: file.write(owed)]
            except OSError:
                with suppress(OSError):
                    file.truncate(self._written)
                raise
            self._stamp = _stamp_of(file.fileno())
        return True

    def _rewrite(self) -> None:
        if self._original is not None:
            keep_original(self.path, self._original)
        write_atomic(self.path, bytes(self._content))
        self._original, self._stamp, self._sync_failed = None, None, False

    def _flush(self) -> None:
        self._sync = None
        try:
            with when_free(lambda: self.path.open("r+b"), self.path) as file:
                sync_to_drive(file.fileno())
        except OSError:
            self._sync_failed = True

    def close(self) -> None:
        if waiting := self._sync:
            waiting.cancel()
            self._flush()

    def remove(self) -> None:
        """Deletes a file that has served its purpose, unless someone else has since added to it."""
        self.close()
        with suppress(OSError):
            if self._content.startswith(self.path.read_bytes()):
                self.path.unlink()


def _stamp_of(descriptor: int) -> tuple[int, int]:
    status = os.fstat(descriptor)
    return status.st_size, status.st_mtime_ns


def encounter_bytes(title: str, history: History) -> tuple[bytes, Codec]:
    """A whole file, and the codec that can add to it."""
    if isinstance(history.origin, Origin):
        return history.origin.continued(title, history)
    codec = Codec()
    return codec.encode_all(title, history), codec


def write_encounter(path: Path, title: str, history: History) -> Journal:
    data, codec = encounter_bytes(title, history)
    size = Size().plus(data)
    if limit := size.limit_passed():
        raise WriteError(f"{path.name} would pass {limit}.")
    write_atomic(path, data)
    return Journal(path, codec, data, size)
