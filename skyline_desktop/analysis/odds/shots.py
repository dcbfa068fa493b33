"""Every way in which an attack can be rolled, and where each lands.

The engine's own ``use`` resolves the attack with loaded dice, so no rule is written here.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.analysis.odds.attack import Attack
from skyline_desktop.analysis.odds.chance import OddsError, Table, totals_of
from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.core.roller import Roller
from skyline_desktop.engine.model.commands import ById, GivenShare, Hit, Purpose, Use
from skyline_desktop.engine.model.events import DamageTaken
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter, Template
from skyline_desktop.engine.queries import find_part, part_titles
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.actions.use import USE_KEY
from skyline_desktop.engine.rules.explosions import explosion_key
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.records import EgoFigures, Figures, PartFigures

_Amounts = tuple[tuple[str, int], ...]
_Asked = tuple[tuple[str, Dice], ...]
_ATTACK = "Attack"


class Shot(NamedTuple):
    """An attack that has been rolled and has struck something."""

    position: int
    damage: _Amounts

    def command(self, target: Combatant, attack: Attack) -> Hit:
        return Hit(
            ById(target.id),
            dict(self.damage),
            None if self.position == BODY else part_titles(target)[self.position],
            armor_piercing=attack.armor_piercing,
            ignores_armor=attack.ignores_armor,
            shares=_failed_saves(target),
        )


def _failed_saves(target: Combatant) -> dict[str, dict[str, GivenShare]]:
    """It takes its own explosions in full."""
    parts = (target.figures.body, *target.figures.parts)
    saved = [part for part in parts if part.explosion and part.explosion.save]
    return {explosion_key(target, part): {target.name: "full"} for part in saved}


Shots = Table[Shot | None]
"""None is a miss."""


class _LoadedDice(Roller):
    """Shows the given totals, and notes which of the attack's dice were asked for. The rest show their highest."""

    def __init__(self, totals: Mapping[str, int]) -> None:
        self._totals = totals
        self.asked: dict[Purpose, _Asked] = {"attack": (), "damage": ()}

    def roll(self, key: str, purpose: Purpose, dice: Dice) -> int:
        if purpose in self.asked and key.startswith(USE_KEY):
            self.asked[purpose] += ((key, dice),)
        elif purpose == "damage":
            # What follows the hit is not in question here, and an explosion of 0 sets off nothing more.
            return 0
        return self._totals[key] if key in self._totals else max(totals_of(dice).chances)


def _every_way(asked: _Asked) -> Iterator[tuple[dict[str, int], Fraction]]:
    """Each combination of totals, by key, with its chance."""
    tables = [totals_of(dice).chances for _, dice in asked]
    if prod(map(len, tables)) > limits.ODDS_DAMAGE_ROLLS:
        raise OddsError(
            f"That damage can fall in more than {limits.ODDS_DAMAGE_ROLLS:,} ways. Try fewer dice or types."
        )
    for totals in product(*tables):
        chance = prod((table[total] for table, total in zip(tables, totals, strict=True)), start=Fraction(1))
        yield {key: total for (key, _), total in zip(asked, totals, strict=True)}, chance


class Shooter:
    """A character who has this one attack, and stands where the attack's owner does."""

    def __init__(self, state: Encounter, target: Combatant, attack: Attack) -> None:
        action = ActionFigures(
            _ATTACK,
            roll="attack",
            attack="melee" if attack.melee else "ranged",
            to_hit=attack.bonus,
            skill="guns",
            damage=attack.damage,
        )
        figures = Figures(
            "creature",
            "",
            attack.system,
            "none",
            PartFigures("", "", 0),
            player=True,
            actions=(action,),
            egos=(EgoFigures("", skills={"guns": attack.bonus}),),
        )
        at = next((each.at for each in state.combatants.values() if each.name == attack.attacker), None)
        self._attacker = replace(fresh(Template({}, figures), target.id + 1, ""), at=at)
        self._state = Encounter(state.system, state.options, clock=state.clock, next_id=target.id + 2)
        # Steps of ease are no figure of an attack or of its user.
        self._modifier = attack.bonus if attack.system == "cypher" else 0
        for dice, _ in attack.damage:
            # Too many dice are refused here, in the odds' own words.
            totals_of(parse_dice(dice))
        self._damages: dict[object, dict[_Amounts, Fraction]] = {}

    def shots_at(self, target: Combatant, position: int) -> Shots:
        """What can come of aiming at a part, or at the Body."""
        state = replace(self._state, combatants={target.id: target, self._attacker.id: self._attacker})
        part = None if position == BODY else part_titles(target)[position]
        command = Use(ById(self._attacker.id), _ATTACK, modifier=self._modifier, target=ById(target.id), part=part)

        def rolled(totals: Mapping[str, int]) -> tuple[Shot | None, dict[Purpose, _Asked]]:
            dice = _LoadedDice(totals)
            for event in resolve(state, command, dice).events:
                if type(event) is DamageTaken and event.target == target.id and event.strikes:
                    strike = event.strikes[0]
                    amounts = tuple((term.type, term.amount) for term in strike.terms)
                    return Shot(find_part(target, strike.part), amounts), dice.asked
            return None, dice.asked

        landings: dict[tuple[int, object], Fraction] = defaultdict(Fraction)
        for faces, chance in _every_way(rolled({})[1]["attack"]):
            best, asked = rolled(faces)
            if best is None:
                continue
            # Faces that call for the same dice, and make the same of them, share their damage.
            likeness = asked["damage"], best.damage
            if likeness not in self._damages:
                damages: dict[_Amounts, Fraction] = defaultdict(Fraction)
                for totals, share in _every_way(asked["damage"]):
                    damages[(rolled(faces | totals)[0] or best).damage] += share
                self._damages[likeness] = damages
            landings[best.position, likeness] += chance
        chances: dict[Shot | None, Fraction] = defaultdict(Fraction)
        for (struck, known), chance in landings.items():
            for amounts, share in self._damages[known].items():
                chances[Shot(struck, amounts)] += chance * share
        if miss := 1 - sum(landings.values()):
            chances[None] = Fraction(miss)
        return Table(chances)
