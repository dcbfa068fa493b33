"""Reads stat blocks from any file that we know, recognised by its content."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fivetools import reading as fivetools_reading
from skyline_desktop.formats.fivetools.copies import Originals
from skyline_desktop.formats.improved_initiative import reading as improved_initiative_reading
from skyline_desktop.formats.monsters import fantasy_statblocks, fight_club, foundry, open5e, srd
from skyline_desktop.formats.monsters.fields import RecordError, as_list, read_despite_one_field
from skyline_desktop.formats.pasted import reading as pasted
from skyline_desktop.statblocks.reading.documents import as_document, check_version, kind_of, value_at
from skyline_desktop.statblocks.reading.files import ReadError, check_nesting, parse_json, read_text
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION, Document, capitalized, single_spaced

FOUNDRY_FLAG = "skyline-desktop"
"""Our Foundry actors carry their stat block under this flag."""
_NATIVE = "native"
_SOURCES = "Skyline Desktop, 5e-database, 5etools, Foundry, Improved Initiative or Open5e"
_TOOLS = {tool.SOURCE: tool for tool in (srd, fivetools_reading, improved_initiative_reading, open5e, foundry)}
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")
_JSON = re.compile(r"\s*+(?:\{(?!\{)|/[/*]|\[\s*+[{\]/]|```(?i:json[c5]?)?\s++(?:\{(?!\{)|\[)|\Z)")
_XML = re.compile(
    r"\s*+(?:<\?xml(?![^>]{0,100}>\s*+<(?:!doctype )?html)|<(?:!doctype )?(?:compendium|monster)\b)", re.I
)


class Imported(NamedTuple):
    documents: list[Document]
    failures: list[tuple[str, str]]
    """The name of each record that was left out, and the cause."""
    source: str
    """native, pack, skyline, or the ``SOURCE`` of the module that read it."""


class Records(NamedTuple):
    """A file that is recognised, and whose records are converted one at a time."""

    source: str
    total: int
    results: Iterator[tuple[str, Document | str]]
    """Each record's name, with its stat block or else the cause of its failure."""


def import_file(path: Path) -> Imported:
    """Raises a SkylineError that names the file unless at least one stat block comes of it."""
    records = open_records(path)
    imported = Imported([], [], records.source)
    for label, result in records.results:
        if isinstance(result, str):
            imported.failures.append((label, result))
        else:
            imported.documents.append(result)
    if not imported.documents:
        (label, cause), *others = imported.failures
        more = f" {len(others):,} more failed too." if others else ""
        raise ReadError(f"{path.name}: nothing could be imported. {label}: {cause}{more}")
    return imported


def check_record_count(count: int, name: str) -> None:
    if count > limits.IMPORTED_RECORDS:
        raise ReadError(f"{name}: it holds more than the limit of {limits.IMPORTED_RECORDS:,} records.")


def open_records(path: Path) -> Records:
    if path.suffix.lower() in (".yaml", ".yml"):
        from skyline_desktop.formats.skyline import read_skyline

        return _lone(read_skyline(read_text(path, limits.YAML_BYTES), path.name), path.name, "skyline")
    if path.suffix.lower() == ".encounter":
        raise ReadError(f"{path.name}: this is an encounter, and no stat block.")
    if path.suffix.lower() in _DOCUMENTS:
        raise ReadError(f"{path.name}: open it, copy a stat block's text, and paste that into the library.")
    text = read_text(path)
    if path.suffix.lower() == ".json":
        return _recognised(parse_json(text, path.name), path.name)
    return text_records(text, path.name)


def text_records(text: str, name: str) -> Records:
    """For what was pasted, or a file whose name does not say what it holds."""
    text = text.removeprefix("\ufeff")
    if _JSON.match(text):
        return _recognised(parse_json(text, name), name)
    if _XML.match(text):
        monsters = fight_club.monsters_in(text, name)
        readers = [(fight_club.name_of(each)[:200], partial(fight_club.read_monster, each)) for each in monsters]
        return _read_in_turn(readers, fight_club.SOURCE, name)
    if notes := list(fantasy_statblocks.blocks_in(text)):
        readers = [("", partial(fantasy_statblocks.read_block, note)) for note in notes]
        return _read_in_turn(readers, fantasy_statblocks.SOURCE, name)
    return _read_in_turn(pasted.find_blocks(text, name), pasted.SOURCE, name)


def _read_in_turn(readers: Sequence[tuple[str, Callable[[], Document]]], source: str, name: str) -> Records:
    if not readers:
        raise ReadError(f"{name}: it holds no stat blocks.")
    check_record_count(len(readers), name)
    labelled = ((label or f"Record {number}", read) for number, (label, read) in enumerate(readers, 1))
    return Records(source, len(readers), (_result(label, partial(_checked, read, label)) for label, read in labelled))


def _lone(value: object, name: str, source: str) -> Records:
    document = as_document(value, name)
    return Records(source, 1, iter([(_title(document), document)]))


def _recognised(value: Any, name: str) -> Records:
    if kind_of(value):
        return _lone(value, name, _NATIVE)
    if isinstance(carried := value_at(value, ("flags", FOUNDRY_FLAG, "document")), str):
        return _lone(parse_json(carried, name), name, "foundry")
    records, source = _records(value, name)
    if not records:
        raise ReadError(f"{name}: it holds no stat blocks.")
    check_record_count(len(records), name)
    sources = [_source_of(record) for _, record in records]
    usual = Counter(filter(None, sources)).most_common(1)
    source = source or (usual[0][0] if usual else "")
    if not source:
        raise _unknown(value, name)
    originals = Originals((record for _, record in records), as_list(value_at(value, ("legendaryGroup",))))
    labels = [_label(record) or label for label, record in records]
    results = (
        _result(label, partial(_read, record, own_source or source, label, originals))
        for label, (_, record), own_source in zip(labels, records, sources, strict=True)
    )
    return Records(source, len(records), results)


def _result(label: str, read: Callable[[], Document]) -> tuple[str, Document | str]:
    try:
        document = read()
    except SkylineError as error:
        cause = str(error).removeprefix(label).lstrip(":, ")
        return label, capitalized(cause)
    return _title(document), document


def _title(document: Document) -> str:
    return _label(document) or f"Untitled {document['kind']}"


def _records(value: Any, name: str) -> tuple[list[tuple[str, Any]], str]:
    """Each record with a name to fall back on, and the format if the wrapping tells it."""
    source, listed = "", value
    if isinstance(value, dict):
        top = {key.strip().lower(): item for key, item in value.items()}
        if stored := list(improved_initiative_reading.stored_records(value)):
            return [(key, _unwrapped(record, key)) for key, record in stored], improved_initiative_reading.SOURCE
        if str(top.get("kind")).strip().lower() == "pack":
            check_version(top, name, FORMAT_VERSION)
            source, listed = "pack", top.get("blocks")
        elif isinstance(top.get("monster"), list | dict):
            source, listed = fivetools_reading.SOURCE, as_list(top["monster"])
        elif isinstance(top.get("results"), list):
            listed = top["results"]
        elif _source_of(value):
            listed = [value]
    if not isinstance(listed, list):
        raise ReadError(f"{name}: the pack has no list of “blocks”.") if source else _unknown(value, name)
    return [(f"Record {number}", record) for number, record in enumerate(listed, 1)], source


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
    names = (value_at(record, (key,)) for key in ("title", "name", "Name", "id", "index"))
    return next((single_spaced(name)[:200] for name in names if isinstance(name, str) and name.strip()), "")


def _read(record: object, source: str, label: str, originals: Originals) -> Document:
    if isinstance(record, ReadError):
        raise record
    if not isinstance(record, dict):
        raise RecordError("This is not a stat block: it should be a group of fields.")
    if source not in _TOOLS:
        # Our own blocks come in as they are, drafts included.
        return as_document(record, label)
    if isinstance(carried := value_at(record, ("flags", FOUNDRY_FLAG, "document")), str):
        return as_document(parse_json(carried, label), label)
    if source == fivetools_reading.SOURCE:
        record = originals.with_lair(originals.resolved(record))
    return _checked(partial(read_despite_one_field, _TOOLS[source].read_monster, record, source), label)


def _checked(read: Callable[[], Document], label: str) -> Document:
    document = as_document(read(), label)
    check_nesting(document.get("foreign") and [document["foreign"]], label)
    _refuse_errors(document)
    return document


def _refuse_errors(document: Document) -> None:
    from skyline_desktop.statblocks.models.blocks import BlockError, parse_block

    try:
        parse_block(document)
    except BlockError as error:
        # Validation is slower than the models, but names the field as the editor does.
        from skyline_desktop.statblocks.validation.validate import find_problems

        messages = (problem.message for problem in find_problems(document) if problem.severity == "error")
        raise RecordError(next(messages, str(error))) from None


def _unknown(value: object, name: str) -> ReadError:
    if isinstance(value, dict) and "format_version" in value and isinstance(kind := value.get("kind"), str):
        return ReadError(f"{name}: its “kind” should be machine, flexbot, creature or pack, not “{kind[:60]}”.")
    return ReadError(f"{name}: this JSON holds no stat block in a known format: {_SOURCES}.")
