"""What a stat block holds for the GM's eyes alone. An export is made from a copy without it, unless it is asked for.

The notes of components, modules and weapons are rules, so they stay.
"""

from typing import Any

from pydantic import BaseModel

from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.vocabulary import Document

_Path = tuple[str, ...]
_OF_A_FORM: tuple[_Path, ...] = (("notes",), ("cypher", "use"), ("cypher", "intrusion"))
_GM_TEXT = (*_OF_A_FORM, *(("variants", *path) for path in _OF_A_FORM), ("egos", "notes"))


def without_gm_text(document: Document) -> Document:
    """The document is not changed."""
    for path in _GM_TEXT:
        document = _without(document, path)
    return document


def known_fields(document: Document) -> Document:
    """Without unknown fields, or what was kept from an imported file: either may hold anything, notes included."""
    known: Document = _known(_without(document, ("foreign",)), salvage_block(document))
    return known


def _without(value: Any, path: _Path) -> Any:
    """A path passes through lists."""
    if isinstance(value, list):
        return [_without(item, path) for item in value]
    if not isinstance(value, dict) or path[0] not in value:
        return value
    if len(path) > 1:
        return value | {path[0]: _without(value[path[0]], path[1:])}
    return {key: item for key, item in value.items() if key != path[0]}


def _known(value: Any, parsed: object) -> Any:
    if isinstance(value, list) and isinstance(parsed, tuple) and len(value) == len(parsed):
        return list(map(_known, value, parsed))
    if isinstance(value, dict) and isinstance(parsed, BaseModel):
        unknown = parsed.model_extra or {}
        return {
            key: _known(item, getattr(parsed, key, None))
            for key, item in value.items()
            if key not in unknown or key == "$schema"
        }
    return value
