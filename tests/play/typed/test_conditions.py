"""The tracker and the editor offer the conditions that the games know."""

import pytest

from skyline_desktop.engine.games import GAMES
from skyline_desktop.engine.model.commands import AddCondition
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.typed.timing import conditions_starting, parse_condition
from skyline_desktop.statblocks.vocabulary import CONDITIONS


@pytest.mark.parametrize("system", GAMES)
def test_every_condition_of_a_game_is_offered_and_can_be_typed(system):
    state = Encounter(system)
    for title in GAMES[system].conditions:
        assert title in conditions_starting(title[:3], state)
        assert parse_condition(title, state, "Vala") == AddCondition("Vala", title)
        assert parse_condition(f"{title} for 2 rounds", state, "Vala") == AddCondition("Vala", title, rounds=2)


@pytest.mark.parametrize("system", GAMES)
def test_every_condition_that_the_editor_offers_has_rules(system):
    assert set(CONDITIONS[system]) <= set(GAMES[system].conditions)


@pytest.mark.parametrize(
    ("system", "typed", "condition"),
    [
        ("5e", "dod", AddCondition("Vala", "dodging")),
        ("5e", "half", AddCondition("Vala", "half cover")),
        ("ep2", "im 30", AddCondition("Vala", "impaired 30")),
        ("ep2", "impaired 2", AddCondition("Vala", "impaired", rounds=2)),
        ("ep2", "impaired 20 rounds", AddCondition("Vala", "impaired", rounds=20)),
        ("ep2", "bleeding 1d10", AddCondition("Vala", "bleeding", damage={"untyped": "1d10"})),
    ],
)
def test_first_letters_and_levels(system, typed, condition):
    assert parse_condition(typed, Encounter(system), "Vala") == condition
