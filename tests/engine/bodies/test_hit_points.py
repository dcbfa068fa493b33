"""Rules M1 to M9 and M13 to M15."""

import pytest

from skyline_desktop.engine.model.events import Tick
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.vocabulary import range_word
from tests.engine.fights import Fight, bundled, creature, facing, machine, part

DIFFICULTIES = ("easy", "normal", "moderate", "tricky", "hard", "epic", "legendary")


def test_m1_the_body_is_the_pool_and_stops_at_zero():
    fight = facing(machine(part("Fin", health_percent=25)))
    fight.hit(target="M", damage={"fire": 99})
    assert (fight["M"]["status"], fight.parts("M")) == ("active", [1, 25])
    assert "capped at 1" in fight.hit(target="M", part="body", damage={"fire": 5})
    assert (fight["M"]["status"], fight.parts("M")) == ("down", [0, 25])


@pytest.mark.parametrize(
    ("system", "changes", "pool"),
    [("5e", {}, 67), ("cypher", {}, 67), ("5e", {"dnd5e": {"hit_points": 70}}, 70), ("ep2", {}, 67)],
)
def test_m1_a_variant_scales_the_pool_down_unless_it_gives_a_figure(system, changes, pool):
    variants = [{"id": "base", "hp": 200}, {"id": "big", "hp": 300, **changes}]
    block = machine(
        part("Fin", health_percent=50), part("Bolt", hit_points=7, cypher_health=7), hp=45, variants=variants
    )
    figures = spawn(block, system, "Big").figures
    assert [each.max_hp for each in (figures.body, *figures.parts)] == [pool, pool // 2, 7]


def test_m1_a_variant_overrides_other_figures():
    variant = {
        "id": "apex",
        "dnd5e": {"challenge": "3"},
        "components": [{"id": "fin", "multipliers": {"fire": 0}}],
        "actions": [{"id": "bite", "dnd5e": {"damage": [{"dice": "3d6", "type": "acid"}]}}],
    }
    bite = {"id": "bite", "dnd5e": {"to_hit": 4, "damage": [{"dice": "1d6"}]}}
    block = machine(part("Fin", multipliers={"cold": 2}), dnd5e={"xp": 5}, variants=[variant], actions=[bite])
    figures = spawn(block, "5e", "apex").figures
    assert (figures.xp, figures.parts[0].multipliers) == (700, {"cold": (2, 1), "fire": (0, 1)})
    assert (figures.actions[0].to_hit, figures.actions[0].damage) == (4, (("3d6", "acid"),))
    Fight().refuses("no variant “tiny”. It has apex", "add", block=block, variant="tiny")


@pytest.mark.parametrize(("size", "in_5e"), [("small", "Medium"), ("medium", "Large"), ("large", "Huge")])
def test_m1_sizes(size, in_5e):
    assert spawn(machine(size=size)).figures.subtitle == f"{in_5e} machine"


def test_m2_health_is_a_share_rounded_down_or_a_figure_and_is_shared():
    fight = facing(machine(part("A", health_percent=33), part("B", health_percent=1), part("C", hit_points=9), hp=50))
    assert fight.parts("M") == [50, 16, 1, 9]
    fight.hit(target="M", part="C", damage={"fire": 4})
    assert fight.parts("M") == [46, 16, 1, 5]


def test_m3_difficulty():
    block = machine(
        *(part(each, difficulty=each) for each in DIFFICULTIES), part("Own", armor_class=30, cypher_level=2)
    )
    assert [each.defense for each in spawn(block).figures.parts] == [10, 12, 14, 17, 21, 26, 32, 30]
    assert [each.defense for each in spawn(block, "cypher").figures.parts] == [9, 12, 15, 18, 21, 24, 27, 6]


@pytest.mark.parametrize(
    ("multipliers", "damage", "lost"),
    [
        ({"all": "1/2"}, {"fire": 3, "cold": 3}, 2),
        ({"all": 2, "fire": 3}, {"fire": 1, "cold": 1}, 5),
        ({"all": 2, "fire": 0}, {"fire": 9}, 0),
        ({"fire": "1/3"}, {"fire": 9}, 3),
        ({"fire": 1.5}, {"FIRE": 3}, 4),
        ({"fire": 3}, {"fire": 20}, 50),
        ({"Shock": "1/2"}, {"lightning": 3, "shock": 3}, 3),
        ({"cold": 2, "force": 3}, {"Freeze": 1, "explosion": 1, "Collision": 1}, 8),
        ({"Star Fire": 4}, {"star  fire": 2}, 8),
        ({"all": 2, "untyped": 9, "fire": 5}, {"untyped": 2}, 4),
        ({}, {"acid": 6}, 6),
    ],
)
def test_m4_m5_each_type_is_multiplied_and_rounded_down_then_summed_and_capped(multipliers, damage, lost):
    fight = facing(machine(part("Fin", health_percent=50, multipliers=multipliers), body={"multipliers": {"all": 7}}))
    fight.hit(target="M", part="Fin", damage=damage)
    assert fight.parts("M") == [100 - lost, 50 - lost]


def test_m4_the_log_shows_the_arithmetic():
    assert "4 lightning × 3 = 12, capped at 11" in facing("scrapper").hit(
        target="M", part="power cell", damage={"shock": 4}
    )


def test_m4_cypher_armor_comes_off_the_largest_type_before_multipliers():
    fight = facing(machine(body={"multipliers": {"lightning": "1/2"}}, cypher={"armor": 3}), "cypher")
    said = fight.hit(target="M", damage={"force": 2, "lightning": 9})
    assert "2 Collision, (9 Shock − 3 armor) × ½ = 3, 5 in all (100 → 95)" in said
    fight.hit(target="M", damage={"fire": 2, "cold": 2})
    fight.hit(target="M", damage={"fire": 2}, ignores_armor=True)
    assert fight["M"]["hp"] == 92


@pytest.mark.parametrize("make", [lambda side: machine(dnd5e=side), lambda side: creature(dnd5e=side)])
def test_m5_listed_defenses_are_body_multipliers(make):
    fight = facing(
        make({"hit_points": 100, "immunities": ["poison"], "resistances": ["freeze"], "vulnerabilities": ["fire"]})
    )
    fight.hit(target="M", damage={"poison": 9, "cold": 9, "fire": 9, "untyped": 1})
    assert fight["M"]["hp"] == 100 - 4 - 18 - 1


def test_m5_a_conditional_defense_is_offered_and_not_applied():
    defense = {"effect": "resistance", "types": ["slashing"], "condition": "from nonmagical attacks"}
    fight = facing(creature(dnd5e={"hit_points": 50, "conditional_defenses": [defense]}))
    fight.hit(target="M", damage={"slashing": 10})
    assert (fight["M"]["hp"], [tick.on for tick in fight.events(Tick)]) == (40, [False])
    fight.hit(target="M", damage={"slashing": 10, "fire": 2}, defenses={"m": [0]})
    assert fight["M"]["hp"] == 33
    fight.hit(target="M", damage={"fire": 2})
    assert fight.events(Tick) == []


def test_m6_types():
    fight = facing("watcher")
    assert "5 fire does nothing" in fight.hit(target="M", part="Eye", damage={"piercing": 2, "fire": 5})
    assert fight.parts("M") == [32, 32]
    assert "aimed at the Body" in fight.hit(target="M", part="Eye", damage={"fire": 5, "piercing": 0}, roll=13)
    assert fight.parts("M") == [27, 32]
    assert "let through" in fight.hit(target="M", part="Eye", damage={"untyped": 1})
    assert "Overruled" in fight.hit(target="M", part="Eye", damage={"fire": 1}, overrule=True)
    assert fight.parts("M") == [23, 28]


@pytest.mark.parametrize(
    ("direction", "facing_to", "at", "reaches"),
    [
        ("front", 0, [10, 10], True),
        ("front", 0, [10, 11], False),
        ("front", 350, [10, 5], True),
        ("front", -90, [0, -10], True),
        ("rear", 90, [0, -10], True),
        ("rear", 90, [0, 10], False),
        ("flank", 0, [0, 10], True),
        ("flank", 0, [0, -10], True),
        ("flank", 0, [-10, 0], False),
        ("right", 0, [0, 10], True),
        ("left", 0, [0, 10], False),
    ],
)
def test_m6_arcs(direction, facing_to, at, reaches):
    fight = facing(machine(part("Fin", arc={"direction": direction, "degrees": 90})))
    fight.edit(target="M", facing=facing_to)
    fight.add(name="A", hp=5, at=at)
    fight.hit(target="M", part="Fin", damage={"fire": 5}, attacker="A")
    assert fight.parts("M") == [95, 95 if reaches else 100]


@pytest.mark.parametrize(("facing_to", "at", "attacker"), [(None, [-5, 0], "A"), (0, None, "A"), (0, [-5, 0], None)])
def test_m6_an_arc_that_cannot_be_checked_is_a_reminder(facing_to, at, attacker):
    fight = Fight()
    fight.add(name="M", block=bundled("watcher"), at=[0, 0], facing=facing_to)
    fight.add(name="A", hp=5, at=at)
    assert "30° front arc" in fight.hit(target="M", part="Eye", damage={"piercing": 1}, attacker=attacker)
    assert fight.parts("M") == [34, 34]


@pytest.mark.parametrize(
    ("aim", "roll", "margin", "after"),
    [
        ("Hard", 21, 5, [99, 99, 100, 100]),
        ("Hard", 16, 5, [99, 100, 100, 100]),
        ("Hard", 15, 5, [100] * 4),
        ("Hard", 20, 0, [100] * 4),
        ("Hard", 12, 9, [99, 100, 100, 100]),
        ("Moderate", 12, 5, [99, 100, 100, 100]),
        ("Moderate", 11, 5, [100] * 4),
        ("Easy", 10, 5, [99, 100, 100, 99]),
        ("Easy", 9, 5, [100] * 4),
        (None, 12, 5, [99, 100, 100, 100]),
        (None, 11, 5, [100] * 4),
    ],
)
def test_m7_hit_near_miss_and_miss(aim, roll, margin, after):
    parts = (part(each.title(), difficulty=each) for each in ("hard", "moderate", "easy"))
    fight = facing(machine(*parts), near_miss=margin)
    fight.hit(target="M", part=aim, roll=roll, damage={"fire": 1})
    assert fight.parts("M") == after


def test_m8_actions_need_all_or_any():
    actions = [{"title": mode, "needs": ["a", "b"], "needs_mode": mode} for mode in ("any", "all")]
    fight = facing(machine(part("A", hit_points=2), part("B", hit_points=2, removable=True), actions=actions))
    fight.hit(target="M", part="A", damage={"fire": 1})
    assert fight["M"]["unavailable"] == []
    assert "all is lost" in fight.hit(target="M", part="A", damage={"fire": 1})
    assert "any is lost" in fight.tear(target="M", part="B")
    assert fight["M"]["unavailable"] == ["all", "any"]
    fight.refuses("destroyed", "hit", target="M", part="A", damage={"fire": 1})
    fight.refuses("torn", "hit", target="M", part="B", damage={"fire": 1})
    fight.refuses("torn", "tear", target="M", part="B")
    fight.refuses("needs A or B", "act", attacker="M", action="any")
    fight.refuses("no part called “C”. It has A and B", "hit", target="M", part="C", damage={"fire": 1})


def test_m9_tearing_costs_the_removal_damage_and_sets_nothing_off():
    tank = part(
        "Tank", hit_points=5, removable=True, removal_damage=7, explosion={"type": "fire"}, loot=[{"chance": 41}]
    )
    fight = facing(machine(tank, part("Fin"), hp=7))
    fight.refuses("can't be torn", "tear", target="M", part="Fin")
    fight.refuses("can't be torn", "tear", target="M", part="Body")
    assert "explodes" not in fight.tear(target="M", part="Tank")
    assert (fight.parts("M"), fight.parts("M", "status")[1:]) == ([0, 5, 7], ["torn", "intact"])
    assert fight["M"]["parts"]["Tank"]["loot"] == {"Item": 70}


@pytest.mark.parametrize(
    ("feet", "band"), [(15, "Immediate"), (16, "Short"), (45, "Short"), (46, "Long"), (1500, "Long")]
)
def test_m10_cypher_ranges(feet, band):
    assert range_word(feet, "cypher") == f"{band} range"


@pytest.mark.parametrize(
    ("steps", "chances"),
    [
        ("", (45, 45)),
        ("tear", (72, 72)),
        ("scratch", (30, 0)),
        ("scratch tear", (30, 0)),
        ("down tear", (45, 45)),
        ("tear down", (72, 72)),
        ("scratch scratch scratch", (0, 0)),
        ("scratch repair", (45, 45)),
    ],
)
def test_m13_loot(steps, chances):
    loot = [{"title": "Wire", "chance": 45}, {"title": "Lens", "chance": 45, "fragile": True}]
    fight = facing(machine(part("Fin", hit_points=9, removable=True, loot=loot), body={"loot": loot}))
    moves = {
        "tear": lambda: fight.tear(target="M", part="Fin"),
        "scratch": lambda: fight.hit(target="M", part="Fin", damage={"fire": 3}),
        "down": lambda: fight.hit(target="M", damage={"fire": 100}),
        "repair": lambda: fight.repair(target="M", part="Fin", amount=3),
    }
    for step in steps.split():
        moves[step]()
    assert [tuple(each.values()) for each in fight.parts("M", "loot")] == [(45, 45), chances]


def test_m14_component_rules_off_and_on_again():
    fight = facing("scrapper")
    fight.hit(target="M", part="Radar", damage={"fire": 11})
    fight.set(options={"components": False})
    fight.hit(target="M", part="Radar", damage={"fire": 2})
    fight.hit(target="M", part="Power Cell", damage={"lightning": 4}, roll=11)
    fight.blast(at=[0, 0], range=5, damage={"fire": 12})
    fight.refuses("rules are off", "tear", target="M", part="Power Cell")
    fight.set(options={"components": True})
    assert (fight.parts("M"), fight["M"]["unavailable"]) == ([4, 11, 0], ["Radar Ping"])


def test_m15_repair():
    fight = facing(
        machine(part("Tank", hit_points=10, explosion={"dice": "1"}), part("Fin", removable=True, hit_points=5))
    )
    fight.tear(target="M", part="Fin")
    fight.refuses("can't be repaired", "repair", target="M", part="Fin", amount=1)
    fight.hit(target="M", part="Tank", damage={"fire": 10})
    fight.repair(target="M", part="Tank", amount=99)
    assert fight.parts("M")[:2] == [99, 10]
    assert "explodes" in fight.hit(target="M", part="Tank", damage={"fire": 10})
    fight.repair(target="M", amount=999)
    assert fight.parts("M")[:2] == [100, 0]
    fight.repair(target="M", part="Tank", amount=4)
    assert fight.parts("M")[:2] == [100, 4]
    fight.hit(target="M", damage={"fire": 100})
    fight.repair(target="M", part="Tank", amount=4)
    assert (fight.parts("M")[:2], fight["M"]["status"]) == ([0, 8], "down")
    fight.repair(target="M", amount=3)
    assert (fight.parts("M")[:2], fight["M"]["status"]) == ([3, 8], "active")


def test_temporary_hit_points_go_first_and_do_not_add_up():
    fight = facing(creature(dnd5e={"hit_points": 6}))
    fight.temp_hp(target="M", amount=7)
    fight.temp_hp(target="M", amount=5)
    fight.hit(target="M", damage={"untyped": 4})
    assert (fight["M"]["hp"], fight["M"]["temp_hp"]) == (6, 3)
    fight.hit(target="M", damage={"untyped": 4})
    assert (fight["M"]["hp"], fight["M"]["temp_hp"]) == (5, 0)


def test_one_of_four_is_damaged_and_the_rest_are_not():
    fight, block = Fight(), bundled("scrapper")
    fight.add(block=block, count=4)
    fight.hit(target="scrapper 2", part="Radar", damage={"fire": 1})
    assert [fight.parts(f"Scrapper {n}") for n in range(1, 5)] == [[44, 11, 22], [42, 11, 20], *[[44, 11, 22]] * 2]
    assert block == bundled("scrapper")


def test_several_targets_share_one_roll_and_may_save():
    fight = facing("scrapper")
    for name in "ABC":
        fight.add(name=name, hp=20)
    fight.hit(
        target=["M", "A", "B", "C"],
        part="Radar",
        damage={"fire": "3d6"},
        dice={"damage:fire": 9},
        shares={"": {"B": "half", "C": "none"}},
    )
    assert [fight[name]["hp"] for name in "MABC"] == [26, 11, 16, 20]


@pytest.mark.parametrize("damage", [{}, {"fire": -1}, {"fire": 10**7}, {"fire": "2d"}, {"fire": "9999d6"}])
def test_damage_that_makes_no_sense_is_refused(damage):
    facing("strider").refuses("should|dice", "hit", target="M", damage=damage)
