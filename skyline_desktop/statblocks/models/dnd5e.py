"""The 5E side of a machine or creature: a whole monster."""

import builtins
from typing import Annotated, Literal

from pydantic import Field

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.models.fields import (
    Bonus,
    Challenge,
    Count,
    DamageType,
    DiceText,
    Feet,
    Line,
    Link,
    Model,
    Positive,
    Prose,
    about,
    some,
)
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, DND5E_CONDITIONS, SKILL_ABILITY, Ability

Score = Annotated[int, Field(strict=True, ge=1, le=50)]
Condition = Annotated[Line, Field(examples=list(DND5E_CONDITIONS))]
Skills = Annotated[
    dict[str, Bonus],
    Field(
        max_length=limits.TABLE_ENTRIES,
        json_schema_extra={"x-figure": "skills", "propertyNames": {"examples": list(SKILL_ABILITY)}},
    ),
]


class Scores(Model):
    """The six ability scores."""

    str: Annotated[Score | None, about("STR", "Strength.")] = None
    dex: Annotated[Score | None, about("DEX", "Dexterity.")] = None
    con: Annotated[Score | None, about("CON", "Constitution.")] = None
    int: Annotated[Score | None, about("INT", "Intelligence.")] = None
    wis: Annotated[Score | None, about("WIS", "Wisdom.")] = None
    cha: Annotated[Score | None, about("CHA", "Charisma.")] = None


class AbilityBonuses(Model):
    """A printed total for each ability that has one."""

    str: Annotated[Bonus | None, about("STR", "Strength.")] = None
    dex: Annotated[Bonus | None, about("DEX", "Dexterity.")] = None
    con: Annotated[Bonus | None, about("CON", "Constitution.")] = None
    int: Annotated[Bonus | None, about("INT", "Intelligence.")] = None
    wis: Annotated[Bonus | None, about("WIS", "Wisdom.")] = None
    cha: Annotated[Bonus | None, about("CHA", "Charisma.")] = None

    def given(self) -> dict[builtins.str, builtins.int]:
        return {
            ability: bonus for ability in AbilityBonuses.model_fields if (bonus := getattr(self, ability)) is not None
        }


class Speeds(Model):
    """Feet per round."""

    walk: Annotated[Feet | None, about("Walk", "Walking speed in feet.")] = None
    burrow: Annotated[Feet | None, about("Burrow", "Burrowing speed in feet.")] = None
    climb: Annotated[Feet | None, about("Climb", "Climbing speed in feet.")] = None
    fly: Annotated[Feet | None, about("Fly", "Flying speed in feet.")] = None
    swim: Annotated[Feet | None, about("Swim", "Swimming speed in feet.")] = None
    hover: Annotated[bool, about("Hovers", "It stays aloft without moving.")] = False
    note: Annotated[Line | None, about("Speed note", "Anything else about how it moves.")] = None


class Senses(Model):
    """Special senses, in feet."""

    blindsight: Annotated[Feet | None, about("Blindsight", "Range in feet.")] = None
    darkvision: Annotated[Feet | None, about("Darkvision", "Range in feet.")] = None
    tremorsense: Annotated[Feet | None, about("Tremorsense", "Range in feet.")] = None
    truesight: Annotated[Feet | None, about("Truesight", "Range in feet.")] = None
    note: Annotated[Line | None, about("Other senses", "Such as “blind beyond this radius”.")] = None


class ConditionalDefense(Model):
    """A defense that holds only sometimes. It is offered to the GM, not applied."""

    effect: Annotated[Literal["resistance", "immunity", "vulnerability"], about("Effect", "Half, none or double.")] = (
        "resistance"
    )
    types: Annotated[tuple[DamageType, ...], some("Damage types", "The types that it covers. Empty is all.")] = ()
    condition: Annotated[Line | None, about("When", "Such as “from nonmagical attacks”.")] = None


class Dnd5e(Model):
    """Figures for 5E."""

    size: Annotated[
        Literal["tiny", "small", "medium", "large", "huge", "gargantuan"] | None,
        about("5E size", "A machine's follows from its Skyline size unless given here."),
    ] = None
    type: Annotated[Line | None, about("Creature type", "A machine is a construct unless given here.")] = None
    subtype: Annotated[Line | None, about("Subtype", "Printed in brackets after the type.")] = None
    alignment: Annotated[Line | None, about("Alignment", "Such as unaligned.")] = None
    armor_class: Annotated[Positive | None, about("Armor Class", "The Body's AC.")] = None
    armor_note: Annotated[Line | None, about("Armor note", "Where the AC comes from.")] = None
    hit_points: Annotated[Positive | None, about("Hit points", "The average of the hit dice unless given here.")] = None
    hit_dice: Annotated[DiceText | None, about("Hit dice", "Such as 8d8 + 8.")] = None
    speeds: Annotated[Speeds, about("Speeds", "Feet per round.")] = Field(default_factory=Speeds)
    abilities: Annotated[Scores, about("Ability scores", "The six scores.")] = Field(default_factory=Scores)
    modifiers: Annotated[
        AbilityBonuses, about("Ability modifiers", "Only where they do not follow from the scores.")
    ] = Field(default_factory=AbilityBonuses)
    saves: Annotated[AbilityBonuses, about("Saving throws", "Printed totals.")] = Field(default_factory=AbilityBonuses)
    skills: Annotated[Skills, about("Skills", "Printed totals, by skill.")] = {}
    initiative: Annotated[Bonus | None, about("Initiative", "The DEX modifier unless given here.")] = None
    initiative_advantage: Annotated[bool, about("Advantage on initiative", "It rolls twice and keeps the higher.")] = (
        False
    )
    senses: Annotated[Senses, about("Senses", "Special senses.")] = Field(default_factory=Senses)
    passive_perception: Annotated[Count | None, about("Passive Perception", "10 + Perception unless given here.")] = (
        None
    )
    vulnerabilities: Annotated[tuple[DamageType, ...], some("Vulnerabilities", "The Body takes double.")] = ()
    resistances: Annotated[tuple[DamageType, ...], some("Resistances", "The Body takes half.")] = ()
    immunities: Annotated[tuple[DamageType, ...], some("Immunities", "The Body takes none.")] = ()
    conditional_defenses: Annotated[
        tuple[ConditionalDefense, ...],
        some("Conditional defenses", "Offered to the GM with each hit that they might cover."),
    ] = ()
    condition_immunities: Annotated[
        tuple[Condition, ...], some("Condition immunities", "Conditions that it ignores.")
    ] = ()
    languages: Annotated[Line | None, about("Languages", "As printed.")] = None
    challenge: Annotated[Challenge | None, about("Challenge", "0, 1/8, 1/4, 1/2, or 1 to 30.")] = None
    xp: Annotated[Count | None, about("XP", "Follows from the challenge unless given here.")] = None
    legendary_actions: Annotated[Count | None, about("Legendary actions a round", "3 unless given here.")] = None
    legendary_text: Annotated[Prose | None, about("Legendary actions text", "Printed above the list.")] = None
    based_on: Annotated[Link | None, about("Based on", "The stock monster that it started from.")] = None

    @property
    def pool(self) -> int | None:
        dice = try_dice(self.hit_dice)
        return self.hit_points or (max(1, dice.average) if dice else None)

    def modifier(self, ability: str) -> int:
        """0 where the score is missing."""
        printed: int | None = getattr(self.modifiers, ability)
        score: int = getattr(self.abilities, ability) or 10
        return (score - 10) // 2 if printed is None else printed

    @property
    def passive(self) -> int:
        if self.passive_perception is not None:
            return self.passive_perception
        return 10 + self.skills.get("perception", self.modifier("wis"))

    @property
    def experience(self) -> int | None:
        return CHALLENGE_XP.get(self.challenge or "") if self.xp is None else self.xp


class Save(Model):
    """A saving throw."""

    ability: Annotated[Ability | None, about("Saving throw", "The ability that resists it.")] = None
    dc: Annotated[Positive | None, about("DC", "The number to reach.")] = None
    half: Annotated[bool, about("Half on a success", "Otherwise a success takes no damage.")] = False


class Damage(Model):
    """One roll of damage."""

    dice: Annotated[DiceText | None, about("Dice", "Such as 1d8 + 4, or a fixed figure.")] = None
    average: Annotated[Count | None, about("Average", "Follows from the dice unless given here.")] = None
    type: Annotated[DamageType | None, about("Type", "Any word will do.")] = None

    @property
    def printed_average(self) -> int | None:
        dice = try_dice(self.dice)
        return dice.average if dice and self.average is None else self.average


class Dnd5eAction(Model):
    """How an action works in 5E."""

    attack: Annotated[
        Literal["melee", "ranged", "melee_or_ranged"] | None, about("Attack", "What kind of attack it is, if any.")
    ] = None
    to_hit: Annotated[Bonus | None, about("To hit", "The printed attack bonus.")] = None
    reach_feet: Annotated[Feet | None, about("Reach", "Melee reach in feet.")] = None
    min_range_feet: Annotated[Feet | None, about("Least range", "It can't be used nearer than this.")] = None
    range_feet: Annotated[Feet | None, about("Range", "Normal range in feet.")] = None
    long_range_feet: Annotated[Feet | None, about("Long range", "Long range in feet.")] = None
    targets: Annotated[Positive | None, about("Targets", "How many it can strike.")] = None
    area: Annotated[bool, about("Strikes all in its area", "In place of a number of targets.")] = False
    save: Annotated[Save | None, about("Save", "The saving throw that it calls for.")] = None
    damage: Annotated[tuple[Damage, ...], some("Damage", "Rolled and added together.", limits.DAMAGE_ROLLS)] = ()
    text: Annotated[Prose | None, about("5E text", "Rules in words, printed after the figures.")] = None
    verbatim: Annotated[
        bool, about("Print the text alone", "The text already states the figures, which serve only for rolling.")
    ] = False
