"""Attacks, saves, conditions and death saves in 5E."""

import pytest

from tests.engine.fights import BITE, Fight, facing, machine


@pytest.mark.parametrize(
    ("edge", "dice", "roll", "damage"),
    [
        (None, [12], 16, {"piercing": 5}),
        (None, [20], 24, {"piercing": 7}),
        (None, [1], 5, {}),
        ("advantage", [3, 20], 24, {"piercing": 7}),
        ("disadvantage", [3, 20], 7, {"piercing": 5}),
    ],
)
def test_a_5e_attack_doubles_the_dice_on_a_natural_20(edge, dice, roll, damage):
    rolled, dealt = facing(machine(actions=[BITE])).roll("bite", edge=edge, rolls=dice)
    assert (rolled.total, dealt, rolled.critical) == (roll, damage, roll == 24)


def dying():
    fight = Fight()
    fight.add(name="P", hp=10, player=True)
    fight.hit(target="P", damage={"fire": 19})
    return fight


def save(fight, *rolls):
    for roll in rolls:
        fight.next_turn()
        fight.answer_with(roll)
    return fight["P"]["status"]


@pytest.mark.parametrize(
    ("rolls", "status"),
    [((10, 9), "dying"), ((10, 9, 19, 10), "stable"), ((9, 9, 9), "dead"), ((1, 9), "dead"), ((9, 9, 20), "active")],
)
def test_death_saves(rolls, status):
    assert save(dying(), *rolls) == status


def test_damage_at_zero():
    fight = dying()
    save(fight, 9, 9, 10, 10, 10)
    fight.hit(target="P", damage={"fire": 1})
    assert (fight["P"]["status"], fight.who("P").death_saves) == ("dying", (0, 1))
    fight.repair(target="P", amount=1)
    fight.hit(target="P", damage={"fire": 1})
    fight.hit(target="P", damage={"fire": 1}, critical=True)
    assert fight.who("P").death_saves == (0, 2)
    fight.repair(target="P", amount=1)
    assert "killed outright" in fight.hit(target="P", damage={"fire": 11})
    fight.refuses("is dead", "repair", target="P", amount=1)
