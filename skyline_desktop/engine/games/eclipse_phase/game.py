"""Eclipse Phase, as the rules see it."""

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.bodies.flexbot.condition import wake
from skyline_desktop.engine.bodies.flexbot.morph import controller
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt, Game, SaveAttempt
from skyline_desktop.engine.games.eclipse_phase import attacks, checks, reshaping, rests, traits
from skyline_desktop.engine.games.eclipse_phase.conditions import CONDITIONS
from skyline_desktop.engine.games.eclipse_phase.skill_tests import skill_of
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled
from skyline_desktop.engine.model.state import Clock, Combatant, Prompt, RestLength, has_effect
from skyline_desktop.statblocks.figures.abilities import ActionFigures, OutcomeFigures, SaveFigures
from skyline_desktop.statblocks.vocabulary import APTITUDES, EP2_SKILL_APTITUDE, METERS_IN_A_FOOT, meters_of


class EclipsePhase(Game):
    system = "ep2"
    near_miss_word = "hits the morph"
    conditions = CONDITIONS
    rests = {"short": "Short recharge", "long": "Long recharge"}
    defense_word = "Fray"
    save_word = "Check"
    initiative_die = Dice(((1, 6),))
    expects_own_figures = False
    checks_are_saves = True
    saves_word = "succeeds"
    bonus_action_word = "quick action"
    defends_against_areas = True
    abilities = tuple(APTITUDES)

    def distance(self, feet: int) -> str:
        return f"{meters_of(feet)} m"

    def length(self, feet: float) -> str:
        return f"{round(feet * METERS_IN_A_FOOT, 1):,g} m"

    def ability_word(self, ability: str) -> str:
        return ability.upper() if ability in APTITUDES else ability.title()

    def save_text(self, save: SaveFigures) -> str:
        return f"{self.ability_word(checks.OTHER_GAMES_ABILITIES.get(save.ability, save.ability))} Check"

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        ego = controller(combatant)
        names = (*APTITUDES, *EP2_SKILL_APTITUDE, *(ego.skills if ego else ()))
        return {name: rating for name in names if (rating := skill_of(combatant, name)) is not None}

    def area_key(self, attempt: Attempt) -> str:
        return attacks.roll_key(attempt)

    def attack(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        return attacks.attack(transaction, attempt)

    def judge(self, transaction: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
        return attacks.judge(transaction, attempt, roll)

    def can_dodge(self, attempt: Attempt) -> bool:
        return attacks.can_dodge(attempt)

    def dodge(self, transaction: Transaction, attempt: Attempt) -> SaveRolled | None:
        return attacks.dodge(transaction, attempt)

    def earned_damage(
        self, transaction: Transaction, key: str, damage: Amounts, attack: AttackRolled, *, average: bool = False
    ) -> Amounts:
        return attacks.earned_damage(transaction, key, damage, attack, average=average)

    def trait_outcomes(self, action: ActionFigures, target: Combatant) -> list[OutcomeFigures]:
        return traits.outcomes_of(action.traits, target)

    def initiative_hindrance(self, combatant: Combatant, clock: Clock) -> int:
        return 3 if has_effect(combatant, "deafened", clock) else 0

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:
        reshaping.keep_up(transaction, combatant)
        checks.keep_bleeding(transaction, transaction.combatants[combatant.id])

    def save(self, transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
        return checks.check(transaction, attempt)

    def answer(self, transaction: Transaction, target: Combatant, prompt: Prompt, reasons: tuple[Reason, ...]) -> None:
        checks.answer(transaction, target, prompt, reasons)

    def rest(self, transaction: Transaction, target: Combatant, length: RestLength, pool: str) -> None:
        wake(transaction, target)
        target = transaction.combatants[target.id]
        if length == "short":
            rests.short_rest(transaction, target, pool)
        else:
            rests.long_rest(transaction, target)

    def rest_pools(self, combatant: Combatant, length: RestLength) -> tuple[str, ...]:
        return rests.pool_names(combatant) if length == "short" else ()

    def rest_allowances(self, combatant: Combatant) -> dict[str, Health]:
        return rests.allowances(combatant)
