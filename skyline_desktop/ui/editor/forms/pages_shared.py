"""Groups of fields that more than one kind of stat block has."""

from functools import partial

from skyline_desktop.statblocks.vocabulary import ABILITIES, APTITUDES
from skyline_desktop.ui.editor.forms.form import Item, Piece, field, fold, heading, line, note, stack
from skyline_desktop.ui.editor.forms.side_bar import SideBar
from skyline_desktop.ui.editor.sentences.rules import rules
from skyline_desktop.ui.editor.sentences.wording_offers import UpgradeOffer, WordingOffer
from skyline_desktop.ui.editor.tables.starters import Starters, action_starters, weapon_starters
from skyline_desktop.ui.editor.tables.table import cell, pairs, table


def under(prefix: str, names: str) -> Piece:
    """A line of fields that share a group."""
    return line(*(f"{prefix}.{name}" for name in names.split()))


def side_bar(side: str) -> Piece:
    return Piece(partial(SideBar, side=side))


def about(*first: Item) -> Piece:
    return stack(
        *first,
        "description",
        "notes",
        "tags",
        fold(
            "Credit, links and more",
            "credit",
            line("plural", "language", "id"),
            table("links", cell("title", "Title"), cell("url", "Address")),
        ),
    )


def _based_on(side: str) -> Piece:
    return line(field(f"{side}.based_on.title", "Based on"), field(f"{side}.based_on.url", "Its address"))


def _ability_line(group: str, title: str, *, headed: bool = False) -> Piece:
    boxes = (field(f"dnd5e.{group}.{ability}", None if headed else "") for ability in ABILITIES)
    return line(note(f"\n{title}" if headed else title), *boxes)


_DND5E_DEFENSE = under("dnd5e", "armor_class*4 hit_points*4 hit_dice*5 challenge*4 xp*4")
_DND5E_ABILITIES = stack(
    heading("Abilities"),
    _ability_line("abilities", "Score", headed=True),
    _ability_line("modifiers", "Modifier"),
    _ability_line("saves", "Save"),
)
_DND5E_SPEED = stack(heading("Speed"), under("dnd5e.speeds", "walk fly swim climb burrow hover"))
_DND5E_REST = stack(
    fold(
        "Skills and senses",
        line(
            pairs("dnd5e.skills", "Skill", "Total"),
            stack(under("dnd5e", "passive_perception initiative"), "dnd5e.initiative_advantage", "dnd5e.languages"),
        ),
        under("dnd5e.senses", "darkvision blindsight tremorsense truesight note*2"),
    ),
    fold(
        "Resistances and immunities",
        under("dnd5e", "vulnerabilities resistances"),
        under("dnd5e", "immunities condition_immunities"),
        table(
            "dnd5e.conditional_defenses",
            cell("effect", "Effect", 12),
            cell("types", "Damage types"),
            cell("condition", "When"),
        ),
    ),
    fold(
        "Size, type, legendary actions and more",
        under("dnd5e", "size type subtype alignment"),
        line("dnd5e.armor_note", "dnd5e.speeds.note", "dnd5e.legendary_actions"),
        "dnd5e.legendary_text",
        _based_on("dnd5e"),
    ),
)
DND5E = stack(_DND5E_DEFENSE, _DND5E_SPEED, _DND5E_ABILITIES, _DND5E_REST)

CYPHER_FIGURES = under("cypher", "level*3 target*5 health*3 armor*3 damage*3 movement*5")
CYPHER_WORDS = stack(
    under("cypher", "motive environment"),
    under("cypher", "modifications movement_notes"),
    "cypher.combat",
    under("cypher", "interaction use"),
    under("cypher", "intrusion loot"),
    _based_on("cypher"),
)
CYPHER = stack(CYPHER_FIGURES, CYPHER_WORDS)


def actions(*, with_components: bool, starters: Starters = action_starters) -> Piece:
    texts = ("dnd5e.text", "cypher.text")
    detail = stack(
        rules("Action"),
        field("description", "In words"),
        Piece(WordingOffer),
        fold("Words for one game, and its id", line(*texts), line("dnd5e.verbatim*2", "id"), opened_by=texts),
    )
    return table(
        "actions",
        cell("title", "Title"),
        cell("kind", "Kind", 9),
        cell("dnd5e.attack", "Attack", 7, "dnd5e", spare=1),
        cell("dnd5e.to_hit", "To hit", 4, "dnd5e"),
        cell("dnd5e.damage.0.dice", "Damage", 9, "dnd5e"),
        cell("dnd5e.damage.0.type", "Type", 11, "dnd5e"),
        cell("cypher.damage", "Cypher", 4, "cypher", spare=2),
        *([cell("needs", "Needs", 10, spare=3)] if with_components else []),
        detail=detail,
        starters=starters,
        room=16,
    )


def actions_page(*, with_components: bool) -> Piece:
    return stack(Piece(UpgradeOffer), actions(with_components=with_components))


def aptitudes(prefix: str) -> Piece:
    return under(prefix, " ".join(APTITUDES))


def movement(dotted: str) -> Piece:
    return table(dotted, cell("system", "System"), cell("base", "Base", 6), cell("full", "Full", 6))


def weapons(dotted: str) -> Piece:
    return table(
        dotted,
        cell("title", "Weapon"),
        cell("skill", "Skill", 9),
        cell("dice", "DV", 9),
        cell("type", "Type", 8),
        cell("armor_piercing", "AP", 3),
        cell("range_meters", "Range", 5),
        cell("firing_modes", "Modes", 8),
        cell("ammo", "Ammo", 4),
        detail=stack(rules("Weapon"), line("traits*3", "ignores_armor"), "notes"),
        starters=weapon_starters,
    )
