"""All that the window shows of a playtest, quickest first."""

from collections.abc import Iterator
from typing import NamedTuple

from skyline_desktop.analysis.simulation import wording
from skyline_desktop.analysis.simulation.budget import Budget, budget_of
from skyline_desktop.analysis.simulation.lineup import Lineup, line_up
from skyline_desktop.analysis.simulation.parties import StockParty
from skyline_desktop.analysis.simulation.parts import PART_TRIALS, PartValues, ways_to_aim, weighing_parts
from skyline_desktop.analysis.simulation.playtest import USUAL_TRIALS, Playtest, Report, playing_out
from skyline_desktop.analysis.simulation.tactics import Tactics
from skyline_desktop.engine.model.state import Encounter

_QUICK_TRIALS = 200
_FEWEST_TRIALS = 10
_USUAL_CROWD = 12
"""A fight with more combatants than this is played fewer times."""


class Findings(NamedTuple):
    lineup: Lineup
    budget: Budget | None
    left_out: list[str]
    report: Report
    parts: PartValues | None
    done: float
    """The share of the work, from 0 to 1."""


def surveying(state: Encounter, stock: StockParty | None, *, aim: bool, thorough: bool) -> Iterator[Findings | None]:
    """A job. Unless it is ``thorough`` it is only enough for a verdict, and starts no other process."""
    lineup = line_up(state, stock)
    yield None
    budget, left_out = budget_of(lineup.state), wording.left_out(lineup)
    crowd = max(_USUAL_CROWD, len(lineup.state.combatants))

    def rationed(trials: int) -> int:
        return max(_FEWEST_TRIALS, trials * _USUAL_CROWD // crowd)

    playtest = Playtest(lineup.state, Tactics(aim), rationed(USUAL_TRIALS if thorough else _QUICK_TRIALS))
    share = 0.5 if thorough and ways_to_aim(lineup.state) else 1.0
    findings = None
    for report in playing_out(playtest, workers=None if thorough else 1):
        if report:
            findings = Findings(lineup, budget, left_out, report, None, share * report.trials / playtest.trials)
        yield report and findings
    if findings and share < 1:
        for parts in weighing_parts(playtest._replace(trials=rationed(PART_TRIALS))):
            yield parts and findings._replace(parts=parts, done=share + (1 - share) * parts.done)
