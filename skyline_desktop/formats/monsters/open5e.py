"""Reads a creature from version 2 of Open5e. Those of version 1 have the shape of 5e-database's."""

from skyline_desktop.formats.monsters.building import DEFENSE_FIELDS, Monster
from skyline_desktop.formats.monsters.fields import Fields
from skyline_desktop.formats.monsters.lines import SENSES, WAYS, pieces
from skyline_desktop.formats.monsters.srd import name_of
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document

SOURCE = "open5e"
MARKS = frozenset({
    "hit_points", "armor_class", "challenge_rating", "ability_scores", "resistances_and_immunities", "speed_all",
    "experience_points", "saving_throws_all",
})  # fmt: skip
_KINDS = {
    "bonus_action": "bonus_action",
    "reaction": "reaction",
    "legendary_action": "legendary",
    "lair_action": "lair",
}
_WORKED_OUT = ("modifiers", "saving_throws_all", "skill_bonuses_all", "speed_all", "challenge_rating_decimal")


def read_monster(record: Fields) -> Document:
    monster = Monster(record.text("name"))
    source = name_of(record.get("document"), "document")
    monster.fields["credit"] = source and f"Source: {source}"
    side = monster.side
    side |= {name: name_of(record.get(name), name).lower() for name in ("size", "type", "alignment")}
    side |= {"armor_class": record.number("armor_class"), "armor_note": record.text("armor_detail")}
    side |= {"initiative": record.number("initiative_bonus"), "passive_perception": record.number("passive_perception")}
    monster.set_hit_points(record.number("hit_points"), record.text("hit_dice"))
    scores, saves, skills = map(record.group, ("ability_scores", "saving_throws", "skill_bonuses"))
    monster.set_scores({short: scores.number(name) for short, name in ABILITIES.items()})
    side["saves"] = {short: saves.number(name) for short, name in ABILITIES.items()}
    side["skills"] = {name.replace("_", " "): skills.number(name) for name in skills.names()}
    rating = record.text("challenge_rating") or record.text("challenge_rating_text")
    monster.set_challenge(rating, record.number("experience_points"))
    speeds = record.group("speed")
    side["speeds"] = {way: speeds.number(way) for way in WAYS} | {"hover": speeds.flag("hover")}
    side["senses"] = {sense: record.number(f"{sense}_range") or None for sense in SENSES}
    side["languages"] = record.group("languages").text("as_string")
    defenses = record.group("resistances_and_immunities")
    for effect, field in DEFENSE_FIELDS.items():
        monster.add_defenses(effect, [_line(defenses, f"damage_{field}")])
    side["condition_immunities"] = pieces(_line(defenses, "condition_immunities").lower())
    for trait in record.groups("traits"):
        monster.add_action("trait", trait.text("name"), trait.text("desc"))
    for action in sorted(record.groups("actions"), key=lambda each: each.number("order_in_statblock") or 0):
        kind = _KINDS.get(action.text("action_type").lower(), "action")
        monster.add_action(kind, action.text("name") + _limits(action), action.text("desc"))
    for name in _WORKED_OUT:
        record.get(name)
    return monster.document(SOURCE, record)


def _line(defenses: Fields, name: str) -> str:
    return defenses.text(f"{name}_display") or ", ".join(name_of(item, name) for item in defenses.items(name))


def _limits(action: Fields) -> str:
    """As a stat block prints them after the name."""
    usage, cost = action.group("usage_limits"), action.number("legendary_action_cost") or 1
    words = {
        "per_day": f"{usage.number('param') or 1}/Day",
        "recharge_on_roll": f"Recharge {usage.number('param') or 6}",
        "recharge": f"Recharge {usage.number('param') or 6}",
        "recharge_after_rest": "Recharges after a Short or Long Rest",
    }
    limits = (
        words.get(usage.text("type").lower()),
        action.text("limited_to_form"),
        cost > 1 and f"Costs {cost} Actions",
    )
    return "".join(f" ({limit})" for limit in limits if limit)
