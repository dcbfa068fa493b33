"""The steps of an encounter, and a cursor over them. Undo and redo replay stored changes, never the rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.changes import Change, MovingState, Reversal, difference
from skyline_desktop.engine.model.commands import BringBack, Command, Redo, Reset, StoredCommand, Undo
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import Resolution, resolve
from skyline_desktop.statblocks.figures.base import Record


class Revision(Record, frozen=True):
    """What an earlier step has become through an amendment. With no commands it is struck out."""

    position: int
    label: str = ""
    events: tuple[Event, ...] = ()
    commands: tuple[StoredCommand, ...] = ()
    ids: tuple[int, ...] = ()
    """Those that it has given out, which later steps may name."""


class Step(Record, frozen=True, tag="step", tag_field="is"):
    label: str
    change: Change
    events: tuple[Event, ...] = ()
    stage: Literal["preparation", "play", "reset"] = "preparation"
    commands: tuple[StoredCommand, ...] = ()
    """Steps from format version 1 have none, and so can't be amended."""
    revisions: tuple[Revision, ...] = ()
    """Of an amendment."""
    start_change: Change | None = None
    """What an amendment of the preparation makes of the state that a reset goes back to."""


def shared_steps(one: Sequence[Step], other: Sequence[Step]) -> int:
    """How many steps two lines of play have in common from the start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine is not theirs), min(len(one), len(other)))


class History:
    def __init__(self, start: Encounter) -> None:
        self.start = start
        self.state = start
        self.steps: list[Step] = []
        self.set_aside: list[list[Step]] = []
        """Whole lines of play whose last steps were undone and then replaced, the latest last."""
        self.names = {key: each.name for key, each in start.combatants.items()}
        """The last name of everyone who has been in the fight, for the log."""
        self.origin: object = None
        """Whatever the file that it was read from needs in order to be written anew with nothing lost."""
        self._reversals: list[Reversal] = []
        self._first_plays: list[int | None] = [None]
        """For each place of the cursor so far, the first step of play since any reset."""
        self._start_changes: list[Change | None] = [None]
        """For each place of the cursor so far, the last ``start_change`` since any reset."""
        self._prepared: tuple[Reversal, Change | None, Encounter] | None = None

    @property
    def cursor(self) -> int:
        """How many of the steps are in force."""
        return len(self._reversals)

    @property
    def first_play(self) -> int | None:
        """The position of the first step of play since any reset."""
        return self._first_plays[-1]

    @property
    def is_played(self) -> bool:
        """Whether any step of play is in force since the last reset."""
        return self._first_plays[-1] is not None

    @property
    def to_undo(self) -> Step | None:
        return self.steps[self.cursor - 1] if self.cursor else None

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None

    @property
    def to_bring_back(self) -> list[Step]:
        """The steps that were last undone and then replaced."""
        return self.set_aside[-1][shared_steps(self.set_aside[-1], self.steps) :] if self.set_aside else []

    def do(self, command: Command) -> Step | None:
        """Returns the new step, or None if only the cursor moved."""
        if isinstance(command, Undo | Redo):
            if not (self.to_undo if isinstance(command, Undo) else self.to_redo):
                raise Refusal(f"There is nothing to {type(command).__name__.lower()}.")
            self.move_to(self.cursor + (-1 if isinstance(command, Undo) else 1))
            return None
        if isinstance(command, BringBack):
            self.bring_back()
            return None
        if isinstance(command, Reset):
            return self.append(self._reset())
        return self.commit(resolve(self.state, command))

    def _reset(self) -> Step:
        prepared, now = self.prepared(), self.state
        if prepared is now:
            raise Refusal("The encounter is at its start already.")
        # The dice run on, so that the second time round is not a repeat of the first. So do the ids in the log.
        again = replace(prepared, dice_position=now.dice_position + 1, seed=now.seed + 1, next_id=now.next_id)
        again = replace(again, notes=now.notes, read_aloud=now.read_aloud, map=now.map)
        return Step("Reset to the start", difference(now, again), stage="reset")

    def commit(self, resolution: Resolution) -> Step:
        """Takes exactly what a preview of the present state showed."""
        stage: Literal["play", "preparation"] = "play" if resolution.is_play else "preparation"
        change = difference(self.state, resolution.state)
        return self.append(Step(resolution.label, change, resolution.events, stage, resolution.commands))

    def append(self, step: Step) -> Step:
        if self.to_redo:
            self.set_aside = [*self.set_aside, self.steps][-limits.LINES_SET_ASIDE :]
            self.steps = self.steps[: self.cursor]
        self.steps.append(step)
        self.move_to(len(self.steps))
        return step

    def bring_back(self) -> None:
        """The steps that took their place are set aside in turn, so nothing is lost either way."""
        if not self.set_aside:
            raise Refusal("No steps have been undone and replaced.")
        line = self.set_aside[-1]
        self.move_to(min(self.cursor, shared_steps(line, self.steps)))
        self.set_aside[-1], self.steps = self.steps, line
        self.move_to(len(line))

    def move_to(self, cursor: int, inspect: Callable[[int, MovingState], None] | None = None) -> None:
        """``inspect`` sees each step that comes into force, by its position, and may raise to stop there."""
        if not 0 <= cursor <= len(self.steps):
            raise Refusal(f"There is no step {cursor:,}.")
        moving, reversals, names = MovingState(self.state), self._reversals, self.names
        while len(reversals) > cursor:
            names.update((each.id, each.name) for each in reversals[-1].restored)
            moving.backward(reversals.pop())
            self._first_plays.pop()
            self._start_changes.pop()
        for position in range(len(reversals), cursor):
            step, first_play = self.steps[position], self._first_plays[-1]
            reversals.append(moving.forward(step.change))
            for combatant in step.change.put:
                names[combatant.id] = combatant.name
            if step.stage == "reset" or first_play is None:
                first_play = position if step.stage == "play" else None
            self._first_plays.append(first_play)
            self._start_changes.append(None if first_play is None else step.start_change or self._start_changes[-1])
            if inspect:
                inspect(position, moving)
        self.state = moving.state()

    def state_before(self, position: int) -> Encounter:
        """Of a step that is in force."""
        moving = MovingState(self.state)
        for reversal in reversed(self._reversals[position:]):
            moving.backward(reversal)
        return moving.state()

    def prepared(self) -> Encounter:
        """How things stood before the first step of play since any reset."""
        first_play, amended = self.first_play, self._start_changes[-1]
        if first_play is None:
            return self.state
        # That step's reversal is made anew whenever the step is, so it tells whether this still holds.
        if (
            self._prepared is None
            or self._prepared[0] is not self._reversals[first_play]
            or self._prepared[1] is not amended
        ):
            moving = MovingState(self.state_before(first_play))
            if amended:
                moving.forward(amended)
            self._prepared = self._reversals[first_play], amended, moving.state()
        return self._prepared[2]

    def revisions(self) -> dict[int, Revision]:
        """By position, what the amendments that are in force have made of earlier steps."""
        return {each.position: each for step in self.steps[: self.cursor] for each in step.revisions}

    def in_force(self) -> Iterator[Step]:
        """The steps up to the cursor, as amended. One that was struck out has no events."""
        revisions = self.revisions()
        for position, step in enumerate(self.steps[: self.cursor]):
            revision = revisions.get(position)
            if revision is None:
                yield step
            else:
                label = revision.label if revision.commands else f"{step.label} (struck out)"
                yield replace(step, label=label, events=revision.events, commands=revision.commands)
