"""What a combatant chooses to do. docs/playtesting.md says the same in words."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.analysis.simulation import ground
from skyline_desktop.analysis.simulation.aiming import Marksman
from skyline_desktop.analysis.simulation.lineup import own_party
from skyline_desktop.analysis.simulation.moves import Move, is_limited, threat_of, weigh
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.games.base import bonus_of
from skyline_desktop.engine.games.cypher.effort import cost_of, pool_for
from skyline_desktop.engine.model.commands import ById, Use
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter, Point, has_effect
from skyline_desktop.engine.queries import distance, has_part, health, is_out, part_titles, status
from skyline_desktop.engine.rules.actions.attacks import is_melee
from skyline_desktop.engine.rules.actions.choices import find_choice
from skyline_desktop.engine.rules.effects.effective import attack_reasons
from skyline_desktop.engine.rules.effects.requirements import Situation, first_unmet
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.base import Record
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP

_MOST_FOES_WEIGHED = 12
_LEAST_THREAT = 0.1
_EASY_ROLL = 6
_BURST_SHOTS = 3


class Tactics(NamedTuple):
    aim: bool = True
    """Whether the party aims at parts. If not, it strikes only the Body."""
    first: tuple[str, tuple[str, ...]] | None = None
    """A stat block's title and ids of its parts: the party takes these first, wherever they are."""


class Plan(Record, frozen=True):
    use: Use
    spot: Point | None = None
    """Where to stand first."""
    target: Combatant | None = None


class Repertoire(NamedTuple):
    """What one kind of combatant can do against one kind of foe."""

    attacks: dict[str, list[Move]]
    """By kind of action, best first."""
    aids: dict[str, list[Move]]
    """Healing, calls for help, and effects on itself."""
    by_title: dict[str, Move]


def health_left(combatant: Combatant) -> int:
    return combatant.hp if combatant.figures.health == "pool" else (health(combatant) or (0, 0))[0]


def _is_aid(action: ActionFigures) -> bool:
    return not action.strikes and any(
        each.healing or each.arrival or each.part_change == "restore" or (each.effect and each.to_self)
        for each in action.outcomes
    )


class Tactician:
    """Shared by many runs of a fight. What it remembers follows from its key, so no run bears on another."""

    def __init__(self, state: Encounter, tactics: Tactics) -> None:
        self._tactics = tactics
        self._party = len(own_party(state))
        self._marksman = Marksman(state, self._party)
        self._threats: dict[int, float] = {}
        self._repertoires: dict[object, Repertoire] = {}

    def repertoire(self, state: Encounter, user: Combatant, foe: Combatant, foes: int) -> Repertoire:
        foes = min(foes, _MOST_FOES_WEIGHED)
        key: tuple[object, ...] = id(user.template), id(foe.template), foes
        if user.parts or user.modules or user.held:
            key += (
                *[part.hp > 0 and not part.torn for part in user.parts],
                *[(module.title, module.status) for module in user.modules],
                *[weapon.title for weapon in user.held],
            )
        known = self._repertoires.get(key)
        if known is None:
            known = self._repertoires[key] = Repertoire({}, {}, {})
            for move in weigh(state, user, foe, foes):
                known.by_title[move.title] = move
                if _is_aid(move.action):
                    known.aids.setdefault(move.action.kind, []).append(move)
                elif move.worth:
                    known.attacks.setdefault(move.action.kind, []).append(move)
            known.attacks.get("legendary", []).sort(key=lambda move: -move.worth * move.victims / move.action.cost)
        return known

    def _toughness(self, foe: Combatant) -> float:
        """Its health for each point of damage that one of its kind deals."""
        threat = self._threats.get(id(foe.template))
        if threat is None:
            model = fresh(foe.template, foe.id, foe.name)
            alone = Encounter(model.figures.system, combatants={model.id: model})
            threat = self._threats[id(foe.template)] = max(_LEAST_THREAT, threat_of(alone, model, self._party))
        return health_left(foe) / threat

    def in_order(self, user: Combatant, foes: list[Combatant], speed: int, chance: Random) -> list[Combatant]:
        """The party goes for the softest threat, and enemies for anyone. On the map, those within a move come first."""
        if len(foes) == 1:
            return foes
        if user.side == "party":
            ordered = sorted(foes, key=self._toughness)
            if first := self._tactics.first:
                ordered.sort(key=lambda foe: foe.figures.title != first[0])
        else:
            ordered = sorted(foes, key=lambda _: chance.random())
        if user.at:
            ordered.sort(key=lambda foe: max(speed + 5, distance(user, foe) or 0))
        return ordered

    def attacks(
        self, state: Encounter, user: Combatant, moves: list[Move], foes: list[Combatant], speed: int
    ) -> Iterator[Plan]:
        """Those that it can use just now, best first. One that would drain a Pool is a last resort."""
        if user.stat_pools:
            moves = [
                each for each in moves if not each.action.pool_cost or _can_spare(state, user, each.action, 0)
            ] or moves
        if user.at is None or foes[0].at is None:
            for move in moves:
                if targets := self._open_to(state, user, move, foes):
                    yield Plan(self._use(state, user, move, targets))
            return
        plans = []
        for move in moves:
            targets = self._open_to(state, user, move, foes)
            if targets and (placed := self._on_the_map(state, user, move, targets, speed)):
                plans.append(placed)
        for _, plan in sorted(plans, key=lambda pair: -pair[0]):
            yield plan

    def _open_to(self, state: Encounter, user: Combatant, move: Move, foes: list[Combatant]) -> list[Combatant]:
        if move.effect:
            foes = [each for each in foes if not has_effect(each, move.effect, state.clock)]
        if move.is_certain:
            return foes
        if find_choice(state, user, move.title).obstacle:
            return []
        needed = move.action.only_if
        return [each for each in foes if not first_unmet(needed, Situation(state, user, each))] if needed else foes

    def _on_the_map(
        self, state: Encounter, user: Combatant, move: Move, foes: list[Combatant], speed: int
    ) -> tuple[float, Plan] | None:
        action, target = move.action, foes[0]
        if (distance(user, target) or 0) > move.reach + speed:
            return None
        wanted = move.reach - action.move_feet
        if action.area and not action.range_feet:
            wanted //= 2
        spot = ground.approach(state, user, target, wanted, speed + action.move_feet)
        if spot and action.area and action.area.shape and not action.volley:
            caught, aim = ground.best_aim(state, user, spot, action, foes)
            use = Use(ById(user.id), move.title, at=aim)
            return (caught * move.worth, Plan(use, spot, target)) if caught else None
        moved, reach = replace(user, at=spot), move.reach - action.move_feet
        near = [each for each in foes if move.lead.min_range_feet <= (distance(moved, each) or reach) <= reach]
        if not near:
            return None
        return move.worth * min(move.victims, len(near)), Plan(self._use(state, moved, move, near), spot, near[0])

    def _use(self, state: Encounter, user: Combatant, move: Move, foes: list[Combatant]) -> Use:
        targets = _spread(move, foes) if move.blows and len(foes) > 1 else foes[: move.victims]
        planned = tuple([ById(each.id) for each in targets])
        use = Use(ById(user.id), move.title, target=planned, choices=move.choices, named=())
        lead, target = move.lead, targets[0]
        if "BF" in lead.firing_modes:
            shots = lead.ammo - user.spent.get(f"ammo:{move.title}", 0)
            use = replace(use, mode="burst") if shots >= _BURST_SHOTS or not lead.ammo else use
        if user.side != "party" or lead.roll != "attack" or lead.area:
            return use
        if not (user.stat_pools or target.parts or target.modules):
            return use
        bonus = lead.to_hit + bonus_of(attack_reasons(Situation(state, user), lead))
        levels = _effort_to_spare(state, user, lead) if user.stat_pools else 0
        position = self._aim(user, lead, bonus + CYPHER_STEP * levels, target)
        if position != BODY:
            use = replace(use, part=part_titles(target)[position])
        if levels:
            needed = (body_of(target).part_defense(target, position) or 0) - bonus
            to_ease = min(levels, max(0, (needed - _EASY_ROLL) // CYPHER_STEP))
            use = replace(use, effort={user.name: to_ease}, damage_effort=levels - to_ease)
        return use

    def _aim(self, user: Combatant, attack: ActionFigures, bonus: int, target: Combatant) -> int:
        first = self._tactics.first
        if first and first[0] == target.figures.title:
            for wanted in first[1]:
                if has_part(target, wanted):
                    return body_of(target).position_of(target, wanted) or 0
        return self._marksman.part_for(user, attack, bonus, target) if self._tactics.aim else BODY

    def aids(self, state: Encounter, user: Combatant, moves: list[Move]) -> Iterator[Plan]:
        for move in moves:
            patient = _in_need(state, user, move.action)
            if patient is None or find_choice(state, user, move.title).obstacle:
                continue
            target = (ById(patient.id),) if move.action.takes_target else ()
            yield Plan(Use(ById(user.id), move.title, target=target))


def _spread(move: Move, foes: list[Combatant]) -> list[Combatant]:
    """A Multiattack moves on once its target is likely to have fallen. The last is for a step that needs another."""
    targets, place, dealt = [], 0, 0.0
    for blow in move.blows:
        if dealt >= health_left(foes[place]) and place + 1 < len(foes):
            place, dealt = place + 1, 0.0
        targets.append(foes[place])
        dealt += blow
    return [*targets, foes[(place + 1) % len(foes)]] if move.action.sequence[-1].another_target else targets


def _effort_to_spare(state: Encounter, user: Combatant, attack: ActionFigures) -> int:
    levels = 0
    while levels < (user.figures.effort or 1) and _can_spare(state, user, attack, levels + 1):
        levels += 1
    return levels


def _can_spare(state: Encounter, user: Combatant, action: ActionFigures, levels: int) -> bool:
    """Whether Edge makes it free, or it leaves the Pool half full with at most 3 points gone on Effort."""
    pool = pool_for(user, action, is_melee=is_melee(action, user, None))
    spare = max(0, user.stat_pools.get(pool, 0) - user.figures.stat_pools.get(pool, 0) // 2)
    return cost_of(user, pool, levels, state.clock, action.pool_cost) <= min(spare, 3 + action.pool_cost)


def _in_need(state: Encounter, user: Combatant, action: ActionFigures) -> Combatant | None:
    """Whom it is worth using on now. What takes its whole action has to be rationed, or it would do nothing else."""
    is_cheap = action.kind != "action"
    for outcome in action.outcomes:
        if outcome.part_change == "restore" and outcome.part:
            if not has_part(user, outcome.part) and (is_cheap or is_limited(action)):
                return user
        elif outcome.healing:
            allies = (
                [user] if outcome.to_self else [each for each in state.combatants.values() if each.side == user.side]
            )
            share, patient = min(((_share_left(each), each) for each in allies), key=lambda pair: pair[0])
            if share == 0 or ((is_cheap or is_limited(action)) and share <= (1 / 2 if is_cheap else 1 / 3)):
                return patient
        elif outcome.arrival:
            if action.uses:
                return user
        elif (
            outcome.effect and outcome.to_self and is_cheap and not has_effect(user, outcome.effect.title, state.clock)
        ):
            return user
    return None


def _share_left(combatant: Combatant) -> float:
    """0 for one who is down but can be healed, and 1 for one who can't."""
    if is_out(combatant):
        return 1
    left, full = health(combatant) or (1, 1)
    return 0 if status(combatant) == "debilitated" else left / max(1, full)
