"""Where the keys go after each entry in the Campaigns tab."""

from tests.campaigns import gm


def test_a_campaign_its_members_and_its_first_foes_are_typed_straight_on(user):
    gm.start_campaign(user, "5e", "The Ford")
    user.type("Teb 40 hp\n")
    assert (user.screen.opened.campaign.title, gm.health(user)) == ("The Ford", {"Teb": 40})
    gm.enter(user, user.screen.course.new_box, "Ambush")
    user.type("scrapper init 15\n")
    assert (user.health("Scrapper"), user.health("Teb"), user.fight.state.clock.round) == (44, 40, 0)


def test_undo_reaches_the_campaign_from_a_box_but_not_while_typing(user):
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp")
    opened, box = user.screen.opened, user.screen.party.add_box
    user.type("Val")
    user.press("Ctrl+Z")
    assert (box.text(), len(opened.campaign.members)) == ("", 1)
    user.press("Ctrl+Z")
    assert (box.text(), len(opened.campaign.members)) == ("", 0)
    user.press("Ctrl+Z")
    assert opened.campaign.title == "New campaign"


def test_healing_the_dying_lets_them_take_the_rest_that_refused_them(user):
    gm.start_campaign(user, "5e", "The Ford", "Teb 40 hp level 4", "Vala 30 hp level 4")
    gm.prepare(user, "Ambush", "scrapper")
    user.select("Vala")
    user.type("30\n")
    user.press("Ctrl+3")
    user.click(user.screen.course.rests["long"])
    assert gm.health(user)["Vala"] == 0
    gm.enter(user, gm.card(user, "Vala").care, "8")
    assert user.screen.party.cards[1].care.hasFocus()
    assert gm.health(user)["Vala"] == 30
    assert not any(stop.problems for stop in user.screen.opened.course.stops)


def test_a_refusal_leaves_once_a_change_succeeds(user):
    gm.start_campaign(user, "5e", "The Ford")
    said = []
    user.screen.workspace.offered.connect(said.append)
    gm.enter(user, user.screen.party.add_box, "Teb 40 hp 12 wibble")
    (refusal,) = (each for each in said if each.tone == "error")
    user.press("Ctrl+A")
    user.type("Teb 40 hp\n")
    assert [each.text for each in said if each.topic == refusal.topic][-1] == ""
