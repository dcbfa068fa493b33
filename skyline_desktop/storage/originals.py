"""Files as they were before the app rewrote them and left something behind. These copies are never pruned."""

import hashlib
import os
from pathlib import Path

from skyline_desktop.storage.files import file_stem, make_folder, write_atomic
from skyline_desktop.storage.folders import originals_folder


def keep_original(path: Path, data: bytes) -> Path:
    """Keeps ``data``, which is about to be replaced at ``path``, and returns where. The same bytes are kept once.

    Raises ``WriteError``, and then the file must not be replaced.
    """
    stem, dot, ending = path.name.partition(".")
    name = f"{file_stem(stem)}-{hashlib.sha256(data).hexdigest()[:12]}{dot}{ending[-60:]}"
    copy = make_folder(originals_folder() / folder_name_for(path)) / name
    if not copy.is_file():
        write_atomic(copy, data)
    return copy


def originals_of(path: Path) -> list[Path]:
    return sorted((originals_folder() / folder_name_for(path)).glob("[!.]*"))


def folder_name_for(path: Path) -> str:
    """Names the folder that holds copies of one file."""
    whole = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return f"{file_stem(path.name.partition('.')[0])[:40]}-{hashlib.sha256(whole).hexdigest()[:12]}"
