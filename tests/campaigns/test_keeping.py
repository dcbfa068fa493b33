"""Nothing that a GM makes or types in the Campaigns tab is lost, and a long campaign does not hold the window."""

import threading

from msgspec.structs import replace

from skyline_desktop.engine.model import commands as do
from skyline_desktop.play.campaigns.members import with_added
from skyline_desktop.play.campaigns.records import Campaign, FightEntry, RestEntry
from skyline_desktop.play.campaigns.undoing import reverted
from skyline_desktop.storage.campaigns import catalog
from skyline_desktop.storage.campaigns.files import change_campaign, create_campaign
from tests.campaigns import gm
from tests.campaigns.table import character


def open_sheet(user):
    user.click(user.screen.party.cards[0].sheet)
    return user.screen.party.sheet


def test_every_change_is_undone_and_redone(user):
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp")
    screen = user.screen
    gm.enter(user, screen.ledger.box, "5 gold")
    sheet = open_sheet(user)
    gm.fill(user, sheet, Attack="Spear", Hit_points=50)
    sheet.close()
    user.activate()
    dict(user.window.notices.strips()[-1].notice.choices)["Undo"]()
    assert gm.health(user) == {"Teb": 40}
    screen.course.entries.setFocus()
    user.press("Del")
    last = screen.opened.campaign
    assert gm.ledger(user) == {}
    user.press("Ctrl+Z", "Ctrl+Z")
    assert gm.ledger(user)["Gold"] and screen.opened.campaign.members[0].bodies[0].figures.actions == ()
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert screen.opened.campaign == Campaign("New campaign")
    for _ in range(5):
        screen.offers()["redo"].run()
    assert screen.opened.campaign == last


def test_an_undo_keeps_what_was_changed_elsewhere():
    fight, rest = FightEntry("a", "old"), RestEntry("b", "short")
    before, after = Campaign("", entries=(fight, rest)), Campaign("", entries=(rest, fight))
    moved = replace(fight, file="new")
    assert reverted(after.with_entry(moved), before, after).entries == (moved, rest)


def test_typed_text_survives_a_redraw_and_a_restart(user, launch):
    def boxes():
        screen = user.screen
        return screen.party.cards[0].care, screen.party.add_box, screen.course.new_box, screen.ledger.box

    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp ac 15")
    user.click(user.screen.course.rests["short"])
    for box in boxes():
        user.click(box)
        user.type("half")
    sheet = open_sheet(user)
    gm.fill(user, sheet, Hit_points=50, AC="high")
    sheet.close()
    user.activate()
    user.click(gm.rest_row(user, "Teb").box)
    user.type("5")
    user.quit()

    user = launch()
    user.press("Ctrl+3")
    assert [box.text() for box in boxes()] == ["half"] * 4
    assert list(user.screen.opened.campaign.entries[0].dice.values()) == [(5,)]
    assert "high" in [each.text() for each in open_sheet(user).inputs.values()]


def test_notes_and_a_half_typed_wave_survive_a_restart(user, launch):
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp")
    gm.prepare(user, "Ambush", "strider")
    user.press("F4")
    page = user.screen.side.page("Notes")
    for box, text in ((page.box, "2 snap"), (page.notes.viewport(), "A trap")):
        user.click(box)
        user.type(text)
    user.quit()

    user = launch()
    gm.open_fight(user, "Ambush")
    user.press("F4")
    assert (user.screen.side.page("Notes").box.text(), user.fight.state.notes) == ("2 snap", "A trap")


def test_a_long_campaign_is_read_beside_the_window(user, monkeypatch, qtbot):
    drive, read = threading.Event(), catalog.result_in
    monkeypatch.setattr(catalog, "result_in", lambda path: drive.wait(5) and read(path))
    create_campaign(Campaign("Long", entries=tuple(FightEntry(str(at), f"{at}.encounter") for at in range(9))))
    user.press("Ctrl+3")
    assert user.screen.waiting.isVisible() and not user.screen.offers()
    drive.set()
    qtbot.waitUntil(user.screen.course.isVisible)
    assert len(user.screen.course.entries.rows) == 9


def test_a_fight_of_a_long_campaign_is_shown_while_that_is_read(user, monkeypatch, qtbot):
    def slowly(path):
        threads.setdefault(path, threading.current_thread())
        return read(path)

    gm.start_campaign(user, "5e", "Long", "Teb 40 hp")
    path = user.screen.opened.path
    gm.prepare(user, "Last")
    tab = user.window.tabs.front
    user.press("Ctrl+2")
    earlier = tuple(FightEntry(str(at), f"{at}.encounter") for at in range(9))
    vala = character("Vala", dnd5e={"hit_points": 30})
    change_campaign(path, lambda old: with_added(replace(old, entries=(*earlier, *old.entries)), vala))
    threads, read = {}, catalog.result_in
    monkeypatch.setattr(catalog, "result_in", slowly)
    user.window.tabs.show_tab(tab)
    qtbot.waitUntil(lambda: "Vala" in user.order())
    assert len(threads) == 10 and threading.main_thread() not in threads.values()


def test_a_member_who_has_fought_goes_with_an_undo_and_comes_back_wounded(user):
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp")
    fight = gm.prepare(user, "Ambush", "strider").fight
    user.press("Ctrl+3")
    gm.enter(user, user.screen.party.add_box, "Vala 30 hp")
    gm.open_fight(user, "Ambush")
    fight.do(do.Hit("Vala", {"fire": 4}), do.Hit("Strider", {"slashing": 99}))
    user.press("Ctrl+L", "Ctrl+3")
    earned = gm.ledger(user)
    user.screen.opened.undo()
    assert gm.health(user) == {"Teb": 40}
    user.screen.opened.redo()
    assert (gm.health(user), gm.ledger(user)) == ({"Teb": 40, "Vala": 26}, earned)
