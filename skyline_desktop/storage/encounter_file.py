"""An encounter's file: a journal that each action is added to, at the same cost however long it is."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.history import History
from skyline_desktop.engine.state import Encounter
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.documents import check_version
from skyline_desktop.statblocks.reading import ReadError, read_bytes
from skyline_desktop.storage.encounter_records import FORMAT_VERSION, Codec, Line, Title
from skyline_desktop.storage.files import WriteError, write_atomic

ENDING = ".encounter"
SYNC_AFTER_SECONDS = 0.3
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_TITLE_MARK = b'\n{"is":"title"'


class OutsideChangeError(WriteError):
    """Another program, or a second copy of this one, has changed the file."""


class Journal:
    """Adds lines to a file whose contents it knows, and syncs them to disk soon after on another thread."""

    def __init__(self, path: Path, codec: Codec, whole_bytes: int, seen: os.stat_result) -> None:
        self.path = path
        self._codec = codec
        self._whole_bytes = whole_bytes
        """Where the last complete line ends."""
        self._seen = seen
        self._sync: threading.Timer | None = None
        self.sync_error: WriteError | None = None

    def add(self, line: Line) -> None:
        """After a ``WriteError`` this journal is spent: write the encounter anew."""
        if self.sync_error:
            raise self.sync_error
        data = self._codec.encode(line)
        if self._whole_bytes + len(data) > limits.ENCOUNTER_BYTES:
            raise WriteError(f"{self.path.name} has reached the limit of {limits.ENCOUNTER_BYTES // 2**20} MiB.")
        try:
            # Opened anew each time, so that a file that was replaced or a drive that is gone gets noticed.
            with self.path.open("r+b") as file:
                now = os.fstat(file.fileno())
                if self.differs(now):
                    raise OutsideChangeError(
                        f"{self.path.name} was changed by another program, or by a second copy of this one."
                    )
                try:
                    if now.st_size > self._whole_bytes:
                        file.truncate(self._whole_bytes)
                    file.seek(-1, os.SEEK_END)
                    # A text editor may have taken the last line's end away.
                    data = data if file.read(1) == b"\n" else b"\n" + data
                    file.write(data)
                    file.flush()
                finally:
                    self._seen = os.fstat(file.fileno())
        except OSError as error:
            raise WriteError.because(self.path, error) from None
        self._whole_bytes += len(data)
        if self._sync is None:
            self._sync = threading.Timer(SYNC_AFTER_SECONDS, self._flush)
            self._sync.daemon = True
            self._sync.start()

    def differs(self, now: os.stat_result) -> bool:
        return (now.st_size, now.st_mtime_ns) != (self._seen.st_size, self._seen.st_mtime_ns)

    def _flush(self) -> None:
        self._sync = None
        try:
            with self.path.open("r+b") as file:
                os.fsync(file.fileno())
        except OSError as error:
            self.sync_error = WriteError.because(self.path, error)

    def close(self) -> None:
        if waiting := self._sync:
            waiting.cancel()
            self._flush()


class Stored(NamedTuple):
    title: str
    history: History
    journal: Journal
    warning: str = ""


def write_encounter(path: Path, title: str, history: History) -> Journal:
    codec = Codec()
    data = codec.encode_all(title, history)
    if len(data) > limits.ENCOUNTER_BYTES:
        raise WriteError(f"{path.name} would pass the limit of {limits.ENCOUNTER_BYTES // 2**20} MiB.")
    write_atomic(path, data)
    return Journal(path, codec, len(data), path.stat())


def read_encounter(path: Path) -> Stored:
    """Rebuilds the history from stored outcomes. It never runs the rules, and never writes."""
    seen = None
    with suppress(OSError):
        seen = path.stat()
    data = read_bytes(path, limits.ENCOUNTER_BYTES)
    # A power cut can leave the unsynced end of a file as zeros; a kill can leave its last line unfinished.
    lines = data.partition(b"\0")[0].splitlines(keepends=True)
    title = _read_head(lines[0] if lines else data[:1], path)
    codec, history = Codec(), History(Encounter())
    whole_bytes = len(lines[0])
    for number, text in enumerate(lines[1:], 2):
        try:
            if text.strip() and not text.lstrip().startswith(b"//"):
                line = codec.decoder.decode(text)
                codec.replay(line, history)
                title = line.title if isinstance(line, Title) else title
        except (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError, SkylineError) as error:
            if number == len(lines) and not text.endswith(b"\n") and type(error) is msgspec.DecodeError:
                break
            cause = "it refers to something that is not in the file" if isinstance(error, LookupError) else str(error)
            raise ReadError(f"{path.name}, line {number}: the encounter is damaged: {cause}.", number) from None
        whole_bytes += len(text)
        if len(history.state.combatants) > limits.COMBATANTS:
            raise ReadError(f"{path.name}: it has more than the limit of {limits.COMBATANTS} combatants.")
    warning = f"{path.name} was cut short. It opens at its last whole action." if whole_bytes < len(data) else ""
    return Stored(title, history, Journal(path, codec, whole_bytes, seen or path.stat()), warning)


def _read_head(first_line: bytes, path: Path) -> str:
    if not first_line.strip():
        raise ReadError(f"{path.name}: the file is empty.")
    head = None
    with suppress(ValueError, RecursionError):
        head = msgspec.json.decode(first_line.removeprefix(_BYTE_ORDER_MARK))
    if not isinstance(head, dict) or str(head.get("kind")).lower() != "encounter":
        raise ReadError(f"{path.name}: this is not an encounter file, which has one JSON record to a line.")
    check_version(head, path.name, FORMAT_VERSION)
    return str(head.get("title") or path.stem)


def read_title(path: Path) -> str:
    """Without the cost of the history, for a list of encounters."""
    data = read_bytes(path, limits.ENCOUNTER_BYTES)
    title = _read_head(data[: data.find(b"\n") + 1 or None], path)
    renamed = data.rfind(_TITLE_MARK) + 1
    with suppress(ValueError):
        return msgspec.json.decode(data[renamed : data.index(b"\n", renamed)], type=Title).title if renamed else title
    return title
