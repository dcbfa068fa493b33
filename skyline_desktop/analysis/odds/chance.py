"""Exact distributions of dice, drawing from them, and figures that come with a margin of error."""

from bisect import bisect
from collections.abc import Generator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Generic, NamedTuple, TypeVar

from skyline_desktop import limits
from skyline_desktop.dice import Dice
from skyline_desktop.errors import SkylineError

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses often, so that whoever runs it can give way or give up. ``finish`` runs it to its result."""

_Z = 1.96
"""Margins are the half-widths of 95% intervals."""


class OddsError(SkylineError):
    """The question has no answer, or is past a limit."""


def finish(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result


class Table(Generic[T]):
    """Outcomes with their exact chances."""

    def __init__(self, chances: Mapping[T, Fraction]) -> None:
        self.chances = chances
        self._outcomes = list(chances)
        *bounds, whole = accumulate(chances.values())
        self._bounds = [float(bound / whole) for bound in bounds]

    def draw(self, generator: Random) -> T:
        return self._outcomes[bisect(self._bounds, generator.random())]


@lru_cache(maxsize=256)
def totals_of(dice: Dice) -> Table[int]:
    """What the dice can come to. As in play, no total is less than 0."""
    if sum(abs(count) * (sides - 1) for count, sides in dice.groups) >= limits.ODDS_TOTALS:
        raise OddsError(
            f"{dice} can come to more than {limits.ODDS_TOTALS:,} totals, which is too many to work out odds for."
        )
    if not dice.groups:
        return Table({max(0, dice.bonus): Fraction(1)})
    import icepool  # type: ignore[import-untyped]

    die = icepool.Die([dice.bonus])
    for count, sides in dice.groups:
        die += count @ icepool.d(sides)
    die = die.clip(0, None)
    return Table({total: Fraction(ways, die.denominator()) for total, ways in die.items()})


class Estimate(NamedTuple):
    value: float
    margin: float = 0.0


def mean_of(counts: Mapping[int, int]) -> Estimate:
    """From how often each value came up."""
    total = sum(value * count for value, count in counts.items())
    return mean_from(sum(counts.values()), total, sum(value * value * count for value, count in counts.items()))


def mean_from(trials: int, total: int, squares: int) -> Estimate:
    """From the sum of the values, and the sum of their squares."""
    spread = (trials * squares - total * total) / (trials * max(1, trials - 1))
    return Estimate(total / trials, _Z * sqrt(spread / trials))


def share_of(successes: int, trials: int) -> Estimate:
    """The margin reaches the far end of Wilson's interval, so that "never seen" does not pass for "impossible"."""
    share, pull = successes / trials, _Z * _Z / trials
    center = (share + pull / 2) / (1 + pull)
    half = _Z * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(share, abs(center - share) + half)
