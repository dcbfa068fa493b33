"""The scratch pad of one command. A refusal throws it away, so nothing changes."""

from collections import deque
from hashlib import blake2b
from random import Random
from typing import Any

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.commands import Command, Damage, Names, Rolling
from skyline_desktop.engine.events import Event, Note, Rolled, Tone
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.state import Combatant, Effect, Encounter, Prompt
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.vocabulary import damage_type

BODY = -1
"""The position of the Body, or of the whole morph, among a combatant's parts."""
_NO_SAY = Rolling()


class Refusal(SkylineError):
    """The rules do not allow the command."""


def within(value: int, what: str, least: int = 0, most: int = limits.FIGURE) -> int:
    if not least <= value <= most:
        raise Refusal(f"{what} should be from {least:,} to {most:,}, not {value:,}.")
    return value


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


class Work:
    def __init__(self, state: Encounter, command: Command) -> None:
        self.state = state
        """Current but for its combatants, which are in ``combatants``."""
        self.combatants = dict(state.combatants)
        self.events: list[Event] = []
        self.say = command if isinstance(command, Rolling) else _NO_SAY
        self.fuses: deque[tuple[int, int]] = deque()
        """Combatant and part of each explosion that has yet to go off."""
        self.offered: set[tuple[int, int]] = set()
        """Combatant and position of each conditional defense that the GM has been offered."""
        self._terms = 0
        self._ids: dict[str, int] = {}
        self._ids_by_key: dict[str, int] = {}
        self._real_rolls = iter(self.say.rolls)
        self._used_dice = False

    def finished(self) -> Encounter:
        return replace(self.state, combatants=self.combatants, dice_position=self.state.dice_position + self._used_dice)

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def put(self, combatant: Combatant, **fields: Any) -> Combatant:
        self.combatants[combatant.id] = changed = replace(combatant, **fields)
        return changed

    def note(self, text: str, tone: Tone = "plain") -> None:
        self.events.append(Note(text, tone))

    def count_terms(self, more: int) -> None:
        self._terms += more
        if self._terms > limits.STRIKES:
            raise Refusal(
                f"That would strike parts more than {limits.STRIKES:,} times in one step. "
                "Spread the combatants out, or turn component rules off."
            )

    def new_id(self) -> int:
        self.change(next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def prompt(self, prompt: Prompt) -> None:
        self.change(prompts=(*self.state.prompts, replace(prompt, id=self.new_id()))[-limits.PROMPTS :])
        self.note(f"{self.combatants[prompt.combatant].name}: {prompt.title}.", "reminder")

    def find(self, name: str) -> Combatant:
        """Among those who were there when the step began, by the names that they had then."""
        if not self._ids:
            self._ids = {combatant.name: key for key, combatant in self.state.combatants.items()}
        if name not in self._ids and not self._ids_by_key:
            self._ids_by_key = {name_key(known): key for known, key in self._ids.items()}
        found = self.combatants.get(self._ids.get(name, self._ids_by_key.get(name_key(name), -1)))
        if found is None:
            raise Refusal(f"There is no combatant called “{name}”.")
        return found

    def find_all(self, names: Names) -> list[Combatant]:
        if not names:
            raise Refusal("No target is named.")
        found = map(self.find, [names] if isinstance(names, str) else names)
        return list({combatant.id: combatant for combatant in found}.values())

    def free_name(self, name: str) -> str:
        """``name``, tidied, if no combatant has it."""
        tidy = " ".join(name.split())
        if not 0 < len(tidy) <= 1100:
            raise Refusal("A name should have from 1 to 1,100 characters.")
        if name_key(tidy) in self.names():
            raise Refusal(f"There is already a combatant called “{tidy}”.")
        return tidy

    def names(self) -> set[str]:
        return {name_key(combatant.name) for combatant in self.combatants.values()}

    def generator(self, key: str) -> Random:
        """Each roll has dice of its own, so that changing one part of a preview leaves the other rolls alone."""
        self._used_dice = True
        return seeded(self.state.seed, self.state.dice_position, key)

    def total(self, key: str, dice: Dice, *, from_list: bool = True) -> int:
        """The GM's real dice if there are any, else ours."""
        listed = next(self._real_rolls, None) if from_list else None
        real = self.say.dice.get(key, listed)
        if real is not None:
            return within(real, "A roll")
        self.count_terms(effort_of(dice))
        return max(0, dice.roll(self.generator(key)) if dice.groups else dice.bonus)

    def face(self, key: str, die: Dice) -> int:
        """One die, whose real roll must be a face that it has."""
        return within(self.total(key, die), "The roll", 1 + die.bonus, die.groups[0][1] + die.bonus)

    def amount(self, key: str, label: str, given: int | str) -> int:
        """A figure, or dice rolled and shown."""
        dice = Dice((), given) if isinstance(given, int) else parse_dice(given)
        if not dice.groups:
            return within(dice.bonus, "An amount")
        total = self.total(key, dice, from_list=False)
        self.events.append(Rolled(key, label, str(dice), total))
        return total

    def damage(self, given: Damage) -> dict[str, int]:
        if not 0 < len(given) <= limits.DAMAGE_ROLLS:
            raise Refusal(f"Damage should have from 1 to {limits.DAMAGE_ROLLS} types.")
        amounts: dict[str, int] = {}
        for word, amount in given.items():
            kind = damage_type(word)
            amounts[kind] = amounts.get(kind, 0) + self.amount(f"damage:{word}", f"{kind.capitalize()} damage", amount)
        return amounts


def effort_of(dice: Dice) -> int:
    """A great many dice take as long to roll as parts do to strike, and count toward the same limits."""
    return sum(abs(count) for count, _ in dice.groups) // 20


def group_name(given: str) -> str:
    within(len(given), "The length of a group's name", 0, 1100)
    return " ".join(given.split())


def effects_but(combatant: Combatant, title: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in combatant.effects if name_key(effect.title) != name_key(title))


def seeded(*ingredients: object) -> Random:
    digest = blake2b(repr(ingredients).encode(errors="replace"), digest_size=8).digest()
    return Random(int.from_bytes(digest))


def part_position(combatant: Combatant, title: str | None) -> int | None:
    """By title or id; ``BODY`` for no title or the Body's; None if it has no such part."""
    if title is None:
        return BODY
    figures, wanted = combatant.figures, name_key(title)
    ids = (
        # A module that was renumbered on attaching has given up its id with its title.
        [module.figures.id if module.title == module.figures.title else "" for module in combatant.modules]
        if figures.kind == "flexbot"
        else [part.id for part in figures.parts]
    )
    for names in (part_titles(combatant), ids):
        for position, name in enumerate(names):
            if name and name_key(name) == wanted:
                return position
    return BODY if wanted in ("body", figures.body.title.casefold()) else None


def find_part(combatant: Combatant, title: str | None) -> int:
    position = part_position(combatant, title)
    if position is None:
        known = listing(part_titles(combatant))
        raise Refusal(f"{combatant.name} has no part called “{title}”." + (f" It has {known}." if known else ""))
    return position
