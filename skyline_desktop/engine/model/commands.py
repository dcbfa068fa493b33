"""What can be asked of the engine. Scripts hold these as JSON, so their names are public.

Combatants go by name, in any letter case, or by id. Parts and actions go by title.
"""

from typing import Any, Literal

from msgspec import Struct

from skyline_desktop.engine.model.state import BattleMap, Combatant, Point, RestLength, Side, Template, WaveTrigger
from skyline_desktop.statblocks.ability_terms import Shape
from skyline_desktop.statblocks.figures.records import EgoRole, ShapeChange
from skyline_desktop.statblocks.vocabulary import System

Damage = dict[str, int | str]
"""By damage type: an amount, or dice to roll."""
Share = Literal["full", "half", "none"]
GivenShare = Literal["full", "half", "none", "reached"]
"""One who is only ``reached`` still rolls any save."""
Edge = Literal["advantage", "disadvantage"]
FiringMode = Literal["burst", "full_auto"]
Purpose = Literal["attack", "save", "damage", "check", "recharge"]
TYPED_ROLL = "hit"
Faces = dict[Purpose, int | tuple[int, ...]]


class ById(Struct, frozen=True, forbid_unknown_fields=True):
    """A combatant, whatever it is called."""

    id: int


Who = str | ById
Names = Who | tuple[Who, ...]


class Command(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    faces: Faces = {}
    """What the dice show, by what they are rolled for. A list is used in order, and its last face repeats."""


class Rolling(Command, frozen=True, kw_only=True):
    """A command that may roll dice or set off a chain, with the GM's say in it."""

    rolls: tuple[int, ...] = ()
    """Totals of real dice for explosions, EMP, actions and checks, in the order needed."""
    dice: dict[str, int] = {}
    """Totals of real dice, by the ``key`` of the event that they replace."""
    totals: dict[str, int] = {}
    """A player's whole attack roll or save, bonus included, by the ``key`` of its event."""
    verdicts: dict[str, bool] = {}
    """Whether an attack hits or a save is made, whatever the dice, by the ``key`` of its event."""
    ticks: dict[str, bool] = {}
    """The GM's answers, by the ``key`` of each ``Tick``."""
    shares: dict[str, dict[str, GivenShare]] = {}
    """By the key of a blast ("" is the attack itself), then by name: who is ticked in, halved or ticked out."""
    defenses: dict[str, tuple[int, ...]] = {}
    """By name: which of its conditional defenses hold."""
    further_parts: dict[str, tuple[str, ...]] = {}
    """By name: components that an area attack strikes besides those that are weak to it."""
    effort: dict[str, int] = {}
    """By name: levels of Effort spent to ease each of that character's rolls."""
    roll_effort: dict[str, int] = {}
    """Levels of Effort that ease one roll, by the ``key`` of its event. A roll typed with a hit is ``TYPED_ROLL``."""


class SaveSpec(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ability: str
    dc: int
    half: bool = False


class EgoSpec(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    module: str | None = None
    role: EgoRole = "control"


class Add(Command, frozen=True, tag="add"):
    name: str | None = None
    """Without one, it is named and numbered after its stat block."""
    block: str | dict[str, Any] | None = None
    """A stat block. A script may give a bundled id or a path, which its reader replaces."""
    variant: str | None = None
    hp: int | None = None
    armor_class: int | None = None
    player: bool = False
    modules: tuple[str, ...] = ()
    egos: tuple[EgoSpec, ...] | None = None
    count: int = 1
    at: Point | None = None
    facing: int | None = None
    side: Side | None = None
    group: str = ""
    hidden: bool = False
    arrives: int = 0
    initiative: int | None = None


class Join(Add, frozen=True, tag="join", kw_only=True):
    """An ``Add`` whose stat block has been worked out, as the history keeps it."""

    template: Template


class AddWave(Add, frozen=True, tag="wave"):
    """An ``Add`` that waits for a trigger, or for the round that it ``arrives`` in."""

    on: WaveTrigger | None = None
    """Without one, its round if it has one, and otherwise the GM's call."""
    of: Who | None = None
    after: int = 0


class CallWave(Command, frozen=True, tag="call_wave"):
    """Brings a wave in now. Waves are counted from 1."""

    wave: int


class RemoveWave(Command, frozen=True, tag="remove_wave"):
    wave: int


class EditWave(Command, frozen=True, tag="edit_wave"):
    """Sets both the delay and the place of a wave that is still to come."""

    wave: int
    after: int = 0
    at: Point | None = None


class SetNotes(Command, frozen=True, tag="notes"):
    notes: str | None = None
    read_aloud: str | None = None


class Muster(Command, frozen=True, tag="muster"):
    """Brings in members of a campaign's party as they stand, by id. Those who are here keep their places."""

    members: dict[str, tuple[Combatant, ...]]


class Enlist(Command, frozen=True, tag="enlist"):
    """Says which member of a campaign's party each of these combatants has become."""

    members: dict[int, str]


class Refit(Command, frozen=True, tag="refit"):
    """Swaps a combatant's stat block, and keeps its harm."""

    target: Who
    block: dict[str, Any]


class Rest(Rolling, frozen=True, tag="rest"):
    """With no target, the party rests. ``rolls`` are the real dice that a lone target spends on it."""

    target: Names = ()
    length: RestLength = "short"
    pool: str = ""
    """The Cypher Pool or Eclipse Phase pool that is filled first."""
    points: dict[str, int] = {}
    """By pool, how a lone target divides what it regains."""


class Remove(Command, frozen=True, tag="remove"):
    target: Names


class Hit(Rolling, frozen=True, tag="hit"):
    target: Names
    damage: Damage
    part: str | None = None
    roll: int | None = None
    attacker: Who | None = None
    armor_piercing: bool = False
    ignores_armor: bool = False
    overrule: bool = False
    """The hit reaches its part whatever the part's restrictions."""
    area: bool = False
    """An area attack on these targets, for a GM with no map."""
    critical: bool = False
    doubled: bool = False
    """Whatever the damage comes to counts twice, as on an Eclipse Phase critical."""
    stat_pool: str = "might"
    """The Cypher Pool that takes the damage. With no ``effort_pool``, the one that pays for Effort instead."""
    save: SaveSpec | None = None
    eased: int = 0
    """Steps by which a Cypher player's ``roll`` is eased or, below 0, hindered."""
    damage_effort: int = 0
    """Levels of Effort that the attacker spends on damage."""
    ease_effort: int = 0
    """Levels of Effort that ease the ``roll``."""
    cost: int = 0
    """Points that the attacker's ability costs, before Edge."""
    effort_pool: str = ""
    """The Pool that pays the cost and the Effort."""

    @property
    def is_paid_for(self) -> bool:
        return bool(self.damage_effort or self.ease_effort or self.cost)

    @property
    def is_attack(self) -> bool:
        """Whether the game has its say in it. Otherwise it is plain damage."""
        return self.roll is not None or self.is_paid_for


class Blast(Rolling, frozen=True, tag="blast"):
    at: Point
    range: int
    damage: Damage
    armor_piercing: bool = False
    save: SaveSpec | None = None
    attacker: Who | None = None
    shape: Shape = "sphere"
    toward: Point | None = None
    """A cone or a line starts ``at``, or at the edge of an attacker who stands there, and points this way."""


class Tear(Rolling, frozen=True, tag="tear"):
    target: Who
    part: str
    overrule: bool = False


class Give(Command, frozen=True, tag="give"):
    """Hands over a torn-off weapon."""

    source: Who
    part: str
    target: Who


class Repair(Rolling, frozen=True, tag="repair"):
    """Repairs or heals."""

    target: Names
    amount: int | str = 0
    part: str | None = None
    wounds: int = 0
    stat_pool: str = "might"


class TempHp(Rolling, frozen=True, tag="temp_hp"):
    target: Names
    amount: int | str


class Emp(Rolling, frozen=True, tag="emp"):
    target: Who


class Detach(Command, frozen=True, tag="detach"):
    target: Who
    parts: tuple[str, ...]
    name: str | None = None
    wounds: int | None = None
    """At most this many of the morph's wounds go along."""


class Attach(Command, frozen=True, tag="attach"):
    target: Who
    source: Who


class TakeControl(Command, frozen=True, tag="take_control"):
    target: Who
    ego: str


class ChangeShape(Rolling, frozen=True, tag="shape"):
    """A module starts to take a shape: one from the catalogue, or any other if ``change`` says how great it is."""

    target: Who
    title: str
    part: str | None = None
    change: ShapeChange | None = None


class UsePool(Rolling, frozen=True, tag="pool"):
    target: Who
    to: Literal["go_first", "extra_action", "ignore_wound"]
    pool: Literal["vigor", "insight"] = "vigor"


class OptionChanges(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    components: bool | None = None
    near_miss: int | bool | None = None
    surviving_modules: bool | None = None
    emp: bool | None = None
    average_damage: bool | None = None
    half_durability: bool | None = None
    split_control: bool | None = None


class Set(Command, frozen=True, tag="set"):
    options: OptionChanges


class ChangeSystem(Command, frozen=True, tag="system"):
    system: System


class SetCircumstance(Command, frozen=True, tag="circumstance"):
    """Says whether something that lasts is so, such as daylight."""

    text: str
    holds: bool = True


class Edit(Command, frozen=True, tag="edit"):
    """Sets any figure or state by hand. What is None stays as it is; with ``part``, figures are that part's."""

    target: Names
    part: str | None = None
    name: str | None = None
    side: Side | None = None
    hidden: bool | None = None
    notes: str | None = None
    group: str | None = None
    arrives: int | None = None
    remote: bool | None = None
    facing: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    defense: int | None = None
    torn: bool | None = None
    damage: int | None = None
    wounds: int | None = None
    stat_pools: dict[str, int] | None = None
    death_saves: tuple[int, int] | None = None
    looted: bool | None = None
    armor: int | None = None
    full_pools: dict[str, int] | None = None
    durability: int | None = None
    armor_value: tuple[int, int] | None = None


class Place(Rolling, frozen=True, tag="place"):
    """Puts combatants on the map, several as a cluster, or takes them off it."""

    target: Names
    at: Point | None
    keep_formation: bool = False
    """The first goes to ``at`` and the others keep their places around it."""


class OpenMap(Command, frozen=True, tag="map"):
    """A script's way to put a picture under the grid. Its reader makes a ``LayMap`` of it."""

    file: str
    squares: tuple[float, float] | None = None
    """Across and down."""


class LayMap(Command, frozen=True, tag="lay_map"):
    """Puts a picture under the grid, moves it there or, with none, takes it away."""

    map: BattleMap


class Reveal(Command, frozen=True, tag="reveal"):
    """Shows parts to the players: the one named, or all as if scanned."""

    target: Names
    part: str | None = None
    revealed: bool = True


class Initiative(Command, frozen=True, tag="initiative"):
    """Types or rolls initiative. With no target, rolls for all who have none."""

    target: Names = ()
    value: int | None = None
    together: bool = False
    """One roll for all the targets or, with no target, for each kind of enemy."""


class Reorder(Command, frozen=True, tag="reorder"):
    target: Who
    before: Who | None = None


class NextTurn(Rolling, frozen=True, tag="next_turn"):
    pass


class PreviousTurn(Command, frozen=True, tag="previous_turn"):
    pass


class Delay(Rolling, frozen=True, tag="delay"):
    """The combatant whose turn it is waits; one that is waiting acts now."""

    target: Who


class AddCondition(Command, frozen=True, tag="condition"):
    target: Names
    title: str
    turn_of: Who | None = None
    """It lasts until the start or end of this combatant's next turn."""
    edge: Literal["start", "end"] = "end"
    rounds: int | None = None
    damage: Damage = {}
    """Taken as each of the bearer's turns starts."""
    save: SaveSpec | None = None
    """Rolled as each of the bearer's turns ends, to end it."""
    concentration: Who | None = None
    """It ends when this combatant stops concentrating."""
    overrule: bool = False
    """It takes hold despite an immunity."""


class EndCondition(Command, frozen=True, tag="end_condition"):
    target: Names
    title: str


class Escape(Rolling, frozen=True, tag="escape"):
    """Rolls the check that ends an effect, or just ends one that needs only an action."""

    target: Who
    title: str


class EnterZone(Rolling, frozen=True, tag="zone"):
    """Says who is in a zone where the map can't. ``zone`` is its id or its title."""

    zone: int | str
    target: Names
    leaves: bool = False


class EndZone(Command, frozen=True, tag="end_zone"):
    zone: int | str


class SetCountdown(Command, frozen=True, tag="countdown"):
    title: str
    rounds: int | None
    """None removes it."""


class Acting(Rolling, frozen=True):
    attacker: Who
    action: str
    edge: Edge | None = None
    modifier: int = 0
    called_shot: bool = False
    overrule: bool = False
    mode: FiringMode | None = None
    mode_for: Literal["damage", "hit"] = "damage"
    """What the further shots of a burst or of full auto are spent on."""
    damage_effort: int = 0
    """Levels of Effort that the attacker spends on damage."""
    ego: str = ""
    """Whose skills a flexbot uses, if not those of the ego in control."""
    ease_effort: int = 0
    cost: int = 0
    effort_pool: str = ""
    """As in a ``Hit``. In an enemy's attack, Effort eases each defense roll."""


class Act(Acting, frozen=True, tag="act"):
    """Rolls an action or weapon at nobody in particular, and spends its use."""


class Use(Acting, frozen=True, tag="use"):
    """Resolves a whole action: its rolls, the defenses and saves, the damage and all that follows."""

    target: Names = ()
    """In the order in which they are attacked. For an area, those who are caught."""
    part: str | None = None
    at: Point | None = None
    toward: Point | None = None
    bursts: tuple[Point, ...] = ()
    """Where the further bursts of a volley go."""
    choices: tuple[str, ...] = ()
    """For a Multiattack: the titles of the actions to take where it has a choice, in order."""
    named: tuple[int, ...] | None = None
    """The places in ``target``, from 0, that a Multiattack keeps to even if it has felled that one. None is all."""


class Reload(Command, frozen=True, tag="reload"):
    attacker: Who
    action: str


class Check(Rolling, frozen=True, tag="check"):
    """Each rolls a save (``dex``), an ability check (``dex check``) or a skill."""

    target: Names
    what: str
    dc: int | None = None
    edge: Edge | None = None
    modifier: int = 0


class Decline(Command, frozen=True, tag="decline"):
    """Passes on all that is on offer."""


class Spend(Command, frozen=True, tag="spend"):
    """Spends or, with a negative amount, regains ``action:TITLE``, ``pool:NAME`` or ``legendary``."""

    target: Who
    what: str
    amount: int = 1


class Answer(Rolling, frozen=True, tag="answer"):
    """Rolls a prompted check, or dismisses it."""

    prompt: int | None = None
    """Without one, the check that has waited longest."""
    dismiss: bool = False


class RollLoot(Command, frozen=True, tag="loot"):
    pass


class Reset(Command, frozen=True, tag="reset"):
    """Not a rule but a move in the history, as undo and redo are: back to how things stood before the fight."""


class Undo(Command, frozen=True, tag="undo"):
    pass


class Redo(Command, frozen=True, tag="redo"):
    pass


class BringBack(Command, frozen=True, tag="bring_back"):
    """Returns to the steps that were last undone and then replaced by others."""


RuleCommand = (
    Add | Remove | Place | Set | ChangeSystem | SetCircumstance | Edit | Reveal
    | Hit | Blast | Tear | Give | Repair | TempHp | Emp | Detach | Attach | TakeControl | ChangeShape | UsePool
    | Initiative | Reorder | NextTurn | PreviousTurn | Delay | SetCountdown
    | AddCondition | EndCondition | Escape | EnterZone | EndZone
    | Act | Use | Reload | Check | Decline | Spend | Answer | RollLoot
    | AddWave | CallWave | EditWave | RemoveWave | SetNotes | Refit | Rest
)  # fmt: skip
AnyCommand = RuleCommand | OpenMap | Reset | Undo | Redo | BringBack
"""What a script can hold."""
StoredCommand = RuleCommand | Join | Muster | Enlist | LayMap
"""What a step of the history can hold."""
