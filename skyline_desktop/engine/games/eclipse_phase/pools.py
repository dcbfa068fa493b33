"""Pool points spent on a test. Each is a tick in the preview, and one test takes one point at most."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.eclipse_phase.skill_tests import Result, judge_test
from skyline_desktop.engine.model.events import Reason, Spent, Tick
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import EP2_SKILL_APTITUDE

_BONUS = 20
_LINKED = {"cog": "insight", "int": "insight", "sav": "moxie", "wil": "moxie", "ref": "vigor", "som": "vigor"}


def pools_for(skill: str) -> tuple[str, ...]:
    """The pool of its aptitude, and then Flex."""
    return _LINKED[skill if skill in _LINKED else EP2_SKILL_APTITUDE.get(skill, "cog")], "flex"


def spend_point(transaction: Transaction, spender: Combatant, pool: str) -> None:
    spender, what = transaction.combatants[spender.id], f"pool:{pool}"
    points = pools_of(spender)[pool]
    transaction.put(spender, spent=spender.spent | {what: points.full - points.left + 1})
    transaction.events.append(Spent(spender.id, what, points.left - 1, points.full, 1))


def judge_with_pools(
    transaction: Transaction,
    key: str,
    tester: Combatant,
    pools: tuple[str, ...],
    roll: int,
    rating: int,
    *,
    defaulting: bool = False,
    about: str,
) -> tuple[Result, tuple[Reason, ...]]:
    """The result, and the bonus if one was bought. A flip is offered only where it would do better."""
    if _is_bought(transaction, Tick(f"bonus:{key}", "pool_bonus", False, tester.id, number=_BONUS), pools, about):
        return judge_test(roll, rating + _BONUS, defaulting=defaulting), (Reason("pool", amount=_BONUS),)
    plain = judge_test(roll, rating, defaulting=defaulting)
    flipped = judge_test(roll % 10 * 10 + roll // 10, rating, defaulting=defaulting)
    flip = Tick(f"flip:{key}", "pool_flip", False, tester.id, number=flipped.roll)
    return flipped if flipped.beats(plain) and _is_bought(transaction, flip, pools, about) else plain, ()


def _is_bought(transaction: Transaction, tick: Tick, pools: tuple[str, ...], about: str) -> bool:
    """Several targets may share one test, which is paid for once."""
    answer = transaction.answer_to(tick.key)
    if answer is not None:
        return answer
    tester = transaction.combatants[tick.about or 0]
    points = pools_of(tester)
    pool = next((each for each in pools if each in points and points[each].left), None)
    if pool is None or not transaction.ask(replace(tick, text=f"{pool.capitalize()} on {about}")):
        return False
    spend_point(transaction, tester, pool)
    return True
