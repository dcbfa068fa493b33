"""Rules F1 to F13."""

import pytest

from skyline_desktop.engine.bodies.flexbot.morph import pools_of, would_fail_alone
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.figures.morph import morph_movement, morph_pools
from tests.engine.fights import creature, facing, flexbot, machine, part

TRIO = ("fighter", "rogue", "wizard")
BOT = {"bot_size": "medium", "durability": 60, "armor": {"energy": 10, "kinetic": 10}}
CREW = [
    {"name": "Ada", "module": "m0", "role": "control", "aptitudes": {"som": 15}},
    {"name": "Bo", "module": "m1", "role": "privileged"},
    {"name": "Cy", "module": "m2", "role": "passenger"},
]


def morph(*modules, egos=None, **options):
    return facing(flexbot(*modules, egos=egos), "ep2", **options)


def net(fight, amount, part=None, target="M"):
    return fight.hit(target=target, part=part, damage={"kinetic": amount}, ignores_armor=True)


def figures(report):
    return tuple(report[field] for field in ("durability", "wound_threshold", "death_rating", "armor", "size"))


def harm(report):
    return report["damage"], report["wounds"], report["status"]


@pytest.mark.parametrize(
    ("modules", "combined"),
    [
        (("fighter", *[{"catalogue": "rogue", "armor_addon": "light_combat"}] * 2), (70, 14, 140, (13, 9), "medium")),
        (("rogue", {"durability": 13, "armor": {"energy": 7, "kinetic": 1}}), (33, 7, 66, (7, 3), "small")),
        (("rogue", {"durability": 12}), (32, 6, 64, (3, 2), "small")),
        (("conjurer",), (25, None, 40, (0, 0), "small")),
        (("conjurer", "rogue"), (45, 9, 90, (3, 2), "small")),
        (({"durability": 20, "wound_threshold": 9, "death_rating": 25},), (20, 9, 25, (0, 0), "small")),
        (({"catalogue": "bard", "armor_addon": "industrial"},), (20, 4, 40, (12, 8), "small")),
        (({"catalogue": "bard", "armor_addon": "heavy_combat"},), (20, 4, 40, (22, 18), "small")),
        (("rogue",) * 4, (80, 16, 160, (6, 4), "medium")),
        (("rogue",) * 5, (100, 20, 200, (6, 4), "large")),
        (("rogue",) * 9, (180, 36, 360, (6, 4), "large")),
        (("rogue",) * 10, (200, 40, 400, (6, 4), "very large")),
        (("rogue", BOT), (80, 16, 160, (9, 9), "medium")),
        (("rogue", BOT | {"bot_size": "large"}), (80, 16, 160, (9, 9), "large")),
        (("rogue", BOT | {"bot_size": "very_large"}), (80, 16, 160, (10, 9), "very large")),
        (("rogue", BOT | {"bot_size": "very_small"}), (80, 16, 160, (8, 7), "small")),
    ],
)
def test_f1_f2_combined_figures(modules, combined):
    assert figures(morph(*modules)["M"]) == combined


def test_f1_pools_add_up_and_movement_that_not_all_have_is_halved():
    wheels = {"catalogue": "rogue", "movement": [{"system": "Wheeled", "base": 9, "full": 32}]}
    modules = spawn(flexbot("fighter", wheels, "conjurer")).figures.modules
    assert morph_pools(modules) == {"vigor": 2, "insight": 1}
    assert [(rate.base, rate.full) for rate, _ in morph_movement(modules)] == [(4, 12), (8, 40), (5, 16)]


@pytest.mark.parametrize(
    ("module", "mp", "durability", "pools"),
    [
        ("apiary", 3, 20, {}),
        ("aviary", 2, 20, {"flex": 1}),
        ("bard", 3, 20, {"moxie": 1}),
        ("cleric", 2, 20, {"flex": 1}),
        ("crafter", 2, 20, {"insight": 1}),
        ("fighter", 3, 30, {"vigor": 1}),
        ("rogue", 2, 20, {"vigor": 1}),
        ("wizard", 2, 20, {"insight": 1}),
    ],
)
def test_the_catalogue(module, mp, durability, pools):
    (got,) = spawn(flexbot(module)).figures.modules
    assert (got.mp, got.durability, got.pools, got.armor, got.integration_modifier) == (
        mp,
        durability,
        pools,
        (6, 4),
        -30,
    )
    assert (got.wound_threshold, got.death_rating) == (durability // 5, durability * 2)


def test_the_conjurer_is_a_swarm():
    fight = morph("rogue", "conjurer")
    fight.refuses("swarm", "hit", target="M", part="Conjurer 1", damage={"fire": 1})
    (attack,) = (each.figures for each in choices_of(fight.state, fight.who("M")))
    assert (attack.damage[0][0], attack.ignores_armor) == ("1d6", True)
    net(fight, 30)
    fight.detach(target="M", parts=["Conjurer 1"], name="C")
    fight.hit(target="C", damage={"fire": 18})
    assert (harm(fight["C"]), fight["M"]["wounds"]) == ((24, 0, "dormant"), 3)


def test_f2_a_bot_takes_a_share_for_each_module_that_it_counts_as():
    fight = morph("rogue", BOT)
    for _ in range(8):
        net(fight, 1)
    net(fight, 9)
    assert fight.parts("M", "damage") == [5, 12]


@pytest.mark.parametrize(
    ("damage", "piercing", "taken"),
    [
        *(({kind: 20}, False, 11) for kind in ("piercing", "slashing", "bludgeoning", "untyped", "kinetic")),
        *(({kind: 20}, False, 7) for kind in ("fire", "energy", "explosion", "starlight")),
        ({"fire": 20}, True, 13),
        ({"piercing": 20}, True, 15),
        ({"fire": 5}, False, 0),
        ({"fire": 10, "cold": 10}, False, 7),
        ({"fire": 20, "slashing": 10}, False, 8),
    ],
)
def test_f3_net_damage(damage, piercing, taken):
    fight = morph({"durability": 99, "armor": {"energy": 13, "kinetic": 9}})
    fight.hit(target="M", damage=damage, armor_piercing=piercing)
    assert fight["M"]["damage"] == taken


@pytest.mark.parametrize("explosion", [{"type": "fire"}, {"type": "piercing"}, {"dice": "2d8"}])
def test_f3_a_machines_explosion_is_always_energy(explosion):
    fight = morph(*TRIO)
    fight.add(name="R", block=machine(part("Tank", hit_points=1, explosion=explosion)), at=[5, 0])
    fight.hit(target="R", part="Tank", damage={"fire": 1}, rolls=[10])
    assert fight["M"]["damage"] == 4


@pytest.mark.parametrize(
    ("amount", "wounds", "status", "prompts", "prone"),
    [
        (13, 0, "active", [], False),
        (14, 1, "active", ["knockdown"], False),
        (28, 2, "active", ["offline"], True),
        (69, 4, "active", ["offline"], True),
        (70, 5, "disabled", [], False),
        (139, 9, "disabled", [], False),
        (140, 10, "destroyed", [], False),
    ],
)
def test_f4_wounds_checks_and_thresholds(amount, wounds, status, prompts, prone):
    fight = morph(*TRIO)
    net(fight, amount)
    assert (harm(fight["M"]), fight.prompts, fight.conditions("M")) == (
        (amount, wounds, status),
        prompts,
        ["prone"] * prone,
    )
    assert (set(fight.parts("M", "status")) == {"destroyed"}) == (status == "destroyed")


@pytest.mark.parametrize(
    ("amount", "roll", "after"),
    [(14, 45, []), (14, 46, ["prone"]), (28, 35, ["prone"]), (28, 36, ["prone", "offline"])],
)
def test_f4_the_som_check_takes_ten_off_for_each_wound_but_the_first(amount, roll, after):
    fight = morph(*TRIO, egos=CREW)
    net(fight, amount)
    fight.refuses("0 to 99", "answer", prompt=fight.state.prompts[0].id, rolls=[100])
    fight.answer_with(roll)
    assert (fight.conditions("M"), fight.prompts) == (after, [])


@pytest.mark.parametrize("hits", [[41], [1] * 41, [3, 4, 7, 13, 14], [19, 19, 3]])
def test_f5_shares_do_not_depend_on_how_damage_arrived(hits):
    fight = morph(*["rogue"] * 5)
    for amount in hits:
        net(fight, amount)
    assert fight.parts("M", "damage") == [9, 8, 8, 8, 8]


def test_f5_a_destroyed_module_takes_its_share_and_direct_damage_moves_no_odd_point():
    fight = morph(*["rogue"] * 5)
    net(fight, 45, "Rogue 1")
    net(fight, 6)
    assert fight.parts("M", "damage") == [47, 1, 1, 1, 1]


def test_f6_a_called_shot_uses_the_modules_own_armor_and_threshold_and_is_not_capped():
    fight = morph({"catalogue": "fighter", "armor_addon": "heavy_combat"}, *["rogue"] * 4)
    fight.hit(target="M", part="rogue 1", damage={"piercing": 54})
    assert harm(fight["M"]) == (50, 12, "active")
    assert fight["M"]["parts"]["Rogue 1"] == {"damage": 50, "wounds": 12, "status": "destroyed"}
    fight.refuses("destroyed", "hit", target="M", part="Rogue 1", damage={"fire": 1})


def test_f7_shared_damage_alone_fails_no_module_until_it_is_targeted_or_leaves():
    fight = morph(*TRIO)
    net(fight, 63)
    assert fight.parts("M", "status") == ["functional"] * 3
    assert [would_fail_alone(each) for each in fight.who("M").modules] == [False, True, True]
    fight.hit(target="M", part="Rogue 1", damage={"piercing": 4})
    assert fight.parts("M", "status") == ["functional"] * 3
    net(fight, 1, "Rogue 1")
    assert fight.parts("M", "status") == ["functional", "disabled", "functional"]
    assert pools_of(fight.who("M"))["vigor"].full == 1
    fight.repair(target="M", part="Rogue 1", amount=2)
    assert fight.parts("M", "status")[1] == "disabled"
    fight.repair(target="M", part="Rogue 1", amount=1)
    assert fight.parts("M", "status")[1] == "functional"


def test_f7_a_failed_modules_weapons_are_lost():
    fight = morph("fighter", {"catalogue": "rogue", "weapons": [{"title": "Gun", "dice": "1d10"}]})
    net(fight, 20, "Rogue 1")
    fight.refuses("Rogue 1 is disabled", "act", attacker="M", action="Gun (Rogue 1)")


@pytest.mark.parametrize(("most", "lots", "left"), [(None, [2, 1], 0), (2, [1, 1], 1), (0, [0, 0], 3)])
def test_f8_wounds_are_dealt_in_turn_and_both_sides_are_worked_out_afresh(most, lots, left):
    fight = morph("fighter", "rogue", "wizard", "crafter")
    net(fight, 54)
    before = len(fight.prompts)
    fight.detach(target="M", parts=["Crafter 1", "Rogue 1"], name="N", wounds=most)
    assert list(fight["N"]["parts"]) == ["Rogue 1", "Crafter 1"]
    assert (fight.parts("N", "damage"), fight.parts("N", "wounds"), fight["M"]["wounds"]) == ([14, 13], lots, left)
    assert (figures(fight["N"])[:3], figures(fight["M"])[:3], fight["N"]["at"]) == ((40, 8, 80), (50, 10, 100), (0, 0))
    assert fight.prompts[before:] == ["integration"]


def test_f8_own_wounds_count_against_what_a_module_can_be_dealt_and_stay_its_own():
    fight = morph(*TRIO)
    net(fight, 4, "Rogue 1")
    net(fight, 20)
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert (harm(fight["N"]), fight["M"]["wounds"]) == ((11, 2, "dormant"), 0)
    fight.attach(target="M", source="N")
    fight.detach(target="M", parts=["Wizard 1"], name="W")
    assert (fight["W"]["wounds"], fight.parts("M", "wounds")) == (0, [0, 2])


def test_f8_a_module_past_its_durability_needs_robotics_and_one_must_stay():
    fight = morph(*TRIO, egos=CREW)
    net(fight, 63)
    fight.refuses("must stay", "detach", target="M", parts=["Fighter 1", "Rogue 1", "Wizard 1"])
    fight.refuses("Name the modules", "detach", target="M", parts=[])
    fight.refuses("already", "detach", target="M", parts=["Rogue 1"], name="m")
    fight.detach(target="M", parts=["Rogue 1"])
    assert (fight.prompts[1:], harm(fight["Rogue 1"])) == (["integration", "robotics"], (21, 4, "disabled"))
    assert fight.state.prompts[1].target == 45 - 30


@pytest.mark.parametrize(("surviving", "sound_one"), [(False, "disabled"), (True, "functional")])
def test_f8_f11_a_part_that_leaves_disabled_follows_the_option(surviving, sound_one):
    fight = morph("fighter", "fighter", "rogue", "wizard", surviving_modules=surviving)
    net(fight, 45, "Rogue 1")
    fight.detach(target="M", parts=["Rogue 1", "Wizard 1"], name="N")
    assert (fight["N"]["status"], fight.parts("N", "status")) == ("disabled", ["destroyed", sound_one])


def test_f9_attaching():
    fight = morph("fighter", "rogue")
    fight.add(name="N", block=flexbot("rogue", "wizard"))
    net(fight, 9, target="N")
    fight.refuses("itself", "attach", target="M", source="M")
    fight.attach(target="M", source="N")
    assert list(fight["M"]["parts"]) == ["Fighter 1", "Rogue 1", "Rogue 2", "Wizard 1"]
    assert (fight.parts("M", "damage"), fight["M"]["wounds"], fight.order) == ([0, 0, 5, 4], 1, "M")
    assert [(ego.name, ego.role, ego.module) for ego in fight.who("M").egos] == [
        ("Ada", "control", 0),
        ("Ada 2", "privileged", 2),
    ]
    assert fight.prompts == ["integration"]


def test_f9_a_renumbered_module_no_longer_answers_to_its_old_title():
    fight = morph("fighter", "rogue")
    fight.add(name="N", modules=["rogue"])
    fight.attach(target="M", source="N")
    fight.detach(target="M", parts=["Rogue 1"], name="Gone")
    fight.refuses("no part called", "hit", target="M", part="Rogue 1", damage={"fire": 9})


def test_f9_neither_side_may_be_disabled_and_fifteen_modules_are_a_warning():
    fight = morph(*["rogue"] * 14)
    fight.add(name="N", modules=["rogue"])
    net(fight, 20, target="N")
    fight.refuses("N is disabled", "attach", target="M", source="N")
    fight.refuses("N is disabled", "attach", target="N", source="M")
    fight.repair(target="N", amount=1)
    assert "core-system" in fight.attach(target="M", source="N")


def test_f10_control():
    fight = morph(*TRIO, "fighter", egos=CREW)
    net(fight, 30, "Fighter 1")
    assert (fight["M"]["status"], fight["M"]["controller"]) == ("incapacitated", "Ada")
    fight.refuses("passenger", "take_control", target="M", ego="Cy")
    fight.take_control(target="M", ego="bo")
    assert (fight["M"]["status"], [ego.role for ego in fight.who("M").egos]) == (
        "active",
        ["privileged", "control", "passenger"],
    )
    fight.refuses("Fighter 1, which is disabled", "take_control", target="M", ego="Ada")
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert [(fight[name]["status"], fight[name]["controller"]) for name in "MN"] == [
        ("dormant", None),
        ("active", "Bo"),
    ]
    fight.edit(target="M", remote=True)
    assert fight["M"]["status"] == "active"
    fight.attach(target="M", source="N")
    assert fight["M"]["controller"] == "Bo"


@pytest.mark.parametrize(
    ("amount", "roll", "after"), [(70, 24, ["Io offline"]), (70, 25, []), (140, 74, ["Io lost"]), (140, 75, [])]
)
def test_f10_riders(amount, roll, after):
    fight = morph(*TRIO, egos=[CREW[0], {"name": "Io", "module": "m1", "infomorph": True}])
    net(fight, amount)
    fight.answer_with(roll)
    assert (fight.conditions("M"), fight.prompts) == (after, [])


def test_f11_survivors_share_the_wounds_and_leave_one_by_one():
    egos = [{"name": "Ada", "module": "m2", "role": "control"}, {"name": "Bo", "module": "m1", "role": "privileged"}]
    fight = morph("fighter", "fighter", "rogue", "rogue", egos=egos, surviving_modules=True)
    net(fight, 100)
    assert fight.parts("M", "status") == ["functional", "functional", "disabled", "disabled"]
    fight.refuses("did not survive", "detach", target="M", parts=["Fighter 1", "Rogue 1"])
    fight.detach(target="M", parts=["Fighter 2"], name="B")
    fight.detach(target="M", parts=["Fighter 1"], name="D")
    assert [harm(fight[name]) for name in "BDM"] == [(25, 2, "active"), (25, 3, "dormant"), (50, 0, "disabled")]
    fight.attach(target="B", source="D")
    assert harm(fight["B"]) == (50, 5, "active")


def test_f11_with_the_option_off_all_are_out_and_one_at_its_death_rating_is_destroyed():
    fight = morph({"durability": 60}, "rogue")
    net(fight, 80)
    assert fight.parts("M", "status") == ["disabled", "destroyed"]
    fight.refuses("is off", "detach", target="M", parts=["Module 1"])
    fight.set(options={"surviving_modules": True})
    assert fight.parts("M", "status") == ["functional", "destroyed"]
    net(fight, 80)
    fight.refuses("destroyed", "detach", target="M", parts=["Module 1"])


def test_f12_emp_is_direct_and_ignores_armor():
    fight = morph("fighter", "rogue", "conjurer", "fighter")
    fight.refuses("EMP rule is off", "emp", target="M")
    fight.set(options={"emp": True})
    fight.emp(target="M", rolls=[11, 20, 12])
    assert (fight.parts("M", "damage")[:3], fight.parts("M", "wounds")[:3]) == ([11, 20, 12], [1, 5, 0])
    assert fight.parts("M", "status")[:3] == ["functional", "disabled", "functional"]
    assert 3 <= fight.parts("M", "damage")[3] <= 30


def test_f13_repair_goes_point_by_point_from_the_most_damaged():
    fight = morph(*TRIO)
    net(fight, 66)
    net(fight, 4, "Wizard 1")
    assert "takes 17 hours" in fight.repair(target="M", amount=6, wounds=2)
    assert (fight.parts("M", "damage"), harm(fight["M"])) == ([21, 21, 22], (64, 3, "active"))
    assert fight.parts("M", "status") == ["functional", "functional", "disabled"]
    fight.repair(target="M", amount=999, wounds=99)
    assert (harm(fight["M"]), set(fight.parts("M", "status"))) == ((0, 0, "active"), {"functional"})


def test_f13_what_is_destroyed_stays_so():
    fight = morph(*TRIO)
    net(fight, 40, "Rogue 1")
    fight.repair(target="M", amount=40)
    fight.detach(target="M", parts=["Rogue 1"], name="N")
    assert fight["N"]["status"] == "destroyed"
    net(fight, 100)
    fight.repair(target="M", amount=100)
    assert fight["M"]["status"] == "destroyed"
    fight.edit(target="M", damage=5)
    fight.edit(target="M", damage=0, wounds=0)
    assert harm(fight["M"]) == (0, 0, "active")


@pytest.mark.parametrize(("kind", "death_rating"), [("biomorph", 53), ("synthmorph", 70)])
def test_an_eclipse_phase_character(kind, death_rating):
    fight = facing(creature(ep2={"morph": kind, "durability": 35, "armor": {"kinetic": 3}}), "ep2")
    fight.hit(target="M", damage={"piercing": 10})
    assert (harm(fight["M"]), fight["M"]["death_rating"], fight.prompts) == (
        (7, 1, "active"),
        death_rating,
        ["knockdown"],
    )
    net(fight, death_rating - 8)
    assert fight["M"]["status"] == "down"
    net(fight, 1)
    assert fight["M"]["status"] == "dead"
