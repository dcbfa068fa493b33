"""``skyline run``."""

import argparse
import sys
from pathlib import Path

from skyline_desktop.cli.replacing import may_replace, note_written
from skyline_desktop.cli.show import print_report
from skyline_desktop.engine.history import History
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.report import report_text
from skyline_desktop.formats.fights.script import play, read_script
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.storage.encounters.journal import encounter_bytes, write_encounter
from skyline_desktop.storage.encounters.places import ENDING
from skyline_desktop.storage.encounters.reading import read_title


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a JSON file of steps")
    parser.add_argument("--json", action="store_true", help="print the final state and the log as JSON")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write an encounter that the window opens")
    parser.add_argument("--force", action="store_true", help="with --save, replace an encounter that has been changed")


def run(arguments: argparse.Namespace) -> int:
    script = read_script(arguments.script)
    if arguments.save:
        _require_encounter_or_nothing(arguments.save, arguments.script)
    history = History(script.start)
    try:
        play(script, history)
    except SkylineError:
        if history.cursor and not arguments.json:
            sys.stdout.write(report_text(history))
        raise
    if arguments.save:
        _save(arguments.save, script.title, history, force=arguments.force)
    print_report(history, as_json=arguments.json)
    return 0


def _require_encounter_or_nothing(path: Path, script: Path) -> None:
    if not path.exists():
        return
    if path.samefile(script):
        raise SkylineError(f"{path.name} is the script itself. Save the encounter under another name.")
    if path.stat().st_size:
        try:
            read_title(path)
        except ReadError as error:
            raise SkylineError(f"{error} It was not replaced: save under another name.") from None


def _save(path: Path, title: str, history: History, *, force: bool) -> None:
    data, _ = encounter_bytes(title, history)
    if not (force or may_replace(path, data, ENDING)):
        raise SkylineError(
            f"{path.name} has been played or changed since it was written, or was written elsewhere. "
            "It was not replaced: save under another name, or add --force."
        )
    write_encounter(path, title, history)
    note_written(path, data, ENDING)
