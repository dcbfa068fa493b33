"""Where a stat block's JSON names its own parts, actions and states. The schema's ``x-refers`` says which fields do."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from skyline_desktop.statblocks.schema import FieldPath, Schema, expanded
from skyline_desktop.statblocks.vocabulary import CONDITIONS, Document, search_key

Target = Literal["parts", "actions", "states"]
_Trail = dict[str, Any]
"""The fields that lead to a marked one, which has its mark in place of further fields."""
_GIVEN = "given"
BOOK_STATES = frozenset(name for names in CONDITIONS.values() for name in names) | {"any"}


class Reference(NamedTuple):
    target: Target
    path: FieldPath
    name: str

    @property
    def field(self) -> FieldPath:
        """Its path, less its position if it is one of a list."""
        return self.path[:-1] if isinstance(self.path[-1], int) else self.path

    @property
    def form(self) -> FieldPath:
        return form_of(self.path)


def form_of(path: FieldPath) -> FieldPath:
    """The path of the variant that this lies in. The base form's is empty."""
    return path[:2] if path[:1] == ("variants",) else ()


def list_name(document: Document, target: str) -> str:
    """The field that holds the things of this sort. A flexbot's parts are its modules."""
    if target != "parts":
        return target
    return "modules" if document["kind"] == "flexbot" else "components"


def references(document: Document) -> list[Reference]:
    """All but the ids of a variant's changes, which name a thing of the base form or else add one."""
    return [Reference(mark, path, name) for mark, path, name in _marked(document) if mark != _GIVEN]


def states_given(document: Document) -> list[str]:
    """The titles of the effects that its abilities cause."""
    return list(dict.fromkeys(name for mark, _, name in _marked(document) if mark == _GIVEN))


def references_to_state(document: Document, title: FieldPath) -> list[FieldPath]:
    """Those that name the effect with this title field, if it is a state of its own that nothing else gives."""
    marked = _marked(document)
    given = {path: name.casefold() for mark, path, name in marked if mark == _GIVEN}
    state = given.pop(title, None)
    if state is None or state in BOOK_STATES or state in given.values():
        return []
    return [path for mark, path, name in marked if mark == "states" and name.casefold() == state]


def records(holder: object, field: str) -> Iterator[tuple[int, Document]]:
    """The sound rows of a list, with their positions."""
    listed = holder.get(field) if isinstance(holder, dict) else None
    if isinstance(listed, list):
        yield from ((row, item) for row, item in enumerate(listed) if isinstance(item, dict))


def ids_in(holder: object, field: str) -> list[str]:
    return [item["id"] for _, item in records(holder, field) if isinstance(item.get("id"), str)]


def tidy_references(document: Document) -> None:
    """Points a reference at the name that it spells in other letter case. Changes a fresh document in place."""
    for field in ("components", "actions"):
        spellings = _Spellings(ids_in(document, field))
        for _, variant in records(document, "variants"):
            for _, change in records(variant, field):
                if isinstance(change.get("id"), str):
                    change["id"] = spellings.meant(change["id"])
    known: dict[tuple[FieldPath, Target], _Spellings] = {}
    for reference in references(document):
        scope = (reference.form, reference.target)
        if scope not in known:
            known[scope] = _Spellings(_names(document, *scope))
        _follow(document, reference.path[:-1])[reference.path[-1]] = known[scope].meant(reference.name)


def _names(document: Document, form: FieldPath, target: Target) -> list[str]:
    if target == "states":
        return [*states_given(document), "any"]
    field = list_name(document, target)
    return ids_in(document, field) + ids_in(_follow(document, form), field)


def _follow(holder: Any, path: FieldPath) -> Any:
    for step in path:
        holder = holder[step]
    return holder


class _Spellings:
    def __init__(self, names: list[str]) -> None:
        self._by_key: dict[str, set[str]] = {}
        for name in names:
            self._by_key.setdefault(search_key(name.strip()), set()).add(name)

    def meant(self, name: str) -> str:
        spellings = self._by_key.get(search_key(name.strip()), ())
        return next(iter(spellings)) if len(spellings) == 1 else name


def _marked(document: Document) -> list[tuple[Any, FieldPath, str]]:
    found: list[tuple[Any, FieldPath, str]] = []

    def visit(value: object, trail: _Trail | str, path: FieldPath) -> None:
        if isinstance(value, list) and not isinstance(path[-1], int):
            for position, item in enumerate(value):
                visit(item, trail, (*path, position))
        elif isinstance(trail, str):
            if isinstance(value, str) and value:
                found.append((trail, path, value))
        elif isinstance(value, dict):
            for name in value:
                if name in trail:
                    visit(value[name], trail[name], (*path, name))

    visit(document, _trail_for(document["kind"]), ())
    return found


@cache
def _trail_for(kind: str) -> _Trail | str:
    return _trail(expanded(kind), {})


def _trail(schema: Schema, by_record: dict[str, _Trail]) -> _Trail | str:
    """``by_record`` keeps those of the records that were met before, as most stand in many places."""
    schema = schema.get("items", schema)
    if "x-refers" in schema:
        return str(schema["x-refers"])
    record = schema.get("x-record")
    if record in by_record:
        return by_record[record]
    fields = schema.get("properties", {})
    trail = {name: inner for name, field in fields.items() if (inner := _trail(field, by_record))}
    if record == "Effect":
        trail |= {"title": _GIVEN, "cypher_title": _GIVEN}
    if record:
        by_record[record] = trail
    return trail
