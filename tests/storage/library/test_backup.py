import shutil
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.storage.library import backup
from skyline_desktop.storage.library.backup import Tally
from tests.storage.library.helpers import creature, files_in, put


def run(job, path, added=()):
    tally = Tally()
    list(job(path, added, tally))
    return tally


def archive_of(path, members, version=1):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("backup.json", f'{{"kind": "backup", "format_version": {version}}}')
        for name, data in members.items():
            archive.writestr(name, data)
    return path


@pytest.fixture
def made(home, library, tmp_path):
    """A backup of a home with one of everything, and of an added folder."""
    put(library / "herd", "機械", creature("One"))
    put(tmp_path / "repo" / "deep", "two", creature("Two"))
    (tmp_path / "repo" / "secret.json").write_text("not a stat block")
    for name in ("encounters/ambush.encounter", "parts/components/horn.json", "party.json"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(name)
    assert run(backup.back_up, tmp_path / "all.zip", [tmp_path / "repo"]) == Tally(written=5)
    return tmp_path / "all.zip"


def test_everything_comes_back_on_a_new_computer(home, tmp_path, made):
    added = {"library/repo/deep/two.creature.json": (tmp_path / "repo/deep/two.creature.json").read_bytes()}
    expected = files_in(home) | added
    shutil.rmtree(home)
    assert run(backup.restore, made) == Tally(written=5)
    assert files_in(home) == expected


def test_restoring_what_is_all_there_changes_nothing(tmp_path, made):
    before = files_in(tmp_path)
    assert run(backup.restore, made, [tmp_path / "repo"]) == Tally(already_there=5)
    assert files_in(tmp_path) == before


def test_a_file_changed_since_is_kept_beside_the_restored_one(library, tmp_path, made):
    mine = put(library / "herd", "機械", creature("Changed"))
    theirs = put(tmp_path / "repo" / "deep", "two", creature("Changed"))
    tally = run(backup.restore, made, [tmp_path / "repo"])
    assert tally.side_by_side == [library / "herd" / "機械-restored.creature.json"]
    assert "Changed" in mine.read_text()
    assert "Changed" in theirs.read_text()
    assert "Two" in (library / "repo" / "deep" / "two.creature.json").read_text()
    assert run(backup.restore, made, [tmp_path / "repo"]).written == 0


def test_a_missing_folder_is_reported(tmp_path):
    assert "unplugged is not there" in run(backup.back_up, tmp_path / "a.zip", [tmp_path / "unplugged"]).failures[0]


def test_a_stopped_backup_leaves_the_earlier_one(tmp_path, made):
    before = files_in(tmp_path)
    job = backup.back_up(made, [], Tally())
    next(step for step in job if step.done == 2)
    job.close()
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("name", ["library/../../a.creature.json", "library/..\\..\\a.creature.json", "../a.encounter"])
def test_a_path_that_leads_out_refuses_the_whole_backup(home, tmp_path, name):
    with pytest.raises(SkylineError, match="leads out"):
        run(backup.restore, archive_of(tmp_path / "a.zip", {"library/ok.creature.json": "{}", name: "{}"}))
    assert list(files_in(tmp_path)) == ["a.zip"]


def test_only_our_kinds_of_file_are_restored_under_names_that_fit(home, tmp_path):
    names = ("settings.json", "library/run.sh", "drafts/a.json", "library/C:/.git/a.creature.json")
    run(backup.restore, archive_of(tmp_path / "a.zip", dict.fromkeys(names, "{}")))
    assert list(files_in(home)) == ["library/C_/_git/a.creature.json"]


def test_a_link_in_the_library_is_not_written_through(library, tmp_path):
    (tmp_path / "outside").mkdir()
    try:
        (library / "link").symlink_to(tmp_path / "outside", target_is_directory=True)
    except OSError:
        pytest.skip("links can't be made here")
    run(backup.restore, archive_of(tmp_path / "a.zip", {"library/link/a.creature.json": "{}"}))
    assert files_in(tmp_path / "outside") == {}
    assert (library / "a.creature.json").read_text() == "{}"


def test_bad_newer_and_oversized_backups_are_refused(tmp_path, made, monkeypatch):
    other = tmp_path / "other.zip"
    for data in (b"", b"text", made.read_bytes()[:-40]):
        other.write_bytes(data)
        with pytest.raises(SkylineError, match=r"other\.zip: this is not a Skyline Desktop backup"):
            run(backup.restore, other)
    with pytest.raises(SkylineError, match="format version 2"):
        run(backup.restore, archive_of(other, {}, version=2))
    monkeypatch.setattr(limits, "BACKUP_BYTES", 2**20)
    with pytest.raises(SkylineError, match="holds at most"):
        run(backup.restore, archive_of(other, {"library/a.creature.json": bytes(3 * 2**20)}))


def test_one_damaged_file_does_not_stop_the_rest(home, tmp_path):
    path = archive_of(tmp_path / "a.zip", {"library/a.creature.json": "a" * 99, "library/b.creature.json": "b"})
    data = bytearray(path.read_bytes())
    data[data.index(b"a.creature.json") + 16] ^= 0xFF
    path.write_bytes(data)
    assert run(backup.restore, path) == Tally(1, failures=["library/a.creature.json is damaged in the backup."])
    assert list(files_in(home)) == ["library/b.creature.json"]


@given(st.data())
def test_a_backup_with_bytes_changed_restores_or_is_refused(home, tmp_path, made, data):
    changed = bytearray(made.read_bytes())
    for _ in range(3):
        changed[data.draw(st.integers(0, len(changed) - 1))] = data.draw(st.integers(0, 255))
    (tmp_path / "changed.zip").write_bytes(changed)
    before = files_in(home)
    with suppress(SkylineError):
        run(backup.restore, tmp_path / "changed.zip")
    assert files_in(home).items() >= before.items()
