"""Attacks, saves, conditions and death saves in 5E."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, Tick
from tests.engine.fights import BITE, Fight, against, attack, breath, facing, machine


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


SHOT = attack("Shot", rules={"attack": "ranged", "range_feet": 30, "long_range_feet": 90})


@pytest.mark.parametrize(
    ("mine", "theirs", "action", "natural", "critical"),
    [
        ("", "", "Claw", 10, False),
        ("invisible", "", "Claw", 15, False),
        ("poisoned", "", "Claw", 10, False),
        ("poisoned", "restrained", "Claw", 10, False),
        ("", "blinded", "Shot", 15, False),
        ("", "paralyzed", "Claw", 15, True),
        ("", "paralyzed", "Shot", 15, False),
        ("", "unconscious", "Shot", 10, False),
    ],
)
def test_d1_conditions_on_an_attack(mine, theirs, action, natural, critical):
    fight = against(attack("Claw"), SHOT)
    for name, title in (("M", mine), ("A", theirs)):
        if title:
            fight.condition(target=name, title=title)
    fight.use(attacker="M", action=action, target="A", faces={"attack": [10, 15]})
    (rolled,) = fight.events(AttackRolled)
    has_edge = natural == 15 or (mine, theirs) == ("poisoned", "")
    assert (rolled.total - 4, rolled.critical, len(rolled.faces)) == (natural, critical, 1 + has_edge)


def test_long_range_is_disadvantage_on_the_map():
    fight = against(SHOT, at=[[30, 0], [35, 0]])
    for name in "ABC":
        fight.use(attacker="M", action="Shot", target=name, faces={"attack": [15, 2]})
    assert fight.hp("ABC") == [46, 50, 46]


def test_d1_a_stunned_one_fails_a_dexterity_save_and_a_petrified_one_resists():
    fight = against(breath(area={}))
    fight.condition(target="A", title="stunned")
    fight.condition(target="B", title="petrified")
    fight.use(attacker="M", action="Breath", target=["A", "B", "C"], faces={"save": 20})
    assert fight.hp("ABC") == [40, 45, 45]


def test_d1_exhaustion_deepens_halves_the_hit_points_and_kills():
    fight, track = against(foes="A"), []
    for _ in range(6):
        fight.repair(target="A", amount=50)
        fight.condition(target="A", title="exhaustion")
        track.append(fight["A"]["hp"])
    assert (track, fight.conditions("A"), fight["A"]["status"]) == ([50, 50, 50, 25, 25, 0], ["exhaustion 6"], "dead")


def test_d2_legendary_resistance_is_offered_on_a_failure():
    fight = against({"title": "Resist", "kind": "trait", "uses": 1, "trigger": {"kind": "fails_save"}})
    burn = {"target": "M", "damage": {"fire": 10}, "save": {"ability": "dex", "dc": 15}, "faces": {"save": 2}}
    fight.hit(**burn)
    fight.again(ticks={fight.tick("rescue"): True})
    fight.hit(**burn)
    assert (fight.hp("M"), fight.events(Tick)) == ([90], [])


def held():
    hold = {"title": "Hold", "outcomes": [{"effect": {"title": "restrained", "concentration": True}}]}
    fight = against(hold)
    fight.use(attacker="M", action="Hold", target="A")
    return fight


@pytest.mark.parametrize(
    "end_it",
    [
        lambda fight: (fight.hit(target="M", damage={"fire": 24}), fight.answer(rolls=[11])),
        lambda fight: fight.hit(target="M", damage={"fire": 100}),
        lambda fight: (fight.condition(target="M", title="stunned"), fight.end_condition(target="M", title="stunned")),
        lambda fight: fight.end_condition(target="A", title="restrained"),
    ],
)
def test_d3_concentration_and_what_hangs_on_it_end_together(end_it):
    fight = held()
    assert fight.conditions("M") == ["concentrating"]
    end_it(fight)
    assert (fight.conditions("M"), fight.conditions("A")) == ([], [])


def test_d3_nobody_concentrates_on_two_things():
    fight = held()
    fight.use(attacker="M", action="Hold", target="B")
    assert [fight.conditions(name) for name in "MAB"] == [["concentrating"], [], ["restrained"]]


def test_advantage_on_initiative():
    fight = facing(machine(dnd5e={"initiative_advantage": True}))
    fight.initiative(faces={"check": [3, 17]})
    assert fight["M"]["initiative"] == 17
