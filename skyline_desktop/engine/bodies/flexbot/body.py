"""A flexbot, or another Eclipse Phase character."""

from typing import Any

from skyline_desktop.engine.bodies.base import Body, Health, PartStatus, scaled
from skyline_desktop.engine.bodies.blow import Aim, Blow, Mending
from skyline_desktop.engine.bodies.flexbot import by_hand, damage
from skyline_desktop.engine.bodies.flexbot.condition import settle
from skyline_desktop.engine.bodies.flexbot.morph import (
    IGNORED_WOUNDS,
    controller,
    damage_of,
    durability_of,
    morph_of,
    morph_status,
    pools_of,
    summary_of,
    wounds_of,
)
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import DamageTaken
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.statblocks.ability_terms import CreatureSize, PartChange
from skyline_desktop.statblocks.figures.morph import morph_movement
from skyline_desktop.statblocks.vocabulary import feet_of

_SIZES: dict[str, CreatureSize] = {"small": "small", "medium": "medium", "large": "large", "very large": "huge"}


class Morph(Body):
    settable = part_settable = ("damage", "wounds", "durability", "armor_value")

    def health(self, combatant: Combatant) -> Health:
        durability = durability_of(combatant)
        return Health(max(0, durability - damage_of(combatant)), durability)

    def status(self, combatant: Combatant) -> str:
        return morph_status(combatant)

    def take_damage(self, transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
        return damage.take_damage(transaction, target, position, blow)

    def repair(self, transaction: Transaction, target: Combatant, position: int, mending: Mending) -> None:
        damage.repair(transaction, target, position, mending.amount, mending.wounds)

    def edit(self, transaction: Transaction, target: Combatant, position: int, command: Edit) -> None:
        settle(transaction, by_hand.edit_harm(by_hand.edit_module(target, position, command), position, command))

    def require_ready(self, combatant: Combatant) -> None:
        if not (combatant.modules and all(module.figures.durability for module in combatant.modules)):
            raise Refusal(f"{combatant.name} needs modules, each with its Durability, before it can fight.")

    def carried_over(self, old: Combatant, was: Health | None, new: Combatant) -> Combatant:
        durability = durability_of(new)
        return by_hand.edit_harm(new, BODY, Edit("", damage=durability - scaled(was, durability)))

    def report(self, combatant: Combatant) -> dict[str, Any]:
        morph = summary_of(combatant)
        names = ("damage", "wounds", "durability", "wound_threshold", "death_rating", "armor")
        report = {name: getattr(morph, name) for name in names}
        if combatant.figures.kind != "flexbot":
            return report | dict(zip(("hp", "max_hp"), self.health(combatant), strict=True))
        parts = {
            each.title: {"damage": each.damage, "wounds": each.wounds, "status": each.status}
            for each in combatant.modules
        }
        return report | {"size": morph.size, "controller": morph.controller or None, "parts": parts}

    def size(self, combatant: Combatant) -> CreatureSize:
        return _SIZES[morph_of(combatant).size] if combatant.figures.kind == "flexbot" else super().size(combatant)

    def speeds(self, combatant: Combatant) -> dict[str, int]:
        rates = morph_movement([module.figures for module in combatant.modules])
        return {rate.system.casefold(): feet_of(rate.full) for rate, _ in rates}

    def initiative_bonus(self, combatant: Combatant) -> int:
        ego = controller(combatant)
        return ego.initiative if ego else 0

    def initiative_penalty(self, combatant: Combatant) -> int:
        return max(0, wounds_of(combatant) - combatant.spent.get(IGNORED_WOUNDS, 0))

    def pools(self, combatant: Combatant) -> dict[str, Health]:
        return pools_of(combatant)

    def part_titles(self, combatant: Combatant) -> list[str]:
        return [module.title for module in combatant.modules] if combatant.figures.kind == "flexbot" else []

    def part_ids(self, combatant: Combatant) -> list[str]:
        """A module that was renumbered on attaching has given up its id with its title."""
        if combatant.figures.kind != "flexbot":
            return []
        return [module.figures.id if module.title == module.figures.title else "" for module in combatant.modules]

    def position_of(self, combatant: Combatant, part_id: str) -> int | None:
        ids = self.part_ids(combatant)
        return ids.index(part_id) if part_id in ids else super().position_of(combatant, part_id)

    def part_status(self, combatant: Combatant, position: int) -> PartStatus:
        if position == BODY:
            return super().part_status(combatant, position)
        module = combatant.modules[position]
        if module.status != "functional":
            return "destroyed"
        return "damaged" if module.damage else "intact"

    def route(self, transaction: Transaction, target: Combatant, position: int, aim: Aim) -> int:
        damage.require_target(target, position)
        return position

    def change_part(self, transaction: Transaction, target: Combatant, position: int, change: PartChange) -> None:
        damage.change_module(transaction, target, position, change)

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:
        settle(transaction, combatant)
