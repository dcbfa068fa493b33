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


def add(step: Transaction, command: Add) -> str:
    step.command = joining_them = as_join(step, command)
    added = join(step, joining_them)
    clock.pass_vacant_turn(step)
    return f"Add {named(added)}"


def remove(step: Transaction, command: Remove) -> str:
    targets = step.find_all(command.target)
    clock.leave(step, *(target.id for target in targets))
    clock.pass_vacant_turn(step)
    return f"Remove {named(targets)}"


def place(step: Transaction, command: Place) -> str:
    targets, lead = step.find_all(command.target), command.at
    if lead is None:
        for target in targets:
            step.put(target, at=None)
        return f"Take {named(targets)} off the map"
    spots = free_spots(step, lead, len(targets), tuple(target.id for target in targets))
    origin = targets[0].at
    for target, spot in zip(targets, spots, strict=True):
        if command.keep_formation and origin and target.at:
            spot = (lead[0] + target.at[0] - origin[0], lead[1] + target.at[1] - origin[1])
            require_on_the_map(spot)
        step.put(target, at=spot)
        step.moves.append((target.id, target.at))
    return f"Move {named(targets)}"


def detach(step: Transaction, command: Detach) -> str:
    morph = joining.require_flexbot(step.find(command.target))
    require_room(step, 1)
    positions = [find_part(morph, title) for title in command.parts]
    most_wounds = None if command.wounds is None else within(command.wounds, "Wounds")
    split = joining.detach(step, morph, positions, command.name, most_wounds)
    # It has had the morph's turn, or will have it. It keeps the morph's roll, less only its own wounds.
    order.seat_at(step, split.id, step.state.order.index(morph.id) + 1)
    if initiative_of(split) != initiative_of(morph):
        order.seat(step, split, keep_turn=True)
    return f"Detach {split.name} from {morph.name}"


def attach(step: Transaction, command: Attach) -> str:
    morph, other = (
        joining.require_flexbot(step.find(command.target)),
        joining.require_flexbot(step.find(command.source)),
    )
    joining.attach(step, morph, other)
    clock.leave(step, other.id)
    clock.pass_vacant_turn(step)
    return f"Attach {other.name} to {morph.name}"


def take_control(step: Transaction, command: TakeControl) -> str:
    morph = joining.require_flexbot(step.find(command.target))
    joining.take_control(step, morph, command.ego)
    return f"{command.ego} takes control of {morph.name}"


def change_shape(step: Transaction, command: ChangeShape) -> str:
    """With no module named, it is the first that can."""
    morph = joining.require_flexbot(step.find(command.target))
    position = find_part(morph, command.part)
    if position == BODY:
        position = next((at for at, module in enumerate(morph.modules) if shapes.can_change_shape(module)), 0)
    shapes.begin(step, morph, position, command)
    return f"Change the shape of {named([morph], position)}"
