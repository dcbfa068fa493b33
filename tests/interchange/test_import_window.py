import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.folders import library_folder
from skyline_desktop.ui.importing.flow import import_files
from skyline_desktop.ui.importing.review_window import ReviewWindow
from skyline_desktop.ui.shell.workspace import Workspace
from tests.interchange.records import record


@pytest.fixture
def window(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    window.workspace = Workspace(window)
    window.opened, window.notices = [], []
    window.workspace.open_requested.connect(window.opened.append)
    window.workspace.notified.connect(lambda text, tone: window.notices.append(text))
    return window


@pytest.fixture
def file(tmp_path):
    def write(value, name="given.json"):
        (tmp_path / name).write_text(json.dumps(value))
        return tmp_path / name

    return write


def run(qtbot, window, *paths):
    started = import_files(window.workspace, list(paths), window)
    qtbot.waitSignal(started.finished, timeout=30_000).wait()
    return started.dialog


def wyrm(name="Tar Wyrm", **changes):
    return record("5e-database", name=name, **changes)


def stored():
    return {path: read_document(path) for path in library_folder().glob("*.json")}


def rows(dialog):
    model = dialog.table.model()
    return [[model.index(row, column).data() for column in range(3)] for row in range(model.rowCount())]


def test_one_block_opens_in_the_editor(qtbot, window, file):
    run(qtbot, window, file(wyrm()))
    assert window.opened == list(stored())
    assert window.notices == ["Imported Tar Wyrm into the library."]
    assert "Tar Wyrm" in [entry.title for entry in window.workspace.library.entries]


def test_three_good_records_and_one_bad(qtbot, qtmodeltester, window, file):
    dialog = run(qtbot, window, file([wyrm("A"), wyrm("<b>B</b>", hit_points="lots"), wyrm("C"), wyrm("D")]))
    assert dialog.isVisible()
    assert not dialog.isModal()
    assert (dialog.headline.text(), dialog.details.text()) == ("Imported 3 stat blocks.", "1 could not be imported.")
    cause = "Not imported. “hit_points” should be a whole number, not “lots”."
    assert rows(dialog)[:2] == [["<b>B</b>", cause, "given.json"], ["A", "Imported.", "given.json"]]
    qtmodeltester.check(dialog.table.model())
    assert (len(stored()), window.opened) == (3, [])

    for row, can_open in ((0, False), (2, True)):
        cell = dialog.table.visualRect(dialog.table.model().index(row, 0)).center()
        qtbot.mouseClick(dialog.table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
        assert dialog.open_button.isEnabled() == can_open
    qtbot.mouseClick(dialog.open_button, Qt.MouseButton.LeftButton)
    assert [stored()[path]["title"] for path in window.opened] == ["C"]
    qtbot.mouseClick(dialog.copy_button, Qt.MouseButton.LeftButton)
    assert cause in QGuiApplication.clipboard().text()
    with qtbot.waitSignal(dialog.destroyed):
        qtbot.mouseClick(dialog.close_button, Qt.MouseButton.LeftButton)


def test_nothing_is_overwritten(qtbot, window, file):
    run(qtbot, window, file(wyrm()))
    before = stored()
    dialog = run(qtbot, window, file([wyrm(), wyrm(hit_points=1), wyrm(hit_points=1), wyrm("TAR WYRM")]))
    assert dialog.headline.text() == "Imported 2 stat blocks."
    assert dialog.details.text().startswith("2 were already in the library. 2 had the title of a different")
    assert len(stored()) == 3
    assert before.items() <= stored().items()


def test_twins_are_found_in_a_library_that_is_still_loading(qtbot, window, file):
    run(qtbot, window, file(wyrm()))
    window.workspace = Workspace(window)
    with qtbot.waitSignal(window.workspace.notified, timeout=30_000) as notice:
        import_files(window.workspace, [file(wyrm())], window)
    assert notice.args[0] == "Nothing was imported: Tar Wyrm is already in the library."
    assert len(stored()) == 1


def test_two_imports_at_once_make_no_twins(qtbot, window, file):
    path = file([wyrm("A"), wyrm("B")])
    runs = [import_files(window.workspace, [path], window) for _ in range(2)]
    qtbot.waitSignals([each.finished for each in runs], timeout=30_000).wait()
    assert len(stored()) == 2


def test_importing_nothing_is_no_success(qtbot, window, file, tmp_path):
    dialog = run(qtbot, window, file({"name": "left-pad"}, "package.json"), tmp_path / "gone.json")
    assert dialog.headline.text() == "Nothing was imported."
    assert [row[0] for row in rows(dialog)] == ["package.json", "gone.json"]
    assert "holds no stat block" in rows(dialog)[0][1]
    assert (window.opened, window.notices) == ([], [])


def test_a_library_that_cannot_be_written(qtbot, window, file):
    library_folder().parent.mkdir(parents=True, exist_ok=True)
    library_folder().write_text("in the way")
    dialog = run(qtbot, window, file([wyrm("A"), wyrm("B")]))
    assert dialog.headline.text() == "Nothing was imported."
    assert "could not be saved" in dialog.details.text()


def test_stop_keeps_what_came_in_and_says_so(qtbot, window, file):
    started = import_files(window.workspace, [file([wyrm(f"Wyrm {number}") for number in range(3000)])], window)
    dialog = started.dialog
    qtbot.waitUntil(lambda: dialog.isVisible() and dialog.bar.value() > 0, timeout=30_000)
    with qtbot.waitSignal(started.finished, timeout=30_000):
        qtbot.mouseClick(dialog.stop_button, Qt.MouseButton.LeftButton)
    assert dialog.details.text() == "The import was stopped."
    assert 0 < len(rows(dialog)) == len(stored()) < 3000


def test_what_was_not_understood_is_listed_and_can_be_mended(qtbot, window, file):
    desc = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) peircing damage."
    dialog = run(qtbot, window, file(wyrm(actions=[{"name": "Nip", "desc": desc}])))
    assert "Nip: “peircing” is not a damage type" in rows(dialog)[0][1]
    qtbot.mouseClick(dialog.review_button, Qt.MouseButton.LeftButton)
    review = dialog.findChild(ReviewWindow)
    assert review.source.extraSelections()[0].cursor.selectedText() == "peircing"
    qtbot.mouseClick(review.findings.buttons[0][0], Qt.MouseButton.LeftButton)
    qtbot.mouseClick(review.add_button, Qt.MouseButton.LeftButton)
    (document,) = stored().values()
    nip = next(action for action in document["actions"] if action["title"] == "Nip")
    assert nip["dnd5e"]["damage"] == [{"dice": "1d6 + 2", "type": "piercing"}]
    assert not dialog.review_button.isEnabled()
