"""What happened, as facts with their arithmetic. Combatants go by id, and ``play/wording`` puts events into words.

Encounter files store them, so their field names are a file format.
"""

from typing import Literal

from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.state import Effect, ModuleStatus, Placement, Point, Prompt
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.figures.base import ONE, Ratio, Record
from skyline_desktop.statblocks.vocabulary import System

ReasonKind = Literal["bonus", "advantage", "disadvantage", "critical", "fails", "cover"]
ReminderKind = Literal[
    "components_off", "no_defense", "no_health", "untyped_passes", "arc_unknown", "nobody_reached", "own_figures",
    "core_system", "out_of_range", "too_near", "too_many_targets", "acted_already", "add_by_hand", "intrusion",
    "no_rating", "critical_as_typed", "cannot_act",
]  # fmt: skip


class Term(Record, frozen=True):
    """One damage type on its way to one part: armor comes off, then each multiplier applies, rounding down."""

    type: str
    amount: int
    result: int
    armor: int = 0
    multiplier: Ratio = ONE
    refused: bool = False
    then: tuple[Ratio, ...] = ()


class Strike(Record, frozen=True):
    """``dealt`` is the sum of the terms, capped at what the part had left."""

    part: str
    terms: tuple[Term, ...]
    dealt: int
    destroyed: bool = False


class Reason(Record, frozen=True):
    """Why a figure or a roll is not the printed one."""

    title: str
    kind: ReasonKind = "bonus"
    amount: int = 0


class Aftermath(Record, frozen=True):
    """What else changed in a combatant that was harmed or mended."""

    status: str = ""
    """Its new status, if that changed."""
    lost: tuple[str, ...] = ()
    regained: tuple[str, ...] = ()
    """Titles of actions."""
    modules: tuple[tuple[str, ModuleStatus], ...] = ()
    heirs: tuple[str, ...] = ()
    """Egos that can now take control."""


NO_AFTERMATH = Aftermath()


class Fact(Record, frozen=True, tag_field="is"):
    pass


class DamageTaken(Fact, frozen=True, tag="damage"):
    """Damage reaching one combatant. ``before`` and ``after`` are its health, or for wounds its damage."""

    blast: str
    target: int
    share: Share = "full"
    strikes: tuple[Strike, ...] = ()
    before: int = 0
    after: int = 0
    total: int = 0
    """What got through, before it was capped at the health that was left."""
    aftermath: Aftermath = NO_AFTERMATH
    player: bool = False
    source: int | None = None
    absorbed: int = 0
    """By temporary hit points."""
    body_spared: bool = False
    parts_total: int = 0
    body_total: int = 0
    """In an area attack that struck components: the two figures of which the pool loses the greater."""
    outright: bool = False
    death_failures: int = 0
    pools: tuple[tuple[str, int, int], ...] = ()
    """Each Cypher Pool that lost points, before and after."""
    shared: tuple[int, ...] = ()
    """Among a flexbot's modules."""
    wounds: tuple[tuple[str, int, int, int], ...] = ()
    """The module (empty for the one that was struck), its net damage, its Wound Threshold and the wounds."""
    remarks: tuple[str, ...] = ()
    """What followed, as format version 1 stored it."""
    maximum: int = 0
    """Of one who is killed outright: the full health that the damage left over has reached."""


class Explosion(Fact, frozen=True, tag="explosion"):
    key: str
    source: int
    part: str
    type: str
    range_feet: int
    dice: str
    total: int
    at: Point | None = None
    save: SaveFigures | None = None


class AreaPlaced(Fact, frozen=True, tag="area"):
    placement: Placement


class Rolled(Fact, frozen=True, tag="rolled"):
    """Dice for an amount. ``subject`` is the damage type, the module or whatever else the purpose has."""

    key: str
    purpose: Literal["damage", "healing", "temp_hp", "emp", "superior", "extra", "lost", "arrivals", "other"]
    dice: str
    total: int
    subject: str = ""


class ActionUsed(Fact, frozen=True, tag="action"):
    """``text`` is the rules that remain words."""

    user: int
    action: str
    how: Literal["used", "triggered", "landed", "zone"] = "used"
    text: str = ""
    move_feet: int = 0


class DamageRolled(Fact, frozen=True, tag="damage_rolled"):
    """What an ``act`` comes to. It waits for a ``hit``."""

    user: int
    damage: dict[str, int]
    save: SaveFigures | None = None


class LeftOut(Fact, frozen=True, tag="left_out"):
    """Part of a Multiattack, or a strike that was to land later, does not happen."""

    user: int
    action: str
    cause: Literal["unavailable", "no_target", "cancelled"]


class AttackRolled(Fact, frozen=True, tag="attack_roll"):
    """One attack. ``body`` is a hit that misses its part, and ``half`` an area attack that was dodged.

    The dice are the attacker's unless ``defends`` names the Pool with which a Cypher character rolled.
    """

    key: str
    system: System
    attacker: int | None
    target: int | None
    verdict: Literal["hit", "miss", "body", "half"]
    part: str = ""
    dice_keys: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    bonus: int = 0
    total: int | None = None
    against: int | None = None
    """The AC, the target number or the skill."""
    critical: bool = False
    reasons: tuple[Reason, ...] = ()
    defense_reasons: tuple[Reason, ...] = ()
    defends: str = ""
    skill: str = ""
    superior: int = 0
    extra_points: int = 0
    extra_dice: int = 0
    """Further damage that the roll has earned: Cypher points, or Eclipse Phase d10s."""
    halved: bool = False
    defense_key: str = ""
    defense_roll: int | None = None
    defense_against: int | None = None
    """The other side of an opposed test."""
    overruled: bool = False
    points_on_miss: int = 0
    """What a Cypher area attack deals even if it misses."""
    effort_points: int = 0
    """Those of the ``extra_points`` that Effort has bought."""

    @property
    def lands(self) -> bool:
        return self.verdict in ("hit", "body")

    @property
    def roller(self) -> int | None:
        return self.target if self.defends else self.attacker


class EffectEarned(Fact, frozen=True, tag="effect_earned"):
    """A Cypher player's 19 is a minor effect, and a 20 a major one."""

    character: int
    roll: int
    in_place_of_damage: bool = False


class SaveRolled(Fact, frozen=True, tag="save"):
    """A save or a check. ``passed`` is None where there was nothing to reach."""

    key: str
    system: System
    target: int
    ability: str
    passed: bool | None
    dice_keys: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    bonus: int = 0
    total: int | None = None
    against: int | None = None
    is_check: bool = False
    about: str = ""
    """The effect that it is to end or keep, or the waiting check that it answers."""
    blast: str = ""
    reasons: tuple[Reason, ...] = ()
    overruled: bool = False
    rescued_by: str = ""
    """The trait that turned a failure into a success."""

    @property
    def roller(self) -> int:
        return self.target


class Tick(Fact, frozen=True, tag="tick"):
    """Something that only the GM can say, and the answer that was used. ``kind`` may be a requirement's."""

    key: str
    kind: str
    on: bool
    about: int | None = None
    other: int | None = None
    text: str = ""
    number: int = 0


class Obstructed(Fact, frozen=True, tag="obstructed"):
    """A hit can't reach the part that it was aimed at. The GM may overrule that."""

    target: int
    part: str
    accepts: tuple[str, ...] = ()
    arc: tuple[str, int] | None = None
    cover: str = ""
    overruled: bool = False


class EffectChanged(Fact, frozen=True, tag="effect"):
    target: int
    effect: Effect
    change: Literal["gained", "ended", "immune"] = "gained"


class OngoingDamage(Fact, frozen=True, tag="ongoing"):
    target: int
    effect: str


class ZoneChanged(Fact, frozen=True, tag="zone"):
    zone: int
    title: str
    change: Literal["laid", "aimed", "ended"]


class Healed(Fact, frozen=True, tag="healed"):
    """``before`` and ``after`` are as in ``DamageTaken``. ``part`` is a component, a module or a Cypher Pool."""

    target: int
    measure: Literal["health", "pool", "damage", "temp_hp"]
    amount: int
    before: int
    after: int
    part: str = ""
    wounds: int = 0
    hours: int | None = None
    stays_destroyed: bool = False
    aftermath: Aftermath = NO_AFTERMATH


class PartChanged(Fact, frozen=True, tag="part"):
    target: int
    part: str
    change: Literal["torn", "torn_whole", "restored", "used_up", "given"]
    before: int = 0
    after: int = 0
    cost: int = 0
    receiver: int | None = None
    aftermath: Aftermath = NO_AFTERMATH


class Pushed(Fact, frozen=True, tag="pushed"):
    """A negative distance is a pull."""

    target: int
    feet: int
    resisted: bool = False


class Spent(Fact, frozen=True, tag="spent"):
    """``what`` is a key of ``Combatant.spent``, or ``effort:POOL``, or ``attack:POOL`` if that has a cost too."""

    user: int
    what: str
    left: int
    full: int
    amount: int = 0
    lowered_by: Literal["", "edge", "roll"] = ""
    """Why a Cypher player pays less than the price."""
    status: str = ""
    """The step of the damage track that paying has brought it to."""


class RechargeRolled(Fact, frozen=True, tag="recharge"):
    key: str
    user: int
    action: str
    roll: int
    ready: bool


class InitiativeSet(Fact, frozen=True, tag="initiative"):
    """With no ``sides`` it was typed or is fixed."""

    target: int
    total: int
    sides: int = 0
    bonus: int = 0
    fixed: bool = False


class RoundStarted(Fact, frozen=True, tag="round"):
    round: int
    countdowns: tuple[str, ...] = ()
    """Those that are due."""


class TurnStarted(Fact, frozen=True, tag="turn"):
    combatant: int


class Arrived(Fact, frozen=True, tag="arrived"):
    """``round`` is when one that has been called for will come."""

    combatant: int
    round: int = 0


class Prompted(Fact, frozen=True, tag="prompted"):
    prompt: Prompt


class DeathSaves(Fact, frozen=True, tag="death_saves"):
    target: int
    status: str
    successes: int
    failures: int


class MorphSummary(Record, frozen=True):
    combatant: int
    damage: int
    wounds: int
    durability: int
    wound_threshold: int | None
    death_rating: int
    armor: tuple[int, int]
    size: str
    status: str
    controller: str = ""


class Reconfigured(Fact, frozen=True, tag="reconfigured"):
    """Modules have left ``morph`` as ``other``, or ``other`` has joined it."""

    morph: int
    other: int
    joined: bool
    modules: tuple[str, ...]
    sides: tuple[MorphSummary, ...]


class ControlTaken(Fact, frozen=True, tag="control"):
    morph: int
    ego: str
    aftermath: Aftermath = NO_AFTERMATH


class ShapeChanged(Fact, frozen=True, tag="shape"):
    """``turns`` is how long it will take, or None once it is done."""

    morph: int
    module: str
    shape: str
    change: str
    turns: int | None = None
    given_up: tuple[str, ...] = ()


class Exhausted(Fact, frozen=True, tag="exhausted"):
    """Exhaustion has brought its hit points down."""

    target: int
    before: int
    after: int
    dies: bool = False


class Edited(Fact, frozen=True, tag="edited"):
    """``figures`` has the fields of the ``Edit``."""

    targets: tuple[int, ...]
    figures: dict[str, str]
    part: str = ""


class Salvage(Fact, frozen=True, tag="salvage"):
    source: int
    items: dict[str, int] = {}
    xp: int = 0


class Reminder(Fact, frozen=True, tag="reminder"):
    kind: ReminderKind
    about: int | None = None
    facts: tuple[str, ...] = ()
    feet: int = 0


class Remark(Fact, frozen=True, tag="remark"):
    """Words that the engine did not write: an author's rule, or a line of the log as format version 1 stored it."""

    text: str
    tone: Literal["plain", "reminder", "alert"] = "plain"


Event = (
    DamageTaken | Explosion | AreaPlaced | Rolled | ActionUsed | LeftOut | AttackRolled | SaveRolled | Tick
    | Obstructed | EffectChanged | OngoingDamage | ZoneChanged | Healed | PartChanged | Pushed | Spent
    | RechargeRolled | InitiativeSet | RoundStarted | TurnStarted | Arrived | Prompted | DeathSaves | Reconfigured
    | DamageRolled | ControlTaken | ShapeChanged | Exhausted | Edited | Salvage | Reminder | Remark
    | EffectEarned
)  # fmt: skip
