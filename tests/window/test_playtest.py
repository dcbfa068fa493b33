import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from skyline_desktop.analysis.simulation import survey
from skyline_desktop.storage.encounters.reading import read_encounter


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    for name in ("USUAL_TRIALS", "PART_TRIALS", "_QUICK_TRIALS"):
        monkeypatch.setattr(survey, name, 12)
    monkeypatch.setattr("skyline_desktop.jobs.worker_count", lambda: 1)


def settled(qtbot, user):
    qtbot.waitUntil(lambda: not user.screen.verdict.tester.busy, timeout=30_000)
    return user.screen.verdict


def test_the_verdict_follows_what_is_added_and_leaves_when_play_starts(qtbot, user):
    user.start("5e")
    assert not settled(qtbot, user).isVisible()
    user.add("watcher")
    strip = settled(qtbot, user)
    assert (strip.isVisible(), strip.verdict, strip.lines) == (
        True,
        "Easy",
        ("4 at level 5 win 100%", "By the book: low, 100 XP"),
    )
    user.add("thunderjaw")
    assert settled(qtbot, user).verdict == "Hopeless"
    user.press("N")
    assert not (strip.isVisible() or strip.tester.busy)


def test_the_page_uses_the_fights_party_or_a_stock_one(qtbot, user):
    user.start("5e", "ravager", "Teb 24 hp")
    user.click(settled(qtbot, user))
    page = user.screen.side.page("Playtest")
    settled(qtbot, user)
    assert [row.title for row in page.fates.rows] == ["Teb", "Ravager"]
    assert "Aiming well" in [row.title for row in page.parts.rows]
    assert "Teb" in page.left_out.text()
    QTest.keyClick(page.party, Qt.Key.Key_Down)
    QTest.keyClick(page.size_box, Qt.Key.Key_Down)
    QTest.keyClick(page.level, Qt.Key.Key_Up)
    settled(qtbot, user)
    assert "a stock party of 3 at level 6" in page.budget.text()
    assert [row.title for row in page.fates.rows] == ["Fighter", "Archer", "Priest", "Ravager"]


def test_in_play_it_runs_only_when_asked(qtbot, user):
    user.start("cypher", "sawtooth")
    user.press("N", "Shift+F6")
    page = user.screen.side.page("Playtest")
    settled(qtbot, user)
    assert page.results.isEnabled()
    user.select("Sawtooth")
    user.type("5\n")
    assert (page.tester.busy, page.results.isEnabled(), page.again.isVisible()) == (False, False, True)
    user.click(page.again)
    settled(qtbot, user)
    assert (page.results.isEnabled(), page.again.isVisible()) == (True, False)


def test_the_worst_run_opens_as_a_fight_to_step_through(qtbot, user):
    user.start("5e", "2 ravager")
    prepared = user.fight
    user.press("Shift+F6")
    settled(qtbot, user)
    user.click(user.screen.side.page("Playtest").worst)
    assert user.screen.title().startswith("Worst run")
    assert user.turn()[0] == 1
    before = user.fight.history.cursor
    user.press("Ctrl+Shift+Z")
    kept = read_encounter(user.screen.path()).history
    assert (kept.cursor, len(kept.steps)) == (before + 1, len(user.fight.history.steps))
    assert len(prepared.state.combatants) == 2
