"""Cover, states and effective figures, as the engine plays them."""

import pytest
from msgspec.structs import replace

from skyline_desktop.drawing.diagram.bodies import Silhouette
from skyline_desktop.drawing.diagram.cards import Tag
from skyline_desktop.drawing.diagram.compose import compose
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.for_players import describe_for_players
from skyline_desktop.drawing.diagram.markers import Tie
from skyline_desktop.engine.model.state import Clock, Effect
from tests.drawing.subjects import altered, serpent_fight, struck

pytestmark = pytest.mark.usefixtures("qapp")


def only(state):
    return next(iter(state.combatants.values()))


def cards(subject):
    return {card.title: card for card in subject.parts}


def facts(card):
    return [line.text for line in card.facts]


def looks(subject, kind):
    return [sprite.look for sprite in compose(subject, 640, 360, []).sprites if isinstance(sprite.look, kind)]


def test_cover_is_shown_until_the_last_of_it_is_gone():
    state = serpent_fight()
    subject = describe(only(state), state=state)
    heart, plate = cards(subject)["Heart"], cards(subject)["Outer Plate"]
    assert (heart.cover, heart.anchor, plate.anchor) == ("total", "chest", "chest")
    assert "Shut behind Outer Plate and Inner Plate" in facts(heart)
    assert "Covers Heart" in facts(plate)
    assert len(looks(subject, Tie)) == 3

    state = struck(state, "Outer Plate", 20)
    assert cards(describe(only(state), state=state))["Heart"].covered_by == ("Inner Plate",)
    state = struck(state, "Inner Plate", 20)
    bared = describe(only(state), state=state)
    assert (cards(bared)["Heart"].cover, len(looks(bared, Tie))) == ("none", 1)
    assert "Uncovered" in facts(cards(bared)["Heart"])


def test_partial_cover_gives_the_effective_ac_and_its_reason():
    state = serpent_fight()
    sac = cards(describe(only(state), state=state))["Venom Sac"]
    assert (sac.cover, facts(sac)[:2]) == ("partial", ["AC 19", "Behind Hood"])
    assert "AC 15, +4 behind Hood" in sac.sentences()


def test_a_phase_is_foretold_then_shown_with_all_that_it_changes():
    before = serpent_fight()
    after = struck(before, None, 100)
    assert describe(only(before), only(after), state=before).tags == (Tag("overheated", pending=True),)
    subject = describe(only(after), state=after)
    assert subject.tags == (Tag("overheated", own=True),)
    assert facts(subject.whole) == ["AC 13 (−2 overheated)", "Now also 2× cold"]
    assert cards(subject)["Heart"].cover == "exposed"
    assert [look.lights for look in looks(subject, Silhouette)] == ["alert"]


def test_an_effect_that_has_ended_is_not_shown():
    state = serpent_fight()
    prone = replace(only(state), effects=(Effect("prone", round=1, turn_of=only(state).id),))
    assert describe(prone, state=replace(state, clock=Clock(1, prone.id))).tags == (Tag("prone"),)
    assert describe(prone, state=replace(state, clock=Clock(2, prone.id))).tags == ()


def test_players_are_not_told_the_name_of_a_cover_that_they_have_not_seen():
    state = serpent_fight()
    subject = describe_for_players(altered(only(state), 2, revealed=True), state=state)
    assert "Plate" not in repr(subject)
    assert facts(cards(subject)["Heart"])[-1] == "Shut behind cover"
    assert looks(subject, Tie) == []
