"""Reads our own ZIP files, which are backups and exported campaigns, within the limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import check_version, stated
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, parse_json
from skyline_desktop.statblocks.reading.typed import field_name

_CONTENTS_BYTES = 24 * 2**20
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


@contextmanager
def opened_archive(source: Path, manifest_name: str, kind: str) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The archive and its manifest, which says what kind of file it is."""
    with _opened(source) as file:
        try:
            archive = zipfile.ZipFile(file)
            data = read_member(archive, archive.getinfo(manifest_name), limits.FILE_BYTES)
            manifest = parse_json(decode_text(data, source.name), source.name, limits.NESTING + 3)
        except (*ZIP_FAULTS, KeyError):
            manifest = None
        if not isinstance(manifest, dict) or field_name(str(stated(manifest, "kind"))) != kind:
            raise ReadError(f"{source.name}: this is not a Skyline Desktop {kind}, or it is cut short.")
        check_version(manifest, source.name)
        listed = archive.infolist()
        if (
            len(listed) > limits.BACKUP_FILES + 1
            or sum(each.file_size for each in listed) > limits.BACKUP_BYTES + 2**20
        ):
            raise too_large(source)
        with archive:
            yield archive, manifest


def too_large(path: Path) -> SkylineError:
    return SkylineError(
        f"{path.name}: such a file holds at most {limits.BACKUP_FILES:,} files and {limits.BACKUP_BYTES // 2**30} GiB."
    )


class _Archive(io.FileIO):
    """``zipfile`` takes in the table of contents with one read and no limit, and then makes an object of each row."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _CONTENTS_BYTES:
            raise too_large(Path(self.name))
        return super().read(-1 if size is None else size)


def _opened(source: Path) -> _Archive:
    try:
        if source.exists() and not source.is_file():
            raise ReadError(f"{source.name}: this is not a file.")
        return _Archive(source)
    except OSError as error:
        raise ReadError(f"{source.name}: it can't be read: {error.strerror}.") from None


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int = limits.ENCOUNTER_BYTES) -> bytes:
    # Other methods unpack without any bound, whatever size the file claims.
    if member.file_size > limit or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as opened:
        return b"".join(iter(lambda: opened.read(2**20), b""))
