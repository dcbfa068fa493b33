"""Menus, help, the shelf of encounters, and small screens."""

from collections import Counter

import pytest
from markdown_it import MarkdownIt
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QLineEdit

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.model.commands import Add
from skyline_desktop.ui.exporting.dialog import ExportDialog
from skyline_desktop.ui.help.about import About
from skyline_desktop.ui.help.manual import Manual, pages
from skyline_desktop.ui.help.palette import ShortcutSheet
from skyline_desktop.ui.shell.actions import ACTIONS
from skyline_desktop.ui.shell.menus import key_sequences


def test_no_two_actions_share_a_key(qapp):
    keys = Counter(each.toString() for spec in ACTIONS.values() for each in key_sequences(spec))
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_every_action_is_offered_somewhere(user):
    offered = set()
    user.start("ep2", "duct scout")
    user.type("n15\n")
    offered |= user.window.offers().keys()
    user.add("scrapper")
    offered |= user.window.offers().keys()
    for chord in ("Ctrl+1", "Ctrl+Shift+N"):
        user.press(chord)
        offered |= user.window.offers().keys()
    assert offered == ACTIONS.keys()


def test_help_opens_offline(user):
    user.press("F1")
    manual = user.window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Running a fight")
    for position, page in enumerate(pages()):
        manual.contents.setCurrentRow(position)
        assert manual.page.toPlainText().startswith(page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# "))
    manual.page.anchorClicked.emit(QUrl("rules.md#flexbots"))
    assert pages()[manual.contents.currentRow()].name == "rules.md"
    manual.close()
    user.activate()
    user.press("Ctrl+/")
    assert (
        user.window.findChild(ShortcutSheet).sheet.findItems("Next turn", Qt.MatchFlag.MatchRecursive)[0].text(1) == "N"
    )
    user.activate()
    user.command("about")
    licences = user.window.findChild(About).licences.toPlainText()
    assert all(word in licences for word in ("MIT", "BY-NC-SA", "LGPL", "Rick Osborne", "Posthuman"))


@pytest.mark.parametrize("position", range(3))
def test_the_first_start_offers_samples_that_are_then_on_the_shelf(user, qtbot, position):
    user.click(user.screen.sample_buttons[position])
    title = user.screen.title()
    user.type("n")
    user.press("Ctrl+W", "Ctrl+2")
    qtbot.waitUntil(lambda: user.screen.saved.topLevelItem(0).text(0) == title)
    user.type("\n")
    assert (user.screen.title(), user.fight.state.clock.round) == (title, 1)


def test_export_is_reached_from_the_search_box(user):
    user.press("Ctrl+1")
    user.type("watcher")
    user.press("Ctrl+E")
    assert user.window.findChild(ExportDialog).close()


def test_a_dropped_file_opens_and_is_recent(user):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(bundled_path("watcher"))])
    user.window.dropEvent(
        QDropEvent(
            QPointF(9, 9), Qt.DropAction.CopyAction, carried, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
    )
    assert user.screen.title() == "Watcher"
    user.press("Ctrl+W")
    user.window.menus.recent.aboutToShow.emit()
    user.window.menus.recent.actions()[0].trigger()
    assert user.screen.title() == "Watcher"


def test_the_log_is_searched_and_exported_with_names_as_text(user, tmp_path, monkeypatch):
    user.start("5e", "scrapper")
    user.type("r2 fire\n3 cold\n")
    user.fight.do(Add(name="<b>*Teb*</b>", hp=9))
    user.press("Ctrl+F")
    user.type("RADAR")
    assert user.screen.side.page("Log").view.texts() == [
        "2 damage to Scrapper (Radar)",
        "Scrapper: Radar 2 fire × 2 = 4 (44 → 40).",
    ]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "log.md"), ""))
    user.command("export the gm's")
    page = MarkdownIt().render((tmp_path / "log.md").read_text(encoding="utf-8"))
    assert "Add &lt;b&gt;*Teb*&lt;/b&gt;" in page and "Radar 2 fire × 2 = 4" in page


def test_markup_in_a_name_stays_text(user):
    user.start("5e")
    name = "<img src=x>&amp;"
    user.fight.do(
        Add(block={"kind": "creature", "title": name, "dnd5e": {"hit_points": 9}, "actions": [{"title": name}]})
    )
    user.fight.rename(name)
    assert name in user.card().text()
    assert user.window.tabs.bar.tabText(3) == "<img src=x>&&amp;"
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in user.window.findChildren(QLabel) if each.text())
    assert all("<img" not in each.toolTip() for each in user.window.findChildren(QAbstractButton))


@pytest.mark.parametrize("size", [(1280, 720), (960, 490)], ids=["a small laptop", "1920×1080 at 200%"])
def test_every_control_is_within_the_window(launch, size):
    user = launch()
    # On a screen so small, the window's least size is what the screen has room for.
    user.window.setMinimumSize(*size)
    user.window.resize(*size)
    for show in (
        lambda: user.sample(1),
        lambda: user.sample(2),
        lambda: user.press("Ctrl+1"),
        lambda: user.press("Ctrl+Shift+N"),
    ):
        show()
        user.settle()
        assert user.window.size().toTuple() == size
    user.window.tabs.bar.setCurrentIndex(2)
    user.settle()
    for control in (*user.window.findChildren(QAbstractButton), *user.window.findChildren(QLineEdit)):
        if control.isVisible() and control.parent() is not user.window.tabs.bar:
            assert control.visibleRegion().boundingRect().size() == control.size(), control.accessibleName()
