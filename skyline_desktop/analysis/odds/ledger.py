"""Duels with a flexbot, which is seldom in the same state twice, and so gains little from remembering states.

What a shot gets through its armor doesn't hang on its damage so far, and more damage never mends anything. So two
totals tell all: that on the morph, and that on the module aimed at. The engine is asked only where the answer for those
totals doesn't follow from what it has said of others.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import inf
from random import Random

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.analysis.odds.aiming import Study
from skyline_desktop.analysis.odds.transitions import is_down, is_gone, stance
from skyline_desktop.engine.bodies.flexbot.damage import share_out
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, is_swarm
from skyline_desktop.engine.model.commands import ById, Hit
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.statblocks.vocabulary import UNTYPED


def adds_up(target: Combatant) -> bool:
    """Whether it is a flexbot on which many small hits come to the same as one large one."""
    if len(target.modules) < 2 or is_swarm(target) or stance(target) or any(each.rules for each in target.effects):
        return False
    shared = [module.shared for module in target.modules]
    return shared == share_out([replace(module, shared=0) for module in target.modules], sum(shared))


class _Threshold:
    """Something that, once it is so, stays so with more damage of either kind."""

    def __init__(self, ask: Callable[[int, int], bool]) -> None:
        self._ask = ask
        self._most_without: dict[int, float] = defaultdict(lambda: -1)
        self._least_with: dict[int, float] = defaultdict(lambda: inf)
        """By the module's damage, the morph's damage at which it is known not to be so, and to be so."""

    def is_passed(self, shared: int, direct: int) -> bool:
        without, known = self._most_without, self._least_with
        if shared <= without[direct]:
            return False
        if shared >= known[direct]:
            return True
        if any(more >= direct and most >= shared for more, most in without.items()):
            passed = False
        else:
            passed = any(less <= direct and least <= shared for less, least in known.items()) or self._ask(
                shared, direct
            )
        (known if passed else without)[direct] = shared
        return passed


class Ledger:
    def __init__(self, study: Study, position: int) -> None:
        self._study, self._position = study, position
        self._down = _Threshold(partial(self._holds, is_down))
        self._gone = _Threshold(partial(self._holds, partial(is_gone, position=position)))

    def _holds(self, test: Callable[[Combatant], bool], shared: int, direct: int) -> bool:
        target = replace(self._study.target, effects=())
        for amount, position in ((direct, self._position), (shared, BODY)):
            if amount:
                part = None if position == BODY else self._study.title(position)
                hit = Hit(ById(target.id), {UNTYPED: min(amount, limits.FIGURE)}, part, ignores_armor=True)
                target = self._study.transitions.struck(target, hit)[0]
        return test(target)

    def duel(self, generator: Random) -> int | None:
        """The attacks that it took, or None if it was given up."""
        study, aimed, shared, direct = self._study, self._position, 0, 0
        transitions, shots = study.transitions, study.shots(aimed)
        before = damage_of(study.target)
        for attacks in range(1, limits.ODDS_ATTACKS + 1):
            if (shot := shots.draw(generator)) is None:
                continue
            net = damage_of(transitions.after_shot(transitions.start, shot).target) - before
            if shot.position == BODY:
                shared += net
            else:
                direct += net
            if self._down.is_passed(shared, direct):
                return attacks
            if aimed != BODY and self._gone.is_passed(shared, direct):
                aimed, shots = BODY, study.shots(BODY)
        return None
