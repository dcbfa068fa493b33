"""A player character or an ordinary monster."""

from typing import Annotated, Literal

from pydantic import ConfigDict

from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.cypher import CypherCreature
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.ep2 import Ep2
from skyline_desktop.statblocks.models.fields import Identity, Line, Multipliers, Positive, about, some


class Creature(Identity):
    """Anything without parts, in any of the three systems."""

    model_config = ConfigDict(title="Creature")

    kind: Annotated[Literal["creature"], about("Kind", "What this file holds.")]
    player: Annotated[bool, about("Player character", "It needs no figures at all.")] = False
    level: Annotated[Positive | None, about("Level or tier", "A player character's.")] = None
    role: Annotated[Line | None, about("Role", "Its class, calling or place in a fight.")] = None
    dnd5e: Annotated[Dnd5e | None, about("5E", "Its 5E figures.")] = None
    cypher: Annotated[CypherCreature | None, about("Cypher", "Its Cypher figures.")] = None
    ep2: Annotated[Ep2 | None, about("Eclipse Phase", "Its Eclipse Phase figures.")] = None
    multipliers: Annotated[
        Multipliers, about("Multipliers", "By damage type, in any system. “all” covers the types not listed.")
    ] = {}
    actions: Annotated[tuple[Action, ...], some("Traits and actions", "All that it can do.")] = ()
