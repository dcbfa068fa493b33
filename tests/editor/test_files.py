"""Nothing is lost: drafts, bundled blocks, failed writes, outside changes, earlier versions."""

import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from skyline_desktop.bundled import bundled_path
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import document_text, read_document
from skyline_desktop.storage.folders import library_folder, recovery_folder
from skyline_desktop.storage.library.recovery import abandoned_copies, read_copy
from skyline_desktop.ui.editor.saving import OVERWRITE, SAVE_COPY, SAVE_ELSEWHERE
from skyline_desktop.ui.editor.screen import DISCARD, SAVE, EditorScreen
from tests.editor.author import Key


@pytest.fixture
def file(tmp_path, scrapper):
    path = tmp_path / "drive" / "mine.machine.json"
    path.parent.mkdir()
    path.write_text(document_text(scrapper), encoding="utf-8")
    return path


def retitle(path, title):
    path.write_text(document_text(read_document(path) | {"title": title}), encoding="utf-8")


def test_a_draft_with_no_body_saves_shows_the_problem_and_reopens(edit):
    author = edit("machine")
    author.type("Mk I/II")
    author.turn("Components")
    author.click_cell("components", 0, "Title")
    author.press(Key.Key_Delete)
    author.click("Save")
    assert author.screen.path().parent == library_folder()
    again = edit(author.screen.path())
    assert again.screen.title() == "Mk I/II"
    again.click_problem("there is no Body")
    again.add("components", "Body")
    assert not any("Body" in problem for problem in again.problems())


def test_editing_a_bundled_block_makes_the_users_copy(edit):
    bundled = bundled_path("watcher")
    before = bundled.read_bytes()
    author = edit(bundled)
    assert (author.screen.path(), author.screen.documents()[0]["id"]) == (bundled, "watcher")
    author.fill("dnd5e.armor_class", "20")
    assert (author.screen.path(), author.screen.title()) == (None, "Watcher (my copy)")
    author.click("Save")
    assert author.screen.path().parent == library_folder()
    assert "id" not in read_document(author.screen.path())
    assert bundled.read_bytes() == before


def test_a_bad_file_is_refused_by_name(workspace, file):
    file.write_text('{"kind": "machine", "format_version": 9}')
    with pytest.raises(SkylineError, match=r"mine\.machine\.json: it is in format version 9"):
        EditorScreen.open(workspace, file)


def test_unsaved_edits_are_drafted_while_typing_and_dropped_on_saving(edit, file, qtbot):
    author = edit(file)
    author.fill("title", "Unsaved")
    qtbot.waitUntil(lambda: any(recovery_folder().glob("*.json")))
    (draft,) = recovery_folder().glob("*.json")
    assert (read_copy(draft).document["title"], read_copy(draft).path) == ("Unsaved", file)
    author.click("Save")
    assert not draft.exists()


def test_a_draft_that_cannot_be_kept_is_reported(edit, file, home, workspace, qtbot):
    home.mkdir(exist_ok=True)
    recovery_folder().write_text("a file in the folder's place")
    author = edit(file)
    author.fill("title", "Unsaved")
    qtbot.waitUntil(lambda: any("No recovery copy" in text for text in workspace.told))
    assert author.screen.release() is False


def test_quitting_keeps_edits_and_broken_json_for_the_next_start(edit, file, workspace):
    author = edit(file)
    author.fill("title", "Unsaved")
    author.screen.form.json_page().text.setPlainText("{ half typed")
    assert author.screen.release()
    (draft,) = abandoned_copies()
    again = edit(EditorScreen.recover(workspace, draft))
    assert (again.screen.title(), again.screen.path(), again.screen.is_modified()) == ("Unsaved", file, True)
    assert again.screen.form.unparsed == "{ half typed"
    again.click("Discard this text")
    again.click("Save")
    assert read_document(file)["title"] == "Unsaved"
    assert abandoned_copies() == []


@pytest.mark.parametrize(
    ("answer", "closes", "title"), [(None, False, "Scrapper"), (DISCARD, True, "Scrapper"), (SAVE, True, "New")]
)
def test_closing_asks_about_unsaved_edits(edit, file, answers, answer, closes, title):
    author = edit(file)
    assert author.screen.may_close()
    author.fill("title", "New")
    answers.append(answer)
    assert author.screen.may_close() is closes
    assert read_document(file)["title"] == title
    author.screen.release()
    assert len(abandoned_copies()) == (not closes)


def test_a_vanished_drive_keeps_the_work_and_offers_another_place(edit, file, answers, tmp_path, monkeypatch):
    author = edit(file)
    author.fill("title", "Kept")
    shutil.rmtree(file.parent)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "elsewhere"), ""))
    answers += [None, SAVE_ELSEWHERE]
    author.click("Save")
    assert "the folder or drive is gone" in answers.asked[0]
    assert author.screen.is_modified()
    author.click("Save")
    assert read_document(tmp_path / "elsewhere.machine.json")["title"] == "Kept"
    assert not author.screen.is_modified()


def test_an_outside_change_appears_by_itself_if_nothing_is_unsaved(edit, file, qtbot):
    author = edit(file)
    retitle(file, "Theirs")
    qtbot.waitUntil(lambda: author.field("title").text() == "Theirs")
    assert not author.screen.is_modified()


def test_an_outside_change_never_replaces_unsaved_edits(edit, file):
    author = edit(file)
    author.fill("title", "Mine")
    retitle(file, "Theirs")
    author.screen.saving.look_at_file()
    assert author.value("title") == "Mine"
    author.click("Load the file's version")
    assert author.value("title") == "Theirs"
    author.click("Undo")
    assert (author.value("title"), author.screen.is_modified()) == ("Mine", True)


@pytest.mark.parametrize(("answer", "title"), [(None, "Theirs"), (SAVE_COPY, "Theirs"), (OVERWRITE, "Mine")])
def test_saving_never_silently_overwrites_an_outside_change(edit, file, answers, answer, title):
    author = edit(file)
    author.fill("title", "Mine")
    retitle(file, "Theirs")
    answers.append(answer)
    author.click("Save")
    assert read_document(file)["title"] == title
    assert read_document(author.screen.path())["title"] == ("Mine" if answer else "Theirs")


def test_an_earlier_version_is_restored_from_the_window(edit, file):
    author = edit(file)
    for title in ("Second", "Third"):
        author.fill("title", title)
        author.click("Save")

    def restore_the_oldest():
        dialog = QApplication.activeModalWidget()
        dialog.list.setCurrentRow(1)
        dialog.restore.click()

    QTimer.singleShot(0, restore_the_oldest)
    author.screen.offers()["versions"].run()
    assert (author.value("title"), author.screen.is_modified()) == ("Scrapper", True)
