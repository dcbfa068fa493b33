"""Earlier versions of stat blocks: plain copies in the data folder, a folder for each file."""

import hashlib
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import file_stem, make_folder, write_atomic
from skyline_desktop.storage.folders import versions_folder

NEWEST_KEPT = 30
EARLIER_DAYS_KEPT = 30
BYTES_PER_BLOCK = 64 * 2**20
BYTES_IN_ALL = 256 * 2**20

# What may still be written before all folders are added up again, by versions folder.
_room: dict[Path, int] = {}


class Version(NamedTuple):
    file: Path
    time: datetime
    """When a save replaced it, in local time."""
    size: int

    def read(self) -> Document:
        return read_document(self.file)


def versions_of(path: Path) -> list[Version]:
    """Newest first."""
    return _versions_in(_folder_of(path))


def keep_version(path: Path, data: bytes) -> None:
    """Keeps ``data``, which is about to be replaced at ``path``."""
    folder = make_folder(_folder_of(path))
    # The order must hold even if the clock is coarse or has been set back.
    moment = max([time.time_ns() // 1000, *(int(each.file.stem) + 1 for each in _versions_in(folder)[:1])])
    write_atomic(folder / f"{moment}.json", data)
    versions = _versions_in(folder)
    last_of_day = {version.time.date(): version for version in reversed(versions[NEWEST_KEPT:])}
    kept = [*versions[:NEWEST_KEPT], *list(reversed(last_of_day.values()))[:EARLIER_DAYS_KEPT]]
    for version in set(versions) - set(kept):
        _drop(version)
    _fit(kept, BYTES_PER_BLOCK)
    root = folder.parent
    _room[root] = _room.get(root, 0) - len(data)
    if _room[root] < 0:
        everything = [version for each in root.glob("*/") for version in _versions_in(each)]
        _room[root] = _fit(sorted(everything, key=_moment, reverse=True), BYTES_IN_ALL)


def _folder_of(path: Path) -> Path:
    whole = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return versions_folder() / f"{file_stem(path.name.partition('.')[0])[:40]}-{hashlib.sha256(whole).hexdigest()[:12]}"


def _versions_in(folder: Path) -> list[Version]:
    found = []
    with suppress(OSError):
        for file in folder.glob("*.json"):
            # Anything that we did not name is not ours to list or to drop.
            with suppress(OSError, ValueError, OverflowError):
                found.append(Version(file, datetime.fromtimestamp(int(file.stem) / 1e6), file.stat().st_size))
    return sorted(found, key=_moment, reverse=True)


def _moment(version: Version) -> int:
    return int(version.file.stem)


def _fit(newest_first: list[Version], room: int) -> int:
    """Drops the oldest until the rest fit, and returns the room that is left."""
    room -= sum(version.size for version in newest_first)
    while room < 0 and len(newest_first) > 1:
        room += newest_first[-1].size
        _drop(newest_first.pop())
    return room


def _drop(version: Version) -> None:
    with suppress(OSError):
        version.file.unlink()
