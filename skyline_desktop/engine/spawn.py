"""Makes a fresh combatant from a stat block."""

from skyline_desktop.engine.state import Combatant, Module, Part, Template
from skyline_desktop.statblocks.vocabulary import Document, System


def template_of(document: Document, system: System = "5e", variant: str | None = None) -> Template:
    """Takes any draft: what is faulty counts as a gap."""
    from skyline_desktop.statblocks.blocks import salvage_block
    from skyline_desktop.statblocks.derive import figures_of

    return Template(document, figures_of(salvage_block(document), system, variant))


def fresh(template: Template, combatant_id: int, name: str) -> Combatant:
    figures = template.figures
    return Combatant(
        id=combatant_id,
        name=name,
        template=template,
        side="party" if figures.player else "enemies",
        hp=figures.body.max_hp,
        parts=tuple(Part(part.max_hp) for part in figures.parts),
        modules=tuple(Module(template, position, module.title) for position, module in enumerate(figures.modules)),
        egos=figures.egos,
        stat_pools=figures.stat_pools,
    )


def spawn(document: Document, system: System = "5e", variant: str | None = None) -> Combatant:
    """An unharmed combatant outside any encounter, to draw or to study."""
    template = template_of(document, system, variant)
    return fresh(template, 0, template.figures.title)
