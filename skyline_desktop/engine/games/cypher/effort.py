"""Effort. Its points are spent and are not damage, so Armor doesn't touch them."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Spent
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import counted

MOST_LEVELS = 6
DAMAGE_PER_LEVEL = 3
AREA_DAMAGE_PER_LEVEL = 2


def is_impaired(character: Combatant) -> bool:
    return body_of(character).status(character) in ("impaired", "debilitated")


def levels_to_ease(transaction: Transaction, character: Combatant, key: str) -> int:
    """What is given for that one roll, or else for all of the character's."""
    levels = transaction.given.roll_effort.get(key, transaction.given_for(character, transaction.given.effort) or 0)
    return within(levels, "Effort", 0, MOST_LEVELS)


def cost_of(character: Combatant, pool: str, levels: int) -> int:
    """3 for the first level and 2 for each further one, 1 more a level while impaired, less Edge."""
    if not levels:
        return 0
    cost = 1 + 2 * levels + (levels if is_impaired(character) else 0)
    return max(0, cost - character.figures.edge.get(pool, 0))


def spend_effort(transaction: Transaction, character: Combatant, pool: str, levels: int, natural: int) -> None:
    """A natural 20 gives the points back. A character whose Pools are not tracked pays on paper."""
    most = character.figures.effort or MOST_LEVELS
    if levels > most:
        raise Refusal(f"{character.name} can apply {counted(most, 'level')} of Effort at most.")
    if not levels or pool not in character.stat_pools:
        return
    character = transaction.combatants[character.id]
    cost, points = cost_of(character, pool, levels), character.stat_pools[pool]
    if cost > points:
        raise Refusal(f"That Effort costs {cost} {pool.capitalize()}, and {character.name} has {points}.")
    if natural == 20:
        cost = 0
    transaction.put(character, stat_pools=character.stat_pools | {pool: points - cost})
    transaction.events.append(
        Spent(character.id, f"effort:{pool}", points - cost, character.figures.stat_pools[pool], cost)
    )
