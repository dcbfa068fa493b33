"""Runs a job (see ``skyline_desktop.jobs``) beside the window without slowing it.

A plain thread would hold the interpreter's lock against every paint, and a job on the window's own thread would
freeze it on a slow drive. So the job has a thread, but runs only in short turns that the idle window lends it.
"""

import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from queue import SimpleQueue
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QProgressBar, QProgressDialog, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import Progress

Answer = TypeVar("Answer")

_TURN_SECONDS = 0.001
_LAST_STEP_SECONDS = 2
_SHOW_AFTER_SECONDS = 0.1

# At the end of a job's turn the window would otherwise wait 5 ms more to be given the interpreter's lock.
sys.setswitchinterval(0.001)


class CancelledError(Exception):
    """Unwinds a job that has been cancelled. The job may raise it too, to cancel itself."""


class _Thread(threading.Thread):
    """Knows nothing of Qt, so it may outlive the window."""

    def __init__(self, steps: Iterable[object]) -> None:
        super().__init__(name="job", daemon=True)
        self._steps = steps
        self.results: deque[object] = deque()
        self.errands: deque[Callable[[], None]] = deque()
        self.turn, self.over = threading.Event(), threading.Event()
        self.stepping = threading.Lock()
        """Held whenever the job is not paused."""
        self.cancelled = self.complete = False
        self.error: SkylineError | None = None

    def cancel(self) -> None:
        self.cancelled = True
        self.turn.set()

    def pause(self, result: object) -> None:
        if result is not None:
            self.results.append(result)
        while not self.turn.is_set():
            self.stepping.release()
            self.turn.wait()
            self.stepping.acquire()
        if self.cancelled:
            raise CancelledError

    def run(self) -> None:
        try:
            with self.stepping:
                self._take_steps()
            self.complete = True
        except CancelledError:
            pass
        except SkylineError as error:
            self.error = error
        except Exception as error:
            # Logging is slow to import, and seldom needed.
            from skyline_desktop.storage.faults import record_fault

            self.error = SkylineError(record_fault(error))
        finally:
            self.over.set()

    def _take_steps(self) -> None:
        try:
            self.pause(None)
            for result in self._steps:
                self.pause(result)
        finally:
            if isinstance(self._steps, Generator):
                self._steps.close()


def report(result: object) -> None:
    """What ``yield`` does, for a job's work that is deep in a call. Raises ``CancelledError``."""
    _own_thread().pause(result)


def on_window_thread(call: Callable[[], Answer]) -> Answer:
    """Lets a job ask a question or use the clipboard. What ``call`` raises is raised here."""
    thread = _own_thread()
    answers: list[Answer] = []
    errors: SimpleQueue[Exception | None] = SimpleQueue()

    def errand() -> None:
        try:
            answers.append(call())
        except Exception as error:
            errors.put(error)
        else:
            errors.put(None)

    thread.errands.append(errand)
    while errors.empty():
        thread.over.wait(_TURN_SECONDS / 3)
        thread.pause(None)
    if error := errors.get():
        raise error
    return answers[0]


def _own_thread() -> _Thread:
    thread = threading.current_thread()
    assert isinstance(thread, _Thread), "only a job's steps may call this"
    return thread


def _cancel_all(threads: list[_Thread]) -> None:
    while threads:
        threads.pop().cancel()


class JobRunner(QObject):
    """Runs one job at a time, and cancels it when deleted. Its signals come on the window's thread."""

    produced = Signal(object)
    """A list of what the job has yielded since last time, without the Nones."""
    finished = Signal(object)
    """None, or the ``SkylineError`` that ended the job. Any other exception is logged, and comes as one too."""

    def __init__(self, parent: QObject, *, draws: bool = False) -> None:
        """If its jobs draw with Qt, the window waits out each step: two threads in Qt can deadlock on Python's lock."""
        super().__init__(parent)
        self._draws = draws
        self.complete = False
        """The last job ran to its end."""
        self._running: list[_Thread] = []
        self._ending: list[_Thread] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._lend_turn)
        running = self._running
        self.destroyed.connect(lambda: _cancel_all(running))

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, steps: Iterable[object]) -> None:
        self.cancel()
        self.complete = False
        self._running.append(_Thread(steps))
        self._running[0].start()
        self._timer.start()

    def cancel(self, *, wait: bool = False) -> None:
        """``wait`` lets the step in hand end first, and those of jobs that it replaced, unless a drive hangs."""
        self._timer.stop()
        self._ending = [*filter(_Thread.is_alive, self._ending), *self._running]
        _cancel_all(self._running)
        if wait:
            for thread in self._ending:
                thread.join(_LAST_STEP_SECONDS)

    def wait(self, seconds: float = math.inf) -> None:
        """Holds the window until the job ends, or for about so long."""
        until = time.monotonic() + seconds
        while self.busy and time.monotonic() < until:
            self._lend_turn()

    def _lend_turn(self) -> None:
        thread = self._running[0]
        thread.turn.set()
        over = thread.over.wait(_TURN_SECONDS)
        thread.turn.clear()
        if self._draws:
            thread.stepping.acquire()
            thread.stepping.release()
        if thread.results:
            self.produced.emit([thread.results.popleft() for _ in range(len(thread.results))])
        if thread.errands and not thread.cancelled:
            # The errand may open a dialog, whose event loop must not lend turns.
            self._timer.stop()
            thread.errands.popleft()()
            if self.busy:
                self._timer.start()
        if over and not thread.cancelled:
            self.cancel()
            self.complete = thread.complete
            self.finished.emit(thread.error)


class _ProgressDialog(QProgressDialog):
    def __init__(self, parent: QWidget | None, text: str, *, draws: bool) -> None:
        super().__init__("", "Stop", 0, 0, parent)
        self.setWindowTitle("Skyline Desktop")
        self.setLabel(QLabel(text, self, textFormat=Qt.TextFormat.PlainText))
        self.setAutoClose(False)
        self.setAutoReset(False)
        # Stops the timer with which it would show itself.
        self.reset()
        self.error: SkylineError | None = None
        self.runner = JobRunner(self, draws=draws)
        self.runner.produced.connect(self._advance)
        self.runner.finished.connect(self._finish)
        self._bar = QProgressBar(self, minimum=0, maximum=0)
        self.setBar(self._bar)

    def _advance(self, steps: list[Progress]) -> None:
        # The dialog's own setValue would run the event loop from inside this slot.
        self._bar.setMaximum(steps[-1].total)
        self._bar.setValue(steps[-1].done)

    def _finish(self, error: SkylineError | None) -> None:
        self.error = error
        self.accept()


def run_job(parent: QWidget | None, text: str, steps: Iterable[Progress | None], *, draws: bool = False) -> bool:
    """For a job that the user waits for: a dialog shows its progress if it takes more than a moment.

    False if it was stopped. Raises the ``SkylineError`` that ended it.
    """
    dialog = _ProgressDialog(parent.window() if parent else None, text, draws=draws)
    dialog.runner.start(steps)
    dialog.runner.wait(_SHOW_AFTER_SECONDS)
    if dialog.runner.busy:
        dialog.exec()
    dialog.runner.cancel(wait=True)
    dialog.deleteLater()
    if dialog.error:
        raise dialog.error
    return dialog.runner.complete
