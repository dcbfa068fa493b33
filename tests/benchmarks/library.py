"""The library's speed, on generated files: ``python -m tests.benchmarks.library [BLOCKS]``.

Each function takes a folder to use as SKYLINE_HOME, and gives figures in milliseconds by name.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, pairwise, product
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.ui.library.screen import LibraryScreen
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.theme import apply_theme

_EPITHETS = ("Apex", "Rusted", "Élite", "Frost", "Ashen", "Silent", "Feral", "Gilded", "Storm", "Ancient", "Ржавый")
_TYPED = ("scrapper", "elite th", "frost 12", "combat", "ржав")
_NO_MODIFIER = Qt.KeyboardModifier.NoModifier


def generate(home, count=10_000):
    """Copies of the bundled blocks under titles of their own, a hundred to a folder."""
    stock = [json.loads(path.read_bytes()) for path in sorted(BESTIARY.glob("*.json"))]
    for number, (epithet, block) in zip(range(count), cycle(product(_EPITHETS, stock)), strict=False):
        folder = home / "library" / f"set-{number // 100}"
        folder.mkdir(parents=True, exist_ok=True)
        copy = block | {"id": f"block-{number}", "title": f"{epithet} {block['title']} {number}"}
        text = json.dumps(copy, indent=2, ensure_ascii=False)
        (folder / f"block-{number}.{block['kind']}.json").write_text(text, encoding="utf-8")


def listing(home):
    """From making the screen until all rows show, first with no cache and then with one.

    A stall is the time between two ticks of a 1 ms timer: how long a keystroke could have waited.
    """
    figures = {}
    cache = home / "cache" / "library-index.json"
    cache.unlink(missing_ok=True)
    for run in ("no cache", "cached"):
        started = time.perf_counter()
        with _screen(home) as screen:
            store = screen.workspace.library
            stalls = _run_until(lambda store=store: not store.loading)
            screen.repaint()
            figures[f"listed, {run}"] = 1000 * (time.perf_counter() - started)
            figures[f"longest stall while listing, {run}"] = max(stalls, default=0)
            assert len(screen.table.rows) == len(store.entries)
            if run == "no cache":
                stalls = _run_until(lambda store=store: not store.unexamined, every=50)
                figures["all checked for drafts"] = 1000 * (time.perf_counter() - started)
                figures["median stall while checking"] = statistics.median(stalls)
                figures["longest stall while checking"] = max(stalls)
                _rest(2.5)
    return figures


def search_keystroke(home):
    """From a key press in the search box, or Backspace, until the window has been repainted."""
    times = []
    with _screen(home) as screen:
        store = screen.workspace.library
        _run_until(lambda: not (store.loading or store.unexamined), every=50)
        _rest(0.5)
        screen.search.setFocus()
        for text in _TYPED * 3:
            for key in (*text, *[None] * len(text)):
                started = time.perf_counter()
                if key is None:
                    QTest.keyClick(screen.search, Qt.Key.Key_Backspace)
                else:
                    QTest.sendKeyEvent(QTest.KeyAction.Click, screen.search, Qt.Key.Key_unknown, key, _NO_MODIFIER)
                QApplication.sendPostedEvents()
                times.append(1000 * (time.perf_counter() - started))
                assert key is None or screen.search.text().endswith(key)
                _rest(0.01)
    return {"search keystroke": statistics.median(times), "search keystroke, 95th percentile": _percentile(times, 95)}


def _percentile(times, percent):
    return statistics.quantiles(times, n=100)[percent - 1]


@contextmanager
def _screen(home):
    before = os.environ.get("SKYLINE_HOME")
    os.environ["SKYLINE_HOME"] = str(home)
    workspace = Workspace()
    screen = LibraryScreen(workspace)
    screen.resize(1280, 720)
    screen.show()
    try:
        yield screen
    finally:
        screen.deleteLater()
        workspace.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        os.environ.pop("SKYLINE_HOME")
        os.environ.update({} if before is None else {"SKYLINE_HOME": before})


def _run_until(done, every=1):
    """Runs the event loop, and gives the stalls."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if len(ticks) % every == 0 and done():
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return [1000 * (later - earlier) for earlier, later in pairwise(ticks)]


def _rest(seconds):
    until = time.perf_counter() + seconds
    _run_until(lambda: time.perf_counter() > until)


if __name__ == "__main__":
    app = QApplication([])
    apply_theme(app, "dark")
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch), *map(int, sys.argv[1:]))
        for name, figure in (listing(Path(scratch)) | search_keystroke(Path(scratch))).items():
            print(f"{name:45}{figure:9.1f} ms")
