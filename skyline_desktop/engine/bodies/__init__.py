"""The ways in which combatants count harm, behind one interface: ``body_of(combatant)``."""

from skyline_desktop.engine.bodies.base import Body
from skyline_desktop.engine.bodies.flexbot.body import Morph
from skyline_desktop.engine.bodies.hit_points.body import HitPoints
from skyline_desktop.engine.bodies.stat_pools import StatPools
from skyline_desktop.engine.bodies.untracked import Untracked
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.figures.records import HealthModel

_BODIES: dict[HealthModel, Body] = {
    "pool": HitPoints(),
    "stat_pools": StatPools(),
    "wounds": Morph(),
    "none": Untracked(),
}


def body_of(combatant: Combatant) -> Body:
    return _BODIES[combatant.template.figures.health]
