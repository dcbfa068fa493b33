"""Finds a stat block's problems: against the published schema, then across fields."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry

from skyline_desktop.dice import DiceError, parse_dice
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.blocks import salvage_block
from skyline_desktop.statblocks.checks import check_block
from skyline_desktop.statblocks.problems import SEVERITIES, Problem, describe
from skyline_desktop.statblocks.schema import FieldPath, Schema, child, expanded
from skyline_desktop.statblocks.vocabulary import Document, damage_type

_TYPE_WORDS = {
    "integer": "a whole number", "number": "a number", "string": "text", "boolean": "true or false",
    "array": "a list", "object": "a group of fields",
}  # fmt: skip


def find_problems(document: Document) -> list[Problem]:
    """Errors, then gaps, then hints, for a document from ``documents.as_document``."""
    kind = document["kind"]
    faults = {tuple(error.absolute_path): _in_words(error) for error in _validator(kind).iter_errors(document)}
    found = [Problem("error", path, message) for path, message in faults.items()]
    found += _beyond_the_schema(document, expanded(kind), ())
    # A faulty value reads as absent to the later checks; saying so again would only be noise.
    faulty = {problem.path for problem in found if problem.severity == "error"}
    found += [
        problem
        for problem in check_block(salvage_block(document))
        if not any(problem.path[:length] in faulty for length in range(1, len(problem.path) + 1))
    ]
    found.sort(key=lambda problem: SEVERITIES.index(problem.severity))
    return [problem._replace(message=f"{describe(document, problem.path)}: {problem.message}") for problem in found]


@cache
def _validator(kind: str) -> Draft202012Validator:
    # An empty registry, since the default one would fetch remote references.
    return Draft202012Validator(expanded(kind), registry=Registry())


def _in_words(error: ValidationError) -> str:
    rule: Any = error.validator_value
    figure = error.schema.get("x-figure") if isinstance(error.schema, dict) else None
    typed = f"“{str(error.instance)[:40]}”"
    if figure == "multiplier":
        return f"{typed} is no multiplier. Use a number from 0 to 1,000, or a fraction such as 1/3."
    if figure == "challenge":
        return f"{typed} is no challenge rating. Use 0, 1/8, 1/4, 1/2, or 1 to 30."
    match str(error.validator):
        case "type":
            return f"should be {_TYPE_WORDS[rule]}, not {typed}."
        case "enum":
            return f"should be {listing(map(str, rule), 'or')}, not {typed}."
        case "const":
            return f"should be {rule}."
        case "minimum":
            return f"should be at least {rule:,}."
        case "maximum":
            return f"should be at most {rule:,}."
        case "minLength":
            return "should not be empty."
        case "maxLength":
            return f"is longer than the limit of {rule:,} characters."
        case "maxItems" | "maxProperties":
            return f"has more than the limit of {rule:,} entries."
    return error.message


def _beyond_the_schema(value: object, schema: Schema, path: FieldPath) -> Iterator[Problem]:
    figure = schema.get("x-figure")
    if figure == "dice" and isinstance(value, str):
        try:
            parse_dice(value)
        except DiceError as error:
            yield Problem("error", path, str(error))
    elif isinstance(value, list) and "items" in schema:
        for position, item in enumerate(value):
            yield from _beyond_the_schema(item, schema["items"], (*path, position))
    elif isinstance(value, dict) and (figure or "properties" in schema):
        spellings: dict[str, str] = {}
        for key, item in value.items():
            first = spellings.setdefault(damage_type(key) if figure == "multipliers" else key.strip().lower(), key)
            if first != key:
                yield Problem("error", (*path, key), f"“{first}” and “{key}” are the same thing. Keep one.")
            elif inner := child(schema, key):
                yield from _beyond_the_schema(item, inner, (*path, key))
            elif key != "$schema":
                likely = get_close_matches(key[:40].lower(), schema.get("properties", ()), n=1)
                advice = f" Did you mean “{likely[0]}”?" if likely else ""
                yield Problem("hint", (*path, key), f"is not a known field. It is kept, and has no effect.{advice}")
