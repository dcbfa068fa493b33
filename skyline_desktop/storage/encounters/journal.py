"""An encounter's file: a journal that each action is added to, at the same cost however long it is."""

import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.history import Cut, History, Step
from skyline_desktop.engine.state import Encounter
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import check_version
from skyline_desktop.statblocks.reading.files import FENCE, ReadError, parse_json, read_bytes
from skyline_desktop.storage.encounters.checks import check_change, check_names
from skyline_desktop.storage.encounters.records import (
    FORMAT_VERSION,
    Block,
    Codec,
    Cursor,
    Line,
    Origin,
    Start,
    Title,
    Worked,
    head_line,
)
from skyline_desktop.storage.files import WriteError, free_path, write_atomic

ENDING = ".encounter"
SYNC_AFTER_SECONDS = 0.3
_NO_RECORD = re.compile(rb"\s*(?:/\*.*?\*/\s*|(?!))*+(?://.*)?")
_HEAD = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:(?://[^\n]*+|/\*.*?\*/)\s*+|(?!))*+([^\n]*+)\n?")
_TITLE_MARK = re.compile(rb'"is" *: *"(?i:title)"')
_DAMAGE = (SkylineError, msgspec.DecodeError, ValueError, LookupError)


class _Size(NamedTuple):
    """Counted before parsing, since a file of bare brackets would take gigabytes as lists."""

    length: int = 0
    lines: int = 0
    values: int = 0

    def plus(self, data: bytes) -> "_Size":
        values = len(data) - len(data.translate(None, b",[{"))
        return _Size(self.length + len(data), self.lines + data.count(b"\n"), self.values + values)

    def limit_passed(self) -> str:
        if self.length > limits.ENCOUNTER_BYTES:
            return f"the limit of {limits.ENCOUNTER_BYTES // 2**20} MiB"
        if self.lines > limits.ENCOUNTER_LINES:
            return f"the limit of {limits.ENCOUNTER_LINES:,} lines"
        return f"the limit of {limits.ENCOUNTER_VALUES:,} values" if self.values > limits.ENCOUNTER_VALUES else ""


class OutsideChangeError(WriteError):
    """Another program, or a second copy of this one, has changed the file."""


class Journal:
    """Adds lines to a file whose contents it knows, and syncs them to disk soon after on another thread."""

    def __init__(self, path: Path, codec: Codec, whole: _Size, seen: os.stat_result) -> None:
        self.path = path
        self._codec = codec
        self._whole = whole
        """Up to where the last complete line ends."""
        self._seen = seen
        self._sync: threading.Timer | None = None
        self._spent: WriteError | None = None
        self.sync_error: WriteError | None = None

    def add(self, line: Line) -> None:
        """After a ``WriteError`` this journal is spent, as the file lacks a line: write the encounter anew."""
        if failure := self._spent or self.sync_error:
            raise failure
        try:
            self._append(self._codec.encode(line))
        except (OSError, WriteError) as error:
            self._spent = WriteError.because(self.path, error) if isinstance(error, OSError) else error
            raise self._spent from None
        if self._sync is None:
            self._sync = sync = threading.Timer(SYNC_AFTER_SECONDS, self._flush)
            sync.daemon = True
            sync.start()

    def _append(self, data: bytes) -> None:
        end = self._whole.length
        # Opened anew each time, so that a file that was replaced or a drive that is gone gets noticed.
        with self.path.open("r+b", buffering=0) as file:
            now = os.fstat(file.fileno())
            if self.differs(now):
                raise OutsideChangeError(
                    f"{self.path.name} was changed by another program, or by a second copy of this one."
                )
            file.seek(end - 1)
            last, cut_off = file.read(1), file.readall() if now.st_size > end else b""
            # A text editor may have taken the last line's end away.
            data = data if last == b"\n" else b"\n" + data
            grown = self._whole.plus(data)
            if limit := grown.limit_passed():
                raise WriteError(f"{self.path.name} has reached {limit}.")
            if b"\n" in cut_off:
                write_atomic(free_path(self.path.parent, f"{self.path.stem} cut off", ".txt"), cut_off)
            try:
                if cut_off:
                    file.truncate(end)
                    file.seek(end)
                while data:
                    data = data[file.write(data) :]
            except OSError:
                with suppress(OSError):
                    file.truncate(end)
                raise
            finally:
                self._seen = os.fstat(file.fileno())
        self._whole = grown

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
    if isinstance(history.origin, Origin):
        data, codec = history.origin.continued(title, history)
    else:
        codec = Codec()
        data = codec.encode_all(title, history)
    size = _Size().plus(data)
    if limit := size.limit_passed():
        raise WriteError(f"{path.name} would pass {limit}.")
    write_atomic(path, data)
    try:
        return Journal(path, codec, size, path.stat())
    except OSError as error:
        raise WriteError.because(path, error) from None


class _Reading:
    """Sorts out which steps still stand before any is applied, so that undo and redo cost nothing to read."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.codec = Codec()
        self.start: Encounter | None = None
        self.steps: list[Step] = []
        self.line_numbers: list[int] = []
        self.cursor = 0
        self.number = 1
        """The line that is being read or checked."""

    def take(self, line: Line) -> None:
        if type(line) is Step:
            if self.start is None:
                raise ValueError("a step comes before the start")
            self.steps[self.cursor :] = [line]
            self.line_numbers[self.cursor :] = [self.number]
            self.cursor += 1
        elif isinstance(line, Cursor):
            if not 0 <= line.at <= len(self.steps):
                raise ValueError(f"there is no step {line.at}")
            self.cursor = line.at
        elif isinstance(line, Block | Worked):
            self.codec.take_in(line)
        elif isinstance(line, Title):
            self.title = line.title
        elif isinstance(line, Start):
            if self.start is not None:
                raise ValueError("it has a second start")
            cut = Cut(Encounter())
            cut.forward(line.change)
            check_change(cut, line.change)
            self.start = cut.state()

    def history(self, start: Encounter) -> History:
        history = History(start)
        history.steps = self.steps
        self.number = self.line_numbers[0] if self.steps else self.number
        history.move_to(len(self.steps), self._check)
        history.move_to(self.cursor)
        check_names(history.state)
        return history

    def _check(self, position: int, after: Cut) -> None:
        check_change(after, self.steps[position].change)
        self.number = self.line_numbers[min(position + 1, len(self.steps) - 1)]


def read_encounter(path: Path) -> Stored:
    """Rebuilds the history from stored outcomes. It never runs the rules, and never writes."""
    seen = None
    with suppress(OSError):
        seen = path.stat()
    data = read_bytes(path, limits.ENCOUNTER_BYTES)
    title, start = _read_head(data, path)
    # A power cut can leave the unsynced end of a file as zeros; a kill can leave its last line unfinished.
    whole = data.partition(b"\0")[0]
    size = _Size().plus(whole)
    if limit := size.limit_passed():
        raise ReadError(f"{path.name}: the file is past {limit}.")
    reading, edited = _Reading(title), whole[:start].replace(b"\r", b"") != head_line(title)
    lines, first = whole[start:].split(b"\n"), whole.count(b"\n", 0, start) + 1
    decode_own, last = reading.codec.decode_own, first + len(lines) - 1
    try:
        for reading.number, text in enumerate(lines, first):
            line = decode_own(text.removesuffix(b"\r"))
            if line is None and reading.number == last and _is_unfinished(text):
                whole = whole[: len(whole) - len(text)]
                size = _Size().plus(whole)
            elif line is None and text.strip():
                edited = True
                line = None if _NO_RECORD.fullmatch(text) else reading.codec.decode_edited(text)
            if line is not None:
                reading.take(line)
        if reading.start is None:
            raise ValueError("the file ends before the encounter starts")
        history = reading.history(reading.start)
    except _DAMAGE as error:
        cause = "it refers to something that is not in the file" if isinstance(error, LookupError) else str(error)
        # The JSON reader names a line of its own, which is always the first.
        cause = cause.removeprefix(", line 1").removeprefix(": ").rstrip(".")
        raise ReadError(f"{path.name}, line {reading.number}: it is damaged: {cause}.", reading.number) from None
    if edited:
        history.origin = Origin(whole, reading.codec.copy(), reading.title, tuple(history.steps), history.cursor)
    warning = f"{path.name} was cut short. It opens at its last whole action." if len(whole) < len(data) else ""
    return Stored(reading.title, history, Journal(path, reading.codec, size, seen or path.stat()), warning)


def _is_unfinished(last_line: bytes) -> bool:
    try:
        msgspec.json.decode(last_line, type=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        return bool(last_line.strip()) and "truncated" in str(error)
    return False


def _read_head(data: bytes, path: Path) -> tuple[str, int]:
    """The title, and where the lines after the head start."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise ReadError(f"{path.name}: this is not UTF-8 text. If it is text, save it as UTF-8.")
    found = _HEAD.match(data)
    if found is None or not found[1]:
        raise ReadError(f"{path.name}: the file is empty.")
    if found[1].startswith(b"```"):
        raise ReadError(f"{path.name}: {FENCE}.")
    head = None
    with suppress(ValueError, SkylineError):
        head = parse_json(found[1].decode(), path.name) if len(found[1]) < 2**20 else None
    fields = {key.strip().lower(): value for key, value in head.items()} if isinstance(head, dict) else {}
    if str(fields.get("kind")).strip().lower() != "encounter":
        raise ReadError(f"{path.name}: this is not an encounter file, which has one JSON record to a line.")
    check_version(fields, path.name, FORMAT_VERSION)
    return str(fields.get("title") or path.stem), found.end()


def read_title(path: Path) -> str:
    """Without the cost of the history, for a list of encounters."""
    data = read_bytes(path, limits.ENCOUNTER_BYTES)
    title, start = _read_head(data, path)
    data = data.partition(b"\0")[0]
    for mark in reversed(list(_TITLE_MARK.finditer(data, start))[-100:]):
        text = data[data.rfind(b"\n", 0, mark.start()) + 1 : data.find(b"\n", mark.end()) + 1 or None]
        with suppress(*_DAMAGE):
            if isinstance(line := Codec().decode_edited(text), Title):
                return line.title
    return title


def require_replaceable(path: Path) -> None:
    """Raises unless there is nothing at ``path`` but, at most, an encounter that this release can read."""
    with suppress(OSError):
        if path.stat().st_size:
            try:
                read_title(path)
            except ReadError as error:
                raise WriteError(f"{error} It was not replaced: save under another name.") from None
