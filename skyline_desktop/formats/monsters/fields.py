"""Reads the fields of another tool's record, and names the field when one has the wrong shape."""

import html
import re
from collections.abc import Callable
from typing import Any

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import Document

NOT_UNDERSTOOD = "Not understood: "
"""Opens a line of the notes that holds what an importer found no place for."""


class RecordError(SkylineError):
    """One record can't be imported. The others still can."""


class MisplacedError(RecordError):
    """A group of fields stands where text or a number should."""

    def __init__(self, message: str, value: object) -> None:
        super().__init__(message)
        self.value = value


def as_text(value: object, where: str) -> str:
    if value is None:
        return ""
    if isinstance(value, dict):
        raise MisplacedError(f"“{where}” should be text.", value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise RecordError(f"“{where}” should be text.")
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    if len(text) > limits.PROSE_CHARACTERS:
        raise RecordError(f"“{where}” is longer than the limit of {limits.PROSE_CHARACTERS:,} characters.")
    return text.replace("\r\n", "\n").strip()


def as_number(value: object, where: str) -> int | None:
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, dict):
        raise MisplacedError(f"“{where}” should be a whole number.", value)
    number = typed_number(value)
    if number is None or number.denominator != 1:
        raise RecordError(f"“{where}” should be a whole number, not “{str(value)[:40]}”.")
    return number.numerator


def without_entities(text: str) -> str:
    """Only whole entities: ``html.unescape`` alone would also change "R&D&copy"."""
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)


def as_list(value: object) -> list[Any]:
    """A lone value counts as a list of one."""
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]


class Fields:
    """A JSON object whose keys may be in any letter case. It remembers which were read."""

    def __init__(self, value: object, where: str = "") -> None:
        if not isinstance(value, dict | None):
            raise RecordError(f"“{where}” should be a group of fields.")
        self._where = where
        self._given: dict[str, Any] = value or {}
        self._keys: dict[str, str] = {}
        self._read: set[str] = set()
        for key in self._given:
            if (first := self._keys.setdefault(key.strip().lower(), key)) != key:
                raise RecordError(f"“{first}” and “{key}” are the same field. Keep one.")

    def names(self) -> list[str]:
        return list(self._keys)

    def get(self, name: str) -> Any:
        key = self._keys.get(name.lower())
        if key is None:
            return None
        self._read.add(key)
        return self._given[key]

    def text(self, name: str) -> str:
        return as_text(self.get(name), self._path(name))

    def number(self, name: str) -> int | None:
        return as_number(self.get(name), self._path(name))

    def flag(self, name: str) -> bool:
        return str(self.get(name)).strip().lower() in ("true", "yes", "1")

    def items(self, name: str) -> list[Any]:
        return as_list(self.get(name))

    def texts(self, name: str) -> list[str]:
        return [text for item in self.items(name) if (text := as_text(item, self._path(name)))]

    def group(self, name: str) -> "Fields":
        return Fields(self.get(name), self._path(name))

    def groups(self, name: str) -> list["Fields"]:
        return [Fields(item, f"{self._path(name)}[{row}]") for row, item in enumerate(self.items(name))]

    def unread(self) -> dict[str, Any]:
        return {key: value for key, value in self._given.items() if key not in self._read}

    def _path(self, name: str) -> str:
        return f"{self._where}.{name}".removeprefix(".")


def read_despite_one_field(read: Callable[[Fields], Document], record: Document, source: str) -> Document:
    """A group of fields that stands where a figure should is lifted to the top, or else set aside with a note."""
    try:
        return read(Fields(record))
    except MisplacedError as error:
        fault = error
    holders = [(key, value) for key, value in record.items() if isinstance(value, dict)]
    for outer, holder in (*holders, ("", record)):
        key = next((key for key, value in holder.items() if value is fault.value), None)
        if key is None:
            continue
        others = {name: value for name, value in holder.items() if name != key}
        mended = record | {outer: others} if outer else others
        is_lifted = bool(outer) and key.strip().lower() not in Fields(record).names()
        document = read(Fields(mended | {key: fault.value} if is_lifted else mended))
        kept = document.get("foreign", {}).get(source, {})
        if is_lifted and key not in kept:
            return document
        place = f"{outer}.{key}".removeprefix(".")
        note = f"{NOT_UNDERSTOOD}the field “{place[:100]}”, which is kept with no effect."
        aside = {name: value for name, value in kept.items() if value is not fault.value} | {place: fault.value}
        return document | {"notes": f"{document.get('notes', '')}\n{note}".strip(), "foreign": {source: aside}}
    raise fault
