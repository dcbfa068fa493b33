"""What is salvaged from those who are down."""

from skyline_desktop.engine.bodies.hit_points.components import loot_chance
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import (
    RollLoot,
)
from skyline_desktop.engine.model.events import (
    Salvage,
)
from skyline_desktop.engine.model.state import (
    Combatant,
    Encounter,
)
from skyline_desktop.engine.queries import is_out
from skyline_desktop.statblocks.figures.records import LootFigures


def loot_table(combatant: Combatant) -> list[tuple[LootFigures, int]]:
    """Each item with its chance as things stand."""
    figures = combatant.figures
    return [(item, item.chance) for item in figures.body.loot] + [
        (item, loot_chance(item, part, each))
        for part, each in zip(combatant.parts, figures.parts, strict=True)
        for item in each.loot
    ]


def can_be_looted(combatant: Combatant) -> bool:
    figures = combatant.figures
    has_loot = figures.xp or figures.body.loot or any(part.loot for part in figures.parts)
    return bool(has_loot) and not figures.player and not combatant.looted and is_out(combatant)


def lootable(state: Encounter) -> list[Combatant]:
    return [combatant for combatant in state.combatants.values() if can_be_looted(combatant)]


def roll_loot(transaction: Transaction, _command: RollLoot) -> str:
    downed = lootable(transaction.state)
    if not downed:
        raise Refusal("Nothing that is down has loot or XP left to give.")
    for combatant in downed:
        generator = transaction.generator(f"loot:{combatant.id}")
        items: dict[str, int] = {}
        for item, chance in loot_table(combatant):
            found = generator.random() * 100 < chance
            quantity = item.fewest + int(generator.random() * (item.most - item.fewest + 1))
            if found and quantity:
                items[item.title] = items.get(item.title, 0) + quantity
        transaction.put(combatant, looted=True)
        transaction.events.append(
            Salvage(combatant.id, items, 0 if combatant.side == "party" else combatant.figures.xp)
        )
    return "Roll loot"
