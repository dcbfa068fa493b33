import pytest
from PySide6.QtWidgets import QApplication, QMainWindow

from tests.window.driver import User


@pytest.fixture
def launch(qtbot):
    """Starts the app, as often as a test likes."""
    yield User
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.isVisible():
            window.close()
            window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def user(launch):
    return launch()
