"""Flexbots in the tracker."""

import pytest
from PySide6.QtCore import Qt

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import controller, damage_of, pools_of, wounds_of
from skyline_desktop.engine.model.commands import Add, EgoSpec, OptionChanges, Set, Spend
from skyline_desktop.engine.model.events import AttackRolled


@pytest.fixture
def gm(user):
    user.start("ep2")
    egos = (EgoSpec("Ada", "Wizard 1", "control"), EgoSpec("Fork", "Rogue 2", "privileged"))
    user.fight.do(Add(name="Bot", modules=("rogue", "rogue", "wizard", "crafter", "crafter"), egos=egos, initiative=9))
    user.select("Bot")
    return user


def harm(combatant):
    return damage_of(combatant), wounds_of(combatant)


def test_wounds_lower_initiative_and_prompt_a_check_that_blocks_nothing(gm):
    gm.type("44\n")
    assert (harm(gm.who("Bot")), gm.row("Bot").score) == ((40, 2), "7")
    assert "going offline" in gm.screen.prompts.text.text()
    gm.type("7 ap\n")
    gm.click(gm.screen.prompts.dismiss)
    assert (harm(gm.who("Bot")), gm.fight.state.prompts) == ((45, 2), ())


def test_detaching_previews_both_sides_and_its_wounds_can_be_lowered(gm):
    gm.type("44\n")
    gm.aim("Crafter 1")
    gm.aim("Crafter 2", Qt.KeyboardModifier.ControlModifier)
    gm.click(gm.screen.entry.part_action)
    assert "16 damage, 2 wounds; DUR 40" in gm.preview()
    assert "24 damage, 0 wounds; DUR 60" in gm.preview()
    gm.type("1\n")
    assert (harm(gm.fight.shown), harm(gm.who("Bot"))) == ((16, 1), (24, 1))
    gm.command("attach to")
    gm.type("\n")
    assert (gm.order(), harm(gm.who("Bot"))) == (["Bot"], (40, 2))


def test_a_called_shot_then_a_fork_takes_control(gm):
    gm.type("w24\n")
    assert queries.status(gm.who("Bot")) == "incapacitated"
    assert "Fork can take control." in gm.preview()
    gm.click_card("Fork", "Take control")
    assert controller(gm.who("Bot")).name == "Fork"


def test_a_detached_module_has_the_morphs_roll_less_only_its_own_wounds(gm):
    gm.type("r20\nc")
    gm.press("Ctrl+D")
    gm.type("\n")
    assert [(name, gm.row(name).score) for name in gm.order()] == [("Crafter 1", "9"), ("Bot", "5")]


def test_an_incapacitated_flexbot_cannot_attack_until_another_ego_takes_over(user):
    user.sample(2).select("Relay Spider")
    user.type("c30\n")
    user.press("Ctrl+R")
    assert "is incapacitated, and can't act" in user.preview()
    user.command("take control")
    user.type("\n")
    assert queries.status(user.who("Relay Spider")) == "active"


def test_a_dormant_module_is_operated_remotely(gm):
    gm.type("c")
    gm.press("Ctrl+D")
    gm.type("\n")
    assert gm.row("Crafter 1").remarks == "dormant"
    gm.click_card("Nobody", "Operate remotely")
    assert queries.status(gm.who("Crafter 1")) == "active"


def test_pools_are_spent_and_damage_repaired(gm):
    gm.click_card("Vigor", "Spend Vigor")
    assert pools_of(gm.who("Bot"))["vigor"] == (1, 2)
    gm.type("44\n+10 + 1 wound\n")
    assert harm(gm.who("Bot")) == (30, 1)


def test_emp_needs_its_option_and_takes_real_dice(gm):
    gm.command("emp")
    assert "EMP rule is off" in gm.preview()
    gm.fight.do(Set(OptionChanges(emp=True)))
    gm.type("\t3\t4\t5\t6\t7\n")
    assert [module.damage for module in gm.who("Bot").modules] == [3, 4, 5, 6, 7]


def test_a_module_becomes_a_gun(gm):
    gm.aim("Crafter 1")
    gm.command("change a module's shape")
    gm.type("heavy")
    assert "starts a minor change, to Heavy Pistol" in gm.preview()
    gm.type("\n")
    gm.command("end a condition")
    gm.type("\n")
    assert [each.title for each in gm.who("Bot").modules[3].figures.weapons] == ["Heavy Pistol"]


def test_vigor_buys_the_first_turn_and_a_bonus_on_a_shot(user):
    user.start("ep2", "Kay 40 dur av 6/4 fray 50 init 30")
    user.add("duct scout init 1")
    user.select("Duct Scout")
    user.command("spend from a pool")
    user.type("go first\n")
    user.command("next turn")
    assert user.turn() == (1, "Duct Scout")
    user.fight.do(Spend("Duct Scout", "pool:vigor", -1))
    user.press("Ctrl+R")
    user.type("\n")
    user.click_line("Kay", "box")
    user.type(str(user.coming(AttackRolled)[0].against + 1))
    user.click_word("Duct Scout spends Vigor on its attack, for +20")
    user.type("\n")
    assert user.who("Duct Scout").spent["pool:vigor"] == 1


def test_a_quick_add_takes_its_weapons_from_the_catalogue(user):
    user.start("ep2", "2 guards 30 dur guns 50 with heavy pistols and a knife", "Knife 30 dur")
    weapons = user.who("Guard 1").modules[0].figures.weapons
    assert [(each.title, each.ammo) for each in weapons] == [("Heavy Pistol", 10), ("Knife", 0)]
    assert user.who("Knife").modules[0].figures.weapons == ()
