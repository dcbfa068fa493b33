"""An encounter at one moment. States are immutable and share whatever did not change.

Encounter files store these records, so their field names are a file format.
"""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.ability_terms import Shape, TriggerKind, TurnEdge
from skyline_desktop.statblocks.figures.abilities import ActionFigures, EffectFigures, ZoneFigures
from skyline_desktop.statblocks.figures.base import Count, Record
from skyline_desktop.statblocks.figures.morph import halved
from skyline_desktop.statblocks.figures.records import EgoFigures, Figures, ModuleFigures, ShapeFigures
from skyline_desktop.statblocks.vocabulary import Document, System, single_spaced

if TYPE_CHECKING:
    from skyline_desktop.statblocks.models.blocks import Block

Feet = int | float
Point = tuple[Feet, Feet]
"""Feet on the map. They are whole, but for a space of two or four squares, whose middle is on a corner of the grid."""
BODY = -1
"""The position of the Body, or of the whole morph, among a combatant's parts."""
Side = Literal["party", "enemies", "neutral"]
ModuleStatus = Literal["functional", "disabled", "destroyed"]
RestLength = Literal["short", "long"]
WaveTrigger = Literal["round", "explosion", "part_lost", "half_health", "down", "call"]


class Template:
    """A stat block as it was when it joined the fight, with its figures. Combatants of a kind share one."""

    def __init__(self, document: Document, figures: Figures) -> None:
        self.document = document
        self.figures = figures
        self.part_positions = {part.id: position for position, part in enumerate(figures.parts)}
        self.passives = tuple(each for each in figures.actions if each.is_passive)
        """The traits whose modifiers hold without being used."""
        self.triggered: dict[TriggerKind, list[ActionFigures]] = {}
        for action in figures.actions:
            if action.trigger:
                self.triggered.setdefault(action.trigger.kind, []).append(action)
        self.is_rationed = any(each.recharge or each.kind in ("legendary", "reaction") for each in figures.actions)
        """Whether it has anything that returns as its turn starts."""
        self.has_lair = any(each.kind == "lair" for each in figures.actions)
        self.acts_between_turns = self.has_lair or bool(figures.legendary_actions)
        self.passive_kinds = frozenset(modifier.kind for each in self.passives for modifier in each.modifiers)
        self.actions_by_id = {action.id: action for action in reversed(figures.actions)}
        self.has_cover = any(part.cover for part in figures.parts)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Template) and self.figures == other.figures and self.document == other.document
        )

    def __hash__(self) -> int:
        return hash(self.figures.title)

    def __repr__(self) -> str:
        return f"Template({self.figures.title!r})"

    @cached_property
    def halved_modules(self) -> tuple[ModuleFigures, ...]:
        return tuple(map(halved, self.figures.modules))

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
    given: bool = False
    """Torn off, and handed to someone as a weapon."""

    @property
    def is_standing(self) -> bool:
        return self.hp > 0 and not self.torn


class Reshaping(Record, frozen=True):
    """A change of shape that is under way."""

    shape: ShapeFigures
    last_round: int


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
    halved: bool = False
    """By the optional Durability rule, as it is not its morph's first."""
    reshaping: Reshaping | None = None

    @property
    def figures(self) -> ModuleFigures:
        return (self.template.halved_modules if self.halved else self.template.figures.modules)[self.position]

    @property
    def printed(self) -> ModuleFigures:
        """Its figures when it is alone."""
        return self.template.figures.modules[self.position]

    @property
    def damage(self) -> int:
        return self.shared + self.direct


class Effect(Record, frozen=True):
    """A condition or state. It ends at the start or end of one combatant's turn in one round, or not by itself.

    One that has ended stays on its bearer, so that going back a turn revives it.
    """

    title: str
    round: int | None = None
    turn_of: int | None = None
    edge: TurnEdge = "end"
    source: int | None = None
    """Who caused it."""
    rules: EffectFigures | None = None
    """What it does besides what the game says of its title."""
    side: Side | None = None
    """The side that its bearer goes back to, if it made them change sides."""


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
    """Uses spent, by ``action:TITLE``, ``ammo:TITLE``, ``pool:NAME``, ``legendary`` or ``reaction``."""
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
    held: tuple[ActionFigures, ...] = ()
    """Torn-off weapons that it has been given."""
    cooldowns: dict[str, int] = {}
    """The last round of each wait, by the action's title or its group."""
    series: str = ""
    """The title that it was numbered after, if it was."""
    shown_as: str = ""
    """What the players know it as, where its own number would tell them of others."""
    other_systems: dict[str, "Combatant"] = {}
    """How it stood when the encounter was last changed away from each other system."""
    member: str = ""
    """The id of the campaign's member that it is. The halves of a split flexbot share one."""
    absorbed: tuple[str, ...] = ()
    """Other members whose modules have joined it."""
    track_steps: Count = 0
    """How much further down the Cypher damage track a condition holds it than its empty Pools do."""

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
    average_damage: bool = False
    """Enemies deal their average, with no dice."""
    half_durability: bool = False
    """Each of a flexbot's modules but the first counts for half of its Durability."""
    split_control: bool = False
    """Each privileged ego acts on its own initiative."""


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
    kind: Literal[
        "knockdown", "offline", "integration", "robotics", "rider_offline", "rider_lost", "death_save", "concentration",
        "bleeding",
    ]  # fmt: skip
    title: str
    target: int | None = None
    """The number to roll against, where the stat block gives one."""
    ego: str = ""


class Offer(Record, frozen=True):
    """Something that a combatant may do at this moment. It lapses with the next turn."""

    combatant: int
    kind: Literal["reaction", "legendary", "lair", "trait", "escape", "action"]
    title: str
    """Of the action, or of the effect to escape. Empty is any action of that kind."""
    other: int | None = None
    """Whoever caused it."""
    points: int = 0
    """The legendary actions that were left."""
    ego: str = ""
    """Who acts, where several share a morph."""


class Placement(Record, frozen=True):
    """An area on the map. ``direction`` has length 1, and ``inner_feet`` is half the space that a ring surrounds."""

    shape: Shape
    origin: tuple[float, float]
    feet: Count
    direction: tuple[float, float] = (1.0, 0.0)
    width_feet: Count = 5
    inner_feet: float = 0.0


class Zone(Record, frozen=True):
    """What an action has left behind, or a strike that has yet to land. It ends as an ``Effect`` does."""

    id: int
    user: int
    action: ActionFigures
    rules: ZoneFigures
    placements: tuple[Placement, ...] = ()
    caught: tuple[int, ...] = ()
    """Those whom the GM has put in it, who count where the map can't tell."""
    round: int | None = None
    turn_of: int | None = None
    edge: TurnEdge = "start"
    due: int | None = None
    """The round in which it strikes, on its user's turn."""


class Fired(Record, frozen=True):
    """What has happened in the furthest round reached, so that stepping back and forth repeats none of it."""

    round: int = 0
    keys: tuple[str, ...] = ()


class Wave(Record, frozen=True):
    """Reinforcements that wait outside the encounter for a round or a trigger."""

    template: Template
    count: Count = 1
    on: WaveTrigger = "call"
    round: Count = 0
    of: int | None = None
    """Whom the trigger is about. Without one, anyone who is not on the party's side."""
    after: Count = 0
    """The rounds that they take to get here."""
    side: Side | None = None
    hidden: bool = False
    at: Point | None = None
    facing: int | None = None
    group: str = ""
    initiative: int | None = None
    called: bool = False


class MapPicture:
    """A picture file in base 64. States share it, and an encounter's file holds it once."""

    def __init__(self, data: str) -> None:
        self.data = data

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, MapPicture) and self.data == other.data)

    def __hash__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"MapPicture({len(self.data)} characters)"


class BattleMap(Record, frozen=True):
    """The picture under the grid, if there is one, and where it lies, in feet."""

    picture: MapPicture | None = None
    title: str = ""
    left: Feet = 0
    top: Feet = 0
    width: Feet = 0
    height: Feet = 0


class Fingerprints(Record, frozen=True):
    """Of a member of a campaign's party, to tell whether it has changed."""

    sheet: str
    whole: str
    """With its harm."""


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
    offers: tuple[Offer, ...] = ()
    zones: tuple[Zone, ...] = ()
    fired: Fired = Fired()
    circumstances: dict[str, bool] = {}
    """What the GM has said about things that last, such as daylight."""
    notes: str = ""
    """For the GM alone."""
    read_aloud: str = ""
    waves: tuple[Wave, ...] = ()
    map: BattleMap = BattleMap()
    mustered: dict[str, Fingerprints] = {}
    """By id, how each member of a campaign's party came to this fight."""

    @property
    def acting(self) -> Combatant | None:
        """Whose turn it is."""
        return None if self.clock.turn is None else self.combatants.get(self.clock.turn)


def has_ended(lasting: Effect | Zone, clock: Clock) -> bool:
    if lasting.round is None:
        return False
    if clock.round != lasting.round:
        return clock.round > lasting.round
    if lasting.turn_of is None:
        return False
    return lasting.turn_of in clock.acted or (lasting.edge == "start" and lasting.turn_of == clock.turn)


def active_effects(combatant: Combatant, clock: Clock) -> tuple[Effect, ...]:
    if not combatant.effects:
        return ()
    return tuple([effect for effect in combatant.effects if not has_ended(effect, clock)])


def has_effect(combatant: Combatant, title: str, clock: Clock) -> bool:
    wanted = title.casefold()
    return any(effect.title.casefold() == wanted and not has_ended(effect, clock) for effect in combatant.effects)


def effects_but(combatant: Combatant, title: str) -> tuple[Effect, ...]:
    unwanted = single_spaced(title.casefold())
    return tuple(effect for effect in combatant.effects if effect.title.casefold() != unwanted)


def has_arrived(combatant: Combatant, clock: Clock) -> bool:
    return combatant.arrives <= max(1, clock.round)
