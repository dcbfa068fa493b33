"""Sends record sheets to a printer."""

import sys
from collections.abc import Iterator, Sequence

from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from skyline_desktop.drawing.pages.booklet import FORMAT, PAGE_SIZES, paint_booklet
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.formats.base import Options, Subject, prepare
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.exporting.job import Batch, Source
from skyline_desktop.ui.jobs import CancelledError


def print_sheets(sources: Sequence[Source], options: Options, parent: QWidget | None) -> tuple[str, str] | None:
    """Asks which printer. Gives what to tell the user and its tone, or None if they chose not to print."""
    # Linux's dialog can print to a file. The others close at once, with no word.
    if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
        return "No printer is set up on this computer. Add one, or export a PDF and print it elsewhere.", "warning"
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName("Skyline Desktop record sheets")
    printer.setPageSize(QPageSize(PAGE_SIZES[options.paper]))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    if not accepted:
        return None
    printer.setFullPage(True)
    batch = Batch(sources)

    def paint(documents: Iterator[Document]) -> int:
        return paint_booklet(printer, _subjects(documents, options, printer, batch.unread))

    try:
        pages = batch.run("Printing", parent, paint)
    except CancelledError:
        return "Printing was cancelled.", "info"
    except SkylineError as error:
        return str(error), "error"
    sent = f"Sent {counted(pages, 'page')} to the printer."
    if batch.unread:
        return f"{sent} {len(batch.unread):,} left out. {batch.unread[0]}", "warning" if pages else "error"
    return sent, "info"


def _subjects(
    documents: Iterator[Document], options: Options, printer: QPrinter, left_out: list[str]
) -> Iterator[Subject]:
    try:
        for document in documents:
            try:
                yield prepare(FORMAT, document, options)
            except SkylineError as error:
                left_out.append(str(error))
    except CancelledError:
        # Before the painter ends, which would send the pages so far.
        printer.abort()
        raise
