"""Undo, redo, reset and bringing steps back."""

import pytest

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.commands import Undo
from skyline_desktop.engine.resolver import resolve
from tests.engine.fights import Fight, facing


def test_reset_goes_back_to_before_the_first_play_and_can_be_undone():
    fight = facing("strider")
    fight.initiative()
    fight.refuses("at its start", "reset")
    prepared = fight.state
    for _ in range(2):
        fight.next_turn()
        fight.add(name="Late", hp=3)
        fight.hit(target="M", damage={"fire": 5})
        played = fight.state
        fight.reset()
        assert (fight.state.combatants, fight.state.order, fight.state.clock.round) == (prepared.combatants, (1,), 0)
    fight.undo()
    assert fight.state == played


def test_undo_needs_something_to_undo():
    fight = Fight()
    fight.refuses("nothing to undo", "undo")
    fight.refuses("nothing to redo", "redo")
    with pytest.raises(Refusal):
        resolve(fight.state, Undo())


def test_bringing_steps_back_sets_aside_those_that_took_their_place():
    fight = facing("strider")
    fight.refuses("No steps have been undone", "bring_back")
    fight.hit(target="M", damage={"fire": 5})
    first = fight.state
    fight.undo()
    fight.hit(target="M", damage={"fire": 7})
    second = fight.state
    for state, other in ((first, "7 damage to M"), (second, "5 damage to M"), (first, "7 damage to M")):
        fight.bring_back()
        assert (fight.state, [step.label for step in fight.history.to_bring_back]) == (state, [other])
