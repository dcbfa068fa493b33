"""Real rolls for a rest, in a campaign and in a fight, and care between fights."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Healed
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.care import parse_care
from skyline_desktop.play.campaigns.resting import choice_text, dice_of, parse_choice
from skyline_desktop.play.campaigns.words import row_of
from tests.campaigns import gm
from tests.campaigns.table import Table, character

TEB = character("Teb", level=4, dnd5e={"hit_points": 40, "abilities": {"con": 16}})
KAY = character("Kay", level=2, cypher={"pools": {"might": 20, "speed": 20, "intellect": 9}})
ASH = character("Ash", ep2={"durability": 35})
KAY_HURT = (do.Hit("Kay", {"fire": 20}), do.Hit("Kay", {"fire": 12}, stat_pool="speed"))


def press_button(user, holder, name, nth=0):
    user.click([each for each in holder.findChildren(QAbstractButton) if each.accessibleName() == name][nth])


@pytest.mark.parametrize("length", ["short", "long"])
def test_the_dying_do_not_rest(length):
    table = Table("5e", TEB)
    table.play("one", do.Hit("Teb", {"fire": 40}))
    table.rest(length)
    assert (table.who("Teb").hp, table.who("Teb").spent) == (0, {})
    assert "can't rest while dying" in row_of(table.course, 1).warning
    with pytest.raises(Refusal, match="death saves"):
        table.play("one", do.Rest(length=length))


@pytest.mark.parametrize(("fate", "is_up"), [("Stable", True), ("Dead", False)])
def test_death_saves_are_settled_from_the_rest(user, fate, is_up):
    gm.start_campaign(user, "5e", "The Ford", "Vala 30 hp level 5")
    gm.prepare(user, "Ambush", "strider")
    user.fight.do(do.Hit("Vala", {"fire": 30}))
    user.press("Ctrl+3")
    course = user.screen.course
    user.click(course.rests["short"])
    assert gm.health(user) == {"Vala": 0} and "dying" in gm.rest_row(user, "Vala").problem.text()
    press_button(user, course.details, fate)
    assert [(each.title, each.warning) for each in course.entries.rows[1:]] == [("Care", ""), ("Short rest", "")]
    assert (gm.health(user)["Vala"] > 0, gm.cards(user)["Vala"].troubles == "dead") == (is_up, not is_up)


def test_a_roll_that_is_refused_is_marked_and_leaves_the_rest_as_it_was(user):
    gm.start_campaign(user, "5e", "The Ford", "Vala 30 hp level 5")
    gm.prepare(user, "Ambush", "strider")
    user.fight.do(do.Hit("Vala", {"fire": 25}))
    user.press("Ctrl+3")
    user.click(user.screen.course.rests["short"])
    gm.roll(user, "Vala", "5 3")
    gm.rest_row(user, "Vala").box.clear()
    gm.roll(user, "Vala", "9 10")
    row = gm.rest_row(user, "Vala")
    assert "not 9" in row.problem.text() and "sheet" in row.problem.text() and row.problem.property("role") == "danger"
    assert gm.health(user) == {"Vala": 13}


@pytest.mark.parametrize(
    ("text", "faces", "points"),
    [
        ("8", (6,), {}),
        ("5 might 3 speed", (6,), {"might": 5, "speed": 3}),
        ("8 3: 4 speed", (6, 1), {"speed": 4}),
        ("0", (), {}),
        ("", None, {}),
    ],
)
def test_a_roll_is_typed_as_its_total_and_shown_as_it_was_typed(text, faces, points):
    kay = Table("cypher", KAY).play("one", *KAY_HURT)["Kay"]
    choice = parse_choice(text, kay, "long", dice_of(kay, "long"))
    assert (choice.faces, choice.points, choice_text(choice, dice_of(kay, "long"))) == (faces, points, text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2", "3 to 8"),
        ("4 4", "1 roll"),
        ("4: 5 mi", "places 5"),
        ("4 luck", "no pool"),
        ("-4", "total"),
        ("1000", "total"),
    ],
)
def test_a_roll_that_cannot_be_is_refused(text, why):
    kay = Table("cypher", KAY).play("one", *KAY_HURT)["Kay"]
    with pytest.raises(SkylineError, match=why):
        parse_choice(text, kay, "short", dice_of(kay, "short"))


def test_hit_dice_are_echoed_as_they_were_typed():
    table = Table("5e", TEB)
    teb = table.play("one", do.Hit("Teb", {"fire": 35}))["Teb"]
    table.rest("short", *parse_choice("8 6", teb, "short", dice_of(teb, "short")).faces)
    assert list(table.course.stops[1].said.values()) == [["1d8 + 3: 8, 6. Health 5 → 19. Hit Dice: 2 of 4 left."]]


def test_ten_hours_are_told_once_for_each_pool():
    table = Table("cypher", KAY)
    table.play("one", *KAY_HURT)
    table.rest("long", 6, 6, 6, 1)
    [[said]] = table.course.stops[1].said.values()
    assert said == (
        "1d6 + 2: 8, 8, 8, 3. Might 0 → 18, Speed 8 → 17, no longer impaired. "
        "Recovery rolls: 4 of 4 left, the next takes an action."
    )
    step = table.fights["one"].do(do.Rest(length="long"))
    assert sorted(each.part for each in step.events if isinstance(each, Healed)) == ["might", "speed"]


def test_a_player_divides_a_recovery_roll_between_fights(user):
    gm.start_campaign(user, "cypher", "Ninth", "Kay 20/20/9 tier 2")
    gm.prepare(user, "Ambush", "strider")
    user.fight.do(*KAY_HURT)
    user.press("Ctrl+3")
    user.click(user.screen.course.rests["short"])
    gm.roll(user, "Kay", "1 might 7 sp")
    card = gm.cards(user)["Kay"]
    assert [bar.left for bar in card.bars.values()] == [1, 15, 9]
    assert card.rests == "Recovery rolls: 3 of 4 left, the next takes ten minutes"


def test_a_recovery_roll_in_a_fight_is_asked_for_before_it_is_applied(user):
    def keys(text):
        popup = QApplication.activePopupWidget()
        QTest.keyClicks(popup.focusWidget(), text)
        shown = popup.rows[0].words.text() + popup.rows[0].problem.text()
        QTest.keyClick(popup.focusWidget(), Qt.Key.Key_Return)
        return shown

    user.start("cypher", "Kay 20/20/9 tier 2")
    user.fight.do(*KAY_HURT)
    user.select("Kay")
    user.command("recovery")
    assert "not 9" in keys("9")
    assert user.who("Kay").stat_pools["might"] == 0
    QApplication.activePopupWidget().focusWidget().selectAll()
    assert "Might 0 → 5, Speed 8 → 11" in keys("5 might 3 speed")
    user.activate()
    assert user.who("Kay").stat_pools == {"might": 5, "speed": 11, "intellect": 9}
    user.command("recovery")
    shown = keys("")
    assert f"Might 5 → {user.who('Kay').stat_pools['might']}" in shown


@pytest.mark.parametrize(
    ("system", "member", "text", "read"),
    [
        ("ep2", ASH, "+5 + 1 wound", (5, 1, "")),
        ("ep2", ASH, "2 Wounds", (0, 2, "")),
        ("5e", TEB, "8 HP", (8, 0, "")),
        ("cypher", KAY, "5 int", (5, 0, "intellect")),
        *(("5e", TEB, text, None) for text in ("1 wound", "5 might", "5 fire", "2d4", "5@3", "-5", "hp")),
    ],
)
def test_care_is_typed_as_healing_is_in_a_fight(system, member, text, read):
    [body] = Table(system, member).campaign.members[0].bodies
    if read is None:
        with pytest.raises(SkylineError, match="such as “8”"):
            parse_care(text, "", 0, body)
    else:
        care = parse_care(text, "", 0, body)
        assert (care.points, care.wounds, care.pool) == read


def test_care_in_a_row_shares_one_entry(user):
    def heal(name, text):
        gm.card(user, name).care.clear()
        gm.enter(user, gm.card(user, name).care, text)

    gm.start_campaign(user, "ep2", "Dock", "Ash 40 dur", "Kay 40 dur")
    gm.prepare(user, "Ambush", "breach team")
    user.fight.do(do.NextTurn(), do.Hit(("Ash", "Kay"), {"kinetic": 18}))
    heal("Ash", "lots")
    assert "“5 + 1 wound”" in user.notices()[-1]
    heal("Ash", "5 + 1 wound")
    heal("Kay", "8")
    heal("Ash", "1")
    course = user.screen.course
    assert not user.notices() and [each.detail for each in course.entries.rows[1:]] == [
        "Ash: damage 18 → 13, wounds 2 → 1. Kay: damage 18 → 10. Ash: damage 13 → 12."
    ]
    course.entries.setCurrentRow(1)
    user.settle()
    press_button(user, course.details, "Take this back")
    assert gm.health(user) == {"Ash": 23, "Kay": 30}
    user.screen.opened.undo()
    user.screen.opened.undo()
    assert gm.health(user) == {"Ash": 27, "Kay": 30}
