import subprocess
import sys

import pytest

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.library.block_files import BlockFile, ChangedElsewhereError
from skyline_desktop.storage.library.recovery import DraftKeeper, abandoned_drafts
from tests.library.helpers import creature, put

EDITOR = """
import itertools, pathlib, sys
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.recovery import DraftKeeper
file, keeper = BlockFile(pathlib.Path(sys.argv[1])), DraftKeeper()
document = file.read()
for number in itertools.count():
    document |= {"title": str(number), "notes": "x" * 50_000}
    keeper.keep(document, file.path)
    file.save(document)
    print(number, flush=True)
"""


@pytest.mark.parametrize("saves", [1, 9])
def test_a_killed_run_leaves_a_whole_file_and_its_draft(library, saves):
    path = put(library, "a", creature("Start"))
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], stdout=subprocess.PIPE, text=True) as editor:
        try:
            shown = [int(editor.stdout.readline()) for _ in range(saves)]
            assert abandoned_drafts() == []
        finally:
            editor.kill()
        shown += map(int, editor.stdout.read().split())
    (draft,) = abandoned_drafts()
    assert draft.path == path
    assert int(draft.document["title"]) >= int(read_document(path)["title"]) >= shown[-1]


def left_behind(*arguments):
    keeper = DraftKeeper()
    keeper.keep(*arguments)
    keeper.release()
    return abandoned_drafts()[0]


def test_a_discarded_draft_leaves_nothing(home):
    keeper = DraftKeeper()
    keeper.keep(creature("One"))
    keeper.discard()
    left_behind(creature("Two")).discard()
    assert list((home / "drafts").iterdir()) == []


def test_a_recovered_draft_stays_on_disk_but_is_not_offered_twice():
    draft = left_behind(creature("One"), None, None, '{"half typed')
    keeper = DraftKeeper(draft)
    assert (draft.text, abandoned_drafts()) == ('{"half typed', [])
    keeper.release()
    assert abandoned_drafts() == [draft]


def test_a_recovered_draft_does_not_overwrite_what_changed_since(library):
    file = BlockFile.create(library, creature("One"))
    draft = left_behind(creature("Mine"), file.path, file.fingerprint)
    file.save(creature("Later"))
    with pytest.raises(ChangedElsewhereError):
        BlockFile(draft.path, draft.fingerprint).save(draft.document)


def test_newer_and_broken_drafts_are_left_alone(home):
    draft = left_behind(creature("One"))
    newer = draft.file.read_text(encoding="utf-8").replace('"format_version": 1', '"format_version": 2', 1)
    for name, text in (("newer", newer), ("broken", "{"), ("other", "[]")):
        (home / "drafts" / f"{name}.json").write_text(text, encoding="utf-8")
    assert abandoned_drafts() == [draft]
    assert len(list((home / "drafts").glob("*.json"))) == 4
