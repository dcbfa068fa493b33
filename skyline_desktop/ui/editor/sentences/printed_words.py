"""Keeps an action's 5E text and its figures saying the same, whichever of them is edited.

An imported action prints its text alone and rolls its figures alone, so nothing else would show that they differ.
"""

import re
from collections.abc import Iterator
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.building import with_a_trigger
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import Reading, read_ability
from skyline_desktop.formats.sheet.abilities.grammar import with_article
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document
from skyline_desktop.ui.editor.edits import items_at, text_at, with_value
from skyline_desktop.ui.editor.sentences.wording import (
    LISTS_ADDED_TO,
    LONGEST_TEXT,
    TEXT,
    VERBATIM,
    figures_by_path,
    is_sound,
    printed_figures,
)

_DICE = re.compile(r"\b\d+ ?\((?P<printed>[^()]{1,40})\)|(?P<bare>\b\d+(?:d\d+(?: ?[+\-−–] ?\d+\b)?)?)")
_MOST_PLACES = 12


def in_agreement(start: Document, last: Document, edited: Document, block: Document) -> Document:
    """The edited action, with whichever of its text and figures was left behind brought up to the other.

    ``last`` is the action before this keystroke, and ``start`` before the whole run of typing. Only ``start`` is
    followed from, so that a half-typed figure leaves no trace.
    """
    if max(len(text_at(each, *TEXT)) for each in (start, edited)) > LONGEST_TEXT or not text_at(start, *TEXT):
        return edited
    if value_at(last, VERBATIM) != value_at(edited, VERBATIM):
        return edited
    names = Names(block)
    if text_at(last, *TEXT) == text_at(edited, *TEXT):
        dcs = [path for path in figures_by_path(start) if path[-1] == "dc"]
        followers = [path for path in dcs if value_at(last, path) == value_at(edited, path) is not None]
        for steps in (TEXT, VERBATIM, *followers):
            edited = with_value(edited, steps, value_at(start, steps))
        return _with_text_following(start, edited, names) if is_sound(edited) else edited
    if value_at(start, VERBATIM) and printed_figures(last) == printed_figures(edited) and is_sound(start):
        return _with_figures_following(start, text_at(edited, *TEXT), names)
    return edited


def _with_text_following(start: Document, edited: Document, names: Names) -> Document:
    """A figure is rewritten where it stands. Text that can't be made to say it all gives way to the printed rules."""
    old, new = printed_figures(start), printed_figures(edited)
    wanted = {path: new.get(path) for path in old | new if old.get(path) != new.get(path)}
    text = text_at(edited, *TEXT)
    said = printed_figures(_reading(text, edited, names).fields) if wanted else {}
    for path, figure in wanted.items():
        if figure is None or said.get(path) in (None, figure):
            continue
        for candidate in _rewritten(text, path, said[path], figure):
            now = printed_figures(_reading(candidate, edited, names).fields)
            moved = [each for each in (said | now).keys() - wanted.keys() if now.get(each) != said.get(each)]
            # One DC in the text may serve several saves, as in "can repeat the saving throw". They move together.
            if now.get(path) == figure and all(each[-1] == "dc" and now.get(each) == figure for each in moved):
                for each in moved:
                    if new.get(each) == said.get(each):
                        edited = with_value(edited, each, figure)
                text, said = candidate, now
                break
    if value_at(edited, VERBATIM) and any(said.get(path) != figure for path, figure in wanted.items()):
        text, edited = _reading(text, edited, names).rest, with_value(edited, VERBATIM, None)
    return with_value(edited, TEXT, text or None)


def _rewritten(text: str, path: FieldPath, old: Any, new: Any) -> Iterator[str]:
    """The text with the new figure in each place that has the old one, and then in all of them."""
    places = list(_dice_places(text, old, new) if path[-1] == "dice" else _word_places(text, path, old, new))
    places = places[:_MOST_PLACES]
    for start, end, words in places:
        yield text[:start] + words + text[end:]
    for start, end, words in reversed(places):
        text = text[:start] + words + text[end:]
    yield text


def _dice_places(text: str, old: str, new: str) -> Iterator[tuple[int, int, str]]:
    dice = try_dice(new)
    for found in _DICE.finditer(text):
        stated = try_dice((found["printed"] or found["bare"]).replace("–", "-"))
        if dice and stated and str(stated) == old:
            has_average = dice.groups and (found["printed"] or not stated.groups)
            yield found.start(), found.end(), f"{dice.average} ({dice})" if has_average else str(dice)


def _word_places(text: str, path: FieldPath, old: Any, new: Any) -> Iterator[tuple[int, int, str]]:
    if path[-1] == "ability":
        old, new = ABILITIES[old], ABILITIES[new]
    elif path[-1] == "to_hit":
        old, new = f"{old:+}", f"{new:+}"
    for found in re.finditer(rf"(?P<article>\ban? )?(?<!\w){re.escape(str(old))}(?!\w)", text):
        yield found.start(), found.end(), with_article(str(new)) if found["article"] else str(new)


def _with_figures_following(start: Document, text: str, names: Names) -> Document:
    """What the old text said is replaced by what the new one says. What neither says stays."""
    action = with_value(start, TEXT, text or None)
    if not text:
        return action
    old, new = (_reading(each, start, names).fields for each in (text_at(start, *TEXT), text))
    fields: list[FieldPath] = [(name,) for name in old | new if name != "dnd5e"]
    fields += [("dnd5e", name) for name in old.get("dnd5e", {}) | new.get("dnd5e", {})]
    for steps in fields:
        before, after = value_at(old, steps), value_at(new, steps)
        if before == after:
            continue
        if steps[0] in LISTS_ADDED_TO:
            worded = [printed_figures({"row": row}) for row in (*(before or ()), *(after or ()))]
            unworded = [row for row in items_at(start, steps) if printed_figures({"row": row}) not in worded]
            after = [*(after or ()), *unworded]
        action = with_value(action, steps, after or None)
    return with_a_trigger(action) if "kind" in action else action


def _reading(text: str, action: Document, names: Names) -> Reading:
    return read_ability(text, names, title=text_at(action, "title"), kind=text_at(action, "kind") or "action")
