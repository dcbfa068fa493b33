"""A d100, read 00 to 99, against a rating."""

from typing import NamedTuple

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.flexbot.morph import MOST_MODIFIER, controller, wound_modifier
from skyline_desktop.engine.games.base import bonus_of, net_edge
from skyline_desktop.engine.model.events import Reason
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.vocabulary import APTITUDES, EP2_SKILL_APTITUDE

D100 = Dice(((1, 100),), -1)
_EDGE_POINTS = 10


class Result(NamedTuple):
    roll: int
    success: bool
    superior: int
    critical: bool

    def beats(self, defense: "Result") -> bool:
        """Of two successes the higher wins, and a critical one beats any plain one."""
        if not (self.success and defense.success):
            return self.success
        return (self.critical, self.roll) > (defense.critical, defense.roll)


def judge_test(roll: int, rating: int, *, defaulting: bool = False) -> Result:
    """00 always succeeds and 99 fails. Doubles are critical, in place of superior, but not for one who defaults."""
    success = roll == 0 or (roll <= rating and roll != 99)
    critical = roll % 11 == 0 and not (defaulting and success)
    superior = (roll >= 33) + (roll >= 66) if success and not critical else 0
    return Result(roll, success, superior, critical)


def base_rating(combatant: Combatant, skill: str) -> int | None:
    """The controlling ego's skill, or the aptitude that it defaults to. An aptitude's own check is three times it."""
    ego = controller(combatant)
    if ego is None:
        return None
    if skill in APTITUDES:
        return 3 * ego.aptitudes[skill] if skill in ego.aptitudes else None
    return ego.skills.get(skill, ego.aptitudes.get(EP2_SKILL_APTITUDE.get(skill, "cog")))


def net_modifier(reasons: tuple[Reason, ...]) -> int:
    """All together, modifiers count for 60 at most, either way."""
    return max(-MOST_MODIFIER, min(MOST_MODIFIER, bonus_of(reasons) + _EDGE_POINTS * net_edge(reasons)))


def skill_of(combatant: Combatant, skill: str) -> int | None:
    rating = base_rating(combatant, skill)
    return None if rating is None else rating + max(-MOST_MODIFIER, wound_modifier(combatant))


def is_defaulting(combatant: Combatant, skill: str) -> bool:
    ego = controller(combatant)
    return ego is not None and skill not in ego.skills and skill not in APTITUDES
