"""Those who are down, helpless or dead: attacks on them, areas over them, and coming round."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, DamageTaken, LeftOut, Prompted, Tick
from tests.engine.fights import Fight, against, attack, creature, facing

THREE_BITES = {"title": "Multiattack", "sequence": [{"actions": ["bite"]}] * 3}


def biter(dice="60", **fields):
    return against(attack("Bite", dice, 30), THREE_BITES, **fields)


def bites(fight, **fields):
    fight.use(attacker="M", action="Multiattack", faces={"attack": 10}, **fields)
    return "".join(fight.history.names[each.target] for each in fight.events(AttackRolled))


def test_a_multiattack_moves_on_from_each_that_it_drops():
    assert bites(biter(), target="B") == "BAC"


def test_attacks_that_reach_no_standing_foe_are_not_made():
    fight = biter(at=[[5, 0], [40, 0], [0, 5]])
    assert bites(fight, target="A") == "AC"
    assert len(fight.events(LeftOut)) == 1
    assert fight.who("A").death_saves == (0, 0)


def test_a_target_that_is_named_for_an_attack_takes_it_though_it_has_fallen():
    assert bites(biter(), target=["A", "A"]) == "AAB"
    assert bites(biter(), target=["A", "A", "A"], named=[2]) == "ABA"


def test_one_who_was_dying_already_is_attacked_until_dead():
    fight = biter("5")
    fight.hit(target="A", damage={"fire": 50})
    assert bites(fight, target="A") == "AAB"


def helpless(at):
    fight = against(foes="A", at=[at])
    fight.hit(target="A", damage={"fire": 50})
    return fight


@pytest.mark.parametrize("roll", [{}, {"roll": 20}])
@pytest.mark.parametrize(("at", "failures", "ticks"), [([5, 0], 2, [True]), ([30, 0], 1, []), (None, 1, [False])])
def test_a_typed_hit_on_a_dying_neighbor_is_critical(at, failures, ticks, roll):
    fight = helpless(at)
    fight.hit(target="A", attacker="M", damage={"slashing": 9}, **roll)
    assert fight.who("A").death_saves == (0, failures)
    assert [each.on for each in fight.events(Tick)] == ticks
    if ticks:
        fight.again(ticks={fight.tick("critical"): not ticks[0]})
        assert fight.who("A").death_saves == (0, 3 - failures)


@pytest.mark.parametrize(
    ("fields", "left"), [({"roll": 15}, 88), ({"roll": 2}, 100), ({"critical": True}, 93), ({"area": True}, 93)]
)
def test_typed_dice_are_rolled_twice_against_the_paralyzed(fields, left):
    fight = against(foes="A", at=[[5, 0]])
    fight.condition(target="M", title="paralyzed")
    fight.hit(target="M", attacker="A", damage={"slashing": "1d6+2"}, faces={"damage": 5}, **fields)
    assert fight.hp("M") == [left]


def test_one_who_comes_back_from_0_is_prone():
    fight = helpless(None)
    fight.turns(2)
    fight.answer_with(20)
    assert fight.conditions("A") == ["prone"]
    fight.undo()
    fight.repair(target="A", amount=9)
    assert fight.conditions("A") == ["prone"]
    fight.end_condition(target="A", title="prone")
    fight.repair(target="A", amount=9)
    assert fight.conditions("A") == []


def test_nobody_is_left_prone_by_care_outside_a_fight():
    fight = helpless(None)
    fight.repair(target="A", amount=9)
    assert fight.conditions("A") == []


def test_instant_death_gives_its_arithmetic():
    said = against(foes="A").hit(target="A", damage={"fire": 107})
    assert "killed outright: 57 left over, against a maximum of 50." in said


def test_areas_and_explosions_pass_over_the_dead_and_not_the_dying():
    fight = facing("scrapper")
    for place, (name, player, damage) in enumerate([("Wolf", False, 20), ("Dead", True, 40), ("Dying", True, 20)]):
        fight.add(name=name, hp=20, player=player, at=[5, 5 * place - 5])
        fight.hit(target=name, damage={"fire": damage})
    for verb, fields in (("blast", {"at": [0, 0], "range": 20}), ("hit", {"target": "M", "part": "Power Cell"})):
        fight.do(verb, damage={"lightning": 19 if verb == "hit" else 1}, **fields)
        assert {fight.history.names[each.target] for each in fight.events(DamageTaken)} == {"M", "Dying"}
        fight.undo()


def test_checks_that_can_change_nothing_lapse():
    fight = Fight("ep2")
    fight.add(name="G", block=creature(ep2={"durability": 50, "morph": "synthmorph"}))
    fight.hit(target="G", damage={"kinetic": 10})
    assert fight.prompts == ["knockdown"]
    fight.condition(target="G", title="prone")
    assert fight.prompts == []
    fight.hit(target="G", damage={"kinetic": 10})
    assert (fight.prompts, fight.events(Prompted)) == ([], [])
    fight.hit(target="G", damage={"kinetic": 20})
    assert fight.prompts == ["offline"]
    fight.hit(target="G", damage={"kinetic": 10})
    assert fight.prompts == []
