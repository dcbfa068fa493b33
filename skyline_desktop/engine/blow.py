"""Damage on its way to one combatant."""

from typing import Literal

from skyline_desktop.engine.arithmetic import Amounts
from skyline_desktop.engine.commands import Share
from skyline_desktop.statblocks.figures.records import Record


class Blow(Record, frozen=True):
    damage: Amounts
    """Already halved, if ``share`` says so."""
    form: Literal["hit", "explosion", "area"] = "hit"
    key: str = ""
    share: Share = "full"
    armor_piercing: bool = False
    ignores_armor: bool = False
    critical: bool = False
    stat_pool: str = "might"
