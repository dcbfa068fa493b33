"""Encounters that were lost, refused or moved in ordinary use."""

import errno
import json
import os
import shutil
import sys
import types
from pathlib import Path

import pytest

from skyline_desktop.cli.main import main
from skyline_desktop.engine.model import commands as do
from skyline_desktop.storage import files
from skyline_desktop.storage.encounters.autosave import KeptEncounter

SCRIPT = {"steps": [{"do": "add", "block": "scrapper"}]}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "script.json").write_text(json.dumps(SCRIPT))
    (tmp_path / "drive").mkdir()
    path = tmp_path / "drive" / "ford.encounter"
    assert run_into(path) == 0
    return path


def run_into(path, *more):
    return main(["run", str(path.parents[1] / "script.json"), "--save", str(path), *more])


def hit(kept):
    return kept.record(kept.history.do(do.Hit(target="Scrapper", damage={"slashing": 1})))


def play(path, hits):
    kept = KeptEncounter.open(path)
    for _ in range(hits):
        hit(kept)
    kept.close()
    return kept


def steps_in(path):
    return len(KeptEncounter.open(path).history.steps)


def test_running_a_script_again_leaves_a_played_fight_alone_unless_forced(path, capsys):
    assert run_into(path) == 0
    play(path, 2)
    assert (run_into(path), steps_in(path)) == (1, 3)
    assert "--force" in capsys.readouterr().err
    assert (run_into(path, "--force"), steps_in(path)) == (0, 1)


def test_a_changed_script_replaces_its_own_unplayed_encounter(path, tmp_path):
    (tmp_path / "script.json").write_text(json.dumps({"steps": SCRIPT["steps"] * 2}))
    assert (run_into(path), steps_in(path)) == (0, 2)


@pytest.mark.parametrize(
    ("damage", "steps"),
    [
        (lambda lines: [*lines[:-1], lines[-1][:40] + b"\n"], 3),
        (lambda lines: [*lines[:-1], lines[-1][:40]], 3),
        (lambda lines: [*lines[:-1], b"\0\0", lines[-1]], 3),
        (lambda lines: [*lines[:-2], b"<<<<<<< HEAD\n", *lines[-2:]], 2),
        (lambda lines: [*lines[:-2], lines[-2].replace(b'"id":1', b'"id":9'), lines[-1]], 2),
    ],
)
def test_a_damaged_encounter_opens_at_its_last_good_step_and_the_original_is_kept(path, home, damage, steps):
    play(path, 3)
    damaged = b"".join(damage(path.read_bytes().splitlines(keepends=True)))
    path.write_bytes(damaged)
    kept = KeptEncounter.open(path)
    assert (len(kept.history.steps), path.read_bytes()) == (steps, damaged)
    assert str(home / "originals") in kept.warning
    assert (hit(kept), hit(kept), kept.path) == ("", "", path)
    kept.close()
    again = KeptEncounter.open(path)
    assert (again.history.steps, again.warning) == (kept.history.steps, "")
    assert [each.read_bytes() for each in home.glob("originals/*/*")] == [damaged]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_an_encounter_in_utf_16_plays_on(path, encoding):
    path.write_bytes(("\ufeff" + path.read_text(encoding="utf-8").replace("\n", "\r\n")).encode(encoding))
    assert (play(path, 2).path, steps_in(path)) == (path, 3)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda path, earlier: os.utime(path, (1, 1)),
        lambda path, earlier: Path(shutil.copy(path, path.with_name("synced"))).replace(path),
        lambda path, earlier: path.write_bytes(earlier),
        lambda path, earlier: path.unlink(),
    ],
    ids=["touched", "replaced by the same", "replaced by an earlier state", "taken away"],
)
def test_the_chosen_file_stays_the_file_when_nothing_in_it_would_be_lost(path, meddle):
    kept, earlier = KeptEncounter.open(path), path.read_bytes()
    hit(kept)
    meddle(path, earlier)
    assert (hit(kept), kept.path, steps_in(path)) == ("", path, 3)
    kept.close()


def hold(monkeypatch, path, tries):
    """As Windows answers while another program has the file open."""
    really_open, refusals = Path.open, iter(range(tries))

    def open_unless_held(opened, mode="r", *more, **options):
        if opened == path and "+" in mode and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Permission denied")
        return really_open(opened, mode, *more, **options)

    monkeypatch.setattr(Path, "open", open_unless_held)


def test_a_file_that_is_busy_for_a_moment_is_tried_again(path, monkeypatch):
    kept = KeptEncounter.open(path)
    hold(monkeypatch, path, 3)
    assert (hit(kept), kept.path, steps_in(path)) == ("", path, 2)
    kept.close()


def test_a_spare_stands_in_while_the_drive_is_away(path, home):
    kept = KeptEncounter.open(path)
    away = path.parent.rename(path.parent.with_name("away"))
    assert "the folder or drive is gone" in hit(kept)
    assert (hit(kept), kept.path, kept.unsaved) == ("", path, False)
    (spare,) = home.glob("encounters/*")
    assert steps_in(spare) == 3
    away.rename(path.parent)
    assert "saved again" in kept.try_again()
    assert (steps_in(path), spare.exists()) == (3, False)
    kept.close()


def test_a_save_on_macos_reaches_the_drive(tmp_path, monkeypatch):
    asked = []
    fcntl = types.SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda descriptor, command: asked.append(command))
    with monkeypatch.context() as macos:
        macos.setitem(sys.modules, "fcntl", fcntl)
        macos.setattr(sys, "platform", "darwin")
        files.write_atomic(tmp_path / "saved", b"data")
    assert asked == [51]


def test_a_closed_fight_that_a_sync_tool_sets_back_is_not_lost(path, home):
    earlier = path.read_bytes()
    play(path, 2)
    assert KeptEncounter.open(path).warning == ""
    path.write_bytes(earlier)
    warning = KeptEncounter.open(path).warning
    (rescued,) = home.glob("encounters/*")
    assert (steps_in(rescued), rescued.name in warning, path.read_bytes()) == (3, True, earlier)


def test_a_file_that_missed_actions_while_its_drive_was_away_says_so_when_it_is_opened(path):
    kept = KeptEncounter.open(path)
    away = path.parent.rename(path.parent.with_name("away"))
    hit(kept)
    kept.close()
    away.rename(path.parent)
    assert "The fight as you left it" in KeptEncounter.open(path).warning
