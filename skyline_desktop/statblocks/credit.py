"""Keeps a stat block's credit true once its figures are no longer those of its source."""

from skyline_desktop import limits
from skyline_desktop.statblocks.vocabulary import Document

_ADAPTED = "Adapted from "
_BUNDLED = "this project's homebrew, not playtested"
"""Every bundled block's credit has these words, after saying which figures are whose."""
_NOT_FIGURES = frozenset(
    {"title", "name", "plural", "id", "tags", "description", "notes", "credit", "links", "language", "foreign", "text",
     "diagram", "anchor", "position", "motive", "environment", "combat", "interaction", "use", "intrusion",
     "format_version"}
)  # fmt: skip


def figures_in(value: object) -> object:
    """A document without its names, prose and looks."""
    if isinstance(value, dict):
        kept = {name: figures_in(each) for name, each in value.items() if name not in _NOT_FIGURES}
        return {name: each for name, each in kept.items() if each != {}}
    if isinstance(value, list):
        return [figures_in(each) for each in value]
    return value


def adapted_credit(original: Document) -> str | None:
    """The credit for a changed copy. The source keeps its name and licence, but no longer answers for the figures."""
    credit = original.get("credit")
    if not isinstance(credit, str) or not credit.strip():
        return None
    if credit.startswith(_ADAPTED):
        return credit
    title = original.get("title") or "another stat block"
    words = f"{_ADAPTED}{title}, with changed figures that are the adapter's own. The original's credit: {credit}"
    return words if len(words) <= limits.PROSE_CHARACTERS else credit


def with_true_credit(document: Document, original: Document) -> Document:
    """While a copy of a bundled block is edited. A credit that its author has rewritten is left alone."""
    credit = original.get("credit")
    if not isinstance(credit, str) or _BUNDLED not in credit:
        return document
    adapted = adapted_credit(original)
    if adapted == credit or document.get("credit") not in (credit, adapted):
        return document
    wanted = credit if figures_in(document) == figures_in(original) else adapted
    return document if document["credit"] == wanted else document | {"credit": wanted}
