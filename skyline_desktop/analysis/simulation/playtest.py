"""Many runs of one fight, and what they come to. Each run has its own dice, so the number of cores changes nothing."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.analysis.odds.chance import Estimate, Steps, finish, mean_from, share_of
from skyline_desktop.analysis.simulation.run import Run, Source
from skyline_desktop.analysis.simulation.tactics import Tactician, Tactics
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import BattleMap, Encounter, Side
from skyline_desktop.engine.queries import health, status
from skyline_desktop.jobs import parallel_map, worker_count

USUAL_TRIALS = 1_000
_FIRST_TURNS = 120
_BATCH_TURNS = 400
"""Runs times combatants: in the first figures, which need no other process, and in each later batch."""


class Playtest(NamedTuple):
    state: Encounter
    """With both sides in it, as ``line_up`` returns it."""
    tactics: Tactics = Tactics()
    trials: int = USUAL_TRIALS
    seed: int = 0


class Ending(NamedTuple):
    """Of one run."""

    winner: Side | None
    rounds: int
    dead: int
    dropped: int
    """Of the party, as is ``taken``."""
    taken: int


class Fate(NamedTuple):
    name: str
    side: Side
    down: Estimate
    """The chance that it drops at some time."""
    dead: Estimate


class Harm(NamedTuple):
    to: Side
    source: str
    action: str
    damage: Estimate
    """In one fight."""


class Report(NamedTuple):
    playtest: Playtest
    endings: tuple[Ending, ...]
    """By the run's number."""
    party_wins: Estimate
    unfinished: Estimate
    someone_drops: Estimate
    someone_dies: Estimate
    rounds: Estimate
    damage_taken: Estimate
    """By the whole party in one fight, counting no more than each had to lose."""
    party_health: int
    fates: tuple[Fate, ...]
    harms: tuple[Harm, ...]
    """Greatest first."""

    @property
    def trials(self) -> int:
        return len(self.endings)

    @property
    def worst_run(self) -> int:
        return self._by_severity()[-1]

    @property
    def typical_run(self) -> int:
        return self._by_severity()[self.trials // 2]

    def _by_severity(self) -> list[int]:
        def severity(number: int) -> tuple[bool, int, int, int, int]:
            winner, rounds, dead, dropped, taken = self.endings[number]
            return winner != "party", dead, dropped, taken, -rounds

        return sorted(range(self.trials), key=severity)


class Tally:
    """Whole numbers only, so that it adds up the same in any batches."""

    def __init__(self) -> None:
        self.endings: list[Ending] = []
        self.dropped: Counter[int] = Counter()
        self.dead: Counter[int] = Counter()
        self.damage: Counter[Source] = Counter()
        self.squares: Counter[Source] = Counter()

    def count(self, run: Run, party: set[int]) -> None:
        combatants = run.state.combatants
        dead = {key for key in run.dropped if status(combatants[key]) in ("dead", "destroyed")}
        self.dropped.update(run.dropped)
        self.dead.update(dead)
        taken = 0
        for source, amount in run.damage.items():
            self.damage[source] += amount
            self.squares[source] += amount * amount
            taken += amount if source[0] == "party" else 0
        self.endings.append(Ending(run.winner, run.rounds, len(dead & party), len(run.dropped & party), taken))

    def add(self, later: "Tally") -> None:
        self.endings += later.endings
        self.dropped.update(later.dropped)
        self.dead.update(later.dead)
        self.damage.update(later.damage)
        self.squares.update(later.squares)

    def report(self, playtest: Playtest) -> Report:
        endings, trials = self.endings, len(self.endings)
        winners, rounds, dead, dropped, taken = zip(*endings, strict=True)
        fighters = [each for each in playtest.state.combatants.values() if each.side != "neutral"]
        harms = [
            Harm(*source, mean_from(trials, amount, self.squares[source]))
            for source, amount in sorted(self.damage.items(), key=lambda item: (-item[1], item[0]))
            if amount
        ]
        return Report(
            playtest,
            tuple(endings),
            share_of(winners.count("party"), trials),
            share_of(winners.count(None), trials),
            share_of(trials - dropped.count(0), trials),
            share_of(trials - dead.count(0), trials),
            mean_of_each(rounds),
            mean_of_each(taken),
            sum((health(each) or (0, 0))[0] for each in fighters if each.side == "party"),
            tuple(
                Fate(
                    each.name, each.side, share_of(self.dropped[each.id], trials), share_of(self.dead[each.id], trials)
                )
                for each in fighters
            ),
            tuple(harms),
        )


def mean_of_each(values: tuple[int, ...]) -> Estimate:
    return mean_from(len(values), sum(values), sum([value * value for value in values]))


def _playing(playtest: Playtest, numbers: range, tactician: Tactician) -> Steps[Tally]:
    state, tally = playtest.state, Tally()
    party = {key for key, each in state.combatants.items() if each.side == "party"}
    for number in numbers:
        run = Run(state, tactician, playtest.seed, number)
        yield from run.turns()
        tally.count(run, party)
    return tally


def play_batch(playtest: Playtest, numbers: range) -> Tally:
    return finish(_playing(playtest, numbers, Tactician(playtest.state, playtest.tactics)))


def for_workers(playtest: Playtest) -> Playtest:
    """Without the map's picture, which is large and plays no part."""
    return playtest._replace(state=replace(playtest.state, map=BattleMap()))


def batches_of(playtest: Playtest, start: int = 0) -> list[range]:
    size = max(1, _BATCH_TURNS // len(playtest.state.combatants))
    return [range(first, min(first + size, playtest.trials)) for first in range(start, playtest.trials, size)]


def playing_out(playtest: Playtest, *, workers: int | None = None) -> Iterator[Report | None]:
    """A job: None between small steps, and the report so far as it grows. The last one has every trial."""
    first = min(playtest.trials, max(2, _FIRST_TURNS // len(playtest.state.combatants)))
    tactician = Tactician(playtest.state, playtest.tactics)
    tally = yield from _playing(playtest, range(first), tactician)
    yield tally.report(playtest)
    reported, batches = first, batches_of(playtest, first)
    is_alone = (workers or worker_count()) == 1
    others = parallel_map(partial(play_batch, for_workers(playtest)), batches, workers=workers)
    for numbers in batches:
        # Here it pauses after every turn, which a batch that is handed to ``parallel_map`` can't.
        tally.add((yield from _playing(playtest, numbers, tactician)) if is_alone else next(others))
        # Each report reads every run, so they come less often as the runs mount up.
        if len(tally.endings) >= min(playtest.trials, reported * 5 // 4):
            reported = len(tally.endings)
            yield tally.report(playtest)
        else:
            yield None


def report_of(playtest: Playtest, *, workers: int | None = None) -> Report:
    return deque(filter(None, playing_out(playtest, workers=workers)), maxlen=1)[0]


def replaying(playtest: Playtest, number: int) -> Steps[History]:
    """That run as an ordinary fight, with every step of it in the history."""
    run = Run(playtest.state, Tactician(playtest.state, playtest.tactics), playtest.seed, number, record=True)
    yield from run.turns()
    history = History(playtest.state)
    for outcome in run.steps or ():
        history.commit(outcome)
        yield
    return history
