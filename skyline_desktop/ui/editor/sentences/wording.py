"""Turns the rules that an action has in words into data, with the one reader of wording."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_action, with_reading
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import FieldPath, schema_at
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.edits import items_at, text_at, with_value

_SIDES: dict[System, str] = {"5e": "dnd5e", "cypher": "cypher"}
_FOR_ONE_GAME = ("outcomes", "modifiers")
LISTS_ADDED_TO = (*_FOR_ONE_GAME, "only_if")
# The reader is for rules, and this is far more than any ability's.
LONGEST_TEXT = 5_000


def as_data(action: Any, block: Document) -> Document | None:
    """The action with what its words mean as fields, and only the other words left. None if they add nothing.

    One with an error is not read until that is mended.
    """
    if not is_sound(action):
        return None
    worded = [system for system, side in _SIDES.items() if text_at(action, side, "text")]
    read = action
    for system in worded:
        # Where each game has words of its own, each keeps to what its words say.
        alone = worded == [_first_game(block)]
        read = _with_text_read(read, block, system, alone=alone, only_in=not alone)
    read = _with_description_read(read, block, alone=not worded)
    read = tidy(_with_shared_rows_joined(read), schema_at(block["kind"], ("actions", 0)))
    return None if _data_of(read) == _data_of(action) else read


def is_sound(action: Any) -> bool:
    try:
        Action.model_validate(action)
    except ValidationError:
        return False
    return True


def overrules(read: Document, action: Document) -> bool:
    """Whether taking its words as rules would change a figure that the action states."""
    after = figures_by_path(read)
    return any(after.get(path) != figure for path, figure in figures_by_path(action).items())


def figures_by_path(action: Document) -> dict[FieldPath, Any]:
    """All that it states besides its words, with dice in one spelling and no average that only repeats them."""
    return dict(_figures_in(_data_of(action), ()))


def _figures_in(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, Any]]:
    if isinstance(value, list):
        for row, each in enumerate(value):
            yield from _figures_in(each, (*path, row))
    elif isinstance(value, dict) and value:
        if dice := try_dice(text_at(value, "dice")):
            value = value | {"dice": str(dice)}
            if value.get("average") == dice.average:
                del value["average"]
        for name, each in value.items():
            yield from _figures_in(each, (*path, name))
    else:
        yield path, value


def _first_game(block: Document) -> System:
    return "cypher" if "cypher" in block and "dnd5e" not in block else "5e"


def _with_text_read(action: Document, block: Document, system: System, *, alone: bool, only_in: bool) -> Document:
    """Words that are an action's only ones may overrule its figures. Others are left as words where they disagree."""
    side = _SIDES[system]
    if len(text_at(action, side, "text")) > LONGEST_TEXT:
        return action
    reading = read_action(action, Names(block), system)
    fields = dict(reading.fields)
    if value_at(action, (side, "verbatim")):
        # Such text was read when it came, and has been followed since. It can only add what an older release missed.
        fields = {name: value for name, value in fields.items() if name not in action}
        if figures := reading.fields.get(side):
            fields[side] = figures | action[side]
    overruled = {
        name for name in fields.keys() - {side, *LISTS_ADDED_TO} if action.get(name, fields[name]) != fields[name]
    }
    if not fields or (overruled and not alone) or "sequence" in overruled or _would_not_run(action | fields):
        return action
    for name in _FOR_ONE_GAME if only_in else ():
        if name in fields:
            fields[name] = [row | {"only_in": system} for row in fields[name] if row not in items_at(action, (name,))]
    if only_in and "zone" in fields and "zone" not in action:
        fields["zone"] = fields["zone"] | {"only_in": system}
    read = with_reading(action, reading._replace(fields=fields), system)
    return {name: value for name, value in read.items() if value != [] and (name != side or value)}


def _would_not_run(action: Document) -> bool:
    """Words that were misread so must stay, or their rule would be lost."""
    if action.get("sequence"):
        return bool(value_at(action, ("dnd5e", "damage")))
    return action.get("kind") == "trait" and bool(action.get("outcomes")) and "trigger" not in action


def _with_description_read(action: Document, block: Document, *, alone: bool) -> Document:
    """It is for every game, and is read in the idiom of the block's first."""
    system = _first_game(block)
    side, description = _SIDES[system], text_at(action, "description")
    if not description or value_at(action, (side, "verbatim")):
        return action
    read = _with_text_read(with_value(action, (side, "text"), description), block, system, alone=alone, only_in=False)
    read = with_value(read, ("description",), value_at(read, (side, "text")))
    return with_value(read, (side, "text"), value_at(action, (side, "text")))


def _with_shared_rows_joined(action: Document) -> Document:
    """What both games' words say is stated once."""
    for name in _FOR_ONE_GAME:
        rows = items_at(action, (name,))
        for row in [row for row in rows if value_at(row, ("only_in",)) == "5e"]:
            if (twin := row | {"only_in": "cypher"}) in rows:
                rows[rows.index(row)] = with_value(row, ("only_in",), None)
                rows.remove(twin)
                action = action | {name: rows}
    return action


def _data_of(action: Document) -> Document:
    for steps in (("description",), ("dnd5e", "text"), ("cypher", "text")):
        action = with_value(action, steps, None)
    return {name: value for name, value in action.items() if value != [] and (name not in _SIDES.values() or value)}
