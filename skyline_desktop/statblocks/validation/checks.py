"""What a schema can't say: rules across fields, and what a draft still lacks."""

from collections.abc import Iterable, Iterator

from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.figures.modules import module_figures
from skyline_desktop.statblocks.figures.morph import CORE_SYSTEM_FROM, morph_figures
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.dnd5e import Dnd5e, Save
from skyline_desktop.statblocks.models.fields import Model
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.models.variants import base_variant
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import ABILITIES

Problems = Iterator[Problem]


def check_block(block: Block) -> Problems:
    yield from _lacks(block, (), "title")
    if isinstance(block, Machine):
        yield from _machine(block)
    elif isinstance(block, Flexbot):
        yield from _flexbot(block)
    else:
        yield from _creature(block)


def _lacks(model: Model, path: FieldPath, *names: str) -> Problems:
    for name in names:
        value = getattr(model, name)
        if value is None or (isinstance(value, str) and not value.strip()):
            yield Problem("gap", (*path, name), "is not filled in.")


def _repeats(values: Iterable[str | None], path: FieldPath, field: str) -> Problems:
    seen: set[str] = set()
    for position, value in enumerate(values):
        if value and value in seen:
            yield Problem("error", (*path, position, field), f"“{value}” is used twice. Each needs its own.")
        seen.add(value or "")


def _machine(machine: Machine) -> Problems:
    yield from _lacks(machine, (), "size", "role")
    if not machine.dnd5e and not machine.cypher:
        yield Problem("gap", ("dnd5e",), "there are no figures yet, for 5E or for Cypher.")
    if machine.dnd5e:
        yield from _monster(machine.dnd5e, whole=True)
    if machine.cypher:
        yield from _lacks(machine.cypher, ("cypher",), "level")
    bodies = [position for position, component in enumerate(machine.components) if component.kind == "body"]
    if not bodies:
        yield Problem("gap", ("components",), "there is no Body. Give one component that kind.")
    for position in bodies[1:]:
        yield Problem("error", ("components", position, "kind"), "a machine has exactly one Body.")
    yield from _repeats((component.id for component in machine.components), ("components",), "id")
    for position, component in enumerate(machine.components):
        yield from _component(component, ("components", position), machine)
    if not machine.actions:
        yield Problem("gap", ("actions",), "it has nothing to do yet.")
    known = {component.id for component in machine.components}
    yield from _actions(machine.actions, known, in_5e=machine.dnd5e is not None)
    yield from _variants(machine, known)


def _monster(monster: Dnd5e, *, whole: bool) -> Problems:
    path = ("dnd5e",)
    if whole:
        yield from _lacks(monster, path, "armor_class", "challenge")
        yield from _lacks(monster.abilities, (*path, "abilities"), *ABILITIES)
        if monster.pool is None:
            yield from _lacks(monster, path, "hit_points")
        if all(getattr(monster.speeds, way) is None for way in ("walk", "fly", "swim", "climb", "burrow")):
            yield from _lacks(monster.speeds, (*path, "speeds"), "walk")
    yield from _average(monster.hit_dice, monster.hit_points, (*path, "hit_points"))


def _average(dice_text: str | None, printed: int | None, path: FieldPath) -> Problems:
    dice = try_dice(dice_text)
    if dice and printed is not None and not dice.fits_average(printed):
        yield Problem("hint", path, f"{printed} does not fit {dice}, which averages {dice.average}.")


def _component(component: Component, path: FieldPath, machine: Machine) -> Problems:
    yield from _lacks(component, path, "title")
    if component.kind == "body":
        for field in ("removable", "accepts", "arc", "hit_points", "cypher_health"):
            if getattr(component, field):
                yield Problem("hint", (*path, field), "has no effect on the Body, which is the machine itself.")
    elif component.hit_points is None and component.cypher_health is None:
        yield from _lacks(component, path, "health_percent")
    pool = machine.dnd5e and machine.dnd5e.pool
    if pool and component.hit_points and component.hit_points > pool:
        yield Problem("hint", (*path, "hit_points"), f"is more than the whole machine's {pool}.")
    if component.removal_damage and not component.removable:
        yield Problem("hint", (*path, "removal_damage"), "has no effect unless the component can be torn off.")
    if component.explosion:
        yield from _lacks(component.explosion, (*path, "explosion"), "type", "range_feet")
        yield from _save(component.explosion.save, (*path, "explosion", "save"))
    for position, item in enumerate(component.loot):
        if not item.id:
            yield from _lacks(item, (*path, "loot", position), "title")
        if item.quantity_max is not None and item.quantity_max < item.quantity:
            yield Problem(
                "error", (*path, "loot", position, "quantity_max"), f"is less than the quantity, {item.quantity}."
            )


def _save(save: Save | None, path: FieldPath) -> Problems:
    if save:
        yield from _lacks(save, path, "ability", "dc")


def _needs(action: Action, path: FieldPath, components: set[str | None]) -> Problems:
    for need in action.needs:
        if need not in components:
            yield Problem("error", (*path, "needs"), f"there is no component “{need}”.")


def _actions(actions: tuple[Action, ...], components: set[str | None], *, in_5e: bool) -> Problems:
    yield from _repeats((action.id for action in actions), ("actions",), "id")
    for position, action in enumerate(actions):
        path: FieldPath = ("actions", position)
        yield from _lacks(action, path, "title")
        yield from _needs(action, path, components)
        rules = action.dnd5e
        has_figures = rules and (rules.text or rules.attack or rules.damage or rules.save or rules.to_hit is not None)
        if not (has_figures or (action.cypher and (action.cypher.text or action.cypher.damage))):
            yield from _lacks(action, path, "description")
        if rules is None or not in_5e:
            continue
        path = (*path, "dnd5e")
        yield from _save(rules.save, (*path, "save"))
        if (
            action.kind != "trait"
            and (rules.attack or rules.damage)
            and not (rules.save or rules.verbatim or rules.area)
        ):
            yield from _lacks(rules, path, "to_hit")
        if rules.attack and rules.to_hit is not None and not (rules.damage or rules.text or action.description):
            yield Problem(
                "hint", (*path, "damage", 0, "dice"), "a hit does nothing yet. Give it dice, or a description."
            )
        for row, roll in enumerate(rules.damage):
            yield from _lacks(roll, (*path, "damage", row), "type", *(("dice",) if roll.average is None else ()))
            yield from _average(roll.dice, roll.average, (*path, "damage", row, "average"))


def _variants(machine: Machine, components: set[str | None]) -> Problems:
    yield from _repeats((variant.id for variant in machine.variants), ("variants",), "id")
    base = base_variant(machine)
    actions = {action.id for action in machine.actions}
    for position, variant in enumerate(machine.variants):
        path: FieldPath = ("variants", position)
        if not variant.id:
            yield from _lacks(variant, path, "title")
        if variant.hp and not (base and base.hp):
            yield Problem("gap", (*path, "hp"), "scales nothing until a variant called base lists its hp.")
        for field, changes, known in (
            ("components", variant.components, components),
            ("actions", variant.actions, actions),
        ):
            listed: tuple[Component | Action, ...] = changes
            yield from _repeats((change.id for change in listed), (*path, field), "id")
            for row, change in enumerate(listed):
                if not change.title and (change.id is None or change.id not in known):
                    yield Problem(
                        "error", (*path, field, row, "id"), f"the machine has no “{change.id or ''}” to change."
                    )
        for row, component in enumerate(variant.components):
            if component.kind == "body" and machine.body and component.id != machine.body.id:
                yield Problem("error", (*path, "components", row, "kind"), "a machine has exactly one Body.")
        with_added = components | {each.id for each in variant.components}
        for row, action in enumerate(variant.actions):
            yield from _needs(action, (*path, "actions", row), with_added)


def _creature(creature: Creature) -> Problems:
    if creature.dnd5e:
        yield from _monster(creature.dnd5e, whole=False)
    if not creature.player:
        if not (creature.dnd5e or creature.cypher or creature.ep2):
            yield Problem("gap", ("dnd5e",), "there are no figures yet, for any system.")
        if creature.dnd5e:
            yield from _lacks(
                creature.dnd5e, ("dnd5e",), "armor_class", *(() if creature.dnd5e.pool else ("hit_points",))
            )
        if creature.cypher and not creature.cypher.pools:
            yield from _lacks(creature.cypher, ("cypher",), "level")
        if creature.ep2:
            yield from _lacks(creature.ep2, ("ep2",), "durability")
    yield from _actions(creature.actions, set(), in_5e=creature.dnd5e is not None)


def _flexbot(flexbot: Flexbot) -> Problems:
    if not flexbot.modules:
        yield Problem("gap", ("modules",), "there are none yet.")
    yield from _repeats((module.id for module in flexbot.modules), ("modules",), "id")
    figures = module_figures(flexbot)
    for position, (module, worked_out) in enumerate(zip(flexbot.modules, figures, strict=True)):
        path: FieldPath = ("modules", position)
        if not worked_out.durability:
            yield from _lacks(module, path, "durability")
        elif worked_out.death_rating < worked_out.durability:
            yield Problem("error", (*path, "death_rating"), f"is less than its Durability, {worked_out.durability}.")
        if worked_out.swarm and (module.armor or module.armor_addon):
            yield Problem("hint", (*path, "armor_addon" if module.armor_addon else "armor"), "a swarm has no armor.")
        for row, weapon in enumerate(module.weapons):
            yield from _lacks(weapon, (*path, "weapons", row), "title", "dice")
        for row, movement in enumerate(module.movement):
            yield from _lacks(movement, (*path, "movement", row), "system")
    has_core = any(
        "core" in ware.casefold() and "cyberbrain" in ware.casefold() for each in figures for ware in each.ware
    )
    if morph_figures(figures).count >= CORE_SYSTEM_FROM and not has_core:
        yield Problem(
            "hint", ("modules",), f"{CORE_SYSTEM_FROM} or more need the ware “Core-System Cyberbrain” in one of them."
        )
    yield from _repeats((ego.name for ego in flexbot.egos), ("egos",), "name")
    controllers = [position for position, ego in enumerate(flexbot.egos) if ego.role == "control"]
    if not controllers:
        yield Problem("gap", ("egos",), "no ego is in control, so it would lie dormant.")
    for position in controllers[1:]:
        yield Problem("error", ("egos", position, "role"), "only one ego can be in control.")
    homes = {module.id: module for module in figures}
    for position, ego in enumerate(flexbot.egos):
        path = ("egos", position)
        yield from _lacks(ego, path, "name", "module")
        if ego.module and ego.module not in homes:
            yield Problem("error", (*path, "module"), f"there is no module “{ego.module}”.")
        elif ego.module and homes[ego.module].swarm and not ego.infomorph:
            yield Problem("hint", (*path, "module"), "a swarm has no cyberbrain to live in.")
