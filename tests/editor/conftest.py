import pytest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import bundled_path
from skyline_desktop.statblocks.reading.documents import new_document, read_document
from skyline_desktop.ui.editor.screen import EditorScreen
from skyline_desktop.ui.shell.workspace import Workspace
from tests.editor.author import Author


@pytest.fixture
def workspace(qapp, monkeypatch):
    # The real trash belongs to whoever runs the tests.
    monkeypatch.setattr("skyline_desktop.ui.trash._to_system_trash", lambda path: False)
    made = Workspace()
    made.told = []
    made.notified.connect(lambda text, tone: made.told.append(text))
    yield made
    made.deleteLater()


@pytest.fixture
def edit(qtbot, workspace):
    """Opens an editor on a kind of new block, a document, a path or a screen, and returns its author."""
    screens = []

    def opened(what):
        if isinstance(what, str):
            what = new_document(what)
        if isinstance(what, dict):
            what = EditorScreen.unsaved(workspace, what)
        screen = what if isinstance(what, EditorScreen) else EditorScreen.open(workspace, what)
        screens.append(screen)
        screen.resize(1280, 660)
        with qtbot.waitActive(screen):
            screen.show()
            screen.activateWindow()
        author = Author(screen)
        author.settle()
        return author

    yield opened
    for screen in screens:
        screen.release()
        screen.close()
        screen.deleteLater()
    QApplication.processEvents()


@pytest.fixture
def scrapper():
    return read_document(bundled_path("scrapper"))


@pytest.fixture
def answers(monkeypatch):
    """Queue the buttons to press in the editor's questions; ``asked`` collects the questions."""

    class Answers(list):
        asked = []

    queued = Answers()

    def ask(parent, question, *offered):
        queued.asked.append(question)
        answer = queued.pop(0)
        assert answer is None or answer in offered
        return answer

    for module in ("saving", "screen"):
        monkeypatch.setattr(f"skyline_desktop.ui.editor.{module}.ask", ask)
    return queued
