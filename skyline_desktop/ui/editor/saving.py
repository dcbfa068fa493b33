"""An editor's dealings with its file: saving, failed writes, and changes made by other programs."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.storage.files import WriteError, file_stem
from skyline_desktop.storage.library.block_files import BlockFile, ChangedElsewhereError, ending_of
from skyline_desktop.storage.originals import keep_original
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.editor.edits import with_ids
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import ask

SAVE_COPY, OVERWRITE, SAVE_ELSEWHERE = "Save mine as a copy", "Replace it with mine", "Save somewhere else…"
_LOOK_EVERY_MS = 1500


class Saving(QObject):
    changed = Signal()
    """``file``, ``gone`` or ``conflict`` is different, or a save has been made."""

    def __init__(self, workspace: Workspace, edited: EditedBlock, file: BlockFile | None, screen: QWidget) -> None:
        super().__init__(screen)
        self._workspace, self._edited, self._screen = workspace, edited, screen
        self.file = file
        self.conflict = ""
        """What happened to the file behind our back, where that needs the author's decision."""
        self.gone = False
        """The file has been deleted or moved."""
        self._stamp: tuple[int, int] | None = None
        self._asking = False
        looking = QTimer(self, interval=_LOOK_EVERY_MS)
        looking.timeout.connect(self.look_at_file)
        looking.start()

    def save(self) -> bool:
        self._edited.finish()
        try:
            if self.file is None:
                return self._save_in_library()
            # Opening gives ids to what has none, which is no reason to rewrite a file that the author has not changed.
            if self._edited.history.isClean() and self.file.path.exists() and not self.file.changed_elsewhere():
                self._settle_on(self.file)
                return True
            try:
                return self._write(self.file)
            except ChangedElsewhereError as error:
                question = f"{error}\n\nIf you replace it, what it holds now is kept under Earlier versions."
                answer = self._ask(question, SAVE_COPY, OVERWRITE)
                if answer == OVERWRITE:
                    return self._write(self.file, overwrite=True)
                return answer == SAVE_COPY and self._save_in_library()
        except WriteError as error:
            return self._offer_another_place(error)

    def save_as(self) -> bool:
        self._edited.finish()
        ending = ending_of(self._edited.document)
        suggested = (
            self.file.path
            if self.file
            else self._workspace.library.own_folder / f"{file_stem(self._edited.block.name)}{ending}"
        )
        chosen, _ = QFileDialog.getSaveFileName(self._screen, "Save as", str(suggested), f"Stat blocks (*{ending})")
        if not chosen:
            return False
        path = Path(chosen)
        if not path.name.lower().endswith(ending):
            # The library goes by the ending. The dialog asked about replacing another name than this.
            path = path.with_name(path.name.removesuffix(".json") + ending)
            if path.exists() and not self._ask(f"{path.name} exists already.", OVERWRITE):
                return False
        try:
            return self._write(BlockFile(path), overwrite=True)
        except WriteError as error:
            return self._offer_another_place(error)

    def look_at_file(self) -> None:
        """An outside change is taken in if nothing here is unsaved, and otherwise put to the author."""
        if self.file is None or self._asking:
            return
        try:
            status = self.file.path.stat()
        except FileNotFoundError:
            self._stamp = None
            self._set_conflict(f"{self.file.path.name} has been deleted or moved. Save puts it back.", gone=True)
            return
        except OSError:
            return
        stamp, self._stamp = self._stamp, (status.st_mtime_ns, status.st_size)
        if stamp == self._stamp:
            return
        if not self.file.changed_elsewhere():
            self._set_conflict("")
        elif self._edited.history.isClean():
            self.load_theirs()
        else:
            self._set_conflict(f"{self.file.path.name} was changed by another program, and you have unsaved edits.")

    def load_theirs(self) -> None:
        """As a step that can be undone, so the author's own edits are not lost."""
        assert self.file
        theirs = BlockFile(self.file.path)
        try:
            document = theirs.read()
            if document["kind"] != self._edited.kind:
                raise ReadError(f"{theirs.path.name}: it now holds a {document['kind']}.")
        except SkylineError as error:
            self._set_conflict(f"Another program changed the file, and it can't be loaded. {error}")
            return
        self.file.keep_last_seen()
        self._edited.commit(with_ids(document), "Load the changed file")
        self._settle_on(theirs)
        self._workspace.notify(
            f"{theirs.path.name} was changed by another program, and has been loaded again. "
            "What it held before is under Earlier versions."
        )

    def _save_in_library(self) -> bool:
        file = BlockFile(self._workspace.library.add(self._edited.document))
        file.read()
        file.keep_last_seen()
        self._settle_on(file)
        self._workspace.notify(f"{self._edited.block.name} is in your library, as {file.path.name}.")
        return True

    def _write(self, file: BlockFile, *, overwrite: bool = False) -> bool:
        if file.save(self._edited.document, overwrite=overwrite):
            self._tell_of_comments(file)
        self._workspace.library.refresh(file.path)
        self._settle_on(file)
        return True

    def keep_commented(self, text: str) -> bool:
        """Keeps text from the JSON tab whose comments the saved file lacks."""
        assert self.file
        try:
            keep_original(self.file.path, text.encode(errors="replace"))
        except WriteError as error:
            self._workspace.notify(f"The comments in the JSON tab could not be kept. {error}", "error")
            return False
        self._tell_of_comments(self.file)
        return True

    def _tell_of_comments(self, file: BlockFile) -> None:
        self._workspace.notify(
            f"{file.path.name} is saved without its comments. The text with them is kept for good, under "
            "File › Earlier versions.",
            "warning",
        )

    def _settle_on(self, file: BlockFile) -> None:
        self.file, self.conflict, self.gone = file, "", False
        self._edited.history.setClean()
        self.changed.emit()

    def _offer_another_place(self, error: WriteError) -> bool:
        return bool(self._ask(f"{error}\n\nYour work is still here.", SAVE_ELSEWHERE)) and self.save_as()

    def _ask(self, question: str, *answers: str) -> str | None:
        self._asking = True
        try:
            return ask(self._screen, question, *answers)
        finally:
            self._asking = False

    def _set_conflict(self, conflict: str, *, gone: bool = False) -> None:
        if conflict != self.conflict:
            self.conflict, self.gone = conflict, gone
            self.changed.emit()
