"""A variant that changed half of a damage roll erased the other half."""

import pytest

from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.ui.editor.edits import edit_field

BITE = [{"dice": "2d6 + 3", "average": 10, "type": "piercing"}, {"dice": "1d4", "type": "fire"}]


@pytest.mark.parametrize(
    ("changes", "rolls"),
    [
        ([{"type": "acid"}], [("2d6 + 3", 10, "acid"), ("1d4", 2, "fire")]),
        ([{"dice": "4d6"}], [("4d6", 14, "piercing"), ("1d4", 2, "fire")]),
        ([{}, {"type": "cold"}], [("2d6 + 3", 10, "piercing"), ("1d4", 2, "cold")]),
        ([{"dice": "4d6", "type": "acid"}], [("4d6", 14, "acid")]),
    ],
)
def test_only_what_a_variant_states_of_a_roll_changes(changes, rolls):
    machine = Machine.model_validate(
        {
            "kind": "machine",
            "actions": [{"id": "bite", "dnd5e": {"damage": BITE}}],
            "variants": [{"id": "corrupted", "actions": [{"id": "bite", "dnd5e": {"damage": changes}}]}],
        }
    )
    (bite,) = with_variant(machine, "corrupted").actions
    assert [(roll.dice, roll.printed_average, roll.type) for roll in bite.dnd5e.damage] == rolls


def test_typing_over_one_roll_in_the_editor_keeps_the_others():
    document = {
        "kind": "machine",
        "actions": [{"id": "bite", "dnd5e": {"damage": BITE}}],
        "variants": [{"id": "corrupted", "actions": [{"id": "bite"}]}],
    }
    for name, value in (("dice", "4d6"), ("type", "acid")):
        document = edit_field(document, ("variants", 0, "actions", 0, "dnd5e", "damage", 0, name), value)
    (bite,) = with_variant(Machine.model_validate(document), "corrupted").actions
    assert [(roll.dice, roll.type) for roll in bite.dnd5e.damage] == [("4d6", "acid"), ("1d4", "fire")]
