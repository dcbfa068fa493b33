"""Whom the words of an ability are about."""

import pytest

from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability

HERON = Names({"title": "Mire Heron"})
SAVE = "must succeed on a DC 13 Wisdom saving throw or be frightened."
BITE = {"attack": "melee", "to_hit": 5, "damage": [{"dice": "1d6", "type": "piercing"}]}


@pytest.mark.parametrize(
    "who",
    [
        "Each creature of the heron's choice that is within 120 feet of the heron and aware of it",
        "Each creature of its choice in a 30-foot cone",
        "Each creature within 20 feet that the heron chooses",
        "Each hostile creature within 20 feet",
    ],
)
def test_an_area_that_picks_its_victims_spares_allies(who):
    assert read_ability(f"{who} {SAVE}", HERON).fields["area"]["spares_allies"]


def test_a_choice_of_something_else_spares_nobody():
    text = "Each creature within 10 feet must make a DC 13 Dexterity saving throw. It takes a type of its choice."
    assert "spares_allies" not in read_ability(text, HERON).fields["area"]


@pytest.mark.parametrize("who", ["Each non-construct creature", "Each creature that can hear the heron"])
def test_a_limit_on_who_is_caught_stays_in_words(who):
    text = f"{who} within 20 feet {SAVE}"
    assert read_ability(text, HERON).rest == text


def test_it_is_the_target_that_an_opening_if_names():
    text = "If the target is Medium or smaller, it is grappled (escape DC 15)."
    (outcome,) = read_ability(text, HERON, beside=BITE).fields["outcomes"]
    assert "to" not in outcome


def test_a_worse_result_of_a_bad_failure_keeps_its_condition():
    text = (
        "The target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 hour. If the saving throw "
        "fails by 5 or more, the target is also unconscious while poisoned in this way."
    )
    poisoned, unconscious = read_ability(text, HERON, beside=BITE).fields["outcomes"]
    assert "only_if" not in poisoned
    assert "by 5 or more" in unconscious["only_if"][0]["text"]
