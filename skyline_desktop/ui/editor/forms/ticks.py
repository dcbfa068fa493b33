"""A list in which any number of parts, actions or other choices are ticked."""

from collections.abc import Mapping

from PySide6.QtCore import QElapsedTimer, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from skyline_desktop.statblocks.vocabulary import capitalized
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.widgets import literal

_TYPING_PAUSE_MS = 1200


def ticked_in(place: Place) -> list[str]:
    listed = place.value
    return [str(each) for each in listed] if isinstance(listed, list) else []


def with_missing(names: Mapping[str, str], ticked: list[str]) -> dict[str, str]:
    """One that is gone stays listed until it is unticked."""
    return {**names, **{each: f"{each} (missing)" for each in ticked if each not in names}}


class Ticks(QMenu):
    """Stays open at a click or Space, for the next tick. Enter ticks and closes, and letters find an entry."""

    def __init__(self, place: Place, names: Mapping[str, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._place = place
        self._typed, self._last_letter = "", QElapsedTimer()
        self._names: dict[QAction, str] = {}
        ticked = ticked_in(place)
        for each, name in with_missing(names, ticked).items():
            action = self.addAction(literal(capitalized(name)))
            action.setData(each)
            action.setCheckable(True)
            action.setChecked(each in ticked)
            self._names[action] = name.casefold()
        if not self._names:
            self.addAction("There are none to choose from yet").setEnabled(False)
        self.triggered.connect(self._toggle)

    def open_at(self, point: QPoint, letters: str = "") -> None:
        self.popup(point)
        self.setActiveAction(self.actions()[0])
        if letters:
            self._seek(letters)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._tick(self.actionAt(event.position().toPoint())):
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            if not (self._typed and self._seek(" ")):
                self._tick(self.activeAction())
        elif event.text() and event.text().isprintable():
            self._seek(event.text())
        else:
            if event.key() != Qt.Key.Key_Shift:
                self._typed = ""
            super().keyPressEvent(event)

    def _seek(self, letters: str) -> bool:
        """Goes to the first entry that starts with what has just been typed. False if none does."""
        if not self._last_letter.isValid() or self._last_letter.hasExpired(_TYPING_PAUSE_MS):
            self._typed = ""
        self._last_letter.start()
        self._typed += letters.casefold()
        found = next((action for action, name in self._names.items() if name.startswith(self._typed)), None)
        if found:
            self.setActiveAction(found)
        return found is not None

    def _tick(self, action: QAction | None) -> bool:
        self._typed = ""
        if action is not None and action.isEnabled():
            action.trigger()
        return action is not None

    def _toggle(self, action: QAction) -> None:
        others = [each for each in ticked_in(self._place) if each != action.data()]
        self._place.set([*others, action.data()] if action.isChecked() else others or None)
