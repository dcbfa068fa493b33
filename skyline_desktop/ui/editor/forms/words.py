"""Turns values into the text that a field shows, and typed text into values."""

import csv
import json
from typing import Any

from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import Schema
from skyline_desktop.statblocks.vocabulary import ABILITIES, ALL_TYPES, DAMAGE_TYPES, signed
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import text_at

_CHOICE_WORDS = ABILITIES | {"control": "In control"}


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
    if figure == "bonus" and isinstance(value, int):
        return signed(value)
    if not isinstance(value, str):
        return f"{value}{ {'percent': '%', 'feet': ' ft', 'multiplier': '×'}.get(str(figure), '') }"
    return value


def typed(text: str, schema: Schema) -> Any:
    """What can't be understood is kept as typed, for validation to name."""
    if not text.strip():
        return None
    if schema.get("type") == "array":
        (words,) = csv.reader([" ".join(text.splitlines())], skipinitialspace=True)
        return tidy([word.strip() for word in words if word.strip()], schema) or None
    return text if schema.get("x-figure") == "prose" else tidy(text.strip(), schema)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"' if "," in word or word.startswith('"') else word


def choices(place: Place) -> dict[str, str] | None:
    """The values that a field is limited to, with their names; None where it takes any."""
    block = place.edited.block
    match place.path:
        case ("egos", _, "module"):
            return {module.id: module.title for module in place.edited.fallbacks.modules if module.id}
        case (*owner, "actions", _, "needs") if isinstance(block, Machine):
            parts = list(block.components)
            if owner and int(owner[1]) < len(block.variants):
                parts += [part for part in block.variants[int(owner[1])].components if part.title]
            return {part.id: part.name for part in parts if part.id and part.kind != "body"}
        case (*_, "needs"):
            return {}
    return {choice: choice_word(choice) for choice in place.schema["enum"]} if "enum" in place.schema else None


def suggestions(place: Place) -> list[str]:
    """Usual values for a field that takes any."""
    schema, path = place.schema, place.path
    if path[-1] == "removed_ware":
        stock = catalogue().get(text_at(place.edited.document, *path[:-1], "catalogue"))
        return list(stock.ware) if stock else []
    if path[-1] == "ware":
        return sorted({ware for module in catalogue().values() for ware in module.ware})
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
