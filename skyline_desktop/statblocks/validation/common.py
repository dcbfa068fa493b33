"""Checks that many kinds of record share."""

from collections.abc import Iterable, Iterator

from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.models.fields import Model
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.problems import Problem

Problems = Iterator[Problem]


def lacks(model: Model, path: FieldPath, *names: str) -> Problems:
    for name in names:
        value = getattr(model, name)
        if value is None or value == () or (isinstance(value, str) and not value.strip()):
            yield Problem("gap", (*path, name), "is not filled in.")


def repeats(values: Iterable[str | None], path: FieldPath, field: str) -> Problems:
    seen: set[str] = set()
    for position, value in enumerate(values):
        if value and value in seen:
            yield Problem("error", (*path, position, field), f"“{value}” is used twice. Each needs its own.")
        seen.add(value or "")


def check_average(dice_text: str | None, printed: int | None, path: FieldPath) -> Problems:
    dice = try_dice(dice_text)
    if dice and printed is not None and not dice.fits_average(printed):
        yield Problem("hint", path, f"{printed} does not fit {dice}, which averages {dice.average}.")
