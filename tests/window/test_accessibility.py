import pytest
from PySide6.QtGui import QAccessible, QKeySequence, Qt
from PySide6.QtWidgets import QWidget

from skyline_desktop.bundled import bundled_path
from skyline_desktop.ui.shell.actions import ACTIONS
from skyline_desktop.ui.shell.menus import key_sequences
from skyline_desktop.ui.widgets import tooltip


@pytest.mark.parametrize(
    "text",
    ["<b>Eye</b>", "<qt>x", "a &lt; b", "<?xml ?><p>", "<!doctype html>", "\n <img src=x>", "<a\nhref=x>", "1 < 2"],
)
def test_a_tooltip_is_the_text_itself_and_never_markup(text):
    assert not Qt.mightBeRichText(tooltip(text))
    assert tooltip(text).replace("\u2060", "") == text


def test_a_long_tooltip_is_wrapped():
    assert max(map(len, tooltip("word " * 100).splitlines())) <= 80


def test_no_description_holds_markup(launch):
    window = launch(bundled_path("watcher")).window
    faces = map(QAccessible.queryAccessibleInterface, window.findChildren(QWidget))
    descriptions = [face.text(QAccessible.Text.Description) for face in faces if face]
    assert len(set(descriptions)) > 10
    assert [text for text in descriptions if Qt.mightBeRichText(text)] == []


def test_a_notice_is_announced(user, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    user.window.workspace.notify("Saved <b>.")
    assert heard == ["Saved <b>."]


def test_macos_gets_keys_that_its_keyboard_has(qapp, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        keys = {name: key_sequences(ACTIONS[name]) for name in ("previous_tab", "remove")}
    assert keys["previous_tab"][0] == QKeySequence("Meta+Shift+Tab")
    assert keys["remove"] == [QKeySequence("Ctrl+Backspace"), QKeySequence("Del")]
