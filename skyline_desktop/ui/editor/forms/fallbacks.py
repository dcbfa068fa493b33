"""What each blank field stands for: a derived figure, the catalogue's, the base form's, or a default."""

from functools import cached_property
from typing import Any

from skyline_desktop.statblocks.figures import derive, modules
from skyline_desktop.statblocks.figures.records import ModuleFigures
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.cypher import Cypher
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5e
from skyline_desktop.statblocks.models.ep2 import Ep2
from skyline_desktop.statblocks.models.fields import Model
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import SKILL_ABILITY


class Fallbacks:
    def __init__(self, block: Block) -> None:
        self.block = block
        self._variants: dict[int, Fallbacks] = {}

    @cached_property
    def modules(self) -> tuple[ModuleFigures, ...]:
        return modules.module_figures(self.block) if isinstance(self.block, Flexbot) else ()

    def at(self, path: FieldPath) -> Any:
        block = self.block
        match path:
            case ("variants", int(row), "size" | "dnd5e" | "cypher" | "components" | "actions", *_):
                return self._in_variant(row, path[2:])
            case ("variants", int(), "title") if (variant := model_at(block, path[:2])) and variant.id != "variant":
                return variant.name
            case ("modules", int(row), *_) if isinstance(block, Flexbot) and row < len(block.modules):
                return self._in_module(block, row, path[2:])
        found = None if isinstance(block, Flexbot) else _derived(block, path)
        return _plain(model_at(block, path)) if found is None else found

    def _in_variant(self, row: int, path: FieldPath) -> Any:
        variant = model_at(self.block, ("variants", row))
        if variant is None or not isinstance(self.block, Machine):
            return None
        if row not in self._variants:
            self._variants[row] = Fallbacks(with_variant(self.block, variant.id or variant.name))
        applied = self._variants[row]
        if path[0] in ("components", "actions"):
            change = model_at(variant, path[:2]) if len(path) > 2 else None
            ids = [item.id for item in getattr(applied.block, str(path[0]))]
            if change is None or change.id not in ids:
                return None
            path = (path[0], ids.index(change.id), *path[2:])
        return applied.at(path)

    def _in_module(self, flexbot: Flexbot, row: int, path: FieldPath) -> Any:
        module = flexbot.modules[row]
        match path:
            case ("title" | "wound_threshold" | "death_rating" as name,):
                return getattr(self.modules[row], str(name)) or None
            case ("movement" | "ware" | "weapons" | "shape_adjustments", *_):
                # These add to the catalogue's rather than replace them.
                return _plain(model_at(module, path))
        return _plain(model_at(modules.completed(module), path))


def model_at(model: Any, path: FieldPath) -> Any:
    for step in path:
        if isinstance(step, int):
            model = model[step] if isinstance(model, tuple) and step < len(model) else None
        else:
            model = getattr(model, step) if isinstance(model, Model) and step in type(model).model_fields else None
    return model


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _derived(block: Machine | Creature, path: FieldPath) -> object:
    holder, name = model_at(block, path[:-1]), path[-1]
    monster = block.dnd5e or Dnd5e()
    match path:
        case ("dnd5e", "modifiers" | "saves", str(ability)):
            return monster.modifier(ability) if getattr(monster.abilities, ability) else None
        case ("dnd5e", "skills", str(skill)):
            return monster.modifier(SKILL_ABILITY[skill]) if skill in SKILL_ABILITY else None
        case ("dnd5e", "size"):
            return derive.dnd5e_size(block)
        case ("dnd5e", "type") if isinstance(block, Machine):
            return monster.type or "construct"
        case ("actions", int(row), "cypher", "damage" | "damage_type" | "defense"):
            return _cypher_action(block, row, str(name))
        case ("components", int(), "explosion", "dice"):
            return model_at(block, path) or derive.DEFAULT_EXPLOSION_DICE
        case ("components", int(), "explosion", "cypher_damage") if model_at(block, path) is None:
            return block.cypher and block.cypher.level
        case ("ep2", "initiative") if isinstance(holder, Ep2):
            return modules.initiative_of(holder.aptitudes)
    if isinstance(holder, Component) and isinstance(block, Machine):
        return _component(holder, block, str(name))
    if isinstance(holder, Dnd5e):
        return {
            "hit_points": holder.pool,
            "initiative": holder.modifier("dex") if holder.initiative is None else None,
            "passive_perception": holder.passive,
            "xp": holder.experience,
        }.get(str(name))
    if isinstance(holder, Cypher):
        return {"target": holder.target_number, "health": holder.pool, "damage": holder.inflicts}.get(str(name))
    return holder.printed_average if isinstance(holder, Damage) and name == "average" else None


def _component(component: Component, machine: Machine, name: str) -> object:
    match name:
        case "hit_points" if machine.dnd5e and machine.dnd5e.pool:
            return derive.component_health(component, machine, "5e")
        case "cypher_health" if machine.cypher and machine.cypher.pool:
            return derive.component_health(component, machine, "cypher")
        case "armor_class":
            return derive.component_defense(component, machine, "5e")
        case "cypher_level":
            target = derive.component_defense(component, machine, "cypher")
            return None if target is None else f"{target // 3} ({target})"
        case "cypher_removal_damage" if component.cypher_removal_damage is None:
            return component.removal_damage
        case "difficulty":
            return component.difficulty or "normal"
        case "health_percent" if component.kind == "body":
            return 100
    return None


def _cypher_action(block: Machine | Creature, row: int, name: str) -> object:
    action = model_at(block, ("actions", row))
    if not block.cypher or not isinstance(action, Action):
        return None
    (figures,) = derive.figures_of(block.model_copy(update={"actions": (action,)}), "cypher").actions
    points, kind = figures.damage[0] if figures.damage else (None, None)
    return {"damage": points, "damage_type": kind, "defense": figures.skill}[name]
