"""Finds a stat block's problems: against the published schema, then across fields."""

import json
import re
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import pydantic

from skyline_desktop import limits
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.modules import module_figures
from skyline_desktop.statblocks.models.blocks import MODELS, cause_of, salvage_block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.schema import FieldPath, Schema, child, expanded
from skyline_desktop.statblocks.validation.checks import check_block
from skyline_desktop.statblocks.validation.links import check_links
from skyline_desktop.statblocks.validation.problems import SEVERITIES, Problem, describe
from skyline_desktop.statblocks.vocabulary import Document, damage_type

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_JSON_TYPES: dict[type, str] = {str: "string", int: "integer", float: "number", bool: "boolean"}
_TYPE_WORDS = {
    "integer": "a whole number", "number": "a number", "string": "text", "boolean": "true or false",
    "array": "a list", "object": "a group of fields",
}  # fmt: skip


def find_problems(document: Document) -> list[Problem]:
    """Errors, then gaps, then hints, for a document from ``documents.as_document``."""
    kind = document["kind"]
    walk = _Walk()
    walk.visit(document, expanded(kind), ())
    try:
        block, faults = MODELS[kind].model_validate(document), {}
    except pydantic.ValidationError as error:
        block = salvage_block(document)
        faults = {fault["loc"]: cause_of(fault) for fault in error.errors(include_url=False)}
    # jsonschema takes some twenty times as long as the models, and has nothing to add where they and the walk agree.
    if faults or walk.lenient:
        errors = islice(_validator(kind).iter_errors(document), limits.PROBLEMS)
        faults |= {tuple(error.absolute_path): _in_words(error) for error in errors}
    found = [Problem("error", path, message) for path, message in faults.items()] + walk.problems
    # A faulty value reads as absent to the later checks; saying so again would only be noise.
    faulty = {problem.path for problem in found if problem.severity == "error"}
    found += [
        problem
        # With a whole list refused, all that refers to its items would seem wrong too.
        for problem in (
            ()
            if faulty & {("components",), ("modules",), ("actions",)}
            else chain(check_block(block), check_links(document, block))
        )
        if not any(problem.path[:length] in faulty for length in range(1, len(problem.path) + 1))
    ]
    found.sort(key=lambda problem: SEVERITIES.index(problem.severity))
    if len(found) > limits.PROBLEMS:
        rest = f"only its first {limits.PROBLEMS:,} problems are listed."
        found[limits.PROBLEMS :] = [Problem(found[limits.PROBLEMS].severity, (), rest)]
    modules = module_figures(block) if found and isinstance(block, Flexbot) else ()
    names: dict[FieldPath, str] = {("modules", row): module.title for row, module in enumerate(modules)}
    return [each._replace(message=f"{describe(document, each.path, names)}: {each.message}") for each in found]


@cache
def _validator(kind: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator
    from referencing import Registry

    # An empty registry, since the default one would fetch remote references.
    return Draft202012Validator(expanded(kind), registry=Registry())


def _as_typed(value: object) -> str:
    if isinstance(value, dict | list):
        return _TYPE_WORDS["object" if isinstance(value, dict) else "array"]
    return f"“{(value if isinstance(value, str) else json.dumps(value))[:40]}”"


def _in_words(error: "ValidationError") -> str:
    rule: Any = error.validator_value
    figure = error.schema.get("x-figure") if isinstance(error.schema, dict) else None
    typed = _as_typed(error.instance)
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


class _Walk:
    """Finds unknown fields and two spellings of one, which the schema allows."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.lenient = False
        """There is a value that the models may let pass and the schema may not."""
        self._unknown = 0

    def visit(self, value: object, schema: Schema, path: FieldPath) -> None:
        wanted = schema.get("type")
        if isinstance(value, list):
            for position, item in enumerate(value if "items" in schema else ()):
                self.visit(item, schema["items"], (*path, position))
        elif isinstance(value, dict):
            if "x-figure" in schema or "properties" in schema:
                self._visit_fields(value, schema, path)
        elif isinstance(value, str) and isinstance(wanted, list):
            self.lenient |= not re.search(schema["pattern"], value)
        elif _JSON_TYPES.get(type(value)) != wanted:
            self.lenient |= not (type(value) in (int, float) and "number" in (wanted or ""))

    def _visit_fields(self, fields: Document, schema: Schema, path: FieldPath) -> None:
        known = schema.get("properties", {})
        if not fields.keys() <= known.keys():
            self._check_names(fields, schema, path)
        for key, item in fields.items():
            inner = known.get(key) or child(schema, key)
            if inner and _JSON_TYPES.get(type(item), "") != inner.get("type"):
                self.visit(item, inner, (*path, key))

    def _check_names(self, fields: Document, schema: Schema, path: FieldPath) -> None:
        by_type = schema.get("x-figure") == "multipliers"
        spellings: dict[str, str] = {}
        for key in fields:
            first = spellings.setdefault(damage_type(key) if by_type else key.strip().lower(), key)
            if first != key:
                twice = f"“{first[:60]}” and “{key[:60]}” are the same thing. Keep one."
                self.problems.append(Problem("error", (*path, key), twice))
            elif key != "$schema" and not child(schema, key) and self._unknown <= limits.PROBLEMS:
                self._unknown += 1
                advice = _unknown_field(key[:40].lower(), tuple(schema.get("properties", ())))
                self.problems.append(Problem("hint", (*path, key), advice))


@lru_cache(maxsize=256)
def _unknown_field(key: str, known: tuple[str, ...]) -> str:
    advice = "".join(f" Did you mean “{likely}”?" for likely in get_close_matches(key, known, n=1))
    return f"is not a known field. It is kept, and has no effect.{advice}"
