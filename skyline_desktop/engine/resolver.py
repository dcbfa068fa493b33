"""The one way in to the rules. Play, preview, scripts, the odds and the simulation all come through here."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, cast

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.roller import Roller, ScriptedRoller, SeededRoller
from skyline_desktop.engine.core.transaction import Replay, Transaction
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.rules import by_hand, checks, hits, loot, maps, notes, pools, rests, saves
from skyline_desktop.engine.rules.actions import costs, use, zones
from skyline_desktop.engine.rules.actions.triggers import run_consequences
from skyline_desktop.engine.rules.effects import by_hand as conditions
from skyline_desktop.engine.rules.effects.lasting import end_unsustained, settle_conditions
from skyline_desktop.engine.rules.roster import members, party, systems, waves
from skyline_desktop.engine.rules.roster.numbering import name_for_players
from skyline_desktop.engine.rules.turns import clock, countdowns, order
from skyline_desktop.errors import SkylineError

Rule = Callable[[Transaction, Any], str]
"""Changes the transaction, and returns the step's label."""

_PREPARING: dict[type[do.Command], Rule] = {
    do.Add: members.add,
    do.Join: members.add,
    do.Remove: members.remove,
    do.Place: members.place,
    do.LayMap: maps.lay_map,
    do.Set: by_hand.set_options,
    do.ChangeSystem: systems.change_system,
    do.SetCircumstance: conditions.set_circumstance,
    do.Edit: by_hand.edit,
    do.Reveal: by_hand.reveal,
    do.Initiative: order.initiative,
    do.Reorder: order.reorder,
    do.AddCondition: conditions.add_condition,
    do.EndCondition: conditions.end_condition,
    do.SetCountdown: countdowns.set_countdown,
    do.TempHp: hits.temp_hp,
    do.AddWave: waves.add_wave,
    do.EditWave: waves.edit_wave,
    do.RemoveWave: waves.remove_wave,
    do.SetNotes: notes.set_notes,
    do.Muster: party.muster,
    do.Enlist: party.enlist,
    do.Refit: party.refit,
}
_PLAYING: dict[type[do.Command], Rule] = {
    do.Hit: hits.hit,
    do.Blast: hits.blast,
    do.Tear: hits.tear,
    do.Give: hits.give,
    do.Repair: hits.repair,
    do.Emp: hits.emp,
    do.Detach: members.detach,
    do.Attach: members.attach,
    do.TakeControl: members.take_control,
    do.ChangeShape: members.change_shape,
    do.UsePool: pools.use_pool,
    do.NextTurn: clock.next_turn,
    do.PreviousTurn: clock.previous_turn,
    do.Delay: clock.delay,
    do.Act: use.act,
    do.Use: use.use,
    do.Reload: costs.reload,
    do.Spend: costs.spend,
    do.Decline: costs.decline,
    do.Check: saves.check,
    do.Escape: conditions.escape,
    do.EnterZone: zones.enter_zone,
    do.EndZone: zones.end_zone,
    do.Answer: checks.answer,
    do.RollLoot: loot.roll_loot,
    do.CallWave: waves.call_wave,
    do.Rest: rests.rest,
}
_RULES = _PREPARING | _PLAYING
_CHANGES_WHO_IS_SEEN = (do.Add, do.Edit, do.Remove)


class Resolution(NamedTuple):
    state: Encounter
    label: str
    events: tuple[Event, ...]
    is_play: bool
    """The first such step is where the fight starts, and what a reset goes back to before."""
    commands: tuple[do.StoredCommand, ...] = ()
    """What was asked for, so that the step can be amended."""


def resolve(
    state: Encounter, command: do.Command, roller: Roller | None = None, replay: Replay | None = None
) -> Resolution:
    """Pure: no clock, no user's file and no global random. Raises ``Refusal``, which changes nothing.

    Without a roller the dice follow from the state, so that a preview is stable.
    """
    rule = _RULES.get(type(command))
    if rule is None:
        raise Refusal("Undo, redo and reset need the encounter's history.")
    roller = roller or SeededRoller(state.seed, state.dice_position)
    stored = cast("do.StoredCommand", command)
    transaction = Transaction(state, stored, ScriptedRoller(command.faces, roller) if command.faces else roller, replay)
    try:
        label = rule(transaction, command)
        run_consequences(transaction)
        if transaction.state.waves and type(command) in _PLAYING:
            waves.call_those_due(transaction)
    except SkylineError as error:
        raise Refusal(str(error)) from None
    _tidy_up(transaction)
    return Resolution(
        transaction.finished(), label, tuple(transaction.events), type(command) in _PLAYING, (transaction.command,)
    )


def _tidy_up(transaction: Transaction) -> None:
    for each in transaction.combatants.values():
        # Most steps of a plain fight have nobody whom these concern.
        if each.effects or each.modules or each.track_steps:
            settle_conditions(transaction)
            end_unsustained(transaction)
            order.reseat_wounded(transaction)
            break
    if transaction.state.prompts:
        checks.drop_needless_checks(transaction)
    if transaction.state.zones:
        zones.drop_stale_zones(transaction)
    is_new_round = transaction.state.clock.round != transaction.before.clock.round
    if (
        is_new_round
        or isinstance(transaction.command, _CHANGES_WHO_IS_SEEN)
        or transaction.state.order != transaction.before.order
    ):
        name_for_players(transaction)


def resolve_all(
    state: Encounter, commands: Iterable[do.Command], label: str | None = None, replay: Replay | None = None
) -> Resolution:
    """All of them or none, as one step. Without a label it takes the last one's."""
    whole = Resolution(state, "", (), False)
    for command in commands:
        one = resolve(whole.state, command, replay=replay)
        is_play = whole.is_play or one.is_play
        whole = Resolution(one.state, one.label, whole.events + one.events, is_play, whole.commands + one.commands)
    return whole._replace(label=label or whole.label)
