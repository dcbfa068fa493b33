"""What the phrasebook is written in.

A clause's words hold slots. ``{feet}`` is that field's input, and ``{feet:its speed}`` says what a blank one means. A
slot for a record is replaced by that record's clauses, or by those named after the colon. ``takes~take`` is a verb,
whose second form follows "must pass a save or".
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from skyline_desktop.statblocks.schema import FieldPath

RARELY = "More"
ALSO = "And also"
_TOKEN = re.compile(r"\{([\w.]+)(?::([^}]*))?\}|[^\s{]+")


class Gap(NamedTuple):
    """A slot, as the phrasebook has it."""

    steps: FieldPath
    note: str


@dataclass(frozen=True, eq=False)
class Clause:
    words: str
    offer: str = ""
    """What the menu calls it. A clause that is not offered is always there."""
    start: Any = None
    """What its first slot holds when it is added. For a list, that is one item."""
    starts: Mapping[str, Any] = field(default_factory=dict)
    """Several ways to start, by name."""
    also: Mapping[str, Any] = field(default_factory=dict)
    """Other fields that come with it. One that is None only goes with it."""
    under: str = ""
    """The submenu that offers it."""
    kinds: tuple[str, ...] = ()
    """The kinds of its record that it applies to. Empty is all."""
    wants: str = ""
    """What the stat block must have for it to be usual: a game, ``parts`` or ``games``."""
    again: str = ""
    """Its words for a list's later items."""
    own_line: bool = False
    deed: bool = False
    """It is joined to the deed before it with "and"."""
    more: tuple["Clause", ...] = ()
    """Clauses that go on from it, and come and go with it."""
    when: Callable[[Any, FieldPath], bool] | None = None
    """Given its record's JSON and the field that the author is at: whether it is worth showing, though stated."""
    opens_list: bool = False
    """It usually names several, so its list of ticks opens in place of a submenu of one choice."""
    names_kind: str = ""
    """What the list of kinds calls the one kind that it words."""

    @cached_property
    def gaps(self) -> tuple[Gap, ...]:
        return tuple(token for token in tokens(self.words) if isinstance(token, Gap))

    @cached_property
    def fields(self) -> tuple[FieldPath, ...]:
        return (*(gap.steps for gap in self.gaps), *(steps for inner in self.more for steps in inner.fields))


def tokens(words: str) -> list[str | Gap]:
    return [Gap(tuple(each[1].split(".")), each[2] or "") if each[1] else each[0] for each in _TOKEN.finditer(words)]


def line(words: str, offer: str = "", start: Any = None, **rest: Any) -> Clause:
    """A sentence of its own. A list has one for each item."""
    return Clause(words, offer, start, own_line=True, **rest)


def deed(words: str, offer: str, start: Any = None, **rest: Any) -> Clause:
    return Clause(words, offer, start, under=ALSO, deed=True, **rest)


def rare(words: str, offer: str, start: Any = None, **rest: Any) -> Clause:
    return Clause(words, offer, start, under=RARELY, **rest)


def kind(name: str, title: str, words: str = "{kind}", wants: str = "", **start: Any) -> Clause:
    """How one kind of its record reads. ``{kind:…}`` has the words that stand for the choice itself."""
    return Clause(words, also=start, kinds=(name,), wants=wants, names_kind=title)
