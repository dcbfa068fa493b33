"""Dice that come to a wanted mean, as an author would write them."""

from skyline_desktop import limits
from skyline_desktop.dice import Dice

_SMALLER_DICE = (12, 10, 8, 6, 4)
_NEAR_ENOUGH = 0.08
_NEAR_ENOUGH_FOR_ITS_DIE = 0.12
_LEAST_ROLL = 2


def whole(figure: float) -> int:
    """At least 1, and within the limit on figures."""
    return max(1, min(limits.FIGURE, round(figure)))


def dice_with_same_bonus(model: Dice, mean: float) -> Dice:
    """The bonus is an ability's modifier, so only the dice change: their number, or failing that their kind."""
    if len(model.groups) == 1:
        own = model.groups[0][1]
        for sides in sorted({own, *_SMALLER_DICE}, key=lambda each: abs(each - own)):
            count = min(limits.DICE, max(1, round((mean - model.bonus) / ((sides + 1) / 2))))
            dice = Dice(((count, sides),), model.bonus)
            if abs(dice.mean - mean) <= (_NEAR_ENOUGH_FOR_ITS_DIE if sides == own else _NEAR_ENOUGH) * mean:
                return dice
    return dice_like(model, mean)


def dice_like(model: Dice, mean: float) -> Dice:
    """The model's kind of die, or a smaller one if a single die is too much. A fixed figure stays fixed."""
    if not model.groups or mean < _LEAST_ROLL:
        return Dice((), whole(mean))
    sides = max(model.groups, key=lambda group: group[0] * group[1])[1]
    bonus = max(0, model.bonus) * min(1.0, mean / max(1.0, float(model.mean)))
    if (sides + 1) / 2 > mean:
        sides = next((each for each in _SMALLER_DICE if (each + 1) / 2 <= mean), min(sides, _SMALLER_DICE[-1]))
    face = (sides + 1) / 2
    count = min(limits.DICE, max(1, round((mean - bonus) / face)))
    if not model.bonus and abs(count * face - mean) <= _NEAR_ENOUGH * mean:
        return Dice(((count, sides),))
    if count > 1 and count * face > mean:
        count -= 1
    return Dice(((count, sides),), min(limits.FIGURE, max(0, round(mean - count * face))))


def hit_dice_near(model: Dice, hit_points: int) -> Dice:
    """More or fewer of the same hit die, each with the same bonus."""
    if len(model.groups) != 1 or model.mean <= 0:
        return dice_like(model, hit_points)
    count, sides = model.groups[0]
    wanted = min(limits.DICE, max(1, round(count * hit_points / model.mean)))
    dice = Dice(((wanted, sides),), round(model.bonus * wanted / count))
    return dice if abs(dice.mean - hit_points) <= _NEAR_ENOUGH * hit_points else dice_like(model, hit_points)
