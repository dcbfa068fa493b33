"""The library's light index: one row for each file. Listing imports no models."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, Required, TypedDict

import msgspec
from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.vocabulary import (
    CHALLENGE_XP,
    FIELD_SYSTEMS,
    Document,
    Kind,
    System,
    search_key,
    single_spaced,
    slug,
)
from skyline_desktop.storage.library.names import is_copy, is_native, is_skyline, stem_and_kind

_LONGEST_TEXT = 200
_DIGITS = re.compile(r"[0-9]+")

Stamp = tuple[int, int, int]
"""A file's size, and when its contents and its record last changed."""


class Entry(msgspec.Struct, frozen=True, gc=False, array_like=True):
    file: str
    stamp: Stamp
    kind: Kind
    id: str
    title: str
    key: str
    """What a search looks through, without case or accents. It starts with the title and a line break."""
    plural: str | None = None
    systems: tuple[System, ...] = ()
    challenge: str | None = None
    level: int | None = None
    role: str | None = None
    tags: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    """Names that ``find_variant`` takes."""
    player: bool = False
    draft: bool = False
    """It has errors or gaps. False until it is ``examined``."""
    bundled: bool = False
    cause: str | None = None
    """Why it can't be read, if it can't."""
    examined: bool = False
    order: str = ""
    """Sorts by title, with "Watcher 2" before "Watcher 10", and a copy after its original."""
    copy: bool = False
    """Its name is one that a sync tool, a file manager or a restored backup gives to a second file."""

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def native(self) -> bool:
        """False for a Skyline file, which is imported whenever it is read."""
        return not is_skyline(self.file)


class _Dnd5e(TypedDict, total=False):
    challenge: str


class _Cypher(TypedDict, total=False):
    level: int


class _Named(TypedDict, total=False):
    id: str
    title: str


class _Head(_Named, total=False):
    """What a row needs of a clean file. The decoder skips all else, several times faster than it would parse it."""

    kind: Required[Kind]
    format_version: Literal[1, 2]
    plural: str
    role: str
    tags: list[str]
    player: bool
    dnd5e: _Dnd5e
    cypher: _Cypher
    ep2: _Named
    variants: list[_Named]


_HEAD = msgspec.json.Decoder(_Head)


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def find_files(folders: Iterable[Path], wanted: Callable[[str], bool]) -> Iterator[os.DirEntry[str]]:
    """Files at any depth, each once. Hidden names, such as ``.git``, and folders that can't be read are passed over."""
    waiting = [str(folder) for folder in folders][::-1]
    visited: set[str] = set()
    while waiting:
        folder = waiting.pop()
        # Links may lead in a circle, and one folder may lie inside another.
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as listing:
                for item in listing:
                    if item.name[0] == ".":
                        continue
                    if wanted(item.name):
                        yield item
                    elif _is_folder(item) and item.name != "node_modules":
                        waiting.append(item.path)
        except OSError:
            continue


def _is_folder(item: os.DirEntry[str]) -> bool:
    try:
        return item.is_dir()
    except OSError:
        return False


def bundled_entries() -> list[Entry]:
    files = sorted(find_files([BESTIARY], is_native), key=lambda item: item.name)
    return [replace(skim(item.path, stamp_of(item.stat())), bundled=True, examined=True) for item in files]


def skim(file: str, stamp: Stamp) -> Entry:
    """A first row, quickly. ``examine`` finds out whether it is a draft, and what else is wrong with it."""
    if is_skyline(file):
        return _entry(file, stamp, _guessed_from_name(file))
    # Pipes and devices have no size, and reading one might never end.
    if 0 < stamp[0] <= limits.FILE_BYTES:
        try:
            with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (a Path for each file costs a tenth more)
                return _entry(file, stamp, dict(_HEAD.decode(opened.read(stamp[0]))))
        except (OSError, ValueError, msgspec.DecodeError, RecursionError):
            pass
    try:
        return _entry(file, stamp, read_document(Path(file)))
    except ReadError as error:
        return unreadable(file, stamp, str(error))


def examine(file: str, stamp: Stamp) -> Entry:
    try:
        document = read_block(Path(file))
    except SkylineError as error:
        return unreadable(file, stamp, str(error))
    return replace(_entry(file, stamp, document), draft=bool(unfinished(document)), examined=True)


def unfinished(document: Document) -> list[str]:
    """The errors and gaps that make it a draft, as the editor words them."""
    from skyline_desktop.formats.problems import all_problems

    return [problem.message for problem in all_problems(document) if problem.severity != "hint"]


def read_block(path: Path) -> Document:
    """The stat block in any file that the library lists."""
    if not is_skyline(path.name):
        return read_document(path)
    from skyline_desktop.formats.importing import import_file

    imported = import_file(path)
    document: Document = imported.documents[0]
    return document


def unreadable(file: str, stamp: Stamp, cause: str) -> Entry:
    head = _guessed_from_name(file) | {"title": _shown(Path(file).name)}
    return replace(_entry(file, stamp, head), systems=(), cause=_shown(cause), examined=True)


def _shown(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()


def _guessed_from_name(file: str) -> Document:
    stem, kind = stem_and_kind(Path(file).name)
    return {"kind": kind, "title": _shown(stem).replace("-", " ").title()}


def _text(value: object) -> str | None:
    return single_spaced(value[:_LONGEST_TEXT]) or None if isinstance(value, str) else None


def _listed(value: object) -> list[object]:
    return value[: limits.LIST_ITEMS] if isinstance(value, list) else []


def _variant_name(variant: object) -> str | None:
    return _text(variant.get("title")) or _text(variant.get("id")) if isinstance(variant, dict) else None


def _entry(file: str, stamp: Stamp, document: Document) -> Entry:
    """A draft may hold anything in any field."""
    get, kind = document.get, document["kind"]
    sides = {system: side for field, system in FIELD_SYSTEMS.items() if isinstance(side := get(field), dict)}
    challenge, level = sides.get("5e", {}).get("challenge"), sides.get("cypher", {}).get("level")
    block_id, role, plural = _text(get("id")), _text(get("role")), _text(get("plural"))
    title = _text(get("title")) or block_id or f"Untitled {kind}"
    tags = tuple(filter(None, map(_text, _listed(get("tags")))))
    variants = tuple(filter(None, map(_variant_name, _listed(get("variants")))))
    order, copy = _DIGITS.sub(_padded, search_key(title)), is_copy(file.rpartition(os.sep)[2])
    return Entry(
        file,
        stamp,
        kind,
        block_id or slug(title),
        title,
        search_key("\n".join((title, plural or "", kind, role or "", *tags))),
        plural,
        ("ep2",) if kind == "flexbot" else tuple(sides),
        challenge if isinstance(challenge, str) and challenge in CHALLENGE_XP else None,
        level if type(level) is int and 0 <= level <= limits.FIGURE else None,
        role,
        tags,
        variants,
        get("player") is True,
        order=f"{order} " if copy else order,
        copy=copy,
    )


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(9)
