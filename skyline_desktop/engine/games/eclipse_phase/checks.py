"""Aptitude checks and skill tests, those that wounds and modules call for, and what follows a failure."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.condition import afflict
from skyline_desktop.engine.bodies.flexbot.damage import bleed
from skyline_desktop.engine.bodies.flexbot.morph import (
    USUAL_APTITUDE,
    controller,
    damage_of,
    is_biomorph,
    morph_status,
    som_check,
    wound_modifier,
)
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import SaveAttempt, bonus_of
from skyline_desktop.engine.games.eclipse_phase.conditions import BADLY_INTEGRATED, BLEEDING_OUT
from skyline_desktop.engine.games.eclipse_phase.pools import PoolTest, pools_for
from skyline_desktop.engine.games.eclipse_phase.skill_tests import D100, base_rating, net_modifier
from skyline_desktop.engine.model.events import EffectChanged, OngoingDamage, Reason, SaveRolled
from skyline_desktop.engine.model.state import Combatant, Effect, Prompt, effects_but, has_effect
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.vocabulary import APTITUDES

OTHER_GAMES_ABILITIES = {
    "str": "som", "con": "som", "might": "som", "dex": "ref", "speed": "ref",
    "wis": "wil", "cha": "wil", "intellect": "wil",
}  # fmt: skip
_NO_SAVE = SaveFigures("", 0)


def check(transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
    """A DC plays no part in it."""
    ability, reasons = OTHER_GAMES_ABILITIES.get(attempt.save.ability, attempt.save.ability), attempt.reasons
    # INT is Intuition when the GM asks for it, and a mental save when a stat block does.
    if ability == "int" and attempt.purpose == "save":
        ability = "wil"
    amounts = {"wounds": wound_modifier(attempt.target), "armor and size": attempt.save.bonus}
    reasons += tuple(Reason(title, amount=amount) for title, amount in amounts.items() if amount)
    rating = base_rating(attempt.target, ability)
    if _lacks(attempt.target, ability):
        transaction.remind("no_rating", attempt.target, ability, str(USUAL_APTITUDE))
        rating = 3 * USUAL_APTITUDE
    return replace(_test(transaction, replace(attempt, reasons=reasons), rating, pools_for(ability)), ability=ability)


def _lacks(target: Combatant, aptitude: str) -> bool:
    ego = controller(target)
    return ego is not None and aptitude in APTITUDES and aptitude not in ego.aptitudes


def _counted_in(prompt: Prompt, target: Combatant) -> tuple[Reason, ...]:
    """The modifiers that its number has in it already. None if the morph has changed since."""
    now = som_check(target)
    if now is None or prompt.target is None or (now != prompt.target and prompt.kind != "integration"):
        return ()
    amounts = {"wounds": wound_modifier(target), "morph": prompt.target - now}
    return tuple(Reason(title, amount=amount) for title, amount in amounts.items() if amount)


def answer(transaction: Transaction, target: Combatant, prompt: Prompt, reasons: tuple[Reason, ...]) -> None:
    """A rider's roll is chance alone. Only the ego's own Flex helps an Integration Test."""
    ego, pools = controller(target), pools_for("som")
    rating = prompt.target
    if prompt.ego:
        pools, reasons = (), ()
    elif rating is not None and (counted := _counted_in(prompt, target)):
        # They are taken out again, to be shown and to share one limit with the rest.
        rating, reasons = rating - net_modifier(counted), counted + reasons
    if prompt.kind == "integration":
        pools = ("flex",) if ego and ego.flex else ()
    attempt = SaveAttempt("check", target, _NO_SAVE, reasons, purpose="check", from_list=True)
    rolled = _test(transaction, attempt, rating, pools)
    if rating is not None and not prompt.ego and _lacks(target, "som"):
        transaction.remind("no_rating", target, "som", str(USUAL_APTITUDE))
    passed = rolled.passed
    if prompt.ego and prompt.target is not None and rolled.total is not None:
        passed = rolled.total > prompt.target
    passed = transaction.given.verdicts.get("check", passed)
    transaction.events.append(replace(rolled, passed=passed, about=prompt.title))
    fates = {
        "knockdown": "prone",
        "offline": "unconscious" if is_biomorph(target) else "offline",
        "integration": BADLY_INTEGRATED,
        "bleeding": BLEEDING_OUT,
        "rider_offline": f"{prompt.ego} offline",
        "rider_lost": f"{prompt.ego} lost",
    }
    if passed is False and prompt.kind in fates:
        afflict(transaction, transaction.combatants[target.id], fates[prompt.kind])


def _test(transaction: Transaction, attempt: SaveAttempt, rating: int | None, pools: tuple[str, ...]) -> SaveRolled:
    key, target, reasons = attempt.key, attempt.target, attempt.reasons
    face = transaction.face(key, attempt.purpose, D100, from_list=attempt.from_list)
    roll = within(transaction.given.totals.get(key, face), "The roll", 0, 99)
    rolled = SaveRolled(key, "ep2", target.id, "", None, (key,), (roll,), total=roll, is_check=attempt.is_check)
    if rating is None:
        return rolled
    rating += net_modifier(reasons)
    result, bought = PoolTest(key, target, pools, roll, rating, "its check").judge(transaction)
    against = rating + bonus_of(bought)
    return replace(rolled, passed=result.success, total=result.roll, against=against, reasons=reasons + bought)


def keep_bleeding(transaction: Transaction, target: Combatant) -> None:
    """It bleeds as each round starts. Any healing stops that."""
    if not has_effect(target, BLEEDING_OUT, transaction.state.clock):
        return
    is_treated = damage_of(target) < damage_of(transaction.before.combatants.get(target.id, target))
    if is_treated or morph_status(target) == "dead":
        transaction.put(target, effects=effects_but(target, BLEEDING_OUT))
        transaction.events.append(EffectChanged(target.id, Effect(BLEEDING_OUT), "ended"))
    elif transaction.state.clock.round > transaction.before.clock.round and transaction.is_first_time(
        f"bleeding:{target.id}"
    ):
        transaction.events.append(OngoingDamage(target.id, BLEEDING_OUT))
        bleed(transaction, target)
