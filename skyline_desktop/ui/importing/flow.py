"""Imports files into the library while the window stays free."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.ui.importing.intake import Intake
from skyline_desktop.ui.importing.report import ImportDialog
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.workspace import Workspace

FILE_FILTER = "Stat blocks (*.json *.yaml *.yml);;All files (*)"
_TICK_MS = 100
_ALONE = {
    "added": "Imported {} into the library.",
    "beside": "Imported {}. The library already had a different one of that title, and keeps both.",
    "skipped": "Nothing was imported: {} is already in the library.",
}


def import_files(workspace: Workspace, paths: list[Path], parent: QWidget | None) -> "ImportRun":
    """Returns at once. The run reports to the user by itself."""
    return ImportRun(workspace, paths, parent)


class ImportRun(QObject):
    finished = Signal(object)
    """The list of Outcomes."""

    def __init__(self, workspace: Workspace, paths: list[Path], parent: QWidget | None) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._paths = list(paths)
        self._intake: Intake | None = None
        self._stopped = self._over = False
        self._unlisted: list[Path] = []
        self.dialog = ImportDialog(parent)
        self.dialog.open_requested.connect(workspace.open_requested)
        self.dialog.stop_button.clicked.connect(self._stop)
        self.dialog.finished.connect(self._closed)
        self.dialog.destroyed.connect(self.deleteLater)
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._saved)
        self._runner.finished.connect(self._finish)
        # An import that is over by the first tick shows no progress at all.
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self._tick)
        self._ticks.start()
        self._start_when_ready()

    def _start_when_ready(self) -> None:
        """Twins can be told only once the library is listed, and any earlier import is in it."""
        library = self._workspace.library
        others = self._workspace.findChildren(ImportRun)
        if self._intake or (not self._stopped and (library.loading or any(run.running for run in others))):
            return
        self._intake = Intake(self._paths, library.own_folder, library.entries, stopping=self._stopped)
        self._runner.start(self._intake.steps())

    @property
    def running(self) -> bool:
        return self._runner.busy

    def _tick(self) -> None:
        self._start_when_ready()
        self._list_new_files()
        if self._intake and self._intake.reading:
            self.dialog.show_progress(f"Reading {self._intake.reading}", self._intake.share_done)
        if not self._stopped:
            self.dialog.show()

    def _saved(self, paths: list[Path]) -> None:
        self._unlisted += paths

    def _list_new_files(self) -> None:
        if self._unlisted:
            self._workspace.library.refresh(*self._unlisted)
            self._unlisted.clear()

    def _stop(self) -> None:
        self._stopped = True
        if self._intake:
            self._intake.stopping = True

    def _closed(self) -> None:
        if self._over:
            self.dialog.deleteLater()
        else:
            self._stop()

    def _finish(self, error: SkylineError | None) -> None:
        assert self._intake
        self._over = True
        self._ticks.stop()
        self._list_new_files()
        outcomes = self._intake.outcomes
        interruption = "The import was stopped." if self._stopped else ""
        if cause := error or self._intake.stopped_by:
            interruption = f"The import stopped early. {cause}"
        if added := [outcome.path for outcome in outcomes if outcome.result in ("added", "beside")]:
            self._workspace.library.added.emit(added)
        if len(outcomes) == 1 and outcomes[0].path and not interruption:
            (only,) = outcomes
            self.dialog.close()
            self.dialog.deleteLater()
            self._workspace.open_requested.emit(only.path)
            self._workspace.notify(_ALONE[only.result].format(only.name))
        else:
            self.dialog.show_report(outcomes, interruption)
        self.finished.emit(outcomes)
