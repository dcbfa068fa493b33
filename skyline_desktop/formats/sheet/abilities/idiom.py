"""What each game must supply for its rules to be printed, and what a stat block's things are called."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from skyline_desktop.formats.sheet.abilities.grammar import Person, literal, series
from skyline_desktop.statblocks.figures.modules import module_figures
from skyline_desktop.statblocks.models.abilities import Amount, Area, Effect, Modifier, Outcome, Requirement, Zone
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.dnd5e import Save
from skyline_desktop.statblocks.models.fields import Model
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.titles import proper_name, short_name
from skyline_desktop.statblocks.vocabulary import System

M = TypeVar("M", bound=Model)
_NESTING = {"only_if", "modifiers", "outcomes", "effect", "zone", "cooldown"}
"""The fields in which a piece for one game alone can lie."""


class Clause(NamedTuple):
    text: str
    whole: bool = False
    """It has a subject of its own. Otherwise it is a predicate."""


class Roll(NamedTuple):
    """What a target rolls to avoid something."""

    words: str
    """Such as "a DC 13 Strength saving throw"."""
    brief: str
    half: bool = False


class Strike(NamedTuple):
    """An action's own figures in one game."""

    attack: str = ""
    """The opening of an attack that its user rolls, such as "Melee Weapon Attack: +4 to hit, reach 5 ft."."""
    roll: Roll | None = None
    damage: str = ""
    within: str = ""
    """Such as "within 60 feet"."""
    brief: tuple[str, str, str] = ("", "", "")
    """The reach, the attack bonus and the damage, for a one-line summary."""
    holds_damage: bool = False
    """``attack`` is a whole line of figures, as for a weapon, and only what else a hit does remains to be said."""


class Idiom(ABC):
    """One stat block, as one game speaks of it."""

    system: ClassVar[System]
    creature: ClassVar[str] = "character"
    that: ClassVar[str] = "who"
    they: ClassVar[bool] = True
    failure: ClassVar[str] = "on a failure"
    success: ClassVar[str] = "on a success"
    roll_noun: ClassVar[str]
    part_noun: ClassVar[str] = "component"
    health: ClassVar[str]
    goes_down: ClassVar[str]
    shrugs_off: ClassVar[str]
    """Legendary Resistance, with {} for its user."""
    unprovoking: ClassVar[str] = ""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.user = Person(_called(block), is_user=True)
        self.target = Person("the target", they=self.they)
        self.actions = {action.id: action for action in block.actions if action.id}
        self._parts: dict[str | None, str] = {}
        if isinstance(block, Machine):
            self._parts = {component.id: component.name for component in block.components}
        elif isinstance(block, Flexbot):
            modules = zip(block.modules, module_figures(block), strict=True)
            self._parts = {module.id: worked_out.title for module, worked_out in modules}

    def parts(self, ids: Iterable[str], joint: str = "and") -> str:
        """An id that names nothing is printed as it is."""
        return series((literal(self._parts.get(each, each)) for each in ids), joint)

    def is_all_of_it(self, ids: Iterable[str]) -> bool:
        return bool(self._parts) and self._parts.keys() <= set(ids)

    def needed(self, action: Action) -> list[str]:
        """Ids of the parts that it can be lost with. The Body is always there."""
        body = self.block.body if isinstance(self.block, Machine) else None
        losable = [need for need in action.needs if need in self._parts and not (body and need == body.id)]
        return [] if action.needs_mode == "any" and len(losable) < len(action.needs) else losable

    def action_name(self, action_id: str) -> str:
        return literal(self.actions[action_id].name if action_id in self.actions else action_id)

    def as_played(self, action: Action) -> Action:
        """Without the pieces that hold only in another game."""
        return _in_game(action, self.system)

    def condition(self, effect: Effect) -> str:
        return literal(effect.title or "")

    def state(self, title: str) -> str:
        """What this game calls an effect that is named by its title."""
        return literal(title)

    @abstractmethod
    def strike(self, action: Action) -> Strike: ...

    @abstractmethod
    def own_text(self, action: Action) -> str:
        """The author's rules for this game."""

    @abstractmethod
    def distance(self, feet: int) -> str:
        """To follow "is pushed"."""

    def at_most(self, feet: int | None) -> str:
        """To follow "moves". None is as far as it can."""
        return f"up to {self.distance(feet) if feet else 'its speed'}"

    def within(self, feet: int) -> str:
        return f"within {self.distance(feet)}"

    @abstractmethod
    def shape(self, area: Area) -> str:
        """Such as "a 30-foot cone". A ring has none."""

    @abstractmethod
    def brief_area(self, area: Area) -> str: ...

    @abstractmethod
    def rounds(self, count: int) -> str: ...

    @abstractmethod
    def damage(self, amounts: Sequence[Amount]) -> str:
        """Empty if they have no figures."""

    @abstractmethod
    def brief_damage(self, amounts: Sequence[Amount]) -> str: ...

    @abstractmethod
    def healing(self, amount: Amount) -> str:
        """To follow "regains"."""

    @abstractmethod
    def damage_type(self, name: str) -> str: ...

    @abstractmethod
    def roll(self, save: Save) -> Roll: ...

    @abstractmethod
    def escape(self, check: Save) -> str:
        """Such as "a DC 14 Strength check"."""

    @abstractmethod
    def modifier(self, modifier: Modifier, who: Person, *, one_attack: bool) -> Clause | None:
        """The kinds that differ among games; None if it means nothing in this one.

        With ``one_attack`` it holds for the attack at hand alone, whether ``who`` makes it or faces it.
        """

    def each_attack(self, action: Action) -> str:
        """What a Multiattack adds about its attacks."""
        return ""


def starts_at_user(action: Action) -> bool:
    """Its area does. A line with a range is laid at a spot."""
    if action.area and action.area.shape == "line":
        return not (action.dnd5e and action.dnd5e.range_feet)
    return bool(action.area and action.area.shape in ("ring", "cone"))


def _in_game(piece: M, system: System) -> M:
    def holds(value: object) -> bool:
        return not isinstance(value, Outcome | Modifier | Requirement | Zone) or value.only_in in (None, system)

    changes: dict[str, object] = {}
    for name in piece.model_fields_set & _NESTING:
        value = getattr(piece, name)
        if isinstance(value, tuple):
            changes[name] = tuple(_in_game(each, system) for each in value if holds(each))
        elif isinstance(value, Model):
            changes[name] = _in_game(value, system) if holds(value) else None
    return piece.model_copy(update=changes) if changes else piece


def is_player(block: Block) -> bool:
    return isinstance(block, Creature) and block.player


def _called(block: Block) -> str:
    """Such as "the thunderjaw". A player character, and anyone with an epithet, goes by a proper name."""
    if isinstance(block, Flexbot) or not (block.title or "").strip():
        return f"the {block.kind}"
    if is_player(block):
        return literal(block.name)
    if name := proper_name(block.name):
        return literal(name)
    # Initials keep their capitals.
    short = literal(short_name(block.name))
    name = " ".join(word if re.search(r"[A-Z]{2}|^[A-Z]$|[0-9]", word) else word.lower() for word in short.split())
    return f"the {name.removeprefix('the ')}"
