"""The fight as the players have seen it: their log, and the last blow."""

from collections.abc import Sequence

from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model.changes import MovingState
from skyline_desktop.engine.model.events import AttackRolled, DamageTaken, Event, PartChanged, SaveRolled
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.public import is_seen, public_clock
from skyline_desktop.play.wording.public import Witness

_BLOWS = (AttackRolled, DamageTaken, PartChanged)


def players_log(history: History) -> list[tuple[int, list[str]]]:
    """The round and the lines of each step that they saw anything of.

    It starts with play, after any reset: until then the GM may have been preparing or rehearsing, with nothing hidden.
    """
    start = history.first_play
    if start is None:
        return []
    steps = list(history.in_force())
    unseen = _hidden_by_amendments(history, start)
    before = history.state_before(start)
    moving, log = MovingState(before), []
    for position, step in enumerate(steps[start:], start):
        moving.forward(step.change)
        after = moving.state()
        if said := Witness(before, after, unseen.get(position, ())).lines(step.events):
            log.append((after.clock.round, said))
        before = after
    return log


def last_blow(history: History) -> list[str]:
    """The lines of the latest step in which they saw someone attacked or harmed, the worst news first."""
    start, state = history.first_play, history.state
    if start is None:
        return []
    clock, revisions = public_clock(state), history.revisions()
    seen = {key for key, each in state.combatants.items() if is_seen(each, clock)}
    for position in reversed(range(start, history.cursor)):
        events = revisions.get(position, history.steps[position]).events
        blows = [each for each in events if isinstance(each, _BLOWS) and each.target in seen]
        if blows:
            after = history.state_before(position + 1)
            witness = Witness(history.state_before(position), after, after.combatants.keys() - seen)
            if told := witness.lines(blows):
                return witness.lines(witness.worst_first([each for each in events if not _is_detail(each)])) or told
    return []


def _is_detail(event: Event) -> bool:
    """A save and a plain hit show in the damage that follows them."""
    is_plain_hit = isinstance(event, AttackRolled) and event.lands and not event.critical
    return is_plain_hit or isinstance(event, SaveRolled)


def _hidden_by_amendments(history: History, start: int) -> dict[int, set[int]]:
    """By position. An amendment rewrites the events of earlier steps, but their stored states stay as they were."""
    steps: Sequence[Step] = history.steps[: history.cursor]
    hidden: dict[int, set[int]] = {}
    for position, step in enumerate(steps[start:], start):
        if step.revisions:
            lost = _seen_in(history.state_before(position)) - _seen_in(history.state_before(position + 1))
            for earlier in range(min(each.position for each in step.revisions), position):
                hidden.setdefault(earlier, set()).update(lost)
    return hidden


def _seen_in(state: Encounter) -> set[int]:
    return {key for key, each in state.combatants.items() if is_seen(each, state.clock)}
