"""Initiative and the turn order."""

from collections.abc import Collection

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import (
    Initiative,
    Reorder,
)
from skyline_desktop.engine.model.events import (
    InitiativeSet,
)
from skyline_desktop.engine.model.state import (
    Combatant,
)
from skyline_desktop.engine.queries import initiative_of
from skyline_desktop.engine.rules.effects.lasting import drop_ended_effects


def _rank(transaction: Transaction, combatant: Combatant) -> tuple[bool, int, int]:
    score = initiative_of(combatant)
    if score is None:
        return False, 0, 0
    return True, score, game_of(transaction.state.system).tie_break(combatant)


def seat(transaction: Transaction, combatant: Combatant, *, keep_turn: bool = False) -> None:
    seat_all(transaction, [combatant], keep_turn=keep_turn)


def seat_all(transaction: Transaction, movers: list[Combatant], *, keep_turn: bool = False) -> None:
    """Puts each after the last who outranks or ties it, so that ties set by hand among the others hold."""
    ranks = {mover.id: _rank(transaction, mover) for mover in movers}
    waiting = sorted(ranks, key=ranks.__getitem__, reverse=True)
    backward = []
    for other in reversed(transaction.state.order):
        if other not in ranks:
            while waiting and _rank(transaction, transaction.combatants[other]) >= ranks[waiting[-1]]:
                backward.append(waiting.pop())
            backward.append(other)
    _reseat(transaction, [*waiting, *reversed(backward)], () if keep_turn else ranks)


def seat_at(transaction: Transaction, moved: int, place: int, *, keep_turn: bool = False) -> None:
    order = [each for each in transaction.state.order if each != moved]
    order.insert(place, moved)
    _reseat(transaction, order, () if keep_turn else (moved,))


def _reseat(transaction: Transaction, order: list[int], moved: Collection[int]) -> None:
    """Those moved above the current turn wait for the next round, and those moved below it act in this one.

    Moving the one whose turn it is neither costs nor grants anyone a turn.
    """
    clock = transaction.state.clock
    transaction.change(order=tuple(order))
    if not moved or clock.turn is None or clock.turn in moved:
        return
    above = {each for each in order[: order.index(clock.turn)] if each in moved}
    kept = tuple(each for each in clock.acted if each not in moved or each in above)
    if len(kept) < len(clock.acted):
        drop_ended_effects(transaction)
    transaction.change(clock=replace(clock, acted=(*kept, *sorted(above.difference(kept), key=order.index))))


def reseat_wounded(transaction: Transaction) -> None:
    """Wounds move a combatant down the order, but neither cost nor grant it a turn."""
    movers = [
        combatant
        for combatant in transaction.combatants.values()
        if combatant.modules
        and (old := transaction.before.combatants.get(combatant.id, combatant)) is not combatant
        and old.initiative == combatant.initiative
        and initiative_of(old) != initiative_of(combatant)
    ]
    if movers:
        # What has just detached from one of them is a newcomer, and so goes after it in a tie.
        before = transaction.before.combatants
        movers += [each for key, each in transaction.combatants.items() if each.modules and key not in before]
        seat_all(transaction, movers, keep_turn=True)


def set_score(transaction: Transaction, combatant: Combatant, score: int | None) -> Combatant:
    """``score`` is what the order shows, so wounds are already in it."""
    return transaction.put(
        combatant, initiative=None if score is None else score + body_of(combatant).initiative_penalty(combatant)
    )


def roll_for(transaction: Transaction, *groups: list[Combatant]) -> None:
    """One die for each group; its members add their own bonuses."""
    for group in groups:
        _roll(transaction, group)
    seat_all(transaction, [transaction.combatants[member.id] for group in groups for member in group])


def _roll(transaction: Transaction, group: list[Combatant]) -> None:
    game, key = game_of(transaction.state.system), f"initiative:{group[0].id}"
    die = game.initiative_die
    for combatant in group:
        fixed = game.fixed_initiative(combatant)
        if fixed is not None:
            set_score(transaction, combatant, fixed)
            transaction.events.append(InitiativeSet(combatant.id, fixed, fixed=True))
            continue
        face = transaction.face(key, "check", die)
        if combatant.figures.initiative_advantage:
            face = max(face, transaction.face(f"{key}:again", "check", die))
        body = body_of(combatant)
        bonus = game.initiative_bonus(body.initiative_bonus(combatant) - body.initiative_penalty(combatant))
        bonus -= game.initiative_hindrance(combatant, transaction.state.clock)
        set_score(transaction, combatant, face + bonus)
        transaction.events.append(InitiativeSet(combatant.id, face + bonus, die.groups[0][1], bonus))


def initiative(transaction: Transaction, command: Initiative) -> str:
    if command.target:
        targets = transaction.find_all(command.target)
    else:
        targets = [combatant for combatant in transaction.combatants.values() if combatant.initiative is None]
    if not targets:
        raise Refusal(
            "Everyone has an initiative already." if transaction.combatants else "There is nobody to roll for."
        )
    if command.value is not None:
        score = within(command.value, "Initiative", -1000, 1000)
        seat_all(transaction, [set_score(transaction, target, score) for target in targets])
        transaction.events += [InitiativeSet(target.id, score) for target in targets]
        return f"Initiative {command.value}"
    groups: dict[object, list[Combatant]] = {}
    for target in targets:
        alone = not command.together or (target.figures.player and not command.target)
        shared = "all" if command.target else target.figures.title
        groups.setdefault(target.id if alone else shared, []).append(target)
    roll_for(transaction, *groups.values())
    return "Roll initiative"


def reorder(transaction: Transaction, command: Reorder) -> str:
    """One that is moved out of its tie takes the initiative of the neighbor that it passed."""
    target = transaction.find(command.target)
    others = [each for each in transaction.state.order if each != target.id]
    following = transaction.find(command.before).id if command.before else None
    if following == target.id:
        raise Refusal(f"{target.name} is there already.")
    place = len(others) if following is None else others.index(following)
    moved_up = place < transaction.state.order.index(target.id)
    if place != transaction.state.order.index(target.id):
        passed = transaction.combatants[others[place if moved_up else place - 1]]
        set_score(transaction, target, initiative_of(passed))
    seat_at(transaction, target.id, place)
    return f"Move {target.name} in the order"
