"""A machine, or a plain creature, which is a machine with no components."""

from typing import Any

from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import Body, Health, PartStatus, scaled
from skyline_desktop.engine.bodies.blow import Aim, Blow, Mending
from skyline_desktop.engine.bodies.hit_points import aiming, by_hand, damage, repair
from skyline_desktop.engine.bodies.hit_points.components import loot_chance, lost_actions, part_status, pool_status
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import DamageTaken, Healed
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.statblocks.ability_terms import PartChange


class HitPoints(Body):
    settable = ("hp", "max_hp", "temp_hp", "defense", "death_saves")
    part_settable = ("hp", "max_hp", "defense", "torn")

    def health(self, combatant: Combatant) -> Health:
        return Health(combatant.hp, combatant.template.figures.body.max_hp)

    def status(self, combatant: Combatant) -> str:
        return "active" if combatant.hp else pool_status(combatant)

    def take_damage(self, transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
        return damage.take_damage(transaction, target, position, blow)

    def repair(self, transaction: Transaction, target: Combatant, position: int, mending: Mending) -> None:
        repair.repair(transaction, target, position, mending.amount)

    def edit(self, transaction: Transaction, target: Combatant, position: int, command: Edit) -> None:
        if position == BODY:
            transaction.put(by_hand.edit_pool(target, command))
        else:
            transaction.put(by_hand.edit_component(target, position, command))

    def carried_over(self, old: Combatant, was: Health | None, new: Combatant) -> Combatant:
        parts = tuple(
            replace(part, hp=scaled(Health(part.hp, before.max_hp), now.max_hp))
            for part, before, now in zip(old.parts, old.figures.parts, new.figures.parts, strict=True)
        )
        return replace(new, hp=scaled(was, new.max_hp), parts=parts)

    def report(self, combatant: Combatant) -> dict[str, Any]:
        report, figures = super().report(combatant), combatant.figures
        if figures.kind != "machine":
            return report
        body = {
            "hp": combatant.hp,
            "max_hp": combatant.max_hp,
            "status": self.part_status(combatant, BODY) if combatant.hp else "destroyed",
            "loot": {item.title: item.chance for item in figures.body.loot},
        }
        parts = {figures.body.title: body}
        for part, each in zip(combatant.parts, figures.parts, strict=True):
            loot = {item.title: loot_chance(item, part, each) for item in each.loot}
            parts[each.title] = {"hp": part.hp, "max_hp": each.max_hp, "status": part_status(part, each), "loot": loot}
        return report | {"unavailable": lost_actions(combatant), "parts": parts}

    def part_titles(self, combatant: Combatant) -> list[str]:
        return [part.title for part in combatant.figures.parts]

    def part_ids(self, combatant: Combatant) -> list[str]:
        return [part.id for part in combatant.figures.parts]

    def position_of(self, combatant: Combatant, part_id: str) -> int | None:
        position = combatant.template.part_positions.get(part_id)
        return super().position_of(combatant, part_id) if position is None else position

    def part_status(self, combatant: Combatant, position: int) -> PartStatus:
        if position == BODY:
            return super().part_status(combatant, position)
        return part_status(combatant.parts[position], combatant.template.figures.parts[position])

    def part_defense(self, combatant: Combatant, position: int) -> int | None:
        figures = combatant.template.figures
        return figures.body.defense if position == BODY else figures.parts[position].defense

    def route(self, transaction: Transaction, target: Combatant, position: int, aim: Aim) -> int:
        return aiming.route(transaction, target, position, aim)

    def change_part(self, transaction: Transaction, target: Combatant, position: int, change: PartChange) -> None:
        repair.change_part(transaction, target, position, change)

    def add_temp_hp(self, transaction: Transaction, target: Combatant, amount: int) -> None:
        """Temporary hit points do not add up: the greater stays."""
        after = transaction.put(target, temp_hp=max(amount, target.temp_hp))
        transaction.events.append(Healed(target.id, "temp_hp", amount, target.temp_hp, after.temp_hp))

    def is_past_harm(self, transaction: Transaction, target: Combatant, damage_type: str) -> bool:
        return damage.is_past_harm(transaction, target, damage_type)
