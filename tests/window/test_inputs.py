"""How many keys and clicks the jobs of a turn take."""

import pytest

from skyline_desktop.engine.model.commands import AddCondition, Edit
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled, DamageTaken, SaveRolled

PARTY = ("Sona 90 hp ac 1 init 14", "Teb 90 hp ac 1 init 13", "Mira 23 hp ac 1 init 12", "Vala 90 hp ac 1 init 11")


@pytest.fixture
def gm(user):
    """It is the Thunderjaw's turn."""
    user.start("5e", "thunderjaw init 15", *PARTY)
    user.type("n")
    user.counted()
    return user


def test_a_whole_multiattack_takes_3(gm):
    gm.press("Ctrl+R", "Enter", "Enter")
    assert gm.counted() == 3
    assert [each.action for each in gm.done(ActionUsed)] == ["Multiattack", "Bite Attack", "Tail Slam"]
    assert gm.names(gm.done(AttackRolled)) == ["Sona", "Teb"]
    assert gm.health("Sona") < 90 and gm.health("Teb") < 90


def test_a_rider_is_applied_with_the_attack(user):
    user.start("5e", "snapmaw init 15", "Teb 90 hp ac 1 init 1")
    user.type("n")
    user.use("snap")
    user.type("\n")
    assert "grappled" in user.effects("Teb")


def test_a_cone_on_three_characters_takes_4_on_the_map(gm):
    gm.place(Thunderjaw=(0, 0), Sona=(60, 10), Teb=(30, 0), Mira=(50, -10), Vala=(-30, 0))
    gm.fight.do(AddCondition("Sona", "concentrating"))
    gm.press("Ctrl+R", "6", "Enter")
    assert gm.screen.stage.view == "map"
    gm.press("Enter")
    assert gm.counted() == 4
    saves = gm.done(SaveRolled)
    assert gm.names(each for each in saves if not each.about) == ["Sona", "Teb", "Mira"]
    assert gm.names(each for each in saves if each.about) == ["Sona"]
    failed = gm.names(each for each in saves if not (each.about or each.passed))
    assert failed and all("burning" in gm.effects(name) for name in failed)
    assert gm.health("Vala") == 90


def test_a_cone_on_three_characters_takes_5_off_the_map(gm):
    gm.press("Ctrl+R", "6", "Enter")
    gm.click_line("Vala", "tick")
    gm.press("Enter")
    assert gm.counted() == 5
    assert gm.names(gm.done(DamageTaken)) == ["Sona", "Teb", "Mira"]


def test_the_players_real_saves_are_just_their_digits(gm):
    gm.use("laser")
    order = [text.split()[0] for text in gm.screen.preview.model().stringList() if " vs 18 " in text]
    gm.type("9\t19\t21\t2\n")
    rolled = {name: each.total for name, each in zip(gm.names(gm.done(SaveRolled)), gm.done(SaveRolled), strict=True)}
    assert rolled == dict(zip(order, (9, 19, 21, 2), strict=True))


def test_a_fireball_on_six_machines_is_its_words_and_a_click(user):
    user.start("5e", "Vala init 20", "6 watchers", "scrapper")
    user.place(Vala=(-60, 0), Scrapper=(60, 0), **{f"Watcher_{n}": (5 * (n % 3), 5 * (n // 3)) for n in range(1, 7)})
    user.type("n")
    user.counted()
    user.type("8d6 fire dex 15")
    user.click_map((5, 5))
    assert user.counted() == len("8d6 fire dex 15") + 1
    assert sorted(user.names(user.coming(SaveRolled))) == [f"Watcher {n}" for n in range(1, 7)]
    user.press("Enter")
    assert [each.share for each in user.done(DamageTaken)] == [
        "half" if each.passed else "full" for each in user.done(SaveRolled)
    ]
    assert user.health("Scrapper") == 44


def test_with_no_map_the_click_is_on_all_the_enemies(user):
    user.start("5e", "Vala init 20", "6 watchers")
    user.type("n8d6 fire dex 15")
    user.click_word("All the enemies")
    user.press("Enter")
    assert len(user.done(SaveRolled)) == 6


@pytest.mark.parametrize("by_click", [False, True])
def test_a_legendary_action_takes_2_to_take_and_0_to_pass(gm, by_click):
    gm.type("nn")
    assert "Thunderjaw can act between turns" in gm.preview()
    gm.counted()
    if by_click:
        gm.click_word("Disc Launcher - Homing")
    else:
        gm.press("Ctrl+Shift+A")
    gm.press("Enter")
    assert gm.counted() == 2
    assert (gm.done(ActionUsed)[0].action, gm.who("Thunderjaw").spent["legendary"]) == ("Disc Launcher - Homing", 2)
    assert (gm.fight.shown.name, gm.turn()) == ("Thunderjaw", (1, "Teb"))
    gm.type("n")
    assert "Scan" in gm.preview() and "Homing" not in gm.preview()
    gm.type("12\nn")
    assert (gm.health("Thunderjaw"), gm.who("Thunderjaw").spent["legendary"]) == (291, 2)


def test_a_reaction_takes_2_and_goes_to_its_cause(user):
    user.start("5e", "Sona 90 hp init 25", "Teb 90 hp init 20", "frostclaw init 1")
    user.type("nn5\n")
    assert "Frostclaw can react: Back Crush" in user.preview()
    user.counted()
    user.press("Ctrl+Shift+A", "Enter")
    assert (user.counted(), user.done(ActionUsed)[0].action) == (2, "Back Crush")
    assert user.health("Sona") == 90 and user.health("Teb") < 90


@pytest.mark.parametrize(
    ("system", "entries", "letters", "label"),
    [
        ("5e", ("3 watchers",), "de", "Dexterity save"),
        ("5e", ("3 watchers",), "pe", "Perception check"),
        ("5e", ("3 watchers",), "23", "Stealth check"),
        ("cypher", ("A 9/9/9", "B 9/9/9", "C 9/9/9"), "sp", "Speed defense"),
        ("ep2", ("3 guards 30 dur fray 40",), "fr", "Fray check"),
    ],
)
def test_any_save_or_skill_for_everyone_selected_takes_4(user, system, entries, letters, label):
    user.start(system, *entries)
    user.select(*user.order())
    user.counted()
    user.press("Ctrl+Shift+K")
    user.type(f"{letters}\n")
    assert user.counted() == 4
    assert user.fight.history.to_undo.label.startswith(label)
    assert user.names(user.done(SaveRolled)) == user.order()


def test_a_players_attack_at_a_part_takes_7_with_its_type_remembered(user):
    user.start("5e", "Teb init 20", "Vala init 19", "thunderjaw init 1")
    user.fight.do(Edit("Thunderjaw", "Tail", defense=16))
    user.type("n3 sl\nn3 fire\nnn")
    user.counted()
    user.type("t12@17\n")
    assert user.counted() == 7
    (strike,) = user.done(DamageTaken)[0].strikes
    assert (strike.part, strike.terms[0].type, strike.dealt) == ("Tail", "slashing", 24)
    before = user.health("Thunderjaw")
    user.type("12\n")
    assert (user.health("Thunderjaw"), user.done(DamageTaken)[0].strikes[0].terms[0].type) == (before - 12, "untyped")
