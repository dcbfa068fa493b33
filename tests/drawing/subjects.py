"""Machines and flexbots to draw, in any state."""

from itertools import cycle, islice

from msgspec.structs import replace

from skyline_desktop.engine.model.commands import Add, Hit
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.roster.spawn import spawn

PARTS = (
    {"title": "Radar", "multipliers": {"all": 2}, "removable": True, "difficulty": "moderate"},
    {"title": "Power Cell", "multipliers": {"lightning": 3}, "explosion": {"type": "fire"}, "difficulty": "tricky"},
    {"title": "Eye", "accepts": ["piercing"], "arc": {"direction": "front", "degrees": 30}},
    {"title": "Blaze Canister", "removable": True, "explosion": {"type": "fire", "range_feet": 15}},
    *(
        {"title": title}
        for title in (
            "Cannon", "Belly Sac", "Shoulder Plate", "Horn", "Tail Blade", "Heart", "Jaw Gun", "Left Launcher",
            "Right Launcher", "Flank Armor", "Freeze Canister", "Data Nexus", "Gullet", "Foreleg Guard",
            "Hind Leg Guard", "Tail Capacitor", "Hip Armor", "Gravity Coil", "Stinger", "Cargo Hold",
        )
    ),
)  # fmt: skip
MODULES = ("fighter", "crafter", "rogue", "wizard", "cleric", "bard", "aviary", "apiary")


def machine_document(parts, plan=None, title="Test Machine", **fields):
    """`parts` is a count, or the components themselves."""
    chosen = islice(cycle(PARTS), parts) if isinstance(parts, int) else parts
    components = [{"id": f"part-{number}", "health_percent": 20} | part for number, part in enumerate(chosen)]
    return {
        "kind": "machine",
        "title": title,
        "size": "medium",
        "role": "Combat",
        "dnd5e": {"armor_class": 13, "hit_points": 120},
        "components": [{"id": "body", "title": "Body", "kind": "body"}, *components],
        "actions": [{"title": "Radar Ping", "needs": ["part-0"]}],
        "diagram": {"plan": plan} if plan else {},
    } | fields


def machine(parts=4, plan=None, **fields):
    return spawn(machine_document(parts, plan, **fields))


def flexbot(count):
    modules = [{"id": f"m{number}", "catalogue": kind} for number, kind in enumerate(islice(cycle(MODULES), count))]
    egos = [
        {"name": "Operator", "module": "m0", "role": "control"},
        {"name": "Muse", "module": "m3", "role": "privileged"},
    ]
    return spawn({"kind": "flexbot", "title": "Survey Rig", "modules": modules, "egos": egos[: 1 + (count > 3)]}, "ep2")


def creature(**fields):
    return spawn({"kind": "creature", "title": "Bandit Captain"} | fields)


def altered(combatant, position, **changes):
    """With one component or module changed. What a component loses, the pool loses."""
    field = "modules" if combatant.modules else "parts"
    parts = list(getattr(combatant, field))
    lost = parts[position].hp - changes["hp"] if "hp" in changes else 0
    parts[position] = replace(parts[position], **changes)
    return replace(combatant, hp=max(0, combatant.hp - lost), **{field: tuple(parts)})


def serpent_fight():
    """A serpent with two plates over its heart, a hood over its sac, and a second phase."""
    parts = [
        {"title": "Outer Plate", "hit_points": 10},
        {"title": "Inner Plate", "hit_points": 10},
        {"title": "Heart", "multipliers": {"all": 3}, "cover": {"parts": ["part-0", "part-1"]}},
        {"title": "Hood", "kind": "plate", "anchor": "wing"},
        {"title": "Venom Sac", "anchor": "neck", "armor_class": 15, "cover": {"parts": ["part-3"], "ac": 4}},
    ]
    modifiers = [
        {"kind": "ac", "amount": -2},
        {"kind": "expose", "parts": ["part-2"]},
        {"kind": "multiplier", "factor": 2, "types": ["cold"]},
    ]
    phase = {
        "title": "Overheat",
        "kind": "trait",
        "trigger": {"kind": "health_at_most", "percent": 50},
        "outcomes": [{"to": "self", "effect": {"title": "overheated", "modifiers": modifiers}}],
    }
    figures = {"armor_class": 15, "hit_points": 180}
    document = machine_document(parts, "serpent", title="Serpent", dnd5e=figures, actions=[phase])
    return resolve(Encounter(), Add(block=document)).state


def struck(state, part, points):
    return resolve(state, Hit("Serpent", {"piercing": points}, part)).state
