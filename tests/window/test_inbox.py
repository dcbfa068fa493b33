from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QObject

from skyline_desktop.bundled import bundled_path
from skyline_desktop.ui.shell import inbox as inbox_module
from skyline_desktop.ui.shell.inbox import Inbox


@pytest.fixture
def running(qapp):
    inbox = Inbox()
    assert not inbox.hand_over([bundled_path("watcher")])
    return inbox


def test_a_second_start_opens_its_files_in_the_first_window(qtbot, user, running, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "Jörg’s watcher.machine.json"
    file.write_bytes(bundled_path("watcher").read_bytes())
    running.received.connect(user.window.bring_up_with)
    running.listen()
    user.window.showMinimized()
    second = Inbox()
    with ThreadPoolExecutor(1) as elsewhere:
        taken = elsewhere.submit(second.hand_over, [file.relative_to(tmp_path)])
        qtbot.waitUntil(taken.done)
    assert taken.result()
    assert user.screen.path() == file.resolve()
    assert not user.window.isMinimized()


def test_an_app_that_hangs_keeps_no_one_from_their_files(qtbot, running, tmp_path, monkeypatch):
    monkeypatch.setattr(inbox_module, "_ANSWER_SECONDS", 0)
    assert not Inbox().hand_over([tmp_path / "a.encounter"])
    with qtbot.assertNotEmitted(running.received):
        running.listen()


def test_a_second_start_with_no_file_brings_the_first_window_forward(qtbot, user, running):
    running.received.connect(user.window.bring_up_with)
    running.listen()
    user.window.showMinimized()
    second = Inbox()
    with ThreadPoolExecutor(1) as elsewhere:
        taken = elsewhere.submit(second.hand_over, [])
        qtbot.waitUntil(taken.done)
    assert taken.result()
    assert not user.window.isMinimized()


def test_a_start_just_as_the_app_quits_goes_on_by_itself(qtbot, running, monkeypatch):
    monkeypatch.setattr(inbox_module, "_ANSWER_SECONDS", 30)
    second = Inbox()
    with ThreadPoolExecutor(1) as elsewhere:
        taken = elsewhere.submit(second.hand_over, [])
        qtbot.waitUntil(lambda: any(running._folder.glob("*.request")))
        running._lock.unlock()
        qtbot.waitUntil(taken.done)
    assert not taken.result()


def test_the_app_starts_where_there_can_be_no_inbox(qapp, home, tmp_path):
    home.write_text("a file, where the folder should be")
    inbox = Inbox()
    assert not inbox.hand_over([tmp_path / "a.encounter"])
    inbox.listen()
    assert inbox.findChildren(QObject) == []
