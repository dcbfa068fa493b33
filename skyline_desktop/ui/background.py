"""Runs a long job beside the window without slowing it.

A plain thread would hold the interpreter's lock against every paint, and a job on the window's own thread would
freeze it on a slow drive. So the job has a thread, but runs only in short turns that the idle window lends it.
"""

import threading
from collections import deque
from collections.abc import Generator, Iterable

from PySide6.QtCore import QObject, QTimer, Signal

_TURN_SECONDS = 0.003
_LAST_STEP_SECONDS = 2


class _Job:
    """Knows nothing of Qt, so it may outlive the window."""

    def __init__(self, steps: Iterable[object]) -> None:
        self.results: deque[object] = deque()
        self.turn, self.over = threading.Event(), threading.Event()
        self.cancelled = False
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, args=(steps,), name="background", daemon=True)
        self.thread.start()

    def cancel(self) -> None:
        self.cancelled = True
        self.turn.set()

    def _run(self, steps: Iterable[object]) -> None:
        try:
            self.turn.wait()
            for result in () if self.cancelled else steps:
                if result is not None:
                    self.results.append(result)
                if not self.turn.is_set():
                    self.turn.wait()
                if self.cancelled:
                    break
            if isinstance(steps, Generator):
                steps.close()
        except Exception as error:
            self.error = error
        finally:
            self.over.set()


def _cancel_all(jobs: list[_Job]) -> None:
    while jobs:
        jobs.pop().cancel()


class Background(QObject):
    """One job at a time. The job is an iterable that yields often, and None when it has nothing to tell."""

    produced = Signal(object)
    """A list of what the job has yielded since last time."""
    finished = Signal(object)
    """The exception that ended the job, or None."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: list[_Job] = []
        self._ending: list[threading.Thread] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._lend_turn)
        jobs = self._jobs
        self.destroyed.connect(lambda: _cancel_all(jobs))

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(self, steps: Iterable[object]) -> None:
        self.cancel()
        self._jobs.append(_Job(steps))
        self._timer.start()

    def cancel(self, *, wait: bool = False) -> None:
        """``wait`` lets the step in hand end first, and those of jobs that it replaced, unless a drive hangs."""
        self._timer.stop()
        self._ending = [*filter(threading.Thread.is_alive, self._ending), *(job.thread for job in self._jobs)]
        _cancel_all(self._jobs)
        for thread in self._ending if wait else ():
            thread.join(_LAST_STEP_SECONDS)

    def _lend_turn(self) -> None:
        job = self._jobs[0]
        job.turn.set()
        over = job.over.wait(_TURN_SECONDS)
        job.turn.clear()
        if job.results:
            self.produced.emit([job.results.popleft() for _ in range(len(job.results))])
        if over and not job.cancelled:
            self.cancel()
            self.finished.emit(job.error)
