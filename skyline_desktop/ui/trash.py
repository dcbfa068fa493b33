"""Deleting, which only ever moves a file to a trash, and can be undone."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFile

from skyline_desktop.statblocks.validation.problems import first_of
from skyline_desktop.storage.files import WriteError, free_path, make_folder
from skyline_desktop.storage.folders import trash_folder
from skyline_desktop.ui.shell.workspace import Notice


class Trashed(NamedTuple):
    path: Path
    """Where it was."""
    place: Path | None
    """Where it is, unless the system keeps that to itself."""


def discard(path: Path) -> Trashed:
    """Uses the system's trash. Some drives have none; then ours takes the file. Raises ``WriteError``."""
    if trashed := _to_system_trash(path):
        return trashed
    place = _free_name(make_folder(trash_folder()), path.name)
    _move(path, place, f"{path.name} could not be moved to the trash")
    return Trashed(path, place)


def put_back(trashed: Trashed) -> Path:
    """Under its own name, or beside a file that has taken that since. Raises ``WriteError``."""
    path, place = trashed
    if place is None:
        raise WriteError(f"{path.name} can be put back only from the system's trash.")
    if os.path.lexists(path):
        path = _free_name(path.parent, path.name)
    _move(place, path, f"{path.name} could not be put back")
    # On Linux the trash lists each file in a second folder.
    with suppress(OSError):
        (place.parents[1] / "info" / f"{place.name}.trashinfo").unlink()
    return path


def trash_name(moved: Sequence[Trashed]) -> str:
    ours = any(each.place and each.place.parent == trash_folder() for each in moved)
    return str(trash_folder()) if ours else "the trash"


def offer_undo(
    tell: Callable[[Notice], object],
    what: str,
    moved: Sequence[Trashed],
    restored: Callable[[list[Path]], object] | None = None,
) -> None:
    """Says that ``what`` is in the trash, with an Undo button. ``restored`` hears which files that brought back."""

    def undo() -> None:
        paths, failures = [], []
        for each in moved:
            try:
                paths.append(put_back(each))
            except WriteError as error:
                failures.append(str(error))
        if restored:
            restored(paths)
        tell(Notice(first_of(failures), "error") if failures else Notice(f"Put {what} back."))

    tell(Notice(f"Moved {what} to {trash_name(moved)}.", "info", (("Undo", undo),)))


def _free_name(folder: Path, name: str) -> Path:
    stem, dot, ending = name.partition(".")
    return free_path(folder, stem, dot + ending)


def _move(source: Path, target: Path, failure: str) -> None:
    try:
        shutil.move(source, target)
    except OSError as error:
        raise WriteError(f"{failure}: {(error.strerror or str(error)).lower()}.") from None


def _to_system_trash(path: Path) -> Trashed | None:
    file = QFile(str(path))
    if not file.moveToTrash():
        return None
    return Trashed(path, Path(file.fileName()) if file.fileName() else None)
