"""Stock parties, as ordinary creature blocks. They are plain on purpose: a yardstick, and no one's real characters."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from skyline_desktop import limits
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.model.state import Template
from skyline_desktop.engine.rules.roster.spawn import ready_template
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.vocabulary import STAT_POOLS, Document, System

_Fields = dict[str, Any]


class StockParty(NamedTuple):
    size: int = 4
    level: int | None = None
    """The level, tier or grade. None is the game's usual one."""


class Ranks(NamedTuple):
    """How a game ranks its characters."""

    word: str
    usual: int
    highest: int


RANKS: dict[System, Ranks] = {
    "5e": Ranks("level", 5, 20),
    "cypher": Ranks("tier", 2, 6),
    "ep2": Ranks("grade", 2, 4),
}

# Title, hit die, AC at level 1, best ability, proficient saves.
_DND5E = (
    ("Fighter", 10, 17, "str", ("str", "con")),
    ("Archer", 8, 15, "dex", ("dex", "int")),
    ("Priest", 8, 17, "wis", ("wis", "cha")),
    ("Mage", 6, 14, "int", ("int", "wis")),
)
# Title, Pools at tier 1, the Pool that it fights with, Armor, weapon, its damage, type and range.
_CYPHER = (
    ("Warrior", (16, 12, 8), "might", 2, "Heavy Blade", 6, "slashing", "immediate"),
    ("Hunter", (11, 16, 9), "speed", 1, "Bow", 4, "piercing", "long"),
    ("Mender", (13, 12, 11), "might", 2, "Spear", 4, "piercing", "immediate"),
    ("Adept", (9, 12, 15), "speed", 1, "Shock Bolt", 4, "lightning", "short"),
)
# Title, Durability, energy and kinetic armor, weapon, its dice, type, firing modes and shots.
_ECLIPSE_PHASE = (
    ("Soldier", 45, (10, 10), "Assault Rifle", "2d10 + 2", "kinetic", "SA/BF/FA", 46),
    ("Scout", 35, (8, 8), "Sniper Rifle", "2d10 + 6", "kinetic", "SA", 12),
    ("Face", 30, (4, 10), "Heavy Pistol", "2d10 + 2", "kinetic", "SA/BF", 10),
    ("Hacker", 30, (4, 10), "Laser Pulser", "2d10", "energy", "SA/BF", 30),
)


def level_of(system: System, party: StockParty) -> int:
    ranks = RANKS[system]
    return ranks.usual if party.level is None else within(party.level, f"The {ranks.word}", 1, ranks.highest)


def nearest_stock(system: System, wanted: tuple[int, int] | None) -> tuple[int, int]:
    """A size and a level that the game has."""
    size, level = wanted or (StockParty().size, RANKS[system].usual)
    return max(1, min(size, limits.STOCK_PARTY)), max(1, min(level, RANKS[system].highest))


def stock_party(system: System, party: StockParty) -> list[Template]:
    """The four callings in turn."""
    size = within(party.size, "The party's size", 1, limits.STOCK_PARTY)
    return [stock_template(system, place % 4, level_of(system, party)) for place in range(size)]


@lru_cache(maxsize=64)
def stock_template(system: System, calling: int, level: int) -> Template:
    return ready_template(stock_block(system, calling, level), system, None)


def stock_block(system: System, calling: int, level: int) -> Document:
    builders: dict[System, Callable[[int, int], _Fields]] = {"5e": _dnd5e, "cypher": _cypher, "ep2": _eclipse_phase}
    fields = builders[system](calling, level)
    return as_document({"kind": "creature", "player": True, "level": level, **fields}, fields["title"])


def _dnd5e(calling: int, level: int) -> _Fields:
    title, hit_die, armor_class, best, saves = _DND5E[calling]
    proficiency, modifier, magic = 2 + (level - 1) // 4, min(5, 3 + level // 4), (level + 1) // 6
    abilities = {"str": 10, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 10} | {best: 10 + 2 * modifier}
    figures = {
        "hit_points": hit_die + 2 + (level - 1) * (hit_die // 2 + 3),
        "armor_class": armor_class + magic,
        "speeds": {"walk": 30},
        "abilities": abilities,
        "saves": {each: (abilities[each] - 10) // 2 + proficiency for each in saves},
    }
    actions = _dnd5e_actions(title, level, modifier + magic, proficiency + modifier + magic)
    return {"title": title, "dnd5e": figures, "actions": actions}


def _dnd5e_actions(title: str, level: int, bonus: int, to_hit: int) -> list[_Fields]:
    tier = 1 + (level >= 5) + (level >= 11) + (level >= 17)
    spell_level, spells = min(9, (level + 1) // 2), 1 + tier

    def attack(name: str, dice: str, kind: str, feet: int = 0, **more: object) -> _Fields:
        reach = {"attack": "ranged", "range_feet": feet} if feet else {"attack": "melee", "reach_feet": 5}
        rules = reach | {"to_hit": to_hit, "damage": [{"dice": dice, "type": kind}]}
        return {"id": name.lower().replace(" ", "-"), "title": name, "dnd5e": rules, **more}

    def healing(name: str, dice: str, to: str, uses: int) -> _Fields:
        return {
            "title": name,
            "kind": "bonus_action",
            "uses": uses,
            "outcomes": [{"to": to, "healing": {"dice": dice}}],
        }

    if title == "Fighter":
        weapons = [
            attack("Greatsword", f"2d6 + {bonus}", "slashing"),
            attack("Javelin", f"1d6 + {bonus}", "piercing", 30),
        ]
        several = [
            {"title": f"{each['title']} Attacks", "sequence": [{"actions": [each["id"]], "times": tier}]}
            for each in weapons
            if tier > 1
        ]
        return [*several, *weapons, healing("Second Wind", f"1d10 + {level}", "self", 1)]
    if title == "Archer":
        return [attack("Longbow", f"1d8 + {(level + 1) // 2}d6 + {bonus}", "piercing", 150)]
    if title == "Priest":
        return [
            attack("Radiant Bolt", f"{spell_level + 3}d6", "radiant", 120, uses=spells),
            attack("Mace", f"{tier}d8 + {bonus}", "bludgeoning"),
            healing("Healing Word", f"{tier}d4 + {bonus}", "target", spells),
        ]
    is_great = level >= 5
    blast = {
        "title": "Fireball" if is_great else "Burning Hands",
        "uses": 2 if level < 9 else 3,
        "area": {"shape": "sphere", "feet": 20} if is_great else {"shape": "cone", "feet": 15},
        "dnd5e": {
            "save": {"ability": "dex", "dc": 8 + to_hit, "half": True},
            "damage": [{"dice": f"{spell_level + (5 if is_great else 2)}d6", "type": "fire"}],
        }
        | ({"range_feet": 150} if is_great else {}),
    }
    return [blast, attack("Fire Bolt", f"{tier}d10", "fire", 120), attack("Frost Ray", f"{tier}d8", "cold", 60)]


def _cypher(calling: int, tier: int) -> _Fields:
    title, pools, best, armor, weapon, damage, kind, reach = _CYPHER[calling]
    grown = dict(zip(STAT_POOLS, (points + tier - 1 for points in pools), strict=True))
    grown[best] += 2 * (tier - 1)
    training = [{"kind": "to_hit", "cypher": 1 + tier // 2}, {"kind": "ac", "cypher": (tier + 1) // 2}]
    actions: list[_Fields] = [
        {"title": "Training", "kind": "trait", "modifiers": training},
        {"title": weapon, "cypher": {"damage": damage + tier - 1, "damage_type": kind, "range": reach}},
    ]
    if reach == "immediate":
        actions.append(
            {"title": "Sling", "cypher": {"damage": 2 + tier, "damage_type": "bludgeoning", "range": "short"}}
        )
    if title == "Mender":
        actions.append({"title": "Mend", "uses": 3, "outcomes": [{"healing": {"cypher": 4 + 2 * tier}}]})
    figures = {"pools": grown, "edge": {best: tier}, "armor": armor + tier // 3, "movement": "short"}
    return {"title": title, "cypher": figures, "actions": actions}


def _eclipse_phase(calling: int, grade: int) -> _Fields:
    title, durability, (energy, kinetic), weapon, dice, kind, modes, shots = _ECLIPSE_PHASE[calling]
    skill = 30 + 10 * grade + (10 if calling < 2 else 0)
    gun = {"title": weapon, "skill": "guns", "dice": dice, "type": kind, "range_meters": 100}
    figures = {
        "morph": "biomorph",
        "durability": durability + 5 * (grade - 2),
        "armor": {"energy": energy + 2 * (grade - 2), "kinetic": kinetic + 2 * (grade - 2)},
        "aptitudes": dict.fromkeys(("cog", "int", "ref", "sav", "som", "wil"), 15),
        "skills": {"guns": skill, "fray": skill - 10, "melee": skill - 20},
        "movement": [{"system": "Walker", "base": 4, "full": 20}],
        "weapons": [gun | {"firing_modes": modes, "ammo": shots}],
    }
    return {"title": title, "ep2": figures}
