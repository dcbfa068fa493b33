"""Text that was typed and has not been entered, or was refused. It outlives its box, and the app."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QLineEdit

_SAVE_AFTER_MS = 2000


class Drafts(QObject):
    def __init__(self, texts: dict[str, str], store: Callable[[dict[str, str]], object], parent: QObject) -> None:
        super().__init__(parent)
        self._texts, self._store = dict(texts), store
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._pause.timeout.connect(self._save)

    def get(self, key: str) -> str:
        return self._texts.get(key, "")

    def put(self, key: str, text: str) -> None:
        """No text forgets it."""
        if text == self.get(key):
            return
        self._texts = {name: each for name, each in (self._texts | {key: text}).items() if each}
        self._pause.start()

    def watch(self, box: QLineEdit, key: str) -> None:
        """For a box that is cleared once its text has been entered."""
        box.setText(self.get(key))
        box.textChanged.connect(partial(self.put, key))

    def flush(self) -> None:
        if self._pause.isActive():
            self._save()

    def _save(self) -> None:
        self._pause.stop()
        self._store(self._texts)
