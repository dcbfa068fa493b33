"""Regeneration that fire or acid stops. An action has one trigger, so a second trait watches for that damage."""

import re

from skyline_desktop import limits
from skyline_desktop.formats.prose.words import TYPE, TYPES
from skyline_desktop.statblocks.vocabulary import Document, damage_type, unused

_UNHARMED = re.compile(rf"it has taken no (?P<types>{TYPES}) damage since its last turn", re.IGNORECASE | re.ASCII)
_STATE = "seared"


def with_searing(actions: list[Document]) -> list[Document]:
    """The first trait that the GM would have to confirm each turn runs by itself, unless its user is seared."""
    for row, action in enumerate(actions):
        needs = action.get("only_if", [])
        found = _UNHARMED.fullmatch(needs[0].get("text", "")) if len(needs) == 1 else None
        if found and len(actions) < limits.LIST_ITEMS:
            runs = action | {"only_if": [{"kind": "effect", "unless": True, "effect": _STATE}]}
            # A block that was exported from here has the second trait already.
            watching = [] if any(map(_sears, actions)) else [_watcher(found["types"], actions)]
            return [*actions[:row], runs, *watching, *actions[row + 1 :]]
    return actions


def _sears(action: Document) -> bool:
    return any(outcome.get("effect", {}).get("title") == _STATE for outcome in action.get("outcomes", ()))


def _watcher(types: str, actions: list[Document]) -> Document:
    return {
        "id": unused(_STATE, {action["id"] for action in actions}, "-"),
        "title": _STATE.capitalize(),
        "kind": "trait",
        "trigger": {"kind": "damaged", "types": [damage_type(word) for word in re.findall(TYPE, types.lower())]},
        "outcomes": [{"to": "self", "effect": {"title": _STATE, "until": "user_turn_end"}}],
        "dnd5e": {
            "text": f"When it takes {types} damage, it is seared until the end of its next turn.",
            "verbatim": True,
        },
    }
