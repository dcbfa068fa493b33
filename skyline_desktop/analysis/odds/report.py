"""Odds as JSON and as plain text."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from skyline_desktop.analysis.odds import wording
from skyline_desktop.analysis.odds.chains import Chain
from skyline_desktop.analysis.odds.plans import Plan, chart_span
from skyline_desktop.analysis.odds.question import Odds, Question
from skyline_desktop.analysis.odds.transitions import health_left
from skyline_desktop.statblocks.reading.documents import path_text
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES

_BARS = " ▁▂▃▄▅▆▇█"
_SPARK_WIDTH = 30
_AIM_FIGURES = ("hit", "glance", "damage", "destroy", "down")


def odds_json(question: Question, odds: Odds, hints: Sequence[Problem]) -> dict[str, Any]:
    target, attack, best = question.target, question.attack, odds.best
    return {
        "target": target and target.name,
        "system": target.figures.system if target else question.state.system,
        "health": target and health_left(target),
        "attack": attack
        and attack._asdict() | {"damage": [{"dice": dice, "type": kind} for dice, kind in attack.damage]},
        "seed": question.seed,
        "aims": [
            {"part": aim.title, "trials": aim.trials, "damage_margin": aim.damage_margin}
            | {name: float(getattr(aim, name)) for name in _AIM_FIGURES}
            | {"exact": None if aim.trials else {name: str(getattr(aim, name)) for name in _AIM_FIGURES}}
            for aim in odds.aims
        ],
        "plans": [
            {
                "part": plan.title,
                "trials": plan.trials,
                "attacks": plan.mean and plan.mean._asdict(),
                "median": plan.within(0.5),
                "nine_in_ten": plan.within(0.9),
                "distribution": {str(attacks): count for attacks, count in plan.counts.items()},
                "unfinished": plan.unfinished,
            }
            for plan in odds.plans
        ],
        "plans_rationed": any(plan.rationed for plan in odds.plans),
        "best": best and best.title,
        "chain": odds.chain and _chain_json(odds.chain, odds.chain_aim),
        "hints": [{"path": path_text(hint.path), "message": hint.message} for hint in hints],
    }


def _chain_json(chain: Chain, aimed: str) -> dict[str, Any]:
    return {
        "aimed_at": aimed or None,
        "trials": chain.trials,
        "explodes": chain.explodes._asdict(),
        "explosions": chain.explosions._asdict(),
        "all_enemies_down": chain.all_down._asdict(),
        "combatants": {
            fate.name: {"player": fate.player, "down": fate.down._asdict(), "damage": fate.damage._asdict()}
            for fate in chain.fates
        },
    }


def odds_text(question: Question, odds: Odds, hints: Sequence[Problem]) -> str:
    lines = []
    if (target := question.target) and question.attack:
        lines += [
            f"{target.name} ({SYSTEM_TITLES[target.figures.system]}, health {health_left(target)})",
            f"Attack: {question.attack}",
            "",
            *text_table(
                ("Where to aim", "Hit", "Damage", "Destroy", "Down"),
                [(aim.title, *wording.aim_cells(aim), wording.percent(aim.down)) for aim in odds.aims],
            ),
            wording.aims_note(odds.aims),
            *filter(None, [wording.already_down(question), wording.out_of_reach(question, odds)]),
            "",
        ]
    if odds.plans:
        longest = chart_span(odds.plans)
        rows = [
            (wording.plan_title(plan), wording.attacks_text(plan), str(plan.within(0.9) or "–"), _spark(plan, longest))
            for plan in odds.plans
        ]
        heads = ("Attacks to down it", "Mean", "9 in 10", f"1 to {longest}")
        lines += [*text_table(heads, rows), wording.duels_note(odds.plans), wording.verdict(odds), ""]
    if chain := odds.chain:
        fates = [(wording.fate_title(fate), *wording.fate_cells(fate)) for fate in chain.fates]
        lines += [
            wording.chain_subject(question, odds),
            *text_table(("Will it chain?", "Down", "Damage"), fates),
            wording.chain_summary(chain),
            wording.chain_note(chain),
            "",
        ]
    if hints:
        lines += ["Balance hints", *(f"- {hint.message}" for hint in hints), ""]
    return "\n".join(lines)


def text_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, cells)) for cells in zip(heads, *rows, strict=True)]
    return [
        "  ".join((name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]))).rstrip()
        for name, *cells in (heads, *rows)
    ]


def _spark(plan: Plan, longest: int) -> str:
    bars = plan.histogram(longest, ceil(longest / _SPARK_WIDTH))
    tallest = max(*bars, *plan.counts.values(), 1)
    return "".join(_BARS[round((len(_BARS) - 1) * bar / tallest)] for bar in bars)
