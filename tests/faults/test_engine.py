"""Faults of the first release's rules, each as it was met."""

import pytest

from skyline_desktop.engine.model.events import RechargeRolled
from skyline_desktop.engine.public import public_view
from tests.engine.fights import Fight, bundled, creature, facing, machine


def seen(fight):
    return [row.name for row in public_view(fight.state).rows]


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"arrives": 3}])
def test_the_players_numbers_give_nothing_away(unseen):
    fight = Fight()
    fight.add(block=bundled("strider"), count=3, **unseen)
    fight.add(block=bundled("strider"))
    assert seen(fight) == ["Strider"]
    fight.next_turn()
    fight.edit(target="Strider 3", hidden=False, arrives=0)
    assert sorted(seen(fight)) == ["Strider", "Strider 2"]
    fight.add(block=bundled("strider"))
    assert sorted(seen(fight)) == ["Strider", "Strider 2", "Strider 3"]


def test_changing_system_and_back_keeps_health_conditions_and_reveals():
    fight = facing("scrapper")
    fight.edit(target="M", max_hp=61, hp=37)
    fight.edit(target="M", part="Radar", hp=5)
    fight.condition(target="M", title="prone")
    fight.reveal(target="M", part="Radar")
    before = fight["M"], fight.who("M").parts
    fight.system(system="cypher")
    assert (fight["M"]["hp"] < fight["M"]["max_hp"], fight.conditions("M")) == (True, ["prone"])
    fight.system(system="5e")
    assert (fight["M"], fight.who("M").parts) == before


def test_harm_follows_a_character_through_all_three_games():
    sides = {"dnd5e": {"hit_points": 20}, "cypher": {"pools": {"might": 6, "speed": 6}}, "ep2": {"durability": 40}}
    fight = facing(creature(player=True, **sides))
    fight.hit(target="M", damage={"fire": 5})
    fight.system(system="ep2")
    assert fight["M"]["damage"] == 10
    fight.edit(target="M", damage=20)
    fight.system(system="cypher")
    assert fight["M"]["hp"] == 6
    fight.system(system="5e")
    assert fight["M"]["hp"] == 10


def test_six_undone_steps_can_be_brought_back_after_a_token_is_nudged():
    fight = facing("thunderjaw")
    for _ in range(6):
        fight.hit(target="M", damage={"fire": "1d6"})
    played = fight.state
    for _ in range(6):
        fight.undo()
    fight.place(target="M", at=[5, 0])
    assert len(fight.history.to_bring_back) == 6
    fight.bring_back()
    assert fight.state == played


def test_an_attack_whose_launchers_are_lost_does_not_recharge():
    fight = facing("thunderjaw")
    figures = fight.who("M").figures
    discs = next(each for each in figures.actions if each.recharge and any("auncher" in need for need in each.needs))
    fight.act(attacker="M", action=discs.title)
    fight.next_turn(faces={"recharge": 1})
    assert [each.action for each in fight.events(RechargeRolled)] == [discs.title]
    for launcher in discs.needs:
        fight.tear(target="M", part=launcher)
    fight.next_turn(faces={"recharge": 6})
    assert fight.events(RechargeRolled) == []


def test_a_player_who_is_added_again_has_no_number():
    fight, teb = Fight(), creature(player=True) | {"title": "Teb"}
    fight.add(block=teb)
    fight.remove(target="Teb")
    fight.add(block=teb)
    assert fight.order == "Teb"


@pytest.mark.parametrize("attacker", ["M", None])
@pytest.mark.parametrize(("roll", "might"), [(15, 10), (12, 10), (11, 6)])
def test_a_cypher_defense_roll_that_beats_the_number_is_a_miss(attacker, roll, might):
    fight = facing(machine(), "cypher")
    fight.add(name="P", block=creature(player=True, cypher={"pools": {"might": 10, "speed": 10}}))
    fight.next_turn()
    assert "counts as a hit" not in fight.hit(attacker=attacker, target="P", damage={"fire": 4}, roll=roll)
    assert fight["P"]["pools"]["might"] == might


def test_a_torn_off_weapon_changes_system_with_its_machine():
    fight = Fight()
    fight.add(name="R", block=bundled("ravager"))
    fight.add(name="Teb", hp=30, player=True)
    fight.tear(target="R", part="Cannon")
    fight.give(source="R", part="Cannon", target="Teb")
    fight.system(system="cypher")
    (cannon,) = fight.who("Teb").held
    assert (cannon.damage, cannon.uses) == ((("2", "piercing"),), 3)
