"""Reads the limits that are printed after an action's name, such as "(Recharge 5–6)"."""

import re

from skyline_desktop.formats.prose.words import NUMBER, count
from skyline_desktop.statblocks.vocabulary import Document, single_spaced

_ANY_CASE = re.IGNORECASE | re.ASCII
_BRACKETED = re.compile(r"\(([^()]{1,200})\)")
_RECHARGE = re.compile(r"recharges?:? ?(?:on )?([2-6])(?: ?[-–—−‒‑] ?6)?", _ANY_CASE)
_READY_AGAIN = re.compile(r"ready again on ([2-6])(?: or (?:more|higher)|[-–]6|\+)? on a d6", _ANY_CASE)
_USES = re.compile(
    r"([1-9]\d{0,2}) ?(?:/|per) ?(day|encounter|short rest|long rest|short or long rest|rest)", _ANY_CASE
)
_AFTER_REST = re.compile(r"recharges? after an? (short or long|short|long) rest", _ANY_CASE)
_IN_WORDS = {"a day": "day", "a fight": "encounter", "between rests": "short_rest", "between long sleeps": "long_rest"}
_TIMES = re.compile(rf"(once|twice|{NUMBER})(?: times)? ({'|'.join(_IN_WORDS)})", _ANY_CASE)
_COST = re.compile(r"(?:costs )?([1-9]\d?) actions?", _ANY_CASE)
_POINTS = re.compile(r"([1-9]\d?) (might|speed|intellect)(?: points?)?", _ANY_CASE)
_PERIODS = {"short": "short_rest", "rest": "short_rest", "long": "long_rest"}


def read_title(name: str) -> Document:
    """The ``title`` without its limits, and the fields for those: its recharge, its uses and its cost."""
    fields: Document = {}
    title = single_spaced(_BRACKETED.sub(lambda found: _take_limits(found[1], fields), name))
    return {"title": title or name} | fields


def _take_limits(bracketed: str, fields: Document) -> str:
    """Moves what it understands into ``fields`` and returns the rest, in brackets."""
    parts = [part.strip() for part in re.split("[;,]", bracketed)]
    rest = []
    for part in parts:
        if (found := _RECHARGE.fullmatch(part)) or (found := _READY_AGAIN.fullmatch(part)):
            fields["recharge"] = int(found[1])
        elif "uses" not in fields and (found := _USES.fullmatch(part)):
            fields |= {"uses": int(found[1]), "uses_per": _period(found[2])}
        elif "uses" not in fields and (found := _TIMES.fullmatch(part)):
            fields |= {"uses": count(found[1].lower()) or 1, "uses_per": _IN_WORDS[found[2].lower()]}
        elif "uses" not in fields and (found := _AFTER_REST.fullmatch(part)):
            fields |= {"uses": 1, "uses_per": _period(found[1])}
        elif found := _COST.fullmatch(part):
            fields["cost"] = int(found[1])
        elif found := _POINTS.fullmatch(part):
            fields |= {"pool_cost": int(found[1]), "paid_from": found[2].lower()}
        else:
            rest.append(part)
    if len(rest) == len(parts):
        return f"({bracketed})"
    return f"({', '.join(rest).removeprefix('or ')})" if rest else ""


def _period(words: str) -> str:
    first = words.lower().split()[0]
    return _PERIODS.get(first, first)
