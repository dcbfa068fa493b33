"""Waves come once, on their trigger."""

import pytest

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.formats.fights.log import log_markdown
from skyline_desktop.statblocks.reading.documents import read_document

STRIDER, SNAPMAW = (read_document(bundled_path(each)) for each in ("strider", "snapmaw"))
SCRATCH = do.Hit("Strider 1", {"slashing": 1})


def fight(**wave):
    history = History(Encounter())
    for command in (do.Add(block=STRIDER, count=2), do.AddWave(block=SNAPMAW, count=2, **wave), do.NextTurn(), SCRATCH):
        history.do(command)
    return history


def snapmaws(history):
    return [each for each in history.state.combatants.values() if each.figures.title == "Snapmaw"]


@pytest.mark.parametrize(
    ("wave", "causes"),
    [
        ({"arrives": 2}, [do.NextTurn(), do.NextTurn()]),
        ({"on": "explosion"}, [do.Hit("Strider 1", {"fire": 9}, "Blaze Canister")]),
        ({"on": "part_lost"}, [do.Tear("Strider 1", "Blaze Canister")]),
        ({"on": "half_health"}, [do.Hit("Strider 1", {"slashing": 10})]),
        (
            {"on": "down", "of": "Strider 2"},
            [do.Hit("Strider 1", {"slashing": 99}), do.Hit("Strider 2", {"slashing": 99})],
        ),
        ({}, [do.CallWave(1)]),
    ],
    ids=["round", "explosion", "part", "half", "down", "call"],
)
def test_a_wave_comes_on_its_trigger_and_goes_with_an_undo(wave, causes):
    history = fight(**wave)
    for cause in causes:
        assert snapmaws(history) == []
        history.do(cause)
    assert [each.initiative is not None for each in snapmaws(history)] == [True, True]
    history.do(do.Undo())
    assert snapmaws(history) == []
    for command in (do.Redo(), do.PreviousTurn(), do.NextTurn(), do.Hit("Snapmaw 1", {"slashing": 999})):
        history.do(command)
    assert len(snapmaws(history)) == 2


def test_a_wave_in_a_rounds_first_step_acts_by_its_initiative():
    history = History(Encounter())
    for command in (do.Add(block=STRIDER, initiative=10), do.AddWave(block=SNAPMAW, arrives=2, initiative=20)):
        history.do(command)
    for _ in range(2):
        history.do(do.NextTurn())
    assert (history.state.clock.round, history.state.acting.name) == (2, "Snapmaw")


def test_a_wave_may_take_rounds_to_get_here_and_has_the_figures_of_the_fights_game():
    history = fight(on="down", after=2)
    history.do(do.ChangeSystem("cypher"))
    history.do(do.Hit("Strider 1", {"slashing": 99}))
    assert {(each.arrives, each.figures.system) for each in snapmaws(history)} == {(3, "cypher")}


def test_a_reset_sends_the_wave_back_and_keeps_the_notes():
    history = fight()
    for command in (do.CallWave(1), do.SetNotes("They fled north."), do.Reset()):
        history.do(command)
    assert (snapmaws(history), history.state.waves[0].called, history.state.notes) == ([], False, "They fled north.")


def test_changing_a_wave_is_preparation_and_is_kept_from_the_players():
    history = History(Encounter())
    for command in (do.Add(block=STRIDER), do.AddWave(block=SNAPMAW), do.EditWave(1, 2, (10, 5))):
        history.do(command)
    assert not history.is_played
    for command in (do.NextTurn(), do.EditWave(1, 3, (10, 5))):
        history.do(command)
    assert "wave" not in log_markdown("Fight", history)
