"""In the Cypher System the players make every roll, against three times a level."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import (
    Attempt,
    Game,
    SaveAttempt,
    bonus_of,
    net_edge,
    roll_d20,
    ruled_key,
    struck_by,
)
from skyline_desktop.engine.games.cypher import rests
from skyline_desktop.engine.games.cypher.conditions import CONDITIONS
from skyline_desktop.engine.games.cypher.damage_track import follow_conditions
from skyline_desktop.engine.games.cypher.effort import (
    AREA_DAMAGE_ON_A_MISS,
    AREA_DAMAGE_PER_LEVEL,
    DAMAGE_PER_LEVEL,
    MOST_LEVELS,
    cost_of,
    eased_by,
    levels_to_ease,
    named_pool,
    pool_for,
    spend_effort,
)
from skyline_desktop.engine.games.cypher.modifications import modification_of, remembered_modification
from skyline_desktop.engine.games.cypher.special_rolls import (
    earned_damage,
    offer_effect,
    offer_intrusion,
    offered_damage,
)
from skyline_desktop.engine.model.commands import TYPED_ROLL
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled
from skyline_desktop.engine.model.state import Clock, Combatant, Encounter, RestLength
from skyline_desktop.statblocks.figures.abilities import ActionFigures, SaveFigures
from skyline_desktop.statblocks.vocabulary import ABILITY_POOL, CYPHER_STEP, STAT_POOLS, Document

_MOST_STEPS = 10


class Cypher(Game):
    system = "cypher"
    conditions = CONDITIONS
    rests = {"short": "Recovery roll", "long": "Ten hours' rest"}
    defense_word = "target number"
    save_word = "defense"
    saves_word = "succeeds"
    bonus_action_word = "besides its action"
    defends_against_areas = True
    typed_rolls_are_natural = True
    level_word = "Tier"
    settable = ("armor",)
    checks_are_saves = True
    bonus_unit = CYPHER_STEP
    abilities = STAT_POOLS

    def save_text(self, save: SaveFigures) -> str:
        return f"{ABILITY_POOL.get(save.ability, save.ability).capitalize()} defense against {save.dc}"

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        return {pool: bonus_of(_skill(combatant, pool)) for pool in self.abilities}

    def target_rolls_against(self, attacker: Combatant) -> bool:
        return not attacker.figures.player and attacker.side != "party"

    def most_effort(self, combatant: Combatant) -> int:
        return (combatant.figures.effort or MOST_LEVELS) if combatant.figures.player else 0

    def shortfall(self, user: Combatant, action: ActionFigures, clock: Clock) -> str:
        pool = action.paid_from
        cost = cost_of(user, pool, 0, clock, action.pool_cost)
        left = user.stat_pools.get(pool, cost)
        return f"costs {cost} {pool.capitalize()}, with {left} left" if cost > left else ""

    def pay_points(
        self, transaction: Transaction, user: Combatant, action: ActionFigures, points: int, pool: str = ""
    ) -> None:
        pool = named_pool(pool) if pool else pool_for(user, action, is_melee=action.attack != "ranged")
        spend_effort(transaction, user, pool, 0, None, points, "ability")

    def plain_figures(self, hp: int | None, armor_class: int | None) -> Document:
        return {"cypher": {"health": hp}}

    def initiative_bonus(self, own_bonus: int) -> int:
        return 0

    def fixed_initiative(self, combatant: Combatant) -> int | None:
        level = combatant.figures.level
        return None if level is None or combatant.figures.player else CYPHER_STEP * level

    def tie_break(self, combatant: Combatant) -> int:
        return combatant.figures.player

    def usual_defense(self, state: Encounter, combatant: Combatant) -> tuple[Reason, ...]:
        return remembered_modification(state, combatant, "speed")

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:
        follow_conditions(transaction, combatant)

    def attack(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        """An enemy's attack is a defense roll. The players also roll for the attacks of their allies."""
        attacker, target = attempt.attacker, attempt.target
        assert attacker is not None
        on_player = target is not None and target.figures.player
        if attacker.figures.player or (attacker.side == "party" and not on_player):
            return self._attack_roll(transaction, attempt, attacker)
        return self._defense_roll(transaction, attempt, attacker)

    def _attack_roll(self, transaction: Transaction, attempt: Attempt, attacker: Combatant) -> AttackRolled:
        """An area is one roll, which is paid for once, however many it catches."""
        action, options, given = attempt.action, attempt.options, transaction.given
        attempt = _as_defended(transaction, attempt, "intellect" if _is_mental(attempt) else action.skill or "speed")
        effort_key = ruled_key(given.roll_effort, attempt.key, attempt.area_key)
        levels = levels_to_ease(transaction, attacker, effort_key, options.ease_effort)
        on_damage = within(options.damage_effort, "Effort", 0, MOST_LEVELS)
        reasons = attempt.reasons + eased_by(levels)
        typed_as = ruled_key(given.totals, attempt.key, attempt.area_key)
        roll = roll_d20(transaction, attempt.area_key or attempt.key, "attack", 0, from_list=True, typed_as=typed_as)
        verdict = struck_by(transaction, attempt, roll.natural + _points(reasons))
        bought = earned = 0
        if attacker.figures.player and given.verdicts.get(attempt.key, verdict != "miss"):
            bought, earned = _effort_damage(attempt, on_damage), earned_damage(transaction, attempt, roll.natural)
        if not attempt.area_key or _is_first(transaction, attempt.area_key):
            pool = (
                named_pool(options.effort_pool)
                if options.effort_pool
                else pool_for(attacker, action, is_melee=attempt.is_melee)
            )
            spend_effort(
                transaction, attacker, pool, levels + on_damage, roll.natural, transaction.owed.pop(attacker.id, 0)
            )
        offer_intrusion(transaction, roll.natural, attempt.target)
        return AttackRolled(
            attempt.key,
            self.system,
            attacker.id,
            attempt.target.id if attempt.target else None,
            verdict,
            attempt.part,
            roll.keys,
            roll.faces,
            total=roll.natural,
            against=None if attempt.defense is None else max(0, attempt.defense - _points(reasons)),
            reasons=reasons,
            defense_reasons=attempt.defense_reasons,
            extra_points=bought + earned,
            effort_points=bought,
            points_on_miss=_points_on_miss(attempt, on_damage) if attacker.figures.player else 0,
        )

    def _defense_roll(self, transaction: Transaction, attempt: Attempt, attacker: Combatant) -> AttackRolled:
        target, number, pool = attempt.target, attacker.figures.body.defense, attempt.action.skill or "speed"
        typed = attempt.options.ease_effort if target and target.figures.player else 0
        levels = levels_to_ease(transaction, target, attempt.key, typed) if target else 0
        defense_reasons = attempt.defense_reasons + _skill(target, pool) + eased_by(levels)
        if number is not None:
            number = max(0, number + _points(attempt.reasons) - bonus_of(defense_reasons))
        unrolled = AttackRolled(
            attempt.key,
            self.system,
            attacker.id,
            target.id if target else None,
            "hit",
            attempt.part,
            against=number,
            reasons=attempt.reasons,
            defense_reasons=defense_reasons,
            defends=pool,
        )
        if target is None or number is None or any(each.kind == "fails" for each in defense_reasons):
            return unrolled
        roll = roll_d20(transaction, attempt.key, "save", 0, from_list=False)
        spend_effort(transaction, target, pool, levels, roll.natural)
        _after_defense(transaction, target, roll.natural, number, attacker)
        verdict = "miss" if roll.natural >= number else "hit"
        return replace(unrolled, verdict=verdict, dice_keys=roll.keys, faces=roll.faces, total=roll.natural)

    def judge(self, transaction: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
        """The roll is the player's own: a defense if an enemy attacks a character, and otherwise an attack."""
        target, typed = attempt.target, attempt.typed
        assert target is not None and typed is not None
        steps = within(typed.eased, "The steps", -_MOST_STEPS, _MOST_STEPS)
        eased = (Reason("", amount=CYPHER_STEP * steps),) if steps else ()
        attacker = attempt.attacker or transaction.state.acting
        pool = "intellect" if _is_mental(attempt) else "speed"
        if not (target.figures.player and attacker and (number := attacker.figures.body.defense) is not None):
            return self._judge_attack(transaction, _as_defended(transaction, attempt, pool), roll, eased)
        levels = levels_to_ease(transaction, target, TYPED_ROLL, typed.ease_effort)
        reasons = attempt.defense_reasons + _skill(target, pool) + eased + eased_by(levels)
        number = max(0, number + _points(attempt.reasons) - bonus_of(reasons))
        spend_effort(transaction, target, pool, levels, roll)
        _after_defense(transaction, target, roll, number, attacker)
        return AttackRolled(
            attempt.key,
            self.system,
            attacker.id,
            target.id,
            "miss" if roll >= number else "hit",
            total=roll,
            against=number,
            reasons=attempt.reasons,
            defense_reasons=reasons,
            defends=pool,
        )

    def _judge_attack(
        self, transaction: Transaction, attempt: Attempt, roll: int, reasons: tuple[Reason, ...]
    ) -> AttackRolled:
        target = attempt.target
        assert target is not None
        to_ease, on_damage = _pay_for_typed(transaction, attempt, roll)
        reasons = attempt.reasons + reasons + eased_by(to_ease)
        judged = super().judge(transaction, attempt, roll + _points(reasons))
        offer_intrusion(transaction, roll, target)
        bought = earned = 0
        if transaction.given.verdicts.get(attempt.key, judged.lands):
            bought = _effort_damage(attempt, on_damage)
            earned = 0 if target.figures.player else offered_damage(transaction, attempt, roll)
        return replace(
            judged,
            total=roll,
            against=None if attempt.defense is None else max(0, attempt.defense - _points(reasons)),
            reasons=reasons,
            extra_points=bought + earned,
            effort_points=bought,
            points_on_miss=_points_on_miss(attempt, on_damage),
        )

    def declared_hit(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        assert attempt.attacker is not None and attempt.target is not None
        _, on_damage = _pay_for_typed(transaction, attempt, None)
        bought = _effort_damage(attempt, on_damage)
        return AttackRolled(
            attempt.key,
            self.system,
            attempt.attacker.id,
            attempt.target.id,
            "hit",
            attempt.part,
            extra_points=bought,
            effort_points=bought,
            points_on_miss=_points_on_miss(attempt, on_damage),
        )

    def rest(self, transaction: Transaction, target: Combatant, length: RestLength, pool: str) -> None:
        (rests.short_rest if length == "short" else rests.long_rest)(transaction, target, pool)

    def rest_pools(self, combatant: Combatant, length: RestLength) -> tuple[str, ...]:
        return tuple(combatant.stat_pools)

    def rest_allowances(self, combatant: Combatant) -> dict[str, Health]:
        return rests.allowances(combatant)

    def save(self, transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
        """A character makes a defense roll. Anyone else withstands what is below its own level."""
        target, dc = attempt.target, attempt.save.dc
        pool = ABILITY_POOL.get(attempt.save.ability, attempt.save.ability)
        levels = levels_to_ease(transaction, target, attempt.key)
        reasons = attempt.reasons + (() if attempt.is_check else _skill(target, pool)) + eased_by(levels)
        number = max(0, dc - _points(reasons)) if dc else None
        own = target.figures.body.defense
        if not target.figures.player and own is not None and number is not None:
            own += bonus_of(modification_of(transaction, target, pool))
            return SaveRolled(attempt.key, self.system, target.id, pool, own > number, total=own, against=number)
        roll = roll_d20(transaction, attempt.key, attempt.purpose, 0, from_list=attempt.from_list)
        spend_effort(transaction, target, pool, levels, roll.natural)
        _after_defense(transaction, target, roll.natural, number or 0)
        return SaveRolled(
            attempt.key,
            self.system,
            target.id,
            pool,
            None if number is None else roll.natural >= number,
            roll.keys,
            roll.faces,
            total=roll.natural,
            against=number,
            is_check=attempt.is_check,
            reasons=reasons,
        )


def _pay_for_typed(transaction: Transaction, attempt: Attempt, roll: int | None) -> tuple[int, int]:
    """The levels of Effort that ease it, and those on its damage. It is paid for once, however many it strikes."""
    attacker, typed = attempt.attacker, attempt.typed
    assert typed is not None
    on_damage = within(typed.damage_effort, "Effort", 0, MOST_LEVELS)
    if attacker is None:
        return 0, on_damage
    to_ease = levels_to_ease(transaction, attacker, TYPED_ROLL, typed.ease_effort)
    if _is_first(transaction, TYPED_ROLL):
        usual = "intellect" if _is_mental(attempt) else attacker.figures.effort_pool or "might"
        pool = named_pool(typed.effort_pool or usual)
        spend_effort(transaction, attacker, pool, to_ease + on_damage, roll, typed.cost)
    return to_ease, on_damage


def _points(reasons: tuple[Reason, ...]) -> int:
    return bonus_of(reasons) + CYPHER_STEP * net_edge(reasons)


def _skill(defender: Combatant | None, pool: str) -> tuple[Reason, ...]:
    steps = defender.figures.defense_steps.get(pool) if defender else 0
    return (Reason("Skill", amount=CYPHER_STEP * steps),) if steps else ()


def _effort_damage(attempt: Attempt, levels: int) -> int:
    return levels * (AREA_DAMAGE_PER_LEVEL if attempt.area_key else DAMAGE_PER_LEVEL)


def _is_first(transaction: Transaction, key: str) -> bool:
    return transaction.next_key(f"effort:{key}").endswith(":1")


def _points_on_miss(attempt: Attempt, levels: int) -> int:
    return AREA_DAMAGE_ON_A_MISS if levels and attempt.area_key else 0


def _is_mental(attempt: Attempt) -> bool:
    """Whether it deals Intellect damage."""
    if attempt.typed:
        return "intellect" in (attempt.typed.stat_pool.casefold(), *attempt.typed.damage)
    return any(kind == "intellect" for _, kind in attempt.action.damage)


def _as_defended(transaction: Transaction, attempt: Attempt, pool: str) -> Attempt:
    """With the target's defense for that Pool, where its Modifications give one."""
    reasons = modification_of(transaction, attempt.target, pool) if attempt.target else ()
    if not reasons or attempt.defense is None:
        return attempt
    return replace(
        attempt,
        defense=attempt.defense + bonus_of(reasons),
        body_defense=(attempt.body_defense or 0) + bonus_of(reasons),
        defense_reasons=attempt.defense_reasons + reasons,
    )


def _after_defense(
    transaction: Transaction, defender: Combatant, natural: int, number: int, attacker: Combatant | None = None
) -> None:
    if attacker or defender.figures.player:
        offer_intrusion(transaction, natural, attacker)
    if natural >= number:
        offer_effect(transaction, natural, defender)
