"""Abilities with one game's numbers filled in. docs/abilities.md says what each field means.

Parts and actions go by id. In Cypher a bonus is in points of the target number, three to a step.
Encounter files store these records, so their field names are a file format.
"""

from typing import Literal

from skyline_desktop.statblocks.ability_terms import (
    AURAS,
    ActionKind,
    AttackKind,
    CreatureSize,
    Delay,
    Gait,
    ModifierKind,
    OngoingMoment,
    OutcomeMoment,
    PartChange,
    RequirementKind,
    Shape,
    TriggerKind,
    Until,
    UsesPer,
    ZoneMoment,
)
from skyline_desktop.statblocks.figures.base import ONE, Count, Positive, Ratio, Record

DamageRolls = tuple[tuple[str, str], ...]
"""Pairs of dice and type."""


class SaveFigures(Record, frozen=True):
    """``ability`` is a 5E ability, a Cypher Pool or a skill. A ``dc`` of 0 is none."""

    ability: str
    dc: int
    half: bool = False
    bonus: int = 0
    """To an Eclipse Phase check against a weapon's trait."""


class RequirementFigures(Record, frozen=True):
    """``number`` is the percent or the feet; ``text`` is the effect or the circumstance."""

    kind: RequirementKind
    unless: bool = False
    parts: tuple[str, ...] = ()
    number: int = 0
    text: str = ""
    size: CreatureSize = "medium"
    lasting: bool = False


Requirements = tuple[RequirementFigures, ...]


class ModifierFigures(Record, frozen=True):
    """``names`` are the damage types, abilities or conditions that it is limited to."""

    kind: ModifierKind
    amount: int = 0
    names: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    per_part: tuple[str, ...] = ()
    per_lost_part: tuple[str, ...] = ()
    factor: Ratio = ONE
    gait: Gait | None = None
    only_if: Requirements = ()


class EffectFigures(Record, frozen=True):
    title: str
    modifiers: tuple[ModifierFigures, ...] = ()
    ongoing: DamageRolls = ()
    ongoing_at: OngoingMoment = "start"
    until: Until = "removed"
    rounds: Positive = 1
    save: SaveFigures | None = None
    escape: SaveFigures | None = None
    concentration: bool = False
    needs: tuple[str, ...] = ()
    ends_on: tuple[Literal["attack", "damage"], ...] = ()

    @property
    def harms_on_users_turn(self) -> bool:
        return bool(self.ongoing) and self.ongoing_at.startswith("user")


class ArrivalFigures(Record, frozen=True):
    block: str
    count: str = "1"
    rounds: Count = 0


class OutcomeFigures(Record, frozen=True):
    """A negative ``push_feet`` pulls."""

    on: OutcomeMoment = "hit"
    to_self: bool = False
    only_if: Requirements = ()
    save: SaveFigures | None = None
    damage: DamageRolls = ()
    healing: str = ""
    part: str | None = None
    part_change: PartChange | None = None
    effect: EffectFigures | None = None
    ends: str = ""
    push_feet: int = 0
    action: str | None = None
    arrival: ArrivalFigures | None = None
    text: str = ""


class AreaFigures(Record, frozen=True):
    """With no shape, the GM says who is caught."""

    shape: Shape | None = None
    feet: Count = 0
    width_feet: Count = 5
    behind: bool = False
    spares_allies: bool = False


class VolleyFigures(Record, frozen=True):
    shots: Positive
    most_per_target: Positive
    one_target: bool = False


class ZoneFigures(Record, frozen=True):
    title: str
    when: ZoneMoment
    rounds: Positive | None = None
    holds_action: bool = False
    once: bool = False
    difficult: bool = False
    obscures: str = ""
    outcomes: tuple[OutcomeFigures, ...] = ()
    area: AreaFigures | None = None
    """Where it lies, if not in the action's area."""


class SequenceFigures(Record, frozen=True):
    """One action of a Multiattack, chosen from ``actions``."""

    actions: tuple[str, ...]
    another_target: bool = False


class TriggerFigures(Record, frozen=True):
    kind: TriggerKind
    parts: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    percent: int = 0
    actions: tuple[str, ...] = ()
    text: str = ""
    feet: Count = 0
    spares_allies: bool = False
    immune_on_success: bool = False


class CooldownFigures(Record, frozen=True):
    rounds: Positive
    group: str = ""
    only_if: Requirements = ()


class ActionFigures(Record, frozen=True):
    """A trait, an action or an Eclipse Phase weapon."""

    title: str
    kind: ActionKind = "action"
    id: str = ""
    flavor: str = ""
    text: str = ""
    """Rules that remain words."""
    roll: Literal["none", "attack", "save"] = "none"
    attack: AttackKind | None = None
    to_hit: int = 0
    skill: str = ""
    """The Cypher Pool that defends against it, or the Eclipse Phase skill that it is used with."""
    save: SaveFigures | None = None
    damage: DamageRolls = ()
    """In a Multiattack, that of each of its attacks."""
    armor_piercing: bool = False
    ignores_armor: bool = False
    reach_feet: Count = 0
    min_range_feet: Count = 0
    range_feet: Count = 0
    long_range_feet: Count = 0
    move_feet: Count = 0
    """How far its user can move first."""
    targets: Positive = 1
    area: AreaFigures | None = None
    volley: VolleyFigures | None = None
    delay: Delay | None = None
    sequence: tuple[SequenceFigures, ...] = ()
    modifiers: tuple[ModifierFigures, ...] = ()
    outcomes: tuple[OutcomeFigures, ...] = ()
    zone: ZoneFigures | None = None
    trigger: TriggerFigures | None = None
    only_if: Requirements = ()
    needs: tuple[str, ...] = ()
    needs_any: bool = False
    recharge: int | None = None
    uses: int | None = None
    uses_per: UsesPer = "day"
    cooldown: CooldownFigures | None = None
    cost: int = 1
    pool_cost: Count = 0
    paid_from: str = ""
    """The Cypher Pool that pays ``pool_cost``, and for Effort on it."""
    firing_modes: tuple[str, ...] = ()
    ammo: Count = 0
    traits: tuple[str, ...] = ()
    """An Eclipse Phase weapon's, in lower case."""

    @property
    def strikes(self) -> bool:
        """Whether it is of no use without someone to use it on."""
        return self.roll != "none" or bool(self.area or self.damage or self.sequence)

    @property
    def is_passive(self) -> bool:
        """Whether its modifiers hold without its being used. A parry's, or an attack's own, are for that one roll."""
        is_parry = self.trigger is not None and self.trigger.kind == "attacked"
        return self.kind == "trait" and bool(self.modifiers) and not is_parry and self.roll == "none"

    @property
    def aura(self) -> TriggerFigures | None:
        """Its trigger, if that is another creature's turn nearby."""
        return self.trigger if self.trigger and self.trigger.kind in AURAS else None

    @property
    def takes_target(self) -> bool:
        return self.strikes or any(each.on != "use" and not each.to_self for each in self.outcomes)


class CoverFigures(Record, frozen=True):
    """With no ``bonus`` the component can't be reached."""

    parts: tuple[str, ...]
    bonus: int | None = None
