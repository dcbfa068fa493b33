"""Eclipse Phase figures that flexbots and other characters share."""

from typing import Annotated, Literal

from pydantic import Field

from skyline_desktop import limits
from skyline_desktop.statblocks.models.abilities import Area, Outcomes
from skyline_desktop.statblocks.models.fields import Bonus, Count, DiceText, Line, Model, Positive, Prose, about, some
from skyline_desktop.statblocks.vocabulary import EP2_SKILL_APTITUDE

Aptitude = Annotated[int, Field(strict=True, ge=0, le=40)]
Ammo = Annotated[Count, Field(json_schema_extra={"x-figure": "ammo"})]
Skills = Annotated[
    dict[str, Count],
    Field(
        max_length=limits.TABLE_ENTRIES,
        json_schema_extra={"x-figure": "skills", "propertyNames": {"examples": list(EP2_SKILL_APTITUDE)}},
    ),
]
MOVEMENT_SYSTEMS = (
    "Walker",
    "Thrust Vector (gas jet)",
    "Wheeled",
    "Tracked",
    "Hopper",
    "Hover",
    "Rotor",
    "Winged",
    "Snake",
    "Submarine",
)


class Armor(Model):
    """Armor Value."""

    energy: Annotated[Count, about("Energy AV", "Against energy damage.")] = 0
    kinetic: Annotated[Count, about("Kinetic AV", "Against kinetic damage.")] = 0


class Pools(Model):
    """Points to spend."""

    insight: Annotated[Count, about("Insight", "For mental tests.")] = 0
    moxie: Annotated[Count, about("Moxie", "For social tests.")] = 0
    vigor: Annotated[Count, about("Vigor", "For physical tests.")] = 0
    flex: Annotated[Count, about("Flex", "For any test.")] = 0


class Aptitudes(Model):
    """The six aptitudes."""

    cog: Annotated[Aptitude | None, about("COG", "Cognition.")] = None
    int: Annotated[Aptitude | None, about("INT", "Intuition.")] = None
    ref: Annotated[Aptitude | None, about("REF", "Reflexes.")] = None
    sav: Annotated[Aptitude | None, about("SAV", "Savvy.")] = None
    som: Annotated[Aptitude | None, about("SOM", "Somatics.")] = None
    wil: Annotated[Aptitude | None, about("WIL", "Willpower.")] = None


class Movement(Model):
    """A way of getting about."""

    system: Annotated[Line | None, about("Movement system", "Such as Walker.", examples=list(MOVEMENT_SYSTEMS))] = None
    base: Annotated[Count, about("Base", "Meters in an ordinary move.")] = 0
    full: Annotated[Count, about("Full", "Meters in a full move.")] = 0


class Weapon(Model):
    """An Eclipse Phase attack."""

    title: Annotated[Line | None, about("Weapon", "Its name.")] = None
    skill: Annotated[Line, about("Skill", "What the ego rolls.", examples=["guns", "melee", "athletics"])] = "guns"
    dice: Annotated[DiceText | None, about("Damage Value", "Such as 2d10 + 2.")] = None
    type: Annotated[Literal["kinetic", "energy"], about("Type", "Which armor stops it.")] = "kinetic"
    armor_piercing: Annotated[bool, about("Armor-piercing", "It halves armor.")] = False
    ignores_armor: Annotated[bool, about("Ignores armor", "Armor does nothing against it.")] = False
    range_meters: Annotated[Count | None, about("Range", "In meters. None for melee.")] = None
    firing_modes: Annotated[Line | None, about("Firing modes", "Such as SA/BF/FA.")] = None
    ammo: Annotated[Ammo | None, about("Ammo", "Shots in a load. 45 + 1 is 46.")] = None
    traits: Annotated[
        Line | None,
        about(
            "Traits",
            "With commas between. Blinding, Centered Blast, Cone, Entangling, Knockdown, Long, Reach, Shock, Steady "
            "and Stun are played.",
        ),
    ] = None
    area: Annotated[Area | None, about("Area", "It strikes everyone there.")] = None
    outcomes: Outcomes = ()
    notes: Annotated[Prose | None, about("Notes", "Anything else about it.")] = None


class Ep2(Model):
    """Figures for an Eclipse Phase character that is no flexbot."""

    morph: Annotated[Literal["biomorph", "synthmorph"], about("Morph", "Death Rating is 1.5 × or 2 × Durability.")] = (
        "biomorph"
    )
    durability: Annotated[Positive | None, about("Durability", "Damage that puts it out.")] = None
    armor: Annotated[Armor | None, about("Armor", "Energy and kinetic.")] = None
    initiative: Annotated[Bonus | None, about("Initiative", "(Intuition + Reflexes) ÷ 5 unless given here.")] = None
    aptitudes: Annotated[Aptitudes, about("Aptitudes", "The six aptitudes.")] = Field(default_factory=Aptitudes)
    skills: Annotated[Skills, about("Skills", "Totals, with the aptitude included.")] = {}
    pools: Annotated[Pools | None, about("Pools", "Points to spend.")] = None
    movement: Annotated[tuple[Movement, ...], some("Movement", "How it gets about.")] = ()
    weapons: Annotated[tuple[Weapon, ...], some("Weapons", "Its attacks.")] = ()
    ware: Annotated[tuple[Line, ...], some("Ware", "Implants and fittings.")] = ()
