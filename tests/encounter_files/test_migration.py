"""Stored fights of each format version. The first release saved its one in mid-round, with a step undone."""

import shutil
from pathlib import Path

import pytest

from skyline_desktop.engine.amending import amend
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.formats.fights.report import report_json
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.reading import read_encounter

SAMPLE = Path(__file__).with_name("version-1-mid-round.encounter")


@pytest.fixture
def kept(tmp_path):
    kept = KeptEncounter.open(Path(shutil.copy(SAMPLE, tmp_path / "old.encounter")))
    yield kept
    kept.close()


def test_it_opens_on_the_same_turn_with_its_undo_history(kept):
    history = kept.history
    assert (report_json(history)["turn"], history.cursor, kept.warning) == ("Mira", 8, "")
    history.do(do.Redo())
    assert history.state.combatants[1].hp < 303
    history.move_to(0)
    assert not history.state.combatants


def test_the_file_is_untouched_until_it_is_played_and_then_its_original_is_kept(kept, home):
    assert kept.path.read_bytes() == SAMPLE.read_bytes()
    kept.record(kept.history.do(do.NextTurn()))
    assert kept.path.read_bytes().startswith(b'{"kind":"encounter","format_version":2,')
    assert [each.read_bytes() for each in home.rglob("originals/**/*.encounter")] == [SAMPLE.read_bytes()]
    assert read_encounter(kept.path).history.steps == kept.history.steps


def test_its_actions_are_used_whole_and_its_machine_has_its_saves(kept):
    history = kept.history
    history.do(do.Use("T", "Bite Attack", target="Teb", faces={"attack": 20, "damage": 3}))
    assert history.state.combatants[2].hp == 58
    step = history.do(do.Check("T", "str", faces={"check": 2}))
    assert step.events[0].total == 15
    with pytest.raises(Refusal, match="recharging"):
        history.do(do.Use("T", "Laser Sweep", target="Teb"))


def test_the_death_save_of_the_turn_that_it_was_saved_in_is_not_asked_again(kept):
    for command in (do.PreviousTurn(), do.NextTurn()):
        kept.history.do(command)
    assert kept.history.state.prompts == ()


def test_its_steps_cannot_be_amended_as_their_commands_were_not_stored(kept):
    with pytest.raises(Refusal, match="an earlier release"):
        amend(kept.history, 5)


def test_the_version_2_sample_opens_as_it_was_and_plays_on():
    stored = read_encounter(SAMPLE.with_name("version-2.encounter"))
    history = stored.history
    assert (stored.warning, report_json(history)["combatants"]["Ravager"]["parts"]["Cannon"]["status"]) == ("", "torn")
    history.do(do.Use("Teb", "Cannon Burst", target="Bellow", faces={"attack": 19, "damage": 1}))
    assert history.state.combatants[1].hp < history.state_before(history.cursor - 1).combatants[1].hp
