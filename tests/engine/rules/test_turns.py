"""Initiative, turns and durations."""

import re

import pytest

from skyline_desktop.play.wording import describe_countdown
from tests.engine.fights import Fight, bundled, creature, flexbot, machine


def table(names="ABC", turns=0):
    """They stand at initiative 20, 18, 16 and so on. F is a flexbot with a Wound Threshold of 14."""
    fight = Fight()
    for place, name in enumerate(names):
        figures = {"modules": ["fighter", "rogue", "wizard"]} if name == "F" else {"hp": 9}
        fight.add(name=name, initiative=20 - 2 * place, **figures)
    fight.turns(turns)
    return fight


def down(fight, name):
    fight.hit(target=name, damage={"fire": 9})


def test_5e_adds_dexterity_and_breaks_ties_by_it():
    fight = Fight()
    for name, score in (("A", 14), ("B", 8), ("C", 15)):
        fight.add(name=name, block=creature(dnd5e={"hit_points": 5, "abilities": {"dex": score}}))
    die = int(re.search(r"d20 (\d+)", fight.initiative(target=["A", "B", "C"], together=True))[1])
    assert (fight.order, [fight[name]["initiative"] - die for name in "ABC"]) == ("CAB", [2, -1, 2])


def test_in_cypher_a_machine_acts_at_three_times_its_level_and_players_win_ties():
    fight = Fight("cypher")
    fight.add(name="M", block=machine())
    for name, roll in (("P", 12), ("Q", 11)):
        fight.add(name=name, player=True, initiative=roll)
    assert (fight.order, fight["M"]["initiative"]) == ("PMQ", 12)


def test_eclipse_phase_rolls_a_d6_and_takes_wounds_off():
    fight = Fight("ep2")
    fight.add(name="F", block=flexbot("rogue", egos=[{"role": "control", "aptitudes": {"int": 15, "ref": 18}}]))
    fight.edit(target="F", wounds=2)
    die = int(re.search(r"d6 ([1-6]) ", fight.initiative())[1])
    assert fight["F"]["initiative"] == die + 7 - 2


def test_a_kind_of_enemy_may_roll_together():
    fight = Fight()
    fight.add(block=bundled("strider"), count=6)
    fight.initiative(together=True)
    assert len({each.initiative for each in fight.state.combatants.values()}) == 1
    fight.refuses("already", "initiative")


def test_ties_set_by_hand_hold_when_others_join():
    fight = table()
    fight.initiative(target=["A", "B", "C"], value=15)
    fight.reorder(target="C", before="A")
    fight.add(name="D", hp=1, initiative=15)
    fight.add(name="E", hp=1, initiative=16)
    assert (fight.order, fight["C"]["initiative"]) == ("ECABD", 15)
    fight.reorder(target="E")
    assert (fight.order, fight["E"]["initiative"]) == ("CABDE", 15)


def test_nobody_is_renumbered_and_no_number_returns():
    fight = Fight()
    fight.add(block=bundled("watcher"), count=3)
    fight.remove(target=["Watcher 2", "Watcher 3"])
    for block in ("watcher", "strider", "strider"):
        fight.add(block=bundled(block))
    assert [each.name for each in fight.state.combatants.values()] == ["Watcher 1", "Watcher 4", "Strider", "Strider 2"]
    fight.refuses("already", "add", name="watcher  4", hp=1)
    fight.refuses("500 combatants", "add", name="Rat", hp=1, count=497)


def test_the_downed_are_passed_over_but_players_keep_their_turns():
    fight = table()
    fight.add(name="P", hp=9, player=True, initiative=1)
    for name in "BP":
        down(fight, name)
    assert fight.turns(4) == "1A 1C 1P 2A"


@pytest.mark.parametrize(
    ("turns", "leaver", "then"), [(3, "C", "2A 2B"), (2, "B", "1C 2A"), (2, "A", "1B 1C"), (1, ["A", "B"], "1C 2C")]
)
def test_removal(turns, leaver, then):
    fight = table(turns=turns)
    fight.remove(target=leaver)
    assert f"{fight.now} {fight.turns(1)}" == then


def test_joining_mid_round_and_reinforcements():
    fight = table(turns=2)
    fight.add(name="H", hp=1, initiative=30)
    fight.add(name="L", hp=1, initiative=1)
    fight.add(name="R", hp=1, initiative=19, arrives=3)
    assert fight.turns(7) == "1C 1L 2H 2A 2B 2C 2L"
    assert "R arrives" in fight.next_turn()
    assert fight.turns(2) == "3A 3R"


def test_rolling_after_the_first_turn_has_begun_costs_nobody_a_turn():
    fight = table(turns=1)
    fight.initiative(target="A", value=1)
    assert fight.turns(4) == "1B 1C 2B 2C"


def test_delay():
    fight = table("ABCD", turns=1)
    fight.refuses("only on its own turn", "delay", target="B")
    fight.delay(target="A")
    assert fight.turns(1) == "1C"
    fight.delay(target="A")
    assert (fight.now, fight.order, fight.turns(4)) == ("1A", "BACD", "1C 1D 2B 2A")


def test_a_delay_that_is_never_taken_up_lapses():
    fight = table(turns=1)
    fight.delay(target="A")
    assert (fight.turns(2), fight.who("A").delaying) == ("1C 2A", False)


@pytest.mark.parametrize(("turns", "then"), [(1, "1B 1C 2B 2C 2F"), (2, "1C 2B 2C 2F 3B")])
def test_wounds_move_a_combatant_down_but_grant_no_second_turn(turns, then):
    fight = table("FBC", turns)
    fight.edit(target="F", wounds=5)
    assert (fight.order, fight.turns(5)) == ("BCF", then)


def test_going_back_finds_whose_turn_it_really_was():
    fight = table("FBC", 2)
    fight.edit(target="F", wounds=5)
    down(fight, "B")
    fight.next_turn()
    fight.previous_turn()
    assert (fight.now, fight.turns(2)) == ("1B", "1C 2C")
    fight.previous_turn()
    assert (fight.now, fight.turns(1)) == ("1C", "2C")


def test_going_all_the_way_back():
    fight = table(turns=5)
    assert [(fight.previous_turn(), fight.now)[1] for _ in range(4)] == ["2A", "1C", "1B", "1A"]
    fight.previous_turn()
    fight.refuses("not started", "previous_turn")


@pytest.mark.parametrize(
    ("duration", "last"),
    [
        ({"turn_of": "B"}, "2B"),
        ({"turn_of": "B", "edge": "start"}, "2A"),
        ({"turn_of": "D"}, "1D"),
        ({"turn_of": "C"}, "2C"),
        ({"turn_of": "D", "rounds": 2}, "2D"),
        ({"rounds": 2}, "3B"),
    ],
)
def test_an_effect_lasts_as_long_as_it_says_and_returns_on_going_back(duration, last):
    fight = table("ABCD", turns=3)
    fight.condition(target="A", title="dazed", **duration)
    while fight.now != last:
        assert fight.conditions("A") == ["dazed"]
        fight.next_turn()
    assert "A is no longer dazed" in fight.next_turn()
    assert fight.conditions("A") == []
    fight.previous_turn()
    assert (fight.now, fight.conditions("A")) == (last, ["dazed"])


@pytest.mark.parametrize("end_it", [down, lambda fight, name: fight.remove(target=name)])
def test_an_effect_ends_on_time_though_its_combatant_is_gone(end_it):
    fight = table(turns=3)
    fight.condition(target="A", title="dazed", turn_of="B")
    end_it(fight, "B")
    assert (fight.turns(1), fight.conditions("A")) == ("2A", ["dazed"])
    assert (fight.turns(1), fight.conditions("A")) == ("2C", [])


def test_an_effect_with_no_duration_lasts_until_it_is_ended():
    fight = table()
    fight.condition(target="A", title="prone")
    fight.condition(target="A", title="Prone")
    assert (fight.turns(9)[-2:], fight.conditions("A")) == ("3C", ["Prone"])
    fight.end_condition(target="A", title="PRONE")
    fight.refuses("no “prone”", "end_condition", target="A", title="prone")


def test_a_countdown():
    fight = table("A", turns=1)
    fight.countdown(title="The alarm", rounds=2)
    fight.next_turn()
    assert describe_countdown(fight.state.countdowns[0], fight.state.clock) == "The alarm in 1 round"
    assert "The alarm: now!" in fight.next_turn()
    fight.countdown(title="the alarm", rounds=None)
    fight.refuses("no countdown", "countdown", title="the alarm", rounds=None)


def test_a_detached_module_has_a_turn_only_if_its_morph_has_one_to_come():
    for turns, then in ((1, "1F 1N 1C 2A"), (3, "2A 2F 2N 2C")):
        fight = table("AFC", turns)
        fight.detach(target="F", parts=["Rogue 1"], name="N")
        assert fight.turns(4) == then


def test_going_back_a_round_revives_nothing_that_had_ended_before():
    fight = table("FB")
    fight.condition(target="B", title="dazed", turn_of="F")
    fight.turns(2)
    fight.edit(target="F", damage=70, wounds=5)
    fight.next_turn()
    fight.previous_turn()
    assert (fight.order, fight.now, fight.conditions("B")) == ("BF", "1B", [])
