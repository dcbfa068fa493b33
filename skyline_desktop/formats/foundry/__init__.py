"""An actor for Foundry VTT, in the game system that suits the stat block."""

from collections.abc import Iterable, Iterator

from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.foundry import cypher, dnd5e, eclipse_phase
from skyline_desktop.statblocks.reading.files import json_text

_SYSTEMS = {"5e": dnd5e, "cypher": cypher, "ep2": eclipse_phase}


def _write(subjects: Iterable[Subject]) -> str:
    (subject,) = subjects
    return json_text(_SYSTEMS[subject.system].actor(subject))


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject)
    yield from _SYSTEMS[subject.system].losses(subject)


FORMAT = Format(
    ending=".foundry.json",
    write=_write,
    losses=_losses,
    how_to_load=(
        "In Foundry's Actors sidebar, create an NPC (a PC for a Cypher character with Pools), right-click it, choose "
        "Import Data and pick the file. That actor is overwritten. The world's game system must be dnd5e for 5E, "
        "cyphersystem for Cypher, or eclipsephase (not ep2e) for Eclipse Phase. These files follow each system's "
        "source code, and have not been loaded in Foundry itself."
    ),
    many="separate",
    # An actor that Foundry itself has saved has more in its "_stats".
)
