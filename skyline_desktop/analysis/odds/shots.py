"""Every way in which an attack can be rolled, and where each lands.

The engine rolls the attack with loaded dice, so criticals, superior results and near misses are all its own.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.analysis.odds.attack import Attack
from skyline_desktop.analysis.odds.chance import OddsError, Table, totals_of
from skyline_desktop.dice import Dice
from skyline_desktop.engine import acting, machines
from skyline_desktop.engine.model import events
from skyline_desktop.engine.model.commands import Act, Hit
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter, Template
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.engine.work import Work
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.records import EgoFigures, Figures, PartFigures

_CYPHER_STEP = 3
_Amounts = tuple[tuple[str, int], ...]


class Shot(NamedTuple):
    """An attack that has been rolled and has struck something."""

    position: int
    damage: _Amounts

    def command(self, target: Combatant, attack: Attack) -> Hit:
        return Hit(
            target.name,
            dict(self.damage),
            None if self.position == BODY else part_titles(target)[self.position],
            armor_piercing=attack.armor_piercing,
            ignores_armor=attack.ignores_armor,
        )


Shots = Table[Shot | None]
"""None is a miss."""


class _Swing(NamedTuple):
    """One face of the attack die."""

    chance: Fraction
    result: events.Attack
    damages: dict[_Amounts, Fraction]


class _LoadedDice(Work):
    """Gives the totals listed and after them the highest, and notes which dice were asked for."""

    def __init__(self, state: Encounter, command: Act, totals: Iterable[int]) -> None:
        super().__init__(state, command)
        self._totals = iter(totals)
        self.asked: list[Dice] = []

    def total(self, key: str, dice: Dice, *, from_list: bool = True) -> int:
        self.asked.append(dice)
        given = next(self._totals, None)
        return max(totals_of(dice).chances) if given is None else given


def _alone_with(attack: Attack) -> Encounter:
    action = ActionFigures("Attack", to_hit=attack.bonus, skill="guns", damage=attack.damage)
    ego = EgoFigures("Attacker", skills={"guns": attack.bonus})
    figures = Figures(
        "creature", ego.name, attack.system, "none", PartFigures("", "", 0), actions=(action,), egos=(ego,)
    )
    return Encounter(attack.system, combatants={0: fresh(Template({}, figures), 0, ego.name)})


@lru_cache(maxsize=32)
def _swings(attack: Attack, called_shot: bool) -> list[_Swing]:
    state, command = _alone_with(attack), Act("Attacker", "Attack", called_shot=called_shot)

    def rolled(*totals: int) -> tuple[events.Attack, list[Dice]]:
        work = _LoadedDice(state, command, totals)
        acting.act(work, command)
        return next(event for event in work.events if isinstance(event, events.Attack)), work.asked

    def damages(first: tuple[int, ...], dice: list[Dice]) -> dict[_Amounts, Fraction]:
        tables = [totals_of(each).chances for each in dice]
        if prod(map(len, tables)) > limits.ODDS_DAMAGE_ROLLS:
            raise OddsError(
                f"That damage can fall in more than {limits.ODDS_DAMAGE_ROLLS:,} ways. Try fewer dice or types."
            )
        found: dict[_Amounts, Fraction] = defaultdict(Fraction)
        for totals in product(*tables):
            chance = prod(table[total] for table, total in zip(tables, totals, strict=True))
            found[tuple(rolled(*first, *totals)[0].damage.items())] += chance
        return found

    result, asked = rolled()
    if attack.system == "cypher":
        # In Cypher the player rolls the d20, and the engine is only told the total.
        fixed = damages((), asked)
        rolls = (face + _CYPHER_STEP * attack.bonus for face in range(1, 21))
        return [_Swing(Fraction(1, 20), events.Attack("", "", "", roll=roll), fixed) for roll in rolls]
    swings = []
    known: dict[object, dict[_Amounts, Fraction]] = {}
    for face, chance in totals_of(asked[0]).chances.items():
        result, (_, *dice) = rolled(face)
        # Faces that call for the same dice, and make the same of them, share their damage.
        likeness = (*dice, *result.damage.items())
        if likeness not in known:
            known[likeness] = damages((face,), dice)
        swings.append(_Swing(chance, result, known[likeness]))
    return swings


def shots_at(state: Encounter, target: Combatant, position: int, attack: Attack) -> Shots:
    """What can come of aiming at a part, or at the Body."""
    by_skill = attack.system == "ep2"
    landings: dict[tuple[int, int | None, tuple[bool, ...]], Fraction] = defaultdict(Fraction)
    groups: dict[int, dict[tuple[bool, ...], list[tuple[_Amounts, Fraction]]]] = {}
    for swing in _swings(attack, by_skill and position != BODY):
        # Where a shot lands hangs on which types do any damage, and not on how much.
        if id(swing.damages) not in groups:
            by_types = groups[id(swing.damages)] = {}
            for amounts, chance in swing.damages.items():
                by_types.setdefault(tuple(amount > 0 for _, amount in amounts), []).append((amounts, chance))
        aimed = BODY if by_skill and not swing.result.called_shot else position
        for types, group in groups[id(swing.damages)].items():
            struck = _struck(state, target, aimed, attack, swing.result, group[0][0])
            landings[id(swing.damages), struck, types] += swing.chance
    chances: dict[Shot | None, Fraction] = defaultdict(Fraction)
    for (damages, struck, types), share in landings.items():
        for amounts, chance in groups[damages][types]:
            chances[None if struck is None else Shot(struck, amounts)] += share * chance
    return Table(chances)


def _struck(
    state: Encounter, target: Combatant, aimed: int, attack: Attack, result: events.Attack, amounts: _Amounts
) -> int | None:
    if not amounts:
        return None
    if target.figures.health == "wounds":
        return aimed
    hit = Hit(target.name, {}, roll=result.roll, critical=result.critical, attacker=attack.attacker)
    return machines.aim(Work(state, hit), target, aimed, hit, dict(amounts))
