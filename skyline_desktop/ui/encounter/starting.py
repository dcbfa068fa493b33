"""The ways that an encounter begins: empty, from a sample, or as a copy."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from random import getrandbits

from msgspec.structs import replace

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.naming import dated_title, distinct_title
from skyline_desktop.statblocks.vocabulary import SYSTEM_FIELDS, SYSTEMS, Document, System
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.titles import stored_titles
from skyline_desktop.ui.encounter.options import default_options, default_system
from skyline_desktop.ui.shell.workspace import Workspace

_ONLY_SYSTEM: dict[str, System] = {"flexbot": "ep2"}


def _with_own_dice(title: str, state: Encounter) -> KeptEncounter:
    return KeptEncounter(title, History(replace(state, seed=getrandbits(48), dice_position=0)))


def empty_encounter(
    workspace: Workspace, system: System | None = None, meant_for: Sequence[Document] = ()
) -> KeptEncounter:
    """It has no file until its first action. Its system is one that the blocks it is meant for have."""
    fitting = [
        each for each in (default_system(workspace), *SYSTEMS) if all(_has_side(block, each) for block in meant_for)
    ]
    system = system or next(iter(fitting), default_system(workspace))
    kept = _with_own_dice(dated_title(date.today()), Encounter(system, default_options(workspace)))
    kept.unnamed = True
    return kept


def _has_side(block: Document, system: System) -> bool:
    own = _ONLY_SYSTEM.get(block["kind"])
    return system == own if own else SYSTEM_FIELDS[system] in block


def _free_title(workspace: Workspace, wanted: str) -> str:
    return distinct_title(wanted, (*workspace.open_titles(), *stored_titles()))


def sample_encounter(workspace: Workspace, path: Path) -> KeptEncounter:
    from skyline_desktop.formats.fights.script import play, read_script

    script = read_script(path)
    history = History(script.start)
    play(script, history)
    return _with_own_dice(_free_title(workspace, script.title), history.state)


def copy_of(workspace: Workspace, kept: KeptEncounter) -> KeptEncounter:
    """As it stood before play, so that the prepared one stays as it is."""
    now = kept.history.state
    prepared = replace(kept.history.prepared(), notes=now.notes, read_aloud=now.read_aloud)
    return _with_own_dice(_free_title(workspace, f"{kept.title} (copy)"), prepared)
