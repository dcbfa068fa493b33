"""What has been found, and what is still to be rolled for."""

from typing import NamedTuple

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.events import Salvage
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.rules.loot import loot_table, lootable
from skyline_desktop.play.panels.lines import Line
from skyline_desktop.play.wording import haul


class Loot(NamedTuple):
    lines: list[Line]
    found: list[str]
    """As a list to copy."""
    can_roll: bool


def loot_of(history: History, shown: Combatant | None) -> Loot:
    waiting, found = lootable(history.state), haul(_salvage_of(history))
    lines = [Line("Found", bold=True), *(Line(text, indented=True) for text in found)] if found else []
    for each in waiting:
        lines += _table(each, "ready to roll")
    if not waiting and shown and not shown.looted and loot_table(shown):
        lines += _table(shown, "as things stand")
    return Loot(lines or [Line("Whatever goes down leaves its loot and XP here.", "muted")], found, bool(waiting))


def _table(combatant: Combatant, when: str) -> list[Line]:
    lines = [Line(f"{combatant.name}, {when}", "muted", bold=True)]
    for item, chance in loot_table(combatant):
        number = str(item.fewest) if item.most == item.fewest else f"{item.fewest}–{item.most}"
        listed = "" if chance == item.chance else f" (listed {item.chance}%)"
        lines.append(Line(f"{number} × {item.title}, {chance}%{listed}", "text" if chance else "muted", indented=True))
    return lines


def _salvage_of(history: History) -> list[Salvage]:
    """All that has been rolled since any reset."""
    found: list[Salvage] = []
    for step in reversed(list(history.in_force())):
        if step.stage == "reset":
            break
        if step.events and type(step.events[0]) is Salvage:
            found += (event for event in step.events if isinstance(event, Salvage))
    return found
