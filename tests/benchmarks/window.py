"""What a user waits for in the real window. Each function gives milliseconds, from a key until it is painted."""

import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.ui.encounter.map.lining_up import under_the_tokens
from skyline_desktop.ui.encounter.map.pictures import Opening
from tests.benchmarks import playtest
from tests.benchmarks.engine import long_fight, pack
from tests.window.driver import User

SIZE = (1440, 860)


def _child(what, home):
    started = time.time()
    command = [sys.executable, str(Path(__file__).with_name("starting.py")), what]
    printed = subprocess.run(command, env=os.environ | {"SKYLINE_HOME": str(home)}, capture_output=True, check=True)
    painted, *memory = map(float, printed.stdout.split())
    return memory[0] if memory else 1000 * (painted - started)


def in_fresh_process(measure, *arguments):
    """For what is slower the first time."""
    with ProcessPoolExecutor(1, get_context("spawn"), _start_qt) as process:
        return process.submit(measure, *arguments).result()


def _start_qt():
    QApplication([])


def home_with(folder, name, front_tab, history=None):
    """A home whose last run ended on that tab."""
    home = folder / name
    home.mkdir()
    files = []
    if history:
        write_encounter(home / "fight.encounter", "Fight", history)
        files = [{"path": str(home / "fight.encounter"), "title": "Fight", "icon": "encounter"}]
    (home / "settings.json").write_text(json.dumps({"open_files": files, "front_tab": front_tab}))
    return home


def picture(path, width, height):
    """Smoothed noise, which compresses about as a painted map does."""
    noise = random.Random(1).randbytes(4 * (width // 8) * (height // 8))
    how = (Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    image = QImage(noise, width // 8, height // 8, QImage.Format.Format_RGB32)
    image.scaled(width, height, *how).save(str(path), quality=80)
    return path


def busy_fight(folder, combatants):
    """On a picture. Everyone is poisoned and burning, so each turn starts with damage and ends with a save."""
    history = long_fight(combatants, 50)
    names = tuple(each.name for each in history.state.combatants.values())
    opening = Opening(picture(folder / "ford 30x20.jpg", 2100, 1400))
    for _ in opening.steps():
        pass
    history.do(do.LayMap(under_the_tokens(opening.laid, history.state)))
    history.do(do.Edit(names, max_hp=200, hp=200))
    history.do(do.AddCondition(names, "poisoned", overrule=True))
    history.do(do.AddCondition(names, "burning", damage={"fire": "1d4"}, save=do.SaveSpec("con", 30)))
    return history


def starts(folder, repeats=9):
    """Taken in turns, so that the yardstick meets the same conditions."""
    homes = {
        "yardstick": ("bare", folder),
        "first start": ("app", home_with(folder, "first", 1)),
        "library": ("app", home_with(folder, "library", 0)),
        "fight": ("app", home_with(folder, "fight", 2, long_fight(10, 50))),
    }
    runs = [{name: _child(*how) for name, how in homes.items()} for _ in range(repeats)]
    return {name: median(run[name] for run in runs) for name in homes}


def memory(folder):
    return _child("memory", home_with(folder, "memory", 2, long_fight(100, 200)))


def timed(act):
    """The driver's own settling runs the paint."""
    started = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - started)


class Paints(QObject):
    def __init__(self, *widgets):
        super().__init__()
        self._widgets, self._painted = widgets, set()
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._painted.add(watched)
        return False

    def stop(self):
        for widget in self._widgets:
            widget.removeEventFilter(self)
        return self._painted


def opened(folder, history):
    path = folder / f"{time.time_ns()}.encounter"
    write_encounter(path, "Fight", history)
    os.environ["SKYLINE_HOME"] = str(path.with_suffix(""))
    user = User(size=SIZE)
    QTest.qWait(1200)
    user.opening = timed(lambda: (user.window.open_documents.open_file(path), user.settle()))
    QTest.qWait(200)
    return user


def repeated(user, act, before=None, after=None, repeats=21):
    times = []
    for _ in range(repeats):
        for step in (before, lambda: times.append(timed(act)), after):
            if step:
                step()
                QTest.qWait(15)
    return median(times)


def play(folder, combatants, actions):
    """Everyone is on the map, and the stat block is showing."""
    user = opened(folder, long_fight(combatants, actions))
    user.select("Scrapper 1")
    user.fight.do(do.Repair("Scrapper 1", 99))
    steps = user.fight.history.cursor
    figures = {
        "opening": user.opening,
        "enter": repeated(user, lambda: user.type("\n"), lambda: user.type("1")),
    }
    assert user.fight.history.cursor == steps + 21
    user.type("1")
    paints = Paints(user.screen.diagram.viewport(), user.screen.map.view.viewport(), user.screen.order.viewport())
    user.type("\n")
    assert len(paints.stop()) >= 2, "the time for Enter would not include the repaint"
    figures |= {
        "digit": repeated(user, lambda: user.type("1"), after=lambda: user.press("Esc")),
        "undo": repeated(user, lambda: user.press("Ctrl+Z")),
        "next turn": repeated(user, lambda: user.type("n")),
        "switch tabs": repeated(user, lambda: user.press("Ctrl+Tab"), repeats=12),
    }
    user.screen.stage.choose("map")
    user.screen.map.view.setFocus()
    figures["map step"] = repeated(user, lambda: user.press("Right"), after=lambda: user.press("Left"))
    figures["open log"] = timed(lambda: user.press("Ctrl+F"))
    QTest.qWait(200)
    figures["search log"] = max(timed(lambda letter=letter: user.type(letter)) for letter in "radar")
    user.quit()
    return figures


def amending(folder, back):
    """Ticking an old step to strike it out, which paints what would follow, and then Enter."""
    user = opened(folder, long_fight(10, back + 100))
    page = user.screen.side.show_page("Log")
    position = user.fight.history.cursor - back
    row = next(row for row, (step, _) in enumerate(page.view.lines.items) if step == position)
    page.pick()
    page.view.setCurrentIndex(page.view.lines.index(row))
    user.press("Enter")
    spent = timed(lambda: (user.press("Space"), user.press("Enter")))
    assert user.fight.history.to_undo.label.startswith(f"Strike out step {position + 1}")
    user.quit()
    return spent


def chain_preview(folder, kinds, machines=50):
    user = opened(folder, pack(machines, kinds))
    canister = next(part.title for part in user.fight.shown.figures.parts if part.explosion)
    times = []
    for digit in "123456789" * 2:
        # From no preview at all to the whole chain, in one key.
        user.press("Esc")
        user.fight.aim([canister])
        user.screen.entry.take_focus()
        user.screen.entry.box.setText("9")
        QTest.qWait(15)
        times.append(timed(lambda digit=digit: user.type(digit)))
        assert sum(type(event).__name__ == "Explosion" for event in user.fight.pending.events) >= machines // 2
    user.quit()
    return median(times)


def key_during_playtest(folder):
    """From a key coming due, whatever the playtest is then doing, to its repaint."""
    user = opened(folder, History(playtest.thunderjaw_and_escort()))
    tester, waits, loop = user.screen.verdict.tester, [], QEventLoop()
    user.press("Shift+F6")
    user.screen.order.setFocus()

    def press(due):
        user.press("Down" if len(waits) % 2 else "Up")
        waits.append(1000 * (time.perf_counter() - due))
        loop.quit()

    while tester.busy:
        QTimer.singleShot(20, loop, partial(press, time.perf_counter() + 0.02))
        loop.exec()
    idle = repeated(user, lambda: user.press("Down"), after=lambda: user.press("Up"))
    user.quit()
    return {"median": median(waits), "slowest": max(waits), "idle": idle}


def first_uses(folder):
    """The longest that the window is deaf, as each screen is opened for the first time."""
    os.environ["SKYLINE_HOME"] = str(folder / "first-uses")
    user, ticks = User(size=SIZE), []
    timer = QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()

    def stall(act):
        ticks[:] = [time.perf_counter()]
        act()
        QTest.qWait(1200)
        user.activate()
        return 1000 * max(later - earlier for earlier, later in pairwise(ticks))

    stalls = {
        "loading in idle time": stall(lambda: None),
        "a sample": stall(lambda: user.sample(1)),
        "the odds": stall(lambda: user.press("F6")),
        "the editor": stall(lambda: user.window.open_documents.open_file(bundled_path("thunderjaw"))),
        "the library": stall(lambda: user.press("Ctrl+1")),
        "the manual": stall(lambda: user.press("F1")),
        "the export dialog": stall(lambda: user.press("Ctrl+E")),
    }
    timer.stop()
    user.quit()
    return stalls


def editing(folder, block_id, path=("title",)):
    """A keystroke in a field, and then until the problems and the preview have followed it."""
    os.environ["SKYLINE_HOME"] = str(folder / f"editing-{block_id}-{path[0]}")
    user = User(size=SIZE)
    QTest.qWait(1200)
    document = read_document(bundled_path(block_id))
    figures = {"opening": timed(lambda: (user.window.open_documents.edit(document), user.settle()))}
    QTest.qWait(300)
    user.screen.form.go_to(path)
    settled, keys, follows = [], [], []
    user.screen.edited.settled.connect(lambda: settled.append(True))
    for letter in "abcdefghijklmno":
        settled.clear()
        started = time.perf_counter()
        keys.append(timed(lambda letter=letter: user.type(letter)))
        while not settled:
            user.settle()
        user.settle()
        follows.append(1000 * (time.perf_counter() - started))
        QTest.qWait(30)
    user.quit()
    return figures | {"keystroke": median(keys), "follow": median(follows)}
