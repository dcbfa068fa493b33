"""An offer is withdrawn from one who can no longer act."""

import pytest

from skyline_desktop.engine.model import commands as do
from tests.engine.fights import machine
from tests.play.test_defaults_and_words import fight_of, said, typed

SWIPE = {"id": "swipe", "title": "Swipe", "kind": "legendary", "description": "It swipes."}


@pytest.mark.parametrize("blow", [do.Hit("Rig", {"fire": 500}), do.AddCondition("Rig", "stunned")])
def test_no_legendary_action_is_offered_to_one_who_has_since_been_stopped(blow):
    boss = do.Add(block=machine(actions=[SWIPE]), initiative=1)
    party = (typed("Teb 40 hp", initiative=20), typed("Vala 30 hp", initiative=10))
    fight = fight_of(boss, *party, do.NextTurn(), do.NextTurn())
    assert "can act between turns" in said(fight)
    assert fight.do(blow)
    assert "can act between turns" not in said(fight)
