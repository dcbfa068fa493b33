"""Earlier versions of stat blocks: plain copies in the data folder, a folder for each file."""

import shutil
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import make_folder, write_atomic
from skyline_desktop.storage.folders import versions_folder
from skyline_desktop.storage.originals import folder_name_for, originals_of

NEWEST_KEPT = 31
"""The text that was saved last, and 30 before it."""
EARLIER_DAYS_KEPT = 30
BYTES_PER_BLOCK = 64 * 2**20
BYTES_IN_ALL = 256 * 2**20

# What may still be written before all folders are added up again, by versions folder.
_room: dict[Path, int] = {}


class Version(NamedTuple):
    file: Path
    time: datetime
    """When it was saved, or when a save replaced what another program had written. In local time."""
    size: int
    for_good: bool = False
    """An original, which is never pruned."""

    def read(self) -> Document:
        return read_document(self.file)

    def holds(self, data: bytes) -> bool:
        with suppress(OSError):
            return self.size == len(data) and self.file.read_bytes() == data
        return False


def versions_of(path: Path, current: bytes | None) -> list[Version]:
    """Newest first and then the originals, without those that are the same as the file's ``current`` bytes."""
    originals, twins = [], []
    for file in originals_of(path):
        with suppress(OSError):
            status = file.stat()
            twins.append(file.read_bytes())
            originals.append(Version(file, datetime.fromtimestamp(status.st_mtime), status.st_size, for_good=True))
    originals.sort(key=lambda version: version.time, reverse=True)
    # An original is kept as an ordinary version too, and is listed once.
    ordinary = [each for each in _versions_in(_folder_of(path, current)) if not any(map(each.holds, twins))]
    everything = [*ordinary, *originals]
    return [version for version in everything if current is None or not version.holds(current)]


def keep_version(path: Path, data: bytes) -> None:
    """Keeps what the file at ``path`` holds or has held, unless that is its newest version already."""
    folder = make_folder(_folder_of(path, data))
    newest = _versions_in(folder)[:1]
    if newest and newest[0].holds(data):
        return
    # The order must hold even if the clock is coarse or has been set back.
    moment = max([time.time_ns() // 1000, *(_moment(each) + 1 for each in newest)])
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


def _folder_of(path: Path, content: bytes | None) -> Path:
    """A file that was moved or renamed is known by its ``content``, and gets a copy of the versions that led to it."""
    folder = versions_folder() / folder_name_for(path)
    if content is not None and not folder.exists():
        with suppress(OSError):
            for other in versions_folder().glob("*/"):
                newest = max(other.glob("[0-9]*.json"), default=None)
                if newest and newest.stat().st_size == len(content) and newest.read_bytes() == content:
                    shutil.copytree(other, folder)
                    _room.pop(folder.parent, None)
                    break
    return folder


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
