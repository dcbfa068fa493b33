"""Armor, Durability and full Pools set by hand. They change this combatant's figures, and no other's."""

from msgspec.structs import replace

from skyline_desktop.engine.commands import Edit
from skyline_desktop.engine.state import Combatant, Module, Template
from skyline_desktop.engine.work import BODY, Refusal, name_key, within
from skyline_desktop.statblocks.figures.morph import death_rating_of, wound_threshold_of


def refigured(target: Combatant, position: int, command: Edit) -> Combatant:
    if command.armor is not None:
        if target.figures.system != "cypher":
            raise Refusal(f"{target.name} has no Cypher Armor to set.")
        target = _with_figures(target, armor=within(command.armor, "Armor"))
    for word, points in (command.full_pools or {}).items():
        pool, full = name_key(word), within(points, "A full Pool", 1)
        if pool not in target.stat_pools:
            raise Refusal(f"{target.name} has no {pool.capitalize()} Pool.")
        left = health_after(target.stat_pools[pool], target.figures.stat_pools[pool], full)
        target = replace(
            _with_figures(target, stat_pools=target.figures.stat_pools | {pool: full}),
            stat_pools=target.stat_pools | {pool: left},
        )
    if command.durability is None and command.armor_value is None:
        return target
    if not target.modules or (position == BODY and len(target.modules) > 1):
        raise Refusal(
            f"{target.name} has no Durability or AV of its own to set." + " Aim at a module." * bool(target.modules)
        )
    modules = list(target.modules)
    modules[position] = _module(modules[position], command)
    target = replace(target, modules=tuple(modules))
    return _with_figures(target, health="wounds") if target.figures.health == "none" and command.durability else target


def health_after(now: int, was_full: int, full: int) -> int:
    """What was unharmed stays so when its full health changes."""
    return full if now == was_full else min(now, full)


def _with_figures(target: Combatant, **changes: object) -> Combatant:
    return replace(target, template=Template(target.template.document, replace(target.figures, **changes)))


def _module(module: Module, command: Edit) -> Module:
    figures = module.figures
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
    whole = module.template.figures
    modules = (*whole.modules[: module.position], figures, *whole.modules[module.position + 1 :])
    return replace(module, template=Template(module.template.document, replace(whole, modules=modules)))
