"""Writes a command's exported files, without replacing anyone's work."""

from collections.abc import Callable
from pathlib import Path

from skyline_desktop.cli.replacing import may_replace, note_written
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import ExportedFile, brief_listing
from skyline_desktop.storage.export_names import FileNames
from skyline_desktop.storage.files import make_folder, write_atomic


def paths_in(folder: Path, files: list[ExportedFile], sources: list[str]) -> list[Path]:
    """The user has not named these, so not even ``--force`` lets one be a source or a link."""
    paths = [folder / name for name in map(FileNames().next, files)]
    read = {_identity(path) for path in map(Path, sources) if path.exists()}
    for path in paths:
        if path.is_symlink():
            raise SkylineError(f"{path} is a link, so writing it would change a file elsewhere. Nothing was written.")
        if path.exists() and _identity(path) in read:
            raise SkylineError(f"{path} is one of the sources, so nothing was written. Choose another folder.")
    return paths


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def write_results(files: dict[Path, ExportedFile], subject: Callable[[ExportedFile], str], *, force: bool) -> None:
    """Earlier results are replaced, as running a command again should do."""
    others = [str(path) for path, file in files.items() if not (force or may_replace(path, file.data, subject(file)))]
    if others:
        raise SkylineError(
            f"Nothing was written, as it would replace what may be someone's own work: {brief_listing(others)}. "
            "Choose another name, or add --force."
        )
    make_folder(next(iter(files)).parent)
    for path, file in files.items():
        if path.exists() and not path.is_file():
            # Such as /dev/null or a pipe, which must not be replaced by a file.
            path.write_bytes(file.data)
        else:
            write_atomic(path, file.data)
            note_written(path, file.data, subject(file))
