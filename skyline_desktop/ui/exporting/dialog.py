"""The Export dialog, and Print."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QPlainTextEdit, QSpinBox, QWidget

from skyline_desktop.drawing.book import binding
from skyline_desktop.drawing.pages import booklet, picture
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.formats.base import MANY_TITLE, Export, ExportedFile, Format, Options, export, prepare
from skyline_desktop.formats.problems import all_problems
from skyline_desktop.formats.registry import DRAWN, FORMATS
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.export_names import FileNames
from skyline_desktop.ui.exporting.choices import Choices, usual_paper
from skyline_desktop.ui.exporting.job import Batch, Saver, Source, read_source
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.exporting.preview import ExportPreview
from skyline_desktop.ui.exporting.printing import print_sheets
from skyline_desktop.ui.jobs import CancelledError, on_window_thread
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import button, column, label, row

_PAGE_PIXELS = 1400
_PREVIEWED_UNMADE = ("pdf", "book", "png")
_MOST_NOTES = 200
_ROLES = {"info": "muted", "warning": "warning", "error": "danger"}


def open_export_dialog(workspace: Workspace, sources: Sequence[Source], parent: QWidget | None) -> QDialog:
    """It does not block, and deletes itself when it is closed."""
    dialog = ExportDialog(workspace, sources, parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
    return dialog


def print_blocks(workspace: Workspace, sources: Sequence[Source], parent: QWidget | None) -> None:
    """With each block's first system. The Export dialog prints with a choice of system and variant."""
    if not sources:
        workspace.notify("Choose a stat block to print.", "warning")
    elif outcome := print_sheets(sources, Options(paper=usual_paper(workspace.settings)), parent):
        workspace.notify(*outcome)


def _notes(name: str) -> QPlainTextEdit:
    notes = QPlainTextEdit()
    notes.setAccessibleName(name)
    notes.setReadOnly(True)
    notes.setTabChangesFocus(True)
    notes.setMinimumHeight(40)
    return notes


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace, sources: Sequence[Source], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace, self._sources = workspace, list(sources)
        if len(sources) == 1:
            # One file may hold many. If it can't be read, the preview says why.
            with suppress(SkylineError):
                self._sources = list(read_source(sources[0]))
        self._previewed: ExportedFile | None = None
        count = len(self._sources)
        self.setWindowTitle("Export" if count == 1 else f"Export {count:,} stat blocks")
        self.formats = QListWidget()
        self.formats.setAccessibleName("Format")
        self.formats.setSpacing(2)
        self.formats.addItems([listed.title for listed in FORMATS.values()])
        self.choices, self.preview = Choices(self._sources, workspace.settings), ExportPreview()
        self.position = QSpinBox(prefix="Preview ", suffix=f" of {count:,}", minimum=1, maximum=max(1, count))
        self.position.setAccessibleName("Stat block to preview")
        self.how_to_load, self.lost = _notes("How to load it"), _notes("What is lost")
        self.lost_heading = label("What is lost", "heading")
        self.status = label(role="muted", wrap=True)
        self.copy_button = button("Copy", self.copy, icon_name="copy")
        self.print_button = button("Print…", self.print_out, icon_name="print")
        self.save_button = button("Save…", self.save, primary=True)
        self.save_button.setDefault(True)
        self._arrange()
        self.position.setVisible(count > 1)
        last = workspace.settings.get("export_format", str, "")
        self.formats.setCurrentRow(list(FORMATS).index(last) if last in FORMATS else 0)
        self._format_chosen()
        self.formats.currentRowChanged.connect(self._format_chosen)
        self.choices.changed.connect(self._refresh)
        self.position.valueChanged.connect(self._refresh)

    def _arrange(self) -> None:
        self.formats.setFixedWidth(self.formats.sizeHintForColumn(0) + 28)
        side = QWidget()
        notes = column(label("How to load it", "heading"), self.how_to_load, self.lost_heading, self.lost)
        notes.setStretchFactor(self.how_to_load, 2)
        notes.setStretchFactor(self.lost, 3)
        side.setLayout(notes)
        side.setFixedWidth(17 * self.fontMetrics().height())
        right = column(self.choices, row(self.preview, side, spacing=12))
        right.setStretch(1, 1)
        middle = row(column(label("Format", "heading"), self.formats, self.position), right, spacing=12)
        middle.setStretch(1, 1)
        buttons = row(self.status, self.copy_button, self.print_button, self.save_button, button("Close", self.reject))
        buttons.setStretch(0, 1)
        layout = column(middle, buttons, margin=12, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        room = self.screen().availableSize()
        self.resize(min(1180, room.width() - 40), min(760, room.height() - 70))

    @property
    def format_id(self) -> str:
        return list(FORMATS)[max(0, self.formats.currentRow())]

    def _exporter(self) -> Format:
        return FORMATS[self.format_id].load()

    def _format_chosen(self) -> None:
        exporter = self._exporter()
        self.choices.fit(exporter)
        self.how_to_load.setPlainText(exporter.how_to_load)
        self.print_button.setVisible(self.format_id == "pdf")
        self.copy_button.setVisible(not exporter.paged)
        self._refresh()

    def _refresh(self) -> None:
        self._previewed = None
        self._tell("")
        several = len(self._sources) > 1
        self.lost_heading.setText("What this one loses" if several else "What is lost")
        try:
            chosen = self._sources[self.position.value() - 1 : self.position.value()]
            self._show(next(document for source in chosen for document in read_source(source)))
        except (SkylineError, StopIteration) as error:
            others = "\nIt will be left out, and will not stop the others." if several else ""
            self.preview.show_message((str(error) or "There is no stat block to export.") + others)
            self.lost.clear()
        self.save_button.setEnabled(self._previewed is not None or several)
        self.print_button.setEnabled(self.save_button.isEnabled())
        self.copy_button.setEnabled(self._previewed is not None or self._copies_all())
        if several:
            self.copy_button.setText("Copy all" if self._copies_all() else "Copy this one")

    def _show(self, document: Document) -> None:
        exporter, options = self._exporter(), self.choices.options()
        subject = prepare(exporter, document, options)
        # A preview has no need of the PDF or PNG file itself, which takes longer to make than to draw.
        quick = replace(exporter, write=lambda subjects: "".join("" for _ in subjects))
        result = export(quick if self.format_id in _PREVIEWED_UNMADE else exporter, [document], options)
        if result.refused:
            raise SkylineError(result.refused[0])
        (file,) = result.files
        if self.format_id == "book":
            self.preview.show_images(binding.page_images(subject, _PAGE_PIXELS))
        elif exporter.paged:
            self.preview.show_images(booklet.page_images(subject, _PAGE_PIXELS))
        elif self.format_id == "png":
            self.preview.show_images([picture.sheet_image(subject)])
        elif self.format_id in DRAWN:
            self.preview.show_images([QImage.fromData(file.data)])
        elif self.format_id == "html":
            self.preview.show_sheet(subject.sheet)
        else:
            self.preview.show_text(file.data.decode())
        self._previewed = file
        self._list(result.loss_lines(named=False))
        severities = {problem.severity for problem in all_problems(document)}
        if "error" in severities and self.format_id != "json":
            self._tell("This stat block has errors, and the faulty values are left out.", "warning")
        elif severities - {"hint"}:
            self._tell("This is a draft. It is exported as far as it goes.")

    def _list(self, lines: list[str]) -> None:
        more = [f"And {len(lines) - _MOST_NOTES:,} more."] if len(lines) > _MOST_NOTES else []
        self.lost.setPlainText("\n".join(f"• {line}" for line in (*lines[:_MOST_NOTES], *more)) or "Nothing.")

    def _tell(self, text: str, tone: str = "info") -> None:
        self.status.setText(text)
        restyle(self.status, "role", _ROLES[tone])

    def _copies_all(self) -> bool:
        return len(self._sources) > 1 and self._exporter().joins(self.choices.options())

    def copy(self) -> None:
        if self._copies_all():
            self._export_all(
                lambda file: on_window_thread(lambda: self._to_clipboard(file)), "Copied", lambda: "to the clipboard"
            )
        elif self._previewed:
            self._to_clipboard(self._previewed)
            self._tell("Copied to the clipboard.")

    def _to_clipboard(self, file: ExportedFile) -> None:
        if self.format_id in DRAWN:
            QGuiApplication.clipboard().setImage(self.preview.pages.images[0])
        else:
            QGuiApplication.clipboard().setText(file.data.decode("utf-8-sig"))

    def print_out(self) -> None:
        if outcome := print_sheets(self._sources, self.choices.options(), self):
            self._remember()
            self._tell(*outcome)

    def save(self) -> None:
        if saver := self._choose_place():
            self._remember(export_folder=str(saver.folder))
            self._export_all(
                saver.save,
                "Saved",
                lambda: f"as {saver.saved[0]}" if len(saver.saved) == 1 else f"in {saver.folder}",
            )

    def _choose_place(self) -> Saver | None:
        exporter = self._exporter()
        folder = usual_folder(self._workspace.settings.get("export_folder", str, ""))
        if len(self._sources) > 1 and not exporter.joins(self.choices.options()):
            chosen = QFileDialog.getExistingDirectory(self, "Choose a folder for the files", str(folder))
            return Saver(Path(chosen), self, is_folder=True) if chosen else None
        file = (len(self._sources) == 1 and self._previewed) or ExportedFile(MANY_TITLE, exporter.ending, b"")
        if title := self.choices.options().book.title.strip():
            file = file._replace(title=title)
        name = Path(FileNames().next(file))
        chosen, _ = QFileDialog.getSaveFileName(
            self,
            "Export",
            str(folder / name),
            f"{FORMATS[self.format_id].title} (*{name.suffix})",
            # The saver asks, as the name may yet gain its ending.
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        # What follows the dot in "Mk 1.5" is no ending.
        ending = "" if Path(chosen).suffix[1:].isalpha() else file.ending
        return Saver(Path(chosen + ending), self, is_folder=False) if chosen else None

    def _export_all(self, take: Callable[[ExportedFile], None], verb: str, where: Callable[[], str]) -> None:
        taken = 0

        def deliver(file: ExportedFile) -> None:
            nonlocal taken
            take(file)
            taken += 1

        batch, exporter, options = Batch(self._sources), self._exporter(), self.choices.options()
        try:
            result = batch.run("Exporting", self, lambda documents: export(exporter, documents, options, deliver))
        except (CancelledError, SkylineError) as error:
            so_far = (
                f"{taken:,} file{' was' if taken == 1 else 's were'} saved first." if taken else "Nothing was saved."
            )
            self._tell(f"{str(error) or 'Cancelled.'} {so_far}", "error" if str(error) else "info")
            return
        count = batch.count - len(result.refused)
        self._report(result, batch, f"{verb} {counted(count, 'stat block')} {where()}." if taken else None)

    def _report(self, result: Export, batch: Batch, done: str | None) -> None:
        self.lost_heading.setText("What is lost")
        left_out = [*batch.unread, *result.refused]
        self._list(
            [*(f"Not exported: {cause}" for cause in left_out), *result.loss_lines(named=len(self._sources) > 1)]
        )
        if done is None:
            self._tell(f"Nothing was exported. {''.join(left_out[:1])}", "error")
        elif left_out:
            self._tell(f"{done} {len(left_out):,} left out: see the list.", "warning")
        else:
            self._tell(done)

    def _remember(self, **more: str) -> None:
        more |= self.choices.book.remembered()
        self._workspace.remember(export_format=self.format_id, export_paper=self.choices.options().paper, **more)
