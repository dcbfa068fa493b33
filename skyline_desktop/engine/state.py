"""An encounter at one moment. States are immutable and share whatever did not change.

Encounter files store these records, so their field names are a file format.
"""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.figures.records import Count, EgoFigures, Figures, ModuleFigures, Record
from skyline_desktop.statblocks.vocabulary import Document, System

if TYPE_CHECKING:
    from skyline_desktop.statblocks.models.blocks import Block

Point = tuple[int, int]
"""Feet on the map."""
Side = Literal["party", "enemies", "neutral"]
ModuleStatus = Literal["functional", "disabled", "destroyed"]


class Template:
    """A stat block as it was when it joined the fight, with its figures. Combatants of a kind share one."""

    def __init__(self, document: Document, figures: Figures) -> None:
        self.document = document
        self.figures = figures

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Template) and self.figures == other.figures and self.document == other.document
        )

    def __hash__(self) -> int:
        return hash(self.figures.title)

    def __repr__(self) -> str:
        return f"Template({self.figures.title!r})"

    @cached_property
    def block(self) -> "Block":
        """The whole stat block with its variant applied, to read. The rules use only the figures."""
        from skyline_desktop.statblocks.models.blocks import salvage_block
        from skyline_desktop.statblocks.models.machine import Machine
        from skyline_desktop.statblocks.models.variants import with_variant

        block = salvage_block(self.document)
        # A file that was edited by hand may name a variant that its block lacks. The figures still hold.
        with suppress(SkylineError):
            return with_variant(block, self.figures.variant) if isinstance(block, Machine) else block
        return block


class Part(Record, frozen=True):
    """A component in play. Its figures are at the same position in ``Figures.parts``."""

    hp: Count
    torn: bool = False
    clean_tear: bool = False
    """Torn off undamaged before the machine went down."""
    revealed: bool = False


class Module(Record, frozen=True):
    """A module in play. It names its own template, because it may move to another morph."""

    template: Template
    position: int
    title: str
    shared: Count = 0
    direct: Count = 0
    wounds: Count = 0
    status: ModuleStatus = "functional"
    failed: bool = False
    """It was judged to be past its own Durability, and is not merely out with the morph."""
    revealed: bool = False

    @property
    def figures(self) -> ModuleFigures:
        return self.template.figures.modules[self.position]

    @property
    def damage(self) -> int:
        return self.shared + self.direct


class Effect(Record, frozen=True):
    """A condition. It ends at the start or end of one combatant's turn in one round, or not by itself."""

    title: str
    round: int | None = None
    turn_of: int | None = None
    edge: Literal["start", "end"] = "end"


class Combatant(Record, frozen=True):
    id: int
    name: str
    template: Template
    side: Side = "enemies"
    hp: Count = 0
    temp_hp: Count = 0
    parts: tuple[Part, ...] = ()
    modules: tuple[Module, ...] = ()
    """A flexbot's modules, or the one body of another Eclipse Phase character."""
    morph_wounds: Count = 0
    """Wounds that belong to no one module."""
    wrecked: bool = False
    """The morph has reached its Death Rating, which no repair undoes."""
    egos: tuple[EgoFigures, ...] = ()
    remote: bool = False
    stat_pools: dict[str, Count] = {}
    """What is left in each Cypher Pool."""
    death_saves: tuple[Count, Count] = (0, 0)
    """Successes and failures."""
    spent: dict[str, int] = {}
    """Uses spent, by ``action:TITLE``, ``pool:NAME`` or ``legendary``."""
    initiative: int | None = None
    """Before any penalty for wounds."""
    at: Point | None = None
    facing: int | None = None
    group: str = ""
    """Those who share a group stand close together, for a GM with no map."""
    hidden: bool = False
    delaying: bool = False
    arrives: int = 0
    """A reinforcement joins in this round."""
    effects: tuple[Effect, ...] = ()
    notes: str = ""
    looted: bool = False

    @property
    def figures(self) -> Figures:
        return self.template.figures

    @property
    def max_hp(self) -> int:
        return self.template.figures.body.max_hp


class Options(Record, frozen=True):
    components: bool = True
    near_miss: int = 5
    """0 is off."""
    surviving_modules: bool = False
    emp: bool = False


class Clock(Record, frozen=True):
    """Round 0 is before the fight starts."""

    round: Count = 0
    turn: int | None = None
    acted: tuple[int, ...] = ()
    """Whose turns this round are over, in the order in which they ended."""
    came_from: tuple[int, int] | None = None
    """The round and the combatant of the turn before, who may since have gone down or moved in the order."""
    left_behind: tuple[int, ...] = ()
    """On a round's first turn: whom the round before ended without reaching."""


class Countdown(Record, frozen=True):
    title: str
    due: int
    """The round in which it happens."""


class Prompt(Record, frozen=True):
    """A check that the rules call for, waiting to be rolled or dismissed."""

    id: int
    combatant: int
    kind: Literal["knockdown", "offline", "integration", "robotics", "rider_offline", "rider_lost", "death_save"]
    title: str
    target: int | None = None
    """The number to roll against, where the stat block gives one."""
    ego: str = ""
    round: int = 0
    """Of a death save, so that going back and forth a turn asks for it once."""


class Encounter(Record, frozen=True):
    system: System = "5e"
    options: Options = Options()
    seed: int = 0
    dice_position: int = 0
    combatants: dict[int, Combatant] = {}
    """By id, in the order in which they were added."""
    order: tuple[int, ...] = ()
    clock: Clock = Clock()
    countdowns: tuple[Countdown, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    next_id: int = 1
    numbering: dict[str, int] = {}
    """The last number given to each kind of combatant, so that none is used twice."""

    @property
    def acting(self) -> Combatant | None:
        """Whose turn it is."""
        return None if self.clock.turn is None else self.combatants.get(self.clock.turn)
