"""Shows an import's progress, and then what became of each record."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QDialog, QProgressBar, QTableView, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.errors import counted
from skyline_desktop.ui.importing.intake import Receipt, Result
from skyline_desktop.ui.widgets import Index, button, column, label, row, tooltip

_ROOT = QModelIndex()
_HEADINGS = ("Name", "Result", "File")
_RESULTS: dict[Result, str] = {
    "failed": "Not imported",
    "beside": "Imported, and kept beside a different one of the same title",
    "skipped": "Skipped: the same one is already in the library",
    "added": "Imported",
}
"""In the order of the list: what needs a look comes first."""
_BAR_STEPS = 1000


def headline(receipts: list[Receipt]) -> str:
    count = sum(receipt.result in ("added", "beside") for receipt in receipts)
    return f"Imported {counted(count, 'stat block')}." if count else "Nothing was imported."


def details(receipts: list[Receipt]) -> str:
    counts = Counter(receipt.result for receipt in receipts)
    failed, beside, skipped = counts["failed"], counts["beside"], counts["skipped"]
    unread = sum(bool(receipt.findings) for receipt in receipts)
    sentences = (
        failed and f"{failed:,} could not be imported.",
        unread and f"{unread:,} {'has' if unread == 1 else 'have'} something that was not understood.",
        skipped and f"{skipped:,} {'was' if skipped == 1 else 'were'} already in the library.",
        beside and f"{beside:,} had the title of a different stat block. Both are kept.",
    )
    return " ".join(sentence for sentence in sentences if sentence)


def _cells(receipt: Receipt) -> tuple[str, str, str]:
    cause = receipt.cause or " ".join(finding.message for finding in receipt.findings)
    return receipt.name, f"{_RESULTS[receipt.result]}. {cause}".rstrip(), receipt.file


class ReceiptModel(QAbstractTableModel):
    def __init__(self, receipts: list[Receipt], parent: QObject | None = None) -> None:
        super().__init__(parent)
        order = {result: place for place, result in enumerate(_RESULTS)}
        self.receipts = sorted(
            receipts, key=lambda each: (each.result != "failed", not each.findings, order[each.result])
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.receipts)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _HEADINGS[section] if wanted else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        receipt = self.receipts[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return _cells(receipt)[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(_cells(receipt)[index.column()])
        if role == Qt.ItemDataRole.ForegroundRole and receipt.result == "failed" and index.column() == 1:
            return colors().danger
        if role == Qt.ItemDataRole.ForegroundRole and receipt.findings and index.column() == 1:
            return colors().warning
        return None


class ImportDialog(QDialog):
    """Never modal: a fight can go on behind it."""

    open_requested = Signal(object)
    """The Path of a stat block in the list."""

    review_requested = Signal(object)
    """The receipt of one that has findings."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self.headline = label("Importing…", "title")
        self.details = label(wrap=True)
        self.bar = QProgressBar(self, maximum=_BAR_STEPS, textVisible=False)
        self.bar.setAccessibleName("Import progress")
        self.table = QTableView(self)
        self.table.setAccessibleName("What became of each record")
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.table.activated.connect(self._open)
        self.copy_button = button("Copy the list", self._copy, icon_name="copy")
        self.open_button = button("Open", self._open, icon_name="edit", tip="Open the chosen stat block in the editor")
        self.review_button = button(
            "Review…", self._review, tip="See what was not understood, and choose how to read it"
        )
        self.stop_button = button("Stop", tip="Those imported so far stay in the library")
        self.close_button = button("Close", self.close, primary=True)
        buttons = row(self.copy_button, None, self.review_button, self.open_button, self.stop_button, self.close_button)
        self.setLayout(column(self.headline, self.details, self.bar, self.table, buttons, margin=16, spacing=10))
        self._report_widgets = (self.table, self.copy_button, self.review_button, self.open_button, self.close_button)
        for widget in self._report_widgets:
            widget.hide()
        self._model = ReceiptModel([], self)
        self.setMinimumWidth(420)

    def show_progress(self, text: str, share_done: float) -> None:
        self.details.setText(text)
        self.bar.setValue(int(share_done * _BAR_STEPS))

    def show_report(self, receipts: list[Receipt], interruption: str = "") -> None:
        self.headline.setText(headline(receipts))
        self.details.setText(f"{interruption} {details(receipts)}".strip())
        self.details.setVisible(bool(self.details.text()))
        self._model = ReceiptModel(receipts, self)
        self.table.setModel(self._model)
        self.table.selectionModel().currentRowChanged.connect(self._offer_open)
        self.bar.hide()
        self.stop_button.hide()
        for widget in self._report_widgets:
            widget.show()
        if self._model.receipts and self._model.receipts[0].findings:
            self.table.selectRow(0)
        self._offer_open()
        letter, header = self.fontMetrics().averageCharWidth(), self.table.horizontalHeader()
        lines, middle = 28 if len(receipts) > 4 else 20, self.geometry().center()
        wanted = QSize(120 * letter, lines * self.fontMetrics().height())
        self.resize(wanted.boundedTo(self.screen().availableSize()))
        if self.isVisible():
            # It grows about its middle, or its buttons could leave a small screen.
            self.move(self.pos() + middle - self.geometry().center())
        header.resizeSection(0, 27 * letter)
        header.setSectionResizeMode(1, header.ResizeMode.Stretch)
        header.resizeSection(2, 24 * letter)
        header.sectionResized.connect(self._fit_causes)
        self.close_button.setFocus()
        self.show()
        self._fit_causes()

    def _fit_causes(self) -> None:
        """Causes wrap. Only the first rows are measured, since there may be thousands."""
        usual = self.table.verticalHeader().defaultSectionSize()
        padding = usual - self.fontMetrics().height()
        for position, receipt in enumerate(self._model.receipts[:100]):
            if receipt.result == "failed" or receipt.findings:
                self.table.resizeRowToContents(position)
                self.table.setRowHeight(position, min(self.table.rowHeight(position) + padding, 4 * usual))

    def _chosen(self) -> Receipt | None:
        index = self.table.currentIndex()
        return self._model.receipts[index.row()] if index.isValid() else None

    def _offer_open(self) -> None:
        self.open_button.setEnabled(bool((chosen := self._chosen()) and chosen.path))
        self.review_button.setEnabled(bool(chosen and chosen.findings))

    def _review(self) -> None:
        if (chosen := self._chosen()) and chosen.findings:
            self.review_requested.emit(chosen)

    def settle(self, receipt: Receipt) -> None:
        """Once it has been reviewed, its fixes are not offered again."""
        position = [each.path for each in self._model.receipts].index(receipt.path)
        self._model.receipts[position] = receipt._replace(findings=())
        self._model.dataChanged.emit(self._model.index(position, 1), self._model.index(position, 1))
        self._offer_open()

    def _open(self) -> None:
        if (chosen := self._chosen()) and chosen.path:
            self.open_requested.emit(chosen.path)

    def _copy(self) -> None:
        lines = (f"{name} ({file}): {result}" for name, result, file in map(_cells, self._model.receipts))
        QGuiApplication.clipboard().setText("\n".join((self.headline.text(), *lines)))
