"""The chosen stat block, beside the list. The models and the painters load only after the window has been painted."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSplitter, QTabBar, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.validation.problems import first_of
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System
from skyline_desktop.storage.library.rows import Entry, read_block, unfinished
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, label, row, shortened, tooltip

if TYPE_CHECKING:
    from skyline_desktop.drawing.diagram.view import DiagramView
    from skyline_desktop.ui.sheet_view import SheetView

# Long enough that typing, or a held arrow key, never waits for a preview.
_SETTLE_MS = 90
_LONGEST_NAME = 40


def _reading(entry: Entry) -> Iterator[tuple[Document, str] | None]:
    """The document and a word on its problems. The first time, it also loads the models."""
    from skyline_desktop.engine.rules.roster import spawn  # noqa: F401
    from skyline_desktop.formats import problems, sheet  # noqa: F401

    yield None
    document = read_block(entry.path)
    yield None
    left = unfinished(document)
    notes = [f"Draft. {first_of(left)}"] if left else []
    if entry.copy:
        notes.append(f"{entry.path.name} is named as a copy, such as a sync tool makes when two saves conflict.")
    yield document, "\n".join(notes)


class LibraryPreview(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._wanted: Entry | None = None
        self._loaded: Entry | None = None
        self._document: Document | None = None
        self._painted = False
        self.sheet: SheetView | None = None
        self.diagram: DiagramView | None = None
        self.systems = QTabBar(expanding=False, usesScrollButtons=False)
        self.systems.setProperty("quiet", True)
        self.systems.setAccessibleName("System")
        self.systems.currentChanged.connect(self._system_chosen)
        self.variants = QComboBox()
        self.variants.setAccessibleName("Variant")
        self.variants.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.variants.setMinimumContentsLength(12)
        self.variants.currentIndexChanged.connect(self._draw)
        self.variants.hide()
        self.note = label(role="warning", wrap=True)
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # Several stat blocks may share a title.
        self.file_name = label(role="muted")
        self.file_name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for each in (self.note, self.message, self.file_name):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._views = QSplitter(Qt.Orientation.Vertical)
        header = row(self.systems, self.file_name, self.variants)
        header.setStretch(1, 1)
        layout = column(header, self.note, self._views, self.message)
        layout.setStretchFactor(self._views, 1)
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._load)
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._show_read)
        self._runner.finished.connect(self._read_finished)
        self._show_message("")

    def show_entry(self, entry: Entry | None) -> None:
        self._wanted = entry
        if self._painted:
            self._settle.start()

    def variant_of(self, entries: list[Entry]) -> str | None:
        """The variant on show, if these are the one stat block that is on show."""
        is_shown = self._loaded and [entry.file for entry in entries] == [self._loaded.file] and not self._runner.busy
        variant: str | None = self.variants.currentData()
        return variant if is_shown and self._document else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._load)

    def _load(self) -> None:
        entry, shown = self._wanted, self._loaded
        if entry and shown and (entry.file, entry.stamp, entry.cause) == (shown.file, shown.stamp, shown.cause):
            return
        self._loaded = entry
        self._runner.cancel()
        own = entry.path if entry and not (entry.bundled or entry.cause) else None
        self.file_name.setText(shortened(own.name, _LONGEST_NAME) if own else "")
        self.file_name.setToolTip(tooltip(str(own or "")))
        if entry is None:
            self._show_message("Select a stat block to see it here.")
        elif entry.cause:
            self._show_message(f"{entry.cause}\n\nIt is in {entry.path.parent}")
        else:
            self._runner.start(_reading(entry))

    def _show_message(self, text: str) -> None:
        self._document = None
        self.message.setText(text)
        self.message.show()
        for each in (self._views, self.systems, self.variants, self.note):
            each.hide()

    def _read_finished(self, error: SkylineError | None) -> None:
        if error:
            self._show_message(str(error))

    def _show_read(self, results: list[tuple[Document, str]]) -> None:
        from skyline_desktop.statblocks.figures.derive import systems_of
        from skyline_desktop.statblocks.models.blocks import salvage_block
        from skyline_desktop.statblocks.models.variants import base_variant

        self._document, note = results[-1]
        block = self._block = salvage_block(self._document)
        systems, liked = systems_of(block), self._workspace.settings.get("library_system", str, "5e")
        with QSignalBlocker(self.systems):
            while self.systems.count():
                self.systems.removeTab(0)
            for system in systems:
                self.systems.setTabData(self.systems.addTab(SYSTEM_TITLES[system]), system)
            self.systems.setCurrentIndex(next((at for at, system in enumerate(systems) if system == liked), 0))
        with QSignalBlocker(self.variants):
            self.variants.clear()
            if block.kind == "machine":
                base = base_variant(block)
                self.variants.addItem(base.name if base else "Base")
                for variant in block.variants:
                    if variant is not base:
                        self.variants.addItem(variant.name, variant.id or variant.name)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.variants.setVisible(self.variants.count() > 1)
        self.message.hide()
        self.systems.show()
        self._views.show()
        self._draw()

    def _system_chosen(self) -> None:
        self._workspace.remember(library_system=self.systems.tabData(self.systems.currentIndex()))
        self._draw()

    def _draw(self) -> None:
        from skyline_desktop.engine.rules.roster.spawn import spawn

        if self._document is None:
            return
        sheet, diagram = self._built_views()
        system: System = self.systems.tabData(self.systems.currentIndex()) or "5e"
        variant = self.variants.currentData()
        sheet.show_block(self._block, system, variant)
        sheet.verticalScrollBar().setValue(0)
        has_parts = self._block.kind != "creature"
        diagram.setVisible(has_parts)
        diagram.show_combatant(spawn(self._document, system, variant) if has_parts else None)

    def _built_views(self) -> "tuple[SheetView, DiagramView]":
        if self.sheet is None or self.diagram is None:
            from skyline_desktop.drawing.diagram.view import DiagramView
            from skyline_desktop.ui.sheet_view import SheetView

            self.sheet, self.diagram = SheetView(), DiagramView(editable=True)
            # A picture only: components are moved in the editor.
            self.diagram.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.diagram.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._views.addWidget(self.diagram)
            self._views.addWidget(self.sheet)
            self._views.setSizes([4500, 5500])
        return self.sheet, self.diagram
