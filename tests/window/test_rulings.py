"""The GM's say in the preview, and the entries that go with an action."""

import pytest

from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled, DamageTaken, Rolled, SaveRolled, Spent
from skyline_desktop.engine.rules.actions.choices import choices_of


@pytest.fixture
def gm(user):
    user.start("5e", "thunderjaw init 15", "Sona 90 hp ac 1 init 14", "Teb 90 hp ac 1 init 13", "Mira 9 hp init 12")
    user.type("n")
    return user


def test_an_attack_is_overruled_and_left_to_the_dice_again(gm):
    gm.use("bite")
    gm.click_word("hit")
    assert (gm.coming(AttackRolled)[0].verdict, gm.coming(DamageTaken)) == ("miss", [])
    gm.click_word("miss")
    assert gm.coming(AttackRolled)[0].overruled is False


def test_real_dice_replace_the_attack_roll_and_the_damage(gm):
    gm.use("bite")
    gm.type("33\t40\n")
    assert (gm.done(AttackRolled)[0].critical, gm.health("Sona")) == (True, 50)


def test_a_multiattacks_choice_and_each_target_can_be_changed(gm):
    gm.use()
    gm.click_word("Tail Slam")
    gm.choose("Foot Stomp")
    gm.click_word("Teb")
    gm.choose("Mira")
    gm.press("Enter")
    assert [each.action for each in gm.done(ActionUsed)][1:3] == ["Bite Attack", "Foot Stomp"]
    assert gm.names(gm.done(AttackRolled)) == ["Sona", "Mira"]


def test_a_volley_at_one_target_turns_as_a_whole(gm):
    gm.use("lead up")
    gm.click_line("Sona", "link", "Sona", nth=2)
    gm.choose("Teb")
    assert gm.names(gm.coming(AttackRolled)) == ["Teb"] * 5


def test_deaths_come_first_and_rows_then_stay_put(gm):
    def targets():
        return [text.split()[0] for text in gm.screen.preview.model().stringList() if " vs 18 " in text]

    gm.use("laser")
    assert targets() == ["Mira", "Sona", "Teb"]
    assert gm.screen.preview.headline.text().startswith("Mira d")
    gm.click_line("Laser Sweep", "box")
    gm.type("2")
    assert targets() == ["Mira", "Sona", "Teb"]
    assert gm.screen.preview.headline.text().startswith("Thunderjaw uses Laser Sweep")


def test_the_table_is_worked_from_the_keyboard(gm):
    gm.use("laser")
    gm.type("1")
    gm.press("Esc", "Right", "Space")
    mira = next(each for each in gm.coming(SaveRolled) if each.target == gm.who("Mira").id)
    assert (mira.total, mira.passed, mira.overruled) == (1, True, True)
    gm.press("Down", "Space", "Enter")
    assert gm.names(gm.done(DamageTaken)) == ["Teb", "Mira"]


def test_advantage_is_typed_or_ticked(gm):
    gm.use("bite adv")
    assert len(gm.coming(AttackRolled)[0].faces) == 2
    gm.click_word("Disadvantage")
    attack = gm.coming(AttackRolled)[0]
    assert (gm.screen.entry.box.text(), attack.total - attack.bonus) == ("dis", min(attack.faces))


def test_what_is_lost_can_be_used_anyway(gm):
    gm.fight.do(Edit("Thunderjaw", "Tail", torn=True))
    gm.use("tail slam")
    assert "needs Tail" in gm.preview() and gm.fight.pending is None
    gm.click_word("Use it anyway")
    gm.press("Enter")
    assert gm.done(ActionUsed)[0].action == "Tail Slam"


def test_up_and_down_choose_among_the_actions(gm):
    gm.press("Ctrl+R", "Down", "Enter")
    assert gm.fight.typing.action == "Bite Attack"


def test_the_bursts_of_a_barrage_spread_over_foes_who_stand_apart(gm):
    gm.place(Thunderjaw=(0, 0), Sona=(60, -40), Teb=(60, 40), Mira=(-60, 0))
    gm.use("barrage")
    assert len(set(gm.names(gm.coming(DamageTaken)))) > 1


def test_components_are_ticked_into_an_area_attack(user):
    user.start("5e", "scrapper")
    user.type("4 fire 10 ft")
    user.click_word("Parts")
    user.choose("Radar")
    user.press("Enter")
    assert "Radar" in [strike.part for strike in user.done(DamageTaken)[0].strikes]


def test_a_parry_is_a_tick(user):
    user.start("5e", "Teb init 20", "bandit captain init 1")
    user.type("n9@16")
    assert user.coming(AttackRolled)[0].lands
    if "melee" in user.preview():
        user.click_word("It is a melee")
    user.click_word("Bandit Captain uses Parry")
    assert not user.coming(AttackRolled)[0].lands


def test_effort_eases_a_defense_and_too_much_can_be_taken_back(user):
    user.start("cypher", "Mira 9/4/9 init 1", "Raider level 4")
    user.type("n")
    user.use()
    user.click_word("Effort")
    user.choose("Effort 2")
    assert "Mira has 4" in user.screen.preview.headline.text()
    user.click_word("Effort")
    user.choose("Effort 1")
    user.type("9\n")
    assert (user.done(AttackRolled)[0].verdict, user.who("Mira").stat_pools["speed"]) == ("miss", 1)


def test_eased_is_said_of_the_player_who_defends(user):
    user.start("cypher", "Mira 9/9/9 init 1", "Raider level 4").type("n")
    user.use("eased")
    assert user.coming(AttackRolled)[0].against == 9


def test_a_burst_is_fired_and_the_gun_reloaded(user):
    def shots():
        return next(
            each.ammo_left for each in choices_of(user.fight.state, user.who("Breach Team")) if "Rail" in each.title
        )

    user.start("ep2", "breach team init 20", "Kay 90 dur init 1")
    user.type("n")
    full = shots()
    user.use("rail")
    user.click_word("Burst")
    user.press("Enter")
    assert (user.done(Spent)[0].amount, shots()) == (3, full - 3)
    user.command("reload")
    user.press("Enter")
    assert shots() == full


def test_a_torn_off_weapon_is_taken_up_and_fired(user):
    user.start("5e", "Teb 40 hp init 20", "thunderjaw init 1")
    user.type("nl")
    user.press("Ctrl+T")
    user.command("take up")
    user.press("Enter")
    user.use()
    user.press("Enter")
    assert user.fight.history.to_undo.label.startswith("Teb uses")


def test_a_zone_is_entered_and_ended_with_no_map(user):
    user.start("5e", "stalker init 20", "Teb 90 hp init 2", "Vala 90 hp init 1")
    user.type("n")
    user.use("mine")
    user.press("Enter")
    user.select("Vala")
    user.command("move into")
    user.press("Enter")
    assert "Vala" in user.names(user.done(SaveRolled))
    user.press("Ctrl+Z")
    user.command("end a zone")
    user.press("Enter")
    assert user.fight.state.zones == ()


def test_a_grapple_is_escaped_with_the_players_roll(user):
    user.start("5e", "snapmaw init 15", "Teb 90 hp ac 1 init 1")
    user.type("n")
    user.use("snap")
    user.type("\nn")
    assert "Teb can try to end" in user.preview()
    user.press("Ctrl+Shift+A")
    user.type("25\n")
    assert user.effects("Teb") == []


def test_ongoing_damage_and_its_save_run_by_themselves_and_can_be_overruled_after(user):
    user.start("5e", "Ana init 20", "Teb 40 hp init 1")
    user.type("n")
    user.select("Teb")
    user.command("ongoing")
    user.type("burning 2d6 fire dex 30\nn")
    assert user.health("Teb") == 40 - user.done(Rolled)[0].total
    user.type("n")
    assert user.effects("Teb") == ["burning"]
    steps = user.fight.history.cursor
    user.press("Ctrl+Shift+U")
    user.type("31")
    assert user.effects("Teb") == ["burning"]
    user.press("Enter")
    assert (user.effects("Teb"), user.turn(), user.fight.history.cursor) == ([], (2, "Ana"), steps)


def test_undone_steps_that_were_replaced_are_brought_back_and_kept(user, launch):
    user.start("5e", "scrapper")
    user.type("1\n2\n3\n")
    user.press("Ctrl+Z", "Ctrl+Z")
    user.type("9\n")
    assert user.notices() == ["That replaced 2 undone steps."]
    user.command("bring back")
    assert user.health("Scrapper") == 38
    user.quit()
    assert launch().health("Scrapper") == 38


def test_turns_and_results_are_announced(gm, monkeypatch):
    said = []
    monkeypatch.setattr("skyline_desktop.ui.encounter.screen.announce", lambda _, text: said.append(text))
    gm.type("n")
    gm.select("Mira")
    gm.type("9\n")
    assert said[0].startswith("Sona's turn.") and "Mira drops to 0." in said[1]
