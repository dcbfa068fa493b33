"""The author's own components and modules, kept for reuse: one file each."""

from pathlib import Path
from typing import NamedTuple

from skyline_desktop.statblocks.reading.documents import check_version
from skyline_desktop.statblocks.reading.files import ReadError, json_text, read_json
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import schema_at
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION, Document, unused
from skyline_desktop.storage.files import free_path, make_folder, write_atomic
from skyline_desktop.storage.folders import data_folder

_KIND_HOLDING = {"components": "machine", "modules": "flexbot"}


class SavedPart(NamedTuple):
    title: str
    item: Document
    path: Path


def parts_folder(list_name: str) -> Path:
    """``list_name`` is components or modules."""
    return data_folder() / "parts" / list_name


def saved_parts(list_name: str) -> tuple[list[SavedPart], list[str]]:
    """Those that can be read, by title, and why each of the others can't."""
    parts, faults = [], []
    for path in parts_folder(list_name).glob("*.json"):
        try:
            parts.append(read_part(path, list_name))
        except ReadError as error:
            faults.append(str(error))
    return sorted(parts, key=lambda part: part.title.casefold()), faults


def read_part(path: Path, list_name: str) -> SavedPart:
    stored = read_json(path)
    if isinstance(stored, dict):
        check_version(stored, path.name, FORMAT_VERSION)
    if not isinstance(stored, dict) or not isinstance(stored.get("item"), dict):
        raise ReadError(f"{path.name}: this is not a saved part.")
    item = tidy(stored["item"], schema_at(_KIND_HOLDING[list_name], (list_name, 0)))
    return SavedPart(str(stored.get("title") or path.stem), item, path)


def save_part(list_name: str, title: str, item: Document) -> SavedPart:
    """Never replaces another: a title in use gets a number."""
    title = unused(title, {part.title.casefold() for part in saved_parts(list_name)[0]})
    # These two mean something only in the block that it came from.
    item = {name: value for name, value in item.items() if name not in ("id", "position")}
    path = free_path(make_folder(parts_folder(list_name)), title, ".json")
    stored = {"kind": "part", "format_version": FORMAT_VERSION, "title": title, "item": item}
    write_atomic(path, json_text(stored).encode())
    return SavedPart(title, item, path)
