"""In the Cypher System the players make every roll, against three times a level."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt, Game, SaveAttempt, bonus_of, net_edge, roll_d20, struck_by
from skyline_desktop.engine.games.cypher import rests
from skyline_desktop.engine.games.cypher.conditions import CONDITIONS
from skyline_desktop.engine.games.cypher.effort import (
    AREA_DAMAGE_PER_LEVEL,
    DAMAGE_PER_LEVEL,
    MOST_LEVELS,
    is_impaired,
    levels_to_ease,
    spend_effort,
)
from skyline_desktop.engine.model.commands import TYPED_ROLL, Hit
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled, Tick
from skyline_desktop.engine.model.state import Combatant, RestLength
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.vocabulary import ABILITY_POOL, CYPHER_STEP, STAT_POOLS, Document

_FIRST_SPECIAL_ROLL = 17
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
    level_word = "Tier"
    settable = ("armor",)
    checks_are_saves = True
    bonus_unit = CYPHER_STEP
    abilities = STAT_POOLS

    def save_text(self, save: SaveFigures) -> str:
        return f"{ABILITY_POOL.get(save.ability, save.ability).capitalize()} defense against {save.dc}"

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        return dict.fromkeys(self.abilities, 0)

    def target_rolls_against(self, attacker: Combatant) -> bool:
        return not attacker.figures.player and attacker.side != "party"

    def most_effort(self, combatant: Combatant) -> int:
        return (combatant.figures.effort or MOST_LEVELS) if combatant.figures.player else 0

    def plain_figures(self, hp: int | None, armor_class: int | None) -> Document:
        return {"cypher": {"health": hp}}

    def initiative_bonus(self, own_bonus: int) -> int:
        return 0

    def fixed_initiative(self, combatant: Combatant) -> int | None:
        level = combatant.figures.level
        return None if level is None or combatant.figures.player else CYPHER_STEP * level

    def tie_break(self, combatant: Combatant) -> int:
        return combatant.figures.player

    def attack(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        """An enemy's attack is a defense roll. The players also roll for the attacks of their allies."""
        attacker, target = attempt.attacker, attempt.target
        assert attacker is not None
        on_player = target is not None and target.figures.player
        if attacker.figures.player or (attacker.side == "party" and not on_player):
            return self._attack_roll(transaction, attempt, attacker)
        return self._defense_roll(transaction, attempt, attacker)

    def _attack_roll(self, transaction: Transaction, attempt: Attempt, attacker: Combatant) -> AttackRolled:
        levels = levels_to_ease(transaction, attacker, attempt.key)
        on_damage = within(attempt.options.damage_effort, "Effort", 0, MOST_LEVELS)
        reasons = attempt.reasons + _effort(levels)
        roll = roll_d20(transaction, attempt.key, "attack", 0, from_list=True)
        verdict = struck_by(transaction, attempt, roll.natural + _points(reasons))
        extra = 0
        if attacker.figures.player and verdict != "miss":
            extra = _effort_damage(attempt, on_damage) + _special_damage(transaction, attempt, roll.natural)
        # An area's Effort on damage is paid for once, however many it catches.
        is_paid = attempt.area_key and not _is_first(transaction, attempt.area_key)
        paid_for = levels if is_paid else levels + on_damage
        spend_effort(transaction, attacker, "might" if attempt.is_melee else "speed", paid_for, roll.natural)
        _offer_intrusion(transaction, roll.natural, attempt.target)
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
            extra_points=extra,
        )

    def _defense_roll(self, transaction: Transaction, attempt: Attempt, attacker: Combatant) -> AttackRolled:
        target, number, pool = attempt.target, attacker.figures.body.defense, attempt.action.skill or "speed"
        levels = levels_to_ease(transaction, target, attempt.key) if target else 0
        defense_reasons = attempt.defense_reasons + _effort(levels)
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
        _offer_intrusion(transaction, roll.natural, attacker)
        verdict = "miss" if roll.natural >= number else "hit"
        return replace(unrolled, verdict=verdict, dice_keys=roll.keys, faces=roll.faces, total=roll.natural)

    def judge(self, transaction: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
        """The roll is the player's own: a defense if an enemy attacks a character, and otherwise an attack."""
        target, typed = attempt.target, attempt.typed
        assert target is not None and typed is not None
        steps = within(typed.eased, "The steps", -_MOST_STEPS, _MOST_STEPS)
        eased = (Reason("", amount=CYPHER_STEP * steps),) if steps else ()
        attacker = attempt.attacker or transaction.state.acting
        if not (target.figures.player and attacker and (number := attacker.figures.body.defense) is not None):
            return self._judge_attack(transaction, attempt, typed, roll, eased)
        levels = levels_to_ease(transaction, target, TYPED_ROLL)
        reasons = attempt.defense_reasons + eased + _effort(levels)
        number = max(0, number - bonus_of(reasons))
        spend_effort(transaction, target, "speed", levels, roll)
        _offer_intrusion(transaction, roll, attacker)
        return AttackRolled(
            attempt.key,
            self.system,
            attacker.id,
            target.id,
            "miss" if roll >= number else "hit",
            total=roll,
            against=number,
            defense_reasons=reasons,
            defends="speed",
        )

    def _judge_attack(
        self, transaction: Transaction, attempt: Attempt, typed: Hit, roll: int, reasons: tuple[Reason, ...]
    ) -> AttackRolled:
        """The extra damage of a high roll is only offered, as the player may have counted it."""
        attacker, target = attempt.attacker, attempt.target
        assert target is not None
        on_damage = within(typed.damage_effort, "Effort", 0, MOST_LEVELS)
        if attacker:
            levels = levels_to_ease(transaction, attacker, TYPED_ROLL)
            reasons += _effort(levels)
            # One roll is paid for once, however many it is judged against.
            if _is_first(transaction, TYPED_ROLL):
                spend_effort(transaction, attacker, typed.stat_pool, levels + on_damage, roll)
        judged = super().judge(transaction, attempt, roll + bonus_of(reasons))
        _offer_intrusion(transaction, roll, target)
        points = _extra_points(attacker, roll) if judged.lands and not target.figures.player else 0
        if points and not transaction.ask(
            Tick(f"extra:{attempt.key}", "extra_damage", False, target.id, number=points)
        ):
            points = 0
        if judged.lands:
            points += _effort_damage(attempt, on_damage)
        against = None if attempt.defense is None else max(0, attempt.defense - bonus_of(reasons))
        return replace(judged, total=roll, against=against, reasons=reasons, extra_points=points)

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
        reasons = attempt.reasons + _effort(levels)
        number = max(0, dc - _points(reasons)) if dc else None
        own = target.figures.body.defense
        if not target.figures.player and own is not None and number is not None:
            return SaveRolled(attempt.key, self.system, target.id, pool, own > number, total=own, against=number)
        roll = roll_d20(transaction, attempt.key, attempt.purpose, 0, from_list=attempt.from_list)
        spend_effort(transaction, target, pool, levels, roll.natural)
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


def _points(reasons: tuple[Reason, ...]) -> int:
    return bonus_of(reasons) + CYPHER_STEP * net_edge(reasons)


def _effort(levels: int) -> tuple[Reason, ...]:
    return (Reason("Effort", amount=CYPHER_STEP * levels),) if levels else ()


def _effort_damage(attempt: Attempt, levels: int) -> int:
    return levels * (AREA_DAMAGE_PER_LEVEL if attempt.area_key else DAMAGE_PER_LEVEL)


def _is_first(transaction: Transaction, key: str) -> bool:
    return transaction.next_key(f"effort:{key}").endswith(":1")


def _extra_points(attacker: Combatant | None, natural: int) -> int:
    """17 is +1 and 20 is +4. While impaired, all four are +1."""
    if not _FIRST_SPECIAL_ROLL <= natural <= 20:
        return 0
    return 1 if attacker and is_impaired(attacker) else natural - _FIRST_SPECIAL_ROLL + 1


def _special_damage(transaction: Transaction, attempt: Attempt, natural: int) -> int:
    """On a 19 or a 20 the player may take a minor or a major effect in its place."""
    points = _extra_points(attempt.attacker, natural)
    if points < 3:
        return points
    kind = "major_effect" if natural == 20 else "minor_effect"
    return 0 if transaction.ask(Tick(f"effect:{attempt.key}", kind, False, number=points)) else points


def _offer_intrusion(transaction: Transaction, natural: int, creature: Combatant | None) -> None:
    if natural == 1 and creature:
        side = creature.template.document.get("cypher")
        text = side.get("intrusion") if isinstance(side, dict) else None
        transaction.remind("intrusion", creature, *([text] if isinstance(text, str) else []))
