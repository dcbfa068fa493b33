"""What it takes to word an event: the game, and who is called what."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.games.base import Game
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.queries import part_noun
from skyline_desktop.statblocks.vocabulary import System


class Speaker(NamedTuple):
    system: System
    names: Mapping[int, str]
    combatants: Mapping[int, Combatant] = MappingProxyType({})

    @property
    def game(self) -> Game:
        return game_of(self.system)

    def name(self, combatant: int | None) -> str:
        return self.names.get(combatant or 0, "Someone")

    def whose(self, combatant: int | None, part: str) -> str:
        """A part with its owner, or else the combatant alone."""
        return f"{self.name(combatant)}'s {part}" if part else self.name(combatant)

    def is_all_one(self, combatant: int) -> bool:
        """Whether it is known to have no parts, so that there is no need to say what a hit strikes."""
        found = self.combatants.get(combatant)
        return found is not None and part_noun(found) is None


def speaker_for(history: History | None, state: Encounter | None = None) -> Speaker:
    """For a history's log. ``state`` is a preview of it, which may have newcomers, or a fight with no history."""
    names = history.names if history else {}
    if state is not None:
        names = names | {key: each.name for key, each in state.combatants.items()}
    elif history:
        state = history.state
    return Speaker(state.system, names, state.combatants) if state else Speaker("5e", names)
