"""Uses, recharges, legendary actions and pools run out, and return."""

from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from tests.engine.fights import facing, flexbot, machine


def test_uses_and_legendary_actions_run_out():
    actions = [{"title": "Roar", "uses": 1}, {"title": "Stomp", "kind": "legendary", "cost": 2}]
    fight = facing(machine(actions=actions))
    for title, cause in (("Roar", "no uses left"), ("Stomp", "costs 2, with 1 left")):
        fight.roll(title)
        fight.refuses(cause, "act", attacker="M", action=title)
    fight.next_turn()
    assert fight.who("M").spent == {"action:Roar": 1}
    fight.spend(target="M", what="action:roar", amount=-1)
    assert fight.who("M").spent == {}


def test_a_recharge_is_rolled_once_a_turn_however_often_the_gm_goes_back():
    fight = facing(machine(actions=[{"title": "Breath", "recharge": 6}]))
    fight.roll("Breath")
    fight.refuses("recharging", "act", attacker="M", action="Breath")
    while "not yet" in (said := fight.next_turn()):
        fight.previous_turn()
        assert "recharge" not in fight.next_turn()
        fight.refuses("recharging", "act", attacker="M", action="Breath")
    assert "roll 6, ready" in said
    assert "M, Breath" in fight.act(attacker="M", action="Breath")


def test_pools_are_spent_and_the_debt_goes_with_the_module():
    fight = facing(flexbot("fighter", "rogue", "wizard"), "ep2")
    fight.spend(target="M", what="Pool:Vigor", amount=2)
    fight.refuses("no Vigor left", "spend", target="M", what="pool:vigor")
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert [pools_of(fight.who(name))["vigor"] for name in "MN"] == [(0, 1), (0, 1)]
