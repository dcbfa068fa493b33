"""Recovery copies: an editor's unsaved work, kept where the next start finds it.

An editor holds a lock beside its copy. The system lets go of it when the process dies, however that happens.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.statblocks.reading.documents import as_document, check_version
from skyline_desktop.statblocks.reading.files import ReadError, json_text, parse_json, read_text
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.files import PathText, WriteError, locked, make_folder, take_lock, write_atomic
from skyline_desktop.storage.folders import recovery_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock


class RecoveryCopy(NamedTuple):
    document: Document
    path: Path | None
    """The file that was being edited, if it had one."""
    time: datetime
    """In local time."""
    fingerprint: str | None
    """For ``BlockFile(path, fingerprint)``, so that a change made to the file since is still noticed."""
    text: str | None
    """What was typed in the JSON tab and did not parse, if anything."""
    file: Path


class _Stored(msgspec.Struct):
    document: Document
    time: datetime
    path: PathText | None = None
    fingerprint: str | None = None
    text: str | None = None


class RecoveryKeeper:
    """One for each editor. Given a recovered copy it takes that over, so that it is not offered again meanwhile."""

    def __init__(self, recovered: RecoveryCopy | None = None) -> None:
        self._file = recovery_folder() / f"{os.urandom(8).hex()}.json"
        self._lock: BaseFileLock | None = None
        if recovered:
            self._lock = locked(_lock_of(recovered.file))
            if self._lock is not None:
                self._file = recovered.file

    def keep(
        self, document: Document, path: Path | None = None, fingerprint: str | None = None, text: str | None = None
    ) -> None:
        """Replaces this editor's copy. Raises ``WriteError``."""
        make_folder(self._file.parent)
        if self._lock is None:
            # On a drive without locks the copy is still worth having.
            self._lock = locked(_lock_of(self._file))
        stored = {
            "kind": "recovery",
            "format_version": 1,
            "time": datetime.now(UTC).isoformat(),
            "path": path and str(path),
            "fingerprint": fingerprint,
            "text": text,
            "document": document,
        }
        data = json_text(stored).encode(errors="replace")
        if len(data) > 2 * limits.FILE_BYTES:
            raise WriteError("The stat block is too large to keep as a recovery copy.")
        write_atomic(self._file, data)

    def discard(self) -> None:
        """The work was saved, or the user gave it up."""
        with suppress(OSError):
            self._file.unlink()
        self.release()
        _remove(self._file)

    def release(self) -> None:
        """Leaves the copy for the next start to offer."""
        if self._lock is not None:
            self._lock.release()
            self._lock = None


def abandoned_copies() -> list[RecoveryCopy]:
    """Copies that no running editor holds, newest first."""
    copies = [found for _, found in _abandoned() if isinstance(found, RecoveryCopy)]
    return sorted(copies, key=lambda copy: copy.time, reverse=True)


def unreadable_copies() -> dict[Path, str]:
    """Each with its cause. They are left where they are."""
    return {file: str(found) for file, found in _abandoned() if isinstance(found, ReadError)}


def _abandoned() -> Iterator[tuple[Path, RecoveryCopy | ReadError]]:
    for file in sorted(recovery_folder().glob("*.json")):
        try:
            take_lock(_lock_of(file)).release()
        except TimeoutError:
            continue
        except OSError:
            # On a drive without locks, offering the work twice is better than never.
            pass
        try:
            yield file, read_copy(file)
        except ReadError as error:
            yield file, error


def read_copy(file: Path) -> RecoveryCopy:
    plain = parse_json(read_text(file, 2 * limits.FILE_BYTES), file.name, limits.NESTING + 1)
    if isinstance(plain, dict):
        check_version(plain, file.name)
    try:
        stored = msgspec.convert(plain, _Stored)
    except msgspec.ValidationError:
        raise ReadError(f"{file.name}: this is not a recovery copy.") from None
    return RecoveryCopy(
        as_document(stored.document, file.name),
        Path(stored.path) if stored.path else None,
        stored.time.astimezone().replace(tzinfo=None),
        stored.fingerprint,
        stored.text,
        file,
    )


def _lock_of(file: Path) -> Path:
    return file.with_suffix(".lock")


def _remove(file: Path) -> None:
    for each in (file, _lock_of(file)):
        with suppress(OSError):
            each.unlink()
