"""Long work, without Qt. ``ui/jobs.py`` runs the same work beside a window.

A job is a generator that yields often: a result so far, its ``Progress``, or None when it has nothing to tell.
Whoever runs it can pause at any yield, or close it to cancel. To use the other cores, it loops over ``parallel_map``.
"""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from skyline_desktop.errors import SkylineError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's usual 700, garbage would be looked for several times in each stat block read or chain previewed."""
_MOST_WORKERS = 8
_IDLE_SECONDS = 60
_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class Progress(NamedTuple):
    done: int
    total: int
    """0 while it is not known."""


def worker_count() -> int:
    """One for each core that this process may use."""
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    return min(os.cpu_count() or 1, _MOST_WORKERS)


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """The items in lists of ``size``, the last of which may be shorter."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], *, workers: int | None = None
) -> Generator[Result, None, None]:
    """``map`` on the other cores. Results come in the items' order, so they don't depend on how many there are.

    ``function`` is a module's own function, or a ``partial`` of one, in a layer without Qt. It, the items and the
    results are pickled, and what it raises is raised here. An item should be 20 to 200 ms of work: closing the
    generator drops those that have not begun, but lets the others end. One item, or ``workers=1``, starts no process.
    """
    rest = iter(items)
    first = list(islice(rest, 2))
    workers = workers or worker_count()
    if workers == 1 or len(first) < 2:
        yield from map(function, chain(first, rest))
        return
    begun: deque[Future[Result]] = deque()
    with _POOL.borrowed() as executor:
        try:
            for item in chain(first, rest):
                begun.append(executor.submit(function, item))
                # Enough ahead that no worker waits, and few enough that another job gets its turn.
                if len(begun) > 2 * workers:
                    yield begun.popleft().result()
            while begun:
                yield begun.popleft().result()
        finally:
            for future in begun:
                future.cancel()


class _Pool:
    """The worker processes. They start on first use, and give their memory back when long unused."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._executor: Executor | None = None
        self._borrowers = 0
        self._idle: threading.Timer | None = None

    @contextmanager
    def borrowed(self) -> Iterator["Executor"]:
        # These take longer to import than most starts of the app can spare.
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
        from multiprocessing import get_context

        with self._lock:
            # A fork would copy Qt and the locks that other threads hold.
            executor = self._executor or ProcessPoolExecutor(worker_count(), get_context("spawn"), _become_worker)
            self._executor = executor
            self._borrowers += 1
            if self._idle:
                self._idle.cancel()
        try:
            yield executor
        except BrokenProcessPool:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise SkylineError("A background process was ended from outside, or ran out of memory.") from None
        finally:
            self._give_back()

    def _give_back(self) -> None:
        with self._lock:
            self._borrowers -= 1
            # A generator that was left open is closed as Python exits, when no thread can start.
            if not self._borrowers and threading.main_thread().is_alive():
                self._idle = threading.Timer(_IDLE_SECONDS, self._retire)
                self._idle.daemon = True
                self._idle.start()

    def _retire(self) -> None:
        with self._lock:
            if self._executor and not self._borrowers:
                self._executor.shutdown(wait=False)
                self._executor = None


_POOL = _Pool()


def _become_worker() -> None:
    """A worker gives way to the window, leaves Ctrl+C to its parent, and dies with it, however that dies."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
