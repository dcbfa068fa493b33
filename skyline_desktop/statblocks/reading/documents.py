"""Stat blocks as plain JSON: telling what one is, reading it and writing it. Imports no models."""

from pathlib import Path
from typing import Any

from skyline_desktop import limits
from skyline_desktop.statblocks.reading.files import (
    ReadError,
    check_nesting,
    decode_text,
    json_text,
    parse_json,
    read_bytes,
)
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.reading.typed import field_name, typed_number
from skyline_desktop.statblocks.references import tidy_references
from skyline_desktop.statblocks.schema import FieldPath, expanded
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION, KINDS, Document, Kind


def stated(stored: Document, name: str) -> Any:
    """A field of a file that has not been tidied, however its key is spelled."""
    if name in stored:
        return stored[name]
    return next((value for key, value in stored.items() if field_name(str(key)) == name), None)


def kind_of(value: object) -> Kind | None:
    """Which kind of native stat block this JSON says it is, if any."""
    word = stated(value, "kind") if isinstance(value, dict) else None
    return next((kind for kind in KINDS if isinstance(word, str) and field_name(word) == kind), None)


def check_version(stored: Document, name: str, newest: int = 1) -> int:
    """The format version of a stored file of any kind, 1 unless it says. Refuses one that a later release wrote."""
    written = stated(stored, "format_version")
    version = typed_number(1 if written is None else written)
    if version is None or version < 1 or version.denominator != 1:
        raise ReadError(f"{name}: its format_version should be a whole number, such as {newest}.")
    if version > newest:
        raise ReadError(
            f"{name}: it is in format version {version}, and this release reads up to {newest}. "
            "Update Skyline Desktop to open it."
        )
    return int(version)


def as_document(value: object, name: str) -> Document:
    """Parsed JSON that should be a native stat block, tidied and in the newest format. It may have errors and gaps."""
    kind = kind_of(value)
    if kind is None or not isinstance(value, dict):
        raise ReadError(f"{name}: this is not a stat block: it has no “kind” of machine, flexbot or creature.")
    check_version(value, name, FORMAT_VERSION)
    check_nesting(value, name, most=limits.BLOCK_VALUES)
    # Version 2 only adds fields, so a version 1 block becomes one by its number alone.
    fields = {key: item for key, item in value.items() if field_name(str(key)) != "format_version"}
    fields["format_version"] = FORMAT_VERSION
    document: Document = tidy(fields, expanded(kind))
    if document != fields:
        # Tidying adds values where it splits "fire, cold" into a list.
        check_nesting(document, name, most=limits.BLOCK_VALUES)
    _check_text(document, name)
    tidy_references(document)
    return document


def _check_text(document: Document, name: str) -> None:
    """Bounds what there is to typeset, which neither the picture nor what is kept from other formats ever is."""
    text = "".join(_texts(document | {"diagram": None, "foreign": None}))
    if len(text) > limits.BLOCK_CHARACTERS:
        raise ReadError(f"{name}: it holds more than the limit of {limits.BLOCK_CHARACTERS:,} characters of text.")
    if len(text.splitlines()) > limits.BLOCK_LINE_BREAKS + 1:
        raise ReadError(f"{name}: its text has more than the limit of {limits.BLOCK_LINE_BREAKS:,} line breaks.")


def _texts(document: Document) -> list[str]:
    values: list[object] = [document]
    for value in values:
        if type(value) is dict:
            values += value.values()
        elif type(value) is list:
            values += value
    return [value for value in values if type(value) is str]


def read_document(path: Path) -> Document:
    return decode_document(read_bytes(path), path.name)


def decode_document(data: bytes, name: str) -> Document:
    return as_document(parse_json(decode_text(data, name), name), name)


def document_text(document: Document) -> str:
    """The document as its file holds it."""
    return json_text(as_document(document, "The stat block"))


def new_document(kind: Kind, title: str = "") -> Document:
    document: Document = {"kind": kind, "format_version": FORMAT_VERSION} | ({"title": title} if title else {})
    if kind == "machine":
        document["components"] = [{"id": "body", "title": "Body", "kind": "body"}]
    return document


def copy_titled(document: Document, title: str) -> Document:
    """Its id and plural would go on naming the original."""
    return {key: value for key, value in document.items() if key not in ("id", "plural")} | {"title": title}


def value_at(document: Any, path: FieldPath) -> Any:
    """None where the path leads nowhere."""
    value = document
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def path_text(path: FieldPath) -> str:
    """Such as ``components[2].explosion.dice``."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
