from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.editor.author import LEFT


def test_the_stat_block_follows_edits_system_and_variant(edit, scrapper, qtbot):
    author = edit(scrapper)
    sheet = author.screen.preview.sheet
    author.fill("dnd5e.armor_class", "17")
    qtbot.waitUntil(lambda: "Armor Class 17" in sheet.toPlainText())
    author.turn("Cypher")
    assert "Health 10" in sheet.toPlainText()
    author.turn("Variants")
    author.click_cell("variants", 1, "Title")
    assert "Corrupted Scrapper" in sheet.toPlainText()
    assert "Health 15" in sheet.toPlainText()


def test_a_trial_shot_runs_the_rules_and_leaves_the_block_alone(edit, scrapper):
    author = edit(scrapper)
    author.turn("Components")
    author.click_cell("components", 2, "Title")
    trial = author.screen.preview.trial
    trial.entry.setFocus()
    author.type("6 pi")
    previewed = trial.log.toPlainText()
    assert "Radar" in previewed and "12" in previewed
    author.type("\n")
    assert trial.log.toPlainText() == previewed
    author.type("6 pi\n")
    assert "destroyed" in trial.log.toPlainText()
    author.type("6 zz")
    assert "No damage type" in trial.log.toPlainText()
    assert author.document == scrapper


def test_a_trial_shot_at_an_empty_draft_says_why_not(edit):
    for kind in ("machine", "flexbot", "creature"):
        author = edit(kind)
        author.turn("Diagram")
        author.screen.preview.trial.entry.setFocus()
        author.type("5\n")
        assert author.screen.preview.trial.log.toPlainText()


def test_dragging_a_component_places_it_and_selects_its_row(edit, scrapper):
    author = edit(scrapper)
    author.turn("Diagram")
    diagram = author.screen.preview.trial.diagram
    start = diagram.part_rect("Radar", "marker").center()
    QTest.mousePress(diagram.viewport(), LEFT, pos=start)
    QTest.mouseMove(diagram.viewport(), start + QPoint(60, 40))
    QTest.mouseRelease(diagram.viewport(), LEFT, pos=start + QPoint(60, 40))
    assert set(author.value("components.2.position")) == {"x", "y"}
    assert author.table("components").view.selected_rows() == [2]
    author.turn("Look")
    author.click("Put them all back")
    assert author.document == scrapper


def test_plan_and_picture(edit, tmp_path, monkeypatch, workspace):
    author = edit("machine")
    author.turn("Look")
    author.click("Bird")
    picture = tmp_path / "own.png"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(picture), ""))
    picture.write_text("no picture")
    author.click("Choose a picture…")
    assert "is not a PNG" in workspace.told[-1]
    image = QImage(40, 30, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(picture))
    author.click("Choose a picture…")
    assert author.value("diagram.picture.media_type") == "image/png"
    author.click("Remove the picture")
    assert author.value("diagram") == {"plan": "bird"}


def test_the_odds_are_hosted_and_stop_with_the_editor(edit, scrapper):
    author = edit(scrapper)
    author.screen.offers()["odds"].run()
    odds = author.screen.preview.odds
    assert odds.isVisible()
    assert author.screen.release()
    assert not odds.busy


def test_requests_to_the_window(edit, workspace, qtbot):
    author = edit("creature")
    author.type("Wolf")
    with qtbot.waitSignal(workspace.fight_requested) as fight:
        author.click("Add to encounter")
    with qtbot.waitSignal(workspace.export_requested) as export:
        author.click("Export…")
    assert fight.args[:1] == export.args == [[{"kind": "creature", "format_version": 2, "title": "Wolf"}]]
    for offer, title in (("duplicate", "Wolf copy"), ("make_machine", "Wolf Machine")):
        with qtbot.waitSignal(workspace.edit_requested) as request:
            author.screen.offers()[offer].run()
        assert request.args[0]["title"] == title
