"""Rounds, turns, and what lasts for a number of them."""

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine import order
from skyline_desktop.engine.commands import AddCondition, Delay, EndCondition, NextTurn, PreviousTurn, SetCountdown
from skyline_desktop.engine.harm import named
from skyline_desktop.engine.queries import active_effects, has_arrived, initiative_of, status, takes_turns
from skyline_desktop.engine.state import Clock, Combatant, Countdown, Effect, Encounter, Prompt
from skyline_desktop.engine.work import Refusal, Work, effects_but, name_key, seeded, within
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
    left_behind = () if waiting or was.turn is None else tuple(each for each in work.state.order if each not in done)
    if not waiting:
        acted, done, waiting = (), set(), _able(work.state, work.combatants, round_number)
    skipped = [each for each in work.state.order[: work.state.order.index(waiting[0])] if each not in done]
    came_from = None if was.turn is None else (was.round, was.turn)
    work.change(clock=Clock(round_number, waiting[0], (*acted, *skipped), came_from, left_behind))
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
    save = Prompt(0, combatant.id, "death_save", "Death saving throw", 10, round=work.state.clock.round)
    if status(combatant) == "dying" and all(replace(prompt, id=0) != save for prompt in work.state.prompts):
        work.prompt(save)


def drop_needless_saves(work: Work) -> None:
    prompts = work.state.prompts
    due = tuple(
        each for each in prompts if each.kind != "death_save" or status(work.combatants[each.combatant]) == "dying"
    )
    if len(due) < len(prompts):
        work.change(prompts=due)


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
    order.drop_ended_effects(work)
    order.seat_at(work, target.id, [each for each in work.state.order if each != target.id].index(current))
    # Whoever was up has the next turn, and so loses nothing.
    was = work.state.clock
    work.change(clock=replace(was, turn=target.id, acted=tuple(each for each in was.acted if each != target.id)))
    return f"{target.name} acts now"


def leave(work: Work, *leavers: int) -> None:
    """Takes combatants out of the encounter. What was tied to their turns ends at the same point in the round."""
    gone = set(leavers)
    heirs: dict[int | None, int | None] = {}
    following = None
    for seated in reversed(work.state.order):
        if seated in gone:
            heirs[seated] = following
        else:
            following = seated
    order.drop_ended_effects(work)
    for leaver in gone:
        del work.combatants[leaver]
    for combatant in list(work.combatants.values()):
        if combatant.effects and any(effect.turn_of in gone for effect in combatant.effects):
            moved = (
                replace(each, turn_of=heirs[each.turn_of], edge="start") if each.turn_of in gone else each
                for each in combatant.effects
            )
            work.put(combatant, effects=tuple(moved))
    was = work.state.clock
    acted = tuple(each for each in was.acted if each not in gone)
    work.change(
        order=tuple(each for each in work.state.order if each not in gone),
        clock=replace(was, turn=None if was.turn in gone else was.turn, acted=acted),
        prompts=tuple(prompt for prompt in work.state.prompts if prompt.combatant not in gone),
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
        within(len(effects_but(target, title)) + 1, "The number of conditions", 1, limits.CONDITIONS)
        work.put(target, effects=(*effects_but(target, title), effect))
        work.note(f"{target.name} is {describe_effect(effect, work.combatants, clock)}.")
    return f"{title.capitalize()}: {named(targets)}"


def end_condition(work: Work, command: EndCondition) -> str:
    targets = work.find_all(command.target)
    for target in targets:
        work.put(target, effects=effects_but(target, command.title))
    if all(work.combatants[target.id] == target for target in targets):
        raise Refusal(f"{named(targets)}: there is no “{command.title}” to end.")
    return f"End {command.title}: {named(targets)}"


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
        if others == work.state.countdowns:
            raise Refusal(f"There is no countdown called “{title}”.")
        work.change(countdowns=others)
        return f"Remove countdown: {title}"
    within(len(others) + 1, "The number of countdowns", 1, limits.CONDITIONS)
    due = max(1, work.state.clock.round) + within(command.rounds, "Rounds", 1)
    work.change(countdowns=(*others, Countdown(title, due)))
    return f"{title} in {counted(command.rounds, 'round')}"


def describe_countdown(countdown: Countdown, clock: Clock) -> str:
    left = countdown.due - max(1, clock.round)
    if left > 0:
        return f"{countdown.title} in {counted(left, 'round')}"
    return f"{countdown.title}: now!" if left == 0 else f"{countdown.title}: since round {countdown.due}"
