"""Areas, zones, delayed strikes and covers: rules A2 and A6."""

import pytest

from skyline_desktop.engine.model.events import LeftOut
from tests.engine.fights import against, breath, creature, facing, machine, part

FAIL = {"save": 1}
SPHERE = {"shape": "sphere", "feet": 10}
SCORCH = [{"damage": [{"dice": "3", "type": "fire"}]}]


@pytest.mark.parametrize(
    ("area", "aim", "inside", "outside"),
    [
        ({"shape": "cone", "feet": 15}, {"toward": [50, 0]}, [[5, 0], [15, 5]], [[20, 0], [5, 5], [-5, 0]]),
        ({"shape": "line", "feet": 30}, {"toward": [0, 50]}, [[0, 5], [0, 30]], [[0, 35], [5, 10], [0, -5]]),
        ({"shape": "ring", "feet": 5}, {}, [[5, 5], [-5, 0]], [[10, 0]]),
        ({"shape": "cube", "feet": 10}, {"at": [30, 0]}, [[25, 5], [35, -5]], [[20, 0]]),
        (SPHERE, {"at": [30, 0]}, [[20, 0], [35, 5]], [[40, 5]]),
    ],
)
def test_who_is_caught_and_the_user_is_not(area, aim, inside, outside):
    names = "ABCDE"[: len(inside + outside)]
    fight = against(breath(area=area), foes=names, at=inside + outside)
    fight.use(attacker="M", action="Breath", faces=FAIL, **aim)
    assert fight.hp("M" + names) == [100] + [40] * len(inside) + [50] * len(outside)


def test_a_large_one_is_caught_by_any_of_its_squares():
    fight = against(breath(area=SPHERE), foes="A", at=[[45, 0]])
    fight.add(name="H", block=creature(dnd5e={"hit_points": 50, "size": "huge"}), at=[45, 0])
    fight.use(attacker="M", action="Breath", at=[30, 0], faces=FAIL)
    assert fight.hp("AH") == [50, 40]


def test_the_gm_ticks_in_those_off_the_map_and_ticks_out_any_on_it():
    fight = against(breath(area=SPHERE), at=[[30, 0], [30, 5]])
    fight.use(attacker="M", action="Breath", at=[30, 0], faces={"save": 12}, shares={"": {"B": "none", "C": "full"}})
    assert fight.hp("ABC") == [45, 50, 40]


def zoned(**zone):
    fight = against({"title": "Mire", "area": SPHERE, "zone": {"outcomes": SCORCH, **zone}}, at=[[30, 0], [60, 0]])
    fight.next_turn()
    fight.use(attacker="M", action="Mire", at=[30, 0])
    return fight


def test_a_zone_strikes_once_a_turn_for_as_long_as_it_lasts():
    fight = zoned(when="turn_start", rounds=2)
    fight.next_turn()
    fight.previous_turn()
    fight.next_turn()
    assert fight.hp("AB") == [47, 50]
    fight.turns(12)
    assert fight.hp("AB") == [44, 50]


def test_a_zone_strikes_one_who_passes_through_and_those_whom_the_gm_puts_in_it():
    fight = zoned(when="enter")
    fight.place(target="A", at=[35, 0])
    fight.place(target="B", at=[10, 0])
    fight.place(target="B", at=[60, 0])
    fight.zone(zone="mire", target="C")
    assert fight.hp("ABC") == [50, 47, 47]
    fight.end_zone(zone="Mire")
    fight.refuses("no zone", "zone", zone="Mire", target="C")


def test_a_mine_goes_off_once_and_the_next_is_a_new_one():
    fight = zoned(when="enter", once=True)
    fight.place(target="B", at=[35, 0])
    assert (fight.hp("AB"), fight.state.zones) == ([47, 47], ())
    fight.use(attacker="M", action="Mire", at=[70, 0])
    fight.place(target="B", at=[70, 0])
    assert fight.hp("AB") == [47, 44]


def aimed():
    mortar = breath(area=SPHERE, delay="next_turn_start", needs=["tube"])
    fight = against(mortar, parts=[part("Tube", removable=True)], foes="AB", at=[[30, 0], [60, 0]])
    fight.next_turn()
    fight.use(attacker="M", action="Breath", at=[30, 0])
    return fight


def test_a_delayed_strike_lands_once_on_whoever_is_there_by_then():
    fight = aimed()
    fight.place(target="A", at=[60, 5])
    fight.place(target="B", at=[30, 0])
    fight.turns(2)
    assert fight.hp("AB") == [50, 50]
    for _ in range(2):
        fight.next_turn(faces=FAIL)
        assert fight.hp("AB") == [50, 40]
        fight.previous_turn()


def test_a_delayed_strike_is_lost_with_its_part_or_its_user():
    fight = aimed()
    fight.tear(target="M", part="Tube")
    fight.turns(3)
    assert (fight.hp("A"), [each.cause for each in fight.events(LeftOut)]) == ([50], ["cancelled"])
    fight = aimed()
    fight.hit(target="M", damage={"fire": 100})
    assert fight.state.zones == ()


def covered(**cover):
    heart = part("Heart", hit_points=20, multipliers={"fire": 2}, cover={"parts": ["plate"], **cover})
    return facing(machine(part("Plate", hit_points=5), heart), near_miss=0)


def test_a_cover_raises_the_ac_until_it_is_gone():
    fight = covered(ac=5)
    assert "behind the Plate: +5" in fight.hit(target="M", part="Heart", damage={"cold": 1}, roll=16)
    fight.hit(target="M", part="Heart", damage={"cold": 2}, roll=17)
    fight.hit(target="M", part="Plate", damage={"cold": 5})
    fight.hit(target="M", part="Heart", damage={"cold": 4}, roll=12)
    assert fight.parts("M") == [89, 0, 14]


def test_what_cannot_be_reached_is_spared_by_blasts_and_a_hit_strikes_its_cover():
    fight = covered()
    fight.hit(target="M", damage={"fire": 3}, area=True)
    fight.hit(target="M", part="Heart", damage={"cold": 9})
    assert fight.parts("M") == [92, 0, 20]
    fight.hit(target="M", damage={"fire": 3}, area=True)
    assert fight.parts("M") == [86, 0, 14]
