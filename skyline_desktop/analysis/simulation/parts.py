"""Which parts are worth taking first: the same fights are played again with each as the party's first aim."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from skyline_desktop.analysis.odds.chance import Estimate, share_of
from skyline_desktop.analysis.simulation.lineup import is_standing
from skyline_desktop.analysis.simulation.playtest import (
    Ending,
    Playtest,
    batches_of,
    for_workers,
    mean_of_each,
    play_batch,
)
from skyline_desktop.analysis.simulation.tactics import Tactics
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.queries import has_part, health, part_titles
from skyline_desktop.jobs import parallel_map

PART_TRIALS = 200
_MOST_KINDS, _MOST_PARTS = 2, 12
_WHICH_ONE = re.compile(r"^(left|right|front|rear|upper|lower)\s+|\s+(\d+|[A-Z])$", re.IGNORECASE)


class PartValue(NamedTuple):
    """One way to aim, against striking only the Body."""

    owner: str
    """The stat block. Empty for aiming well at everything."""
    part: str
    saved: Estimate
    """Damage that the party is spared in one fight."""
    party_wins: Estimate


class PartValues(NamedTuple):
    damage_taken: Estimate
    party_wins: Estimate
    """These two are for the Body only."""
    ways: tuple[PartValue, ...]
    """Best first."""
    trials: int
    done: float


def ways_to_aim(state: Encounter) -> dict[tuple[str, str], Tactics]:
    """For the toughest kinds of enemy that have parts. A left and a right one count together."""
    enemies = [each for each in state.combatants.values() if each.side == "enemies" and is_standing(each)]
    enemies = [each for each in enemies if len(each.modules) > 1 or (each.parts and state.options.components)]
    kinds = {each.figures.title: each for each in sorted(enemies, key=lambda each: health(each) or (0, 0))}
    ways = {}
    for title, enemy in sorted(kinds.items(), key=lambda item: health(item[1]) or (0, 0), reverse=True)[:_MOST_KINDS]:
        alike: dict[str, dict[str, str]] = {}
        for part_id, name in zip(body_of(enemy).part_ids(enemy), part_titles(enemy), strict=True):
            if part_id and has_part(enemy, part_id):
                alike.setdefault(_WHICH_ONE.sub("", name), {})[part_id] = name
        for stem, names in list(alike.items())[:_MOST_PARTS]:
            name = f"{stem} ×{len(names)}" if len(names) > 1 else next(iter(names.values()))
            ways[title, name] = Tactics(aim=False, first=(title, tuple(names)))
    return {("", ""): Tactics(aim=True)} | ways if ways else {}


def _endings(work: tuple[Playtest, range]) -> list[Ending]:
    return play_batch(*work).endings


def weighing_parts(playtest: Playtest, *, workers: int | None = None) -> Iterator[PartValues | None]:
    """A job, which yields nothing if no enemy has parts. Its tactics are ignored."""
    ways = ways_to_aim(playtest.state)
    if not ways:
        return
    names = [None, *ways]
    batches = batches_of(playtest)
    tactics = (Tactics(aim=False), *ways.values())
    work = [(for_workers(playtest)._replace(tactics=each), batch) for each in tactics for batch in batches]
    plain: list[Ending] = []
    endings: list[Ending] = []
    values: list[PartValue] = []
    for done, batch in enumerate(parallel_map(_endings, work, workers=workers), 1):
        endings += batch
        if done % len(batches):
            yield None
            continue
        if name := names[done // len(batches) - 1]:
            saved = tuple(body.taken - aimed.taken for body, aimed in zip(plain, endings, strict=True))
            values.append(PartValue(*name, mean_of_each(saved), _wins(endings)))
        else:
            plain = endings
        endings = []
        best_first = sorted(values, key=lambda each: (-round(each.party_wins.value, 1), -each.saved.value))
        taken = mean_of_each(tuple(each.taken for each in plain))
        yield PartValues(taken, _wins(plain), tuple(best_first), playtest.trials, done / len(work))


def _wins(endings: list[Ending]) -> Estimate:
    return share_of(sum(each.winner == "party" for each in endings), len(endings))


def part_values(playtest: Playtest, *, workers: int | None = None) -> PartValues | None:
    last = deque(filter(None, weighing_parts(playtest, workers=workers)), maxlen=1)
    return last[0] if last else None
