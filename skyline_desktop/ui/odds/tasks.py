"""What the panel has to work out, and the thread that does it."""

import threading
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject

from skyline_desktop.analysis.balance import finding_hints
from skyline_desktop.analysis.odds import Odds, Question, working_out
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.library.background import Background

Topic = Literal["aims", "chain", "hints", "plans"]
TOPICS: tuple[Topic, ...] = ("aims", "chain", "hints", "plans")
"""In the order in which they are worked out."""


class Draft(NamedTuple):
    document: Document
    system: System


Task = Question | Draft


class News(NamedTuple):
    topic: Topic
    result: Odds | list[Problem] | SkylineError
    done: float
    """1 in the last news on a topic."""


def working_on(tasks: dict[Topic, Task]) -> Iterator[News | None]:
    for topic, task in tasks.items():
        try:
            if isinstance(task, Draft):
                yield News(topic, (yield from finding_hints(*task)), 1)
                continue
            for odds in working_out(task):
                yield odds and News(topic, odds, odds.done)
        except SkylineError as error:
            yield News(topic, error, 1)


class Worker(Background):
    """Keeps track of its threads, superseded ones included, so that it can wait for them all to end."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: set[threading.Thread] = set()

    def start(self, steps: Iterable[object]) -> None:
        others = set(threading.enumerate()) - self._threads
        super().start(steps)
        self._threads = set(threading.enumerate()) - others

    def stop(self) -> None:
        self.cancel()
        while self._threads:
            self._threads.pop().join()
