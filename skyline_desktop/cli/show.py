"""``skyline show``."""

import argparse
import sys
from pathlib import Path

from skyline_desktop.engine.history import History
from skyline_desktop.formats.fights.report import report_json, report_text
from skyline_desktop.statblocks.reading.files import json_text
from skyline_desktop.storage.encounters.reading import read_encounter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("encounter", type=Path, metavar="ENCOUNTER", help="a saved *.encounter file")
    parser.add_argument("--json", action="store_true", help="print the state and the log as JSON")


def run(arguments: argparse.Namespace) -> int:
    stored = read_encounter(arguments.encounter)
    if stored.warning:
        print(f"skyline: {stored.warning}", file=sys.stderr)
    print_report(stored.history, as_json=arguments.json)
    return 0


def print_report(history: History, *, as_json: bool) -> None:
    sys.stdout.write(json_text(report_json(history)) if as_json else report_text(history))
