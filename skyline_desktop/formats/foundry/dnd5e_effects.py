"""Conditions and modifiers as the dnd5e system's active effects. What it has no field for is in their descriptions."""

from collections.abc import Iterable, Iterator

from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.foundry.documents import Actor, Json, paragraphs_html
from skyline_desktop.formats.sheet.abilities import effect_rules
from skyline_desktop.statblocks.models.abilities import Effect, Modifier
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    DND5E_CONDITIONS,
    DND5E_DAMAGE_TYPES,
    capitalized,
    damage_type,
)

_STATUSES = {name: name for name in (*DND5E_CONDITIONS, "bleeding", "burning", "cursed", "marked", "silenced")} | {
    "underground": "burrowing",
    "hidden": "hiding",
}
_MULTIPLY, _ADD, _OVERRIDE = 1, 2, 5
_GAITS = ("walk", "fly", "swim", "climb", "burrow")
_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_DEFENSES = {"0": "di", "1/2": "dr", "2": "dv"}
_ROUND_SECONDS = 6


def applied_effect(actor: Actor, effect: Effect, otherwise: str) -> Json:
    """One that an activity offers to apply. ``otherwise`` names one that has no title."""
    title = one_line(effect.title or "")
    status = _STATUSES.get(title.lower())
    made = _effect(actor, capitalized(title) or otherwise, _changes(effect.modifiers))
    return made | {
        "statuses": [status] if status else [],
        "duration": _duration(effect),
        "description": paragraphs_html([effect_rules(actor.subject.block, effect, "5e")]),
    }


def standing_effects(actor: Actor, name: str, modifiers: Iterable[Modifier]) -> list[Json]:
    """A trait's modifiers, as an effect on its own actor, which the GM can switch off."""
    changes = _changes(modifiers)
    return [_effect(actor, name, changes) | {"transfer": True}] if changes else []


def _effect(actor: Actor, name: str, changes: list[Json]) -> Json:
    return {"_id": actor.new_id(), "name": name, "changes": changes, "transfer": False, "_stats": actor.stats}


def _duration(effect: Effect) -> Json:
    if effect.until == "removed":
        return {}
    if effect.until in ("action_end", "this_turn_end"):
        return {"turns": 1}
    return {"rounds": effect.rounds, "seconds": _ROUND_SECONDS * effect.rounds}


def _changes(modifiers: Iterable[Modifier]) -> list[Json]:
    """Of those that always hold, for the whole creature."""
    sure = (each for each in modifiers if not (each.only_if or each.parts or each.per_part or each.per_lost_part))
    return [
        {"key": f"system.{path}", "mode": mode, "value": str(value)}
        for modifier in sure
        for path, mode, value in _change(modifier)
    ]


def _change(modifier: Modifier) -> Iterator[tuple[str, int, object]]:
    amount, gaits = f"{modifier.amount:+d}", [modifier.gait] if modifier.gait else _GAITS
    match modifier.kind:
        case "ac":
            yield "attributes.ac.bonus", _ADD, amount
        case "to_hit" | "damage":
            roll = "attack" if modifier.kind == "to_hit" else "damage"
            yield from ((f"bonuses.{attack}.{roll}", _ADD, amount) for attack in _ATTACKS)
        case "saves":
            yield from ((f"abilities.{each}.bonuses.save", _ADD, amount) for each in modifier.abilities or ABILITIES)
        case "save_advantage" | "save_disadvantage":
            edge = 1 if modifier.kind == "save_advantage" else -1
            yield from ((f"abilities.{each}.save.roll.mode", _ADD, edge) for each in modifier.abilities or ABILITIES)
        case "speed":
            # Added to every gait, it would let a walker fly.
            yield f"attributes.movement.{modifier.gait or 'walk'}", _ADD, modifier.amount
        case "half_speed":
            yield from ((f"attributes.movement.{gait}", _MULTIPLY, 0.5) for gait in gaits)
        case "no_speed":
            yield from ((f"attributes.movement.{gait}", _OVERRIDE, 0) for gait in gaits)
        case "multiplier" if defense := _DEFENSES.get(str(modifier.factor)):
            types = map(damage_type, modifier.types or DND5E_DAMAGE_TYPES)
            yield from ((f"traits.{defense}.value", _ADD, name) for name in types if name in DND5E_DAMAGE_TYPES)
        case "immune":
            names = (name.lower() for name in modifier.conditions)
            yield from (("traits.ci.value", _ADD, name) for name in names if name in DND5E_CONDITIONS)
