"""Reads a monster from 5e-database, or from version 1 of Open5e, which has much the same fields."""

from skyline_desktop.formats.monsters.building import DEFENSE_FIELDS, Monster
from skyline_desktop.formats.monsters.fields import Fields, as_number, as_text
from skyline_desktop.formats.monsters.lines import pieces, read_senses, read_speeds
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document

SOURCE = "5e-database"
MARKS = frozenset({"hit_points", "armor_class", "challenge_rating", "hit_points_roll", "strength", "special_abilities"})
_SECTIONS = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}


def read_monster(record: Fields) -> Document:
    monster = Monster(record.text("name"))
    monster.fields["description"] = "\n".join(record.texts("desc"))
    side = monster.side
    side |= {name: record.text(name) for name in ("size", "type", "subtype", "alignment")}
    side |= _armor(record) | _proficiencies(record)
    monster.set_hit_points(record.number("hit_points"), _hit_dice(record))
    monster.set_scores({short: record.number(name) for short, name in ABILITIES.items()})
    monster.set_challenge(record.text("challenge_rating"), record.number("xp"))
    side["speeds"] = read_speeds(_line(record, "speed"))
    side |= read_senses(_line(record, "senses"))
    side["languages"] = ", ".join(record.texts("languages"))
    for effect, field in DEFENSE_FIELDS.items():
        monster.add_defenses(effect, [name_of(item, field) for item in record.items(f"damage_{field}")])
    conditions = (name_of(item, "condition_immunities") for item in record.items("condition_immunities"))
    side["condition_immunities"] = pieces(", ".join(conditions))
    monster.add_legendary_text(record.text("legendary_desc"))
    for section, kind in _SECTIONS.items():
        for action in record.groups(section):
            monster.add_action(kind, action.text("name") + _usage(action.group("usage")), action.text("desc"))
    return monster.document(SOURCE, record)


def name_of(reference: object, where: str) -> str:
    """The API refers to things by an object with an index and a name."""
    if not isinstance(reference, dict):
        return as_text(reference, where)
    fields = Fields(reference, where)
    return fields.text("name") or fields.text("index")


def _line(record: Fields, name: str) -> str:
    if not isinstance(record.get(name), dict):
        return record.text(name)
    group = record.group(name)
    return ", ".join(
        "hover" if key == "hover" else f"{key.replace('_', ' ')} {group.text(key)}"
        for key in group.names()
        if group.get(key) not in (None, "") and (key != "hover" or group.flag(key))
    )


def _hit_dice(record: Fields) -> str:
    dice, roll = record.text("hit_dice"), record.text("hit_points_roll")
    count, constitution = dice.lower().partition("d")[0].strip(), record.number("constitution")
    if roll or not (constitution and count.isdecimal() and len(count) < 5) or "+" in dice or "-" in dice:
        return roll or dice
    return f"{dice}{int(count) * ((constitution - 10) // 2):+d}"


def _armor(record: Fields) -> dict[str, object]:
    """The first Armor Class counts. Others, such as with a spell, go in the note."""
    listed = record.items("armor_class")
    if listed and not isinstance(listed[0], dict):
        return {"armor_class": as_number(listed[0], "armor_class"), "armor_note": record.text("armor_desc")}
    first, *others = record.groups("armor_class") or [Fields(None)]
    notes = [_armor_source(first)]
    for other in others:
        word = "while" if other.get("condition") else "with"
        notes.append(f"{other.number('value')} {word} {_armor_source(other)}".removesuffix(" with "))
    return {"armor_class": first.number("value"), "armor_note": ", ".join(filter(None, notes))}


def _armor_source(armor: Fields) -> str:
    worn = [name_of(item, field).lower() for field in ("armor", "spell", "condition") for item in armor.items(field)]
    natural = ["natural armor"] if armor.text("type").lower() == "natural" else []
    return armor.text("desc") or ", ".join(natural + worn)


def _proficiencies(record: Fields) -> dict[str, object]:
    # Open5e's records pass for these, and state their bonuses so.
    saves = {short: record.number(f"{name}_save") for short, name in ABILITIES.items()}
    listed = record.group("skills") if record.items("skills") else Fields(None)
    skills = {name.replace("_", " "): listed.number(name) for name in listed.names()}
    for entry in record.groups("proficiencies"):
        index = entry.group("proficiency").text("index").lower()
        if index.startswith("saving-throw-"):
            saves[index.removeprefix("saving-throw-")] = entry.number("value")
        elif index:
            skills[index.removeprefix("skill-").replace("-", " ")] = entry.number("value")
    return {"saves": saves, "skills": skills}


def _usage(usage: Fields) -> str:
    """As a stat block prints it after the name."""
    match usage.text("type").lower():
        case "":
            return ""
        case "recharge on roll":
            return f" (Recharge {usage.number('min_value') or 6})"
        case "per day":
            in_lair = usage.number("times_in_lair")
            return f" ({usage.number('times') or 1}/Day{f', {in_lair}/Day in Lair' if in_lair else ''})"
        case "recharge after rest":
            rests = {rest.lower() for rest in usage.texts("rest_types")}
            return f" (Recharges after a {'Long' if rests == {'long'} else 'Short or Long'} Rest)"
        case other:
            return f" ({other})"
