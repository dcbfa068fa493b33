"""Crashes, failed writes, outside changes and long use."""

import errno
import json
import sys
import threading

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton

from skyline_desktop.storage import files
from skyline_desktop.storage.encounters.journal import Journal
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.files import WriteError
from skyline_desktop.storage.folders import log_file
from skyline_desktop.ui.app import report_faults
from tests.stress import campaign_monkey, kills, monkey


def hp_in(path):
    return next(iter(read_encounter(path).history.state.combatants.values())).hp


def test_an_action_is_in_the_file_before_the_window_hears_of_it(user):
    user.start("5e", "scrapper")
    stored = []
    user.fight.updated.connect(lambda: stored.append((user.health("Scrapper"), hp_in(user.screen.path()))))
    user.type("4\n")
    user.press("Ctrl+Z")
    assert (40, 40) in stored and all(shown == kept for shown, kept in stored)


def test_the_app_is_killed_a_few_times(tmp_path):
    assert kills.run(tmp_path, kills=3, seed=7) > 0


def test_random_use(user):
    monkey.run(user, actions=300, seed=3)
    assert len(user.fight.history.steps) > 50


def test_random_use_of_a_campaign(user):
    assert campaign_monkey.run(user, actions=80, seed=3, system="ep2") > 1


def test_a_second_copy_of_the_app_overwrites_nothing(user, launch):
    user.start("5e", "scrapper")
    original = user.screen.path()
    second = launch()
    second.type("4\n")
    user.activate()
    user.type("10\n")
    assert "changed by another program" in user.notices()[0]
    assert (hp_in(original), hp_in(user.screen.path())) == (40, 34)


def test_a_full_disk_keeps_the_fight_in_memory_and_offers_another_place(user, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def refuse(journal, line):
        raise WriteError.because(journal.path, OSError(errno.ENOSPC, ""))

    user.start("5e", "scrapper")
    with monkeypatch.context() as broken:
        broken.setattr(files.os, "fsync", full)
        broken.setattr(Journal, "add", refuse)
        user.type("4\n4\n")
    assert (user.health("Scrapper"), user.screen.is_modified()) == (36, True)
    assert "the disk is full" in user.notices()[0]
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(tmp_path / "rescued.encounter")])
    user.click(user.window.notices.strips()[0].findChild(QPushButton))
    assert (hp_in(tmp_path / "rescued.encounter"), user.notices(), user.screen.is_modified()) == (36, [], False)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_the_fight_goes_on(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    report_faults(user.window.workspace)
    user.start("5e", "scrapper")
    with monkeypatch.context() as broken:
        broken.setattr("skyline_desktop.play.fight.resolve_all", lambda *_: 1 / 0)
        user.type("n")
    assert "ZeroDivisionError" in user.notices()[0]
    assert "Traceback" in log_file().read_text()
    user.type("4\n")
    assert user.health("Scrapper") == 40


def test_unsaved_edits_are_offered_at_the_next_start(user, launch, qtbot):
    user.press("Ctrl+Shift+N")
    user.screen.form.go_to(("title",))
    user.type("Tallneck")
    user.quit()
    again = launch()
    qtbot.waitUntil(lambda: bool(again.notices()))
    assert "Tallneck" in again.notices()[0]
    again.click(again.window.notices.strips()[0].findChild(QPushButton))
    assert again.screen.documents()[0]["title"] == "Tallneck"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not an encounter"),
        (b'{"kind": "encounter", "format_version": 3}\n', "version 3"),
    ],
)
def test_a_bad_encounter_is_named_and_left_alone(launch, tmp_path, content, cause):
    path = tmp_path / "bad.encounter"
    path.write_bytes(content)
    (said,) = launch(path).notices()
    assert "bad.encounter" in said and cause in said
    assert path.read_bytes() == content


def test_a_file_that_has_gone_since_the_last_run_costs_only_its_tab(user, launch):
    user.start("5e", "scrapper")
    path = user.screen.path()
    user.quit()
    path.unlink()
    again = launch()
    assert path.name in again.notices()[0]
    assert [tab.title for tab in again.window.tabs.tabs] == ["Library", "Encounters", "Campaigns"]


def test_settings_with_impossible_paths_still_start(launch, home):
    home.mkdir()
    impossible = {"library_folders": ["a\0"], "recent_files": ["a\0.encounter"], "open_files": [{"path": "a\0"}]}
    (home / "settings.json").write_text(json.dumps(impossible))
    user = launch()
    user.press("Ctrl+1")
    assert (user.window.workspace.library.added_folders, len(user.window.tabs.tabs)) == ([], 3)
