"""A flexbot's combined figures (rules F1 and F2), for the editor and the engine alike."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from skyline_desktop.errors import counted
from skyline_desktop.statblocks.figures.base import Record
from skyline_desktop.statblocks.figures.records import ModuleFigures, MovementFigures, ShapeFigures
from skyline_desktop.statblocks.vocabulary import divide

T = TypeVar("T")
CORE_SYSTEM_FROM = 15


class MorphFigures(Record, frozen=True):
    durability: int
    wound_threshold: int | None
    death_rating: int
    armor: tuple[int, int]
    count: int
    """How many modules it counts as."""

    @property
    def size(self) -> str:
        sizes = (("very large", 10), ("large", 5), ("medium", 3))
        return next((size for size, least in sizes if self.count >= least), "small")


def wound_threshold_of(durability: int) -> int:
    return max(1, divide(durability, 5))


def death_rating_of(durability: int, morph: str = "synthmorph") -> int:
    return divide(3 * durability, 2) if morph == "biomorph" else 2 * durability


def halved(module: ModuleFigures) -> ModuleFigures:
    """As it counts under the optional Durability rule."""
    return replace(
        module,
        durability=divide(module.durability, 2),
        wound_threshold=module.wound_threshold and divide(module.wound_threshold, 2),
        death_rating=divide(module.death_rating, 2),
    )


def with_shape(module: ModuleFigures, shape: ShapeFigures) -> ModuleFigures:
    movement = module.movement
    if gained := shape.movement:
        movement = (*(each for each in movement if each.system.casefold() != gained.system.casefold()), gained)
    return replace(
        module,
        shapes=(*module.shapes, shape),
        shape_adjustments=(*module.shape_adjustments, shape.words),
        armor=(module.armor[0] + shape.armor[0], module.armor[1] + shape.armor[1]),
        movement=movement,
        weapons=(*module.weapons, shape.weapon) if shape.weapon else module.weapons,
    )


def without_shape(module: ModuleFigures, shape: ShapeFigures) -> ModuleFigures:
    return replace(
        module,
        shapes=_less(module.shapes, shape),
        shape_adjustments=_less(module.shape_adjustments, shape.words),
        armor=(max(0, module.armor[0] - shape.armor[0]), max(0, module.armor[1] - shape.armor[1])),
        movement=_less(module.movement, shape.movement),
        weapons=_less(module.weapons, shape.weapon),
    )


def _less(items: tuple[T, ...], one: object) -> tuple[T, ...]:
    place = next((at for at, each in enumerate(items) if each == one), len(items))
    return items[:place] + items[place + 1 :]


def morph_figures(modules: Sequence[ModuleFigures]) -> MorphFigures:
    if len(modules) == 1:
        (lone,) = modules
        return MorphFigures(lone.durability, lone.wound_threshold, lone.death_rating, lone.armor, lone.weight)
    durability = count = energy = kinetic = 0
    for module in modules:
        durability += module.durability
        count += module.weight
        energy += module.armor[0] * module.weight
        kinetic += module.armor[1] * module.weight
    armor = (divide(energy, count or 1), divide(kinetic, count or 1))
    threshold = None if modules and all(module.swarm for module in modules) else wound_threshold_of(durability)
    return MorphFigures(durability, threshold, death_rating_of(durability), armor, count)


def morph_pools(modules: Sequence[ModuleFigures]) -> dict[str, int]:
    totals = {
        pool: sum(module.pools.get(pool, 0) for module in modules) for pool in ("insight", "moxie", "vigor", "flex")
    }
    return {pool: points for pool, points in totals.items() if points}


def morph_movement(modules: Sequence[ModuleFigures]) -> list[tuple[MovementFigures, bool]]:
    """Each system, and whether it is halved. Modules that share a system go at the slowest one's rate.

    A swarm never slows the morph, and lends it its own systems only when there is nothing else.
    """
    carriers = [module for module in modules if not module.swarm] or modules
    rates: dict[str, list[MovementFigures]] = {}
    for module in carriers:
        for movement in module.movement:
            rates.setdefault(movement.system.casefold(), []).append(movement)
    combined = []
    for shared in rates.values():
        halved = len(shared) < len(carriers)
        base, full = min(rate.base for rate in shared), min(rate.full for rate in shared)
        by = 2 if halved else 1
        combined.append((MovementFigures(shared[0].system, divide(base, by), divide(full, by)), halved))
    return combined


def explain_morph(modules: Sequence[ModuleFigures]) -> list[tuple[str, str, str]]:
    """Each combined figure as its label, its value and the sum behind it."""
    if not modules:
        return []
    morph = morph_figures(modules)
    lone = "a lone module uses its own" if len(modules) == 1 else ""
    weighted = " + ".join(map(_weighted_armor, modules))
    pools, movement = morph_pools(modules), morph_movement(modules)
    halved = [rate.system for rate, is_halved in movement if is_halved]
    return [
        ("DUR", str(morph.durability), " + ".join(str(module.durability) for module in modules)),
        ("WT", str(morph.wound_threshold or "none"), lone or f"{morph.durability} ÷ 5"),
        ("DR", str(morph.death_rating), lone or f"2 × {morph.durability}"),
        ("AV", f"{morph.armor[0]}/{morph.armor[1]}", f"({weighted}) ÷ {morph.count}"),
        ("Size", morph.size, f"counts as {counted(morph.count, 'module')}"),
        (
            "Pools",
            ", ".join(f"{pool.capitalize()} {points}" for pool, points in pools.items()) or "none",
            ", ".join(f"{m.title}: {pool.capitalize()} {n}" for m in modules for pool, n in m.pools.items()),
        ),
        (
            "Movement",
            ", ".join(f"{rate.system} {rate.base}/{rate.full}" for rate, _ in movement) or "none",
            f"halved, as not every module has it: {', '.join(halved)}" if halved else "every module has these",
        ),
        ("MP", str(sum(module.mp for module in modules)), " + ".join(str(module.mp) for module in modules)),
    ]


def _weighted_armor(module: ModuleFigures) -> str:
    armor = f"{module.armor[0]}/{module.armor[1]}"
    return f"{module.weight} × {armor}" if module.weight > 1 else armor
