"""The sheet of a flexbot or another Eclipse Phase character."""

from collections import Counter
from collections.abc import Iterable, Iterator

from skyline_desktop.errors import counted
from skyline_desktop.formats.emphasis import prose, run_on
from skyline_desktop.formats.escaping import one_line, paragraphs
from skyline_desktop.formats.sheet.abilities import weapon_paragraphs
from skyline_desktop.formats.sheet.model import BLANK, Entry, Property, Section, Sheet
from skyline_desktop.formats.sheet.parts import multiplier_words
from skyline_desktop.formats.sheet.pooled import action_sections, skill_name
from skyline_desktop.formats.sheet.wording import joined, properties, sentence
from skyline_desktop.statblocks.figures.modules import completed
from skyline_desktop.statblocks.figures.morph import morph_figures, morph_movement, morph_pools
from skyline_desktop.statblocks.figures.records import (
    EgoFigures,
    Figures,
    ModuleFigures,
    MovementFigures,
)
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import APTITUDES

_ROLES = {"control": "In control", "privileged": "Privileged", "passenger": "Passenger"}


def pool_words(pools: dict[str, int]) -> str:
    return joined(f"{pool.capitalize()} {points}" for pool, points in pools.items())


def movement_words(rates: Iterable[MovementFigures]) -> str:
    return one_line(joined(f"{rate.system} {rate.base}/{rate.full}" for rate in rates))


def ware_words(ware: Iterable[str]) -> str:
    return one_line(joined(name + (f" ×{count}" if count > 1 else "") for name, count in Counter(ware).items()))


def module_vitals(module: ModuleFigures) -> str:
    """Such as "DUR 20, WT 4, DR 40, AV 6/4"."""
    threshold = module.wound_threshold if module.durability else None
    return (
        f"DUR {module.durability or BLANK}, WT {threshold or BLANK}, DR {module.death_rating or BLANK}, "
        f"AV {module.armor[0]}/{module.armor[1]}"
    )


def module_rules(module: ModuleFigures, shared_ware: Iterable[str] = ()) -> str:
    """All about a module but its vitals and weapons, leaving out ``shared_ware``."""
    ware = ware_words((Counter(module.ware) - Counter(shared_ware)).elements())
    pieces = (
        pool_words(module.pools),
        module.weight > 1 and f"Counts as {module.weight} modules",
        module.swarm and "A swarm: no wounds of its own, and no called shots",
        module.movement and f"Movement: {movement_words(module.movement)}",
        module.integration_modifier and f"Integration Tests {module.integration_modifier:+d}",
        ware and f"Ware: {ware}",
    )
    shapes = module.shape_adjustments and sentence(f"Shape adjustments: {joined(module.shape_adjustments, '; ')}")
    return run_on(*(one_line(sentence(str(piece))) for piece in pieces if piece), *prose(shapes or ""))


def common_ware(modules: tuple[ModuleFigures, ...]) -> tuple[str, ...]:
    """What every module but a swarm has, which is printed once."""
    solid = [module for module in modules if not module.swarm]
    return (
        tuple(dict.fromkeys(ware for ware in solid[0].ware if all(ware in each.ware for each in solid)))
        if solid[1:]
        else ()
    )


def ego_paragraphs(ego: EgoFigures, figures: Figures) -> tuple[str, ...]:
    home = ego.module < len(figures.modules) and f"in {figures.modules[ego.module].title}"
    pieces = (
        joined((_ROLES[ego.role], ego.infomorph and "an infomorph rider", home)),
        joined(f"{name.upper()} {score}" for name, score in ego.aptitudes.items()),
        joined((ego.aptitudes and f"Initiative {ego.initiative}", ego.flex and f"Flex {ego.flex}")),
        _skill_words(ego),
    )
    return paragraphs(" ".join(map(sentence, pieces)))


def _skill_words(ego: EgoFigures) -> str:
    return joined(f"{skill_name(skill)} {total}" for skill, total in ego.skills.items())


def _vitals(figures: Figures, initiative: int | None) -> tuple[Property, ...]:
    morph = morph_figures(figures.modules)
    blank = "" if figures.player else BLANK
    return properties(
        ("Durability", morph.durability or blank),
        ("Wound Threshold", (morph.durability and morph.wound_threshold) or blank),
        ("Death Rating", morph.death_rating or blank),
        (
            "Armor",
            f"{morph.armor[0]}/{morph.armor[1]} (energy/kinetic)" if morph.durability or any(morph.armor) else "",
        ),
        ("Initiative", initiative is not None and str(initiative)),
        ("Movement", movement_words(rate for rate, _ in morph_movement(figures.modules))),
        ("Pools", pool_words(morph_pools(figures.modules))),
    )


def named_weapons(block: Block, figures: Figures) -> Iterator[tuple[str, Weapon]]:
    """A flexbot's are named after their modules too."""
    if isinstance(block, Flexbot):
        for module, worked_out in zip(block.modules, figures.modules, strict=True):
            yield from ((f"{each.title or 'Weapon'} ({worked_out.title})", each) for each in completed(module).weapons)
    elif isinstance(block, Creature) and block.ep2:
        yield from ((each.title or "Weapon", each) for each in block.ep2.weapons)


def _weapons(block: Block, figures: Figures) -> Section:
    entries = (Entry(one_line(name), weapon_paragraphs(block, each)) for name, each in named_weapons(block, figures))
    return Section("weapons", "Weapons", tuple(entries))


def flexbot_sheet(flexbot: Flexbot, figures: Figures) -> Sheet:
    morph, shared = morph_figures(figures.modules), common_ware(figures.modules)
    controller = next((ego for ego in figures.egos if ego.role == "control"), None)
    count = len(figures.modules)
    but_swarms = " but swarms" if any(module.swarm for module in figures.modules) else ""
    modules = tuple(
        Entry(
            one_line(module.title),
            (
                run_on(f"{module_vitals(module)}.", module_rules(module, () if module.swarm else shared)),
                *prose(written.notes),
            ),
        )
        for written, module in zip(flexbot.modules, figures.modules, strict=True)
    )
    egos = tuple(
        Entry(one_line(ego.name), (*ego_paragraphs(ego, figures), *prose(written.notes)))
        for written, ego in zip(flexbot.egos, figures.egos, strict=True)
    )
    return Sheet(
        "flexbot",
        "ep2",
        one_line(flexbot.name),
        f"{morph.size.capitalize()} flexbot of {counted(count, 'module')}" if count else "Flexbot",
        _vitals(figures, controller.initiative if controller and controller.aptitudes else None),
        (),
        properties(("MP Cost", sum(module.mp for module in figures.modules)), ("Role", flexbot.role)),
        (
            _weapons(flexbot, figures),
            *action_sections(flexbot, figures),
            Section(
                "modules",
                "Modules",
                modules,
                (f"All modules{but_swarms} have this ware: {ware_words(shared)}.",) if shared else (),
            ),
            Section("egos", "Egos", egos),
        ),
    )


def character_sheet(creature: Creature, figures: Figures) -> Sheet:
    (ego,), (morph,) = figures.egos, figures.modules
    return Sheet(
        "creature",
        "ep2",
        one_line(creature.name),
        one_line(joined((morph.type.capitalize(), figures.subtitle))),
        _vitals(figures, figures.initiative if figures.initiative or ego.aptitudes else None),
        tuple(Property(name.upper(), str(ego.aptitudes.get(name, BLANK))) for name in APTITUDES if ego.aptitudes),
        properties(
            ("Skills", _skill_words(ego)),
            ("Ware", ware_words(morph.ware)),
            ("Damage Multipliers", multiplier_words(figures.body.multipliers, "ep2")),
        ),
        (_weapons(creature, figures), *action_sections(creature, figures)),
    )
