"""``skyline run``."""

import argparse
import sys
from pathlib import Path

from skyline_desktop.cli.show import print_report
from skyline_desktop.engine.history import History
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fight_report import report_text
from skyline_desktop.formats.script import play, read_script
from skyline_desktop.storage.encounters.journal import require_replaceable, write_encounter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a JSON file of steps")
    parser.add_argument("--json", action="store_true", help="print the final state and the log as JSON")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write an encounter that the window opens")


def run(arguments: argparse.Namespace) -> int:
    script = read_script(arguments.script)
    if arguments.save and arguments.save.exists() and arguments.save.samefile(arguments.script):
        raise SkylineError(f"{arguments.save.name} is the script itself. Save the encounter under another name.")
    if arguments.save:
        require_replaceable(arguments.save)
    history = History(script.start)
    try:
        play(script, history)
    except SkylineError:
        if history.cursor and not arguments.json:
            sys.stdout.write(report_text(history))
        raise
    if arguments.save:
        write_encounter(arguments.save, script.title, history)
    print_report(history, as_json=arguments.json)
    return 0
