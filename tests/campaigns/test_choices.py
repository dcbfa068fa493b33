"""The GM chooses a wave's delay and place, and where a rest's points go."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.rules.rests import pools_to_choose_from
from tests.campaigns import gm
from tests.campaigns.table import Table, character


def test_a_wave_gets_a_delay_and_a_place_on_the_notes_page(user):
    def click_square(at):
        user.click(view.viewport(), view.pixel_of(at))

    def choose(words):
        tools = page.waves.findChildren(QAbstractButton)
        user.click(next(each for each in tools if "delay" in each.accessibleName()))
        user.choose(words)

    user.start("5e", "Teb 40 hp", "strider")
    user.screen.map.place_everyone()
    user.press("F4")
    page, view = user.screen.side.page("Notes"), user.screen.map.view
    page.trigger.setCurrentIndex(page.trigger.findData("down"))
    page.delay.setCurrentText("2 rounds later")
    user.click(page.place)
    click_square((10, 5))
    user.type("watcher\n")
    assert [(each.after, each.at) for each in user.fight.state.waves] == [(2, (10, 5))]

    choose("1 round later")
    choose("Place it on the map…")
    user.press("Esc")
    click_square((0, 10))
    assert user.fight.state.waves[0].at == (10, 5)
    choose("Place it on the map…")
    click_square((-10, 5))
    user.select("Strider")
    user.type("999\n")
    assert (user.who("Watcher").arrives, user.who("Watcher").at) == (2, (-10, 5))


def test_a_recovery_roll_fills_the_chosen_pool_first(user):
    def pools():
        return [bar.left for bar in gm.cards(user)["Kay"].bars.values()]

    gm.start_campaign(user, "cypher", "Ninth", "Kay 10/12/9 tier 2")
    gm.prepare(user, "Ambush", "strider")
    user.fight.do(do.Hit("Kay", {"fire": 8}), do.Hit("Kay", {"fire": 3}, stat_pool="speed"))
    user.press("Ctrl+3")
    course = user.screen.course
    user.click(course.rests["short"])
    gm.roll(user, "Kay", "5")
    assert pools() == [7, 9, 9]
    gm.rest_row(user, "Kay").pool.setFocus()
    user.press("Down", "Down")
    assert pools() == [4, 12, 9]
    user.screen.opened.undo()
    assert pools() == [7, 9, 9]


@pytest.mark.parametrize(("pool", "left"), [("", [2, 1]), ("moxie", [1, 2]), ("gone", [2, 1])])
def test_a_recharge_fills_the_chosen_pool_first(pool, left):
    table = Table("ep2", character("Ash", ep2={"durability": 35, "pools": {"vigor": 4, "moxie": 2}}))
    table.play("one", do.Spend("Ash", "pool:vigor", 4), do.Spend("Ash", "pool:moxie", 1))
    table.rest("short", 2)
    rest = replace(table.campaign.entries[-1], pools={table.campaign.members[0].id: pool})
    table.campaign = table.campaign.with_entry(rest)
    points = body_of(table.who("Ash")).pools(table.who("Ash"))
    assert [points["vigor"].left, points["moxie"].left] == left
    with pytest.raises(Refusal, match="pool called “luck”"):
        table.play("one", do.Rest(pool="luck"))


def test_a_recharge_offers_the_pools_that_lack_points():
    table = Table("ep2", character("Ash", ep2={"durability": 35, "pools": {"vigor": 4, "moxie": 2, "insight": 1}}))
    assert pools_to_choose_from(table.play("one", do.Spend("Ash", "pool:vigor", 1))["Ash"], "short") == []
    ash = table.play("one", do.Spend("Ash", "pool:moxie", 1))["Ash"]
    assert set(pools_to_choose_from(ash, "short")) == {"vigor", "moxie"}
