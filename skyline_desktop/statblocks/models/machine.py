"""A Skyline machine."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from skyline_desktop import limits
from skyline_desktop.statblocks.models.abilities import Cover, LooseWeapon
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.cypher import Cypher, Level
from skyline_desktop.statblocks.models.dnd5e import Dnd5e, Save
from skyline_desktop.statblocks.models.fields import (
    ActionId,
    Count,
    DamageType,
    DiceText,
    Feet,
    Id,
    Identity,
    Line,
    Model,
    Multipliers,
    PartId,
    Percent,
    Positive,
    Prose,
    about,
    some,
)
from skyline_desktop.statblocks.vocabulary import single_spaced

BodyPlan = Literal[
    "small_biped", "grazer", "predator", "heavy_quadruped", "giant_biped", "bird", "low_crawler", "many_legged",
    "horse", "ram", "bull", "bear", "hound", "tall_bird", "tanker", "crab", "burrower",
    "serpent", "mammoth", "tall_walker", "gun_platform",
]  # fmt: skip
ComponentKind = Literal["body", "eye", "canister", "cell", "dish", "weapon", "horn", "plate", "sac", "other"]
Difficulty = Literal["easy", "normal", "moderate", "tricky", "hard", "epic", "legendary"]
Size = Literal["small", "medium", "large"]
Share = Annotated[float, Field(ge=0, le=1)]
ANCHORS = (
    "body", "head", "eye", "jaw", "horn", "neck", "chest", "shoulder", "back_front", "back", "back_rear", "flank",
    "belly", "hip", "tail", "tail_tip", "front_leg", "rear_leg", "wing",
)  # fmt: skip
ROLES = ("Acquisition", "Chariot", "Combat", "Reconnaissance", "Transport")
OVERRIDE_SOURCES = ("PSI", "SIGMA", "RHO", "XI", "ZETA", "EPSILON", "none", "unknown")


class Loot(Model):
    """Something to salvage."""

    id: Annotated[Id | None, about("Id", "What other tools know it by.")] = None
    title: Annotated[Line | None, about("Item", "Its name.")] = None
    chance: Annotated[Percent, about("Chance", "Percent chance to recover it from an undamaged component.")] = 100
    quantity: Annotated[Count, about("Quantity", "How many, or the fewest of a range.")] = 1
    quantity_max: Annotated[Count | None, about("Up to", "The most, where the quantity is a range.")] = None
    fragile: Annotated[bool, about("Fragile", "Any damage to the component ruins it.")] = False
    value: Annotated[Count | None, about("Value", "Shards that a trader pays for one.")] = None


class Arc(Model):
    """Where an attacker must stand."""

    direction: Annotated[Literal["front", "rear", "left", "right", "flank"], about("From", "Flank is either side.")] = (
        "front"
    )
    degrees: Annotated[
        Annotated[int, Field(strict=True, ge=1, le=360)], about("Arc", "The total angle, in degrees.")
    ] = 90


class Explosion(Model):
    """What happens when the component is destroyed."""

    type: Annotated[DamageType | None, about("Explosion type", "The type of its damage.")] = None
    range_feet: Annotated[Feet | None, about("Explosion range", "In feet. Close range is 30.")] = None
    dice: Annotated[DiceText | None, about("5E explosion dice", "2d8 unless given here.")] = None
    cypher_damage: Annotated[
        Count | None, about("Cypher explosion damage", "The machine's level unless given here.")
    ] = None
    save: Annotated[Save | None, about("Explosion save", "A saving throw against it, if there is one.")] = None


class Position(Model):
    """A place on the diagram's picture."""

    x: Annotated[Share, about("Across", "0 is the left edge, 1 the right.")] = 0.5
    y: Annotated[Share, about("Down", "0 is the top, 1 the bottom.")] = 0.5


class Component(Model):
    """A part that can be aimed at. Its health is shared with the machine's."""

    id: Annotated[Id | None, about("Id", "What actions and variants know it by.")] = None
    title: Annotated[Line | None, about("Title", "Its name.")] = None
    kind: Annotated[
        ComponentKind | None, about("Kind", "Exactly one is the Body. The rest choose a shape on the diagram.")
    ] = None
    health_percent: Annotated[Percent | None, about("Health %", "Its share of the machine's health.")] = None
    hit_points: Annotated[Positive | None, about("5E hit points", "A fixed figure in place of the share.")] = None
    cypher_health: Annotated[Positive | None, about("Cypher Health", "A fixed figure in place of the share.")] = None
    difficulty: Annotated[
        Difficulty | None, about("Difficulty", "How much harder to hit than the Body. Normal unless given.")
    ] = None
    armor_class: Annotated[Positive | None, about("5E AC", "A fixed figure in place of the difficulty.")] = None
    cypher_level: Annotated[
        Level | None, about("Cypher level", "A fixed level to hit it, in place of the difficulty.")
    ] = None
    multipliers: Annotated[Multipliers, about("Multipliers", "By damage type. “all” covers the types not listed.")] = {}
    accepts: Annotated[
        tuple[DamageType, ...], some("Takes only", "Other types do nothing to it. Empty takes all.")
    ] = ()
    arc: Annotated[Arc | None, about("Only from", "It can be hit only from this arc.")] = None
    removable: Annotated[bool, about("Can be torn off", "Tearing never sets it off.")] = False
    removal_damage: Annotated[Count, about("Removal damage", "What tearing it off costs the machine.")] = 0
    cypher_removal_damage: Annotated[
        Count | None, about("Cypher removal damage", "The same as the removal damage unless given here.")
    ] = None
    weapon: Annotated[LooseWeapon | None, about("Torn-off weapon", "Once torn off, anyone can fire it.")] = None
    cover: Annotated[Cover | None, about("Cover", "Other components shield it.")] = None
    explosion: Annotated[Explosion | None, about("Explosion", "It explodes when destroyed.")] = None
    notes: Annotated[Prose | None, about("Notes", "Anything else about aiming at it.")] = None
    loot: Annotated[tuple[Loot, ...], some("Loot", "What can be salvaged from it.")] = ()
    anchor: Annotated[
        Line | None, about("Place on the body", "Guessed from the title unless given here.", examples=list(ANCHORS))
    ] = None
    position: Annotated[Position | None, about("Position", "An exact place, set by dragging it on the diagram.")] = None

    @property
    def name(self) -> str:
        return single_spaced(self.title or "") or ("Body" if self.kind == "body" else self.id or "Component")


class Picture(Model):
    """A picture that travels inside the stat block."""

    media_type: Annotated[Literal["image/png", "image/jpeg"], about("Picture type", "PNG or JPEG.")] = "image/png"
    data: Annotated[
        str, about("Picture data", "The file's bytes in base 64.", max_length=limits.PICTURE_BYTES * 4 // 3 + 4)
    ] = ""


class Diagram(Model):
    """How the machine is drawn."""

    plan: Annotated[
        BodyPlan | None, about("Body plan", "Guessed from size, role and components unless given here.")
    ] = None
    picture: Annotated[Picture | None, about("Picture", "Your own, in place of the silhouette.")] = None


class Variant(Model):
    """Another form of the machine. Whatever it states replaces the base figure."""

    id: Annotated[
        Id | None, about("Id", "Such as corrupted. The one called base is what the others are scaled from.")
    ] = None
    title: Annotated[Line | None, about("Title", "Such as Corrupted.")] = None
    hp: Annotated[Positive | None, about("Listed hp", "Health is scaled by this ÷ the base variant's.")] = None
    challenge_level: Annotated[
        Count | None,
        about("Skyline rating", "Skyline's own “challenge level”, kept for exports to it. It is never printed."),
    ] = None
    size: Annotated[Size | None, about("Size", "If it differs.")] = None
    notes: Annotated[Prose | None, about("Notes", "What sets it apart.")] = None
    dnd5e: Annotated[Dnd5e | None, about("5E changes", "5E figures that differ.")] = None
    cypher: Annotated[Cypher | None, about("Cypher changes", "Cypher figures that differ.")] = None
    components: Annotated[
        tuple[Component, ...], some("Component changes", "By id: what differs. A new id adds one.", limits.COMPONENTS)
    ] = ()
    actions: Annotated[tuple[Action, ...], some("Action changes", "By id: what differs. A new id adds one.")] = ()
    without_components: Annotated[
        tuple[PartId, ...], some("Components removed", "By id. One that is among the changes too is replaced whole.")
    ] = ()
    without_actions: Annotated[
        tuple[ActionId, ...], some("Actions removed", "By id. One that is among the changes too is replaced whole.")
    ] = ()
    without_explosions: Annotated[
        tuple[PartId, ...], some("Explosions removed", "Ids of the components that lose their explosion.")
    ] = ()

    @property
    def name(self) -> str:
        return self.title or (self.id or "variant").replace("-", " ").capitalize()


class Machine(Identity):
    """A Skyline machine, for 5E, the Cypher System or both."""

    model_config = ConfigDict(title="Machine")

    kind: Annotated[Literal["machine"], about("Kind", "What this file holds.")]
    size: Annotated[Size | None, about("Size", "Skyline's size class. In 5E these are Medium, Large and Huge.")] = None
    role: Annotated[Line | None, about("Role", "What it was built for.", examples=list(ROLES))] = None
    override_source: Annotated[
        Line | None, about("Override source", "Where to learn to override it.", examples=list(OVERRIDE_SOURCES))
    ] = None
    dnd5e: Annotated[Dnd5e | None, about("5E", "Its 5E figures.")] = None
    cypher: Annotated[Cypher | None, about("Cypher", "Its Cypher figures.")] = None
    components: Annotated[
        tuple[Component, ...], some("Components", "The Body and the parts on it.", limits.COMPONENTS)
    ] = ()
    actions: Annotated[tuple[Action, ...], some("Traits and actions", "All that it can do.")] = ()
    variants: Annotated[tuple[Variant, ...], some("Variants", "Its other forms.", limits.VARIANTS)] = ()
    diagram: Annotated[Diagram | None, about("Diagram", "How it is drawn.")] = None

    @property
    def body(self) -> Component | None:
        return next((component for component in self.components if component.kind == "body"), None)
