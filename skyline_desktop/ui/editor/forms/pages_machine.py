"""The machine form."""

from functools import partial

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.vocabulary import DND5E_SIZE
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import items_at, text_at
from skyline_desktop.ui.editor.forms import pages_shared as shared
from skyline_desktop.ui.editor.forms.form import Piece, heading, line, note, space, stack, tabs
from skyline_desktop.ui.editor.forms.look import PictureChooser, PlanChooser
from skyline_desktop.ui.editor.forms.placeholders import Placeholders
from skyline_desktop.ui.editor.sentences.rules import rules
from skyline_desktop.ui.editor.tables.starters import (
    Starters,
    action_starters,
    change_starters,
    component_starters,
    variant_starters,
)
from skyline_desktop.ui.editor.tables.table import cell, pairs, table


def _needed_by(place: Place) -> str:
    own = value_at(place.value, ("id",))
    users = [
        text_at(action, "title") or "an untitled action"
        for action in items_at(place.edited.document, ("actions",))
        if own in items_at(action, ("needs",))
    ]
    return f"Needed for {', '.join(users)}." if users else ""


def _size_in_5e(place: Place) -> str:
    own, in_5e = text_at(place.value, "size"), place.at(("dnd5e", "size"))
    if own not in DND5E_SIZE or in_5e.value is not None:
        return ""
    return f"A {own} machine is {DND5E_SIZE[own].capitalize()} in 5E, unless you give it another size on that page."


_COMPONENT = tabs(
    {
        "Rules": stack(
            rules("Component"), line(pairs("multipliers", "Damage type", "Takes"), stack("notes", note(_needed_by)))
        ),
        "Loot": table(
            "loot",
            cell("title", "Item"),
            cell("chance", "Chance", 5),
            cell("quantity", "Quantity", 4),
            cell("quantity_max", "Up to", 4),
            cell("value", "Value", 4),
            cell("fragile", "Fragile", 3),
            cell("id", "Id", 10),
        ),
        "Figures and place": stack(
            note("Grey figures follow from Health % and Difficulty. Type over one to fix it."),
            line("hit_points", "armor_class", "cypher_health", "cypher_level"),
            line("anchor*2", "position.x", "position.y", "id*2"),
        ),
    }
)


def _components(starters: Starters) -> Piece:
    return table(
        "components",
        cell("title", "Title"),
        cell("kind", "Kind", 8),
        cell("health_percent", "Health %", 5),
        cell("difficulty", "Difficulty", 9),
        cell("hit_points", "5E HP", 4, "dnd5e", spare=1),
        cell("armor_class", "AC", 3, "dnd5e", spare=2),
        cell("cypher_health", "Health", 4, "cypher", spare=3),
        cell("cypher_level", "Level", 6, "cypher", spare=4),
        cell("removable", "Tear", 3),
        detail=_COMPONENT,
        starters=starters,
    )


_VARIANTS = table(
    "variants",
    cell("title", "Title"),
    cell("hp", "Listed hp", 8),
    cell("dnd5e.hit_points", "5E HP", 5, "dnd5e"),
    cell("cypher.health", "Health", 5, "cypher"),
    cell("dnd5e.challenge", "Challenge", 5, "dnd5e"),
    cell("size", "Size", 9),
    detail=tabs(
        {
            "About": stack(
                rules("Variant"),
                note(
                    "A variant states only what differs; grey figures are what it has anyway. Listed hp scales its "
                    "health in both systems: twice the Base row's makes it twice as tough."
                ),
                "notes",
                line("id", "challenge_level", space()),
            ),
            "5E": shared.DND5E,
            "Cypher": shared.CYPHER,
            "Components": _components(partial(change_starters, new=component_starters)),
            "Actions": shared.actions(with_components=True, starters=partial(change_starters, new=action_starters)),
        }
    ),
    starters=variant_starters,
)

PAGES = {
    "About": shared.about(
        Piece(Placeholders, (("foreign", "skyline"),)),
        "title",
        line("size", "role", "override_source"),
        note(_size_in_5e),
    ),
    "5E": stack(shared.side_bar("dnd5e"), shared.DND5E),
    "Cypher": stack(shared.side_bar("cypher"), shared.CYPHER),
    "Components": _components(component_starters),
    "Actions": shared.actions_page(with_components=True),
    "Variants": _VARIANTS,
    "Look": stack(
        heading("Body plan"),
        Piece(PlanChooser, (("diagram", "plan"),)),
        heading("A picture of your own"),
        Piece(PictureChooser, (("diagram", "picture"),)),
    ),
}
