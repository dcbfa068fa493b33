"""Where the user's encounters are: in the data folder, and wherever else one has been saved or opened."""

import os
from contextlib import suppress
from pathlib import Path

from skyline_desktop.storage.files import PathText, WriteError, file_stem
from skyline_desktop.storage.folders import encounters_folder
from skyline_desktop.storage.settings import Settings

ENDING = ".encounter"
RESTORED_FROM_ELSEWHERE = "elsewhere"
_KEY = "encounters_elsewhere"


def is_encounter(name: str) -> bool:
    return name.lower().endswith(ENDING)


def is_elsewhere(path: Path) -> bool:
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(encounters_folder()))


def restored_name(path: Path) -> str:
    """Where in the encounters folder a backup puts one that was kept elsewhere."""
    return f"{RESTORED_FROM_ELSEWHERE}/{file_stem(path.parent.name)}/{path.name}"


def encounters_elsewhere() -> list[Path]:
    """Some may be gone, or on a drive that is not plugged in."""
    settings = Settings()
    # Release 1.0 remembered them only among the recent files.
    recent = [each for each in settings.get("recent_files", list[PathText], []) if is_encounter(each)]
    paths = dict.fromkeys(Path(os.path.realpath(each)) for each in (*settings.get(_KEY, list[PathText], []), *recent))
    return [path for path in paths if is_elsewhere(path)]


def note_encounter(path: Path) -> None:
    """From now on it is listed and backed up. A list that can't be written must not stop the fight."""
    path = Path(os.path.realpath(path))
    if is_elsewhere(path):
        with suppress(WriteError):
            Settings().update(**{_KEY: list(dict.fromkeys([*encounters_elsewhere(), path]))})


def forget_encounter(path: Path, settings: Settings) -> None:
    """For one that is gone for good. ``settings`` are the window's, with its recent files. Raises ``WriteError``."""
    recent = settings.get("recent_files", list[PathText], [])
    settings.update(recent_files=[each for each in recent if Path(os.path.realpath(each)) != path])
    Settings().update(**{_KEY: [each for each in encounters_elsewhere() if each != path]})
