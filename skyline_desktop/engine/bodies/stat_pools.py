"""A Cypher character's three Pools, and the damage track."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from skyline_desktop.engine.bodies.arithmetic import multipliers_at, stopped_by_cypher_armor, work_out
from skyline_desktop.engine.bodies.base import Body, Health, health_after, with_figures
from skyline_desktop.engine.bodies.blow import Blow, Mending
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import Aftermath, DamageTaken, Healed, Strike
from skyline_desktop.engine.model.state import BODY, Combatant, Effect
from skyline_desktop.statblocks.vocabulary import STAT_POOLS

DAMAGE_TRACK = ("active", "impaired", "debilitated", "dead")


class StatPools(Body):
    settable = ("stat_pools", "full_pools")

    def health(self, combatant: Combatant) -> Health:
        return Health(sum(combatant.stat_pools.values()), sum(combatant.figures.stat_pools.values()))

    def status(self, combatant: Combatant) -> str:
        empty = empty_pools(combatant)
        if empty == len(combatant.stat_pools):
            return "dead"
        return DAMAGE_TRACK[min(empty + combatant.track_steps, 3)]

    def take_damage(self, transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
        """Damage that empties a Pool runs on into Might, Speed and Intellect, in that order."""
        figures, first = target.figures, blow.stat_pool.casefold()
        if first not in STAT_POOLS:
            raise Refusal(f"There is no {blow.stat_pool} Pool. The Pools are Might, Speed and Intellect.")
        stopped = stopped_by_cypher_armor(figures.armor, blow)
        terms, total = work_out(figures.body, blow.damage, stopped, multipliers_at(blow, BODY))
        pools = dict(target.stat_pools)
        for term in terms:
            _take(pools, term.type if term.type in STAT_POOLS else first, term.result)
        after = transaction.put(target, stat_pools=pools)
        was = target.stat_pools
        taken = DamageTaken(
            blow.key,
            target.id,
            blow.share,
            (Strike(figures.body.title, terms, total),),
            total=total,
            aftermath=self._aftermath(target, after),
            player=figures.player,
            source=blow.source,
            pools=tuple((pool, was[pool], pools[pool]) for pool in _starting(pools, first) if pools[pool] != was[pool]),
        )
        transaction.events.append(taken)
        return taken

    def repair(self, transaction: Transaction, target: Combatant, position: int, mending: Mending) -> None:
        pool = _pool_of(target, mending.stat_pool)
        before = target.stat_pools[pool]
        points = min(target.figures.stat_pools[pool], before + mending.amount)
        aftermath = self._aftermath(target, transaction.put(target, stat_pools=target.stat_pools | {pool: points}))
        transaction.events.append(Healed(target.id, "pool", points - before, before, points, pool, aftermath=aftermath))

    def edit(self, transaction: Transaction, target: Combatant, position: int, command: Edit) -> None:
        left, full = dict(target.stat_pools), dict(target.figures.stat_pools)
        for word, points in (command.full_pools or {}).items():
            pool = _pool_of(target, word)
            left[pool] = health_after(left[pool], full[pool], within(points, "A full Pool", 1))
            full[pool] = points
        for word, points in (command.stat_pools or {}).items():
            pool = _pool_of(target, word)
            left[pool] = within(points, pool.capitalize(), 0, full[pool])
        transaction.put(with_figures(target, stat_pools=full) if command.full_pools else target, stat_pools=left)

    def carried_over(self, old: Combatant, was: Health | None, new: Combatant) -> Combatant:
        pools = dict(new.stat_pools)
        if was and was.full:
            _take(pools, "might", sum(pools.values()) * (was.full - max(1, was.left)) // was.full)
        return replace(new, stat_pools=pools)

    def gauges(self, combatant: Combatant) -> dict[str, Health]:
        return {pool: Health(left, combatant.figures.stat_pools[pool]) for pool, left in combatant.stat_pools.items()}

    def report(self, combatant: Combatant) -> dict[str, Any]:
        return super().report(combatant) | {"pools": combatant.stat_pools}

    def _aftermath(self, before: Combatant, after: Combatant) -> Aftermath:
        now = self.status(after)
        return Aftermath("" if now == self.status(before) else now)


def empty_pools(combatant: Combatant) -> int:
    return sum(not points for points in combatant.stat_pools.values())


def named_step(effects: Iterable[Effect]) -> int:
    """The lowest step of the track that any of those conditions is named after."""
    titles = {each.title.casefold() for each in effects}
    return next((step for step in (2, 1) if DAMAGE_TRACK[step] in titles), 0)


def _starting(pools: dict[str, int], first: str) -> list[str]:
    return sorted(pools, key=lambda name: name != first)


def _take(pools: dict[str, int], first: str, points: int) -> None:
    for pool in _starting(pools, first):
        taken = min(points, pools[pool])
        pools[pool] -= taken
        points -= taken


def _pool_of(target: Combatant, word: str) -> str:
    pool = name_key(word)
    if pool not in target.stat_pools:
        raise Refusal(f"{target.name} has no {pool.capitalize()} Pool.")
    return pool
