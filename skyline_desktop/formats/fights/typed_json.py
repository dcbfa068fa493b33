"""Reads JSON that a person has typed into the engine's records, and says in plain words what does not fit."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as shapes

from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.reading.documents import path_text
from skyline_desktop.statblocks.reading.typed import field_name, is_percentage, typed_number, typed_truth
from skyline_desktop.statblocks.schema import FieldPath

_NOUNS: dict[type, str] = {
    shapes.IntType: "a whole number",
    shapes.CustomType: "a whole number",
    shapes.FloatType: "a number",
    shapes.BoolType: "true or false",
    shapes.StrType: "text",
    shapes.VarTupleType: "a list",
    shapes.ListType: "a list",
    shapes.DictType: "a group of fields in { }",
    shapes.StructType: "a group of fields in { }",
}
_MISFIT = object()


class FieldError(SkylineError):
    """A value is not what its place calls for."""


def converted(value: object, wanted: Any, dec_hook: Callable[[type, Any], Any] | None = None) -> Any:
    """``value`` as the type ``wanted``, whatever its letter case and however its numbers are written."""
    return msgspec.convert(_meant(value, _shape_of(wanted), ()), wanted, dec_hook=dec_hook)


@cache
def _shape_of(wanted: Any) -> shapes.Type:
    return shapes.type_info(wanted)


def _meant(value: object, shape: shapes.Type, path: FieldPath) -> Any:
    choices = shape.types if isinstance(shape, shapes.UnionType) else (shape,)
    records = [each for each in choices if isinstance(each, shapes.StructType)]
    if records and isinstance(value, dict):
        return _record(value, records, path)
    # Text comes last, so that "12" is a number wherever a number will do.
    for choice in sorted(choices, key=lambda each: isinstance(each, shapes.StrType)):
        if (fitted := _fitted(value, choice, path)) is not _MISFIT:
            return fitted
    lone = next((each for each in choices if isinstance(each, shapes.VarTupleType)), None)
    if lone and isinstance(value, str | int):
        return [_meant(value, lone.item_type, path)]
    nouns = dict.fromkeys(_noun(each) for each in choices if not isinstance(each, shapes.NoneType))
    raise FieldError(f"{_place(path)} should be {listing(nouns, 'or')}, not {_shown(value)}.")


def _fitted(value: object, shape: shapes.Type, path: FieldPath) -> Any:
    match shape, value:
        case (shapes.AnyType(), _) | (shapes.NoneType(), None) | (shapes.StrType(), str()):
            return value
        case shapes.StrType(), int() if type(value) is int:
            return str(value)
        case shapes.BoolType(), int() | str():
            return _MISFIT if (truth := typed_truth(value)) is None else truth
        case shapes.LiteralType(), str():
            return field_name(value) if field_name(value) in shape.values else _MISFIT
        case shapes.IntType() | shapes.FloatType(), str() if is_percentage(value):
            return _MISFIT
        case shapes.IntType() | shapes.CustomType(), _:
            return _whole(value, shape, path)
        case shapes.FloatType(), _:
            return _MISFIT if (number := typed_number(value)) is None else float(number)
        case shapes.ListType() | shapes.VarTupleType(), list():
            return [_meant(item, shape.item_type, (*path, at)) for at, item in enumerate(value)]
        case shapes.TupleType(), list() if len(value) == len(shape.item_types):
            return [_meant(value[at], each, (*path, at)) for at, each in enumerate(shape.item_types)]
        case shapes.DictType(key_type=shapes.LiteralType()), dict():
            keys = [_meant(key, shape.key_type, (*path, key)) for key in value]
            return {
                key: _meant(item, shape.value_type, (*path, key))
                for key, item in zip(keys, value.values(), strict=True)
            }
        case shapes.DictType(), dict():
            return {key: _meant(item, shape.value_type, (*path, key)) for key, item in value.items()}
    return _MISFIT


def _whole(value: object, shape: shapes.Type, path: FieldPath) -> Any:
    number = value if type(value) is int else typed_number(value)
    if number is None or number.denominator != 1:
        return _MISFIT
    least, most = (shape.ge, shape.le) if isinstance(shape, shapes.IntType) else (None, None)
    if least is not None and number < least:
        raise FieldError(f"{_place(path)} should be at least {least}.")
    if abs(int(number)) > (most or 2**64):
        raise FieldError(f"{_place(path)} is too large.")
    return int(number)


def _record(value: dict[str, Any], choices: list[shapes.StructType], path: FieldPath) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, item in value.items():
        if field_name(key) in given:
            raise FieldError(f"{_place((*path, field_name(key)))} is given twice. Keep one.")
        given[field_name(key)] = item
    shape, meant = choices[0], {}
    if tag_field := shape.tag_field:
        tagged = {str(each.tag): each for each in choices}
        word = given.pop(tag_field, None)
        if (tag := field_name(str(word))) not in tagged:
            fault = "is missing" if word is None else f"can't be {_shown(word)}"
            raise FieldError(f"{_place((*path, tag_field))} {fault}. It should be {listing(tagged, 'or')}.")
        shape, meant = tagged[tag], {tag_field: tag}
    for field in shape.fields:
        if field.name in given and ((item := given.pop(field.name)) is not None or field.required):
            meant[field.name] = _meant(item, field.type, (*path, field.name))
    # In a script an unknown field is a slip of the keys, and to pass over it would change the fight.
    unknown = [key for key in given if key != "comment" and not key.startswith(("_", "$"))]
    if unknown and shape.forbid_unknown_fields:
        names = [field.name for field in shape.fields]
        if close := get_close_matches(unknown[0][:60], names, 1):
            hint = f" Did you mean “{close[0]}”?"
        else:
            hint = f" There are {listing(names)}." if names else ""
        raise FieldError(f"There is no field {_place((*path, unknown[0]))}.{hint}")
    for field in shape.fields:
        if field.required and field.name not in meant:
            raise FieldError(f"{_place((*path, field.name))} is missing.")
    return meant


def _noun(shape: shapes.Type) -> str:
    if isinstance(shape, shapes.LiteralType):
        return listing(map(str, shape.values), "or")
    return f"a list of {len(shape.item_types)}" if isinstance(shape, shapes.TupleType) else _NOUNS[type(shape)]


def _place(path: FieldPath) -> str:
    return f"“{path_text(path)[:120]}”" if path else "It"


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return f"a list of {len(value)}" if isinstance(value, list) else "a group of fields"
    return f"“{value[:60]}”" if isinstance(value, str) else msgspec.json.encode(value).decode()[:60]
