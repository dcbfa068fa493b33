"""A whole action in one step: rules A1, A4, A5 and A7."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, LeftOut, Reminder, Tick
from tests.engine.fights import against, attack, breath, part

HIT = {"attack": 15}
BITE, TAIL = attack("Bite"), attack("Tail", "7")


def multiattack(*steps):
    return {"id": "multi", "title": "Multi", "sequence": list(steps)}


def use(fight, action, target, **fields):
    return fight.use(attacker="M", action=action, target=target, **{"faces": HIT} | fields)


@pytest.mark.parametrize(
    ("targets", "after"), [("A", [35, 50, 50]), ("AB", [46, 39, 50]), ("ABC", [46, 46, 43]), ("ABA", [39, 46, 50])]
)
def test_attacks_go_to_the_targets_in_order_and_the_last_takes_the_rest(targets, after):
    fight = against(BITE, TAIL, multiattack({"actions": ["bite"], "times": 2}, {"actions": ["tail"]}))
    use(fight, "Multi", list(targets))
    assert fight.hp("ABC") == after
    fight.undo()
    assert fight.hp("ABC") == [50] * 3


def test_each_attack_has_its_own_roll_which_the_gm_can_replace_or_overrule():
    fight = against(BITE, multiattack({"actions": ["bite"], "times": 3}))
    use(fight, "Multi", "A", faces={"attack": [15, 2, 2]})
    first, second, third = (each.key for each in fight.events(AttackRolled))
    assert fight.hp("A") == [46]
    fight.again(totals={second: 12}, verdicts={first: False, third: True})
    assert [each.verdict for each in fight.events(AttackRolled)] == ["miss", "hit", "hit"]


def test_an_attack_that_must_go_to_another_is_left_out_with_one_target():
    fight = against(BITE, TAIL, multiattack({"actions": ["bite"]}, {"actions": ["tail"], "another_target": True}))
    use(fight, "Multi", "A")
    assert (fight.hp("AB"), [each.cause for each in fight.events(LeftOut)]) == ([46, 50], ["no_target"])
    use(fight, "Multi", ["A", "B"])
    assert fight.hp("AB") == [42, 43]


def test_a_choice_in_a_multiattack_is_the_gms_or_else_the_first_that_can_be_used():
    jaw = part("Jaw", removable=True)
    fight = against(BITE | {"needs": ["jaw"]}, TAIL, multiattack({"actions": ["bite", "tail"]}), parts=[jaw])
    use(fight, "Multi", "A")
    use(fight, "Multi", "B", choices=["tail"])
    fight.tear(target="M", part="Jaw")
    use(fight, "Multi", "C")
    assert fight.hp("ABC") == [46, 43, 43]


@pytest.mark.parametrize(
    ("volley", "after"),
    [({}, [46, 38, 50]), ({"most_per_target": 2}, [42, 42, 50]), ({"one_target": True}, [34, 50, 50])],
)
def test_a_volley(volley, after):
    fight = against(BITE | {"volley": {"shots": 4, **volley}})
    use(fight, "Bite", ["A", "B"])
    assert fight.hp("ABC") == after


def test_a_rider_follows_only_a_hit_and_a_failed_save_and_a_critical_hit_doubles_its_dice():
    riders = [
        {"damage": [{"dice": "1d6", "type": "fire"}]},
        {"save": {"ability": "str", "dc": 12}, "effect": {"title": "prone"}},
        {"save": {"ability": "str", "dc": 12}, "push_feet": 10},
    ]
    fight = against(BITE | {"outcomes": riders}, at=[[5, 0]])
    for name, attack_roll, save in (("A", 20, [11, 20]), ("B", 15, 12), ("C", 2, 1)):
        use(fight, "Bite", name, faces={"attack": attack_roll, "save": save, "damage": 3})
    assert (fight.hp("ABC"), [fight.conditions(name) for name in "ABC"]) == ([40, 43, 50], [["prone"], [], []])
    assert fight["A"]["at"] == (15, 0)


def test_what_only_the_gm_knows_is_a_tick_and_what_lasts_is_remembered():
    def extra(text, **fields):
        return {"damage": [{"dice": "10"}], "only_if": [{"kind": "circumstance", "text": text, **fields}]}

    fight = against(BITE | {"outcomes": [extra("it has run"), extra("it is day", lasting=True)]})
    use(fight, "Bite", "A")
    fight.again(ticks={each.key: True for each in fight.events(Tick)})
    use(fight, "Bite", "B")
    use(fight, "Bite", "C", overrule=True)
    assert fight.hp("ABC") == [26, 36, 26]


def test_what_the_app_knows_it_applies_without_asking():
    rider = {"damage": [{"dice": "10"}], "only_if": [{"kind": "target_effect", "effect": "marked"}]}
    fight = against(BITE | {"outcomes": [rider]})
    fight.condition(target="B", title="marked")
    for name in "AB":
        use(fight, "Bite", name)
        assert fight.events(Tick) == []
    assert fight.hp("AB") == [46, 36]


@pytest.mark.parametrize(
    ("fields", "spoil", "cause"),
    [
        ({"needs": ["jaw"]}, lambda fight: fight.tear(target="M", part="Jaw"), "needs Jaw"),
        ({"uses": 1}, lambda fight: use(fight, "Bite", "B"), "no uses left"),
        ({"cooldown": {"rounds": 1}}, lambda fight: use(fight, "Bite", "B"), "ready after round 1"),
        ({"only_if": [{"kind": "health_at_most", "percent": 50}]}, lambda _: None, "only at 50%"),
        ({}, lambda fight: fight.condition(target="M", title="paralyzed"), "is paralyzed"),
        ({}, lambda fight: fight.hit(target="M", damage={"fire": 100}), "is down"),
    ],
)
def test_an_action_is_refused_with_its_cause_unless_the_gm_overrules(fields, spoil, cause):
    fight = against(BITE | fields, parts=[part("Jaw", removable=True)])
    spoil(fight)
    fight.refuses(cause, "use", attacker="M", action="Bite", target="A")
    use(fight, "Bite", "A", overrule=True)
    assert fight.hp("A") == [46]


def test_range_and_a_second_action_only_draw_reminders():
    fight = against(BITE, at=[[30, 0]])
    fight.next_turn()
    use(fight, "Bite", "A")
    use(fight, "Bite", "A")
    assert ({each.kind for each in fight.events(Reminder)}, fight.hp("A")) == ({"out_of_range", "acted_already"}, [42])


def test_an_action_that_strikes_needs_someone_to_strike():
    fight = against(BITE, breath(area={"shape": "cone", "feet": 15}))
    fight.refuses("needs a target", "use", attacker="M", action="Bite")
    fight.refuses("aim it on the map", "use", attacker="M", action="Breath")


def test_a_torn_off_weapon_is_handed_on_with_the_uses_that_it_has_left():
    cannon = part("Cannon", removable=True, weapon={"action": "bite", "uses": 2})
    fight = against(BITE | {"needs": ["cannon"], "recharge": 6}, parts=[cannon, part("Fin")])
    fight.refuses("not been torn off", "give", source="M", part="Cannon", target="A")
    fight.refuses("no weapon", "give", source="M", part="Fin", target="A")
    fight.tear(target="M", part="Cannon")
    for name in "AB":
        fight.give(source="M", part="Cannon", target=name)
        fight.use(attacker=name, action="Bite", target="M", faces=HIT)
    assert fight.hp("M") == [92]
    fight.refuses("no action called", "use", attacker="A", action="Bite", target="M")
    fight.refuses("no uses left", "use", attacker="B", action="Bite", target="M")
    fight.give(source="M", part="Cannon", target="A")
    fight.refuses("no uses left", "use", attacker="A", action="Bite", target="M")


def test_with_average_damage_only_the_players_roll_theirs():
    cannon = part("Cannon", removable=True, weapon={"action": "bite"})
    fight = against(attack("Bite", "2d6 + 1"), parts=[cannon], average_damage=True)
    use(fight, "Bite", "A", faces=HIT | {"damage": 1})
    use(fight, "Bite", "B", faces={"attack": 20, "damage": 1})
    fight.tear(target="M", part="Cannon")
    fight.give(source="M", part="Cannon", target="C")
    fight.use(attacker="C", action="Bite", target="M", faces=HIT | {"damage": 1})
    assert fight.hp("ABM") == [42, 35, 97]
