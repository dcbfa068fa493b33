"""The card, the chips of the turn order and fixing an old step, with clicks and keys."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip

from skyline_desktop.engine.model import commands as do
from skyline_desktop.storage.encounters.autosave import KeptEncounter


def thunderjaws_turn(user):
    user.start("5e", "thunderjaw", "Teb 146 hp ac 15", "watcher")
    user.fight.do(do.Initiative("Thunderjaw", 40), do.Initiative("Teb", 30), do.Initiative(), do.NextTurn())
    return user


def hover(widget, point):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    said = " ".join(QToolTip.text().split())
    QToolTip.hideText()
    return said


def open_step(user, words):
    page = user.screen.side.show_page("Log")
    user.settle()
    row = next(row for row, text in enumerate(page.view.texts()) if text.startswith(words))
    user.click(page.view.viewport(), page.view.visualRect(page.view.lines.index(row)).center())
    return page.form


def test_the_card_keeps_the_acting_enemy_and_a_click_uses_an_action(user):
    thunderjaws_turn(user)
    assert "90-foot cone" in hover(user.card().viewport(), user.spot("Laser Sweep", "Laser Sweep").rect.center())
    user.click_card("Bite Attack · reach", "Bite Attack")
    assert user.fight.shown.name == "Teb" and user.card().text().startswith("Thunderjaw")
    user.click_card("See Teb")
    assert user.card().text().startswith("Teb")
    user.type("\n")
    assert user.fight.history.to_undo.label == "Thunderjaw uses Bite Attack on Teb"
    assert user.card().text().startswith("Thunderjaw")


def test_pips_are_spent_and_regained_and_a_save_is_rolled(user):
    thunderjaws_turn(user).select("Teb")
    user.click_card("Legendary", "Spend Legendary")
    user.click_card("Redundant Minds", "Spend Redundant Minds")
    assert "Legendary 2 of 3 · Reaction 1 of 1 · Redundant Minds 1 of 2" in user.card().text()
    user.click_card("Legendary", "Regain Legendary")
    assert "Legendary 3 of 3" in user.card().text()
    user.click_card("Saves", "CON")
    user.type("15\n")
    save = user.fight.history.to_undo.events[-1]
    assert (save.target, save.ability, save.bonus, save.against) == (user.who("Thunderjaw").id, "con", 11, 15)


def test_the_small_diagram_shows_only_while_the_middle_does_not(user):
    thunderjaws_turn(user).screen.stage.choose("diagram")
    assert "No part is lost" not in user.card().text()
    user.press("F7")
    assert "No part is lost" in user.card().text()


def test_the_whole_stat_block_is_a_click_away(user):
    thunderjaws_turn(user).click_card("Stat block")
    page = user.screen.side.page("Stats")
    assert page.sheet.isVisible() and "Challenge" in page.sheet.toPlainText()
    user.click(page.back)
    assert page.view.isVisible()


def test_the_card_is_worked_from_the_keyboard(user):
    thunderjaws_turn(user).card().setFocus()
    user.press("Down", "Space")
    assert "Legendary 2 of 3" in user.card().text()


def test_every_chip_shows_tells_its_meaning_and_ends_with_a_click(user):
    thunderjaws_turn(user)
    for title in ("prone", "frightened", "concentrating", "poisoned", "blinded"):
        user.fight.do(do.AddCondition("Teb", title, turn_of="Watcher"))
    user.settle()
    order = user.screen.order
    chips = {chip.title: rect for rect, chip in order.chip_rects(1)}
    assert len(chips) == 5 and all(order.visualRect(order.rows.index(1)).contains(each) for each in chips.values())
    assert hover(order.viewport(), chips["blinded"].center()).startswith(
        "Blinded until the end of Watcher's turn It can't see."
    )
    user.click(order.viewport(), chips["blinded"].center())
    assert [each.title for each in user.who("Teb").effects] == ["prone", "frightened", "concentrating", "poisoned"]
    assert user.fight.shown.name == "Thunderjaw"


def test_an_old_hit_is_changed_as_one_step_that_is_saved(user):
    user.start("5e", "Teb 40 hp")
    user.type("31\n9\n")
    form = open_step(user, "31 damage")
    user.type("\t\t13")
    assert form.consequences.texts()[:3] == ["Teb", "Health: 0 → 18", "Status: dying → active"]
    assert user.health("Teb") == 0
    user.type("\n")
    assert "13 damage to Teb (amended)" in user.screen.side.page("Log").view.texts()
    assert user.health("Teb") == 18
    user.type("1\n")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.health("Teb") == 0
    user.press("Ctrl+Shift+Z")
    path, state = user.fight.kept.path, user.fight.state
    user.quit()
    kept = KeptEncounter.open(path)
    kept.close()
    assert (kept.history.state, list(kept.history.revisions())) == (state, [1, 2])


def test_a_step_is_struck_out_from_the_keyboard_and_no_key_reaches_the_fight(user):
    user.start("5e", "Teb 40 hp")
    user.type("5\n7\n")
    user.command("fix an old")
    user.press("Down", "Down", "Return")
    user.type("n3")
    user.press("Space", "Return")
    assert (user.health("Teb"), user.fight.state.clock.round) == (33, 0)
    assert "5 damage to Teb (struck out)" in user.screen.side.page("Log").view.texts()


def test_the_form_goes_with_escape_or_with_its_step(user):
    user.start("5e", "Teb 40 hp")
    user.type("5\n")
    page = user.screen.side.page("Log")
    open_step(user, "5 damage")
    user.press("Space", "Esc")
    assert (page.form, user.health("Teb")) == (None, 35)
    open_step(user, "5 damage")
    user.press("Ctrl+Z")
    assert page.form is None


def test_the_export_button_writes_the_players_log(user, tmp_path, monkeypatch):
    user.start("5e", "Teb 40 hp", "hidden stalker")
    asked = []
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *given: (asked.append(given[2]) or str(tmp_path / "log.md"), "")
    )
    page = user.screen.side.show_page("Log")
    user.click(page.exporter, QPoint(6, page.exporter.height() // 2))
    assert "Stalker" not in (tmp_path / "log.md").read_text("utf-8") + asked[0]
    page.exporter.menu().actions()[1].trigger()
    assert "Stalker" in (tmp_path / "log.md").read_text("utf-8")


def test_every_tab_of_the_side_panel_fits(user):
    bar = user.start("5e", "watcher").screen.side.bar
    assert bar.sizeHint().width() <= bar.width()


def test_average_damage_is_an_option_that_others_leave_alone(user, qapp):
    user.start("5e", "watcher")
    user.click(user.screen.header().options)
    for name in ("average_damage", "emp"):
        box = qapp.activePopupWidget().options.boxes[name]
        user.click(box, QPoint(8, box.height() // 2))
    user.press("Esc")
    assert user.fight.state.options.average_damage and user.fight.state.options.emp
