"""Mends an old mistake: one step is struck out or changed, and the later ones are replayed with the same dice."""

from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Replay
from skyline_desktop.engine.history import History, Revision, Step
from skyline_desktop.engine.model.changes import MovingState, difference
from skyline_desktop.engine.model.commands import (
    Command,
    Delay,
    Initiative,
    NextTurn,
    PreviousTurn,
    Reorder,
    Rolling,
    UsePool,
)
from skyline_desktop.engine.model.events import RoundStarted, TurnStarted
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import Resolution, resolve_all

_ABOUT_TURNS = (Initiative, Reorder, NextTurn, PreviousTurn, Delay, UsePool)


class Misfit(NamedTuple):
    """A later step that the rules now refuse. It is struck out."""

    position: int
    label: str
    cause: str


class Amendment(NamedTuple):
    """``History.append(step)`` applies it, as one step of undo."""

    step: Step
    state: Encounter
    misfits: list[Misfit]


def amend(history: History, position: int, commands: tuple[Command, ...] = ()) -> Amendment:
    """With no commands the step at that position is struck out. Raises ``Refusal``, and changes nothing.

    Each later turn stays with whoever had it, unless it is the order of turns that is being mended.
    """
    steps = list(history.in_force())
    if not 0 <= position < len(steps) or steps[position].revisions:
        raise Refusal("That is no step that can be amended.")
    start = _replay_from(steps, position)
    _require_replayable(history, start)
    state, now, revised = history.state_before(start), history.state, history.revisions()
    original = MovingState(state)
    state = replace(state, next_id=now.next_id)
    revisions, misfits, start_change = [], [], None
    keeps_turns = _about_turns(commands) == _about_turns(steps[position].commands)
    round_number = state.clock.round
    for at, step in enumerate(steps[start:], start):
        if at == history.first_play and at > start:
            start_change = difference(original.state(), state)
        # Its own dice and ids, whatever the steps before it now use.
        state, first_id = replace(state, dice_position=original.field("dice_position")), original.field("next_id")
        original.forward(step.change)
        ids = revised[at].ids if at in revised else range(first_id, original.field("next_id"))
        if step.revisions:
            continue
        turns = _turns_started(step, round_number) if keeps_turns or at < position else []
        replay = Replay(iter(ids), iter(turns))
        try:
            resolution = resolve_all(state, commands if at == position else step.commands, replay=replay)
        except Refusal as refusal:
            if at == position:
                raise
            misfits.append(Misfit(at, step.label, str(refusal)))
            resolution = Resolution(state, "", (), False)
        if at == position or (resolution.events, resolution.commands) != (step.events, step.commands):
            ids = (*ids, *range(state.next_id, resolution.state.next_id))
            revisions.append(Revision(at, resolution.label, resolution.events, resolution.commands, ids))
        state = resolution.state
        if turns:
            round_number = turns[-1][0]
        elif any(isinstance(each, PreviousTurn) for each in step.commands):
            round_number = state.clock.round
    state = replace(state, dice_position=now.dice_position + 1)
    label = f"{'Amend' if commands else 'Strike out'} step {position + 1}: {history.steps[position].label}"
    step = Step(
        label,
        difference(now, state),
        stage=steps[position].stage,
        revisions=tuple(revisions),
        start_change=start_change,
    )
    return Amendment(step, state, misfits)


def _about_turns(commands: tuple[Command, ...]) -> list[object]:
    """Those that say whose turn it is, without the GM's say in any rolls that come with them."""
    return [type(each) if isinstance(each, Rolling) else each for each in commands if isinstance(each, _ABOUT_TURNS)]


def _turns_started(step: Step, round_number: int) -> list[tuple[int, int]]:
    """The round and the combatant of each. ``round_number`` is the round that the step began in."""
    turns = []
    for event in step.events:
        if isinstance(event, RoundStarted):
            round_number = event.round
        elif isinstance(event, TurnStarted):
            turns.append((round_number, event.combatant))
    return turns


def _replay_from(steps: list[Step], position: int) -> int:
    """A later amendment may have changed still earlier steps, whose stored changes are then out of date."""
    start = position
    for at in reversed(range(len(steps))):
        if at >= start:
            start = min((start, *(each.position for each in steps[at].revisions)))
    return start


def _require_replayable(history: History, start: int) -> None:
    for step in history.steps[start : history.cursor]:
        if not (step.commands or step.revisions):
            cause = "the encounter was reset" if step.stage == "reset" else "an earlier release played some of it"
            raise Refusal(f"The fight can't be replayed from there, as {cause} since.")
