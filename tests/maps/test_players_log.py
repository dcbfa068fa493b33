"""The players' log, over whole fights."""

from pathlib import Path

import pytest

from skyline_desktop.engine.amending import amend
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.formats.fights import script as scripts
from skyline_desktop.formats.fights.log import log_markdown
from skyline_desktop.play.players import last_blow, players_log
from skyline_desktop.storage.encounters.reading import read_encounter

FIGHTS = Path(__file__).parents[1] / "encounter_files"


@pytest.mark.parametrize("name", ["everything.json", "abilities.json"])
def test_at_no_step_of_a_fight_is_anyone_hidden_named(name):
    script = scripts.read_script(FIGHTS / name)
    history, told = History(script.start), 0
    for step in script.steps:
        scripts.play(script._replace(steps=[step]), history)
        blow = " ".join(last_blow(history))
        assert not any(each.name in blow for each in history.state.combatants.values() if each.hidden)
        told += bool(players_log(history))
    assert told > len(script.steps) / 3


def test_the_prose_of_a_version_1_file_is_left_out():
    history = read_encounter(FIGHTS / "version-1-mid-round.encounter").history
    log = log_markdown("", history)
    remarks = [event.text for step in history.in_force() for event in step.events if type(event).__name__ == "Remark"]
    assert remarks and "Mira takes" in log
    assert not any(remark in log for remark in remarks)


def test_one_who_is_hidden_by_an_amendment_leaves_the_log():
    history = History(Encounter())
    for command in (do.Add(name="Spy", hp=9), do.Add(name="Ogre", hp=9), do.Hit(("Spy", "Ogre"), {"fire": 2})):
        history.do(command)
    assert "Spy" in log_markdown("", history)
    history.append(amend(history, 0, (do.Add(name="Spy", hp=9, hidden=True),)).step)
    told = log_markdown("", history) + " ".join(last_blow(history))
    assert "Ogre is hit" in told and "Spy" not in told
