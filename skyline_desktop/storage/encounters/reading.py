"""Reads an encounter's file, as far as it is sound. It never runs the rules, and never writes."""

import re
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model.changes import MovingState
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import check_version
from skyline_desktop.statblocks.reading.files import FENCE, ReadError, decode_text, parse_json, read_bytes
from skyline_desktop.storage.encounters.checks import check_change, check_names
from skyline_desktop.storage.encounters.journal import Journal, Size
from skyline_desktop.storage.encounters.records import (
    FORMAT_VERSION,
    Block,
    Codec,
    Cursor,
    Line,
    Origin,
    Picture,
    Start,
    Title,
    Worked,
    head_line,
)
from skyline_desktop.storage.migrations.encounter_1 import migrate_encounter

_NO_RECORD = re.compile(rb"\s*(?:/\*.*?\*/\s*|(?!))*+(?://.*)?")
_HEAD = re.compile(rb"\s*+(?:(?://[^\n]*+|/\*.*?\*/)\s*+|(?!))*+([^\n]*+)\n?")
_TITLE_MARK = re.compile(rb'"is" *: *"(?i:title)"')
_DAMAGE = (SkylineError, msgspec.DecodeError, ValueError, LookupError)
_MOST_TRIES = 4
"""Going back past one damaged line may bring an undone step that is damaged too into force."""


class Stored(NamedTuple):
    title: str
    history: History
    journal: Journal
    warning: str = ""
    """Why the end of the file was left out, if it was."""


class _DamageError(ReadError):
    """``line`` is the first that can't be used."""


class _Reading:
    """Sorts out which steps still stand before any is applied, so that undo and redo cost nothing to read."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.codec = Codec()
        self.start: Encounter | None = None
        self.steps: list[Step] = []
        self.set_aside: deque[list[Step]] = deque(maxlen=limits.LINES_SET_ASIDE)
        self.line_numbers: list[int] = []
        self.cursor = 0
        self.number = 1
        """The line that is being read or checked."""

    def take(self, line: Line) -> None:
        if type(line) is Step:
            if self.start is None:
                raise ValueError("a step comes before the start")
            if self.cursor < len(self.steps):
                self.set_aside.append(self.steps)
                self.steps = self.steps[: self.cursor]
            self.steps.append(line)
            self.line_numbers[self.cursor :] = [self.number]
            self.cursor += 1
        elif isinstance(line, Cursor):
            if not 0 <= line.at <= len(self.steps):
                raise ValueError(f"there is no step {line.at}")
            self.cursor = line.at
        elif isinstance(line, Block | Worked | Picture):
            self.codec.take_in(line)
        elif isinstance(line, Title):
            self.title = line.title
        elif isinstance(line, Start):
            if self.start is not None:
                raise ValueError("it has a second start")
            moving = MovingState(Encounter())
            moving.forward(line.change)
            check_change(moving, line.change)
            self.start = moving.state()

    def history(self, start: Encounter) -> History:
        history = History(start)
        history.steps, history.set_aside = self.steps, list(self.set_aside)
        self.number = self.line_numbers[0] if self.steps else self.number
        history.move_to(len(self.steps), self._check)
        history.move_to(self.cursor)
        check_names(history.state)
        return history

    def _check(self, position: int, after: MovingState) -> None:
        check_change(after, self.steps[position].change)
        self.number = self.line_numbers[min(position + 1, len(self.steps) - 1)]


def read_encounter(path: Path) -> Stored:
    """Rebuilds the history from stored outcomes, up to any line that is damaged or cut off."""
    data = read_bytes(path, limits.ENCOUNTER_BYTES)
    text = _as_utf8(data, path)
    title, start, version = _read_head(text, path)
    # A power cut can leave the unsynced end of a file as zeros; a kill can leave its last line unfinished.
    sound = _without_unfinished_line(text.partition(b"\0")[0])
    size = Size().plus(sound)
    if limit := size.limit_passed():
        raise ReadError(f"{path.name}: the file is past {limit}.")
    is_cut_short = len(sound) < len(text)
    if version == 1:
        sound = migrate_encounter(sound, start)
        start, size = _read_head(sound, path)[1], Size().plus(sound)
    damage: list[_DamageError] = []
    while True:
        try:
            reading, history = _read_lines(sound, start, title, path)
            break
        except _DamageError as error:
            damage.append(error)
            if len(damage) == _MOST_TRIES or not error.line:
                raise damage[0] from None
            sound = b"\n".join(sound.split(b"\n")[: error.line - 1]) + b"\n"
            size = Size().plus(sound)
    warning = ""
    if damage:
        if not history.steps and not history.start.combatants:
            raise damage[0]
        warning = f"{damage[0]} It opens at the last good step before that."
    elif is_cut_short:
        warning = f"{path.name} was cut short. It opens at its last whole action."
    journal = Journal(path, reading.codec, sound, size, None if sound == data else data)
    return Stored(reading.title, history, journal, warning)


def _read_lines(data: bytes, start: int, title: str, path: Path) -> tuple[_Reading, History]:
    reading, edited = _Reading(title), data[:start].replace(b"\r", b"") != head_line(title)
    decode_own = reading.codec.decode_own
    try:
        for reading.number, text in enumerate(data[start:].split(b"\n"), data.count(b"\n", 0, start) + 1):
            line = decode_own(text.removesuffix(b"\r"))
            if line is None and text.strip():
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
        fault = ReadError if reading.start is None else _DamageError
        raise fault(f"{path.name}, line {reading.number}: it is damaged: {cause}.", reading.number) from None
    if edited:
        history.origin = Origin(data, reading.codec.copy(), reading.title, tuple(history.steps), history.cursor)
    return reading, history


def _as_utf8(data: bytes, path: Path) -> bytes:
    """Bytes that are no text pass through, so that they cost only their own line and those after it."""
    return decode_text(data, path.name, "surrogateescape").encode(errors="surrogateescape")


def _without_unfinished_line(data: bytes) -> bytes:
    trimmed = data.rstrip()
    start = trimmed.rfind(b"\n") + 1
    try:
        msgspec.json.decode(trimmed[start:], type=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        if start and "truncated" in str(error):
            return data[:start]
    return data


def _read_head(data: bytes, path: Path) -> tuple[str, int, int]:
    """The title, where the lines after the head start, and the format version."""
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
    version = check_version({"format_version": 1} | fields, path.name, FORMAT_VERSION)
    return str(fields.get("title") or path.stem), found.end(), version


def read_title(path: Path) -> str:
    """Without the cost of the history, for a list of encounters."""
    data = _as_utf8(read_bytes(path, limits.ENCOUNTER_BYTES), path)
    title, start, _ = _read_head(data, path)
    data = data.partition(b"\0")[0]
    for mark in reversed(list(_TITLE_MARK.finditer(data, start))[-100:]):
        text = data[data.rfind(b"\n", 0, mark.start()) + 1 : data.find(b"\n", mark.end()) + 1 or None]
        with suppress(*_DAMAGE):
            if isinstance(line := Codec().decode_edited(text), Title):
                return line.title
    return title
