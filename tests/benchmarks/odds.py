"""The speed of the odds. Each function returns seconds. Run it with ``python -m tests.benchmarks.odds``."""

import time

from skyline_desktop.analysis.odds.aiming import Study
from skyline_desktop.analysis.odds.attack import ordinary_attack
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.analysis.odds.plans import Duels
from skyline_desktop.analysis.odds.question import Question, alone, odds_of
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.engine.model.commands import Add
from skyline_desktop.engine.queries import find_part
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.reading.documents import read_document
from tests.analysis.subjects import bundled, first, played, solo

SCRAPPER = BESTIARY / "scrapper.machine.json"


def scrapper_duels(duels=10_000):
    """By the plan with the most states, Power Cell first, with no transition remembered at the start."""
    target = spawn(read_document(SCRAPPER))
    started = time.perf_counter()
    study = Study(alone(target), target, ordinary_attack(target.figures))
    plan = finish(Duels(study, find_part(target, "Power Cell"), seed=0).fight(duels))
    seconds = time.perf_counter() - started
    assert plan.trials == duels
    return seconds


def _whole_question(state, chain):
    target = first(state)
    started = time.perf_counter()
    odds_of(Question(state, target, ordinary_attack(target.figures), chain))
    return time.perf_counter() - started


def ten_modules():
    return _whole_question(solo(bundled("siege-colossus"), "ep2"), chain=False)


def herd(size=50):
    """Grazers shoulder to shoulder, whose canisters all chain."""
    return _whole_question(played(Add(block=bundled("grazer"), count=size, at=(0, 0))), chain=True)


def first_figures():
    """From handing the Scrapper to an open panel until its whole table of aims is painted.

    The first call in a process includes importing icepool and the stat block models.
    """
    from PySide6.QtWidgets import QApplication

    from skyline_desktop.ui.odds.panel import OddsPanel

    app = QApplication.instance() or QApplication([])
    document, panel = read_document(SCRAPPER), OddsPanel()
    panel.resize(480, 600)
    panel.show()
    app.processEvents()
    table = panel.sections["aims"].table
    started = time.perf_counter()
    panel.show_block(document, "5e", None)
    while panel.busy and len(table.rows) < len(document["components"]):
        app.processEvents()
    table.repaint()
    seconds = time.perf_counter() - started
    panel.stop()
    panel.close()
    assert len(table.rows) == len(document["components"])
    return seconds


if __name__ == "__main__":
    print(f"First figures in the panel: {first_figures() * 1000:.0f} ms (target 200)")
    print(f"10,000 Scrapper duels: {scrapper_duels() * 1000:.0f} ms (target 2,000)")
    print(f"A flexbot of ten modules: {ten_modules() * 1000:.0f} ms (target 1,600)")
    print(f"Herds of 50 and 500: {herd() * 1000:.0f} and {herd(500) * 1000:.0f} ms (targets 1,000 and 10,000)")
