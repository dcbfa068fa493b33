"""A trait that strikes whoever starts or ends a turn near its owner."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, SaveRolled
from skyline_desktop.engine.rules.roster.carrying import _outlasts_the_fight
from skyline_desktop.play.ability_trial import told, try_ability
from skyline_desktop.play.offers import offer_text
from tests.engine.fights import Fight, against, machine

NEAR, FAR = [10, 0], [15, 0]


def heat(kind="near_turn_start", fields=None, **trigger):
    damage = {"damage": [{"dice": "6", "type": "fire"}]}
    return {"title": "Heat", "kind": "trait", "trigger": {"kind": kind, **trigger}, "dnd5e": damage, **(fields or {})}


def stench(dc, **trigger):
    return {
        "title": "Stench",
        "kind": "trait",
        "trigger": {"kind": "near_turn_start", **trigger},
        "outcomes": [{"effect": {"title": "poisoned", "until": "target_turn_start"}}],
        "dnd5e": {"save": {"ability": "con", "dc": dc}},
    }


@pytest.mark.parametrize(("kind", "turns"), [("near_turn_start", 2), ("near_turn_end", 3)])
def test_it_strikes_those_who_are_near_at_that_edge_of_their_turn(kind, turns):
    fight = against(heat(kind), at=[NEAR, FAR], foes="AB")
    fight.turns(turns - 1)
    assert fight.hp("AB") == [50, 50]
    fight.turns(1)
    assert fight.hp("AB") == [44, 50]
    fight.turns(2)
    assert (fight.hp("MAB"), fight.offers) == ([100, 44, 50], [])


def test_going_back_and_forth_does_not_repeat_it():
    fight = against(heat(), at=[NEAR], foes="A")
    fight.turns(2)
    fight.previous_turn()
    fight.next_turn()
    assert fight.hp("A") == [44]


@pytest.mark.parametrize(("spares", "left"), [(False, 44), (True, 50)])
def test_it_spares_allies_only_if_it_says_so(spares, left):
    fight = against(heat(spares_allies=spares), foes="")
    fight.add(name="Pal", hp=50, side="enemies", initiative=1, at=NEAR)
    fight.turns(2)
    assert fight.hp(["Pal"]) == [left]


def test_off_the_map_it_is_offered_and_harms_nobody():
    fight = against(heat(), foes="A")
    fight.turns(2)
    assert (fight.hp("A"), fight.offers) == ([50], [("M", "trait", "Heat")])
    assert offer_text(fight.state, fight.state.offers[0]) == "M, if A is within 10 ft:"
    fight.use(attacker="M", action="Heat", target="A")
    assert (fight.hp("A"), fight.offers) == ([44], [])


def test_it_ends_with_its_owner():
    fight = against(heat(), at=[NEAR], foes="A")
    fight.hit(target="M", damage={"slashing": 100})
    fight.turns(2)
    assert fight.hp("A") == [50]


def test_a_stunned_owner_counts_as_incapacitated():
    able = {"only_if": [{"kind": "effect", "effect": "incapacitated", "unless": True}]}
    fight = against(heat(fields=able), at=[NEAR], foes="A")
    fight.condition(target="M", title="stunned")
    fight.turns(2)
    assert fight.hp("A") == [50]


def test_a_failure_is_rolled_for_again_each_turn():
    fight = against(stench(40, immune_on_success=True), at=[NEAR], foes="A")
    fight.turns(4)
    assert (fight.conditions("A"), len(fight.events(SaveRolled))) == (["poisoned"], 1)


def test_a_success_makes_one_immune_to_that_owner_alone():
    fight = against(stench(1, immune_on_success=True), at=[NEAR], foes="A")
    fight.turns(2)
    assert fight.conditions("A") == ["immune to Stench"]
    assert not _outlasts_the_fight(fight.who("A").effects[0])
    fight.add(name="N", block=machine(actions=[stench(1, immune_on_success=True)]), at=[5, 5], initiative=15)
    fight.turns(3)
    assert (fight.now, len(fight.events(SaveRolled))) == ("2A", 1)
    fight.turns(3)
    assert (fight.conditions("A"), fight.events(SaveRolled)) == (["immune to Stench", "immune to Stench 2"], [])


@pytest.mark.parametrize(("aura", "rolls", "might"), [(heat(), 0, 8), (stench(12), 1, 10)])
def test_in_cypher_its_save_is_a_defense_roll_and_its_damage_a_third(aura, rolls, might):
    fight = Fight("cypher")
    fight.add(name="M", block=machine(actions=[aura]), at=[0, 0], initiative=20)
    hero = {"kind": "creature", "player": True, "cypher": {"pools": {"might": 10, "speed": 10, "intellect": 10}}}
    fight.add(name="A", block=hero, at=NEAR, initiative=1)
    fight.turns(2)
    assert (len(fight.events(AttackRolled)), fight.who("A").stat_pools["might"]) == (rolls, might)


@pytest.mark.parametrize("kind", ["near_turn_start", "near_turn_end"])
def test_the_editors_trial_sets_it_off(kind):
    trial = try_ability(machine(actions=[heat(kind)]), "5e", None, "Heat")
    assert "It is used" not in dict(told(trial))
    assert trial.stages[-1].state.combatants[2].hp == 494
