"""A fight on a 50-megapixel map, in milliseconds: ``python -m tests.benchmarks.maps``."""

import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.engine.model import commands as do
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.ui.encounter.map import pictures
from tests.benchmarks.engine import long_fight
from tests.benchmarks.window import opened, picture, repeated, timed
from tests.window.driver import PLAIN


def longest_stall(until):
    ticks, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    while not until():
        QApplication.processEvents()
    timer.stop()
    return 1000 * max(later - earlier for earlier, later in pairwise([*ticks, time.perf_counter()]))


def pan_frames(user):
    port = user.screen.map.view.viewport()
    QTest.mousePress(port, Qt.MouseButton.MiddleButton, PLAIN, QPoint(5, 5))
    stops = [QPoint(5 + 9 * min(step, 80 - step), 5 + 5 * min(step, 80 - step)) for step in range(1, 81)]
    frames = [timed(lambda at=at: (QTest.mouseMove(port, at), user.settle())) for at in stops]
    QTest.mouseRelease(port, Qt.MouseButton.MiddleButton, PLAIN, stops[-1])
    return sorted(frames)


def figures(folder):
    user = opened(folder, long_fight(100, 500))
    user.select("Scrapper 1")
    user.fight.do(do.Repair("Scrapper 1", 99))
    user.screen.stage.choose("map")
    view, path = user.screen.map.view, user.screen.path()

    def hit():
        return repeated(user, lambda: user.type("\n"), lambda: user.type("1"), lambda: user.press("Ctrl+Z"))

    found = {"A hit among 100 tokens, no picture": hit(), "Reading it": timed(lambda: read_encounter(path))}
    large = picture(folder / "valley 60x40.jpg", 8700, 5800)
    found[f"Choosing a picture of {large.stat().st_size / 2**20:.0f} MiB"] = timed(
        lambda: user.screen.map.open_picture(large)
    )
    user.activate()
    found["A hit among 100 tokens, on it"] = hit()
    found["Reading the fight with it"] = timed(lambda: read_encounter(path))
    for name, factor in (("all of it in view", 1), ("zoomed in", 8)):
        view.zoom_by(factor)
        frames = pan_frames(user)
        found[f"A frame of panning, {name}: median"] = frames[len(frames) // 2]
        found[f"A frame of panning, {name}: 95th percentile"] = frames[len(frames) * 95 // 100]
    found["A step of zooming"] = repeated(user, lambda: (view.zoom_in(), user.settle()), after=view.zoom_out)
    user.press("F8")
    user.activate()
    user.screen.order.setFocus()
    found["A hit, with the player window open"] = hit()
    user.quit()
    pictures._decoded.clear()
    user = opened(folder, read_encounter(path).history)
    found["Opening the fight"] = user.opening
    user.screen.stage.choose("map")
    started = time.perf_counter()
    found["Longest stall while it is decoded"] = longest_stall(lambda: not user.screen.map.view.is_decoding)
    found["Until the picture shows"] = 1000 * (time.perf_counter() - started)
    user.quit()
    return found


if __name__ == "__main__":
    app = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SKYLINE_HOME"] = str(Path(scratch) / "home")
        for what, milliseconds in figures(Path(scratch)).items():
            print(f"| {what} | {milliseconds:.1f} |", flush=True)
