import math
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from filelock import FileLock

from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import batches, parallel_map
from skyline_desktop.statblocks.reading.documents import read_document


def test_batches_hold_every_item_once():
    assert list(batches(range(5), 2)) == [[0, 1], [2, 3], [4]]
    assert list(batches([], 2)) == []


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_results_keep_their_order_however_many_workers_there_are(workers):
    numbers = [3000, 1, 2000, 2, *range(30)]
    assert list(parallel_map(math.factorial, numbers, workers=workers)) == list(map(math.factorial, numbers))


def test_results_come_before_the_end_and_closing_takes_no_more_items():
    items = count()
    results = parallel_map(abs, items, workers=2)
    assert [next(results), next(results)] == [0, 1]
    results.close()
    assert next(items) < 10


def test_a_workers_error_keeps_its_sentence(tmp_path):
    (tmp_path / "cut.json").write_text("{")
    with pytest.raises(SkylineError, match=r"cut\.json"):
        list(parallel_map(read_document, [tmp_path / "cut.json"] * 2, workers=2))


def test_a_worker_that_dies_gets_a_sentence_and_the_next_job_works():
    with pytest.raises(SkylineError, match="background process was ended"):
        list(parallel_map(os._exit, [1, 1], workers=2))
    assert list(parallel_map(abs, [-1, -2], workers=2)) == [1, 2]


PROGRAM = """
import os, sys, time
from filelock import FileLock
from skyline_desktop.__main__ import main
from skyline_desktop.jobs import parallel_map

def hold(path):
    with FileLock(path):
        print("PySide6" in sys.modules, flush=True)
        time.sleep(120)

if __name__ == "__main__":
    import PySide6.QtCore
    list(parallel_map(hold, [sys.argv[1]] * 2, workers=2))
"""


def test_workers_have_no_qt_and_die_when_the_app_is_killed(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    lock = tmp_path / "held"
    with subprocess.Popen(
        [sys.executable, tmp_path / "program.py", lock],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
    ) as app:
        has_qt = app.stdout.readline()
        app.kill()
    assert has_qt == "False\n"
    with FileLock(lock, timeout=30) as freed:
        assert freed.is_locked
