"""The character sheet takes what a GM types as a fight's entry does."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from skyline_desktop.engine.model import commands as do
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.sheet import layout_of, text_at, with_text
from tests.campaigns import gm
from tests.campaigns.table import Table, character

BOW = [{"title": "Bow"}]


def open_sheet(user, system, member):
    gm.start_campaign(user, system, "Test", member)
    user.click(user.screen.party.cards[0].sheet)
    return user.screen.party.sheet


def body(user):
    return user.screen.opened.campaign.members[0].bodies[0]


def typed(system, label, text):
    """The character, and what the field then shows."""
    table = Table(system, character("Kay", actions=BOW))
    kay = table.play("one")["Kay"]
    layout = layout_of(kay)
    columns = [each._replace(path=("actions", 0, *each.path)) for each in layout.attacks.columns]
    field = next(each for each in (*columns, *layout.groups[1][1]) if each.label == label)
    kay = table.play("one", do.Refit("Kay", with_text(kay, field, text)))["Kay"]
    return text_at(kay, kay.template.document, field.path)


@pytest.mark.parametrize(
    ("system", "label", "text", "shown"),
    [
        ("cypher", "Type", "pierc", "piercing"),
        ("cypher", "Type", "Shock", "shock"),
        ("cypher", "Type", "int", "intellect"),
        ("cypher", "Type", "sonic", "sonic"),
        ("cypher", "Range", "very", "very long"),
        ("5e", "Type", "blud", "bludgeoning"),
        ("5e", "Resists", "fi, shock", "fire, lightning"),
    ],
)
def test_first_letters_are_completed_in_the_games_words(system, label, text, shown):
    assert typed(system, label, text) == shown


@pytest.mark.parametrize(
    ("label", "text", "why"),
    [("Type", "peircing", "Did you mean piercing"), ("Range", "far", "can be immediate, short, long or very long")],
)
def test_a_refusal_says_what_would_do(label, text, why):
    with pytest.raises(SkylineError, match=why):
        typed("cypher", label, text)


def test_clearing_a_refused_field_adds_no_attack(user):
    sheet = open_sheet(user, "cypher", "Kay 10/12/9 tier 2")
    gm.fill(user, sheet, Range="far")
    assert sheet.problem.text()
    gm.fill(user, sheet, Range="")
    assert (body(user).figures.actions, sheet.problem.text()) == ((), "")
    assert sheet.inputs["cypher", "effort"].placeholderText() == "2"


def test_the_sheet_asks_for_the_keyboard(user, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "skyline_desktop.ui.campaigns.sheet.CharacterSheet.activateWindow", lambda each: asked.append(each)
    )
    sheet = open_sheet(user, "5e", "Teb 40 hp")
    user.settle()
    assert asked == [sheet]


def test_a_weapon_comes_whole_from_the_catalogue(user):
    def weapons():
        return [(each["title"], each.get("ammo")) for each in body(user).template.document["ep2"]["weapons"]]

    sheet = open_sheet(user, "ep2", "Kay 40 dur")
    user.click(sheet.inputs["ep2", "weapons", 0, "title"])
    user.type("shredder")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Tab)
    assert weapons() == [("Shredder", 100)]
    assert sheet.inputs["ep2", "weapons", 0, "firing_modes"].text() == "SA/BF/FA"
    gm.fill(user, sheet, Ammo=50, Attack="Old Faithful")
    assert weapons() == [("Old Faithful", 50)]

    user.click(sheet.inputs["ep2", "weapons", 1, "title"])
    user.type("vibro")
    popup = QApplication.activePopupWidget()
    QTest.keyClick(popup, Qt.Key.Key_Down)
    QTest.keyClick(popup, Qt.Key.Key_Return)
    assert weapons() == [("Old Faithful", 50), ("Vibroblade", None)]
