"""What each action looks to be worth. These are a player's rules of thumb, and decide only what is tried."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.bodies.arithmetic import accepts, multiplier_for
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.actions.choices import Choice, choices_of
from skyline_desktop.play.areas import usual_catch
from skyline_desktop.statblocks.figures.abilities import ActionFigures, DamageRolls, EffectFigures, OutcomeFigures
from skyline_desktop.statblocks.figures.records import PartFigures

_LANDS = {"attack": 0.65, "save": 0.55, "none": 1.0}
_SHAPELESS_VICTIMS = 2
_STOPS, _HINDERS = 0.6, 0.2
"""What a condition counts for, as a share of the user's best damage."""
_HINDRANCES = ("disadvantage", "advantage_against", "no_speed")
_ANY_DISTANCE = 10_000
_PLAIN_BODY = PartFigures("", "", 0)


class Move(NamedTuple):
    """An action, as it is weighed against one kind of foe."""

    title: str
    action: ActionFigures
    worth: float
    """Damage that is likely to land, on each that it strikes."""
    victims: int
    """How many it strikes, where no map can tell."""
    blows: tuple[float, ...]
    """The likely damage of each attack of a Multiattack."""
    choices: tuple[str, ...]
    lead: ActionFigures
    """Itself, or its first attack."""
    reach: int
    is_certain: bool
    """Nothing but the loss of a part can keep it from being used."""
    effect: str = ""
    """Where it deals no damage: the effect that is its whole point."""


@lru_cache(maxsize=1024)
def _mean_of(dice: str) -> float:
    return float(parse_dice(dice).mean)


def mean_damage(rolls: DamageRolls, part: PartFigures = _PLAIN_BODY, armor: int = 0) -> float:
    total = 0.0
    for dice, kind in rolls:
        if accepts(part, kind):
            top, bottom = multiplier_for(part, kind)
            total += max(0.0, _mean_of(dice) - armor / len(rolls)) * top / bottom
    return total


def deals_damage(action: ActionFigures) -> bool:
    outcomes = (*action.outcomes, *(action.zone.outcomes if action.zone else ()))
    return bool(action.damage) or any(each.damage and not each.to_self for each in outcomes)


def is_limited(action: ActionFigures) -> bool:
    return bool(action.uses or action.recharge or action.cooldown)


def victims_of(action: ActionFigures, foes: int) -> int:
    """Off the map an area catches more the larger it is, but never over two thirds of the other side."""
    area, volley = action.area, action.volley
    if volley:
        return 1 if volley.one_target else min(foes, ceil(volley.shots / volley.most_per_target))
    if area is None:
        return min(foes, action.targets)
    by_size = usual_catch(area) if area.shape else _SHAPELESS_VICTIMS
    return max(1, min(by_size, ceil(2 * foes / 3)))


def reach_of(action: ActionFigures) -> int:
    """Its normal range, after any move of its own. One that states none is taken to reach."""
    feet = max(action.reach_feet, action.range_feet)
    if action.area and action.area.shape:
        feet += action.area.feet
    if not feet:
        return SQUARE_FEET + action.move_feet if action.attack == "melee" else _ANY_DISTANCE
    return feet + action.move_feet


def modifier_kinds(bearer: Combatant, effect: EffectFigures) -> set[str]:
    condition = game_for(bearer).conditions.get(effect.title.casefold())
    return {each.kind for each in (*effect.modifiers, *(condition.modifiers if condition else ()))}


class _Weighing:
    def __init__(self, choices: Sequence[Choice], foe: Combatant | None, foes: int) -> None:
        self._foe, self._foes = foe, foes
        self._body = foe.figures.body if foe else _PLAIN_BODY
        self._armor = foe.figures.armor if foe else 0
        self._by_id = {each.figures.id: each.figures for each in choices}
        self._best = max((self._damage(each.figures) for each in choices), default=0.0) or 1.0

    def _mean(self, rolls: DamageRolls) -> float:
        return mean_damage(rolls, self._body, self._armor)

    def _damage(self, action: ActionFigures) -> float:
        lands = _LANDS[action.roll]
        if action.roll == "save" and action.save and action.save.half:
            lands = (1 + lands) / 2
        outcomes = (*action.outcomes, *(action.zone.outcomes if action.zone else ()))
        further = sum(self._outcome_damage(each) for each in outcomes if each.on == "hit" and not each.to_self)
        # Even where armor stops the average, a high roll may get through.
        least = mean_damage(action.damage, self._body) / 100
        return lands * max(least, self._mean(action.damage) + further)

    def _outcome_damage(self, outcome: OutcomeFigures) -> float:
        damage = self._mean(outcome.damage) + self._mean(outcome.effect.ongoing if outcome.effect else ())
        return damage / 2 if outcome.save or outcome.only_if else damage

    def _effects(self, action: ActionFigures) -> tuple[float, str]:
        """What its worst condition counts for, and that condition."""
        found = [(0.0, "")]
        for outcome in action.outcomes:
            if outcome.effect and self._foe and not outcome.to_self and outcome.on == "hit":
                kinds, title = modifier_kinds(self._foe, outcome.effect), outcome.effect.title
                if title.casefold() in self._foe.figures.condition_immunities:
                    continue
                if kinds & {"no_actions", "changes_sides"}:
                    found.append((_STOPS * self._best, title))
                elif kinds.intersection(_HINDRANCES):
                    found.append((_HINDERS * self._best, title))
        return max(found)

    def _worth(self, action: ActionFigures) -> float:
        shots = 1.0
        if volley := action.volley:
            victims = victims_of(action, self._foes)
            shots = min(volley.shots, victims * volley.most_per_target) / victims
        return shots * self._damage(action) + self._effects(action)[0]

    def move(self, choice: Choice) -> Move:
        action = choice.figures
        is_certain = not (is_limited(action) or action.only_if or action.ammo or action.pool_cost) and action.kind in (
            "action",
            "bonus_action",
        )
        if not action.sequence:
            effect = "" if deals_damage(action) else self._effects(action)[1]
            victims = victims_of(action, self._foes)
            return Move(
                choice.title, action, self._worth(action), victims, (), (), action, reach_of(action), is_certain, effect
            )
        steps: list[ActionFigures] = []
        choices: list[str] = []
        for step in action.sequence:
            known = [self._by_id[each] for each in step.actions if each in self._by_id]
            sure = [each for each in known if not (is_limited(each) or each.only_if or each.pool_cost)]
            if known and not (step.another_target and steps and self._foes < 2):
                steps.append(max(sure, key=self._worth) if sure else known[0])
                choices += [steps[-1].title] if len(step.actions) > 1 else []
                is_certain = is_certain and bool(sure)
        shared = _LANDS["attack"] * self._mean(action.damage)
        blows = tuple(shared or self._worth(each) for each in steps)
        reach = min(map(reach_of, steps), default=0)
        return Move(choice.title, action, sum(blows), 1, blows, tuple(choices), (*steps, action)[0], reach, is_certain)


def weigh(state: Encounter, user: Combatant, foe: Combatant | None, foes: int) -> list[Move]:
    """All that it has not lost, best first."""
    choices = [each for each in choices_of(state, user) if not each.lost]
    weighing = _Weighing(choices, foe, foes)
    return sorted(map(weighing.move, choices), key=lambda move: -move.worth * move.victims)


def threat_of(state: Encounter, user: Combatant, foes: int) -> float:
    """The damage that it is likely to deal in a round, with the parts that it has."""
    moves = weigh(state, user, None, foes)
    total = 0.0
    for kind in ("action", "bonus_action", "legendary"):
        left, rounds = 1.0, 0.0
        for move in moves:
            action = move.action
            if action.kind == kind:
                times = max(1, user.figures.legendary_actions // action.cost) if kind == "legendary" else 1
                share = left / 3 if is_limited(action) else left
                rounds += share * times * move.worth * move.victims
                left -= share
        total += rounds
    return total
