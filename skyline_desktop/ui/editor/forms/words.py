"""Turns values into the text that a field shows, and typed text into values."""

import csv
import json
import re
from typing import Any

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.references import form_of, list_name, states_given
from skyline_desktop.statblocks.schema import Schema
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    ALL_TYPES,
    CONDITIONS,
    DAMAGE_TYPES,
    feet_of,
    meters_of,
    signed,
)
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import text_at

_METERS = re.compile(r"([0-9]{1,6}) ?(?:m|meters?|metres?)?", re.IGNORECASE)
_CHOICE_WORDS = ABILITIES | {"control": "In control"}
_KINDS_OF_STEP = ("action", "bonus_action")


def choice_word(choice: object) -> str:
    return _CHOICE_WORDS.get(str(choice)) or str(choice).replace("_", " ").capitalize()


def shown(value: object, schema: Schema) -> str:
    figure = schema.get("x-figure")
    if value is None:
        return ""
    if isinstance(value, list) and schema.get("type") == "array":
        return ", ".join(_quoted(shown(item, schema["items"])) for item in value)
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    if value in schema.get("enum", ()):
        return choice_word(value)
    if figure == "recharge" and value in (2, 3, 4, 5):
        return f"{value}–6"
    if figure == "meters" and isinstance(value, int):
        return f"{meters_of(value)} m"
    if figure == "bonus" and isinstance(value, int):
        return signed(value)
    if not isinstance(value, str):
        return f"{value}{ {'percent': '%', 'feet': ' ft', 'multiplier': '×'}.get(str(figure), '') }"
    return value


def typed(text: str, schema: Schema) -> Any:
    """What can't be understood is kept as typed, for validation to name."""
    if not text.strip():
        return None
    if schema.get("x-figure") == "meters":
        # Eclipse Phase is played in meters, and files hold feet.
        meters = _METERS.fullmatch(text.strip())
        return feet_of(int(meters[1])) if meters else tidy(text.strip(), schema | {"x-figure": "feet"})
    if schema.get("type") == "array":
        (words,) = csv.reader([" ".join(text.splitlines())], skipinitialspace=True)
        return tidy([word.strip() for word in words if word.strip()], schema) or None
    return text if schema.get("x-figure") == "prose" else tidy(text.strip(), schema)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"' if "," in word or word.startswith('"') else word


def choices(place: Place) -> dict[str, str] | None:
    """The values that a field is limited to, with their names; None where it takes any."""
    target = place.schema.get("items", place.schema).get("x-refers")
    if target in ("parts", "actions"):
        return _nameable(place, target)
    return {choice: choice_word(choice) for choice in place.schema["enum"]} if "enum" in place.schema else None


def _nameable(place: Place, target: str) -> dict[str, str]:
    """The parts or actions that this field can name."""
    block, path = place.edited.block, place.path
    if isinstance(block, Flexbot) and target == "parts":
        return {module.id: module.title for module in place.edited.fallbacks.modules if module.id}
    field, form = list_name(place.edited.document, target), form_of(path)
    listed = list(getattr(block, field, ()))
    if form and isinstance(block, Machine) and len(path) > 3 and int(form[1]) < len(block.variants):
        variant = block.variants[int(form[1])]
        listed = [each for each in listed if each.id not in getattr(variant, f"without_{field}")]
        known = {each.id for each in listed}
        listed += [each for each in getattr(variant, field) if each.title or each.id not in known]
    if path[-1] == "without_explosions":
        listed = [part for part in listed if part.explosion]
    elif target == "parts" and (path[-1] != "parts" or path[-2] == "cover"):
        listed = [part for part in listed if part.kind != "body"]
    named = place.value if isinstance(place.value, list) else [place.value]
    if "sequence" in path:
        listed = [action for action in listed if action.kind in _KINDS_OF_STEP or action.id in named]
    # Nothing uses or covers itself, but an action can be set off by its own use.
    owner = path[: len(form) + 2]
    own = text_at(place.edited.document, *owner, "id") if field in owner and "trigger" not in path else None
    return {each.id: each.name for each in listed if each.id and (each.id != own or own in named)}


def suggestions(place: Place) -> list[str]:
    """Usual values for a field that takes any."""
    schema, path = place.schema, place.path
    if path[-1] == "removed_ware":
        stock = catalogue().get(text_at(place.edited.document, *path[:-1], "catalogue"))
        return list(stock.ware) if stock else []
    if path[-1] == "ware":
        return sorted({ware for module in catalogue().values() for ware in module.ware})
    if schema.get("x-refers") == "states" or path[-2:] == ("effect", "title"):
        games = systems_of(place.edited.block) or ("5e",)
        own = states_given(place.edited.document) if "x-refers" in schema else []
        return list(dict.fromkeys([*own, *CONDITIONS[games[0]]]))
    if path[-2:] == ("arrival", "block"):
        return sorted(file.name.partition(".")[0] for file in BESTIARY.glob("*.json"))
    return list(schema.get("items", schema).get("examples", ()))


def key_schema(mapping: Schema) -> Schema:
    """For the names in a table of multipliers or of skills."""
    if mapping["x-figure"] == "multipliers":
        return {
            "title": "Damage type",
            "type": "string",
            "x-figure": "damage-type",
            "examples": [ALL_TYPES, *DAMAGE_TYPES],
        }
    return {"title": "Skill", "type": "string", "examples": mapping["propertyNames"]["examples"]}
