"""Phrases that hold for the whole action wherever they stand: its attack roll, reach, area and movement."""

from collections.abc import Callable

from skyline_desktop import limits
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.ability import Ability
from skyline_desktop.statblocks.vocabulary import Document

_SHAPES = {"emanation": "ring", "square": "cube"}
_MANNERS = {"leap": "jump", "flie": "fly"}


def _attack(ability: Ability, found: Document) -> bool:
    if ability.system != "5e" or "to_hit" in ability.figures:
        return False
    ability.is_attack = True
    manner = found.get("manner") or ability.figures.get("attack", "melee")
    ability.figures["attack"] = "melee_or_ranged" if " or " in manner else manner
    if "bonus" in found:
        ability.figures["to_hit"] = int(found["bonus"].replace(" ", ""))
    return True


def _reach(ability: Ability, found: Document) -> bool:
    if not ability.is_attack or ability.system != "5e" or ability.results:
        return False
    ability.figures.setdefault("reach_feet", int(found["feet"]))
    return True


def _range(ability: Ability, found: Document) -> bool:
    if ability.system != "5e" or "range_feet" in ability.figures or ability.results:
        return False
    names = {"feet": "range_feet", "long": "long_range_feet", "least": "min_range_feet"}
    ability.figures |= {name: int(found[group]) for group, name in names.items() if group in found}
    if ability.figures.get("attack") == "melee" and "melee" not in ability.source.plain[:80]:
        ability.figures["attack"] = "melee_or_ranged" if "reach_feet" in ability.figures else "ranged"
    return True


def _targets(ability: Ability, found: Document) -> bool:
    if ability.system != "5e":
        return False
    if "count" not in found:
        ability.figures["area"] = True
    elif words.count(found["count"]) > 1:
        ability.figures["targets"] = words.count(found["count"])
    return True


def _within(ability: Ability, found: Document) -> bool:
    if ability.results or ability.kind == "trait":
        return False
    if ability.system == "cypher" and "band" in found:
        ability.figures.setdefault("range", found["band"].replace(" ", "_"))
    elif ability.system == "5e" and not ability.is_attack:
        ability.figures.setdefault("range_feet", words.feet(found))
    _targets(ability, found)
    return True


def _area(ability: Ability, found: Document) -> bool:
    # An attack's splash is not where the attack itself falls.
    if "area" in ability.fields or ("to_hit" in ability.figures and ability.results):
        return "area" in ability.fields and found["shape"] in ("ring", ability.fields["area"]["shape"])
    area: Document = {"shape": _SHAPES.get(found["shape"], found["shape"]), "feet": words.feet(found)}
    if (width := int(found.get("width") or found.get("wide") or 5)) != 5:
        area["width_feet"] = width
    if "behind" in found:
        area["behind"] = True
    ability.fields["area"] = area
    return _everyone(ability, found)


def _everyone(ability: Ability, found: Document) -> bool:
    ability.strikes_all = True
    ability.spares_allies |= found.get("who", "").startswith(("enem", "foe"))
    return True


def _volley(ability: Ability, found: Document) -> bool:
    shots = words.count(found["count"])
    if not 1 <= shots <= limits.ABILITY_ROWS:
        return False
    ability.fields["volley"] = {"shots": shots} | ({"one_target": True} if "one" in found else {})
    return True


def _most(ability: Ability, found: Document) -> bool:
    most = words.count(found["count"])
    if "volley" not in ability.fields or not 1 <= most <= limits.ABILITY_ROWS:
        return False
    ability.fields["volley"]["most_per_target"] = most
    return True


def _move(ability: Ability, found: Document) -> bool:
    if ability.kind == "trait" or ability.results or "move" in ability.fields:
        return False
    manner = _MANNERS.get(found["verb"], found["verb"])
    ability.fields["move"] = {"feet": words.feet(found), "manner": None if manner == "move" else manner}
    return True


def _no_provoking(ability: Ability, _: Document) -> bool:
    if "move" in ability.fields:
        ability.fields["move"]["provokes"] = False
    return "move" in ability.fields


def _cooldown(ability: Ability, found: Document) -> bool:
    # A wait that ends as its own turn starts is no whole round, which is all that a cooldown counts.
    if "this_round" in found:
        return False
    ability.fields["cooldown"] = {"rounds": 1, "group": found.get("group")}
    return True


def _ignores_armor(ability: Ability, _: Document) -> bool:
    if ability.system != "5e":
        ability.figures["ignores_armor"] = True
    return ability.system != "5e"


PLACE_READERS: dict[str, Callable[[Ability, Document], bool]] = {
    "attack": _attack,
    "reach": _reach,
    "range": _range,
    "targets": _targets,
    "within": _within,
    "area": _area,
    "everyone": _everyone,
    "volley": _volley,
    "most": _most,
    "move": _move,
    "no_provoking": _no_provoking,
    "cooldown": _cooldown,
    "ignores_armor": _ignores_armor,
}
