"""An Eclipse Phase party is typed from its sheets, and mended between fights."""

import pytest

from skyline_desktop.engine.model import commands as do
from tests.campaigns import gm


def body(user):
    [[found]] = user.screen.opened.course.party.values()
    return found


def test_care_repairs_the_module_that_it_names(user):
    gm.start_campaign(user, "ep2", "Dock", "breach team")
    gm.prepare(user, "Dock 9", "ganger")
    hits = {"Point": 5, "Lockpick": 3}
    user.fight.do(*(do.Hit("Breach Team", {"kinetic": n}, part, ignores_armor=True) for part, n in hits.items()))
    gm.enter(user, gm.card(user, "Breach Team").care, "2 lockpick")
    assert [each.damage for each in body(user).modules] == [5, 0, 1]


def test_a_recharge_wakes_one_who_went_offline(user):
    gm.start_campaign(user, "ep2", "Dock", "Oz 45 dur synth")
    gm.prepare(user, "Dock 9", "ganger")
    user.select("Oz")
    user.type("20\n")
    user.press("Ctrl+Shift+R")
    user.type("98\n")
    user.press("Ctrl+3")
    assert [each.title for each in body(user).effects] == ["offline"]
    user.click(user.screen.course.rests["long"])
    assert body(user).effects == ()


@pytest.mark.parametrize(("figures", "morph"), [("wt 6 dr 45", "biomorph"), ("dr 60", "synthmorph")])
def test_a_sheets_wound_threshold_and_death_rating_are_taken(user, figures, morph):
    gm.start_campaign(user, "ep2", "Dock", f"Mei 30 dur {figures}")
    assert body(user).modules[0].figures.type == morph


@pytest.mark.parametrize(("figures", "cause"), [("wt 7", "with DUR 30 has WT 6"), ("init 7", "“init +7”")])
def test_a_figure_that_would_be_dropped_is_refused(user, figures, cause):
    gm.start_campaign(user, "ep2", "Dock", f"Mei 30 dur {figures}")
    assert not gm.cards(user)
    assert cause in user.notices()[-1]
