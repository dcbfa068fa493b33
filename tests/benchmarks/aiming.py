"""The table in docs/bestiary.md: the damage that aiming well saves a stock party, against each machine.

python -m tests.benchmarks.aiming [--trials N] [ID ...]
"""

import argparse
from math import sqrt
from statistics import mean, stdev

from skyline_desktop.analysis.balance.ladders import stated_rating
from skyline_desktop.analysis.balance.sparring import PARTY, party_level
from skyline_desktop.analysis.simulation.lineup import against_stock
from skyline_desktop.analysis.simulation.parties import StockParty
from skyline_desktop.analysis.simulation.playtest import Playtest, report_of
from skyline_desktop.analysis.simulation.tactics import Tactics
from skyline_desktop.engine.rules.roster.spawn import ready_template
from skyline_desktop.statblocks.models.blocks import parse_block
from tests.bestiary.roster import DESIGNED, document

CYPHER_TIMES = 3
"""Cypher fights are short and often bloodless, so they need more runs for the same margin."""


def saving(machine, system, trials):
    """The party's level, its damage striking only the Body and aiming well, the share saved and its 95% margin."""
    level = party_level(system, stated_rating(parse_block(machine), system))
    state = against_stock([ready_template(machine, system, None)], system, StockParty(PARTY, level))
    plain, aimed = (
        [each.taken for each in report_of(Playtest(state, Tactics(aim=aim), trials), workers=1).endings]
        for aim in (False, True)
    )
    if not any(plain):
        return level, 0, mean(aimed), 0, 0
    ratio = mean(aimed) / mean(plain)
    spread = stdev(after - ratio * before for before, after in zip(plain, aimed, strict=True))
    return level, mean(plain), mean(aimed), 1 - ratio, 1.96 * spread / mean(plain) / sqrt(trials)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=DESIGNED)
    parser.add_argument("--trials", type=int, default=150)
    arguments = parser.parse_args()
    print("| Machine | 5E level | Body only | Aiming | Saved | Cypher tier | Body only | Aiming | Saved |")
    print("|---|" + "--:|" * 8)
    for block_id in arguments.ids:
        cells = [document(block_id)["title"]]
        for system, trials in (("5e", arguments.trials), ("cypher", CYPHER_TIMES * arguments.trials)):
            level, plain, aimed, saved, margin = saving(document(block_id), system, trials)
            cells += [level, f"{plain:.1f}", f"{aimed:.1f}", f"{saved:.0%} ±{100 * margin:.0f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
