"""Triggers, offers, and what happens once in a turn: rules A3 and D4."""

import pytest

from skyline_desktop.engine.model.events import ActionUsed
from tests.engine.fights import against, attack, part

HIT = {"attack": 15}
BITE = attack("Bite")


def trait(title, trigger, *outcomes, **fields):
    trigger = {"kind": trigger} if isinstance(trigger, str) else trigger
    return {"id": title.lower(), "title": title, "kind": "trait", "trigger": trigger, "outcomes": outcomes, **fields}


def dither(fight, **fields):
    """The next turn, reached three times."""
    fight.next_turn(**fields)
    for _ in range(2):
        fight.previous_turn()
        fight.next_turn(**fields)


def test_regeneration_comes_once_a_turn():
    fight = against(trait("Mend", "turn_start", {"to": "self", "healing": {"dice": "5"}}), foes="A")
    fight.hit(target="M", damage={"fire": 50})
    for _ in range(4):
        dither(fight)
    assert (fight.now, fight.hp("M")) == ("2A", [60])


def test_ongoing_damage_and_its_save_come_once_a_turn():
    fight = against(foes="AB")
    fight.condition(target="A", title="burning", damage={"fire": 3}, save={"ability": "con", "dc": 12})
    dither(fight)
    dither(fight)
    fight.next_turn(faces={"save": 11})
    fight.previous_turn()
    fight.next_turn(faces={"save": 20})
    assert (fight.hp("A"), fight.conditions("A")) == ([47], ["burning"])
    fight.turns(2)
    fight.next_turn(faces={"save": 12})
    assert (fight.hp("A"), fight.conditions("A")) == ([44], [])


def test_there_is_one_death_save_in_a_turn_even_across_the_start_of_a_round():
    fight = against(foes="A")
    fight.hit(target="A", damage={"fire": 50})
    fight.turns(2)
    fight.answer(rolls=[5])
    for back in (1, 2):
        fight.turns(back - 1)
        for _ in range(back):
            fight.previous_turn()
        fight.next_turn()
        assert (fight.now, fight.prompts) == ("1A", [])


def test_one_who_falls_after_the_gm_went_back_still_has_that_turns_death_save():
    fight = against(foes="A")
    fight.turns(2)
    fight.previous_turn()
    fight.hit(target="A", damage={"fire": 50})
    fight.next_turn()
    assert fight.prompts == ["death_save"]


def test_two_who_hurt_each_other_back_stop():
    thorns = trait("Thorns", "damaged", {"damage": [{"dice": "2"}]})
    fight = against(BITE, thorns, foes="")
    fight.add(name="N", block=fight.who("M").template.document)
    fight.use(attacker="M", action="Bite", target="N", faces=HIT)
    assert fight.hp("MN") == [98, 94]


def test_a_trigger_fires_for_each_cause():
    fight = against(trait("Thorns", "is_hit", {"damage": [{"dice": "2"}]}), foes="")
    fight.add(name="N", block=fight.who("M").template.document | {"actions": [BITE | {"volley": {"shots": 3}}]})
    fight.use(attacker="N", action="Bite", target="M", faces={"attack": [15, 2, 15]})
    assert fight.hp("MN") == [92, 96]


def test_a_phase_begins_as_health_passes_its_mark():
    fight = against(trait("Fury", {"kind": "health_at_most", "percent": 50}, {"effect": {"title": "furious"}}))
    fired = []
    for amount in (49, 1, 1):
        fight.hit(target="M", damage={"fire": amount})
        fired.append(len(fight.events(ActionUsed)))
    assert (fired, fight.conditions("M")) == ([0, 1, 0], ["furious"])


def test_a_reaction_is_offered_never_taken_and_returns_with_its_owners_turn():
    fight = against(attack("Kick", kind="fire") | {"kind": "reaction", "trigger": {"kind": "is_hit"}}, foes="A")
    fight.turns(2)
    fight.hit(attacker="A", target="M", damage={"fire": 1})
    assert (fight.offers, fight.hp("A")) == ([("M", "reaction", "Kick")], [50])
    fight.use(attacker="M", action="Kick", target="A", faces=HIT)
    fight.hit(attacker="A", target="M", damage={"fire": 1})
    assert (fight.offers, fight.hp("A")) == ([], [46])
    fight.turns(2)
    fight.hit(attacker="A", target="M", damage={"fire": 1})
    assert fight.offers
    fight.decline()
    fight.refuses("Nothing is on offer", "decline")


def test_a_parry_is_a_tick_before_the_roll_is_judged():
    parry = {"title": "Parry", "kind": "reaction", "trigger": {"kind": "attacked"}}
    fight = against(parry | {"modifiers": [{"kind": "ac", "amount": 3}]})
    fight.hit(attacker="A", target="M", damage={"fire": 5}, roll=14)
    assert fight.hp("M") == [95]
    fight.again(ticks={fight.tick("reaction"): True})
    assert (fight.hp("M"), fight.who("M").spent) == ([100], {"reaction": 1})


def test_legendary_actions_are_offered_as_each_other_turn_ends_while_they_last():
    fight = against(BITE | {"kind": "legendary", "cost": 2})
    seen = []
    for _ in range(7):
        fight.next_turn()
        if fight.offers:
            seen.append(fight.now)
            fight.use(attacker="M", action="Bite", target="A")
    assert seen == ["1B", "2B"]


def test_a_legendary_action_as_the_last_turn_ends_is_paid_from_the_round_before():
    fight = against(BITE | {"kind": "legendary"}, foes="A")
    fight.turns(3)
    assert (fight.now, fight.offers) == ("2M", [("M", "legendary", "")])
    fight.use(attacker="M", action="Bite", target="A")
    assert fight.who("M").spent == {}


@pytest.mark.parametrize(("initiative", "when"), [(25, ["1A", "2A"]), (20, ["1A", "2A"]), (19, ["1M", "2M"])])
def test_a_lair_action_is_offered_at_twenty_and_loses_ties(initiative, when):
    fight = against(BITE | {"kind": "lair"}, foes="A")
    fight.initiative(target="M", value=initiative)
    assert [fight.now for _ in range(4) if (fight.next_turn(), fight.offers)[1]] == when


def test_an_escape_is_offered_and_a_grapple_ends_with_the_part_that_holds():
    grip = {"effect": {"title": "grappled", "escape": {"ability": "str", "dc": 12}, "needs": ["claw"]}}
    fight = against(BITE | {"outcomes": [grip]}, parts=[part("Claw", removable=True)])
    fight.next_turn()
    for name in "AB":
        fight.use(attacker="M", action="Bite", target=name, faces=HIT)
    fight.next_turn()
    assert fight.offers == [("A", "escape", "grappled")]
    fight.escape(target="A", title="grappled", faces={"save": 11})
    assert fight.conditions("A") == ["grappled"]
    fight.again(faces={"save": 12})
    assert (fight.conditions("A"), fight.conditions("B")) == ([], ["grappled"])
    fight.tear(target="M", part="Claw")
    assert fight.conditions("B") == []
