"""A 5etools homebrew file, with tags that make its rolls clickable."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.base import Format, Subject, brief_listing, usual_losses
from skyline_desktop.formats.emphasis import FIVETOOLS, styled
from skyline_desktop.formats.escaping import fivetools_text, one_line
from skyline_desktop.formats.fivetools.reading import ALIGNMENTS, DEFENSE_KEYS, SECTIONS
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.monsters.lines import WAYS, pieces
from skyline_desktop.formats.names import Names
from skyline_desktop.formats.prose.words import DICE
from skyline_desktop.formats.sheet import Entry, parts, pooled
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.reading.files import json_text
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    DND5E_CONDITIONS,
    DND5E_DAMAGE_TYPES,
    SKILL_ABILITY,
    signed,
)

SOURCE = "SkylineDesktop"
_DAY_SECONDS = 86_400
_ATTACK_CODES = {"Melee": "m", "Ranged": "r", "Melee or Ranged": "mr"}
_ROLLS = re.compile(
    r"\b(?P<kind>Melee or Ranged|Melee|Ranged) (?P<means>Weapon|Spell) Attack:"
    r"|(?<!\w)(?P<bonus>[+-][0-9]{1,3})(?= to hit\b)|(?<=Attack Roll: )(?P<roll>[+-][0-9]{1,3})\b"
    r"|\b(?P<hit>Hit: )|\bDC (?P<dc>[0-9]{1,3})\b"
    rf"|\b(?P<condition>{'|'.join(DND5E_CONDITIONS)})\b"
    rf"|(?<![\w#])(?P<dice>{DICE})(?!\w)(?=(?P<harms>\)? (?:\w{{1,20}} )?damage)?)"
)


def _tagged(paragraph: str) -> str:
    """Rolls and conditions become clickable, whether they were printed from the figures or written by the author."""
    return _ROLLS.sub(_tag, styled(paragraph, FIVETOOLS))


def _tag(found: re.Match[str]) -> str:
    if found["kind"]:
        means = found["means"][0].lower()
        return f"{{@atk {','.join(code + means for code in _ATTACK_CODES[found['kind']])}}}"
    if bonus := found["bonus"] or found["roll"]:
        return f"{{@hit {int(bonus)}}}"
    if found["dice"] and try_dice(found["dice"]):
        return f"{{@{'damage' if found['harms'] else 'dice'} {found['dice']}}}"
    if found["condition"]:
        return f"{{@condition {found['condition']}}}"
    if found["dc"]:
        return f"{{@dc {int(found['dc'])}}}"
    return "{@h}" if found["hit"] else found[0]


def _name(words: str) -> str:
    """Names also go into the page's attributes, where a straight quote would end them."""
    return fivetools_text(re.sub(r'(?:^|(?<=[\s(]))"', "“", words).replace('"', "”"))


def _entry(entry: Entry) -> dict[str, object]:
    name = re.sub(r"\(Recharge ([2-5])–6\)", r"{@recharge \1}", _name(entry.name))
    return {"name": name.replace("(Recharge 6)", "{@recharge}"), "entries": list(map(_tagged, entry.paragraphs))}


def _write(subjects: Iterable[Subject]) -> str:
    # 5etools tells monsters apart by name and source.
    names, monsters, identities = Names(" "), [], []
    for subject in subjects:
        monsters.append((names.unused(_name(subject.sheet.title) or "Untitled"), _monster(subject)))
        identities.append(subject.identity)
    # Loading a file deletes any other with its source, so only an export of the same blocks may share one.
    source = f"{SOURCE}-{hashlib.sha256(' '.join(sorted(identities)).encode()).hexdigest()[:12]}"
    title = f"Skyline Desktop: {brief_listing([name for name, _ in monsters], 3)}"
    # Whole days, so that the preview and the saved file are the same.
    today = int(time.time()) // _DAY_SECONDS * _DAY_SECONDS
    meta = {
        "sources": [{"json": source, "abbreviation": "SKY", "full": title, "version": "1.0.0"}],
        "dateAdded": today,
        "dateLastModified": today,
        "edition": "classic",
    }
    return json_text({"_meta": meta, "monster": [{"name": name, "source": source} | rest for name, rest in monsters]})


def _monster(subject: Subject) -> dict[str, Any]:
    block, monster = extras.pooled_block(subject), extras.monster_of(subject)
    kind, subtype = pooled.creature_type(block)
    kind = fivetools_text(kind) or "creature"
    own_xp = monster.challenge and monster.xp is not None
    story = [_tagged(line) for line in extras.background(subject)]
    fields = {
        "size": [(dnd5e_size(block) or "medium")[0].upper()],
        "type": {"type": kind, "tags": _list(dict.fromkeys(pieces(subtype)))} if pieces(subtype) else kind,
        "alignment": _alignment(pooled.alignment(block)),
        "ac": _armor(monster),
        "hp": _hit_points(monster),
        "speed": _speed(monster),
        "initiative": None if monster.initiative is None else {"initiative": monster.initiative},
        **{ability: getattr(monster.abilities, ability) for ability in ABILITIES},
        "save": {ability: signed(bonus) for ability, bonus in monster.saves.given().items()},
        "skill": {skill: signed(bonus) for skill, bonus in monster.skills.items() if skill in SKILL_ABILITY},
        "senses": _list(pooled.sense_words(monster)),
        "passive": monster.passive,
        **_defenses(subject),
        "conditionImmune": _distinct(_known(name.lower(), DND5E_CONDITIONS, name) for name in _conditions(monster)),
        "languages": _list(pieces(monster.languages or "")),
        "cr": {"cr": monster.challenge, "xp": monster.xp} if own_xp else monster.challenge,
        **_actions(subject),
        "fluff": story and {"entries": story},
    }
    # The schema refuses empty lists.
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _list(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(fivetools_text, texts))))


def _alignment(words: str) -> list[object]:
    if words.lower() in ALIGNMENTS:
        return [*ALIGNMENTS[words.lower()].split()]
    return [{"special": fivetools_text(words)}] if words else []


def _conditions(monster: Dnd5e) -> list[str]:
    return list(filter(None, map(one_line, monster.condition_immunities)))


def _known(word: str, known: tuple[str, ...], shown: str = "") -> object:
    return word if word in known else {"special": fivetools_text(shown or word)}


def _distinct(items: Iterable[object]) -> list[object]:
    return list({repr(item): item for item in items}.values())


def _armor(monster: Dnd5e) -> list[object]:
    note = fivetools_text(monster.armor_note or "")
    if monster.armor_class is None:
        return [{"special": note}] if note else []
    return [{"ac": monster.armor_class, "from": [note]} if note else monster.armor_class]


def _hit_points(monster: Dnd5e) -> dict[str, object]:
    if dice := try_dice(monster.hit_dice):
        return {"average": monster.pool, "formula": str(dice)}
    return {"special": str(monster.pool)} if monster.pool else {}


def _speed(monster: Dnd5e) -> dict[str, object]:
    speeds = monster.speeds
    feet = {way: distance for way in WAYS if (distance := getattr(speeds, way)) is not None}
    conditions = {"fly": "(hover)"} if speeds.hover and "fly" in feet else {}
    if note := fivetools_text(speeds.note or ""):
        last = next(reversed(feet or (feet := {"walk": 0})))
        conditions[last] = f"{conditions.get(last, '')} ({note})".strip()
    return {
        way: {"number": distance, "condition": conditions[way]} if way in conditions else distance
        for way, distance in feet.items()
    } | ({"canHover": True} if speeds.hover else {})


def _defenses(subject: Subject) -> dict[str, list[object]]:
    named, _ = parts.body_defenses(subject.figures)
    listed = {effect: [_known(name, DND5E_DAMAGE_TYPES) for name in types] for effect, types in named.items()}
    for each in extras.monster_of(subject).conditional_defenses:
        note = fivetools_text(each.condition or "")
        if types := _distinct(_known(name, DND5E_DAMAGE_TYPES) for name in each.types):
            listed[each.effect].append({DEFENSE_KEYS[each.effect]: types, "note": note, "cond": True})
        else:
            plain = note if note.lower().startswith(("damage", "all ")) else f"damage {note}"
            listed[each.effect].append({"special": plain.strip()})
    return {DEFENSE_KEYS[effect]: _distinct(items) for effect, items in listed.items()}


def _actions(subject: Subject) -> dict[str, Any]:
    figures = subject.figures
    by_kind = {kind: list(map(_entry, subject.sheet.section(kind).entries)) for kind in SECTIONS.values()}
    components = (entry for entry, _, _ in extras.component_traits(subject))
    by_kind["trait"] += map(_entry, (*components, *extras.extra_traits(subject), *extras.odd_modifiers(subject)))
    by_kind["trait"] += map(_entry, extras.lair_traits(subject))
    fields: dict[str, Any] = {section: by_kind[kind] for section, kind in SECTIONS.items()}
    if by_kind["legendary"]:
        count = figures.legendary_actions
        fields["legendaryActions"] = count if count not in (0, 3) else None
        if extras.monster_of(subject).legendary_text or not count:
            fields["legendaryHeader"] = list(map(_tagged, subject.sheet.section("legendary").intro))
    return fields


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject)
    yield from extras.filled_in(subject, {"size": "Medium"})


FORMAT = Format(
    ending=".5etools.json",
    write=_write,
    losses=_losses,
    how_to_load=(
        "In 5etools, choose Utilities, Homebrew Manager, Load from File. The monsters appear in the Bestiary. A later "
        "export of the same stat blocks replaces this one, and any other is added beside it."
    ),
    many="together",
    kinds=("machine", "creature"),
    systems=("5e",),
)
