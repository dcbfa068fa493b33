"""A stat block's figures, worked out for one system and variant.

This is all that the rules read. Encounter files store these records, so their field names are a file format.
"""

from typing import Literal

from skyline_desktop.statblocks.ability_terms import CreatureSize
from skyline_desktop.statblocks.figures.abilities import ActionFigures, CoverFigures, SaveFigures
from skyline_desktop.statblocks.figures.base import ONE, Count, Positive, Ratio, Record
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, Kind, System

HealthModel = Literal["pool", "stat_pools", "wounds", "none"]
ShapeChange = Literal["superficial", "minor", "moderate", "major"]
EgoRole = Literal["control", "privileged", "passenger"]


class ExplosionFigures(Record, frozen=True):
    type: str
    range_feet: Count
    dice: str
    save: SaveFigures | None = None


class LootFigures(Record, frozen=True):
    title: str
    chance: Count
    fewest: Count
    most: Count
    fragile: bool = False


class PartFigures(Record, frozen=True):
    """A component, or the Body. ``defense`` is the 5E AC or the Cypher target number."""

    id: str
    title: str
    max_hp: Count
    defense: int | None = None
    kind: str | None = None
    multipliers: dict[str, Ratio] = {}
    accepts: tuple[str, ...] = ()
    arc: tuple[str, int] | None = None
    removable: bool = False
    removal_damage: Count = 0
    explosion: ExplosionFigures | None = None
    loot: tuple[LootFigures, ...] = ()
    notes: str = ""
    anchor: str | None = None
    position: tuple[float, float] | None = None
    doubled: tuple[str, ...] = ()
    """Types that it both resists and is vulnerable to: they are doubled after being halved."""
    cover: CoverFigures | None = None
    weapon: ActionFigures | None = None
    """What it does once it is torn off and handed over."""

    def multiplier(self, damage_type: str) -> Ratio:
        return self.multipliers.get(damage_type) or self.multipliers.get(ALL_TYPES, ONE)


class ConditionalFigures(Record, frozen=True):
    """A defense that the GM is offered."""

    label: str
    multiplier: Ratio
    types: tuple[str, ...] = ()


class MovementFigures(Record, frozen=True):
    system: str
    base: int
    full: int


class ShapeFigures(Record, frozen=True):
    """A shape adjustment, with what it gives. Gear counts toward what one module can be at a time."""

    title: str
    change: ShapeChange = "minor"
    notes: str = ""
    is_gear: bool = True
    movement: MovementFigures | None = None
    weapon: ActionFigures | None = None
    armor: tuple[Count, Count] = (0, 0)

    @property
    def words(self) -> str:
        return ": ".join(filter(None, (self.title, self.notes)))


class ModuleFigures(Record, frozen=True):
    """A module, or the one body of an Eclipse Phase character. ``weight`` is how many modules it counts as."""

    title: str
    durability: Count
    wound_threshold: Positive | None
    death_rating: Count
    armor: tuple[Count, Count] = (0, 0)
    id: str = ""
    type: str = "custom"
    """A catalogue id, ``bot`` or ``custom``."""
    weight: int = 1
    mp: int = 0
    swarm: bool = False
    integration_modifier: int = 0
    pools: dict[str, int] = {}
    movement: tuple[MovementFigures, ...] = ()
    ware: tuple[str, ...] = ()
    weapons: tuple[ActionFigures, ...] = ()
    shape_adjustments: tuple[str, ...] = ()
    """In words."""
    shapes: tuple[ShapeFigures, ...] = ()
    """What these give is among its other figures already."""


class EgoFigures(Record, frozen=True):
    """``module`` is a position in the list of modules."""

    name: str
    module: int = 0
    role: EgoRole = "control"
    infomorph: bool = False
    aptitudes: dict[str, int] = {}
    skills: dict[str, int] = {}
    flex: int = 0
    initiative: int = 0


class Figures(Record, frozen=True):
    """One stat block, ready to fight.

    ``health`` says how harm is counted: in one pool (``body``), in Cypher Pools (``stat_pools``), as Eclipse Phase
    damage and wounds (``modules``; a plain character has one), or not at all.
    """

    kind: Kind
    title: str
    system: System
    """Whose figures these are, which may not be the encounter's system."""
    health: HealthModel
    body: PartFigures
    subtitle: str = ""
    variant: str | None = None
    player: bool = False
    parts: tuple[PartFigures, ...] = ()
    """The components other than the Body."""
    armor: Count = 0
    """Cypher Armor."""
    conditionals: tuple[ConditionalFigures, ...] = ()
    actions: tuple[ActionFigures, ...] = ()
    legendary_actions: int = 0
    initiative: int = 0
    dexterity: int = 10
    level: int | None = None
    xp: int = 0
    stat_pools: dict[str, Positive] = {}
    modules: tuple[ModuleFigures, ...] = ()
    egos: tuple[EgoFigures, ...] = ()
    size: str | None = None
    role: str | None = None
    plan: str | None = None
    body_position: int = 0
    """How many of the other components are listed before the Body."""
    creature_size: CreatureSize = "medium"
    speeds: dict[str, Count] = {}
    """Feet, by gait."""
    saves: dict[str, int] = {}
    checks: dict[str, int] = {}
    """5E bonuses, by ability or skill."""
    condition_immunities: tuple[str, ...] = ()
    initiative_advantage: bool = False
    death_saves: bool = False
    """At 0 it is dying, and not down."""
    character_level: int | None = None
    """A player character's level or tier."""
    edge: dict[str, Count] = {}
    effort: Count = 0
    """The most levels on one roll, or 0 where the stat block doesn't say."""
    effort_pool: str = ""
    """The Pool that its attacks usually draw on."""
    defense_steps: dict[str, int] = {}
    """By Pool, the steps by which its defense rolls are eased."""
