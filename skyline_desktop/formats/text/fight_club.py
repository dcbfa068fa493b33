"""A compendium for Fight Club 5 and Game Master 5."""

import re
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree as xml

from skyline_desktop.dice import Dice, try_dice
from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.names import Names
from skyline_desktop.formats.sheet import Entry, pooled
from skyline_desktop.formats.sheet.abilities import action_paragraphs, idiom_of
from skyline_desktop.formats.sheet.abilities.outcomes import is_plain
from skyline_desktop.formats.sheet.listed import listed_actions
from skyline_desktop.formats.sheet.wording import action_name, joined
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction
from skyline_desktop.statblocks.vocabulary import ABILITIES, SKILL_ABILITY, signed

_LINES = {
    "vulnerable": "Damage Vulnerabilities",
    "resist": "Damage Resistances",
    "immune": "Damage Immunities",
    "conditionImmune": "Condition Immunities",
    "languages": "Languages",
}
_SECTIONS = {
    "trait": ("trait", ""),
    "action": ("action", ""),
    "bonus_action": ("action", " (Bonus Action)"),
    "reaction": ("reaction", ""),
    "legendary": ("legendary", ""),
    "lair": ("legendary", " (Lair Action)"),
}
"""The element for each kind of action, and what is added to its name where the format has none for it."""
_RESTS = {"encounter": "SHORT", "short_rest": "SHORT", "long_rest": "LONG"}


def _write(subjects: Iterable[Subject]) -> str:
    # The apps keep one monster of each name.
    names, root = Names(" "), xml.Element("compendium", version="5", auto_indent="NO")
    for subject in subjects:
        monster = xml.SubElement(root, "monster")
        _add(monster, ("name", names.unused(subject.sheet.title)), *_figures(subject))
        _add_powers(monster, subject)
        _add(monster, ("description", "\n".join(extras.background(subject))))
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, encoding="unicode")}\n'


def _add(parent: xml.Element, *fields: tuple[str, object]) -> None:
    for tag, value in fields:
        if value not in (None, ""):
            xml.SubElement(parent, tag).text = str(value)


def _formula(dice: Dice) -> str:
    return str(dice).replace(" ", "")


def _figures(subject: Subject) -> Iterator[tuple[str, object]]:
    block, monster, sheet = extras.pooled_block(subject), extras.monster_of(subject), subject.sheet
    kind, subtype = pooled.creature_type(block)
    note, dice = one_line(monster.armor_note or ""), try_dice(monster.hit_dice)
    yield "size", (dnd5e_size(block) or "medium")[0].upper()
    yield "type", joined((kind, subtype and f"({subtype})"), " ")
    yield "alignment", pooled.alignment(block)
    yield "ac", joined((monster.armor_class or 10, note and f"({note})"), " ")
    yield "hp", joined((monster.pool or 1, dice and dice.groups[:1] == dice.groups and f"({_formula(dice)})"), " ")
    yield "speed", sheet.value("Speed")
    yield from ((ability, getattr(monster.abilities, ability) or 10) for ability in ABILITIES)
    yield "save", sheet.value("Saving Throws")
    skills = ((skill, bonus) for skill, bonus in monster.skills.items() if skill in SKILL_ABILITY)
    yield "skill", joined(f"{pooled.skill_name(skill)} {signed(bonus)}" for skill, bonus in skills)
    yield from ((tag, sheet.value(label)) for tag, label in _LINES.items())
    yield "senses", joined(pooled.sense_words(monster))
    yield "passive", max(0, monster.passive)
    yield "cr", monster.challenge


def _add_entry(monster: xml.Element, tag: str, entry: Entry, *more: tuple[str, object]) -> None:
    _add(xml.SubElement(monster, tag), ("name", entry.name), ("text", "\n".join(entry.paragraphs)), *more)


def _add_powers(monster: xml.Element, subject: Subject) -> None:
    block, sheet = subject.block, subject.sheet
    for kind, (tag, mark) in _SECTIONS.items():
        if intro := sheet.section(kind).intro:
            _add_entry(monster, tag, Entry(sheet.section(kind).title, intro))
        for action in (each for each in listed_actions(block, "5e") if each.kind == kind):
            entry = Entry(action_name(action) + mark, action_paragraphs(block, action, "5e"))
            rolls = _rolls(idiom_of(block, "5e").as_played(action))
            _add_entry(monster, tag, entry, ("recharge", _recharge(action)), *(("attack", roll) for roll in rolls))
        if kind == "trait":
            _add_other_traits(monster, subject)


def _add_other_traits(monster: xml.Element, subject: Subject) -> None:
    for entry, part, _ in extras.component_traits(subject):
        blast = part.explosion and _roll("Explosion", None, [Damage(dice=part.explosion.dice)])
        _add_entry(monster, "trait", entry, ("attack", blast))
    others = [*extras.extra_traits(subject), *extras.odd_modifiers(subject), *extras.odd_xp(subject)]
    if initiative := subject.sheet.value("Initiative"):
        others.append(Entry("Initiative", (f"It has {initiative} to initiative.",)))
    for entry in others:
        _add_entry(monster, "trait", entry)


def _recharge(action: Action) -> str:
    if action.recharge:
        return f"D{action.recharge}"
    if action.uses == 1 and action.uses_per in _RESTS:
        return _RESTS[action.uses_per]
    return f"{action.uses}/DAY" if action.uses else ""


def _rolls(action: Action) -> Iterator[str]:
    """The attack with its damage, then each other damage that it can deal."""
    rules = action.dnd5e or Dnd5eAction()
    joins = [each for each in action.outcomes if is_plain(each) and each.on == "hit" and each.to == "target"]
    yield _roll(action.name, rules.to_hit, [*rules.damage, *(amount for each in joins for amount in each.damage)])
    for outcome in (*action.outcomes, *(action.zone.outcomes if action.zone else ())):
        if outcome not in joins:
            yield _roll(f"{action.name} (further damage)", None, outcome.damage)
        if effect := outcome.effect:
            yield _roll(f"{action.name} ({effect.title or 'each turn'})", None, effect.ongoing)


def _roll(name: str, to_hit: int | None, damage: Iterable[Damage]) -> str:
    """Such as "Bite|+5|2d6+3". Empty if there is nothing to roll."""
    rolls = (try_dice(roll.dice or str(roll.average or "")) for roll in damage)
    formula = re.sub(r"\+-", "-", "+".join(_formula(dice) for dice in rolls if dice))
    if to_hit is None and not formula:
        return ""
    return f"{one_line(name).replace('|', '/')}|{'' if to_hit is None else signed(to_hit)}|{formula}"


def _losses(subject: Subject) -> Iterator[str]:
    yield from usual_losses(subject)
    stand_ins = {"size": "Medium", "Armor Class": "10", "hit points": "1", "ability scores": "10"}
    yield from extras.filled_in(subject, stand_ins)


FORMAT = Format(
    ending=".fight-club.xml",
    write=_write,
    losses=_losses,
    how_to_load=(
        "Copy the file to your phone or tablet. In Game Master 5 or Fight Club 5, open the Compendium, choose Import "
        "and pick it."
    ),
    many="together",
    kinds=("machine", "creature"),
    systems=("5e",),
)
