"""Effort, and what an ability costs. Those points are spent and are not damage, so Armor doesn't touch them."""

from typing import Literal

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.cypher.damage_track import is_impaired
from skyline_desktop.engine.model.commands import TYPED_ROLL
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled, Spent
from skyline_desktop.engine.model.state import Clock, Combatant
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP, STAT_POOLS

MOST_LEVELS = 6
DAMAGE_PER_LEVEL = 3
AREA_DAMAGE_PER_LEVEL = 2
AREA_DAMAGE_ON_A_MISS = 1
_EFFORT = "Effort"


def levels_to_ease(transaction: Transaction, character: Combatant, key: str, typed: int = 0) -> int:
    """What is given for that one roll, or else for all of the character's, or else ``typed`` with the attack."""
    usual = transaction.given_for(character, transaction.given.effort) or typed
    return within(transaction.given.roll_effort.get(key, usual), "Effort", 0, MOST_LEVELS)


def eased_by(levels: int) -> tuple[Reason, ...]:
    return (Reason(_EFFORT, amount=CYPHER_STEP * levels),) if levels else ()


def easing_of(event: AttackRolled | SaveRolled) -> tuple[str, int]:
    """That roll's key in ``roll_effort``, and the levels that eased it, however they were given."""
    reasons = event.reasons + (event.defense_reasons if isinstance(event, AttackRolled) else ())
    levels = sum(each.amount for each in reasons if each.title == _EFFORT) // CYPHER_STEP
    return event.key if event.dice_keys else TYPED_ROLL, levels


def cost_of(character: Combatant, pool: str, levels: int, clock: Clock, own_cost: int = 0) -> int:
    """3 for the first level and 2 for each further one, and 1 more a level while impaired.

    Edge comes off once, from that and the ability's ``own_cost`` together.
    """
    effort = 1 + (3 if is_impaired(character, clock) else 2) * levels if levels else 0
    return max(0, effort + own_cost - character.figures.edge.get(pool, 0))


def spend_effort(
    transaction: Transaction,
    character: Combatant,
    pool: str,
    levels: int,
    natural: int | None,
    own_cost: int = 0,
    cost_for: Literal["attack", "ability"] = "attack",
) -> None:
    """A natural 20 gives the points back. A character whose Pools are not tracked pays on paper."""
    most = character.figures.effort or MOST_LEVELS
    if levels > most:
        raise Refusal(f"{character.name} can apply {counted(most, 'level')} of Effort at most.")
    if not (levels or within(own_cost, "The cost")) or pool not in character.stat_pools:
        return
    character = transaction.combatants[character.id]
    cost, points = cost_of(character, pool, levels, transaction.state.clock, own_cost), character.stat_pools[pool]
    if cost > points:
        what = cost_for if own_cost else "Effort"
        raise Refusal(f"That {what} costs {cost} {pool.capitalize()}, and {character.name} has {points}.")
    lowered_by: Literal["", "edge", "roll"] = "edge" if character.figures.edge.get(pool) else ""
    if natural == 20:
        cost, lowered_by = 0, "roll"
    after = transaction.put(character, stat_pools=character.stat_pools | {pool: points - cost})
    was, now = body_of(character).status(character), body_of(after).status(after)
    spent_on, full = f"{cost_for if own_cost else 'effort'}:{pool}", character.figures.stat_pools[pool]
    transaction.events.append(
        Spent(character.id, spent_on, points - cost, full, cost, lowered_by, status="" if now == was else now)
    )


def pool_for(attacker: Combatant, attack: ActionFigures, *, is_melee: bool) -> str:
    """The Pool of its own cost. With none, Intellect if it attacks the mind, or the usual Pool, or one by range."""
    if attack.paid_from:
        return attack.paid_from
    if attack.skill == "intellect" or any(kind == "intellect" for _, kind in attack.damage):
        return "intellect"
    return attacker.figures.effort_pool or ("might" if is_melee else "speed")


def named_pool(word: str) -> str:
    if word.casefold() not in STAT_POOLS:
        raise Refusal(f"There is no {word} Pool. The Pools are Might, Speed and Intellect.")
    return word.casefold()
