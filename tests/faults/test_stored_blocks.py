"""Stat blocks and encounters that the editor, the library or a backup lost or left out."""

import json
import zipfile

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QPushButton

from skyline_desktop.cli.main import main
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.saved_parts import save_part
from skyline_desktop.ui import trash
from skyline_desktop.ui.editor.tables.table import Table
from tests.window.driver import User, close_windows

HOUND = {"kind": "creature", "title": "Hound", "dnd5e": {"armor_class": 12, "hit_points": 9, "challenge": "1"}}
COMMENTED = b'// Tuned for Tuesdays\n{"kind": "creature", "title": "Hound", "actions": [{"title": "Bite"}]}\n'
COPIES = (
    "hound.creature (1).json",
    "hound.creature - Copy.json",
    "hound.creature (laptop's conflicted copy 2024-05-01).json",
    "hound.creature.sync-conflict-20240501-101500-ABCDEFG.json",
    "hound.creature-LAPTOP.json",
    "hound.creature 2.json",
)


@pytest.fixture
def launch(qtbot, monkeypatch):
    # The real trash belongs to whoever runs the tests.
    monkeypatch.setattr(trash, "_to_system_trash", lambda path: None)
    yield User
    close_windows(qtbot)


@pytest.fixture
def hound(home):
    (home / "library").mkdir(parents=True)
    path = home / "library" / "hound.creature.json"
    path.write_text(json.dumps(HOUND))
    return path


def retitle(user, title):
    user.screen.form.go_to(("title",))
    user.press("Ctrl+A")
    user.type(title)
    user.press("Ctrl+S")


def press(user, text):
    user.click(next(each for each in user.window.findChildren(QPushButton) if each.isVisible() and each.text() == text))


def versions(path):
    return [version.file.read_bytes() for version in BlockFile(path).versions()]


def listed(qtbot, user):
    library = user.window.workspace.library
    qtbot.waitUntil(lambda: not library.loading)
    return {entry.path.name: entry for entry in library.entries if not entry.bundled}


def backed_up(user, target, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(target), ""))
    user.press("Ctrl+1")
    user.command("Back up library")
    with zipfile.ZipFile(target) as archive:
        return {name.rpartition("/")[2] for name in archive.namelist()}


def test_saving_an_unchanged_block_writes_nothing(launch, hound):
    hound.write_bytes(COMMENTED)
    launch(hound).press("Ctrl+S")
    assert hound.read_bytes() == COMMENTED


def test_a_file_with_comments_is_kept_for_good_and_the_author_told(launch, hound):
    hound.write_bytes(COMMENTED)
    user = launch(hound)
    retitle(user, "Wolf")
    assert "comments" in user.notices()[0]
    file = BlockFile(hound)
    for number in range(40):
        file.save(file.read() | {"title": str(number)})
    assert COMMENTED in versions(hound)


def test_comments_typed_in_the_json_tab_are_kept_too(launch, hound):
    user = launch(hound)
    text = user.screen.form.json_page().text
    text.setFocus()
    text.moveCursor(QTextCursor.MoveOperation.End)
    user.type("// Ask Mira")
    user.screen.edited.finish()
    assert user.screen.is_modified()
    retitle(user, "Wolf")
    assert (user.screen.is_modified(), "comments" in user.notices()[0]) == (False, True)
    assert any(b"// Ask Mira" in each for each in versions(hound))


def test_discarded_json_text_can_be_brought_back(launch, hound):
    user = launch(hound)
    page = user.screen.form.json_page()
    page.restore('{"kind": "creature", "notes": "An hour of typing",')
    user.settle()
    press(user, "Discard this text")
    assert "An hour" not in page.text.toPlainText()
    press(user, "Undo")
    assert "An hour" in page.text.toPlainText()


@pytest.mark.parametrize("new", [False, True])
def test_saved_text_is_an_earlier_version_once_a_sync_tool_replaces_it(launch, hound, new):
    older, user = hound.read_bytes(), launch(hound)
    if new:
        user.screen.workspace.edit_requested.emit(HOUND)
    retitle(user, "Wolf")
    path = user.screen.path()
    saved = path.read_bytes()
    user.quit()
    path.write_bytes(older)
    assert saved in versions(path)


def test_what_was_open_is_an_earlier_version_once_another_program_replaces_it(launch, hound):
    opened, user = hound.read_bytes(), launch(hound)
    hound.write_text(json.dumps(HOUND | {"title": "Older hound"}))
    user.screen.saving.look_at_file()
    assert (user.screen.title(), versions(hound)) == ("Older hound", [opened])


def test_earlier_versions_follow_a_renamed_file(hound):
    file = BlockFile(hound)
    for title in ("Wolf", "Dire wolf"):
        file.save(file.read() | {"title": title})
    renamed = hound.rename(hound.with_name("wolf.creature.json"))
    assert [version.read()["title"] for version in BlockFile(renamed).versions()] == ["Wolf", "Hound"]


def test_conflict_copies_are_listed_marked_backed_up_and_converted(qtbot, launch, hound, tmp_path, monkeypatch):
    for name in (*COPIES, "hound.creature.schema.json"):
        hound.with_name(name).write_text(json.dumps(HOUND | {"notes": "A conflict"}))
    user = launch()
    entries = listed(qtbot, user)
    assert set(entries) == {hound.name, *COPIES}
    assert {name for name, entry in entries.items() if entry.copy} == set(COPIES)
    assert backed_up(user, tmp_path / "backup.zip", monkeypatch) >= set(COPIES)
    assert main(["convert", str(hound.parent), "--to", "json", "-o", f"{tmp_path}/out/"]) == 0
    assert len(list((tmp_path / "out").iterdir())) == len(entries)
    assert b"A conflict" not in (tmp_path / "out" / hound.name).read_bytes()


def test_a_conflict_copy_is_edited_where_it_lies(launch, hound):
    copy = hound.rename(hound.with_name(COPIES[0]))
    assert launch(copy).screen.path() == copy


def test_encounters_saved_elsewhere_are_all_listed_and_backed_up(launch, tmp_path, home, monkeypatch):
    user, names = launch(), {f"fight {number}.encounter" for number in range(14)}
    user.start("5e", "scrapper")
    for name in names:
        user.fight.kept.save_as(tmp_path / name)
    user.quit()
    user = launch()
    user.press("Ctrl+2")
    assert user.screen.saved.topLevelItemCount() == 15
    assert backed_up(user, tmp_path / "backup.zip", monkeypatch) >= names
    (tmp_path / "fight 3.encounter").unlink()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "backup.zip"), ""))
    user.command("Restore from a backup")
    assert [each.name for each in home.glob("encounters/*/*/*")] == ["fight 3.encounter"]


def test_an_encounter_that_release_1_knew_only_as_a_recent_file_stays_listed(launch, hound, home, tmp_path):
    (tmp_path / "old.encounter").write_text('{"kind": "encounter", "title": "Old"}')
    recent = [*(str(tmp_path / f"{number}.creature.json") for number in range(11)), str(tmp_path / "old.encounter")]
    (home / "settings.json").write_text(json.dumps({"recent_files": recent}))
    launch(hound).quit()
    user = launch()
    user.press("Ctrl+2")
    assert user.screen.saved.topLevelItemCount() == 1


def test_moving_an_encounter_to_the_trash_can_be_undone(launch):
    user = launch().start("5e", "scrapper")
    path = user.screen.path()
    fight = path.read_bytes()
    user.press("Ctrl+W", "Ctrl+2")
    press(user, "Move to trash")
    assert (path.exists(), user.screen.saved.topLevelItemCount()) == (False, 0)
    press(user, "Undo")
    assert (path.read_bytes(), user.screen.saved.topLevelItemCount()) == (fight, 1)


def test_undoing_the_trash_replaces_nothing(qtbot, launch, hound, monkeypatch):
    monkeypatch.setattr("skyline_desktop.ui.library.upkeep.ask", lambda *_: "Move to trash")
    user, trashed = launch(), hound.read_bytes()
    user.press("Ctrl+1")
    listed(qtbot, user)
    assert user.screen.table.choose([str(hound)])
    user.command("Move to trash")
    hound.write_text(json.dumps(HOUND | {"title": "Newcomer"}))
    press(user, "Undo")
    assert b"Newcomer" in hound.read_bytes()
    assert listed(qtbot, user)["hound-2.creature.json"].path.read_bytes() == trashed


def test_forgetting_a_saved_part_can_be_undone_even_after_its_editor_closes(launch):
    part, user = save_part("components", "Tank", {"title": "Tank"}), launch()
    user.press("Ctrl+Shift+N")
    user.screen.form.tabs.turn_to("Components")
    (table,) = (each for each in user.screen.findChildren(Table) if each.place.path == ("components",))
    table._forget(part)
    assert not part.path.exists()
    user.press("Ctrl+W")
    press(user, "Undo")
    assert part.path.exists()


def test_discarding_recovered_edits_can_be_undone(qtbot, launch):
    user = launch()
    user.press("Ctrl+Shift+N")
    user.screen.form.go_to(("title",))
    user.type("Tallneck")
    user.quit()
    user = launch()
    qtbot.waitUntil(lambda: bool(user.notices()))
    for button in ("Discard", "Undo", "Recover"):
        press(user, button)
    assert user.screen.title() == "Tallneck"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("command", "content"),
    [(("convert", "--to", "json"), HOUND), (("run",), {"steps": [{"do": "add", "name": "Élan", "hp": 4}]})],
)
def test_utf_16_reads_as_utf_8_does(command, content, encoding, tmp_path, capsys):
    path, printed = tmp_path / "typed.json", []
    for each in ("utf-8", encoding):
        path.write_bytes(("\ufeff" + json.dumps(content, ensure_ascii=False)).encode(each))
        assert main([*command, str(path)]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
