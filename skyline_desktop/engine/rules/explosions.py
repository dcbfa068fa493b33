"""Chains of explosions. A blast lands on everyone before the next begins."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import product

from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Blow
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.geometry import in_range
from skyline_desktop.engine.model.state import BODY, Combatant, has_arrived
from skyline_desktop.engine.queries import is_remains
from skyline_desktop.engine.rules.damage import deal, shared
from skyline_desktop.engine.rules.saves import share_after_save
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.figures.records import PartFigures

_PATCH_FEET, _FARTHEST_BY_PATCH = 15, 60


def explosion_key(source: Combatant, part: PartFigures) -> str:
    return f"{source.name}/{part.title}"


class _Crowd:
    """Everyone by the patch of map that they stand on, so that a long chain needn't measure them all each time."""

    def __init__(self, transaction: Transaction) -> None:
        self._places = {key: place for place, key in enumerate(transaction.combatants)}
        self._patches: defaultdict[tuple[int, int] | None, list[int]] = defaultdict(list)
        for key, each in transaction.combatants.items():
            self._patches[each.at and (int(each.at[0] // _PATCH_FEET), int(each.at[1] // _PATCH_FEET))].append(key)

    def near(self, source: Combatant, feet: int) -> Iterable[int]:
        """At least all who are that near, and all who are off the map, in the encounter's order."""
        if source.at is None or feet > _FARTHEST_BY_PATCH:
            return self._places
        across, down = (range(int((at - feet) // _PATCH_FEET), int((at + feet) // _PATCH_FEET) + 1) for at in source.at)
        keys = [key for patch in (None, *product(across, down)) for key in self._patches.get(patch, ())]
        return sorted(keys, key=self._places.__getitem__)


def set_off_chain(transaction: Transaction) -> None:
    """It ends because a part explodes only on reaching 0, and nothing here raises it again."""
    if not transaction.fuses:
        return
    # Nobody moves during a chain, so each reach is measured once, and wrecks drop out of it as they are spent.
    reaches: dict[tuple[int, int, str], list[int]] = {}
    spent: defaultdict[str, set[int]] = defaultdict(set)
    crowd = _Crowd(transaction)
    while transaction.fuses:
        source_id, position = transaction.fuses.popleft()
        source = transaction.combatants[source_id]
        part = source.figures.body if position == BODY else source.figures.parts[position]
        if (charge := part.explosion) is None:
            continue
        key = explosion_key(source, part)
        total = transaction.total(key, "damage", parse_dice(charge.dice))
        transaction.events.append(
            Explosion(
                key, source.id, part.title, charge.type, charge.range_feet, charge.dice, total, source.at, charge.save
            )
        )
        transaction.count_work(1)
        past_harm, circle = spent[charge.type], (source_id, charge.range_feet, charge.type)
        if circle not in reaches:
            transaction.count_work(len(transaction.combatants) // 20)
            reaches[circle] = _in_reach(
                transaction, source, crowd.near(source, charge.range_feet), charge.range_feet, past_harm
            )
        past_harm.update(
            each
            for each in reaches[circle]
            if not (target := transaction.combatants[each]).hp
            and (is_remains(target) or body_of(target).is_past_harm(transaction, target, charge.type))
        )
        reaches[circle] = [each for each in reaches[circle] if each not in past_harm]
        spread(transaction, Blow({charge.type: total}, "explosion", key), reaches[circle], charge.save)


def _in_reach(
    transaction: Transaction, source: Combatant, near: Iterable[int], feet: int, leave_out: Container[int]
) -> list[int]:
    """Center to center where both are on the map, else by standing in one group. It reaches its own machine."""
    clock, group = transaction.state.clock, source.group.casefold()
    reached = []
    for key in near:
        if key in leave_out:
            continue
        target = transaction.combatants[key]
        if source.at and target.at:
            is_near = in_range(source.at, target.at, feet)
        else:
            is_near = bool(group) and group == target.group.casefold()
        if target is source or (is_near and (not target.arrives or has_arrived(target, clock))):
            reached.append(key)
    return reached


def spread(transaction: Transaction, blow: Blow, reached: Iterable[int], save: SaveFigures | None) -> None:
    """One roll of damage on everyone who is reached or ticked in. A share that the GM gives replaces the save."""
    shares = given_shares(transaction, blow.key)
    ticked = [transaction.find(name).id for name in transaction.given.shares.get(blow.key, ())]
    for key in sorted({*reached, *ticked}) if ticked else reached:
        share = shares.get(key, "full")
        if save and key not in shares:
            share = share_after_save(transaction, blow.key or "area", transaction.combatants[key], save, blow.key)
        deal(transaction, transaction.combatants[key], BODY, shared(blow, share))


def given_shares(transaction: Transaction, key: str) -> dict[int, Share]:
    given = transaction.given.shares.get(key)
    return {transaction.find(name).id: share for name, share in given.items() if share != "reached"} if given else {}
