"""Preferences and what the window remembers."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from skyline_desktop.statblocks.documents import check_version
from skyline_desktop.statblocks.reading import ReadError, json_text, read_json
from skyline_desktop.storage.files import free_path, make_folder, write_atomic
from skyline_desktop.storage.folders import settings_file

T = TypeVar("T")


class Settings:
    """Plain JSON by key. ``problem`` says why the file could not be used, if it could not."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or settings_file()
        self._newer = False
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
        plain = msgspec.json.decode(msgspec.json.encode(changes))
        if all(self._values.get(key) == value for key, value in plain.items()):
            return
        self._values |= plain
        # Read again first, as a second copy of the app may have changed other keys.
        stored = self._read()
        if not self._newer:
            make_folder(self._path.parent)
            write_atomic(self._path, json_text({"kind": "settings", "format_version": 1} | stored | plain).encode())

    def _read(self) -> dict[str, Any]:
        if not self._path.exists():
            return {}
        try:
            stored = read_json(self._path)
            if not isinstance(stored, dict):
                raise ReadError(f"{self._path.name}: this is not a settings file.")
        except ReadError as error:
            aside = free_path(self._path.parent, "unreadable settings", ".json")
            with suppress(OSError):
                self._path.rename(aside)
            self.problem = f"{error} It is kept as {aside.name}, and the defaults are in use."
            return {}
        try:
            check_version(stored, self._path.name)
        except ReadError as error:
            self._newer, self.problem = True, f"{error} The defaults are in use."
            return {}
        return stored
