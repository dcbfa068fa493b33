"""What a stat block holds that a 5E tool's monster has no field for, and how it travels anyway."""

from collections.abc import Iterator

from skyline_desktop.errors import listing
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.sheet import Entry
from skyline_desktop.formats.sheet.parts import known_health
from skyline_desktop.formats.sheet.pooled import skill_name
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.figures.records import PartFigures
from skyline_desktop.statblocks.models.abilities import Area, Outcome
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.dnd5e import Dnd5e, Dnd5eAction
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import ABILITIES, CHALLENGE_XP, SKILL_ABILITY, signed


def pooled_block(subject: Subject) -> Machine | Creature:
    assert isinstance(subject.block, Machine | Creature), "flexbots have no 5E or Cypher side"
    return subject.block


def monster_of(subject: Subject) -> Dnd5e:
    return pooled_block(subject).dnd5e or Dnd5e()


def component_traits(subject: Subject) -> Iterator[tuple[Entry, PartFigures, int]]:
    """Each with its part, and the health to count down: 0 if it is unknown, or the Body's, which is the monster's."""
    figures, entries = subject.figures, subject.sheet.section("components").entries
    # The Body has an entry only if it has rules of its own.
    parts = (figures.body, *figures.parts)[len(figures.parts) + 1 - len(entries) :]
    for entry, part in zip(entries, parts, strict=True):
        health = 0 if part is figures.body else known_health(part, figures)
        yield entry._replace(name=f"Component: {entry.name}"), part, health


def extra_traits(subject: Subject, *, other_skills: bool = True) -> Iterator[Entry]:
    """Rules that become traits, components aside. ``other_skills`` are those outside the game's list."""
    if multipliers := subject.sheet.value("Damage Multipliers"):
        yield Entry("Damage Multipliers", (f"Takes {multipliers}.",))
    skills = [
        f"{skill_name(skill)} {signed(bonus)}"
        for skill, bonus in monster_of(subject).skills.items()
        if skill not in SKILL_ABILITY
    ]
    if skills and other_skills:
        yield Entry("Other Skills", (", ".join(skills),))
    if loot := subject.sheet.section("loot").entries:
        yield Entry("Loot", tuple(f"{part.name}: {' '.join(part.paragraphs)}" for part in loot))


def lair_traits(subject: Subject) -> Iterator[Entry]:
    """For tools that have no list of lair actions."""
    section = subject.sheet.section("lair")
    if section.entries:
        yield Entry(section.title, section.intro)
    yield from (entry._replace(name=f"Lair Action: {entry.name}") for entry in section.entries)


def with_worded_figures(action: Action) -> Action:
    """With the area and the save's own damage that only its text states, as in a block of format version 1."""
    rules = action.dnd5e
    if not (rules and rules.save) or action.area or action.outcomes:
        return action
    text = rules.text if rules.verbatim else f"{action.description or ''} {rules.text or ''}"
    stated = read_ability(text or "", title=action.name, kind=action.kind, beside={"save": True}).fields
    if rules.verbatim and rules.to_hit is not None and stated.get("outcomes"):
        figures = Dnd5eAction.model_validate(stated.get("dnd5e", {}))
        outcomes = tuple(map(Outcome.model_validate, stated["outcomes"]))
        rules = rules.model_copy(update={"save": None, "damage": figures.damage})
        return action.model_copy(update={"dnd5e": rules, "outcomes": outcomes})
    if rules.to_hit is None and "area" in stated:
        return action.model_copy(update={"area": Area.model_validate(stated["area"])})
    return action


def background(subject: Subject) -> list[str]:
    """Paragraphs for the tool's description."""
    sheet = subject.sheet
    facts = [f"{label}: {value}" for label in ("Role", "Override Source") if (value := sheet.value(label))]
    return [*sheet.section("description").intro, *facts, *sheet.section("notes").intro, *filter(None, [sheet.credit])]


def filled_in(subject: Subject, stand_ins: dict[str, str]) -> Iterator[str]:
    """Says which of a draft's gaps the tool needs filled. ``stand_ins`` is what goes there, by gap."""
    monster = monster_of(subject)
    given = {
        "size": dnd5e_size(pooled_block(subject)),
        "Armor Class": monster.armor_class,
        "hit points": monster.pool,
        "ability scores": all(getattr(monster.abilities, ability) for ability in ABILITIES),
    }
    if gaps := [f"{gap} ({stand_in})" for gap, stand_in in stand_ins.items() if not given[gap]]:
        yield f"What is not filled in gets a stand-in: {listing(gaps)}."


def odd_modifiers(subject: Subject) -> Iterator[Entry]:
    """A trait for tools that work out each modifier from its score, where the block prints another."""
    monster = monster_of(subject)
    odd = [ability for ability in ABILITIES if monster.modifier(ability) != score_modifier(monster, ability)]
    if odd:
        printed = listing(f"{ABILITIES[ability]} {signed(monster.modifier(ability))}" for ability in odd)
        yield Entry("Ability Modifiers", (f"Whatever its scores, it has {printed}.",))


def odd_xp(subject: Subject) -> Iterator[Entry]:
    """A trait for tools that work out XP from the challenge, where the block prints another figure."""
    monster = monster_of(subject)
    if monster.xp not in (None, CHALLENGE_XP.get(monster.challenge or "")):
        yield Entry("Experience", (f"It is worth {monster.xp:,} XP.",))


def score_modifier(monster: Dnd5e, ability: str) -> int:
    """The modifier that another tool works out, whatever ours prints."""
    score: int = getattr(monster.abilities, ability) or 10
    return (score - 10) // 2
