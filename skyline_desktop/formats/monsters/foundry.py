"""Reads an NPC that was exported from Foundry's dnd5e system, version 4 or later."""

from skyline_desktop.formats.monsters.building import Monster
from skyline_desktop.formats.monsters.fields import NOT_UNDERSTOOD, Fields, RecordError
from skyline_desktop.formats.monsters.foundry_text import SKILLS, Item, plain_text, whole
from skyline_desktop.formats.monsters.lines import PHYSICAL, SENSES, WAYS, pieces, proficiency_bonus
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ABILITIES, SKILL_ABILITY, Document, capitalized

SOURCE = "foundry"
MARKS = frozenset({"system", "items", "prototypetoken", "effects", "_stats"})
_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}
_KINDS = {
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
    "lair": "lair",
}
_DEFENSES = {"vulnerability": "dv", "resistance": "dr", "immunity": "di"}
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_PERIODS = {"day": "Day", "dawn": "Day", "dusk": "Day", "lr": "Day", "sr": "Short Rest"}
_FOUNDRYS_OWN = ("_id", "_key", "_stats", "img", "prototypeToken", "effects", "flags", "folder", "sort", "ownership")


def read_monster(record: Fields) -> Document:
    system = record.group("system")
    if record.text("type").lower() != "npc" or not system.get("abilities"):
        raise RecordError("Of Foundry's actors, only an NPC of the dnd5e system can be imported.")
    monster = Monster(record.text("name"))
    attributes, details, traits = map(system.group, ("attributes", "details", "traits"))
    monster.set_scores({name: system.group("abilities").group(name).number("value") for name in ABILITIES})
    monster.set_challenge(details.text("cr"))
    values = _values(system, monster.side)
    kind = details.group("type")
    monster.fields["description"] = plain_text(details.group("biography").text("value"))
    monster.side |= {
        "size": _SIZES.get(traits.text("size")),
        "type": kind.text("custom") if kind.text("value") in ("custom", "") else kind.text("value"),
        "subtype": kind.text("subtype"),
        "alignment": details.text("alignment").lower(),
        "armor_class": _armor_class(attributes.group("ac"), record.groups("items"), values),
        "languages": ", ".join(capitalized(word) for word in _listed(traits.group("languages"))),
        "condition_immunities": _listed(traits.group("ci")),
        "legendary_actions": values["resources.legact.max"] or None,
    }
    monster.set_hit_points(attributes.group("hp").number("max"), attributes.group("hp").text("formula"))
    _movement(monster.side, attributes, values)
    if record.group("flags").group("dnd5e").flag("initiativeAdv"):
        monster.side["initiative_advantage"] = True
    _bonuses(monster.side, system, values)
    for effect, key in _DEFENSES.items():
        _defenses(monster, effect, traits.group(key))
    _items(monster, record, values)
    for name in _FOUNDRYS_OWN:
        record.get(name)
    return monster.document(SOURCE, record)


def _values(system: Fields, side: Document) -> dict[str, int]:
    """The figures that Foundry works out, by the names that its formulas give them."""
    values = {"prof": proficiency_bonus(side["challenge"])}
    values["attributes.prof"] = values["prof"]
    for name, score in side["abilities"].items():
        values[f"abilities.{name}.mod"] = ((score or 10) - 10) // 2
        values[f"abilities.{name}.dc"] = 8 + values["prof"] + values[f"abilities.{name}.mod"]
    for code, skill in SKILLS.items():
        stated = system.group("skills").group(code)
        trained = int((typed_number(stated.get("value")) or 0) * values["prof"])
        modifier = values.get(f"abilities.{stated.text('ability') or SKILL_ABILITY[skill]}.mod", 0)
        extra = whole(stated.group("bonuses").get("check"), values) or 0
        values[f"skills.{code}.total"] = modifier + trained + extra
        values[f"skills.{code}.passive"] = 10 + modifier + trained + extra
    casting = values.get(f"abilities.{system.group('attributes').text('spellcasting')}.mod", 0)
    values |= {"attributes.spell.mod": casting, "attributes.spell.attack": casting + values["prof"]}
    values["attributes.spell.dc"] = values["attributes.spelldc"] = 8 + casting + values["prof"]
    for name in ("legact", "legres"):
        values[f"resources.{name}.max"] = system.group("resources").group(name).number("max") or 0
    return values


def _armor_class(stated: Fields, items: list[Fields], values: dict[str, int]) -> int | None:
    if stated.text("calc") in ("natural", "flat") or (stated.get("flat") and not stated.text("calc")):
        base = stated.number("flat") or 10
    elif stated.text("calc") == "custom":
        base = whole(stated.get("formula"), values) or stated.number("flat") or 10
    else:
        base = (13 if stated.text("calc") == "mage" else 10) + values["abilities.dex.mod"]
    shield = 0
    for system in (item.group("system") for item in items if item.text("type") == "equipment"):
        armor, kind = system.group("armor"), system.group("type").text("value")
        if not system.flag("equipped") or not armor.number("value") or stated.text("calc") == "flat":
            continue
        worth = (armor.number("value") or 0) + (whole(armor.get("magicalBonus"), values) or 0)
        if kind == "shield":
            shield = worth
        elif stated.text("calc") in ("default", "") and kind in ("light", "medium", "heavy"):
            most = armor.number("dex")
            dexterity = values["abilities.dex.mod"] if most is None else min(most, values["abilities.dex.mod"])
            base = worth + (0 if kind == "heavy" else dexterity)
    return base + shield


def _movement(side: Document, attributes: Fields, values: dict[str, int]) -> None:
    movement, senses, initiative = map(attributes.group, ("movement", "senses", "init"))
    side["speeds"] = {way: whole(movement.get(way), values) or None for way in WAYS} | {"hover": movement.flag("hover")}
    ranges = senses.group("ranges") if senses.get("ranges") else senses
    side["senses"] = {sense: ranges.number(sense) or None for sense in SENSES} | {"note": senses.text("special")}
    if bonus := whole(initiative.get("bonus"), values):
        side["initiative"] = values["abilities.dex.mod"] + bonus
    side["initiative_advantage"] = initiative.group("roll").number("mode") == 1


def _bonuses(side: Document, system: Fields, values: dict[str, int]) -> None:
    side["saves"], side["skills"] = {}, {}
    for name in ABILITIES:
        stated = system.group("abilities").group(name)
        trained = int((typed_number(stated.get("proficient")) or 0) * values["prof"])
        if extra := trained + (whole(stated.group("bonuses").get("save"), values) or 0):
            side["saves"][name] = values[f"abilities.{name}.mod"] + extra
    for code, skill in SKILLS.items():
        if values[f"skills.{code}.total"] != values[f"abilities.{SKILL_ABILITY[skill]}.mod"]:
            side["skills"][skill] = values[f"skills.{code}.total"]


def _listed(trait: Fields) -> list[str]:
    return [*trait.texts("value"), *pieces(trait.text("custom"))]


def _defenses(monster: Monster, effect: str, trait: Fields) -> None:
    bypasses = [_BYPASSES.get(code, code) for code in trait.texts("bypasses")]
    physical = [kind for kind in trait.texts("value") if bypasses and kind in PHYSICAL]
    monster.add_defenses(
        effect, [*(kind for kind in trait.texts("value") if kind not in physical), trait.text("custom")]
    )
    if physical:
        condition = f"from attacks that aren't {' or '.join(bypasses)}"
        monster.side["conditional_defenses"].append({"effect": effect, "types": physical, "condition": condition})


def _items(monster: Monster, record: Fields, values: dict[str, int]) -> None:
    items = sorted(record.groups("items"), key=lambda item: item.number("sort") or 0)
    names = {item.text("_id"): item.text("name") for item in items}
    carried: dict[str, list[str]] = {"Spells": [], "Gear": []}
    for stated in items:
        name = stated.text("name")
        if stated.text("type") not in ("feat", "weapon"):
            carried["Spells" if stated.text("type") == "spell" else "Gear"].append(name)
            continue
        item = Item(stated, record.text("name"), values, names)
        if name.lower() == "legendary actions":
            monster.add_legendary_text(item.text())
            continue
        if not item.activities and item.system.get("actionType"):
            raise RecordError("It is from a dnd5e older than version 4. Open it in a newer one, and export it again.")
        activation = item.activities[0].group("activation") if item.activities else Fields(None)
        is_trait = "trait" in item.system.texts("properties")
        kind = "trait" if is_trait else _KINDS.get(activation.text("type"), "trait")
        if name.lower() == "multiattack":
            kind = "action"
        cost = activation.number("value") or 1
        limits = (_uses(item, name, values), kind == "legendary" and cost > 1 and f"Costs {cost} Actions")
        text = item.text()
        if "[[" in text:
            monster.notes.append(f"{NOT_UNDERSTOOD}a tag in [[ ]] in {name}")
        monster.add_action(kind, name + "".join(f" ({limit})" for limit in limits if limit), text)
    monster.notes += [f"{label}: {', '.join(listed)}" for label, listed in carried.items() if listed]


def _uses(item: Item, name: str, values: dict[str, int]) -> str:
    if name.lower().startswith("legendary resistance") and "(" not in name and values["resources.legres.max"]:
        return f"{values['resources.legres.max']}/Day"
    for uses in (item.system.group("uses"), *(activity.group("uses") for activity in item.activities)):
        for recovery in uses.groups("recovery"):
            if recovery.text("period") == "recharge":
                return f"Recharge {recovery.text('formula') or 6}"
            if recovery.text("period") in _PERIODS and (most := whole(uses.get("max"), values)):
                return f"{most}/{_PERIODS[recovery.text('period')]}"
    return ""
