"""Works out a flexbot's modules and egos, starting from the catalogue."""

import json
from collections import Counter
from functools import cache, reduce

from msgspec.structs import replace

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.statblocks.figures.actions import ActionDeriver
from skyline_desktop.statblocks.figures.morph import death_rating_of, with_shape, wound_threshold_of
from skyline_desktop.statblocks.figures.records import EgoFigures, ModuleFigures, MovementFigures, ShapeFigures
from skyline_desktop.statblocks.models.ep2 import Aptitudes, Armor, Movement, Pools
from skyline_desktop.statblocks.models.flexbot import Flexbot, Module, ShapeAdjustment
from skyline_desktop.statblocks.vocabulary import APTITUDES, divide, single_spaced, unused

ARMOR_ADDONS = {"industrial": (6, 4), "light_combat": (10, 8), "heavy_combat": (16, 14)}
BOT_WEIGHT = {"very_small": 1, "small": 1, "medium": 3, "large": 5, "very_large": 10}
_LISTS = ("movement", "ware", "weapons", "shape_adjustments")


@cache
def catalogue() -> dict[str, Module]:
    stock = json.loads((RESOURCES / "modules.json").read_bytes())["modules"]
    return {entry["id"]: Module.model_validate(entry) for entry in stock}


def completed(module: Module) -> Module:
    """The module with its catalogue entry filled in."""
    if module.catalogue is None:
        return module
    stock = catalogue()[module.catalogue]
    stated = {name: value for name in Module.model_fields if (value := getattr(module, name)) is not None}
    stated |= {name: getattr(stock, name) + getattr(module, name) for name in _LISTS}
    if module.durability not in (None, stock.durability):
        stated = {"wound_threshold": None, "death_rating": None} | stated
    return stock.model_copy(update=stated | {"id": module.id, "title": module.title})


def module_titles(modules: tuple[Module, ...]) -> list[str]:
    """Unique titles: the author's, or "Rogue 1", "Rogue 2" and so on."""
    taken: set[str] = set()
    reserved = {single_spaced(module.title or "").casefold() for module in modules}
    numbers: Counter[str] = Counter()
    titles = []
    for module in modules:
        title = single_spaced(module.title or "")
        stem = (module.catalogue or ("bot" if module.bot_size else "module")).capitalize()
        while not title:
            numbers[stem] += 1
            title = "" if f"{stem} {numbers[stem]}".casefold() in reserved else f"{stem} {numbers[stem]}"
        titles.append(unused(title, taken))
        taken.add(titles[-1].casefold())
    return titles


def module_figures(flexbot: Flexbot) -> tuple[ModuleFigures, ...]:
    """A module that lacks its Durability has 0."""
    return tuple(map(_module_figures, map(completed, flexbot.modules), module_titles(flexbot.modules)))


def _module_figures(module: Module, title: str) -> ModuleFigures:
    durability = module.durability or 0
    own, addon = module.armor or Armor(), ARMOR_ADDONS.get(module.armor_addon or "", (0, 0))
    weapons = tuple(map(ActionDeriver("ep2").weapon, module.weapons))
    if module.swarm:
        weapons = tuple(
            replace(each, traits=(*each.traits, "swarm")) if each.attack == "melee" else each for each in weapons
        )
    removed = {ware.casefold() for ware in module.removed_ware}
    unshaped = ModuleFigures(
        id=module.id or "",
        title=title,
        type=module.catalogue or ("bot" if module.bot_size else "custom"),
        durability=durability,
        wound_threshold=None if module.swarm else module.wound_threshold or wound_threshold_of(durability),
        death_rating=module.death_rating or death_rating_of(durability),
        armor=(0, 0) if module.swarm else (own.energy + addon[0], own.kinetic + addon[1]),
        weight=BOT_WEIGHT[module.bot_size or "small"],
        mp=module.mp or 0,
        swarm=bool(module.swarm),
        integration_modifier=module.integration_modifier or 0,
        pools=pool_points(module.pools),
        movement=movement_figures(module.movement),
        ware=tuple(ware for ware in module.ware if ware.casefold() not in removed),
        weapons=weapons,
    )
    return reduce(with_shape, map(shape_figures, module.shape_adjustments), unshaped)


def shape_figures(shape: ShapeAdjustment) -> ShapeFigures:
    armor = shape.armor or Armor()
    return ShapeFigures(
        title=shape.title or "",
        change=shape.change,
        notes=shape.notes or "",
        is_gear=not shape.form_only,
        movement=next(iter(movement_figures((shape.movement,) if shape.movement else ())), None),
        armor=(armor.energy, armor.kinetic),
    )


def pool_points(pools: Pools | None) -> dict[str, int]:
    return {pool: points for pool in Pools.model_fields if (points := getattr(pools, pool, 0))}


def movement_figures(movement: tuple[Movement, ...]) -> tuple[MovementFigures, ...]:
    by_system = {
        rate.system.casefold(): MovementFigures(rate.system, rate.base, rate.full) for rate in movement if rate.system
    }
    return tuple(by_system.values())


def aptitude_scores(aptitudes: Aptitudes) -> dict[str, int]:
    return {name: score for name in APTITUDES if (score := getattr(aptitudes, name)) is not None}


def initiative_of(aptitudes: Aptitudes) -> int:
    return divide((aptitudes.int or 0) + (aptitudes.ref or 0), 5)


def ego_figures(flexbot: Flexbot) -> tuple[EgoFigures, ...]:
    """An ego whose module is a gap lives in the first; only the first ego that claims control has it."""
    homes = {module.id: position for position, module in enumerate(flexbot.modules) if module.id}
    controller = next((ego for ego in flexbot.egos if ego.role == "control"), None)
    taken: set[str] = set()
    egos = []
    for ego in flexbot.egos:
        name = unused(single_spaced(ego.name or "") or flexbot.name, taken)
        taken.add(name.casefold())
        egos.append(
            EgoFigures(
                name=name,
                module=homes.get(ego.module or "", 0),
                role="privileged" if ego.role == "control" and ego is not controller else ego.role,
                infomorph=ego.infomorph,
                aptitudes=aptitude_scores(ego.aptitudes),
                skills=ego.skills,
                flex=ego.flex,
                initiative=initiative_of(ego.aptitudes),
            )
        )
    return tuple(egos)
