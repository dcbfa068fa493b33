"""Reads stat blocks from any file that we know, recognised by its content."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats import fivetools_reading, improved_initiative_reading, srd
from skyline_desktop.formats.fivetools_copies import Originals
from skyline_desktop.formats.monster_fields import Fields, RecordError
from skyline_desktop.statblocks.documents import as_document, check_version, kind_of, value_at
from skyline_desktop.statblocks.reading import ReadError, check_nesting, parse_json, read_json, read_text
from skyline_desktop.statblocks.vocabulary import Document

SUFFIXES = (".json", ".yaml", ".yml")
FOUNDRY_FLAG = "skyline-desktop"
"""Our Foundry actors carry their stat block under this flag."""
_NATIVE = "native"
_TOOLS = {tool.SOURCE: tool for tool in (srd, fivetools_reading, improved_initiative_reading)}

Progress = Callable[[int, int], None]
"""Told how many records are done, and of how many. It may raise to stop the import."""


class Imported(NamedTuple):
    documents: list[Document]
    failures: list[tuple[str, str]]
    """The name of each record that was left out, and the cause."""
    source: str
    """native, pack, skyline, foundry, 5e-database, 5etools or improved-initiative."""


class NothingImportedError(ReadError):
    """The file has records, and each of them failed."""

    def __init__(self, name: str, failures: list[tuple[str, str]]) -> None:
        more = f" {len(failures) - 1:,} more failed too." if len(failures) > 1 else ""
        super().__init__(f"{name}: nothing could be imported. {failures[0][0]}: {failures[0][1]}{more}")
        self.failures = failures


def import_file(path: Path, progress: Progress | None = None) -> Imported:
    """Raises a SkylineError that names the file unless at least one stat block comes of it."""
    if path.suffix.lower() in (".yaml", ".yml"):
        from skyline_desktop.formats.skyline import read_skyline

        document = read_skyline(read_text(path, limits.YAML_BYTES), path.name)
        return Imported([as_document(document, path.name)], [], "skyline")
    return import_value(read_json(path), path.name, progress)


def import_value(value: Any, name: str, progress: Progress | None = None) -> Imported:
    """The same for JSON that is already parsed. ``name`` starts each message."""
    if kind_of(value):
        return Imported([as_document(value, name)], [], _NATIVE)
    if isinstance(carried := value_at(value, ("flags", FOUNDRY_FLAG, "document")), str):
        return Imported([as_document(parse_json(carried, name), name)], [], "foundry")
    records, source = _records(value, name)
    if not records:
        raise ReadError(f"{name}: it holds no stat blocks.")
    sources = [_source_of(record) for _, record in records]
    usual = Counter(filter(None, sources)).most_common(1)
    source = source or (usual[0][0] if usual else "")
    if not source:
        raise _unknown(value, name)
    originals = Originals(record for _, record in records)
    imported = Imported([], [], source)
    for done, ((label, record), own_source) in enumerate(zip(records, sources, strict=True)):
        if progress:
            progress(done, len(records))
        label = _label(record) or label
        try:
            imported.documents.append(_read(record, own_source or source, label, originals))
        except SkylineError as error:
            cause = str(error).removeprefix(f"{label}: ")
            imported.failures.append((label, cause[:1].upper() + cause[1:] if cause[:5] != "dnd5e" else cause))
    if not imported.documents:
        raise NothingImportedError(name, imported.failures)
    return imported


def _records(value: Any, name: str) -> tuple[list[tuple[str, Any]], str]:
    """Each record with a name to fall back on, and the format if the wrapping tells it."""
    source, listed = "", value
    if isinstance(value, dict):
        top = {key.strip().lower(): item for key, item in value.items()}
        if stored := list(improved_initiative_reading.stored_records(value)):
            return [(key, _unwrapped(record, key)) for key, record in stored], improved_initiative_reading.SOURCE
        if str(top.get("kind")).strip().lower() == "pack":
            check_version(top, name)
            source, listed = "pack", top.get("blocks")
        elif isinstance(top.get("monster"), list):
            source, listed = fivetools_reading.SOURCE, top["monster"]
        elif _source_of(value):
            listed = [value]
    if not isinstance(listed, list):
        raise ReadError(f"{name}: the pack has no list of “blocks”.") if source else _unknown(value, name)
    if len(listed) > _MOST_RECORDS:
        raise ReadError(f"{name}: it holds more than the limit of {_MOST_RECORDS:,} records.")
    return [(f"Record {number}", record) for number, record in enumerate(listed, 1)], source


_MOST_RECORDS = 50_000


def _unwrapped(stored: object, name: str) -> object:
    """Improved Initiative may keep a record as JSON in a string, and keeps a character's stat block inside it."""
    try:
        record = parse_json(stored, name) if isinstance(stored, str) else stored
    except ReadError as error:
        return error
    inner = value_at(record, ("StatBlock",))
    if isinstance(record, dict) and isinstance(inner, dict):
        return inner | ({"Name": record["Name"]} if record.get("Name") else {})
    return record


def _source_of(record: object) -> str:
    """The format whose own field names the record uses most, given two at least."""
    if not isinstance(record, dict):
        return ""
    if kind_of(record):
        return _NATIVE
    if "_copy" in record and not {"level", "school", "rarity"} & record.keys():
        return fivetools_reading.SOURCE
    keys = {key.strip().lower() for key in record}
    counts = {source: len(tool.MARKS & keys) for source, tool in _TOOLS.items()}
    best = max(counts, key=counts.__getitem__)
    if best == fivetools_reading.SOURCE and counts[best] == 2 and "HP" in record:
        return improved_initiative_reading.SOURCE
    # Many programs have "hp" and "ac". Those two alone say nothing.
    return best if counts[best] >= (3 if {"hp", "ac"} <= keys else 2) else ""


def _label(record: object) -> str:
    names = (value_at(record, (key,)) for key in ("title", "name", "Name", "index"))
    return next((" ".join(name.split())[:200] for name in names if isinstance(name, str) and name.strip()), "")


def _read(record: object, source: str, label: str, originals: Originals) -> Document:
    from skyline_desktop.statblocks.blocks import parse_block

    if isinstance(record, ReadError):
        raise record
    if not isinstance(record, dict):
        raise RecordError("This is not a stat block: it should be a group of fields.")
    if source not in _TOOLS:
        # Our own blocks come in as they are, drafts included.
        return as_document(record, label)
    if source == fivetools_reading.SOURCE:
        record = originals.resolved(record)
    document = as_document(_TOOLS[source].read_monster(Fields(record)), label)
    check_nesting(document.get("foreign") and [document["foreign"]], label)
    parse_block(document | {"title": label} if len(document["title"]) <= 200 else document)
    return document


def _unknown(value: object, name: str) -> ReadError:
    if isinstance(value, dict) and {"system", "items"} <= value.keys():
        return ReadError(f"{name}: this is a Foundry actor. Only those exported from Skyline Desktop can be imported.")
    return ReadError(
        f"{name}: this JSON holds no stat block that can be imported. Those of Skyline Desktop, 5e-database, "
        "5etools and Improved Initiative can."
    )
