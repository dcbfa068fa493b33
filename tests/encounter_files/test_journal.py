"""Adding to a file when the disk, the folder or another program gets in the way."""

import errno
import os
import shutil
import threading
from pathlib import Path

import pytest

from skyline_desktop import limits
from skyline_desktop.engine.model import commands as do
from skyline_desktop.storage import files
from skyline_desktop.storage.encounters.journal import OutsideChangeError, write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.encounters.records import Cursor, Title
from skyline_desktop.storage.files import WriteError
from tests.engine.fights import Fight, bundled, facing

HIT = do.Hit(target="M", damage={"fire": 1})


@pytest.fixture
def history():
    return facing("scrapper").history


@pytest.fixture
def journal(history, tmp_path):
    (tmp_path / "drive").mkdir()
    opened = write_encounter(tmp_path / "drive" / "fight.encounter", "Fight", history)
    yield opened
    opened.close()


def assert_spent_and_saved_elsewhere(journal, history, tmp_path):
    with pytest.raises(WriteError):
        journal.add(history.do(HIT))
    write_encounter(tmp_path / "rescued.encounter", "Fight", history)
    assert read_encounter(tmp_path / "rescued.encounter").history.steps == history.steps


def test_each_action_is_in_the_file_at_once_and_only_adds_to_it(journal, history):
    before = journal.path.read_bytes()
    for line in (history.do(HIT), history.do(HIT), history.do(do.Undo()) or Cursor(history.cursor), Title("Новый")):
        journal.add(line)
    stored = read_encounter(journal.path)
    assert (stored.title, stored.history.state, stored.history.to_redo) == ("Новый", history.state, history.to_redo)
    assert journal.path.read_bytes().startswith(before)
    assert journal.path.read_bytes().count(b'"is":"block"') == 1


def test_the_order_of_a_tie_holds_after_a_restart(tmp_path):
    fight = Fight()
    for name in "ABC":
        fight.add(name=name, hp=1, initiative=15)
    fight.reorder(target="C", before="B")
    write_encounter(tmp_path / "tie.encounter", "Tie", fight.history)
    fight.history = read_encounter(tmp_path / "tie.encounter").history
    assert (fight.order, fight.turns(3)) == ("ACB", "1A 1C 1B")


def test_it_is_synced_soon_after_on_another_thread(journal, history, monkeypatch):
    threads, synced = [], threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: (threads.append(threading.current_thread()), synced.set()))
    journal.add(history.do(HIT))
    assert synced.wait(30)
    assert threading.current_thread() not in threads


def test_a_failed_sync_is_told_with_the_next_action(journal, history, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(os, "fsync", fail)
    journal.add(history.do(HIT))
    journal.close()
    with pytest.raises(WriteError, match="disk is full"):
        journal.add(history.do(HIT))


def test_a_write_that_stops_halfway_leaves_the_file_as_it_was(journal, history, tmp_path):
    resource = pytest.importorskip("resource")
    before, allowed = journal.path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    step = history.do(do.Add(block=bundled("watcher")))
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 100, allowed[1]))
    try:
        with pytest.raises(WriteError, match=r"fight\.encounter could not be saved"):
            journal.add(step)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, allowed)
    assert journal.path.read_bytes() == before
    journal.add(history.do(HIT))
    assert read_encounter(journal.path).history.steps == history.steps


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "may not write")]
)
def test_a_file_that_cannot_be_written(code, cause, journal, history, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(WriteError, match=cause):
        patch.setattr(Path, "open", fail)
        patch.setattr(files, "BUSY_SECONDS", 0)
        journal.add(history.do(HIT))
    journal.catch_up()
    assert read_encounter(journal.path).history.steps == history.steps


def test_a_vanished_folder_is_not_made_anew(journal, history, tmp_path):
    shutil.rmtree(journal.path.parent)
    with pytest.raises(WriteError, match="gone"):
        journal.add(history.do(HIT))
    assert_spent_and_saved_elsewhere(journal, history, tmp_path)
    assert not journal.path.parent.exists()


def test_a_second_copy_of_the_app_is_never_overwritten(journal, history, tmp_path):
    _, their_history, theirs, _ = read_encounter(journal.path)
    theirs.add(their_history.do(do.NextTurn()))
    theirs.close()
    with pytest.raises(OutsideChangeError):
        journal.add(history.do(HIT))
    assert_spent_and_saved_elsewhere(journal, history, tmp_path)
    assert read_encounter(journal.path).history.steps == their_history.steps


def test_an_edit_that_keeps_the_size_is_noticed(journal, history):
    seen = journal.path.stat()
    journal.path.write_bytes(journal.path.read_bytes().replace(b"Fight", b"Night"))
    os.utime(journal.path, (seen.st_atime, seen.st_mtime + 5))
    with pytest.raises(OutsideChangeError):
        journal.add(history.do(HIT))


def test_it_never_grows_into_a_file_that_would_be_refused(journal, history, monkeypatch):
    monkeypatch.setattr(limits, "ENCOUNTER_LINES", journal.path.read_bytes().count(b"\n") + 1)
    journal.add(history.do(HIT))
    with pytest.raises(WriteError, match="has reached the limit"):
        journal.add(history.do(HIT))
    assert read_encounter(journal.path).history.cursor == 2
