"""The damage track, Armor and a hit with no roll, as a Cypher GM types them."""

import pytest

from skyline_desktop.drawing.diagram.standing import standing_of
from skyline_desktop.engine.queries import status


@pytest.fixture
def gm(user):
    party = ("Mira 10/12/9 armor 2 edge 1/0/0 effort 2 init 20",)
    user.start("cypher", *party, "bandit captain", "giant spider", "thug")
    user.type("n")
    user.select("Bandit Captain")
    return user


def pools(gm):
    return tuple(gm.who("Mira").stat_pools.values())


def give(gm, condition):
    gm.select("Mira")
    gm.press("Ctrl+J")
    gm.type(f"{condition}\n")


@pytest.mark.parametrize("typed", ["4", "4@15"])
def test_a_debilitated_characters_attack_draws_a_reminder(gm, typed):
    gm.select("Mira")
    gm.type("24\n")
    gm.select("Thug")
    gm.type(typed)
    assert "Mira is debilitated, and can't attack." in gm.preview()


def test_a_pool_that_empties_is_a_step_beyond_the_condition(gm):
    give(gm, "impaired")
    assert gm.row("Mira").remarks == "impaired"
    gm.type("12")
    assert "Mira is debilitated." in gm.preview()
    gm.press("Enter", "Ctrl+Shift+J", "Enter")
    assert (gm.effects("Mira"), status(gm.who("Mira"))) == ([], "impaired")


def test_a_condition_brings_one_who_is_hurt_no_lower_than_it_says(gm):
    gm.select("Mira")
    gm.type("12\n")
    give(gm, "debilitated")
    assert status(gm.who("Mira")) == "debilitated"


@pytest.mark.parametrize(("damage", "afterwards"), [("1", "active"), ("12", "dead")])
def test_a_condition_that_wears_off_lifts_only_the_living(gm, damage, afterwards):
    give(gm, "debilitated for 1 round")
    gm.type(f"{damage}\n")
    gm.type("nnnnn")
    assert (gm.effects("Mira"), status(gm.who("Mira"))) == ([], afterwards)


def test_effort_that_empties_a_pool_says_what_comes_of_it(gm):
    gm.type("4 effort 1 cost 8@15")
    assert gm.preview().startswith("Mira is impaired.")


def test_venom_is_not_stopped_by_the_armor_that_the_bite_went_through(gm):
    gm.type("nn")
    gm.select("Mira")
    gm.use("bite")
    gm.type("2\t2\n")
    assert pools(gm) == (10 - 1 - 3, 12, 9)


@pytest.mark.parametrize(("kind", "might"), [("poison", 7), ("fire", 9)])
def test_nor_is_the_poison_of_a_condition(gm, kind, might):
    give(gm, f"suffering 3 {kind}")
    gm.type("nnnn")
    assert pools(gm) == (might, 12, 9)


@pytest.mark.parametrize("typed", ["4 ap", "4 amb"])
def test_what_goes_past_armor(gm, typed):
    gm.type(f"{typed}\n")
    assert gm.health("Bandit Captain") == 18 - 4


@pytest.mark.parametrize(
    ("typed", "dealt", "left"),
    [
        ("4 effort 1", 6, (8, 12, 9)),
        ("4 speed effort 1", 6, (10, 9, 9)),
        ("4 cost 2 intellect", 3, (10, 12, 7)),
        ("4 effort 1 to hit", 3, (8, 12, 9)),
        ("4 eased effort 1", 0, (10, 12, 9)),
    ],
)
def test_a_hit_that_the_player_has_declared_is_paid_for_with_no_roll(gm, typed, dealt, left):
    gm.type(f"{typed}\n")
    assert (18 - gm.health("Bandit Captain"), pools(gm)) == (dealt, left)


def test_the_card_and_the_diagram_have_the_target_number_that_an_attack_meets(gm):
    gm.add("glinthawk")
    gm.select("Glinthawk")
    gm.type("1@20")
    gm.click_word("Glinthawk: Speed defense as level 2")
    assert "vs 6" in gm.preview()
    gm.press("Enter")
    assert "Target 6" in gm.card().text()
    assert standing_of(gm.fight.state, gm.who("Glinthawk")).defense == 6


def test_ticking_another_defense_takes_back_the_one_that_was_remembered(gm):
    gm.add("glinthawk")
    gm.select("Glinthawk")
    for level in (2, 5):
        gm.type("1@20")
        gm.click_word(f"Glinthawk: Speed defense as level {level}")
        gm.press("Enter")
    assert "Target 15" in gm.card().text()


def test_a_recovery_roll_on_a_players_turn_is_not_the_selected_foes(gm):
    gm.type("4 effort 1\n")
    gm.command("recovery")
    gm.press("Enter")
    assert (gm.health("Bandit Captain"), pools(gm)) == (12, (10, 12, 9))


def test_the_link_has_the_effort_that_was_typed(gm):
    gm.type("4 effort 2 to hit@9")
    gm.click_word("Effort 2")
    gm.choose("No Effort")
    assert "Mira misses" in gm.preview()


@pytest.mark.parametrize(("roll", "is_offered"), [(11, False), (12, True)])
def test_a_parry_is_offered_only_against_a_hit(gm, roll, is_offered):
    gm.type(f"4@{roll}")
    assert ("uses Parry" in gm.preview()) == is_offered


def test_an_unknown_type_is_answered_with_those_of_this_game(gm):
    gm.type("4 xy")
    assert "shock" in gm.preview()
    assert "necrotic" not in gm.preview()


@pytest.mark.parametrize(("roll", "cost"), [(15, "Effort costs 2 after Edge"), (20, "Effort costs 0 on a 20")])
def test_the_preview_says_why_effort_costs_less(gm, roll, cost):
    gm.type(f"4 effort 1@{roll}")
    assert cost in gm.preview()
    assert "Body" not in gm.preview()
