"""The log, newest first. It is kept in step with the history, so a new step costs the same in a long fight."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from skyline_desktop.engine.history import History, Revision, Step
from skyline_desktop.engine.model.events import Event
from skyline_desktop.play.panels.lines import Ink, Line, logged, plain_line
from skyline_desktop.play.wording import line, speaker_for
from skyline_desktop.statblocks.vocabulary import search_key

Item = tuple[int, Event | None]
"""The position of a step, and one of its events or None for its label."""


class _Listed(NamedTuple):
    step: Step
    items: list[Item]


class Log:
    def __init__(self, history: History) -> None:
        self._history = history
        self._listed: list[_Listed] = []
        self._revisions: dict[int, Revision] = {}
        self._items: list[Item] = []
        self._searchable: list[str] = []
        self._names: Mapping[int, str] = {}
        """Those that the searchable text was worded with."""

    def refresh(self) -> bool:
        """Whether the items are different."""
        history, listed = self._history, self._listed
        kept = min(len(listed), history.cursor)
        while kept and listed[kept - 1].step is not history.steps[kept - 1]:
            kept -= 1
        if kept == len(listed) == history.cursor:
            return False
        come_or_gone = (*(each.step for each in listed[kept:]), *history.steps[kept : history.cursor])
        if revised := [each.position for step in come_or_gone for each in step.revisions]:
            kept, self._revisions = min(kept, *revised), history.revisions()
        del self._items[: sum(len(each.items) for each in listed[kept:])], listed[kept:], self._searchable[kept:]
        added = [self._items_of(position) for position in range(kept, history.cursor)]
        listed += map(_Listed, history.steps[kept : history.cursor], added)
        self._items[:0] = [item for items in reversed(added) for item in items]
        return True

    def items(self, search: str = "") -> list[Item]:
        """Those of the steps that have every word of the search."""
        words = search_key(search).split()
        if not words:
            return self._items
        self.make_searchable(len(self._listed))
        found: Iterable[int] = reversed(range(len(self._listed)))
        for word in words:
            found = [at for at in found if word in self._searchable[at]]
        return [item for at in found for item in self._listed[at].items]

    def make_searchable(self, most: int) -> bool:
        """Puts up to so many more steps into words, which a search would otherwise wait for. True once all are."""
        speaker = speaker_for(self._history, self._history.state)
        if not self._names.items() <= speaker.names.items():
            self._searchable.clear()
        self._names = speaker.names
        self._searchable += [
            search_key("\n".join([self._label(at), *(line(event, speaker) for event in self._events(at))]))
            for at in range(len(self._searchable), len(self._listed))[:most]
        ]
        return len(self._searchable) == len(self._listed)

    def line(self, item: Item) -> Line:
        position, event = item
        if event is not None:
            return plain_line(event, speaker_for(self._history, self._history.state))._replace(indented=True)
        revision = self._revisions.get(position)
        is_struck = revision is not None and not revision.commands
        ink: Ink = "muted" if is_struck else "text"
        return Line(self._label(position), ink, bold=True, struck=is_struck, aside=str(position + 1))

    def _label(self, position: int) -> str:
        step, revision = self._listed[position].step, self._revisions.get(position)
        if revision is None:
            return step.label
        if not revision.commands:
            return f"{step.label} (struck out)"
        return f"{revision.label} ({'replayed' if revision.commands == step.commands else 'amended'})"

    def _events(self, position: int) -> tuple[Event, ...]:
        return (self._revisions.get(position) or self._history.steps[position]).events

    def _items_of(self, position: int) -> list[Item]:
        return [(position, None), *((position, event) for event in logged(self._events(position)))]
