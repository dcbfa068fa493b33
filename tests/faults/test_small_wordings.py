"""Words that once read oddly."""

import re

from skyline_desktop.play.campaigns.ledger import parse_amounts
from tests.engine.fights import against, attack


def test_coins_keep_their_small_letters():
    assert parse_amounts("50 gp, 3 SP, 2 wire") == {"gp": 50, "sp": 3, "Wire": 2}


def test_both_dice_of_a_roll_with_advantage_follow_the_one_that_counts():
    fight = against(attack("Bite", modifiers=[{"kind": "advantage"}]))
    said = fight.use(attacker="M", action="Bite", target="A")
    assert re.search(r"d20 \d+ \(rolled \d+ and \d+\) \+4 = ", said)
