"""The turn order, quick add, the party and the players' window."""

import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAccessible

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import AttackRolled, DamageTaken


def test_quick_add_and_stable_numbers(user):
    user.start("5e", "3 watchers", "2 corrupted scrappers", "Teb 24 hp ac 15", "Vala", "sawtooth hidden in round 3")
    assert user.order() == [
        "Watcher 1",
        "Watcher 2",
        "Watcher 3",
        "Corrupted Scrapper 1",
        "Corrupted Scrapper 2",
        "Teb",
        "Vala",
        "Sawtooth",
    ]
    assert (user.health("Corrupted Scrapper 2"), user.who("Teb").figures.body.defense) == (66, 15)
    assert (user.row("Vala").bar, user.row("Sawtooth").remarks) == (None, "hidden · arrives in round 3")
    user.select("Watcher 2")
    user.press("Del")
    user.add("strider", "watcher")
    assert [name for name in user.order() if name[0] in "WS"] == [
        "Watcher 1",
        "Watcher 3",
        "Sawtooth",
        "Strider",
        "Watcher 4",
    ]


def test_initiative_is_typed_down_the_list(user):
    user.start("5e", "Ana", "Bo", "Cy")
    user.select("Ana")
    user.press("Ctrl+I")
    user.type("5\n17\n11\n")
    assert user.order() == ["Bo", "Cy", "Ana"]
    assert user.screen.order.hasFocus()


def test_a_dragged_tie_holds_after_a_restart(user, launch, qtmodeltester):
    user.start("5e", "Ana init 15", "Bo init 15", "Cy init 15")
    rows = user.screen.order.rows
    qtmodeltester.check(rows)
    user.select("Cy")
    assert rows.dropMimeData(rows.mimeData([rows.index(2)]), Qt.DropAction.CopyAction, 0, 0, QModelIndex())
    user.select("Bo")
    user.press("Alt+Up")
    assert user.order() == ["Cy", "Bo", "Ana"]
    user.quit()
    assert launch().order() == ["Cy", "Bo", "Ana"]


def test_removing_the_last_on_its_turn_starts_the_next_round(user):
    user.start("5e", "Ana init 15", "Bo init 10")
    user.type("nn")
    user.select("Bo")
    user.press("Del")
    assert user.turn() == (2, "Ana")


def test_an_effect_lasts_to_the_end_of_a_turn_and_returns_with_the_previous_turn(user):
    user.start("5e", "Ana init 15", "Bo init 10", "Cy init 5")
    user.type("nnn")
    user.press("Ctrl+J")
    user.type("pro until end of bo\n")
    for _ in ("Ana, at the top of the round", "Bo"):
        user.type("n")
        assert user.row("Cy").remarks == "prone until the end of Bo's turn"
    user.type("n")
    assert user.row("Cy").remarks == ""
    user.press("Shift+N")
    assert (user.turn(), user.row("Cy").remarks) == ((2, "Bo"), "prone until the end of Bo's turn")


def test_delay_and_act_later(user):
    user.start("5e", "Ana init 15", "Bo init 10", "Cy init 5")
    user.type("n")
    user.press("Ctrl+Shift+D")
    assert (user.turn(), user.row("Ana").remarks) == ((1, "Bo"), "delaying")
    user.select("Ana")
    user.press("Ctrl+Shift+D")
    assert (user.turn(), user.order()) == ((1, "Ana"), ["Ana", "Bo", "Cy"])
    user.type("n")
    assert user.turn() == (1, "Bo")


def test_a_countdown_runs_above_the_order(user):
    user.start("5e", "Ana")
    user.type("n")
    user.press("Ctrl+Shift+C")
    user.type("alarm in 2 rounds\nn")
    assert user.screen.countdowns.text() == "Alarm in 1 round"
    user.type("n")
    assert "Alarm: now!" in user.preview()


def test_a_dying_character_is_prompted_and_play_goes_on(user):
    user.start("5e", "Teb 10 hp")
    user.type("10\nn")
    assert user.screen.prompts.text.text() == "Teb: Death saving throw (target 10)"
    user.click(user.screen.prompts.real)
    user.type("4\n")
    assert user.row("Teb").remarks == "dying · saves 0 made, 1 failed"
    assert user.screen.prompts.isHidden()


def test_the_party_is_saved_and_joins_another_fight(user):
    user.start("5e", "Teb 24 hp", "Vala", "watcher")
    user.fight.do(Edit("Vala", max_hp=31))
    user.command("save the party")
    user.start("5e")
    user.command("add the saved party")
    assert [(name, user.health(name)) for name in user.order()] == [("Teb", 24), ("Vala", 31)]


def test_run_as_a_copy_and_reset(user):
    user.start("5e", "scrapper")
    user.type("n12\n")
    original = user.screen
    user.command("run as a copy")
    assert (user.health("Scrapper"), user.fight.state.clock.round) == (44, 0)
    user.type("5\n")
    assert user.screen.path() != original.path()
    user.command("reset to")
    assert user.health("Scrapper") == 44
    user.press("Ctrl+Z")
    assert user.health("Scrapper") == 39


def test_options_of_one_encounter_and_defaults_for_new_ones(user, qapp):
    user.start("5e", "scrapper")
    user.click(user.screen.header().options)
    popup = qapp.activePopupWidget()
    user.type("The ford")
    popup.system.setFocus()
    user.press("Down")
    user.click(popup.options.boxes["emp"], QPoint(8, popup.options.boxes["emp"].height() // 2))
    popup.close()
    assert (user.screen.title(), user.fight.state.system, user.health("Scrapper")) == ("The ford", "cypher", 10)
    assert user.fight.state.options.emp
    user.activate()
    user.press("Ctrl+,")
    preferences = next(each for each in qapp.topLevelWidgets() if each.windowTitle() == "Preferences")
    preferences.options.boxes["components"].click()
    preferences.close()
    user.activate()
    user.press("Ctrl+N")
    assert not user.fight.state.options.components


def test_starting_rolls_for_those_who_have_no_initiative(user):
    user.start("5e", "Ana init 40", "2 watchers")
    user.type("n")
    assert all(user.row(name).score for name in user.order())
    assert (user.screen.whose_turn.text(), user.screen.title().partition(",")[0]) == ("Ana's turn", "Watcher fight")


def test_a_slash_in_the_add_box_and_a_slip_in_a_name_do_no_harm(user):
    user.press("Ctrl+N")
    user.type("/2 stridrs\n")
    assert user.order() == ["Strider 1", "Strider 2"]


def test_a_restart_on_a_players_turn_selects_the_enemy_last_struck(user, launch):
    user.start("5e", "Ana 9 hp init 40", "2 watchers")
    user.type("n")
    user.select("Watcher 2")
    user.type("3\n")
    user.quit()
    assert launch().fight.shown.name == "Watcher 2"


def test_death_saves_wait_one_a_turn_and_go_with_healing(user):
    user.start("5e", "Teb 10 hp")
    user.type("10\nnn")
    user.press("Shift+N", "N")
    assert len(user.fight.state.prompts) == 2
    user.type("+3\n")
    assert user.fight.state.prompts == ()


def test_a_condition_is_ended_from_the_keyboard(user):
    user.start("5e", "Ana")
    for condition in ("pro", "stu"):
        user.press("Ctrl+J")
        user.type(f"{condition}\n")
    user.press("Ctrl+Shift+J")
    user.type("st\n")
    assert user.row("Ana").remarks == "prone"


def test_moving_on_from_a_rolled_attack_says_so(user):
    user.start("cypher", "Mira 9/9/9", "Raider level 3")
    user.press("Ctrl+R")
    user.type("\nn")
    assert user.notices() == ["Raider's Attack was rolled and not applied."]
    assert user.turn()[0] == 1


@pytest.mark.parametrize(
    ("system", "entry", "by_hand", "first", "second"),
    [
        ("cypher", "Kay 10/12/9 armor 1", {"armor": 3, "full_pools": {"might": 20}}, 31 - 7, 41 - 5),
        ("ep2", "Kay 40 dur av 6/4", {"durability": 50, "armor_value": (6, 7)}, 40 - 4, 50 - 1),
    ],
)
def test_armor_is_typed_set_by_hand_and_saved_with_the_party(user, system, entry, by_hand, first, second):
    user.start(system, entry)
    user.type("8\n")
    assert user.health("Kay") == first
    user.fight.do(Edit("Kay", **by_hand))
    user.command("save the party")
    user.start(system)
    user.command("add the saved party")
    user.type("8\n")
    assert user.health("Kay") == second
    labels = [each.accessibleName() for each in user.screen.side.show_page("Edit").inputs]
    assert {"Armor", "Full Might"} <= set(labels) or {"Durability", "Kinetic AV"} <= set(labels)


def spoken(face):
    """All that a screen reader or a tooltip could say of a widget and what is in it."""
    said = [face.text(kind) for kind in (QAccessible.Text.Name, QAccessible.Text.Description, QAccessible.Text.Value)]
    said.append(face.object().toolTip() if hasattr(face.object(), "toolTip") else "")
    return "\n".join(said + [spoken(child) for at in range(face.childCount()) if (child := face.child(at))])


class TestPlayerWindow:
    @pytest.fixture
    def players(self, user):
        user.start(
            "5e", "stalker hidden init 20", "Teb 24 hp init 15", "scrapper init 10", "sawtooth in round 9 init 1"
        )
        user.fight.do(Edit("Scrapper", notes="SECRET"))
        user.select("Scrapper")
        user.press("F8")
        user.activate()
        return user.screen.players

    def all_it_holds(self, players):
        scene = [item.toolTip() for item in players.diagram.scene().items()]
        return "\n".join(
            [
                spoken(QAccessible.queryAccessibleInterface(players)),
                *scene,
                repr(players.order.rows),
                repr(players.diagram.subject),
            ]
        )

    def test_nothing_hidden_reaches_it(self, user, players):
        user.type("r3\n")
        user.select("Stalker")
        held = self.all_it_holds(players)
        assert "Scrapper" in held and "scratched" in held
        for secret in ("Stalker", "Sawtooth", "Radar", "Power Cell", "SECRET", "38", "44"):
            assert secret not in held

    def test_parts_are_revealed_one_by_one_or_all_at_once(self, user, players):
        user.type("r")
        user.press("Ctrl+Shift+V")
        assert "Radar" in self.all_it_holds(players) and "Power Cell" not in self.all_it_holds(players)
        user.type("b")
        user.press("Ctrl+Shift+V")
        assert "Power Cell" in self.all_it_holds(players)

    def test_a_hidden_turn_changes_nothing_even_at_the_top_of_a_round(self, user, players):
        user.type("nnn")
        before = players.grab().toImage(), self.all_it_holds(players)
        user.type("n")
        assert user.turn() == (2, "Stalker")
        assert (players.grab().toImage(), self.all_it_holds(players)) == before


class TestFiveRounds:
    def play(self, user, player_keys):
        """By keyboard alone: enemies roll their first action at whoever is offered, and players' damage is typed."""
        user.press("Ctrl+Shift+I")
        user.type("n")
        attacks = 0
        while user.turn()[0] <= 5:
            actor = user.who(user.turn()[1])
            if actor.figures.player:
                user.type(player_keys)
            else:
                user.press("Ctrl+R")
                user.type("\n\n")
                attacks += user.fight.history.to_undo.label.startswith(f"{actor.name} uses")
            while user.fight.state.prompts:
                user.press("Ctrl+Shift+R", "Return")
            user.press("Esc")
            user.type("n")
        assert attacks >= 5

    def test_5e(self, user):
        user.start("5e", "Teb 900 hp ac 12", "2 scrappers")
        self.play(user, "r2 pi\n")
        assert user.health("Scrapper 1") + user.health("Scrapper 2") == 88 - 5 * 4

    def test_cypher(self, user):
        user.start("cypher", "Mira 3/12/9", "scrapper")
        self.play(user, "1\n")
        assert user.health("Scrapper") == 5
        events = [event for step in user.fight.history.steps for event in step.events]
        failed_defenses = sum(isinstance(event, AttackRolled) and event.lands for event in events)
        assert sum(isinstance(event, DamageTaken) and event.player for event in events) == failed_defenses

    def test_eclipse_phase(self, user):
        user.start("ep2", "Ada 900 dur", "breach team")
        self.play(user, "2 en ap\n")
        assert queries.status(user.who("Breach Team")) == "active"
