"""An actor for Foundry's Cypher System."""

from collections.abc import Iterator

from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.emphasis import FOUNDRY, prose, run_on, styled
from skyline_desktop.formats.foundry.documents import (
    Actor,
    Json,
    Stamp,
    paragraphs_html,
    properties_html,
    section_html,
)
from skyline_desktop.formats.monsters.extras import pooled_block
from skyline_desktop.formats.sheet import BLANK, Section, parts, wording
from skyline_desktop.formats.sheet.abilities import action_paragraphs, action_summary
from skyline_desktop.formats.sheet.abilities.cypher import CypherIdiom
from skyline_desktop.statblocks.models.cypher import Cypher

_STAMP = Stamp("12.331", "cyphersystem", "3.5.0")
# What the system gives new documents. Lower ones invite an old migration.
_ACTOR_VERSION, _ITEM_VERSION = 3, 2
_SQUARES = {"medium": 2, "large": 3}
_IN_FIELDS = ("Health", "Armor", "Damage Inflicted")


def actor(subject: Subject) -> Json:
    side, figures, sheet = pooled_block(subject).cypher or Cypher(), subject.figures, subject.sheet
    made = Actor(subject, _STAMP)
    _add_attacks(made)
    has_attacks = bool(made.items)
    for part in (figures.body, *figures.parts):
        for item in part.loot:
            text = paragraphs_html([f"From the {part.title}: {parts.loot_words(item)}."])
            made.add(
                item.title,
                "equipment",
                {"version": _ITEM_VERSION, "basic": {"quantity": item.fewest}, "description": text},
            )
    common = {
        "version": _ACTOR_VERSION,
        "gmNotes" if figures.stat_pools else "notes": _notes(subject),
        # Players can see this one, so it holds no figures and no notes.
        "description": paragraphs_html(sheet.section("description").intro),
    }
    if figures.stat_pools:
        pools = {pool: {"value": points, "max": points} for pool, points in figures.stat_pools.items()}
        return made.finished(common | {"pools": pools}, {"actorLink": True}, "pc")
    health, squares = side.pool or 0, _SQUARES.get(figures.size or "", 1)
    system = common | {
        "basic": {"level": side.level or 0},
        "pools": {"health": {"value": health, "max": health}},
        "combat": {"damage": side.inflicts or 0, "armor": side.armor or 0},
        "settings": {"general": {"initiativeBonus": 0}, "equipment": {"attacks": {"active": has_attacks}}},
    }
    bars = {"bar1": {"attribute": "pools.health"}, "bar2": {"attribute": "basic.level"}}
    return made.finished(system, {"width": squares, "height": squares} | bars)


def losses(subject: Subject) -> Iterator[str]:
    if subject.figures.level is None and not subject.figures.stat_pools:
        yield "The level is not filled in, so the actor's is 0."


def _add_attacks(made: Actor) -> None:
    block = made.subject.block
    idiom = CypherIdiom(block)
    for action in block.actions:
        if blow := idiom.blow(action):
            basic = {
                "type": "light weapon",
                "damage": blow.points,
                "range": idiom.reach(action),
                "notes": action_summary(block, action, "cypher"),
            }
            text = paragraphs_html(action_paragraphs(block, action, "cypher"))
            made.add(
                wording.action_name(action, system="cypher"),
                "attack",
                {"version": _ITEM_VERSION, "basic": basic, "description": text},
            )


def _notes(subject: Subject) -> str:
    sheet = subject.sheet
    in_fields = () if subject.figures.stat_pools else _IN_FIELDS
    facts = (each for each in (*sheet.vitals, *sheet.details) if each.label not in in_fields and each.value != BLANK)
    sections = (
        _components_html(subject, section) if section.key == "components" else section_html(section)
        for section in sheet.sections
        if section.key != "description"
    )
    return properties_html(facts) + "".join(sections) + paragraphs_html([sheet.credit])


def _components_html(subject: Subject, section: Section) -> str:
    figures = subject.figures
    rows = (
        (
            part.title,
            parts.defense_words(part, "cypher"),
            str(parts.known_health(part, figures) or BLANK),
            run_on(parts.component_rules(part, figures, subject.block), *prose(part.notes)),
        )
        for part in (figures.body, *figures.parts)
    )
    head = "".join(f"<th>{title}</th>" for title in ("Component", "To hit", "Health", "Rules"))
    body = "".join("<tr>" + "".join(f"<td>{styled(cell, FOUNDRY)}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<h2>{section.title}</h2><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
