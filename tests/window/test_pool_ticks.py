"""An Eclipse Phase preview offers only what would help, and says plainly what has happened."""

import pytest

from skyline_desktop.engine.model.events import Spent, Tick
from skyline_desktop.play.panels.entry_bar import entry_labels


@pytest.fixture
def gm(user):
    kay = "Kay 40 dur guns 60 melee 60 vigor 2 init 20 with assault rifle and knife and frag grenade"
    user.start("ep2", kay, "guard 30 dur fray 50 vigor 1 guns 50 2d10 init 5", "breach team init 4")
    user.type("n")
    user.select("Guard")
    return user


def offered(gm):
    ticks = [each for each in gm.coming(Tick) if each.kind.startswith("pool_")]
    return {f"{gm.fight.history.names[each.about]} {each.kind.removeprefix('pool_')}" for each in ticks}


def stab(gm, attack, defense):
    gm.use("knife")
    gm.type(f"{attack}\t")
    gm.click_line("Guard", "box", nth=1)
    gm.type(str(defense))


@pytest.mark.parametrize(
    ("attack", "defense", "ticks"),
    [
        (45, 98, set()),
        (45, 48, {"Kay flip"}),
        (15, 98, {"Kay flip"}),
        (45, 60, {"Guard bonus"}),
        (45, 84, {"Guard flip"}),
        (45, 81, set()),
    ],
)
def test_a_point_is_offered_where_it_would_change_the_result(gm, attack, defense, ticks):
    stab(gm, attack, defense)
    assert offered(gm) == ticks


def test_a_flip_that_is_offered_for_beating_the_defense_does_so(gm):
    stab(gm, 45, 48)
    gm.click_word("Kay spends Vigor")
    assert "superior" in gm.preview()
    assert [each.left for each in gm.coming(Spent)] == [1]


def test_a_point_that_is_ticked_stays_spent_whatever_is_rolled(gm):
    gm.use("knife")
    gm.type("78")
    gm.click_word("Kay spends Vigor")
    gm.click_line("Guard", "box")
    gm.type("12")
    assert [each.left for each in gm.coming(Spent) if each.user == gm.who("Kay").id] == [1]


def test_a_called_shot_that_strikes_the_morph_is_no_miss(gm):
    gm.select("Breach Team")
    gm.type("c14@20\t")
    gm.click_line("Breach Team", "box")
    gm.type("98")
    assert "hits the morph" in gm.preview()


@pytest.mark.parametrize(
    ("weapon", "left", "has_modes"),
    [("frag", "Kay's Frag Grenade is spent.", False), ("ass", "Kay's Assault Rifle has 45 of 46 shots left.", True)],
)
def test_a_weapon_is_spoken_of_as_what_it_is(gm, weapon, left, has_modes):
    gm.use(weapon)
    assert left in gm.preview()
    assert ("burst" in entry_labels(gm.fight).example) == has_modes


def test_each_side_of_a_split_has_a_row(gm):
    gm.select("Breach Team")
    gm.type("c")
    gm.press("Ctrl+D")
    starts = [row.partition(":")[0] for row in gm.preview().splitlines()]
    assert starts[1:4] == ["Cover leaves Breach Team.", "Cover", "Breach Team"]
