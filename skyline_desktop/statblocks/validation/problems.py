"""What can be wrong with a stat block, and how to say where."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath, child, expanded
from skyline_desktop.statblocks.vocabulary import Document

Severity = Literal["error", "gap", "hint"]
"""An error is wrong, a gap is not filled in yet, and a hint is worth a look."""
SEVERITIES: tuple[Severity, ...] = ("error", "gap", "hint")


class Problem(NamedTuple):
    severity: Severity
    path: FieldPath
    message: str


def describe(document: Document, path: FieldPath, names: Mapping[FieldPath, str]) -> str:
    """A field as its author knows it, such as "Power Cell › Explosion › Explosion range".

    ``names`` has those of list items that are worked out rather than stated.
    """
    node = expanded(document["kind"])
    words: list[str] = []
    for depth, step in enumerate(path, 1):
        node = child(node, step)
        if isinstance(step, str):
            words.append(node.get("title", step[:60]))
            continue
        stated = (value_at(document, (*path[:depth], key)) for key in ("title", "name", "id"))
        name = names.get(path[:depth]) or next(filter(None, stated), None)
        words[-1] = name[:60] if isinstance(name, str) else f"{node.get('title', words[-1])} {step + 1}"
    return " › ".join(words) or "The stat block"


def first_of(messages: list[str]) -> str:
    """The first message, and how many more there are."""
    return messages[0] + (f" And {len(messages) - 1:,} more." if len(messages) > 1 else "")
