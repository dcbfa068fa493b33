"""Starts a machine from a stock monster, as Skyline's authors do."""

import copy

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import as_document, new_document, value_at
from skyline_desktop.statblocks.vocabulary import DND5E_SIZE, Document

_SKYLINE_SIZE = {dnd5e: size for size, dnd5e in DND5E_SIZE.items()} | {
    "tiny": "small",
    "small": "small",
    "gargantuan": "large",
}
# A machine has no place for these, or they belong to the monster alone.
_LEFT_BEHIND = ("kind", "id", "plural", "player", "role", "ep2", "multipliers", "foreign")


def machine_from_creature(document: Document) -> Document:
    """A new machine with the creature's figures, traits and actions, and a Body to add components to."""
    if document.get("kind") != "creature":
        raise SkylineError(f"{document.get('title') or 'This'} is no creature, so no machine can be made from it.")
    creature = copy.deepcopy(document)
    title = str(creature.get("title") or "Untitled")
    machine = {key: value for key, value in creature.items() if key not in _LEFT_BEHIND}
    machine |= new_document("machine", f"{title} Machine")
    if creature.get("multipliers"):
        machine["components"][0]["multipliers"] = creature["multipliers"]
    machine["size"] = _SKYLINE_SIZE.get(str(value_at(creature, ("dnd5e", "size"))))
    for system in ("dnd5e", "cypher"):
        if isinstance(side := machine.get(system), dict):
            side["based_on"] = {"title": title}
            side.pop("pools", None)
    if isinstance(side := machine.get("dnd5e"), dict):
        # Left out, these follow from its being a machine of that size.
        implied = ("size",) if side.get("size") in DND5E_SIZE.values() else ()
        for field in ("type", "subtype", *implied):
            side.pop(field, None)
    return as_document(machine, title)
