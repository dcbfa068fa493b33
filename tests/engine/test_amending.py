"""Striking out or changing an old step."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from skyline_desktop.engine.amending import amend
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter
from tests.engine import strategies as some
from tests.engine.fights import against, attack, facing


def apply(fight, position, *commands):
    amendment = amend(fight.history, position, commands)
    fight.history.append(amendment.step)
    assert fight.state == amendment.state
    return amendment.misfits


def test_later_steps_keep_their_dice_and_the_amendment_is_one_step_of_undo():
    fight = against(attack("Bite", "3d6", 30))
    mistake = fight.history.cursor
    for name in "ABB":
        fight.use(attacker="M", action="Bite", target=name)
    before, (lost, others) = fight.state, fight.hp("AB")
    apply(fight, mistake, do.Use("M", "Bite", target="C"))
    assert fight.hp("ABC") == [50, others, lost]
    fight.undo()
    assert fight.state == before
    apply(fight, mistake)
    assert fight.hp("ABC") == [50, others, 50]
    assert list(fight.history.in_force())[mistake].label.endswith("(struck out)")


def test_a_step_that_no_longer_fits_is_named_and_struck_out():
    fight = facing("scrapper")
    fight.hit(target="M", part="Radar", damage={"fire": 1})
    fight.hit(target="M", part="Radar", damage={"fire": 2})
    fight.hit(target="M", damage={"fire": 3})
    (misfit,) = apply(fight, 1, do.Hit("M", {"fire": 11}, "Radar"))
    assert (misfit.position, "is destroyed" in misfit.cause, fight.hp("M")) == (2, True, [19])


@pytest.mark.parametrize("order", [(0, 2), (2, 0), (1, 1), (0, 2, 1, 0)])
def test_an_amended_fight_can_be_amended(order):
    fight = against(foes="A")
    first, amounts = fight.history.cursor, [1, 2, 4]
    for amount in amounts:
        fight.hit(target="A", damage={"fire": amount})
    for count, each in enumerate(order, 1):
        amounts[each] += 3
        apply(fight, first + each, do.Hit("A", {"fire": amounts[each]}))
        fight.hit(target="A", damage={"fire": 1})
        assert fight.hp("A") == [50 - sum(amounts) - count]


def test_those_who_joined_later_keep_their_ids_though_the_amended_step_uses_more():
    fight = against(foes="A")
    fight.condition(target="A", title="concentrating")
    mistake = fight.history.cursor
    fight.hit(target="M", damage={"fire": 1})
    fight.add(name="N", hp=9)
    fight.hit(target={"id": fight.who("N").id}, damage={"fire": 2})
    assert apply(fight, mistake, do.Hit("A", {"fire": 1})) == []
    fight.answer(prompt=fight.state.prompts[0].id, rolls=[1])
    assert apply(fight, mistake, do.Hit("A", {"fire": 5})) == []
    assert (fight.hp("AN"), fight.conditions("A")) == ([45, 7], [])


def test_a_reset_goes_back_to_the_preparation_as_it_was_amended(tmp_path):
    fight = against(foes="AB")
    fight.hit(target="M", damage={"fire": 1})
    apply(fight, 2, do.Add(name="Z", hp=7))
    apply(fight, 3, do.Hit("M", {"fire": 2}))
    write_encounter(tmp_path / "fight.encounter", "Fight", fight.history).close()
    fight.history = read_encounter(tmp_path / "fight.encounter").history
    fight.reset()
    assert (fight.order, fight.hp("MZ")) == ("MAZ", [100, 7])
    for _ in range(3):
        fight.undo()
    fight.reset()
    assert fight.order == "MAB"


def test_what_cannot_be_amended_is_refused():
    fight = against(foes="A")
    fight.hit(target="A", damage={"fire": 1})
    with pytest.raises(Refusal, match="no combatant"):
        amend(fight.history, 2, (do.Hit("Z", {"fire": 1}),))
    apply(fight, 2)
    for position in (-1, 3, 4):
        with pytest.raises(Refusal, match="no step that can be amended"):
            amend(fight.history, position)
    fight.reset()
    with pytest.raises(Refusal, match="was reset"):
        amend(fight.history, 1)


@given(st.data())
def test_amending_a_step_to_itself_changes_nothing(data):
    history = History(Encounter(data.draw(some.systems)))
    kinds = [do.Add, do.Use, do.Use, do.Hit, do.NextTurn, do.NextTurn, do.Detach, do.Answer, do.Place]
    for _ in range(12):
        with contextlib.suppress(Refusal):
            history.do(data.draw(some.commands(history.state, kinds)))
    position, before = data.draw(st.integers(0, history.cursor - 1)), history.state
    amendment = amend(history, position, history.steps[position].commands)
    assert (amendment.misfits, len(amendment.step.revisions)) == ([], 1)
    assert replace(amendment.state, dice_position=before.dice_position) == before
