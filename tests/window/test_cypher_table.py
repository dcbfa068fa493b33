"""A Cypher fight, as its GM types it."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, SaveRolled


@pytest.fixture
def gm(user):
    party = ("Mira 10/12/9 armor 1 edge 1/0/0 tier 1 effort 3 init 20", "Teb 16/10/8 init 1")
    user.start("cypher", *party, "bellowback", "2 scrappers")
    user.type("n")
    user.select("Fire Bellowback")
    return user


def pools(gm, name):
    return tuple(gm.who(name).stat_pools.values())


def test_one_who_is_ticked_into_an_explosion_rolls_a_defense(gm):
    gm.type("c6@14")
    gm.click_word("Teb")
    assert "Teb" in gm.names(gm.coming(SaveRolled))
    assert "Fire Bellowback 15 by its level, needs 16 fails" in gm.preview()


def test_effort_on_a_typed_hit_eases_it_adds_damage_and_is_paid_for_once(gm):
    gm.type("4 effort 1@9 eased")
    assert "Mira misses Fire Bellowback" in gm.preview()
    gm.click_word("Effort")
    gm.choose("Effort 1")
    gm.press("Enter")
    assert gm.done(AttackRolled)[0].against == 9
    assert (gm.health("Fire Bellowback"), pools(gm, "Mira")) == (17 - 7, (10 - 4, 12, 9))


@pytest.mark.parametrize(
    ("typed", "health", "left"),
    [
        ("4 effort 2 int@15", 7, (10, 12, 4)),
        ("4 effort 1@20", 10, (10, 12, 9)),
        ("4 effort 1@14", 17, (8, 12, 9)),
        ("4 eased 2@9", 13, (10, 12, 9)),
        ("4 hindered@17", 17, (10, 12, 9)),
        ("4 effort 1", 10, (8, 12, 9)),
    ],
)
def test_steps_and_effort_are_no_types_of_damage(gm, typed, health, left):
    gm.type(f"{typed}\n")
    assert (gm.health("Fire Bellowback"), pools(gm, "Mira")) == (health, left)


def test_a_players_area_attack_is_judged_against_each_target(gm):
    gm.select("Fire Bellowback", "Scrapper 1", "Scrapper 2")
    gm.type("2 effort 1 short@10\n")
    assert [gm.health(each) for each in ("Fire Bellowback", "Scrapper 1", "Scrapper 2")] == [16, 6, 6]
    assert pools(gm, "Mira") == (8, 12, 9)


def test_effort_on_one_defense_roll_is_not_spent_on_the_next(gm):
    gm.type("n")
    gm.select("Mira")
    gm.use()
    gm.type("12\t12")
    gm.click_line("Shoulder Barge", text="Effort")
    gm.choose("Effort 1")
    gm.press("Enter")
    assert [each.verdict for each in gm.done(AttackRolled)] == ["miss", "hit"]
    assert pools(gm, "Mira") == (7, 9, 9)


def test_a_defense_is_eased_by_several_steps(gm):
    gm.type("n")
    gm.use("tail")
    gm.type("eased 2")
    assert gm.coming(AttackRolled)[0].against == 9


@pytest.mark.parametrize("defense", ["speed 12", "speed level 4", "Speed defense difficulty 4"])
def test_typed_damage_can_call_for_a_defense_roll(gm, defense):
    gm.select("Teb")
    gm.type(f"4 fire {defense}\t")
    gm.type("11\n")
    assert (gm.done(SaveRolled)[0].against, pools(gm, "Teb")) == (12, (12, 10, 8))


def test_a_defense_roll_takes_a_level_and_is_no_save(gm):
    gm.select("Teb")
    gm.press("Ctrl+Shift+K")
    gm.type("might level 4\t")
    gm.type("12")
    assert gm.coming(SaveRolled)[0].against == 12
    assert "succeeds" in gm.preview()


def test_the_cone_of_a_multiattack_catches_all_who_are_selected(gm):
    gm.type("n")
    gm.select("Mira", "Teb")
    gm.use()
    assert gm.names(gm.coming(AttackRolled)) == ["Mira", "Mira", "Teb"]


def test_a_real_recovery_roll_is_the_total_that_is_shown(gm):
    gm.select("Teb")
    gm.type("12\n")
    gm.command("recovery")
    gm.press("Ctrl+Shift+U")
    gm.type("7\n")
    assert pools(gm, "Teb") == (4 + 7, 10, 8)


def test_the_card_has_no_bonus_action(gm):
    gm.add("stalker")
    gm.select("Stalker")
    assert "Cloak · besides its action" in gm.card().text()
