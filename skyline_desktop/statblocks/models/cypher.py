"""The Cypher side of a machine or creature."""

from typing import Annotated, Literal

from pydantic import Field

from skyline_desktop.statblocks.models.fields import Count, DamageType, Line, Link, Model, Positive, Prose, about

Level = Annotated[int, Field(strict=True, ge=0, le=30)]
Steps = Annotated[int, Field(strict=True, ge=-10, le=10)]
Pool = Literal["might", "speed", "intellect"]
Distance = Literal["immediate", "short", "long", "very_long"]


class Cypher(Model):
    """Figures for the Cypher System."""

    level: Annotated[Level | None, about("Level", "How hard it is to deal with.")] = None
    target: Annotated[Count | None, about("Target number", "3 × level unless given here.")] = None
    health: Annotated[Positive | None, about("Health", "The target number unless given here.")] = None
    armor: Annotated[Count | None, about("Armor", "Comes off each hit.")] = None
    damage: Annotated[Count | None, about("Damage", "The level unless given here.")] = None
    movement: Annotated[Distance | None, about("Movement", "How far it moves in a round.")] = None
    movement_notes: Annotated[Prose | None, about("Movement notes", "Such as flying or swimming.")] = None
    modifications: Annotated[Prose | None, about("Modifications", "Tasks that it does at another level.")] = None
    motive: Annotated[Prose | None, about("Motive", "What it wants.")] = None
    environment: Annotated[Prose | None, about("Environment", "Where it is found.")] = None
    combat: Annotated[Prose | None, about("Combat", "How it fights.")] = None
    interaction: Annotated[Prose | None, about("Interaction", "How it responds to people.")] = None
    use: Annotated[Prose | None, about("Use", "A way to bring it into play.")] = None
    loot: Annotated[Prose | None, about("Loot notes", "Beyond what its components hold.")] = None
    intrusion: Annotated[Prose | None, about("GM intrusion", "A complication to offer.")] = None
    based_on: Annotated[Link | None, about("Based on", "The stock creature that it started from.")] = None

    @property
    def target_number(self) -> int | None:
        return 3 * self.level if self.target is None and self.level is not None else self.target

    @property
    def pool(self) -> int | None:
        return self.health or self.target_number or None

    @property
    def inflicts(self) -> int | None:
        return self.level if self.damage is None else self.damage


class StatPools(Model):
    """A Cypher player character's Pools."""

    might: Annotated[Positive | None, about("Might", "Full Might Pool.")] = None
    speed: Annotated[Positive | None, about("Speed", "Full Speed Pool.")] = None
    intellect: Annotated[Positive | None, about("Intellect", "Full Intellect Pool.")] = None


class Edge(Model):
    """What comes off the cost of Effort."""

    might: Annotated[Count, about("Might Edge", "Off points spent from Might.")] = 0
    speed: Annotated[Count, about("Speed Edge", "Off points spent from Speed.")] = 0
    intellect: Annotated[Count, about("Intellect Edge", "Off points spent from Intellect.")] = 0


class Defenses(Model):
    """Steps by which skill or a shield eases each defense roll. Below 0 they hinder it."""

    might: Annotated[Steps, about("Might defense", "Steps eased: 1 if trained, 2 if specialized.")] = 0
    speed: Annotated[Steps, about("Speed defense", "Steps eased: 1 if trained, and 1 more for a shield.")] = 0
    intellect: Annotated[Steps, about("Intellect defense", "Steps eased: 1 if trained, 2 if specialized.")] = 0


class CypherCreature(Cypher):
    """Figures for the Cypher System: a level for an NPC, or Pools for a player character."""

    pools: Annotated[StatPools | None, about("Pools", "A player character has these in place of Health.")] = None
    edge: Annotated[Edge | None, about("Edge", "What comes off the cost of Effort.")] = None
    effort: Annotated[Positive | None, about("Effort", "The most levels on one roll. The tier unless given.")] = None
    effort_pool: Annotated[
        Pool | None, about("Attacks with", "The Pool that pays for Effort on its attacks, unless the GM names another.")
    ] = None
    defenses: Annotated[Defenses | None, about("Defense skills", "Steps by which its defense rolls are eased.")] = None


class CypherAction(Model):
    """How an action works in the Cypher System."""

    damage: Annotated[
        Count | None, about("Cypher damage", "An attack does the block's usual damage unless given here.")
    ] = None
    damage_type: Annotated[DamageType | None, about("Cypher damage type", "The 5E type unless given here.")] = None
    range: Annotated[Distance | None, about("Cypher range", "How far it reaches.")] = None
    targets: Annotated[
        Positive | None,
        about("Cypher targets", "One attack on each of so many characters, in place of a volley or an area."),
    ] = None
    defense: Annotated[
        Line | None, about("Defense", "The Pool that resists it.", examples=["Speed", "Might", "Intellect"])
    ] = None
    ignores_armor: Annotated[bool, about("Ignores Armor", "Armor does nothing against it.")] = False
    text: Annotated[Prose | None, about("Cypher text", "Rules in words.")] = None
