"""Parse and roll dice expressions such as ``2d8 + 3``."""

import re
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError

MINUS_SIGNS = str.maketrans("−–—‒", "----")
# Possessive, or a run of spaces would be shared out between the gaps in every possible way.
_TERM = re.compile(r"\s*+([+-]?)\s*+(?:([0-9]*+)\s*+d\s*+([0-9]+|%)|([0-9]+))\s*+", re.IGNORECASE)


class DiceError(SkylineError):
    """The text is no dice expression, or is past a limit."""


class Dice(NamedTuple):
    """Groups of (count, sides), where a negative count subtracts, and a flat bonus."""

    groups: tuple[tuple[int, int], ...]
    bonus: int = 0

    def __str__(self) -> str:
        return _written(self)

    @property
    def mean(self) -> Fraction:
        return Fraction(self._twice_the_mean(), 2)

    def _twice_the_mean(self) -> int:
        return sum(count * (sides + 1) for count, sides in self.groups) + 2 * self.bonus

    @property
    def average(self) -> int:
        """The mean as a stat block prints it."""
        return max(0, self._twice_the_mean() // 2)

    def fits_average(self, printed: int) -> bool:
        """A printed average may be rounded either way."""
        return abs(max(self._twice_the_mean(), 0) - 2 * printed) < 2

    def doubled(self) -> "Dice":
        """Twice the dice and the same bonus, as on a 5E critical hit."""
        return Dice(tuple((count * 2, sides) for count, sides in self.groups), self.bonus)

    def roll(self, generator: Random) -> int:
        total = self.bonus
        for count, sides in self.groups:
            rolled = 0
            for _ in range(abs(count)):
                # random() is the one method whose sequence Python keeps from version to version.
                rolled += int(generator.random() * sides) + 1
            total += rolled if count > 0 else -rolled
        return total


@lru_cache(maxsize=4096)
def _written(dice: Dice) -> str:
    terms = [(count < 0, f"{abs(count)}d{sides}") for count, sides in dice.groups]
    if dice.bonus or not terms:
        terms.append((dice.bonus < 0, str(abs(dice.bonus))))
    rest = "".join(f" {'-' if negative else '+'} {text}" for negative, text in terms[1:])
    return ("-" if terms[0][0] else "") + terms[0][1] + rest


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    if len(text) > limits.ENTRY_CHARACTERS:
        raise DiceError(f"A dice expression can be {limits.ENTRY_CHARACTERS} characters at most.")
    plain = text.translate(MINUS_SIGNS)
    groups: list[tuple[int, int]] = []
    bonus = position = 0
    while position < len(plain) or position == 0:
        term = _TERM.match(plain, position)
        if term is None or (position and not term[1]):
            raise DiceError(f"“{text}” is not dice. Write them like 2d8 + 3.")
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
        else:
            sides = 100 if term[3] == "%" else int(term[3])
            if not 1 <= sides <= limits.DIE_SIDES:
                raise DiceError(f"A die has 1 to {limits.DIE_SIDES:,} sides, not {sides}.")
            if count := int(term[2] or 1):
                groups.append((sign * count, sides))
        position = term.end()
    if sum(abs(count) for count, _ in groups) > limits.DICE:
        raise DiceError(f"“{text}” has more than {limits.DICE:,} dice.")
    if abs(bonus) > limits.FIGURE:
        raise DiceError(f"“{text}” is more than {limits.FIGURE:,}.")
    return Dice(tuple(groups), bonus)


def try_dice(text: str | None) -> Dice | None:
    """The dice, or None where a draft has none that parse."""
    try:
        return parse_dice(text or "")
    except DiceError:
        return None
