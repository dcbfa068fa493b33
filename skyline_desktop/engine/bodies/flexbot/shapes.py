"""Changing shape in play. An action turn is a round, and there are 20 in a minute."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.by_hand import refigured
from skyline_desktop.engine.core.names import name_key, tidy_name
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import ChangeShape
from skyline_desktop.engine.model.events import Rolled, ShapeChanged
from skyline_desktop.engine.model.state import Combatant, Module, Reshaping
from skyline_desktop.statblocks.figures.morph import with_shape, without_shape
from skyline_desktop.statblocks.figures.records import ShapeFigures

_TURNS_A_PIP = {"superficial": 1, "minor": 20, "moderate": 200, "major": 1200}
_GEAR_POINTS = {"minor": 1, "moderate": 2}
_ALLOWANCE = 2
"""A module can be two minor items, or one moderate one."""


def can_change_shape(module: Module) -> bool:
    return module.status == "functional" and "shape adjusting" in map(str.casefold, module.figures.ware)


def begin(transaction: Transaction, morph: Combatant, position: int, command: ChangeShape) -> None:
    """A module that is changing already starts again."""
    module = morph.modules[position]
    if not can_change_shape(module):
        cause = "has no Shape Adjusting ware" if module.status == "functional" else f"is {module.status}"
        raise Refusal(f"{morph.name}'s {module.title} {cause}, and can't change shape.")
    shape = _shape(module, command)
    turns = (
        transaction.amount(Rolled("shape", "other", "1d6", 0, "Time to change"), from_list=True)
        * _TURNS_A_PIP[shape.change]
    )
    reshaping = Reshaping(shape, max(1, transaction.state.clock.round) + max(1, turns) - 1)
    transaction.put(morph, modules=_with(morph, position, replace(module, reshaping=reshaping)))
    transaction.events.append(ShapeChanged(morph.id, module.title, shape.title, shape.change, turns))


def _shape(module: Module, command: ChangeShape) -> ShapeFigures:
    from skyline_desktop.statblocks.figures.gear import stock_shapes

    title = tidy_name(command.title, "a shape", most=200)
    shape = stock_shapes().get(name_key(title))
    if shape is None and command.change is None:
        raise Refusal(f"“{title}” is not in the catalogue. Say whether it is superficial, minor, moderate or major.")
    if shape and any(each.title == shape.title for each in module.figures.shapes):
        raise Refusal(f"{module.title} has that shape already.")
    shape = shape or ShapeFigures(title, is_gear=False)
    return replace(shape, change=command.change or shape.change)


def finish(transaction: Transaction, morph: Combatant, *, at_once: bool) -> Combatant:
    """Each change whose time is over takes hold. The module's oldest gear makes room for new gear."""
    for position, module in enumerate(morph.modules):
        if module.reshaping is None:
            continue
        if module.status != "functional":
            morph = transaction.put(morph, modules=_with(morph, position, replace(module, reshaping=None)))
        elif at_once or module.reshaping.last_round < transaction.state.clock.round:
            shape, figures, given_up = module.reshaping.shape, module.printed, []
            if shape in figures.shapes:
                figures = without_shape(figures, shape)
            while _points(*figures.shapes, shape) > _ALLOWANCE and _points(shape):
                given_up.append(next(each for each in figures.shapes if _points(each)))
                figures = without_shape(figures, given_up[-1])
            changed = replace(refigured(module, with_shape(figures, shape)), reshaping=None)
            morph = transaction.put(morph, modules=_with(morph, position, changed))
            titles = tuple(each.title for each in given_up)
            transaction.events.append(ShapeChanged(morph.id, module.title, shape.title, shape.change, None, titles))
    return morph


def _points(*shapes: ShapeFigures) -> int:
    return sum(_GEAR_POINTS.get(each.change, 0) for each in shapes if each.is_gear)


def _with(morph: Combatant, position: int, module: Module) -> tuple[Module, ...]:
    return (*morph.modules[:position], module, *morph.modules[position + 1 :])
