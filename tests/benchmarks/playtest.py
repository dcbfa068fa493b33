"""The speed of the simulation. Each function returns seconds. Run it with ``python -m tests.benchmarks.playtest``."""

import time

from skyline_desktop.analysis.simulation.lineup import line_up
from skyline_desktop.analysis.simulation.parties import StockParty
from skyline_desktop.analysis.simulation.playtest import Playtest, report_of
from skyline_desktop.analysis.simulation.survey import surveying
from skyline_desktop.engine.model.commands import Add
from tests.analysis.subjects import bundled, played

EVEN_MATCH = StockParty(4, 13)


def bears_and_ogres():
    return played(Add(block=bundled("brown-bear"), count=4, side="party"), Add(block=bundled("ogre"), count=3))


def thunderjaw_and_escort():
    return played(Add(block=bundled("thunderjaw")), Add(block=bundled("watcher"), count=2))


def _timed(state, trials, workers):
    """With the other processes already started, as they are for every playtest but the first."""
    report_of(Playtest(state, trials=200), workers=workers)
    started = time.perf_counter()
    report = report_of(Playtest(state, trials=trials), workers=workers)
    seconds = time.perf_counter() - started
    assert report.trials == trials
    return seconds


def bear_fights(trials=2000, workers=None):
    return _timed(bears_and_ogres(), trials, workers)


def thunderjaw_fights(trials=1000, workers=None):
    return _timed(line_up(thunderjaw_and_escort(), EVEN_MATCH).state, trials, workers)


def first_verdict():
    """From the prepared fight to the first figures, making the stock party included."""
    state = thunderjaw_and_escort()
    started = time.perf_counter()
    next(filter(None, surveying(state, EVEN_MATCH, aim=True, thorough=True)))
    return time.perf_counter() - started


if __name__ == "__main__":
    print(f"First figures: {first_verdict() * 1000:.0f} ms (target 300)")
    print(f"1,000 fights of a Thunderjaw and escort: {thunderjaw_fights():.2f} s (target 3)")
    print(f"Four bears against three ogres: {2000 / bear_fights():.0f} fights a second")
