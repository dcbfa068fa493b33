"""What comes up in an evening of 5E: bosses, ambushes, reach, and several fights open at once."""

import json

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled


def test_a_legendary_offer_goes_once_its_owner_acts_on_its_own_turn(user):
    user.start("5e", "Teb 400 hp init 20", "thunderjaw init 10")
    user.type("nn")
    assert "Thunderjaw can act between turns" in user.preview()
    user.use("bite")
    user.press("Enter")
    assert "between turns" not in user.preview()
    user.type("nn")
    assert "Thunderjaw can act between turns" in user.preview()


def test_a_lair_action_is_offered_at_twenty_and_taken_with_two_keys(launch, library):
    block = json.loads(bundled_path("scrapper").read_text(encoding="utf-8"))
    block |= {"id": "denlord", "title": "Denlord"}
    next(each for each in block["actions"] if each["title"] == "Claw")["kind"] = "lair"
    (library / "denlord.machine.json").write_text(json.dumps(block), encoding="utf-8")
    user = launch().start("5e", "Teb 90 hp init 22", "Mira 90 hp init 15", "denlord init 10")
    user.type("n")
    assert "lair" not in user.preview()
    user.type("n")
    assert "Denlord's lair can act: Claw" in user.preview()
    user.press("Ctrl+Shift+A", "Enter")
    assert [each.action for each in user.done(ActionUsed)] == ["Claw"]
    assert ("lair" in user.preview(), user.turn()) == (False, (1, "Mira"))


def test_an_attack_goes_to_the_foe_within_reach_before_one_a_step_further(user):
    user.start("5e", "scrapper init 20", "Teb 90 hp init 15", "Mira 90 hp init 10")
    user.place(Scrapper=(0, 0), Teb=(10, 0), Mira=(0, 5))
    user.type("n")
    user.use("bite")
    assert user.names(user.coming(AttackRolled)) == ["Mira"]


def test_a_multiattacks_second_attack_goes_to_the_foe_within_its_reach(user):
    user.start("5e", "thunderjaw init 20", "Teb 400 hp init 15", "Mira 400 hp init 10", "Sona 400 hp init 5")
    user.place(Thunderjaw=(0, 0), Teb=(20, 0), Mira=(0, 15), Sona=(-10, 0))
    user.type("n")
    user.select("Teb")
    user.use()
    user.click_word("Tail Slam")
    user.choose("Foot Stomp")
    assert user.names(user.coming(AttackRolled)) == ["Teb", "Sona"]
    assert "out of range" not in user.preview()


def test_shots_that_must_go_to_others_go_to_those_in_range(user):
    user.start("5e", "thunderjaw init 20", "Teb 400 hp init 15", "Mira 400 hp init 10", "Sona 400 hp init 5")
    user.place(Thunderjaw=(0, 0), Teb=(40, 0), Mira=(10, 0), Sona=(60, 0))
    user.type("n")
    user.select("Teb")
    user.use("side to side")
    assert list(dict.fromkeys(user.names(user.coming(AttackRolled))))[:2] == ["Teb", "Sona"]


def test_one_who_strikes_from_hiding_is_shown_with_a_click(user):
    user.start("5e", "hidden stalker init 20", "Teb 90 hp init 15")
    user.type("n")
    user.use()
    user.press("Enter")
    assert user.who("Stalker").hidden
    user.click_word("Show it")
    assert not user.who("Stalker").hidden


def test_a_torn_off_weapon_costs_no_legendary_actions_and_is_not_offered_to_the_dead(user):
    user.start("5e", "Teb 40 hp init 20", "Mira 5 hp init 9", "Sona 5 hp init 8", "thunderjaw init 1")
    user.select("Mira")
    user.type("50\nnl")
    user.press("Ctrl+T")
    user.command("take up")
    user.press("Enter")
    card = user.card().text()
    assert "Homing" in card and "Sona" in card
    assert "costs" not in card and "Mira" not in card


def test_the_fixed_tabs_give_way_to_the_titles_of_fights(user):
    bar = user.window.tabs.bar
    assert bar.tabText(0) == "Library"
    user.sample(0).sample(1)
    assert (bar.tabText(0), bar.tabToolTip(0), bar.accessibleTabName(0)) == ("", "Library", "Library")
    user.press("Ctrl+W", "Ctrl+W")
    assert bar.tabText(0) == "Library"


def test_a_sample_that_is_opened_twice_has_two_titles(user):
    first = user.sample(0).screen.title()
    assert user.sample(0).screen.title() == f"{first} 2"


def test_a_torn_off_weapon_goes_to_the_player_and_not_to_the_escort(user):
    user.start("5e", "Teb 90 hp init 20", "watcher init 9", "thunderjaw init 1")
    user.type("n1\n")
    user.select("Thunderjaw")
    user.type("l")
    user.press("Ctrl+T", "Ctrl+Shift+A", "Enter")
    assert user.fight.shown.name == "Thunderjaw"
    user.select("Watcher")
    user.command("take up")
    user.press("Enter")
    assert (len(user.who("Teb").held), user.who("Watcher").held) == (1, ())


def test_legendary_resistance_says_what_is_left_once_it_is_used(user):
    user.start("5e", "Teb init 20", "thunderjaw init 1")
    user.type("n8 fire dex 40")
    assert "(2 left)" in user.preview()
    user.click_word("Thunderjaw uses Redundant Minds")
    user.press("Enter")
    assert "(1 left)" in user.preview()
