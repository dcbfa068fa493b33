"""From a file to a fight and out again, as a new user would go."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from skyline_desktop.cli.main import main
from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, morph_of, wounds_of
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.ui.exporting.dialog import ExportDialog
from tests.editor.author import Author


@pytest.fixture(params=["Skyline's own file", "a file that we wrote"])
def scrapper_yaml(request, tmp_path):
    if request.param == "Skyline's own file":
        return request.getfixturevalue("samples") / "skyline" / "machine" / "scrapper.machine.yaml"
    assert main(["convert", "scrapper", "--to", "skyline", "-o", str(tmp_path / "scrapper.machine.yaml")]) == 0
    return tmp_path / "scrapper.machine.yaml"


def test_import_edit_fight_reopen_and_export(user, launch, qtbot, scrapper_yaml, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(scrapper_yaml)], ""))
    user.press("Ctrl+Shift+O")
    qtbot.waitUntil(lambda: user.screen.title() == "Scrapper", timeout=20_000)
    user.activate()
    Author(user.screen).fill("components.2.health_percent", "75")
    user.press("Ctrl+S")
    assert json.loads(user.screen.path().read_bytes())["components"][2]["health_percent"] == 75

    user.click(user.screen.fight_button)
    assert [part.hp for part in user.who("Scrapper").parts] == [11, 33]
    unharmed = user.screen.diagram.grab().toImage()
    user.aim("Power Cell")
    user.type("4 lightning\t8\n")
    assert "4 lightning × 3 = 12, capped at 11" in user.preview() and "Power Cell explodes" in user.preview()
    assert [part.hp for part in user.who("Scrapper").parts] == [0, 17]
    assert user.screen.diagram.grab().toImage() != unharmed
    lost = [each.title for each in choices_of(user.fight.state, user.who("Scrapper")) if each.lost]
    assert lost == ["Laser Burst", "Laser Lead Up", "Laser Sweep"]
    exploded = user.fight.state
    user.press("Ctrl+Z")
    undone = user.fight.state
    assert user.health("Scrapper") == 44

    user.quit()
    again = launch()
    assert again.fight.state == undone
    again.press("Ctrl+Shift+Z")
    assert again.fight.state == exploded

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "scrapper.md"), ""))
    again.press("Ctrl+E")
    dialog = again.window.findChild(ExportDialog)
    (markdown,) = dialog.formats.findItems("Markdown", Qt.MatchFlag.MatchStartsWith)
    again.click(dialog.formats.viewport(), dialog.formats.visualItemRect(markdown).center())
    again.click(dialog.save_button)
    qtbot.waitUntil((tmp_path / "scrapper.md").exists)
    radar = next(
        line for line in (tmp_path / "scrapper.md").read_text(encoding="utf-8").splitlines() if "*Radar." in line
    )
    assert "33" in radar
    dialog.close()


def test_build_a_flexbot_damage_it_and_detach_a_module(user):
    user.command("new flexbot")
    author = Author(user.screen)
    author.type("Quintet")
    author.turn("Modules")
    for module in ("Rogue", "Rogue", "Wizard", "Crafter", "Crafter"):
        author.click(module)
    author.turn("Egos")
    author.add("egos")
    author.type("Pilot\n")
    user.activate()
    user.press("Ctrl+S")
    user.click(user.screen.fight_button)
    assert user.fight.state.system == "ep2"

    user.type("44\n")
    assert [module.damage for module in user.who("Quintet").modules] == [8] * 5
    user.aim("Wizard 1")
    user.click(user.screen.entry.part_action)
    user.click(user.screen.entry.apply)
    wizard, rest = user.who("Wizard 1"), user.who("Quintet")
    assert (damage_of(wizard), wounds_of(wizard), queries.status(wizard)) == (8, 2, "dormant")
    assert (damage_of(rest), morph_of(rest).durability, queries.status(rest)) == (32, 80, "active")
