"""What a schema can't say: rules across fields, and what a draft still lacks."""

from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Component, Machine, Variant
from skyline_desktop.statblocks.models.variants import base_variant, with_variant
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.abilities import check_ability, check_save, check_weapon
from skyline_desktop.statblocks.validation.actions import check_actions
from skyline_desktop.statblocks.validation.common import Problems, check_average, lacks, repeats
from skyline_desktop.statblocks.validation.flexbots import check_flexbot
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import ABILITIES


def check_block(block: Block) -> Problems:
    yield from lacks(block, (), "title")
    if isinstance(block, Machine):
        yield from _machine(block)
    elif isinstance(block, Flexbot):
        yield from check_flexbot(block)
    else:
        yield from _creature(block)


def _machine(machine: Machine) -> Problems:
    yield from lacks(machine, (), "size", "role")
    if not machine.dnd5e and not machine.cypher:
        yield Problem("gap", ("dnd5e",), "there are no figures yet, for 5E or for Cypher.")
    if machine.dnd5e:
        yield from _monster(machine.dnd5e, whole=True)
    if machine.cypher:
        yield from lacks(machine.cypher, ("cypher",), "level")
    bodies = [position for position, component in enumerate(machine.components) if component.kind == "body"]
    if not bodies:
        yield Problem("gap", ("components",), "there is no Body. Give one component that kind.")
    for position in bodies[1:]:
        yield Problem("error", ("components", position, "kind"), "a machine has exactly one Body.")
    yield from repeats((component.id for component in machine.components), ("components",), "id")
    for position, component in enumerate(machine.components):
        yield from _component(component, ("components", position), machine)
    if not machine.actions:
        yield Problem("gap", ("actions",), "it has nothing to do yet.")
    yield from check_actions(machine.actions, in_5e=machine.dnd5e is not None)
    yield from _variants(machine)


def _monster(monster: Dnd5e, *, whole: bool) -> Problems:
    path = ("dnd5e",)
    if whole:
        yield from lacks(monster, path, "armor_class", "challenge")
        yield from lacks(monster.abilities, (*path, "abilities"), *ABILITIES)
        if monster.pool is None:
            yield from lacks(monster, path, "hit_points")
        if all(getattr(monster.speeds, way) is None for way in ("walk", "fly", "swim", "climb", "burrow")):
            yield from lacks(monster.speeds, (*path, "speeds"), "walk")
    yield from check_average(monster.hit_dice, monster.hit_points, (*path, "hit_points"))


def _component(component: Component, path: FieldPath, machine: Machine) -> Problems:
    yield from lacks(component, path, "title")
    if component.kind == "body":
        for field in ("removable", "accepts", "arc", "hit_points", "cypher_health"):
            if getattr(component, field):
                yield Problem("hint", (*path, field), "has no effect on the Body, which is the machine itself.")
    elif component.hit_points is None and component.cypher_health is None:
        yield from lacks(component, path, "health_percent")
    pool = machine.dnd5e and machine.dnd5e.pool
    if pool and component.hit_points and component.hit_points > pool:
        yield Problem("hint", (*path, "hit_points"), f"is more than the whole machine's {pool}.")
    if component.removal_damage and not component.removable:
        yield Problem("hint", (*path, "removal_damage"), "has no effect unless the component can be torn off.")
    yield from _cover_and_weapon(component, path)
    if component.explosion:
        yield from lacks(component.explosion, (*path, "explosion"), "type", "range_feet")
        yield from check_save(component.explosion.save, (*path, "explosion", "save"), in_5e=True)
    for position, item in enumerate(component.loot):
        if not item.id:
            yield from lacks(item, (*path, "loot", position), "title")
        if item.quantity_max is not None and item.quantity_max < item.quantity:
            yield Problem(
                "error", (*path, "loot", position, "quantity_max"), f"is less than the quantity, {item.quantity}."
            )


def _cover_and_weapon(component: Component, path: FieldPath) -> Problems:
    if component.cover:
        yield from lacks(component.cover, (*path, "cover"), "parts")
    if component.weapon:
        yield from lacks(component.weapon, (*path, "weapon"), "action")
        if not component.removable:
            yield Problem("hint", (*path, "weapon"), "has no effect unless the component can be torn off.")


def _variants(machine: Machine) -> Problems:
    yield from repeats((variant.id for variant in machine.variants), ("variants",), "id")
    base = base_variant(machine)
    components = {component.id for component in machine.components}
    actions = {action.id for action in machine.actions}
    for position, variant in enumerate(machine.variants):
        path: FieldPath = ("variants", position)
        if not variant.id:
            yield from lacks(variant, path, "title")
        if machine.body and machine.body.id in set(variant.without_components) - {
            each.id for each in variant.components
        }:
            yield Problem("error", (*path, "without_components"), "a machine can't do without its Body.")
        if variant.hp and not (base and base.hp):
            yield Problem("gap", (*path, "hp"), "scales nothing until a variant called base lists its hp.")
        for field, changes, known in (
            ("components", variant.components, components),
            ("actions", variant.actions, actions),
        ):
            listed: tuple[Component | Action, ...] = changes
            yield from repeats((change.id for change in listed), (*path, field), "id")
            for row, change in enumerate(listed):
                if not change.title and (change.id is None or change.id not in known):
                    yield Problem(
                        "error", (*path, field, row, "id"), f"the machine has no “{change.id or ''}” to change."
                    )
        for row, component in enumerate(variant.components):
            if component.kind == "body" and machine.body and component.id != machine.body.id:
                yield Problem("error", (*path, "components", row, "kind"), "a machine has exactly one Body.")
        if variant.components or variant.actions:
            yield from _changes(variant, path, machine)


def _changes(variant: Variant, path: FieldPath, machine: Machine) -> Problems:
    """What a variant states is checked together with what it takes from the base form."""
    applied = with_variant(machine.model_copy(update={"variants": (variant,)}), variant.id or variant.name)
    actions = {action.id: action for action in applied.actions}
    for row, change in enumerate(variant.actions):
        place = (*path, "actions", row)
        if change.id in variant.without_actions:
            yield from lacks(change, place, "title")
        found = check_ability(actions.get(change.id, change), place, in_5e=applied.dnd5e is not None)
        yield from (problem for problem in found if problem.path[len(place)] in change.model_fields_set)
    components = {component.id: component for component in applied.components}
    for row, part in enumerate(variant.components):
        place = (*path, "components", row)
        if part.id in variant.without_components:
            yield from lacks(part, place, "title")
        found = _cover_and_weapon(components.get(part.id, part), place)
        yield from (problem for problem in found if problem.path[len(place)] in part.model_fields_set)


def _creature(creature: Creature) -> Problems:
    if creature.dnd5e:
        yield from _monster(creature.dnd5e, whole=False)
    if not creature.player:
        if not (creature.dnd5e or creature.cypher or creature.ep2):
            yield Problem("gap", ("dnd5e",), "there are no figures yet, for any system.")
        if creature.dnd5e:
            yield from lacks(
                creature.dnd5e, ("dnd5e",), "armor_class", *(() if creature.dnd5e.pool else ("hit_points",))
            )
        if creature.cypher and not creature.cypher.pools:
            yield from lacks(creature.cypher, ("cypher",), "level")
        if creature.ep2:
            yield from lacks(creature.ep2, ("ep2",), "durability")
    for row, weapon in enumerate(creature.ep2.weapons if creature.ep2 else ()):
        yield from check_weapon(weapon, ("ep2", "weapons", row))
    yield from check_actions(creature.actions, in_5e=creature.dnd5e is not None)
