"""Attacks, limited uses, player characters, loot, figures set by hand, and reset."""

import pytest
from skyline_desktop.engine.events import Attack

from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.games.eclipse_phase.skill_tests import judge_test
from skyline_desktop.engine.model.commands import Undo
from skyline_desktop.engine.model.events import Salvage
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.play.wording.events import haul
from tests.engine.fights import Fight, bundled, creature, facing, flexbot, machine, part

BITE = {"title": "Bite", "dnd5e": {"to_hit": 4, "damage": [{"dice": "2d1 + 3", "type": "piercing"}]}}


def attack(fight, action, **fields):
    fight.act(attacker="M", action=action, **fields)
    return fight.events(Attack)[0]


@pytest.mark.parametrize(
    ("edge", "dice", "roll", "damage"),
    [
        (None, [12], 16, {"piercing": 5}),
        (None, [20], 24, {"piercing": 7}),
        (None, [1], 5, {}),
        ("advantage", [3, 20], 24, {"piercing": 7}),
        ("disadvantage", [3, 20], 7, {"piercing": 5}),
    ],
)
def test_a_5e_attack_doubles_the_dice_on_a_natural_20(edge, dice, roll, damage):
    rolled = attack(facing(machine(actions=[BITE])), "bite", edge=edge, rolls=dice)
    assert (rolled.roll, rolled.damage, rolled.critical) == (roll, damage, roll == 24)


def test_a_cypher_attack_is_fixed():
    rolled = attack(facing(machine(actions=[BITE]), "cypher"), "Bite")
    assert (rolled.damage, rolled.roll, rolled.text) == ({"piercing": 4}, None, "Speed defense against 12; 4 piercing")


@pytest.mark.parametrize(
    ("roll", "skill", "verdict"),
    [
        (32, 70, (True, 0, False)),
        (34, 70, (True, 1, False)),
        (65, 70, (True, 1, False)),
        (70, 70, (True, 2, False)),
        (71, 70, (False, 0, False)),
        (66, 70, (True, 0, True)),
        (77, 70, (False, 0, True)),
        (0, -30, (True, 0, True)),
        (99, 120, (False, 0, True)),
    ],
)
def test_an_eclipse_phase_test(roll, skill, verdict):
    assert judge_test(roll, skill) == verdict


@pytest.mark.parametrize(
    ("rolls", "called", "damage", "lands"),
    [
        ([10, 8], False, 8, False),
        ([40, 8, 3], False, 11, False),
        ([44, 8], False, 16, False),
        ([80, 8, 7], False, 15, False),
        ([81], False, None, False),
        ([10, 8], True, 8, False),
        ([40, 8], True, 8, True),
        ([70, 8, 3], True, 11, True),
        ([71], True, None, False),
    ],
)
def test_an_eclipse_phase_attack_with_one_wound(rolls, called, damage, lands):
    armed = {"catalogue": "fighter", "weapons": [{"title": "Gun", "dice": "2d10"}]}
    fight = facing(flexbot(armed, egos=[{"role": "control", "skills": {"guns": 90}}]), "ep2")
    fight.edit(target="M", wounds=1)
    rolled = attack(fight, "Gun (Fighter 1)", rolls=rolls, called_shot=called)
    assert (rolled.damage.get("kinetic"), rolled.called_shot) == (damage, lands)


def test_uses_and_legendary_actions_run_out():
    actions = [{"title": "Roar", "uses": 1}, {"title": "Stomp", "kind": "legendary", "cost": 2}]
    fight = facing(machine(actions=actions))
    for title, cause in (("Roar", "no uses left"), ("Stomp", "no legendary actions")):
        attack(fight, title)
        fight.refuses(cause, "act", attacker="M", action=title)
    fight.next_turn()
    assert fight.who("M").spent == {"action:Roar": 1}
    fight.spend(target="M", what="action:roar", amount=-1)
    assert fight.who("M").spent == {}


def test_a_recharge_is_rolled_once_a_turn_however_often_the_gm_goes_back():
    fight = facing(machine(actions=[{"title": "Breath", "recharge": 6}]))
    attack(fight, "Breath")
    fight.refuses("recharging", "act", attacker="M", action="Breath")
    while "not yet" in (said := fight.next_turn()):
        fight.previous_turn()
        assert fight.next_turn() == said
    assert "roll 6, ready" in said
    assert attack(fight, "Breath").action == "Breath"


def test_pools_are_spent_and_the_debt_goes_with_the_module():
    fight = facing(flexbot("fighter", "rogue", "wizard"), "ep2")
    fight.spend(target="M", what="Pool:Vigor", amount=2)
    fight.refuses("no Vigor left", "spend", target="M", what="pool:vigor")
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert [pools_of(fight.who(name))["vigor"] for name in "MN"] == [(0, 1), (0, 1)]


def dying():
    fight = Fight()
    fight.add(name="P", hp=10, player=True)
    fight.hit(target="P", damage={"fire": 19})
    return fight


def save(fight, *rolls):
    for roll in rolls:
        fight.next_turn()
        fight.answer_with(roll)
    return fight["P"]["status"]


@pytest.mark.parametrize(
    ("rolls", "status"),
    [((10, 9), "dying"), ((10, 9, 19, 10), "stable"), ((9, 9, 9), "dead"), ((1, 9), "dead"), ((9, 9, 20), "active")],
)
def test_death_saves(rolls, status):
    assert save(dying(), *rolls) == status


def test_damage_at_zero():
    fight = dying()
    save(fight, 9, 9, 10, 10, 10)
    fight.hit(target="P", damage={"fire": 1})
    assert (fight["P"]["status"], fight.who("P").death_saves) == ("dying", (0, 1))
    fight.repair(target="P", amount=1)
    fight.hit(target="P", damage={"fire": 1})
    fight.hit(target="P", damage={"fire": 1}, critical=True)
    assert fight.who("P").death_saves == (0, 2)
    fight.repair(target="P", amount=1)
    assert "killed outright" in fight.hit(target="P", damage={"fire": 11})
    fight.refuses("is dead", "repair", target="P", amount=1)


def test_cypher_pools_and_the_damage_track():
    fight = facing(
        creature(player=True, cypher={"armor": 1, "pools": {"might": 5, "speed": 5, "intellect": 5}}), "cypher"
    )
    track = []
    for pool, amount in (("might", 3), ("Intellect", 6), ("might", 3), ("speed", 9)):
        fight.hit(target="M", damage={"untyped": amount}, stat_pool=pool)
        track.append((*fight["M"]["pools"].values(), fight["M"]["status"]))
    assert track == [(3, 5, 5, "active"), (2, 5, 0, "impaired"), (0, 5, 0, "debilitated"), (0, 0, 0, "dead")]
    fight.repair(target="M", amount=9, stat_pool="speed")
    assert fight["M"]["pools"] == {"might": 0, "speed": 5, "intellect": 0}
    fight.refuses("no sped Pool", "hit", target="M", damage={"fire": 1}, stat_pool="sped")


def test_a_player_needs_no_health():
    fight = Fight()
    fight.add(name="P", player=True)
    assert "tell the player" in fight.hit(target="P", damage={"fire": 5})
    fight.refuses("full health first", "edit", target="P", hp=3)
    fight.edit(target="P", max_hp=12)
    assert (fight["P"]["hp"], fight["P"]["side"]) == (12, "party")


def test_loot_comes_once_from_the_downed_at_its_chances():
    fin = part("Fin", hit_points=2, loot=[{"title": "Wire", "chance": 80}, {"title": "Lens", "fragile": True}])
    block = machine(
        fin, body={"loot": [{"title": "Shard", "quantity": 2, "quantity_max": 4}]}, dnd5e={"challenge": "1/2"}
    )
    fight = Fight()
    fight.add(block=block, count=401)
    fight.refuses("Nothing that is down", "loot")
    downed = [f"Rig {number}" for number in range(1, 401)]
    fight.hit(target=downed, part="Fin", damage={"fire": 1})
    fight.hit(target=downed, damage={"fire": 99})
    fight.loot()
    found = [event.items for event in fight.events(Salvage)]
    assert {items["Shard"] for items in found} == {2, 3, 4}
    assert not any("Lens" in items for items in found)
    assert sum("Wire" in items for items in found) == pytest.approx(160, abs=30)
    assert haul(fight.step.events)[-1] == "40,000 XP from 400 foes"
    fight.refuses("Nothing that is down", "loot")


def test_a_figure_set_by_hand_changes_that_figure_alone():
    fight = facing("scrapper")
    fight.add(name="N", block=bundled("scrapper"), at=[5, 0])
    assert "explodes" not in fight.edit(target="M", part="Power Cell", hp=0)
    fight.edit(target="M", part="Radar", max_hp=30, defense=5)
    fight.edit(target="M", max_hp=60, hp=50, name="Boss", side="party")
    assert (fight.parts("Boss"), fight.parts("Boss", "max_hp"), fight.parts("N")) == (
        [50, 0, 30],
        [60, 11, 30],
        [44, 11, 22],
    )
    fight.hit(target="Boss", part="Radar", damage={"fire": 1}, roll=5)
    assert fight.parts("Boss") == [48, 0, 28]
    fight.refuses("0 to 60", "edit", target="Boss", hp=61)
    fight.refuses("no “damage” to set", "edit", target="Boss", damage=3)
    fight.refuses("already", "edit", target="Boss", name="n")
    fight.refuses("nothing to set", "edit", target="Boss")


def test_placing_a_pack():
    fight = Fight()
    fight.add(name="R", hp=1, count=5, at=[50, 50])
    names = [f"R {number}" for number in range(1, 6)]
    before = [fight[name]["at"] for name in names]
    assert set(before) == {(50, 50), (55, 50), (45, 50), (50, 55), (50, 45)}
    fight.place(target=names, at=[0, 0], keep_formation=True)
    assert [fight[name]["at"] for name in names] == [(x - 50, y - 50) for x, y in before]
    fight.place(target="R 1", at=None)
    assert fight["R 1"]["at"] is None


def test_reset_goes_back_to_before_the_first_play_and_can_be_undone():
    fight = facing("strider")
    fight.initiative()
    fight.refuses("at its start", "reset")
    prepared = fight.state
    for _ in range(2):
        fight.next_turn()
        fight.add(name="Late", hp=3)
        fight.hit(target="M", damage={"fire": 5})
        played = fight.state
        fight.reset()
        assert (fight.state.combatants, fight.state.order, fight.state.clock.round) == (prepared.combatants, (1,), 0)
    fight.undo()
    assert fight.state == played


def test_undo_needs_something_to_undo():
    fight = Fight()
    fight.refuses("nothing to undo", "undo")
    fight.refuses("nothing to redo", "redo")
    with pytest.raises(Refusal):
        resolve(fight.state, Undo())


def test_one_part_of_several_combatants_that_list_it_in_different_places():
    fight = facing(machine(part("Fin")))
    fight.add(name="N", block=machine(part("Tail"), part("Fin")))
    fight.edit(target=["M", "N"], part="Fin", hp=3)
    fight.reveal(target=["M", "N"], part="Fin")
    assert (fight.parts("M"), fight.parts("N"), fight.step.label) == ([100, 3], [100, 100, 3], "Reveal M and N (Fin)")
    assert [each.revealed for each in fight.who("N").parts] == [False, True]
