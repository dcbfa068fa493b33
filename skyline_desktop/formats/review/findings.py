"""Lists what is in an imported stat block's words and not in its data."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skyline_desktop.formats.monsters.fields import NOT_UNDERSTOOD
from skyline_desktop.formats.monsters.language import foreign_language
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import FIGURE, MULTIATTACK, read_action
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import Document

OWN_SOURCES = ("native", "pack", "skyline")
"""These hold data, and have no wording to be read."""
_MAY_HAVE_FIGURES = re.compile(r"\dd\d|(?:DC|CD|SG|DD) ?\S?\d|damage", re.IGNORECASE)
_CAUSES = {
    "dice": "{} is not rolled",
    "dc": "{} is not rolled against",
    "type": "{} is not a damage type that is applied",
}


class Finding(NamedTuple):
    kind: Literal["dice", "dc", "type", "multiattack", "language", "line"]
    words: str
    action: str = ""
    """The id of the action whose text has it, if one does."""
    title: str = ""
    span: Span = Span(0, 0)
    """Where it is in that text."""

    @property
    def message(self) -> str:
        if self.kind == "language":
            return f"Its text seems to be in {self.words}. Only English wording is read, so little of it will roll."
        if self.kind == "multiattack":
            return f"{self.title}: its attacks could not be matched to its other actions."
        if self.kind == "line":
            return f"Kept in the notes, as it was not understood: {self.words[:200]}"
        return f"{self.title}: {_CAUSES[self.kind].format(f'“{self.words}”')}."


def findings_in(document: Document) -> list[Finding]:
    """For a stat block as an importer has just made it."""
    actions = [action for action in document.get("actions", ()) if action.get("dnd5e", {}).get("verbatim")]
    found = []
    if language := foreign_language(" ".join(action["dnd5e"].get("text", "") for action in actions)):
        found.append(Finding("language", language))
    for line in document.get("notes", "").split("\n"):
        if line.startswith(NOT_UNDERSTOOD):
            found.append(Finding("line", line.removeprefix(NOT_UNDERSTOOD)))
    names = Names(document)
    for action in actions:
        found += _in_action(action, names)
    return found + list(_in_other_words(document))


def _in_action(action: Document, names: Names) -> Iterator[Finding]:
    text, key, title = action["dnd5e"].get("text", ""), action.get("id", ""), action.get("title", "")
    unread = read_action(action, names).unread if _MAY_HAVE_FIGURES.search(text) else []
    yield from (Finding(each.kind, each.words, key, title, each.span) for each in unread)
    if MULTIATTACK.match(title) and not action.get("sequence") and not unread:
        yield Finding("multiattack", text, key, title, Span(0, len(text)))


def _in_other_words(document: Document) -> Iterator[Finding]:
    """Notes and Cypher text hold only what was not read, so every figure in them is a finding."""
    weapons = document.get("ep2", {}).get("weapons", ())
    texts = [(each, each.get("notes")) for each in (*weapons, *document.get("components", ()))]
    for action in document.get("actions", ()):
        texts.append((action, action.get("description") if "ep2" in document else action.get("cypher", {}).get("text")))
    for holder, text in texts:
        for figure in FIGURE.finditer(text or ""):
            yield Finding("dc" if figure["dc"] else "dice", figure[0].rstrip(")"), title=holder.get("title", ""))
