import threading
import time
from itertools import count

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import parallel_map
from skyline_desktop.storage.folders import log_file
from skyline_desktop.ui.jobs import JobRunner, on_window_thread, report, run_job


@pytest.fixture
def box(qtbot):
    box = QLineEdit()
    qtbot.addWidget(box)
    box.show()
    return box


def test_keys_are_answered_while_results_come_from_the_other_cores(qtbot, box):
    runner, results, threads = JobRunner(box), [], set()
    runner.produced.connect(results.extend)
    runner.produced.connect(lambda: threads.add(threading.current_thread()))
    runner.start(parallel_map(abs, count(), workers=2))
    qtbot.waitUntil(lambda: len(results) > 3, timeout=60_000)
    qtbot.keyClicks(box, "12")
    assert (box.text(), runner.busy) == ("12", True)
    runner.cancel(wait=True)
    assert results == list(range(len(results)))
    assert (threads, runner.complete) == ({threading.main_thread()}, False)


def test_the_window_never_runs_beside_a_step_that_draws(qtbot, box):
    drawing, seen = [], []

    def steps():
        for number in range(5):
            drawing.append(number)
            time.sleep(0.01)
            yield drawing.pop()

    runner, watcher = JobRunner(box, draws=True), QTimer(box, interval=0)
    watcher.timeout.connect(lambda: seen.append(bool(drawing)))
    watcher.start()
    with qtbot.waitSignal(runner.finished):
        runner.start(steps())
    assert set(seen) == {False}


def test_an_unexpected_error_is_logged_and_comes_as_a_sentence(qtbot, box):
    runner = JobRunner(box)
    with qtbot.waitSignal(runner.finished) as finished:
        runner.start(1 / number for number in (1, 0))
    assert str(finished.args[0]).startswith("Something unexpected went wrong (ZeroDivisionError")
    assert "Traceback" in log_file().read_text()


def test_a_job_can_use_the_window_and_hears_its_errors(box):
    seen = []

    def refuse():
        raise SkylineError("No.")

    def steps():
        seen.extend([threading.current_thread().name, on_window_thread(threading.current_thread)])
        report(None)
        yield on_window_thread(refuse)

    with pytest.raises(SkylineError, match="No"):
        run_job(box, "Asking…", steps())
    assert seen == ["job", threading.main_thread()]
