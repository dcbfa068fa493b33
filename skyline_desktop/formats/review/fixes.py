"""The readings that can be chosen for a figure that was not understood. Each changes data, and never the text."""

import re
from collections.abc import Callable
from copy import deepcopy
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.building import with_a_trigger
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.clauses import circumstance
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability, read_action
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.formats.review.findings import Finding
from skyline_desktop.statblocks.vocabulary import ABILITIES, DND5E_DAMAGE_TYPES, UNTYPED, Document, search_key

_NEARBY = 80


class Fix(NamedTuple):
    title: str
    change: Callable[[Document], None]
    """Changes the action."""


def fixes_for(finding: Finding, document: Document) -> list[Fix]:
    """The likeliest first. There may be none."""
    action = _action_of(finding, document)
    if action is None:
        return []
    text = action["dnd5e"]["text"]
    before = text[max(0, finding.span.start - _NEARBY) : finding.span.start]
    after = text[finding.span.end : finding.span.end + _NEARBY]
    if finding.kind == "type":
        return _type_fixes(finding.words)
    if finding.kind == "dc":
        return _save_fixes(finding, before, after, Names(document))
    dice = re.search(words.DICE, finding.words.lower()) or re.match(r"\d+", finding.words)
    parsed = try_dice(re.sub(r"\+ ?-", "-", dice[0])) if dice and finding.kind == "dice" else None
    if action["title"].lower().startswith("multi"):
        return _sequence_fixes(finding, text, parsed.average if parsed else None, Names(document))
    if parsed is None:
        return []
    if re.match(r" (?:temporary )?hit points", after, re.IGNORECASE) and re.search(r"gains? $", before):
        return [Fix("Roll as healing", partial(_add_outcome, {"on": "use", "healing": {"dice": str(parsed)}}))]
    if re.match(r" (?:rounds?|minutes?|hours?|days?|weeks?|years?|feet|miles?)\b", after):
        return []
    kind = re.search(words.TYPE, f"{finding.words}{after[:30]}".lower())
    roll = {"dice": str(parsed), "type": kind[0] if kind else UNTYPED}
    ticked = {"only_if": [circumstance(f"the {parsed} applies")], "damage": [roll]}
    ongoing = {"effect": {"title": action["title"].lower(), "ongoing": [roll], "escape": {}}}
    return [
        Fix("Roll as damage", partial(_add_damage, roll)),
        Fix("Roll if ticked", partial(_add_outcome, ticked)),
        Fix("Roll each turn", partial(_add_outcome, ongoing)),
    ]


def fixed(document: Document, finding: Finding, fix: Fix) -> Document:
    changed = deepcopy(document)
    if action := _action_of(finding, changed):
        fix.change(action)
    return changed


def is_rolled_now(finding: Finding, before: Document, after: Document) -> bool:
    """Whether the fix of another finding has brought these dice in as well."""
    dice = re.search(words.DICE, finding.words.lower()) if finding.kind == "dice" else None
    wanted = str(try_dice(dice[0])) if dice else None
    actions = (_action_of(finding, document) for document in (before, after))
    was, now = (sum(roll.get("dice") == wanted for roll in _rolls(each)) if each else 0 for each in actions)
    return now > was


def _rolls(action: Document) -> list[Document]:
    outcomes = action.get("outcomes", ())
    rolls = [roll for holder in (action["dnd5e"], *outcomes) for roll in holder.get("damage", ())]
    return rolls + [roll for each in outcomes for roll in each.get("effect", {}).get("ongoing", ())]


def _action_of(finding: Finding, document: Document) -> Document | None:
    actions: list[Document] = document.get("actions", [])
    return next((action for action in actions if finding.action and action.get("id") == finding.action), None)


def _type_fixes(word: str) -> list[Fix]:
    choices = re.findall(words.TYPE, word.lower())
    if choices:
        return [Fix(f"Deal {kind} instead", partial(_retype, None, kind)) for kind in choices[:3]]
    alike = get_close_matches(word.lower(), DND5E_DAMAGE_TYPES, n=3, cutoff=0.45)
    return [Fix(f"Read as {kind}", partial(_retype, word.lower(), kind)) for kind in alike]


def _save_fixes(finding: Finding, before: str, after: str, names: Names) -> list[Fix]:
    dc = int(re.sub(r"\D", "", finding.words) or 0)
    if not dc or before.lower().endswith("spell save ") or re.match(r"[^.]{0,40}\bcheck\b", after):
        return []
    near = search_key(f"{after[:30]} {before[-30:]}")
    named = [short for short, name in ABILITIES.items() if re.search(rf"\b(?:{short}\b|{name[:5].lower()})", near)]
    if throw := re.match(r"(?: \w{3,14})?(?= sav(?:ing throw|e)\b)", after):
        span = Span(finding.span.start, finding.span.end + throw.end())
        return [
            Fix(f"{short.upper()} save", partial(_read_again, span, f"DC {dc} {ABILITIES[short]}", names))
            for short in named or ABILITIES
        ]
    half = {"half": True} if re.search(r"half|halv|mitad|moitié|hälfte|metade|metà", before + after, re.I) else {}
    return [
        Fix(f"{short.upper()} save", partial(_add_save, {"ability": short, "dc": dc} | half))
        for short in named or ABILITIES
    ]


def _sequence_fixes(finding: Finding, text: str, average: int | None, names: Names) -> list[Fix]:
    if average:
        reworded = text[: finding.span.start] + str(average) + text[finding.span.end :]
        steps = read_ability(reworded, names, title="Multiattack").fields.get("sequence")
        return [Fix(f"Make it {average}", partial(_set_sequence, steps))] if steps else []
    attacks = [each.id for each in names.attacks.all][: limits.ABILITY_ROWS]
    counts = (2, 3, 4) if attacks else ()
    return [
        Fix(f"Any {times} attacks", partial(_set_sequence, [{"actions": attacks, "times": times}])) for times in counts
    ]


def _read_again(span: Span, meant: str, names: Names, action: Document) -> None:
    """As if the text had those words there, so that all that hangs on them is read too."""
    text = action["dnd5e"]["text"]
    side = {"text": text[: span.start] + meant + text[span.end :], "verbatim": True}
    fields = read_action(action | {"dnd5e": side}, names).fields
    action.pop("outcomes", None)
    action |= fields | {"dnd5e": fields.get("dnd5e", {}) | side | {"text": text}}
    action.update(with_a_trigger(action))


def _set_sequence(steps: list[Document], action: Document) -> None:
    action["sequence"] = steps


def _add_outcome(outcome: Document, action: Document) -> None:
    action["outcomes"] = [*action.get("outcomes", ()), outcome][: limits.ABILITY_ROWS]
    action.update(with_a_trigger(action))


def _add_damage(roll: Document, action: Document) -> None:
    """It goes with a save that has no result but its words, or else with the hit."""
    bare = next((each for each in action.get("outcomes", ()) if each.keys() == {"save", "text"}), None)
    if bare and action["dnd5e"].get("damage"):
        bare["damage"] = [roll]
    elif action["kind"] == "trait" and "save" not in action["dnd5e"]:
        _add_outcome({"damage": [roll]}, action)
    else:
        action["dnd5e"]["damage"] = [*action["dnd5e"].get("damage", ()), roll][: limits.DAMAGE_ROLLS]


def _add_save(save: Document, action: Document) -> None:
    if action["dnd5e"].keys() & {"to_hit", "save"} or action["kind"] == "trait":
        _add_outcome({"save": save, "text": "See its text."}, action)
    else:
        action["dnd5e"]["save"] = save


def _retype(old: str | None, new: str, action: Document) -> None:
    """With no ``old``, it is the last roll, which is where a choice of types is printed."""
    rolls = _rolls(action)
    for roll in rolls[-1:] if old is None else (roll for roll in rolls if roll.get("type") == old):
        roll["type"] = new
