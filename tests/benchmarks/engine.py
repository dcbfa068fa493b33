"""Times the engine and the encounter file: ``python -m tests.benchmarks.engine``.

Each function returns milliseconds of processor time, so that other work on the machine does not count.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.amending import amend
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter

SKYLINE = "from skyline_desktop.cli.main import main; raise SystemExit(main())"


def timed(job, repeats=15):
    def once():
        start = time.process_time()
        job()
        return (time.process_time() - start) * 1000

    return median(once() for _ in range(repeats))


def pack(machines, kinds):
    history = History(Encounter(seed=1))
    for position, kind in enumerate(kinds):
        count = len(range(position, machines, len(kinds)))
        history.do(do.Add(block=read_document(bundled_path(kind)), count=count, at=(0, 0)))
    return history


def chain(machines=50, kinds=("strider",)):
    state = pack(machines, kinds).state
    first = next(iter(state.combatants.values()))
    canister = next(part.title for part in first.figures.parts if part.explosion)
    # The first explosion is a strong one, so that the chain surely catches.
    shot = do.Hit(target=first.name, part=canister, damage={"fire": 99}, rolls=(16,))
    return timed(lambda: resolve(state, shot))


def long_fight(combatants, actions=5000):
    """Hits on parts and Bodies, repairs and turns, as a GM makes them."""
    history = pack(combatants, ("scrapper",))
    history.do(do.Initiative())
    names = [each.name for each in history.state.combatants.values()]
    for number in range(actions):
        name = names[number // 4 % len(names)]
        history.do(
            (
                do.Hit(target=name, part="Radar", damage={"piercing": "1d4"}),
                do.Hit(target=name, damage={"fire": 1, "cold": 1}, roll=15),
                do.Repair(target=name, part="Radar", amount=8),
                do.NextTurn(),
            )[number % 4]
        )
    return history


def opening(folder, combatants, actions=5000):
    path = Path(folder, "long.encounter")
    write_encounter(path, "Long", long_fight(combatants, actions))
    return timed(lambda: read_encounter(path), 7)


def one_action(folder, combatants=100, after=5000):
    history = long_fight(combatants, after)
    journal = write_encounter(Path(folder, "action.encounter"), "Action", history)
    hit = do.Hit(target="Scrapper 7", damage={"piercing": 1})
    try:
        return timed(lambda: [journal.add(history.do(hit)) for _ in range(20)]) / 20
    finally:
        journal.close()


def amending(back=500):
    history = long_fight(10, back)
    return timed(lambda: amend(history, history.cursor - back), 7)


def whole_roster(command, combatants):
    state = pack(combatants, ("scrapper",)).state
    return timed(lambda: resolve(state, command), 7)


def process(*words):
    """Wall time where the platform does not count a child's processor time."""

    def once():
        before, start = os.times(), time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
        return 1000 * (sum(os.times()[2:4]) - sum(before[2:4]) or time.perf_counter() - start)

    return median(once() for _ in range(5))


def command_line(folder):
    script, saved = Path(folder, "short.json"), Path(folder, "short.encounter")
    steps = [{"do": "add", "name": "S", "block": "scrapper"}, {"do": "hit", "target": "S", "damage": {"fire": 4}}]
    script.write_text(json.dumps({"steps": steps}))
    skyline = ("-c", SKYLINE)
    return {
        "Python, doing nothing": process("-c", "pass"),
        "skyline run, two steps": process(*skyline, "run", str(script), "--save", str(saved)),
        "skyline show, two steps": process(*skyline, "show", str(saved)),
    }


def running(folder, steps):
    script = Path(folder, "steps.json")
    adding = {"do": "add", "name": "S", "block": "thunderjaw"}
    play = [{"do": "hit", "target": "S", "damage": {"fire": "2d6"}}, {"do": "repair", "target": "S", "amount": 12}]
    script.write_text(json.dumps({"steps": [adding, *play * (steps // 2)]}))
    return process("-c", SKYLINE, "run", str(script))


def showing(folder, actions):
    path = Path(folder, "shown.encounter")
    write_encounter(path, "Shown", long_fight(10, actions))
    return process("-c", SKYLINE, "show", str(path))


def figures():
    mixed = ("strider", "scrapper", "lancehorn", "watcher", "grazer")
    with tempfile.TemporaryDirectory() as folder:
        return {
            "Chain through 50 Striders": chain(),
            "Chain through 50 Scrappers": chain(kinds=("scrapper",)),
            "Chain through 50 Grazers": chain(kinds=("grazer",)),
            "Chain through 50 machines of five kinds": chain(kinds=mixed),
            "Chain through 500 Striders": chain(500),
            "Opening 5,000 actions, 10 combatants": opening(folder, 10),
            "Opening 5,000 actions, 100 combatants": opening(folder, 100),
            "Opening 500 actions, 100 combatants": opening(folder, 100, 500),
            "An action and its write, step 5, 100 combatants": one_action(folder, after=5),
            "An action and its write, step 5,000, 100 combatants": one_action(folder),
            "Striking out a step 500 back": amending(),
            "Initiative for 50": whole_roster(do.Initiative(), 50),
            "Initiative for 500": whole_roster(do.Initiative(), 500),
        } | command_line(folder)


if __name__ == "__main__":
    for label, milliseconds in figures().items():
        print(f"{label:<55}{milliseconds:>9.2f} ms")
