"""Rounds and turns."""

from collections.abc import Container

from msgspec.structs import replace

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import (
    Delay,
    NextTurn,
    PreviousTurn,
)
from skyline_desktop.engine.model.events import (
    Arrived,
    EffectChanged,
    RoundStarted,
    TurnStarted,
    ZoneChanged,
)
from skyline_desktop.engine.model.state import (
    Clock,
    Combatant,
    Effect,
    Encounter,
    effects_but,
    has_arrived,
    has_ended,
)
from skyline_desktop.engine.queries import initiative_of, takes_turns
from skyline_desktop.engine.rules.effects.lasting import drop_ended_effects
from skyline_desktop.engine.rules.roster.waves import call_for_round
from skyline_desktop.engine.rules.turns import order, upkeep
from skyline_desktop.engine.rules.turns.extra_actions import offer_extra_actions
from skyline_desktop.engine.rules.turns.others import eventful, involve_others

GOING_FIRST = "going first"


def _able(
    state: Encounter, combatants: dict[int, Combatant], round_number: int, done: Container[int] = ()
) -> list[int]:
    """Who has a turn in that round, or still to come. If nobody is standing, anyone will do, so that time can pass."""
    clock = Clock(round_number)
    able = [each for each in state.order if each not in done and takes_turns(combatants[each], clock)]
    if not able and not any(takes_turns(combatants[each], clock) for each in state.order):
        able = [each for each in state.order if each not in done]
    first = [each for each in able if combatants[each].effects and _goes_first(combatants[each], round_number)]
    return [*first, *(each for each in able if each not in first)] if first else able


def _goes_first(combatant: Combatant, round_number: int) -> bool:
    return any(each.round == round_number and each.title == GOING_FIRST for each in combatant.effects)


def restart_round(transaction: Transaction) -> None:
    """Someone has taken the initiative during the round's first turn, which then comes later."""
    was = transaction.state.clock
    first = _able(transaction.state, transaction.combatants, was.round)[0]
    transaction.change(clock=replace(was, turn=first, acted=tuple(each for each in was.acted if each != first)))
    transaction.events.append(TurnStarted(first))
    involve_others(transaction, first, "start", eventful(transaction))
    upkeep.start_turn(transaction, first)


def next_turn(transaction: Transaction, _command: NextTurn | None = None) -> str:
    if not transaction.state.order:
        raise Refusal("Add a combatant first.")
    was = transaction.state.clock
    if transaction.state.offers:
        transaction.change(offers=())
    ended = None if was.turn is None or transaction.combatants[was.turn].delaying else was.turn
    if ended is not None:
        upkeep.end_turn(transaction, ended)
    involved = eventful(transaction)
    if ended is not None:
        involve_others(transaction, ended, "end", involved)
        was = transaction.state.clock
    acted = (*was.acted, was.turn) if was.turn is not None else was.acted
    done = set(acted)
    waiting = _able(transaction.state, transaction.combatants, was.round, done) if was.round else []
    round_number = was.round if waiting else was.round + 1
    played = next(transaction.replay.turns, None) if transaction.replay else None
    if played:
        round_number = max(was.round, played[0])
    left_behind: tuple[int, ...] = ()
    if round_number != was.round:
        if was.turn is not None:
            left_behind = tuple(each for each in transaction.state.order if each not in done)
        call_for_round(transaction, round_number)
        acted, done, waiting = (), set(), _able(transaction.state, transaction.combatants, round_number)
    if played:
        waiting = _as_played(transaction, waiting, played[1], round_number)
        acted = tuple(each for each in acted if each != waiting[0])
    done.update(waiting)
    skipped = [
        each for each in transaction.state.order[: transaction.state.order.index(waiting[0])] if each not in done
    ]
    came_from = None if was.turn is None else (was.round, was.turn)
    transaction.change(clock=Clock(round_number, waiting[0], (*acted, *skipped), came_from, left_behind))
    if involved or round_number != was.round:
        # They may have changed since, and a new round may bring a wave.
        involved = eventful(transaction)
    _announce(transaction, was, involved)
    transaction.events.append(TurnStarted(waiting[0]))
    upkeep.offer_between_turns(transaction, ended, is_new_round=round_number != was.round)
    offer_extra_actions(transaction, ended, is_new_round=round_number != was.round)
    involve_others(transaction, waiting[0], "start", involved)
    upkeep.start_turn(transaction, waiting[0])
    return f"{transaction.combatants[waiting[0]].name}'s turn"


def _as_played(transaction: Transaction, waiting: list[int], player: int, round_number: int) -> list[int]:
    """In a replay the turn goes to the one who had it, even if it is down now. Those above it have missed theirs."""
    order = transaction.state.order
    if player not in order:
        return waiting or [transaction.state.clock.turn or order[-1]]
    if waiting[:1] == [player] or _goes_first(transaction.combatants[player], round_number):
        return [player, *waiting]
    return [player]


def _announce(transaction: Transaction, was: Clock, involved: list[Combatant]) -> None:
    now = transaction.state.clock
    if now.round != was.round:
        due = tuple(each.title for each in transaction.state.countdowns if each.due == now.round)
        transaction.events.append(RoundStarted(now.round, due))
    for combatant in involved:
        if combatant.arrives and has_arrived(combatant, now) and not has_arrived(combatant, was):
            transaction.events.append(Arrived(combatant.id))
        for effect in combatant.effects:
            if has_ended(effect, now) and not has_ended(effect, was):
                transaction.events.append(EffectChanged(combatant.id, Effect(effect.title), "ended"))
                if effect.side:
                    transaction.put(combatant, side=effect.side, effects=effects_but(combatant, effect.title))
    for zone in transaction.state.zones:
        if has_ended(zone, now) and not has_ended(zone, was):
            transaction.events.append(ZoneChanged(zone.id, zone.rules.title, "ended"))


def clock_before(state: Encounter, combatants: dict[int, Combatant], clock: Clock) -> Clock:
    """The turn before this one."""
    round_number, over = clock.round, [each for each in clock.acted if each in combatants]
    last_round, last = clock.came_from or (0, 0)
    able = set(_able(state, combatants, round_number))
    if last_round != round_number or last not in over:
        if had_turns := [each for each in over if each in able]:
            last = had_turns[-1]
        else:
            return _end_of_round_before(state, combatants, clock)
    # Of those who were passed over since, only latecomers above it have no turn to come.
    position, above = over.index(last), able.intersection(state.order[: state.order.index(last)])
    return Clock(round_number, last, (*over[:position], *(each for each in over[position + 1 :] if each in above)))


def _end_of_round_before(state: Encounter, combatants: dict[int, Combatant], clock: Clock) -> Clock:
    round_number, (last_round, last) = clock.round - 1, clock.came_from or (0, 0)
    if round_number < 1 or not state.order:
        return Clock()
    if last_round == round_number and last in combatants:
        not_over = {last, *clock.left_behind}
        return Clock(round_number, last, tuple(each for each in state.order if each not in not_over))
    last = _able(state, combatants, round_number)[-1]
    return Clock(round_number, last, state.order[: state.order.index(last)])


def previous_turn(transaction: Transaction, _command: PreviousTurn) -> str:
    if not transaction.state.clock.round:
        raise Refusal("The fight has not started.")
    clock = clock_before(transaction.state, transaction.combatants, transaction.state.clock)
    transaction.change(clock=clock, offers=())
    return "Back to the start" if clock.turn is None else f"Back to {transaction.combatants[clock.turn].name}'s turn"


def delay(transaction: Transaction, command: Delay) -> str:
    target, current = transaction.find(command.target), transaction.state.clock.turn
    if target.id == current:
        transaction.put(target, delaying=True)
        next_turn(transaction)
        return f"{target.name} delays"
    if not target.delaying or current is None:
        raise Refusal(f"{target.name} can delay only on its own turn.")
    transaction.put(
        order.set_score(transaction, target, initiative_of(transaction.combatants[current])), delaying=False
    )
    drop_ended_effects(transaction)
    order.seat_at(
        transaction, target.id, [each for each in transaction.state.order if each != target.id].index(current)
    )
    # Whoever was up has the next turn, and so loses nothing.
    was = transaction.state.clock
    transaction.change(clock=replace(was, turn=target.id, acted=tuple(each for each in was.acted if each != target.id)))
    return f"{target.name} acts now"


def leave(transaction: Transaction, *leavers: int) -> None:
    """Takes combatants out of the encounter. What was tied to their turns ends at the same point in the round."""
    gone = set(leavers)
    heirs: dict[int | None, int | None] = {}
    following = None
    for seated in reversed(transaction.state.order):
        if seated in gone:
            heirs[seated] = following
        else:
            following = seated
    drop_ended_effects(transaction)
    for leaver in gone:
        del transaction.combatants[leaver]
    for combatant in list(transaction.combatants.values()):
        if combatant.effects and any(effect.turn_of in gone for effect in combatant.effects):
            moved = (
                replace(each, turn_of=heirs[each.turn_of], edge="start") if each.turn_of in gone else each
                for each in combatant.effects
            )
            transaction.put(combatant, effects=tuple(moved))
    was = transaction.state.clock
    acted = tuple(each for each in was.acted if each not in gone)
    transaction.change(
        order=tuple(each for each in transaction.state.order if each not in gone),
        clock=replace(was, turn=None if was.turn in gone else was.turn, acted=acted),
        prompts=tuple(prompt for prompt in transaction.state.prompts if prompt.combatant not in gone),
        offers=tuple(each for each in transaction.state.offers if gone.isdisjoint((each.combatant, each.other))),
        zones=tuple(
            replace(zone, caught=tuple(each for each in zone.caught if each not in gone))
            for zone in transaction.state.zones
            if zone.user not in gone
        ),
    )


def pass_vacant_turn(transaction: Transaction) -> None:
    if transaction.state.clock.round and transaction.state.clock.turn is None and transaction.state.order:
        next_turn(transaction)
