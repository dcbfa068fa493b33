"""Imports files and pasted text into the library while the window stays free."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import Records, text_records
from skyline_desktop.formats.review.findings import findings_in
from skyline_desktop.statblocks.reading.files import read_text
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.ui.importing.intake import Given, Intake, Receipt
from skyline_desktop.ui.importing.report import ImportDialog, headline
from skyline_desktop.ui.importing.review import PASTED, Review
from skyline_desktop.ui.importing.review_window import ReviewWindow
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.workspace import Workspace

FILE_FILTER = "Stat blocks (*.json *.yaml *.yml *.txt *.md *.xml *.html);;All files (*)"
_TEXT_ENDINGS = (".txt", ".md", ".markdown")
_MOST_REVIEWED = 100_000
_TICK_MS = 100
_ALONE = {
    "added": "Imported {} into the library.",
    "beside": "Imported {}. The library already had a different one of that title, and keeps both.",
    "skipped": "Nothing was imported: {} is already in the library.",
}


def import_files(workspace: Workspace, paths: list[Path], parent: QWidget | None) -> "ImportRun | ReviewWindow":
    """Returns at once. The run reports to the user by itself. A lone text file is shown as pasted text is."""
    if len(paths) == 1 and paths[0].suffix.lower() in _TEXT_ENDINGS:
        # One that can't be read, or is long, goes the usual way, which reports why and shows progress.
        with suppress(SkylineError):
            return import_text(workspace, read_text(paths[0], _MOST_REVIEWED), parent)
    return ImportRun(workspace, paths, parent)


def import_text(workspace: Workspace, text: str, parent: QWidget | None) -> "ImportRun | ReviewWindow":
    """Nothing is saved until the user has seen it, unless there is too much to look at."""
    if len(text) > _MOST_REVIEWED:
        return ImportRun(workspace, [Given(PASTED, partial(text_records, text, PASTED))], parent)
    review = Review()
    if text.strip():
        review.read(text)
    window = ReviewWindow(review, parent)
    window.confirmed.connect(partial(_add_reviewed, workspace, parent))
    window.show()
    return window


def _add_reviewed(workspace: Workspace, parent: QWidget | None, documents: list[Document], fight: bool) -> None:
    results = ((str(document.get("title") or "Untitled"), document) for document in documents)
    records = Records("native", len(documents), results)
    ImportRun(workspace, [Given(PASTED, lambda: records)], parent, opens=not fight)
    if fight:
        workspace.fight_requested.emit(documents, None)


class ImportRun(QObject):
    finished = Signal(object)
    """The list of receipts."""

    def __init__(
        self, workspace: Workspace, paths: Sequence[Path | Given], parent: QWidget | None, *, opens: bool = True
    ) -> None:
        """Without ``opens``, one that goes well says so in the notice bar and shows nothing."""
        super().__init__(workspace)
        self._workspace = workspace
        self._paths = list(paths)
        self._opens = opens
        self._intake: Intake | None = None
        self._stopped = self._over = False
        self._unlisted: list[Path] = []
        self.dialog = ImportDialog(parent)
        self.dialog.open_requested.connect(workspace.open_requested)
        self.dialog.review_requested.connect(self._review)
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
        receipts = self._intake.receipts
        interruption = "The import was stopped." if self._stopped else ""
        if cause := error or self._intake.stopped_by:
            interruption = f"The import stopped early. {cause}"
        if added := [receipt.path for receipt in receipts if receipt.result in ("added", "beside")]:
            self._workspace.library.added.emit(added)
        went_well = not interruption and all(receipt.path and not receipt.findings for receipt in receipts)
        if went_well and (len(receipts) == 1 or not self._opens):
            self.dialog.close()
            self.dialog.deleteLater()
            if self._opens:
                self._workspace.open_requested.emit(receipts[0].path)
            alone = _ALONE[receipts[0].result].format(receipts[0].name) if len(receipts) == 1 else ""
            self._workspace.notify(alone or headline(receipts))
        else:
            self.dialog.show_report(receipts, interruption)
        self.finished.emit(receipts)

    def _review(self, receipt: Receipt) -> None:
        assert receipt.path
        file, review = BlockFile(receipt.path), Review()
        try:
            document = file.read()
        except SkylineError as error:
            self._workspace.notify(str(error), "error")
            return
        # It may have been edited since, and only what is still so can be fixed.
        review.show_saved(document, [each for each in findings_in(document) if each in receipt.findings])
        window = ReviewWindow(review, self.dialog, is_saved=True)
        window.confirmed.connect(partial(self._save_reviewed, file, receipt))
        window.show()

    def _save_reviewed(self, file: BlockFile, receipt: Receipt, documents: list[Document], _fight: bool) -> None:
        try:
            file.save(documents[0])
        except SkylineError as error:
            self._workspace.notify(str(error), "error")
            return
        self._workspace.library.refresh(file.path)
        self.dialog.settle(receipt)
