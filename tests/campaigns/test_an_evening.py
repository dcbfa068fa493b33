"""Campaigns in the real window."""

import shutil

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QFileDialog

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.public import public_view
from skyline_desktop.formats.fights.log import log_markdown
from tests.campaigns import gm
from tests.maps.pictures import png


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "ford 40x30.png"
    path.write_bytes(png(400, 300))
    return path


@pytest.fixture
def prepared(user, picture):
    """Tuesday: a party, and two fights with maps."""
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp ac 15 level 4", "Vala 30 hp ac 13 level 4")
    for title, foe in (("Ambush", "2 scrappers"), ("The den", "sawtooth")):
        screen = gm.prepare(user, title, foe)
        screen.map.open_picture(picture)
        screen.map.place_everyone()
        user.activate()
    return user


def hurt(user, name, points):
    user.select(name)
    user.type(f"{points}\n")


def win_the_ambush(user):
    gm.open_fight(user, "Ambush")
    user.select("Teb")
    user.type("n")
    for name, points in (("Teb", 25), ("Vala", 4), ("Scrapper 1", 99), ("Scrapper 2", 99)):
        hurt(user, name, points)
    user.select("Vala")
    user.press("Ctrl+J")
    user.type("poisoned\n")
    user.press("Ctrl+L")


def test_two_fights_with_a_rest_between(prepared, launch):
    user = prepared
    place = user.who("Teb").at
    user.quit()
    user = launch()
    win_the_ambush(user)
    each = user.who("Scrapper 1").figures.xp
    salvaged = [event.items for event in user.fight.history.to_undo.events]
    assert gm.health(user) == {"Teb": 15, "Vala": 26}

    user.click(user.screen.course.rests["short"])
    gm.roll(user, "Teb", "5 3")
    gm.roll(user, "Vala", "0")
    assert [row.title for row in user.screen.course.entries.rows] == ["Ambush", "Short rest", "The den"]
    assert (gm.cards(user)["Teb"].rests, gm.cards(user)["Vala"].troubles) == ("Hit Dice: 2 of 4 left", "poisoned")

    gm.open_fight(user, "The den")
    assert (user.health("Teb"), user.health("Vala")) == (23, 26)
    assert [effect.title for effect in user.who("Vala").effects] == ["poisoned"]
    assert place and user.who("Teb").at == place and user.fight.state.map.picture
    hurt(user, "Teb", 3)
    assert gm.health(user) == {"Teb": 20, "Vala": 26}
    ledger = gm.ledger(user)
    assert ledger.pop("XP") == {"In all": f"{2 * each:,}", "Teb": f"{each:,}", "Vala": f"{each:,}"}
    found = {title: sum(items.get(title, 0) for items in salvaged) for items in salvaged for title in items}
    assert found and {title: int(row["In all"]) for title, row in ledger.items()} == found


def test_a_copy_an_undo_and_a_replay_neither_pay_nor_hurt_twice(prepared):
    user = prepared
    win_the_ambush(user)
    once = gm.health(user), gm.ledger(user)["XP"]
    gm.open_fight(user, "Ambush")
    user.command("run as a copy")
    hurt(user, "Teb", 9)
    assert (gm.health(user), gm.ledger(user)["XP"]) == once

    gm.open_fight(user, "Ambush")
    user.press("Ctrl+Z")
    assert gm.ledger(user) == {}
    gm.open_fight(user, "Ambush")
    user.command("reset to")
    assert gm.health(user) == {"Teb": 40, "Vala": 30}
    win_the_ambush(user)
    assert (gm.health(user), gm.ledger(user)["XP"]) == once


def test_a_fight_that_is_saved_elsewhere_keeps_its_place(prepared, tmp_path):
    user = prepared
    gm.open_fight(user, "Ambush")
    user.fight.kept.save_as(tmp_path / "moved.encounter")
    user.screen.changed.emit()
    hurt(user, "Teb", 7)
    assert gm.health(user)["Teb"] == 33


def test_the_sheet_changes_a_character_in_a_fight_and_in_the_campaign(prepared):
    user = prepared
    gm.open_fight(user, "Ambush")
    hurt(user, "Teb", 10)
    user.press("Shift+F2")
    sheet = user.screen.party.sheet
    assert not sheet.isModal()
    gm.fill(
        user, sheet, Hit_points=48, Resists="Fire, cold", DEX_save="+5", Attack="Spear", To_hit="+6", Damage="1d8+4"
    )
    gm.fill(user, sheet, AC="high")
    assert "AC can't be “high”" in sheet.problem.text()
    sheet.close()
    user.activate()
    figures = user.who("Teb").figures
    assert (user.health("Teb"), figures.saves["dex"], figures.body.multiplier("fire")) == (38, 5, (1, 2))
    assert [(each.title, each.to_hit, each.roll) for each in figures.actions] == [("Spear", 6, "attack")]
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.who("Teb").figures.actions == ()

    user.press("Ctrl+3")
    user.click(user.screen.party.cards[0].sheet)
    gm.fill(user, user.screen.party.sheet, Name="Teb the Tall", Hit_points=50, Notes="Owes Vala")
    user.screen.party.sheet.close()
    user.activate()
    gm.open_fight(user, "The den")
    teb = user.who("Teb the Tall")
    assert (teb.hp, teb.max_hp, teb.notes, teb.figures.saves["dex"]) == (40, 50, "Owes Vala", 5)
    assert "Teb" not in user.order()


def test_a_fight_that_was_skipped_comes_after_the_one_played_first(prepared):
    user = prepared
    hurt(user, "Teb", 7)
    gm.open_fight(user, "Ambush")
    hurt(user, "Teb", 5)
    assert gm.health(user)["Teb"] == 28
    assert [(row.title, row.warning) for row in user.screen.course.entries.rows] == [("The den", ""), ("Ambush", "")]


def test_what_is_taken_out_retired_or_trashed_comes_back(prepared):
    def undo():
        dict(user.window.notices.strips()[-1].notice.choices)["Undo"]()

    def choose(words):
        menu = QApplication.activePopupWidget()
        user.click(menu, menu.actionGeometry(next(each for each in menu.actions() if words in each.text())).center())
        user.activate()

    user = prepared
    win_the_ambush(user)
    gm.cards(user)
    gm.enter(user, user.screen.ledger.box, "a bow")
    user.screen.ledger.table.setCurrentItem(user.screen.ledger.table.topLevelItem(1))
    user.screen.ledger.table.setFocus()
    user.press("Return")
    choose("Vala")
    assert gm.ledger(user)["A bow"] == {"In all": "1", "Vala": "1"}
    earned = gm.ledger(user)

    user.screen.course.entries.setCurrentRow(0)
    user.press("Del")
    assert gm.health(user) == {"Teb": 40, "Vala": 30}
    undo()
    user.click(user.screen.party.cards[1].more)
    choose("Retire")
    assert (gm.health(user), gm.ledger(user)) == ({"Teb": 15}, earned)
    gm.open_fight(user, "The den")
    assert user.order() == ["Teb", "Sawtooth"]

    user.press("Ctrl+3")
    user.command("move to trash")
    assert user.screen.starters["5e"].isVisible()
    undo()
    assert gm.ledger(user) == earned


def test_care_and_awards_between_fights(prepared):
    user = prepared
    win_the_ambush(user)
    user.press("Ctrl+3")
    gm.enter(user, user.screen.party.cards[0].care, "7")
    gm.enter(user, user.screen.party.cards[1].care, "pois")
    gm.enter(user, user.screen.ledger.box, "1,001 gold, a bow")
    assert (gm.health(user)["Teb"], gm.cards(user)["Vala"].troubles) == (22, "")
    assert gm.ledger(user)["Gold"] == {"In all": "1,001", "Teb": "500", "Vala": "500", "Left over": "1"}


def test_notes_and_a_wave_stay_from_the_players(user):
    user.start("5e", "Teb 40 hp", "strider")
    user.press("F4")
    user.type("Mist on the water.\tThe secret is a trap.")
    page = user.screen.side.page("Notes")
    page.trigger.setCurrentIndex(page.trigger.findData("down"))
    gm.enter(user, page.box, "2 snapmaws")
    state = user.fight.state
    assert (state.read_aloud, state.notes) == ("Mist on the water.", "The secret is a trap.")
    for told in (log_markdown("Fight", user.fight.history), repr(public_view(state))):
        assert "secret" not in told and "Snapmaw" not in told
    user.select("Strider")
    user.type("999\n")
    assert {"Snapmaw 1", "Snapmaw 2"} < set(user.order())


def test_an_encounter_prints_as_it_stands(prepared, tmp_path, monkeypatch):
    user = prepared
    hurt(user, "Teb", 7)
    user.fight.do(do.SetNotes("It <b>sleeps</b>.", "Bones crunch."), do.AddWave(name="Rat", hp=2, count=3, arrives=4))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "den.pdf"), ""))
    user.command("sheet to print")
    pages = PdfReader(tmp_path / "den.pdf").pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for words in (
        "The den",
        "It <b>sleeps</b>.",
        "Bones crunch.",
        "3 × Rat, in round 4",
        "1. Teb 33 of 40",
        "3. Sawtooth",
    ):
        assert words in text
    assert all(part.title in text for part in user.who("Sawtooth").figures.parts)
    assert len(pages[0].images) == 1


def test_a_campaign_opens_on_another_computer(launch, home, library, picture, tmp_path, monkeypatch, qtbot):
    (library / "bog.creature.json").write_text('{"kind": "creature", "title": "Bogling", "dnd5e": {"hit_points": 9}}')
    user = launch()
    qtbot.waitUntil(lambda: any(each.title == "Bogling" for each in user.window.workspace.library.entries))
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp")
    gm.prepare(user, "Ambush", "bogling").map.open_picture(picture)
    user.activate()
    hurt(user, "Teb", 6)
    user.press("Ctrl+3")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "ford"), ""))
    user.press("Ctrl+E")
    user.quit()
    shutil.rmtree(home)
    picture.unlink()

    user = launch(tmp_path / "ford.campaign")
    assert gm.health(user) == {"Teb": 34}
    assert [path.name for path in library.iterdir()] == ["bogling.creature.json"]
    gm.open_fight(user, "Ambush")
    assert user.fight.state.map.picture and user.health("Bogling") == 9
