"""The import window: the source, the stat block that was read from it, and what was not understood."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QSplitter, QWidget

from skyline_desktop.errors import counted
from skyline_desktop.formats.sheet.abilities import action_summary
from skyline_desktop.formats.sheet.listed import listed_actions
from skyline_desktop.statblocks.models.blocks import BlockError, parse_block
from skyline_desktop.statblocks.vocabulary import FIELD_SYSTEMS, Document, System, single_spaced
from skyline_desktop.ui.importing.finding_list import FindingList
from skyline_desktop.ui.importing.review import Review, Reviewed
from skyline_desktop.ui.importing.source_view import SourceView
from skyline_desktop.ui.sheet_view import SheetView
from skyline_desktop.ui.widgets import button, column, label, row, shortened

_MOST_ROLLS = 12
_SETTLE_MS = 250
_MOST_CAUSES = 3


class ReviewWindow(QDialog):
    """Never modal: a fight can go on behind it."""

    confirmed = Signal(object, bool)
    """The Documents with their fixes, and whether they are to join the encounter as well."""

    def __init__(self, review: Review, parent: QWidget | None, *, is_saved: bool = False) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import")
        self._review = review
        self.headline, self.causes = label(role="title"), label(role="warning", wrap=True)
        self.summary, self.rolls = label(wrap=True), label(role="muted", wrap=True)
        self.blocks = QComboBox()
        self.blocks.setAccessibleName("Stat block")
        self.source, self.findings, self.sheet = SourceView(), FindingList(), SheetView()
        self.source.setPlainText(review.text)
        self.source.setReadOnly(is_saved)
        self.add_button = button("Save" if is_saved else "Add to library", self._add, primary=True)
        self.fight_button = button("Add and fight", self._fight, icon_name="encounter", tip="Ctrl+Enter")
        self.fight_button.setVisible(not is_saved)
        self.add_button.setDefault(True)
        self._lay_out()
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._read_again)
        self.source.textChanged.connect(self._settle.start)
        self.source.mark_clicked.connect(self.findings.point_out)
        self.findings.chosen.connect(self._choose)
        self.blocks.activated.connect(self._block_chosen)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(
                self.fight_button.click if not is_saved else self._add
            )
        if self.source.toPlainText() != review.text and not is_saved:
            # Qt has changed its line ends, and the marks must count as it does.
            review.read(self.source.toPlainText())
        self._show_review()
        self.source.reveal(0)
        (self.add_button if review.blocks else self.source).setFocus()

    def _lay_out(self) -> None:
        self._left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        lower, right = QWidget(), QWidget()
        lower.setLayout(column(self.summary, self.findings, spacing=8))
        right.setLayout(column(self.sheet, self.rolls))
        self._left.addWidget(self.source)
        self._left.addWidget(lower)
        self._left.setStretchFactor(0, 1)
        sides = QSplitter(childrenCollapsible=False, handleWidth=12)
        sides.addWidget(self._left)
        sides.addWidget(right)
        buttons = row(None, button("Cancel", self.close), self.fight_button, self.add_button)
        layout = column(row(self.headline, None, self.blocks), self.causes, sides, buttons, margin=16, spacing=10)
        layout.setStretchFactor(sides, 1)
        self.setLayout(layout)
        wanted = QSize(165 * self.fontMetrics().averageCharWidth(), 44 * self.fontMetrics().height())
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.94))
        sides.setSizes([self.width() // 2] * 2)

    @property
    def _block(self) -> Reviewed | None:
        return self._review.blocks[self.blocks.currentIndex()] if self._review.blocks else None

    def _read_again(self) -> None:
        self._review.read(self.source.toPlainText())
        self._show_review()

    def _show_review(self) -> None:
        blocks, causes = self._review.blocks, self._review.causes
        shown = max(0, min(self.blocks.currentIndex(), len(blocks) - 1))
        self.blocks.clear()
        self.blocks.addItems([""] * len(blocks))
        self.blocks.setCurrentIndex(shown)
        self.blocks.setVisible(len(blocks) > 1)
        self.headline.setText(_name(blocks[0]) if len(blocks) == 1 else counted(len(blocks), "stat block"))
        if not blocks:
            self.headline.setText("Nothing to import yet")
        more = [f"{len(causes) - _MOST_CAUSES:,} more could not be read."] if causes[_MOST_CAUSES:] else []
        self.causes.setText("\n".join((*causes[:_MOST_CAUSES], *more)))
        self.causes.setVisible(bool(causes))
        self.add_button.setEnabled(bool(blocks))
        self.fight_button.setEnabled(bool(blocks))
        self._show_block()

    def _block_chosen(self) -> None:
        self._show_block()
        self.source.reveal(0)

    def _show_block(self) -> None:
        block = self._block
        rows = len(block.findings) if block else 0
        if block:
            self.findings.show_findings(self._review, block)
        self.findings.setVisible(bool(rows))
        height = self.fontMetrics().height() * min(2 + 4.5 * rows, 15)
        self._left.setSizes([self.height() - int(height), int(height)])
        self._show_result()

    def _show_result(self) -> None:
        review, block = self._review, self._block
        for position, each in enumerate(review.blocks):
            left = review.settled(each).count(False)
            self.blocks.setItemText(position, _name(each) + (f" ({left} to look at)" if left else ""))
        if block is None:
            self.source.mark([], [])
            self.sheet.show_sheet(None)
            self.summary.clear()
            self.rolls.clear()
            return
        settled = review.settled(block)
        self.source.mark(block.marks, settled)
        self.summary.setText(_summary(settled.count(False), len(settled)))
        self._show_sheet(review.result(block))

    def _show_sheet(self, document: Document) -> None:
        system: System = next((system for side, system in FIELD_SYSTEMS.items() if side in document), "ep2")
        try:
            block = parse_block(document)
        except BlockError as error:
            self.sheet.show_sheet(None)
            self.rolls.setText(str(error))
            return
        self.sheet.show_block(block, system)
        # Imported text prints as it came, so the sheet alone does not show what will be rolled.
        actions = listed_actions(block, system)
        lines = [f"{each.name}: {said}" for each in actions if (said := action_summary(block, each, system))]
        if len(lines) > _MOST_ROLLS:
            lines[_MOST_ROLLS - 1 :] = [f"and {len(lines) - _MOST_ROLLS + 1} more"]
        self.rolls.setText(shortened("\n".join(("What will be rolled", *lines)), 1200) if lines else "")

    def _choose(self, position: int, title: str) -> None:
        if block := self._block:
            self._review.choose(block, block.findings[position], title or None)
            self._show_result()
            self.source.reveal(position)

    def _add(self) -> None:
        self._confirm(fight=False)

    def _fight(self) -> None:
        self._confirm(fight=True)

    def _confirm(self, *, fight: bool) -> None:
        if self._settle.isActive():
            self._read_again()
        if documents := [self._review.result(block) for block in self._review.blocks]:
            self.close()
            self.confirmed.emit(documents, fight)


def _name(block: Reviewed) -> str:
    return shortened(single_spaced(str(block.document.get("title") or "Untitled")), 60)


def _summary(left: int, total: int) -> str:
    if not total:
        return "All its dice, DCs and damage types were understood."
    if not left:
        return "Nothing is left to look at."
    return f"{counted(left, 'thing')} to look at. What you leave stays in its text."
