"""Pool points spent on a test. Each is a tick in the preview, and one test takes one point at most."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.eclipse_phase.skill_tests import Result, judge_test
from skyline_desktop.engine.model.events import Reason, Spent, Tick
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import EP2_SKILL_APTITUDE

_BONUS = 20
_LINKED = {"cog": "insight", "int": "insight", "sav": "moxie", "wil": "moxie", "ref": "vigor", "som": "vigor"}

Worth = Callable[[Result], int]
"""What a result is good for. More is better."""


def success_of(result: Result) -> int:
    return result.success


def pools_for(skill: str) -> tuple[str, ...]:
    """The pool of its aptitude, and then Flex."""
    return _LINKED[skill if skill in _LINKED else EP2_SKILL_APTITUDE.get(skill, "cog")], "flex"


def spend_point(transaction: Transaction, spender: Combatant, pool: str) -> None:
    spender, what = transaction.combatants[spender.id], f"pool:{pool}"
    points = pools_of(spender)[pool]
    transaction.put(spender, spent=spender.spent | {what: points.full - points.left + 1})
    transaction.events.append(Spent(spender.id, what, points.left - 1, points.full, 1))


class PoolTest(NamedTuple):
    """A test that a point can help. ``about`` is what its ticks call it."""

    key: str
    tester: Combatant
    pools: tuple[str, ...]
    roll: int
    rating: int
    about: str
    defaulting: bool = False

    def judge(self, transaction: Transaction, worth: Worth = success_of) -> tuple[Result, tuple[Reason, ...]]:
        """The result, and the bonus if one was bought. A point is offered only where it adds to the ``worth``."""
        plain = judge_test(self.roll, self.rating, defaulting=self.defaulting)
        raised = judge_test(self.roll, self.rating + _BONUS, defaulting=self.defaulting)
        flipped = judge_test(self.roll % 10 * 10 + self.roll // 10, self.rating, defaulting=self.defaulting)
        bonus = Tick(f"bonus:{self.key}", "pool_bonus", False, self.tester.id, number=_BONUS)
        if self._is_bought(transaction, bonus, helps=worth(raised) > worth(plain)):
            return raised, (Reason("pool", amount=_BONUS),)
        flip = Tick(f"flip:{self.key}", "pool_flip", False, self.tester.id, number=flipped.roll)
        if flipped.beats(plain) and self._is_bought(transaction, flip, helps=worth(flipped) > worth(plain)):
            return flipped, ()
        return plain, ()

    def _is_bought(self, transaction: Transaction, tick: Tick, *, helps: bool) -> bool:
        """Several targets may share one test, which is paid for once. What the GM has ticked stays, help or not."""
        answer = transaction.answer_to(tick.key)
        if answer is not None:
            return answer
        if not helps and tick.key not in transaction.given.ticks:
            return False
        tester = transaction.combatants[self.tester.id]
        points = pools_of(tester)
        pool = next((each for each in self.pools if each in points and points[each].left), None)
        if pool is None or not transaction.ask(replace(tick, text=f"{pool.capitalize()} on {self.about}")):
            return False
        spend_point(transaction, tester, pool)
        return True
