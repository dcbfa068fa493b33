import pytest

from tests.window.driver import User, close_windows


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Starts the app, as often as a test likes, with the same dice each time."""
    monkeypatch.setattr("skyline_desktop.ui.encounter.starting.getrandbits", lambda bits: 7)
    yield User
    close_windows(qtbot)


@pytest.fixture
def user(launch):
    return launch()
