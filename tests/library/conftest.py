import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from skyline_desktop.ui import trash
from skyline_desktop.ui.shell import library_store as store_module
from skyline_desktop.ui.shell.workspace import Workspace


@pytest.fixture
def workspace(qapp, library, monkeypatch):
    monkeypatch.setattr(store_module, "_SWEEP_EVERY_MS", 20)
    monkeypatch.setattr(store_module, "_LONGEST_REST_MS", 20)
    monkeypatch.setattr(store_module, "_EXAMINE_AFTER_MS", 0)
    # The real trash belongs to whoever runs the tests.
    monkeypatch.setattr(trash, "_to_system_trash", lambda path: False)
    made = Workspace()
    made.told = []
    made.notified.connect(lambda text, tone: made.told.append((tone, text)))
    yield made
    made.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
