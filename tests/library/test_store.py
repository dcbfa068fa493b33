import json
import shutil

import pytest
from hypothesis import given
from msgspec.structs import replace

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.storage.library import rows as index
from skyline_desktop.storage.library.index import look_at
from skyline_desktop.ui.shell.library_store import LibraryStore
from skyline_desktop.ui.shell.workspace import Workspace
from tests.statblocks.strategies import damaged_blocks
from tests.storage.library.helpers import creature, own, put, settle


def test_bundled_blocks_are_there_at_once_and_none_is_a_draft(workspace):
    entries = workspace.library.entries
    assert len(entries) == len(list(BESTIARY.glob("*.json")))
    assert entries == [replace(index.examine(entry.file, entry.stamp), bundled=True) for entry in entries]
    scrapper = next(entry for entry in entries if entry.id == "scrapper")
    assert (scrapper.systems, scrapper.challenge, scrapper.level) == (("5e", "cypher"), "1", 2)
    assert "Corrupted" in scrapper.variants


@pytest.mark.parametrize("cache", [None, b"", b'{"format_version": 1, "entries": [[1]]}'])
def test_without_its_cache_and_with_one_file_corrupt_every_other_block_loads(qtbot, workspace, home, library, cache):
    paths = [put(library, name, creature(name)) for name in "abc"]
    cache_file = home / "cache" / "library-index.json"
    settle(qtbot, workspace.library)
    qtbot.waitUntil(cache_file.exists)
    cache_file.unlink()
    if cache is not None:
        cache_file.write_bytes(cache)
    paths[1].write_bytes(paths[1].read_bytes()[:30])
    store = LibraryStore([], workspace)
    settle(qtbot, store)
    causes = {title: entry.cause for title, entry in own(store).items()}
    assert "ends too soon" in causes.pop("b.creature.json")
    assert causes == {"a": None, "c": None}


def test_the_cache_saves_reading_but_never_hides_a_change(qtbot, workspace, home, library):
    for name in "ab":
        put(library, name, creature(name, dnd5e={}))
    settle(qtbot, workspace.library)
    qtbot.waitUntil((home / "cache" / "library-index.json").exists)
    put(library, "b", creature("changed"))
    store, seen = LibraryStore([], workspace), []
    store.changed.connect(lambda: seen.append(own(store)))
    settle(qtbot, store)
    assert next(rows["a"] for rows in seen if "a" in rows).draft
    assert set(own(store)) == {"a", "changed"}


def test_outside_changes_appear_by_themselves(qtbot, workspace, library):
    store = workspace.library
    settle(qtbot, store)
    put(library / "new" / "deeper", "a", creature("First"))
    qtbot.waitUntil(lambda: set(own(store)) == {"First"})
    put(library / "new" / "deeper", "a", creature("Edited in place", dnd5e={}))
    qtbot.waitUntil(
        lambda: [(entry.title, entry.draft) for entry in own(store).values()] == [("Edited in place", True)]
    )
    with qtbot.waitSignal(store.changed, check_params_cb=lambda: not own(store)):
        shutil.rmtree(library / "new")


def test_added_folders_are_remembered_and_each_file_is_listed_once(qtbot, workspace, tmp_path):
    repo = tmp_path / "repo"
    put(repo / "inner", "a", creature("Theirs"))
    put(repo / ".git", "b", creature("Hidden"))
    (repo / "package.json").write_text("{}")
    workspace.library.set_added_folders([repo, repo / "inner", repo, tmp_path / "unplugged"])
    another = Workspace(workspace)
    store = another.library
    settle(qtbot, store)
    assert [entry.title for entry in store.entries if not entry.bundled] == ["Theirs"]
    store.set_added_folders([])
    qtbot.waitUntil(lambda: not own(store))
    assert (repo / "inner" / "a.creature.json").exists()


def test_links_in_a_circle_or_to_nowhere_do_no_harm(qtbot, workspace, library):
    put(library, "a", creature("One"))
    try:
        (library / "again").symlink_to(library, target_is_directory=True)
        (library / "lost.machine.json").symlink_to(library / "nowhere")
    except OSError:
        pytest.skip("links can't be made here")
    settle(qtbot, workspace.library)
    assert [bool(entry.cause) for _, entry in sorted(own(workspace.library).items())] == [False, True]


def test_each_kind_of_bad_file_is_listed_with_its_cause(qtbot, workspace, library):
    bad = {
        "empty": (b"", "empty"),
        "binary": (b"\xff\xd8\xff", "not UTF-8"),
        "other": (b'{"name": "x"}', "not a stat block"),
        "newer": (b'{"kind": "machine", "format_version": 3}', "format version 3"),
        "twice": (b'{"kind": "machine", "title": "a", "title": "b"}', "given twice"),
        "deep": (b'{"kind": "machine", "a": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", "nested"),
    }
    for name, (data, _) in bad.items():
        (library / f"{name}.machine.json").write_bytes(data)
    (library / "typed.creature.json").write_bytes(
        b'\xef\xbb\xbf// mine\r\n{"kind": "Creature", "title": "Typed", "dnd5e": {"challenge": 0.5}}'
    )
    settle(qtbot, workspace.library)
    rows = own(workspace.library)
    assert (rows["Typed"].challenge, rows["Typed"].cause) == ("1/2", None)
    for name, (_, cause) in bad.items():
        assert cause in rows[f"{name}.machine.json"].cause


def test_skyline_files_are_listed_and_read_by_importing(qtbot, workspace, library):
    (library / "digger.machine.yaml").write_text("id: digger\ntitle: Deep Digger\nrole: Acquisition\nsize: Small\n")
    store = workspace.library
    settle(qtbot, store)
    entry = own(store)["Deep Digger"]
    assert (entry.native, entry.draft, store.read(entry)["role"]) == (False, True, "Acquisition")


def test_what_the_app_writes_shows_at_once(qtbot, workspace, tmp_path):
    store = workspace.library
    with qtbot.waitSignal(store.changed, timeout=0):
        first, second = store.add_many([creature("Twin"), creature("twin")])
    assert first != second
    assert store.read(own(store)["twin"]) == creature("twin")
    first.unlink()
    store.refresh(first, put(tmp_path, "elsewhere", creature("Elsewhere")))
    assert set(own(store)) == {"twin"}


@given(damaged_blocks())
def test_any_draft_gets_a_row(library, block):
    file = library / "any.machine.json"
    file.write_text(json.dumps(block), encoding="utf-8")
    row = look_at(str(file))
    assert row.cause is None
    assert row.title
    assert index.examine(row.file, row.stamp).kind == block["kind"]
