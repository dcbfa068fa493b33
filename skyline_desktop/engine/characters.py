"""Player characters with Cypher Pools, and those who are in the order with no health at all."""

from skyline_desktop.engine.arithmetic import stopped_by, work_out
from skyline_desktop.engine.blow import Blow
from skyline_desktop.engine.events import Landing, Strike
from skyline_desktop.engine.queries import status
from skyline_desktop.engine.state import Combatant
from skyline_desktop.engine.work import Refusal, Work

STAT_POOLS = ("might", "speed", "intellect")


def hit(work: Work, target: Combatant, blow: Blow) -> None:
    """Damage that empties a Pool runs on into Might, Speed and Intellect, in that order."""
    figures, first = target.figures, blow.stat_pool.casefold()
    if first not in STAT_POOLS:
        raise Refusal(f"There is no {blow.stat_pool} Pool. The Pools are Might, Speed and Intellect.")
    armor = 0 if blow.ignores_armor or first == "intellect" else figures.armor
    terms, total = work_out(figures.body, blow.damage, stopped_by(armor, blow.damage))
    pools, left, notes = dict(target.stat_pools), total, []
    for pool in sorted(pools, key=lambda name: name != first):
        if taken := min(left, pools[pool]):
            notes.append(f"{pool.capitalize()} {pools[pool]} → {pools[pool] - taken}.")
            pools[pool] -= taken
            left -= taken
    if not pools:
        notes.append("No health is tracked here: tell the player.")
    elif status(after := work.put(target, stat_pools=pools)) != status(target):
        notes.append(f"{target.name} is {status(after)}.")
    strikes = (Strike(figures.body.title, terms, total),)
    work.events.append(Landing(blow.key, target.name, blow.share, strikes, notes=tuple(notes), player=figures.player))


def recover(work: Work, target: Combatant, pool: str, amount: int) -> None:
    pool = pool.casefold()
    if pool not in target.stat_pools:
        raise Refusal(
            f"{target.name} has no {pool.capitalize()} Pool."
            if target.stat_pools
            else f"No health is tracked for {target.name}."
        )
    points = min(target.figures.stat_pools[pool], target.stat_pools[pool] + amount)
    work.put(target, stat_pools=target.stat_pools | {pool: points})
    work.note(f"{target.name} recovers: {pool.capitalize()} {target.stat_pools[pool]} → {points}.")
