"""The short form for player characters and ordinary monsters."""

from skyline_desktop.ui.editor.forms import pages_shared as shared
from skyline_desktop.ui.editor.forms.form import fold, heading, line, note, stack
from skyline_desktop.ui.editor.tables.table import pairs

PAGES = {
    "About": shared.about(
        line("title*2", "role", "level", "player"),
        note("A title is enough for a player character. For anything else, add a few figures on its system's page."),
        fold("Damage multipliers", pairs("multipliers", "Damage type", "Takes")),
    ),
    "5E": stack(shared.side_bar("dnd5e"), shared.DND5E),
    "Cypher": stack(
        shared.side_bar("cypher"),
        shared.CYPHER_FIGURES,
        heading("A player character's Pools, Edge and Effort"),
        shared.under("cypher.pools", "might speed intellect"),
        line("cypher.edge.might", "cypher.edge.speed", "cypher.edge.intellect", "cypher.effort"),
        line("cypher.defenses.might", "cypher.defenses.speed", "cypher.defenses.intellect", "cypher.effort_pool"),
        fold("Motive, combat and other words", shared.CYPHER_WORDS),
    ),
    "Eclipse Phase": stack(
        shared.side_bar("ep2"),
        shared.under("ep2", "morph durability armor.energy armor.kinetic initiative"),
        shared.aptitudes("ep2.aptitudes"),
        shared.weapons("ep2.weapons"),
        fold(
            "Skills, pools, movement and ware",
            line(pairs("ep2.skills", "Skill", "Total"), shared.movement("ep2.movement")),
            shared.under("ep2.pools", "insight moxie vigor flex"),
            "ep2.ware",
        ),
    ),
    "Actions": shared.actions_page(with_components=False),
}
