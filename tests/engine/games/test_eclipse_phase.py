"""Opposed tests, firing modes, sizes, pools and shapes."""

import pytest

from skyline_desktop.engine.games.eclipse_phase.skill_tests import judge_test
from tests.engine.fights import facing, flexbot


@pytest.mark.parametrize(
    ("roll", "skill", "verdict"),
    [
        (32, 70, (True, 0, False)),
        (34, 70, (True, 1, False)),
        (65, 70, (True, 1, False)),
        (70, 70, (True, 2, False)),
        (71, 70, (False, 0, False)),
        (66, 70, (True, 0, True)),
        (77, 70, (False, 0, True)),
        (0, -30, (True, 0, True)),
        (99, 120, (False, 0, True)),
    ],
)
def test_an_eclipse_phase_test(roll, skill, verdict):
    assert judge_test(roll, skill)[1:] == verdict


@pytest.mark.parametrize(
    ("rolls", "called", "damage", "lands"),
    [
        ([10, 8], False, 8, False),
        ([40, 8, 3], False, 11, False),
        ([44, 8], False, 16, False),
        ([80, 8, 7], False, 15, False),
        ([81], False, None, False),
        ([10, 8], True, 8, False),
        ([40, 8], True, 8, True),
        ([70, 8, 3], True, 11, True),
        ([71], True, None, False),
    ],
)
def test_an_eclipse_phase_attack_with_one_wound(rolls, called, damage, lands):
    armed = {"catalogue": "fighter", "weapons": [{"title": "Gun", "dice": "2d10"}]}
    fight = facing(flexbot(armed, egos=[{"role": "control", "skills": {"guns": 90}}]), "ep2")
    fight.edit(target="M", wounds=1)
    rolled, dealt = fight.roll("Gun (Fighter 1)", rolls=rolls, called_shot=called)
    assert (dealt.get("kinetic"), called and rolled.verdict == "hit") == (damage, lands)
