"""Files as version 1 wrote them. Every later release must open them, so never edit or regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from skyline_desktop.formats.importing import import_file
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.storage.files import WriteError
from skyline_desktop.storage.library.backup import Tally, restore
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.recovery import abandoned_copies
from skyline_desktop.storage.library.saved_parts import read_part
from skyline_desktop.storage.originals import originals_of
from skyline_desktop.storage.settings import Settings

HERE = Path(__file__).with_name("version_1")
BLOCKS = ("lamplighter.flexbot.json", "marsh-hound.creature.json", "tollkeeper.machine.json")


@pytest.mark.parametrize("name", BLOCKS)
def test_stat_blocks_open_and_keep_their_unknown_fields(name, tmp_path):
    document = read_document(HERE / name)
    assert [problem.path for problem in find_problems(document)] == [("x-sample",)]
    assert BlockFile.create(tmp_path, document).read()["x-sample"] == {"kept": True}


def test_their_figures_mean_the_same():
    flexbot, creature, machine = (parse_block(read_document(HERE / name)) for name in BLOCKS)
    (tank,) = figures_of(machine, "5e").parts
    assert (tank.max_hp, tank.defense, tank.multipliers["cold"], tank.explosion.dice) == (15, 19, (1, 3), "3d6")
    assert figures_of(machine, "cypher", "rusted").body.max_hp == 10
    assert [(ego.name, ego.module) for ego in figures_of(flexbot).egos] == [("Pilot", 0), ("Rider", 1)]
    assert figures_of(creature).xp == 50


def test_settings(tmp_path):
    settings = Settings(Path(shutil.copy(HERE / "settings.json", tmp_path)))
    assert (settings.problem, settings.get("library_folders", list[str], [])) == (None, ["homebrew"])


def test_a_recovery_copy(home):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(HERE / "draft.json", home / "drafts")
    (copy,) = abandoned_copies()
    assert (copy.document["title"], copy.path) == ("Unsaved Hound", Path("marsh-hound.creature.json"))


def test_a_saved_part():
    title, item, _ = read_part(HERE / "part.json", "components")
    assert (title, item["health_percent"], item["explosion"]["dice"]) == ("Fuel Tank", 25, "3d6")


def test_a_pack():
    documents, failures, _ = import_file(HERE / "two.pack.json")
    assert ([each["title"] for each in documents], failures) == (["Marsh Hound", "Lamplighter"], [])


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_opens_whole_and_stays_as_it_is_until_it_is_edited(name, library, home):
    path, original = Path(shutil.copy(HERE / name, library)), (HERE / name).read_bytes()
    file = BlockFile(path)
    document = file.read()
    assert document == json.loads(original) | {"format_version": 2}
    file.save(document)
    assert (path.read_bytes(), originals_of(path)) == (original, [])
    for number in range(40):
        file.save(document | {"title": str(number)})
    assert json.loads(path.read_bytes()) == document | {"title": "39"}
    assert [each.read_bytes() for each in originals_of(path)] == [original]


def test_a_block_is_not_rewritten_unless_its_original_can_be_kept(library, home):
    file = BlockFile(Path(shutil.copy(HERE / BLOCKS[0], library)))
    (home / "originals").write_text("a file in the folder's place")
    with pytest.raises(WriteError):
        file.save(file.read() | {"title": "Changed"})
    assert file.path.read_bytes() == (HERE / BLOCKS[0]).read_bytes()


def test_a_backup(home):
    list(restore(HERE / "library-backup.zip", [], Tally()))
    assert [read_document(home / "library" / name) for name in BLOCKS] == [
        read_document(HERE / name) for name in BLOCKS
    ]
