"""Which files ``skyline convert`` may replace without being forced: only its own earlier results."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from skyline_desktop.formats.base import ExportedFile, Format
from skyline_desktop.storage.folders import cache_folder

_HEAD_BYTES = 4096


def may_replace(path: Path, file: ExportedFile, exporter: Format) -> bool:
    """Whether ``path`` is free, or holds nothing but an earlier export in this format."""
    if not path.is_file() or not path.stat().st_size:
        return True
    with path.open("rb") as old:
        head = old.read(_HEAD_BYTES)
        old.seek(0)
        content = hashlib.file_digest(old, "sha256").hexdigest()
    if content == _digest(file.data):
        return True
    try:
        # An export that someone has since worked on looks just like any other, so only a receipt can tell.
        return _receipt(path, file, exporter).read_bytes() == content.encode()
    except OSError:
        # Made by the window, or on another computer. Git may have checked it out with CRLF.
        return bool(exporter.signature and re.search(exporter.signature, head.replace(b"\r\n", b"\n")))


def note_written(path: Path, file: ExportedFile, exporter: Format) -> None:
    """A receipt that can't be kept must not fail the export."""
    with suppress(OSError):
        receipt = _receipt(path, file, exporter)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(_digest(file.data).encode())


def _receipt(path: Path, file: ExportedFile, exporter: Format) -> Path:
    # A file that holds a whole stat block may be its only copy, so only the same block may take its place.
    key = (os.path.realpath(path), exporter.ending, file.title if exporter.whole else "")
    return cache_folder() / "converted" / _digest(ascii(key).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
