"""Which part a party that aims well goes for."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.analysis.simulation.moves import mean_damage, threat_of
from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.flexbot.morph import controller
from skyline_desktop.engine.core.roller import Roller
from skyline_desktop.engine.model.commands import ById, Hit, Purpose
from skyline_desktop.engine.model.geometry import in_arc, in_range
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter, Part
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.effects.effective import defense_of, shielded_parts
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.vocabulary import UNTYPED

_WORTH_THE_TROUBLE = 0.98
_PLENTY = 100_000


class AverageDice(Roller):
    def roll(self, key: str, purpose: Purpose, dice: Dice) -> int:
        return dice.average


class _Prize(NamedTuple):
    """What comes of destroying some parts: one, or all that power one action, with whatever covers them."""

    positions: tuple[int, ...]
    blast: int
    """What the machine loses besides those parts' own health."""
    threat: float
    """The share of its damage that it can still deal."""


class _Prospect(NamedTuple):
    """One attack at one part."""

    chance: float
    damage: float
    glance: float
    """What a near miss is likely to do to the Body instead."""


def hit_chance(defense: int | None, bonus: int) -> float:
    return 1.0 if defense is None else min(1.0, max(0.0, (21 - defense + bonus) / 20))


class Marksman:
    """Goes for the part that leaves the machine the least damage to deal before it falls."""

    def __init__(self, state: Encounter, party: int) -> None:
        self._empty = Encounter(state.system, state.options)
        self._party = party
        self._prizes: dict[object, tuple[Combatant, list[_Prize]]] = {}
        self._prospects: dict[object, dict[int, _Prospect]] = {}

    def part_for(self, user: Combatant, attack: ActionFigures, bonus: int, target: Combatant) -> int:
        if target.modules:
            return _seat_of_control(target)
        if not (target.parts and self._empty.options.components):
            return BODY
        stance = target.template, *[part.hp > 0 and not part.torn for part in target.parts]
        if stance not in self._prizes:
            self._prizes[stance] = self._find_prizes(target)
        model, prizes = self._prizes[stance]
        key = stance, attack.damage, bonus
        prospects = self._prospects.get(key)
        if prospects is None:
            prospects = self._prospects[key] = self._find_prospects(model, attack, bonus)
        rate = max(0.01, prospects[BODY].chance * prospects[BODY].damage)
        best, least = BODY, _WORTH_THE_TROUBLE * target.hp / rate
        for positions, blast, threat in prizes:
            attacks, left = 0.0, float(target.hp - blast)
            for position in positions:
                chance, damage, glance = prospects[position]
                if not (chance and damage):
                    break
                hp = min(target.parts[position].hp, target.hp)
                tries = ceil(hp / damage) / chance
                attacks += tries
                left -= hp + tries * glance
            else:
                suffered = attacks + threat * max(0.0, left) / rate
                if suffered < least and _is_safe_shot(user, target, positions[0]):
                    best, least = positions[0], suffered
        return best

    def _alone(self, combatant: Combatant) -> Encounter:
        return replace(self._empty, combatants={combatant.id: combatant})

    def _find_prizes(self, target: Combatant) -> tuple[Combatant, list[_Prize]]:
        """The engine says what each loss does, to a model that is whole but for the parts that are gone."""
        model = fresh(target.template, 1, "Model")
        parts = tuple(new if old.is_standing else Part(0) for new, old in zip(model.parts, target.parts, strict=True))
        model = replace(model, parts=parts)
        whole = threat_of(self._alone(model), model, self._party)
        prizes = []
        for positions in self._candidates(model):
            state = self._alone(model)
            for position in positions:
                if state.combatants[1].parts[position].is_standing:
                    hit = Hit(ById(1), {UNTYPED: _PLENTY}, model.figures.parts[position].title, overrule=True)
                    state = resolve(state, hit, AverageDice()).state
            after = state.combatants[1]
            blast = max(0, model.hp - after.hp - sum(model.parts[each].hp for each in positions))
            prizes.append(_Prize(positions, blast, threat_of(state, after, self._party) / whole if whole else 1.0))
        return model, prizes

    def _candidates(self, model: Combatant) -> list[tuple[int, ...]]:
        figures, known = model.figures, model.template.part_positions
        shielded = shielded_parts(Situation(self._alone(model), model))
        wanted = [(part.id,) for part in figures.parts] + [each.needs for each in figures.actions if each.needs_any]
        found = []
        for ids in wanted:
            own = [known[each] for each in ids if each in known and model.parts[known[each]].is_standing]
            covers = [cover for each in own if each in shielded and (cover := figures.parts[each].cover)]
            first = [known[each] for cover in covers for each in cover.parts if each in known]
            found.append(tuple(each for each in dict.fromkeys(first + own) if model.parts[each].is_standing))
        return [each for each in dict.fromkeys(found) if each]

    def _find_prospects(self, model: Combatant, attack: ActionFigures, bonus: int) -> dict[int, _Prospect]:
        situation, figures = Situation(self._alone(model), model), model.figures
        armor = 0 if attack.ignores_armor else figures.armor
        chance = hit_chance(defense_of(situation).value, bonus)
        body = _Prospect(chance, mean_damage(attack.damage, figures.body, armor), 0)
        prospects = {BODY: body}
        for position, part in enumerate(figures.parts):
            defense = defense_of(situation, position).value
            chance = hit_chance(defense, bonus)
            near = min(body.chance, hit_chance(defense, bonus + self._empty.options.near_miss))
            glance = max(0.0, near - chance) * body.damage
            prospects[position] = _Prospect(chance, mean_damage(attack.damage, part, armor), glance)
        return prospects


def _is_safe_shot(user: Combatant, target: Combatant, position: int) -> bool:
    """On the map, nobody aims at what faces away from them, or blows up in their face."""
    if user.at is None or target.at is None:
        return True
    part = target.figures.parts[position]
    if part.explosion and in_range(user.at, target.at, part.explosion.range_feet):
        return False
    return not part.arc or target.facing is None or in_arc(target.at, target.facing, part.arc, user.at)


def _seat_of_control(target: Combatant) -> int:
    ego = controller(target)
    if ego is None or len(target.modules) < 2:
        return BODY
    module = target.modules[ego.module]
    return ego.module if module.status == "functional" and not module.figures.swarm else BODY
