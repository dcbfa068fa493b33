"""Keeps the library's rows in step with the disk, a file at a time, and caches them between runs."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from skyline_desktop import __version__
from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import batches, parallel_map
from skyline_desktop.statblocks.reading.files import read_bytes
from skyline_desktop.storage.files import make_folder, write_atomic
from skyline_desktop.storage.library.names import is_listed
from skyline_desktop.storage.library.rows import (
    Entry,
    Stamp,
    examine,
    find_files,
    skim,
    stamp_of,
    unreadable,
)

_CACHE_VERSION = 2
_NO_STAMP = (0, 0, 0)
_FEW, _EXAMINED_TOGETHER = 300, 50


class Change(NamedTuple):
    """``old`` is the row that this was worked out from; if that has been replaced meanwhile, this is stale."""

    file: str
    old: Entry | None
    new: Entry | None


class _Cache(msgspec.Struct):
    format_version: int
    release: str
    entries: list[Entry]


def sweep(folders: Iterable[Path], known: Mapping[str, Entry], cache: Path | None = None) -> Iterator[Change | None]:
    """How the folders differ from ``known``. Yields once for every file, so that the caller can pause."""
    cached = _read_cache(cache) if cache else {}
    gone = dict(known)
    for item in find_files(folders, is_listed):
        file = item.path
        try:
            stamp = stamp_of(item.stat())
        except OSError:
            # A link that leads nowhere is listed with its cause.
            if not os.path.lexists(file):
                continue
            stamp = _NO_STAMP
        old = gone.pop(file, None)
        if old and old.stamp == stamp:
            yield None
        elif (remembered := cached.get(file)) and remembered.stamp == stamp:
            yield Change(file, old, remembered)
        else:
            yield Change(file, old, _guarded(skim, file, stamp))
    for file, old in gone.items():
        yield Change(file, old, None)


def examinations(entries: list[Entry]) -> Iterator[Change | None]:
    """Many are shared among the cores. A few are done here, sooner than a worker could start."""
    if len(entries) < _FEW:
        rows: Iterable[Entry] = (_guarded(examine, entry.file, entry.stamp) for entry in entries)
    else:
        files = ((entry.file, entry.stamp) for entry in entries)
        rows = chain.from_iterable(parallel_map(_examine_all, batches(files, _EXAMINED_TOGETHER)))
    for entry, row in zip(entries, rows, strict=True):
        yield Change(entry.file, entry, row)


def _examine_all(files: list[tuple[str, Stamp]]) -> list[Entry]:
    return [_guarded(examine, file, stamp) for file, stamp in files]


def look_at(file: str) -> Entry | None:
    """One file's row, or None if it is gone."""
    try:
        return _guarded(skim, file, stamp_of(Path(file).stat()))
    except OSError:
        return None


def _guarded(reader: Callable[[str, Stamp], Entry], file: str, stamp: Stamp) -> Entry:
    """No file, however strange, stops the rest from loading."""
    try:
        return reader(file, stamp)
    except Exception as error:
        from skyline_desktop.storage.faults import record_fault

        return unreadable(file, stamp, f"{Path(file).name}: {record_fault(error)}")


def write_cache(cache: Path, entries: Iterable[Entry]) -> None:
    """Unreadable files are left out, as the cause may pass. A cache that can't be written is only missed."""
    rows = [entry for entry in entries if not entry.cause and (entry.file.isascii() or entry.file.isprintable())]
    with suppress(SkylineError):
        make_folder(cache.parent)
        write_atomic(cache, msgspec.json.encode(_Cache(_CACHE_VERSION, __version__, rows)))


def _read_cache(cache: Path) -> dict[str, Entry]:
    try:
        stored = msgspec.json.decode(read_bytes(cache), type=_Cache)
    except (SkylineError, msgspec.DecodeError, ValueError, RecursionError):
        return {}
    current = (stored.format_version, stored.release) == (_CACHE_VERSION, __version__)
    return {entry.file: entry for entry in stored.entries} if current else {}
