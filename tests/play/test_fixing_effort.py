"""Effort that was forgotten, or taken from the wrong Pool, is mended in the log."""

import pytest

from skyline_desktop.engine.model import commands as do
from skyline_desktop.play.panels.fixing import Fix
from tests.engine.fights import BITE, creature, machine
from tests.play.test_fixing import answer, played, said

MIRA = creature(player=True, cypher={"pools": {"might": 10, "speed": 10, "intellect": 10}})


def fix_of(command):
    return Fix(played(do.Add("M", machine(actions=[BITE])), do.Add("Mira", MIRA), command, system="cypher"), 2)


def test_effort_on_damage_is_added_and_moved_to_another_pool():
    fix = fix_of(do.Hit("M", {"fire": 4}, roll=14, attacker="Mira"))
    answer(fix, "Effort on damage", "1")
    answer(fix, "Paid from", "speed")
    assert "Health: 96 → 93" in said(fix)
    assert "Mira: Effort costs 3, leaving Speed 7 of 10." in said(fix)


@pytest.mark.parametrize(
    "command",
    [do.Hit("M", {"fire": 4}, roll=10, attacker="Mira"), do.Use("M", "Bite", target="Mira", faces={"save": 10})],
)
def test_effort_eases_an_old_roll(command):
    fix = fix_of(command)
    answer(fix, "Mira's Effort to ease it", "1")
    assert any("against 9" in line or "target number 9" in line for line in said(fix))


def test_effort_is_no_type_of_damage():
    fix = fix_of(do.Hit("M", {"fire": 4}, roll=14, attacker="Mira"))
    answer(fix, "Damage", "6 effort 1")
    assert fix.amendment is None and "Effort has its own boxes" in said(fix)[0]
