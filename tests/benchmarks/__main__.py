"""Every figure in docs/performance.md: ``python -m tests.benchmarks [targets] [features]``. It needs a display."""

import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication

from tests.benchmarks import engine, interchange, library, odds, playtest, window

YARDSTICK_OF_THE_TARGETS = 87


def table(*heads):
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)


def shown(milliseconds):
    return f"{milliseconds:,.{1 if milliseconds < 20 else 0}f} ms"


def targets(folder, starts, plays):
    yardstick = starts["yardstick"]
    scale = yardstick / YARDSTICK_OF_THE_TARGETS

    def line(what, figure, target):
        met = "met" if figure <= target * scale else "**missed**"
        print(f"| {what} | {shown(figure)} | {figure / yardstick:.3f} | {shown(target * scale)} | {met} |", flush=True)

    table("What", "Measured", "× yardstick", "Target, scaled", "")
    for name, what in (("first start", "the samples"), ("library", "the library"), ("fight", "a fight of 10")):
        line(f"Start to a painted window, on {what}", starts[name], 305)
    line("Enter to repainted damage, 10 combatants", plays[10]["enter"], 7)
    line("The same, 100 combatants, after 5,000 actions", plays[100]["enter"], 8)
    line("Opening an encounter of 5,000 actions", plays[100]["opening"], 300)
    line("Preview of a chain through 50 Striders", window.chain_preview(folder, ("strider",)), 16)
    line(
        "The same, 50 machines of four kinds",
        window.chain_preview(folder, ("scrapper", "strider", "lancehorn", "charger")),
        16,
    )
    line("The same, 50 Grazers: 200 explosions", window.chain_preview(folder, ("grazer",)), 16)
    editing = window.editing(folder, "thunderjaw")
    line("Editor keystroke to repaint", editing["keystroke"], 8)
    line("Editor keystroke to problems and preview", editing["follow"], 100)
    editing = window.editing(folder, "thunderjaw", ("actions", 7, "outcomes", 0, "effect", "title"))
    line("Keystroke in an ability's sentence to repaint", editing["keystroke"], 8)
    line("The same, to its printed text and problems", editing["follow"], 100)
    library.generate(folder / "large")
    listed = library.listing(folder / "large")
    line("Library of 10,000 blocks listed, with no cache", listed["listed, no cache"], 1000)
    line("The same, with its cache", listed["listed, cached"], 1000)
    line(
        "Search keystroke to repaint, 10,000 blocks", library.search_keystroke(folder / "large")["search keystroke"], 8
    )
    line("First odds painted, imports included", 1000 * window.in_fresh_process(odds.first_figures), 200)
    line("10,000 Scrapper duels", 1000 * odds.scrapper_duels(), 2000)
    line("All the odds of a flexbot of ten modules", 1000 * odds.ten_modules(), 1600)
    line("All the odds of a herd of 50", 1000 * odds.herd(), 1000)
    line("The same, a herd of 500", 1000 * odds.herd(500), 10_000)
    line("First figures of a playtest", 1000 * window.in_fresh_process(playtest.first_verdict), 300)
    line("A key to its repaint during a playtest", window.key_during_playtest(folder)["median"], 8)
    line("1,000 fights of a Thunderjaw and escort", 1000 * playtest.thunderjaw_fights(), 3000)
    line("1,400 fights of four bears against three ogres", 1000 * playtest.bear_fights(1400), 1000)
    print(f"\nMemory with 100 combatants: {window.memory(folder):.0f} MiB (target 130).")


def validating(folder, count):
    home = folder / f"validate-{count}"
    library.generate(home, count)
    return engine.process("-c", engine.SKYLINE, "validate", str(home / "library"))


def features(folder, plays):
    table("What", "Usual", "Ten times that")
    rows = {
        what: (plays[10][name], plays[100][name])
        for name, what in {
            "digit": "A digit to its preview",
            "undo": "Undo",
            "next turn": "Next turn",
            "map step": "A step on the map",
            "switch tabs": "Switching tabs",
            "open log": "Opening the log",
            "search log": "Slowest key of a search in it",
        }.items()
    }
    rows["Striking out a step 500 and 5,000 back"] = (window.amending(folder, 500), window.amending(folder, 5000))
    rows["`skyline validate`, 31 and 310 files"] = (validating(folder, 31), validating(folder, 310))
    rows["`skyline run`, 100 and 1,000 steps"] = (engine.running(folder, 100), engine.running(folder, 1000))
    rows["`skyline show`, 500 and 5,000 actions"] = (engine.showing(folder, 500), engine.showing(folder, 5000))
    for what, (usual, tenfold) in (rows | interchange.figures(folder)).items():
        print(f"| {what} | {shown(usual)} | {shown(tenfold)} |", flush=True)


def main(*parts):
    app = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["SKYLINE_HOME"] = str(folder / "home")
        # An installed app starts from compiled bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        starts = window.starts(folder)
        print(
            f"{time.strftime('%Y-%m-%d')}, {platform.system()}, {os.cpu_count()} cores, "
            f"Python {platform.python_version()}, Qt {qVersion()} on {app.platformName()}"
        )
        print(f"Yardstick, a bare QMainWindow from start to first paint: {shown(starts['yardstick'])}")
        stalls = ", ".join(
            f"{what} {shown(stall)}" for what, stall in window.in_fresh_process(window.first_uses, folder).items()
        )
        print(f"Longest stall on first use: {stalls}")
        plays = {10: window.play(folder, 10, 500), 100: window.play(folder, 100, 5000)}
        if "targets" in parts or not parts:
            targets(folder, starts, plays)
        if "features" in parts or not parts:
            features(folder, plays)


if __name__ == "__main__":
    main(*sys.argv[1:])
