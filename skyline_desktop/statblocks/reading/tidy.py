"""Reads a stat block as people type it, and puts its fields in a stable order.

What can't be understood is left as it is, for validation to name.
"""

import re
from fractions import Fraction
from typing import Any

from skyline_desktop import limits
from skyline_desktop.dice import MINUS_SIGNS, try_dice
from skyline_desktop.statblocks.reading.typed import (
    field_name,
    is_percentage,
    typed_challenge,
    typed_number,
    typed_truth,
)
from skyline_desktop.statblocks.schema import Schema, child
from skyline_desktop.statblocks.vocabulary import ABILITIES, damage_type, multiplier_json

# As the books print them: "Recharge 5–6" is 5, and a magazine of "45 + 1" holds 46.
_NOTATIONS = {
    "recharge": re.compile(r"\(?(?:recharge\s*)?([2-6])\s*(?:(?:-|to)\s*6|\+)?\)?", re.IGNORECASE),
    "ammo": re.compile(r"([0-9]{1,6})\s*\+\s*([0-9]{1,2})"),
}
_IN_FEET = re.compile(r"(?:ft\.?|feet)\s*$", re.IGNORECASE)
_ABILITY_BY_NAME = {name.lower(): short for short, name in ABILITIES.items()}


def tidy(value: Any, schema: Schema) -> Any:
    """``value`` in the form that ``schema`` (from ``schema.expanded``) asks for, wherever that is plain to see."""
    wanted = schema.get("type")
    if wanted == "integer" and type(value) is int:
        return value
    if isinstance(value, dict):
        return _tidy_object(value, schema) if wanted == "object" else value
    figure = schema.get("x-figure")
    if wanted == "string" and type(value) is str and figure != "challenge":
        return _tidy_text(value, schema)
    if wanted == "array":
        items = _as_list(value, schema["items"]) if isinstance(value, str) else value
        return [tidy(item, schema["items"]) for item in items] if isinstance(items, list) else value
    if figure == "prose" and isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    if figure == "challenge":
        return typed_challenge(value) or value
    if figure == "multiplier" or wanted in ("integer", "number"):
        return _tidy_number(value, schema)
    if wanted == "boolean" and (truth := typed_truth(value)) is not None:
        return truth
    if wanted == "string" and isinstance(value, str | int | float) and not isinstance(value, bool):
        return _tidy_text(str(value), schema)
    return value


def _as_list(text: str, item: Schema) -> object:
    """Where the items are known words, such as damage types, "fire, cold" is two of them."""
    if item.get("type") != "string":
        return text
    words = text.split(",", limits.LIST_ITEMS) if "examples" in item else [text]
    return [word.strip() for word in words if word.strip()]


def _tidy_number(value: object, schema: Schema) -> object:
    if isinstance(value, str) and (notation := _NOTATIONS.get(schema.get("x-figure", ""))):
        printed = notation.fullmatch(value.strip().translate(MINUS_SIGNS))
        if printed:
            return sum(int(figure) for figure in printed.groups("0"))
    number = value if type(value) is int else typed_number(value)
    if not isinstance(number, Fraction):
        return value
    figure = schema.get("x-figure")
    # Feet are not meters.
    if isinstance(value, str) and figure != "feet" and _IN_FEET.search(value):
        return value
    if is_percentage(value) and figure != "percent":
        if figure != "multiplier":
            return value
        number /= 100
    if schema["type"] == "integer":
        return number.numerator if number.denominator == 1 else value
    if isinstance(value, float):
        return value
    if figure != "multiplier":
        return float(number)
    written = multiplier_json(number)
    return float(number) if isinstance(written, str) and not re.search(schema["pattern"], written) else written


def _tidy_text(text: str, schema: Schema) -> str:
    figure = schema.get("x-figure")
    choices = schema.get("enum") or ([schema["const"]] if "const" in schema else None)
    if choices:
        if text in choices:
            return text
        folded = field_name(text)
        return next((choice for choice in choices if choice in (folded, _ABILITY_BY_NAME.get(folded))), text)
    if figure == "dice":
        spaced = str(try_dice(text) or text)
        return spaced if len(spaced) <= limits.ENTRY_CHARACTERS else text
    if figure == "damage-type":
        return damage_type(text) if text.strip() else text
    if "examples" not in schema or text in schema["examples"]:
        return text
    folded = text.strip().casefold()
    return next((example for example in schema["examples"] if example.casefold() == folded), text)


def _tidy_object(value: dict[str, Any], schema: Schema) -> dict[str, Any]:
    known: dict[str, Schema] = schema.get("properties", {})
    figure = schema.get("x-figure")
    if not known and not figure:
        return value
    tidied: dict[str, Any] = {}
    for key, item in value.items():
        name = key if key in known else _usual_name(key, known, figure)
        # Two spellings of one key are ambiguous: both stay, and validation says so.
        if name != key and (name in value or name in tidied):
            name = key
        inner = known.get(name) or child(schema, name)
        if item is not None or not inner:
            tidied[name] = tidy(item, inner)
    order = dict.fromkeys(filter(tidied.__contains__, ("$schema", *known)))
    return order | tidied


def _usual_name(key: str, known: dict[str, Schema], figure: str | None) -> str:
    if figure == "multipliers":
        return damage_type(key)
    if figure == "skills":
        return key.strip().lower()
    folded = field_name(key)
    return next((name for name in (folded, _ABILITY_BY_NAME.get(folded, "")) if name in known), key)
