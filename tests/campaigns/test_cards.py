"""The Campaigns tab stays readable, down to the smallest window."""

from itertools import combinations

import pytest

from tests.campaigns import gm

LONG_NAME = "Þórunn Ævarsdóttir of the Nine Frozen Rivers"


@pytest.mark.parametrize("size", [(960, 560), (1280, 720)])
def test_a_card_shows_the_first_name_and_every_pool_alike(launch, size):
    user = launch(size=size)
    gm.start_campaign(user, "cypher", "Ninth", f"{LONG_NAME} 19/10/17 tier 2 edge 0/0/2")
    card = gm.card(user, LONG_NAME)
    assert card.name.shown_text().startswith("Þórunn ") and card.name.shown_text().endswith("…")
    assert card.name.fontMetrics().horizontalAdvance(card.name.shown_text()) <= card.name.width()
    assert card.bars.shown == ["Might 19/19", "Speed 10/10", "Intellect 17/17"]
    assert card.said.subtitle == "Tier 2 · Edge 0/0/2 · Effort 2"
    pieces = (card.name, card.care, card.sheet, card.more, card.bars)
    assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(pieces, 2))


def test_a_narrow_window_switches_campaigns_from_a_menu(launch):
    user = launch(size=(960, 560))
    gm.start_campaign(user, "5e", "Ford & Mill")
    screen, menu = user.screen, user.screen.switcher.menu()
    assert screen.switcher.isVisible() and not screen.shelf.isVisible()
    menu.popup(screen.mapToGlobal(screen.rect().center()))
    next(each for each in menu.actions() if each.text() == "New").menu().actions()[1].trigger()
    assert screen.opened.campaign.system == "cypher"
    menu.close()
    menu.popup(screen.mapToGlobal(screen.rect().center()))
    user.choose("Ford && Mill")
    assert screen.opened.campaign.title == "Ford & Mill"
