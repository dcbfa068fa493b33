"""Ongoing damage that comes on the turns of whoever caused it."""

import pytest

from skyline_desktop.play.panels.standing import _effect_chip
from tests.engine.fights import against


def swallowed(at="user_start", **ending):
    effect = {"title": "swallowed", "ongoing": [{"dice": "5", "type": "acid"}], "ongoing_at": at, **ending}
    outcomes = [{"effect": each} for each in (effect, {"title": "restrained"}, {"title": "prone"})]
    fight = against({"title": "Swallow", "outcomes": outcomes}, foes="AB")
    fight.next_turn()
    fight.use(attacker="M", action="Swallow", target="A")
    return fight


def health_by_turn(fight, turns):
    return [(fight.next_turn(), fight.hp("A")[0])[1] for _ in range(turns)]


@pytest.mark.parametrize(
    ("at", "left"), [("user_start", [50, 50, 45, 45, 45, 40]), ("user_end", [45, 45, 45, 40, 40, 40])]
)
def test_it_comes_on_its_users_turn_alone(at, left):
    assert health_by_turn(swallowed(at), 6) == left


def test_going_back_and_forth_does_not_repeat_it():
    fight = swallowed()
    fight.turns(3)
    fight.previous_turn()
    assert health_by_turn(fight, 1) == [45]


@pytest.mark.parametrize("at", ["user_start", "user_end"])
def test_its_next_two_turns_are_two_times(at):
    assert health_by_turn(swallowed(at, until="user_turn_end", rounds=2), 12)[-1] == 40


def test_its_chip_says_whose_turn():
    fight = swallowed()
    chip = _effect_chip(fight.who("A").effects[0], fight.who("A"), fight.state)
    assert "at the start of each turn of whoever caused it. From M." in chip.meaning


@pytest.mark.parametrize(("verb", "fields"), [("hit", {"damage": {"slashing": 100}}), ("remove", {})])
def test_the_hold_ends_when_its_user_is_down_or_gone(verb, fields):
    fight = swallowed()
    assert "A is no longer swallowed" in fight.do(verb, target="M", **fields)
    assert fight.conditions("A") == ["prone"]


def test_one_with_a_time_of_its_own_outlasts_its_user_and_does_no_more_harm():
    fight = swallowed(until="target_turn_end", rounds=10)
    fight.hit(target="M", damage={"slashing": 100})
    assert health_by_turn(fight, 6)[-1] == 50
    assert "swallowed" in fight.conditions("A")
