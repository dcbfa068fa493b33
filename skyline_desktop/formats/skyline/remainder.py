"""Keeps what a Skyline file held beyond its native stat block, and puts it back on export.

A machine is laid out as a tree of ``Cell``, ``Group`` and ``Items``: what would be written for it. On import that tree
is compared with the file, and only the differences are kept, each with a digest of the native value that it stood for.
On export a difference is put back only while that digest still matches, so an edit always wins.
"""

import json
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from skyline_desktop.formats.skyline.links import with_links_of
from skyline_desktop.formats.skyline.yaml_text import parse_yaml, yaml_text
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import damage_type

ABSENT: Any = object()
"""Not written at all, which is not the same as null."""


class Cell(NamedTuple):
    ours: Any
    """What the stat block states, or None."""
    theirs: Any
    """That in Skyline's form, or what is assumed in its place; None to write nothing."""
    basis: Any = None
    """What an assumed value follows from."""
    fits: bool = True
    """Whether Skyline's schema allows it. If not, ``nearest`` is written, unless the file broke the schema here too."""
    nearest: Any = None


class Group(NamedTuple):
    fields: dict[str, "Node"]
    present: bool = True
    """False for an optional part that the stat block lacks, such as an explosion."""


class Item(NamedTuple):
    node: Group
    marks: tuple[Any, ...]
    """What to know it by after edits, surest first."""
    key: Cell | None = None
    features: tuple[Any, ...] = ()
    """Where no mark is left, it is known by still having most of these."""


class Items(NamedTuple):
    items: Sequence[Item]
    keyed: bool = False
    """A mapping by each item's key, and no list."""


Node = Cell | Group | Items


class Difference(Struct, omit_defaults=True):
    was: str = ""
    """A digest. While it matches, ``source`` is written in place of the whole node."""
    source: str | None = None
    """As YAML, since JSON has no ``.nan``. None where the file had nothing."""
    gap: bool = False
    """The source is a placeholder, or something else that could not be read."""
    loose: bool = False
    """The file broke Skyline's schema here, so an edit may too."""
    spelled: str | None = None
    empty: bool = False
    optional: bool = False
    """The file lacked this part's figures, so the stat block's lacking them is no deletion."""
    fields: dict[str, "Difference"] = {}
    items: list["Difference"] = []
    marks: list[str] = []
    features: str = ""
    """Digests, with spaces between."""
    unknown: str = ""
    """Keys with no place in the stat block, as YAML."""


_NONE = Difference()


def folded(key: object) -> str:
    """Keys are the same whatever their case or spacing, or their synonym for a damage type."""
    return damage_type(str(key)).replace("_", "").replace(" ", "").replace("-", "")


def key_in(source: Any, wanted: str) -> Any:
    """The key as ``source`` spells it, or ABSENT."""
    if not isinstance(source, dict):
        return ABSENT
    if wanted in source:
        return wanted
    wanted = folded(wanted)
    return next((key for key in source if type(key) is str and folded(key) == wanted), ABSENT)


def _digest(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True, default=str).encode()):08x}"


def _state(node: Node) -> Any:
    if isinstance(node, Cell):
        return node.ours, node.basis
    if isinstance(node, Group):
        # Blank fields are left out, so that a later release may add some.
        return {key: state for key, field in node.fields.items() if (state := _state(field)) not in ((None, None), {})}
    return [(item.key and item.key.ours, _state(item.node)) for item in node.items]


def _marks(item: Item) -> list[str]:
    return ["" if mark is None else _digest(mark) for mark in item.marks]


def compare(node: Node, source: Any) -> Difference:
    """What must be kept for ``render`` to give ``source``."""
    if isinstance(node, Group) and isinstance(source, dict):
        return _compare_group(node, source)
    if isinstance(node, Items) and isinstance(source, dict if node.keyed else list):
        return _compare_items(node, source)
    loose = isinstance(node, Cell) and not node.fits and source is not ABSENT
    written = render(node, Difference(loose=loose))
    # By repr, as 1 equals both true and 1.0.
    if repr(written) == repr(source):
        return Difference(loose=loose)
    gap = not (source is ABSENT or source is None or isinstance(source, bool))
    if isinstance(node, Cell):
        follows = typed_number(written) is not None and typed_number(written) == typed_number(source)
        gap = gap and node.ours is None and not follows
    text = None if source is ABSENT else yaml_text(source).rstrip("\n")
    return Difference(_digest(_state(node)), text, gap=gap, loose=loose or gap)


def _compare_group(group: Group, source: dict[Any, Any]) -> Difference:
    rest, fields = dict(source), {}
    for name, field in group.fields.items():
        key = key_in(rest, name)
        difference = compare(field, rest.pop(key, ABSENT))
        if key is not ABSENT and key != name:
            difference.spelled = key
        if difference != _NONE:
            fields[name] = difference
    return Difference(fields=fields, unknown=_unknown(rest), empty=not source, optional=not group.present)


def _compare_items(items: Items, source: Any) -> Difference:
    rest = {}
    if items.keyed:
        keys = [item.key.theirs if item.key else None for item in items.items]
        # An item that took nothing from a group of fields only happens to have its key.
        keys = [
            key if item.node.present or not isinstance(source.get(key), dict) else ABSENT
            for item, key in zip(items.items, keys, strict=True)
        ]
        differences = [compare(item.node, source.get(key, ABSENT)) for item, key in zip(items.items, keys, strict=True)]
        for item, difference in zip(items.items, differences, strict=True):
            difference.loose = bool(item.key and not item.key.fits)
        rest = {key: value for key, value in source.items() if key not in keys}
    else:
        differences = [compare(item.node, value) for item, value in zip(items.items, source, strict=True)]
    if all(difference == _NONE for difference in differences):
        differences = []
    # Items with no difference are listed too, or one might be taken for a deleted neighbour.
    for item, difference in zip(items.items, differences, strict=False):
        difference.marks, difference.features = _marks(item), " ".join(map(_digest, item.features))
    return Difference(items=differences, unknown=_unknown(rest), empty=not source)


def _unknown(rest: dict[Any, Any]) -> str:
    return yaml_text(rest) if rest else ""


def read_kept(text: str) -> Any:
    return parse_yaml(text + "\n", "What was kept from the Skyline file", aliases=False)


def _holds(node: Node, difference: Difference) -> bool:
    return bool(difference.was) and difference.was == _digest(_state(node))


def _paired(items: Items, differences: list[Difference]) -> list[Difference]:
    """Each item's difference, however the items have been renamed, reordered or deleted."""
    found: dict[int, Difference] = {}
    waiting = list(differences)
    marks = [_marks(item) for item in items.items] if waiting else []
    for rank in range(max(map(len, marks), default=0)):
        by_mark: defaultdict[str, deque[Difference]] = defaultdict(deque)
        for difference in waiting:
            by_mark["".join(difference.marks[rank : rank + 1])].append(difference)
        for position, own in enumerate(marks):
            if position not in found and own[rank] and by_mark[own[rank]]:
                found[position] = by_mark[own[rank]].popleft()
        claimed = set(map(id, found.values()))
        waiting = [difference for difference in waiting if id(difference) not in claimed]
    features = {
        position: set(map(_digest, item.features))
        for position, item in enumerate(items.items)
        if waiting and position not in found
    }
    for difference in waiting:
        had = set(difference.features.split())
        shared = {position: len(had & has) for position, has in features.items() if position not in found}
        best = max(shared, key=shared.__getitem__, default=None)
        if best is not None and shared[best] > max(1, len(had) / 2):
            found[best] = difference
    return [found.get(position, _NONE) for position in range(len(items.items))]


def render(node: Node, difference: Difference = _NONE) -> Any:
    if _holds(node, difference):
        return ABSENT if difference.source is None else read_kept(difference.source)
    if isinstance(node, Cell):
        value = node.theirs if node.fits or difference.loose else node.nearest
        if value is not None and "](" in (difference.source or ""):
            return with_links_of(str(read_kept(difference.source or "")), value)
        return ABSENT if value is None else value
    unknown = read_kept(difference.unknown) if difference.unknown else {}
    unknown = unknown if isinstance(unknown, dict) else {}
    if isinstance(node, Group):
        written: Any = _render_group(node, difference, unknown) if node.present or difference.optional else None
    else:
        written = _render_items(node, difference, unknown)
    return written if written or (written is not None and difference.empty) else ABSENT


def _render_group(group: Group, difference: Difference, unknown: dict[Any, Any]) -> dict[Any, Any]:
    written = {}
    for name, field in group.fields.items():
        inner = difference.fields.get(name, _NONE)
        key = key_in(unknown, name) if name in unknown or (isinstance(field, Cell) and not field.fits) else ABSENT
        if key is not ABSENT and inner is _NONE:
            # Such as a skill that the file had as a placeholder, and that has now been filled in.
            inner = Difference(loose=True, spelled=key)
        if (value := render(field, inner)) is not ABSENT:
            written[inner.spelled or name] = value
    return written | {key: value for key, value in unknown.items() if key not in written}


def _render_items(items: Items, difference: Difference, unknown: dict[Any, Any]) -> Any:
    pairs = list(zip(items.items, _paired(items, difference.items), strict=True))
    values = [render(item.node, inner) for item, inner in pairs]
    if not items.keyed:
        return [{} if value is ABSENT else value for value in values]
    keys = [render(item.key or Cell(None, None), Difference(loose=inner.loose)) for item, inner in pairs]
    written = {key: value for key, value in zip(keys, values, strict=True) if key is not ABSENT and value is not ABSENT}
    return written | {key: value for key, value in unknown.items() if key not in written}


def placeholders(node: Node, difference: Difference, path: str = "") -> Iterator[str]:
    """Where an export would still write a placeholder, by the path in the file."""
    if _holds(node, difference):
        if difference.gap:
            yield path.removeprefix(".")
    elif isinstance(node, Group) and (node.present or difference.optional):
        for name, field in node.fields.items():
            yield from placeholders(field, difference.fields.get(name, _NONE), f"{path}.{name}")
    elif isinstance(node, Items):
        for position, (item, inner) in enumerate(zip(node.items, _paired(node, difference.items), strict=True)):
            yield from placeholders(
                item.node, inner, f"{path}.{item.key.theirs}" if item.key else f"{path}[{position}]"
            )


class Remainder(Struct, omit_defaults=True):
    """A machine's ``foreign["skyline"]``."""

    action_ids: dict[str, str] = {}
    """The file's id, by native id, where it was repeated or is no id that Skyline's schema allows."""
    strong_or_weak: list[str] = []
    """The Body's damage types that the file listed there, and not under the Body."""
    differences: Difference | None = None
