"""Odds in words and figures, the same in the window and on the command line."""

from fractions import Fraction
from math import ceil, floor

from skyline_desktop import limits
from skyline_desktop.analysis.odds.aiming import Aim
from skyline_desktop.analysis.odds.chains import Chain, Fate
from skyline_desktop.analysis.odds.chance import Estimate, share_of
from skyline_desktop.analysis.odds.plans import Plan
from skyline_desktop.analysis.odds.question import Odds, Question
from skyline_desktop.analysis.odds.transitions import is_down
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.engine.model.state import BODY
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.vocabulary import type_word


def percent(chance: Fraction | float) -> str:
    """Rounding never makes a chance look impossible or certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-12 else f"{float(chance):.0%}"


def chance_text(chance: Estimate) -> str:
    """A sampled chance that is all but impossible or certain can err only one way, so it is given as a bound."""
    value, margin = chance
    if not margin:
        return percent(value)
    if value < 0.01:
        return f"<{ceil(100 * (value + margin))}%"
    if value > 0.99:
        return f">{floor(100 * (value - margin))}%"
    return f"{percent(value)} ±{max(1, round(100 * margin))}"


def mean_text(mean: Estimate) -> str:
    return f"{mean.value:z.1f}" + (f" ±{max(0.1, mean.margin):.1f}" if mean.margin else "")


def aim_cells(aim: Aim) -> tuple[str, str, str]:
    """The chance to hit, the mean damage and the chance to destroy."""
    destroy = share_of(int(aim.destroy * aim.trials), aim.trials) if aim.trials else Estimate(float(aim.destroy))
    return percent(aim.hit), mean_text(Estimate(float(aim.damage), aim.damage_margin)), chance_text(destroy)


def aims_note(aims: tuple[Aim, ...]) -> str:
    if trials := max(aim.trials for aim in aims):
        return f"Exact, but for chains too long to count: ± is the 95% margin of {trials:,} trials."
    return "Exact, with misses and its own explosions."


def aim_story(aim: Aim, body: str) -> str:
    glance = f", and {percent(aim.glance)} to strike the {body} instead" if aim.glance else ""
    return (
        f"{aim.title}: {percent(aim.hit)} to hit{glance}. Mean damage {float(aim.damage):.1f}."
        f" {percent(aim.destroy)} to destroy it, and {percent(aim.down)} to end the fight."
    )


def already_down(question: Question) -> str:
    return f"{question.target.name} is already down." if question.target and is_down(question.target) else ""


def out_of_reach(question: Question, odds: Odds) -> str:
    """Why no roll can hit, and what would make a hit possible."""
    if not odds.reaches or not question.target or not question.attack:
        return ""
    defense_word, needs = game_for(question.target).defense_word, []
    for each in odds.reaches:
        defense = "" if each.defense is None else f" ({defense_word} {each.defense})"
        needs.append(f"The {each.title}{defense} needs {question.attack._replace(bonus=each.bonus).roll_text}.")
    return " ".join(("No roll can hit.", *needs))


def annotations(aims: tuple[Aim, ...]) -> dict[str, str]:
    """A short line for each callout of the diagram. The Body's key is empty."""
    return {
        "" if aim.position == BODY else aim.title: "{} hit · {} dmg".format(*aim_cells(aim))
        + (f" · {percent(aim.destroy)} destroy" if aim.destroy else "")
        for aim in aims
    }


def plan_title(plan: Plan) -> str:
    return f"{plan.title} {'only' if plan.position == BODY else 'first'}"


def attacks_text(plan: Plan) -> str:
    if mean := plan.mean:
        return mean_text(mean)
    return f"{'may pass' if plan.counts else 'over'} {limits.ODDS_ATTACKS}"


def plan_story(plan: Plan) -> str:
    half, most = plan.within(0.5), plan.within(0.9)
    spread = f" Half the duels end within {half}, and nine in ten within {most}." if most else ""
    return f"{plan_title(plan)}: {attacks_text(plan)} attacks.{spread}"


def verdict(odds: Odds) -> str:
    best = odds.best
    if best is None or best.mean is None:
        return f"This attack can't be counted on to down it within {limits.ODDS_ATTACKS} tries." if odds.plans else ""
    said = f"Quickest: {plan_title(best)}, about {best.mean.value:.1f} attacks"
    body = odds.plans[0]
    return said + (f" against {body.mean.value:.1f} at the {body.title}." if body is not best and body.mean else ".")


def duels_note(plans: tuple[Plan, ...]) -> str:
    fewest, most = min(plan.trials for plan in plans), max(plan.trials for plan in plans)
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    note = f"{count} duels a plan; ± is the 95% margin."
    if plans[0].rationed:
        note += " These duels are slow, so there are fewer than usual, and later parts may have no plan."
    return note


def fate_title(fate: Fate) -> str:
    return f"{fate.name} (player)" if fate.player else fate.name


def fate_cells(fate: Fate) -> tuple[str, str]:
    return chance_text(fate.down), mean_text(fate.damage)


def fate_story(fate: Fate) -> str:
    return "{}: {} to go down. Mean damage {}.".format(fate.name, *fate_cells(fate))


def chain_subject(question: Question, odds: Odds) -> str:
    shot = question.chain
    if not isinstance(shot, Hit | Blast):
        return f"One attack aimed at {question.target and question.target.name}'s {odds.chain_aim}, which may miss."
    damage = " + ".join(f"{amount} {type_word(kind, question.state.system)}" for kind, amount in shot.damage.items())
    if isinstance(shot, Blast):
        return f"{damage} to all within {shot.range} ft of {shot.at[0]}, {shot.at[1]}."
    targets = shot.target if isinstance(shot.target, tuple) else (shot.target,)
    whom = listing(each if isinstance(each, str) else question.state.combatants[each.id].name for each in targets)
    return f"{damage} to {whom}" + (f" ({shot.part})." if shot.part else ".")


def chain_summary(chain: Chain) -> str:
    if chain.explodes.value:
        said = f"Something explodes: {chance_text(chain.explodes)}. Mean explosions: {mean_text(chain.explosions)}."
    else:
        said = "Nothing exploded in any trial." if chain.trials else "Nothing explodes."
    return said + (f" Every enemy goes down: {chance_text(chain.all_down)}." if chain.all_down.value else "")


def chain_note(chain: Chain) -> str:
    return f"{chain.trials:,} trials; ± is the 95% margin." if chain.trials else "These figures are exact."
