"""Makes the pictures in docs/images again: ``python -m tests.screenshots``."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import DOCS, bundled_path
from skyline_desktop.engine.model import commands as do
from skyline_desktop.ui.theme import apply_theme
from tests.campaigns import gm
from tests.editor.author import Author
from tests.editor.serpent import build_serpent
from tests.window.driver import User


def save(widget, name):
    QTest.qWait(700)
    picture = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    picture.save(str(DOCS / "images" / f"{name}.png"), quality=0)


def seeded_sample(user, position, seed):
    history = user.sample(position).fight.history
    history.state = history.start = replace(history.start, seed=seed)
    user.press("Ctrl+Shift+I", "N")


def enemy_turn(user):
    user.window.resize(1280, 720)
    user.start("5e", "thunderjaw", "Teb 46 hp ac 15", "Mira 38 hp ac 12", "Sona 32 hp ac 14", "2 watchers")
    history = user.fight.history
    history.state = replace(history.state, seed=4)
    user.fight.do(do.Initiative("Thunderjaw", 21), do.Initiative(), do.NextTurn(), label="Start")
    user.fight.do(do.Hit("Thunderjaw", {"force": 30}, "Radar"), do.Spend("Thunderjaw", "legendary"))
    user.fight.do(do.AddCondition("Sona", "concentrating"), do.AddCondition("Watcher 1", "prone"))
    user.screen.stage.choose("diagram")
    user.fight.rename("The old king")
    user.click_card("Laser Sweep")
    save(user.window, "enemy-turn")
    user.press("Esc", "Ctrl+W")


def first_machine(user):
    user.window.resize(1280, 720)
    user.command("new machine")
    author = Author(user.screen)
    for stage in build_serpent(author):
        author.settle()
        if stage == "bite":
            author.click("Try it")
        if stage in ("parts", "bite", "phase", "apex"):
            save(user.window, f"first-machine-{stage}")
        if stage == "bite":
            author.click("Try it")


def valley(path):
    """A made-up map of 40 by 24 squares."""
    picture, chance = QImage(2000, 1200, QImage.Format.Format_RGB32), random.Random(3)
    picture.fill("#86a05f")
    river = QPainterPath(QPointF(560, -20))
    river.cubicTo(380, 420, 860, 700, 620, 1220)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(river, QPen(QColor("#cdbb8c"), 130))
        painter.strokePath(river, QPen(QColor("#5b94b5"), 90))
        painter.setPen(Qt.PenStyle.NoPen)
        for _ in range(150):
            x, y, radius = chance.uniform(0, 2000), chance.uniform(-330, 330) % 1200, chance.uniform(25, 60)
            painter.setBrush(QColor(chance.choice(("#3f6b3a", "#4c7a41", "#365f36"))))
            if abs(x - 580) > 150:
                painter.drawEllipse(QPointF(x, y), radius, radius)
    picture.save(str(path))
    return path


def on_a_map(user):
    user.window.resize(1280, 720)
    user.start("5e", "thunderjaw init 20", "2 watchers init 5", "stalker hidden init 3")
    user.add("Teb 46 hp ac 15 init 18", "Mira 38 hp ac 12 init 14", "Sona 32 hp ac 13 init 12")
    user.screen.stage.choose("map")
    user.screen.map.open_picture(valley(Path(os.environ["SKYLINE_HOME"]) / "Valley 40x24.png"))
    user.activate()
    spots = {"Thunderjaw": (110, 60), "Watcher 1": (125, 45), "Watcher 2": (100, 75), "Stalker": (132.5, 72.5)}
    spots |= {"Teb": (85, 60), "Mira": (70, 50), "Sona": (85, 80)}
    user.fight.do(*map(do.Place, spots, spots.values()), do.Edit("Thunderjaw", facing=180), do.NextTurn())
    user.fight.do(
        do.Reveal("Thunderjaw", "Radar"), do.Reveal("Thunderjaw", "Heart"), do.AddCondition("Watcher 1", "prone")
    )
    user.fight.do(do.Hit("Thunderjaw", {"force": 90}), do.Tear("Thunderjaw", "Left Disc Launcher"))
    user.screen.map.view.fit()
    user.fight.rename("The valley")
    user.fight.use(user.who("Thunderjaw").id, "Laser Sweep")
    save(user.window, "map")
    user.type("\n")
    user.press("F8")
    user.screen.players.resize(1280, 720)
    save(user.screen.players, "players")
    user.activate()
    user.press("Ctrl+W")


def cone_on_a_map(user):
    user.start("5e", "thunderjaw init 16", "2 watchers init 9", "stalker hidden init 3")
    user.add("Teb 52 hp ac 18 init 14", "Mira 38 hp ac 12 init 12", "Sona 18 hp ac 15 init 11", "Vala 43 hp init 7")
    user.fight.history.state = replace(user.fight.state, seed=4)
    user.screen.stage.choose("map")
    user.screen.map.open_picture(valley(Path(os.environ["SKYLINE_HOME"]) / "Valley 40x24.png"))
    user.activate()
    spots = {"Thunderjaw": (115, 60), "Watcher 1": (125, 40), "Watcher 2": (105, 80), "Stalker": (137.5, 72.5)}
    spots |= {"Teb": (90, 60), "Mira": (65, 45), "Sona": (70, 70), "Vala": (90, 85)}
    user.fight.do(*map(do.Place, spots, spots.values()), do.Edit("Thunderjaw", facing=180))
    user.fight.do(do.Hit("Thunderjaw", {"force": 70}), do.Tear("Thunderjaw", "Left Disc Launcher"))
    user.fight.do(do.AddCondition("Mira", "concentrating"), do.AddCondition("Watcher 1", "prone"))
    user.fight.rename("The river crossing")
    user.type("n")
    user.screen.map.view.fit()
    user.use("laser")
    user.type("9\t19\t12")
    save(user.window, "encounter")
    user.press("Esc", "Esc", "Ctrl+W")


def campaign(user):
    gm.start_campaign(
        user, "5e", "The Ford", "Teb 40 hp ac 15 level 4", "Vala 30 hp ac 13 level 4", "Mira 34 hp ac 17 level 4"
    )
    gm.prepare(user, "Ambush in the reeds", "2 scrappers")
    harm = {"Teb": 29, "Vala": 9, "Scrapper 1": 99, "Scrapper 2": 99}
    user.fight.do(*(do.Hit(name, {"slashing": points}) for name, points in harm.items()), do.RollLoot())
    user.fight.do(do.AddCondition("Vala", "poisoned"))
    gm.prepare(user, "The den", "sawtooth")
    user.fight.do(do.SetNotes("It sleeps until someone speaks.", "Bones crunch underfoot."))
    gm.prepare(user, "The old king", "thunderjaw")
    user.press("Ctrl+3")
    user.click(user.screen.course.rests["short"])
    user.screen.course.choose_next()
    save(user.window, "campaign")
    for title in ("Ambush in the reeds", "The den", "The old king"):
        gm.open_fight(user, title)
        user.press("Ctrl+W")


def area_action(user):
    party = (
        "Sona 32 hp ac 14 init 21",
        "Teb 46 hp ac 15 init 18",
        "Mira 14 hp ac 13 init 14",
        "Vala 43 hp ac 16 init 9",
    )
    user.start("5e", *party, "thunderjaw init 15", "2 watchers init 11")
    user.fight.history.state = replace(user.fight.state, seed=7)
    user.place(Thunderjaw=(0, 0), Teb=(15, 0), Mira=(55, -10), Sona=(70, 10), Vala=(15, 30))
    user.place(Watcher_1=(-5, 30), Watcher_2=(5, -25))
    user.fight.rename("The plain")
    user.select("Sona")
    user.press("Ctrl+J")
    user.type("conc\nnnn")
    user.use("laser")
    user.type("9")
    save(user.window, "area-action")
    user.press("Esc", "Esc", "Ctrl+W")


def main(app):
    user = User(size=(1440, 860))
    apply_theme(app, "dark")
    seeded_sample(user, 1, seed=4)
    while not user.who(user.turn()[1]).figures.player:
        user.type("n")
    user.select("Watcher")
    user.type("e7 pi\n")
    user.select("Scrapper 1")
    user.type("p4 lightning\t8")
    user.screen.entry.take_focus()
    save(user.window, "chain")
    user.press("Esc", "Ctrl+W")

    cone_on_a_map(user)
    campaign(user)

    apply_theme(app, "light")
    seeded_sample(user, 2, seed=4)
    user.select("Relay Spider")
    user.type("52 en\n")
    user.aim("Runner")
    user.aim("Roost", Qt.KeyboardModifier.ControlModifier)
    user.press("Ctrl+D")
    save(user.window, "flexbot")
    user.press("Esc", "Ctrl+W")

    on_a_map(user)
    area_action(user)
    user.window.resize(1440, 860)

    user.window.open_documents.open_file(bundled_path("thunderjaw"))
    author = Author(user.screen)
    author.settle()
    author.turn("Components")
    author.click_cell("components", 1, "Title")
    save(user.window, "editor")
    enemy_turn(user)
    first_machine(user)
    user.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYLINE_HOME"] = home
        main(QApplication([]))
        subprocess.run([sys.executable, "-m", "tests.drawing.contact_sheet"], check=True)
