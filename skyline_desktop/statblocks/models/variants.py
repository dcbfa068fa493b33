"""Applies a variant to a machine (rule M1)."""

from itertools import zip_longest
from typing import Any, TypeVar

from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.models.absences import without_absent
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage
from skyline_desktop.statblocks.models.fields import Model
from skyline_desktop.statblocks.models.machine import Component, Machine, Variant

M = TypeVar("M", bound=Model)
Listed = TypeVar("Listed", bound=Component | Action)


def base_variant(machine: Machine) -> Variant | None:
    return next((variant for variant in machine.variants if (variant.id or variant.name).casefold() == "base"), None)


def find_variant(machine: Machine, wanted: str) -> Variant | None:
    """By id or title. None is the machine as it is written."""
    folded = wanted.strip().casefold()
    for variant in machine.variants:
        if folded in ((variant.id or "").casefold(), variant.name.casefold()):
            return variant
    if folded == "base":
        return None
    known = listing(variant.id or variant.name for variant in machine.variants)
    raise SkylineError(f"{machine.name} has no variant “{wanted}”." + (f" It has {known}." if known else ""))


def with_variant(machine: Machine, wanted: str | None) -> Machine:
    """The machine as that variant, with no variants of its own."""
    variant = find_variant(machine, wanted) if wanted else None
    if variant is None:
        return machine
    base = base_variant(machine)
    dnd5e, cypher = machine.dnd5e, machine.cypher
    if base and base.hp and variant.hp and variant.hp != base.hp:
        if dnd5e and dnd5e.pool:
            # The base form's hit dice would no longer give these hit points.
            dnd5e = dnd5e.model_copy(
                update={"hit_points": max(1, dnd5e.pool * variant.hp // base.hp), "hit_dice": None}
            )
        if cypher and cypher.pool:
            cypher = cypher.model_copy(update={"health": max(1, cypher.pool * variant.hp // base.hp)})
    title = variant.name if machine.name.casefold() in variant.name.casefold() else f"{variant.name} {machine.name}"
    defused = tuple(
        each.model_copy(update={"explosion": None}) if each.id in variant.without_explosions else each
        for each in machine.components
    )
    form = machine.model_copy(
        update={
            "title": machine.title if variant is base else title,
            "plural": machine.plural if variant is base else None,
            "size": variant.size or machine.size,
            "notes": "\n".join(filter(None, (machine.notes, variant.notes))) or None,
            "dnd5e": _overlay(dnd5e, variant.dnd5e),
            "cypher": _overlay(cypher, variant.cypher),
            "components": _overlay_by_id(defused, variant.components, variant.without_components),
            "actions": _overlay_by_id(machine.actions, variant.actions, variant.without_actions),
            "variants": (),
        }
    )
    return without_absent(form, machine)


# A fixed figure would hide the change to the figure that it stands in for.
_OUTDATES = {
    "challenge": ("xp",),
    "dice": ("average",),
    "level": ("target",),
    "hit_points": ("hit_dice",),
    "hit_dice": ("hit_points",),
    "health_percent": ("hit_points", "cypher_health"),
    "difficulty": ("armor_class", "cypher_level"),
}


def _overlay(base: M | None, changes: M | None) -> M | None:
    if base is None or changes is None:
        return base or changes
    stated = changes.model_fields_set & type(base).model_fields.keys()
    update: dict[str, Any] = {stale: None for name in stated for stale in _OUTDATES.get(name, ())}
    for name in stated:
        old, new = getattr(base, name), getattr(changes, name)
        if isinstance(new, Model):
            new = _overlay(old, new)
        elif isinstance(new, tuple) and new and isinstance(new[0], Damage):
            new = _overlay_damage(old, new)
        update[name] = old | new if isinstance(new, dict) else new
    return base.model_copy(update={name: value for name, value in update.items() if name in type(base).model_fields})


def _overlay_damage(rolls: tuple[Damage, ...], changes: tuple[Damage, ...]) -> tuple[Damage, ...]:
    """Rolls that are all stated in full replace the base form's. Otherwise each changes the roll in its place."""
    if all(change.type and (change.dice or change.average is not None) for change in changes):
        return changes
    return tuple(_overlay(roll, change) or Damage() for roll, change in zip_longest(rolls, changes))


def _overlay_by_id(
    items: tuple[Listed, ...], changes: tuple[Listed, ...], removed: tuple[str, ...]
) -> tuple[Listed, ...]:
    """One that is both removed and changed is replaced whole, in its place."""
    by_id = {change.id: change for change in changes if change.id}
    known = {item.id for item in items if item.id}
    changed = (_overlay(None if item.id in removed else item, by_id.get(item.id or "")) for item in items)
    return (*filter(None, changed), *(change for change in changes if change.id not in known))
