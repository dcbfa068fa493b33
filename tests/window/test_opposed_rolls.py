"""Real dice in Eclipse Phase's opposed tests, and attacks on several targets."""

import pytest

from skyline_desktop.engine.model.events import AttackRolled, Rolled
from tests.window.test_card import open_step

KAY = "Kay 40 dur fray 50 guns 60 athletics 60 som 15 init 20 with assault rifle and frag grenade"


@pytest.fixture
def gm(user):
    user.start("ep2", KAY, "3 guards 90 dur fray 2 guns 50 2d10 init 10", "breach team init 5")
    user.type("n")
    return user


def rolls(gm):
    return [(gm.fight.history.names[each.target], each.total) for each in gm.coming(AttackRolled)]


def test_a_real_roll_for_a_grenade_holds_for_everyone_caught(gm):
    gm.select("Guard 1", "Guard 2")
    gm.use("frag")
    gm.type("35")
    assert {total for _, total in rolls(gm)} == {35}
    assert len(rolls(gm)) > 1
    assert sum(roll.field == "totals" for roll in gm.screen.preview._preview.rolls()) == 1


def test_full_auto_is_spread_over_those_selected_with_one_roll_and_no_bonus(gm):
    gm.select("Guard 1", "Guard 2", "Guard 3")
    gm.use("assault auto")
    gm.type("25")
    assert rolls(gm) == [("Guard 1", 25), ("Guard 2", 25), ("Guard 3", 25)]
    assert [each.purpose for each in gm.coming(Rolled)] == ["damage"]


def test_a_burst_says_that_it_leaves_out_a_third_target(gm):
    gm.select("Guard 1", "Guard 2", "Guard 3")
    gm.use("assault burst")
    assert [name for name, _ in rolls(gm)] == ["Guard 1", "Guard 2"]
    assert "strikes no more than 2" in gm.preview()


def test_a_players_defense_never_replaces_the_roll_of_an_enemy_that_missed(gm):
    gm.type("n")
    gm.use()
    gm.click_line("Kay", "box")
    gm.type("90")
    gm.press("Esc")
    gm.screen.order.setFocus()
    gm.type("12\n")
    (attack,) = gm.done(AttackRolled)
    assert (attack.total, attack.verdict) == (90, "miss")


def test_tab_goes_from_a_players_attack_to_their_damage(gm):
    gm.select("Guard 1")
    gm.use("assault")
    gm.type("25\t17\n")
    assert gm.health("Guard 1") == 90 - 17


def test_turning_a_called_shot_on_someone_else_drops_the_aim(gm):
    gm.select("Breach Team")
    gm.aim("Lockpick")
    gm.use("assault")
    gm.click_line("Breach Team", "link", "Breach Team")
    gm.choose("Guard 2")
    (attack,) = gm.coming(AttackRolled)
    assert (gm.names([attack]), attack.against) == (["Guard 2"], 60)


def test_the_preview_keeps_each_sides_modifiers_apart_and_names_the_doubling(gm):
    gm.select("Guard 1")
    gm.press("Ctrl+J")
    gm.type("stunned\n")
    gm.use("assault +10")
    gm.type("44")
    assert "+10. Defense (stunned: -30). Doubled for the critical." in gm.preview()


def mend(gm, form, label, text):
    row = next(each for each in form.rows.values() if each.caption.text() == label)
    gm.click(row.inputs[0])
    gm.press("Ctrl+A")
    gm.type(text)


def amended_rolls(form):
    (revision,) = (each for each in form.fix.amendment.step.revisions if each.position == form.fix.position)
    return {each.total for each in revision.events if isinstance(each, AttackRolled)}


def test_a_roll_is_amended_whole_though_its_first_digit_turns_the_miss_into_a_hit(gm):
    gm.select("Guard 1")
    gm.use("assault")
    gm.type("85\n")
    form = open_step(gm, "Kay uses")
    mend(gm, form, "Attack on Guard 1", "25")
    assert amended_rolls(form) == {25}


def test_a_shared_roll_is_amended_in_any_row_and_the_last_word_holds(gm):
    gm.select("Guard 1", "Guard 2", "Guard 3")
    gm.use("assault auto")
    gm.type("25\n")
    form = open_step(gm, "Kay uses")
    for name, roll in (("Guard 2", 15), ("Guard 3", 16), ("Guard 2", 17)):
        mend(gm, form, f"Attack on {name}", str(roll))
        assert amended_rolls(form) == {roll}


def test_a_typed_roll_over_the_attackers_skill_is_queried(gm):
    gm.select("Guard 1")
    gm.type("14 ki@60")
    assert "Modifiers" not in gm.preview()
    gm.press("Backspace", "Backspace")
    gm.type("85")
    gm.click_word("Modifiers make 85 a success, though Kay's best attack skill is 60")
    assert [each.verdict for each in gm.coming(AttackRolled)] == ["miss"]
