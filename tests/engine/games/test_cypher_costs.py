"""What a character's ability costs from a Pool: stated in its stat block, or typed with its use."""

import pytest

from skyline_desktop.formats.prose.titles import read_title
from skyline_desktop.formats.sheet.wording import action_name
from skyline_desktop.statblocks.models.action import Action
from tests.engine.fights import BITE, creature, facing, machine

SHOT = {"title": "Shot", "cypher": {"damage": 4, "range": "short"}}
SPRAY = {"title": "Spray", "cypher": {"damage": 4, "range": "short", "targets": 3}}
BURST = {"title": "Burst", "area": {"shape": "sphere", "feet": 10}, "cypher": {"damage": 2, "range": "short"}}
WARD = {"title": "Ward", "outcomes": [{"on": "use", "effect": {"title": "warded"}}]}
MORTAR = BURST | {"title": "Mortar", "delay": "next_turn_start"}
THREE_SPEED = {"pool_cost": 3, "paid_from": "speed"}


def arena(*actions, **figures):
    """P has those actions and 10 in each Pool, and faces M and N."""
    fight = facing(machine(actions=[BITE]), "cypher")
    fight.add(name="N", block=machine(actions=[BITE]))
    side = {"pools": {"might": 10, "speed": 10, "intellect": 10}, **figures}
    fight.add(name="P", block=creature(player=True, cypher=side, actions=list(actions)))
    return fight


def spent(fight):
    return {pool: 10 - left for pool, left in fight["P"]["pools"].items() if left < 10}


@pytest.mark.parametrize("is_typed", [True, False])
@pytest.mark.parametrize(
    ("action", "targets"), [(SHOT, ["M"]), (SPRAY, ["M", "N"]), (BURST, ["M", "N"]), (WARD, []), (MORTAR, ["M"])]
)
def test_it_is_paid_once_however_many_rolls_it_takes(action, targets, is_typed):
    fight = arena(action if is_typed else action | THREE_SPEED)
    typed = {"cost": 3, "effort_pool": "speed"} if is_typed else {}
    fight.use(attacker="P", action=action["title"], target=targets, faces={"attack": 5}, **typed)
    assert spent(fight) == {"speed": 3}


def test_a_typed_cost_is_paid_once_for_a_multiattack():
    twice = {"title": "Twice", "sequence": [{"actions": ["shot"], "times": 2}]}
    fight = arena(SHOT | {"id": "shot"}, twice)
    fight.use(attacker="P", action="Twice", target="M", faces={"attack": 5}, cost=2, effort_pool="speed")
    assert spent(fight) == {"speed": 2}


def test_edge_comes_off_once_from_the_cost_and_effort_together():
    fight = arena(SHOT | {"pool_cost": 1, "paid_from": "intellect"}, edge={"intellect": 2})
    fight.use(attacker="P", action="Shot", target="M", damage_effort=1, faces={"attack": 12})
    assert (spent(fight), fight["M"]["hp"]) == ({"intellect": 2}, 93)


def test_a_20_returns_it():
    fight = arena(SHOT | THREE_SPEED)
    fight.use(attacker="P", action="Shot", target="M", faces={"attack": 20})
    assert spent(fight) == {}


def test_what_the_gm_types_goes_before_the_stat_block():
    fight = arena(SHOT | THREE_SPEED)
    fight.use(attacker="P", action="Shot", target="M", faces={"attack": 5}, cost=5, effort_pool="might")
    assert spent(fight) == {"might": 5}


def test_an_action_that_is_only_rolled_is_paid_for():
    fight = arena(SHOT | THREE_SPEED, WARD | {"pool_cost": 2})
    fight.act(attacker="P", action="Shot", faces={"attack": 5})
    fight.act(attacker="P", action="Ward")
    assert spent(fight) == {"might": 2, "speed": 3}


def test_a_delayed_strike_is_not_paid_for_again_as_it_lands():
    fight = arena(MORTAR | THREE_SPEED)
    fight.initiative(target="P", value=30)
    fight.next_turn()
    fight.use(attacker="P", action="Mortar", target="M")
    assert "Mortar" in "".join(fight.next_turn(faces={"attack": 15}) for _ in fight.state.order)
    assert (spent(fight), fight["M"]["hp"]) == ({"speed": 3}, 98)


def test_one_that_cannot_be_paid_for_is_refused():
    fight = arena(WARD | THREE_SPEED, edge={"speed": 1})
    fight.edit(target="P", stat_pools={"speed": 1})
    fight.refuses("can't use Ward: costs 2 Speed, with 1 left", "use", attacker="P", action="Ward")


@pytest.mark.parametrize(("speed", "left", "hp"), [(10, 7, 98), (2, 2, 100)])
def test_a_trait_that_runs_by_itself_pays_or_stays_still(speed, left, hp):
    thorns = {"title": "Thorns", "kind": "trait", "trigger": {"kind": "is_hit"}}
    fight = arena(thorns | THREE_SPEED | {"outcomes": [{"damage": [{"dice": "2", "cypher": 2}]}]})
    fight.edit(target="P", stat_pools={"speed": speed})
    fight.use(attacker="M", action="Bite", target="P", faces={"save": 2})
    assert (fight["P"]["pools"]["speed"], fight["M"]["hp"]) == (left, hp)


def test_one_who_has_no_pools_pays_nothing():
    fight = facing(machine(actions=[WARD | THREE_SPEED]), "cypher")
    assert "costs" not in fight.use(attacker="M", action="Ward")
    assert fight["M"]["conditions"] == ["warded"]


def test_it_is_printed_in_cypher_alone_and_read_back():
    action = Action(**WARD | THREE_SPEED)
    assert (action_name(action, "cypher"), action_name(action, "5e")) == ("Ward (3 Speed points)", "Ward")
    assert read_title(action_name(action, "cypher")) == {"title": "Ward"} | THREE_SPEED
