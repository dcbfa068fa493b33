"""Initiative and the turn order."""

from collections.abc import Collection

from msgspec.structs import replace

from skyline_desktop.dice import Dice
from skyline_desktop.engine.commands import Initiative, Reorder
from skyline_desktop.engine.queries import active_effects, controller, initiative_of, wounds_of
from skyline_desktop.engine.state import Combatant
from skyline_desktop.engine.work import Refusal, Work, within
from skyline_desktop.statblocks.vocabulary import signed

_D20, _D6 = Dice(((1, 20),)), Dice(((1, 6),))


def _rank(work: Work, combatant: Combatant) -> tuple[bool, int, int]:
    score = initiative_of(combatant)
    if score is None:
        return False, 0, 0
    tie_break = {"5e": combatant.figures.dexterity, "cypher": combatant.figures.player, "ep2": 0}[work.state.system]
    return True, score, tie_break


def seat(work: Work, combatant: Combatant, *, keep_turn: bool = False) -> None:
    seat_all(work, [combatant], keep_turn=keep_turn)


def seat_all(work: Work, movers: list[Combatant], *, keep_turn: bool = False) -> None:
    """Puts each after the last who outranks or ties it, so that ties set by hand among the others hold."""
    ranks = {mover.id: _rank(work, mover) for mover in movers}
    waiting = sorted(ranks, key=ranks.__getitem__, reverse=True)
    backward = []
    for other in reversed(work.state.order):
        if other not in ranks:
            while waiting and _rank(work, work.combatants[other]) >= ranks[waiting[-1]]:
                backward.append(waiting.pop())
            backward.append(other)
    _reseat(work, [*waiting, *reversed(backward)], () if keep_turn else ranks)


def seat_at(work: Work, moved: int, place: int, *, keep_turn: bool = False) -> None:
    order = [each for each in work.state.order if each != moved]
    order.insert(place, moved)
    _reseat(work, order, () if keep_turn else (moved,))


def _reseat(work: Work, order: list[int], moved: Collection[int]) -> None:
    """Those moved above the current turn wait for the next round, and those moved below it act in this one.

    Moving the one whose turn it is neither costs nor grants anyone a turn.
    """
    clock = work.state.clock
    work.change(order=tuple(order))
    if not moved or clock.turn is None or clock.turn in moved:
        return
    above = {each for each in order[: order.index(clock.turn)] if each in moved}
    kept = tuple(each for each in clock.acted if each not in moved or each in above)
    if len(kept) < len(clock.acted):
        drop_ended_effects(work)
    work.change(clock=replace(clock, acted=(*kept, *sorted(above.difference(kept), key=order.index))))


def drop_ended_effects(work: Work) -> None:
    """Ended effects are kept so that going back a turn revives them; nothing else may."""
    for combatant in list(work.combatants.values()):
        if combatant.effects and (active := active_effects(combatant, work.state.clock)) != combatant.effects:
            work.put(combatant, effects=active)


def reseat_wounded(work: Work, before: dict[int, Combatant]) -> None:
    """F4: wounds move a combatant down the order, but neither cost nor grant it a turn."""
    movers = [
        combatant
        for combatant in work.combatants.values()
        if combatant.modules
        and (old := before.get(combatant.id, combatant)) is not combatant
        and old.initiative == combatant.initiative
        and initiative_of(old) != initiative_of(combatant)
    ]
    if movers:
        seat_all(work, movers, keep_turn=True)


def set_score(work: Work, combatant: Combatant, score: int | None) -> Combatant:
    """``score`` is what the order shows, so wounds are already in it."""
    return work.put(combatant, initiative=None if score is None else score + wounds_of(combatant))


def fixed_score(work: Work, combatant: Combatant) -> int | None:
    """In Cypher only players roll."""
    level = combatant.figures.level
    return 3 * level if work.state.system == "cypher" and level is not None and not combatant.figures.player else None


def roll_for(work: Work, *groups: list[Combatant]) -> None:
    """One die for each group; its members add their own bonuses."""
    for group in groups:
        _roll(work, group)
    seat_all(work, [work.combatants[member.id] for group in groups for member in group])


def _roll(work: Work, group: list[Combatant]) -> None:
    system = work.state.system
    die = _D6 if system == "ep2" else _D20
    rolled = die.roll(work.generator(f"initiative:{group[0].id}"))
    for combatant in group:
        ego = controller(combatant)
        bonus = (
            0
            if system == "cypher"
            else (ego.initiative if ego else combatant.figures.initiative) - wounds_of(combatant)
        )
        fixed = fixed_score(work, combatant)
        set_score(work, combatant, rolled + bonus if fixed is None else fixed)
        how = (
            f"d{die.groups[0][1]} {rolled} {signed(bonus)} = {rolled + bonus}"
            if fixed is None
            else f"3 × level = {fixed}"
        )
        work.note(f"{combatant.name}: initiative {how}.")


def initiative(work: Work, command: Initiative) -> str:
    if command.target:
        targets = work.find_all(command.target)
    else:
        targets = [combatant for combatant in work.combatants.values() if combatant.initiative is None]
    if not targets:
        raise Refusal("Everyone has an initiative already." if work.combatants else "There is nobody to roll for.")
    if command.value is not None:
        score = within(command.value, "Initiative", -1000, 1000)
        seat_all(work, [set_score(work, target, score) for target in targets])
        for target in targets:
            work.note(f"{target.name}: initiative {command.value}.")
        return f"Initiative {command.value}"
    groups: dict[object, list[Combatant]] = {}
    for target in targets:
        alone = not command.together or (target.figures.player and not command.target)
        groups.setdefault(target.id if alone else "all" if command.target else target.figures.title, []).append(target)
    roll_for(work, *groups.values())
    return "Roll initiative"


def reorder(work: Work, command: Reorder) -> str:
    """One that is moved out of its tie takes the initiative of the neighbor that it passed."""
    target = work.find(command.target)
    others = [each for each in work.state.order if each != target.id]
    following = work.find(command.before).id if command.before else None
    if following == target.id:
        raise Refusal(f"{target.name} is there already.")
    place = len(others) if following is None else others.index(following)
    moved_up = place < work.state.order.index(target.id)
    if place != work.state.order.index(target.id):
        passed = work.combatants[others[place if moved_up else place - 1]]
        set_score(work, target, initiative_of(passed))
    seat_at(work, target.id, place)
    return f"Move {target.name} in the order"
