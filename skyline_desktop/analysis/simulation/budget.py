"""5E's own measure of an encounter. The table is from the System Reference Document 5.2 (CC BY 4.0)."""

from typing import NamedTuple

from skyline_desktop.analysis.simulation.lineup import enemy_waves, is_standing, party_levels
from skyline_desktop.engine.model.state import Encounter

_XP_PER_CHARACTER = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100),
    (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800),
    (3800, 6100, 9800), (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)  # fmt: skip


class Budget(NamedTuple):
    xp: int
    low: int
    moderate: int
    high: int

    @property
    def difficulty(self) -> str:
        """The lowest budget that the enemies fit in."""
        budgets = (("low", self.low), ("moderate", self.moderate), ("high", self.high))
        return next((word for word, most in budgets if self.xp <= most), "very high")


def budget_of(state: Encounter) -> Budget | None:
    """None in another game, or with no players."""
    levels = party_levels(state)
    if state.system != "5e" or not levels:
        return None
    xp = sum(each.figures.xp for each in state.combatants.values() if each.side == "enemies" and is_standing(each))
    xp += sum(wave.count * wave.template.figures.xp for wave in enemy_waves(state) if wave.on != "call")
    low, moderate, high = map(sum, zip(*(_XP_PER_CHARACTER[level - 1] for level in levels), strict=True))
    return Budget(xp, low, moderate, high)
