"""Auras, and damage on the user's turns: read, printed, and read again."""

import pytest

from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.sheet.abilities import action_rules
from skyline_desktop.statblocks.models.blocks import parse_block

HULK = {"kind": "creature", "title": "Bog Hulk"}
SAVE = "must succeed on a DC 13 Constitution saving throw or be poisoned until the start of its next turn."
STENCH = (
    f"Any creature that starts its turn within 10 feet of the hulk {SAVE} "
    "On a successful saving throw, the creature is immune to the hulk's Stench for 24 hours."
)
STENCH_2024 = (
    "Constitution Saving Throw: DC 13, any creature that starts its turn in a 10-foot Emanation originating from the "
    "hulk. Failure: The target has the Poisoned condition until the start of its next turn. "
    "Success: The target is immune to this hulk's Stench for 24 hours."
)
HEAT = "Each enemy that ends its turn within 5 feet of the bog hulk takes 7 (2d6) fire damage."
SQUEEZE = (
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (2d6) bludgeoning damage, and the target is "
    "grappled (escape DC 13). Until this grapple ends, the target takes 7 (2d6) acid damage at the {}."
)


def read(text, kind="trait"):
    return read_ability(text, Names(HULK), title="Stench", kind=kind)


def printed(fields, kind="trait", system="5e"):
    block = parse_block(HULK | {"actions": [{"title": "Stench", "kind": kind} | fields]})
    return action_rules(block, block.actions[0], system)


@pytest.mark.parametrize("text", [STENCH, STENCH_2024])
def test_an_aura_is_read_whole(text):
    assert read(text).rest == ""
    assert read(text).fields == {
        "trigger": {"kind": "near_turn_start", "feet": 10, "immune_on_success": True},
        "outcomes": [{"effect": {"title": "poisoned", "until": "target_turn_start"}}],
        "dnd5e": {"save": {"ability": "con", "dc": 13}},
    }


@pytest.mark.parametrize(
    "who", ["Any enemy", "Each hostile creature", "Any creature hostile to the hulk", "Each creature of its choice"]
)
def test_one_for_foes_spares_allies(who):
    fields = read(f"{who} that starts its turn within 20 feet of the hulk {SAVE}").fields
    assert fields["trigger"] == {"kind": "near_turn_start", "feet": 20, "spares_allies": True}
    assert "only_if" not in fields


@pytest.mark.parametrize(
    ("opening", "limit"),
    [
        ("Any non-undead creature that starts its turn within 5 feet", "the creature is a non-undead creature"),
        ("Any creature other than a hulk that starts its turn within 5 feet", "the creature is not a hulk"),
        ("Any creature that starts its turn within 5 feet of the bog hulk and can see it", "the creature can see it"),
        ("Any creature that starts its turn within 5 feet of the hulk wearing metal", "its text applies"),
    ],
)
def test_any_other_limit_is_left_to_the_gm(opening, limit):
    assert read(f"{opening} {SAVE}").fields["only_if"] == [{"kind": "circumstance", "text": limit}]


def test_an_owner_that_must_be_able_needs_no_tick():
    fields = read(
        "Any creature that starts its turn within 20 feet of the hulk must make a DC 13 Wisdom saving throw, unless "
        "the hulk is incapacitated. On a failed save, the creature is frightened until the start of its next turn."
    ).fields
    assert fields["only_if"] == [{"kind": "effect", "effect": "incapacitated", "unless": True}]


def test_one_that_an_action_starts_waits_for_the_gm():
    assert read(HEAT, "action").fields["trigger"]["kind"] == "other"


@pytest.mark.parametrize(
    ("when", "at"),
    [
        ("start of each of the hulk's turns", "user_start"),
        ("end of each of the monster's turns", "user_end"),
        ("start of the hulk's turn", "user_start"),
        ("start of each of the target's turns", None),
        ("end of each of its turns", "end"),
    ],
)
def test_whose_turn_brings_the_damage(when, at):
    assert read(SQUEEZE.format(when), "action").fields["outcomes"][0]["effect"].get("ongoing_at") == at


def test_swallowing_after_a_bite_is_one_tick():
    outcomes = read(
        "If the attack hits, the target is also swallowed. While swallowed, the target is blinded and restrained, "
        "and it takes 7 (2d6) acid damage at the start of each of the hulk's turns.",
        "action",
    ).fields["outcomes"]
    assert [each["effect"]["title"] for each in outcomes] == ["swallowed", "blinded", "restrained"]
    assert outcomes[0]["effect"]["ongoing_at"] == "user_start"
    assert {need["text"] for each in outcomes for need in each["only_if"]} == {"its attack hits"}


def test_where_the_swallowed_land_is_no_area():
    text = (
        "If the attack hits, the target is swallowed. If the hulk takes 30 damage, it must regurgitate all swallowed "
        "creatures, which fall prone in a space within 10 feet of the hulk."
    )
    assert "area" not in read(text, "action").fields


@pytest.mark.parametrize(
    ("text", "kind"),
    [(STENCH, "trait"), (HEAT, "trait"), (SQUEEZE.format("start of each of the hulk's turns"), "action")],
)
def test_what_is_printed_reads_back(text, kind):
    fields = read(text, kind).fields
    again = read(printed(fields, kind), kind)
    assert (again.fields, again.rest) == (fields, "")
