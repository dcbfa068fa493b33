"""A Cypher roll is told from the side of the player who makes it."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, Reason
from skyline_desktop.play.wording import Speaker, line

DAZED, PARRY = Reason("dazed", "disadvantage"), Reason("Parry", amount=3)


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"total": 9, "reasons": (DAZED,), "defends": "speed"}, "dazed: eased 1 step"),
        ({"total": 9, "reasons": (DAZED,)}, "dazed: hindered 1 step"),
        ({"total": 9, "defense_reasons": (PARRY,)}, "Parry: hindered 1 step"),
        ({"total": 18, "extra_points": 5, "effort_points": 3}, "for +3 damage from Effort and +2 damage"),
        ({}, "Attack on Thug: no roll: a hit."),
    ],
)
def test_an_attack_in_the_log(facts, said):
    assert said in line(AttackRolled("", "cypher", 1, 2, "hit", **facts), Speaker("cypher", {1: "Mira", 2: "Thug"}))
