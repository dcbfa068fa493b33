"""The log, newest first. It is kept in step with the history, so a new step costs the same in a long fight."""

from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model.events import Event
from skyline_desktop.play.panels.lines import Line, logged, plain_line
from skyline_desktop.play.wording import line, speaker_for
from skyline_desktop.statblocks.vocabulary import search_key


class Log:
    def __init__(self, history: History) -> None:
        self._history = history
        self._steps: list[tuple[Step, int]] = []
        """Each step that has been listed, and how many items it has."""
        self._items: list[Step | Event] = []
        self._searchable: list[str] = []

    def refresh(self) -> bool:
        """Whether the items are different."""
        history, before = self._history, len(self._steps)
        kept = min(before, history.cursor)
        while kept and self._steps[kept - 1][0] is not history.steps[kept - 1]:
            kept -= 1
        if kept == before == history.cursor:
            return False
        del self._items[: sum(size for _, size in self._steps[kept:])], self._steps[kept:], self._searchable[kept:]
        added = [[step, *logged(step.events)] for step in history.steps[kept : history.cursor]]
        self._steps += zip(history.steps[kept : history.cursor], map(len, added), strict=True)
        self._items[:0] = [item for items in reversed(added) for item in items]
        return True

    def items(self, search: str = "") -> list[Step | Event]:
        """Those of the steps that have every word of the search."""
        words, speaker = search_key(search).split(), speaker_for(self._history, self._history.state)
        if not words:
            return self._items
        self._searchable += (
            search_key("\n".join([step.label, *(line(event, speaker) for event in step.events)]))
            for step, _ in self._steps[len(self._searchable) :]
        )
        newest_first = reversed(range(len(self._steps)))
        steps = (self._steps[at][0] for at in newest_first if all(word in self._searchable[at] for word in words))
        return [item for step in steps for item in (step, *logged(step.events))]

    def line(self, item: Step | Event) -> Line:
        if isinstance(item, Step):
            return Line(item.label, bold=True)
        return plain_line(item, speaker_for(self._history, self._history.state))._replace(indented=True)
