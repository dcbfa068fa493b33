"""What the panel has to work out."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skyline_desktop.analysis.balance.hints import finding_hints
from skyline_desktop.analysis.odds.question import Odds, Question, working_out
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document, System

Topic = Literal["aims", "chain", "hints", "plans"]
TOPICS: tuple[Topic, ...] = ("aims", "chain", "hints", "plans")
"""In the order in which they are worked out."""


class HintsWanted(NamedTuple):
    document: Document
    system: System


Task = Question | HintsWanted


class News(NamedTuple):
    topic: Topic
    result: Odds | list[Problem] | SkylineError
    done: float
    """1 in the last news on a topic."""


def working_on(tasks: dict[Topic, Task]) -> Iterator[News | None]:
    for topic, task in tasks.items():
        try:
            if isinstance(task, HintsWanted):
                yield News(topic, (yield from finding_hints(*task)), 1)
                continue
            for odds in working_out(task):
                yield odds and News(topic, odds, odds.done)
        except SkylineError as error:
            yield News(topic, error, 1)
