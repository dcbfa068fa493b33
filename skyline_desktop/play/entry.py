"""What the GM is in the middle of typing, and what it is aimed at."""

from typing import Any, Literal, NamedTuple

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point

Mode = Literal[
    "damage",
    "heal",
    "temp_hp",
    "area",
    "detach",
    "attach",
    "emp",
    "act",
    "use",
    "condition",
    "countdown",
    "initiative",
    "take_control",
    "end_condition",
    "spend",
    "check",
    "answer",
    "revise",
    "ongoing",
    "escape",
    "give",
    "shape",
    "reload",
    "zone",
    "end_zone",
]
MODE_WORDS: dict[Mode, str] = {
    "damage": "Damage",
    "heal": "Heal",
    "temp_hp": "Temporary HP",
    "area": "Area attack",
    "detach": "Detach",
    "attach": "Attach to",
    "take_control": "Take control",
    "end_condition": "End",
    "spend": "Spend",
    "check": "Save or skill",
    "answer": "Waiting check",
    "revise": "Overrule",
    "ongoing": "Ongoing",
    "escape": "Try to end",
    "give": "Take up",
    "shape": "Change shape",
    "reload": "Reload",
    "zone": "Zone",
    "end_zone": "End zone",
    "emp": "EMP",
    "act": "Act",
    "use": "Use",
    "condition": "Condition",
    "countdown": "Countdown",
    "initiative": "Initiative",
}


class Rulings(NamedTuple):
    """The GM's say in one step, as the engine's commands take it."""

    dice: dict[str, int] = {}
    totals: dict[str, int] = {}
    verdicts: dict[str, bool] = {}
    ticks: dict[str, bool] = {}
    shares: dict[str, dict[str, do.GivenShare]] = {}
    further_parts: dict[str, tuple[str, ...]] = {}
    roll_effort: dict[str, int] = {}

    @classmethod
    def of(cls, command: do.Rolling) -> "Rulings":
        return cls(*(getattr(command, name) for name in cls._fields))

    def fields(self) -> dict[str, Any]:
        return self._asdict()


class Typing(NamedTuple):
    """What is being typed, and the GM's say in its preview."""

    mode: Mode = "damage"
    text: str = ""
    roll: str = ""
    attacker: str | None = None
    """None is whoever's turn it is, if that is a foe; empty is nobody."""
    user: int | None = None
    """Whose action is being chosen or used."""
    action: str = ""
    """The action that is being used, or the effect that is being escaped."""
    ego: str = ""
    """Who acts for a flexbot, if not the ego in control."""
    choices: dict[int, str] = {}
    """By step of a Multiattack, the action that the GM has chosen for it."""
    center: Point | None = None
    """Where on the map an area has been aimed."""
    caught: dict[int, bool] = {}
    """Those whom the GM has ticked into or out of an area."""
    retargets: dict[int, int] = {}
    """By the number of an attack, whom the GM has turned it on."""
    overrule: bool = False
    rulings: Rulings = Rulings()

    @property
    def is_rolled(self) -> bool:
        """Whether the dice have spoken already, so that a digit is a real roll and not the start of an amount."""
        return self.mode == "revise" or bool(self.action)

    def without_rulings(self) -> "Typing":
        """The GM's say was about one outcome, so it goes when the target or the fight changes."""
        return self._replace(overrule=False, rulings=Rulings(), caught={}, retargets={})


class Suggestion(NamedTuple):
    label: str
    text: str
    """What choosing it types."""
    lost: bool = False
    is_best: bool = False
    """Enter takes it."""


class Proposal(NamedTuple):
    command: do.Command | None = None
    hint: str = ""
    suggestions: tuple[Suggestion, ...] = ()
    is_secret: bool = False
    """Its outcome is not shown, as a roll that the GM could see before making it would be no roll."""
    leads_to: "Typing | None" = None
    """What Enter goes on to, where it applies nothing yet."""
    placements: tuple[Placement, ...] = ()
    """Where its area lies on the map."""
    point: Point | None = None
    """Where it is aimed."""
    caught: tuple[int, ...] | None = None
    """Those in its area, if it has one into which others can be ticked."""


class Selection(NamedTuple):
    state: Encounter
    targets: list[Combatant]
    """The first is the one on the diagram."""
    parts: list[str]
    foes: tuple[int, ...] = ()
    """Of the one whose action is being used, the likeliest target first."""
    usual_type: str = ""
    """The type of damage that the attacker last dealt."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(target.name for target in self.targets)

    @property
    def part(self) -> str | None:
        return self.parts[-1] if self.parts else None
