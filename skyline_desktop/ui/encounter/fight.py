"""A fight that is open in the window: it tells the widgets of changes, and keeps itself on disk under its title."""

from datetime import date

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from skyline_desktop.engine.history import Step
from skyline_desktop.play.fight import Fight, Update
from skyline_desktop.play.naming import distinct_title, title_after_a_foe
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.records import Cursor, Title
from skyline_desktop.storage.encounters.titles import stored_titles

# Qt posts its requests to paint at the low priority.
_AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1


class OpenFight(Fight, QObject):
    updated = Signal()
    """Anything at all is different. Each widget works out cheaply whether that concerns it."""
    painted = Signal()
    """An update is on the screen. What the GM reads second follows now, so as not to hold up a key's answer."""
    entry_wanted = Signal()
    entry_done = Signal()
    square_wanted = Signal(object)
    """What to call with the square of the map that the GM clicks next."""
    noticed = Signal(str)
    stepped = Signal(object)
    """A new step, or None for an undo or a redo. It is on disk, and not yet shown."""
    storage_changed = Signal(str)
    """The file moved, or could not be written."""

    def __init__(self, kept: KeptEncounter, parent: QObject | None = None) -> None:
        QObject.__init__(self, parent)
        Fight.__init__(self, kept.history, on_change=self._signal, on_step=self._keep, on_notice=self.noticed.emit)
        self.kept = kept
        self._stored = self.history.steps, self.history.cursor
        """The line of play that the file has reached."""
        self._awaits_paint = False
        self.updated.connect(self._await_paint)

    def rename(self, title: str) -> None:
        if title and title != self.kept.title:
            self._retitle(title)
            self.updated.emit()

    def _signal(self, change: Update) -> None:
        getattr(self, change).emit()

    def _await_paint(self) -> None:
        if not self._awaits_paint:
            self._awaits_paint = True
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)

    def customEvent(self, event: QEvent) -> None:
        self._awaits_paint = False
        self.painted.emit()

    def _keep(self, step: Step | None) -> None:
        (steps, cursor), self._stored = self._stored, (self.history.steps, self.history.cursor)
        if step is None and steps is not self.history.steps:
            self._tell(self.kept.record_since(steps, cursor))
        else:
            self._tell(self.kept.record(step or Cursor(self.history.cursor)))
        if self.kept.unnamed and (title := title_after_a_foe(self.state, self.kept.title)):
            # Only today's can clash with a title that has today's date in it.
            self._retitle(distinct_title(title, stored_titles(since=date.today())))
        self.stepped.emit(step)

    def _retitle(self, title: str) -> None:
        self.kept.title, self.kept.unnamed = title, False
        self._tell(self.kept.record(Title(title)))

    def _tell(self, said: str) -> None:
        if said:
            self.storage_changed.emit(said)
