"""Makes the pictures in docs/images again: ``python -m tests.screenshots``."""

import os
import subprocess
import sys
import tempfile

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import DOCS, bundled_path
from skyline_desktop.ui.theme import apply_theme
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
    save(user.window, "encounter")
    user.press("Esc", "Ctrl+W")

    apply_theme(app, "light")
    seeded_sample(user, 2, seed=4)
    user.select("Relay Spider")
    user.type("52 en\n")
    user.aim("Runner")
    user.aim("Roost", Qt.KeyboardModifier.ControlModifier)
    user.press("Ctrl+D")
    save(user.window, "flexbot")
    user.press("Esc", "Ctrl+W")

    user.window.open_documents.open_file(bundled_path("thunderjaw"))
    author = Author(user.screen)
    author.settle()
    author.turn("Components")
    author.click_cell("components", 1, "Title")
    save(user.window, "editor")
    first_machine(user)
    user.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYLINE_HOME"] = home
        main(QApplication([]))
        subprocess.run([sys.executable, "-m", "tests.drawing.contact_sheet"], check=True)
