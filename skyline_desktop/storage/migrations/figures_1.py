"""A stat block's stored figures from format version 1 to 2.

What version 1 worked out stays as it is. What it had no use for, such as saves, comes from the stored stat block.
"""

import re
from typing import Any

from skyline_desktop.statblocks.reading.typed import field_name, typed_number
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    ABILITY_POOL,
    CYPHER_FEET,
    DND5E_SIZE,
    GAITS,
    feet_of,
    unused,
)

Json = dict[str, Any]
_REACH = re.compile(r"reach ([0-9]+) ft")
_RANGE = re.compile(r"range (?:([0-9]+)–)?([0-9]+)(?:/([0-9]+))? ft")
_METERS = re.compile(r"^([0-9]+) m\b")
_AMMO = re.compile(r"ammo ([0-9]+)")
_MODES = re.compile(r"\b(?:SS|SA|BF|FA)\b")


def folded(record: Json) -> Json:
    """With its keys in lower case. One that can't be ours, such as "x-Mine", stays as it is."""
    tidy = {key.lower() if key.isidentifier() else key: value for key, value in record.items()}
    if len(tidy) < len(record):
        raise ValueError("a field is given twice")
    return tidy


def whole(value: object) -> int:
    number = value if type(value) is int else typed_number(value)
    if number is None:
        raise ValueError("not a number")
    return int(number)


def without_blanks(record: Json) -> Json:
    return {key: value for key, value in record.items() if value}


def migrated_figures(stored: Json, document: Json) -> Json:
    figures = folded(stored)
    system = str(figures["system"]).lower()
    variant = next((each for each in _listed(document, "variants") if _is_called(each, figures.get("variant"))), {})
    parts = [folded(part) for part in figures.get("parts") or ()]
    written = {" ".join(str(each.get("title")).split()): each for each in _listed(document, "actions")}
    taken: set[str] = set()
    actions = []
    for old in map(folded, figures.get("actions") or ()):
        title = unused(old["title"], taken)
        taken.add(title.casefold())
        needs = [parts[whole(position)]["id"] for position in old.get("needs") or ()]
        rules = written.get(old["title"], {}).get("dnd5e") or {}
        actions.append(_action(old, system, rules) | without_blanks({"title": title, "id": title, "needs": needs}))
    modules = [folded(module) for module in figures.get("modules") or ()]
    for module in modules:
        if module.get("weapons"):
            module["weapons"] = [_weapon(folded(weapon)) for weapon in module["weapons"]]
    target_number = folded(figures["body"]).get("defense") if system == "cypher" else None
    changed = {
        "body": _part(folded(figures["body"]), target_number),
        "parts": [_part(part, target_number) for part in parts],
        "actions": actions,
        "modules": modules,
        "death_saves": bool(figures.get("player")) and system == "5e",
    }
    return figures | without_blanks(changed | _from_the_block(document, variant, figures.get("size"), system))


def migrated_save(stored: Json) -> Json:
    save = without_blanks(folded(stored))
    return save | {"ability": save["ability"].lower()}


def _listed(document: Json, field: str) -> list[Json]:
    return [each for each in document.get(field) or () if isinstance(each, dict)]


def _is_called(variant: Json, wanted: object) -> bool:
    return isinstance(wanted, str) and wanted.casefold() in (
        str(variant.get(key)).casefold() for key in ("id", "title")
    )


def _part(part: Json, target_number: object) -> Json:
    """In Cypher an explosion's save is now a defense roll against the machine's level."""
    explosion = folded(part.get("explosion") or {})
    if not explosion.get("save"):
        return part
    save = migrated_save(explosion["save"])
    if target_number:
        save |= {"ability": ABILITY_POOL[save["ability"]], "dc": target_number}
    return part | {"explosion": explosion | {"save": save}}


def _action(old: Json, system: str, rules: Json) -> Json:
    action = {key: value for key, value in old.items() if key not in ("reach", "to_hit", "skill", "save")}
    reach, save = old.get("reach") or "", migrated_save(old["save"]) if old.get("save") else {}
    melee, ranged = _REACH.search(reach), _RANGE.search(reach)
    least, normal, long = map(int, ranged.groups("0")) if ranged else (0, 0, 0)
    is_attack = old.get("to_hit") is not None or bool(old.get("skill"))
    if is_attack and rules.get("verbatim"):
        save.pop("half", None)
    feet = CYPHER_FEET.get(field_name(reach.removesuffix(" range")), 0) if system == "cypher" else 0
    is_immediate = feet == CYPHER_FEET["immediate"]
    new = {
        "roll": "attack" if is_attack else save and "save",
        "attack": rules.get("attack"),
        "to_hit": old.get("to_hit"),
        "skill": (old.get("skill") or "").casefold(),
        "save": save,
        "reach_feet": int(melee[1]) if melee else is_immediate and feet,
        "min_range_feet": least,
        "range_feet": normal or (not is_immediate and feet),
        "long_range_feet": long,
        "targets": rules.get("targets") != 1 and rules.get("targets"),
    }
    return action | without_blanks(new) | ({"area": {}} if rules.get("area") else {})


def _weapon(old: Json) -> Json:
    reach = old.get("reach") or ""
    meters, ammo = _METERS.search(reach), _AMMO.search(reach)
    new = {
        "attack": "melee" if old.get("skill") == "melee" and not meters else "ranged",
        "range_feet": meters and feet_of(int(meters[1])),
        "firing_modes": _MODES.findall(reach.upper()),
        "ammo": ammo and int(ammo[1]),
    }
    return _action(old, "ep2", {}) | without_blanks(new)


def _from_the_block(document: Json, variant: Json, skyline_size: object, system: str) -> Json:
    base, changes = document.get("dnd5e") or {}, variant.get("dnd5e") or {}

    def table(name: str) -> dict[str, int]:
        merged = (base.get(name) or {}) | (changes.get(name) or {})
        return {key: value for key, value in merged.items() if type(value) is int}

    size = changes.get("size") or base.get("size") or DND5E_SIZE.get(str(skyline_size))
    immunities = changes.get("condition_immunities") or base.get("condition_immunities") or ()
    found = {
        "creature_size": size != "medium" and size,
        "speeds": {gait: feet for gait, feet in table("speeds").items() if gait in GAITS and feet},
        "condition_immunities": [str(each).casefold() for each in immunities],
    }
    if system != "5e":
        return found
    modifiers = {ability: (table("abilities").get(ability, 10) - 10) // 2 for ability in ABILITIES} | table("modifiers")
    return found | {"saves": modifiers | table("saves"), "checks": modifiers | table("skills")}
