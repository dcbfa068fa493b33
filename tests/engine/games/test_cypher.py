"""Defense rolls, Effort, special rolls and recovery."""

import re

import pytest

from tests.engine.fights import BITE, creature, facing, machine


def test_a_cypher_attack_is_fixed():
    rolled, dealt = facing(machine(actions=[BITE]), "cypher").roll("Bite")
    assert (dealt, rolled.total, rolled.defends, rolled.against) == ({"piercing": 4}, None, "speed", 12)


def arena(**figures):
    """A level 4 machine with Armor 0, and P, who has a Sword for 4."""
    fight = facing(machine(actions=[BITE], cypher={"intrusion": "It bolts."}), "cypher")
    side = {"pools": {"might": 10, "speed": 10, "intellect": 10}, **figures}
    sword = {"title": "Sword", "cypher": {"damage": 4, "range": "immediate"}}
    fight.add(name="P", block=creature(player=True, cypher=side, actions=[sword]))
    return fight


@pytest.mark.parametrize(("title", "number"), [("dazed", 15), ("eased", 9), ("in cover", 9), ("surprised", 18)])
def test_c1_each_step_moves_the_number_by_three_in_cypher_words(title, number):
    fight = arena()
    fight.condition(target="P", title=title)
    said = fight.use(attacker="M", action="Bite", target="P")
    assert f"against {number}" in said
    assert not re.search(r"advantage|\bAC\b|\bDC\b|save", said)


@pytest.mark.parametrize(
    ("levels", "edge", "impaired", "cost"), [(1, 0, 0, 3), (3, 0, 0, 7), (2, 1, 0, 4), (2, 0, 1, 7)]
)
def test_c2_the_cost_of_effort(levels, edge, impaired, cost):
    fight = arena(edge={"speed": edge}, armor=2)
    fight.edit(target="P", stat_pools={"intellect": 0 if impaired else 10})
    fight.use(attacker="M", action="Bite", target="P", effort={"P": levels}, faces={"save": 12 - 3 * levels})
    assert (fight["P"]["pools"]["speed"], fight["P"]["pools"]["might"]) == (10 - cost, 10)


def test_c2_effort_is_limited_by_the_character_and_the_pool():
    fight = arena(effort=5)
    fight.refuses("5 levels of Effort at most", "use", attacker="M", action="Bite", target="P", effort={"P": 6})
    fight.refuses("costs 11 Speed", "use", attacker="M", action="Bite", target="P", effort={"P": 5})


@pytest.mark.parametrize(
    ("roll", "impaired", "damage", "might"),
    [(11, 0, 0, 7), (16, 0, 7, 7), (17, 0, 8, 7), (18, 0, 9, 7), (19, 0, 10, 7), (20, 0, 11, 10), (19, 1, 8, 6)],
)
def test_c3_special_rolls_with_a_level_of_effort_on_damage(roll, impaired, damage, might):
    fight = arena()
    fight.edit(target="P", stat_pools={"intellect": 0 if impaired else 10})
    fight.use(attacker="P", action="Sword", target="M", damage_effort=1, faces={"attack": roll})
    assert (100 - fight["M"]["hp"], fight["P"]["pools"]["might"]) == (damage, might)


def test_c3_an_effect_takes_the_place_of_the_damage_and_a_one_is_an_intrusion():
    fight = arena()
    fight.use(attacker="P", action="Sword", target="M", faces={"attack": 19})
    fight.again(ticks={fight.tick("minor_effect"): True})
    assert fight["M"]["hp"] == 96
    assert "It bolts." in fight.use(attacker="P", action="Sword", target="M", faces={"attack": 1})


def test_c3_on_typed_damage_the_extra_is_only_offered():
    fight = arena()
    fight.hit(attacker="P", target="M", damage={"fire": 4}, roll=18)
    assert fight["M"]["hp"] == 96
    fight.again(ticks={fight.tick("extra_damage"): True})
    assert fight["M"]["hp"] == 94


@pytest.mark.parametrize(("kind", "left"), [("fire", 28), ("ambient", 26), ("intellect", 26)])
def test_c4_armor_stops_neither_ambient_nor_intellect_damage(kind, left):
    fight = arena(armor=2)
    fight.hit(target="P", damage={kind: 4})
    assert fight["P"]["hp"] == left


def test_c2_effort_on_an_areas_damage_is_two_for_each_and_is_paid_for_once():
    fight = arena()
    burst = {"title": "Burst", "area": {"shape": "sphere", "feet": 10}, "cypher": {"damage": 4, "defense": "Speed"}}
    side = {"pools": {"might": 10, "speed": 10, "intellect": 10}}
    fight.add(name="Q", block=creature(player=True, cypher=side, actions=[burst]))
    fight.add(name="N", block=machine())
    fight.use(attacker="Q", action="Burst", target=["M", "N"], damage_effort=1, faces={"attack": 16})
    assert (fight["M"]["hp"], fight["N"]["hp"], sum(fight["Q"]["pools"].values())) == (94, 94, 27)
