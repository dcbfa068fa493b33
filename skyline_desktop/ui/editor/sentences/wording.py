"""Turns the rules that an action has in words into data, with the one reader of wording."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import Reading, read_action, with_reading
from skyline_desktop.formats.sheet.abilities import action_rules
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.schema import FieldPath, schema_at
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.edits import items_at, text_at, with_value

_SIDES: dict[System, str] = {"5e": "dnd5e", "cypher": "cypher"}
_FOR_ONE_GAME = ("outcomes", "modifiers")
LISTS_ADDED_TO = (*_FOR_ONE_GAME, "only_if")
TEXT, VERBATIM = ("dnd5e", "text"), ("dnd5e", "verbatim")
_PRINTED_BESIDE_THE_TEXT = ("id", "title", "kind", "needs", "needs_mode", "recharge", "uses", "uses_per", "cost")
_TELLING = ("dice", "dc", "title")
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
    return None if _data_of(read) == _data_of(action) else _printed_as_typed(action, read, block) or read


def _printed_as_typed(action: Document, read: Document, block: Document) -> Document | None:
    """A sentence that is read only in part would print twice, as a rule and as words.

    The words print alone instead, as those of an imported one do, after the rules that the action had if they leave
    those out.
    """
    texts = [text for steps in (("description",), TEXT) if (text := text_at(action, *steps))]
    if "dnd5e" not in block or len(texts) != 1 or len(texts[0]) > LONGEST_TEXT:
        return None
    had = action_rules(salvage_block(block), Action.model_validate(action), "5e")
    return _with_only_text(read, texts[0], block) or _with_only_text(read, f"{had} {texts[0]}", block)


def _with_only_text(read: Document, text: str, block: Document) -> Document | None:
    """None unless the text states all the action's figures, and has a sentence that is read in part."""
    typed = with_value(with_value(with_value(read, ("description",), None), TEXT, text), VERBATIM, True)
    reading = read_action(typed, Names(block))
    said = printed_figures(tidy(reading.fields, schema_at(block["kind"], ("actions", 0))))
    # A new attack states its one target, which wording takes for granted.
    one_target = {("dnd5e", "targets"): 1}
    is_all_said = one_target | said == one_target | printed_figures(read)
    return typed if is_all_said and any(each.is_read_in_part for each in reading.leftovers) else None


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


def printed_figures(action: Document) -> dict[FieldPath, Any]:
    """Those that a 5E text has to state."""
    figures = figures_by_path(action)
    elsewhere = [path[:-1] for path, game in figures.items() if path[-1] == "only_in" and game != "5e"]
    return {
        path: figure
        for path, figure in figures.items()
        if path[0] not in _PRINTED_BESIDE_THE_TEXT
        and not {"cypher", "cypher_title", "only_in", "verbatim"}.intersection(path)
        and not any(path[: len(row)] == row for row in elsewhere)
    }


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
    elif path:
        yield path, value


def _first_game(block: Document) -> System:
    return "cypher" if "cypher" in block and "dnd5e" not in block else "5e"


def _with_text_read(action: Document, block: Document, system: System, *, alone: bool, only_in: bool) -> Document:
    """Words that are an action's only ones may overrule its figures. Others are left as words where they disagree."""
    side = _SIDES[system]
    if len(text_at(action, side, "text")) > LONGEST_TEXT:
        return action
    reading = _read_anew(action, Names(block), system)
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


def _read_anew(action: Document, names: Names, system: System) -> Reading:
    """A sentence that was taken in part stays among the words, and must not add its rules a second time."""
    steps = (_SIDES[system], "text")
    text, reading = text_at(action, *steps), read_action(action, names, system)
    taken = [
        each for each in reading.leftovers if each.is_read_in_part and _is_taken(each.words, action, names, system)
    ]
    if not taken or value_at(action, VERBATIM):
        return reading
    others = text
    for each in taken:
        others = others.replace(each.words, "", 1)
    reading = read_action(with_value(action, steps, others), names, system)
    return reading._replace(leftovers=sorted([*taken, *reading.leftovers], key=lambda each: text.find(each.words)))


def _is_taken(sentence: str, action: Document, names: Names, system: System) -> bool:
    """Whether the action has all the dice, DCs and conditions that the sentence names."""
    alone = read_action(with_value(action, (_SIDES[system], "text"), sentence), names, system)
    said, had = (
        {(path[-1], figure) for path, figure in figures_by_path(each).items() if path[-1] in _TELLING}
        for each in (alone.fields, action)
    )
    # The reader makes up a title for damage that goes on.
    said = {(name, figure) for name, figure in said if name != "title" or figure in sentence.lower()}
    return bool(said) and said <= had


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
    worded = with_value(action, (side, "text"), description)
    read = _with_text_read(worded, block, system, alone=alone, only_in=False)
    if read is worded:
        return action
    read = with_value(read, ("description",), value_at(read, (side, "text")))
    read = with_value(read, (side, "text"), value_at(action, (side, "text")))
    if side not in block or value_at(read, ("dnd5e", "attack")):
        return read
    # But for an attack's, a description prints before the rules. What followed them goes where it still will.
    leftovers = _read_anew(worded, Names(block), system).leftovers
    read = with_value(
        read, ("description",), " ".join(each.words for each in leftovers if not each.follows_rules) or None
    )
    for game in (each for each in _SIDES.values() if each in block):
        late = [each.words for each in leftovers if each.follows_rules and (game == side or not each.is_read_in_part)]
        read = with_value(read, (game, "text"), " ".join([*late, text_at(read, game, "text")]).strip() or None)
    return read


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
