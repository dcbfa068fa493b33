"""Opposed tests, firing modes, sizes, pools and shapes."""

import pytest

from skyline_desktop.engine.games.eclipse_phase.skill_tests import judge_test
from skyline_desktop.engine.model.events import AttackRolled, Reminder, SaveRolled, Tick
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.statblocks.figures.gear import stock_weapons
from skyline_desktop.statblocks.vocabulary import feet_of
from tests.engine.fights import Fight, attack, creature, facing, flexbot, machine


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
    assert judge_test(roll, skill)[1:] == verdict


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
def test_an_eclipse_phase_attack_with_one_wound_that_it_feels(rolls, called, damage, lands):
    armed = {"catalogue": "fighter", "weapons": [{"title": "Gun", "dice": "2d10"}]}
    fight = facing(flexbot(armed, egos=[{"role": "control", "skills": {"guns": 90}}]), "ep2")
    fight.edit(target="M", wounds=2)
    rolled, dealt = fight.roll("Gun (Fighter 1)", rolls=rolls, called_shot=called)
    assert (dealt.get("kinetic"), called and rolled.verdict == "hit") == (damage, lands)


APTITUDES = dict.fromkeys(("cog", "int", "ref", "som", "wil"), 15)


def fighter(*weapons, **figures):
    """Durability 100, no armor, Guns and Melee 70, Fray 60, and Checks at 45."""
    carried = [stock_weapons()[each] if isinstance(each, str) else each for each in weapons]
    skills = {"guns": 70, "melee": 70, "athletics": 70, "fray": 60}
    return creature(ep2={"durability": 100, "aptitudes": APTITUDES, "skills": skills, "weapons": carried, **figures})


def duel(shooter, target=None, at=None, **options):
    """M stands at the origin, and X at ``at`` or off the map."""
    fight = Fight("ep2", **options)
    fight.add(name="M", block=shooter, at=[0, 0], initiative=10)
    fight.add(name="X", block=target or fighter(), at=at, initiative=5)
    return fight


def shoot(fight, roll=10, defense=98, target="X", **fields):
    """With M's first weapon, and every die of damage showing 5."""
    title = choices_of(fight.state, fight.who("M"))[0].title
    fight.use(attacker="M", action=title, target=target, faces={"attack": roll, "save": defense, "damage": 5}, **fields)
    return fight.events(AttackRolled)[0]


@pytest.mark.parametrize(
    ("roll", "defense", "damage"),
    [(20, 10, 10), (20, 20, 0), (20, 25, 0), (20, 31, 10), (40, 22, 0), (11, 29, 20), (40, 98, 15), (71, 98, 0)],
)
def test_e1_e2_the_opposed_test_against_half_fray(roll, defense, damage):
    fight = duel(fighter("medium pistol"))
    shoot(fight, roll, defense)
    assert fight["X"]["damage"] == damage


def test_e1_melee_meets_the_better_skill_and_one_who_defaults_scores_no_critical():
    fight = duel(fighter("knife", skills={}))
    rolled = shoot(fight, 11)
    assert (rolled.against, rolled.defense_against, rolled.critical) == (15, 70, False)


@pytest.mark.parametrize(("at", "ticked", "damage"), [([40, 0], None, 8), ([70, 0], None, 0), ([40, 0], True, 0)])
def test_e1_a_dodged_area_attack_deals_half_unless_its_edge_is_within_a_meter(at, ticked, damage):
    fight = duel(fighter("thermobaric minigrenade"), at=at)
    shoot(fight, 10, 20, target=[], at=[40, 0])
    if ticked:
        fight.again(ticks={fight.tick("near_edge"): True})
    assert fight["X"]["damage"] == damage


def test_e1_a_typed_area_attack_is_opposed_too():
    fight = duel(fighter())
    fight.hit(target="X", damage={"energy": 13}, area=True, roll=10, faces={"save": 20})
    assert fight["X"]["damage"] == 7


def test_a_centered_blast_loses_two_for_each_meter():
    fight = duel(fighter("frag minigrenade"), at=[110, 0])
    shoot(fight, target=[], at=[100, 0])
    assert fight["X"]["damage"] == 21 - 6


@pytest.mark.parametrize(("roll", "doubled", "damage"), [(69, False, 23), (44, False, 26), (44, True, 26)])
def test_e2_a_typed_hit_earns_its_dice_and_is_doubled_once(roll, doubled, damage):
    fight = duel(fighter())
    fight.hit(target="X", damage={"kinetic": 13}, roll=roll, doubled=doubled, faces={"save": 98, "damage": 5})
    assert fight["X"]["damage"] == damage


@pytest.mark.parametrize(
    ("weapon", "meters", "rating", "damage"),
    [
        ("submachine gun", 1, 80, 10),
        ("assault rifle", 1, 70, 12),
        ("submachine gun", 9, 70, 10),
        ("submachine gun", 48, 60, 10),
        ("submachine gun", 60, 50, 5),
        ("submachine gun", 198, 30, 5),
        ("hand laser", 100, 50, 10),
        ("shredder", 9, 70, 21),
        ("shredder", 20, 60, 16),
        ("shredder", 30, 50, 11),
    ],
)
def test_range(weapon, meters, rating, damage):
    fight = duel(fighter(weapon), at=[feet_of(meters), 0])
    assert (shoot(fight).against, fight["X"]["damage"]) == (rating, damage)


@pytest.mark.parametrize(
    ("mode", "spent_on", "rating", "damage", "left"),
    [
        ("burst", "damage", 70, 15, 13),
        ("burst", "hit", 80, 10, 13),
        ("full_auto", "damage", 70, 20, 6),
        ("full_auto", "hit", 100, 10, 6),
    ],
)
def test_e3_firing_modes(mode, spent_on, rating, damage, left):
    fight = duel(fighter("medium pistol"))
    assert (shoot(fight, mode=mode, mode_for=spent_on).against, fight["X"]["damage"]) == (rating, damage)
    assert choices_of(fight.state, fight.who("M"))[0].ammo_left == left


def test_e3_a_burst_on_two_is_one_test_with_no_bonus():
    fight = duel(fighter("medium pistol"))
    fight.add(name="Y", block=fighter())
    shoot(fight, [10, 98], target=["X", "Y"], mode="burst")
    assert [fight[name]["damage"] for name in "XY"] == [10, 10]


def test_e3_ammunition_runs_out_and_reloading_is_an_action():
    fight = duel(fighter("heavy pistol", "sniper rifle", "machine gun"))
    fight.refuses("no burst mode", "use", attacker="M", action="Sniper Rifle", target="X", mode="burst")
    assert "48 of 51" in fight.use(attacker="M", action="Machine Gun", target="X")
    fight.refuses("needs no reloading", "reload", attacker="M", action="Heavy Pistol")
    fight.next_turn()
    shoot(fight, mode="full_auto")
    fight.refuses("out of ammunition", "use", attacker="M", action="Heavy Pistol", target="X")
    assert "an action in this turn already" in fight.reload(attacker="M", action="Heavy Pistol")
    assert shoot(fight).lands


def flexbot_of(count, others=()):
    ego = {"name": "Ada", "role": "control", "aptitudes": APTITUDES, "skills": {"melee": 70, "guns": 70}}
    armed = {"catalogue": "fighter", "weapons": [{"title": "Fist", "skill": "melee", "dice": "9"}]}
    return flexbot(armed, *["rogue"] * (count - 1), egos=[ego, *others])


@pytest.mark.parametrize(
    ("modules", "to_be_hit", "reach", "damage"), [(2, -10, 0, 5), (3, 0, 0, 9), (5, 10, 10, 14), (10, 30, 20, 19)]
)
def test_e4_size(modules, to_be_hit, reach, damage):
    assert shoot(duel(fighter("medium pistol"), flexbot_of(modules))).against == 70 + to_be_hit
    fight = duel(flexbot_of(modules))
    assert (shoot(fight).against, fight["X"]["damage"]) == (70 + reach, damage)


@pytest.mark.parametrize(
    ("title", "weapon", "rating", "defense"),
    [
        ("prone", "knife", 90, 70),
        ("prone", "submachine gun", 50, 30),
        ("moderate cover", "submachine gun", 40, 30),
        ("dazed", "knife", 70, 70),
        ("grappled", "knife", 70, 40),
        ("stunned", "knife", 70, 40),
        ("impaired 20", "knife", 70, 50),
        ("full defense", "submachine gun", 60, 60),
        ("immobilized", "knife", 70, None),
    ],
)
def test_conditions_on_the_defender(title, weapon, rating, defense):
    fight = duel(fighter(weapon), at=[60, 0])
    fight.condition(target="X", title=title)
    rolled = shoot(fight)
    assert (rolled.against, rolled.defense_against) == (rating, defense)


def test_a_stunned_one_is_less_hindered_in_mind_and_modifiers_stop_at_sixty():
    fight = duel(fighter())
    fight.condition(target="X", title="stunned")
    ratings = []
    for what, modifier in (("som", 0), ("wil", 0), ("guns", 0), ("guns", -50)):
        fight.check(target="X", what=what, modifier=modifier)
        ratings.append(fight.events(SaveRolled)[0].against)
    assert ratings == [15, 35, 40, 10]


@pytest.mark.parametrize(("luck", "damage"), [(49, 0), (50, 7)])
def test_half_of_a_blinded_ones_attacks_miss(luck, damage):
    fight = duel(fighter("knife"))
    fight.condition(target="M", title="blinded")
    fight.use(attacker="M", action="Knife", target="X", faces={"attack": 10, "save": 98, "damage": 5, "check": luck})
    assert fight["X"]["damage"] == damage


@pytest.mark.parametrize(
    ("morph", "check", "conditions"),
    [("biomorph", 50, {"stunned"}), ("biomorph", 51, {"prone", "incapacitated", "stunned"}), ("synthmorph", 98, set())],
)
def test_shock_is_resisted_with_energy_armor_and_does_nothing_to_a_synthmorph(morph, check, conditions):
    fight = duel(fighter("stunner"), fighter(morph=morph, armor={"energy": 5}))
    shoot(fight, defense=[98, check])
    assert set(fight.conditions("X")) == conditions


def test_e5_a_pool_point_buys_twenty_or_a_flip_and_flex_pays_when_vigor_is_gone():
    fight = duel(fighter("medium pistol", pools={"vigor": 1, "flex": 1}))
    assert not shoot(fight, 81).lands
    fight.again(ticks={fight.tick("pool_bonus"): True})
    assert (fight["X"]["damage"], fight.who("M").spent["pool:vigor"]) == (20, 1)
    shoot(fight, 91)
    assert "91 flipped to 19" in fight.again(ticks={fight.tick("pool_flip"): True})
    assert (fight["X"]["damage"], fight.who("M").spent["pool:flex"]) == (30, 1)
    shoot(fight, 91)
    assert fight.events(Tick) == []


def test_e5_a_test_that_several_face_is_paid_for_once_and_a_defender_can_spend_too():
    fight = duel(fighter("shredder", pools={"vigor": 1}), fighter(pools={"vigor": 1}))
    fight.add(name="Y", block=fighter())
    shoot(fight, 10, 41, target=["X", "Y"])
    fight.again(ticks={"bonus:use.0": True, fight.tick("pool_bonus"): True})
    assert [(each.against, each.verdict) for each in fight.events(AttackRolled)] == [(90, "half"), (90, "hit")]
    assert [fight.who(name).spent["pool:vigor"] for name in "MX"] == [1, 1]


@pytest.mark.parametrize(("turns", "then"), [(0, "1X 1M 1Y 2M"), (1, "1M 1Y 2M 2X"), (2, "1Y 2X 2M 2Y")])
def test_e5_going_first_lasts_one_round(turns, then):
    fight = duel(fighter(), fighter(pools={"vigor": 1}))
    fight.add(name="Y", block=fighter(), initiative=1)
    fight.turns(turns)
    fight.pool(target="X", to="go_first")
    assert (turns != 1 or fight.now == "1X", fight.turns(4)) == (True, then)
    fight.refuses("no Vigor left", "pool", target="X", to="go_first")


def test_e5_two_extra_actions_are_offered_when_everyone_has_gone():
    fight = duel(fighter("medium pistol", pools={"vigor": 3}))
    fight.next_turn()
    for _ in range(2):
        fight.pool(target="M", to="extra_action")
    fight.refuses("more than two", "pool", target="M", to="extra_action")
    fight.next_turn()
    assert fight.offers == []
    fight.next_turn()
    for left in (1, 0, 0):
        shoot(fight)
        assert (len(fight.offers), fight.events(Reminder)) == (left, [])


@pytest.mark.parametrize(("morph", "ratings"), [("biomorph", [30, 40, 50, 60]), ("synthmorph", [40, 50, 60])])
def test_e5_three_wounds_at_most_are_ignored_until_a_recharge(morph, ratings):
    fight = duel(fighter("knife", morph=morph, pools={"vigor": 5}))
    fight.edit(target="M", wounds=4)
    seen = [shoot(fight).against]
    for _ in ratings[1:]:
        fight.pool(target="M", to="ignore_wound")
        seen.append(shoot(fight).against)
    assert (seen, fight["M"]["initiative"]) == (ratings, 10 - 4 + len(ratings) - 1)
    fight.refuses("Three is the most", "pool", target="M", to="ignore_wound")
    fight.rest(target="M")
    assert shoot(fight).against == ratings[0]


def test_e5_a_biomorph_bleeds_out_once_a_round_until_it_is_treated():
    fight = duel(fighter())
    fight.hit(target="X", damage={"kinetic": 100})
    fight.answer(rolls=[98])
    fight.turns(2)
    fight.previous_turn()
    fight.next_turn()
    assert (fight["X"]["damage"], fight["X"]["wounds"], fight.conditions("X")) == (110, 5, ["bleeding out"])
    fight.repair(target="X", amount=1)
    fight.next_turn()
    assert (fight["X"]["damage"], fight.conditions("X")) == (109, [])


@pytest.mark.parametrize("figures", [{"morph": "synthmorph"}, {"ware": ["Medichines"]}])
def test_e5_neither_a_synthmorph_nor_one_with_medichines_bleeds(figures):
    fight = duel(fighter(), fighter(**figures))
    fight.hit(target="X", damage={"kinetic": 100})
    assert fight.prompts == []


@pytest.mark.parametrize(("roll", "rating"), [(15, 70), (16, 60)])
def test_e5_a_failed_integration_test_is_ten_off(roll, rating):
    fight = duel(flexbot_of(4))
    fight.detach(target="M", parts=["Rogue 1"])
    fight.answer(rolls=[roll])
    assert shoot(fight).against == rating


def test_e6_swarms():
    fight = duel(flexbot("conjurer", "rogue"), flexbot("conjurer", "conjurer"))
    assert (shoot(fight, 99).lands, fight["X"]["damage"]) == (True, 1)
    fight.hit(target="X", damage={"kinetic": 30}, area=True)
    fight.emp(target="X", rolls=[3, 3])
    assert (fight["X"]["damage"], fight["X"]["wounds"]) == (22, 0)


@pytest.mark.parametrize(
    ("change", "last_round", "rating"), [("superficial", 2, 70), ("minor", 40, 60), ("moderate", 400, 40)]
)
def test_e7_a_change_of_shape_has_its_time_and_its_modifier(change, last_round, rating):
    fight = duel(flexbot_of(3))
    fight.shape(target="M", part="Rogue 1", title="Ladder", change=change, rolls=[2])
    assert ([each.round for each in fight.who("M").effects], shoot(fight).against) == ([last_round], rating)


def test_e7_a_shape_takes_hold_when_its_time_is_over():
    fight = duel(flexbot_of(3))
    fight.refuses("not in the catalogue", "shape", target="M", title="Ladder")
    fight.shape(target="M", title="Light Combat Armor", change="superficial", rolls=[1])
    fight.turns(2)
    assert fight["M"]["armor"] == (6, 4)
    assert "has its new shape" in fight.next_turn()
    assert (fight["M"]["armor"], fight.conditions("M")) == ((9, 7), [])


def test_e7_a_major_change_stops_the_morph_unless_the_module_is_set_aside():
    fight = duel(flexbot_of(4))
    fight.shape(target="M", part="Rogue 1", title="Boat", change="major")
    fight.refuses("changing shape", "use", attacker="M", action="Fist (Fighter 1)", target="X")
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert (fight.conditions("M"), fight.conditions("N")) == ([], ["changing shape"])


def test_e7_a_module_is_two_minor_items_or_one_moderate_one():
    fight, weapons = duel(flexbot_of(3)), []
    for title in ("Knife", "Holdout", "Club", "Assault Rifle"):
        fight.shape(target="M", part="Rogue 1", title=title)
        fight.end_condition(target="M", title="changing shape")
        weapons.append([each.title for each in fight.who("M").modules[1].figures.weapons])
    assert weapons == [["Knife"], ["Knife", "Holdout"], ["Holdout", "Club"], ["Assault Rifle"]]


def test_e7_half_durability():
    fight = duel(flexbot("fighter", "rogue", "wizard"), half_durability=True)
    fight.hit(target="M", damage={"kinetic": 9}, ignores_armor=True)
    assert (fight["M"]["durability"], fight["M"]["wound_threshold"]) == (50, 10)
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert (fight["N"]["durability"], fight["N"]["damage"], fight["M"]["durability"]) == (20, 6, 40)
    fight.attach(target="M", source="N")
    assert (fight["M"]["durability"], fight["M"]["damage"]) == (50, 9)
    fight.set(options={"half_durability": False})
    assert (fight["M"]["durability"], fight["M"]["damage"]) == (70, 15)


def test_e7_with_split_control_an_ego_acts_on_its_own_initiative_with_its_own_skills():
    bo = {"name": "Bo", "module": "m1", "role": "privileged", "aptitudes": {"ref": 15}, "skills": {"melee": 40}}
    fight = duel(flexbot_of(3, others=[bo]), split_control=True)
    assert [(fight.next_turn(), fight.offers)[1] for _ in range(2)] == [[], [("M", "action", "")]]
    assert (shoot(fight).against, fight.step.label[:6]) == (40, "M (Bo)")
    assert shoot(fight).against == 70
    fight.refuses("no ego called", "use", attacker="M", action="Fist (Fighter 1)", target="X", ego="Cy")
    fight.set(options={"split_control": False})
    assert [(fight.next_turn(), fight.offers)[1] for _ in range(2)] == [[], []]


def test_every_weapon_in_the_catalogue_can_be_used():
    for title in stock_weapons():
        fight = duel(fighter(title))
        shoot(fight)
        assert fight["X"]["damage"] or fight.conditions("X"), title


@pytest.mark.parametrize(("roll", "defense", "damage"), [(15, 70, 0), (15, 71, 4), (20, 0, 4), (1, 98, 0)])
def test_a_machines_attack_is_dodged_unless_it_is_critical(roll, defense, damage):
    fight = duel(machine(actions=[attack("Bite")]))
    said = fight.use(attacker="M", action="Bite", target="X", faces={"attack": roll, "save": defense})
    assert (fight["X"]["damage"], "counts as a hit" in said) == (damage, False)
