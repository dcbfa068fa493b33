"""Each fight's result, cached against its file's stamp, so that a long campaign opens without reading its fights."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop import __version__
from skyline_desktop.engine.model.state import Template
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.results import FightResult, result_of
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.folders import cache_folder
from skyline_desktop.storage.originals import folder_name_for

Stamp = tuple[int, ...]
_read: set[Path] = set()


class _Cached(msgspec.Struct):
    version: str
    stamp: Stamp
    result: FightResult


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the file does. Empty if it is not there."""
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return ()


def has_been_read(path: Path) -> bool:
    """Since the app started. Its result is then at hand, unless its file has changed."""
    return path in _read


def result_in(path: Path) -> FightResult:
    _read.add(path)
    try:
        return _result(path, stamp_of(path))
    except SkylineError as error:
        return FightResult(path.stem, f"{error} Its wounds and loot are left out until it can be read.")


@lru_cache(maxsize=4096)
def _result(path: Path, stamp: Stamp) -> FightResult:
    """A cache that is damaged, or can't be written, costs only time."""
    cache = cache_folder() / "fights" / f"{folder_name_for(path)}.json"
    with suppress(OSError, ValueError, msgspec.DecodeError):
        cached = msgspec.json.decode(cache.read_bytes(), type=_Cached, dec_hook=_template)
        if (cached.version, cached.stamp) == (__version__, stamp):
            return cached.result
    stored = read_encounter(path)
    result = result_of(stored.title, stored.history)
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(msgspec.json.encode(_Cached(__version__, stamp, result), enc_hook=_fields_of))
    return result


def _fields_of(template: Template) -> object:
    return template.document, template.figures


def _template(_wanted: type, fields: Any) -> Template:
    return Template(*msgspec.convert(fields, tuple[dict[str, Any], Figures]))
