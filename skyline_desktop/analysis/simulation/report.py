"""A playtest as JSON and as plain text."""

from typing import Any

from skyline_desktop.analysis.odds.report import text_table
from skyline_desktop.analysis.odds.wording import chance_text, mean_text
from skyline_desktop.analysis.simulation import wording
from skyline_desktop.analysis.simulation.budget import budget_of
from skyline_desktop.analysis.simulation.lineup import Lineup
from skyline_desktop.analysis.simulation.parts import PartValues
from skyline_desktop.analysis.simulation.playtest import Report

_FIGURES = ("party_wins", "unfinished", "someone_drops", "someone_dies", "rounds", "damage_taken")
_MOST_HARMS = 8


def playtest_json(lineup: Lineup, report: Report, parts: PartValues | None) -> dict[str, Any]:
    budget = budget_of(lineup.state)
    found: dict[str, Any] = {"verdict": wording.verdict(report), "trials": report.trials, "seed": report.playtest.seed}
    found |= {name: getattr(report, name)._asdict() for name in _FIGURES}
    found["combatants"] = {
        fate.name: {"side": fate.side, "down": fate.down._asdict(), "dead": fate.dead._asdict()}
        for fate in report.fates
    }
    found["damage"] = [harm._asdict() | {"damage": harm.damage._asdict()} for harm in report.harms]
    if parts:
        found["parts"] = [
            way._asdict() | {"saved": way.saved._asdict(), "party_wins": way.party_wins._asdict()} for way in parts.ways
        ]
    found["budget"] = budget and budget._asdict() | {"difficulty": budget.difficulty}
    found["left_out"] = wording.left_out(lineup)
    return found


def playtest_text(lineup: Lineup, report: Report, parts: PartValues | None) -> str:
    lines = [wording.headline(report), wording.summary(report), wording.trials_note(report, lineup)]
    if budget := budget_of(lineup.state):
        lines.append(wording.budget_text(budget))
    fates = sorted(report.fates, key=lambda fate: fate.side != "party")
    rows = [(fate.name, chance_text(fate.down), chance_text(fate.dead) if fate.dead.value else "–") for fate in fates]
    lines += ["", *text_table(("Who falls", "Drops", "Dies"), rows)]
    for side, head in (("party", "Damage to the party"), ("enemies", "Damage to the enemies")):
        harms = [(wording.harm_title(each), mean_text(each.damage)) for each in report.harms if each.to == side]
        lines += ["", *text_table((head, "A fight"), harms[:_MOST_HARMS])] if harms else []
    if parts:
        ways = [
            (wording.way_title(way, parts), mean_text(way.saved), chance_text(way.party_wins)) for way in parts.ways
        ]
        lines += ["", *text_table(("Take first", "Damage saved", "Wins"), ways), wording.parts_note(parts)]
    lines += ["", "Left out", *(f"- {note}" for note in wording.left_out(lineup)), ""]
    return "\n".join(lines)
