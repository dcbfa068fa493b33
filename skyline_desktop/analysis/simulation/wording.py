"""A playtest in words, the same in the window and on the command line."""

from skyline_desktop import limits
from skyline_desktop.analysis.odds.wording import chance_text, mean_text, percent
from skyline_desktop.analysis.simulation.budget import Budget
from skyline_desktop.analysis.simulation.lineup import Lineup
from skyline_desktop.analysis.simulation.parts import PartValue, PartValues
from skyline_desktop.analysis.simulation.playtest import Harm, Report
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.vocabulary import System

_MOST_NAMED = 8
_NOT_PLAYED: dict[System, str] = {
    "5e": "opportunity attacks, and spells that are only listed",
    "cypher": "cyphers, recovery rolls, GM intrusions and Effort on defense",
    "ep2": "pools, hacking, full auto and flexbots that split",
}


def verdict(report: Report) -> str:
    wins = report.party_wins.value
    if report.unfinished.value >= 0.5:
        return "Stalemate"
    if wins < 0.25:
        return "Hopeless"
    if wins < 0.8 or report.someone_dies.value >= 0.25:
        return "Deadly"
    if wins < 0.95 or report.someone_drops.value >= 0.5:
        return "Hard"
    is_felt = report.someone_drops.value >= 0.1 or 4 * report.damage_taken.value >= report.party_health
    return "Costly" if is_felt else "Easy"


def headline(report: Report) -> str:
    return f"{verdict(report)}: party wins {chance_text(report.party_wins)}"


def in_brief(report: Report, lineup: Lineup, budget: Budget | None) -> tuple[str, str]:
    """Two short lines to follow the verdict."""
    wins = f"{lineup.party} win" if lineup.is_stock else "party wins"
    if lineup.has_unarmed_enemy:
        aside = "An enemy has no attack on record"
    elif budget:
        aside = f"By the book: {budget.difficulty}, {budget.xp:,} XP"
    else:
        aside = f"About {report.rounds.value:.1f} rounds"
    return f"{wins} {percent(report.party_wins.value)}", aside


def summary(report: Report) -> str:
    said = (
        f"Someone drops in {chance_text(report.someone_drops)} of fights, and dies in "
        f"{chance_text(report.someone_dies)}. It lasts {mean_text(report.rounds)} rounds, and the party takes "
        f"{mean_text(report.damage_taken)} damage, with {report.party_health:,} health."
    )
    if report.unfinished.value:
        said += f" {percent(report.unfinished.value)} of fights had not ended after {limits.PLAYTEST_ROUNDS} rounds."
    return said


def trials_note(report: Report, lineup: Lineup) -> str:
    party = f"a stock party of {lineup.party}" if lineup.is_stock else lineup.party
    return f"{report.trials:,} fights with {party}; ± is the 95% margin."


def budget_text(budget: Budget) -> str:
    return (
        f"{budget.xp:,} XP: {budget.difficulty} by 5E's budget "
        f"(low {budget.low:,}, moderate {budget.moderate:,}, high {budget.high:,})"
    )


def harm_title(harm: Harm) -> str:
    return f"{harm.source}: {harm.action}" if harm.source else harm.action.capitalize()


def way_title(way: PartValue, values: PartValues) -> str:
    if not way.owner:
        return "Aiming well"
    owners = {each.owner for each in values.ways if each.owner}
    return f"{way.part} ({way.owner})" if len(owners) > 1 else way.part


def parts_note(values: PartValues) -> str:
    return (
        f"Against the Body only, which wins {chance_text(values.party_wins)} and costs "
        f"{mean_text(values.damage_taken)} damage. {values.trials:,} fights each."
    )


def left_out(lineup: Lineup) -> list[str]:
    """What the figures take no account of."""
    state = lineup.state
    ground = "There is no map, so everyone is in reach, and an explosion catches only its own group."
    if any(each.at for each in state.combatants.values()):
        ground = "The map is open ground, with no walls, cover or flight."
    notes = [
        *lineup.notes,
        f"Nobody flees, hides, tears off parts or is surprised. Not played: {_NOT_PLAYED[state.system]}.",
        ground,
        "Each uses its strongest action that is ready, so the weaker ones, and cunning, count for nothing.",
    ]
    if worded := _only_words(state):
        more = f", and {len(worded) - _MOST_NAMED} more" if len(worded) > _MOST_NAMED else ""
        shown = ", ".join(worded[:_MOST_NAMED]) if more else listing(worded)
        notes.append(f"Rules that are only words do nothing: {shown}{more}.")
    return notes


def _only_words(state: Encounter) -> list[str]:
    kinds = {each.figures.title: each.figures for each in state.combatants.values() if each.side != "neutral"}
    return [f"{title}'s {each.title}" for title, kind in kinds.items() for each in kind.actions if _is_words(each)]


def _is_words(action: ActionFigures) -> bool:
    if action.trigger and action.trigger.kind == "other":
        return True
    return not (action.strikes or action.outcomes or action.modifiers or action.zone or action.trigger)
