import subprocess
import sys
import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QPushButton

from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import Progress
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.ui import trash
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.library import upkeep
from skyline_desktop.ui.library.filters import FilterBar
from skyline_desktop.ui.library.folders_dialog import FoldersDialog
from skyline_desktop.ui.library.screen import LibraryScreen
from skyline_desktop.ui.library.table import COLUMNS
from tests.storage.library.helpers import creature, files_in, own, put, settle

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


def rated(challenge):
    return {"armor_class": 12, "hit_points": 9, "challenge": challenge}


@pytest.fixture
def screen(qtbot, workspace, library):
    put(library, "a", creature("Élan 10", role="Healer", tags=["Swift", "zz"], dnd5e=rated("10")))
    put(library, "b", creature("élan 2", role="healer", tags=["zz"], dnd5e=rated("1/2")))
    put(library, "c", creature("Ржавый 機械", tags=["swift", "zz"], dnd5e=rated("2")))
    put(library, "d", {"kind": "flexbot", "title": "<b>Half made</b>", "tags": ["zz"]})
    (library / "broken.machine.json").write_text("{")
    made = LibraryScreen(workspace)
    qtbot.addWidget(made)
    made.resize(1280, 680)
    with qtbot.waitExposed(made):
        made.show()
    settle(qtbot, workspace.library)
    qtbot.waitUntil(lambda: any(entry.draft for entry in made.table.rows))
    return made


def shown(screen):
    return [entry.title for entry in screen.table.rows]


def chosen(screen):
    return [entry.title for entry in screen.table.chosen]


def click_row(qtbot, screen, title, modifier=Qt.KeyboardModifier.NoModifier):
    table = screen.table
    index = table.model().index(shown(screen).index(title), 0)
    table.scrollTo(index)
    spot = table.visualRect(index).center()
    qtbot.mouseClick(table.viewport(), LEFT, modifier, spot)
    return spot


def press(qtbot, parent, name):
    (found,) = (each for each in parent.findChildren(QPushButton) if name in (each.accessibleName(), each.text()))
    qtbot.mouseClick(found, LEFT)


def when_asked(qtbot, answer):
    """Presses that button of the next modal dialog."""

    def look():
        if dialog := QApplication.activeModalWidget():
            press(qtbot, dialog, answer)
        else:
            QTimer.singleShot(5, look)

    QTimer.singleShot(0, look)


def filter_by(screen, name, text):
    box = screen.filter_bar.boxes[name]
    assert box.findText(text) > 0
    box.setCurrentText(text)


def test_the_model_passes_qts_tester(qtmodeltester, qtbot, screen):
    qtbot.keyClicks(screen.search, "zz")
    qtmodeltester.check(screen.table.model())
    qtbot.keyClicks(screen.search, "z")
    assert screen.table.model().rowCount() == 0


def test_search_ignores_case_and_accents_and_follows_each_key(qtbot, screen):
    qtbot.keyClicks(screen.search, "ELAN heal")
    assert shown(screen) == ["élan 2", "Élan 10"]
    qtbot.keyClicks(screen.search, " swift")
    assert shown(screen) == chosen(screen) == ["Élan 10"]
    for _ in "swift":
        qtbot.keyClick(screen.search, Qt.Key.Key_Backspace)
    assert screen.count.text().startswith("2 of ")
    for text in ("рЖАв", "機械"):
        screen.search.setText(text)
        assert shown(screen) == ["Ржавый 機械"]
    qtbot.keyClick(screen.search, Qt.Key.Key_Escape)
    assert len(shown(screen)) == len(screen.workspace.library.entries)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("kind", "Flexbots", ["<b>Half made</b>"]),
        ("system", "5E", ["élan 2", "Élan 10", "Ржавый 機械"]),
        ("challenge", "CR 1/2", ["élan 2"]),
        ("role", "Healer", ["élan 2", "Élan 10"]),
        ("tag", "Swift", ["Élan 10", "Ржавый 機械"]),
        ("status", "Drafts", ["<b>Half made</b>"]),
        ("status", "Bundled", []),
    ],
)
def test_each_filter(qtbot, screen, name, text, expected):
    qtbot.keyClicks(screen.search, "zz")
    filter_by(screen, name, text)
    assert shown(screen) == expected
    press(qtbot, screen, "Clear the filters")
    assert len(shown(screen)) == 4


def test_challenges_sort_as_numbers_and_the_order_is_remembered(qtbot, screen, workspace):
    qtbot.keyClicks(screen.search, "zz")
    header, position = screen.table.horizontalHeader(), [column.id for column in COLUMNS].index("challenge")
    spot = header.rect().center()
    spot.setX(header.sectionViewportPosition(position) + 20)
    qtbot.mouseClick(header.viewport(), LEFT, pos=spot)
    assert shown(screen) == ["élan 2", "Ржавый 機械", "Élan 10", "<b>Half made</b>"]
    press(qtbot, screen, "Sort")
    menu = QApplication.activePopupWidget()
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[position]).center())
    again = LibraryScreen(workspace)
    qtbot.addWidget(again)
    qtbot.keyClicks(again.search, "zz")
    assert shown(again) == shown(screen) == ["Élan 10", "Ржавый 機械", "élan 2", "<b>Half made</b>"]


def test_the_keyboard_alone_finds_and_opens_a_block(qtbot, screen, library):
    qtbot.keyClicks(screen.search, "elan heal")
    qtbot.keyClick(screen.search, Qt.Key.Key_Down)
    with qtbot.waitSignal(screen.workspace.open_requested) as opened:
        qtbot.keyClick(screen.search, Qt.Key.Key_Return)
    assert opened.args == [library / "a.creature.json"]
    qtbot.keyClick(screen.table, Qt.Key.Key_W)
    assert screen.search.text() == "w"


def test_the_preview_follows_the_choice_the_variant_and_the_system(qtbot, screen):
    preview = screen.preview
    click_row(qtbot, screen, "Scrapper")
    qtbot.waitUntil(lambda: bool(preview.sheet) and "44 (8d8 + 8)" in preview.sheet.toPlainText())
    assert preview.diagram.isVisible()
    preview.variants.setCurrentText("Corrupted")
    assert "Corrupted Scrapper" in preview.sheet.toPlainText()
    qtbot.mouseClick(preview.systems, LEFT, pos=preview.systems.tabRect(1).center())
    assert "Armor Class" not in preview.sheet.toPlainText()
    click_row(qtbot, screen, "<b>Half made</b>")
    qtbot.waitUntil(lambda: "<b>Half made</b>" in preview.sheet.toPlainText())
    assert preview.note.text().startswith("Draft. Modules")
    click_row(qtbot, screen, "broken.machine.json")
    qtbot.waitUntil(lambda: "ends too soon" in preview.message.text())
    assert [name for name in ("export", "duplicate", "delete") if screen.offers()[name].enabled] == ["delete"]


def test_an_outside_change_keeps_the_selection_and_updates_the_preview(qtbot, screen, library):
    click_row(qtbot, screen, "Ржавый 機械")
    top = shown(screen)[screen.table.verticalScrollBar().value()]
    put(library, "c", creature("Ржавый, renamed"))
    put(library, "e", creature("Aardvark"))
    qtbot.waitUntil(lambda: "Aardvark" in shown(screen) and chosen(screen) == ["Ржавый, renamed"])
    qtbot.waitUntil(lambda: bool(screen.preview.sheet) and "renamed" in screen.preview.sheet.toPlainText())
    assert shown(screen)[screen.table.verticalScrollBar().value()] == top != shown(screen)[0]


def test_the_variant_on_show_is_the_one_added(qtbot, screen, library):
    click_row(qtbot, screen, "Thunderjaw")
    qtbot.waitUntil(lambda: bool(screen.preview.sheet) and "Thunderjaw" in screen.preview.sheet.toPlainText())
    screen.preview.variants.setCurrentText("Daemonic")
    with qtbot.waitSignal(screen.workspace.fight_requested) as fight:
        press(qtbot, screen, "Add to encounter")
    assert fight.args[1] == "daemonic"


def test_many_can_be_exported_or_added_to_an_encounter(qtbot, screen, library):
    click_row(qtbot, screen, "élan 2")
    for title in ("Scrapper", "broken.machine.json"):
        click_row(qtbot, screen, title, CONTROL)
    with qtbot.waitSignal(screen.workspace.fight_requested) as fight:
        press(qtbot, screen, "Add to encounter")
    with qtbot.waitSignal(screen.workspace.export_requested) as export:
        press(qtbot, screen, "Export…")
    assert [document["title"] for document in fight.args[0]] == ["élan 2", "Scrapper"]
    assert [path.name for path in export.args[0]] == ["b.creature.json", "scrapper.machine.json"]


@pytest.mark.parametrize("kind", ["machine", "flexbot", "creature"])
def test_the_new_buttons(qtbot, screen, kind):
    with qtbot.waitSignal(screen.workspace.edit_requested) as edit:
        press(qtbot, screen, f"New {kind}")
    assert edit.args[0]["kind"] == kind


def test_the_context_menu_makes_a_machine_from_a_creature(qtbot, screen):
    screen.table.customContextMenuRequested.emit(click_row(qtbot, screen, "élan 2"))
    menu = screen.findChild(QMenu)
    action = next(action for action in menu.actions() if action.text().startswith("Make a machine"))
    with qtbot.waitSignal(screen.workspace.edit_requested) as edit:
        qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert (edit.args[0]["kind"], edit.args[0]["dnd5e"]["challenge"]) == ("machine", "1/2")


def test_the_import_button_brings_a_file_in(qtbot, screen, tmp_path, monkeypatch):
    source = put(tmp_path, "new", creature("Brought in"))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(source)], ""))
    press(qtbot, screen, "Import…")
    qtbot.waitUntil(lambda: "Brought in" in shown(screen))


def test_duplicating_makes_the_users_own_copy_and_selects_it(qtbot, screen, library):
    filter_by(screen, "status", "Bundled")
    click_row(qtbot, screen, "Scrapper")
    press(qtbot, screen, "Duplicate")
    press(qtbot, screen, "Duplicate")
    assert chosen(screen) == ["Scrapper copy 2"]
    assert "id" not in read_document(library / "scrapper-copy.machine.json")


def test_deleting_asks_and_then_moves_to_the_trash(qtbot, screen, home, library):
    before = files_in(library)
    click_row(qtbot, screen, "élan 2")
    click_row(qtbot, screen, "Scrapper", CONTROL)
    when_asked(qtbot, "Cancel")
    qtbot.keyClick(screen.table, Qt.Key.Key_Delete)
    assert files_in(library) == before
    when_asked(qtbot, "Move to trash")
    qtbot.keyClick(screen.table, Qt.Key.Key_Delete)
    assert files_in(home / "trash") == {"b.creature.json": before["b.creature.json"]}
    assert "élan 2" not in shown(screen)
    assert chosen(screen) == ["Scrapper"]
    assert not screen.offers()["delete"].enabled


@pytest.mark.skipif(sys.platform != "linux", reason="only here can the system's trash be pointed at a test's folder")
def test_the_systems_trash_takes_a_file(tmp_path, monkeypatch):
    (tmp_path / "share").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    path = put(tmp_path, "a", creature("One"))
    trashed = trash._to_system_trash(path)
    assert list(files_in(tmp_path / "share" / "Trash" / "files")) == ["a.creature.json"]
    assert (trash.put_back(trashed), path.exists(), files_in(tmp_path / "share" / "Trash")) == (path, True, {})


def test_folders_are_added_and_removed(qtbot, screen, tmp_path, monkeypatch):
    put(tmp_path / "repo", "a", creature("Theirs"))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "repo"))
    press(qtbot, screen, "Folders…")
    dialog = screen.findChild(FoldersDialog)
    assert not dialog.remove_button.isEnabled()
    press(qtbot, dialog, "Add a folder…")
    qtbot.waitUntil(lambda: "Theirs" in shown(screen))
    assert dialog.list.item(1).text().endswith("1 stat block")
    press(qtbot, dialog, "Stop listing")
    qtbot.waitUntil(lambda: "Theirs" not in shown(screen))
    press(qtbot, dialog, "Done")


def test_a_backup_offers_another_place_and_restores_what_was_lost(qtbot, screen, library, tmp_path, monkeypatch):
    places = [str(tmp_path / "unplugged" / "all.zip"), str(tmp_path / "all")]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (places.pop(0), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "all.zip"), ""))
    asked = []
    monkeypatch.setattr(upkeep, "ask", lambda parent, question, answer: asked.append(question) or answer)
    screen.offers()["back_up"].run()
    assert "drive is gone" in asked[0]
    (library / "a.creature.json").unlink()
    screen.offers()["restore_backup"].run()
    assert screen.workspace.told[-1] == ("info", "Restored 1 file; 4 needed no restoring.")
    qtbot.waitUntil(lambda: "Élan 10" in own(screen.workspace.library))


def test_a_long_job_can_be_stopped_and_its_errors_come_back(qtbot, screen):
    closed = []

    def endless():
        try:
            while True:
                time.sleep(0.001)
                yield Progress(1, 2)
        finally:
            closed.append(True)

    def failing():
        yield Progress(0, 1)
        raise SkylineError("No.")

    when_asked(qtbot, "Stop")
    assert (run_job(screen, "Waiting…", endless()), closed) == (False, [True])
    with pytest.raises(SkylineError, match="No"):
        run_job(screen, "Failing…", failing())


FIRST_PAINT = """
import sys
from PySide6.QtWidgets import QApplication
from skyline_desktop.ui.library.screen import LibraryScreen
from skyline_desktop.ui.shell.workspace import Workspace
app = QApplication([])
workspace = Workspace()
screen = LibraryScreen(workspace)
screen.show()
screen.grab()
print(bool(screen.table.rows), *sorted({"pydantic", "jsonschema", "yaml"} & sys.modules.keys()))
"""


def test_the_first_paint_imports_nothing_heavy():
    run = subprocess.run([sys.executable, "-c", FIRST_PAINT], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["True"]


@pytest.mark.parametrize(("width", "lines"), [(1000, 1), (460, 2)])
def test_the_filters_take_two_lines_where_one_would_clip_them(qtbot, width, lines):
    bar = FilterBar()
    qtbot.addWidget(bar)
    bar.resize(width, 80)
    with qtbot.waitExposed(bar):
        bar.show()
    qtbot.waitUntil(lambda: len({box.y() for box in bar.boxes.values()}) == lines)
    assert all(box.width() > box.fontMetrics().horizontalAdvance(box.currentText()) + 30 for box in bar.boxes.values())
