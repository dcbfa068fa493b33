"""A stat block laid out for reading. Every string is plain text on one line; each format escapes it.

Paragraphs, values and the credit may be ``emphasis.Rich``.
"""

from typing import NamedTuple

from skyline_desktop.formats.emphasis import Syntax, emphasised
from skyline_desktop.statblocks.vocabulary import Kind, System

BLANK = "—"
"""Printed for a figure that a draft lacks."""


class Property(NamedTuple):
    label: str
    value: str


class Entry(NamedTuple):
    """A trait, an action, a component, a module, an ego, or one part's loot."""

    name: str
    paragraphs: tuple[str, ...]


class Section(NamedTuple):
    key: str
    """An action's kind, or components, modules, weapons, egos, loot, play, description or notes."""
    title: str
    entries: tuple[Entry, ...]
    intro: tuple[str, ...] = ()


class Sheet(NamedTuple):
    kind: Kind
    system: System
    title: str
    subtitle: str
    vitals: tuple[Property, ...]
    """Defense, health and movement."""
    scores: tuple[Property, ...]
    """5E abilities or a character's aptitudes: a table of one row."""
    details: tuple[Property, ...]
    sections: tuple[Section, ...]
    """None is empty."""
    credit: str = ""

    def section(self, key: str) -> Section:
        """An empty one if the sheet has none."""
        return next((section for section in self.sections if section.key == key), Section(key, "", ()))

    def value(self, label: str) -> str:
        """Of the property with that label; empty if there is none, or it is blank."""
        found = next((each.value for each in (*self.vitals, *self.scores, *self.details) if each.label == label), "")
        return "" if found == BLANK else found


def run_in(entry: Entry, syntax: Syntax) -> list[str]:
    """The entry's paragraphs, marked up, with its name leading the first."""
    name = syntax.escape(entry.name) + ("" if entry.name.endswith((".", "!", "?", "。")) else ".")
    heading = syntax.bold[0] + syntax.italic[0] + name + syntax.italic[1] + syntax.bold[1]
    first, *rest = [emphasised(paragraph, syntax) for paragraph in entry.paragraphs] or [""]
    return [f"{heading} {first}".rstrip(), *rest]
