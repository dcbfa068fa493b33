"""What differs between the games, behind one interface: ``game_of(system)``. A game is a folder and a row here."""

from skyline_desktop.engine.games.base import Game
from skyline_desktop.engine.games.cypher.game import Cypher
from skyline_desktop.engine.games.dnd5e.game import Dnd5e
from skyline_desktop.engine.games.eclipse_phase.game import EclipsePhase
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import System

GAMES: dict[System, Game] = {"5e": Dnd5e(), "cypher": Cypher(), "ep2": EclipsePhase()}


def game_of(system: System) -> Game:
    return GAMES[system]


def game_for(combatant: Combatant) -> Game:
    """The game whose figures it has, which may not be the encounter's."""
    return GAMES[combatant.template.figures.system]
