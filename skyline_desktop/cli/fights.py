"""Reads the fight that a command is about."""

import sys
from contextlib import suppress
from pathlib import Path

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.formats.fights.script import play, read_script
from skyline_desktop.statblocks.reading.files import ReadError, read_json
from skyline_desktop.storage.encounters.places import ENDING
from skyline_desktop.storage.encounters.reading import read_encounter


def load_fight(path: Path) -> Encounter | None:
    """An encounter as it stands, or a script as it ends. None for anything else."""
    if path.suffix.lower() == ENDING:
        stored = read_encounter(path)
        if stored.warning:
            print(f"skyline: {stored.warning}", file=sys.stderr)
        return stored.history.state
    data = None
    # What is not JSON is the importers' to read, or to explain.
    with suppress(ReadError):
        data = read_json(path) if path.is_file() else None
    if not isinstance(data, dict) or "steps" not in map(name_key, data):
        return None
    script = read_script(path)
    history = History(script.start)
    play(script, history)
    return history.state
