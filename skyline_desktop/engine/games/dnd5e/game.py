"""Attacks, saves and death saves in 5E."""

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.hit_points.components import pool_status
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import D20, Attempt, Game, SaveAttempt, bonus_of, roll_d20, struck_by
from skyline_desktop.engine.games.dnd5e import exhaustion, rests
from skyline_desktop.engine.games.dnd5e.conditions import CONDITIONS, HINDER_CHECKS
from skyline_desktop.engine.model.events import AttackRolled, DeathSaves, Reason, SaveRolled
from skyline_desktop.engine.model.state import Combatant, Effect, Prompt, RestLength, active_effects
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.vocabulary import ABILITIES, SKILL_ABILITY

_OTHER_GAMES_ABILITIES = {"might": "con", "speed": "dex", "intellect": "wis", "som": "con", "ref": "dex", "wil": "wis"}
_DEATH_SAVE_DC = 10


class Dnd5e(Game):
    system = "5e"
    conditions = CONDITIONS
    rests = {"short": "Short rest", "long": "Long rest"}
    rations_legendary = True
    criticals_double_dice = True
    checks_differ_from_saves = True
    abilities = tuple(ABILITIES)

    def ability_word(self, ability: str) -> str:
        return ABILITIES.get(ability, ability.title())

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        checks = combatant.figures.checks
        skills = {skill: checks.get(skill, checks.get(ability, 0)) for skill, ability in SKILL_ABILITY.items()}
        return skills | checks | {ability: combatant.figures.saves.get(ability, 0) for ability in ABILITIES}

    def tie_break(self, combatant: Combatant) -> int:
        return combatant.figures.dexterity

    def implied_conditions(self, combatant: Combatant) -> tuple[str, ...]:
        is_out_cold = not combatant.hp and combatant.figures.death_saves and combatant.max_hp
        return ("unconscious",) if is_out_cold else ()

    def deepened(self, title: str, effects: tuple[Effect, ...]) -> str:
        return exhaustion.deepened(title, effects)

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:
        exhaustion.take_its_toll(transaction, combatant)

    def concentration_save(self, damage: int) -> SaveFigures:
        return SaveFigures("con", max(10, damage // 2))

    def attack(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        """A natural 20 always hits and is critical, and a natural 1 always misses."""
        reasons, action = attempt.reasons, attempt.action
        if attempt.feet and not attempt.is_melee and action.long_range_feet and attempt.feet > action.range_feet:
            reasons += (Reason("long range", "disadvantage"),)
        bonus = action.to_hit + bonus_of(reasons)
        roll = roll_d20(transaction, attempt.key, "attack", bonus, _edge(reasons), from_list=True)
        verdict = struck_by(transaction, attempt, roll.total)
        if roll.natural in (1, 20):
            verdict = "hit" if roll.natural == 20 else "miss"
        is_critical = roll.natural == 20 or (bool(reasons) and any(each.kind == "critical" for each in reasons))
        return AttackRolled(
            attempt.key,
            self.system,
            attempt.attacker.id if attempt.attacker else None,
            attempt.target.id if attempt.target else None,
            verdict,
            attempt.part,
            roll.keys,
            roll.faces,
            bonus,
            roll.total,
            attempt.defense,
            is_critical and verdict != "miss",
            reasons,
            attempt.defense_reasons,
        )

    def damage_dice(self, dice: Dice, attack: AttackRolled) -> Dice:
        return dice.doubled() if attack.critical else dice

    def rest(self, transaction: Transaction, target: Combatant, length: RestLength, pool: str) -> None:
        (rests.short_rest if length == "short" else rests.long_rest)(transaction, target)

    def rest_allowances(self, combatant: Combatant) -> dict[str, Health]:
        return rests.allowances(combatant)

    def save(self, transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
        """The printed save or skill, or else the ability's modifier."""
        target, reasons, dc = attempt.target, attempt.reasons, attempt.save.dc
        ability = _OTHER_GAMES_ABILITIES.get(attempt.save.ability, attempt.save.ability)
        is_check = attempt.is_check or ability not in ABILITIES
        if is_check:
            checks = target.figures.checks
            own = checks.get(ability, checks.get(SKILL_ABILITY.get(ability, ""), 0))
            titles = (effect.title for effect in active_effects(target, transaction.state.clock))
            reasons += tuple(Reason(title, "disadvantage") for title in titles if title.casefold() in HINDER_CHECKS)
        else:
            own = target.figures.saves.get(ability, 0)
        bonus = own + bonus_of(reasons)
        roll = roll_d20(transaction, attempt.key, attempt.purpose, bonus, _edge(reasons), from_list=attempt.from_list)
        passed = roll.total >= dc if dc else None
        return SaveRolled(
            attempt.key,
            self.system,
            target.id,
            ability,
            passed,
            roll.keys,
            roll.faces,
            bonus,
            roll.total,
            dc or None,
            is_check,
            reasons=reasons,
        )

    def answer(self, transaction: Transaction, target: Combatant, prompt: Prompt, reasons: tuple[Reason, ...]) -> None:
        """A death save. A 20 brings back 1 hit point, and a 1 is two failures."""
        face = transaction.face("check", "save" if "save" in transaction.command.faces else "check", D20)
        roll = within(transaction.given.totals.get("check", face), "The roll", 1, 20)
        passed = transaction.given.verdicts.get("check", roll >= _DEATH_SAVE_DC)
        transaction.events.append(
            SaveRolled(
                "check",
                self.system,
                target.id,
                "",
                passed,
                ("check",),
                (roll,),
                0,
                roll,
                _DEATH_SAVE_DC,
                about=prompt.title,
            )
        )
        successes, failures = target.death_saves
        if passed and roll == 20:
            after = transaction.put(target, hp=1, death_saves=(0, 0))
        elif passed:
            after = transaction.put(target, death_saves=(successes + 1, failures))
        else:
            after = transaction.put(target, death_saves=(successes, min(3, failures + (2 if roll == 1 else 1))))
        transaction.events.append(DeathSaves(target.id, pool_status(after), *after.death_saves))


def _edge(reasons: tuple[Reason, ...]) -> int:
    """Any advantage and any disadvantage cancel."""
    if not reasons:
        return 0
    kinds = {reason.kind for reason in reasons}
    return ("advantage" in kinds) - ("disadvantage" in kinds)
