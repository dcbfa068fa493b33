"""Which files a command may replace without being forced: only what it can prove to be its own, unchanged output."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from skyline_desktop.storage.folders import cache_folder


def may_replace(path: Path, data: bytes, subject: str) -> bool:
    """Whether ``path`` is free, holds ``data`` already, or is just as an earlier run on this ``subject`` left it."""
    if not path.is_file() or not path.stat().st_size:
        return True
    with path.open("rb") as old:
        held = hashlib.file_digest(old, "sha256").hexdigest()
    if held == _digest(data):
        return True
    try:
        return _receipt(path, subject).read_bytes() == held.encode()
    except OSError:
        return False


def note_written(path: Path, data: bytes, subject: str) -> None:
    """A receipt that can't be kept must not fail the command."""
    with suppress(OSError):
        receipt = _receipt(path, subject)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(_digest(data).encode())


def _receipt(path: Path, subject: str) -> Path:
    return cache_folder() / "written" / _digest(ascii((os.path.realpath(path), subject)).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
