import errno
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.storage.files import WriteError, free_path
from skyline_desktop.storage.library import versions
from skyline_desktop.storage.library.block_files import BlockFile, ChangedElsewhereError
from tests.storage.library.helpers import creature, files_in, put


def titles(file):
    return [version.read()["title"] for version in file.versions()]


def test_awkward_titles_each_save_and_overwrite_nothing(library):
    wanted = ["Mk I/II", "A\\B", "CON", "Stalker", "STALKER", "../../up", "...", "Ржавый 機械", "機" * 300, "a\nb"]
    paths = [BlockFile.create(library, creature(title)).path for title in wanted]
    assert [read_document(path)["title"] for path in paths] == wanted
    assert {path.parent for path in paths} == {library}
    assert len({path.name.casefold() for path in paths}) == len(wanted)
    assert paths[2].name == "con-file.creature.json"


def test_names_are_numbered_in_order(library):
    for _ in range(11):
        free_path(library, "Twin", ".json").touch()
    assert set(files_in(library)) == {"twin.json", *(f"twin-{number}.json" for number in range(2, 12))}


def test_writers_at_the_same_moment_take_different_names(library):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda number: BlockFile.create(library, creature("Twin", notes=str(number))), range(12)))
    assert [file.read()["notes"] for file in made] == [str(number) for number in range(12)]


def test_a_draft_with_errors_and_unknown_fields_saves_and_reopens(library):
    draft = {"kind": "machine", "format_version": 2, "actions": [{"needs": ["gone"], "uses": "many"}], "mine": [1]}
    assert BlockFile.create(library, draft).read() == draft


def test_each_save_keeps_what_it_replaces(library):
    file = BlockFile.create(library, creature("One"))
    for title in ("Two", "Two", "Three"):
        file.save(creature(title))
    assert (file.read()["title"], titles(BlockFile(file.path))) == ("Three", ["Two", "One"])


def test_a_change_by_another_program_is_never_silently_overwritten(library):
    file = BlockFile(put(library, "a", creature("One")))
    file.read()
    before = file.path.stat()
    put(library, "a", creature("Two"))
    os.utime(file.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert file.changed_elsewhere()
    with pytest.raises(ChangedElsewhereError, match=r"a\.creature\.json"):
        file.save(creature("Mine"))
    assert read_document(file.path)["title"] == "Two"
    file.save(creature("Mine"), overwrite=True)
    assert (file.changed_elsewhere(), titles(file)) == (False, ["Two"])


def test_a_second_copy_of_the_app_does_not_overwrite_the_first(library):
    first = BlockFile.create(library, creature("One"))
    second = BlockFile(first.path)
    second.read()
    first.save(creature("First"))
    with pytest.raises(ChangedElsewhereError):
        second.save(creature("Second"))


def test_a_newer_file_is_refused_untouched(library):
    file = BlockFile(put(library, "a", creature("One", format_version=3)))
    before = files_in(library)
    with pytest.raises(ReadError, match="format version 3"):
        file.read()
    with pytest.raises(ChangedElsewhereError):
        file.save(creature("Mine"))
    assert files_in(library) == before


def test_bundled_blocks_are_read_only():
    file = BlockFile(BESTIARY / "scrapper.machine.json")
    with pytest.raises(WriteError, match="read-only"):
        file.save(file.read())


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(library, monkeypatch, code, cause):
    file = BlockFile.create(library, creature("One"))
    before = files_in(library)

    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as failing, pytest.raises(WriteError, match=cause):
        failing.setattr(os, "fsync", fail)
        file.save(creature("Two"))
    assert files_in(library) == before
    file.save(creature("Two"))
    assert file.read()["title"] == "Two"


def test_a_vanished_drive_is_noticed_and_a_vanished_file_is_made_again(library):
    file = BlockFile.create(library, creature("One"))
    file.path.unlink()
    file.save(creature("One"))
    assert file.path.exists()
    shutil.rmtree(library)
    with pytest.raises(WriteError, match="drive is gone"):
        file.save(creature("Two"))
    assert not library.exists()


def test_saving_needs_no_room_for_versions_unless_it_would_lose_someone_elses_work(home, library):
    (home / "versions").write_text("in the way")
    file = BlockFile.create(library, creature("One"))
    file.save(creature("Two"))
    put(library, "one", creature("Theirs"))
    with pytest.raises(WriteError):
        file.save(creature("Three"), overwrite=True)
    assert file.read()["title"] == "Theirs"


def test_what_could_not_be_opened_again_is_not_saved(library):
    file = BlockFile.create(library, creature("One"))
    for fields in ({"notes": "x" * 33 * 2**20}, {"tags": [""] * 60_000}, {"format_version": 3}):
        with pytest.raises(WriteError, match="was not saved"):
            file.save(creature("Two", **fields))
    assert file.read()["title"] == "One"


def test_old_versions_thin_to_the_last_of_each_day(library, monkeypatch):
    monkeypatch.setattr(versions, "NEWEST_KEPT", 3)
    monkeypatch.setattr(versions, "EARLIER_DAYS_KEPT", 2)
    file, noon = BlockFile.create(library, creature("0")), time.mktime((2025, 1, 10, 12, 0, 0, 0, 0, -1))
    for number, day in enumerate((0, 1, 1, 2, 2, 3, 3), 1):
        monkeypatch.setattr(time, "time_ns", lambda day=day: int(noon + day * 86_400) * 10**9)
        file.save(creature(str(number)))
    assert titles(file) == ["6", "5", "4", "3"]


def test_versions_are_bounded_in_size(home, library, monkeypatch):
    monkeypatch.setattr(versions, "BYTES_PER_BLOCK", 3500)
    monkeypatch.setattr(versions, "BYTES_IN_ALL", 6000)
    for name in "abc":
        file = BlockFile.create(library, creature(name))
        for number in range(6):
            file.save(creature(str(number), notes="x" * 900))
            assert sum(map(len, files_in(home / "versions").values())) <= 6000
    assert titles(file) == ["4", "3"]
