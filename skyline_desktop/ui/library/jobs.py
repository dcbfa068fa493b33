"""Long jobs that the user waits for: progress appears if one takes more than a moment, and it can be stopped."""

from collections.abc import Iterable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from skyline_desktop.storage.library.backup import Progress
from skyline_desktop.ui.background import Background

_SHOW_AFTER_MS = 100


class _Waiting(QProgressDialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(text, "Stop", 0, 0, parent.window())
        self.setWindowTitle("Skyline Desktop")
        self.setAutoClose(False)
        self.setAutoReset(False)
        # Stops the timer with which it would show itself.
        self.reset()
        self.error: Exception | None = None
        self.complete = False
        self._loop = QEventLoop(self)
        self._background = Background(self)
        self._background.produced.connect(self._advance)
        self._background.finished.connect(self._finish)
        self._bar = QProgressBar(self, minimum=0, maximum=0)
        self.setBar(self._bar)

    def wait_for(self, steps: Iterable[Progress]) -> None:
        self._background.start(steps)
        QTimer.singleShot(_SHOW_AFTER_MS, self, self._loop.quit)
        self._loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if self._background.busy:
            self.exec()
        self._background.cancel(wait=True)

    def _advance(self, steps: list[Progress]) -> None:
        # The dialog's own setValue would run the event loop from inside this slot.
        self._bar.setMaximum(steps[-1].total)
        self._bar.setValue(steps[-1].done)

    def _finish(self, error: Exception | None) -> None:
        self.error, self.complete = error, True
        self._loop.quit()
        self.accept()


def run_job(parent: QWidget, text: str, steps: Iterable[Progress]) -> bool:
    """False if the user stopped it. The steps run off the window's thread, and what they raise is raised here."""
    waiting = _Waiting(parent, text)
    waiting.wait_for(steps)
    waiting.deleteLater()
    if waiting.error:
        raise waiting.error
    return waiting.complete
