"""Keeps an imported stat block free of fields that say nothing."""

from collections.abc import Container
from typing import Any


def pruned(value: Any, blanks: tuple[object, ...], kept: Container[str] = ()) -> Any:
    """Without fields that hold one of ``blanks``, at any depth, but for those named in ``kept``. 0 is not False."""
    if isinstance(value, list):
        return [pruned(item, blanks, kept) for item in value]
    if not isinstance(value, dict):
        return value
    fields = ((key, pruned(item, blanks, kept)) for key, item in value.items())
    return {key: item for key, item in fields if key in kept or type(item) in (int, float) or item not in blanks}
