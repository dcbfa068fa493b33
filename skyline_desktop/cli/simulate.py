"""``skyline simulate``."""

import argparse
import sys
from pathlib import Path

from skyline_desktop import limits
from skyline_desktop.analysis.simulation.lineup import line_up
from skyline_desktop.analysis.simulation.parties import StockParty
from skyline_desktop.analysis.simulation.parts import PART_TRIALS, part_values
from skyline_desktop.analysis.simulation.playtest import USUAL_TRIALS, Playtest, report_of
from skyline_desktop.analysis.simulation.report import playtest_json, playtest_text
from skyline_desktop.analysis.simulation.tactics import Tactics
from skyline_desktop.cli.fights import load_fight
from skyline_desktop.cli.sources import load_source
from skyline_desktop.engine.model.commands import Add
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.statblocks.reading.files import json_text
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("fight", metavar="FIGHT", help="an encounter or a script; or a bundled id or a stat block file")
    parser.add_argument("--trials", type=int, default=USUAL_TRIALS, metavar="N", help="fights to play (default 1,000)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the dice (default 0)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--party", type=int, metavar="N", help="a stock party of this many, in place of the fight's")
    parser.add_argument("--level", type=int, metavar="N", help="the stock party's level, tier or grade")
    parser.add_argument("--no-aim", action="store_true", help="the party ignores components and modules")
    parser.add_argument("--parts", action="store_true", help="also find which parts are worth taking first")
    parser.add_argument("--system", type=str.lower, choices=SYSTEM_TITLES, help="for a stat block (default: its own)")


def run(arguments: argparse.Namespace) -> int:
    if not 2 <= arguments.trials <= limits.PLAYTEST_TRIALS:
        arguments.usage_error(f"--trials should be from 2 to {limits.PLAYTEST_TRIALS:,}")
    state = load_fight(Path(arguments.fight))
    if state and arguments.system:
        arguments.usage_error("--system is for a stat block")
    stock = None
    if arguments.party is not None or arguments.level is not None:
        stock = StockParty(StockParty().size if arguments.party is None else arguments.party, arguments.level)
    lineup = line_up(state or _fight_with_blocks(arguments), stock)
    playtest = Playtest(lineup.state, Tactics(aim=not arguments.no_aim), arguments.trials, arguments.seed)
    report = report_of(playtest)
    parts = part_values(playtest._replace(trials=min(PART_TRIALS, playtest.trials))) if arguments.parts else None
    if arguments.json:
        sys.stdout.write(json_text(playtest_json(lineup, report, parts)))
    else:
        sys.stdout.write(playtest_text(lineup, report, parts))
    return 0


def _fight_with_blocks(arguments: argparse.Namespace) -> Encounter:
    adds = [Add(block=document) for document in load_source(arguments.fight)]
    state = resolve_all(Encounter(arguments.system or "5e"), adds).state
    own = next((each.figures.system for each in state.combatants.values()), state.system)
    return state if arguments.system or own == state.system else resolve_all(Encounter(own), adds).state
