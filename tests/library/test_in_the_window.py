"""Library jobs that cross into the editor, the importer or the bar of notices."""

import json
from functools import partial

import pytest
from PySide6.QtCore import Qt

from skyline_desktop.formats.skyline import read_skyline
from skyline_desktop.storage.library.recovery import RecoveryKeeper
from skyline_desktop.storage.library.rows import examine
from skyline_desktop.ui.library.screen import LibraryScreen
from tests.editor.test_guidance import SKYLINE
from tests.storage.library.helpers import creature, files_in, put, settle
from tests.window.driver import User


@pytest.fixture
def notices(workspace):
    offered = []
    workspace.offered.connect(offered.append)
    return offered


@pytest.fixture
def show_library(qtbot, workspace):
    screens = []

    def shown(search=""):
        screen = LibraryScreen(workspace)
        screens.append(screen)
        qtbot.addWidget(screen)
        screen.resize(1280, 680)
        with qtbot.waitExposed(screen):
            screen.show()
        settle(qtbot, workspace.library)
        qtbot.keyClicks(screen.search, search)
        return screen

    return shown


def test_a_placeholder_in_its_skyline_file_makes_a_draft(library):
    for text, draft in ((SKYLINE, True), (SKYLINE.replace("TODO", "Normal"), False)):
        (library / "stub.machine.yaml").write_text(text)
        for path in (library / "stub.machine.yaml", put(library, "stub", read_skyline(text, "stub"))):
            assert examine(str(path), (0, 0, 0)).draft == draft


def test_the_preview_names_the_file_and_never_scrolls_sideways(qtbot, show_library, library):
    put(library, "zz-mine", creature("Zebra", dnd5e={"abilities": dict.fromkeys(("str", "dex", "con"), 10)}))
    preview = show_library("zebra").preview
    qtbot.waitUntil(lambda: preview.file_name.text() == "zz-mine.creature.json" and preview.sheet is not None)
    qtbot.waitUntil(lambda: "Zebra" in preview.sheet.toPlainText())
    assert not preview.sheet.horizontalScrollBar().isVisible()


def test_a_slip_in_a_file_is_mended_in_the_editor(qtbot, show_library, workspace, library):
    path = library / "slip.creature.json"
    sound = json.dumps(creature("Slip"), indent=1)
    path.write_text(broken := sound.replace('"Slip",', '"Slip"'))
    with qtbot.waitSignal(workspace.screen_requested) as request:
        qtbot.keyClick(show_library("slip").search, Qt.Key.Key_Return)
    (editor,) = request.args
    qtbot.addWidget(editor)
    text = editor.form.json.text
    assert (editor.title(), text.toPlainText(), text.faulty_line) == (path.name, broken, 5)
    assert not editor.save()
    assert path.read_text() == broken
    text.go_to_line(4)
    qtbot.keyClicks(text, ",")
    assert editor.save()
    assert json.loads(path.read_text())["dnd5e"] == creature("Slip")["dnd5e"]
    editor.release()


def test_a_file_from_a_later_release_is_not_offered_for_mending(qtbot, show_library, workspace, library):
    put(library, "later", creature("Later", format_version=3))
    with qtbot.assertNotEmitted(workspace.screen_requested):
        qtbot.keyClick(show_library("later").search, Qt.Key.Key_Return)
    assert workspace.told[-1][0] == "error"


def test_unreadable_copies_are_announced_and_can_be_trashed(qtbot, home, workspace):
    keeper = RecoveryKeeper()
    keeper.keep(creature("Sound"))
    keeper.release()
    (home / "drafts" / "cut.json").write_text('{"kind": "dra')
    (home / "drafts" / "other.json").write_text("[]")
    user = User()
    notices = []
    user.window.workspace.offered.connect(notices.append)
    qtbot.waitUntil(lambda: bool(notices))
    assert notices[0].text.startswith("2 recovery copies can't be read. cut.json")
    dict(notices[0].choices)["Move to trash"]()
    assert sorted(path.name for path in (home / "trash").iterdir()) == ["cut.json", "other.json"]
    assert len(list((home / "drafts").glob("*.json"))) == 1
    assert "Moved 2 recovery copies" in user.notices()[-1]
    user.quit()


def test_editing_a_skyline_row_imports_it_once_and_opens_the_copy(qtbot, library):
    source = library / "stub.machine.yaml"
    source.write_text(SKYLINE)
    user = User()
    for _ in range(2):
        user.press("Ctrl+1")
        table = user.screen.table
        qtbot.waitUntil(partial(table.choose, [str(source)]))
        user.press("Return")
        qtbot.waitUntil(lambda: user.screen.path() == library / "stub.machine.json")
        user.activate()
    assert [tab.title for tab in user.window.tabs.tabs] == ["Library", "Encounters", "Campaigns", "Stub"]
    user.quit()
    assert sorted(files_in(library)) == ["stub.machine.json", "stub.machine.yaml"]
    assert source.read_text() == SKYLINE
