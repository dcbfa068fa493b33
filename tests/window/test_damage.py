"""Dealing damage, and seeing it before it happens."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QToolButton

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine import queries
from skyline_desktop.engine.model.commands import Add, Edit, Place


@pytest.mark.parametrize(
    ("keys", "inputs", "left"),
    [
        ("12\n", 3, 32),
        ("r5\n", 3, 34),
        ("p2li\n", 5, 38),
        ("p2 pi + 2 li\n", 13, 36),
        ("p5@11\n", 6, 39),
        ("p5@10\n", 6, 44),
    ],
)
def test_keys_from_the_turn_order(user, keys, inputs, left):
    user.start("5e", "scrapper")
    user.inputs = 0
    user.type(keys)
    assert (user.inputs, user.health("Scrapper")) == (inputs, left)
    assert user.screen.order.hasFocus()
    assert (user.screen.entry.box.text(), user.screen.entry.roll.text(), user.fight.parts) == ("", "", [])


def test_the_first_is_selected_and_ready_on_opening(user, launch):
    user.start("5e", "2 scrappers")
    user.quit()
    again = launch()
    again.type("12\n")
    assert again.health("Scrapper 1") == 32


def test_tab_takes_the_last_type(user):
    user.start("5e", "watcher")
    user.type("2 li\n3\t")
    assert user.screen.entry.box.text() == "3 lightning"
    user.type("\n")
    assert user.health("Watcher") == 36 - 4 - 6


def test_rolled_damage_is_applied_as_previewed_and_takes_real_dice(user):
    user.start("5e", "Ogre 200 hp")
    user.type("4d10+3 fire")
    previewed = user.fight.pending.state
    user.type("\n")
    assert user.fight.state == previewed
    before = user.health("Ogre")
    user.type("2d8 fire\t13\n")
    assert user.health("Ogre") == before - 13


def test_the_preview_shows_the_chain_and_follows_real_dice(user):
    user.start("5e", "2 striders", "Teb 40 hp")
    user.fight.do(Place("Strider 1", (0, 0)), Place("Strider 2", (30, 0)), Place("Teb", (60, 0)))
    user.select("Strider 1")
    user.aim("Blaze Canister")
    user.type("2 fire")
    user.click_line("Strider 1's Blaze Canister explodes", "box")
    user.type("3\t9")
    assert "Blaze Canister 3 fire × 2 = 6, capped at 4, destroyed" in user.preview()
    assert "Teb full 9 40 → 31" in user.preview()
    assert (user.health("Teb"), user.row("Teb").figure) == (40, "40 → 31")
    steps = user.fight.history.cursor
    user.type("\n")
    assert [user.health(name) for name in ("Strider 1", "Strider 2", "Teb")] == [3, 6, 31]
    assert user.fight.history.cursor == steps + 1


def test_ticking_one_out_ends_the_chain_and_halving_halves(user):
    user.start("5e", "2 striders", "Teb 40 hp")
    user.select("Strider 1", "Strider 2", "Teb")
    user.press("Ctrl+G")
    user.select("Strider 1")
    user.type("b" + queries.aim_keys(user.who("Strider 1"))["Blaze Canister"].lower() + "9 fire\t9")
    assert user.preview().count("explodes") == 2
    user.click_line("Strider 2")
    assert user.preview().count("explodes") == 1
    assert "Teb is caught in 1 explosion (40 → 31)." in user.preview()
    user.click_line("Teb", "link")
    user.click(user.screen.entry.apply)
    assert (user.health("Strider 2"), user.health("Teb")) == (19, 36)


def test_with_no_map_and_no_group_others_are_ticked_in(user):
    user.start("5e", "strider", "Teb 40 hp")
    user.select("Strider")
    user.aim("Blaze Canister")
    user.type("9 fire\t7")
    user.press("Esc", "End")
    user.type(" \n")
    assert user.health("Teb") == 33


def test_a_restriction_can_be_overruled(user):
    user.start("5e", "watcher")
    user.type("e5 fire")
    assert "counts as aimed at the Body" in user.preview()
    user.click_line("Eye takes only")
    user.type("\n")
    assert user.who("Watcher").parts[0].hp == 26


def test_several_targets_with_saves(user):
    user.start("5e", "3 bandits 30 hp")
    user.select("Bandit 1", "Bandit 2", "Bandit 3")
    user.type("15 fire")
    user.click_line("Bandit 2", "link")
    user.click_line("Bandit 3")
    user.type("\n")
    assert [user.health(f"Bandit {number}") for number in (1, 2, 3)] == [15, 23, 30]


def test_a_conditional_defense_is_offered_and_not_applied(user):
    user.start("5e")
    defense = {"types": ["slashing"], "condition": "from nonmagical attacks"}
    user.fight.do(
        Add(block={"kind": "creature", "title": "Imp", "dnd5e": {"hit_points": 20, "conditional_defenses": [defense]}})
    )
    user.select("Imp")
    user.type("8 sl")
    assert user.row("Imp").figure == "20 → 12"
    user.click_line("Imp: Resistance")
    user.type("\n")
    assert user.health("Imp") == 16


def test_temporary_hp_goes_first_and_healing_starts_with_plus(user):
    user.start("5e", "Teb 10 hp")
    user.type("4\n")
    user.press("Ctrl+Shift+T")
    user.type("7\n4\n")
    assert (user.who("Teb").hp, user.who("Teb").temp_hp) == (6, 3)
    user.type("+3\n")
    assert user.who("Teb").hp == 9


def test_tear_and_repair(user):
    user.start("5e", "scrapper")
    user.type("r11\n")
    user.aim("Radar")
    user.click(user.screen.entry.repair)
    user.type("30\n")
    assert user.health("Scrapper") == 44
    user.aim("Power Cell")
    user.click(user.screen.entry.part_action)
    assert user.who("Scrapper").parts[0].torn
    assert "needs Power Cell" in user.card().text()


def test_a_refusal_is_said_in_place_and_changes_nothing(user):
    user.start("5e", "watcher")
    before = user.fight.state
    user.type("e")
    user.press("Ctrl+T")
    assert "can't be torn off" in user.preview()
    user.type("3 zz\n")
    assert "No damage type starts with" in user.preview()
    assert user.fight.state is before


def test_a_misspelt_type_is_not_taken_for_a_new_one(user):
    user.start("5e", "watcher")
    user.type("10 fier\n")
    assert ("Did you mean fire?" in user.preview(), user.health("Watcher")) == (True, 36)


def test_undoing_an_explosion_brings_everything_back(user):
    user.start("5e", "scrapper")
    card, picture = user.card().text(), user.screen.diagram.accessibleDescription()
    before = user.fight.state
    user.type("p11\n")
    assert "needs Power Cell" in user.card().text()
    user.press("Ctrl+Z")
    assert user.fight.state == before
    assert (user.card().text(), user.screen.diagram.accessibleDescription()) == (card, picture)


def test_damaging_one_of_four_leaves_the_rest_and_the_library(user):
    stored = bundled_path("scrapper").read_bytes()
    user.start("5e", "4 scrappers")
    user.type("r3\n")
    assert [user.health(f"Scrapper {number}") for number in (1, 2, 3, 4)] == [38, 44, 44, 44]
    assert [part.hp for part in user.who("Scrapper 1").parts] == [11, 16]
    assert bundled_path("scrapper").read_bytes() == stored


def test_the_log_shows_armor_before_the_multiplier(user):
    user.start("cypher")
    block = json.loads(bundled_path("scrapper").read_bytes())
    block["cypher"]["armor"], block["components"][0]["multipliers"] = 2, {"fire": 0.5}
    user.fight.do(Add(block=block))
    user.select("Scrapper")
    user.type("8 fire\n")
    assert "(8 Fire − 2 armor) × ½ = 3" in "\n".join(user.screen.side.show_page("Log").view.texts())


def test_any_figure_can_be_set_by_hand_and_undone(user):
    user.start("5e", "scrapper")
    user.type("r")
    user.press("F2", "Ctrl+A")
    user.type("5\n")
    assert (user.who("Scrapper").parts[1].hp, user.health("Scrapper")) == (5, 44)
    user.select("Scrapper")
    user.press("Ctrl+Z")
    assert user.who("Scrapper").parts[1].hp == 22


def test_an_action_is_rolled_and_offered_against_a_target(user):
    user.start("5e", "Teb 40 hp", "scrapper")
    user.fight.do(Edit("Teb", defense=1))
    user.click_card("Bite")
    assert (user.fight.shown.name, user.health("Teb")) == ("Teb", 40)
    previewed = user.fight.pending.state
    user.type("\n")
    assert user.fight.state == previewed
    assert user.fight.history.to_undo.label == "Scrapper uses Bite on Teb"


def test_loot_is_one_click_and_a_list_to_copy(user, qapp):
    user.start("5e", "2 striders")
    user.select("Strider 1", "Strider 2")
    user.type("19\n")
    assert user.row("Strider 1").remarks == "loot ready"
    page = user.screen.side.show_page("Loot")
    user.click(page.roll)
    user.click(page.copy)
    assert "38 × Metal Shards\n" in qapp.clipboard().text()
    assert qapp.clipboard().text().endswith("100 XP from 2 foes\n")


class TestMap:
    def pixel(self, user, at):
        return user.screen.map.view.pixel_of(at)

    def test_packs_land_as_clusters_and_tokens_drag(self, user):
        user.start("5e", "4 grazers", "Teb 30 hp")
        user.click(user.screen.stage.bar, user.screen.stage.bar.tabRect(0).center())
        user.click(user.screen.map.everyone)
        spots = [user.who(f"Grazer {number}").at for number in (1, 2, 3, 4)]
        assert len(set(spots)) == 4
        assert max(abs(x - spots[0][0]) + abs(y - spots[0][1]) for x, y in spots) == 5
        x, y = user.who("Teb").at
        user.drag(user.screen.map.view.viewport(), self.pixel(user, (x, y)), self.pixel(user, (x + 15, y + 10)))
        assert user.who("Teb").at == (x + 15, y + 10)

    def test_turning_a_token_decides_its_arc(self, user):
        user.start("5e", "watcher", "Teb 30 hp")
        user.fight.do(Place("Watcher", (0, 0)), Place("Teb", (0, 20)))
        user.select("Watcher")
        user.press("F7")
        view = user.screen.map.view
        handle = view.handle_pixel()
        user.drag(view.viewport(), handle, self.pixel(user, (0, 15)))
        assert user.who("Watcher").facing == 90
        user.press("Shift+Right")
        user.fight.write(attacker="Teb")
        user.type("e3 pi")
        assert "only from a 30° front arc. It counts as aimed at the Body" in user.preview()

    def test_an_area_attack_is_placed_with_a_click(self, user):
        user.start("5e", "3 bandits 30 hp")
        user.fight.do(*(Place(f"Bandit {number}", (10 * number, 0)) for number in (1, 2, 3)))
        user.press("Ctrl+B")
        user.type("12 fire 10 ft")
        user.click(user.screen.map.view.viewport(), self.pixel(user, (30, 0)))
        user.type("\n")
        assert [user.health(f"Bandit {number}") for number in (1, 2, 3)] == [30, 18, 18]

    def test_the_area_button_starts_an_area_attack(self, user):
        user.start("5e", "watcher")
        tools = user.screen.map.tools.findChildren(QToolButton)
        user.click(next(each for each in tools if "area attack" in each.accessibleName()))
        assert (user.fight.typing.mode, user.screen.entry.box.hasFocus()) == ("area", True)

    def test_half_is_not_passed_over_in_an_area_attack(self, user):
        user.start("5e", "Ogre 30 hp")
        user.fight.do(Place("Ogre", (0, 0)))
        user.press("Ctrl+B")
        user.type("12 fire half 10 ft\n")
        assert user.health("Ogre") == 24

    def test_measuring_moves_nobody(self, user):
        user.start("5e", "watcher")
        user.press("Ctrl+Shift+M")
        before, start = user.fight.state, self.pixel(user, user.who("Watcher").at)
        user.drag(user.screen.map.view.viewport(), start, start + QPoint(60, 0), Qt.KeyboardModifier.ShiftModifier)
        assert user.fight.state is before
