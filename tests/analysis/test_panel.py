import threading

import pytest
from PySide6.QtCore import Qt

from skyline_desktop.engine.model.commands import Add, Hit
from skyline_desktop.ui.odds.panel import OddsPanel
from tests.analysis.subjects import archer, bundled, machine, part, played

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(qtbot):
    made = OddsPanel()
    qtbot.addWidget(made)
    made.resize(320, 330)
    made.show()
    yield made
    made.stop()


@pytest.fixture
def settled(qtbot, panel):
    return lambda: qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)


@pytest.fixture
def fight():
    return played(Add(block=bundled("scrapper"), at=(0, 0)), Add(block=archer(), at=(10, 0)))


def cells(panel, topic):
    section = panel.sections[topic]
    return {row.title: row.cells for row in section.table.rows} if section.isVisible() else None


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def tick(qtbot, panel):
    qtbot.keyClick(panel.on_diagram, Qt.Key.Key_Space)


def test_a_block_shows_aims_plans_and_hints(panel, settled):
    panel.show_block(bundled("scrapper"), "5e", None)
    settled()
    assert cells(panel, "aims")["Body"] == ("75%", "5.8", "0%")
    assert list(cells(panel, "plans")) == ["Body only", "Power Cell first", "Radar first"]
    assert panel.sections["hints"].summary.text() == "Nothing stands out."
    assert cells(panel, "chain") is None
    assert not panel.cancel_button.isVisible()


def test_typing_an_attack_and_a_mistake(qtbot, panel, settled):
    panel.show_block(bundled("scrapper"), "5e", None)
    settled()
    retype(qtbot, panel.chooser.damage, "what")
    settled()
    assert "amount first" in panel.message.text()
    assert cells(panel, "aims") is None
    retype(qtbot, panel.chooser.damage, "4 li")
    retype(qtbot, panel.chooser.bonus, "0")
    settled()
    assert cells(panel, "aims")["Body"] == ("50%", "2.0", "0%")
    panel.show_block(bundled("scrapper"), "cypher", None)
    settled()
    assert (panel.chooser.bonus.accessibleName(), panel.chooser.damage.text()) == ("Steps eased", "4 Piercing")


def test_a_fight_offers_the_partys_attacks_and_follows_the_shot(qtbot, panel, settled, fight):
    panel.show_fight(fight, 1, None)
    settled()
    assert panel.chooser.party.currentText() == "Mara: Bow"
    assert cells(panel, "aims")["Body"][0] == "85%"
    assert "Power Cell, which may miss" in panel.sections["chain"].note.text()
    panel.show_fight(fight, 1, Hit("Scrapper", {"lightning": 4}, "Power Cell", rolls=(5,)))
    settled()
    assert cells(panel, "chain")["Mara (player)"] == ("0%", "5.0")
    assert panel.sections["chain"].y() < panel.sections["aims"].y()
    qtbot.keyClick(panel.chooser.party, Qt.Key.Key_Down)
    settled()
    assert cells(panel, "aims")["Body"][0] == "75%"


def test_nothing_selected_and_a_refused_shot(panel, settled, fight):
    panel.show_fight(fight, None, None)
    settled()
    assert "Select a combatant" in panel.message.text()
    panel.show_fight(fight, 99, Hit("Scrapper", {"fire": 1}, "Wing"))
    settled()
    assert "no part called" in panel.sections["chain"].summary.text()


def test_a_draft_with_no_health_says_so_once(panel, settled):
    panel.show_block({"kind": "machine", "title": "<b>New</b>"}, "5e", None)
    settled()
    assert [topic for topic, section in panel.sections.items() if section.isVisible()] == ["aims"]
    assert "<b>New</b> has no health" in panel.sections["aims"].summary.text()


def test_a_hidden_panel_does_nothing_until_it_is_shown(panel, settled, fight):
    panel.hide()
    panel.show_fight(fight, 1, None)
    assert not panel.busy
    panel.show()
    settled()
    assert cells(panel, "plans")


def test_annotations_stay_current_while_hidden(qtbot, panel, settled, fight):
    told = []
    panel.annotations_changed.connect(told.append)
    panel.show_fight(fight, 1, None)
    settled()
    assert told == []
    tick(qtbot, panel)
    assert list(told[-1]) == ["", "Power Cell", "Radar"]
    assert told[-1][""].startswith("85% hit")
    plans = panel.sections["plans"].table.rows
    panel.hide()
    panel.show_fight(played(Hit("Scrapper", {"fire": 11}, "Radar"), state=fight), 1, None)
    settled()
    assert list(told[-1]) == ["", "Power Cell"]
    assert panel.sections["plans"].table.rows is plans
    panel.show()
    tick(qtbot, panel)
    assert told[-1] == {}


def start_long_trials(qtbot, panel):
    panel.show_block(bundled("siege-colossus"), "ep2", None)
    qtbot.waitUntil(panel.sections["aims"].isVisible, timeout=30_000)
    assert panel.progress.isVisible()


def test_cancel_holds_until_asked_again(qtbot, panel, settled):
    start_long_trials(qtbot, panel)
    qtbot.mouseClick(panel.cancel_button, LEFT)
    assert (panel.busy, panel.cancel_button.text()) == (False, "Run again")
    panel.show_block(bundled("siege-colossus"), "ep2", None)
    settled()
    assert panel.cancel_button.text() == "Run again"
    qtbot.mouseClick(panel.cancel_button, LEFT)
    assert panel.busy


def test_new_input_supersedes_the_trials(qtbot, panel, settled):
    start_long_trials(qtbot, panel)
    panel.show_block(bundled("scrapper"), "5e", None)
    settled()
    assert list(cells(panel, "plans")) == ["Body only", "Power Cell first", "Radar first"]


def test_hiding_halts_the_trials_and_no_thread_outlives_stop(qtbot, panel):
    before = set(threading.enumerate())
    start_long_trials(qtbot, panel)
    panel.hide()
    assert not panel.busy
    panel.show()
    qtbot.waitUntil(lambda: panel._runner.busy)
    assert set(threading.enumerate()) - before
    panel.stop()
    assert not set(threading.enumerate()) - before
    panel.show_block(bundled("scrapper"), "5e", None)
    assert not panel.busy


def test_a_change_of_wording_keeps_the_trials(panel, settled):
    scrapper = bundled("scrapper")
    panel.show_block(scrapper, "5e", None)
    settled()
    plans = panel.sections["plans"].table.rows
    panel.show_block(scrapper | {"description": "New words."}, "5e", None)
    settled()
    assert panel.sections["plans"].table.rows is plans


def test_long_names_do_not_widen_it(panel, settled):
    panel.show_block(
        machine(part("W" * 150, 5, multipliers={"all": 3}), part("<i>Fin", 5, difficulty="epic")), "5e", None
    )
    settled()
    assert not panel.grab().isNull()
    assert panel.width() == 320
    assert panel.scroll_area.widget().width() <= panel.scroll_area.viewport().width()
