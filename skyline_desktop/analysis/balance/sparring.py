"""One stat block against four stock characters: how long it lasts, and how hard it hits.

Nobody in the party drops, so that what a deadly enemy deals is not cut short by their health.
"""

from fractions import Fraction
from functools import cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.analysis.odds.chance import Steps
from skyline_desktop.analysis.simulation.lineup import is_standing
from skyline_desktop.analysis.simulation.parties import RANKS, stock_template
from skyline_desktop.analysis.simulation.run import Run
from skyline_desktop.analysis.simulation.tactics import Tactician, Tactics
from skyline_desktop.engine.model.commands import Join
from skyline_desktop.engine.model.state import Encounter, Template
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.statblocks.vocabulary import System

PARTY = 4
MOST_ROUNDS = 20
_OPENING_ROUNDS = 3
_TURNS_A_ROUND = PARTY + 1
_LEVELS_ABOVE_TIER = 4
_ENDLESS = 100_000


class Bout(NamedTuple):
    """The means of one fight."""

    rounds: float
    """With the last one counted as far as it got."""
    taken: float
    """By the party."""


def party_level(system: System, rating: Fraction | int) -> int:
    """The level or tier of the characters who would meet this challenge or level."""
    wanted = ceil(rating) - _LEVELS_ABOVE_TIER if system == "cypher" else ceil(rating)
    return max(1, min(wanted, RANKS[system].highest))


def lasting(enemy: Template, level: int, trials: int) -> Steps[float]:
    """Rounds until a party that aims well has felled it."""
    return (yield from _sparring(enemy, level, trials, MOST_ROUNDS, aim=True)).rounds


def hitting(enemy: Template, level: int, trials: int) -> Steps[float]:
    """Its damage a round, in the opening rounds and with all its parts."""
    figures = enemy.figures
    body, *parts = (replace(part, max_hp=_ENDLESS) for part in (figures.body, *figures.parts))
    whole = Template(enemy.document, replace(figures, body=body, parts=tuple(parts)))
    return (yield from _sparring(whole, level, trials, _OPENING_ROUNDS, aim=False)).taken / _OPENING_ROUNDS


def _sparring(enemy: Template, level: int, trials: int, most_rounds: int, *, aim: bool) -> Steps[Bout]:
    system = enemy.figures.system
    state = resolve(Encounter(system), Join(template=enemy, side="enemies")).state
    (enemy_id,) = state.combatants
    for calling in range(PARTY):
        state = resolve(state, Join(template=_tireless(system, calling, level))).state
        yield
    tactician, turns, taken = Tactician(state, Tactics(aim=aim)), 0, 0
    for number in range(trials):
        run = Run(state, tactician, 0, number)
        for _ in islice(run.turns(), most_rounds * _TURNS_A_ROUND):
            turns += 1
            yield
            # Those whom it has called or turned would fight on.
            if not is_standing(run.state.combatants[enemy_id]):
                break
        taken += sum(amount for (side, _, _), amount in run.damage.items() if side == "party")
    return Bout(turns / _TURNS_A_ROUND / trials, taken / trials)


@cache
def _tireless(system: System, calling: int, level: int) -> Template:
    """In Cypher without Armor or skill in defense, behind which all weak enemies would seem alike."""
    stock = stock_template(system, calling, level)
    figures = stock.figures
    if figures.stat_pools:
        actions = tuple(
            replace(action, modifiers=tuple(each for each in action.modifiers if each.kind != "ac"))
            for action in figures.actions
        )
        figures = replace(figures, stat_pools=dict.fromkeys(figures.stat_pools, _ENDLESS), armor=0, actions=actions)
    else:
        figures = replace(figures, body=replace(figures.body, max_hp=_ENDLESS))
    return Template(stock.document, figures)
