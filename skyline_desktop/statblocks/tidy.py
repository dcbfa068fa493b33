"""Reads a stat block as people type it, and puts its fields in a stable order.

What can't be understood is left as it is, for validation to name.
"""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from skyline_desktop.dice import MINUS_SIGNS, try_dice
from skyline_desktop.statblocks.schema import Schema, child
from skyline_desktop.statblocks.vocabulary import ABILITIES, CHALLENGE_XP, damage_type, multiplier_json

_UNITS = re.compile(r"^(?:[×x*]|cr|dc|ac)\s*|\s*(?:[×x*%°]|ft\.?|feet|hp|xp)$", re.IGNORECASE)
_NUMBER = re.compile(
    r"([+-]?)\s*(?:(?:([0-9]{1,9})\s+)?([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})|([0-9]{1,12}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}))"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_ABILITY_BY_NAME = {name.lower(): short for short, name in ABILITIES.items()}


def typed_number(value: object) -> Fraction | None:
    """A figure as the rules print it: 25%, 2×, ½, 1/3, −2, 30 ft., 1,100."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if not isinstance(value, str):
        return Fraction(str(value)) if abs(value) < 1e15 else None
    if len(value) > 60:
        return None
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", value)
    text = _UNITS.sub(
        "", unicodedata.normalize("NFKC", spaced).replace("⁄", "/").translate(MINUS_SIGNS).strip()
    ).strip()
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    parts = _NUMBER.fullmatch(text)
    if parts is None:
        return None
    sign, whole, numerator, denominator, decimal = parts.groups()
    number = Fraction(decimal) if decimal else int(whole or 0) + Fraction(int(numerator), int(denominator))
    return -number if sign == "-" else number


def typed_challenge(value: object) -> str | None:
    rating = str(typed_number(value))
    return rating if rating in CHALLENGE_XP else None


def tidy(value: Any, schema: Schema) -> Any:
    """``value`` in the form that ``schema`` (from ``schema.expanded``) asks for, wherever that is plain to see."""
    figure, wanted = schema.get("x-figure"), schema.get("type")
    if isinstance(value, dict):
        return _tidy_object(value, schema) if wanted == "object" else value
    if wanted == "array":
        items = [value] if isinstance(value, str) and schema["items"].get("type") == "string" else value
        return [tidy(item, schema["items"]) for item in items] if isinstance(items, list) else value
    if figure == "prose" and isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    if figure == "challenge":
        return typed_challenge(value) or value
    if figure == "multiplier" or wanted in ("integer", "number"):
        return _tidy_number(value, schema)
    if wanted == "boolean" and isinstance(value, str):
        return _BOOLEANS.get(value.strip().lower(), value)
    if wanted == "string" and isinstance(value, str | int | float) and not isinstance(value, bool):
        return _tidy_text(str(value), schema)
    return value


def _tidy_number(value: object, schema: Schema) -> object:
    number = value if type(value) is int else typed_number(value)
    if not isinstance(number, Fraction):
        return value
    figure = schema.get("x-figure")
    if isinstance(value, str) and value.rstrip().endswith("%") and figure != "percent":
        if figure != "multiplier":
            return value
        number /= 100
    if schema["type"] == "integer":
        return number.numerator if number.denominator == 1 else value
    if isinstance(value, float):
        return value
    return multiplier_json(number) if figure == "multiplier" else float(number)


def _tidy_text(text: str, schema: Schema) -> str:
    figure = schema.get("x-figure")
    choices = schema.get("enum") or ([schema["const"]] if "const" in schema else None)
    if choices:
        folded = re.sub(r"[\s-]+", "_", text.strip().lower())
        return next((choice for choice in choices if choice in (folded, _ABILITY_BY_NAME.get(folded))), text)
    if figure == "dice":
        return str(try_dice(text) or text)
    if figure == "damage-type":
        return damage_type(text) if text.strip() else text
    folded = text.strip().casefold()
    return next((example for example in schema.get("examples", ()) if example.casefold() == folded), text)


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
        inner = child(schema, name)
        if item is not None or not inner:
            tidied[name] = tidy(item, inner)
    first = ["$schema", *known]
    return {name: tidied[name] for name in first if name in tidied} | tidied


def _usual_name(key: str, known: dict[str, Schema], figure: str | None) -> str:
    if figure == "multipliers":
        return damage_type(key)
    folded = key.strip().lower()
    return folded if figure == "skills" or folded in known else key
