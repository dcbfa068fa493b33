"""A stat block laid out for reading. Every string is plain text on one line; each format escapes it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from skyline_desktop.statblocks.vocabulary import Kind, System

BLANK = "—"
"""Printed for a figure that a draft lacks."""
_LEAD_IN = re.compile(r"(^(?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack:(?!\S)|(?:^|(?<=\. ))Hit:(?!\S))")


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


def emphasised(paragraph: str, escape: Callable[[str], str], italic: str) -> str:
    """The paragraph escaped, with lead-ins such as "Hit:" put in the template ``italic``, as a rule book sets them."""
    pieces = _LEAD_IN.split(paragraph)
    return " ".join(
        italic.format(piece) if at % 2 else escape(piece) for at, piece in enumerate(pieces) if piece.strip()
    )


def run_in(entry: Entry, escape: Callable[[str], str], italic: str, bold_italic: str) -> list[str]:
    """The entry's paragraphs, marked up by the two templates, with its name leading the first."""
    name = escape(entry.name) + ("" if entry.name.endswith((".", "!", "?", "。")) else ".")
    first, *rest = [emphasised(paragraph, escape, italic) for paragraph in entry.paragraphs] or [""]
    return [f"{bold_italic.format(name)} {first}".rstrip(), *rest]
