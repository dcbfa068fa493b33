"""Where an area lies on the map, and whom it catches."""

from collections.abc import Sequence

from skyline_desktop import limits
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.model.geometry import SQUARE_FEET, catches, direction_to, from_edge
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point, has_arrived
from skyline_desktop.engine.queries import is_remains, space_of
from skyline_desktop.statblocks.figures.abilities import AreaFigures


def require_on_the_map(point: Point) -> Point:
    for feet in point:
        within(int(feet), "A position", -limits.FIGURE)
        if feet % 1 and feet % (SQUARE_FEET / 2):
            raise Refusal(f"A position should be in whole feet, or on a corner of the grid, not {feet}.")
    return point


def placement_of(area: AreaFigures, user: Combatant | None, at: Point | None, toward: Point | None) -> Placement | None:
    """Rings, cones and lines start at the edge of their user's space. None if too little is known to place it."""
    point = toward or at
    if area.shape is None:
        return None
    if area.shape == "ring":
        return (
            Placement("ring", _origin(user.at), area.feet, inner_feet=space_of(user) / 2) if user and user.at else None
        )
    if point is None:
        return None
    require_on_the_map(point)
    if area.shape == "sphere" or (area.shape == "cube" and at):
        return Placement(area.shape, _origin(at or point), area.feet)
    if at and toward and not (user and user.at == at):
        return Placement(area.shape, _origin(at), area.feet, direction_to(at, toward), area.width_feet)
    if user and user.at:
        return from_edge(area.shape, area.feet, area.width_feet, user.at, space_of(user), point)
    return None


def _origin(point: Point) -> tuple[float, float]:
    x, y = require_on_the_map(point)
    return float(x), float(y)


def is_inside(combatant: Combatant, placements: Sequence[Placement]) -> bool:
    at = combatant.at
    return at is not None and any(catches(each, at, space_of(combatant)) for each in placements)


def caught_in(
    state: Encounter, placement: Placement, user: Combatant | None = None, spares_allies: bool = False
) -> list[int]:
    """Those with the center of any square inside, but for the dead. Only a sphere or a cube can catch its own user."""
    spared = user.id if user and (spares_allies or placement.shape not in ("sphere", "cube")) else None
    spared_side = user.side if user and spares_allies else None
    return [
        key
        for key, each in state.combatants.items()
        if key != spared
        and each.side != spared_side
        and is_inside(each, (placement,))
        and has_arrived(each, state.clock)
        and not is_remains(each)
    ]
