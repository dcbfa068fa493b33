"""What the rules ask of a combatant's body. The defaults are those of one that has no parts."""

from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.bodies.blow import Aim, Blow, Mending
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import DamageTaken
from skyline_desktop.engine.model.state import BODY, Combatant, Template
from skyline_desktop.statblocks.ability_terms import CreatureSize, PartChange

PartStatus = Literal["intact", "damaged", "destroyed", "torn"]
PartNoun = Literal["component", "module"]
_PART_NOUNS: dict[str, PartNoun] = {"machine": "component", "flexbot": "module"}
OUT_OF_THE_FIGHT = frozenset({"down", "dead", "disabled", "destroyed"})


class Health(NamedTuple):
    """What is left of what, however the combatant counts harm."""

    left: int
    full: int


class Body(ABC):
    settable: tuple[str, ...] = ()
    """The fields of an ``Edit`` that it has figures for."""
    part_settable: tuple[str, ...] = ()

    @abstractmethod
    def health(self, combatant: Combatant) -> Health | None: ...

    @abstractmethod
    def status(self, combatant: Combatant) -> str: ...

    @abstractmethod
    def take_damage(self, transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
        """Reduces the blow, applies it, and adds the event that it returns."""

    @abstractmethod
    def repair(self, transaction: Transaction, target: Combatant, position: int, mending: Mending) -> None: ...

    @abstractmethod
    def edit(self, transaction: Transaction, target: Combatant, position: int, command: Edit) -> None:
        """Sets its figures by hand. Nothing follows from that."""

    def require_ready(self, combatant: Combatant) -> None:  # noqa: B027
        """Raises if its stat block lacks what it needs to fight."""

    def carried_over(self, old: Combatant, was: Health | None, new: Combatant) -> Combatant:
        """``new``, which has another system's figures, harmed as ``old`` is, whose health ``was``."""
        return new

    def report(self, combatant: Combatant) -> dict[str, Any]:
        """Its part of the JSON result of a script."""
        hp, max_hp = self.health(combatant) or (None, None)
        return {"hp": hp, "max_hp": max_hp, "temp_hp": combatant.temp_hp}

    def mending_word(self, combatant: Combatant) -> str:
        return "Heal" if combatant.figures.kind == "creature" else "Repair"

    def harm_word(self, combatant: Combatant) -> str:
        return "hurt" if combatant.figures.kind == "creature" else "damaged"

    def gauges(self, combatant: Combatant) -> dict[str, Health]:
        """What its own player keeps track of. Plain health has no title."""
        health = self.health(combatant)
        return {"": health} if health else {}

    def size(self, combatant: Combatant) -> CreatureSize:
        return combatant.template.figures.creature_size

    def speeds(self, combatant: Combatant) -> dict[str, int]:
        return combatant.template.figures.speeds

    def initiative_bonus(self, combatant: Combatant) -> int:
        return combatant.template.figures.initiative

    def initiative_penalty(self, combatant: Combatant) -> int:
        return 0

    def pools(self, combatant: Combatant) -> dict[str, Health]:
        """Points that it has to spend."""
        return {}

    def part_noun(self, combatant: Combatant) -> PartNoun | None:
        """What it is made of: components are torn off, and modules are detached."""
        return _PART_NOUNS.get(combatant.figures.kind)

    def part_titles(self, combatant: Combatant) -> list[str]:
        return []

    def part_ids(self, combatant: Combatant) -> list[str]:
        return []

    def position_of(self, combatant: Combatant, part_id: str) -> int | None:
        """None for a part that it does not have."""
        return BODY if part_id == combatant.template.figures.body.id else None

    def part_status(self, combatant: Combatant, position: int) -> PartStatus:
        left, full = self.health(combatant) or (1, 1)
        return "damaged" if left < full else "intact"

    def part_defense(self, combatant: Combatant, position: int) -> int | None:
        """The printed AC or target number."""
        return combatant.template.figures.body.defense

    def route(self, transaction: Transaction, target: Combatant, position: int, aim: Aim) -> int:
        """The part that a hit aimed at this one can reach. Raises if it can't be aimed at."""
        return position

    def change_part(self, transaction: Transaction, target: Combatant, position: int, change: PartChange) -> None:
        """An ability makes a part whole, or uses it up."""
        raise Refusal(f"{target.name} has no components to make whole or to use up.")

    def add_temp_hp(self, transaction: Transaction, target: Combatant, amount: int) -> None:
        raise Refusal(f"{target.name} has no hit points to add temporary ones to.")

    def is_past_harm(self, transaction: Transaction, target: Combatant, damage_type: str) -> bool:
        """Whether it is a wreck from which an explosion of this type can take nothing more."""
        return False

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:  # noqa: B027
        """Judges it afresh after the encounter's options have changed."""


def with_figures(target: Combatant, **changes: object) -> Combatant:
    """This combatant's figures change, and no other's."""
    return replace(target, template=Template(target.template.document, replace(target.figures, **changes)))


def health_after(now: int, was_full: int, full: int) -> int:
    """What was unharmed stays so when its full health changes."""
    return full if now == was_full else min(now, full)


def scaled(health: Health | None, full: int) -> int:
    """The same share of another full figure. What has any health keeps some."""
    if health is None or not health.full:
        return full
    return -(-health.left * full // health.full)
