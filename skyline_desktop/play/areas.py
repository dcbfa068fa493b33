"""Where an area starts out, and whom it catches once the GM has had a say."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point
from skyline_desktop.engine.queries import is_out
from skyline_desktop.engine.rules.areas import is_inside, placement_of
from skyline_desktop.play.following import are_foes
from skyline_desktop.statblocks.figures.abilities import AreaFigures, VolleyFigures

_FOES_AIMED_AT, _BURSTS_AIMED = 8, 8
_FEET_FOR_EACH_TARGET = {"cone": 10, "line": 30, "cube": 5, "sphere": 5, "ring": 5}


def best_point(
    state: Encounter,
    user: Combatant,
    area: AreaFigures,
    foes: Sequence[Combatant],
    place: Callable[[Point], Sequence[Placement]],
) -> Point | None:
    """At a foe or between two: wherever it catches most foes, and then fewest friends."""
    spots = [each.at for each in foes if each.at][:_FOES_AIMED_AT]
    points = dict.fromkeys([*spots, *(_between(one, other) for one, other in combinations(spots, 2))])
    wanted = {each.id for each in foes}
    standing = [each for each in state.combatants.values() if each.at and not is_out(each)]

    def worth(point: Point) -> tuple[int, int]:
        placements = place(point)
        inside = [each for each in standing if is_inside(each, placements)]
        friends = 0 if area.spares_allies else sum(not are_foes(user, each) for each in inside)
        return sum(each.id in wanted for each in inside), -friends

    return max(points, key=worth, default=None)


def further_bursts(
    state: Encounter,
    user: Combatant,
    area: AreaFigures,
    volley: VolleyFigures,
    foes: Sequence[Combatant],
    first: Point,
) -> tuple[Point, ...]:
    """Each goes where it catches most of the foes who can still be struck."""

    def place(point: Point) -> tuple[Placement, ...]:
        placement = placement_of(area, user, point, None)
        return (placement,) if placement else ()

    points = [first]
    times: Counter[int] = Counter()
    for _ in range(min(volley.shots, _BURSTS_AIMED) - 1):
        times.update(each.id for each in foes if is_inside(each, place(points[-1])))
        left = [each for each in foes if times[each.id] < volley.most_per_target]
        points.append(best_point(state, user, area, left, place) or points[-1])
    return tuple(points[1:])


def _between(one: Point, other: Point) -> Point:
    x, y = (round((a + b) / 2 / SQUARE_FEET) * SQUARE_FEET for a, b in zip(one, other, strict=True))
    return x, y


def usual_catch(area: AreaFigures) -> int:
    """With no map, how many an area of this size is taken to catch, until the GM says otherwise."""
    if area.shape is None:
        return 1
    return max(1, -(-area.feet // _FEET_FOR_EACH_TARGET[area.shape]))


def with_ticks(caught: Iterable[int], ticks: dict[int, bool]) -> tuple[int, ...]:
    """Those who were caught and not ticked out, and then those who were ticked in."""
    kept = [key for key in caught if ticks.get(key, True)]
    return (*kept, *(key for key, is_in in ticks.items() if is_in and key not in kept))
