"""Preferences and what the window remembers."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from skyline_desktop.statblocks.reading.documents import check_version
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, json_text, parse_json, read_bytes
from skyline_desktop.storage.files import free_path, make_folder, one_writer, write_atomic
from skyline_desktop.storage.folders import settings_file

T = TypeVar("T")


class Settings:
    """Plain JSON by key. ``problem`` says why the file could not be used, if it could not."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or settings_file()
        self._hands_off = False
        self._unsaved: dict[str, Any] = {}
        self.problem: str | None = None
        self._values = self._read()

    def get(self, key: str, wanted: type[T], default: T) -> T:
        """The default where the stored value is absent or is not a ``wanted``, such as ``list[str]``."""
        try:
            return msgspec.convert(self._values[key], wanted, strict=False)
        except (KeyError, msgspec.ValidationError):
            return default

    def update(self, **changes: object) -> None:
        """Saves at once. The change holds for this run even if that raises ``WriteError``."""
        plain = json.loads(json.dumps(changes, default=_as_json))
        self._unsaved |= {key: value for key, value in plain.items() if self._values.get(key) != value}
        self._values |= plain
        if not self._unsaved:
            return
        with one_writer():
            # Read again first, as a second copy of the app may have changed other keys.
            stored = {"kind": "settings", "format_version": 1} | self._read() | self._unsaved
            if not self._hands_off:
                make_folder(self._path.parent)
                write_atomic(self._path, json_text(stored).encode(errors="replace"))
                self._unsaved = {}

    def _read(self) -> dict[str, Any]:
        """A file that is newer than this release, or that can't be opened just now, is left untouched."""
        self._hands_off = False
        if not os.path.lexists(self._path):
            return {}
        try:
            stored = self._parsed(read_bytes(self._path))
            check_version(stored, self._path.name)
        except ReadError as error:
            self._hands_off, self.problem = True, f"{error} The defaults are in use."
            return {}
        return stored

    def _parsed(self, data: bytes) -> dict[str, Any]:
        name = self._path.name
        try:
            stored = parse_json(decode_text(data, name), name)
            if not isinstance(stored, dict):
                raise ReadError(f"{name}: this is not a settings file.")
        except ReadError as error:
            aside = free_path(self._path.parent, "unreadable settings", ".json")
            try:
                self._path.rename(aside)
            except OSError:
                raise error from None
            self.problem = f"{error} It is kept as {aside.name}, and the defaults are in use."
            return {}
        return stored


def _as_json(value: object) -> object:
    return str(value) if isinstance(value, Path) else msgspec.to_builtins(value)
