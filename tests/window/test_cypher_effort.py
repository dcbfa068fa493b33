"""Effort, costs and special rolls in a Cypher fight, as its GM types them."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, SaveRolled

CAPTAIN = "Bandit Captain"
"""Target number 12, 18 Health and Armor 1."""


@pytest.fixture
def gm(user):
    party = ("Oona 8/10/18 edge 0/0/2 tier 3 init 20", "Teb 10/16/10 armor 1 init 1")
    user.start("cypher", *party, "bandit captain", "2 scrappers")
    user.type("n")
    user.select(CAPTAIN)
    return user


def pools(gm, name):
    return tuple(gm.who(name).stat_pools.values())


@pytest.mark.parametrize(
    ("typed", "damage", "left"),
    [
        ("4 effort 1 intellect@14", 6, (8, 10, 17)),
        ("4 effort 1 fire int@14", 6, (8, 10, 17)),
        ("4 intellect effort 1@14", 7, (8, 10, 17)),
        ("4 intellect@14", 4, (8, 10, 18)),
        ("4 speed effort 1@14", 6, (8, 7, 18)),
        ("4 speed@14", 3, (8, 10, 18)),
        ("4 effort 1 to hit speed@9", 3, (8, 7, 18)),
        ("4 effort 1 to hit effort 1 intellect@9", 6, (8, 10, 15)),
        ("4 cost 1 intellect@14", 3, (8, 10, 18)),
        ("4 cost 1 effort 1 intellect@14", 6, (8, 10, 16)),
        ("4 cost 3 intellect@5", 0, (8, 10, 17)),
        ("4 cost 3 intellect@20", 3, (8, 10, 18)),
        ("4 ignores armor@14", 4, (8, 10, 18)),
    ],
)
def test_the_pool_that_pays_is_not_the_kind_of_damage(gm, typed, damage, left):
    gm.type(f"{typed}\n")
    assert (18 - gm.health(CAPTAIN), pools(gm, "Oona")) == (damage, left)


@pytest.mark.parametrize(("typed", "left"), [("2 short effort 1@3", 9), ("2 short@3", 10), ("2 effort 1@3", 10)])
def test_an_area_with_effort_on_damage_deals_one_to_those_it_misses(gm, typed, left):
    gm.select("Scrapper 1", "Scrapper 2")
    gm.type(f"{typed}\n")
    assert (gm.health("Scrapper 1"), gm.health("Scrapper 2")) == (left, left)


def test_the_headline_names_only_those_who_are_hit(gm):
    gm.select(CAPTAIN, "Scrapper 1")
    gm.type("2 short@10")
    assert "Oona hits Scrapper 1." in gm.preview()
    assert "Parry" not in gm.preview()


def test_a_near_miss_is_no_hit_on_the_part(gm):
    gm.select("Scrapper 1")
    gm.type("p2@7")
    assert "Oona hits Scrapper 1." in gm.preview()


def test_a_high_roll_on_an_area_is_one_tick(gm):
    gm.select("Scrapper 1", "Scrapper 2")
    gm.type("2 short@19")
    assert gm.preview().count("Add 3 damage") == gm.preview().count("may take a minor effect") == 1
    gm.click_word("Add 3 damage for the high roll")
    assert "minor effect" not in gm.preview()
    gm.press("Enter")
    assert (gm.health("Scrapper 1"), gm.health("Scrapper 2")) == (5, 5)


def test_a_miss_that_is_overruled_keeps_its_effort(gm):
    gm.type("4 effort 1@5")
    gm.click_word("miss")
    gm.press("Enter")
    assert gm.health(CAPTAIN) == 18 - 6


@pytest.mark.parametrize(
    ("who", "title", "number"), [("Oona", "dazed", 15), (CAPTAIN, "dazed", 9), (CAPTAIN, "in c", 15)]
)
def test_conditions_move_a_typed_roll(gm, who, title, number):
    gm.select(who)
    gm.press("Ctrl+J")
    gm.type(f"{title}\n")
    gm.select(CAPTAIN)
    gm.type("4@13")
    assert (gm.coming(AttackRolled)[0].against, gm.coming(AttackRolled)[0].lands) == (number, number <= 13)


def test_effort_that_is_typed_with_an_enemys_attack_eases_the_defense(gm):
    gm.type("n")
    gm.select("Teb")
    gm.use("scimitar")
    gm.type(" effort 1")
    assert gm.coming(AttackRolled)[0].against == 9
    assert "Teb: Effort costs 3, leaving Speed 13 of 16." in gm.preview()


@pytest.mark.parametrize(("typed", "kind"), [("4 effort 1@10", AttackRolled), ("4 effort 1 speed 12", SaveRolled)])
def test_effort_that_is_typed_with_damage_to_a_character_eases_the_defense(gm, typed, kind):
    gm.type("n")
    gm.select("Teb")
    gm.type(f"{typed}\n")
    assert (gm.done(kind)[0].against, pools(gm, "Teb")[1]) == (9, 13)


def test_a_defense_roll_takes_effort_and_tells_a_level_from_a_target_number(gm):
    gm.select("Teb")
    gm.press("Ctrl+Shift+K")
    gm.type("speed 4")
    assert "Type “level 4”, or 12." in gm.preview()
    gm.press("Backspace")
    gm.type("12 effort 1")
    assert gm.coming(SaveRolled)[0].against == 9


def test_speed_damage_ignores_armor(gm):
    gm.select("Teb")
    gm.type("3 speed\n")
    assert pools(gm, "Teb") == (10, 13, 10)


def test_a_character_who_is_made_impaired_pays_more(gm):
    gm.select("Oona")
    gm.press("Ctrl+J")
    gm.type("imp\n")
    gm.select(CAPTAIN)
    gm.type("4 effort 1@19")
    assert "Effort costs 4" in gm.preview()
    assert "Add 1 damage" in gm.preview()
    assert "minor effect" not in gm.preview()


def test_an_ability_with_a_cost_pays_it_until_the_pool_is_short(user):
    spray = {"title": "Arc Spray", "pool_cost": 3, "paid_from": "speed", "cypher": {"damage": 4, "range": "short"}}
    side = {"pools": {"might": 10, "speed": 4, "intellect": 10}}
    user.start("cypher", "bandit captain")
    user.screen.add_blocks([{"kind": "creature", "title": "Mira", "player": True, "cypher": side, "actions": [spray]}])
    user.walk_to("Mira")
    assert "costs 3 Speed" in user.card().text()
    user.use("arc")
    user.type("5\n")
    user.type("\n")
    assert pools(user, "Mira") == (10, 1, 10)
    user.select("Mira")
    assert "costs 3 Speed, with 1 left" in user.card().text()
