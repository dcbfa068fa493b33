"""A character's area attack, a creature's Modifications, and special rolls on a defense."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, SaveRolled
from tests.engine.fights import BITE, Fight, creature, machine, part

BURST = {"title": "Burst", "area": {"shape": "sphere", "feet": 10}, "cypher": {"damage": 4, "defense": "Speed"}}
SLICE = {"title": "Slice", "cypher": {"damage": 2, "damage_type": "intellect", "range": "short"}}


def arena(*parts, **figures):
    """M and N are level 4 machines with 100 Health."""
    fight = Fight("cypher")
    for name in "MN":
        fight.add(name=name, block=machine(*parts, actions=[BITE], cypher=figures))
    side = {"pools": {"might": 10, "speed": 10, "intellect": 10}}
    fight.add(name="P", block=creature(player=True, cypher=side, actions=[BURST, SLICE]))
    return fight


@pytest.mark.parametrize(("levels", "armor", "left"), [(0, 0, 100), (1, 0, 99), (2, 0, 99), (1, 1, 100)])
def test_c2_those_whom_an_area_misses_take_one_for_effort(levels, armor, left):
    fight = arena(armor=armor)
    fight.use(attacker="P", action="Burst", target=["M", "N"], damage_effort=levels, faces={"attack": 5})
    assert (fight["M"]["hp"], fight["N"]["hp"]) == (left, left)


def test_c2_that_point_reaches_no_component():
    fight = arena(part("Tank", health=1, multipliers={"fire": 2}))
    fight.hit(attacker="P", target="M", damage={"fire": 4}, area=True, roll=5, damage_effort=1)
    assert fight.parts("M") == [99, 100]


def test_c1_an_area_is_one_roll_whose_effort_is_paid_once():
    fight = arena()
    fight.use(attacker="P", action="Burst", target=["M", "N"], effort={"P": 1}, faces={"attack": [9, 2]})
    assert [each.total for each in fight.events(AttackRolled)] == [9, 9]
    assert sum(fight["P"]["pools"].values()) == 27
    fight.again(totals={fight.events(AttackRolled)[1].key: 3})
    assert [each.total for each in fight.events(AttackRolled)] == [3, 3]


def test_c2_in_a_script_the_pool_that_pays_does_not_get_past_armor():
    fight = arena(armor=2)
    fight.hit(attacker="P", target="M", damage={"fire": 4}, roll=14, damage_effort=1, stat_pool="intellect")
    assert (fight["M"]["hp"], fight["P"]["pools"]["intellect"]) == (95, 7)


def test_c2_an_attack_on_the_mind_draws_on_intellect_unless_told_otherwise():
    fight = arena()
    fight.use(attacker="P", action="Slice", target="M", damage_effort=1, faces={"attack": 5})
    assert fight["P"]["pools"] == {"might": 10, "speed": 10, "intellect": 7}
    fight.again(effort_pool="might", cost=2)
    assert fight["P"]["pools"] == {"might": 5, "speed": 10, "intellect": 10}
    fight.refuses("no luck Pool", "use", attacker="P", action="Slice", target="M", effort_pool="luck")
    fight.refuses("costs 11 Intellect", "use", attacker="P", action="Slice", target="M", cost=11)


@pytest.mark.parametrize(
    ("text", "physical", "mental"),
    [
        ("Intellect defense as level 6; Might defense as level 2", 12, 18),
        ("Might defense as level 6; Speed and Intellect defense as level 3", 9, 9),
        ("Stealth and Speed defense as level 5 due to its size.", 15, 12),
        ("Speed defense as level 5, Intellect defense as level 2", 15, 6),
        ("Speed defense as level 5 and Intellect defense as level 2", 15, 6),
        ("Speed defense as level 5 in flight, and as level 2 on the ground", 12, 12),
        ("Speed defense against arrows as level 6", 12, 12),
        ("Perception as level 7", 12, 12),
    ],
)
def test_c1_modifications_set_the_defense(text, physical, mental):
    fight = arena(modifications=text)
    fight.hit(attacker="P", target="M", damage={"fire": 1}, roll=10)
    assert fight.events(AttackRolled)[0].against == physical
    fight.use(attacker="P", action="Slice", target="M")
    assert fight.events(AttackRolled)[0].against == mental


def test_c1_a_modification_with_a_circumstance_is_ticked_once():
    fight = arena(modifications="Speed defense as level 5 in flight")
    fight.hit(attacker="P", target="M", damage={"fire": 1}, roll=10)
    fight.again(ticks={fight.tick("modification"): True})
    fight.hit(attacker="P", target="M", damage={"fire": 1}, roll=10)
    assert fight.events(AttackRolled)[0].against == 15


def test_c1_a_creature_withstands_an_effect_with_its_modified_level():
    fight = arena(modifications="Might defense as level 6")
    fight.hit(target="M", damage={"poison": 3}, save={"ability": "might", "dc": 15})
    assert fight.events(SaveRolled)[0].passed


@pytest.mark.parametrize(
    ("roll", "words"), [(19, "earns a minor effect"), (20, "earns a major effect"), (1, "intrusion")]
)
def test_c3_special_rolls_on_a_defense(roll, words):
    fight = arena()
    assert words in fight.use(attacker="M", action="Bite", target="P", faces={"save": roll})
    assert words in fight.check(target="P", what="might", dc=12, faces={"save": roll})


def test_one_who_is_made_debilitated_cannot_act():
    fight = arena()
    fight.condition(target="P", title="debilitated")
    fight.refuses("debilitated", "use", attacker="P", action="Slice", target="M")
