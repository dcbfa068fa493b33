"""Reads a monster from 5etools."""

import re
from typing import Any

from skyline_desktop.formats.fivetools.text import entries_text, spellcasting_text, untagged
from skyline_desktop.formats.monsters.building import Monster
from skyline_desktop.formats.monsters.fields import Fields, RecordError, as_number, as_text
from skyline_desktop.formats.monsters.lines import SIZES, WAYS, proficiency_bonus, read_senses, read_speeds
from skyline_desktop.formats.prose.words import TYPE, TYPES
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document

SOURCE = "5etools"
MARKS = frozenset({"hp", "ac", "cr", "str", "dex", "passive", "trait", "action", "_copy"})
SECTIONS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
}
DEFENSE_KEYS = {"vulnerability": "vulnerable", "resistance": "resist", "immunity": "immune"}
ALIGNMENTS = {
    "lawful good": "L G", "neutral good": "N G", "chaotic good": "C G", "lawful neutral": "L N", "neutral": "N",
    "chaotic neutral": "C N", "lawful evil": "L E", "neutral evil": "N E", "chaotic evil": "C E", "unaligned": "U",
    "any alignment": "A", "any non-good alignment": "L NX C NY E", "any non-evil alignment": "L NX C NY G",
    "any non-lawful alignment": "NX C G NY E", "any non-chaotic alignment": "NX L G NY E",
    "any chaotic alignment": "C G NY E", "any lawful alignment": "L G NY E", "any evil alignment": "L NX C E",
    "any good alignment": "L NX C G", "any neutral alignment": "NX NY N",
}  # fmt: skip
_ALIGNMENT_BY_CODES = {frozenset(codes.split()): words for words, codes in ALIGNMENTS.items()}
_ALIGNMENT_WORDS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil", "NX": "neutral", "NY": "neutral"}
_MORE_TYPES = re.compile(rf",? ?(?:and |or )?{TYPES}\b(?: damage)? ?", re.IGNORECASE | re.ASCII)
_SIZE_BY_LETTER = {size[0]: size for size in SIZES}


def read_monster(record: Fields) -> Document:
    monster = Monster(untagged(record.text("name")))
    source, page = record.text("source"), record.text("page")
    monster.fields |= {
        "description": entries_text(record.group("fluff").get("entries")),
        "credit": source and f"Source: {source}{f', page {page}' if page else ''}",
    }
    side = monster.side
    side |= _kind(record, monster) | _armor(record)
    side["alignment"] = f"{record.text('alignmentPrefix')} {_alignment(record.items('alignment'))}".strip()
    _hit_points(record, monster)
    monster.set_scores({ability: _figure(record, ability, monster) for ability in ABILITIES})
    _challenge(record, monster)
    side["speeds"] = read_speeds(_speed_line(record))
    side |= read_senses(", ".join(map(untagged, record.texts("senses"))))
    side["passive_perception"] = _figure(record, "passive", monster) or side["passive_perception"]
    side["languages"] = ", ".join(map(untagged, record.texts("languages")))
    for field, name in (("saves", "save"), ("skills", "skill")):
        bonuses = record.group(name)
        side[field] = {key: _figure(bonuses, key, monster) for key in bonuses.names()}
    side["initiative"] = _initiative(record, side)
    if isinstance(record.get("initiative"), dict) and record.group("initiative").text("advantageMode") == "adv":
        side["initiative_advantage"] = True
    for effect, key in DEFENSE_KEYS.items():
        _defenses(record.items(key), effect, monster)
    side["condition_immunities"] = [_condition(item) for item in record.items("conditionImmune")]
    _actions(record, monster)
    _lair(record.group("legendaryGroup"), monster)
    if variants := entries_text(record.get("variant")):
        monster.notes.append(variants)
    return monster.document(SOURCE, record)


def _lair(group: Fields, monster: Monster) -> None:
    """A file keeps these apart from its monsters, and ``Originals`` brings them together."""
    lists = [item for item in group.items("lairActions") if isinstance(item, dict) and item.get("type") == "list"]
    for item in group.items("lairActions"):
        if item in lists:
            entries = (entries_text(each) for each in Fields(item, "lairActions").items("items"))
            monster.add_lair_actions("\n".join(f"• {text}" for text in entries))
        elif lists:
            monster.notes.append(f"Lair actions: {entries_text(item)}")
        else:
            monster.add_lair_actions(entries_text(item))
    if effects := entries_text(group.get("regionalEffects")):
        monster.notes.append(f"Regional effects: {effects}")
    if group.text("name") and not group.get("lairActions") and not effects:
        monster.notes.append(f"Any lair actions are under “{group.text('name')}”, in another file.")


def _figure(fields: Fields, name: str, monster: Monster) -> int | None:
    """5etools allows words in place of most figures, such as "10 + PB". Those go to the notes."""
    value = fields.get(name)
    if isinstance(value, dict) and "special" in value:
        value = value["special"]
    elif name == "other" and isinstance(value, list):
        choices = [each.group("oneOf") for each in fields.groups(name)]
        value = "one of " + ", ".join(f"{skill} {each.text(skill)}" for each in choices for skill in each.names())
    elif not (isinstance(value, str) and re.search(r"PB|\s", value.strip())):
        return as_number(value, name)
    if typed_number(value) is not None:
        return as_number(value, name)
    monster.notes.append(f"{ABILITIES.get(name, name.capitalize())}: {untagged(as_text(value, name))}")
    return None


def _size(word: str) -> str:
    return _SIZE_BY_LETTER.get(word.lower(), word)


def _kind(record: Fields, monster: Monster) -> dict[str, Any]:
    sizes = [_size(size) for size in record.texts("size") if size.upper() != "V"]
    if len(sizes) > 1:
        monster.notes.append(f"Size: {' or '.join(sizes)}")
    size = {"size": sizes[0] if sizes else None}
    if not isinstance(record.get("type"), dict):
        return size | {"type": untagged(record.text("type"))}
    kind = record.group("type")
    name = " or ".join(kind.group("type").texts("choose")) if isinstance(kind.get("type"), dict) else kind.text("type")
    if swarm := kind.text("swarmSize"):
        plural = name if name in ("undead", "fey") else re.sub("y$", "ie", name) + "s"
        name = f"swarm of {_size(swarm).capitalize()} {plural}"
    tags = [Fields(tag if isinstance(tag, dict) else {"tag": tag}, "type.tags") for tag in kind.items("tags")]
    words = (f"{'' if tag.flag('prefixHidden') else tag.text('prefix')} {tag.text('tag')}".strip() for tag in tags)
    return size | {"type": untagged(name), "subtype": untagged(", ".join(words))}


def _alignment(listed: list[Any]) -> str:
    if not any(isinstance(item, dict) for item in listed):
        codes = [as_text(item, "alignment") for item in listed]
        known = _ALIGNMENT_BY_CODES.get(frozenset(code.upper() for code in codes))
        return known or " ".join(_ALIGNMENT_WORDS.get(code.upper(), code) for code in codes)
    options = []
    for item in listed:
        option = Fields(item, "alignment")
        note = f"{option.text('chance')}%" if option.text("chance") else option.text("note")
        words = untagged(option.text("special")) or _alignment(option.items("alignment"))
        options.append(f"{words} ({note})" if note else words)
    return " or ".join(options)


def _armor(record: Fields) -> dict[str, Any]:
    """The first Armor Class counts. Others, such as with a spell, go in the note."""
    figure, notes = None, []
    for position, item in enumerate(record.items("ac")):
        armor = Fields(item if isinstance(item, dict) else {"ac": item})
        words = [", ".join(armor.texts("from")), armor.text("condition"), armor.text("special")]
        if position:
            words.insert(0, armor.text("ac"))
        else:
            figure = armor.number("ac")
        notes.append(untagged(" ".join(filter(None, words))))
    return {"armor_class": figure or None, "armor_note": ", ".join(filter(None, notes))}


def _hit_points(record: Fields, monster: Monster) -> None:
    if not isinstance(record.get("hp"), dict):
        monster.set_hit_points(record.number("hp"), "")
        return
    points = record.group("hp")
    special = untagged(points.text("special"))
    if found := re.fullmatch(r"([0-9]{1,6})(?: \((.*)\))?", special):
        monster.set_hit_points(int(found[1]), found[2] or "")
    else:
        monster.set_hit_points(points.number("average"), points.text("formula") or special)


def _challenge(record: Fields, monster: Monster) -> None:
    rating = record.group("cr") if isinstance(record.get("cr"), dict) else Fields({"cr": record.get("cr")})
    monster.set_challenge(rating.text("cr"), rating.number("xp"))
    for key, label in (("lair", "Challenge in its lair"), ("coven", "Challenge in a coven"), ("xpLair", "XP in lair")):
        if other := rating.text(key):
            monster.notes.append(f"{label}: {other}")


def _initiative(record: Fields, side: dict[str, Any]) -> int | None:
    if not isinstance(record.get("initiative"), dict):
        return record.number("initiative")
    initiative = record.group("initiative")
    if times := initiative.number("proficiency"):
        modifier: int = ((side["abilities"]["dex"] or 10) - 10) // 2
        return modifier + times * proficiency_bonus(side["challenge"])
    return initiative.number("initiative")


def _speed_line(record: Fields) -> str:
    if not isinstance(record.get("speed"), dict):
        return record.text("speed")
    speeds = record.group("speed")
    printed = []
    for group in (speeds, speeds.group("alternate")):
        for way in WAYS:
            for item in group.items(way):
                speed = Fields(item if isinstance(item, dict) else {"number": item}, f"speed.{way}")
                if speed.get("number") is True:
                    printed.append(f"{way} equal to its walking speed")
                elif speed.get("number") is not False:
                    printed.append(f"{way} {speed.number('number') or 0} ft. {speed.text('condition')}")
    if (choice := speeds.group("choose")).names():
        printed.append(f"{' or '.join(choice.texts('from'))} {choice.text('amount')} ft. {choice.text('note')}")
    if speeds.flag("canHover"):
        printed.append("hover")
    return untagged(", ".join([*printed, speeds.text("note")]))


def _defenses(listed: list[Any], effect: str, monster: Monster, outer: str = "") -> None:
    key = DEFENSE_KEYS[effect]
    types = [as_text(item, key) for item in listed if not isinstance(item, dict)]
    # A note may go on with the list, as in "and slashing from nonmagical attacks".
    if types and (more := _MORE_TYPES.match(outer)):
        types, outer = types + re.findall(TYPE, more[0].lower()), outer[more.end() :] or "as noted"
    if outer and types:
        monster.side["conditional_defenses"].append({"effect": effect, "types": types, "condition": outer})
    else:
        monster.add_defenses(effect, types)
    for item in listed:
        if isinstance(item, dict):
            defense = Fields(item, key)
            before = defense.text("preNote").removesuffix(":")
            words = (outer, f"({before})" if before else "", defense.text("note"))
            monster.add_defenses(effect, [untagged(defense.text("special"))])
            _defenses(defense.items(key), effect, monster, untagged(" ".join(filter(None, words))))


def _condition(item: object) -> str:
    if not isinstance(item, dict):
        return untagged(as_text(item, "conditionImmune"))
    fields = Fields(item, "conditionImmune")
    listed = ", ".join(map(_condition, fields.items("conditionImmune")))
    words = (fields.text("special"), fields.text("preNote"), listed, fields.text("note"))
    return untagged(" ".join(filter(None, words)))


def _actions(record: Fields, monster: Monster) -> None:
    castings = record.groups("spellcasting")
    for section, kind in (SECTIONS | {"mythic": "legendary"}).items():
        mark = " (Mythic)" if section == "mythic" else ""
        header = entries_text([record.get(f"{section}Header"), record.get(f"{section}Note")])
        if kind == "legendary":
            monster.add_legendary_text(header)
        elif header:
            monster.notes.append(header)
        for action in record.groups(section):
            if not action.text("name") and not action.get("entries"):
                raise RecordError(f"An entry under “{section}” has neither a name nor text.")
            monster.add_action(kind, untagged(action.text("name")) + mark, entries_text(action.get("entries")))
        for casting in castings:
            shown_as = casting.text("displayAs").lower()
            if section == (shown_as if shown_as in (*SECTIONS, "mythic") else "trait"):
                monster.add_action(kind, untagged(casting.text("name")) + mark, spellcasting_text(casting))
    if (count := record.number("legendaryActions")) is not None:
        monster.side["legendary_actions"] = count
    if in_lair := record.number("legendaryActionsLair"):
        monster.notes.append(f"Legendary actions in its lair: {in_lair}")
