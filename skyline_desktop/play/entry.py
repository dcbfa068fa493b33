"""What the GM is in the middle of typing, and what it is aimed at."""

from typing import Literal, NamedTuple

from skyline_desktop.engine.events import Attack
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, Point
from skyline_desktop.statblocks.vocabulary import UNTYPED

Mode = Literal[
    "damage",
    "heal",
    "temp_hp",
    "area",
    "detach",
    "attach",
    "emp",
    "act",
    "condition",
    "countdown",
    "initiative",
    "take_control",
    "end_condition",
    "spend",
]
MODE_WORDS: dict[Mode, tuple[str, str]] = {
    "damage": ("", "12, 2d8+3 fire, 8 pi + 4 li"),
    "heal": ("Repair", "8, 2d4+2, 5 + 1 wound"),
    "temp_hp": ("Temporary HP", "5, 1d4+4"),
    "area": ("Area attack", "8d6 fire 20 ft, 4 fire short"),
    "detach": ("Detach", "Fewer wounds to take along, if you like"),
    "attach": ("Attach to", "A number or a name"),
    "take_control": ("Take control", "A number or a name"),
    "end_condition": ("End", "A number or a name"),
    "spend": ("Spend", "A number or a name"),
    "emp": ("EMP", "Enter applies it"),
    "act": ("Roll", "A number or a name; adv, dis, called, +2"),
    "condition": ("Condition", "prone, stu 2, bli until end of Vala"),
    "countdown": ("Countdown", "Alarm in 2 rounds"),
    "initiative": ("Initiative", "17, or nothing to roll"),
}
"""The label and the example for each."""


class Draft(NamedTuple):
    """What is being typed, and the GM's say in its preview."""

    mode: Mode = "damage"
    text: str = ""
    roll: str = ""
    attacker: str | None = None
    """None is whoever's turn it is, if that is a foe; empty is nobody."""
    attack: Attack | None = None
    """The rolled action that this damage came from."""
    center: Point | None = None
    overrule: bool = False
    dice: dict[str, int] = {}
    shares: dict[str, dict[str, do.Share]] = {}
    defenses: dict[str, tuple[int, ...]] = {}


class Suggestion(NamedTuple):
    label: str
    text: str
    """What choosing it types."""
    lost: bool = False


class Proposal(NamedTuple):
    command: do.Command | None = None
    hint: str = ""
    suggestions: tuple[Suggestion, ...] = ()


class Selection(NamedTuple):
    state: Encounter
    targets: list[Combatant]
    """The first is the one on the diagram."""
    parts: list[str]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(target.name for target in self.targets)

    @property
    def part(self) -> str | None:
        return self.parts[-1] if self.parts else None


def attack_text(attack: Attack) -> str:
    return " + ".join(str(amount) if kind == UNTYPED else f"{amount} {kind}" for kind, amount in attack.damage.items())
