"""How many attacks it takes to down a target: at the Body only, or at one part until that is gone."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.analysis.odds.aiming import Study
from skyline_desktop.analysis.odds.chance import Estimate, Steps, mean_of
from skyline_desktop.analysis.odds.ledger import Ledger, adds_up
from skyline_desktop.analysis.odds.transitions import is_gone
from skyline_desktop.engine.core.roller import seeded
from skyline_desktop.engine.model.state import BODY

FIRST_DUELS = 200
_FEWEST_DUELS = 30
_MOST_DUELS = 10_000
_WANTED_MARGIN = 0.02


class Plan(NamedTuple):
    position: int
    title: str
    counts: dict[int, int]
    """How many duels took each number of attacks."""
    unfinished: int
    """Duels given up after ``limits.ODDS_ATTACKS``."""
    rationed: bool = False
    """The duels were so slow that some plans had fewer than usual, or none."""

    @property
    def trials(self) -> int:
        return sum(self.counts.values()) + self.unfinished

    @property
    def mean(self) -> Estimate | None:
        return None if self.unfinished else mean_of(self.counts)

    def within(self, share: float) -> int | None:
        """The attacks that were enough in this share of the duels."""
        done = 0
        for attacks, count in self.counts.items():
            done += count
            if done >= share * self.trials:
                return attacks
        return None

    def histogram(self, longest: int, span: int) -> list[int]:
        """Duels by length from 1 to ``longest``, in bars that each cover ``span`` lengths."""
        return [
            sum(self.counts.get(attacks, 0) for attacks in range(first, first + span))
            for first in range(1, longest + 1, span)
        ]

    @property
    def trials_wanted(self) -> int:
        """Enough for a margin of about 2% of the mean, going by the duels so far."""
        mean = self.mean
        if mean is None or not mean.value:
            return self.trials
        needed = self.trials * (mean.margin / (_WANTED_MARGIN * mean.value)) ** 2
        return max(self.trials, min(_MOST_DUELS, 100 * ceil(needed / 100)))


def chart_span(plans: Sequence[Plan]) -> int:
    """The most attacks that a chart shows. A hopeless plan runs off its edge rather than squeeze the others."""
    ends = [end for plan in plans if (end := plan.within(0.99))] or [1]
    return min(max(ends), 4 * min(ends))


class Duels:
    """The duels of one plan. The same seed gives the same duels, in however many goes they are fought."""

    def __init__(self, study: Study, position: int, seed: int) -> None:
        self._study, self._position = study, position
        self._generator = seeded(seed, "duels", position)
        self._counts: Counter[int] = Counter()
        self._unfinished = 0
        self._ledger = Ledger(study, position) if adds_up(study.target) else None

    def fight(self, duels: int, allowance: float = inf) -> Steps[Plan]:
        """Stops early once it has cost ``allowance``, but not before there are enough duels for a margin."""
        transitions = self._study.transitions
        stop_at = transitions.cost + allowance
        for _ in range(duels):
            if transitions.cost > stop_at and self._counts.total() + self._unfinished >= _FEWEST_DUELS:
                break
            attacks = self._ledger.duel(self._generator) if self._ledger else (yield from self._duel())
            if attacks:
                self._counts[attacks] += 1
            else:
                self._unfinished += 1
            yield
        counts = dict(sorted(self._counts.items()))
        return Plan(self._position, self._study.title(self._position), counts, self._unfinished)

    def _duel(self) -> Steps[int | None]:
        """The attacks that it took, or None if it was given up."""
        study, aimed, generator = self._study, self._position, self._generator
        transitions = study.transitions
        transitions.trim()
        node, attacks, effort = transitions.start, 0, transitions.effort
        while not node.down and attacks < limits.ODDS_ATTACKS:
            attacks += 1
            if shot := study.shots(aimed, node).draw(generator):
                node = transitions.after_shot(node, shot)
                while node.fuse and not node.down:
                    node = transitions.after_explosion(node, node.fuse.draw(generator))
                if aimed != BODY and is_gone(node.target, aimed):
                    aimed = BODY
                if effort != transitions.effort:
                    effort = transitions.effort
                    yield
        return attacks if node.down else None
