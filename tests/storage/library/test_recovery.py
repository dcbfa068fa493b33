import subprocess
import sys

import pytest

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.library.block_files import BlockFile, ChangedElsewhereError
from skyline_desktop.storage.library.recovery import RecoveryKeeper, abandoned_copies
from tests.storage.library.helpers import creature, put

EDITOR = """
import itertools, pathlib, sys
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.recovery import RecoveryKeeper
file, keeper = BlockFile(pathlib.Path(sys.argv[1])), RecoveryKeeper()
document = file.read()
for number in itertools.count():
    document |= {"title": str(number), "notes": "x" * 50_000}
    keeper.keep(document, file.path)
    file.save(document)
    print(number, flush=True)
"""


@pytest.mark.parametrize("saves", [1, 9])
def test_a_killed_run_leaves_a_whole_file_and_its_copy(library, saves):
    path = put(library, "a", creature("Start"))
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], stdout=subprocess.PIPE, text=True) as editor:
        try:
            shown = [int(editor.stdout.readline()) for _ in range(saves)]
            assert abandoned_copies() == []
        finally:
            editor.kill()
        shown += map(int, editor.stdout.read().split())
    (copy,) = abandoned_copies()
    assert copy.path == path
    assert int(copy.document["title"]) >= int(read_document(path)["title"]) >= shown[-1]


def left_behind(*arguments):
    keeper = RecoveryKeeper()
    keeper.keep(*arguments)
    keeper.release()
    return abandoned_copies()[0]


def test_a_discarded_copy_leaves_nothing(home):
    keeper = RecoveryKeeper()
    keeper.keep(creature("One"))
    keeper.discard()
    RecoveryKeeper(left_behind(creature("Two"))).discard()
    assert list((home / "drafts").iterdir()) == []


def test_a_recovered_copy_stays_on_disk_but_is_not_offered_twice():
    copy = left_behind(creature("One"), None, None, '{"half typed')
    keeper = RecoveryKeeper(copy)
    assert (copy.text, abandoned_copies()) == ('{"half typed', [])
    keeper.release()
    assert abandoned_copies() == [copy]


def test_a_recovered_copy_does_not_overwrite_what_changed_since(library):
    file = BlockFile.create(library, creature("One"))
    copy = left_behind(creature("Mine"), file.path, file.fingerprint)
    file.save(creature("Later"))
    with pytest.raises(ChangedElsewhereError):
        BlockFile(copy.path, copy.fingerprint).save(copy.document)


def test_newer_and_broken_copies_are_left_alone(home):
    copy = left_behind(creature("One"))
    newer = copy.file.read_text(encoding="utf-8").replace('"format_version": 1', '"format_version": 2', 1)
    for name, text in (("newer", newer), ("broken", "{"), ("other", "[]")):
        (home / "drafts" / f"{name}.json").write_text(text, encoding="utf-8")
    assert abandoned_copies() == [copy]
    assert len(list((home / "drafts").glob("*.json"))) == 4
