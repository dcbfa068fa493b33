"""Eclipse Phase's checks, and what brings someone round."""

import pytest

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.events import SaveRolled


@pytest.fixture
def gm(user):
    party = "Mei 30 dur fray 2 init 9", "Oz 45 dur fray 2 guns 20 som 15 synth init 8 with shredder"
    user.start("ep2", "security officer init 20", "relay spider init 5", *party)
    user.type("n")
    return user


def baton(gm, name):
    gm.select(name)
    gm.use("shock")
    gm.click_line(name, "box")
    gm.type("10")


def knock_out(gm, name):
    gm.select(name)
    gm.type("20\n")
    gm.press("Ctrl+Shift+R")
    gm.type("98\n")


def test_a_bundled_shock_weapon_does_nothing_to_a_synthmorph(gm):
    baton(gm, "Oz")
    gm.press("Return")
    assert gm.health("Oz") < 45
    assert gm.effects("Oz") == []


@pytest.mark.parametrize(("roll", "effects"), [("45", {"stunned"}), ("46", {"stunned", "prone", "incapacitated"})])
def test_a_check_with_no_aptitude_on_record_takes_15_and_is_not_hindered_by_its_own_shock(gm, roll, effects):
    baton(gm, "Mei")
    gm.click_line("Mei", "box", nth=2)
    gm.type("1")
    gm.click_line("SOM Check", "box")
    gm.type(roll)
    assert "Mei has no SOM on record, so it is taken as 15." in gm.preview()
    gm.press("Return")
    assert set(gm.effects("Mei")) == effects


def test_a_waiting_check_names_its_target_and_shows_the_wounds_in_it(gm):
    gm.select("Mei")
    gm.type("12\n")
    assert gm.screen.prompts.text.text() == "Mei: SOM Check against passing out (target 25)"
    gm.press("Ctrl+Shift+R")
    assert "Wounds: -20." in gm.preview()
    assert gm.coming(SaveRolled)[0].against == 25


@pytest.mark.parametrize(("name", "blackout"), [("Mei", "unconscious"), ("Oz", "offline")])
def test_healing_brings_round_one_whom_wounds_knocked_out(gm, name, blackout):
    knock_out(gm, name)
    assert gm.effects(name) == ["prone", blackout]
    gm.select(name)
    gm.type("+1\n")
    assert gm.effects(name) == ["prone"]


def test_modules_that_leave_an_incapacitated_morph_make_the_integration_test(gm):
    gm.select("Relay Spider")
    gm.aim("Cracker")
    gm.type("24\n")
    gm.aim("Runner")
    gm.press("Ctrl+D", "Return")
    (test,) = (each for each in gm.fight.state.prompts if each.kind == "integration")
    assert test.combatant == gm.who("Runner").id


def test_a_weapons_rating_on_the_card_counts_conditions_down_to_zero(gm):
    gm.type("nn")
    gm.select("Oz")
    gm.press("Ctrl+J")
    gm.type("impaired 20\n")
    assert "Guns 0" in gm.card().text()


def test_wounds_and_conditions_take_no_more_than_60_off_a_waiting_check(gm):
    gm.select("Relay Spider")
    gm.press("Ctrl+J")
    gm.type("impaired\n")
    gm.aim("Roost")
    gm.type("40\n")
    gm.press("Ctrl+Shift+R")
    assert "Wounds: -80, impaired: -10." in gm.preview()
    assert gm.coming(SaveRolled)[0].against == 30 - 60


def test_wounds_take_no_more_than_60_off_the_cards_checks(gm):
    gm.select("Relay Spider")
    gm.aim("Roost")
    gm.type("40\n")
    assert game_for(gm.who("Relay Spider")).ratings(gm.who("Relay Spider"))["som"] == 30 - 60
