"""Exhaustion has levels. The fourth halves the most hit points, and the sixth kills."""

from collections.abc import Iterable

from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Exhausted
from skyline_desktop.engine.model.state import Combatant, Effect, active_effects

_LEVELS = {"exhaustion": 1, **{f"exhaustion {level}": level for level in range(1, 7)}}
_HALVES, _KILLS = 4, 6


def level_of(effects: Iterable[Effect]) -> int:
    return max([_LEVELS.get(effect.title.casefold(), 0) for effect in effects], default=0)


def deepened(title: str, effects: Iterable[Effect]) -> str:
    """Exhaustion with no level is one more."""
    level = level_of(effects) if title.casefold() == "exhaustion" else 0
    return f"exhaustion {min(_KILLS, level + 1)}" if level else title


def take_its_toll(transaction: Transaction, target: Combatant) -> None:
    level = level_of(active_effects(target, transaction.state.clock))
    if level < _HALVES or not target.max_hp:
        return
    hp = 0 if level == _KILLS else min(target.hp, max(1, target.max_hp // 2))
    death_saves = (0, 3) if level == _KILLS else target.death_saves
    if (hp, death_saves) != (target.hp, target.death_saves):
        transaction.put(target, hp=hp, death_saves=death_saves)
        transaction.events.append(Exhausted(target.id, target.hp, hp, level == _KILLS))
