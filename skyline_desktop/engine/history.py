"""The steps of an encounter, and a cursor over them. Undo and redo replay stored changes, never the rules."""

from typing import Literal

from msgspec.structs import replace

from skyline_desktop.engine.commands import Command, Redo, Reset, Undo
from skyline_desktop.engine.events import Event
from skyline_desktop.engine.resolver import Outcome, Refusal, resolve
from skyline_desktop.engine.state import Clock, Combatant, Countdown, Encounter, Options, Prompt
from skyline_desktop.statblocks.figures import Record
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


class Step(Record, frozen=True, tag="step", tag_field="is"):
    label: str
    change: Change
    events: tuple[Event, ...] = ()
    stage: Literal["preparation", "play", "reset"] = "preparation"


def difference(before: Encounter, after: Encounter) -> Change:
    old = before.combatants
    put = tuple(each for key, each in after.combatants.items() if each is not old.get(key) and each != old.get(key))
    plain = {name: getattr(after, name) for name in _PLAIN_FIELDS if getattr(after, name) != getattr(before, name)}
    return Change(put, tuple(key for key in old if key not in after.combatants), **plain)


def changed(state: Encounter, change: Change) -> tuple[Encounter, Change]:
    """The state after the change, and the change that would take it back."""
    old, combatants = state.combatants, state.combatants
    added = tuple(each.id for each in change.put if each.id not in old)
    if change.put or change.drop:
        combatants = old | {each.id: each for each in change.put}
        for key in change.drop:
            del combatants[key]
        if added:
            combatants = dict(sorted(combatants.items()))
    plain = {name: value for name in _PLAIN_FIELDS if (value := getattr(change, name)) is not None}
    restored = tuple(old[key] for key in (*(each.id for each in change.put), *change.drop) if key in old)
    back = Change(restored, added, **{name: getattr(state, name) for name in plain})
    return replace(state, combatants=combatants, **plain), back


class History:
    def __init__(self, start: Encounter) -> None:
        self.start = start
        self.state = start
        self.steps: list[Step] = []
        self._ways_back: list[Change] = []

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

    def move_to(self, cursor: int) -> None:
        while self.cursor > cursor:
            self.state = changed(self.state, self._ways_back.pop())[0]
        while self.cursor < cursor:
            self.state, back = changed(self.state, self.steps[self.cursor].change)
            self._ways_back.append(back)

    def prepared(self) -> Encounter:
        """How things stood before the first step of play since any reset."""
        first_play = self.cursor
        for position in reversed(range(self.cursor)):
            if self.steps[position].stage == "reset":
                break
            if self.steps[position].stage == "play":
                first_play = position
        state = self.state
        for back in reversed(self._ways_back[first_play:]):
            state = changed(state, back)[0]
        return state
