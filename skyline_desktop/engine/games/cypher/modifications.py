"""The defenses that a creature makes at another level, as its Modifications line has them."""

import re
from collections.abc import Callable
from functools import lru_cache
from string import digits
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Reason, Tick
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP, single_spaced

_MOST_READ = 1000
"""Characters. Each attack on the creature may ask about every defense in them."""
_LEVEL = re.compile(r"\bas (?:a )?level ([0-9]{1,2})\b", re.IGNORECASE)
_DEFENSE = re.compile(
    r"\b((?:(?:might|speed|intellect)(?:,| and|, and| or) ){0,2}(?:might|speed|intellect)) defen[sc]e", re.IGNORECASE
)
_NEXT_TASK = re.compile(r",(?: and)? |\band (?=as )")
_GIVES_A_CAUSE = ("due to", "because", "for its", "thanks to")


class _Defense(NamedTuple):
    level: int
    circumstance: str
    """Such as “on the ground”. Empty if it always holds."""


def modification_of(transaction: Transaction, creature: Combatant, pool: str) -> tuple[Reason, ...]:
    """Each defense with that Pool is a tick, which is remembered. One that names no circumstance starts on."""
    given = transaction.given.ticks

    def ask(tick: Tick) -> bool:
        if tick.key in given:
            return transaction.ask_and_remember(tick, tick.key)
        stem = tick.key.rstrip(digits)
        if transaction.state.circumstances.get(tick.key) and any(given[key] for key in given if key.startswith(stem)):
            # It has one defense at a time, so ticking another takes back the one that was remembered.
            return transaction.ask_and_remember(replace(tick, on=False), tick.key)
        return transaction.ask(tick)

    return _modification(transaction.state, creature, pool, ask)


def remembered_modification(state: Encounter, creature: Combatant, pool: str) -> tuple[Reason, ...]:
    """With its ticks as the next attack will find them."""
    return _modification(state, creature, pool, lambda tick: tick.on)


def _modification(
    state: Encounter, creature: Combatant, pool: str, holds: Callable[[Tick], bool]
) -> tuple[Reason, ...]:
    side, printed = creature.template.document.get("cypher"), creature.figures.body.defense
    text = side.get("modifications") if isinstance(side, dict) else None
    if not isinstance(text, str) or printed is None or creature.figures.player:
        return ()
    reasons: tuple[Reason, ...] = ()
    for row, (level, circumstance) in enumerate(_defenses(text[:_MOST_READ], pool)):
        if circumstance and "ac" in creature.template.passive_kinds:
            # A trait plays it already, and the line only sums that up.
            continue
        key = f"modification:{creature.id}:{pool}:{row}"
        is_on = state.circumstances.get(key, not circumstance)
        words = f"{pool.capitalize()} defense as level {level} {circumstance}".strip()
        if holds(Tick(key, "modification", is_on, creature.id, text=words)):
            amount = CYPHER_STEP * level - printed
            reasons = (Reason(f"{pool.capitalize()} defense", amount=amount),) if amount else ()
    return reasons


@lru_cache(maxsize=1024)
def _defenses(text: str, pool: str) -> tuple[_Defense, ...]:
    found = []
    for clause in re.split(r"[;.]", single_spaced(text)):
        # Split by its levels, a clause alternates between words and a level: the tasks come before each.
        tasks, *rest = _LEVEL.split(clause)
        is_named = False
        for level, after in zip(rest[::2], rest[1::2], strict=True):
            # "…, and as level 2 on the ground" goes on with the same tasks.
            if tasks.strip():
                is_named = any(pool in pools.casefold() for pools in _DEFENSE.findall(tasks))
            circumstance, *following = _NEXT_TASK.split(after, maxsplit=1)
            if _DEFENSE.search(circumstance):
                circumstance, following = "", [after]
            said = f"{_DEFENSE.split(tasks)[-1]} {circumstance}" if _is_qualified(tasks) else circumstance
            said = single_spaced(said)
            if is_named:
                found.append(_Defense(int(level), "" if said.casefold().startswith(_GIVES_A_CAUSE) else said))
            tasks = "".join(following)
    return tuple(found)


def _is_qualified(tasks: str) -> bool:
    """As “Speed defense against arrows” is, and “Speed defense and stealth” is not."""
    return _DEFENSE.split(tasks)[-1].casefold().split()[:1] in (["against"], ["when"], ["while"], ["in"], ["if"])
