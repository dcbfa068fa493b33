"""The catalogue of Eclipse Phase weapons and shape adjustments."""

import json
from functools import cache
from typing import NamedTuple, get_args

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.statblocks.figures.records import ShapeChange, ShapeFigures
from skyline_desktop.statblocks.vocabulary import Document


class Gear(NamedTuple):
    """Entries as a stat block holds them, under the heading of their kind."""

    weapons: dict[str, list[Document]]
    shapes: dict[str, list[Document]]
    weapon_shapes: dict[ShapeChange, list[str]]
    """The weapons that are simple enough for a module to become in play."""


@cache
def gear() -> Gear:
    stored = json.loads((RESOURCES / "gear.json").read_bytes())
    return Gear(*(stored[name] for name in Gear._fields))


@cache
def stock_weapons() -> dict[str, Document]:
    """By title, in lower case."""
    return {each["title"].casefold(): each for shelf in gear().weapons.values() for each in shelf}


@cache
def stock_shapes() -> dict[str, ShapeFigures]:
    """By title, in lower case."""
    # The models are slow to import, and a fight opens without them.
    from skyline_desktop.statblocks.figures.actions import ActionDeriver
    from skyline_desktop.statblocks.figures.modules import shape_figures
    from skyline_desktop.statblocks.models.ep2 import Weapon
    from skyline_desktop.statblocks.models.flexbot import ShapeAdjustment

    shapes = [shape_figures(ShapeAdjustment.model_validate(each)) for shelf in gear().shapes.values() for each in shelf]
    for change in get_args(ShapeChange):
        for title in gear().weapon_shapes.get(change, ()):
            weapon = ActionDeriver("ep2").weapon(Weapon.model_validate(stock_weapons()[title.casefold()]))
            shapes.append(ShapeFigures(title, change, weapon=weapon))
    return {shape.title.casefold(): shape for shape in shapes}
