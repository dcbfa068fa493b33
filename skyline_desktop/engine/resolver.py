"""The one way in to the rules. Play, preview, scripts and trials all come through here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from skyline_desktop.engine import acting, by_hand, harm, order, roster, turns
from skyline_desktop.engine import commands as do
from skyline_desktop.engine.events import Event
from skyline_desktop.engine.state import Encounter
from skyline_desktop.engine.work import Refusal, Work
from skyline_desktop.errors import SkylineError

__all__ = ["Outcome", "Refusal", "resolve"]

Rule = Callable[[Work, Any], str]
"""Changes the scratch pad, and returns the step's label."""

_PREPARING: dict[type[do.Command], Rule] = {
    do.Add: roster.add,
    do.Remove: roster.remove,
    do.Place: roster.place,
    do.Set: by_hand.set_options,
    do.Edit: by_hand.edit,
    do.Reveal: by_hand.reveal,
    do.Initiative: order.initiative,
    do.Reorder: order.reorder,
    do.AddCondition: turns.add_condition,
    do.EndCondition: turns.end_condition,
    do.SetCountdown: turns.set_countdown,
    do.TempHp: harm.temp_hp,
}
_PLAYING: dict[type[do.Command], Rule] = {
    do.Hit: harm.hit,
    do.Blast: harm.blast,
    do.Tear: harm.tear,
    do.Repair: harm.repair,
    do.Emp: harm.emp,
    do.Detach: roster.detach,
    do.Attach: roster.attach,
    do.TakeControl: roster.take_control,
    do.NextTurn: turns.next_turn,
    do.PreviousTurn: turns.previous_turn,
    do.Delay: turns.delay,
    do.Act: acting.act,
    do.Spend: acting.spend,
    do.Answer: acting.answer,
    do.RollLoot: acting.roll_loot,
}
_RULES = _PREPARING | _PLAYING


class Outcome(NamedTuple):
    state: Encounter
    label: str
    events: tuple[Event, ...]
    is_play: bool
    """The first such step is where the fight starts, and what a reset goes back to before."""


def resolve(state: Encounter, command: do.Command) -> Outcome:
    """Pure: no clock, file or global random. Raises ``Refusal``, which changes nothing."""
    if type(command) not in _RULES:
        raise Refusal("Undo, redo and reset need the encounter's history.")
    work = Work(state, command)
    try:
        label = _RULES[type(command)](work, command)
    except SkylineError as error:
        raise Refusal(str(error)) from None
    order.reseat_wounded(work, state.combatants)
    turns.drop_needless_saves(work)
    return Outcome(work.finished(), label, tuple(work.events), type(command) in _PLAYING)
