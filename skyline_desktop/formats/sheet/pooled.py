"""The sheet of a machine or creature in 5E or the Cypher System."""

import re
from collections.abc import Iterator

from skyline_desktop.errors import counted, listing
from skyline_desktop.formats.emphasis import Rich, prose, run_on, spans_of
from skyline_desktop.formats.escaping import one_line, paragraphs
from skyline_desktop.formats.sheet import parts, wording
from skyline_desktop.formats.sheet.abilities import action_paragraphs
from skyline_desktop.formats.sheet.listed import listed_actions
from skyline_desktop.formats.sheet.model import BLANK, Entry, Property, Section, Sheet
from skyline_desktop.formats.sheet.wording import joined, properties
from skyline_desktop.statblocks.figures.derive import dnd5e_size
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.cypher import Cypher
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import ABILITIES, capitalized, signed

ACTION_SECTIONS = {
    "trait": "Traits",
    "action": "Actions",
    "bonus_action": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "lair": "Lair Actions",
}
_OUTSIDE_5E = ACTION_SECTIONS | {
    "bonus_action": "Extra Actions",
    "reaction": "Responses",
    "legendary": "Between Turns",
    "lair": "In Its Lair",
}
_STATES_A_COUNT = re.compile(r"\d|\b(?:a|one|two|three|four|five|six) legendary", re.IGNORECASE)
_LAIR_INTRO = "On initiative count 20 (losing initiative ties), it can take one of these lair actions."


def creature_type(block: Machine | Creature) -> tuple[str, str]:
    """The 5E type and subtype. A machine is a "construct (machine)" unless it says otherwise."""
    monster = block.dnd5e or Dnd5e()
    if isinstance(block, Machine) and not monster.type:
        return "construct", one_line(monster.subtype or "machine")
    return one_line(monster.type or ""), one_line(monster.subtype or "")


def alignment(block: Machine | Creature) -> str:
    return one_line((block.dnd5e and block.dnd5e.alignment) or ("unaligned" if isinstance(block, Machine) else ""))


def type_line(block: Machine | Creature) -> str:
    """Such as "Medium construct (machine), unaligned"."""
    kind, subtype = creature_type(block)
    body = joined(((dnd5e_size(block) or "").capitalize(), kind, subtype and f"({subtype})"), " ")
    return joined((body, alignment(block)))


def speed_words(monster: Dnd5e) -> list[str]:
    speeds = monster.speeds
    words = [] if speeds.walk is None else [f"{speeds.walk} ft."]
    for way in ("burrow", "climb", "fly", "swim"):
        if feet := getattr(speeds, way):
            words.append(f"{way} {feet} ft. (hover)" if way == "fly" and speeds.hover else f"{way} {feet} ft.")
    return [*words, *paragraphs(speeds.note)]


def sense_words(monster: Dnd5e) -> list[str]:
    """Without passive Perception."""
    ranges = {
        sense: getattr(monster.senses, sense) for sense in ("blindsight", "darkvision", "tremorsense", "truesight")
    }
    return [*(f"{sense} {feet} ft." for sense, feet in ranges.items() if feet), *paragraphs(monster.senses.note)]


def conditional_words(monster: Dnd5e, effect: str) -> list[str]:
    """Such as "piercing and slashing from nonmagical attacks"."""
    return [
        one_line(f"{listing(each.types) or 'damage'} {each.condition or ''}")
        for each in monster.conditional_defenses
        if each.effect == effect
    ]


def skill_name(skill: str) -> str:
    return " ".join(word if word == "of" else capitalized(word) for word in skill.split())


def dnd5e_sheet(block: Machine | Creature, figures: Figures) -> Sheet:
    monster = block.dnd5e or Dnd5e()
    # A player character needs no figures, so nothing is shown as missing.
    blank = "" if figures.player else BLANK
    named, rest = parts.body_defenses(figures)
    defenses = {
        effect: joined((joined(types), *conditional_words(monster, effect)), "; ") for effect, types in named.items()
    }
    scores = {ability: getattr(monster.abilities, ability) for ability in ABILITIES}
    knows_passive = scores["wis"] or monster.passive_perception is not None or "perception" in monster.skills
    xp = "" if monster.experience is None else f" ({monster.experience:,} XP)"
    return Sheet(
        block.kind,
        "5e",
        one_line(block.name),
        type_line(block) or one_line(figures.subtitle),
        properties(
            ("Armor Class", _noted(monster.armor_class or blank, monster.armor_note)),
            ("Hit Points", _noted(monster.pool or blank, monster.hit_dice)),
            ("Speed", joined(speed_words(monster)) or blank),
            ("Initiative", _initiative(monster)),
        ),
        tuple(
            Property(ability.upper(), f"{score} ({signed(monster.modifier(ability))})" if score else BLANK)
            for ability, score in scores.items()
            if any(scores.values()) or isinstance(block, Machine)
        ),
        properties(
            ("Saving Throws", joined(f"{name.title()} {signed(n)}" for name, n in monster.saves.given().items())),
            ("Skills", joined(f"{skill_name(skill)} {signed(n)}" for skill, n in monster.skills.items())),
            ("Damage Vulnerabilities", defenses["vulnerability"]),
            ("Damage Resistances", defenses["resistance"]),
            ("Damage Immunities", defenses["immunity"]),
            ("Damage Multipliers", parts.multiplier_words(rest, "5e")),
            ("Condition Immunities", joined(monster.condition_immunities)),
            ("Senses", joined((*sense_words(monster), knows_passive and f"passive Perception {monster.passive}"))),
            ("Languages", monster.languages),
            ("Challenge", f"{monster.challenge}{xp}" if monster.challenge else blank),
            *_machine_facts(block),
        ),
        tuple(_sections(block, figures)),
    )


def cypher_sheet(block: Machine | Creature, figures: Figures) -> Sheet:
    side = block.cypher or Cypher()
    blank = "" if figures.player or figures.stat_pools else BLANK
    play = {
        "Motive": side.motive,
        "Environment": side.environment,
        "Combat": side.combat,
        "Interaction": side.interaction,
        "Use": side.use,
        "Loot": side.loot,
        "GM Intrusion": side.intrusion,
    }
    movement = (side.movement or "").replace("_", " ").capitalize()
    notes = run_on(*prose(side.movement_notes))
    if movement and notes[1:2].islower():
        # They run on after a semicolon.
        notes = Rich(notes[0].lower() + notes[1:], spans_of(notes))
    in_play = tuple(Entry(label, lines) for label, text in play.items() if (lines := prose(text)))
    return Sheet(
        block.kind,
        "cypher",
        one_line(block.name),
        one_line(figures.subtitle),
        properties(
            ("Level", _noted(blank if side.level is None else side.level, side.target_number)),
            ("Health", "" if figures.stat_pools else side.pool or blank),
            *((pool.capitalize(), points) for pool, points in figures.stat_pools.items()),
            ("Armor", side.armor),
            (
                "Damage Inflicted",
                blank if side.inflicts is None else counted(side.inflicts, "point"),
            ),
            ("Movement", run_on(movement, notes, joint="; ")),
        ),
        (),
        properties(
            ("Modifications", run_on(*prose(side.modifications))),
            ("Damage Multipliers", parts.multiplier_words(parts.body_multipliers(figures), "cypher")),
            *_machine_facts(block),
        ),
        (*_sections(block, figures), Section("play", "In Play", in_play)),
    )


def action_sections(block: Block, figures: Figures) -> Iterator[Section]:
    listed = listed_actions(block, figures.system)
    for kind, title in (ACTION_SECTIONS if figures.system == "5e" else _OUTSIDE_5E).items():
        entries = tuple(
            Entry(
                wording.action_name(action, system=figures.system),
                action_paragraphs(block, action, figures.system),
            )
            for action in listed
            if action.kind == kind
        )
        intro: tuple[str, ...] = ()
        if kind == "legendary" and entries and figures.system == "cypher":
            intro = ("Once a round, after another's turn, it can do one of these.",)
        if kind == "lair" and entries and figures.system == "5e":
            intro = (_LAIR_INTRO,)
        if kind == "legendary" and entries and figures.system == "5e" and isinstance(block, Machine | Creature):
            count = figures.legendary_actions
            usual = f"It can take {counted(count, 'legendary action')} a round, each after another's turn."
            own = (block.dnd5e and block.dnd5e.legendary_text) or ""
            if own and not _STATES_A_COUNT.search(own):
                own = f"It has {counted(count, 'legendary action')} a round. {own}"
            intro = prose(own or usual)
        yield Section(kind, title, entries, intro)


def _initiative(monster: Dnd5e) -> str:
    bonus = monster.modifier("dex") if monster.initiative is None else monster.initiative
    if monster.initiative_advantage:
        return f"{signed(bonus)}, with advantage"
    return "" if monster.initiative is None else signed(bonus)


def _noted(figure: object, note: object) -> str:
    return f"{figure} ({note})" if note else str(figure)


def _machine_facts(block: Machine | Creature) -> list[tuple[str, object]]:
    return [("Role", block.role), ("Override Source", block.override_source)] if isinstance(block, Machine) else []


def _sections(block: Machine | Creature, figures: Figures) -> Iterator[Section]:
    yield from action_sections(block, figures)
    components = [
        Entry(one_line(part.title), parts.component_paragraphs(part, figures, block)) for part in figures.parts
    ]
    body = figures.body
    if body.explosion or body.notes.strip():
        components.insert(0, Entry(one_line(body.title), parts.component_paragraphs(body, figures, block)))
    yield Section("components", "Components", tuple(components))
    yield Section(
        "loot",
        "Loot",
        tuple(
            Entry(one_line(part.title), ("; ".join(map(parts.loot_words, part.loot)) + ".",))
            for part in (body, *figures.parts)
            if part.loot
        ),
    )
