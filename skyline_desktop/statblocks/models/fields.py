"""The base model and the kinds of value that every stat block is made of.

Every field may be absent, because a draft with gaps is still a stat block. ``x-figure`` marks values that people
type in several ways; ``tidy`` and the editor's forms both go by it. ``x-refers`` marks those that name something
else in the stat block, which ``references`` finds.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, WithJsonSchema

from skyline_desktop import limits
from skyline_desktop.dice import DiceError, parse_dice
from skyline_desktop.statblocks.vocabulary import (
    CHALLENGE_XP,
    DAMAGE_TYPES,
    FORMAT_VERSION,
    multiplier_json,
    single_spaced,
)


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True, allow_inf_nan=False)


def about(title: str, description: str, **more: Any) -> Any:
    """A field's label and help, for forms and for a text editor's completion."""
    return Field(title=title, description=description, **more)


def some(title: str, description: str, most: int = limits.LIST_ITEMS) -> Any:
    return about(title, description, max_length=most)


def _figure(name: str) -> Any:
    return Field(json_schema_extra={"x-figure": name})


def _dice(text: str) -> str:
    try:
        parse_dice(text)
    except DiceError as error:
        raise ValueError(str(error)) from None
    return text


def _multiplier(value: object) -> Fraction:
    # An exponent would let a short string ask for a huge number.
    typed_exponent = isinstance(value, str) and ("e" in value.lower() or len(value) > 20)
    return _factor("-1" if typed_exponent else str(value))


@lru_cache(maxsize=256)
def _factor(text: str) -> Fraction:
    try:
        factor = Fraction(text)
    except (ValueError, ZeroDivisionError):
        factor = Fraction(-1)
    if not 0 <= factor <= limits.MULTIPLIER:
        raise ValueError(f"A multiplier is a number from 0 to {limits.MULTIPLIER:,}, or a fraction such as 1/3.")
    return factor.limit_denominator(10_000)


LARGEST_BONUS = 1000

Count = Annotated[int, Field(strict=True, ge=0, le=limits.FIGURE)]
Positive = Annotated[int, Field(strict=True, ge=1, le=limits.FIGURE)]
Feet = Annotated[Count, _figure("feet")]
Percent = Annotated[int, Field(strict=True, ge=0, le=100), _figure("percent")]
Bonus = Annotated[int, Field(strict=True, ge=-LARGEST_BONUS, le=LARGEST_BONUS), _figure("bonus")]
Id = Annotated[str, Field(min_length=1, max_length=limits.ID_CHARACTERS), _figure("id")]
PartId = Annotated[Id, Field(json_schema_extra={"x-figure": "id", "x-refers": "parts"})]
ActionId = Annotated[Id, Field(json_schema_extra={"x-figure": "id", "x-refers": "actions"})]
Line = Annotated[str, Field(max_length=limits.LINE_CHARACTERS)]
Prose = Annotated[str, Field(max_length=limits.PROSE_CHARACTERS), _figure("prose")]
DiceText = Annotated[str, AfterValidator(_dice), _figure("dice")]
DamageType = Annotated[str, Field(min_length=1, max_length=100, examples=list(DAMAGE_TYPES)), _figure("damage-type")]
Challenge = Annotated[
    str, Field(pattern=r"^(1/8|1/4|1/2|[0-9]|[12][0-9]|30)$", examples=list(CHALLENGE_XP)), _figure("challenge")
]
Multiplier = Annotated[
    Fraction,
    PlainValidator(_multiplier),
    PlainSerializer(multiplier_json),
    WithJsonSchema(
        {
            "type": ["number", "string"],
            "minimum": 0,
            "maximum": limits.MULTIPLIER,
            "pattern": "^[0-9]{1,4}/[1-9][0-9]{0,3}$",
            "x-figure": "multiplier",
        }
    ),
]
Multipliers = Annotated[dict[str, Multiplier], Field(max_length=limits.TABLE_ENTRIES), _figure("multipliers")]


class Link(Model):
    """Something to read elsewhere. The app shows the address and never opens it."""

    title: Annotated[Line | None, about("Title", "What the link leads to.")] = None
    url: Annotated[Line | None, about("Address", "Its web address.")] = None


class Identity(Model):
    """What every stat block starts with."""

    kind: str
    format_version: Annotated[Literal[1, 2], about("Format version", "The version of this file format.")] = (
        FORMAT_VERSION
    )
    id: Annotated[Id | None, about("Id", "A short name that stays the same when the title changes.")] = None
    title: Annotated[Line | None, about("Title", "What it is called at the table.")] = None
    plural: Annotated[Line | None, about("Plural", "What several are called, if not the title with an s.")] = None
    tags: Annotated[tuple[Line, ...], some("Tags", "Words to find it by in the library.")] = ()
    description: Annotated[Prose | None, about("Description", "What it is and how it behaves.")] = None
    notes: Annotated[Prose | None, about("Notes", "For the GM.")] = None
    credit: Annotated[Prose | None, about("Credit", "Whose figures these are, and under what licence.")] = None
    links: Annotated[tuple[Link, ...], some("Links", "Further reading.")] = ()
    language: Annotated[Line | None, about("Language", "The language of its text, such as en-US.")] = None
    foreign: Annotated[
        dict[str, Any],
        about("Kept from other formats", "By format: what an imported file held that has no field here."),
    ] = {}

    @property
    def name(self) -> str:
        return single_spaced(self.title or "") or self.id or f"Untitled {self.kind}"
