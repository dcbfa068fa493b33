"""The changes of one command. A refusal throws them away, so nothing changes."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.core.names import name_key, tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.roller import Roller
from skyline_desktop.engine.model.commands import ById, Names, Purpose, Rolling, StoredCommand, Who
from skyline_desktop.engine.model.events import Event, Prompted, Reminder, ReminderKind, Rolled, Tick
from skyline_desktop.engine.model.state import Combatant, Encounter, Fired, Point, Prompt
from skyline_desktop.statblocks.ability_terms import TriggerKind
from skyline_desktop.statblocks.figures.abilities import ActionFigures

V = TypeVar("V")
_NO_INPUT = Rolling()


class Cause(NamedTuple):
    """Something that has happened to ``owner``, which may set off its triggers."""

    kind: TriggerKind
    owner: int
    other: int | None = None
    parts: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    action: ActionFigures | None = None
    health: tuple[int, int, int] = (0, 0, 0)
    """Before, after and in full."""


class Replay(NamedTuple):
    """What a step keeps when it is played again, whatever has changed before it."""

    ids: Iterator[int]
    """Given out before any new one."""
    turns: Iterator[tuple[int, int]]
    """The round and the combatant of each turn that it started."""


class Transaction:
    def __init__(self, state: Encounter, command: StoredCommand, roller: Roller, replay: Replay | None = None) -> None:
        self.before = state
        self.combatants = dict(state.combatants)
        self.state = replace(state, combatants=self.combatants)
        """Always current. It shares ``combatants``, which changes in place."""
        self.command = command
        """As the history will keep it."""
        self.given = command if isinstance(command, Rolling) else _NO_INPUT
        """The GM's real dice, ticks and verdicts."""
        self.events: list[Event] = []
        self.fuses: deque[tuple[int, int]] = deque()
        """Combatant and part of each explosion that has yet to go off."""
        self.causes: deque[Cause] = deque()
        self.moves: deque[tuple[int, Point | None]] = deque()
        """Who has moved and from where, for the zones that they may have entered."""
        self.is_before_turn = False
        """The action comes just before the turn that is up, which therefore still counts as someone's next."""
        self.owed: dict[int, int] = {}
        """By user, the Pool points that the ability in hand costs, until they are paid."""
        self.replay = replay
        self._roller = roller
        self._totals: dict[str, int] = {}
        self._key_counts: dict[str, int] = {}
        self._ticks: dict[str, bool] = {}
        self._real_rolls = iter(self.given.rolls)
        self._ids: dict[str, int] = {}
        self._ids_by_key: dict[str, int] = {}
        self._work = 0
        self._used_dice = False

    def finished(self) -> Encounter:
        return replace(self.state, dice_position=self.state.dice_position + 1) if self._used_dice else self.state

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def put(self, combatant: Combatant, **fields: Any) -> Combatant:
        self.combatants[combatant.id] = changed = replace(combatant, **fields)
        return changed

    def remind(self, kind: ReminderKind, about: Combatant | None = None, *facts: str, feet: int = 0) -> None:
        reminder = Reminder(kind, about.id if about else None, facts, feet)
        if reminder not in self.events:
            self.events.append(reminder)

    def cause(self, cause: Cause) -> None:
        if cause.kind in self.combatants[cause.owner].template.triggered:
            self.causes.append(cause)

    def count_work(self, more: int) -> None:
        self._work += more
        if self._work > limits.STRIKES:
            raise Refusal(
                f"That would strike parts more than {limits.STRIKES:,} times in one step. "
                "Spread the combatants out, or turn component rules off."
            )

    def new_id(self) -> int:
        if self.replay and (reserved := next(self.replay.ids, None)):
            return reserved
        self.change(next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def next_key(self, stem: str) -> str:
        """A key for a roll that may come several times in one step."""
        self._key_counts[stem] = count = self._key_counts.get(stem, 0) + 1
        return f"{stem}:{count}"

    def prompt(self, prompt: Prompt) -> None:
        prompt = replace(prompt, id=self.new_id())
        self.change(prompts=(*self.state.prompts, prompt)[-limits.PROMPTS :])
        self.events.append(Prompted(prompt))

    def is_first_time(self, key: str) -> bool:
        """True once in a round for each key, however often the GM steps back and forth."""
        now, fired = self.state.clock.round, self.state.fired
        if now < fired.round or (now == fired.round and key in fired.keys):
            return False
        self.change(fired=Fired(now, (*fired.keys, key) if now == fired.round else (key,)))
        return True

    def ask(self, tick: Tick) -> bool:
        """The GM's answer, or else the one that the tick comes with. Each is shown once in a step."""
        if tick.key not in self._ticks:
            self._ticks[tick.key] = self.given.ticks.get(tick.key, tick.on)
            self.events.append(replace(tick, on=self._ticks[tick.key]))
        return self._ticks[tick.key]

    def answer_to(self, key: str) -> bool | None:
        """None for a tick that this step has not asked."""
        return self._ticks.get(key)

    def ask_and_remember(self, tick: Tick, topic: str) -> bool:
        answer = self.ask(tick)
        if answer != self.state.circumstances.get(topic, False) or tick.key in self.given.ticks:
            self.change(circumstances=self.state.circumstances | {topic: answer})
        return answer

    def find(self, who: Who) -> Combatant:
        """By id, or by the name that it had when the step began."""
        if isinstance(who, ById):
            if who.id not in self.combatants:
                raise Refusal("That combatant is not in the encounter.")
            return self.combatants[who.id]
        if not self._ids:
            self._ids = {combatant.name: key for key, combatant in self.before.combatants.items()}
        if who not in self._ids and not self._ids_by_key:
            self._ids_by_key = {name_key(known): key for known, key in self._ids.items()}
        found = self.combatants.get(self._ids[who] if who in self._ids else self._ids_by_key.get(name_key(who), -1))
        if found is None:
            raise Refusal(f"There is no combatant called “{who}”.")
        return found

    def find_each(self, names: Names) -> list[Combatant]:
        """As they are listed, with any repeats."""
        return list(map(self.find, names)) if isinstance(names, tuple) else [self.find(names)]

    def find_all(self, names: Names) -> list[Combatant]:
        if not names:
            raise Refusal("No target is named.")
        return list({combatant.id: combatant for combatant in self.find_each(names)}.values())

    def given_for(self, combatant: Combatant, by_name: dict[str, V]) -> V | None:
        return next((value for name, value in by_name.items() if self.find(name).id == combatant.id), None)

    def free_name(self, name: str) -> str:
        """``name``, tidied, if no combatant has it."""
        tidy = tidy_name(name, "a name")
        if name_key(tidy) in self.names():
            raise Refusal(f"There is already a combatant called “{tidy}”.")
        return tidy

    def names(self) -> set[str]:
        return {name_key(combatant.name) for combatant in self.combatants.values()}

    def generator(self, key: str) -> Random:
        self._used_dice = True
        return self._roller.generator(key)

    def total(self, key: str, purpose: Purpose, dice: Dice, *, from_list: bool = True) -> int:
        """The GM's real dice if there are any, else the roller's. One key is one roll, however often it is asked."""
        total = self._totals.get(key)
        if total is None:
            given = self.given
            if given.dice or given.rolls:
                total = given.dice.get(key, next(self._real_rolls, None) if from_list else None)
            if total is not None:
                within(total, "A roll")
            elif dice.groups:
                if work := work_of(dice):
                    self.count_work(work)
                self._used_dice = True
                total = self._roller.roll(key, purpose, dice)
                if total < 0 and purpose == "damage":
                    total = 0
            else:
                total = max(0, dice.bonus)
            self._totals[key] = total
        return total

    def face(self, key: str, purpose: Purpose, die: Dice, *, from_list: bool = True) -> int:
        """One die, whose real roll must be a face that it has."""
        face = self.total(key, purpose, die, from_list=from_list)
        if 0 < face - die.bonus <= die.groups[0][1]:
            return face
        return within(face, "The roll", 1 + die.bonus, die.groups[0][1] + die.bonus)

    def amount(self, shown: Rolled, *, from_list: bool = False, average: bool = False) -> int:
        """A figure, or dice that are rolled and then shown as ``shown`` with its total."""
        dice = parse_dice(shown.dice)
        if not dice.groups and not from_list:
            return max(0, dice.bonus)
        is_new = shown.key not in self._totals
        total = self.total(shown.key, "damage", Dice((), dice.average) if average else dice, from_list=from_list)
        if is_new and dice.groups:
            self.events.append(replace(shown, dice=str(dice), total=total))
        return total


@lru_cache(maxsize=4096)
def work_of(dice: Dice) -> int:
    """A great many dice take as long to roll as parts do to strike, and count toward the same limits."""
    return sum([abs(count) for count, _ in dice.groups]) // 20
