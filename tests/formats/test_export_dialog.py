import json
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog, QPushButton

from skyline_desktop.bundled import bundled_path
from skyline_desktop.formats.base import Book
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.ui.exporting import job
from skyline_desktop.ui.exporting.dialog import ExportDialog, open_export_dialog, print_blocks
from skyline_desktop.ui.jobs import on_window_thread
from skyline_desktop.ui.shell.workspace import Workspace
from tests.formats.blocks import bundled, exported, flexbot

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot):
    def open_dialog(sources, format_id=None):
        dialog = ExportDialog(Workspace(), sources)
        qtbot.addWidget(dialog)
        dialog.show()
        if format_id:
            choose(qtbot, dialog, format_id)
        return dialog

    return open_dialog


@pytest.fixture
def out(tmp_path, monkeypatch):
    """The folder that the user picks. For one file, they keep the name that is offered."""
    folder = tmp_path / "out"
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda _, __, offered, *___, **____: (str(folder / Path(offered).name), "")
    )
    return folder


def choose(qtbot, dialog, format_id):
    item = dialog.formats.item(list(FORMATS).index(format_id))
    qtbot.mouseClick(dialog.formats.viewport(), LEFT, pos=dialog.formats.visualItemRect(item).center())


def answering(monkeypatch, answer):
    asked = []

    def answer_box(box):
        asked.append(box.text())
        next(each for each in box.buttons() if each.text().replace("&", "") == answer).click()

    monkeypatch.setattr(QMessageBox, "exec", answer_box)
    return asked


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_every_format_previews_and_saves(qtbot, opened, out):
    dialog = opened([bundled_path("watcher")])
    for format_id in FORMATS:
        choose(qtbot, dialog, format_id)
        assert dialog.preview.currentWidget() is not dialog.preview.message
        assert dialog.how_to_load.toPlainText() == FORMATS[format_id].load().how_to_load
        assert (dialog.lost.toPlainText() == "Nothing.") == (format_id == "json")
        qtbot.mouseClick(dialog.save_button, LEFT)
        assert dialog.status.text().startswith("Saved 1 stat block as")
    assert len(names(out)) == len(FORMATS)


def test_it_opens_on_the_format_that_was_last_saved(qtbot, opened, out):
    dialog = opened([flexbot()], "html")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert opened([flexbot()]).format_id == "html"


@pytest.mark.parametrize("has_documents", [False, True])
def test_saving_starts_in_a_folder_that_exists(qtbot, opened, tmp_path, monkeypatch, has_documents):
    documents, offered = tmp_path / "Documents", []
    if has_documents:
        documents.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda _, __, path, *___, **____: offered.append(path) or ("", "")
    )
    dialog = opened([flexbot()], "html")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert Path(offered[0]).parent == (documents if has_documents else Path.home())


def test_the_preview_and_the_copy_follow_the_choices(qtbot, opened):
    dialog = opened([bundled("scrapper")], "markdown")
    qtbot.keyClick(dialog.choices.system, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.choices.variant, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.copy_button, LEFT)
    expected = exported("markdown", bundled("scrapper"), system="cypher", variant="corrupted").decode()
    assert dialog.preview.text.toPlainText() == QGuiApplication.clipboard().text() == expected
    choose(qtbot, dialog, "png")
    qtbot.mouseClick(dialog.copy_button, LEFT)
    assert QGuiApplication.clipboard().image().width() == 1600
    QGuiApplication.clipboard().clear()


def test_a_format_that_cannot_hold_the_block_says_so(opened):
    dialog = opened([flexbot("<b>Bot</b>")], "skyline")
    assert dialog.preview.message.text() == "<b>Bot</b> is a flexbot, and this format holds only machines."
    assert not dialog.save_button.isEnabled()


@pytest.mark.parametrize(
    ("answer", "files", "mine_kept"),
    [
        ("Keep both", ["a-2.md", "a.md", "b-2.md", "b.md"], True),
        ("Replace", ["a.md", "b.md"], False),
        ("Cancel", ["a.md", "b.md"], True),
    ],
)
def test_nothing_is_overwritten_unasked(qtbot, opened, out, monkeypatch, answer, files, mine_kept):
    for name in ("a.md", "b.md"):
        (out / name).write_text("mine")
    asked = answering(monkeypatch, answer)
    dialog = opened([flexbot("A"), flexbot("B")], "markdown")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert (len(asked), names(out)) == (1, files)
    assert [(out / name).read_bytes() == b"mine" for name in ("a.md", "b.md")] == [mine_kept] * 2


def test_a_selection_becomes_a_pack_and_an_unreadable_file_is_listed(qtbot, opened, out, tmp_path):
    dialog = opened([bundled_path("watcher"), tmp_path / "gone.machine.json", bundled_path("strider")], "json")
    qtbot.mouseClick(dialog.save_button, LEFT)
    blocks = json.loads((out / "stat-blocks.pack.json").read_bytes())["blocks"]
    assert [block["title"] for block in blocks] == ["Watcher", "Strider"]
    assert "Saved 2 stat blocks" in dialog.status.text()
    assert "1 left out" in dialog.status.text()
    assert "Not exported: gone.machine.json" in dialog.lost.toPlainText()


def test_one_file_of_many_blocks_gives_a_file_each(qtbot, opened, out, tmp_path):
    pack = tmp_path / "two.pack.json"
    pack.write_bytes(exported("json", flexbot("A"), flexbot("B"), one_file=True))
    dialog = opened([pack], "markdown")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert names(out) == ["a.md", "b.md"]


@pytest.mark.parametrize(("format_id", "saved"), [("markdown", 2), ("pdf", 0)])
def test_cancel_stops_and_leaves_no_half_file(qtbot, opened, out, monkeypatch, format_id, saved):
    dialog = opened([flexbot(str(number)) for number in range(9)], format_id)

    def press_stop():
        progress = dialog.findChild(QProgressDialog)
        if shown := progress.isVisible():
            qtbot.mouseClick(progress.findChild(QPushButton), LEFT)
        return shown

    def read_and_cancel(source):
        if source["title"] == "2":
            while not on_window_thread(press_stop):
                pass
        return [source]

    monkeypatch.setattr(job, "read_source", read_and_cancel)
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert len(names(out)) == saved
    assert dialog.status.text().startswith("Cancelled.")
    assert QApplication.activeModalWidget() is None


def test_a_vanished_folder_gets_a_message(qtbot, opened, out):
    dialog = opened([flexbot()], "html")
    out.rmdir()
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert "the folder or drive is gone. Nothing was saved." in dialog.status.text()


def test_it_does_not_block_and_fits_a_small_screen(qtbot):
    dialog = open_export_dialog(Workspace(), [bundled("scrapper"), flexbot()], None)
    assert dialog.isVisible()
    assert not dialog.isModal()
    assert dialog.minimumSizeHint().width() <= 920
    with qtbot.waitSignal(dialog.destroyed):
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)


def test_print(qtbot, tmp_path, monkeypatch):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    workspace = Workspace()
    with qtbot.waitSignal(workspace.notified) as told:
        print_blocks(workspace, [bundled("watcher"), flexbot()], None)
    assert told.args == ["Sent 2 pages to the printer.", "info"]
    pages = PdfReader(tmp_path / "printed.pdf").pages
    assert [page.extract_text().split()[0] for page in pages] == ["Watcher", "Doorkicker"]


def test_a_name_with_a_figure_after_its_dot_still_gains_the_ending(qtbot, opened, out, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(out / "Mk 1.5"), ""))
    dialog = opened([flexbot()], "html")
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert names(out) == ["Mk 1.5.html"]


def test_a_selection_says_that_the_preview_speaks_of_one_block(qtbot, opened, out):
    dialog = opened([flexbot(), bundled("watcher")], "skyline")
    assert "will not stop the others" in dialog.preview.message.text()
    assert dialog.lost_heading.text() == "What this one loses"
    qtbot.mouseClick(dialog.save_button, LEFT)
    assert (names(out), dialog.lost_heading.text()) == (["watcher.machine.yaml"], "What is lost")


def test_the_gms_notes_need_a_tick_each_time(qtbot, opened):
    watcher = bundled("watcher") | {"notes": "It is the traitor"}
    dialog = opened([watcher], "markdown")
    assert "traitor" not in dialog.preview.text.toPlainText()
    assert "The GM's notes are left out." in dialog.lost.toPlainText()
    qtbot.keyClick(dialog.choices.notes, Qt.Key.Key_Space)
    assert "traitor" in dialog.preview.text.toPlainText()
    assert not opened([watcher], "markdown").choices.notes.isChecked()


def test_a_book_takes_its_title_and_remembers_its_author(qtbot, opened, out):
    dialog = opened([bundled("watcher"), bundled("strider")], "book")
    qtbot.keyClicks(dialog.choices.book.title, "Wild Machines")
    qtbot.keyClicks(dialog.choices.book.author, "A. Writer")
    qtbot.mouseClick(dialog.save_button, LEFT)
    (path,) = out.iterdir()
    reader = PdfReader(path)
    assert (path.name.casefold().startswith("wild"), reader.metadata.author) == (True, "A. Writer")
    assert {"Cypher", "Corrupted"} <= {word for page in reader.pages for word in page.extract_text().split()}
    choose(qtbot, dialog, "markdown")
    assert dialog.choices.options().book == Book()
    assert opened([bundled("watcher")], "book").choices.book.author.text() == "A. Writer"
