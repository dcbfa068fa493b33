"""An Eclipse Phase fight, as its GM types it."""

import re

import pytest

from skyline_desktop.engine.model.events import AttackRolled, SaveRolled, Spent


@pytest.fixture
def gm(user):
    kay = "Kay 40 dur fray 50 guns 60 som 15 vigor 2 init 20 with assault rifle"
    user.start("ep2", kay, "breach team init 10", "guard 30 dur fray 40 guns 50 2d10 init 5")
    user.type("n")
    user.select("Breach Team")
    return user


def test_a_lone_guard_with_an_attack_is_an_enemy(gm):
    assert (gm.who("Guard").side, gm.who("Kay").side) == ("enemies", "party")


@pytest.mark.parametrize(("word", "left"), [("burst", 43), ("auto", 36), (" burst to hit", 43)])
def test_a_firing_mode_is_typed_once_the_action_is_in_the_preview(gm, word, left):
    gm.use()
    gm.type(f"{word}\n")
    assert gm.done(Spent)[0].left == left


@pytest.mark.parametrize("on_map", [False, True])
def test_everyone_caught_by_a_grenade_rolls_half_fray(gm, on_map):
    gm.select("Breach Team", "Guard")
    if on_map:
        gm.place(Breach_Team=(0, 0), Guard=(10, 0), Kay=(100, 0))
    gm.type("20 en 10 m@25\n")
    assert [each.defense_against for each in gm.done(AttackRolled)] == [30, 20]


def test_each_box_of_a_bursts_damage_names_its_dice(gm):
    gm.use()
    gm.type("burst\t")
    gm.type("34")
    gm.click_line("Breach Team", "box", nth=1)
    gm.type("90")
    assert re.search(r"\d+ 2d10\+2 \d+ \+1d10 \d+ \+1d6 →", gm.preview())


def test_the_add_box_says_when_a_block_is_of_another_game(gm):
    gm.press("/")
    gm.type("guard")
    choices = gm.screen.add_box.choices
    labels = [choices.item(row).text() for row in range(choices.count())]
    assert labels[0] == "Guard, with 5E figures"
    assert "Guardian Angel" in labels


def test_a_quick_character_has_a_som_check_and_a_pool(gm):
    gm.select("Kay")
    assert "Vigor 2 of 2" in gm.card().text()
    gm.type("9\n")
    gm.press("Ctrl+Shift+R", "Return")
    assert gm.done(SaveRolled)[0].against == 45 - 10
