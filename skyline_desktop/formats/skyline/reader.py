"""Reads what it can of a parsed Skyline file. Whatever it passes over is left for the remainder."""

import re
from fractions import Fraction
from typing import Any

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.formats.pruning import pruned
from skyline_desktop.formats.skyline import vocabulary
from skyline_desktop.formats.skyline.links import without_links
from skyline_desktop.formats.skyline.remainder import ABSENT, Remainder, key_in
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.reading.tidy import tidy
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ABILITIES, CHALLENGE_XP, Document, damage_type, unused

_PLACEHOLDER = re.compile(r"\s*(?:todo|tbd|\?+)?\s*", re.IGNORECASE)
_RANGE = re.compile(r"\s*([0-9]{1,7})\s*(?:[-–—]|to)\s*([0-9]{1,7})\s*")
# Leaves room for the number that tells two ids apart.
_LONGEST_ID = limits.ID_CHARACTERS - 10
_TELLING_WHEN_EMPTY = ("dnd5e", "cypher", "explosion", "save")


def _at(source: Any, *keys: str) -> Any:
    for wanted in keys:
        key = key_in(source, wanted)
        source = None if key is ABSENT else source[key]
    return source


def _known(source: Any, *keys: str) -> Any:
    """A single value, or None for a placeholder."""
    value = _at(source, *keys)
    if isinstance(value, str):
        return None if _PLACEHOLDER.fullmatch(value) else str(value)
    return value if isinstance(value, bool) or typed_number(value) is not None else None


def _nonzero(source: Any, *keys: str) -> Any:
    """For figures of which Skyline writes 0 to mean unknown."""
    value = _known(source, *keys)
    return None if typed_number(value) == 0 else value


def _is_true(source: Any, *keys: str) -> bool:
    return tidy(_known(source, *keys), {"type": "boolean"}) is True


def _prose(source: Any, key: str) -> str | None:
    value = _at(source, key)
    lines = value if isinstance(value, list) else [value]
    if all(_known(line) is None for line in lines):
        return None
    return without_links("\n".join(str(line) for line in lines if line is not None)).strip()


def _bounded(found: Any, key: str, most: int) -> Any:
    if len(found) > most:
        raise ReadError(f"“{key}” has more than the limit of {most} entries.")
    return found


def _list(source: Any, key: str, most: int = limits.LIST_ITEMS) -> list[Any]:
    value = _at(source, key)
    return list(_bounded(value, key, most)) if isinstance(value, list) else []


def _is_name(key: object) -> bool:
    return type(key) is str and bool(key.strip()) and len(key) <= _LONGEST_ID


def _entries(source: Any, key: str, most: int) -> dict[str, Any]:
    value = _at(source, key)
    named = {name: item for name, item in value.items() if _is_name(name)} if isinstance(value, dict) else {}
    return dict(_bounded(named, key, most))


def _by_meaning(source: Any, key: str) -> dict[str, Any]:
    """Damage types or skills, refusing two names for one."""
    spellings: dict[str, str] = {}
    entries = _entries(source, key, limits.TABLE_ENTRIES // 3)
    for name in entries:
        if (first := spellings.setdefault(damage_type(name), name)) != name:
            raise ReadError(f"under “{key}”, “{first}” and “{name}” are the same thing. Keep one.")
    return {meaning: _known(entries[name]) for meaning, name in spellings.items()}


def read_machine(source: dict[Any, Any]) -> tuple[Document, Remainder]:
    """The machine, with no errors, and the part of the remainder that its layout depends on."""
    kept = Remainder()
    wiki = _known(source, "link", "horizonWiki")
    variants: dict[str, Document] = {}
    for key, variant in _entries(source, "variant", limits.VARIANTS).items():
        figures = {"hp": _nonzero(variant, "hp"), "challenge_level": _nonzero(variant, "challengeLevel")}
        variants.setdefault(key.casefold(), {"id": key} | figures)
    machine = {
        "kind": "machine",
        "id": _known(source, "id"),
        "title": _known(source, "title"),
        "plural": _known(source, "plural"),
        "links": [{"title": vocabulary.WIKI_TITLE, "url": wiki}] if wiki else None,
        "language": _known(source, "lang"),
        "size": _known(source, "size"),
        "role": _known(source, "role"),
        "override_source": _known(source, "overrideSource"),
        "dnd5e": _monster(_at(source, "adapter", "dnd5e")),
        "cypher": _cypher(_at(source, "adapter", "cypher")),
        "components": _components(source, kept),
        "actions": _actions(source, kept),
        "variants": list(variants.values()),
    }
    sound = salvage_block(as_document(machine, "")).model_dump(mode="json", exclude_unset=True)
    return as_document(without_derived(pruned(sound, ({}, []), _TELLING_WHEN_EMPTY)), ""), kept


def without_derived(machine: Document) -> Document:
    """Drops figures that follow from others, so that they go on following when those are edited."""
    monster, cypher = machine.get("dnd5e", {}), machine.get("cypher", {})
    for ability, score in monster.get("abilities", {}).items():
        if monster.get("modifiers", {}).get(ability) == (score - 10) // 2:
            del monster["modifiers"][ability]
    if not monster.get("modifiers"):
        monster.pop("modifiers", None)
    if monster.get("xp") == CHALLENGE_XP.get(monster.get("challenge", "")):
        monster.pop("xp", None)
    if "level" in cypher and cypher.get("target") == 3 * cypher["level"]:
        del cypher["target"]
    for action in machine.get("actions", ()):
        for roll in (action.get("dnd5e") or {}).get("damage", ()):
            if (dice := try_dice(roll.get("dice"))) and roll.get("average") == dice.average:
                del roll["average"]
    return machine


def _based_on(side: Any) -> Document:
    return {"title": _known(side, "basedOn", "title"), "url": _known(side, "basedOn", "href")}


def _cypher(side: Any) -> Document | None:
    if not isinstance(side, dict):
        return None
    level = _nonzero(side, "level")
    return {
        "level": level,
        "target": _nonzero(side, "target"),
        "health": _nonzero(side, "health"),
        "armor": _known(side, "armor"),
        "damage": (_known if level else _nonzero)(side, "damage"),
        "movement": _known(side, "movement"),
        "based_on": _based_on(side),
    } | {name: _prose(side, key) for key, name in vocabulary.CYPHER_PROSE.items()}


def _monster(side: Any) -> Document | None:
    if not isinstance(side, dict):
        return None
    speeds = {"fly": _nonzero(side, "flyFeet"), "swim": _nonzero(side, "swimFeet")}
    scores = {ability: _at(side, "attr", ability.upper(), "score") for ability in ABILITIES}
    return {
        "armor_class": _known(side, "armor", "num"),
        "armor_note": _known(side, "armor", "type"),
        "hit_points": _known(side, "hp", "average"),
        "hit_dice": _nonzero(side, "hp", "roll"),
        "speeds": speeds | {"walk": (_known if any(speeds.values()) else _nonzero)(side, "speedFeet")},
        "abilities": {ability: _known(score) or _known(score, "effective") for ability, score in scores.items()},
        "modifiers": {ability: _known(side, "attr", ability.upper(), "bonus") for ability in ABILITIES},
        "skills": _by_meaning(side, "skill"),
        "passive_perception": _nonzero(side, "passive", "Perception"),
        "challenge": _known(side, "challenge", "rating"),
        "xp": (_known if typed_number(_known(side, "challenge", "rating")) == 0 else _nonzero)(side, "challenge", "xp"),
        "based_on": _based_on(side),
    }


def _components(source: Any, kept: Remainder) -> list[Document]:
    entries = _entries(source, "component", limits.COMPONENTS)
    components = {key: _component(key, component) for key, component in entries.items()}
    key = "body" if "body" in components else next((key for key in components if key.casefold() == "body"), "body")
    if key not in components:
        made = {key: {"id": key, "title": "Body", "multipliers": {}}}
        components = _bounded(made | components, "component", limits.COMPONENTS)
    body = components[key]
    body["kind"] = "body"
    listed: dict[str, Fraction] = {}
    for word, factor in (("strong", Fraction(1, 2)), ("weak", Fraction(2))):
        for name, value in _by_meaning(source, word).items():
            if _is_true(value) and body["multipliers"].get(name) is None:
                listed[name] = listed.get(name, 1) * factor
    body["multipliers"] |= {name: float(factor) for name, factor in listed.items() if factor != 1}
    kept.strong_or_weak = list(listed)
    return list(components.values())


def _component(key: str, component: Any) -> Document:
    blast = _at(component, "explode")
    explosion = {"type": _known(blast, "element"), "range_feet": _nonzero(blast, "rangeFeet")}
    return {
        "id": key,
        "title": _known(component, "title"),
        "health_percent": _nonzero(component, "damagePercent"),
        "difficulty": _known(component, "targetDifficulty"),
        "multipliers": _by_meaning(component, "damage"),
        "removable": _known(component, "remove"),
        "explosion": explosion if blast else None,
        "notes": _prose(component, "targetNotes"),
        "loot": [_loot(item) for item in _list(component, "loot")],
    }


def _loot(item: Any) -> Document:
    fewest, most = _nonzero(item, "quantity"), _known(item, "quantity", "max")
    if typed := _RANGE.fullmatch(str(fewest)):
        fewest, most = typed.groups()
    elif isinstance(_at(item, "quantity"), dict):
        fewest = 0 if _at(item, "quantity", "min") is None else _known(item, "quantity", "min")
    least = typed_number(fewest)
    least = least if least is not None and least.denominator == 1 and least >= 0 else Fraction(1)
    return {
        "id": _known(item, "id"),
        "title": _known(item, "title"),
        "chance": _known(item, "percent"),
        "quantity": fewest,
        "quantity_max": most if (typed_number(most) or 0) >= least else None,
        "value": _known(item, "sell"),
    }


def _actions(source: Any, kept: Remainder) -> list[Document]:
    listed, all_rules = _list(source, "action"), _at(source, "adapter", "dnd5e", "action")
    originals = [
        str(key) if isinstance(key := _at(action, "id"), str) and _is_name(str(key)) else None for action in listed
    ]
    taken, seen = {key.casefold() for key in originals if key}, set[str]()
    actions = []
    for action, original in zip(listed, originals, strict=True):
        key = original and (unused(original, taken, "-") if original in seen else original)
        if key and original:
            taken.add(key.casefold())
            seen.add(original)
            if key != original or not vocabulary.is_id(key):
                kept.action_ids[key] = original
        rules = all_rules.get(original) if original and isinstance(all_rules, dict) else None
        actions.append(
            {
                "id": key,
                "title": _known(action, "title"),
                "kind": "trait" if _is_true(action, "effect") and not _is_true(action, "attack") else None,
                "description": _prose(action, "description"),
                "dnd5e": _rules(rules) if isinstance(rules, dict) else None,
            }
        )
    return actions


def _rules(rules: Any) -> Document:
    attack = "_or_".join(kind for kind in ("melee", "ranged") if _is_true(rules, kind))
    target, save = _known(rules, "target"), _at(rules, "save")
    strikes = any(_at(rules, key) for key in ("melee", "ranged", "toHit", "reachFeet", "save", "onHit"))
    throw = {"ability": _known(save, "attribute"), "dc": _known(save, "difficulty"), "half": _known(save, "half")}
    return {
        "attack": attack or None,
        "to_hit": _known(rules, "toHit"),
        "range_feet" if attack == "ranged" else "reach_feet": _nonzero(rules, "reachFeet"),
        "min_range_feet": _known(rules, "minRangeFeet"),
        "targets": target,
        # Skyline also says "all" of an action that is aimed at no one.
        "area": (str(target).strip().casefold() == "all" and strikes) or None,
        "save": throw if save else None,
        "damage": [
            {"dice": _nonzero(hit, "roll"), "average": _nonzero(hit, "average"), "type": _known(hit, "type")}
            for hit in _list(rules, "onHit", limits.DAMAGE_ROLLS)
        ],
        "text": _prose(rules, "description"),
    }
