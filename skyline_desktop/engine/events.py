"""What happened, with its arithmetic. The log, the preview and the diagram only display these.

Encounter files store them, so their field names are a file format.
"""

from typing import Literal

from skyline_desktop.engine.commands import Share
from skyline_desktop.engine.state import Point
from skyline_desktop.statblocks.figures.records import ONE, Ratio, Record, SaveFigures

Tone = Literal["plain", "reminder", "alert"]


class Term(Record, frozen=True):
    """One damage type on its way to one part: armor comes off, then the multiplier applies."""

    type: str
    amount: int
    result: int
    armor: int = 0
    multiplier: Ratio = ONE
    refused: bool = False


class Strike(Record, frozen=True):
    """``dealt`` is the sum of the terms, capped at what the part had left."""

    part: str
    terms: tuple[Term, ...]
    dealt: int
    destroyed: bool = False


class Happening(Record, frozen=True, tag_field="is"):
    pass


class Landing(Happening, frozen=True, tag="landing"):
    """Damage reaching one combatant. ``before`` and ``after`` are its health, or for wounds its damage."""

    blast: str
    name: str
    share: Share = "full"
    strikes: tuple[Strike, ...] = ()
    before: int = 0
    after: int = 0
    notes: tuple[str, ...] = ()
    player: bool = False


class Explosion(Happening, frozen=True, tag="explosion"):
    key: str
    name: str
    part: str
    type: str
    range_feet: int
    dice: str
    total: int
    at: Point | None = None
    save: SaveFigures | None = None


class Area(Happening, frozen=True, tag="area"):
    at: Point
    range_feet: int


class Rolled(Happening, frozen=True, tag="rolled"):
    key: str
    label: str
    dice: str
    total: int


class Restricted(Happening, frozen=True, tag="restricted"):
    """A restriction turned the hit aside. The GM may overrule it."""

    text: str


class Defense(Happening, frozen=True, tag="defense"):
    """A conditional defense that might cover this hit."""

    name: str
    position: int
    label: str
    applied: bool = False


class Attack(Happening, frozen=True, tag="attack"):
    """An action that was rolled. Its damage waits for a target."""

    name: str
    action: str
    text: str
    damage: dict[str, int] = {}
    roll: int | None = None
    critical: bool = False
    armor_piercing: bool = False
    ignores_armor: bool = False
    called_shot: bool = False


class Salvage(Happening, frozen=True, tag="salvage"):
    name: str
    items: dict[str, int] = {}
    xp: int = 0


class Note(Happening, frozen=True, tag="note"):
    text: str
    tone: Tone = "plain"


Event = Landing | Explosion | Area | Rolled | Restricted | Defense | Attack | Salvage | Note
