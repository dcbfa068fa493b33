"""A stat block's file, saved so that neither our work nor anyone else's is lost."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import check_version, decode_document, document_text
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, has_comments, parse_json, read_bytes
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION, Document
from skyline_desktop.storage.files import WriteError, free_path, one_writer, wait_until_readable, write_atomic
from skyline_desktop.storage.library.versions import Version, keep_version, versions_of
from skyline_desktop.storage.originals import keep_original

T = TypeVar("T")


class ChangedElsewhereError(WriteError):
    """The file holds something that we have not seen. Nothing was written."""


class BlockFile:
    """``fingerprint`` stands for the bytes last read or saved. A recovery copy hands its own back in here."""

    def __init__(self, path: Path, fingerprint: str | None = None) -> None:
        self.path = path.absolute()
        self.fingerprint = fingerprint
        self._last_seen: bytes | None = None

    @classmethod
    def create(cls, folder: Path, document: Document) -> "BlockFile":
        """A new file in ``folder``, named after the title. It overwrites nothing."""
        data = _file_bytes(document)
        with one_writer():
            path = free_path(folder, str(document.get("title") or document.get("id") or ""), ending_of(document))
            write_atomic(path, data)
        return cls(path, _fingerprint(data))

    @property
    def bundled(self) -> bool:
        """It ships with the app, and so is read-only."""
        return Path(os.path.realpath(self.path)).is_relative_to(BESTIARY)

    def read(self) -> Document:
        return self._read(decode_document)

    def read_text(self) -> str:
        """For a file that does not parse."""
        return self._read(decode_text)

    def changed_elsewhere(self) -> bool:
        """Whether the file now holds something else than we last read or saved. One that is gone does not."""
        try:
            stored = self._stored()
        except WriteError:
            return True
        return stored is not None and _fingerprint(stored) != self.fingerprint

    def save(self, document: Document, *, overwrite: bool = False) -> bool:
        """Whether comments were left out. ``overwrite`` is the user's answer to ``ChangedElsewhereError``.

        A file that says the same already is not written. Both the old text and the new are kept as versions.
        """
        if self.bundled:
            raise WriteError(f"{self.path.name} is bundled with the app and is read-only. Save a copy of your own.")
        data, commented = _file_bytes(document), False
        with one_writer():
            stored = self._stored()
            if stored is not None and _says_the_same(stored, data):
                data = stored
            else:
                if stored is not None:
                    commented = self._keep_replaced(stored, overwrite=overwrite)
                write_atomic(self.path, data)
            self._note(data)
            self.keep_last_seen()
        return commented

    def _keep_replaced(self, stored: bytes, *, overwrite: bool) -> bool:
        """Whether it has comments. Such a file, or one in an older format, is kept for good."""
        unseen = _fingerprint(stored) != self.fingerprint
        if unseen:
            if not overwrite:
                raise ChangedElsewhereError(
                    f"{self.path.name} was changed by another program, or by a second copy of this one."
                )
            keep_version(self.path, stored)
        else:
            self._note(stored)
            self.keep_last_seen()
        commented = False
        with suppress(ReadError):
            commented = has_comments(decode_text(stored, ""))
        if commented or _is_in_older_format(stored):
            keep_original(self.path, stored)
        return commented

    def keep_last_seen(self) -> None:
        """Keeps what was last read or saved as a version, which no sync tool can then take away."""
        # A full data folder must not stop an ordinary save to another drive.
        with suppress(WriteError):
            if self._last_seen is not None:
                keep_version(self.path, self._last_seen)

    def versions(self) -> list[Version]:
        """What the file has held before, newest first."""
        current = None
        with suppress(WriteError):
            current = self._stored()
        return versions_of(self.path, current)

    def _read(self, decode: Callable[[bytes, str], T]) -> T:
        wait_until_readable(self.path)
        data = read_bytes(self.path)
        decoded = decode(data, self.path.name)
        self._note(data)
        return decoded

    def _note(self, data: bytes) -> None:
        self._last_seen, self.fingerprint = data, _fingerprint(data)

    def _stored(self) -> bytes | None:
        wait_until_readable(self.path)
        try:
            return read_bytes(self.path) if os.path.exists(self.path) else None  # noqa: PTH110 (never raises)
        except ReadError as error:
            raise WriteError(f"{error} It was not overwritten.") from None


def ending_of(document: Document) -> str:
    return f".{document['kind']}.json"


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _says_the_same(stored: bytes, data: bytes) -> bool:
    with suppress(ReadError):
        return stored == data or document_text(decode_document(stored, "")) == data.decode()
    return False


def _is_in_older_format(stored: bytes) -> bool:
    with suppress(ReadError):
        plain = parse_json(decode_text(stored, ""), "")
        return isinstance(plain, dict) and check_version(plain, "", FORMAT_VERSION) < FORMAT_VERSION
    return False


def _file_bytes(document: Document) -> bytes:
    """Refuses to make a file that would not open again."""
    try:
        data = document_text(document).encode(errors="replace")
        if len(data) > limits.FILE_BYTES:
            raise ReadError(f"The stat block is larger than the limit of {limits.FILE_BYTES // 2**20} MiB.")
        parse_json(data.decode(), "The stat block")
    except ReadError as error:
        raise WriteError(f"{error} It was not saved.") from None
    return data
