from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import bundled_path
from skyline_desktop.ui.editor.forms.verdict import Verdict
from tests.analysis.subjects import machine, part


def verdict_of(author, qtbot):
    author.settle()
    (verdict,) = [each for each in author.screen.findChildren(Verdict) if each.isVisible()]
    qtbot.waitUntil(lambda: not verdict.busy, timeout=30_000)
    return verdict


def test_what_it_plays_like_follows_the_figures(edit, qtbot):
    author = edit(bundled_path("ogre"))
    author.turn("5E")
    assert verdict_of(author, qtbot).headline.text() == "Plays like challenge 2, as stated"
    author.fill("dnd5e.challenge", "9")
    verdict = verdict_of(author, qtbot)
    assert verdict.headline.text() == "Plays like challenge 2, not the stated 9"
    assert "that are usual at challenge 9" in verdict.reason.text()


def test_a_part_that_ends_the_fight_is_flagged(edit, qtbot):
    author = edit(machine(part("<b>Tank", 2, "10d8"), hp=30))
    author.turn("5E")
    flags = verdict_of(author, qtbot).flags
    assert flags.isVisible()
    assert flags.textFormat() == Qt.TextFormat.PlainText
    assert "One ordinary hit on <b>Tank" in flags.text()


def test_scaling_is_previewed_and_is_one_step_of_undo(edit):
    author = edit(bundled_path("sawtooth"))
    before, shown = author.document, []

    def answer():
        dialog = QApplication.activeModalWidget()
        QTest.keyClicks(dialog.ratings, "12")
        shown.append(dialog.changes.text())
        QTest.mouseClick(dialog.scale_button, Qt.MouseButton.LeftButton)

    author.turn("5E")
    QTimer.singleShot(0, answer)
    author.click("Scale…")
    assert f"5E: challenge 5 → 12, hit points 138 → {author.value('dnd5e.hit_points')}" in shown[0]
    assert author.value("cypher.level") == 8
    assert author.document["credit"].startswith("Adapted from Sawtooth")
    author.screen.edited.undo()
    assert author.document == before


def test_a_block_with_an_error_is_not_scaled(edit, workspace):
    author = edit(machine(part("Tank", 2, "lots"), hp=30))
    author.turn("5E")
    author.click("Scale…")
    assert "It can't be scaled yet" in workspace.told[-1]


def test_the_credit_changes_with_the_figures_alone(edit):
    author = edit(bundled_path("sawtooth"))
    original = author.document["credit"]
    author.fill("title", "Old Fang")
    assert author.document["credit"] == original
    author.fill("dnd5e.armor_class", "19")
    assert author.document["credit"] != original
    author.fill("dnd5e.armor_class", "15")
    assert author.document["credit"] == original


def test_a_credit_that_the_author_wrote_is_left_alone(edit):
    author = edit(machine(credit="By Teb."))
    author.fill("dnd5e.armor_class", "19")
    assert author.document["credit"] == "By Teb."
