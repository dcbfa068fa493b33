"""Tests, and the checks that wounds and modules call for."""

from msgspec.structs import replace

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.bodies.flexbot.condition import afflict
from skyline_desktop.engine.bodies.flexbot.morph import controller, is_biomorph
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt, Game, SaveAttempt, bonus_of, net_edge
from skyline_desktop.engine.games.eclipse_phase import attacks, rests
from skyline_desktop.engine.games.eclipse_phase.conditions import CONDITIONS
from skyline_desktop.engine.games.eclipse_phase.skill_tests import D100, judge_test, skill_of
from skyline_desktop.engine.model.events import AttackRolled, SaveRolled
from skyline_desktop.engine.model.state import Combatant, Prompt, RestLength
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.vocabulary import APTITUDES, EP2_SKILL_APTITUDE, METERS_IN_A_FOOT, meters_of

_OTHER_GAMES_ABILITIES = {
    "str": "som", "con": "som", "might": "som", "dex": "ref", "speed": "ref",
    "wis": "wil", "cha": "wil", "intellect": "wil",
}  # fmt: skip


_NO_SAVE = SaveFigures("", 0)


class EclipsePhase(Game):
    system = "ep2"
    conditions = CONDITIONS
    rests = {"short": "Short recharge", "long": "Long recharge"}
    defense_word = "Fray"
    save_word = "Check"
    initiative_die = Dice(((1, 6),))
    expects_own_figures = False
    abilities = tuple(APTITUDES)

    def distance(self, feet: int) -> str:
        return f"{meters_of(feet)} m"

    def length(self, feet: float) -> str:
        return f"{round(feet * METERS_IN_A_FOOT, 1):,g} m"

    def ability_word(self, ability: str) -> str:
        return ability.upper() if ability in APTITUDES else ability.title()

    def save_text(self, save: SaveFigures) -> str:
        return f"{self.ability_word(_OTHER_GAMES_ABILITIES.get(save.ability, save.ability))} Check"

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        ego = controller(combatant)
        names = (*APTITUDES, *EP2_SKILL_APTITUDE, *(ego.skills if ego else ()))
        return {name: rating for name in names if (rating := skill_of(combatant, name)) is not None}

    def area_key(self, attempt: Attempt) -> str:
        return attacks.roll_key(attempt)

    def attack(self, step: Transaction, attempt: Attempt) -> AttackRolled:
        return attacks.attack(step, attempt)

    def judge(self, step: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
        return attacks.judge(step, attempt, roll)

    def earned_damage(self, step: Transaction, key: str, damage: Amounts, attack: AttackRolled) -> Amounts:
        return attacks.earned_damage(step, key, damage, attack)

    def rest(self, step: Transaction, target: Combatant, length: RestLength) -> None:
        (rests.short_rest if length == "short" else rests.long_rest)(step, target)

    def rest_allowances(self, combatant: Combatant) -> dict[str, Health]:
        return rests.allowances(combatant)

    def save(self, step: Transaction, attempt: SaveAttempt) -> SaveRolled:
        """An aptitude check or a skill test. A DC plays no part in it."""
        ability, reasons = attempt.save.ability, attempt.reasons
        # INT is Intuition when the GM asks for it, and a mental save when a stat block does.
        ability = (
            "wil" if ability == "int" and attempt.purpose == "save" else _OTHER_GAMES_ABILITIES.get(ability, ability)
        )
        rating = skill_of(attempt.target, ability)
        if rating is not None:
            rating += bonus_of(reasons) + attacks.EDGE_POINTS * net_edge(reasons)
        return replace(self._test(step, attempt, rating), ability=ability)

    def answer(self, step: Transaction, target: Combatant, prompt: Prompt) -> None:
        rolled = self._test(
            step, SaveAttempt("check", target, _NO_SAVE, purpose="check", from_list=True), prompt.target
        )
        passed = rolled.passed
        if prompt.ego and prompt.target is not None and rolled.total is not None:
            passed = rolled.total > prompt.target
        passed = step.given.verdicts.get("check", passed)
        step.events.append(replace(rolled, passed=passed, about=prompt.title))
        fates = {
            "knockdown": "prone",
            "offline": "unconscious" if is_biomorph(target) else "offline",
            "rider_offline": f"{prompt.ego} offline",
            "rider_lost": f"{prompt.ego} lost",
        }
        if passed is False and prompt.kind in fates:
            afflict(step, target, fates[prompt.kind])

    def _test(self, step: Transaction, attempt: SaveAttempt, rating: int | None) -> SaveRolled:
        key = attempt.key
        roll = step.face(key, attempt.purpose, D100, from_list=attempt.from_list)
        roll = within(step.given.totals.get(key, roll), "The roll", 0, 99)
        return SaveRolled(
            key,
            self.system,
            attempt.target.id,
            "",
            None if rating is None else judge_test(roll, rating).success,
            (key,),
            (roll,),
            total=roll,
            against=rating,
            is_check=attempt.is_check,
            reasons=attempt.reasons,
        )
