"""An aura outside the app."""

from skyline_desktop.formats.sheet.abilities import action_summary
from skyline_desktop.statblocks.models.blocks import parse_block
from tests.engine.fights import creature
from tests.interchange.records import exported
from tests.interchange.test_foundry import activities, items

HEAT = {
    "title": "Heat",
    "kind": "trait",
    "trigger": {"kind": "near_turn_end", "feet": 5, "spares_allies": True},
    "outcomes": [{"damage": [{"dice": "1d6", "type": "fire"}]}],
}
SALAMANDER = creature(dnd5e={"hit_points": 30, "armor_class": 12}, actions=[HEAT])


def test_foundry_gets_its_range_and_whom_it_strikes():
    (activity,) = activities(items(exported("foundry", SALAMANDER))["Heat"])
    assert (activity["type"], activity["activation"]["type"]) == ("damage", "special")
    assert (activity["range"]["value"], activity["target"]["affects"]["type"]) == ("5", "enemy")


def test_its_damage_is_not_summed_up_as_extra():
    block = parse_block(SALAMANDER)
    assert action_summary(block, block.actions[0], "5e") == "when an enemy ends its turn within 5 feet of it: 1d6"
