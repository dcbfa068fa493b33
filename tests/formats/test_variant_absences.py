"""A variant's rules say nothing of the components and actions that it lacks."""

import pytest

from skyline_desktop.formats.sheet import build_sheet
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block

HIT = {"attack": "melee", "to_hit": 5, "damage": [{"dice": "1d6", "type": "piercing"}]}
PRONE = {"to": "self", "effect": {"title": "prone"}}
BOTH = ["plate-1", "plate-2"]


def serpent(action, parts=(), actions=()):
    components = [
        {"id": "plate-1", "title": "Left Plate"},
        {"id": "plate-2", "title": "Right Plate"},
        {"id": "heart", "title": "Heart", "cover": {"parts": BOTH}, "weapon": {"action": "sting-1"}},
    ]
    attacks = [
        {"id": "bite-1", "title": "Bite", "dnd5e": HIT},
        {"id": "sting-1", "title": "Sting", "needs": ["plate-1"], "dnd5e": HIT},
    ]
    variant = {"id": "apex", "without_components": list(parts), "without_actions": list(actions)}
    return parse_block(
        {"kind": "machine", "title": "Serpent", "dnd5e": {"hit_points": 40}, "components": components}
        | {"actions": [{"id": "it", "title": "It"} | action, *attacks], "variants": [variant]}
    )


def printed(block, name):
    entries = {each.name: each for section in build_sheet(block, "5e", "apex").sections for each in section.entries}
    return " ".join(entries[name].paragraphs) if name in entries else None


def test_cover_is_by_the_parts_that_are_there():
    one = printed(serpent({}, ["plate-1"]), "Heart")
    assert one.endswith("HP. Until the Right Plate is destroyed, it can't be hit or damaged.")
    assert printed(serpent({}, BOTH), "Heart").endswith("HP.")


def needing(kind, **more):
    return {"kind": "trait", "modifiers": [{"amount": 2, "only_if": [{"kind": kind, "parts": BOTH} | more]}]}


@pytest.mark.parametrize(
    ("action", "with_one", "with_none"),
    [
        (needing("part_standing"), "While the apex serpent has its Right Plate, it has a +2 bonus to AC.", None),
        (needing("part_lost"), *["The apex serpent has a +2 bonus to AC."] * 2),
        (needing("part_lost", unless=True), None, None),
        (
            {"kind": "trait", "modifiers": [{"amount": 1, "per_part": BOTH}]},
            "The apex serpent has a +1 bonus to AC if it still has its Right Plate.",
            None,
        ),
        (
            {"kind": "trait", "trigger": {"kind": "part_lost", "parts": BOTH}, "outcomes": [PRONE]},
            "When the apex serpent loses its Right Plate, it falls prone.",
            None,
        ),
        (
            {"sequence": [{"actions": ["bite-1"], "times": 2}, {"actions": ["sting-1"]}]},
            *["The apex serpent makes two Bite attacks."] * 2,
        ),
        ({"sequence": [{"actions": ["sting-1"]}]}, None, None),
        ({"needs": BOTH, "needs_mode": "any"}, "Needs the Right Plate.", None),
    ],
)
def test_abilities_do_without(action, with_one, with_none):
    assert printed(serpent(action, ["plate-1"]), "It") == with_one
    assert printed(serpent(action, BOTH), "It") == with_none


def test_an_action_that_needs_either_part_is_lost_with_the_one_that_is_left():
    figures = figures_of(serpent({"needs": BOTH, "needs_mode": "any"}, ["plate-1"]), "5e", "apex")
    assert figures.actions[0].needs == ("plate-2",)


def test_a_choice_loses_the_action_that_is_removed():
    block = serpent({"sequence": [{"actions": ["bite-1", "sting-1"], "times": 2}]}, actions=["bite-1"])
    assert printed(block, "It") == "The apex serpent makes two Sting attacks."
