"""Phrases that hold for the whole action wherever they stand: its attack roll, reach, area and movement."""

import re
from collections.abc import Callable

from skyline_desktop import limits
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.ability import Ability
from skyline_desktop.statblocks.vocabulary import Document

_SHAPES = {"emanation": "ring", "square": "cube"}
_MANNERS = {"leap": "jump", "flie": "fly"}


def _attack(ability: Ability, found: Document) -> bool:
    if ability.system != "5e" or "to_hit" in ability.figures:
        ability.has_second_attack |= bool(ability.results)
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
    if ability.system == "cypher" and words.count(found.get("count")) > 1:
        ability.figures["targets"] = words.count(found["count"])
    if ability.system != "5e":
        return ability.system == "cypher"
    if "count" not in found:
        ability.figures["area"] = True
    elif words.count(found["count"]) > 1:
        ability.figures["targets"] = words.count(found["count"])
    return True


def _within(ability: Ability, found: Document) -> bool:
    if (ability.results and "zone" not in ability.fields) or (
        ability.kind == "trait" and "trigger" not in ability.fields
    ):
        return False
    if ability.system == "cypher" and "band" in found:
        ability.figures.setdefault("range", found["band"].replace(" ", "_"))
    elif ability.system == "5e" and not ability.is_attack:
        ability.figures.setdefault("range_feet", words.feet(found))
    _targets(ability, found)
    return True


def _area(ability: Ability, found: Document) -> bool:
    # An attack's splash is not where the attack itself falls.
    is_splash = "to_hit" in ability.figures and ability.results and "zone" not in ability.fields
    if "area" in ability.fields or is_splash:
        return "area" in ability.fields and found["shape"] in ("ring", ability.fields["area"]["shape"])
    if found["shape"] == "ring" and (ability.is_aimed or "range_feet" in ability.figures) and not ability.is_attack:
        # "Within 5 feet of the flash", after a point has been named.
        found = found | {"shape": "sphere"}
    area: Document = {"shape": _SHAPES.get(found["shape"], found["shape"]), "feet": words.feet(found)}
    if ability.system == "cypher" and "band" in found and found["shape"] != "sphere":
        ability.figures["range"] = found["band"].replace(" ", "_")
    if (width := int(found.get("width") or found.get("wide") or 5)) != 5:
        area["width_feet"] = width
    if "behind" in found:
        area["behind"] = True
    has_zone = "zone" in ability.fields and bool(ability.results)
    (ability.fields["zone"] if has_zone else ability.fields)["area"] = area
    return has_zone or _everyone(ability, found)


def _everyone(ability: Ability, found: Document) -> bool:
    ability.strikes_all = True
    is_hostile = re.search(r"\b(?:enem|foe|hostile|opponent)", found.get("sort", "") + found.get("who", ""))
    ability.spares_allies |= bool(is_hostile or found.keys() & {"chosen", "chosen_there"})
    return True


def _volley(ability: Ability, found: Document) -> bool:
    shots = words.count(found.get("count") or found["bursts"])
    if not 1 <= shots <= limits.ABILITY_ROWS:
        return False
    ability.fields["volley"] = {"shots": shots} | ({"one_target": True} if "one" in found else {})
    return "most" not in found or _most(ability, {"count": found["most"]})


def _most(ability: Ability, found: Document) -> bool:
    most = words.count(found["count"])
    if "volley" not in ability.fields or not 1 <= most <= limits.ABILITY_ROWS:
        return False
    ability.fields["volley"]["most_per_target"] = most
    return True


def _move(ability: Ability, found: Document) -> bool:
    if "after" in found and not (ability.results or ability.saves):
        return False
    is_late = bool(ability.results) and "after" not in found and not ability.moves_first
    if (
        is_late
        or "move" in ability.fields
        or (ability.kind == "trait" and "along" not in found and "trigger" not in ability.fields)
    ):
        return False
    manner = _MANNERS.get(found["verb"], found["verb"])
    ability.fields["move"] = {"feet": words.feet(found), "manner": None if manner == "move" else manner}
    ability.fields["move"]["when"] = "after" if "after" in found else None
    return True


def _before(ability: Ability, _: Document) -> bool:
    ability.moves_first = True
    return True


def _path(ability: Ability, found: Document) -> bool:
    move = ability.fields.get("move")
    if not move:
        ability.strikes_all = True
        return False
    move["when"] = "along"
    if "size" in found:
        ability.label_only_if = [{"kind": "target_size_at_most", "size": found["size"]}]
    if not move["feet"] or re.search(r"path, an? \d", ability.source.plain):
        return True
    width = "10" if "broad" in found else found.get("feet")
    return _area(ability, {"shape": "line", "feet": move["feet"], "width": width, "who": found["who"]})


def _picked(ability: Ability, found: Document) -> bool:
    ability.extend("only_if", [{"kind": "target_effect", "effect": found["effect"]}])
    return True


def _delay(ability: Ability, found: Document) -> bool:
    ability.fields["delay"] = "next_turn_end" if found["edge"] == "end" else "next_turn_start"
    ability.is_aimed |= "there" in found
    return True


def _ground(ability: Ability, found: Document) -> bool:
    if "zone" not in ability.fields:
        return False
    zone, said = ability.fields["zone"], found["words"]
    if re.search("difficult|cross", said):
        zone["difficult"] = True
    if re.search("obscured|see", said):
        zone["obscures"] = "heavily" if re.search("heavily|impossible", said) else "lightly"
    return True


def _goes_off(ability: Ability, found: Document) -> bool:
    when = f"turn_{found['edge'][:-1]}" if "edge" in found else "enter"
    ability.fields.setdefault("zone", {}).update(once=True, holds_action=True, when=when)
    return True


def _no_provoking(ability: Ability, _: Document) -> bool:
    if "move" in ability.fields:
        ability.fields["move"]["provokes"] = False
    return "move" in ability.fields


def _cooldown(ability: Ability, found: Document) -> bool:
    # A wait that ends as its own turn starts is no whole round, which is all that a cooldown counts.
    if "this_round" in found:
        return False
    ability.fields.setdefault("cooldown", {}).update(rounds=words.rounds(found) or 1, group=found.get("group"))
    if sharing := ability.names.actions.within(found.get("sharing", "")):
        # Each of those that wait together comes to the same word.
        ability.fields["cooldown"]["group"] = min(sharing + ability.names.actions.within(ability.title))
    return True


def _ignores_armor(ability: Ability, _: Document) -> bool:
    if ability.system != "5e":
        ability.figures["ignores_armor"] = True
    return ability.system != "5e"


READERS: dict[str, Callable[[Ability, Document], bool]] = {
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
    "before": _before,
    "path": _path,
    "picked": _picked,
    "delay": _delay,
    "ground": _ground,
    "goes_off": _goes_off,
    "no_provoking": _no_provoking,
    "cooldown": _cooldown,
    "ignores_armor": _ignores_armor,
}
