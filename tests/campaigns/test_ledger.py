"""What is typed in the ledger's box finds what is in the ledger."""

import pytest

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.ledger import amounts_text, parse_amounts
from tests.campaigns import gm

KNOWN = ("Metal Shards", "Machine Core, Small", "Machine Core, Large", "Hunter Bow")


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("-10 shards", {"Metal Shards": -10}),
        ("1 metal shard", {"Metal Shards": 1}),
        ("-1 machine core, small, 2 wire", {"Machine Core, Small": -1, "Wire": 2}),
        ("-2 large cores", {"Machine Core, Large": -2}),
        ("1 bow", {"Bow": 1}),
        ("-1 xp", {"XP": -1}),
    ],
)
def test_what_is_spent_may_go_by_some_of_its_words(text, amounts):
    assert parse_amounts(text, KNOWN) == amounts


@pytest.mark.parametrize(("text", "why"), [("-1 core", "could be"), ("-5 gold", "has no “gold”")])
def test_spending_makes_no_debt_in_a_new_item(text, why):
    with pytest.raises(SkylineError, match=why):
        parse_amounts(text, KNOWN)


def test_a_title_with_a_comma_reads_as_one_item():
    assert amounts_text({"Machine Core, Small": 4, "Wire": 1}) == "4 × Machine Core, Small; 1 × Wire"


@pytest.mark.parametrize(("system", "won"), [("5e", "XP"), ("cypher", "XP"), ("ep2", "Rez")])
def test_the_boxs_own_example_works(user, system, won):
    gm.start_campaign(user, system, "Test", "Kay")
    box = user.screen.ledger.box
    gm.enter(user, box, "77 Metal Shards")
    gm.enter(user, box, box.placeholderText().partition("… ")[2])
    assert gm.ledger(user)["Metal Shards"]["In all"] == "76" and won in gm.ledger(user)
