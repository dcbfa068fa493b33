"""Deleting, which only ever moves a file to a trash."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFile

from skyline_desktop.storage.files import WriteError, free_path, make_folder
from skyline_desktop.storage.folders import trash_folder


def discard(path: Path) -> bool:
    """Whether the system's trash took it. Some drives have none; then ours does. Raises ``WriteError``."""
    if _to_system_trash(path):
        return True
    stem, _, ending = path.name.partition(".")
    try:
        shutil.move(path, free_path(make_folder(trash_folder()), stem, f".{ending}"))
    except OSError as error:
        raise WriteError(
            f"{path.name} could not be moved to the trash: {(error.strerror or str(error)).lower()}."
        ) from None
    return False


def trash_name(taken_by_system: Iterable[bool]) -> str:
    """Where files went, from what ``discard`` said of each."""
    return "the trash" if all(taken_by_system) else str(trash_folder())


def _to_system_trash(path: Path) -> bool:
    return bool(QFile(str(path)).moveToTrash())
