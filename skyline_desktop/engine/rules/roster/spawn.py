"""Makes a fresh combatant from a stat block."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import (
    Add,
    EgoSpec,
)
from skyline_desktop.engine.model.state import (
    Combatant,
    Module,
    Part,
    Template,
)
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.vocabulary import Document, System


def template_of(document: Document, system: System = "5e", variant: str | None = None) -> Template:
    """Takes any draft: what is faulty counts as a gap."""
    from skyline_desktop.statblocks.figures.derive import figures_of
    from skyline_desktop.statblocks.models.blocks import salvage_block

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


def ready_template(document: Document, system: System, variant: str | None) -> Template:
    """For a real fight: a draft will do, but not one with errors or without its health."""
    from skyline_desktop.statblocks.figures.derive import figures_of
    from skyline_desktop.statblocks.models.blocks import parse_block

    figures = figures_of(parse_block(document), system, variant)
    if variant and figures.variant is None:
        raise Refusal(f"{figures.title} has no variants.")
    template = Template(document, figures)
    combatant = fresh(template, 0, figures.title)
    body_of(combatant).require_ready(combatant)
    return template


def quick_document(command: Add, system: System) -> Document:
    """The stat block that an ``add`` gives, or the one that its few figures stand for."""
    if sum((command.block is not None, command.hp is not None, bool(command.modules))) > 1:
        raise Refusal("Give just one of “block”, “hp” and “modules”.")
    if command.egos is not None and not command.modules:
        raise Refusal("“egos” goes with “modules”.")
    if isinstance(command.block, str):
        raise Refusal(f"The stat block “{command.block}” has not been read.")
    if command.block is not None:
        return as_document(command.block, "The stat block")
    if command.modules:
        return _quick_flexbot(command)
    if command.hp is None and not command.player:
        raise Refusal("Give one of “block”, “hp” and “modules”, or make it a “player”.")
    if not command.name:
        raise Refusal("It needs a name.")
    hp = None if command.hp is None else within(command.hp, "“hp”", 1)
    side = game_of(system).plain_figures(hp, command.armor_class)
    return as_document({"kind": "creature", "title": command.name, "player": command.player, **side}, command.name)


def _quick_flexbot(command: Add) -> Document:
    from skyline_desktop.statblocks.figures.modules import catalogue, module_titles
    from skyline_desktop.statblocks.models.flexbot import Module as ModuleBlock

    types = [name_key(each) for each in command.modules]
    if unknown := [each for each in types if each not in catalogue()]:
        raise Refusal(f"There is no module “{unknown[0]}”. The catalogue has {', '.join(catalogue())}.")
    titles = module_titles(tuple(ModuleBlock.model_validate({"catalogue": each}) for each in types))
    name = command.name or "Flexbot"
    egos = (EgoSpec(name),) if command.egos is None else command.egos
    homes = [name_key(ego.module or titles[0]) for ego in egos]
    if unknown := [home for home in homes if home not in map(name_key, titles)]:
        raise Refusal(f"There is no module “{unknown[0]}” for an ego to live in. There are {', '.join(titles)}.")
    if sum(ego.role == "control" for ego in egos) > 1:
        raise Refusal("Only one ego can be in control.")
    document = {
        "kind": "flexbot",
        "title": name,
        "modules": [{"id": name_key(title), "catalogue": each} for title, each in zip(titles, types, strict=True)],
        "egos": [{"name": ego.name, "module": home, "role": ego.role} for ego, home in zip(egos, homes, strict=True)],
    }
    return as_document(document, name)
