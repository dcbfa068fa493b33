"""Each encounter outside the data folder as it was last closed, since a sync tool may put an older one back."""

from contextlib import suppress
from pathlib import Path

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.files import ReadError, read_bytes
from skyline_desktop.storage.encounters.places import ENDING, is_elsewhere
from skyline_desktop.storage.files import free_path, make_folder, write_atomic
from skyline_desktop.storage.folders import data_folder, encounters_folder
from skyline_desktop.storage.originals import folder_name_for


def keep_as_last_played(path: Path, data: bytes) -> None:
    """A full data folder must not stop an encounter from closing."""
    with suppress(SkylineError):
        if is_elsewhere(path) and data != _held_in(_copy_of(path)):
            make_folder(_copy_of(path).parent)
            write_atomic(_copy_of(path), data)


def rescue_last_played(path: Path) -> Path | None:
    """If the file no longer starts with all that it held then, that becomes an encounter of its own, at this path.

    Raises ``WriteError``.
    """
    copy = _copy_of(path)
    last = _held_in(copy)
    if not last or _plain(_held_in(path)).startswith(_plain(last)):
        return None
    rescued = free_path(make_folder(encounters_folder()), f"{path.stem} as last played", ENDING)
    write_atomic(rescued, last)
    with suppress(OSError):
        copy.unlink()
    return rescued


def _copy_of(path: Path) -> Path:
    return data_folder() / "last-played" / f"{folder_name_for(path)}{ENDING}"


def _held_in(path: Path) -> bytes:
    with suppress(ReadError):
        return read_bytes(path, limits.ENCOUNTER_BYTES)
    return b""


def _plain(data: bytes) -> bytes:
    """Git may change a file's line ends."""
    return data.replace(b"\r", b"")
