"""The real app, timed from outside: from a key at the X server until pixels change. It needs Xvfb and libXtst.

``python -m tests.benchmarks.outside`` prints the table. Name a bundle's ``skyline-desktop`` after it to time that.
"""

import ctypes
import mmap
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks.engine import long_fight, pack
from tests.benchmarks.window import busy_fight, home_with

WIDTH, HEIGHT = 1440, 900
STILL_SECONDS = 0.05
BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.show(); app.exec()
"""
APP = sys.argv[1:] or [sys.executable, "-c", "from skyline_desktop.__main__ import main; main()"]


class Screen:
    """An X server of our own, whose pixels are a file."""

    def __init__(self, folder):
        shape = f"{WIDTH}x{HEIGHT}x24"
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", shape, "-fbdir", str(folder), "-nolisten", "tcp"]
        self._server = subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.name = ":" + self._server.stdout.readline().decode().strip()
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(self.name.encode()))
        self._test.XTestFakeMotionEvent(self._display, 0, 100, 20, 0)
        self._x.XFlush(self._display)

    def close(self):
        self._x.XCloseDisplay(self._display)
        self._server.terminate()
        self._server.communicate()

    def look(self):
        """Every eighth row, which no line of text escapes."""
        row = 4 * WIDTH
        return [
            self._pixels[start : start + row]
            for start in range(len(self._pixels) - row * HEIGHT, len(self._pixels), 8 * row)
        ]

    def focus(self):
        """There is no window manager to give the window under the pointer the keys."""
        root, window = ctypes.c_ulong(self._x.XDefaultRootWindow(self._display)), ctypes.c_ulong()
        unused = [ctypes.byref(ctypes.c_ulong()) for _ in range(6)]
        self._x.XQueryPointer(self._display, root, unused[0], ctypes.byref(window), *unused[1:])
        self._x.XSetInputFocus(self._display, window, 1, 0)
        self._x.XSync(self._display, 0)

    def press(self, key):
        code = self._x.XKeysymToKeycode(self._display, self._x.XStringToKeysym(key.encode()))
        for is_down in (1, 0):
            self._test.XTestFakeKeyEvent(self._display, code, is_down, 0)
        self._x.XFlush(self._display)

    def time_key(self, key):
        """Milliseconds until pixels first change, and until they last do. All that was moving has stopped before."""
        time.sleep(0.3)
        shown, started = self.look(), time.perf_counter()
        self.press(key)
        wait_until(lambda: self.look() != shown)
        first = last = time.perf_counter()
        while time.perf_counter() < last + STILL_SECONDS:
            if (latest := self.look()) != shown:
                shown, last = latest, time.perf_counter()
            time.sleep(0.0002)
        return 1000 * (first - started), 1000 * (last - started)


def wait_until(is_so):
    deadline = time.perf_counter() + 20
    while not is_so():
        if time.perf_counter() > deadline:
            raise TimeoutError("the window did not answer")
        time.sleep(0.0002)


@contextmanager
def running(screen, command, home):
    """Yields the time at which it was started, once it has painted."""
    environment = os.environ | {"DISPLAY": screen.name, "QT_QPA_PLATFORM": "xcb", "SKYLINE_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    blank, started = screen.look(), time.perf_counter()
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: screen.look() != blank)
            screen.focus()
            yield started
        finally:
            process.kill()
    time.sleep(0.2)


def yardstick(screen, home):
    with running(screen, [sys.executable, "-c", BARE_WINDOW], home) as started:
        return 1000 * (time.perf_counter() - started)


def first_answer(screen, home, after=0):
    """N is pressed so many seconds after the first paint. It is answered when pixels change after its step is in the
    file. Gives milliseconds from the start, and from the key.
    """
    fight = home / "fight.encounter"
    size = fight.stat().st_size
    with running(screen, APP, home) as started:
        time.sleep(after)
        pressed = time.perf_counter()
        screen.press("n")
        shown = latest = screen.look()
        while fight.stat().st_size == size and time.perf_counter() < started + 20:
            shown, latest = latest, screen.look()
        wait_until(lambda: screen.look() != shown)
        return 1000 * (time.perf_counter() - started), 1000 * (time.perf_counter() - pressed)


def keys(screen, home, rounds, repeats=11):
    """For each key of a round that is played over and over, the medians to its first and its last change."""
    with running(screen, APP, home):
        time.sleep(2)
        times = [[screen.time_key(key) for key in rounds] for _ in range(repeats)]
    return [medians(each) for each in zip(*times, strict=True)]


def medians(times):
    first, last = (median(each) for each in zip(*times, strict=True))
    return f"{first:.1f} ({last:.1f})"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["SKYLINE_HOME"] = str(folder / "home")
        screen = Screen(folder)
        try:
            home = home_with(folder, "start", 2, long_fight(10, 50))
            starts = [(yardstick(screen, home), first_answer(screen, home)[0]) for _ in range(9)]
            bare, answered = (median(each) for each in zip(*starts, strict=True))
            print(f"| Yardstick | {bare:.0f} ms |\n| Start until the first input is answered | {answered:.0f} ms |")
            waits = [first_answer(screen, home, after / 1000)[1] for after in range(20, 520, 25)]
            print(f"| A key in the next half second: median, slowest | {median(waits):.0f}, {max(waits):.0f} ms |")
            for count in (10, 100):
                home = home_with(folder, f"play-{count}", 2, busy_fight(folder, count))
                turn, digit, enter = keys(screen, home, ("n", "1", "Return"))
                print(f"| {count} combatants: Next turn, a digit, Enter | {turn}, {digit}, {enter} ms |")
            for count in (4, 50):
                home = home_with(folder, f"herd-{count}", 2, pack(count, ("grazer",)))
                _, digit, *_ = keys(screen, home, ("w", "9", "Escape", "Escape"))
                print(f"| A digit to the preview of a chain through {count} Grazers | {digit} ms |")
        finally:
            screen.close()


if __name__ == "__main__":
    main()
