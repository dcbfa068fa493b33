"""Files as version 1 wrote them. Every later release must open them, so never edit or regenerate them."""

import shutil
from pathlib import Path

import pytest

from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.storage.library.backup import Tally, restore
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.recovery import abandoned_copies
from skyline_desktop.storage.settings import Settings

HERE = Path(__file__).parent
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
    (draft,) = abandoned_copies()
    assert (draft.document["title"], draft.path) == ("Unsaved Hound", Path("marsh-hound.creature.json"))


def test_a_backup(home):
    list(restore(HERE / "library-backup.zip", [], Tally()))
    assert [read_document(home / "library" / name) for name in BLOCKS] == [
        read_document(HERE / name) for name in BLOCKS
    ]
