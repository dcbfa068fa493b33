"""Rounds, turns, and what lasts for a number of them."""

from msgspec.structs import replace

from skyline_desktop.engine import order
from skyline_desktop.engine.commands import AddCondition, Delay, EndCondition, NextTurn, PreviousTurn, SetCountdown
from skyline_desktop.engine.harm import named
from skyline_desktop.engine.queries import active_effects, has_arrived, initiative_of, status, takes_turns
from skyline_desktop.engine.state import Clock, Combatant, Countdown, Effect, Encounter, Prompt
from skyline_desktop.engine.work import Refusal, Work, name_key, seeded, within
from skyline_desktop.errors import counted


def _able(state: Encounter, combatants: dict[int, Combatant], round_number: int) -> list[int]:
    """Who has a turn in that round. If nobody is standing, anyone will do, so that time can still pass."""
    clock = Clock(round_number)
    return [each for each in state.order if takes_turns(combatants[each], clock)] or list(state.order)


def next_turn(work: Work, _command: NextTurn | None = None) -> str:
    if not work.state.order:
        raise Refusal("Add a combatant first.")
    was = work.state.clock
    acted = (*was.acted, was.turn) if was.turn is not None else was.acted
    done = set(acted)
    waiting = [each for each in _able(work.state, work.combatants, was.round) if each not in done] if was.round else []
    round_number = was.round if waiting else was.round + 1
    if not waiting:
        acted, done, waiting = (), set(), _able(work.state, work.combatants, round_number)
    skipped = [each for each in work.state.order[: work.state.order.index(waiting[0])] if each not in done]
    work.change(clock=Clock(round_number, waiting[0], (*acted, *skipped)))
    _announce(work, was)
    _start_turn(work, work.combatants[waiting[0]])
    return f"{work.combatants[waiting[0]].name}'s turn"


def _announce(work: Work, was: Clock) -> None:
    now = work.state.clock
    if now.round != was.round:
        work.note(f"Round {now.round}.")
        for countdown in work.state.countdowns:
            if countdown.due == now.round:
                work.note(f"{countdown.title}: now!", "alert")
    for combatant in work.combatants.values():
        if combatant.arrives and has_arrived(combatant, now) and not has_arrived(combatant, was):
            work.note(f"{combatant.name} arrives.", "alert")
        for effect in active_effects(combatant, was) if combatant.effects else ():
            if effect not in active_effects(combatant, now):
                work.note(f"{combatant.name} is no longer {effect.title}.", "reminder")


def _start_turn(work: Work, combatant: Combatant) -> None:
    spent = {what: count for what, count in combatant.spent.items() if what != "legendary"}
    for action in combatant.figures.actions:
        if action.recharge and (key := f"action:{action.title}") in spent:
            # Tied to the turn and not to the dice's position, so going back and forth gives no second try.
            rolled = 1 + int(6 * seeded(work.state.seed, work.state.clock.round, combatant.id, key).random())
            if rolled >= action.recharge:
                del spent[key]
            work.note(f"{action.title}: recharge roll {rolled}, {'not yet' if key in spent else 'ready'}.", "reminder")
    if combatant.delaying or spent != combatant.spent:
        work.put(combatant, spent=spent, delaying=False)
    asked = any(prompt.combatant == combatant.id and prompt.kind == "death_save" for prompt in work.state.prompts)
    if status(combatant) == "dying" and not asked:
        work.prompt(Prompt(0, combatant.id, "death_save", "Death saving throw", 10))


def clock_before(state: Encounter, combatants: dict[int, Combatant], clock: Clock) -> Clock:
    """The turn before this one."""
    done = set(clock.acted)
    round_number = clock.round
    earlier = [each for each in _able(state, combatants, round_number) if each in done]
    if not earlier:
        round_number -= 1
        done, earlier = set(state.order), _able(state, combatants, round_number)
    if round_number < 1 or not earlier:
        return Clock()
    above = state.order[: state.order.index(earlier[-1])]
    return Clock(round_number, earlier[-1], tuple(each for each in above if each in done))


def previous_turn(work: Work, _command: PreviousTurn) -> str:
    if not work.state.clock.round:
        raise Refusal("The fight has not started.")
    clock = clock_before(work.state, work.combatants, work.state.clock)
    work.change(clock=clock)
    return "Back to the start" if clock.turn is None else f"Back to {work.combatants[clock.turn].name}'s turn"


def delay(work: Work, command: Delay) -> str:
    target, current = work.find(command.target), work.state.clock.turn
    if target.id == current:
        work.put(target, delaying=True)
        next_turn(work)
        return f"{target.name} delays"
    if not target.delaying or current is None:
        raise Refusal(f"{target.name} can delay only on its own turn.")
    work.put(order.set_score(work, target, initiative_of(work.combatants[current])), delaying=False)
    order.seat_at(work, target.id, [each for each in work.state.order if each != target.id].index(current) + 1)
    was = work.state.clock
    work.change(clock=Clock(was.round, target.id, (*was.acted, current)))
    _announce(work, was)
    return f"{target.name} acts now"


def leave(work: Work, leaver: int) -> None:
    """Takes a combatant out of the encounter. What was tied to its turn ends at the same point in the round."""
    seats = work.state.order
    following = next(iter(seats[seats.index(leaver) + 1 :]), None)
    order.drop_ended_effects(work)
    del work.combatants[leaver]
    for combatant in list(work.combatants.values()):
        if any(effect.turn_of == leaver for effect in combatant.effects):
            moved = (
                replace(each, turn_of=following, edge="start") if each.turn_of == leaver else each
                for each in combatant.effects
            )
            work.put(combatant, effects=tuple(moved))
    was = work.state.clock
    work.change(
        order=tuple(each for each in seats if each != leaver),
        clock=Clock(
            was.round, None if was.turn == leaver else was.turn, tuple(each for each in was.acted if each != leaver)
        ),
        prompts=tuple(prompt for prompt in work.state.prompts if prompt.combatant != leaver),
    )


def pass_vacant_turn(work: Work) -> None:
    if work.state.clock.round and work.state.clock.turn is None and work.state.order:
        next_turn(work)


def add_condition(work: Work, command: AddCondition) -> str:
    targets, title, clock = work.find_all(command.target), " ".join(command.title.split()), work.state.clock
    within(len(title), "The length of a condition", 1, 200)
    rounds = within(1 if command.rounds is None else command.rounds, "Rounds", 1)
    if command.turn_of:
        whose = work.find(command.turn_of).id
        still_to_come = clock.round > 0 and whose != clock.turn and whose not in clock.acted
        effect = Effect(title, clock.round + rounds - still_to_come, whose, command.edge)
    elif command.rounds:
        effect = Effect(title, clock.round + rounds, clock.turn, "start")
    else:
        effect = Effect(title)
    for target in targets:
        work.put(target, effects=(*_without(target, title), effect))
        work.note(f"{target.name} is {describe_effect(effect, work.combatants, clock)}.")
    return f"{title.capitalize()}: {named(targets)}"


def end_condition(work: Work, command: EndCondition) -> str:
    targets = work.find_all(command.target)
    for target in targets:
        work.put(target, effects=_without(target, command.title))
    if all(work.combatants[target.id] == target for target in targets):
        raise Refusal(f"{named(targets)}: there is no “{command.title}” to end.")
    return f"End {command.title}: {named(targets)}"


def _without(target: Combatant, title: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in target.effects if name_key(effect.title) != name_key(title))


def describe_effect(effect: Effect, combatants: dict[int, Combatant], clock: Clock) -> str:
    if effect.round is None:
        return effect.title
    whose = combatants.get(effect.turn_of or 0)
    if whose is None:
        return f"{effect.title} until the end of round {effect.round}"
    later = f" in round {effect.round}" if effect.round > clock.round + 1 else ""
    return f"{effect.title} until {'the end of ' if effect.edge == 'end' else ''}{whose.name}'s turn{later}"


def set_countdown(work: Work, command: SetCountdown) -> str:
    title = " ".join(command.title.split())
    within(len(title), "The length of a countdown's title", 1, 200)
    others = tuple(each for each in work.state.countdowns if name_key(each.title) != name_key(title))
    if command.rounds is None:
        work.change(countdowns=others)
        return f"Remove countdown: {title}"
    due = max(1, work.state.clock.round) + within(command.rounds, "Rounds", 1)
    work.change(countdowns=(*others, Countdown(title, due)))
    return f"{title} in {counted(command.rounds, 'round')}"


def describe_countdown(countdown: Countdown, clock: Clock) -> str:
    left = countdown.due - max(1, clock.round)
    if left > 0:
        return f"{countdown.title} in {counted(left, 'round')}"
    return f"{countdown.title}: now!" if left == 0 else f"{countdown.title}: since round {countdown.due}"
