"""A morph's figures and harm, set by hand."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.damage import from_the_most, share_out
from skyline_desktop.engine.bodies.flexbot.morph import (
    damage_of,
)
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.state import (
    BODY,
    Combatant,
    Module,
    Template,
)
from skyline_desktop.statblocks.figures.morph import death_rating_of, wound_threshold_of
from skyline_desktop.statblocks.figures.records import ModuleFigures


def edit_module(target: Combatant, position: int, command: Edit) -> Combatant:
    if command.durability is None and command.armor_value is None:
        return target
    if not target.modules:
        raise Refusal(f"{target.name} has no Durability or AV of its own to set.")
    if position == BODY and len(target.modules) > 1:
        raise Refusal(f"{target.name} has no Durability or AV of its own to set. Aim at a module.")
    modules = list(target.modules)
    modules[position] = _with_set_figures(modules[position], command)
    return replace(target, modules=tuple(modules))


def _with_set_figures(module: Module, command: Edit) -> Module:
    figures = module.printed
    if command.armor_value is not None:
        figures = replace(figures, armor=tuple(within(value, "AV") for value in command.armor_value))
    if command.durability is not None:
        durability = within(command.durability, "Durability", 1)
        figures = replace(
            figures,
            durability=durability,
            wound_threshold=figures.wound_threshold and wound_threshold_of(durability),
            death_rating=death_rating_of(durability, figures.type),
        )
    return refigured(module, figures)


def refigured(module: Module, figures: ModuleFigures) -> Module:
    """This module's figures change, and no other's."""
    whole = module.template.figures
    modules = (*whole.modules[: module.position], figures, *whole.modules[module.position + 1 :])
    return replace(module, template=Template(module.template.document, replace(whole, modules=modules)))


def edit_harm(target: Combatant, position: int, command: Edit) -> Combatant:
    """Lowering damage by hand undoes destruction, as a repair does not: it corrects a mistake."""
    modules = list(target.modules)
    chosen = range(len(modules)) if position == BODY else [position]
    morph_wounds, wrecked = target.morph_wounds, target.wrecked
    if command.damage is not None:
        change = within(command.damage, "Damage") - (
            damage_of(target) if position == BODY else modules[position].damage
        )
        if change >= 0:
            shares = share_out(modules, change) if position == BODY else [change]
        else:
            shares = [-points for points in from_the_most([modules[each].damage for each in chosen], -change)]
        for each, share in zip(chosen, shares, strict=True):
            module = modules[each]
            direct = module.direct if position == BODY and share > 0 else max(0, module.direct + share)
            modules[each] = replace(module, direct=direct, shared=module.damage + share - direct)
        if change < 0:
            revived = range(len(modules)) if wrecked else chosen
            modules = [replace(each, status="functional") if at in revived else each for at, each in enumerate(modules)]
            wrecked = False
    if command.wounds is not None and position != BODY:
        modules[position] = replace(modules[position], wounds=within(command.wounds, "Wounds"))
    elif command.wounds is not None:
        own = [module.wounds for module in modules]
        morph_wounds = max(0, within(command.wounds, "Wounds") - sum(own))
        cured = from_the_most(own, max(0, sum(own) - command.wounds))
        modules = [replace(module, wounds=module.wounds - each) for module, each in zip(modules, cured, strict=True)]
    return replace(target, modules=tuple(modules), morph_wounds=morph_wounds, wrecked=wrecked)
