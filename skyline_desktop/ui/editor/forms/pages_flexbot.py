"""The flexbot form."""

from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import text_at
from skyline_desktop.ui.editor.forms import pages_shared as shared
from skyline_desktop.ui.editor.forms.flexbot_panels import Catalogue
from skyline_desktop.ui.editor.forms.form import Piece, field, heading, line, note, stack, tabs
from skyline_desktop.ui.editor.tables.starters import module_starters, shape_starters
from skyline_desktop.ui.editor.tables.table import cell, pairs, table


def _from_catalogue(what: str) -> Piece:
    """What the stock module has already, which the author's own list adds to."""

    def words(place: Place) -> str:
        stock = catalogue().get(text_at(place.value, "catalogue"))
        if stock is None:
            return ""
        listed = {
            "ware": stock.ware,
            "movement": [f"{rate.system} {rate.base}/{rate.full}" for rate in stock.movement],
            "weapons": [f"{weapon.title} ({weapon.dice})" for weapon in stock.weapons],
        }[what]
        return f"From the catalogue: {', '.join(listed)}." if listed else ""

    return note(words)


_MODULE = tabs(
    {
        "Figures": stack(
            line("armor.energy", "armor.kinetic", "bot_size", "integration_modifier"),
            shared.under("pools", "insight moxie vigor flex"),
            line("notes*3", stack("swarm", "id")),
        ),
        "Ware": stack(_from_catalogue("ware"), field("ware", "Added ware"), "removed_ware"),
        "Weapons": stack(_from_catalogue("weapons"), shared.weapons("weapons")),
        "Movement": stack(_from_catalogue("movement"), shared.movement("movement")),
        "Shape": table(
            "shape_adjustments",
            cell("title", "Adjustment"),
            cell("change", "Change", 10),
            cell("movement.system", "Movement gained"),
            cell("movement.base", "Base", 5),
            cell("movement.full", "Full", 5),
            detail=stack(line("armor.energy", "armor.kinetic", "form_only"), "notes"),
            starters=shape_starters,
        ),
    }
)

PAGES = {
    "About": shared.about(line("title*2", "role")),
    "Modules": stack(
        heading("Catalogue: click or drag to add"),
        Piece(Catalogue),
        table(
            "modules",
            cell("title", "Title"),
            cell("catalogue", "Type", 9),
            cell("durability", "DUR", 4),
            cell("wound_threshold", "WT", 3),
            cell("death_rating", "DR", 4),
            cell("armor_addon", "Armor add-on", 13),
            cell("mp", "MP", 3),
            detail=_MODULE,
            starters=module_starters,
        ),
    ),
    "Actions": shared.actions_page(with_components=True),
    "Egos": table(
        "egos",
        cell("name", "Name"),
        cell("module", "Lives in"),
        cell("role", "Role", 11),
        cell("flex", "Flex", 4),
        cell("infomorph", "Infomorph", 3),
        detail=stack(
            heading("Aptitudes"), shared.aptitudes("aptitudes"), line(pairs("skills", "Skill", "Total"), "notes")
        ),
    ),
}
