"""The rules of putting a flexbot together."""

from skyline_desktop.statblocks.figures.modules import module_figures
from skyline_desktop.statblocks.figures.morph import CORE_SYSTEM_FROM, morph_figures
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.abilities import check_weapon
from skyline_desktop.statblocks.validation.actions import check_actions
from skyline_desktop.statblocks.validation.common import Problems, lacks, repeats
from skyline_desktop.statblocks.validation.problems import Problem


def check_flexbot(flexbot: Flexbot) -> Problems:
    if not flexbot.modules:
        yield Problem("gap", ("modules",), "there are none yet.")
    yield from repeats((module.id for module in flexbot.modules), ("modules",), "id")
    figures = module_figures(flexbot)
    for position, (module, worked_out) in enumerate(zip(flexbot.modules, figures, strict=True)):
        path: FieldPath = ("modules", position)
        if not worked_out.durability:
            yield from lacks(module, path, "durability")
        elif worked_out.death_rating < worked_out.durability:
            yield Problem("error", (*path, "death_rating"), f"is less than its Durability, {worked_out.durability}.")
        if worked_out.swarm and (module.armor or module.armor_addon):
            yield Problem("hint", (*path, "armor_addon" if module.armor_addon else "armor"), "a swarm has no armor.")
        for row, weapon in enumerate(module.weapons):
            yield from lacks(weapon, (*path, "weapons", row), "title", "dice")
            yield from check_weapon(weapon, (*path, "weapons", row))
        for row, movement in enumerate(module.movement):
            yield from lacks(movement, (*path, "movement", row), "system")
    has_core = any(
        "core" in ware.casefold() and "cyberbrain" in ware.casefold() for each in figures for ware in each.ware
    )
    if morph_figures(figures).count >= CORE_SYSTEM_FROM and not has_core:
        yield Problem(
            "hint", ("modules",), f"{CORE_SYSTEM_FROM} or more need the ware “Core-System Cyberbrain” in one of them."
        )
    yield from check_actions(flexbot.actions, in_5e=False)
    yield from repeats((ego.name for ego in flexbot.egos), ("egos",), "name")
    controllers = [position for position, ego in enumerate(flexbot.egos) if ego.role == "control"]
    if not controllers:
        yield Problem("gap", ("egos",), "no ego is in control, so it would lie dormant.")
    for position in controllers[1:]:
        yield Problem("error", ("egos", position, "role"), "only one ego can be in control.")
    homes = {module.id: module for module in figures}
    for position, ego in enumerate(flexbot.egos):
        path = ("egos", position)
        yield from lacks(ego, path, "name", "module")
        if ego.module in homes and homes[ego.module].swarm and not ego.infomorph:
            yield Problem("hint", (*path, "module"), "a swarm has no cyberbrain to live in.")
