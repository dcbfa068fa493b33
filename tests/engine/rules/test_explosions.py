"""Rules M10 to M12."""

import pytest

from skyline_desktop.engine.model.events import DamageTaken, Explosion
from tests.engine.fights import Fight, bundled, facing, machine, part


def tank(title="Tank", **explosion):
    return part(title, hit_points=1, explosion={"type": "fire", **explosion})


def set_off(fight, **fields):
    fight.hit(target="M", part="Tank", damage={"fire": 1}, **fields)
    return [event.key for event in fight.events(Explosion)]


def test_m10_defaults_are_2d8_or_the_level_at_close_range():
    fights = facing(machine(tank())), facing(machine(tank()), "cypher")
    for fight in fights:
        set_off(fight)
    assert [(each.dice, each.range_feet) for fight in fights for each in fight.events(Explosion)] == [
        ("2d8", 30),
        ("4", 30),
    ]
    assert fights[1]["M"]["hp"] == 95


def test_m10_one_roll_reaches_all_in_range_and_nobody_off_the_map():
    fight = facing(machine(tank(range_feet=25)))
    for name, at in {"Edge": [15, 20], "Past": [15, 21], "Same": [0, 0], "Off": None}.items():
        fight.add(name=name, hp=50, at=at)
    fight.add(name="Late", hp=50, at=[0, 0], arrives=3)
    set_off(fight)
    (total,) = (event.total for event in fight.events(Explosion))
    assert [50 - fight[name]["hp"] for name in ("Edge", "Past", "Same", "Off", "Late")] == [total, 0, total, 0, 0]
    assert fight["M"]["hp"] == 99 - total


def test_m10_without_a_map_it_reaches_its_machine_its_group_and_those_ticked_in():
    fight = Fight()
    fight.add(name="M", block=machine(tank(save={"dc": 13, "half": True})), group="Herd")
    for name, group in {"Near": "herd", "Saved": "Herd", "Spared": "Herd", "Ticked": "", "Far": "other"}.items():
        fight.add(name=name, hp=50, group=group)
    set_off(
        fight, rolls=[9], faces={"save": 1}, shares={"M/Tank": {"Saved": "half", "Spared": "none", "Ticked": "full"}}
    )
    assert [each.hp for each in fight.state.combatants.values()] == [90, 41, 46, 50, 41, 50]
    assert fight.events(Explosion)[0].save.dc == 13


def test_m10_ticking_one_out_leaves_the_other_rolls_as_they_were():
    fight = Fight()
    for name in "MAB":
        fight.add(name=name, block=machine(tank()), at=[0, 0])
    set_off(fight)
    totals = {event.key: event.total for event in fight.events(Explosion)}
    fight.undo()
    assert set_off(fight, shares={"M/Tank": {"A": "none"}}) == ["M/Tank", "B/Tank", "A/Tank"]
    assert {event.key: event.total for event in fight.events(Explosion)} == totals


@pytest.mark.parametrize(
    ("fin", "after"),
    [
        ({}, [79, 0, 30]),
        ({"hit_points": 2}, [97, 0, 0]),
        ({"arc": {"direction": "rear", "degrees": 1}}, [79, 0, 30]),
        ({"accepts": ["cold"]}, [39, 0, 50]),
        ({"multipliers": {"fire": 0}}, [39, 0, 50]),
        ({"multipliers": {"fire": "1/30"}}, [39, 0, 50]),
    ],
)
def test_m11_the_body_takes_an_explosion_only_if_no_component_did(fin, after):
    fight = facing(machine(tank(), part("Fin", **{"hit_points": 50} | fin), body={"multipliers": {"fire": 3}}))
    set_off(fight, rolls=[20])
    assert fight.parts("M") == after


@pytest.mark.parametrize(("amount", "after"), [(2, [96, 1, 1, 3]), (20, [80, 0, 0, 3])])
def test_m11_an_area_attack_takes_the_greater_of_the_body_and_the_components_that_are_weak_to_it(amount, after):
    for verb, fields in (("blast", {"at": [3, 4], "range": 5}), ("hit", {"target": "M", "area": True})):
        weak = part("A", hit_points=3, multipliers={"fire": 1.25}), part("B", hit_points=3, multipliers={"fire": 1.25})
        fight = facing(machine(*weak, part("Tough", hit_points=3, multipliers={"all": 2, "cold": 2})))
        fight.do(verb, damage={"fire": amount}, **fields)
        assert fight.parts("M") == after


def test_m11_a_torn_component_is_out_of_a_blast_and_armor_comes_off_each_of_the_rest():
    parts = (part(title, cypher_health=10, removable=True) for title in "ABC")
    fight = facing(machine(*parts, cypher={"armor": 2}), "cypher")
    fight.tear(target="M", part="C")
    fight.blast(at=[0, 0], range=5, damage={"fire": 5}, further_parts={"M": ["A", "B", "C"]})
    assert fight.parts("M") == [94, 7, 7, 10]


def test_m12_the_queue_goes_by_when_added_then_as_listed_whatever_the_initiative():
    fight = Fight()
    for name, feet in (("Far", 60), ("B", 30), ("A", 5), ("M", 0)):
        fight.add(name=name, block=machine(tank(), tank("Cell")), at=[feet, 0], initiative=100 - feet)
    keys = set_off(fight, rolls=[1, 2, 3, 4, 5, 6, 7, 8])
    assert keys == ["M/Tank", "B/Tank", "B/Cell", "A/Tank", "A/Cell", "M/Cell", "Far/Tank", "Far/Cell"]
    assert [event.total for event in fight.events(Explosion)] == [1, 2, 3, 4, 5, 6, 7, 8]


def test_m12_a_body_that_explodes_takes_its_listed_place():
    block = machine(tank(), tank("Cell"), hp=2, body={"explosion": {"type": "fire"}})
    assert set_off(facing(block)) == ["M/Tank", "M/Body", "M/Cell"]
    block["components"].append(block["components"].pop(0))
    assert set_off(facing(block)) == ["M/Tank", "M/Cell", "M/Body"]


def test_m12_a_wreck_can_be_set_off_and_is_listed_only_while_it_has_something_to_lose():
    fight = facing(machine(tank()))
    fight.add(name="W", block=machine(tank(), part("Fin", hit_points=8)), at=[5, 0])
    fight.add(name="X", block=machine(tank()), at=[10, 0])
    fight.hit(target=["W", "X"], damage={"fire": 100})
    assert set_off(fight, rolls=[5, 5, 5]) == ["M/Tank", "W/Tank", "X/Tank"]
    assert "".join(fight.state.combatants[event.target].name for event in fight.events(DamageTaken)) == "MMWXMWM"
    assert (fight.parts("W"), fight["M"]["hp"]) == ([0, 0, 0], 84)


def test_undoing_an_explosion_brings_back_health_attacks_and_loot():
    fight = facing("scrapper")
    fight.add(name="T", block=bundled("strider"), at=[10, 0])
    before = fight["M"], fight["T"]
    fight.hit(target="M", part="Power Cell", damage={"lightning": 4})
    assert fight["M"]["unavailable"] and fight["T"]["parts"] != before[1]["parts"]
    fight.undo()
    assert (fight["M"], fight["T"]) == before


def test_a_chain_through_the_largest_herd_plays_out():
    fight = facing("strider")
    fight.add(block=bundled("strider"), count=499, at=[0, 0])
    fight.hit(target="M", part="Blaze Canister", damage={"fire": 2})
    assert len(fight.events(Explosion)) == 500


def test_a_chain_past_the_limit_is_refused():
    fight = Fight()
    fight.add(name="M", block=machine(*(tank(f"Tank {n}") for n in range(99)), hp=10**6), count=500, group="all")
    fight.refuses("100,000 times", "hit", target="M 1", part="Tank 1", damage={"fire": 1})
