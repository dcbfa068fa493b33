"""Writing files so that a failure never leaves half of one."""

import errno
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, TypeVar

import msgspec

from skyline_desktop.errors import SkylineError
from skyline_desktop.storage.folders import data_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")
BUSY_SECONDS = 1.0
"""How long a file that another program holds is waited for."""
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]", re.IGNORECASE)
_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the folder is read-only",
    errno.EACCES: "you may not write there",
    errno.EPERM: "you may not write there",
    errno.ENOENT: "the folder or drive is gone",
    errno.ENODEV: "the folder or drive is gone",
}


PathText = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]
"""A path as a stored file may name one."""


class WriteError(SkylineError):
    """Nothing was written, and the old file is as it was."""

    @classmethod
    def because(cls, path: Path, error: OSError) -> "WriteError":
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        if _is_held(error) or (error.filename == str(path) and _is_busy(error, path)):
            cause = "it is open in another program. Close it there, and try again"
        if not path.name:
            return cls(f"Nothing could be saved in {path}: {cause}.")
        return cls(f"{path.name} could not be saved in {path.parent}: {cause}.")


def _is_held(error: OSError) -> bool:
    """Windows says only "access denied" when a rename, which names two files, meets one that is open."""
    code = getattr(error, "winerror", None)
    return code in (_SHARING_VIOLATION, _LOCK_VIOLATION) or (code == _ACCESS_DENIED and error.filename2 is not None)


def write_atomic(path: Path, data: bytes) -> None:
    """The folder must exist, so that a vanished drive is noticed and not made anew."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only if the block ends well."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        # Replacing needs only the folder's leave, and would get round a file that its owner has protected.
        if target.exists() and not os.access(target, os.W_OK):
            raise WriteError(f"{path.name} could not be saved in {path.parent}: the file is read-only.")
        if target.exists() and not target.is_file():
            raise WriteError(f"{path.name} could not be saved in {path.parent}: something else has that name.")
        with scratch.open("xb") as file:
            yield file
            file.flush()
            sync_to_drive(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        when_free(lambda: scratch.replace(target), target)
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError):
            raise WriteError.because(path, error) from None
        raise
    # Makes the rename itself last. Windows can't open a folder, and has no need to.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sync_to_drive(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network drives refuse the full one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def when_free(attempt: Callable[[], T], path: Path) -> T:
    """Tries again for a moment while ``path`` is busy, as sync tools and virus scanners keep files on Windows."""
    give_up = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return attempt()
        except OSError as error:
            if not _is_busy(error, path) or time.monotonic() > give_up:
                raise
        time.sleep(0.02)


def _is_busy(error: OSError, path: Path) -> bool:
    return error.errno in (errno.EACCES, errno.EBUSY, errno.EAGAIN) and os.access(path, os.W_OK)


def wait_until_readable(path: Path) -> None:
    """Waits out a moment in which another program keeps readers away. Any other fault is for the reader to name."""
    with suppress(OSError, ValueError):
        if path.is_file():
            when_free(lambda: path.open("rb").close(), path)


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError.because(folder, error) from None
    return folder


def file_stem(title: str) -> str:
    """A title as a file name that is safe on every platform."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower())
    stem = "-".join(words).encode()[:120].decode(errors="ignore").rstrip("-") or "untitled"
    return f"{stem}-file" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def free_path(folder: Path, title: str, ending: str) -> Path:
    """A path for this title that overwrites nothing."""
    stem = file_stem(title)

    def numbered(number: int) -> Path:
        return folder / (f"{stem}-{number}{ending}" if number > 1 else f"{stem}{ending}")

    # Doubling and then halving, so that a thousand blocks of one title don't take half a million looks.
    taken, free = 0, 1
    while os.path.lexists(numbered(free)):
        taken, free = free, 2 * free
    while free - taken > 1:
        middle = (taken + free) // 2
        taken, free = (middle, free) if os.path.lexists(numbered(middle)) else (taken, middle)
    return numbered(free)


@contextmanager
def one_writer() -> Iterator[None]:
    """Keeps a second copy of the app from writing between our look at a file and our write to it.

    A data folder that is full or gone, or a copy that hangs, must not stop work from being saved elsewhere.
    """
    lock = locked(data_folder() / ".writing.lock", wait_seconds=2)
    try:
        yield
    finally:
        if lock:
            lock.release()


def locked(path: Path, wait_seconds: float = 0) -> "BaseFileLock | None":
    """A lock that lasts until it is released or the process dies. None if it is held, or can't be had there."""
    with suppress(OSError):
        return take_lock(path, wait_seconds)
    return None


def take_lock(path: Path, wait_seconds: float = 0) -> "BaseFileLock":
    """Raises ``TimeoutError`` if another holds it, and another ``OSError`` where there can be no lock."""
    # It brings asyncio with it, which would delay the first paint.
    from filelock import FileLock

    lock = FileLock(path, thread_local=False)
    lock.acquire(wait_seconds, poll_interval=0.002)
    return lock
