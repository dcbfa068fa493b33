"""The titles that encounters have already, so that a new one can be told from them."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from skyline_desktop.errors import SkylineError
from skyline_desktop.storage.encounters.places import is_encounter
from skyline_desktop.storage.encounters.reading import read_title
from skyline_desktop.storage.folders import encounters_folder
from skyline_desktop.storage.library.rows import find_files


def stored_titles(since: date = date.min) -> list[str]:
    """Of the encounters that have changed on or after that day. A file that can't be read has none."""
    titles = []
    for path in (Path(each.path) for each in find_files([encounters_folder()], is_encounter)):
        with suppress(OSError, SkylineError):
            if date.fromtimestamp(path.stat().st_mtime) >= since:
                titles.append(read_title(path))
    return titles
