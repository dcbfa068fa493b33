"""Seeded random keys and clicks on the real window: ``python -m tests.stress.monkey [ACTIONS] [SEED]``.

So many actions are taken in a sample fight in each game, and a fifth as many in a campaign of each game.
"""

import gc
import os
import random
import sys
import tempfile
import tracemalloc

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from skyline_desktop.play import operations
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES
from skyline_desktop.storage.encounters.reading import read_encounter
from tests.stress import campaign_monkey
from tests.window.driver import User

_ENTRIES = (
    "3\n",
    "12\n",
    "2d8+3 fire\n",
    "8 pi + 4 li\n",
    "5@14\n",
    "+9\n",
    "+20 + 1 wound\n",
    "30 ap\n",
    "4\t\n",
    "9 <b>\n",
    "7",
    "4 effort 1@14\n",
    "4 cost 2 intellect@19\n",
    "3 fire short effort 1@10\n",
    "14 ki@85\n",
)
_ADDED = (
    "2 striders",
    "scrapper",
    "Teb 24 hp",
    "duct scout",
    "breach team",
    "watcher hidden",
    "grazer in round 4",
    "Mira 9/9/9",
    "<i>Vala</i>",
    "ogre",
    "Kay 35 dur av 8/6 fray 50",
)
_CHORDS = (
    "N", "N", "Shift+N", "Up", "Down", "Down", "Shift+Down", "Esc", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+T", "Ctrl+G",
    "Ctrl+Shift+D", "Ctrl+Shift+I", "Ctrl+Shift+R", "Ctrl+Shift+X", "Ctrl+Shift+H", "Ctrl+Shift+V",
    "Ctrl+Shift+M", "Alt+Up", "Alt+Down", "F7", "Ctrl+0", "Ctrl+-", "Ctrl+=", "Tab", "Space", "Return", "Ctrl+L",
)  # fmt: skip
_MODES = (
    ("Ctrl+R", "\n\n"), ("Ctrl+B", "3d6 fire 20 ft\n"), ("Ctrl+J", "pro 2\n"), ("Ctrl+D", "\n"), ("Ctrl+I", "11\n"),
    ("Ctrl+Shift+T", "5\n"), ("Ctrl+Shift+C", "alarm 2\n"), ("F2", "7\n"), ("Ctrl+F", "fi"),
    ("Ctrl+R", "2\n14\t3"), ("Ctrl+Shift+A", "\n"), ("Ctrl+Shift+K", "de 12\n"), ("Ctrl+Shift+U", "9\n"),
    ("Ctrl+Shift+R", "12\n"), ("Ctrl+R", "burst\n35\t9\n"), ("Ctrl+R", "effort 1\n\n"),
)  # fmt: skip
_COMMANDS = (
    "attach to", "strike with emp", "change sides", "component rules", "player window", "initiative by group",
    "spend from", "reload",
)  # fmt: skip


def act(user, chance):
    """One thing that a user might do."""
    screen, kind = user.screen, chance.random()
    count = len(user.fight.state.combatants)
    if count < 4 or (kind < 0.03 and count < 14):
        user.press("Esc")
        screen.add_box.box.clear()
        user.click(screen.add_box.box)
        user.add(chance.choice(_ADDED))
    elif kind < 0.06:
        user.press("Esc", "Del")
    elif kind < 0.36:
        user.type(chance.choice(("", "", *"bprcesw")) + chance.choice(_ENTRIES))
    elif kind < 0.68:
        user.press(chance.choice(_CHORDS))
    elif kind < 0.78:
        chord, typed = chance.choice(_MODES)
        user.press(chord)
        user.type(typed)
    elif kind < 0.8:
        user.command(chance.choice(_COMMANDS))
    elif kind < 0.81:
        strike_out(user, chance.randrange(6))
    else:
        views = (screen.order, screen.diagram, screen.preview, screen.side.page("Stats").view)
        widget = chance.choice(
            [
                each
                for each in (*(view.viewport() for view in views), screen.map.view.viewport(), screen.side.bar)
                if each.isVisible()
            ]
        )
        start, end = (QPoint(chance.randrange(1, widget.width()), chance.randrange(1, widget.height())) for _ in "ab")
        if widget is screen.map.view.viewport():
            user.drag(widget, start, end)
        else:
            user.click(
                widget,
                start,
                chance.choice((Qt.KeyboardModifier.NoModifier,) * 3 + (Qt.KeyboardModifier.ControlModifier,)),
            )
    if popup := QApplication.activePopupWidget():
        popup.close()
    if QApplication.activeWindow() is not user.window:
        user.activate()
    if user.screen is not screen:
        user.window.tabs.show_tab(next(tab for tab in user.window.tabs.tabs if tab.screen is screen))


def strike_out(user, lines_back):
    user.press("Esc")
    user.command("fix an old mistake")
    user.press(*["Down"] * lines_back, "Return", "Space", "Return", "Esc")


def run(user, actions, seed, system="5e", every_tenth=lambda done: None):
    chance = random.Random(seed)
    user.sample(2 if system == "ep2" else 1)
    history = user.fight.history
    history.state = history.start = replace(history.start, seed=seed)
    if system == "cypher":
        operations.set_system(user.fight, system)
    assert user.fight.state.system == system
    for done in range(1, actions + 1):
        act(user, chance)
        if done % max(1, actions // 10) == 0:
            every_tenth(done)
    assert read_encounter(user.screen.path()).history.state == user.fight.state


def main(actions=5000, seed=1):
    faults = []
    sys.excepthook = lambda *error: (faults.append(error[1]), sys.__excepthook__(*error))
    qInstallMessageHandler(lambda kind, context, text: "This plugin does not support" in text or faults.append(text))
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYLINE_HOME"] = home
        app = QApplication([])
        user = User()
        tracemalloc.start()

        def report(done):
            gc.collect()
            held = tracemalloc.get_traced_memory()[0] / 2**20
            steps, widgets = len(user.fight.history.steps), len(app.allWidgets())
            print(f"{done:6} actions {steps:6} steps {held:7.1f} MiB of objects {widgets:5} widgets", flush=True)

        for system in SYSTEM_TITLES:
            run(user, actions, seed, system, report)
            user.press("Ctrl+W")
        tracemalloc.stop()
        for system in SYSTEM_TITLES:
            print(f"{campaign_monkey.run(user, actions // 5, seed, system):6} entries in a campaign of {system}")
        user.quit()
    print(f"{len(faults)} exceptions and Qt warnings", *faults[:10], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
