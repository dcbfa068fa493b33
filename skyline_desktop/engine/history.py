"""The steps of an encounter, and a cursor over them. Undo and redo replay stored changes, never the rules."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.commands import Command, Redo, Reset, Undo
from skyline_desktop.engine.events import Event
from skyline_desktop.engine.resolver import Outcome, Refusal, resolve
from skyline_desktop.engine.state import Clock, Combatant, Countdown, Encounter, Options, Prompt
from skyline_desktop.statblocks.figures.records import Record
from skyline_desktop.statblocks.vocabulary import System


class Change(Record, frozen=True):
    """What differs between two states. None is no change."""

    put: tuple[Combatant, ...] = ()
    drop: tuple[int, ...] = ()
    system: System | None = None
    options: Options | None = None
    seed: int | None = None
    dice_position: int | None = None
    order: tuple[int, ...] | None = None
    clock: Clock | None = None
    countdowns: tuple[Countdown, ...] | None = None
    prompts: tuple[Prompt, ...] | None = None
    next_id: int | None = None
    numbering: dict[str, int] | None = None


_PLAIN_FIELDS = tuple(name for name in Encounter.__struct_fields__ if name != "combatants")
Frame = tuple[Any, ...]
"""All of a state, or of a change, but its combatants."""
_frame_of = attrgetter(*_PLAIN_FIELDS)
_PLACES = {name: place for place, name in enumerate(_PLAIN_FIELDS)}
_NO_FRAME = _frame_of(Change())


class Step(Record, frozen=True, tag="step", tag_field="is"):
    label: str
    change: Change
    events: tuple[Event, ...] = ()
    stage: Literal["preparation", "play", "reset"] = "preparation"


def difference(before: Encounter, after: Encounter) -> Change:
    old = before.combatants
    put = tuple(each for key, each in after.combatants.items() if each is not old.get(key) and each != old.get(key))
    pairs = zip(_PLAIN_FIELDS, _frame_of(before), _frame_of(after), strict=True)
    plain = {name: now for name, was, now in pairs if now is not was and now != was}
    return Change(put, tuple(sorted(old.keys() - after.combatants.keys())), **plain)


class WayBack(NamedTuple):
    """How to take one change back."""

    frame: Frame
    restored: list[Combatant]
    added: list[int]


class Cut:
    """A state that changes in place, so that passing through thousands of steps copies the combatants once."""

    def __init__(self, state: Encounter) -> None:
        self.combatants = dict(state.combatants)
        self.frame: Frame = _frame_of(state)
        self._unsorted = False

    def forward(self, change: Change) -> WayBack:
        combatants = self.combatants
        back = WayBack(self.frame, [], [])
        for combatant in change.put:
            if old := combatants.get(combatant.id):
                back.restored.append(old)
            else:
                back.added.append(combatant.id)
                self._unsorted = True
            combatants[combatant.id] = combatant
        for key in change.drop:
            back.restored.append(combatants.pop(key))
        if (given := _frame_of(change)) != _NO_FRAME:
            self.frame = tuple([old if new is None else new for old, new in zip(self.frame, given, strict=True)])
        return back

    def backward(self, back: WayBack) -> None:
        self.frame = back.frame
        for combatant in reversed(back.restored):
            self._unsorted |= combatant.id not in self.combatants
            self.combatants[combatant.id] = combatant
        for key in back.added:
            del self.combatants[key]

    def field(self, name: str) -> Any:
        return self.frame[_PLACES[name]]

    def state(self) -> Encounter:
        combatants = dict(sorted(self.combatants.items()) if self._unsorted else self.combatants)
        return Encounter(combatants=combatants, **dict(zip(_PLAIN_FIELDS, self.frame, strict=True)))


def changed(state: Encounter, change: Change) -> tuple[Encounter, Change]:
    """The state after the change, and the change that would take it back."""
    cut = Cut(state)
    cut.forward(change)
    after = cut.state()
    return after, difference(after, state)


class History:
    def __init__(self, start: Encounter) -> None:
        self.start = start
        self.state = start
        self.steps: list[Step] = []
        self.origin: object = None
        """Whatever the file that it was read from needs in order to be written anew with nothing lost."""
        self._ways_back: list[WayBack] = []
        self._first_plays: list[int | None] = [None]
        """For each place of the cursor so far, the first step of play since any reset."""
        self._prepared: tuple[WayBack, Encounter] | None = None

    @property
    def cursor(self) -> int:
        """How many of the steps are in force."""
        return len(self._ways_back)

    @property
    def to_undo(self) -> Step | None:
        return self.steps[self.cursor - 1] if self.cursor else None

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None

    def do(self, command: Command) -> Step | None:
        """Returns the new step, or None if only the cursor moved."""
        if isinstance(command, Undo | Redo):
            if not (self.to_undo if isinstance(command, Undo) else self.to_redo):
                raise Refusal(f"There is nothing to {type(command).__name__.lower()}.")
            self.move_to(self.cursor + (-1 if isinstance(command, Undo) else 1))
            return None
        if isinstance(command, Reset):
            prepared = self.prepared()
            if prepared is self.state:
                raise Refusal("The encounter is at its start already.")
            # The dice run on, so that the second time round is not a repeat of the first.
            fresh_dice = replace(prepared, dice_position=self.state.dice_position + 1, seed=self.state.seed + 1)
            return self.append(Step("Reset to the start", difference(self.state, fresh_dice), stage="reset"))
        return self.commit(resolve(self.state, command))

    def commit(self, outcome: Outcome) -> Step:
        """Takes exactly what a preview of the present state showed."""
        stage: Literal["play", "preparation"] = "play" if outcome.is_play else "preparation"
        return self.append(Step(outcome.label, difference(self.state, outcome.state), outcome.events, stage))

    def append(self, step: Step) -> Step:
        self.steps[self.cursor :] = [step]
        self.move_to(len(self.steps))
        return step

    def move_to(self, cursor: int, inspect: Callable[[int, Cut], None] | None = None) -> None:
        """``inspect`` sees each step that comes into force, by its position, and may raise to stop there."""
        if not 0 <= cursor <= len(self.steps):
            raise Refusal(f"There is no step {cursor:,}.")
        cut, ways_back = Cut(self.state), self._ways_back
        while len(ways_back) > cursor:
            cut.backward(ways_back.pop())
            self._first_plays.pop()
        for position in range(len(ways_back), cursor):
            step, first_play = self.steps[position], self._first_plays[-1]
            ways_back.append(cut.forward(step.change))
            if step.stage == "reset" or first_play is None:
                first_play = position if step.stage == "play" else None
            self._first_plays.append(first_play)
            if inspect:
                inspect(position, cut)
        self.state = cut.state()

    def prepared(self) -> Encounter:
        """How things stood before the first step of play since any reset."""
        first_play = self._first_plays[-1]
        if first_play is None:
            return self.state
        # The way back from that step is made anew whenever the step is, so it tells whether this still holds.
        if self._prepared is None or self._prepared[0] is not self._ways_back[first_play]:
            cut = Cut(self.state)
            for back in reversed(self._ways_back[first_play:]):
                cut.backward(back)
            self._prepared = self._ways_back[first_play], cut.state()
        return self._prepared[1]
