"""Seeded random keys and clicks in the Campaigns tab, with a few blows in its fights. ``monkey`` runs it."""

import random

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMenu

from skyline_desktop.storage.campaigns.files import read_campaign

_MEMBERS = {
    "5e": ("Teb 24 hp level 3 con +2", "Mira 30 hp", "wolf"),
    "cypher": ("Teb 10/12/9 edge 1/0/0", "Mira 9/9/14", "watcher"),
    "ep2": ("Kay 35 dur av 8/6 fray 50 vigor 2", "breach team", "duct scout"),
}
_TEXTS = (
    "8", "0", "4 5", "5 might 3 speed", "5 + 1 wound", "stable", "dead", "pro", "200 xp, 3 wire", "-1 wire", "<b>", "",
)  # fmt: skip
_BLOWS = ("9\n", "30\n", "Down", "N", "Ctrl+Z", "Ctrl+D")
_ASKS_FOR_A_FILE = ("Export", "Import", "Add an encounter that", "Move the campaign", "Edit the whole")


def _is_safe(text):
    """Nobody would answer a dialog."""
    return not text.startswith(_ASKS_FOR_A_FILE)


def _click_a_button(user, chance):
    buttons = [
        each
        for each in user.screen.findChildren(QAbstractButton)
        if each.isVisible() and each.window() is user.window and _is_safe(each.text() or each.accessibleName())
    ]
    user.click(chance.choice([each for each in buttons if not (hasattr(each, "menu") and each.menu())]))
    if isinstance(menu := QApplication.activePopupWidget(), QMenu):
        chance.choice([each for each in menu.actions() if _is_safe(each.text())]).trigger()
        menu.close()


def _fight_a_little(user, chance):
    user.press("Esc")
    for _ in range(6):
        blow = chance.choice(_BLOWS)
        (user.type if blow.endswith("\n") else user.press)(blow)
    user.press("Return", "Esc")


def act(user, chance, system):
    screen, kind = user.screen, chance.random()
    if len(screen.opened.campaign.active) < 3:
        user.click(screen.party.add_box)
        user.press("Ctrl+A")
        user.type(f"{chance.choice(_MEMBERS[system])}\n")
    elif kind < 0.4:
        user.click(chance.choice([each for each in screen.findChildren(QLineEdit) if each.isVisible()]))
        user.press("Ctrl+A")
        user.type(f"{chance.choice(_TEXTS)}\n")
    elif kind < 0.7:
        _click_a_button(user, chance)
    elif kind < 0.9:
        entries = screen.course.entries.viewport()
        user.click(entries, QPoint(20, chance.randrange(1, entries.height())))
    else:
        user.press(chance.choice(("Ctrl+Z", "Ctrl+Shift+Z")))
    screen.party.close_sheet()
    if QApplication.activeWindow() is not user.window:
        user.activate()
    if user.screen is not screen:
        _fight_a_little(user, chance)
        user.press("Ctrl+W", "Ctrl+3")


def run(user, actions, seed, system):
    """Gives the number of entries that the campaign ends with."""
    chance = random.Random(seed)
    user.press("Ctrl+3")
    user.screen.starters[system].click()
    user.settle()
    for _ in range(actions):
        act(user, chance, system)
    opened = user.screen.opened
    assert read_campaign(opened.path) == opened.campaign
    return len(opened.campaign.entries)
