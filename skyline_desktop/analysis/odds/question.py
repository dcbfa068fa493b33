"""All the odds of one question, quickest first, for the window and the command line."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from skyline_desktop.analysis.odds.aiming import Aim, Reach, Study
from skyline_desktop.analysis.odds.attack import Attack
from skyline_desktop.analysis.odds.chains import CHAIN_TRIALS, Chain, Commands, aimed_commands, chain_odds
from skyline_desktop.analysis.odds.plans import FIRST_DUELS, Duels, Plan
from skyline_desktop.analysis.odds.transitions import is_down
from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter

_DUELS_AT_A_GO = 500
_NEARLY = 0.99
PLANS_COST = 8_000_000
"""About ten seconds' work. A flexbot of dozens of modules would otherwise take many minutes."""


class Question(NamedTuple):
    state: Encounter
    target: Combatant | None = None
    attack: Attack | None = None
    chain: Hit | Blast | int | bool = False
    """The shot to follow through the encounter; or the position that the attack aims at; or True for the likeliest."""
    plans: bool = True
    trials: int | None = None
    """By default, enough for a margin of about 2% of each plan's mean."""
    seed: int = 0


class Odds(NamedTuple):
    aims: tuple[Aim, ...] = ()
    plans: tuple[Plan, ...] = ()
    chain: Chain | None = None
    chain_aim: str = ""
    """The part that the attack aims at, where the chain is not that of a given shot."""
    done: float = 0.0
    """The share of the trials that have been run. Only the last figures have 1."""
    reaches: tuple[Reach, ...] = ()
    """Only where no roll can hit anything."""

    @property
    def best(self) -> Plan | None:
        """The Body only, unless another plan is quicker by more than the margins allow for."""
        finished = [(mean, plan) for plan in self.plans if (mean := plan.mean)]
        if not finished:
            return None
        (mean, plan), (first_mean, first) = min(finished, key=lambda pair: pair[0].value), finished[0]
        doubt = (mean.margin**2 + first_mean.margin**2) ** 0.5
        return first if first.position == BODY and first_mean.value - mean.value <= doubt else plan


def alone(target: Combatant) -> Encounter:
    return Encounter(target.figures.system, combatants={target.id: target})


def narrowed(question: Question) -> Question:
    """With only the attacker and the target left in it, which is all that aims and plans hang on."""
    state, target, attacker = question.state, question.target, question.attack and question.attack.attacker
    kept = {each.id: each for each in state.combatants.values() if each is target or each.name == attacker}
    return question._replace(state=Encounter(state.system, state.options, combatants=kept, clock=state.clock))


def odds_of(question: Question) -> Odds:
    return deque(filter(None, working_out(question)), maxlen=1)[0]


def working_out(question: Question) -> Iterator[Odds | None]:
    """Yields None between small steps, and the figures so far as they grow."""
    odds, study = Odds(), None
    if question.target and question.attack:
        study = Study(question.state, question.target, question.attack)
        for position in study.positions:
            aim = yield from study.aim(position)
            odds = odds._replace(aims=(*odds.aims, aim))
            # An explosive part can take a while, so what comes before it is shown first.
            if _explodes(study, position + 1):
                yield odds
        if not any(aim.hit or aim.glance for aim in odds.aims):
            odds = odds._replace(reaches=(yield from study.reaches()))
        yield odds
    commands, aimed = _chain_commands(question, study, odds.aims)
    planned = study if study and question.plans and not is_down(study.target) else None
    chain_share = 0.0
    if commands is not None:
        chain_share = 0.5 if planned else 1.0
        trials = question.trials or CHAIN_TRIALS
        for chain in chain_odds(question.state, commands, question.trials, question.seed):
            if chain:
                odds = odds._replace(
                    chain=chain, chain_aim=aimed, done=min(_NEARLY, chain_share * chain.trials / trials)
                )
            yield chain and odds
    if planned:
        for step in _planning(planned, question.trials, question.seed):
            if step:
                odds = odds._replace(plans=step[0], done=min(_NEARLY, chain_share + (1 - chain_share) * step[1]))
            yield step and odds
    yield odds._replace(done=1.0)


def _explodes(study: Study, position: int) -> bool:
    figures = study.target.figures
    if position == BODY:
        return bool(figures.body.explosion)
    return position < len(figures.parts) and bool(figures.parts[position].explosion)


def _chain_commands(question: Question, study: Study | None, aims: tuple[Aim, ...]) -> tuple[Commands | None, str]:
    chain = question.chain
    if isinstance(chain, Hit | Blast):
        return [(chain, Fraction(1))], ""
    if chain is False or study is None:
        return None, ""
    if chain is True:
        explosive = [aim for aim in aims if _explodes(study, aim.position)]
        if not explosive or not question.state.options.components:
            return None, ""
        chain = max(explosive, key=lambda aim: (aim.destroy, aim.hit)).position
    return aimed_commands(study, chain), study.title(chain)


def _planning(study: Study, trials: int | None, seed: int) -> Iterator[tuple[tuple[Plan, ...], float] | None]:
    """A few duels of every plan, and then the rest."""
    duels = {twin: Duels(study, twin, seed) for twin in map(study.first_twin, study.positions)}
    plans: dict[int, Plan] = {}
    budget, cost_before, rationed = inf if trials else PLANS_COST, study.transitions.cost, False

    def to_spend() -> float:
        return budget - (study.transitions.cost - cost_before)

    def so_far() -> tuple[Plan, ...]:
        return tuple(
            plans[twin]._replace(position=position, title=study.title(position), rationed=rationed)
            for position in study.positions
            if (twin := study.first_twin(position)) in plans
        )

    first_share, first_duels = 0.3, min(FIRST_DUELS, trials or FIRST_DUELS)
    for twin, each in duels.items():
        if to_spend() <= 0:
            break
        plans[twin] = yield from each.fight(first_duels, budget / len(duels))
        yield so_far(), first_share * len(plans) / len(duels)
    wanted = {twin: trials or max(first_duels, plan.trials_wanted) for twin, plan in plans.items()}
    for twin in plans:
        while (left := wanted[twin] - plans[twin].trials) and to_spend() > 0:
            plans[twin] = yield from duels[twin].fight(min(left, _DUELS_AT_A_GO), to_spend())
            done = sum(plan.trials for plan in plans.values()) / sum(wanted.values())
            yield so_far(), first_share + (1 - first_share) * done
    if rationed := len(plans) < len(duels) or any(plan.trials < wanted[twin] for twin, plan in plans.items()):
        yield so_far(), 1
