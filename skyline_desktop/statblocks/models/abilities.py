"""The pieces that an ability is written in. The games share their shapes; DCs, dice and steps are each game's."""

from typing import Annotated, Any, Literal

from pydantic import Field

from skyline_desktop import limits
from skyline_desktop.statblocks.ability_terms import (
    CreatureSize,
    Gait,
    ModifierKind,
    OngoingMoment,
    OutcomeMoment,
    PartChange,
    RequirementKind,
    Shape,
    TriggerKind,
    Until,
    ZoneMoment,
)
from skyline_desktop.statblocks.models.dnd5e import Condition, Damage, Save
from skyline_desktop.statblocks.models.fields import (
    ActionId,
    Bonus,
    Count,
    DamageType,
    DiceText,
    Feet,
    Line,
    Model,
    Multiplier,
    PartId,
    Percent,
    Positive,
    Prose,
    about,
    some,
)
from skyline_desktop.statblocks.vocabulary import Ability, System

Few = Annotated[int, Field(strict=True, ge=1, le=limits.ABILITY_ROWS)]
OnlyIn = Annotated[System | None, about("Only in", "It holds in this game alone. Otherwise it holds in all.")]
State = Annotated[Condition, Field(json_schema_extra={"x-refers": "states"})]
DAMAGE_PER_CYPHER_POINT = 3


def rows(title: str, description: str) -> Any:
    return some(title, description, limits.ABILITY_ROWS)


class Amount(Damage):
    """Damage or healing, for every game."""

    cypher: Annotated[Count | None, about("Cypher points", "A third of the average unless given here.")] = None

    @property
    def points(self) -> int:
        """What it comes to in the Cypher System."""
        if self.cypher is not None:
            return self.cypher
        return cypher_points(self.printed_average or 0)


def cypher_points(amount: int) -> int:
    """A third, to the nearest point, and at least one unless it is nothing."""
    points = max(1, round(abs(amount) / DAMAGE_PER_CYPHER_POINT)) if amount else 0
    return points if amount > 0 else -points


def cypher_steps(bonus: int) -> int:
    """A 5E bonus as steps: up to 4 is one, and each further 4 is another."""
    steps = (abs(bonus) + 3) // 4
    return steps if bonus > 0 else -steps


class Requirement(Model):
    """Something that must be so."""

    kind: Annotated[RequirementKind, about("Requirement", "What must be so.")] = "circumstance"
    unless: Annotated[bool, about("Unless", "It must not be so.")] = False
    parts: Annotated[tuple[PartId, ...], rows("Parts", "Ids of components. It must be so for any one of them.")] = ()
    percent: Annotated[Percent, about("Share of health", "For health_at_most.")] = 50
    effect: Annotated[State | None, about("Condition or state", "For effect and target_effect.")] = None
    size: Annotated[CreatureSize, about("Size", "For target_size_at_most.")] = "medium"
    feet: Annotated[Feet, about("Distance", "For within: how near the other creature is.")] = 5
    text: Annotated[Line | None, about("Circumstance", "What the GM ticks, such as “it is in daylight”.")] = None
    lasting: Annotated[bool, about("Remember the tick", "It stays so until the GM says otherwise.")] = False
    only_in: OnlyIn = None


Requirements = Annotated[tuple[Requirement, ...], rows("Only if", "All of these must be so.")]


class Modifier(Model):
    """A change to a creature's figures, or to the rolls that it makes or faces."""

    kind: Annotated[ModifierKind, about("Change", "What it changes.")] = "ac"
    amount: Annotated[Bonus, about("By", "For ac, armor, to_hit, damage, saves and speed.")] = 0
    cypher: Annotated[
        Bonus | None, about("In Cypher", "Steps, or points of damage or Armor. Follows from the amount unless given.")
    ] = None
    parts: Annotated[
        tuple[PartId, ...], rows("Of parts", "For ac, uncover, expose and multiplier. None is the whole, or the Body.")
    ] = ()
    per_part: Annotated[tuple[PartId, ...], rows("For each standing", "The amount counts once for each of these.")] = ()
    per_lost_part: Annotated[
        tuple[PartId, ...], rows("For each lost", "The amount counts once for each of these.")
    ] = ()
    factor: Annotated[Multiplier | None, about("Multiplier", "For multiplier: ½ resists, and 0 is immune.")] = None
    types: Annotated[tuple[DamageType, ...], rows("Damage types", "For multiplier. Empty is all.")] = ()
    abilities: Annotated[tuple[Ability, ...], rows("Saving throws", "For changes to saves. Empty is all.")] = ()
    gait: Annotated[Gait | None, about("Speed", "For changes to speed. None is every speed.")] = None
    conditions: Annotated[tuple[Condition, ...], rows("Conditions", "For immune. “pushed” counts as one.")] = ()
    only_if: Requirements = ()
    only_in: OnlyIn = None

    @property
    def cypher_amount(self) -> int:
        """Points of damage or Armor, feet of speed, or else steps."""
        if self.kind == "speed":
            return self.amount
        if self.cypher is not None:
            return self.cypher
        return cypher_points(self.amount) if self.kind in ("damage", "armor") else cypher_steps(self.amount)


Modifiers = Annotated[tuple[Modifier, ...], rows("Modifiers", "What is different meanwhile.")]


class Effect(Model):
    """A condition, or a state with a name of your own, and how it ends."""

    title: Annotated[Condition | None, about("Condition or state", "Such as prone, burning or overheated.")] = None
    cypher_title: Annotated[Line | None, about("In Cypher", "What it is called there, if that differs.")] = None
    modifiers: Modifiers = ()
    ongoing: Annotated[tuple[Amount, ...], rows("Damage each turn", "Taken by its bearer, once a round.")] = ()
    ongoing_at: Annotated[OngoingMoment, about("Taken at", "As the bearer's turn starts or ends, or the user's.")] = (
        "start"
    )
    until: Annotated[Until, about("Until", "When it ends by itself.")] = "removed"
    rounds: Annotated[Positive, about("Turns or rounds", "1 is the next such turn. 10 rounds are a minute.")] = 1
    save: Annotated[Save | None, about("Ends on a save", "The bearer rolls it as each of its turns ends.")] = None
    escape: Annotated[Save | None, about("Escape", "A check that ends it, and takes an action.")] = None
    concentration: Annotated[bool, about("Concentration", "It ends with its user's concentration.")] = False
    needs: Annotated[tuple[PartId, ...], rows("Ends with", "It ends when its user loses one of these components.")] = ()
    ends_on: Annotated[
        tuple[Literal["attack", "damage"], ...], rows("Ends on", "It ends when the bearer attacks, or takes damage.")
    ] = ()


class Arrival(Model):
    """Help that is called for."""

    block: Annotated[Line | None, about("Who", "A bundled stat block's id, or a name for the GM to add.")] = None
    count: Annotated[DiceText, about("How many", "A number, or dice.")] = "1"
    rounds: Annotated[Count, about("Rounds later", "0 is at once.")] = 0


class Outcome(Model):
    """Something that follows from an ability. It does all that it states, in the order of these fields."""

    on: Annotated[
        OutcomeMoment,
        about("On", "hit: a hit, a failed save, or no roll at all. miss: the opposite. use: once, whatever happens."),
    ] = "hit"
    to: Annotated[
        Literal["target", "self"], about("To", "With no target, or on use, it is always the one who uses it.")
    ] = "target"
    only_if: Requirements = ()
    only_in: OnlyIn = None
    save: Annotated[Save | None, about("Unless it saves", "A success avoids it, or all but half the damage.")] = None
    damage: Annotated[tuple[Amount, ...], rows("Damage", "Rolled and added together.")] = ()
    healing: Annotated[Amount | None, about("Healing", "Health regained, or a repair of the part.")] = None
    part: Annotated[PartId | None, about("Part", "The user's own component that is damaged, healed or changed.")] = None
    part_change: Annotated[
        PartChange | None, about("The part is", "Made whole, or used up. The machine's own health stays as it is.")
    ] = None
    effect: Annotated[Effect | None, about("Effect", "A condition or state that it gains.")] = None
    ends: Annotated[State | None, about("Ends", "A condition or state. “any” is one that a foe caused.")] = None
    push_feet: Annotated[Feet | None, about("Pushed", "Feet straight away from the user.")] = None
    pull_feet: Annotated[Feet | None, about("Pulled", "Feet straight toward the user.")] = None
    action: Annotated[ActionId | None, about("Then uses", "The id of another action, used on the same target.")] = None
    arrival: Annotated[Arrival | None, about("Calls", "Others who join the fight on the user's side.")] = None
    text: Annotated[Prose | None, about("In words", "What the figures can't say. The GM is shown it then.")] = None


Outcomes = Annotated[tuple[Outcome, ...], rows("Outcomes", "What follows, besides its plain damage.")]


class Area(Model):
    """The ground that it covers. A ring is everyone within that distance of the user."""

    shape: Annotated[Shape, about("Shape", "Rings, cones and lines start at the user.")] = "sphere"
    feet: Annotated[Feet | None, about("Size", "The radius, the side or the length.")] = None
    width_feet: Annotated[Feet, about("Width", "Of a line.")] = 5
    behind: Annotated[bool, about("Behind it", "A cone or line that points backward.")] = False
    spares_allies: Annotated[bool, about("Enemies only", "Those on the user's side are not caught.")] = False


class Volley(Model):
    """Several shots, blows or bursts, each with its own roll."""

    shots: Annotated[Few, about("Shots", "How many there are.")] = 2
    most_per_target: Annotated[Few | None, about("At most on one", "How many can strike one creature.")] = None
    one_target: Annotated[bool, about("All at one", "They all go to the same creature.")] = False


class Move(Model):
    """How its user moves as part of it. The GM moves the token."""

    feet: Annotated[Feet | None, about("Up to", "How far. Without a figure it is its speed.")] = None
    manner: Annotated[Literal["move", "run", "jump", "fly", "burrow", "slide"], about("How", "The verb.")] = "move"
    when: Annotated[Literal["before", "along", "after"], about("When", "along is down its area's line.")] = "before"
    provokes: Annotated[bool, about("Provokes", "Whether it provokes opportunity attacks.")] = True


class Zone(Model):
    """What stays in the action's area afterwards."""

    title: Annotated[Line | None, about("Called", "Such as “burning ground”. The action's title unless given.")] = None
    only_in: OnlyIn = None
    area: Annotated[Area | None, about("Its own area", "Where it lies, if the action strikes elsewhere.")] = None
    rounds: Annotated[Positive | None, about("Rounds", "How long it lasts. Without a figure, the whole fight.")] = None
    when: Annotated[
        ZoneMoment,
        about("Strikes", "Whoever enters, starts or ends a turn there, or is there at the user's turn."),
    ] = "turn_end"
    holds_action: Annotated[
        bool, about("Holds the action", "The action's own roll and outcomes come then, and not when it is used.")
    ] = False
    once: Annotated[bool, about("Goes off once", "Like a mine, it then strikes everyone in it and is gone.")] = False
    difficult: Annotated[bool, about("Difficult terrain", "It costs double to cross.")] = False
    obscures: Annotated[Literal["lightly", "heavily"] | None, about("Obscures", "What it does to sight.")] = None
    outcomes: Outcomes = ()


class SequenceStep(Model):
    """One of the actions that a Multiattack is made of. One that is unavailable is left out."""

    actions: Annotated[tuple[ActionId, ...], rows("Action", "Its id, or several to choose from.")] = ()
    times: Annotated[Few, about("Times", "How often.")] = 1
    another_target: Annotated[bool, about("On another creature", "Not the one that was attacked before.")] = False


class Trigger(Model):
    """When it happens. A trait then runs by itself, and anything else is offered to the GM."""

    kind: Annotated[TriggerKind, about("When", "What sets it off.")] = "other"
    parts: Annotated[tuple[PartId, ...], rows("Parts", "Only for one of these components. Empty is any.")] = ()
    types: Annotated[tuple[DamageType, ...], rows("Damage types", "For damaged. Empty is any.")] = ()
    percent: Annotated[Percent, about("Share of health", "For health_at_most.")] = 50
    actions: Annotated[tuple[ActionId, ...], rows("Actions", "For action_used, hits and misses. Empty is any.")] = ()
    feet: Annotated[Feet, about("Distance", "For near_turn_start and near_turn_end: how near the other is.")] = 10
    spares_allies: Annotated[bool, about("Enemies only", "Those on its own side do not set off its aura.")] = False
    immune_on_success: Annotated[
        bool, about("Immune after a success", "Whoever resists its aura once is immune to it for 24 hours.")
    ] = False
    text: Annotated[Line | None, about("In words", "For other, such as “a creature moves behind it”.")] = None


class Cooldown(Model):
    """A wait between uses."""

    rounds: Annotated[Positive, about("Rounds", "1 is ready again when the next round ends.")] = 1
    group: Annotated[Line | None, about("Shared by", "Actions with the same word wait together.")] = None
    only_if: Requirements = ()


class Cover(Model):
    """What shields a component until all of it is destroyed or torn off."""

    parts: Annotated[tuple[PartId, ...], rows("Covered by", "Ids of the components in front of it.")] = ()
    ac: Annotated[Positive | None, about("AC bonus", "Without a figure it can't be reached at all.")] = None
    cypher: Annotated[Positive | None, about("Cypher steps", "Follows from the AC bonus unless given here.")] = None

    @property
    def steps(self) -> int:
        return self.cypher or cypher_steps(self.ac or 0)


class LooseWeapon(Model):
    """What a torn-off component can do in someone's hands."""

    action: Annotated[ActionId | None, about("Fires", "The id of the machine's action.")] = None
    uses: Annotated[Positive, about("Uses", "How often.")] = 1
