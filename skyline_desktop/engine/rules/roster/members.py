"""Who is in the encounter and where: adding, removing, placing, splitting and joining."""

from skyline_desktop.engine.bodies.flexbot import joining, shapes
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import (
    Add,
    Attach,
    ChangeShape,
    Detach,
    Place,
    Remove,
    TakeControl,
)
from skyline_desktop.engine.model.state import BODY
from skyline_desktop.engine.queries import find_part, initiative_of, named
from skyline_desktop.engine.rules.areas import require_on_the_map
from skyline_desktop.engine.rules.roster.arrivals import as_join, free_spots, join, require_room
from skyline_desktop.engine.rules.turns import clock, order
from skyline_desktop.errors import counted, listing

_MOST_NAMED = 3


def add(transaction: Transaction, command: Add) -> str:
    transaction.command = joining_them = as_join(transaction, command)
    added = join(transaction, joining_them)
    clock.pass_vacant_turn(transaction)
    return f"Add {named(added)}"


def remove(transaction: Transaction, command: Remove) -> str:
    targets = transaction.find_all(command.target)
    clock.leave(transaction, *(target.id for target in targets))
    clock.pass_vacant_turn(transaction)
    return f"Remove {named(targets)}"


def place(transaction: Transaction, command: Place) -> str:
    targets, lead = transaction.find_all(command.target), command.at
    if lead is None:
        for target in targets:
            transaction.put(target, at=None)
        return f"Take {named(targets)} off the map"
    spots = free_spots(transaction, lead, len(targets), tuple(target.id for target in targets))
    origin = targets[0].at
    for target, spot in zip(targets, spots, strict=True):
        if command.keep_formation and origin and target.at:
            spot = (lead[0] + target.at[0] - origin[0], lead[1] + target.at[1] - origin[1])
            require_on_the_map(spot)
        transaction.put(target, at=spot)
        transaction.moves.append((target.id, target.at))
    return f"Move {named(targets)}"


def detach(transaction: Transaction, command: Detach) -> str:
    morph = joining.require_flexbot(transaction.find(command.target))
    require_room(transaction, 1)
    positions = [find_part(morph, title) for title in command.parts]
    most_wounds = None if command.wounds is None else within(command.wounds, "Wounds")
    split = joining.detach(transaction, morph, positions, command.name, most_wounds)
    # It has had the morph's turn, or will have it. It keeps the morph's roll, less only its own wounds.
    order.seat_at(transaction, split.id, transaction.state.order.index(morph.id) + 1)
    if initiative_of(split) != initiative_of(morph):
        order.seat(transaction, split, keep_turn=True)
    titles = [each.title for each in split.modules]
    return (
        f"Detach {listing(titles) if len(titles) <= _MOST_NAMED else counted(len(titles), 'module')} from {morph.name}"
    )


def attach(transaction: Transaction, command: Attach) -> str:
    morph, other = (
        joining.require_flexbot(transaction.find(command.target)),
        joining.require_flexbot(transaction.find(command.source)),
    )
    joining.attach(transaction, morph, other)
    clock.leave(transaction, other.id)
    clock.pass_vacant_turn(transaction)
    return f"Attach {other.name} to {morph.name}"


def take_control(transaction: Transaction, command: TakeControl) -> str:
    morph = joining.require_flexbot(transaction.find(command.target))
    joining.take_control(transaction, morph, command.ego)
    return f"{command.ego} takes control of {morph.name}"


def change_shape(transaction: Transaction, command: ChangeShape) -> str:
    """With no module named, it is the first that can."""
    morph = joining.require_flexbot(transaction.find(command.target))
    position = find_part(morph, command.part)
    if position == BODY:
        position = next((at for at, module in enumerate(morph.modules) if shapes.can_change_shape(module)), 0)
    shapes.begin(transaction, morph, position, command)
    return f"Change the shape of {named([morph], position)}"
