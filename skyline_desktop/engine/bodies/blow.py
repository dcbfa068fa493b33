"""What a body is handed: damage on its way, where it is aimed, or a repair."""

from typing import Literal

from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.state import Point
from skyline_desktop.statblocks.figures.base import Ratio, Record

Amounts = dict[str, int]


class Multiplier(Record, frozen=True):
    """From an effect, or a conditional defense that holds. With no ``types`` it is for all."""

    position: int
    factor: Ratio
    types: tuple[str, ...] = ()


class Blow(Record, frozen=True):
    damage: Amounts
    """Already halved, if ``share`` says so."""
    form: Literal["hit", "explosion", "area"] = "hit"
    key: str = ""
    share: Share = "full"
    armor_piercing: bool = False
    ignores_armor: bool = False
    critical: bool = False
    stat_pool: str = "might"
    source: int | None = None
    overrule: bool = False
    """The part takes every type."""
    armor: int = 0
    """What effects add to the target's armor."""
    multipliers: tuple[Multiplier, ...] = ()
    shielded: frozenset[int] = frozenset()
    """Positions of the components that nothing can reach."""
    further_parts: frozenset[int] = frozenset()
    """Positions of the components that the GM has ticked into an area attack."""


class Aim(Record, frozen=True):
    types: tuple[str, ...]
    origin: Point | None = None
    overrule: bool = False
    shielded: frozenset[int] = frozenset()


class Mending(Record, frozen=True):
    amount: int
    wounds: int = 0
    stat_pool: str = "might"
