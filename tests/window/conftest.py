import pytest
from PySide6.QtWidgets import QApplication, QMainWindow

from tests.window.driver import User


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Starts the app, as often as a test likes, with the same dice each time."""
    monkeypatch.setattr("skyline_desktop.ui.encounter.starting.getrandbits", lambda bits: 7)
    yield User
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.isVisible():
            window.close()
            window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def user(launch):
    return launch()
