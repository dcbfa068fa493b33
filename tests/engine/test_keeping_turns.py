"""Whose turn it is: through a mend, around a legendary action and after a detach."""

import pytest

from skyline_desktop.engine.amending import amend
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import TurnStarted
from tests.engine.fights import Fight, against, attack, facing


def wolf_fight(damage, turns):
    fight = Fight()
    for name, hp, initiative in (("T", 46, 20), ("W", 11, 15), ("S", 30, 10)):
        fight.add(name=name, hp=hp, initiative=initiative)
    fight.next_turn()
    fight.hit(target="W", damage={"fire": damage})
    fight.turns(turns)
    return fight


def mend(fight, position, *commands):
    fight.history.append(amend(fight.history, position, commands).step)


def turns_had(fight):
    events = (event for step in fight.history.in_force() for event in step.events)
    return [event.combatant for event in events if isinstance(event, TurnStarted)]


@pytest.mark.parametrize("turns", range(1, 7))
@pytest.mark.parametrize(("was", "mended"), [(3, 13), (13, 3)])
def test_a_mend_that_changes_who_is_down_moves_no_turn(was, mended, turns):
    fight = wolf_fight(was, turns)
    before = fight.now, turns_had(fight)
    for amount in (mended, was, mended):
        mend(fight, 4, do.Hit("W", {"fire": amount}))
        assert (fight.now, turns_had(fight)) == before


def test_one_who_now_survives_has_missed_its_turn_and_takes_the_next():
    fight = wolf_fight(13, 1)
    mend(fight, 4, do.Hit("W", {"fire": 3}))
    assert (fight.now, fight.turns(3)) == ("1S", "2T 2W 2S")


def test_striking_out_a_combatant_leaves_the_others_their_turns():
    fight = wolf_fight(3, 5)
    mend(fight, 0)
    assert (fight.now, fight.turns(2)) == ("2S", "3W 3S")


def test_striking_out_a_change_of_turn_does_move_the_later_ones():
    fight = wolf_fight(3, 2)
    mend(fight, 5)
    assert fight.now == "1W"


def boss_is_up():
    fight = facing("thunderjaw")
    fight.initiative(target="M", value=5)
    fight.add(name="Vala", hp=90, player=True, initiative=10)
    fight.turns(2)
    return fight


def test_a_legendary_action_just_before_its_owners_turn_comes_before_that_turn():
    fight = boss_is_up()
    assert "until the end of M's turn in round 1" in fight.use(attacker="M", action="Scan", target="Vala")


def test_that_offer_lapses_once_its_owner_deals_typed_damage():
    fight = boss_is_up()
    assert fight.offers == [("M", "legendary", "")]
    fight.hit(target="Vala", attacker="M", damage={"fire": 1})
    assert fight.offers == []


def test_effects_that_end_together_offer_one_escape():
    escape = {"ability": "str", "dc": 12}
    outcomes = [{"effect": {"title": title, "escape": escape}} for title in ("grappled", "restrained")]
    fight = against(attack("Grab", to_hit=30, outcomes=outcomes), foes="A")
    fight.next_turn()
    fight.use(attacker="M", action="Grab", target="A", faces={"attack": 10})
    fight.next_turn()
    assert (fight.conditions("A"), fight.offers) == (["grappled", "restrained"], [("A", "escape", "grappled")])


def test_a_module_that_takes_a_wound_along_goes_after_the_morph_that_it_ties_with():
    fight = facing("breach-team", "ep2")
    fight.initiative(target="M", value=14)
    fight.hit(target="M", damage={"kinetic": 2 * fight["M"]["wound_threshold"]}, ignores_armor=True)
    fight.next_turn()
    fight.detach(target="M", parts=["Cover"], name="C")
    assert fight["M"]["initiative"] == fight["C"]["initiative"]
    assert (fight.order, fight.turns(2)) == ("MC", "1C 2M")
