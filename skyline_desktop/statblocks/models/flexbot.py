"""An Eclipse Phase flexbot."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from skyline_desktop import limits
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.ep2 import Aptitudes, Armor, Movement, Pools, Skills, Weapon
from skyline_desktop.statblocks.models.fields import (
    Bonus,
    Count,
    Id,
    Identity,
    Line,
    Model,
    PartId,
    Positive,
    Prose,
    about,
    some,
)

CatalogueId = Literal["apiary", "aviary", "bard", "cleric", "crafter", "fighter", "rogue", "wizard", "conjurer"]


class ShapeAdjustment(Model):
    """A form that the module has taken."""

    title: Annotated[Line | None, about("Adjustment", "Such as extra limbs.")] = None
    notes: Annotated[Prose | None, about("Effect", "What it does.")] = None
    movement: Annotated[Movement | None, about("Movement gained", "A movement system that it adds.")] = None
    change: Annotated[
        Literal["superficial", "minor", "moderate", "major"],
        about("Change", "It takes 1d6 turns, minutes, tens of minutes or hours."),
    ] = "minor"
    form_only: Annotated[
        bool, about("Form only", "It is no gear, so it takes none of the module's two minor items or one moderate one.")
    ] = False
    armor: Annotated[Armor | None, about("Armor gained", "It adds to the module's.")] = None


class Module(Model):
    """One module. With a catalogue entry, figures given here replace the catalogue's and lists add to it."""

    id: Annotated[Id | None, about("Id", "What egos know it by.")] = None
    title: Annotated[Line | None, about("Title", "Numbered after its type unless given here.")] = None
    catalogue: Annotated[
        CatalogueId | None, about("Catalogue entry", "The stock module that it starts from. None is a custom one.")
    ] = None
    bot_size: Annotated[
        Literal["very_small", "small", "medium", "large", "very_large"] | None,
        about(
            "Bot or device size", "It counts as 1, 1, 3, 5 or 10 modules. A very small entry stands for five such bots."
        ),
    ] = None
    mp: Annotated[Count | None, about("MP cost", "Morph Points.")] = None
    durability: Annotated[Positive | None, about("Durability", "Damage that disables it.")] = None
    wound_threshold: Annotated[Positive | None, about("Wound Threshold", "Durability ÷ 5 unless given here.")] = None
    death_rating: Annotated[Positive | None, about("Death Rating", "2 × Durability unless given here.")] = None
    armor: Annotated[Armor | None, about("Armor", "Its own, before any add-on.")] = None
    armor_addon: Annotated[
        Literal["industrial", "light_combat", "heavy_combat"] | None, about("Armor add-on", "+6/+4, +10/+8 or +16/+14.")
    ] = None
    pools: Annotated[Pools | None, about("Pools", "What it gives the morph.")] = None
    swarm: Annotated[
        bool | None, about("Swarm", "No wounds of its own, no called shots, and it never slows the morph.")
    ] = None
    integration_modifier: Annotated[Bonus | None, about("Integration modifier", "Exotic Morphology 3 is −30.")] = None
    movement: Annotated[
        tuple[Movement, ...], some("Movement", "Added systems. One with the same name replaces the catalogue's.")
    ] = ()
    ware: Annotated[tuple[Line, ...], some("Ware", "Added implants and fittings.")] = ()
    removed_ware: Annotated[tuple[Line, ...], some("Ware left out", "Catalogue ware that this one lacks.")] = ()
    weapons: Annotated[tuple[Weapon, ...], some("Weapons", "Its attacks.")] = ()
    shape_adjustments: Annotated[
        tuple[ShapeAdjustment, ...], some("Shape adjustments", "Forms that it has taken.")
    ] = ()
    notes: Annotated[Prose | None, about("Notes", "Anything else about it.")] = None


class Ego(Model):
    """A mind that lives in one module."""

    name: Annotated[Line | None, about("Name", "Who it is.")] = None
    module: Annotated[PartId | None, about("Module", "The id of the module that it lives in.")] = None
    role: Annotated[
        Literal["control", "privileged", "passenger"],
        about("Role", "One is in control; a privileged one may take over."),
    ] = "passenger"
    infomorph: Annotated[
        bool, about("Infomorph rider", "It rides along as software, and may be lost with the morph.")
    ] = False
    aptitudes: Annotated[Aptitudes, about("Aptitudes", "The six aptitudes.")] = Field(default_factory=Aptitudes)
    skills: Annotated[Skills, about("Skills", "Totals, with the aptitude included.")] = {}
    flex: Annotated[Count, about("Ego Flex", "Flex that the ego brings along.")] = 0
    notes: Annotated[Prose | None, about("Notes", "Anything else about it.")] = None


class Flexbot(Identity):
    """A morph made of modules."""

    model_config = ConfigDict(title="Flexbot")

    kind: Annotated[Literal["flexbot"], about("Kind", "What this file holds.")]
    role: Annotated[Line | None, about("Role", "What it was put together for.")] = None
    modules: Annotated[
        tuple[Module, ...], some("Modules", "In the order in which they share odd points.", limits.MODULES)
    ] = ()
    egos: Annotated[tuple[Ego, ...], some("Egos", "The minds aboard.", limits.MODULES)] = ()
    actions: Annotated[tuple[Action, ...], some("Traits and actions", "What it can do besides its weapons.")] = ()
