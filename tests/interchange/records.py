"""One made-up monster as each tool would store it, and helpers that the tests share."""

import copy
import json
import tempfile
from pathlib import Path

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.statblocks.reading.documents import as_document, read_document

BITE = (
    "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 13 (2d8 + 4) piercing damage plus 3 (1d6) acid "
    "damage, and the target must make a DC 14 Constitution saving throw, taking 7 (2d6) poison damage on a failed "
    "save, or half as much damage on a successful one."
)
SPRAY = (
    "Tar fills a 30-foot cone. Each creature there must make a DC 15 Dexterity saving throw, taking 21 (6d6) acid "
    "damage on a failed save, or half as much damage on a successful one."
)
STUBBORN, LUNGE = "It shrugs off a failed save.", "It bites."
MUNDANE = "from nonmagical attacks that aren't silvered"

DATABASE = {
    "index": "tar-wyrm", "name": "Tar Wyrm", "size": "Large", "type": "monstrosity", "subtype": "wyrm",
    "alignment": "chaotic evil", "armor_class": [{"type": "natural", "value": 16}], "hit_points": 85,
    "hit_dice": "10d10", "hit_points_roll": "10d10+30", "speed": {"walk": "30 ft.", "fly": "40 ft.", "hover": True},
    "strength": 18, "dexterity": 12, "constitution": 16, "intelligence": 5, "wisdom": 13, "charisma": 7,
    "proficiencies": [
        {"value": 6, "proficiency": {"index": "saving-throw-con"}},
        {"value": 7, "proficiency": {"index": "skill-perception"}},
        {"value": 4, "proficiency": {"index": "skill-sleight-of-hand"}},
    ],
    "damage_vulnerabilities": ["fire"], "damage_immunities": ["acid"],
    "damage_resistances": ["cold", f"bludgeoning, piercing, and slashing {MUNDANE}"],
    "condition_immunities": [{"index": "prone", "name": "Prone"}],
    "senses": {"blindsight": "30 ft. (blind beyond this radius)", "passive_perception": 17},
    "languages": "Draconic, Terran", "challenge_rating": 5, "xp": 1800,
    "special_abilities": [{"name": "Stubborn", "desc": STUBBORN, "usage": {"type": "per day", "times": 2}}],
    "actions": [
        {"name": "Bite", "desc": BITE, "attack_bonus": 7},
        {"name": "Tar Spray", "desc": SPRAY, "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5}},
    ],
    "legendary_actions": [{"name": "Lunge (Costs 2 Actions)", "desc": LUNGE}],
}  # fmt: skip

FIVETOOLS = {
    "name": "Tar Wyrm", "source": "Homemade", "size": ["L"], "type": {"type": "monstrosity", "tags": ["wyrm"]},
    "alignment": ["C", "E"], "ac": [{"ac": 16, "from": ["natural armor"]}],
    "hp": {"average": 85, "formula": "10d10 + 30"},
    "speed": {"walk": 30, "fly": {"number": 40, "condition": "(hover)"}, "canHover": True},
    "str": 18, "dex": 12, "con": 16, "int": 5, "wis": 13, "cha": 7,
    "save": {"con": "+6"}, "skill": {"perception": "+7", "sleight of hand": "+4"},
    "vulnerable": ["fire"], "immune": ["acid"], "conditionImmune": ["prone"],
    "resist": ["cold", {"resist": ["bludgeoning", "piercing", "slashing"], "note": MUNDANE, "cond": True}],
    "senses": ["blindsight 30 ft. (blind beyond this radius)"], "passive": 17,
    "languages": ["Draconic", "Terran"], "cr": "5",
    "trait": [{"name": "Stubborn (2/Day)", "entries": [STUBBORN]}],
    "action": [
        {"name": "Bite", "entries": [
            "{@atk mw} {@hit 7} to hit, reach 10 ft., one target. {@h}13 ({@damage 2d8 + 4}) piercing damage plus 3 "
            "({@damage 1d6}) acid damage, and the target must make a {@dc 14} Constitution saving throw, taking 7 "
            "({@damage 2d6}) poison damage on a failed save, or half as much damage on a successful one."
        ]},
        {"name": "Tar Spray {@recharge 5}", "entries": [SPRAY.replace("DC 15", "{@dc 15}")]},
    ],
    "legendary": [{"name": "Lunge (Costs 2 Actions)", "entries": [LUNGE]}],
}  # fmt: skip

INITIATIVE = {
    "Name": "Tar Wyrm", "Source": "Homemade", "Type": "Large monstrosity (wyrm), chaotic evil",
    "HP": {"Value": 85, "Notes": "(10d10+30)"}, "AC": {"Value": 16, "Notes": "(natural armor)"},
    "InitiativeModifier": 0, "Speed": ["30 ft.", "fly 40 ft. (hover)"],
    "Abilities": {"Str": 18, "Dex": 12, "Con": 16, "Int": 5, "Wis": 13, "Cha": 7},
    "DamageVulnerabilities": ["fire"], "DamageImmunities": ["acid"], "ConditionImmunities": ["prone"],
    "DamageResistances": ["cold", "bludgeoning", "piercing", f"and slashing {MUNDANE}"],
    "Saves": [{"Name": "Con", "Modifier": 6}],
    "Skills": [{"Name": "Perception", "Modifier": 7}, {"Name": "Sleight of Hand", "Modifier": 4}],
    "Senses": ["blindsight 30 ft. (blind beyond this radius)", "passive Perception 17"],
    "Languages": ["Draconic", "Terran"], "Challenge": "5",
    "Traits": [{"Name": "Stubborn", "Content": STUBBORN, "Usage": "2/Day"}],
    "Actions": [{"Name": "Bite", "Content": BITE}, {"Name": "Tar Spray (Recharge 5-6)", "Content": SPRAY}],
    "LegendaryActions": [{"Name": "Lunge (Costs 2 Actions)", "Content": LUNGE}], "Player": "",
}  # fmt: skip

RECORDS = {"5e-database": DATABASE, "5etools": FIVETOOLS, "improved-initiative": INITIATIVE}

MACHINE = {
    "kind": "machine", "title": "Dredger", "size": "medium", "role": "Acquisition",
    "description": "It digs.", "notes": "A secret for the GM.",
    "dnd5e": {
        "armor_class": 14, "hit_points": 60, "hit_dice": "8d10 + 16", "challenge": "3", "speeds": {"walk": 40},
        "abilities": {"str": 16, "dex": 12, "con": 14, "int": 2, "wis": 10, "cha": 5},
        "saves": {"str": 9}, "skills": {"perception": 5, "persuasion": -1, "dredging": 6}, "initiative": 4,
        "resistances": ["shock", "corruption"],
    },
    "cypher": {"level": 4, "health": 20, "armor": 2, "motive": "To dig"},
    "components": [
        {"id": "body", "title": "Body", "kind": "body", "multipliers": {"fire": 1.5}},
        {
            "id": "cell", "title": "Power Cell", "health_percent": 25, "multipliers": {"cold": 2},
            "explosion": {
                "type": "shock", "range_feet": 30, "dice": "3d6", "save": {"ability": "dex", "dc": 13, "half": True},
            },
            "loot": [{"title": "Sparker", "quantity": 2, "quantity_max": 4}],
        },
        {"id": "scoop", "title": "Scoop", "health_percent": 50, "removable": True},
    ],
    "actions": [
        {"title": "Scoop", "needs": ["scoop"], "dnd5e": {
            "attack": "melee", "to_hit": 2, "reach_feet": 10, "damage": [{"dice": "1d8 + 1d4 - 1", "type": "slashing"}],
        }},
        {"title": "Gravel", "recharge": 5, "description": "It sprays a 25-foot line that is 10 feet wide.", "dnd5e": {
            "save": {"ability": "dex", "dc": 14, "half": True}, "damage": [{"dice": "9", "type": "bludgeoning"}],
        }},
    ],
}  # fmt: skip

FLEXBOT = {
    "kind": "flexbot", "title": "Toolkit",
    "modules": [
        {"id": "a", "title": "Alpha", "durability": 20, "armor": {"energy": 4, "kinetic": 2}, "pools": {"flex": 1},
         "movement": [{"system": "Walker", "base": 4, "full": 12}], "ware": ["Lidar"],
         "weapons": [{"title": "Rifle", "dice": "2d10 + 1d6 + 2", "range_meters": 50, "firing_modes": "SA/BF",
                      "ammo": 30, "armor_piercing": True}]},
        {"id": "b", "title": "Beta", "durability": 30, "armor": {"energy": 8, "kinetic": 6}, "ware": ["Lidar"],
         "movement": [{"system": "Walker", "base": 4, "full": 20}],
         "weapons": [{"title": "Claw", "skill": "melee", "dice": "1d10"}]},
    ],
    "egos": [{
        "name": "Ada", "module": "a", "role": "control", "flex": 1,
        "aptitudes": {"cog": 20, "int": 15, "ref": 15, "sav": 10, "som": 10, "wil": 15},
        "skills": {"fray": 50, "guns": 60, "free fall": 30, "hardware: robotics": 55},
    }],
}  # fmt: skip

DRAFTS = [
    {"kind": "machine"},
    {"kind": "creature"},
    {"kind": "creature", "title": "Kit", "player": True},
    {"kind": "creature", "title": "Nano", "player": True, "cypher": {"pools": {"might": 9, "speed": 12}}},
    {"kind": "creature", "title": "Guard", "ep2": {"durability": 35, "initiative": 7, "weapons": [{"dice": "1d8"}]}},
    {"kind": "flexbot"},
    {"kind": "flexbot", "modules": [{}, {"catalogue": "apiary"}], "egos": [{}]},
    {
        "kind": "machine", "title": " ", "cypher": {}, "components": [{}, {"explosion": {}, "loot": [{}]}],
        "dnd5e": {
            "hit_dice": "TODO", "armor_note": "plating", "speeds": {"hover": True, "note": "slow"}, "subtype": "a, a",
            "alignment": "peckish", "condition_immunities": ["Prone", "prone", "rust", ""], "legendary_actions": 0,
            "conditional_defenses": [{}, {}, {"types": ["rust", "rust"]}], "xp": 7, "languages": ", ,",
        },
        "actions": [{}, {"kind": "legendary", "dnd5e": {"to_hit": "TODO", "damage": [{"dice": "TODO"}], "save": {}}}],
    },
]  # fmt: skip


def record(source, **changes):
    return copy.deepcopy(RECORDS[source]) | changes


def imported(value):
    (document,) = import_value(copy.deepcopy(value), "test.json").documents
    return document


def native(value):
    return as_document(copy.deepcopy(value), "test")


def exported(name, *documents, **options):
    """The JSON of the one file that the format makes."""
    result = export(FORMATS[name].load(), map(native, documents), Options(**options))
    assert not result.refused
    (file,) = result.files
    return json.loads(file.data)


def bundled_blocks():
    return [read_document(path) for path in sorted(BESTIARY.glob("*.json"))]


def sample_blocks(samples):
    paths = [
        samples / "5e-database" / "5e-SRD-Monsters.json",
        *(samples / "skyline" / "machine").glob("*.yaml"),
        *(samples / "5etools").glob("*.json"),
        *(samples / "improved-initiative").glob("*.json"),
        *(samples / "examples").glob("*.json"),
    ]
    return [document for path in paths for document in import_file(path).documents]


def every_export(name, documents, system=None):
    """Each block that the format holds, in each of its variants, with the JSON of its file."""
    exporter = FORMATS[name].load()
    for document in map(native, documents):
        for variant in (None, *(each["id"] for each in document.get("variants", ()) if each.get("id"))):
            for file in export(exporter, [document], Options(system, variant)).files:
                yield document, json.loads(file.data)


def import_value(value, name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_text(json.dumps(value), encoding="utf-8")
        return import_file(path)
