"""All that the player window is handed. Nothing in it leads back to the encounter."""

from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.drawing.diagram.cards import Subject
from skyline_desktop.drawing.diagram.for_players import describe_for_players
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.public import PublicView, public_clock, public_view
from skyline_desktop.play.players import last_blow
from skyline_desktop.ui.encounter.map.scene import MapScene, public_scene


class Showing(NamedTuple):
    view: PublicView
    map: MapScene
    machine: Subject | None
    last_blow: tuple[str, ...]


def showing_of(history: History, on_show: Combatant | None) -> Showing:
    state, machine = history.state, None
    if on_show:
        as_seen = replace(state, clock=public_clock(state))
        machine = describe_for_players(on_show, state=as_seen, components=state.options.components, patient=False)
    view = public_view(state)
    return Showing(view, public_scene(state, view), machine, tuple(last_blow(history)))
