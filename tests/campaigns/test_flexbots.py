"""A member that is a flexbot: it is a player's, changes its modules, and rejoins between fights."""

from skyline_desktop.engine import queries
from skyline_desktop.engine.model import commands as do
from skyline_desktop.play.campaigns.members import rewritten, updated
from skyline_desktop.play.campaigns.records import CareEntry
from skyline_desktop.play.campaigns.words import row_of
from skyline_desktop.statblocks.reading.documents import as_document, document_text
from tests.campaigns import gm
from tests.campaigns.table import Table


def zoe(*modules, guns=40):
    ego = {"name": "Zoe", "module": modules[0], "role": "control", "skills": {"guns": guns}}
    listed = [{"id": each, "catalogue": each} for each in modules]
    return as_document({"kind": "flexbot", "title": "Zoe", "modules": listed, "egos": [ego]}, "Zoe")


def damage(table):
    [bodies] = table.course.party.values()
    return {body.name: {each.title: each.damage for each in body.modules} for body in bodies}


def shoot(name, part, points):
    return do.Hit(name, {"kinetic": points}, part, ignores_armor=True)


def split_in_a_fight(user):
    user.window.workspace.library.add(zoe("wizard", "rogue"))
    gm.start_campaign(user, "ep2", "Dock", "zoe")
    gm.prepare(user, "Dock 9", "breach team")
    user.fight.do(do.NextTurn(), shoot("Zoe", "Rogue 1", 3), do.Detach("Zoe", ("Rogue 1",)))


def test_a_flexbot_in_the_party_is_a_players_character_whatever_happens_to_its_sheet():
    table = Table("ep2", do.Add(block=zoe("wizard", "rogue")))
    assert table.play("one")["Zoe"].figures.player
    fight = table.play("one", do.Refit("Zoe", zoe("wizard", "rogue", guns=60)), do.Detach("Zoe", ("Rogue 1",)))
    assert [each.figures.player for each in (*fight.values(), *table.play("two").values())] == [True] * 4


def test_a_new_stat_block_changes_the_modules_and_keeps_the_harm_and_the_split():
    table = Table("ep2", do.Add(block=zoe("wizard", "rogue", "fighter")))
    table.play("one", shoot("Zoe", "Wizard 1", 2))
    table.play("two", shoot("Zoe", "Rogue 1", 3), do.Detach("Zoe", ("Rogue 1",)))
    table.play("three")
    table.campaign = updated(table.course, table.campaign.members[0], zoe("wizard", "rogue", "cleric", guns=60))
    assert damage(table) == {"Zoe": {"Wizard 1": 2, "Cleric 1": 0}, "Rogue 1": {"Rogue 1": 3}}
    came = table.play("three")["Zoe"]
    assert (queries.part_titles(came), came.egos[0].skills["guns"]) == (["Wizard 1", "Cleric 1"], 60)


def test_an_ego_follows_the_new_stat_block_to_another_module():
    table = Table("ep2", do.Add(block=zoe("wizard", "rogue")))
    body = table.play("one", do.Refit("Zoe", zoe("cleric", "rogue")))["Zoe"]
    assert [body.modules[each.module].title for each in body.egos] == ["Cleric 1"]


def test_a_sheet_changed_after_rejoining_holds():
    table = Table("ep2", do.Add(block=zoe("wizard", "rogue")))
    table.play("one", shoot("Zoe", "Rogue 1", 3), do.Detach("Zoe", ("Rogue 1",)))
    member = table.campaign.members[0]
    table.campaign = table.campaign.with_entry(CareEntry("joined", member.id, 1, fate="attached"))
    table.campaign = rewritten(table.course, member, 0, zoe("wizard", "rogue", guns=70), None)
    assert damage(table) == {"Zoe": {"Wizard 1": 0, "Rogue 1": 3}}
    assert table.who("Zoe").egos[0].skills["guns"] == 70


def test_notes_on_a_module_that_detached_in_a_later_fight_hold():
    table = Table("ep2", do.Add(block=zoe("wizard", "rogue")))
    table.play("one", do.NextTurn())
    table.play("two", do.Detach("Zoe", ("Rogue 1",)))
    table.campaign = rewritten(table.course, table.campaign.members[0], 1, None, "In the vents")
    assert table.who("Rogue 1").notes == "In the vents"


def test_the_ego_in_control_stays_so_through_an_update():
    def crewed(*modules):
        block = zoe(*modules)
        return block | {"egos": [*block["egos"], {"name": "Max", "module": "rogue", "role": "privileged"}]}

    table = Table("ep2", do.Add(block=crewed("wizard", "rogue")))
    table.play("one", do.Detach("Zoe", ("Rogue 1",)), do.Attach("Zoe", "Rogue 1"), do.TakeControl("Zoe", "Max"))
    table.campaign = updated(table.course, table.campaign.members[0], crewed("wizard", "cleric", "rogue"))
    body = table.who("Zoe")
    assert [(each.name, body.modules[each.module].title, each.role) for each in body.egos] == [
        ("Zoe", "Wizard 1", "privileged"),
        ("Max", "Rogue 1", "control"),
    ]


def test_a_foe_that_has_split_counts_once():
    table = Table("ep2")
    table.play("one", do.Add(block=zoe("wizard", "rogue")), do.Detach("Zoe", ("Rogue 1",)))
    assert row_of(table.course, 0).detail == "Zoe"


def test_the_card_offers_a_stat_block_that_was_changed_in_the_library(user):
    split_in_a_fight(user)
    assert not gm.card(user, "Zoe").update_button.isVisible()
    user.click(gm.card(user, "Zoe").sheet)
    gm.fill(user, user.screen.party.sheet, Guns=55, Flex=2)
    user.screen.party.sheet.close()
    user.activate()
    assert not gm.card(user, "Zoe").update_button.isVisible()

    library = user.window.workspace.library
    [entry] = [each for each in library.entries if not each.bundled]
    user.click(gm.card(user, "Zoe").more)
    user.choose("Edit the whole stat block")
    assert user.screen.path() == entry.path
    user.press("Ctrl+W")
    entry.path.write_text(document_text(zoe("wizard", "rogue", "cleric")), "utf-8")
    library.refresh(entry.path)
    user.click(gm.card(user, "Zoe").update_button)
    assert gm.cards(user)["Zoe"].subtitle == "Wizard 1, Cleric 1" and gm.health(user)["Rogue 1"] == 17
    assert not gm.card(user, "Zoe").update_button.isVisible()


def test_a_detached_module_rejoins_or_is_left_behind_between_fights(user):
    split_in_a_fight(user)
    user.click(gm.card(user, "Rogue 1").more)
    user.choose("Leave Rogue 1 behind")
    assert [each.subtitle for each in gm.cards(user).values()] == ["Wizard 1"]
    user.screen.opened.undo()
    user.settle()
    user.click(gm.card(user, "Rogue 1").more)
    user.choose("Attach Rogue 1 to Zoe")
    assert [each.subtitle for each in gm.cards(user).values()] == ["Wizard 1, Rogue 1"]
    gm.prepare(user, "Dock 10")
    assert [each.damage for each in user.who("Zoe").modules] == [0, 3] and not user.fight.history.is_played


def test_care_says_when_it_comes_after_a_fight_that_was_begun_before_its_start(user):
    split_in_a_fight(user)
    gm.prepare(user, "Dock 10")
    user.fight.do(do.Attach("Zoe", "Rogue 1"))
    gm.enter(user, gm.card(user, "Zoe").care, "2")
    assert user.screen.course.entries.rows[1].state == "Begun" and "after “Dock 10”" in user.notices()[-1]
