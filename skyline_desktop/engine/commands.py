"""What can be asked of the engine. Scripts hold these as JSON, so their names are public.

Combatants go by name and parts by title, in any letter case.
"""

from typing import Any, Literal

from msgspec import Struct

from skyline_desktop.engine.state import Point, Side
from skyline_desktop.statblocks.figures.records import EgoRole

Damage = dict[str, int | str]
"""By damage type: an amount, or dice to roll."""
Share = Literal["full", "half", "none"]
Names = str | tuple[str, ...]


class Command(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    pass


class Rolling(Command, frozen=True, kw_only=True):
    """A command that may roll dice or set off a chain, with the GM's say in it."""

    rolls: tuple[int, ...] = ()
    """Totals of real dice for explosions, EMP and checks, in the order needed."""
    dice: dict[str, int] = {}
    """Totals of real dice, by the ``key`` of the event that they replace."""
    shares: dict[str, dict[str, Share]] = {}
    """By the key of a blast ("" is the attack itself), then by name: who is ticked in, halved or ticked out."""
    defenses: dict[str, tuple[int, ...]] = {}
    """By name: which of its conditional defenses hold."""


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


class Remove(Command, frozen=True, tag="remove"):
    target: Names


class Hit(Rolling, frozen=True, tag="hit"):
    target: Names
    damage: Damage
    part: str | None = None
    roll: int | None = None
    attacker: str | None = None
    armor_piercing: bool = False
    ignores_armor: bool = False
    overrule: bool = False
    """The hit reaches its part whatever the part's restrictions."""
    area: bool = False
    """An area attack on these targets, for a GM with no map."""
    critical: bool = False
    stat_pool: str = "might"


class Blast(Rolling, frozen=True, tag="blast"):
    at: Point
    range: int
    damage: Damage
    armor_piercing: bool = False


class Tear(Rolling, frozen=True, tag="tear"):
    target: str
    part: str
    overrule: bool = False


class Repair(Command, frozen=True, tag="repair"):
    """Repairs or heals."""

    target: Names
    amount: int | str = 0
    part: str | None = None
    wounds: int = 0
    stat_pool: str = "might"


class TempHp(Command, frozen=True, tag="temp_hp"):
    target: Names
    amount: int | str


class Emp(Rolling, frozen=True, tag="emp"):
    target: str


class Detach(Command, frozen=True, tag="detach"):
    target: str
    parts: tuple[str, ...]
    name: str | None = None
    wounds: int | None = None
    """At most this many of the morph's wounds go along."""


class Attach(Command, frozen=True, tag="attach"):
    target: str
    source: str


class TakeControl(Command, frozen=True, tag="take_control"):
    target: str
    ego: str


class OptionChanges(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    components: bool | None = None
    near_miss: int | bool | None = None
    surviving_modules: bool | None = None
    emp: bool | None = None


class Set(Command, frozen=True, tag="set"):
    options: OptionChanges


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


class Place(Command, frozen=True, tag="place"):
    """Puts combatants on the map, several as a cluster, or takes them off it."""

    target: Names
    at: Point | None
    keep_formation: bool = False
    """The first goes to ``at`` and the others keep their places around it."""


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
    target: str
    before: str | None = None


class NextTurn(Command, frozen=True, tag="next_turn"):
    pass


class PreviousTurn(Command, frozen=True, tag="previous_turn"):
    pass


class Delay(Command, frozen=True, tag="delay"):
    """The combatant whose turn it is waits; one that is waiting acts now."""

    target: str


class AddCondition(Command, frozen=True, tag="condition"):
    target: Names
    title: str
    turn_of: str | None = None
    """It lasts until the start or end of this combatant's next turn."""
    edge: Literal["start", "end"] = "end"
    rounds: int | None = None


class EndCondition(Command, frozen=True, tag="end_condition"):
    target: Names
    title: str


class SetCountdown(Command, frozen=True, tag="countdown"):
    title: str
    rounds: int | None
    """None removes it."""


class Act(Rolling, frozen=True, tag="act"):
    """Rolls an action or weapon, and spends its use."""

    attacker: str
    action: str
    edge: Literal["advantage", "disadvantage"] | None = None
    modifier: int = 0
    called_shot: bool = False
    overrule: bool = False


class Spend(Command, frozen=True, tag="spend"):
    """Spends or, with a negative amount, regains ``action:TITLE``, ``pool:NAME`` or ``legendary``."""

    target: str
    what: str
    amount: int = 1


class Answer(Rolling, frozen=True, tag="answer"):
    """Rolls a prompted check, or dismisses it."""

    prompt: int
    dismiss: bool = False


class RollLoot(Command, frozen=True, tag="loot"):
    pass


class Reset(Command, frozen=True, tag="reset"):
    """Not a rule but a move in the history, as undo and redo are: back to how things stood before the fight."""


class Undo(Command, frozen=True, tag="undo"):
    pass


class Redo(Command, frozen=True, tag="redo"):
    pass


AnyCommand = (
    Add
    | Remove
    | Hit
    | Blast
    | Tear
    | Repair
    | TempHp
    | Emp
    | Detach
    | Attach
    | TakeControl
    | Set
    | Edit
    | Place
    | Reveal
    | Initiative
    | Reorder
    | NextTurn
    | PreviousTurn
    | Delay
    | AddCondition
    | EndCondition
    | SetCountdown
    | Act
    | Spend
    | Answer
    | RollLoot
    | Reset
    | Undo
    | Redo
)
